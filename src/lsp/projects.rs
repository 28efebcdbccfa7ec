//! Keeps a [`Codebase`] for each project that the editor has to do with, from its open texts and from the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};

use super::addresses::Address;
use super::positions;
use crate::ide::{Codebase, Document};
use crate::source::{self, Source};
use crate::system::{self, Manifest, Reach, SourceFiles, is_source_name, name_of};

/// For an editor that doesn't say when files change, the disk is left alone this many times as long as reading it took.
const REST_PER_READING: u32 = 20;

#[derive(Default)]
pub struct Projects {
    /// Those that the editor has open.
    folders: BTreeSet<PathBuf>,
    texts: BTreeMap<Address, OpenText>,
    all: BTreeMap<Root, Project>,
    /// The project of each file, and its path there.
    homes: BTreeMap<Address, (Root, String)>,
    next_reading: Option<Instant>,
}

struct OpenText {
    /// As the editor spells it.
    uri: Uri,
    version: i32,
    /// Its lines end in `\n`, which moves no position.
    text: String,
    line_end: &'static str,
}

/// What makes some files one project.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Root {
    /// The nearest folder with a `package.json`.
    Manifest(PathBuf),
    /// Else a folder that is open in the editor.
    Folder(PathBuf),
    /// Else the folder that a file is in.
    Beside(PathBuf),
    /// A text that is in no folder, is not named as source, or is a copy of the library's.
    Alone(Address),
}

pub struct Project {
    pub codebase: Codebase,
    pub folder: Option<PathBuf>,
    addresses: BTreeMap<String, Address>,
}

impl Root {
    fn folder(&self) -> Option<&Path> {
        match self {
            Self::Manifest(folder) | Self::Folder(folder) | Self::Beside(folder) => Some(folder),
            Self::Alone(_) => None,
        }
    }
}

impl Project {
    /// The path that a file or a folder has in the project, or would have.
    pub fn path_of(&self, address: &Address) -> Option<String> {
        let inside = address.path()?.strip_prefix(self.folder.as_ref()?).ok()?;
        Some(inside.iter().map(name_of).collect::<Vec<_>>().join("/"))
    }

    pub fn address_of(&self, source: &Arc<Source>) -> Option<Address> {
        if self.codebase.has(source) { self.addresses.get(&source.path).cloned() } else { Address::of_embedded(source) }
    }
}

impl Projects {
    pub fn change_folders(&mut self, added: Vec<Address>, removed: Vec<Address>) {
        self.folders.retain(|folder| removed.iter().all(|it| it.path() != Some(folder)));
        self.folders.extend(added.iter().filter_map(Address::path).map(Path::to_owned));
    }

    /// The text joins its project at the next [`Self::read_disk`].
    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) -> Address {
        let (address, line_end) = (Address::of(uri.as_str()), source::line_end_of(&text));
        self.texts.insert(
            address.clone(),
            OpenText { uri, version, text: source::with_plain_line_ends(text.into()), line_end },
        );
        address
    }

    pub fn close(&mut self, uri: &Uri) {
        self.texts.remove(&Address::of(uri.as_str()));
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Option<Address> {
        let address = Address::of(params.text_document.uri.as_str());
        let open = self.texts.get_mut(&address)?;
        open.version = params.text_document.version;
        for change in params.content_changes {
            if change.text.contains(['\r', '\n']) && (change.range.is_none() || !open.text.contains('\n')) {
                open.line_end = source::line_end_of(&change.text);
            }
            let replaced = change.range.map_or(0..open.text.len(), |range| positions::span(&open.text, range).range());
            open.text.replace_range(replaced, &source::with_plain_line_ends(change.text.into()));
        }
        let (root, path) = self.homes.get(&address)?;
        self.all.get_mut(root)?.codebase.set(Source::new(path, open.text.as_str()));
        Some(address)
    }

    pub fn is_disk_due(&self) -> bool {
        self.next_reading.is_none_or(|next| next <= Instant::now())
    }

    /// Finds the projects and their files anew. Answers whether anything changed.
    pub fn read_disk(&mut self) -> bool {
        let started = Instant::now();
        let found = self.find_files();
        self.next_reading = Some(Instant::now() + started.elapsed() * REST_PER_READING);
        let (known, mut has_changed) = (std::mem::take(&mut self.homes), false);
        self.all.retain(|root, _| found.contains_key(root));
        for (root, files) in found {
            let project = self.all.entry(root.clone()).or_insert_with(|| Project {
                codebase: if matches!(root, Root::Manifest(_)) { Codebase::project() } else { Codebase::loose() },
                folder: root.folder().map(Path::to_owned),
                addresses: BTreeMap::new(),
            });
            project.addresses.clear();
            for (address, on_disk) in files {
                let path = project.path_of(&address).unwrap_or_else(|| name_when_alone(&address));
                let open = self.texts.get(&address).map(|open| Source::new(&path, open.text.as_str()));
                has_changed |= open.or(on_disk).is_some_and(|source| project.codebase.set(source));
                project.addresses.insert(path.clone(), address.clone());
                self.homes.insert(address, (root.clone(), path));
            }
            project.codebase.retain(|path| project.addresses.contains_key(path));
        }
        has_changed || known != self.homes
    }

    /// The files of each project, with what the disk has for them. A project inside another is not part of it.
    fn find_files(&self) -> BTreeMap<Root, BTreeMap<Address, Option<Arc<Source>>>> {
        let mut found: BTreeMap<Root, BTreeMap<_, _>> =
            self.folders.iter().map(|it| (self.root_of(it), <_>::default())).collect();
        for address in self.texts.keys() {
            let is_source = |path: &&Path| is_source_name(&path.to_string_lossy()) && !address.is_embedded();
            let folder = address.path().filter(is_source).and_then(Path::parent);
            let root = folder.map_or_else(|| Root::Alone(address.clone()), |folder| self.root_of(folder));
            found.entry(root).or_default().insert(address.clone(), None);
        }
        let (mut pending, mut roots): (Vec<Root>, _) = (found.keys().cloned().collect(), BTreeMap::new());
        while let Some(root) = pending.pop() {
            let reach = if matches!(root, Root::Beside(_)) { Reach::Mentioned } else { Reach::Nearby };
            let Some(Ok(mut files)) = root.folder().map(|folder| SourceFiles::under(folder, reach)) else { continue };
            for source in files.sources {
                let Some(file) = files.on_disk.remove(&source.path) else { continue };
                let folder = file.parent().unwrap_or(&file);
                let home = roots.entry(folder.to_owned()).or_insert_with(|| self.root_of(folder));
                if *home == root || matches!((&root, &*home), (Root::Beside(_), Root::Beside(_))) {
                    found.entry(root.clone()).or_default().insert(Address::OnDisk(file), Some(source));
                } else if !found.contains_key(home) && self.is_in_sight(&file) {
                    found.insert(home.clone(), BTreeMap::new());
                    pending.push(home.clone());
                }
            }
        }
        found
    }

    fn root_of(&self, folder: &Path) -> Root {
        let manifest = folder.ancestors().find(|it| it.join(Manifest::FILE).is_file());
        let open = || folder.ancestors().find(|it| self.folders.contains(*it)).map(|it| Root::Folder(it.into()));
        manifest.map(|it| Root::Manifest(it.into())).or_else(open).unwrap_or_else(|| Root::Beside(folder.into()))
    }

    fn is_in_sight(&self, file: &Path) -> bool {
        self.folders.iter().any(|folder| file.starts_with(folder))
    }

    pub fn all(&self) -> impl Iterator<Item = &Project> {
        self.all.values()
    }

    pub fn find(&self, address: &Address) -> Option<(&Project, Document<'_>)> {
        let (root, path) = self.homes.get(address)?;
        let project = self.all.get(root)?;
        Some((project, project.codebase.document(path)?))
    }

    /// The files whose problems are shown, the open ones first: of one file's project, or of all.
    pub fn shown(&self, beside: Option<&Address>) -> Vec<Address> {
        let root = beside.and_then(|address| self.homes.get(address)).map(|(root, _)| root);
        let in_project = self.homes.iter().filter(|(_, (home, _))| root.is_none_or(|root| root == home));
        let mut shown: Vec<Address> = in_project.map(|(it, _)| it).filter(|it| self.is_shown(it)).cloned().collect();
        shown.sort_by_key(|address| !self.texts.contains_key(address));
        shown
    }

    pub fn is_shown(&self, address: &Address) -> bool {
        match self.homes.get(address) {
            None => false,
            Some((Root::Alone(_), _)) => !address.is_embedded(),
            Some((Root::Beside(_), _)) => self.texts.contains_key(address),
            Some((Root::Manifest(_) | Root::Folder(_), _)) => true,
        }
    }

    pub fn uri(&self, address: &Address) -> Option<Uri> {
        self.texts.get(address).map(|open| open.uri.clone()).or_else(|| address.uri())
    }

    pub fn version(&self, address: &Address) -> Option<i32> {
        self.texts.get(address).map(|open| open.version)
    }

    pub fn line_end(&self, address: &Address) -> &'static str {
        let saved = || Some(source::line_end_of(&String::from_utf8_lossy(&system::read_start(address.path()?).ok()?)));
        self.texts.get(address).map(|open| open.line_end).or_else(saved).unwrap_or("\n")
    }
}

/// It keeps the extension that tells a test from a script.
fn name_when_alone(address: &Address) -> String {
    let whole = match address {
        Address::OnDisk(path) => path.to_string_lossy().to_lowercase(),
        Address::Other(uri) => uri.to_lowercase(),
    };
    let extension = [".wtest", ".wpgm"].into_iter().find(|extension| whole.ends_with(extension));
    format!("untitled{}", extension.unwrap_or(".wlk"))
}
