//! Tells who handed in what, from the names at the top of a class's folder or zip.

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::archive::{is_source_or_zip, is_zip_name};
use crate::source::is_visible;

/// What Moodle writes between a student's name and number, and the kind of submission.
const MOODLE_MARK: &str = "_assignsubmission_";
/// What Windows leaves in a folder by itself.
const LITTER: [&str; 2] = ["thumbs.db", "desktop.ini"];
/// A loose file of one of these kinds is the teacher's: a list, a sheet of marks, a note.
const PAPERWORK: [&str; 8] = ["csv", "json", "md", "ods", "toml", "txt", "xls", "xlsx"];
/// A folder that has one of these is a single project.
const PROJECT_PARTS: [&str; 3] = ["package.json", "src", "assets"];

/// A file or a folder at the top of a class, with whatever its reader needs to get at it.
pub struct Item<T> {
    pub name: String,
    pub is_folder: bool,
    pub content: T,
}

/// What gets a row.
pub struct Handed<T> {
    pub name: String,
    pub student: String,
    /// A folder, or some files, each by its name in the submission.
    pub items: Vec<Item<T>>,
}

pub struct Roster<T> {
    /// In the order of the students' names.
    pub submissions: Vec<Handed<T>>,
    /// The loose files that aren't anybody's.
    pub paperwork: Vec<String>,
}

/// `Ana Paz_48213_assignsubmission_file_aves.wlk` in its parts.
struct MoodleName<'a> {
    student: &'a str,
    /// All but the file.
    prefix: &'a str,
    /// A folder has none.
    file: &'a str,
}

impl<T> Roster<T> {
    pub fn of(items: Vec<Item<T>>) -> Self {
        let (mut submissions, mut paperwork) = (Vec::new(), Vec::new());
        // Asked for no folders, Moodle puts the student's name in front of each file's.
        let mut spread: IndexMap<String, Handed<T>> = IndexMap::new();
        for mut item in items {
            let name = item.name.clone();
            match MoodleName::of(&name) {
                Some(MoodleName { student, prefix, file }) if !item.is_folder && !file.is_empty() => {
                    item.name = file.to_owned();
                    let first = || Handed { name: name.clone(), student: student.to_owned(), items: Vec::new() };
                    let handed = spread.entry(prefix.to_owned()).or_insert_with(first);
                    if !handed.items.is_empty() {
                        handed.name = prefix.to_owned();
                    }
                    handed.items.push(item);
                }
                Some(MoodleName { student, .. }) => {
                    submissions.push(Handed { student: student.to_owned(), name, items: vec![item] });
                }
                None if !is_somebodys(&name) => {}
                None if !item.is_folder && is_paperwork(&name) => paperwork.push(name),
                None => {
                    let student = if item.is_folder { &name } else { without_extension(&name) }.to_owned();
                    submissions.push(Handed { name, student, items: vec![item] });
                }
            }
        }
        submissions.extend(spread.into_values());
        submissions.sort_by_cached_key(|handed| (alphabetical(&handed.student), handed.name.clone()));
        Self { submissions, paperwork }
    }
}

impl<'a> MoodleName<'a> {
    fn of(name: &'a str) -> Option<Self> {
        let (before, after) = name.split_once(MOODLE_MARK)?;
        let student = before.trim_end_matches(|it: char| it.is_ascii_digit()).strip_suffix('_').unwrap_or(before);
        let file = after.split_once('_').map_or("", |(_, file)| file).trim_start_matches('_');
        // `._Ana…` is macOS's note on the file beside it.
        let prefix = name[..name.len() - file.len()].trim_end_matches('_');
        (!name.starts_with("._")).then_some(Self {
            student,
            prefix,
            file: if file.starts_with('.') { "" } else { file },
        })
    }
}

/// Whether the only folder in a zip is the class's own, which was zipped whole, and not that of a single student.
///
/// The zip's name may go on past the folder's, as a second download's does.
pub fn is_whole_class<T>(zip: &str, folder: &str, inside: &[Item<T>]) -> bool {
    let is_project = inside.iter().any(|item| PROJECT_PARTS.contains(&item.name.as_str()));
    let is_submission = |item: &&Item<T>| item.is_folder && is_somebodys(&item.name) || is_zip_name(&item.name);
    inside.iter().any(|item| MoodleName::of(&item.name).is_some())
        || zip.starts_with(folder) && inside.iter().filter(is_submission).count() > 1 && !is_project
}

/// Whether a person made it, and not a system or a tool.
pub fn is_somebodys(name: &str) -> bool {
    is_visible(name.as_ref()) && !LITTER.contains(&name.to_lowercase().as_str())
}

/// `aves.wlk.txt` is not.
fn is_paperwork(name: &str) -> bool {
    let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
    PAPERWORK.contains(&extension.to_lowercase().as_str()) && !is_source_or_zip(stem)
}

/// Without both, if it has two, as `ana.wlk.txt` and `ana.tar.gz` do.
fn without_extension(name: &str) -> &str {
    fn stem(name: &str) -> &str {
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
    if is_source_or_zip(stem(name)) || stem(name).ends_with(".tar") { stem(stem(name)) } else { stem(name) }
}

/// Álvarez goes with the other surnames in A, and not after Zárate.
fn alphabetical(name: &str) -> String {
    name.to_lowercase().nfd().filter(|&character| !is_combining_mark(character)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row as `student: name [files]`. A folder's name is given with a `/`.
    fn rows(names: &[&str]) -> Vec<String> {
        let item = |name: &&str| Item { name: name.replace('/', ""), is_folder: name.ends_with('/'), content: () };
        let row = |Handed { name, student, items }: Handed<()>| {
            let files: Vec<String> = items.into_iter().filter(|it| !it.is_folder).map(|it| it.name).collect();
            format!("{student}: {name} [{}]", files.join(" "))
        };
        Roster::of(names.iter().map(item).collect()).submissions.into_iter().map(row).collect()
    }

    #[test]
    fn a_student_is_a_name_without_its_extensions() {
        let names = ["j.perez/", "b.paz.zip", "Ñu.wlk.txt", "c.tar.gz", "notas.xlsx", ".git/", "Thumbs.db"];
        let expected = [
            "b.paz: b.paz.zip [b.paz.zip]",
            "c: c.tar.gz [c.tar.gz]",
            "j.perez: j.perez []",
            "Ñu: Ñu.wlk.txt [Ñu.wlk.txt]",
        ];
        assert_eq!(rows(&names), expected);
    }

    #[test]
    fn moodles_names_are_taken_apart_and_a_students_loose_files_go_together() {
        let names = [
            "Ana Paz_1_assignsubmission_file/",
            "Beto 2_22_assignsubmission_file_/",
            "Caro_3_assignsubmission_file_mi_tp.zip",
            "Dani_4_assignsubmission_file_a.wlk",
            "Dani_4_assignsubmission_file_b.wlk",
            "Eva_5_assignsubmission_file.zip",
            "._Eva_5_assignsubmission_file.zip",
        ];
        let expected = [
            "Ana Paz: Ana Paz_1_assignsubmission_file []",
            "Beto 2: Beto 2_22_assignsubmission_file_ []",
            "Caro: Caro_3_assignsubmission_file_mi_tp.zip [mi_tp.zip]",
            "Dani: Dani_4_assignsubmission_file [a.wlk b.wlk]",
            "Eva: Eva_5_assignsubmission_file.zip [Eva_5_assignsubmission_file.zip]",
        ];
        assert_eq!(rows(&names), expected);
    }
}
