//! Lists the places where a file declares or mentions a definition.

use super::{Definition, Usage};
use crate::program::{Entity, FileId, MemberId, ModuleId, Program};
use crate::source::Span;
use crate::syntax::tree::{Item, Member, ModuleKind, Name};

/// A name in a file, with its meaning.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence {
    pub name: Name,
    pub definition: Definition,
    /// Nothing, where it is being declared.
    pub usage: Option<Usage>,
}

impl Program {
    /// Every name of a file that means something, in order. The names of messages are left to `inference`.
    pub fn occurrences(&self, file: FileId) -> Vec<Occurrence> {
        let declared = |name, definition| Occurrence { name, definition, usage: None };
        let (mut found, mut modules) = (Vec::new(), Vec::new());
        for item in self[file].tree.all_items() {
            let name = match item {
                Item::Package(block) => Some(block.name),
                Item::Module(tree) => {
                    modules.extend(self.module_at(file, tree));
                    tree.name.filter(|_| tree.kind != ModuleKind::Describe)
                }
                Item::Variable(variable) => Some(variable.name),
                _ => None,
            };
            let entity = self.definitions.get(&(file, item.span()));
            found.extend(name.zip(entity).map(|(name, &entity)| declared(name, Definition::Entity(entity))));
        }
        for resolution in self.resolutions_in(file, Span::new(0, u32::MAX)) {
            modules.extend(resolution.modules.iter().filter(|&&module| self[module].is_literal));
            found.extend(resolution.locals.iter().map(|local| declared(local.name, Definition::Local(local.id))));
            found.extend(resolution.references.iter().filter_map(|reference| {
                Some(Occurrence {
                    name: reference.name,
                    definition: reference.definition?,
                    usage: Some(reference.usage),
                })
            }));
        }
        found.extend(modules.into_iter().flat_map(|it| self.declared_members(it)).map(|(name, it)| declared(name, it)));
        found.sort_by_key(|occurrence| occurrence.name.span);
        found
    }

    /// Where a definition's name is declared. A file or a folder has no such place.
    pub fn declaration(&self, definition: Definition) -> Option<(FileId, Name)> {
        match definition {
            Definition::Local(local) => Some((local.file, self.local(local)?.name)),
            Definition::Field(member) | Definition::Method(member) => {
                Some((self[member.module].scope.file, self.member_name(member)?.0))
            }
            Definition::Entity(Entity::Module(module)) => Some((self[module].scope.file, self[module].tree.name?)),
            Definition::Entity(Entity::Global(global)) => Some((self[global].scope.file, self[global].tree.name)),
            Definition::Entity(Entity::Package(package)) => {
                let file = self[package].file?;
                let is_it = |it: &Occurrence| it.usage.is_none() && it.definition == definition;
                Some((file, self.occurrences(file).into_iter().find(is_it)?.name))
            }
        }
    }

    fn declared_members(&self, module: ModuleId) -> impl Iterator<Item = (Name, Definition)> {
        (0..self[module].tree.members.len() as u32)
            .filter_map(move |position| self.member_name(MemberId { module, position }))
    }

    fn member_name(&self, member: MemberId) -> Option<(Name, Definition)> {
        match &self[member] {
            Member::Field(field) => Some((field.name, Definition::Field(member))),
            Member::Method(method) => Some((method.name, Definition::Method(member))),
            _ => None,
        }
    }
}
