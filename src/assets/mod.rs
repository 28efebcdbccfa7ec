//! A project's pictures and sounds, found by the names that its programs give them, and scenes painted with them.

mod canvas;
mod folder;
mod format;
mod lettering;
mod painter;
mod screenshot;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::RgbaImage;

use crate::diagnostic::{Words, words};
use crate::engine::classroom::Exercise;
use crate::game::Scene;
use folder::Folder;
pub use painter::Painter;
pub use screenshot::Screenshot;

/// Where a project keeps them, unless its `package.json` says otherwise.
pub const DEFAULT_FOLDER: &str = "assets";
/// The largest file that is read: several minutes of uncompressed music.
const MAX_FILE_BYTES: u64 = 64 << 20;
/// The largest image that is decoded, at four bytes a pixel. The backdrops of real games reach 7000 × 3400.
const MAX_IMAGE_PIXELS: u64 = 8192 * 8192;
/// Decoded images are dropped once they take this much.
const MAX_CACHED_BYTES: usize = 512 << 20;
/// A game that makes up a name at each frame must fill neither the memory nor the screen.
const MAX_WARNINGS: usize = 100;
const MAX_CHECKED: usize = 10_000;

/// The image that every project has.
const LOGO_NAME: &str = "wko.png";
const LOGO: &[u8] = include_bytes!("wko.png");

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
    /// Those of the names warned of that may yet be added to the folder.
    missing: Vec<String>,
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

    /// Also takes a name as a path from a project's root, before looking for it in the folder.
    pub fn or_under(self, root: &Path) -> Self {
        Self { folder: self.folder.or_under(root), ..self }
    }

    /// Files by their paths in a folder that is on no disk.
    pub fn in_memory(folder: &str, files: impl Iterator<Item = (String, Arc<[u8]>)>) -> Self {
        Self { folder: Folder::in_memory(folder, files), memory: Mutex::default() }
    }

    pub fn of_exercise(exercise: &Exercise) -> Self {
        let inside = |(path, bytes): (String, &[u8])| Some((path.strip_prefix("assets/")?.to_owned(), bytes.into()));
        Self::in_memory(DEFAULT_FOLDER, exercise.files().into_iter().filter_map(inside))
    }

    /// An image file, undecoded. Without one, there is a warning the first time.
    pub fn image(&self, name: &str) -> Option<Asset> {
        self.or_warn(name, None, self.read_image(name))
    }

    /// A sound file. Without one, there is a warning the first time.
    pub fn sound(&self, name: &str) -> Option<Asset> {
        self.or_warn(name, None, self.read_sound(name))
    }

    /// An image's pixels: the first frame, if it is animated.
    pub fn picture(&self, name: &str) -> Option<Arc<RgbaImage>> {
        if let Some(known) = self.memory().pictures.get(name) {
            return known.clone();
        }
        let picture =
            self.image(name).and_then(|file| self.or_warn(name, None, format::decode(&file.bytes))).map(Arc::new);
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
        for visual in &scene.visuals {
            if let Some(name) = visual.image_name().filter(is_new) {
                let asker = visual.kind.map_or_else(|| "image()".to_owned(), |kind| format!("{kind}.image()"));
                self.or_warn(name, Some(&asker), self.read_image(name));
            }
        }
        let (ground, asker) = match &scene.board_ground {
            Some(backdrop) => (backdrop.as_str(), "game.boardGround(...)"),
            None => (scene.ground.as_str(), "game.ground(...)"),
        };
        if !ground.is_empty() && is_new(&ground) {
            self.or_warn(ground, Some(asker), self.read_image(ground));
        }
        for name in scene.sounds.iter().map(|sound| sound.file.as_str()).filter(is_new) {
            self.or_warn(name, Some("game.sound(...)"), self.read_sound(name));
        }
    }

    /// Whether a file that was missing has been added since this was last asked.
    pub fn take_arrival(&self) -> bool {
        let Memory { pictures, missing, .. } = &mut *self.memory();
        let arrived: Vec<String> = missing.extract_if(.., |name| self.folder.has(name)).collect();
        arrived.iter().for_each(|name| _ = pictures.remove(name));
        !arrived.is_empty()
    }

    /// What has gone wrong since the last call, once for each file.
    pub fn take_warnings(&self) -> Vec<Words> {
        std::mem::take(&mut self.memory().warnings)
    }

    fn read_image(&self, name: &str) -> Result<Asset, Flaw> {
        let built_in = |flaw| if flaw == Flaw::Missing && name == LOGO_NAME { Ok(LOGO.to_vec()) } else { Err(flaw) };
        self.folder.read(name).or_else(built_in).and_then(format::image)
    }

    fn read_sound(&self, name: &str) -> Result<Asset, Flaw> {
        self.folder.read(name).and_then(format::sound)
    }

    fn or_warn<T>(&self, name: &str, asker: Option<&str>, result: Result<T, Flaw>) -> Option<T> {
        let flaw = match result {
            Ok(found) => return Some(found),
            Err(Flaw::Missing) if name == Scene::DEFAULT_GROUND => return None,
            Err(flaw) => flaw,
        };
        let mut memory = self.memory();
        if memory.warned.len() < MAX_WARNINGS && memory.warned.insert(name.to_owned()) {
            memory.warnings.push(self.explain(name, asker, &flaw));
            memory.missing.extend((flaw == Flaw::Missing).then(|| name.to_owned()));
        }
        None
    }

    fn explain(&self, name: &str, asker: Option<&str>, flaw: &Flaw) -> Words {
        let shown: String = name.chars().filter(|character| !character.is_control()).take(120).collect();
        let (folder, megabytes, megapixels) = (self.folder.name(), MAX_FILE_BYTES >> 20, MAX_IMAGE_PIXELS >> 20);
        let subject = match asker {
            Some(asker) => words!("\"{shown}\", asked for by {asker},", "\"{shown}\", que pide {asker},"),
            None => Words::verbatim(&format!("\"{shown}\"")),
        };
        let (english, spanish) = subject.both();
        match flaw {
            Flaw::Missing => match self.folder.closest(name) {
                Some(other) => words!(
                    "{english} is not in the folder {folder}. Did you mean {other:?}?",
                    "{spanish} no está en la carpeta {folder}. ¿Quisiste decir {other:?}?"
                ),
                None => words!("{english} is not in the folder {folder}", "{spanish} no está en la carpeta {folder}"),
            },
            Flaw::Corrupt => words!(
                "{english} is damaged, or its format is not supported",
                "{spanish} está dañado, o tiene un formato que no se puede usar"
            ),
            Flaw::TooHeavy => {
                words!(
                    "{english} is over the limit of {megabytes} MiB",
                    "{spanish} supera el límite de {megabytes} MiB"
                )
            }
            Flaw::TooLarge { width, height } => words!(
                "{english} is {width} × {height} pixels, over the limit of {megapixels} megapixels",
                "{spanish} mide {width} × {height} píxeles y supera el límite de {megapixels} megapíxeles"
            ),
        }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
