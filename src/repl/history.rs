//! The file where a terminal's entries are kept from one run to the next.
//!
//! rustyline gives up on a file with one byte that isn't UTF-8, and rewrites it in place. So it works on a clean copy.

use std::fs;
use std::path::PathBuf;

use rustyline::history::{FileHistory, History};
use tempfile::NamedTempFile;

use crate::system::{Existing, read_start, write_whole};

pub struct HistoryFile(PathBuf);

impl HistoryFile {
    /// The one that `WLK_HISTORY` names, else the one among the user's data.
    pub fn of_user() -> Option<Self> {
        match std::env::var_os("WLK_HISTORY") {
            Some(file) => (!file.is_empty()).then(|| Self(file.into())),
            None => Some(Self(dirs::data_local_dir()?.join("wlk").join("history"))),
        }
    }

    pub fn load(&self, history: &mut FileHistory) -> rustyline::Result<()> {
        history.load(self.clean_copy()?.path())
    }

    /// Adds the entries that are new, after those that other prompts have added meanwhile.
    pub fn append(&self, history: &mut FileHistory) -> rustyline::Result<()> {
        if !self.0.exists() {
            // There is nothing to lose, and rustyline makes the file private.
            self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
            return history.append(&self.0);
        }
        let copy = self.clean_copy()?;
        history.append(copy.path())?;
        Ok(write_whole(&self.0, &fs::read(copy.path())?, Existing::Replace)?)
    }

    fn clean_copy(&self) -> std::io::Result<NamedTempFile> {
        let (bytes, copy) = (read_start(&self.0)?, NamedTempFile::new()?);
        fs::write(copy.path(), String::from_utf8_lossy(&bytes).as_bytes())?;
        Ok(copy)
    }
}
