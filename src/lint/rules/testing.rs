//! Tests and describes, and blocks that are left empty.

use std::ptr;

use rustc_hash::FxHashMap;

use super::Piece;
use super::duplicates::twin_names;
use crate::diagnostic::{Diagnostic, ProblemCode, words};
use crate::lint::context::{Context, keyword_at};
use crate::lint::walk::deeper;
use crate::program::{Answerer, FileId, ModuleId};
use crate::syntax::Node;
use crate::syntax::tree::{Block, Expr, ExprKind, Item, Method, ModuleKind, Name, Send, Test};

/// Whether each method that a test has led to makes an assertion.
pub type Assertions = FxHashMap<*const Method, bool>;

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    match piece {
        Piece::Items(items) => {
            let tests = items.iter().filter_map(|item| match item {
                Item::Test(test) if !cx.damage.touches(item) => Some(&**test),
                _ => None,
            });
            check_siblings(cx, &tests.collect::<Vec<_>>());
        }
        Piece::Module(module) if cx.kind_of(module) == ModuleKind::Describe => {
            let tree = &cx.program[module].tree;
            check_siblings(cx, &tree.tests().map(|test| &**test).collect::<Vec<_>>());
            cx.report(tree.name.and_then(|name| should_have_non_empty_name(cx, name)));
            cx.report(should_not_define_empty_describe(cx, module));
        }
        Piece::Test(test) => {
            cx.report(should_have_non_empty_name(cx, test.name));
            cx.report(should_not_be_empty(cx, &test.body, "test").or_else(|| should_have_assert_in_test(cx, test)));
        }
        Piece::Program(program) => cx.report(should_not_be_empty(cx, &program.body, "program")),
        Piece::Expr(Expr { kind: ExprKind::If(branch), .. }, _) => {
            cx.report(should_not_be_empty(cx, &branch.then, "if"));
            cx.report(branch.otherwise.iter().filter_map(|block| should_not_be_empty(cx, block, "else")));
        }
        Piece::Expr(Expr { kind: ExprKind::Try(attempt), .. }, _) => {
            cx.report(should_not_be_empty(cx, &attempt.body, "try"));
            cx.report(attempt.catches.iter().filter_map(|catch| should_not_be_empty(cx, &catch.body, "catch")));
            cx.report(attempt.always.iter().filter_map(|block| should_not_be_empty(cx, block, "then always")));
        }
        _ => {}
    }
}

fn check_siblings(cx: &Context, tests: &[&Test]) {
    if !cx.is_script() {
        should_have_different_name(cx, tests);
    }
    should_not_mark_more_than_one_only_test(cx, tests);
}

fn should_have_different_name(cx: &Context, tests: &[&Test]) {
    cx.report(twin_names(tests.iter().map(|test| test.name)).into_iter().map(|twin| {
        let message = words!("another test has this same name", "hay otro test con este mismo nombre");
        twin.shown_in(cx, cx.error(ProblemCode::ShouldHaveDifferentName, twin.span, message)).with_hint(words!(
            "Say in each name what sets that case apart.",
            "Contá en cada nombre qué tiene de distinto ese caso."
        ))
    }));
}

fn should_not_mark_more_than_one_only_test(cx: &Context, tests: &[&Test]) {
    let marked = || tests.iter().filter(|test| test.is_only);
    if marked().nth(1).is_some() {
        cx.report(marked().map(|test| {
            let message = words!("more than one test is marked `only`", "hay más de un test marcado con `only`");
            let keyword = keyword_at(test.span, "only");
            cx.warning(ProblemCode::ShouldNotMarkMoreThanOneOnlyTest, keyword, message).with_hint(words!(
                "Only the first of them runs. Leave the mark on just one.",
                "Solo se ejecuta el primero. Dejá la marca en uno solo."
            ))
        }));
    }
}

fn should_have_non_empty_name(cx: &Context, name: Name) -> Option<Diagnostic> {
    name.symbol.trim().is_empty().then(|| {
        cx.warning(
            ProblemCode::ShouldHaveNonEmptyName,
            name.span,
            words!("this name is empty", "este nombre está vacío"),
        )
        .with_hint(words!(
            "Say what is being tested: it is what you will read when it fails.",
            "Contá qué se está probando: es lo que vas a leer cuando falle."
        ))
    })
}

fn should_not_define_empty_describe(cx: &Context, module: ModuleId) -> Option<Diagnostic> {
    (cx.program[module].tree.tests().next().is_none() && cx.damage.is_whole(module)).then(|| {
        let message = words!("this `describe` has no tests", "este `describe` no tiene ningún test");
        cx.warning(ProblemCode::ShouldNotDefineEmptyDescribe, cx.heading_of(module), message)
            .with_hint(words!("Write a `test` inside it, or remove it.", "Escribí un `test` adentro, o borralo."))
    })
}

fn should_not_be_empty(cx: &Context, block: &Block, keyword: &str) -> Option<Diagnostic> {
    block.statements.is_empty().then(|| {
        let message = words!("this `{keyword}` is empty", "este `{keyword}` está vacío");
        let advice = match keyword {
            "catch" => words!(
                "It hides the failure and goes on as if nothing had happened. Handle it, or don't catch it.",
                "Esconde la falla y sigue como si nada. Resolvela, o no la atrapes."
            ),
            "if" => words!(
                "Write what it should do. To act only in the other case, negate the condition with `not`.",
                "Escribí lo que tiene que hacer. Para actuar solo en el otro caso, negá la condición con `not`."
            ),
            _ => words!("Write what it should do, or remove it.", "Escribí lo que tiene que hacer, o borralo."),
        };
        cx.warning(ProblemCode::ShouldNotBeEmpty, cx.first_line(block.span), message).with_hint(advice)
    })
}

fn should_have_assert_in_test(cx: &Context, test: &Test) -> Option<Diagnostic> {
    let first = test.body.statements.first()?;
    if always_asserts(cx, cx.file, Node::Block(&test.body), cx.surroundings.module()) {
        return None;
    }
    let message = match Node::Block(&test.body).any(|node| sent(node).is_some_and(is_assertion)) {
        true => words!("this test may end without checking anything", "este test puede terminar sin verificar nada"),
        false => words!("this test checks nothing", "este test no verifica nada"),
    };
    Some(cx.warning(ProblemCode::ShouldHaveAssertInTest, cx.first_line(first.span()), message).with_hint(words!(
        "End it with what you expect, as in `assert.equals(100, pepita.energia())`.",
        "Terminalo con lo que esperás, como en `assert.equals(100, pepita.energia())`."
    )))
}

fn sent(node: Node<'_>) -> Option<&Send> {
    match node {
        Node::Expr(Expr { kind: ExprKind::Send(send), .. }) => Some(send),
        _ => None,
    }
}

fn is_assertion(send: &Send) -> bool {
    match &send.receiver.kind {
        ExprKind::Reference(name) => *name == "assert",
        ExprKind::Qualified(name) => name.parts.last().is_some_and(|last| last.symbol == "assert"),
        _ => false,
    }
}

/// Whether code asserts whichever way its `if`s go, by itself or through the methods of `this` and of known objects.
fn always_asserts(cx: &Context, file: FileId, code: Node<'_>, this: Option<ModuleId>) -> bool {
    let mut found = false;
    code.walk(|node| {
        if found {
            return false;
        }
        if let Node::Expr(Expr { kind: ExprKind::If(branch), .. }) = node {
            let asserts = |block| deeper(|| always_asserts(cx, file, Node::Block(block), this));
            found = branch.otherwise.as_ref().is_some_and(|otherwise| asserts(&branch.then) && asserts(otherwise));
            return false;
        }
        found = sent(node).is_some_and(|send| is_assertion(send) || leads_to_assertion(cx, file, send, this));
        true
    });
    found
}

fn leads_to_assertion(cx: &Context, file: FileId, send: &Send, this: Option<ModuleId>) -> bool {
    let receiver = match send.receiver.kind {
        ExprKind::SelfObject => this,
        _ => cx.receiver_in(file, &send.receiver).map(|receiver| receiver.module),
    };
    let answerer = receiver.and_then(|module| {
        cx.program.find_answerer(&cx.program[module].linearization, send.message.symbol, send.arguments.len())
    });
    let Some((owner, Answerer::Method(method))) = answerer else { return false };
    // Reading only the files that mention `assert` keeps each test file from walking the whole project.
    if !cx.findings.mentions_assert.get_or(cx.program[owner].scope.file, || {
        !cx.program.is_library(owner) && cx.program.source(cx.program[owner].scope.file).text.contains("assert")
    }) {
        return false;
    }
    let key = ptr::from_ref(&**method);
    if let Some(&known) = cx.findings.asserts.borrow().get(&key) {
        return known;
    }
    // A method that leads back to itself gains nothing by it.
    cx.findings.asserts.borrow_mut().insert(key, false);
    let file = cx.program[owner].scope.file;
    let asserts = Node::of_body(&method.body).is_some_and(|body| deeper(|| always_asserts(cx, file, body, receiver)));
    cx.findings.asserts.borrow_mut().insert(key, asserts);
    asserts
}
