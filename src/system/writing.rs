//! The one way to write a file: whole or not at all, so that a full disk or a crash loses nothing.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

/// What becomes of a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// The write fails, with [`io::ErrorKind::AlreadyExists`].
    Keep,
    Replace,
}

/// Writes a draft beside the file, and gives it the file's name once all of it is on the disk.
///
/// A replaced file keeps its permissions, and a link to it stays a link.
pub fn write_whole(path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
    let mut old_permissions = None;
    if existing == Existing::Replace && path.exists() {
        // Renaming over a read-only file would work, and opening it doesn't.
        let mut old = OpenOptions::new().write(true).open(path)?;
        let facts = old.metadata()?;
        if !facts.is_file() {
            // A device or a pipe has no contents to lose.
            return old.write_all(contents);
        }
        old_permissions = Some(facts.permissions());
    }
    let path = if old_permissions.is_some() { fs::canonicalize(path) } else { std::path::absolute(path) }?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    // Unlike the library's own, this file is not private to its owner.
    let mut draft = tempfile::Builder::new().prefix(".wlk-").make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    if let Some(permissions) = old_permissions {
        draft.as_file().set_permissions(permissions)?;
        draft.as_file().sync_data()?;
    }
    match existing {
        Existing::Keep => draft.persist_noclobber(&path)?,
        Existing::Replace => draft.persist(&path)?,
    };
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_kept_or_replaced_and_no_draft_stays() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("aves.wlk");
        write_whole(&file, b"first", Existing::Keep).unwrap();
        assert_eq!(write_whole(&file, b"second", Existing::Keep).unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&file).unwrap(), b"first");
        write_whole(&file, b"third", Existing::Replace).unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"third");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
