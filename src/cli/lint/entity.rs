//! Finds the code that `--entityFQN` names: a folder, a file, or one definition.

use crate::diagnostic::{Words, closest, words};
use crate::program::FileId;
use crate::source::Span;
use crate::syntax::tree::{Item, Name};
use crate::system::Loaded;

/// Some whole files, or a stretch of one.
pub struct Extent {
    pub files: Vec<FileId>,
    pub span: Option<Span>,
}

impl Extent {
    /// The part of the chosen files that has a qualified name. With no name, all of them.
    pub fn of(loaded: &Loaded, name: Option<&str>) -> Result<Self, Words> {
        let Some(name) = name else { return Ok(Self { files: loaded.chosen.clone(), span: None }) };
        let program = &loaded.project.program;
        let package = |file: FileId| program[program[file].package].qualified_name.as_str();
        let is_inside = |&file: &FileId| {
            package(file).strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let files: Vec<FileId> = loaded.chosen.iter().copied().filter(is_inside).collect();
        if !files.is_empty() {
            return Ok(Self { files, span: None });
        }
        let mut known: Vec<String> = Vec::new();
        for &file in &loaded.chosen {
            let definitions = definitions(package(file), &program[file].tree.items);
            if let Some(&(_, span)) = definitions.iter().find(|(qualified, _)| qualified == name) {
                return Ok(Self { files: vec![file], span: Some(span) });
            }
            known.push(package(file).to_owned());
            known.extend(definitions.into_iter().map(|(qualified, _)| qualified));
        }
        let lacks_its_file = known.iter().map(String::as_str).find(|it| it.ends_with(&format!(".{name}")));
        Err(match lacks_its_file.or_else(|| closest(name, known.iter().map(String::as_str))) {
            Some(meant) => words!(
                "nothing in the project is called {name}; did you mean {meant}?",
                "en el proyecto no hay nada que se llame {name}; ¿quisiste decir {meant}?"
            ),
            None => words!(
                "nothing in the project is called {name}; write a file's name, or one such as aves.pepita",
                "en el proyecto no hay nada que se llame {name}; escribí el nombre de un archivo, o uno como aves.pepita"
            ),
        })
    }
}

/// The qualified name and the span of all that some items define.
fn definitions(package: &str, items: &[Item]) -> Vec<(String, Span)> {
    let mut found = Vec::new();
    for item in items {
        let Some(name) = name_of(item) else { continue };
        let qualified = format!("{package}.{}", name.symbol);
        if let Item::Package(block) = item {
            found.extend(definitions(&qualified, &block.items));
        }
        found.push((qualified, item.span()));
    }
    found
}

fn name_of(item: &Item) -> Option<Name> {
    match item {
        Item::Package(block) => Some(block.name),
        Item::Module(module) => module.name,
        Item::Variable(variable) => Some(variable.name),
        Item::Test(test) => Some(test.name),
        Item::Program(program) => Some(program.name),
        Item::Import(_) | Item::Statement(_) | Item::Malformed(_) => None,
    }
}
