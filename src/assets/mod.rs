//! A project's pictures and sounds, found by the names that its programs give them, and scenes painted with them.

mod canvas;
mod folder;
mod format;
mod lettering;
mod painter;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::RgbaImage;

use crate::diagnostic::{Words, words};
use crate::game::{Scene, Visual};
use folder::Folder;
pub use painter::{Painter, screenshot};

/// The largest file that is read: several minutes of uncompressed music.
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// The largest image that is decoded, at four bytes a pixel. The backdrops of real games reach 7000 × 3400.
pub const MAX_IMAGE_PIXELS: u64 = 8192 * 8192;
/// Decoded images are dropped once they take this much.
const MAX_CACHED_BYTES: usize = 512 << 20;
/// A game that makes up a name at each frame must fill neither the memory nor the screen.
const MAX_WARNINGS: usize = 100;
const MAX_CHECKED: usize = 10_000;

/// A folder of pictures and sounds. It can be shared between threads.
pub struct Assets {
    folder: Folder,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    pictures: HashMap<String, Option<Arc<RgbaImage>>>,
    cached_bytes: usize,
    checked: HashSet<String>,
    warned: HashSet<String>,
    warnings: Vec<Words>,
}

/// A file's bytes, with the media type that they really have, whatever its extension says.
pub struct Asset {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
}

/// Why a file can't be used.
#[derive(Debug, PartialEq, Eq)]
enum Flaw {
    Missing,
    Corrupt,
    TooHeavy,
    TooLarge { width: u32, height: u32 },
}

impl Assets {
    /// The files under a folder, which needn't exist.
    pub fn on_disk(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Folder::on_disk(folder.into()), memory: Mutex::default() }
    }

    /// The files under a folder that is built into the binary.
    pub fn embedded(folder: &'static include_dir::Dir<'static>) -> Self {
        Self { folder: Folder::embedded(folder), memory: Mutex::default() }
    }

    /// An image file, undecoded. Without one, there is a warning the first time.
    pub fn image(&self, name: &str) -> Option<Asset> {
        self.or_warn(name, self.folder.read(name).and_then(format::image))
    }

    /// A sound file. Without one, there is a warning the first time.
    pub fn sound(&self, name: &str) -> Option<Asset> {
        self.or_warn(name, self.folder.read(name).and_then(format::sound))
    }

    /// An image's pixels: the first frame, if it is animated.
    pub fn picture(&self, name: &str) -> Option<Arc<RgbaImage>> {
        if let Some(known) = self.memory().pictures.get(name) {
            return known.clone();
        }
        let picture = self.image(name).and_then(|file| self.or_warn(name, format::decode(&file.bytes))).map(Arc::new);
        let bytes = size_of::<RgbaImage>() + name.len() + picture.as_ref().map_or(4096, |picture| picture.len());
        let mut memory = self.memory();
        if memory.cached_bytes + bytes > MAX_CACHED_BYTES {
            memory.pictures.clear();
            memory.cached_bytes = 0;
        }
        memory.cached_bytes += bytes;
        memory.pictures.insert(name.to_owned(), picture.clone());
        picture
    }

    /// Warns of a scene's bad files, for a board that won't draw or play them all.
    pub fn check(&self, scene: &Scene) {
        let is_new = |name: &&str| {
            let checked = &mut self.memory().checked;
            checked.len() < MAX_CHECKED && !checked.contains(*name) && checked.insert((*name).to_owned())
        };
        let ground = scene.board_ground.as_deref().unwrap_or(&scene.ground);
        for name in scene.visuals.iter().filter_map(Visual::image_name).chain([ground]).filter(is_new) {
            self.image(name);
        }
        for name in scene.sounds.iter().map(|sound| sound.file.as_str()).filter(is_new) {
            self.sound(name);
        }
    }

    /// What has gone wrong since the last call, once for each file.
    pub fn take_warnings(&self) -> Vec<Words> {
        std::mem::take(&mut self.memory().warnings)
    }

    fn or_warn<T>(&self, name: &str, result: Result<T, Flaw>) -> Option<T> {
        let flaw = match result {
            Ok(found) => return Some(found),
            Err(Flaw::Missing) if name == Scene::DEFAULT_GROUND => return None,
            Err(flaw) => flaw,
        };
        let mut memory = self.memory();
        if memory.warned.len() < MAX_WARNINGS && memory.warned.insert(name.to_owned()) {
            memory.warnings.push(self.explain(name, &flaw));
        }
        None
    }

    fn explain(&self, name: &str, flaw: &Flaw) -> Words {
        let shown: String = name.chars().filter(|character| !character.is_control()).take(120).collect();
        let (folder, megabytes, megapixels) = (self.folder.name(), MAX_FILE_BYTES >> 20, MAX_IMAGE_PIXELS >> 20);
        match flaw {
            Flaw::Missing => match self.folder.closest(name) {
                Some(other) => words!(
                    "\"{shown}\" is not in the folder {folder}. Did you mean {other:?}?",
                    "\"{shown}\" no está en la carpeta {folder}. ¿Quisiste decir {other:?}?"
                ),
                None => {
                    words!("\"{shown}\" is not in the folder {folder}", "\"{shown}\" no está en la carpeta {folder}")
                }
            },
            Flaw::Corrupt => words!(
                "\"{shown}\" is damaged, or its format is not supported",
                "\"{shown}\" está dañado, o tiene un formato que no se puede usar"
            ),
            Flaw::TooHeavy => words!(
                "\"{shown}\" is over the limit of {megabytes} MiB",
                "\"{shown}\" supera el límite de {megabytes} MiB"
            ),
            Flaw::TooLarge { width, height } => words!(
                "\"{shown}\" is {width} × {height} pixels, over the limit of {megapixels} megapixels",
                "\"{shown}\" mide {width} × {height} píxeles y supera el límite de {megapixels} megapíxeles"
            ),
        }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
