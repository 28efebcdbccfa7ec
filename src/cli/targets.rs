//! Finds the projects that the paths on a command line belong to.

use std::path::{Path, PathBuf};

use super::{Context, missing};
use crate::diagnostic::{Words, words};
use crate::system::{Loaded, Manifest, Workspace, is_source_name};

impl Context {
    /// The project that `-p` names, else the one in the current folder.
    pub fn workspace(&self) -> Result<Workspace, Words> {
        let root = self.project.as_deref().unwrap_or(Path::new("."));
        if root.is_dir() { Ok(Workspace::at(root)) } else { Err(missing::folder(root)) }
    }

    /// Where a path is, from the project that `-p` names or else from the current folder.
    pub fn locate(&self, path: &Path) -> Option<PathBuf> {
        self.project.iter().map(|root| root.join(path)).chain([path.to_owned()]).find(|path| path.exists())
    }

    /// Whether an argument is meant as a path, and not as a filter or as a program's name.
    pub fn is_path(&self, argument: &Path) -> bool {
        has_source_extension(argument)
            || self.locate(argument).is_some_and(|it| it.is_dir() || it.extension().is_some())
    }

    /// The project of one file or folder, which is then the one named in it.
    pub fn workspace_of(&self, path: &Path) -> Result<Workspace, Words> {
        Ok(self.workspaces(&[path.to_owned()])?.remove(0))
    }

    /// The projects of some paths, each with its own among them. With no path, the one project.
    pub fn workspaces(&self, paths: &[PathBuf]) -> Result<Vec<Workspace>, Words> {
        let mut workspaces = Vec::new();
        if paths.is_empty() || self.project.is_some() {
            workspaces.push(self.workspace()?);
        }
        for path in paths {
            let path = self.source_at(path)?;
            let own = if self.project.is_some() { self.workspace()? } else { project_around(&path) };
            let index = workspaces.iter().position(|known| known.root == own.root).unwrap_or_else(|| {
                workspaces.push(own);
                workspaces.len() - 1
            });
            workspaces[index].name(&path);
        }
        Ok(workspaces)
    }

    /// The folder or the source file that a path names.
    pub fn source_at(&self, path: &Path) -> Result<PathBuf, Words> {
        let expected = || self.project.as_ref().map_or_else(|| path.to_owned(), |root| root.join(path));
        let found = self.locate(path).ok_or_else(|| missing::file(&expected()))?;
        if found.is_dir() || has_source_extension(&found) {
            return Ok(found);
        }
        let path = path.display();
        Err(words!("{path} is not a .wlk, .wtest or .wpgm file", "{path} no es un archivo .wlk, .wtest ni .wpgm"))
    }
}

/// In a project with no `package.json`, `wlk test tests` and `wlk repl src/aves.wlk` name a part whose imports start
/// from the current folder.
fn project_around(path: &Path) -> Workspace {
    let (own, current) = (Workspace::around(path), Workspace::loose(Path::new(".")));
    let is_loose_part =
        !own.root.join(Manifest::FILE).exists() && own.root != current.root && own.root.starts_with(&current.root);
    let is_whole = |it: Loaded| {
        !it.project.program.reachable_from(&it.chosen).into_iter().any(|file| it.project.has_dangling_import(file))
    };
    let loads_whole = |workspace: &Workspace| {
        let mut workspace = workspace.clone();
        workspace.name(path);
        workspace.load().is_ok_and(is_whole)
    };
    if is_loose_part && !loads_whole(&own) && loads_whole(&current) { current } else { own }
}

pub fn has_source_extension(path: &Path) -> bool {
    is_source_name(&path.to_string_lossy().to_lowercase())
}
