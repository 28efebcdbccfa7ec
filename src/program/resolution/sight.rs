//! Finds the names that code written at some place could use.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Definition, Local, Resolution};
use crate::program::{Entity, FileId, ModuleId, Program, Scope};
use crate::source::{Span, Symbol};

impl Resolution {
    /// The locals in sight at an offset, the latest first. Those that another hides are among them.
    pub fn locals_at(&self, offset: u32) -> impl Iterator<Item = &Local> {
        let declared = &self.locals[..self.locals.partition_point(|local| local.id.offset < offset)];
        declared.iter().rev().filter(move |local| local.sight.contains(Span::at(offset)))
    }
}

impl Program {
    /// Every plain name that means something at an offset: the locals, the latest first, then the fields, then the rest.
    pub fn names_at(&self, file: FileId, offset: u32) -> Vec<(Symbol, Definition)> {
        let resolution = self.resolution_at(file, offset);
        let locals = resolution.locals_at(offset).map(|local| local.name.symbol);
        let fields = self.modules_at(file, offset).into_iter().flat_map(|module| self.fields(module));
        let entities = self.visible_names(self.scope_at(file, offset)).into_iter().map(|(name, _)| name);
        let names: IndexSet<Symbol, FxBuildHasher> =
            locals.chain(fields.map(|it| it.tree.name.symbol)).chain(entities).collect();
        names.into_iter().filter_map(|name| Some((name, self.meaning_at(file, offset, name)?))).collect()
    }

    /// What a plain name would mean if it were written at an offset. The name of a file or a folder counts as nothing.
    pub fn meaning_at(&self, file: FileId, offset: u32, name: Symbol) -> Option<Definition> {
        let entity = || self.lookup(self.scope_at(file, offset), name).filter(|it| !matches!(it, Entity::Package(_)));
        self.variable_at(file, offset, name).map(|(it, _)| it).or_else(|| entity().map(Definition::Entity))
    }

    /// Where the names written at an offset are looked up, if they are neither locals nor fields.
    pub fn scope_at(&self, file: FileId, offset: u32) -> Scope {
        let items = &self[file].tree.items;
        let next = items.partition_point(|item| item.span().end < offset);
        let is_inside = items.get(next).is_some_and(|item| item.span().start <= offset);
        let part = self.part_at(file, offset).filter(|_| is_inside);
        part.map_or_else(|| self.scope_of_item(file, next), |part| part.scope)
    }

    /// The modules around an offset, the innermost first. That one is what `self` stands for.
    pub fn modules_at(&self, file: FileId, offset: u32) -> Vec<ModuleId> {
        let is_around = |&module: &ModuleId| self[module].tree.span.contains(Span::at(offset));
        self.resolution_at(file, offset).modules.iter().rev().copied().filter(is_around).collect()
    }

    /// For an entry that is typed as if it were inside other code, a local or a field of that code.
    pub(super) fn variable_around(&self, entry: FileId, name: Symbol) -> Option<(Definition, Option<ModuleId>)> {
        let (file, offset) = self[entry].around?;
        self.variable_at(file, offset, name)
    }

    fn variable_at(&self, file: FileId, offset: u32, name: Symbol) -> Option<(Definition, Option<ModuleId>)> {
        let local =
            self.resolution_at(file, offset).locals_at(offset).find(|it| it.name.symbol == name).map(|it| it.id);
        let is_nearer = |&module: &ModuleId| local.is_none_or(|it| it.offset < self[module].tree.span.start);
        let mut nearer = self.modules_at(file, offset).into_iter().take_while(is_nearer);
        let field = nearer.find_map(|module| Some((Definition::Field(self.field_named(module, name)?), Some(module))));
        field.or(local.map(|local| (Definition::Local(local), None)))
    }
}
