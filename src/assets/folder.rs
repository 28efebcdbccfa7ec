//! Finds a file by a name that may be slightly off. Only files under the folder, or under the project's root where that
//! is allowed, are ever opened.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use unicode_normalization::UnicodeNormalization;

use super::{Flaw, MAX_FILE_BYTES};
use crate::diagnostic::closest;
use crate::source::is_visible;

/// A folder with more than this is no folder of assets, and listing it would hold up the game.
const MAX_FILES: usize = 50_000;
/// A name that isn't found has the folder listed again, at most this often.
const RELISTING: Duration = Duration::from_secs(1);

pub(super) struct Folder {
    root: Root,
    project: Option<PathBuf>,
}

/// The files, the shallowest first.
type Listing = Arc<[File]>;

enum Root {
    /// With its last listing, and when that was made.
    Disk(PathBuf, Mutex<Option<(Instant, Listing)>>),
    Memory {
        name: String,
        files: Listing,
    },
}

struct File {
    /// Relative to the folder, with `/`.
    path: String,
    folded: String,
    contents: Contents,
}

#[derive(Clone)]
enum Contents {
    Disk(PathBuf),
    Memory(Arc<[u8]>),
}

impl Folder {
    pub fn on_disk(root: PathBuf) -> Self {
        Self { root: Root::Disk(root, Mutex::default()), project: None }
    }

    pub fn in_memory(name: &str, files: impl Iterator<Item = (String, Arc<[u8]>)>) -> Self {
        let files = listing(files.map(|(path, bytes)| File::new(Path::new(&path), Contents::Memory(bytes))).collect());
        Self { root: Root::Memory { name: name.to_owned(), files }, project: None }
    }

    pub fn or_under(self, project: &Path) -> Self {
        Self { project: project.canonicalize().ok(), ..self }
    }

    pub fn name(&self) -> String {
        match &self.root {
            Root::Disk(path, _) => path.file_name().map_or("assets".into(), |name| name.to_string_lossy().into_owned()),
            Root::Memory { name, .. } => name.clone(),
        }
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>, Flaw> {
        match self.find(name).ok_or(Flaw::Missing)? {
            Contents::Memory(bytes) => Ok(bytes.to_vec()),
            Contents::Disk(path) => {
                let file = std::fs::File::open(path).map_err(|_| Flaw::Missing)?;
                if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES) {
                    return Err(Flaw::TooHeavy);
                }
                let mut bytes = Vec::new();
                file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(|_| Flaw::Corrupt)?;
                Ok(bytes)
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The file that a misspelt name may have meant.
    pub fn closest(&self, name: &str) -> Option<String> {
        let files = self.files(Duration::MAX);
        let names = || files.iter().map(|file| last_part(&file.path));
        let wanted = stem(last_part(name));
        let meant = names().map(stem).find(|stem| *stem == wanted).or_else(|| closest(wanted, names().map(stem)))?;
        names().find(|name| stem(name) == meant).map(str::to_owned)
    }

    fn find(&self, name: &str) -> Option<Contents> {
        let parts: Vec<&str> = name.trim().split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let listed = |age| best_match(&self.files(age), &parts.join("/")).map(|file| file.contents.clone());
        self.in_project(&parts).or_else(|| listed(Duration::MAX)).or_else(|| listed(RELISTING))
    }

    /// A project's root may be someone's home folder, so it is never searched: only the very path is tried.
    fn in_project(&self, parts: &[&str]) -> Option<Contents> {
        let project = self.project.as_ref().filter(|_| parts.iter().all(|part| is_visible(part.as_ref())))?;
        let real = project.join(PathBuf::from_iter(parts)).canonicalize().ok()?;
        (real.starts_with(project) && real.is_file()).then_some(Contents::Disk(real))
    }

    /// A listing that is no older than this.
    fn files(&self, age: Duration) -> Listing {
        match &self.root {
            Root::Memory { files, .. } => Arc::clone(files),
            Root::Disk(root, last) => {
                let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
                last.take_if(|(listed, _)| listed.elapsed() > age);
                Arc::clone(
                    &last.get_or_insert_with(|| (Instant::now(), listing(list_disk(root).unwrap_or_default()))).1,
                )
            }
        }
    }
}

fn listing(mut files: Vec<File>) -> Listing {
    files.sort_by_cached_key(|file| (file.path.matches('/').count(), file.path.clone()));
    files.into()
}

/// Tries the path as written, then in any letter case, then in any subfolder, then without its own folders.
fn best_match<'a>(files: &'a [File], path: &str) -> Option<&'a File> {
    let folded = fold(path);
    let ending = format!("/{folded}");
    (files.iter().find(|file| file.path == path))
        .or_else(|| files.iter().find(|file| file.folded == folded))
        .or_else(|| files.iter().find(|file| file.folded.ends_with(&ending)))
        .or_else(|| files.iter().rfind(|file| ending.ends_with(&format!("/{}", file.folded))))
        .or_else(|| files.iter().find(|file| last_part(&file.folded) == last_part(&folded)))
}

impl File {
    fn new(relative: &Path, contents: Contents) -> Self {
        let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
        let path = parts.join("/");
        Self { folded: fold(&path), path, contents }
    }
}

fn list_disk(root: &Path) -> Option<Vec<File>> {
    let root = root.canonicalize().ok()?;
    let entries = walkdir::WalkDir::new(&root).min_depth(1).into_iter();
    let entries = entries.filter_entry(|entry| is_visible(entry.file_name()));
    let files = entries.flatten().take(MAX_FILES).filter_map(|entry| {
        let real = entry.path().canonicalize().ok().filter(|real| real.starts_with(&root) && real.is_file())?;
        Some(File::new(entry.path().strip_prefix(&root).ok()?, Contents::Disk(real)))
    });
    Some(files.collect())
}

/// Windows ignores letter case and macOS decomposes accents, so games written there count on neither mattering.
fn fold(path: &str) -> String {
    path.nfc().flat_map(char::to_lowercase).collect()
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
