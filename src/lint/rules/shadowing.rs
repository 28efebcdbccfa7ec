//! Names that mean one thing where their author may well have meant another with the same name.

use super::Piece;
use crate::diagnostic::{Diagnostic, ProblemCode, Safety, words};
use crate::lint::advice;
use crate::lint::context::Context;
use crate::program::{Entity, Role};
use crate::syntax::tree::{ExprKind, Name, QualifiedName};

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    let class = |name: &QualifiedName| {
        if let [only] = name.parts[..] {
            check_name(cx, only);
        }
    };
    match piece {
        Piece::Module(module) => cx.program[module].tree.supertypes.iter().for_each(|it| class(&it.name)),
        Piece::Expr(expr, _) => match &expr.kind {
            ExprKind::Reference(symbol) => check_name(cx, Name { symbol: *symbol, span: expr.span }),
            ExprKind::New(new) => class(&new.class),
            _ => {}
        },
        _ => {}
    }
}

/// Each name is reported once in a file, where it is first used.
fn check_name(cx: &Context, name: Name) {
    if cx.program.namesakes(name.symbol).len() > 1
        && let Some(entity) = cx.reference(name).and_then(|reference| reference.entity())
        && cx.findings.with_namesakes.borrow_mut().insert(entity)
    {
        cx.report(taken_from_classroom(cx, name, entity).or_else(|| ambiguous_import(cx, name, entity)));
    }
}

fn role_of(cx: &Context, entity: Entity) -> Option<Role> {
    Some(cx.program[cx.program.file_of(entity)?].role)
}

fn taken_from_classroom(cx: &Context, name: Name, entity: Entity) -> Option<Diagnostic> {
    let symbol = name.symbol;
    if cx.program[cx.file].role != Role::Script || role_of(cx, entity)? != Role::Classroom {
        return None;
    }
    let (package, import) = advice::for_missing_import(cx, symbol)?;
    let file = cx.program[package].file.filter(|&file| cx.program[file].role == Role::Project)?;
    let path = &cx.program.source(file).path;
    let message = words!(
        "this `{symbol}` is the classroom's, not the one in {path}",
        "acá `{symbol}` es lo que trae el aula, no lo que define {path}"
    );
    let mut problem = cx.warning(ProblemCode::TakenFromClassroom, name.span, message);
    // The script runs as it is, and may be meant to.
    problem.hints.push(import.marked(Safety::Unsafe));
    Some(problem)
}

/// A user's name may well hide one of the library's, so that isn't reported.
fn ambiguous_import(cx: &Context, name: Name, entity: Entity) -> Option<Diagnostic> {
    let (program, symbol) = (cx.program, name.symbol);
    let mut imported = program.imported(cx.scope, symbol);
    imported.next().filter(|&first| first == entity)?;
    let other = imported.find(|&other| other != entity && role_of(cx, other) != Some(Role::Library))?;
    let home = |entity| Some(&program[program.package_around(entity)?].qualified_name);
    let (taken, left) = (home(entity)?, home(other)?);
    let message = words!(
        "both `{taken}` and `{left}` bring a `{symbol}`, and this is the one from `{taken}`",
        "tanto `{taken}` como `{left}` traen algo llamado `{symbol}`, y acá se usa lo de `{taken}`"
    );
    Some(cx.warning(ProblemCode::AmbiguousImport, name.span, message).with_hint(words!(
        "The first import wins. Give one of the two another name, or say which you mean: `{left}.{symbol}`.",
        "Gana el primer import. Cambiale el nombre a uno de los dos, o aclará cuál querés: `{left}.{symbol}`."
    )))
}
