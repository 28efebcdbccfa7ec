//! Finds the names that a teacher's tests use and don't get from their imports, and imports them from where they are.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::diagnostic::{Words, words};
use crate::program::{FileId, Program, Reference, Role, Unit, Usage};
use crate::source::{Place, Span, Symbol};
use crate::syntax::tree::{Import, Item, Name, QualifiedName};
use crate::syntax::{self, Mode};

/// One mention of a name that means nothing where it is written.
pub struct Use {
    pub name: Symbol,
    pub place: Place,
    /// What a report calls the test that it is in: the test's name, or a script's statement.
    pub owner: Span,
    /// The path of a submission's file for each time that it defines the name.
    pub definers: Vec<String>,
}

pub fn unresolved(program: &Program, file: FileId, submission: &[FileId]) -> Vec<Use> {
    let mut found = Vec::new();
    for item in program[file].tree.all_items() {
        match item {
            Item::Package(_) | Item::Import(_) | Item::Program(_) | Item::Malformed(_) => {}
            _ => program.resolutions_in(file, item.span()).for_each(|resolution| {
                let is_sought = |it: &&Reference| it.is_unknown() && matches!(it.usage, Usage::Read | Usage::Class);
                found.extend(resolution.references().iter().filter(is_sought).map(|&Reference { name, .. }| Use {
                    name: name.symbol,
                    place: program.place(file, name.span),
                    owner: owner_of(item, name.span),
                    definers: definers(program, submission, name.symbol),
                }));
            }),
        }
    }
    found
}

/// What a report calls the test or the statement that a name is in.
fn owner_of(item: &Item, name: Span) -> Span {
    match item {
        Item::Module(module) => {
            module.tests().find(|it| it.span.contains(name)).map(|it| it.name.span).unwrap_or_default()
        }
        Item::Test(test) => test.name.span,
        _ => item.span(),
    }
}

fn definers(program: &Program, submission: &[FileId], name: Symbol) -> Vec<String> {
    let defines = |item: &&Item| match item {
        Item::Module(module) => module.name.is_some_and(|it| it.symbol == name),
        Item::Variable(variable) => variable.name.symbol == name,
        _ => false,
    };
    let trees = submission.iter().map(|&file| &program[file].tree);
    trees.flat_map(|tree| tree.items.iter().filter(defines).map(|_| tree.source.path.clone())).collect()
}

/// Why these names couldn't be given to the tests.
pub fn complaint(missing: &[Use]) -> Option<Words> {
    let first = missing.first()?;
    if first.definers.len() > 1 {
        let (name, files) = (first.name, first.definers.join(", "));
        return Some(words!("{name} is defined more than once: {files}", "{name} se define más de una vez: {files}"));
    }
    let names: IndexSet<&str> = missing.iter().filter(|it| it.definers.is_empty()).map(|it| it.name.as_str()).collect();
    let names = Vec::from_iter(names).join(", ");
    Some(words!("not defined: {names}", "falta definir: {names}"))
}

/// A teacher's file that also imports each of these names from its file.
///
/// Its first import is the library's `assert`, so that no object of a student's can stand in for it.
pub fn with_imports(unit: &Unit, names: &[(Symbol, String)]) -> Unit {
    let mode = if unit.role == Role::Script { Mode::Script } else { Mode::Definitions };
    let mut tree = syntax::parse(Arc::clone(&unit.tree.source), mode);
    // A file that couldn't be read has a problem that its text doesn't show.
    tree.problems.clone_from(&unit.tree.problems);
    let imports = names.iter().map(|(name, path)| {
        let stem = path.rsplit_once('.').map_or(path.as_str(), |(stem, _)| stem);
        import(stem.split('/').chain([name.as_str()]))
    });
    tree.items.splice(0..0, [import(["wollok", "lib", "assert"].into_iter())].into_iter().chain(imports));
    Unit { tree: Arc::new(tree), role: unit.role }
}

fn import<'a>(parts: impl Iterator<Item = &'a str>) -> Item {
    let span = Span::at(0);
    let parts = parts.map(|part| Name { symbol: Symbol::new(part), span }).collect();
    Item::Import(Import { name: QualifiedName { parts, span }, wildcard: false, span })
}
