//! Goes through a file once, keeping track of what surrounds each piece, and shows each piece to the rules.

use std::ops::Range;

use super::context::{Context, Purpose};
use super::endings::{self, Fate, Flow};
use super::rules::{self, Piece, Verdict};
use super::surroundings::Enclosure;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::tree::{
    Block, Expr, ExprKind, If, Item, Member, Method, MethodBody, Module, Parameter, Statement, Try, Variable,
};

/// The stack that one level of the tree may need, and how much more to take when that isn't left.
const STACK_PER_LEVEL: usize = 128 * 1024;
const STACK_GROWTH: usize = 2 * 1024 * 1024;

/// How many members are walked to diagnose a failure in the last of them.
const PIECES_DIAGNOSED: usize = 12;

pub fn file(mut cx: Context<'_>) -> Vec<Diagnostic> {
    let (program, file) = (cx.program, cx.file);
    let items = &program[file].tree.items;
    rules::check(&cx, Piece::File);
    rules::check(&cx, Piece::Items(items));
    for index in cx.worth_walking(items, |item| Some(item.span())) {
        cx.scope = program.scope_of_item(file, index);
        cx.item(&items[index]);
    }
    cx.into_problems()
}

/// Runs one more level of a recursion over the tree, which may be thousands deep.
pub fn deeper<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_PER_LEVEL, STACK_GROWTH, level)
}

impl<'a> Context<'a> {
    /// A failure is diagnosed from the piece that it is in, and from the few before it, whose locals it may have meant.
    fn worth_walking<T>(&self, pieces: &[T], span_of: impl Fn(&T) -> Option<Span>) -> Range<usize> {
        let Purpose::Diagnosis(place) = self.purpose else { return 0..pieces.len() };
        let is_after = |piece: &T| span_of(piece).is_some_and(|span| span.start > place.start);
        let end = pieces.iter().position(is_after).unwrap_or(pieces.len());
        end.saturating_sub(PIECES_DIAGNOSED)..end
    }

    fn item(&mut self, item: &'a Item) {
        if matches!(self.purpose, Purpose::Diagnosis(span) if !item.span().contains(span)) {
            return;
        }
        rules::check(self, Piece::Item(item));
        match item {
            Item::Package(package) => {
                let outer = self.scope;
                self.scope = self.program.scope_inside(outer, package);
                rules::check(self, Piece::Items(&package.items));
                deeper(|| package.items.iter().for_each(|item| self.item(item)));
                self.scope = outer;
            }
            Item::Module(module) => self.module(module),
            Item::Variable(variable) => self.declaration(variable, Fate::Operand),
            Item::Test(test) => self.test_or_program(Enclosure::Test, Piece::Test(test), &test.body),
            Item::Program(program) => self.test_or_program(Enclosure::Program, Piece::Program(program), &program.body),
            Item::Statement(statement) => self.statement(statement, Fate::Optional.into()),
            Item::Import(_) | Item::Malformed(_) => {}
        }
    }

    fn module(&mut self, tree: &'a Module) {
        let Some(module) = self.program.module_at(self.file, tree) else { return };
        let outer = std::mem::replace(&mut self.scope, self.program[module].scope);
        rules::check(self, Piece::Module(module));
        self.within(Enclosure::Module(module), &[], |cx| {
            for argument in tree.supertypes.iter().flat_map(|supertype| &supertype.arguments) {
                cx.expression(&argument.value, Fate::Operand.into());
            }
            cx.worth_walking(&tree.members, span_of_member).for_each(|index| cx.member(&tree.members[index]));
        });
        rules::check(self, Piece::EndOfModule(module));
        self.scope = outer;
    }

    fn member(&mut self, member: &'a Member) {
        match member {
            Member::Field(field) => self.declaration(field, Fate::Unchecked),
            Member::Method(method) => self.method(method),
            Member::Test(test) => self.test_or_program(Enclosure::Test, Piece::Test(test), &test.body),
            Member::Malformed => {}
        }
    }

    fn method(&mut self, method: &'a Method) {
        let verdict = rules::check(self, Piece::Method(method));
        self.within(Enclosure::Method(method), &method.parameters, |cx| match &method.body {
            MethodBody::Expression(value) => cx.expression(value, Fate::Returned.into()),
            MethodBody::Block(body) => cx.body(body, verdict.excuse(Fate::Last)),
            MethodBody::Abstract | MethodBody::Native => {}
        });
    }

    fn test_or_program(&mut self, enclosure: Enclosure<'a>, piece: Piece<'a>, body: &'a Block) {
        self.within(enclosure, &[], |cx| {
            rules::check(cx, piece);
            cx.body(body, Fate::Dropped);
        });
    }

    fn within(&mut self, enclosure: Enclosure<'a>, parameters: &'a [Parameter], inside: impl FnOnce(&mut Self)) {
        self.surroundings.enter(enclosure, parameters);
        rules::check(self, Piece::Parameters(parameters));
        inside(self);
        self.surroundings.leave();
    }

    fn body(&mut self, body: &'a Block, fate: Fate) {
        rules::check(self, Piece::Body(body));
        self.block(body, fate.into());
    }

    fn block(&mut self, block: &'a Block, flow: Flow) {
        let statements = &block.statements;
        variables_of(block).for_each(|variable| self.surroundings.note_variable(variable));
        let gives_last = !flow.fate.is_lost() && endings::last_expression(block).is_some();
        let last_answer = match gives_last {
            true => statements.len() - 1,
            false => (1..statements.len()).rfind(|&index| endings::answers(&statements[index])).unwrap_or(0),
        };
        let mut verdict = Verdict::Fine;
        for (index, statement) in statements.iter().enumerate() {
            let next = statements.get(index + 1);
            let earlier = std::mem::replace(&mut verdict, Verdict::Fine);
            if let Some(next) = next {
                verdict = rules::check(self, Piece::Succession(statement, next));
            }
            let fate = earlier.excuse(verdict.excuse(if next.is_some() { Fate::Dropped } else { flow.fate }));
            self.statement(statement, Flow { fate, is_answered_later: flow.is_answered_later || index < last_answer });
        }
        rules::check(self, Piece::EndOfBlock(block));
    }

    fn statement(&mut self, statement: &'a Statement, flow: Flow) {
        match statement {
            Statement::Variable(variable) => self.declaration(variable, Fate::Operand),
            Statement::Assignment(assignment) => {
                rules::check(self, Piece::Assignment(assignment));
                self.expression(&assignment.value, Fate::Operand.into());
            }
            Statement::Return(exit) => {
                exit.value.iter().for_each(|value| self.expression(value, Fate::Returned.into()))
            }
            Statement::Expression(expr) => self.expression(expr, flow),
        }
    }

    fn declaration(&mut self, variable: &'a Variable, fate: Fate) {
        rules::check(self, Piece::Variable(variable));
        variable.value.iter().for_each(|value| self.expression(value, fate.into()));
    }

    fn expression(&mut self, expr: &'a Expr, flow: Flow) {
        deeper(|| {
            let verdict = rules::check(self, Piece::Expr(expr, flow));
            let branches = Flow { fate: verdict.excuse(flow.fate.of_branches()), ..flow };
            match &expr.kind {
                ExprKind::List(parts) | ExprKind::Set(parts) | ExprKind::Super(parts) => self.operands(parts),
                ExprKind::Send(send) => self.operands(std::iter::once(&send.receiver).chain(&send.arguments)),
                ExprKind::New(new) => self.operands(new.arguments.iter().map(|it| &it.value).chain(&new.unnamed)),
                ExprKind::If(branch) => self.branch(branch, branches),
                ExprKind::Try(attempt) => self.attempt(attempt, branches),
                ExprKind::Throw(exception) => self.expression(exception, Fate::Unchecked.into()),
                ExprKind::Closure(closure) => {
                    self.within(Enclosure::Closure, &closure.parameters, |cx| cx.body(&closure.body, Fate::Optional));
                }
                ExprKind::Object(literal) => self.module(literal),
                _ => {}
            }
        });
    }

    fn operands(&mut self, operands: impl IntoIterator<Item = &'a Expr>) {
        operands.into_iter().for_each(|operand| self.expression(operand, Fate::Operand.into()));
    }

    fn branch(&mut self, branch: &'a If, flow: Flow) {
        self.expression(&branch.condition, Fate::Operand.into());
        self.block(&branch.then, flow);
        branch.otherwise.iter().for_each(|otherwise| self.block(otherwise, flow));
    }

    fn attempt(&mut self, attempt: &'a Try, flow: Flow) {
        self.surroundings.open_attempts += 1;
        self.block(&attempt.body, flow);
        self.surroundings.open_attempts -= 1;
        for catch in &attempt.catches {
            rules::check(self, Piece::Catch(catch));
            self.surroundings.note(catch.name);
            self.block(&catch.body, flow);
        }
        let fate = if flow.fate.is_lost() { flow.fate } else { Fate::Optional };
        attempt.always.iter().for_each(|always| self.block(always, Flow { fate, ..flow }));
    }
}

fn span_of_member(member: &Member) -> Option<Span> {
    match member {
        Member::Field(field) => Some(field.span),
        Member::Method(method) => Some(method.span),
        Member::Test(test) => Some(test.span),
        Member::Malformed => None,
    }
}

/// The variables that a block itself declares.
pub fn variables_of(block: &Block) -> impl Iterator<Item = &Variable> {
    block.statements.iter().filter_map(|statement| match statement {
        Statement::Variable(variable) => Some(variable),
        _ => None,
    })
}
