//! Finds the names that code written at some place could use.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Definition, Local, Resolution};
use crate::program::{FileId, ModuleId, Program, Scope};
use crate::source::{Span, Symbol};

impl Resolution {
    /// The locals in sight at an offset, the latest first. Those that another hides are among them.
    pub fn locals_at(&self, offset: u32) -> impl Iterator<Item = &Local> {
        let declared = &self.locals[..self.locals.partition_point(|local| local.id.offset < offset)];
        declared.iter().rev().filter(move |local| local.sight.contains(Span::at(offset)))
    }
}

impl Program {
    /// Every plain name that means something at an offset: the locals and the fields, nearest first, then the rest.
    pub fn names_at(&self, file: FileId, offset: u32) -> Vec<(Symbol, Definition)> {
        let variables = self.variables_at(file, offset).into_iter().map(|(name, definition, _)| (name, definition));
        let entities = self.visible_names(self.scope_at(file, offset));
        let mut names = IndexMap::with_hasher(FxBuildHasher);
        for (name, definition) in variables.chain(entities.into_iter().map(|(name, it)| (name, Definition::Entity(it))))
        {
            names.entry(name).or_insert(definition);
        }
        names.into_iter().collect()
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
        let (_, definition, holder) = self.variables_at(file, offset).into_iter().find(|it| it.0 == name)?;
        Some((definition, holder))
    }

    /// The locals and the fields at an offset, nearest first, each field with the module around that has it.
    fn variables_at(&self, file: FileId, offset: u32) -> Vec<(Symbol, Definition, Option<ModuleId>)> {
        let (resolution, mut found) = (self.resolution_at(file, offset), Vec::new());
        let mut locals = resolution.locals_at(offset).peekable();
        let named = |local: &Local| (local.name.symbol, Definition::Local(local.id), None);
        for module in self.modules_at(file, offset) {
            let is_inside = |local: &&Local| local.id.offset > self[module].tree.span.start;
            found.extend(std::iter::from_fn(|| locals.next_if(is_inside)).map(named));
            found.extend(self.fields(module).iter().filter_map(|field| {
                let name = field.tree.name.symbol;
                Some((name, Definition::Field(self.field_named(module, name)?), Some(module)))
            }));
        }
        found.extend(locals.map(named));
        found
    }
}
