//! Keeps the names that broken code declares, so that their uses aren't reported as more mistakes.

use std::sync::Arc;

use super::definitions::title_of;
use super::expressions::malformed;
use super::names::qualified_name_at;
use crate::syntax::cursor::Cursor;
use crate::syntax::mistakes::{Scene, Setting, lookalikes};
use crate::syntax::token::Kind;
use crate::syntax::tree::{
    Block, Item, Member, Method, MethodBody, Module, ModuleKind, Parameter, Statement, Supertype, Test, Variable,
};

pub(super) fn statement(scene: &Scene<'_>) -> Statement {
    variable(scene).map_or_else(|| Statement::Expression(malformed(scene.span())), Statement::Variable)
}

pub(super) fn member(scene: &Scene<'_>) -> Member {
    let test = || test(scene).filter(|_| scene.setting == Setting::Describe);
    (test().map(Member::Test))
        .or_else(|| method(scene).map(Member::Method))
        .or_else(|| variable(scene).map(Arc::new).map(Member::Field))
        .unwrap_or(Member::Malformed)
}

pub(super) fn item(scene: &Scene<'_>) -> Item {
    (test(scene).map(Item::Test))
        .or_else(|| variable(scene).map(Arc::new).map(Item::Variable))
        .unwrap_or(Item::Malformed(scene.span()))
}

/// A module that is known by its name and its supertypes, and starts with a malformed member.
pub(super) fn heading(scene: &Scene<'_>) -> Module {
    let (kind, keyword) = lookalikes::meant_module(scene.start).unwrap_or((ModuleKind::Singleton, scene.start));
    let name = keyword.beside().filter(|name| name.index < scene.end.index);
    let name = match kind {
        ModuleKind::Describe => Some(name.filter(|name| name.is(Kind::Text)).map_or(keyword.next().name(), title_of)),
        ModuleKind::Singleton => {
            name.filter(|name| name.is(Kind::Word) && !lookalikes::introduces_supertype(*name)).map(Cursor::name)
        }
        ModuleKind::Class | ModuleKind::Mixin => Some(name.unwrap_or(keyword).name()),
    };
    let supertypes = (scene.tokens())
        .filter(|token| {
            kind != ModuleKind::Describe && token.is(Kind::Word) && !lookalikes::introduces_supertype(*token)
        })
        .filter(|token| lookalikes::introduces_supertype(token.previous()))
        .filter_map(qualified_name_at)
        .map(|(name, _)| Supertype { span: name.span, name, arguments: Vec::new() })
        .collect();
    Module { kind, name, supertypes, members: vec![Member::Malformed], span: scene.span() }
}

fn variable(scene: &Scene<'_>) -> Option<Variable> {
    let name = lookalikes::meant_variable(scene.start, scene.is_among_members())?;
    let before = |kind| scene.tokens().take_while(|token| token.index < name.index).any(|token| token.is(kind));
    (name.index < scene.end.index).then(|| Variable {
        name: name.name(),
        is_const: before(Kind::Const),
        is_property: before(Kind::Property) && scene.is_among_members(),
        value: Some(malformed(scene.span())),
        span: scene.span(),
    })
}

fn method(scene: &Scene<'_>) -> Option<Arc<Method>> {
    let name = lookalikes::meant_method(scene.start).filter(|name| name.text() != "constructor")?;
    let parameters =
        if name.next().is(Kind::OpenParen) { lookalikes::meant_parameters(name.next()) } else { Vec::new() };
    let parameter = |name: Cursor| Parameter { name: name.name(), is_variadic: name.next().is(Kind::Ellipsis) };
    Some(Arc::new(Method {
        name: name.name(),
        is_override: scene.tokens().take(3).any(|token| token.is(Kind::Override)),
        parameters: parameters.into_iter().map(parameter).collect(),
        body: MethodBody::Block(malformed_block(scene)),
        span: scene.span(),
    }))
}

/// A test that fails, since one that went missing might not be noticed.
fn test(scene: &Scene<'_>) -> Option<Arc<Test>> {
    let title = Some(scene.start.next()).filter(|title| scene.start.is(Kind::Test) && title.is(Kind::Text))?;
    Some(Arc::new(Test { name: title_of(title), is_only: false, body: malformed_block(scene), span: scene.span() }))
}

fn malformed_block(scene: &Scene<'_>) -> Block {
    Block { statements: vec![Statement::Expression(malformed(scene.span()))], span: scene.span() }
}
