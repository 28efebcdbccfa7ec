//! What the pages ask of the session's thread, and their way of stopping it while it runs a program's code.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::locked;
use crate::game::Key;

/// Past this many, an errand is dropped. Keys held down during an endless loop mustn't pile up.
pub const MAX_ERRANDS: usize = 256;
/// Code that has run for this long is reported to the pages, which then offer to stop it.
const LONG_RUN: Duration = Duration::from_millis(700);

#[derive(Debug, PartialEq, Eq)]
pub enum Errand {
    Press(Key),
    Answer(String),
    /// The text up to the cursor.
    Complete(String),
    /// Goes on with a game that was interrupted.
    Resume,
    /// Shows the board as it stands.
    Look,
}

pub struct Inbox {
    errands: Mutex<VecDeque<Errand>>,
    /// Whether `wake` has been called since the errands were last taken.
    has_rung: AtomicBool,
    wake: Box<dyn Fn() + Send + Sync>,
    run: Mutex<Option<Run>>,
    interruption: Arc<AtomicBool>,
}

struct Run {
    since: Instant,
    stopped: bool,
}

impl Inbox {
    pub fn new(interruption: Arc<AtomicBool>, wake: Box<dyn Fn() + Send + Sync>) -> Self {
        Self { errands: Mutex::default(), has_rung: AtomicBool::new(false), wake, run: Mutex::default(), interruption }
    }

    pub fn post(&self, errand: Errand) {
        let mut errands = locked(&self.errands);
        if errands.len() < MAX_ERRANDS {
            errands.push_back(errand);
        }
        drop(errands);
        self.ring();
    }

    /// Has the session's thread look at the pages.
    pub fn ring(&self) {
        if !self.has_rung.swap(true, Ordering::SeqCst) {
            (self.wake)();
        }
    }

    pub fn take(&self) -> VecDeque<Errand> {
        self.has_rung.store(false, Ordering::SeqCst);
        std::mem::take(&mut locked(&self.errands))
    }

    /// Does work that a page may stop, and tells whether one did.
    pub fn stoppable<T>(&self, work: impl FnOnce() -> T) -> (T, bool) {
        *locked(&self.run) = Some(Run { since: Instant::now(), stopped: false });
        let result = work();
        let stopped = locked(&self.run).take().is_some_and(|run| run.stopped);
        if stopped {
            // The work may have ended by itself before it noticed, and the next must not pay for that.
            self.interruption.store(false, Ordering::SeqCst);
        }
        (result, stopped)
    }

    /// Interrupts what is running, if anything is, and forgets what was waiting behind it.
    pub fn stop(&self) {
        if let Some(run) = &mut *locked(&self.run) {
            run.stopped = true;
            locked(&self.errands).clear();
            self.interruption.store(true, Ordering::SeqCst);
        }
    }

    pub fn is_running_long(&self) -> bool {
        locked(&self.run).as_ref().is_some_and(|run| run.since.elapsed() > LONG_RUN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errands_are_bounded_and_ring_once() {
        let (bell, rings) = std::sync::mpsc::channel();
        let inbox = Inbox::new(Arc::default(), Box::new(move || bell.send(()).unwrap()));
        (0..=MAX_ERRANDS).for_each(|_| inbox.post(Errand::Resume));
        assert_eq!((inbox.take().len(), rings.try_iter().count()), (MAX_ERRANDS, 1));
        inbox.post(Errand::Resume);
        assert_eq!(rings.try_iter().count(), 1);
    }

    #[test]
    fn a_stop_reaches_only_what_is_running() {
        let flag = Arc::new(AtomicBool::new(false));
        let inbox = Inbox::new(Arc::clone(&flag), Box::new(|| ()));
        let stop = || {
            inbox.stop();
            flag.load(Ordering::SeqCst)
        };
        assert!(!stop());
        assert_eq!(inbox.stoppable(stop), (true, true));
        assert!(!flag.load(Ordering::SeqCst));
    }
}
