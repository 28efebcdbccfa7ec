//! Which names a project's source goes by.

use std::ffi::OsStr;

/// Whether a file or a folder may be, or hold, source.
pub fn is_visible(name: &OsStr) -> bool {
    !name.as_encoded_bytes().starts_with(b".") && name != "node_modules" && name != "__MACOSX"
}

pub fn is_source_name(name: &str) -> bool {
    [".wlk", ".wtest", ".wpgm"].iter().any(|extension| name.ends_with(extension))
}
