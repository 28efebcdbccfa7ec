//! What to call an object, or what isn't one, in a sentence.

use super::{ModuleId, Program};
use crate::diagnostic::{Language, Words, words};
use crate::syntax::tree::ModuleKind;

/// The library's classes that have an everyday noun.
const SPANISH_NOUNS: [(&str, &str); 7] = [
    ("List", "una lista"),
    ("Set", "un conjunto"),
    ("Dictionary", "un diccionario"),
    ("Closure", "un bloque"),
    ("Date", "una fecha"),
    ("Range", "un rango"),
    ("Object", "un objeto"),
];

impl Program {
    /// What an object of this module is called: `pepita`, `an Ave`.
    pub fn kind_name(&self, module: ModuleId) -> String {
        let name = self.nearest_name(module);
        match self[module].tree.kind {
            _ if self[module].is_named_object() => name.to_owned(),
            ModuleKind::Describe => format!("a \"{name}\""),
            _ if name.starts_with(|first| "AEIOUaeiou".contains(first)) => format!("an {name}"),
            _ => format!("a {name}"),
        }
    }

    /// The [kind name](Self::kind_name), but that in Spanish it has no `a`, which reads as a preposition.
    pub fn kind_name_in(&self, module: ModuleId, language: Language) -> String {
        if language == Language::English || self[module].is_named_object() {
            return self.kind_name(module);
        }
        let (named, name) = (self.nearest_named(module), self.nearest_name(module));
        match SPANISH_NOUNS.iter().find(|(class, _)| self.is_library(named) && *class == name) {
            Some((_, noun)) => (*noun).to_owned(),
            None if self[module].tree.kind == ModuleKind::Describe => format!("el describe \"{name}\""),
            // A class's name has no gender to go by.
            None => format!("una instancia de {name}"),
        }
    }

    /// That a class or a mixin, as some code names it, is no object.
    pub fn not_an_object(&self, module: ModuleId, name: &str) -> Words {
        match self[module].tree.kind {
            ModuleKind::Mixin => words!("`{name}` is a mixin, not an object", "`{name}` es un mixin, no un objeto"),
            _ => words!("`{name}` is a class, not an object", "`{name}` es una clase, no un objeto"),
        }
    }
}
