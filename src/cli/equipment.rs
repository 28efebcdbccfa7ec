//! `--record`, `--replay` and `--trace`: what the command line attaches to a game, on whichever board it is played.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::arguments::Headless;
use super::{Context, Exit};
use crate::diagnostic::{Words, words};
use crate::engine::{Session, Tape};
use crate::game::{Game, Recorder, Recording};
use crate::report::{self, Style};
use crate::system::{Console, Existing, unreadable, unwritable, write_whole};
use crate::vm::Host;

/// Only the first game that it is attached to is recorded or replayed, since the tape starts with that world.
#[derive(Default)]
pub struct Equipment {
    record: RefCell<Option<PathBuf>>,
    replay: RefCell<Option<Recording>>,
    /// What the program reads before its board opens, if anyone will want it.
    start: RefCell<Option<Tape>>,
    /// Where the messages of each frame are drawn.
    pub tracing: RefCell<Option<(Console, Style)>>,
    /// Why the recording wasn't saved, the last time that it was tried.
    unsaved: Rc<Cell<Option<Words>>>,
}

impl Equipment {
    /// It is made before anything runs, so that a wrong file is told at once.
    pub fn new(arguments: &Headless) -> Result<Self, Words> {
        let replay = arguments.replay.as_deref().map(load).transpose()?;
        arguments.record.as_deref().map_or(Ok(()), check_replaceable)?;
        let start = replay.as_ref().map(|recording| Tape::playing(recording.start.clone()));
        let start = start.or(arguments.record.is_some().then(Tape::default));
        Ok(Self {
            record: arguments.record.clone().into(),
            replay: replay.into(),
            start: start.into(),
            ..Self::default()
        })
    }

    /// Runs code that comes before the board.
    pub fn start<T>(&self, session: &mut Session, work: impl FnOnce(&mut Session) -> T) -> T {
        match &mut *self.start.borrow_mut() {
            Some(tape) => session.with_tape(tape, work),
            None => work(session),
        }
    }

    pub fn attach(&self, game: &mut Game) {
        if let Some((mut console, style)) = self.tracing.borrow().clone() {
            game.trace(Box::new(move |trace| {
                if !trace.steps.is_empty() {
                    console.print(&report::trace(trace, style));
                }
            }));
        }
        self.replay.take().into_iter().for_each(|recording| game.replay(recording));
        if let Some(file) = self.record.take() {
            let recording = Recording::new(self.start.take().unwrap_or_default().into_readings());
            let unsaved = Rc::clone(&self.unsaved);
            let save = move |recording: &Recording| {
                let written = write_whole(&file, recording.to_text().as_bytes(), Existing::Replace);
                unsaved.set(written.err().map(|error| unwritable(&file, &error)));
            };
            game.record(Recorder::new(recording, Box::new(save)));
        }
    }

    /// Once the game has been dropped, says why there is no recording of it, if one was asked for.
    pub fn finish(&self, exit: Exit, context: &Context) -> Exit {
        if exit == Exit::Success && (self.record.borrow().is_some() || self.replay.borrow().is_some()) {
            context.warn(&words!(
                "no game was started, so there is nothing to record or to replay",
                "no empezó ningún juego, así que no hay nada para grabar ni para reproducir"
            ));
        }
        self.unsaved.take().map_or(exit, |why| exit.max(context.refuse(&why)))
    }
}

fn load(file: &Path) -> Result<Recording, Words> {
    let text = read(file).map_err(|error| unreadable(file, &error))?;
    Recording::parse(&text).map_err(|flaw| {
        let (file, (english, spanish)) = (file.display(), flaw.both());
        words!("{file} {english}", "{file} {spanish}")
    })
}

/// A slip such as `--record main.wpgm` must not cost the file, nor a wrong folder a whole game.
fn check_replaceable(file: &Path) -> Result<(), Words> {
    let folder = std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.to_owned())).unwrap_or_default();
    tempfile::tempfile_in(folder).map_err(|error| unwritable(file, &error))?;
    if file.exists() && !read(file).is_ok_and(|text| text.is_empty() || Recording::is_one(&text)) {
        let file = file.display();
        return Err(words!(
            "{file} is kept, because it isn't an earlier recording. Choose another name",
            "{file} queda como estaba, porque no es una grabación anterior. Elegí otro nombre"
        ));
    }
    Ok(())
}

fn read(file: &Path) -> io::Result<String> {
    match file.metadata()? {
        facts if !facts.is_file() => Err(io::ErrorKind::InvalidInput.into()),
        facts if facts.len() > Recording::MAX_FILE_BYTES => Err(io::ErrorKind::FileTooLarge.into()),
        _ => Ok(encoding_rs::UTF_8.decode(&std::fs::read(file)?).0.into_owned()),
    }
}
