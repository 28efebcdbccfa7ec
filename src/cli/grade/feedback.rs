//! Writes each student's feedback into a folder, over earlier feedback and over nothing else.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::class::Content;
use crate::cli::Context;
use crate::diagnostic::{Words, words};
use crate::grading::roster::{Handed, Item};
use crate::report::grades::is_feedback;
use crate::source;
use crate::system::{Existing, read_start, unwritable, write_whole};

/// Disks take names of 255, and a number and an extension may follow.
const MAX_NAME_BYTES: usize = 200;
/// Windows takes these for devices, whatever follows the dot. `COM` and `LPT` have a digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// The file of each submission, in their order.
pub struct Folder(Vec<PathBuf>);

pub enum Written {
    Done,
    /// The file was somebody's own, and stays.
    Kept(PathBuf),
    Failed(Words),
}

impl Folder {
    pub fn create(folder: &Path, submissions: &[Handed<Content>]) -> Result<Self, Words> {
        fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
        // Windows and macOS take `Ana` and `ana` for one name.
        let mut taken = HashSet::new();
        let file = |handed: &Handed<Content>| {
            let (stem, mut copy) = (stem_for(handed), 1);
            let mut name = stem.clone();
            while !taken.insert(name.to_string_lossy().to_lowercase()) {
                copy += 1;
                name = stem.clone();
                name.push(format!(" ({copy})"));
            }
            folder.join(name).with_added_extension("txt")
        };
        Ok(Self(submissions.iter().map(file).collect()))
    }

    pub fn write(&self, submission: usize, text: &str) -> Written {
        let file = &self.0[submission];
        let is_ours = |bytes: Vec<u8>| bytes.is_empty() || is_feedback(&source::decode(String::new(), &bytes).text);
        if file.is_file() && !read_start(file).is_ok_and(is_ours) {
            return Written::Kept(file.clone());
        }
        write_whole(file, text.as_bytes(), Existing::Replace)
            .map_or_else(|error| Written::Failed(unwritable(file, &error)), |()| Written::Done)
    }
}

/// Tells of the files that were kept, and answers the first that couldn't be written.
pub fn conclude(all: impl Iterator<Item = Written>, context: &Context) -> Result<(), Words> {
    let mut first_failure = Ok(());
    for written in all {
        match written {
            Written::Done => {}
            Written::Failed(why) => first_failure = first_failure.and(Err(why)),
            Written::Kept(file) => {
                let file = file.display();
                context.warn(&words!(
                    "{file} isn't feedback from wlk, so it was kept: move it, and grade again to get that feedback",
                    "{file} no es una devolución de wlk, así que quedó como estaba: movelo y volvé a corregir para tenerla"
                ));
            }
        }
    }
    first_failure
}

/// A folder's name is good for a file already. Any other may come from a zip, where a name can be anything.
fn stem_for(handed: &Handed<Content>) -> OsString {
    if let [Item { is_folder: true, content: Content::Disk(folder), .. }] = &handed.items[..] {
        return folder.file_name().unwrap_or_default().to_owned();
    }
    let name = &handed.name[..handed.name.floor_char_boundary(MAX_NAME_BYTES)];
    let name = name.replace(|it: char| it.is_control() || r#"/\<>:"|?*"#.contains(it), "_");
    let first = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_device = DEVICES.contains(&first.trim_end_matches(|it: char| it.is_ascii_digit()));
    format!("{}{name}", if is_device { "_" } else { "" }).into()
}
