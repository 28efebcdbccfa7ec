//! Reads keys on a thread of their own, so that Ctrl-C and Esc are heard while a handler runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::game::{Key, Scene};

/// How soon the thread notices that the board has closed, or that the process must end.
const POLL: Duration = Duration::from_millis(100);
/// How long the keys before an Esc may take before they are interrupted.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) enum Input {
    Key(KeyEvent),
    Interrupt,
    Resize,
    Leave,
}

pub(super) struct Keyboard {
    inputs: Receiver<Input>,
    /// Dropping the sender ends the thread.
    reader: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Keyboard {
    pub fn listen(interrupt: Arc<AtomicBool>) -> Self {
        // Resizes are heard only from the first poll on, so that has to come before the first drawing.
        let _ = event::poll(Duration::ZERO);
        let (sender, inputs) = mpsc::channel();
        let (open, closing) = mpsc::channel();
        let reader = thread::spawn(move || {
            read_until_escape(&sender, &closing, &interrupt);
            // What is typed from here on is left for whoever reads the terminal next.
            let _ = sender.send(Input::Leave);
            while closing.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                interrupt.store(true, Ordering::SeqCst);
            }
        });
        Self { inputs, reader: Some((open, reader)) }
    }

    pub fn next(&self, wait: Duration) -> Option<Input> {
        match self.inputs.recv_timeout(wait) {
            Ok(input) => Some(input),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Input::Leave),
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        if let Some((open, reader)) = self.reader.take() {
            drop(open);
            let _ = reader.join();
        }
    }
}

fn read_until_escape(inputs: &Sender<Input>, closing: &Receiver<()>, interrupt: &AtomicBool) {
    while closing.try_recv() == Err(TryRecvError::Empty) {
        let event = match event::poll(POLL) {
            Ok(false) => continue,
            Ok(true) => event::read(),
            Err(error) => Err(error),
        };
        let Some(input) = event.map_or(Some(Input::Leave), interpret) else { continue };
        match input {
            Input::Leave => return,
            Input::Interrupt => interrupt.store(true, Ordering::SeqCst),
            Input::Key(_) | Input::Resize => {}
        }
        let _ = inputs.send(input);
    }
}

fn interpret(event: Event) -> Option<Input> {
    match event {
        // Windows also tells when a key goes up.
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Key(key) => Some(match (key.code, key.modifiers) {
            (KeyCode::Esc, _) | (KeyCode::Char('d'), KeyModifiers::CONTROL) => Input::Leave,
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => Input::Interrupt,
            (KeyCode::Char('j'), KeyModifiers::CONTROL) => Input::Key(KeyCode::Enter.into()),
            _ => Input::Key(key),
        }),
        Event::Resize(..) => Some(Input::Resize),
        _ => None,
    }
}

/// The game's keys for a terminal's. Terminals tell of Shift, Control and Alt only along with another key, so each
/// of those that the game listens to is pressed just before it.
pub(super) fn game_keys(event: KeyEvent, scene: &Scene) -> Vec<Key> {
    let modifiers =
        [(KeyModifiers::SHIFT, "Shift"), (KeyModifiers::CONTROL, "Control"), (KeyModifiers::ALT, "AltLeft")];
    let held = modifiers.into_iter().filter(|(modifier, code)| {
        event.modifiers.contains(*modifier) && scene.keys.iter().any(|binding| binding.key.code() == *code)
    });
    let key = match event.code {
        KeyCode::Char(character) => Key::typing(character),
        KeyCode::Up => Key::from_code("ArrowUp"),
        KeyCode::Down => Key::from_code("ArrowDown"),
        KeyCode::Left => Key::from_code("ArrowLeft"),
        KeyCode::Right => Key::from_code("ArrowRight"),
        KeyCode::KeypadBegin => Key::from_code("ArrowCenter"),
        KeyCode::F(number) => Key::from_code(&format!("F{number}")),
        // Enter, Backspace, Delete, Home, PageUp and the like have the same names in a browser.
        other => Key::from_code(&format!("{other:?}")),
    };
    held.filter_map(|(_, code)| Key::from_code(code)).chain(key).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Binding;

    #[test]
    fn a_release_is_not_a_press() {
        let event = |kind| Event::Key(KeyEvent::new_with_kind(KeyCode::Char('m'), KeyModifiers::NONE, kind));
        assert!(interpret(event(KeyEventKind::Release)).is_none());
        assert!(matches!(interpret(event(KeyEventKind::Repeat)), Some(Input::Key(_))));
    }

    #[test]
    fn shift_is_pressed_only_if_the_game_listens_to_it() {
        let codes = |code, scene: &Scene| {
            let keys = game_keys(KeyEvent::new(code, KeyModifiers::SHIFT), scene);
            keys.iter().map(Key::code).collect::<Vec<_>>().join(" ")
        };
        let shift = Binding { key: Key::from_code("Shift").unwrap(), label: String::new(), description: String::new() };
        assert_eq!(codes(KeyCode::Char('M'), &Scene::default()), "KeyM");
        assert_eq!(codes(KeyCode::Backspace, &Scene { keys: vec![shift], ..Scene::default() }), "Shift Backspace");
    }
}
