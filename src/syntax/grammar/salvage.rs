//! Keeps the names that broken code declares, so that their uses aren't reported as more mistakes, and its remains:
//! the expressions that were whole when the mistake came.

use std::sync::Arc;

use super::definitions::title_of;
use super::expressions::malformed;
use super::names::qualified_name_at;
use crate::syntax::cursor::Cursor;
use crate::syntax::mistakes::{Fragment, Setting, lookalikes};
use crate::syntax::token::Kind;
use crate::syntax::tree::{
    Block, Expr, Item, Member, Method, MethodBody, Module, ModuleKind, Name, Parameter, Statement, Supertype, Test,
    Variable,
};

pub(super) fn statement(fragment: &Fragment<'_>, remains: Vec<Expr>) -> Statement {
    let code = malformed(fragment.span(), remains);
    match variable(fragment) {
        Some(variable) => Statement::Variable(Variable { value: Some(code), ..variable }),
        None => Statement::Expression(code),
    }
}

pub(super) fn member(fragment: &Fragment<'_>, remains: Vec<Expr>) -> Member {
    let code = malformed(fragment.span(), remains);
    if let Some(title) = title(fragment).filter(|_| fragment.setting == Setting::Describe) {
        Member::Test(test(title, code))
    } else if let Some(name) = lookalikes::meant_method(fragment.start).filter(|name| name.text() != "constructor") {
        Member::Method(method(fragment, name, code))
    } else if let Some(field) = variable(fragment) {
        Member::Field(Arc::new(Variable { value: Some(code), ..field }))
    } else {
        Member::Malformed
    }
}

pub(super) fn item(fragment: &Fragment<'_>, remains: Vec<Expr>) -> Item {
    let is_statement = fragment.setting == Setting::Script && !remains.is_empty();
    let code = malformed(fragment.span(), remains);
    if let Some(title) = title(fragment) {
        Item::Test(test(title, code))
    } else if let Some(global) = variable(fragment) {
        Item::Variable(Arc::new(Variable { value: Some(code), ..global }))
    } else if is_statement {
        Item::Statement(Arc::new(Statement::Expression(code)))
    } else {
        Item::Malformed(fragment.span())
    }
}

/// A module that is known by its name and its supertypes, and starts with a malformed member.
pub(super) fn heading(fragment: &Fragment<'_>, _: Vec<Expr>) -> Module {
    let (kind, keyword) = lookalikes::meant_module(fragment.start).unwrap_or((ModuleKind::Singleton, fragment.start));
    let name = keyword.beside().filter(|name| name.index < fragment.end.index);
    let name = match kind {
        ModuleKind::Describe => Some(name.filter(|name| name.is(Kind::Text)).map_or(keyword.next().name(), title_of)),
        ModuleKind::Singleton => {
            name.filter(|name| name.is(Kind::Word) && !lookalikes::introduces_supertype(*name)).map(Cursor::name)
        }
        ModuleKind::Class | ModuleKind::Mixin => Some(name.unwrap_or(keyword).name()),
    };
    let supertypes = (fragment.tokens())
        .filter(|token| {
            kind != ModuleKind::Describe && token.is(Kind::Word) && !lookalikes::introduces_supertype(*token)
        })
        .filter(|token| lookalikes::introduces_supertype(token.previous()))
        .filter_map(qualified_name_at)
        .map(|(name, _)| Supertype { span: name.span, name, arguments: Vec::new() })
        .collect();
    Module { kind, name, supertypes, members: vec![Member::Malformed], span: fragment.span() }
}

fn variable(fragment: &Fragment<'_>) -> Option<Variable> {
    let name = lookalikes::meant_variable(fragment.start, fragment.is_among_members())?;
    let before = |kind| fragment.tokens().take_while(|token| token.index < name.index).any(|token| token.is(kind));
    (name.index < fragment.end.index).then(|| Variable {
        name: name.name(),
        is_const: before(Kind::Const),
        is_property: before(Kind::Property) && fragment.is_among_members(),
        value: None,
        span: fragment.span(),
    })
}

fn method(fragment: &Fragment<'_>, name: Cursor<'_>, code: Expr) -> Arc<Method> {
    let parameters =
        if name.next().is(Kind::OpenParen) { lookalikes::meant_parameters(name.next()) } else { Vec::new() };
    let parameter = |name: Cursor| Parameter { name: name.name(), is_variadic: name.next().is(Kind::Ellipsis) };
    Arc::new(Method {
        name: name.name(),
        is_override: fragment.tokens().take(3).any(|token| token.is(Kind::Override)),
        parameters: parameters.into_iter().map(parameter).collect(),
        lazy_body: MethodBody::Block(block_of(code)).into(),
        span: fragment.span(),
    })
}

fn title(fragment: &Fragment<'_>) -> Option<Name> {
    Some(fragment.start.next()).filter(|title| fragment.start.is(Kind::Test) && title.is(Kind::Text)).map(title_of)
}

/// A test that fails, since one that went missing might not be noticed.
fn test(name: Name, code: Expr) -> Arc<Test> {
    Arc::new(Test { name, is_only: false, span: code.span, body: block_of(code) })
}

fn block_of(code: Expr) -> Block {
    Block { span: code.span, statements: vec![Statement::Expression(code)] }
}
