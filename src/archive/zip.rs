//! One zip: the names of its entries, however the computer that made it spelt them, and their bytes.

use std::io::{Read, Seek};

use unicode_normalization::UnicodeNormalization;
use zip::read::{Config, ZipFileEntry};
use zip::unstable::read::ZipIterable;
use zip::{CompressionMethod, ZipArchive};

use crate::diagnostic::{Words, words};

pub struct Zip<R>(ZipArchive<R>);

#[derive(Clone, Debug)]
pub struct Entry {
    /// Relative, with `/`, and with no `.` or `..` in it.
    pub path: String,
    pub kind: EntryKind,
    /// What the zip says that it unpacks to. No more than this is ever read.
    pub size: u64,
    index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    /// A file that needs a password.
    Locked,
    Folder,
    Link,
}

impl<R: Read + Seek> Zip<R> {
    pub fn open(reader: R) -> Result<Self, Words> {
        ZipArchive::new(reader).map(Self).map_err(|_| not_a_zip())
    }

    /// How many entries a zip says that it has, which is known without listing them.
    pub(super) fn count(reader: R) -> usize {
        ZipIterable::try_new(reader, Config::default()).map_or(0, |listing| listing.len())
    }

    /// In the order of their paths.
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |index| Some(Entry::of(&self.0.by_index_data(index).ok()?, index));
        let mut entries: Vec<Entry> = (0..self.0.len()).filter_map(entry).filter(|it| !it.path.is_empty()).collect();
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        entries
    }

    /// Whether two entries have one name. Only the last of them is listed.
    pub fn repeats_names(&self) -> bool {
        self.0.has_duplicate_names()
    }

    /// An entry's bytes, or the first `limit` of them.
    pub(super) fn read(&mut self, entry: &Entry, limit: u64) -> Result<Vec<u8>, Words> {
        match entry.kind {
            EntryKind::Locked => return Err(has_a_password()),
            EntryKind::Link => return Err(words!("it is a link, and not the file", "es un enlace, y no el archivo")),
            EntryKind::File | EntryKind::Folder => {}
        }
        let method = self.0.by_index_data(entry.index).map_err(|_| damaged())?.compression();
        if !matches!(method, CompressionMethod::Stored | CompressionMethod::Deflated) {
            return Err(words!(
                "it is compressed with a method other than Deflate",
                "está comprimido con un método que no es Deflate"
            ));
        }
        let file = self.0.by_index(entry.index).map_err(|_| damaged())?;
        // Asking for one byte past the end is what gets the checksum checked, and finds a size that lies.
        let mut bytes = Vec::new();
        match file.take(limit.min(entry.size.saturating_add(1))).read_to_end(&mut bytes) {
            Ok(length) if length as u64 <= entry.size => Ok(bytes),
            _ => Err(damaged()),
        }
    }
}

impl Entry {
    fn of(entry: &ZipFileEntry, index: usize) -> Self {
        let name = name_of(entry.name_raw());
        let kind = match () {
            () if name.ends_with(SEPARATORS) => EntryKind::Folder,
            () if entry.is_symlink() => EntryKind::Link,
            () if entry.encrypted() => EntryKind::Locked,
            () => EntryKind::File,
        };
        let parts: Vec<&str> = name.split(SEPARATORS).filter(|part| !matches!(*part, "" | "." | "..")).collect();
        Self { path: parts.join("/"), kind, size: entry.size(), index }
    }
}

/// PowerShell writes the second.
const SEPARATORS: [char; 2] = ['/', '\\'];

/// macOS writes UTF-8 without saying so, and splits the accents off. A Windows in Spanish writes code page 850, where
/// Á, Í, Ó and Ú are not where the format's own 437 would look for them.
fn name_of(raw: &[u8]) -> String {
    str::from_utf8(raw).map_or_else(|_| yore::code_pages::CP850.decode(raw).into_owned(), |name| name.nfc().collect())
}

pub(super) fn has_a_password() -> Words {
    words!("it has a password", "tiene contraseña")
}

fn not_a_zip() -> Words {
    words!("it is damaged, or it is not a zip", "está dañado, o no es un zip")
}

fn damaged() -> Words {
    words!("it is damaged inside its zip", "está dañado adentro de su zip")
}
