//! Where a project is on the disk. It can be loaded again and again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::folder::{path_in_project, unreadable};
use super::{Manifest, Reach, SourceFiles};
use crate::diagnostic::{Diagnostic, ProblemCode, Words, words};
use crate::engine::project::Project;
use crate::program::FileId;
use crate::source::{Place, Source, Span};

/// A project's folder, with the files and folders in it that the user named.
#[derive(Clone, Debug)]
pub struct Workspace {
    pub root: PathBuf,
    named: Vec<Named>,
    reach: Reach,
    takes_named_as_scripts: bool,
}

#[derive(Clone, Debug)]
struct Named {
    on_disk: PathBuf,
    /// Its path in the project. A folder's is empty or ends in `/`.
    path: String,
}

/// A project as it stood on the disk.
pub struct Loaded {
    pub project: Project,
    /// The files that the user named, or that are in the folders named. All of them, if nothing was named.
    pub chosen: Vec<FileId>,
    pub manifest: Manifest,
    /// Where each source file is, by its path in the project.
    pub on_disk: BTreeMap<String, PathBuf>,
    /// Warnings about what is not source.
    pub warnings: Vec<Diagnostic>,
}

impl Workspace {
    /// The project in a folder.
    pub fn at(root: &Path) -> Self {
        Self { root: real(root), named: Vec::new(), reach: Reach::Everything, takes_named_as_scripts: true }
    }

    /// A folder that may be a project, or all of somebody's home.
    pub fn loose(root: &Path) -> Self {
        Self { reach: Reach::Nearby, ..Self::at(root) }
    }

    /// The project of a file or a folder: the nearest folder with a `package.json`, else the folder that it is or is in.
    pub fn around(target: &Path) -> Self {
        let target = real(target);
        let own = if target.is_dir() { &target } else { target.parent().unwrap_or(&target) };
        match own.ancestors().find(|folder| folder.join(Manifest::FILE).is_file()) {
            Some(root) => Self::at(root),
            None => Self { reach: Reach::Mentioned, ..Self::at(own) },
        }
    }

    /// Adds a file or a folder that the user named.
    pub fn name(&mut self, target: &Path) {
        let on_disk = real(target);
        let mut path = path_in_project(&on_disk, Some(&self.root));
        if on_disk.is_dir() && !path.is_empty() {
            path.push('/');
        }
        // Windows takes `AVES.WLK` for a `.wlk`, and so does whoever named it.
        if let Some(dot) = path.rfind('.').filter(|_| !on_disk.is_dir()) {
            path[dot..].make_ascii_lowercase();
        }
        if !path.ends_with(".wlk") && self.reach == Reach::Mentioned {
            self.reach = Reach::Everything;
        }
        self.named.push(Named { on_disk, path });
    }

    /// A named `.wlk` is then a file of definitions, and an entry may import what no file does.
    pub fn for_prompt(self) -> Self {
        let reach = if self.reach == Reach::Mentioned { Reach::Nearby } else { self.reach };
        Self { takes_named_as_scripts: false, reach, ..self }
    }

    pub fn load(&self) -> Result<Loaded, Words> {
        let mut found = SourceFiles::under(&self.root, self.reach).map_err(|error| unreadable(&self.root, &error))?;
        for file in self.named.iter().filter(|named| !named.is_folder()) {
            found.include(&file.on_disk, &file.path);
        }
        let mut manifest = Manifest::of(&self.root);
        let mut warnings: Vec<Diagnostic> = manifest.problem.take().into_iter().collect();
        warnings.extend(found.unlisted.iter().map(unlisted));
        warnings.extend(found.saved_as_text.iter().map(|path| saved_as_text(path)));
        let is_named = |path: &str| self.named.iter().any(|named| named.path == path);
        let on_disk = std::mem::take(&mut found.on_disk);
        let project = Project::link(found.into_units(|path| self.takes_named_as_scripts && is_named(path)));
        let is_chosen = |&file: &FileId| {
            let path = project.path(file);
            let is_in = |named: &Named| named.is_folder() && path.starts_with(&named.path);
            self.named.is_empty() || is_named(path) || self.named.iter().any(is_in)
        };
        let chosen = project.files.iter().copied().filter(is_chosen).collect();
        Ok(Loaded { project, chosen, manifest, on_disk, warnings })
    }
}

impl Named {
    fn is_folder(&self) -> bool {
        self.path.is_empty() || self.path.ends_with('/')
    }
}

fn unlisted((path, why): &(String, Words)) -> Diagnostic {
    let message = words!("this folder can't be read", "no se puede leer esta carpeta").because(why);
    Diagnostic::warning(ProblemCode::UnreadableFile, Place::new(&Source::new(path, ""), Span::at(0)), message)
}

fn saved_as_text(path: &str) -> Diagnostic {
    let meant = path.trim_end_matches(".txt");
    let message =
        words!("this file isn't read: its name ends in .txt", "este archivo no se lee: su nombre termina en .txt");
    Diagnostic::warning(ProblemCode::SavedAsText, Place::new(&Source::new(path, ""), Span::at(0)), message).with_hint(
        words!(
            "Rename it to {meant}. Notepad adds that ending, and Windows hides it.",
            "Cambiale el nombre a {meant}. El Bloc de notas agrega esa terminación, y Windows la oculta."
        ),
    )
}

/// A path with no `..` and no links, so that two can be compared. A link to a file stays where the user put it.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if path.is_symlink() && !path.is_dir() => {
            dunce::canonicalize(folder).map(|folder| folder.join(name))
        }
        _ => dunce::canonicalize(&path),
    };
    real.unwrap_or(path)
}
