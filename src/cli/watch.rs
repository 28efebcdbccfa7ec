//! `--watch`: does something again each time a file is saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::targets::has_source_extension;
use super::{Context, Exit};
use crate::diagnostic::{Words, words};
use crate::game::Guide;
use crate::report::Ink;
use crate::system::{Manifest, Stream, Workspace, interruption, is_visible};

/// An editor saves in several steps, and they are all over within this time.
const SETTLING: Duration = Duration::from_millis(80);
const MEDIA: [&str; 9] = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "mp3", "wav", "ogg"];

/// Hears files being saved, for as long as it is kept.
pub struct Saves {
    events: mpsc::Receiver<()>,
    _watcher: RecommendedWatcher,
}

impl Saves {
    /// Of a game's pictures, sounds and guide too.
    pub fn of_game(root: &Path) -> Result<Self, Words> {
        Self::watch(vec![root.to_owned()], is_part_of_game)
    }

    /// Whether a file has been saved since this was last asked.
    pub fn take(&self) -> bool {
        self.events.try_recv().inspect(|()| self.settle()).is_ok()
    }

    fn watch(roots: Vec<PathBuf>, matters: fn(&Path) -> bool) -> Result<Self, Words> {
        let refused = |error: notify::Error| {
            words!("the files can't be watched: {error}", "no se pueden vigilar los archivos: {error}")
        };
        let ((sender, events), watched) = (mpsc::channel(), roots.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| watched.iter().any(|root| is_save(&event, root, matters))) {
                let _ = sender.send(());
            }
        })
        .map_err(refused)?;
        roots.iter().try_for_each(|root| watcher.watch(root, RecursiveMode::Recursive)).map_err(refused)?;
        Ok(Self { events, _watcher: watcher })
    }

    fn settle(&self) {
        while self.events.recv_timeout(SETTLING).is_ok() {}
    }
}

/// It ends only with Ctrl-C, or when nobody reads the output any more.
pub fn repeat(
    workspaces: &[Workspace],
    context: &Context,
    run: impl Fn() -> Result<Exit, Words>,
) -> Result<Exit, Words> {
    let saves = Saves::watch(workspaces.iter().map(|workspace| workspace.root.clone()).collect(), is_source)?;
    let style = context.style(Stream::Error);
    let waiting =
        words!("Waiting for you to save a file. Ctrl-C ends.", "Esperando que guardes un archivo. Salís con Ctrl-C.");
    loop {
        if Stream::Output.takes_color() {
            Stream::Output.write(&format!("{}{}", Clear(ClearType::All), MoveTo(0, 0)));
        }
        let exit = run().unwrap_or_else(|refusal| context.refuse(&refusal));
        if exit == Exit::Interrupted || Stream::is_output_closed() {
            return Ok(exit);
        }
        Stream::Error.write_line(&style.paint(Ink::Faint, &style.say(&waiting)));
        if interruption::waiting(|| saves.events.recv()).is_err() {
            return Ok(exit);
        }
        saves.settle();
    }
}

/// Reading the files is an event too, and must not start another run.
fn is_save(event: &Event, root: &Path, matters: fn(&Path) -> bool) -> bool {
    let counts = |path: &Path| {
        let is_moved_folder = matches!(event.kind, EventKind::Modify(ModifyKind::Name(_))) && path.is_dir();
        path.iter().all(is_visible) && (matters(path) || is_moved_folder)
    };
    !matches!(event.kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)))
        && event.paths.iter().filter_map(|path| path.strip_prefix(root).ok()).any(counts)
}

fn is_source(path: &Path) -> bool {
    has_source_extension(path) || path.ends_with(Manifest::FILE)
}

fn is_part_of_game(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    is_source(path) || path.ends_with(Guide::FILE) || MEDIA.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
