//! Finds the code that defines an object, a class or a method. The classroom's and the library's is on no disk.

use super::Prompt;
use crate::diagnostic::{Words, closest, words};
use crate::engine::Session;
use crate::program::{Answerer, Entity, ModuleId, Program, Role};
use crate::source::{Place, Span, Symbol};

impl Prompt {
    /// Where `pepita`, `Ave`, `pepita.volar`, `volar` or `pepita/aves.wlk` is written. It runs nothing.
    pub fn definitions(&self, session: &Session, name: &str) -> Result<Vec<Place>, Words> {
        let program = session.program();
        if let Some(place) = cited(program, name) {
            return Ok(vec![place]);
        }
        let name = name.split('(').next().unwrap_or(name).trim();
        let Some((owner, message)) = name.rsplit_once('.') else {
            let found = match self.named(program, name) {
                Some(entity) => Vec::from_iter(place_of(program, entity)),
                None => every_method_named(program, Symbol::new(name)),
            };
            return if found.is_empty() { Err(self.unknown(program, name)) } else { Ok(found) };
        };
        let module = match self.named(program, owner).ok_or_else(|| self.unknown(program, owner))? {
            Entity::Module(module) => Some(module),
            entity => session.lens().global(entity).map(|value| session.lens().module_of(value)),
        };
        let ancestors = module.iter().flat_map(|&module| program[module].linearization.iter().copied());
        let found = methods_named(program, ancestors, Symbol::new(message));
        let missing = words!("`{owner}` has no method `{message}`", "`{owner}` no tiene ningún método `{message}`");
        if found.is_empty() { Err(missing) } else { Ok(found) }
    }

    /// What a name means here or, failing that, anywhere.
    fn named(&self, program: &Program, name: &str) -> Option<Entity> {
        let name = Symbol::new(name);
        let is_linked = |&entity: &Entity| program.file_of(entity).is_some_and(|it| program[it].role != Role::Entry);
        let in_scope = program.lookup(self.scope(program), name).filter(|it| !matches!(it, Entity::Package(_)));
        in_scope.or_else(|| program.namesakes(name).iter().copied().rfind(is_linked))
    }

    fn unknown(&self, program: &Program, name: &str) -> Words {
        let names = program.visible_names(self.scope(program));
        match closest(name, names.iter().map(|(name, _)| name.as_str())) {
            Some(meant) => words!(
                "nothing is called `{name}`. Did you mean `{meant}`?",
                "nada se llama `{name}`. ¿Quisiste decir `{meant}`?"
            ),
            None => words!(
                "no object, class or method is called `{name}`",
                "ningún objeto, clase ni método se llama `{name}`"
            ),
        }
    }
}

/// A whole file, named as an error cites it.
fn cited(program: &Program, name: &str) -> Option<Place> {
    let path = name.split(':').next().filter(|path| !path.is_empty())?;
    let file = program.files().find(|&file| program.source(file).path == path)?;
    Some(program.place(file, Span::new(0, program.source(file).text.trim_end().len() as u32)))
}

fn place_of(program: &Program, entity: Entity) -> Option<Place> {
    let span = match entity {
        Entity::Module(module) => program[module].tree.span,
        Entity::Global(global) => program[global].tree.span,
        Entity::Package(_) => return None,
    };
    Some(program.place(program.file_of(entity)?, span))
}

/// The user's, or else the library's.
fn every_method_named(program: &Program, name: Symbol) -> Vec<Place> {
    let among =
        |is_library| methods_named(program, program.modules().filter(|&it| program.is_library(it) == is_library), name);
    Some(among(false)).filter(|own| !own.is_empty()).unwrap_or_else(|| among(true))
}

fn methods_named(program: &Program, modules: impl Iterator<Item = ModuleId>, name: Symbol) -> Vec<Place> {
    let written = |module: ModuleId| {
        program.own_answerers_named(module, name).filter_map(move |answerer| {
            let is_written = !matches!(answerer, Answerer::Setter(_));
            is_written.then(|| program.place(program[module].scope.file, answerer.span()))
        })
    };
    modules.flat_map(written).collect()
}
