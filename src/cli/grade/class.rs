//! Finds the submissions in a folder or in a zip, and reads each one when its turn comes.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use indexmap::IndexMap;
use walkdir::WalkDir;

use super::Arguments;
use crate::archive::{Entry, EntryKind, Gathered, Gathering, Zip, is_source_or_zip, is_zip_name};
use crate::cli::{Context, missing};
use crate::diagnostic::{Words, words};
use crate::grading::Submission;
use crate::grading::roster::{self, Handed, Item, Roster};
use crate::source::is_visible;
use crate::system::{name_of, trouble, unreadable};

pub struct Class {
    pub submissions: Vec<Handed<Content>>,
    /// It stays on the disk, so that memory doesn't grow with the class.
    zip: Option<Mutex<Zip<BufReader<File>>>>,
}

pub enum Content {
    Disk(PathBuf),
    /// A folder's entries, by their paths inside it, or a file's own.
    Zipped(Vec<Entry>),
}

impl Class {
    pub fn open(arguments: &Arguments, context: &Context) -> Result<Self, Words> {
        let (path, shown) = (&arguments.folder, arguments.folder.display());
        let (items, zip) = if path.is_dir() {
            (on_disk(arguments)?, None)
        } else if path.is_file() {
            let file = File::open(path).map_err(|error| unreadable(path, &error))?;
            let zip = Zip::open(BufReader::new(file)).map_err(|why| {
                words!(
                    "{shown} is neither a folder nor a zip that opens",
                    "{shown} no es una carpeta ni un zip que se pueda abrir"
                )
                .because(&why)
            })?;
            if zip.repeats_names() {
                context.warn(&words!(
                    "{shown} repeats a name: the last counts",
                    "{shown} repite un nombre: vale el último"
                ));
            }
            (zipped(zip.entries(), &name_of(path.file_name().unwrap_or_default())), Some(Mutex::new(zip)))
        } else if is_zip_name(&path.to_string_lossy()) {
            return Err(words!("there is no file {shown}", "no existe el archivo {shown}"));
        } else {
            return Err(missing::folder(path));
        };
        let Roster { submissions, paperwork } = Roster::of(items);
        if !paperwork.is_empty() {
            let files = paperwork.join(", ");
            context.warn(&words!(
                "these files aren't taken for submissions: {files}",
                "estos archivos no se toman como entregas: {files}"
            ));
        }
        if submissions.is_empty() {
            context.warn(&words!(
                "{shown} has no submissions: each one is a folder, a zip or a .wlk inside it",
                "{shown} no tiene entregas: cada una es una carpeta, un zip o un .wlk ahí adentro"
            ));
        }
        Ok(Self { submissions, zip })
    }

    pub fn gather(&self, handed: &Handed<Content>) -> Result<Gathered, Words> {
        let mut gathering = Gathering::new(|_| false).with_placeholders(Submission::is_placeholder);
        for Item { name, is_folder, content } in &handed.items {
            match (content, &self.zip) {
                (Content::Disk(folder), _) if *is_folder => add_folder(folder, &mut gathering)?,
                (Content::Disk(file), _) => add_file(file, name, &mut gathering)?,
                (Content::Zipped(entries), Some(zip)) => {
                    let mut entries = entries.clone();
                    entries.iter_mut().filter(|_| !is_folder).for_each(|entry| entry.path.clone_from(name));
                    gathering.add_entries(&mut zip.lock().unwrap_or_else(PoisonError::into_inner), &entries)?;
                }
                (Content::Zipped(_), None) => unreachable!("entries come from the zip"),
            }
        }
        let mut gathered = gathering.finish()?;
        if gathered.files.is_empty() && gathered.unread.is_empty() {
            let strange = handed.items.iter().filter(|item| !item.is_folder && !is_source_or_zip(&item.name));
            let why = words!("it is neither Wollok code nor a zip", "no es código Wollok ni un zip");
            gathered.unread.extend(strange.map(|item| Words::verbatim(&item.name).because(&why)));
        }
        Ok(gathered)
    }
}

/// All that the folder has, but for the tests and what grading writes.
fn on_disk(arguments: &Arguments) -> Result<Vec<Item<Content>>, Words> {
    let entries = fs::read_dir(&arguments.folder).map_err(|error| unreadable(&arguments.folder, &error))?;
    let tests = real(&arguments.tests);
    let written: Vec<PathBuf> =
        [&arguments.feedback, &arguments.output].into_iter().flatten().map(|it| real(it)).collect();
    let gets_feedback = arguments.feedback.as_deref().is_some_and(|it| real(it) == real(&arguments.folder));
    let mut items = Vec::new();
    for path in entries.flatten().map(|entry| entry.path()) {
        let (name, is_folder, own) = (name_of(path.file_name().unwrap_or_default()), path.is_dir(), real(&path));
        let is_feedback = gets_feedback && name.ends_with(".txt") && path.with_extension("").exists();
        if !written.iter().any(|file| file.starts_with(&own)) {
            items.extend((own != tests && !is_feedback).then_some(Item {
                name,
                is_folder,
                content: Content::Disk(path),
            }));
        } else if is_folder && own != tests && holds_work(&path) {
            let path = path.display();
            return Err(words!(
                "the feedback and the marks can't go inside the submission {path}",
                "las devoluciones y las notas no pueden ir adentro de la entrega {path}"
            ));
        }
    }
    items.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(items)
}

fn holds_work(folder: &Path) -> bool {
    WalkDir::new(folder).into_iter().flatten().any(|entry| is_source_or_zip(&entry.file_name().to_string_lossy()))
}

/// A path with the links resolved in as much of it as exists.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
}

fn zipped(entries: Vec<Entry>, zip: &str) -> Vec<Item<Content>> {
    let items = top_of(entries);
    let mut visible = items.iter().filter(|item| roster::is_somebodys(&item.name));
    if let (Some(Item { name, is_folder: true, content: Content::Zipped(entries) }), None) =
        (visible.next(), visible.next())
    {
        let inside = top_of(entries.clone());
        if roster::is_whole_class(zip, name, &inside) {
            return inside;
        }
    }
    items
}

/// The files and the folders at the top of some entries.
fn top_of(entries: Vec<Entry>) -> Vec<Item<Content>> {
    let mut tops: IndexMap<(String, bool), Vec<Entry>> = IndexMap::new();
    for mut entry in entries {
        let (top, rest) = entry.path.split_once('/').unwrap_or((&entry.path, ""));
        let (is_inside, is_folder) = (!rest.is_empty(), entry.kind == EntryKind::Folder);
        let held = tops.entry((top.to_owned(), is_inside || is_folder)).or_default();
        if is_inside {
            entry.path = rest.to_owned();
        }
        held.extend((is_inside || !is_folder).then_some(entry));
    }
    tops.into_iter().map(|((name, is_folder), held)| Item { name, is_folder, content: Content::Zipped(held) }).collect()
}

/// It follows no link out of the folder.
fn add_folder(folder: &Path, gathering: &mut Gathering) -> Result<(), Words> {
    let root = folder.read_dir().and_then(|_| folder.canonicalize());
    let root = root
        .map_err(|error| words!("its folder can't be read", "no se puede leer su carpeta").because(&trouble(&error)))?;
    let inside =
        |path: &Path| path.strip_prefix(&root).unwrap_or(path).iter().map(name_of).collect::<Vec<_>>().join("/");
    let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| is_visible(entry.file_name())) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = inside(error.path().unwrap_or(&root));
                gathering.pass_over(&path, &trouble(&error.into_io_error().unwrap_or_else(|| ErrorKind::Other.into())));
                continue;
            }
        };
        let (file, path) = (entry.path(), inside(entry.path()));
        if entry.path_is_symlink() && file.canonicalize().is_ok_and(|target| !target.starts_with(&root)) {
            if file.is_dir() || is_source_or_zip(&path) {
                let why = words!("it is a link out of the submission", "es un enlace que sale de la entrega");
                gathering.pass_over(&path, &why);
            }
        } else if !file.is_dir() {
            add_file(file, &path, gathering)?;
        }
    }
    Ok(())
}

fn add_file(file: &Path, path: &str, gathering: &mut Gathering) -> Result<(), Words> {
    let facts = match file.metadata() {
        Ok(facts) => facts,
        Err(error) => {
            let dangling =
                || words!("it is a link to something that doesn't exist", "es un enlace a algo que no existe");
            gathering.pass_over(path, &if file.is_symlink() { dangling() } else { trouble(&error) });
            return Ok(());
        }
    };
    let read = |limit: u64| -> io::Result<Vec<u8>> {
        // Opening a pipe would wait for ever.
        let opened = if facts.is_file() { File::open(file)? } else { return Err(ErrorKind::InvalidInput.into()) };
        let mut bytes = Vec::with_capacity(facts.len().min(limit) as usize);
        opened.take(limit).read_to_end(&mut bytes).map(|_| bytes)
    };
    gathering.add(path, facts.len(), |limit| read(limit).map_err(|error| trouble(&error)))
}
