//! `wlk test --watch`: does something again each time a source file is saved.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode, Watcher};

use super::targets::has_source_extension;
use super::{Context, Exit};
use crate::diagnostic::{Words, words};
use crate::report::Ink;
use crate::system::{Manifest, Stream, Workspace, interruption, is_visible};

/// An editor saves in several steps, and they are all over within this time.
const SETTLING: Duration = Duration::from_millis(80);

/// It ends only with Ctrl-C, or when nobody reads the output any more.
pub fn repeat(
    workspaces: &[Workspace],
    context: &Context,
    run: impl Fn() -> Result<Exit, Words>,
) -> Result<Exit, Words> {
    let refused = |error: notify::Error| {
        words!("the files can't be watched: {error}", "no se pueden vigilar los archivos: {error}")
    };
    let (sender, saves) = mpsc::channel();
    let roots: Vec<_> = workspaces.iter().map(|workspace| workspace.root.clone()).collect();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| roots.iter().any(|root| changes_source(&event, root))) {
            let _ = sender.send(());
        }
    })
    .map_err(refused)?;
    for workspace in workspaces {
        watcher.watch(&workspace.root, RecursiveMode::Recursive).map_err(refused)?;
    }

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
        if interruption::waiting(|| saves.recv()).is_err() {
            return Ok(exit);
        }
        while saves.recv_timeout(SETTLING).is_ok() {}
    }
}

/// Reading the files is an event too, and must not start another run.
fn changes_source(event: &Event, root: &Path) -> bool {
    let is_source = |path: &Path| {
        let is_moved_folder = matches!(event.kind, EventKind::Modify(ModifyKind::Name(_))) && path.is_dir();
        path.iter().all(is_visible) && (has_source_extension(path) || path.ends_with(Manifest::FILE) || is_moved_folder)
    };
    !matches!(event.kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)))
        && event.paths.iter().filter_map(|path| path.strip_prefix(root).ok()).any(is_source)
}
