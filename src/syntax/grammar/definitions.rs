//! What a file defines: imports, packages, modules and their members, tests and programs.

use std::sync::Arc;

use chumsky::prelude::*;

use super::expressions::{malformed, named_argument, standing_alone};
use super::names::{is_name, name, parameter, qualified_name};
use super::recovery::recovering;
use super::statements::{Bodies, starts_variable, variable};
use super::{Rule, choosing, expect, fail, here, lazily, parenthesized, required, salvage, span_of};
use crate::source::Symbol;
use crate::syntax::cursor::Cursor;
use crate::syntax::mistakes::{self, Expected, Setting, lookalikes};
use crate::syntax::token::Kind;
use crate::syntax::tree::{
    Assignment, Expr, Import, Item, Member, Method, MethodBody, Module, ModuleKind, Name, Package, Program, Statement,
    Supertype, Test,
};
use crate::syntax::{Mode, escapes};

/// All the items up to the end of the file or the package.
pub(super) fn items<'t>(expression: &Rule<'t, Expr>) -> Rule<'t, Vec<Item>> {
    recursive(|items| {
        let item = recovering(item(items.boxed(), expression), Setting::File, salvage::item);
        item.repeated().collect::<Vec<_>>().validate(|items, matched, _| {
            let progress = &mut matched.state().0;
            if progress.mode == Mode::Definitions {
                progress.problems.extend(mistakes::late_import(&progress.tokens.source, &items));
            }
            items
        })
    })
    .boxed()
}

fn item<'t>(items: Rule<'t, Vec<Item>>, expression: &Rule<'t, Expr>) -> Rule<'t, Item> {
    let bodies = Bodies::new(expression);
    let import = import();
    let package = just(Kind::Package)
        .ignore_then(name())
        .then(items.delimited_by(expect(Kind::OpenBrace, Expected::Body), just(Kind::CloseBrace)))
        .map_with(|(name, items), matched| Item::Package(Package { name, items, span: span_of(matched) }))
        .boxed();
    let program = just(Kind::Program)
        .ignore_then(name())
        .then(bodies.block.clone())
        .map_with(|(name, body), matched| Item::Program(Arc::new(Program { name, body, span: span_of(matched) })))
        .boxed();
    let module = module(expression, &bodies).map(|module| Item::Module(Arc::new(module))).boxed();
    let global = variable(expression, false).map(|global| Item::Variable(Arc::new(global))).boxed();
    let test = test(&bodies).map(Item::Test).boxed();
    let statement = top_level_statement(&bodies);
    choosing(move |input, first| {
        let is_script = input.state().mode == Mode::Script;
        let second = first.next().kind();
        let defines = !is_script
            || second.is_word()
            || second == Kind::Text
            || !first.kind().is_keyword()
            || !first.is_declared();
        let (rule, takes_semicolon) = match first.kind() {
            Kind::Import if defines => (&import, true),
            Kind::Package if defines => (&package, false),
            Kind::Program if defines => (&program, false),
            Kind::Test | Kind::Only if defines => (&test, false),
            Kind::Object if is_script && !has_name(first) => (&statement, true),
            Kind::Object | Kind::Class | Kind::Mixin | Kind::Describe if defines => (&module, false),
            Kind::Word if lookalikes::meant_module(first).is_some() => (&module, false),
            _ if starts_variable(first) => (&global, true),
            _ if is_script => (&statement, true),
            _ => return fail(input, first, Expected::Definition),
        };
        let item = input.parse(rule)?;
        if (takes_semicolon || is_script) && here(input).is(Kind::Semicolon) {
            input.skip();
        }
        Ok(item)
    })
}

fn top_level_statement<'t>(bodies: &Bodies<'t>) -> Rule<'t, Item> {
    let statement = bodies.statement.clone();
    choosing(move |input, first| {
        let statement = input.parse(&statement)?;
        let span = first.span_until(here(input));
        let statement = match statement {
            _ if !first.tokens.is_flawed(span) => statement,
            Statement::Expression(value) | Statement::Assignment(Assignment { value, .. }) => {
                Statement::Expression(malformed(span, vec![value]))
            }
            Statement::Variable(_) | Statement::Return(_) => Statement::Expression(malformed(span, Vec::new())),
        };
        Ok(Item::Statement(Arc::new(statement)))
    })
}

fn import<'t>() -> Rule<'t, Item> {
    let end = choosing(|input, next| {
        let fits =
            next.starts_line() || next.kind().is_keyword() || next.kind().ends_group() || next.is(Kind::Semicolon);
        if fits { Ok(()) } else { fail(input, next, Expected::End) }
    });
    just(Kind::Import)
        .ignore_then(qualified_name())
        .then(just([Kind::Dot, Kind::Star]).or_not())
        .then_ignore(end)
        .map_with(|(name, star), matched| {
            Item::Import(Import { name, wildcard: star.is_some(), span: span_of(matched) })
        })
        .boxed()
}

fn test<'t>(bodies: &Bodies<'t>) -> Rule<'t, Arc<Test>> {
    (just(Kind::Only).or_not())
        .then_ignore(expect(Kind::Test, Expected::Test))
        .then(title())
        .then(bodies.block.clone())
        .map_with(|((only, name), body), matched| {
            Arc::new(Test { name, is_only: only.is_some(), body, span: span_of(matched) })
        })
        .boxed()
}

/// The string that names a `test` or a `describe`.
fn title<'t>() -> Rule<'t, Name> {
    expect(Kind::Text, Expected::Title).map(title_of).boxed()
}

pub(super) fn title_of(text: Cursor<'_>) -> Name {
    Name { symbol: Symbol::new(&escapes::resolve(text.text())), span: text.span() }
}

/// Whether an `object` keyword starts an object, where it could also be a variable's name.
pub(super) fn starts_object(keyword: Cursor<'_>) -> bool {
    let next = keyword.next();
    let opens = |token: Cursor| matches!(token.kind(), Kind::OpenBrace | Kind::Inherits);
    opens(next) || (next.kind().is_word() && opens(next.next())) || !keyword.is_declared()
}

fn has_name(object: Cursor<'_>) -> bool {
    let next = object.next();
    is_name(next) && !(next.is(Kind::Inherits) && next.next().kind().is_word() && !next.next().is(Kind::Inherits))
}

/// A class, a mixin, an object or a `describe`. Its members are read even if what comes before them is broken.
pub(super) fn module<'t>(expression: &Rule<'t, Expr>, bodies: &Bodies<'t>) -> Rule<'t, Module> {
    let heading = {
        let expression = expression.clone();
        lazily(move || recovering(heading(&expression), Setting::Heading, salvage::heading))
    };
    let [of_module, of_describe] = [Setting::Module, Setting::Describe].map(|setting| {
        let (expression, bodies) = (expression.clone(), bodies.clone());
        lazily(move || {
            let member = recovering(member(&expression, &bodies, setting), setting, salvage::member);
            member.repeated().collect::<Vec<_>>().delimited_by(just(Kind::OpenBrace), just(Kind::CloseBrace)).boxed()
        })
    });
    choosing(move |input, first| {
        let mut module = input.parse(&heading)?;
        if here(input).is(Kind::OpenBrace) {
            let members = if module.kind == ModuleKind::Describe { &of_describe } else { &of_module };
            module.members.append(&mut input.parse(members)?);
        }
        module.span = first.span_until(here(input));
        Ok(module)
    })
}

/// A module up to its opening brace.
fn heading<'t>(expression: &Rule<'t, Expr>) -> Rule<'t, Module> {
    let arguments = parenthesized(named_argument(&standing_alone(expression)), Expected::Body);
    let supertype = qualified_name()
        .then(just(Kind::OpenParen).rewind().ignore_then(arguments).or_not())
        .map_with(|(name, arguments), matched| Supertype {
            name,
            arguments: arguments.unwrap_or_default(),
            span: span_of(matched),
        })
        .boxed();
    let supertypes =
        just(Kind::Inherits).ignore_then(supertype.separated_by(just(Kind::And)).at_least(1).collect()).boxed();
    let (name, title) = (name(), title());
    choosing(move |input, keyword| {
        let Some(kind) = lookalikes::module_kind(keyword.kind()) else {
            return fail(input, keyword, Expected::Definition);
        };
        input.skip();
        let name = match kind {
            ModuleKind::Describe => Some(input.parse(&title)?),
            ModuleKind::Singleton if !has_name(keyword) => None,
            _ => Some(input.parse(&name)?),
        };
        let inherits = kind != ModuleKind::Describe && here(input).is(Kind::Inherits);
        let supertypes = if inherits { input.parse(&supertypes)? } else { Vec::new() };
        let next = here(input);
        if !next.is(Kind::OpenBrace) {
            return fail(input, next, Expected::Body);
        }
        Ok(Module { kind, name, supertypes, members: Vec::new(), span: keyword.span_until(next) })
    })
}

fn member<'t>(expression: &Rule<'t, Expr>, bodies: &Bodies<'t>, setting: Setting) -> Rule<'t, Member> {
    let field =
        variable(expression, true).then_ignore(just(Kind::Semicolon).or_not()).map(Arc::new).map(Member::Field).boxed();
    let method = method(expression, bodies);
    let test = test(bodies).map(Member::Test).boxed();
    choosing(move |input, first| match first.kind() {
        Kind::Var | Kind::Const => input.parse(&field),
        Kind::Method | Kind::Override => input.parse(&method),
        Kind::Test | Kind::Only if setting == Setting::Describe => input.parse(&test),
        _ => fail(input, first, Expected::Member),
    })
}

fn method<'t>(expression: &Rule<'t, Expr>, bodies: &Bodies<'t>) -> Rule<'t, Member> {
    let keyword = just(Kind::Override).or_not().then_ignore(expect(Kind::Method, Expected::Method)).boxed();
    let parameters = parenthesized(required(parameter(), Expected::Parameter), Expected::Parameters);
    let body = method_body(expression, bodies);
    choosing(move |input, first| {
        let is_override = input.parse(&keyword)?.is_some();
        let name = here(input);
        if !is_name(name) && !name.kind().is_infix() {
            return fail(input, name, Expected::Name);
        }
        input.skip();
        let parameters = if ends_member(name.next()) { Vec::new() } else { input.parse(&parameters)? };
        let body = input.parse(&body)?;
        let span = first.span_until(here(input));
        if matches!(body, MethodBody::Expression(_)) && here(input).is(Kind::Semicolon) {
            input.skip();
        }
        Ok(Member::Method(Arc::new(Method {
            name: name.name(),
            is_override,
            parameters,
            lazy_body: body.into(),
            span,
        })))
    })
}

pub(super) fn method_body<'t>(expression: &Rule<'t, Expr>, bodies: &Bodies<'t>) -> Rule<'t, MethodBody> {
    let answer = just(Kind::Assign).ignore_then(standing_alone(expression)).map(MethodBody::Expression).boxed();
    let block = bodies.block.clone();
    choosing(move |input, first| match first.kind() {
        Kind::Assign => input.parse(&answer),
        Kind::OpenBrace => input.parse(&block).map(MethodBody::Block),
        Kind::Native => {
            input.skip();
            Ok(MethodBody::Native)
        }
        _ if ends_member(first) || first.is(Kind::Semicolon) => Ok(MethodBody::Abstract),
        _ => fail(input, first, Expected::MethodBody),
    })
}

fn ends_member(next: Cursor<'_>) -> bool {
    use Kind::*;
    matches!(next.kind(), Var | Const | Method | Override | Test | Only) || next.kind().ends_group()
}
