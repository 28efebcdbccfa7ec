//! Adds files to a program: makes their packages and records what they define.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::{
    Entity, File, FileId, Global, GlobalId, Import, Module, ModuleId, Package, PackageId, Program, Role, Scope,
};
use crate::source::Symbol;
use crate::syntax::Node;
use crate::syntax::tree::{self, Item, ModuleKind};

/// The root of the library and of the user's project.
pub(super) const ROOT: PackageId = PackageId(0);
/// The classroom has a root of its own, so that no project's import can find it.
const CLASSROOM_ROOT: PackageId = PackageId(1);
/// What only the library's own files may name. It is no child of the root, so no import finds it either.
pub(super) const INTERNAL: PackageId = PackageId(2);

const IMPLICIT_PACKAGES: [&str; 3] = ["wollok.lang", "wollok.lib", "wollok.game"];
const INTERNAL_PACKAGE: &str = "wollok.internal";

/// A parsed file to be linked. Its package is named after its path: `src/aves.wlk` is `src.aves`.
#[derive(Clone, Debug)]
pub struct Unit {
    pub tree: Arc<tree::File>,
    pub role: Role,
}

/// The names that a prompt was made to forget.
pub struct Forgotten {
    pub package: PackageId,
    imports: Vec<Import>,
    members: Vec<(Symbol, (u32, Entity))>,
}

impl Forgotten {
    pub fn is_empty(&self) -> bool {
        self.imports.is_empty() && self.members.is_empty()
    }
}

impl Program {
    /// A program with just the standard library, given as files with their packages' names.
    pub fn new<'a>(library: impl IntoIterator<Item = (&'a str, Arc<tree::File>)>) -> Self {
        let root = || Package::new(String::new(), None, None);
        let mut program = Self {
            files: Vec::new(),
            packages: vec![root(), root(), Package::new(INTERNAL_PACKAGE.into(), Some(ROOT), None)],
            modules: Vec::new(),
            globals: Vec::new(),
            definitions: FxHashMap::default(),
            namesakes: FxHashMap::default(),
            package_names: <_>::default(),
            implicit: Vec::new(),
            classroom: Vec::new(),
            problems: Vec::new(),
            resolutions: <_>::default(),
        };
        program.implicit = IMPLICIT_PACKAGES.map(|name| program.folder(ROOT, name.split('.'))).into();
        program.link(|program| {
            for (name, tree) in library {
                let package = if name == INTERNAL_PACKAGE { INTERNAL } else { program.folder(ROOT, name.split('.')) };
                program.declare_file(tree, Role::Library, package);
            }
        });
        program
    }

    /// Links files that may import one another, and answers their ids in the same order.
    pub fn add(&mut self, units: impl IntoIterator<Item = Unit>) -> Vec<FileId> {
        self.link(|program| units.into_iter().map(|unit| program.declare_unit(unit)).collect())
    }

    /// Starts the package that holds a prompt's entries. It sees what `file` sees or, without one, the classroom.
    pub fn open_prompt(&mut self, file: Option<FileId>) -> PackageId {
        let opened = file.map(|file| self[file].package);
        let parent = opened.and_then(|package| self[package].parent).unwrap_or(ROOT);
        self.push_package(Package { opened, ..Package::new(String::new(), Some(parent), None) })
    }

    /// Links one entry of a prompt.
    pub fn add_entry(&mut self, prompt: PackageId, tree: Arc<tree::File>) -> FileId {
        self.link(|program| program.declare_file(tree, Role::Entry, prompt))
    }

    /// Links an entry that sees the locals and the fields that are in sight at an offset of a file.
    pub fn add_entry_inside(&mut self, prompt: PackageId, tree: Arc<tree::File>, file: FileId, offset: u32) -> FileId {
        let entry = self.add_entry(prompt, tree);
        self.files[entry.0 as usize].around = Some((file, offset));
        entry
    }

    /// Makes a prompt forget the names that it got from this item of an entry and from all that came later.
    pub fn forget_from(&mut self, scope: Scope) -> Forgotten {
        self.resolutions = <_>::default();
        let package = &mut self.packages[scope.package.0 as usize];
        let imports = package.imports.split_off(package.imports.partition_point(|it| it.moment <= scope.moment));
        let mut members = Vec::new();
        while let Some((_, name)) = package.defined.pop_if(|&mut (moment, _)| moment > scope.moment) {
            let Entry::Occupied(mut definitions) = package.members.entry(name) else { continue };
            members.extend(definitions.get_mut().pop().map(|definition| (name, definition)));
            if definitions.get().is_empty() {
                definitions.remove();
            }
        }
        Forgotten { package: scope.package, imports, members }
    }

    /// Gives a prompt back the names that it forgot last. It must have got no others since.
    pub fn recall(&mut self, forgotten: Forgotten) {
        self.resolutions = <_>::default();
        let package = &mut self.packages[forgotten.package.0 as usize];
        package.imports.extend(forgotten.imports);
        for (name, (moment, entity)) in forgotten.members.into_iter().rev() {
            package.members.entry(name).or_default().push((moment, entity));
            package.defined.push((moment, name));
        }
    }

    /// Declares some files, then resolves their imports and their hierarchies, which may be cyclic.
    fn link<T>(&mut self, declare: impl FnOnce(&mut Self) -> T) -> T {
        let (first_file, first_module) = (self.files.len(), self.modules.len());
        let declared = declare(self);
        for file in self.files().skip(first_file) {
            let tree = Arc::clone(&self[file].tree);
            for (index, item) in tree.items.iter().enumerate() {
                self.resolve_imports(item, self.scope_of_item(file, index));
            }
        }
        self.linearize_from(first_module);
        self.resolutions = <_>::default();
        declared
    }

    fn declare_unit(&mut self, Unit { tree, role }: Unit) -> FileId {
        let path: String = tree.source.path.nfc().collect();
        let (folder, file_name) = path.rsplit_once('/').unwrap_or(("", &path));
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        let root = if role == Role::Classroom { CLASSROOM_ROOT } else { ROOT };
        let parent = self.folder(root, folder.split('/').filter(|name| !name.is_empty()));
        let package = self.add_child(parent, Symbol::new(stem), Some(FileId(self.files.len() as u32)));
        if role == Role::Classroom && extension == "wlk" {
            self.classroom.push(package);
        }
        self.declare_file(tree, role, package)
    }

    fn declare_file(&mut self, tree: Arc<tree::File>, role: Role, package: PackageId) -> FileId {
        let file = FileId(self.files.len() as u32);
        let first_moment = self[package].moment;
        self.packages[package.0 as usize].moment += tree.items.len() as u32;
        self.files.push(File { tree: Arc::clone(&tree), role, package, first_moment, around: None });
        for (index, item) in tree.items.iter().enumerate() {
            self.declare_item(item, self.scope_of_item(file, index));
        }
        file
    }

    fn declare_item(&mut self, item: &Item, scope: Scope) {
        match item {
            Item::Package(block) => {
                let package = self.add_child(scope.package, block.name.symbol, Some(scope.file));
                self.definitions.insert((scope.file, block.span), Entity::Package(package));
                block.items.iter().for_each(|item| self.declare_item(item, Scope { package, ..scope }));
            }
            Item::Module(tree) => {
                let module = self.declare_module(tree, scope, false);
                if let Some(name) = tree.name.filter(|_| tree.kind != ModuleKind::Describe) {
                    self.bind(scope, name.symbol, Entity::Module(module));
                }
            }
            Item::Variable(tree) => {
                let global = Entity::Global(GlobalId(self.globals.len() as u32));
                self.globals.push(Global { tree: Arc::clone(tree), scope });
                self.definitions.insert((scope.file, tree.span), global);
                self.bind(scope, tree.name.symbol, global);
            }
            _ => {}
        }
        if let Some(code) = Node::of_item(item) {
            code.each_object_literal(|literal| _ = self.declare_module(literal, scope, true));
        }
    }

    fn declare_module(&mut self, tree: &Arc<tree::Module>, scope: Scope, is_literal: bool) -> ModuleId {
        let id = ModuleId(self.modules.len() as u32);
        // A module sees its own name, even where an earlier definition had it.
        let scope = Scope { moment: scope.moment + u32::from(!is_literal), ..scope };
        let (supertypes, linearization) = (Vec::new(), Vec::new());
        self.modules.push(Module {
            tree: Arc::clone(tree),
            scope,
            is_literal,
            supertypes,
            linearization,
            is_cyclic: false,
            heirs: Vec::new(),
            outline: Arc::default(),
        });
        self.definitions.insert((scope.file, tree.span), Entity::Module(id));
        id
    }

    fn bind(&mut self, scope: Scope, name: Symbol, entity: Entity) {
        let package = &mut self.packages[scope.package.0 as usize];
        package.members.entry(name).or_default().push((scope.moment + 1, entity));
        package.defined.push((scope.moment + 1, name));
        if scope.package != INTERNAL {
            self.namesakes.entry(name).or_default().push(entity);
        }
    }

    fn resolve_imports(&mut self, item: &Item, scope: Scope) {
        match item {
            Item::Package(block) => {
                let inside = self.scope_inside(scope, block);
                block.items.iter().for_each(|item| self.resolve_imports(item, inside));
            }
            Item::Import(import) => {
                let (Some(target), Some(last)) = (self.resolve_import(scope, import), import.name.parts.last()) else {
                    return;
                };
                let import = Import { moment: scope.moment + 1, name: last.symbol, wildcard: import.wildcard, target };
                self.packages[scope.package.0 as usize].imports.push(import);
            }
            _ => {}
        }
    }

    /// The package at a path of folders, made if it isn't there yet.
    fn folder<'a>(&mut self, root: PackageId, path: impl Iterator<Item = &'a str>) -> PackageId {
        path.map(Symbol::new).fold(root, |parent, name| {
            let known = self.children(parent, name).iter().copied().find(|&child| self[child].file.is_none());
            known.unwrap_or_else(|| self.add_child(parent, name, None))
        })
    }

    fn add_child(&mut self, parent: PackageId, name: Symbol, file: Option<FileId>) -> PackageId {
        let qualified_name = match self[parent].qualified_name.as_str() {
            "" => name.to_string(),
            outer => format!("{outer}.{name}"),
        };
        let child = self.push_package(Package::new(qualified_name, Some(parent), file));
        self.packages[parent.0 as usize].children.entry(name).or_default().push(child);
        self.package_names.entry(name).or_default().push(child);
        child
    }

    fn push_package(&mut self, package: Package) -> PackageId {
        self.packages.push(package);
        PackageId(self.packages.len() as u32 - 1)
    }
}

impl Package {
    fn new(qualified_name: String, parent: Option<PackageId>, file: Option<FileId>) -> Self {
        let (members, defined, children) = Default::default();
        Self { qualified_name, parent, file, members, defined, children, imports: Vec::new(), opened: None, moment: 0 }
    }
}
