//! Tells which file a URI names, however the editor spells it, and where the library's files can be opened.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use url::Url;

use crate::source::Source;
use crate::system::{self, Existing};

/// What a URL may have in its path, and a URI may not.
const NOT_IN_URIS: &AsciiSet = &CONTROLS.add(b'[').add(b']').add(b'|').add(b'^').add(b'\\');

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Address {
    OnDisk(PathBuf),
    /// Such as `untitled:Untitled-1`.
    Other(String),
}

impl Address {
    pub fn of(uri: &str) -> Self {
        let url = Url::parse(uri).ok().filter(|url| url.scheme() == "file");
        url.and_then(|url| url.to_file_path().ok()).map_or_else(|| Self::Other(uri.into()), Self::OnDisk)
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::OnDisk(path) => Some(path),
            Self::Other(_) => None,
        }
    }

    pub fn uri(&self) -> Option<Uri> {
        match self {
            Self::OnDisk(path) => {
                let url = Url::from_file_path(path).ok()?;
                let mut uri = utf8_percent_encode(url.as_str(), NOT_IN_URIS).to_string();
                // A drive is spelt as VS Code does: `file:///c%3A/`.
                if let [_, b':', ..] = url.path().as_bytes()[1..] {
                    uri = uri.replacen(&url.path()[..3], &format!("{}%3A", url.path()[..2].to_lowercase()), 1);
                }
                uri.parse().ok()
            }
            Self::Other(uri) => uri.parse().ok(),
        }
    }

    /// A copy on the disk of a file that is inside the binary, since that is what any editor can open.
    pub fn of_embedded(source: &Source) -> Option<Self> {
        embedded_folders().into_iter().map(|folder| folder.join(&source.path)).find_map(|file| {
            if !system::read_start(&file).is_ok_and(|bytes| bytes == source.text.as_bytes()) {
                std::fs::create_dir_all(file.parent()?).ok()?;
                system::write_whole(&file, source.text.as_bytes(), Existing::Replace).ok()?;
            }
            Some(Self::OnDisk(file))
        })
    }

    pub fn is_embedded(&self) -> bool {
        self.path().is_some_and(|path| embedded_folders().iter().any(|folder| path.starts_with(folder)))
    }
}

/// The user's cache, or else the temporary folder.
fn embedded_folders() -> Vec<PathBuf> {
    let name = concat!("wlk-library-", env!("CARGO_PKG_VERSION"));
    dirs::cache_dir().into_iter().chain([std::env::temp_dir()]).map(|folder| folder.join(name)).collect()
}
