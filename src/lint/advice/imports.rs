//! Advice for an import that is missing, or that names nothing.

use super::{did_you_mean, first_few};
use crate::diagnostic::{Edit, Hint, Safety, words};
use crate::lint::context::Context;
use crate::program::{Entity, FileId, PackageId, Program, Role};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Import, Item, Name};

/// How many of a name's definitions are looked at to pick one to import.
const NAMESAKES_TRIED: usize = 50;
/// How many files are named when none is like the one imported.
const FILES_LISTED: usize = 5;

/// The package that would give a name its meaning, and how to import it.
pub fn for_missing_import(cx: &Context, name: Symbol) -> Option<(PackageId, Hint)> {
    let (package, file) = definer(cx, name)?;
    let home = match cx.program[file].role {
        Role::Library => &cx.program[package].qualified_name,
        _ => &cx.program.source(file).path,
    };
    if cx.program.import_path(cx.file, package).is_none() {
        let advice = words!(
            "`{name}` is defined in {home}, a path that no import here can name. Rename it: it has a space, a dot or a \
             sign, or a nearer file has its name.",
            "`{name}` está definido en {home}, una ruta que ningún import puede nombrar desde acá. Cambiale el nombre: \
             tiene un espacio, un punto o un signo, o un archivo más cercano se llama igual."
        );
        return Some((package, Hint::new(advice)));
    }
    let advice = words!("`{name}` is defined in {home}. Import it:", "`{name}` está definido en {home}. Importalo:");
    let imports = cx.program[cx.file].tree.items.iter().map_while(|item| match item {
        Item::Import(import) => Some(import),
        _ => None,
    });
    let names_only_the_file = |import: &&Import| {
        !import.wildcard && cx.program.resolve_import(cx.scope, import) == Some(Entity::Package(package))
    };
    let hint = match cx.search.among(imports).find(names_only_the_file) {
        Some(import) => Hint::mending(advice, cx.place(Span::at(import.name.span.end)), ".*"),
        None => Hint::editing(advice, vec![import_edit(cx.program, cx.file, package)]),
    };
    let is_importable =
        |&&entity: &&Entity| cx.program.file_of(entity).is_some_and(|it| cx.program[it].role != Role::Classroom);
    let is_the_only_one = cx.program.namesakes(name).iter().filter(is_importable).nth(1).is_none();
    let is_from_definitions = cx.program.source(file).path.ends_with(".wlk");
    Some((package, hint.marked(Safety::safe_if(is_the_only_one && is_from_definitions))))
}

/// The edit that brings in all of a package, under the imports that a file starts with.
pub fn import_edit(program: &Program, file: FileId, package: PackageId) -> Edit {
    let (tree, line) = (&program[file].tree, format!("import {}.*", program.way_to(file, package)));
    let imports = tree.items.iter().take_while(|item| matches!(item, Item::Import(_))).count();
    let end = imports.checked_sub(1).map(|last| tree.source.line_around(tree.items[last].span().end).end);
    let is_free = |end: &u32| {
        let is_across = |span: Span| span.start < *end && *end < span.end;
        tree.items.get(imports).is_none_or(|next| next.span().start > *end)
            && !tree.comments.iter().any(|&comment| is_across(comment))
    };
    let (offset, text) = match end.filter(is_free) {
        Some(end) => (end, format!("\n{line}")),
        None => {
            let rest = tree.source.text.trim_start_matches('\u{feff}');
            let gap = if imports > 0 || rest.starts_with('\n') { "\n" } else { "\n\n" };
            ((tree.source.text.len() - rest.len()) as u32, line + gap)
        }
    };
    Edit::new(program.place(file, Span::at(offset)), text)
}

/// Advice for the part of a qualified name at which it stops meaning something. `inside` is what came before it.
pub fn for_failed_import(cx: &Context, import: &Import, part: Name, inside: Option<PackageId>) -> Option<Hint> {
    let rest = cx.place(part.span.to(import.span));
    if inside.is_some() && matches!(part.symbol.as_str(), "wlk" | "wtest" | "wpgm") {
        let advice = words!(
            "Leave the extension out, and write `*` to bring in everything in the file:",
            "No pongas la extensión, y escribí `*` para traer todo lo que hay en el archivo:"
        );
        return Some(Hint::mending(advice, rest, "*").marked(Safety::Safe));
    }
    let members = inside.into_iter().flat_map(|package| cx.program.members_of(package));
    if let Some(right) = cx.likely(part.symbol, members.map(|(name, _)| name.as_str())) {
        return Some(cx.respelling(part, right));
    }
    let up_to_part = cx.place(import.name.span.to(part.span));
    let file_named = |name| {
        let files = cx
            .program
            .packages_called(name)
            .iter()
            .filter_map(|&it| cx.program[it].file.filter(|&file| cx.program[file].package == it));
        cx.search.among(files).find(|&file| can_import(cx, file))
    };
    if let Some(file) = file_named(part.symbol) {
        let home = &cx.program.source(file).path;
        let advice = words!(
            "The file is {home}, so name its folders too:",
            "El archivo es {home}, así que nombrá también sus carpetas:"
        );
        return Some(Hint::mending(advice, up_to_part, way_to_file(cx, file)));
    }
    let mut later = import.name.parts.iter().filter(|it| it.span.start > part.span.start);
    if let Some((file, span)) = later.find_map(|it| Some((file_named(it.symbol)?, it.span))) {
        let home = &cx.program.source(file).path;
        let advice = words!(
            "The file is {home}, and an import follows its path:",
            "El archivo es {home}, y el import sigue su ruta:"
        );
        return Some(Hint::mending(advice, cx.place(import.name.span.to(span)), way_to_file(cx, file)));
    }
    if let Some((package, file)) = definer(cx, part.symbol) {
        let (name, home) = (part.symbol, &cx.program.source(file).path);
        let advice = words!(
            "An import starts with a file's name, and `{name}` is defined in {home}:",
            "Un import empieza con el nombre de un archivo, y `{name}` está definido en {home}:"
        );
        let whole = cx.place(import.name.span.to(import.span));
        return Some(Hint::mending(advice, whole, format!("{}.*", cx.program.way_to(cx.file, package))));
    }
    let other_called =
        |name| cx.program.packages_called(name).iter().copied().find(|&it| it != cx.program[cx.file].package);
    let right = cx.likely(part.symbol, cx.program.package_names().map(Symbol::as_str));
    let Some((right, package)) = right.and_then(|right| Some((right, other_called(Symbol::new(right))?))) else {
        return inside.is_none_or(|package| cx.program[package].file.is_none()).then(|| files_to_import(cx)).flatten();
    };
    Some(Hint::mending(did_you_mean(&part.symbol, right), up_to_part, cx.program.way_to(cx.file, package)))
}

fn files_to_import(cx: &Context) -> Option<Hint> {
    let files = cx.search.among(cx.program.files().filter(|&file| can_import(cx, file)));
    let files = files.filter(|&file| cx.program.source(file).path.ends_with(".wlk"));
    let listed = first_few(files.map(|file| way_to_file(cx, file) + ".*"), FILES_LISTED);
    (!listed.is_empty()).then(|| Hint::new(words!("What you can import: {listed}", "Lo que podés importar: {listed}")))
}

/// Another file that defines a name, and its package there. A `.wlk` goes before tests and programs.
fn definer(cx: &Context, name: Symbol) -> Option<(PackageId, FileId)> {
    let program = cx.program;
    let scopes = program.namesakes(name).iter().take(NAMESAKES_TRIED).filter_map(|&entity| match entity {
        Entity::Module(module) => Some(program[module].scope),
        Entity::Global(global) => Some(program[global].scope),
        Entity::Package(_) => None,
    });
    let can_be_imported = |file: FileId| file != cx.file && matches!(program[file].role, Role::Project | Role::Library);
    let scope = scopes.filter(|scope| can_be_imported(scope.file)).min_by_key(|scope| {
        (!program.source(scope.file).path.ends_with(".wlk"), cx.program.way_to(cx.file, scope.package).len())
    })?;
    Some((scope.package, scope.file))
}

fn way_to_file(cx: &Context, file: FileId) -> String {
    cx.program.way_to(cx.file, cx.program[file].package).to_owned()
}

fn can_import(cx: &Context, file: FileId) -> bool {
    file != cx.file && cx.program[file].role == Role::Project
}
