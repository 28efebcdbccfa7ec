//! Says that something the user named isn't there, and lists what is.

use std::path::Path;

use crate::diagnostic::{Words, closest, words};
use crate::report::one_line;
use crate::system::{is_source_name, is_visible, name_of};

/// The most names that fit in a line or two.
const MAX_LISTED: usize = 12;

pub fn file(path: &Path) -> Words {
    let shown = path.display();
    beside(&words!("there is no file {shown}", "no existe el archivo {shown}"), path, true)
}

pub fn folder(path: &Path) -> Words {
    let shown = path.display();
    if path.exists() {
        return words!("{shown} is not a folder", "{shown} no es una carpeta");
    }
    beside(&words!("there is no folder {shown}", "no existe la carpeta {shown}"), path, false)
}

/// Adds to a complaint the names that would have done, the likeliest first.
pub fn among(complaint: &Words, wanted: &str, mut existing: Vec<String>) -> Words {
    if existing.is_empty() {
        return complaint.clone();
    }
    let likeliest = closest(wanted, existing.iter().map(String::as_str)).map(str::to_owned);
    existing.sort_by_key(|name| Some(name) != likeliest.as_ref());
    let more = if existing.len() > MAX_LISTED { ", …" } else { "" };
    existing.truncate(MAX_LISTED);
    let names = one_line(&existing.join(", "));
    complaint.because(&words!("there is {names}{more}", "hay {names}{more}"))
}

/// Lists the nearest folder on the way to a path that does exist.
fn beside(complaint: &Words, path: &Path, with_files: bool) -> Words {
    let list = |folder: &Path| Path::new(".").join(folder).read_dir().ok();
    let Some((folder, entries)) = path.ancestors().skip(1).find_map(|folder| Some((folder, list(folder)?))) else {
        return complaint.clone();
    };
    let shown = |entry: std::fs::DirEntry| {
        let name = name_of(&entry.file_name());
        let shown = folder.join(&name).display().to_string();
        match entry.path().is_dir() {
            _ if !is_visible(&entry.file_name()) => None,
            true => Some((1, shown + "/")),
            false => (with_files && is_source_name(&name)).then_some((0, shown)),
        }
    };
    let mut existing: Vec<_> = entries.flatten().filter_map(shown).collect();
    existing.sort();
    among(complaint, &path.display().to_string(), existing.into_iter().map(|(_, name)| name).collect())
}
