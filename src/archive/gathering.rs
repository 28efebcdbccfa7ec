//! Gathers a project's files from folders and zips by one set of rules, and tells of all that it couldn't read.

use std::collections::{BTreeMap, VecDeque};
use std::io::{Cursor, Read, Seek};

use rustc_hash::FxHashSet;

use super::zip::{Entry, EntryKind, Zip, has_a_password};
use crate::diagnostic::{Words, words};
use crate::source::{MAX_FILE_BYTES, is_source_name, is_visible};

/// What a project's zips may take, counting each zip and all that it holds. A game with its music is far below.
pub(super) const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// Hundreds of times a term project, and a moment's work to read.
pub(super) const MAX_SOURCE_BYTES: usize = 32 << 20;
pub(super) const MAX_FILES: usize = 10_000;
/// The entries of a project's zips, wanted or not. `node_modules` alone may be tens of thousands.
const MAX_ENTRIES: usize = 100_000;
/// Zips inside zips.
pub(super) const MAX_DEPTH: usize = 4;

/// The archives that people hand in and that aren't zips.
const OTHER_ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "bz2", "xz"];

/// A project's files, on their way in. An `Err` from it is a limit that was passed, which refuses them all.
pub struct Gathering {
    found: Gathered,
    /// What to keep beside source.
    is_also_wanted: fn(&str) -> bool,
    /// Tells, by its path and its bytes, a file that gives way to a later one with that path.
    is_placeholder: fn(&str, &[u8]) -> bool,
    /// Zips wait for the loose files, which go before their own.
    waiting: VecDeque<Waiting>,
    /// How many zips hold the files that are coming in.
    depth: usize,
    /// The name and the bytes of each file that came from outside the zip at hand.
    earlier: FxHashSet<(String, Vec<u8>)>,
    /// The same for those that came since it was opened.
    recent: Vec<(String, Vec<u8>)>,
    /// Files such as `aves.wlk.txt`.
    misnamed: Vec<String>,
    unpacked_bytes: u64,
    source_bytes: usize,
    entries: usize,
}

#[derive(Debug, Default)]
pub struct Gathered {
    /// By their paths. A zip's files stand where the zip was. Of a source, there is enough to tell that it is too long.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Those of them that came out of a zip inside the project.
    pub unzipped: FxHashSet<String>,
    /// What may have been, or held, source, each with its path and why it wasn't read.
    pub unread: Vec<Words>,
}

struct Waiting {
    path: String,
    bytes: Vec<u8>,
    depth: usize,
}

impl Gathering {
    /// It keeps source files, and those whose paths are also wanted.
    pub fn new(is_also_wanted: fn(&str) -> bool) -> Self {
        let (found, waiting, earlier, recent, misnamed) = Default::default();
        let (depth, unpacked_bytes, source_bytes, entries) = Default::default();
        let is_placeholder = |_: &str, _: &[u8]| false;
        Self {
            found,
            is_also_wanted,
            is_placeholder,
            waiting,
            depth,
            earlier,
            recent,
            misnamed,
            unpacked_bytes,
            source_bytes,
            entries,
        }
    }

    pub fn with_placeholders(self, is_placeholder: fn(&str, &[u8]) -> bool) -> Self {
        Self { is_placeholder, ..self }
    }

    /// Takes a file of so many bytes, which may be a zip. If it is wanted, `read` is asked for up to some of them.
    pub fn add(
        &mut self,
        path: &str,
        size: u64,
        read: impl FnOnce(u64) -> Result<Vec<u8>, Words>,
    ) -> Result<(), Words> {
        if is_zip_name(path) {
            self.count_bytes(size)?;
        }
        self.take(path, read)
    }

    /// Takes some entries of a zip that is open already, each at its path.
    pub fn add_entries<R: Read + Seek>(&mut self, zip: &mut Zip<R>, entries: &[Entry]) -> Result<(), Words> {
        let is_shown = |entry: &&Entry| entry.path.split('/').all(|name| is_visible(name.as_ref()));
        let files = || entries.iter().filter(|entry| entry.kind != EntryKind::Folder).filter(is_shown);
        // Sizes come first, so that a zip that unpacks to gigabytes is refused before any of it is unpacked.
        files().try_for_each(|entry| self.count_bytes(entry.size))?;
        files().try_for_each(|entry| self.take(&entry.path, |limit| zip.read(entry, limit)))
    }

    /// Tells of something that couldn't be read.
    pub fn pass_over(&mut self, path: &str, why: &Words) {
        self.found.unread.push(Words::verbatim(path).because(why));
    }

    /// Opens the zips that came in, and those inside them.
    pub fn finish(mut self) -> Result<Gathered, Words> {
        while let Some(zip) = self.waiting.pop_front() {
            self.open(zip)?;
        }
        for path in std::mem::take(&mut self.misnamed) {
            let (meant, ending) = path.rsplit_once('.').unwrap_or_default();
            if !self.found.files.contains_key(meant) {
                self.pass_over(&path, &words!("its name ends in .{ending}", "su nombre termina en .{ending}"));
            }
        }
        Ok(self.found)
    }

    fn open(&mut self, Waiting { path, bytes, depth }: Waiting) -> Result<(), Words> {
        if depth > MAX_DEPTH {
            return Err(words!(
                "it has zips inside zips more than {MAX_DEPTH} deep",
                "tiene más de {MAX_DEPTH} zips, uno adentro del otro"
            ));
        }
        self.entries = self.entries.saturating_add(Zip::count(Cursor::new(&bytes)));
        if self.entries > MAX_ENTRIES {
            return Err(words!(
                "its zips hold more than {MAX_ENTRIES} files",
                "sus zips tienen más de {MAX_ENTRIES} archivos"
            ));
        }
        let mut zip = match Zip::open(Cursor::new(&bytes)) {
            Ok(zip) => zip,
            Err(why) => {
                self.pass_over(&path, &why);
                return Ok(());
            }
        };
        let mut entries = zip.entries();
        if entries.iter().any(|entry| entry.kind == EntryKind::Locked) {
            self.pass_over(&path, &has_a_password());
            entries.retain(|entry| entry.kind != EntryKind::Locked);
        }
        if zip.repeats_names() {
            self.pass_over(&path, &words!("it repeats a name: the last counts", "repite un nombre: vale el último"));
        }
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        entries.iter_mut().for_each(|entry| entry.path.insert_str(0, folder));
        self.earlier.extend(self.recent.drain(..));
        self.depth = depth;
        self.add_entries(&mut zip, &entries)
    }

    fn take(&mut self, path: &str, read: impl FnOnce(u64) -> Result<Vec<u8>, Words>) -> Result<(), Words> {
        let (stem, extension) = split_extension(path);
        // Windows takes `AVES.WLK` for a `.wlk`, and so does whoever named it.
        let lowered = format!("{stem}.{extension}");
        let is_source = is_source_name(&lowered);
        if is_source || extension == "zip" || (self.is_also_wanted)(path) {
            match read(if is_source { MAX_FILE_BYTES as u64 + 1 } else { MAX_UNPACKED_BYTES }) {
                Err(why) => self.pass_over(path, &why),
                Ok(bytes) if is_source => return self.keep_source(lowered, bytes),
                Ok(bytes) if extension != "zip" => return self.keep(path.to_owned(), bytes),
                Ok(bytes) => self.waiting.push_back(Waiting { path: path.to_owned(), bytes, depth: self.depth + 1 }),
            }
        } else if OTHER_ARCHIVES.contains(&extension.as_str()) {
            let why =
                words!("a .{extension} can't be opened, only a .zip", "no se abren los .{extension}, solo los .zip");
            self.pass_over(path, &why);
        } else if is_source_name(&stem.to_lowercase()) {
            self.misnamed.push(path.to_owned());
        }
        Ok(())
    }

    fn keep_source(&mut self, path: String, bytes: Vec<u8>) -> Result<(), Words> {
        self.source_bytes += bytes.len();
        if self.source_bytes > MAX_SOURCE_BYTES {
            let limit = MAX_SOURCE_BYTES >> 20;
            return Err(words!("it has more than {limit} MiB of code", "tiene más de {limit} MiB de código"));
        }
        // People hand in a zip beside what it unpacks to, and that is not defining everything twice.
        let copy = (path.rsplit('/').next().unwrap_or_default().to_owned(), bytes.clone());
        if self.earlier.contains(&copy) {
            return Ok(());
        }
        self.recent.push(copy);
        self.keep(path, bytes)
    }

    fn keep(&mut self, path: String, bytes: Vec<u8>) -> Result<(), Words> {
        if self.found.files.get(&path).is_some_and(|first| !(self.is_placeholder)(&path, first)) {
            let why = words!(
                "it is there twice: a loose one counts, or else that of the first zip",
                "está dos veces: vale el que está suelto o, si no, el del primer zip"
            );
            self.pass_over(&path, &why);
        } else if self.found.files.len() < MAX_FILES {
            self.found.unzipped.extend((self.depth > 0).then(|| path.clone()));
            self.found.files.insert(path, bytes);
        } else {
            return Err(words!("it has more than {MAX_FILES} files", "tiene más de {MAX_FILES} archivos"));
        }
        Ok(())
    }

    fn count_bytes(&mut self, size: u64) -> Result<(), Words> {
        self.unpacked_bytes = self.unpacked_bytes.saturating_add(size);
        let limit = MAX_UNPACKED_BYTES >> 20;
        let too_big = || {
            words!(
                "it is too big: unpacked, it passes the limit of {limit} MiB",
                "es demasiado grande: al descomprimirla pasa el límite de {limit} MiB"
            )
        };
        if self.unpacked_bytes > MAX_UNPACKED_BYTES { Err(too_big()) } else { Ok(()) }
    }
}

pub fn is_zip_name(name: &str) -> bool {
    split_extension(name).1 == "zip"
}

pub fn is_source_or_zip(name: &str) -> bool {
    is_source_name(&name.to_lowercase()) || is_zip_name(name)
}

/// The extension comes in lower case.
fn split_extension(path: &str) -> (&str, String) {
    path.rsplit_once('.').map_or((path, String::new()), |(stem, extension)| (stem, extension.to_lowercase()))
}
