//! A project's files in memory, and the ways that they come and go: as a folder, a zip or an example.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use wasm_bindgen::prelude::wasm_bindgen;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::language_of;
use crate::archive::Gathering;
use crate::assets::{self, Asset, Assets};
use crate::diagnostic::{Words, words};
use crate::engine::classroom::EXERCISES;
use crate::grading::unwrap_folders;
use crate::source::{self, Source, is_source_name};
use crate::starter::{self, MANIFEST};

static DEMOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/demos");

/// The files that are worth editing beside source.
const TEXT_ENDINGS: [&str; 4] = [".json", ".md", ".toml", ".txt"];
/// A longer one is data, and would take the browser's storage from the code.
const MAX_OTHER_TEXT_BYTES: usize = 100_000;

/// By their paths, with `/`.
pub type Files = BTreeMap<String, Arc<[u8]>>;

#[wasm_bindgen]
pub struct File {
    pub(super) path: String,
    pub(super) bytes: Arc<[u8]>,
    media_type: &'static str,
}

#[wasm_bindgen]
impl File {
    #[wasm_bindgen(constructor)]
    pub fn new(path: String, bytes: &[u8]) -> Self {
        Self { path, bytes: bytes.into(), media_type: "" }
    }

    pub fn path(&self) -> String {
        self.path.clone()
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.bytes.to_vec()
    }

    /// Its text, in whatever encoding it was saved, if it is one to edit.
    pub fn text(&self) -> Option<String> {
        let is_note = self.bytes.len() <= MAX_OTHER_TEXT_BYTES && TEXT_ENDINGS.iter().any(|it| self.path.ends_with(it));
        (is_note || is_source_name(&self.path)).then(|| source::decode(String::new(), &self.bytes).text.clone())
    }

    #[wasm_bindgen(js_name = mediaType)]
    pub fn media_type(&self) -> String {
        self.media_type.to_owned()
    }
}

impl File {
    pub(super) fn of_asset(Asset { bytes, media_type }: Asset) -> Self {
        Self { path: String::new(), bytes: bytes.into(), media_type }
    }
}

/// An exercise, a demo, or for `new` what `wlk init` writes. There are no files for any other name.
#[wasm_bindgen]
pub fn example(name: &str, is_spanish: bool) -> Vec<File> {
    let demo = format!("{name}.wlk");
    match EXERCISES.iter().find(|exercise| exercise.name == name) {
        Some(exercise) => exercise.files().into_iter().map(|(path, bytes)| File::new(path, bytes)).collect(),
        None if name == "new" => {
            let files = starter::files(None, "", false, language_of(is_spanish)).unwrap_or_default();
            files.into_iter().map(|(path, bytes)| File::new(path, &bytes)).collect()
        }
        None => Vec::from_iter(DEMOS.get_file(&demo).map(|file| File::new(demo.clone(), file.contents()))),
    }
}

/// The project in some files, which may be zips, without the folders that wrap it. It is taken whole, or refused.
#[wasm_bindgen]
pub fn gather(files: Vec<File>, is_spanish: bool) -> Result<Vec<File>, String> {
    let heading = words!("That can't be opened", "No se puede abrir");
    gathered(files).map_err(|why| heading.because(&why).get(language_of(is_spanish)).to_owned())
}

fn gathered(files: Vec<File>) -> Result<Vec<File>, Words> {
    let mut gathering = Gathering::new(|_| true);
    for File { path, bytes, .. } in files {
        gathering.add(&path, bytes.len() as u64, |_| Ok(bytes.to_vec()))?;
    }
    let found = gathering.finish()?;
    if let Some(unread) = found.unread.into_iter().next() {
        return Err(unread);
    }
    if !found.files.keys().any(|path| is_source_name(path)) {
        return Err(words!(
            "it has no .wlk, .wtest or .wpgm file, loose or in a .zip",
            "no tiene ningún archivo .wlk, .wtest ni .wpgm, suelto o en un .zip"
        ));
    }
    // Of the other files, only where they are counts.
    let source = |(path, bytes): (&String, &Vec<u8>)| match is_source_name(path) {
        true => source::decode(path.clone(), bytes),
        false => Source::new(path, ""),
    };
    let mut sources: Vec<_> = found.files.iter().map(source).collect();
    if let Some(path) = sources.iter().find(|source| source.is_too_long()).map(|source| &source.path) {
        return Err(words!("{path} is too long", "{path} es demasiado largo"));
    }
    unwrap_folders(&mut sources, |_| false);
    Ok(sources.iter().zip(found.files.values()).map(|(source, bytes)| File::new(source.path.clone(), bytes)).collect())
}

/// A zip with the files at its top.
#[wasm_bindgen]
pub fn pack(files: Vec<File>) -> Result<Vec<u8>, String> {
    let write = || -> zip::result::ZipResult<_> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for file in files {
            zip.start_file(file.path, SimpleFileOptions::DEFAULT)?;
            zip.write_all(&file.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().map_err(|error| error.to_string())
}

/// Those under the folder that `package.json` names, or else all of the project's.
pub fn assets(files: &Files) -> Assets {
    let manifest = files.get(MANIFEST).and_then(|bytes| serde_json::from_slice::<serde_json::Value>(bytes).ok());
    let named = manifest.as_ref().and_then(|json| json["resourceFolder"].as_str());
    let folder = named.map_or("", |folder| folder.trim_start_matches("./").trim_matches(['.', '/']));
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let inside =
        files.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(&prefix)?.to_owned(), Arc::clone(bytes))));
    Assets::in_memory(if folder.is_empty() { assets::DEFAULT_FOLDER } else { folder }, inside)
}
