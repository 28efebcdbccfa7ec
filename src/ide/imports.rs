//! Finds what a file could import, and keeps imports right when files move.

use rustc_hash::FxHashMap;

use super::rename::Renaming;
use super::{Codebase, Document};
use crate::diagnostic::{Edit, Words, words};
use crate::lint::import_edit;
use crate::program::{Entity, FileId, PackageId, Reference, Role, Usage, ways_to};
use crate::source::Symbol;
use crate::syntax::Kind;

impl Document<'_> {
    /// The other packages that this file could import: the project's `.wlk` files, and those of the library.
    pub(super) fn importable_packages(self) -> impl Iterator<Item = PackageId> {
        self.program.packages().rev().filter(move |&package| {
            let name = &self.program[package].qualified_name;
            let is_library = |file: FileId| self.program[file].role == Role::Library;
            let is_for_importing = |file: FileId| {
                self.program[file].role == Role::Project && self.program.source(file).path.ends_with(".wlk")
            };
            match self.program[package].file {
                Some(file) if !is_library(file) => {
                    file != self.file
                        && is_for_importing(file)
                        && self.program.import_path(self.file, package).is_some()
                }
                _ => name == "wollok.mirror",
            }
        })
    }

    /// The importable packages that define a name.
    pub(super) fn definers_of(self, name: Symbol) -> impl Iterator<Item = PackageId> {
        self.importable_packages().filter(move |&package| self.program.member_of(package, name).is_some())
    }

    pub(super) fn import_of(self, package: PackageId) -> Edit {
        import_edit(self.program, self.file, package)
    }

    /// The edits that keep this file's qualified names right, once some files have these paths.
    fn paths_after(self, moved: &FxHashMap<FileId, &str>) -> Vec<Edit> {
        let (program, mut edits) = (self.program, Vec::new());
        let path_of = |file: FileId| moved.get(&file).copied().unwrap_or(&program.source(file).path);
        let folder = path_of(self.file).rsplit_once('/').map_or("", |(folder, _)| folder).replace('/', ".");
        let is_one_name = |part: &Reference, next: &Reference| {
            let before = self.tokens_before(next.name.span.start);
            part.usage == Usage::Path
                && matches!(before, [.., last, dot] if dot.kind == Kind::Dot && last.span.end == part.name.span.end)
        };
        for resolution in program.resolutions_in(self.file, self.source().whole_span()) {
            for parts in resolution.references().chunk_by(is_one_name) {
                // Of two files that share a name, the last part tells which one is meant.
                let Some(target) = parts.iter().rev().find_map(|part| program.file_of(part.entity()?)) else {
                    continue;
                };
                let old = &program[program[target].package].qualified_name;
                let names_it = |part: &Reference| matches!(part.entity(), Some(Entity::Package(it)) if program[it].qualified_name == *old);
                let is_affected =
                    self.is_users(target) && (moved.contains_key(&target) || moved.contains_key(&self.file));
                let Some(last) = parts.iter().position(names_it).filter(|_| is_affected) else { continue };
                let span = parts[0].name.span.to(parts[last].name.span);
                let new = path_of(target).rsplit_once('.').map_or("", |(name, _)| name).replace('/', ".");
                // Who wrote the path from the root, or from the next folder, keeps to that.
                let ways: Vec<&str> = ways_to(&folder, &new).collect();
                let is_from_root = last == old.matches('.').count() && last > 0;
                let way = match ways.iter().find(|way| way.matches('.').count() == last) {
                    Some(alike) => Some(alike),
                    None if is_from_root => ways.last(),
                    None => ways.first(),
                };
                edits.extend(
                    way.copied()
                        .filter(|&way| way != self.source().slice(span))
                        .map(|way| Edit::new(self.place(span), way)),
                );
            }
        }
        edits
    }
}

impl Codebase {
    /// What has to change in the code for some of its files, or folders, to move from a path to another.
    pub fn moving(&self, moves: Vec<(String, String)>) -> Result<Renaming, Words> {
        let of_file = |path: &str| {
            let rest = |old: &String| path.strip_prefix(old.as_str()).filter(|it| it.is_empty() || it.starts_with('/'));
            moves.iter().find_map(|(old, new)| Some((path.to_owned(), format!("{new}{}", rest(old)?))))
        };
        let moves: Vec<(String, String)> = self.paths().filter_map(of_file).collect();
        let is_taken = |path: &String| self.source(path).is_some() && moves.iter().all(|(old, _)| old != path);
        if let Some((_, taken)) = moves.iter().find(|(_, new)| is_taken(new)) {
            return Err(words!("there already is a file {taken}", "ya existe un archivo {taken}"));
        }
        let moved = moves.iter().filter_map(|(old, new)| Some((self.document(old)?.file, new.as_str()))).collect();
        let documents = self.analysis().files().iter().map(|&file| self.analysis().document_of(self, file));
        let edits = documents.flat_map(|document| document.paths_after(&moved)).collect();
        self.tried(Renaming { edits, moves: moves.clone() })
    }
}
