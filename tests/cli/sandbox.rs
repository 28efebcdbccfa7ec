//! Runs `wlk` in a temporary folder, or in the repository.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(300);

/// A folder that is removed at the end of the test.
pub struct Sandbox(TempDir);

/// How one run of `wlk` ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// A folder with these files, given as a path and a text each.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(TempDir::with_prefix("wlk").unwrap());
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Runs `wlk` here, with arguments written as in a shell.
    pub fn wlk(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub fn wlk_reading(&self, arguments: &str, input: &str) -> Ran {
        Ran::of(self.command(arguments).write_stdin(input))
    }

    pub fn command(&self, arguments: &str) -> Command {
        command(self.root(), shlex::split(arguments).unwrap())
    }
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// `wlk` in English, in a folder.
pub fn command(folder: &Path, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wlk"));
    command.args(arguments).current_dir(folder).env("WLK_LANG", "en").timeout(PATIENCE);
    command
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.all());
        self
    }

    /// Checks that either stream has a text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.all().contains(text), "no {text:?} in:\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.all().contains(text), "{text:?} in:\n{}", self.all());
        self
    }

    /// Standard output, which has to be one JSON document.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in:\n{}", self.all()))
    }

    /// Standard error and then standard output.
    pub fn all(&self) -> String {
        format!("{}{}", self.stderr, self.stdout)
    }
}

/// The files under a folder whose names end in some way, in order.
pub fn files_under(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut entries: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    let found =
        entries.into_iter().flat_map(|path| if path.is_dir() { files_under(&path, ending) } else { vec![path] });
    found.filter(|path| path.to_string_lossy().ends_with(ending)).collect()
}

/// A report without the ` (3 ms)` that ends it.
pub fn without_timing(text: &str) -> &str {
    let is_timing = |end: &str| {
        end.starts_with(|c: char| c.is_ascii_digit())
            && [" ms)", " s)"].iter().any(|unit| end.trim_end().ends_with(unit))
    };
    text.rsplit_once(" (").filter(|(_, end)| is_timing(end)).map_or(text, |(start, _)| start)
}
