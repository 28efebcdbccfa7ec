//! Reads keys on a thread of their own, so that Ctrl-C and Esc are heard while a handler runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// How soon the thread notices that the board has closed.
const POLL: Duration = Duration::from_millis(100);
/// How long the code that is running may take after a Ctrl-C. A frame that would end by itself is not cut short.
const PATIENCE_WITH_CTRL_C: Duration = Duration::from_millis(300);
/// How long the keys before an Esc may take before they are interrupted.
const PATIENCE_WITH_ESCAPE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) enum Input {
    /// With when it came.
    Key(KeyEvent, Instant),
    Interrupt,
    Resize,
    FocusLost,
    Leave,
}

pub(super) struct Keyboard {
    inputs: Receiver<Input>,
    /// Whether a Ctrl-C waits to be dealt with.
    is_unanswered: Arc<AtomicBool>,
    /// Dropping the sender ends the thread.
    reader: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Keyboard {
    pub fn listen(interrupt: Arc<AtomicBool>) -> Self {
        // Resizes are heard only from the first poll on, so that has to come before the first drawing.
        let _ = event::poll(Duration::ZERO);
        let (sender, inputs) = mpsc::channel();
        let (open, closing) = mpsc::channel();
        let is_unanswered = Arc::<AtomicBool>::default();
        let unanswered = Arc::clone(&is_unanswered);
        let reader = thread::spawn(move || {
            read_until_escape(&sender, &closing, &unanswered, &interrupt);
            // What is typed from here on is left for whoever reads the terminal next.
            let _ = sender.send(Input::Leave);
            while closing.recv_timeout(PATIENCE_WITH_ESCAPE) == Err(RecvTimeoutError::Timeout) {
                interrupt.store(true, Ordering::SeqCst);
            }
        });
        Self { inputs, is_unanswered, reader: Some((open, reader)) }
    }

    pub fn next(&self, wait: Duration) -> Option<Input> {
        match self.inputs.recv_timeout(wait) {
            Ok(input) => Some(input),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Input::Leave),
        }
    }

    /// Says that no code is left running from before the last Ctrl-C.
    pub fn answer_interrupt(&self) {
        self.is_unanswered.store(false, Ordering::SeqCst);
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

fn read_until_escape(inputs: &Sender<Input>, closing: &Receiver<()>, unanswered: &AtomicBool, interrupt: &AtomicBool) {
    let (mut last_ctrl_c, mut arrival) = (Instant::now(), Instant::now());
    while closing.try_recv() == Err(TryRecvError::Empty) {
        if last_ctrl_c.elapsed() > PATIENCE_WITH_CTRL_C && unanswered.swap(false, Ordering::SeqCst) {
            interrupt.store(true, Ordering::SeqCst);
        }
        // Keys that came together keep one time, however long this thread is held up between them.
        let was_waiting = event::poll(Duration::ZERO).unwrap_or(false);
        let event = match event::poll(POLL) {
            Ok(false) => {
                arrival = Instant::now();
                continue;
            }
            Ok(true) => event::read(),
            Err(error) => Err(error),
        };
        if !was_waiting {
            arrival = Instant::now();
        }
        let Some(input) = event.map_or(Some(Input::Leave), |event| interpret(event, arrival)) else { continue };
        match input {
            Input::Leave => return,
            Input::Interrupt if !unanswered.swap(true, Ordering::SeqCst) => last_ctrl_c = Instant::now(),
            _ => {}
        }
        let _ = inputs.send(input);
    }
}

fn interpret(event: Event, now: Instant) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => Some(Input::Key(key, now)),
        Event::Key(key) => Some(match (key.code, key.modifiers) {
            (KeyCode::Esc, _) | (KeyCode::Char('d'), KeyModifiers::CONTROL) => Input::Leave,
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => Input::Interrupt,
            (KeyCode::Char('j'), KeyModifiers::CONTROL) => Input::Key(KeyCode::Enter.into(), now),
            _ => Input::Key(key, now),
        }),
        Event::Resize(..) => Some(Input::Resize),
        Event::FocusLost => Some(Input::FocusLost),
        _ => None,
    }
}
