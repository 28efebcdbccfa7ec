//! What a file may be called, may hold and may import.

use rustc_hash::FxHashMap;

use super::Piece;
use super::duplicates::{defined_name, twins};
use crate::diagnostic::{Diagnostic, ProblemCode, words};
use crate::lint::context::Context;
use crate::program::{Entity, PackageId, Role};
use crate::source::{Span, Symbol};
use crate::syntax::is_import_part;
use crate::syntax::tree::{Import, Item, Name};

pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) {
    if cx.is_script() {
        return;
    }
    match piece {
        Piece::File => cx.report(should_not_use_special_characters_in_name(cx)),
        Piece::Test(test) => cx.report(should_match_file_extension(cx, test.name, "test", ".wtest")),
        Piece::Program(program) => cx.report(should_match_file_extension(cx, program.name, "program", ".wpgm")),
        Piece::Items(items) => {
            let imports = Imports::among(cx, items);
            cx.report(imports.0.iter().filter_map(|&(import, target)| should_not_import_same_file(cx, import, target)));
            should_not_import_more_than_once(cx, &imports);
            should_not_duplicate_entities(cx, items, &imports);
        }
        _ => {}
    }
}

/// The imports that name something, each with what it names.
struct Imports<'a>(Vec<(&'a Import, Entity)>);

impl<'a> Imports<'a> {
    fn among(cx: &Context, items: &'a [Item]) -> Self {
        let resolved = items.iter().filter_map(|item| match item {
            Item::Import(import) => Some((import, cx.program.resolve_import(cx.scope, import)?)),
            _ => None,
        });
        Self(resolved.collect())
    }

    /// The packages that are imported whole.
    fn whole(&self) -> impl Iterator<Item = (PackageId, Span)> {
        self.0.iter().filter_map(|&(import, target)| match target {
            Entity::Package(package) if import.wildcard => Some((package, import.span)),
            _ => None,
        })
    }

    /// The modules and globals that are imported one by one.
    fn single(&self) -> impl Iterator<Item = (Symbol, Entity, Span)> {
        let single = self.0.iter().filter(|(import, target)| !import.wildcard && !matches!(target, Entity::Package(_)));
        single.filter_map(|&(import, target)| Some((import.name.parts.last()?.symbol, target, import.span)))
    }
}

fn should_not_use_special_characters_in_name(cx: &Context) -> Option<Diagnostic> {
    let file_name = cx.source().path.rsplit('/').next().filter(|_| cx.program[cx.file].role == Role::Project)?;
    let (stem, extension) = file_name.rsplit_once('.')?;
    let odd = stem.chars().find(|&it| !is_import_part(it))?;
    let message = match odd {
        ' ' => words!("this file's name has a space", "el nombre de este archivo tiene un espacio"),
        _ => words!("this file's name has a `{odd}`", "el nombre de este archivo tiene un `{odd}`"),
    };
    let plain = stem.replace(|it| !is_import_part(it), "_");
    Some(cx.error(ProblemCode::ShouldNotUseSpecialCharactersInName, Span::at(0), message).with_hint(words!(
        "An `import` must be able to spell it. Use only letters, digits, `_` and `-`, as in {plain}.{extension}.",
        "Un `import` lo tiene que poder nombrar. Usá solo letras, dígitos, `_` y `-`, como en {plain}.{extension}."
    )))
}

fn should_match_file_extension(cx: &Context, name: Name, keyword: &str, extension: &str) -> Option<Diagnostic> {
    (!cx.source().path.ends_with(extension)).then(|| {
        let message = words!(
            "a `{keyword}` belongs in a {extension} file",
            "un `{keyword}` tiene que estar en un archivo {extension}"
        );
        cx.error(ProblemCode::ShouldMatchFileExtension, name.span, message).with_hint(words!(
            "Move it to a file whose name ends in {extension}, and import there what it uses.",
            "Pasalo a un archivo cuyo nombre termine en {extension}, e importá ahí lo que usa."
        ))
    })
}

fn should_not_import_same_file(cx: &Context, import: &Import, target: Entity) -> Option<Diagnostic> {
    let is_itself = import.wildcard && target == Entity::Package(cx.program[cx.file].package);
    (is_itself && cx.source().path.ends_with(".wlk")).then(|| {
        let message = words!("this file imports itself", "este archivo se importa a sí mismo");
        cx.error(ProblemCode::ShouldNotImportSameFile, import.span, message).with_hint(words!(
            "A file already sees all that it defines. Remove this import.",
            "Un archivo ya ve todo lo que define. Borrá este import."
        ))
    })
}

fn should_not_import_more_than_once(cx: &Context, imports: &Imports) {
    let whole: FxHashMap<PackageId, Span> = imports.whole().collect();
    let covered =
        imports.single().filter_map(|(_, entity, span)| Some((span, *whole.get(&cx.program.package_around(entity)?)?)));
    let mut repeated: Vec<(Span, Span)> = covered.collect();
    repeated.extend(twins(imports.whole()).into_iter().map(|twin| (twin.span, twin.other)));
    repeated.extend(twins(imports.single().map(|(name, _, span)| (name, span))).iter().map(|it| (it.span, it.other)));
    repeated.sort();
    repeated.dedup_by_key(|(span, _)| *span);
    cx.report(repeated.into_iter().map(|(span, other)| {
        let message = words!("this is imported more than once", "esto se importa más de una vez");
        cx.warning(ProblemCode::ShouldNotImportMoreThanOnce, span, message)
            .with_related(cx.place(other), words!("this import brings it too", "este import también lo trae"))
            .with_hint(words!("Keep only one of them.", "Dejá uno solo."))
    }));
}

fn should_not_duplicate_entities(cx: &Context, items: &[Item], imports: &Imports) {
    // Of several files with one name, the official tool may import another than we do.
    let is_foreign =
        |entity| cx.program.file_of(entity).is_some_and(|file| file != cx.file && !cx.program.shares_its_name(file));
    let single: FxHashMap<Symbol, Span> =
        imports.single().filter(|&(_, entity, _)| is_foreign(entity)).map(|(name, _, span)| (name, span)).collect();
    let whole: Vec<_> = imports.whole().filter(|&(package, _)| is_foreign(Entity::Package(package))).collect();
    for name in items.iter().filter(|item| !cx.damage.touches(item)).filter_map(defined_name) {
        let symbol = name.symbol;
        let brings_it = |&(package, span): &(PackageId, Span)| cx.program.member_of(package, symbol).map(|_| span);
        let Some(import) = single.get(&symbol).copied().or_else(|| whole.iter().find_map(brings_it)) else { continue };
        let message = words!(
            "`{symbol}` is already the name of something that this file imports",
            "`{symbol}` ya es el nombre de algo que este archivo importa"
        );
        let label = words!("the other `{symbol}` comes from here", "el otro `{symbol}` viene de acá");
        let advice = words!("Give one of the two another name.", "Cambiale el nombre a uno de los dos.");
        let problem = cx.error(ProblemCode::ShouldNotDuplicateEntities, name.span, message);
        cx.report([problem.with_related(cx.place(import), label).with_hint(advice)]);
    }
}
