//! Gives names their meaning: packages, imports, linearizations, and what each name in the code refers to.
//!
//! A [`Program`] only grows, so an id stays good for as long as the program lives. It never runs anything.

mod declare;
mod hierarchy;
mod kinds;
mod members;
mod names;
mod outline;
mod resolution;
#[cfg(test)]
mod tests;

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use declare::{Forgotten, Unit};
#[cfg(test)]
pub use hierarchy::MAX_LINEARIZATION;
pub use members::{Answerer, Field};
pub use names::ways_to;
pub use outline::MemberId;
pub use resolution::{Definition, InlineLoop, Local, LocalId, LocalKind, Occurrence, Reference, Resolution, Usage};

use crate::diagnostic::Diagnostic;
use crate::source::{Place, Source, Span, Symbol};
use crate::syntax::tree;

/// Every file that was loaded, the standard library's included, with what each one defines.
#[derive(Clone, Debug)]
pub struct Program {
    files: Vec<File>,
    packages: Vec<Package>,
    modules: Vec<Module>,
    globals: Vec<Global>,
    /// Each module and global by where it is written.
    definitions: FxHashMap<(FileId, Span), Entity>,
    /// Every module and global with each name, wherever it is.
    namesakes: FxHashMap<Symbol, Vec<Entity>>,
    /// Every folder, file and `package` with each name, wherever it is.
    package_names: IndexMap<Symbol, Vec<PackageId>, FxBuildHasher>,
    /// The packages whose names need no import.
    implicit: Vec<PackageId>,
    /// What scripts and the bare prompt see last.
    classroom: Vec<PackageId>,
    problems: Vec<Diagnostic>,
    resolutions: resolution::Resolutions,
}

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident => $item:ident in $table:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(u32);

        impl Index<$id> for Program {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$table[id.0 as usize]
            }
        }

        impl Program {
            pub fn $table(&self) -> impl DoubleEndedIterator<Item = $id> + use<> {
                (0..self.$table.len() as u32).map($id)
            }
        }
    )*};
}

ids! {
    FileId => File in files,
    PackageId => Package in packages,
    ModuleId => Module in modules,
    GlobalId => Global in globals,
}

#[derive(Clone, Debug)]
pub struct File {
    pub tree: Arc<tree::File>,
    pub role: Role,
    pub package: PackageId,
    /// The moment of its first item; see [`Scope::moment`].
    first_moment: u32,
    /// For an entry typed into a paused run, the place whose locals and fields it sees.
    around: Option<(FileId, u32)>,
}

/// Where a file comes from, which decides what it can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The standard library.
    Library,
    /// An exercise embedded in the binary.
    Classroom,
    /// A file of the user's project.
    Project,
    /// A file with statements at its top level. It sees the classroom.
    Script,
    /// One entry typed at the prompt.
    Entry,
}

/// A folder, a file, a `package` block, or all the entries of a prompt.
#[derive(Clone, Debug)]
pub struct Package {
    /// Such as `src.aves`. It is empty for a root.
    pub qualified_name: String,
    pub parent: Option<PackageId>,
    /// The file that it is or is written in. A folder has none.
    pub file: Option<FileId>,
    /// Each name's definitions in order, with the moment from which each holds.
    members: FxHashMap<Symbol, Vec<(u32, Entity)>>,
    /// The names in `members`, once for each definition and in their order, so that the latest can be forgotten.
    defined: Vec<(u32, Symbol)>,
    /// A name may have several, as `aves.wlk` and `aves.wtest` do.
    children: FxHashMap<Symbol, Vec<PackageId>>,
    imports: Vec<Import>,
    /// For a prompt, the file whose names it sees.
    opened: Option<PackageId>,
    /// Where a prompt or a script has got to.
    moment: u32,
}

#[derive(Clone, Debug)]
struct Import {
    moment: u32,
    name: Symbol,
    wildcard: bool,
    target: Entity,
}

/// A class, a mixin, a named object, an object literal or a `describe`.
#[derive(Clone, Debug)]
pub struct Module {
    pub tree: Arc<tree::Module>,
    pub scope: Scope,
    /// Written inside an expression, so that it captures what is around it.
    pub is_literal: bool,
    /// What each of `tree.supertypes` names, when that is a module.
    pub supertypes: Vec<Option<ModuleId>>,
    /// Where a message is looked for, in order: itself first and `Object` last.
    pub linearization: Vec<ModuleId>,
    /// It inherits from itself, directly or not.
    pub is_cyclic: bool,
    /// The modules that name it after `inherits`.
    pub heirs: Vec<ModuleId>,
    outline: Arc<OnceLock<outline::Outline>>,
}

/// A `const` or a `var` at the top of a package.
#[derive(Clone, Debug)]
pub struct Global {
    pub tree: Arc<tree::Variable>,
    /// Where its initializer looks names up.
    pub scope: Scope,
}

/// What a name outside any module can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    Package(PackageId),
    Module(ModuleId),
    Global(GlobalId),
}

/// A place from which names are looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    pub file: FileId,
    pub package: PackageId,
    /// In a script or a prompt a later definition shadows an earlier one, so there it also matters when.
    moment: u32,
}

impl Program {
    /// The scope of the item with this index at the top of a file.
    pub fn scope_of_item(&self, file: FileId, index: usize) -> Scope {
        Scope { file, package: self[file].package, moment: self[file].first_moment + index as u32 }
    }

    /// The scope inside a `package` block that is written in `outer`.
    pub fn scope_inside(&self, outer: Scope, block: &tree::Package) -> Scope {
        match self.definitions.get(&(outer.file, block.span)) {
            Some(&Entity::Package(package)) => Scope { package, ..outer },
            _ => outer,
        }
    }

    /// The module that this piece of a file's tree defines, be it named or a literal.
    pub fn module_at(&self, file: FileId, tree: &tree::Module) -> Option<ModuleId> {
        match self.definitions.get(&(file, tree.span)) {
            Some(&Entity::Module(module)) => Some(module),
            _ => None,
        }
    }

    pub fn global_at(&self, file: FileId, tree: &tree::Variable) -> Option<GlobalId> {
        match self.definitions.get(&(file, tree.span)) {
            Some(&Entity::Global(global)) => Some(global),
            _ => None,
        }
    }

    /// The file that an entity is or is defined in. A folder has none.
    pub fn file_of(&self, entity: Entity) -> Option<FileId> {
        match entity {
            Entity::Package(package) => self[package].file,
            Entity::Module(module) => Some(self[module].scope.file),
            Entity::Global(global) => Some(self[global].scope.file),
        }
    }

    /// The file that a package is, unless it is a folder or a `package` block.
    pub fn as_file(&self, package: PackageId) -> Option<FileId> {
        self[package].file.filter(|&file| self[file].package == package)
    }

    /// The package that defines an entity. A root has none.
    pub fn package_around(&self, entity: Entity) -> Option<PackageId> {
        match entity {
            Entity::Package(package) => self[package].parent,
            Entity::Module(module) => Some(self[module].scope.package),
            Entity::Global(global) => Some(self[global].scope.package),
        }
    }

    pub fn source(&self, file: FileId) -> &Arc<Source> {
        &self[file].tree.source
    }

    pub fn place(&self, file: FileId, span: Span) -> Place {
        Place::new(self.source(file), span)
    }

    /// Whether the standard library defines this module.
    pub fn is_library(&self, module: ModuleId) -> bool {
        self[self[module].scope.file].role == Role::Library
    }

    /// Whether only the library's own files may name this module.
    pub fn is_internal(&self, module: ModuleId) -> bool {
        self[module].scope.package == declare::INTERNAL
    }

    /// Such as `aves.Golondrina`. An object literal goes by the name of its superclass.
    pub fn qualified_name(&self, module: ModuleId) -> String {
        let named = self.nearest_named(module);
        let name = self.nearest_name(module);
        match (self[self[named].scope.package].qualified_name.as_str(), self[named].tree.kind) {
            (package, tree::ModuleKind::Describe) => format!("{package}.\"{name}\""),
            ("", _) => name.to_owned(),
            (package, _) => format!("{package}.{name}"),
        }
    }

    /// The module itself or, for an object literal, its superclass.
    pub fn nearest_named(&self, module: ModuleId) -> ModuleId {
        if !self[module].is_literal {
            return module;
        }
        let is_class = |&ancestor: &ModuleId| self[ancestor].tree.kind == tree::ModuleKind::Class;
        self[module].linearization.iter().copied().find(is_class).unwrap_or(module)
    }

    /// The name of [that module](Self::nearest_named).
    pub fn nearest_name(&self, module: ModuleId) -> &'static str {
        self[self.nearest_named(module)].name().map_or("", Symbol::as_str)
    }

    /// What went past a limit while linking. Names that mean nothing are reported by `lint`.
    pub fn problems(&self) -> &[Diagnostic] {
        &self.problems
    }
}

impl Entity {
    pub fn module(self) -> Option<ModuleId> {
        match self {
            Self::Module(module) => Some(module),
            Self::Package(_) | Self::Global(_) => None,
        }
    }
}

impl Module {
    pub fn name(&self) -> Option<Symbol> {
        self.tree.name.map(|name| name.symbol)
    }

    /// Whether it is an `object` with a name, at the top of a package.
    pub fn is_named_object(&self) -> bool {
        self.tree.kind == tree::ModuleKind::Singleton && !self.is_literal && self.tree.name.is_some()
    }

    /// Whether it is `ancestor` or inherits from it.
    pub fn inherits(&self, ancestor: ModuleId) -> bool {
        self.linearization.contains(&ancestor)
    }
}
