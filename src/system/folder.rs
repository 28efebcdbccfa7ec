//! Finds and reads the source files under a folder, whatever else people keep there.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Words, words};
use crate::engine::project;
use crate::program::Unit;
use crate::source::{self, MAX_FILE_BYTES, Source};
pub use crate::source::{is_source_name, is_visible};

/// Many times the files and folders of a term project, and a moment's work to list.
const MAX_NEARBY_ENTRIES: usize = 5000;

/// How far to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Everything,
    /// Only into the folders that some file names. A stray script's folder may be all of somebody's home.
    Mentioned,
    /// Into those, and into the others from the shallowest on, until [`MAX_NEARBY_ENTRIES`] have been seen.
    Nearby,
}

/// What was found under a folder. Paths are relative to it, with `/`.
#[derive(Default)]
pub struct SourceFiles {
    pub sources: Vec<Arc<Source>>,
    /// The files that were read.
    pub on_disk: BTreeMap<String, PathBuf>,
    /// Source files that couldn't be read, and why.
    pub unreadable: Vec<(String, Words)>,
    /// Folders that couldn't be listed, and why.
    pub unlisted: Vec<(String, Words)>,
    /// Files such as `aves.wlk.txt` that have no `aves.wlk` beside them.
    pub saved_as_text: Vec<String>,
}

struct Search {
    root: PathBuf,
    reach: Reach,
    found: SourceFiles,
    /// Each folder still to be listed, with its path in the project.
    pending: Vec<(PathBuf, String)>,
    linked: HashSet<PathBuf>,
    entries_seen: usize,
}

impl SourceFiles {
    /// It fails only if the folder itself can't be listed.
    pub fn under(root: &Path, reach: Reach) -> io::Result<Self> {
        let (found, pending, linked) = Default::default();
        let mut search = Search { root: root.canonicalize()?, reach, found, pending, linked, entries_seen: 0 };
        search.list(root, "")?;
        while let Some((folder, path)) = search.next_folder() {
            if let Err(error) = search.list(&folder, &format!("{path}/")) {
                search.found.unlisted.push((path, trouble(&error)));
            }
        }
        Ok(search.found)
    }

    /// Reads one more file, unless it was found already.
    pub fn include(&mut self, file: &Path, path: &str) {
        let mut known = self.sources.iter().map(|it| &it.path).chain(self.unreadable.iter().map(|(path, _)| path));
        if !known.any(|known| known == path) {
            self.read(file, path.to_owned());
        }
    }

    /// Parses the files, in the order of their paths.
    pub fn into_units(self, is_named_as_script: impl Fn(&str) -> bool) -> Vec<Unit> {
        let parsed = self.sources.into_iter().map(|source| {
            let is_named = is_named_as_script(&source.path);
            project::unit(source, is_named)
        });
        let unreadable = self.unreadable.into_iter().map(|(path, why)| {
            project::unreadable(path, words!("this file can't be read", "no se puede leer este archivo").because(&why))
        });
        let mut units: Vec<Unit> = parsed.chain(unreadable).collect();
        units.sort_by(|one, other| one.tree.source.path.cmp(&other.tree.source.path));
        units
    }

    fn read(&mut self, file: &Path, path: String) {
        match read_start(file) {
            Ok(bytes) => {
                self.on_disk.insert(path.clone(), file.to_owned());
                self.sources.push(source::decode(path, &bytes));
            }
            Err(error) => self.unreadable.push((path, trouble(&error))),
        }
    }
}

impl Search {
    fn next_folder(&mut self) -> Option<(PathBuf, String)> {
        if self.reach == Reach::Nearby {
            if self.entries_seen < MAX_NEARBY_ENTRIES {
                return (!self.pending.is_empty()).then(|| self.pending.remove(0));
            }
            self.reach = Reach::Mentioned;
        }
        let is_wanted = |(_, path): &(PathBuf, String)| {
            let prefix = format!("{}.", path.rsplit('/').next().unwrap_or(path));
            self.reach != Reach::Mentioned || self.found.sources.iter().any(|source| source.text.contains(&prefix))
        };
        self.pending.iter().rposition(is_wanted).map(|index| self.pending.remove(index))
    }

    fn list(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        let mut entries: Vec<fs::DirEntry> = fs::read_dir(folder)?.flatten().collect();
        self.entries_seen += entries.len();
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        for entry in entries.iter().filter(|entry| is_visible(&entry.file_name())) {
            let Some(kind) = self.kind_of(entry) else { continue };
            let path = format!("{prefix}{}", name_of(&entry.file_name()));
            if kind.is_dir() {
                self.pending.push((entry.path(), path));
            } else if kind.is_file() && is_source_name(&path) {
                self.found.read(&entry.path(), path);
            } else if path.strip_suffix(".txt").is_some_and(is_source_name) && !entry.path().with_extension("").exists()
            {
                self.found.saved_as_text.push(path);
            }
        }
        Ok(())
    }

    /// What an entry is or links to. A link that leads nowhere or in a circle is nothing.
    fn kind_of(&mut self, entry: &fs::DirEntry) -> Option<fs::FileType> {
        let kind = entry.file_type().ok()?;
        if !kind.is_symlink() {
            return Some(kind);
        }
        let target = entry.path().canonicalize().ok()?;
        let (kind, is_inside) = (target.metadata().ok()?.file_type(), target.starts_with(&self.root));
        // A folder inside the project is listed under its own name, and one above it holds the link again.
        let is_new = !kind.is_dir() || !is_inside && !self.root.starts_with(&target) && self.linked.insert(target);
        is_new.then_some(kind)
    }
}

/// A file's name as text. Zips made on Windows unpack with names in its code page, and macOS splits accents off.
pub fn name_of(name: &OsStr) -> String {
    match name.to_str() {
        Some(name) => name.nfc().collect(),
        None => encoding_rs::WINDOWS_1252.decode_without_bom_handling(name.as_encoded_bytes()).0.into_owned(),
    }
}

/// A file's path in a project, with `/`. One outside the project joins it at its top.
pub fn path_in_project(file: &Path, root: Option<&Path>) -> String {
    let inside = root.and_then(|root| file.strip_prefix(root).ok()).or(file.file_name().map(Path::new));
    inside.into_iter().flatten().map(name_of).collect::<Vec<_>>().join("/")
}

/// A file's bytes, or enough of them to tell that it is too long. It opens nothing that could block, as a pipe would.
pub fn read_start(file: &Path) -> io::Result<Vec<u8>> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(ErrorKind::InvalidInput.into());
    }
    let limit = MAX_FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(metadata.len().min(limit) as usize);
    File::open(file)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn unreadable(path: &Path, error: &io::Error) -> Words {
    let path = path.display();
    words!("{path} can't be read", "no se puede leer {path}").because(&trouble(error))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Words {
    let path = path.display();
    let why = match error.kind() {
        ErrorKind::NotFound => words!("its folder doesn't exist", "no existe su carpeta"),
        _ => trouble(error),
    };
    words!("{path} can't be written", "no se puede escribir {path}").because(&why)
}

/// Why the disk refused. Its rarer reasons stay in the system's own words.
pub fn trouble(error: &io::Error) -> Words {
    match error.kind() {
        ErrorKind::NotFound => words!("it doesn't exist", "no existe"),
        ErrorKind::PermissionDenied => words!("permission denied", "no hay permiso"),
        ErrorKind::AlreadyExists => words!("it already exists", "ya existe"),
        ErrorKind::NotADirectory => words!("it is not a folder", "no es una carpeta"),
        ErrorKind::IsADirectory | ErrorKind::InvalidInput => words!("it is not a file", "no es un archivo"),
        ErrorKind::StorageFull => words!("the disk is full", "el disco está lleno"),
        ErrorKind::ReadOnlyFilesystem => words!("the disk is read-only", "el disco es de solo lectura"),
        _ => Words::verbatim(&error.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn beside_a_stray_script_only_the_folders_that_are_named_are_entered() {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in
            [("a.wlk", "import tp.b.*"), ("tp/b.wlk", "import lib.c.*"), ("lib/c.wlk", ""), ("fotos/d.wlk", "")]
        {
            let file = folder.path().join(path);
            fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, text)).unwrap();
        }
        let found = SourceFiles::under(folder.path(), Reach::Mentioned).unwrap().sources;
        assert_eq!(found.iter().map(|source| &source.path).collect::<Vec<_>>(), ["a.wlk", "tp/b.wlk", "lib/c.wlk"]);
    }
}
