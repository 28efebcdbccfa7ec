//! Looks up the names that are neither locals nor fields.

use super::declare::{INTERNAL, ROOT};
use super::{Entity, FileId, ModuleId, PackageId, Program, Role, Scope};
use crate::source::Symbol;
use crate::syntax::tree::{self, QualifiedName};
use crate::syntax::{composed, is_import_part};

/// Which definition a name means when its package has several.
#[derive(Clone, Copy)]
enum When {
    /// As in an ordinary file: the first class or mixin, or the last object or global.
    Always,
    /// The latest before a moment, else the first after it.
    Around(u32),
    /// The latest before a moment.
    Before(u32),
}

impl Program {
    /// The module or global that a plain name means. Only if there is none, a package of that name.
    pub fn lookup(&self, scope: Scope, name: Symbol) -> Option<Entity> {
        let role = self[scope.file].role;
        let when = match role {
            Role::Script => When::Around(scope.moment),
            Role::Entry => When::Before(scope.moment),
            Role::Library | Role::Classroom | Role::Project => When::Always,
        };
        let enclosing = || self.outwards(scope.package);
        let opened = enclosing().find_map(|package| self[package].opened);
        enclosing()
            .find_map(|package| self.own_or_imported(package, name, when))
            .or_else(|| self.own_or_imported(opened?, name, When::Around(u32::MAX)))
            .or_else(|| self.ambient(scope).find_map(|package| self.member(package, name, When::Always)))
            // What the prompt defined earlier may name what it defines later.
            .or_else(|| self.own_or_imported(self[scope.file].package, name, When::Around(scope.moment)))
            .or_else(|| self.packages_named(scope, name).next().map(Entity::Package))
    }

    /// What a name such as `Ave` or `aves.Ave` means after `new`, `inherits` or `catch`.
    pub fn lookup_qualified(&self, scope: Scope, name: &QualifiedName) -> Option<Entity> {
        match name.parts.as_slice() {
            [only] => self.lookup(scope, only.symbol),
            parts => self.follow(scope, parts.iter().map(|part| part.symbol)).into_iter().next(),
        }
    }

    pub fn lookup_module(&self, scope: Scope, name: &QualifiedName) -> Option<ModuleId> {
        self.lookup_qualified(scope, name)?.module()
    }

    /// What an import names: it is looked for beside the importing file, then in each folder above.
    pub fn resolve_import(&self, scope: Scope, import: &tree::Import) -> Option<Entity> {
        let path = import.name.parts.iter().map(|part| part.symbol);
        self.imported_by(scope, path, import.wildcard).or_else(|| self.lookup_qualified(scope, &import.name))
    }

    /// The same for a path alone. Of files that share a name a `.wlk` goes first, and the importing file last.
    pub fn imported_by(&self, scope: Scope, path: impl Iterator<Item = Symbol>, is_wildcard: bool) -> Option<Entity> {
        let rank = |&entity: &Entity| {
            let file = self.file_of(entity);
            let is_package = matches!(entity, Entity::Package(_));
            let is_folder = is_package && file.is_none() && !self.has_members(entity);
            let is_other_kind = file.is_some_and(|file| !self.source(file).path.ends_with(".wlk"));
            let is_itself = entity == Entity::Package(self[scope.file].package);
            (is_itself, is_package != is_wildcard, is_folder, is_other_kind && file != Some(scope.file))
        };
        self.follow(scope, path).into_iter().min_by_key(rank)
    }

    /// A module of the standard library, hidden ones included, by its plain name.
    pub fn library_module(&self, name: &str) -> Option<ModuleId> {
        let name = Symbol::new(name);
        self.implicit.iter().chain(&[INTERNAL]).find_map(|&package| self.member_of(package, name)?.module())
    }

    /// Every module and global with this name, seen from here or not. The library's come first.
    pub fn namesakes(&self, name: Symbol) -> &[Entity] {
        self.namesakes.get(&name).map_or(&[], Vec::as_slice)
    }

    /// Every folder, file and `package` with this name, seen from here or not.
    pub fn packages_called(&self, name: Symbol) -> &[PackageId] {
        self.package_names.get(&name).map_or(&[], Vec::as_slice)
    }

    pub fn package_names(&self) -> impl Iterator<Item = Symbol> {
        self.package_names.keys().copied()
    }

    /// What each of the imports that hold in a scope brings with this name, the one that wins first.
    pub fn imported(&self, scope: Scope, name: Symbol) -> impl Iterator<Item = Entity> {
        self.outwards(scope.package).flat_map(move |package| self.imported_into(package, name))
    }

    /// What a package itself defines with this name.
    pub fn member_of(&self, package: PackageId, name: Symbol) -> Option<Entity> {
        self.member(package, name, When::Always)
    }

    /// What a package defines itself, in no particular order.
    pub fn members_of(&self, package: PackageId) -> impl Iterator<Item = (Symbol, Entity)> + '_ {
        self[package].members.iter().filter_map(|(&name, definitions)| Some((name, definitions.last()?.1)))
    }

    /// Every plain name that means a module or a global here, sorted.
    pub fn visible_names(&self, scope: Scope) -> Vec<(Symbol, Entity)> {
        let mut names: Vec<Symbol> = self.names_around(scope).map(|(name, _)| name).collect();
        names.sort_by_key(|name| name.as_str());
        names.dedup();
        let found = names.into_iter().filter_map(|name| Some((name, self.lookup(scope, name)?)));
        found.filter(|(_, entity)| !matches!(entity, Entity::Package(_))).collect()
    }

    /// What is defined in or imported into the packages that are seen from here, the nearest first, hidden or not.
    pub fn names_around(&self, scope: Scope) -> impl Iterator<Item = (Symbol, Entity)> + '_ {
        let opened = self.outwards(scope.package).filter_map(|package| self[package].opened);
        self.outwards(scope.package).chain(opened).chain(self.ambient(scope)).flat_map(move |package| {
            let imported = self[package].imports.iter().flat_map(move |import| {
                let (whole, single) = match import.target {
                    Entity::Package(imported) if import.wildcard => (Some(imported), None),
                    target => (None, Some((import.name, target))),
                };
                whole.into_iter().flat_map(|imported| self.members_of(imported)).chain(single)
            });
            self.members_of(package).chain(imported)
        })
    }

    /// The given files and those that they import, however indirectly, without the library's.
    pub fn reachable_from(&self, files: &[FileId]) -> Vec<FileId> {
        let mut reached = vec![false; self.files.len()];
        let mut pending = files.to_vec();
        while let Some(file) = pending.pop() {
            if std::mem::replace(&mut reached[file.0 as usize], true) {
                continue;
            }
            let mut packages = vec![self[file].package];
            while let Some(package) = packages.pop() {
                pending.extend(self[package].imports.iter().filter_map(|import| self.file_of(import.target)));
                packages.extend(self[package].children.values().flatten());
            }
        }
        self.files().filter(|&file| reached[file.0 as usize] && self[file].role != Role::Library).collect()
    }

    /// Whether a file or a folder beside this file goes by the same name, as `aves.wtest` does beside `aves.wlk`.
    pub fn shares_its_name(&self, file: FileId) -> bool {
        let package = self[file].package;
        self[package].parent.is_some_and(|folder| self.children(folder, Symbol::new(self.own_name(package))).len() > 1)
    }

    /// A package's name without those of the packages around it. It may have dots, as `aves.v2.wlk` does.
    fn own_name(&self, package: PackageId) -> &str {
        let name = &self[package].qualified_name;
        ways_to(self.folder_name(package), name).next().unwrap_or(name)
    }

    fn folder_name(&self, package: PackageId) -> &str {
        self[package].parent.map_or("", |folder| &self[folder].qualified_name)
    }

    pub(super) fn children(&self, package: PackageId, name: Symbol) -> &[PackageId] {
        self[package].children.get(&name).map_or(&[], Vec::as_slice)
    }

    /// A package and those around it.
    fn outwards(&self, package: PackageId) -> impl Iterator<Item = PackageId> + '_ {
        std::iter::successors(Some(package), |&inner| self[inner].parent)
    }

    /// The packages whose names are seen from here with no import.
    fn ambient(&self, scope: Scope) -> impl Iterator<Item = PackageId> + '_ {
        let file = &self[scope.file];
        let sees_classroom =
            file.role == Role::Script || file.role == Role::Entry && self[file.package].opened.is_none();
        let classroom = if sees_classroom { self.classroom.as_slice() } else { &[] };
        let internal = (file.role == Role::Library).then_some(INTERNAL);
        self.implicit.iter().chain(classroom).copied().chain(internal)
    }

    fn own_or_imported(&self, package: PackageId, name: Symbol, when: When) -> Option<Entity> {
        self.member(package, name, when).or_else(|| self.imported_into(package, name).next())
    }

    fn imported_into(&self, package: PackageId, name: Symbol) -> impl Iterator<Item = Entity> {
        self[package].imports.iter().filter_map(move |import| match (import.target, import.wildcard) {
            (Entity::Package(imported), true) => self.member(imported, name, When::Always),
            (Entity::Package(_), false) | (_, true) => None,
            (target, false) => (import.name == name).then_some(target),
        })
    }

    fn member(&self, package: PackageId, name: Symbol, when: When) -> Option<Entity> {
        let definitions = self[package].members.get(&name)?;
        let before = |now| definitions[..definitions.partition_point(|&(moment, _)| moment <= now)].last();
        let found = match when {
            When::Always => match definitions.first()?.1 {
                Entity::Module(module) if !self[module].is_named_object() => definitions.first(),
                _ => definitions.last(),
            },
            When::Around(now) => before(now).or(definitions.first()),
            When::Before(now) => before(now),
        };
        found.map(|&(_, entity)| entity)
    }

    fn has_members(&self, entity: Entity) -> bool {
        matches!(entity, Entity::Package(package) if !self[package].members.is_empty())
    }

    /// The packages that the first part of a qualified name may mean, nearest first.
    fn packages_named(&self, scope: Scope, name: Symbol) -> impl Iterator<Item = PackageId> + '_ {
        let opened = self[self[scope.file].package].opened;
        let enclosing = self.outwards(scope.package).chain(opened);
        let library = (self[scope.file].role == Role::Classroom).then_some(ROOT);
        enclosing.chain(library).flat_map(move |package| {
            let imported = self[package].imports.iter().flat_map(move |import| match &import.target {
                Entity::Package(imported) if import.wildcard => self.children(*imported, name),
                Entity::Package(imported) if import.name == name => std::slice::from_ref(imported),
                _ => &[],
            });
            self.children(package, name).iter().chain(imported).copied()
        })
    }

    /// All that a qualified name may mean, nearest first.
    fn follow(&self, scope: Scope, mut parts: impl Iterator<Item = Symbol>) -> Vec<Entity> {
        let Some(first) = parts.next() else { return Vec::new() };
        let mut found: Vec<Entity> = self.packages_named(scope, first).map(Entity::Package).collect();
        for part in parts {
            let packages = found.into_iter().filter_map(|entity| match entity {
                Entity::Package(package) => Some(package),
                _ => None,
            });
            let inside = |package| {
                let children = self.children(package, part).iter().map(|&child| Entity::Package(child));
                self.member(package, part, When::Always).into_iter().chain(children)
            };
            found = packages.flat_map(inside).collect();
        }
        found
    }

    /// The shortest way for a file to name a package. It is the package's whole name if there is none.
    pub fn way_to(&self, from: FileId, package: PackageId) -> &str {
        self.import_path(from, package).unwrap_or(&self[package].qualified_name)
    }

    /// The same, unless an import can't spell it, or would find a nearer file with that name.
    pub fn import_path(&self, from: FileId, package: PackageId) -> Option<&str> {
        let leads_there = |way: &&str| {
            let found = self.imported_by(self.scope_of_item(from, 0), way.split('.').map(composed), true);
            found == Some(Entity::Package(package)) && way.chars().all(|it| it == '.' || is_import_part(it))
        };
        ways_to(self.folder_name(self[from].package), &self[package].qualified_name).find(leads_there)
    }
}

/// The ways to name a package from a folder, given the qualified names of both. The shortest comes first.
pub fn ways_to<'a>(folder: &str, package: &'a str) -> impl Iterator<Item = &'a str> {
    let folders = std::iter::successors(Some(folder), |inner| Some(inner.rsplit_once('.')?.0));
    folders.filter_map(|folder| package.strip_prefix(folder)?.strip_prefix('.')).chain([package])
}
