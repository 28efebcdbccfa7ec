//! Finds what a game is drawn with, and plays one without a screen.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::arguments::{Format, Headless};
use super::equipment::Equipment;
use super::{Context, Exit};
use crate::assets::{self, Assets, Screenshot};
use crate::diagnostic::{Words, words};
use crate::engine::Session;
use crate::engine::classroom::Exercise;
use crate::game::{Game, Guide, Playlist};
use crate::report::json;
use crate::system::{Existing, Manifest, Stream, read_start, unwritable, write_whole};
use crate::terminal;

/// A game's pictures and sounds, and its notes for the board.
#[derive(Clone)]
pub struct Scenery {
    pub assets: Arc<Assets>,
    pub guide: Guide,
}

impl Scenery {
    pub fn of_project(root: &Path, manifest: &Manifest, asked: Option<&Path>, context: &Context) -> Self {
        let folder = match asked {
            // The official tool takes it from the project's folder, and a shell completes it from the current one.
            Some(asked) if asked.is_dir() && !root.join(asked).is_dir() => asked.to_owned(),
            Some(asked) => root.join(asked),
            None => root.join(manifest.resource_folder.as_deref().unwrap_or(assets::DEFAULT_FOLDER)),
        };
        let guide = read_start(&root.join(Guide::FILE)).ok();
        let assets = Assets::on_disk(folder);
        let assets = if asked.is_none() && manifest.resource_folder.is_none() { assets.or_under(root) } else { assets };
        Self { assets: Arc::new(assets), guide: guide_in(guide.as_deref(), context) }
    }

    pub fn of_exercise(exercise: &'static Exercise, context: &Context) -> Self {
        Self { assets: Arc::new(Assets::of_exercise(exercise)), guide: guide_in(exercise.file(Guide::FILE), context) }
    }
}

fn guide_in(file: Option<&[u8]>, context: &Context) -> Guide {
    Guide::read(file, context.settings.language, |problem| context.warn(&problem))
}

/// What `--headless` asks for.
pub struct Simulation {
    playlist: Playlist,
    screenshot: Option<PathBuf>,
    format: Format,
}

impl Simulation {
    /// It is made before anything runs, so that a wrong key is told at once.
    pub fn new(arguments: &Headless) -> Result<Option<Self>, Words> {
        let playlist = Playlist::parse(arguments.keys.as_deref().unwrap_or_default())?;
        let screenshot = arguments.screenshot.clone();
        // A slip such as `--screenshot main.wpgm` must not cost the file.
        if screenshot.as_ref().is_some_and(|file| !file.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"))) {
            return Err(words!(
                "a screenshot's name has to end in .png",
                "el nombre de la captura tiene que terminar en .png"
            ));
        }
        Ok(arguments.headless.then_some(Self { playlist, screenshot, format: arguments.format }))
    }

    pub fn play(
        self,
        session: &mut Session,
        scenery: &Scenery,
        equipment: &Equipment,
        context: &Context,
    ) -> Result<Exit, Words> {
        let mut game = Game::as_it_stands(scenery.guide.clone());
        equipment.attach(&mut game);
        let played = game.play(session, &self.playlist);
        context.show_survived(&game.take_failures());
        if played.is_ok() {
            game.take_notices().iter().for_each(|notice| context.warn(notice));
        }
        let scene = match played {
            Ok(scene) => scene,
            Err(halt) => return context.halt(halt),
        };
        Stream::Output.write(&match self.format {
            Format::Json => json::document(&scene.to_json()),
            Format::Text => terminal::text_frame(&scene, context.settings.language),
        });
        scenery.assets.check(&scene);
        let screenshot = self.screenshot.as_ref().map(|file| (file, Screenshot::take(&scene, &scenery.assets)));
        scenery.assets.take_warnings().iter().for_each(|warning| context.warn(warning));
        if let Some((file, screenshot)) = screenshot {
            save(&screenshot?, file)?;
        }
        Ok(Exit::Success)
    }
}

/// A slip such as `--screenshot assets/player.png` must not cost the picture.
fn save(screenshot: &Screenshot, file: &Path) -> Result<(), Words> {
    if file.is_file() && !std::fs::read(file).is_ok_and(|old| screenshot.may_replace(&old)) {
        let file = file.display();
        return Err(words!(
            "{file} is kept, because it isn't an earlier screenshot. Choose another name, or delete it first",
            "{file} queda como estaba, porque no es una captura anterior. Elegí otro nombre, o borralo antes"
        ));
    }
    write_whole(file, &screenshot.file, Existing::Replace).map_err(|error| unwritable(file, &error))
}
