//! What the pages ask of the session's thread, and their way of stopping it while it runs a program's code.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::locked;
use crate::game::Control;
use crate::pages::Request;

/// Past this many, a request is dropped. Keys held down during an endless loop mustn't pile up.
pub const MAX_REQUESTS: usize = 256;
/// Code that has run for this long is reported to the pages, which then offer to stop it.
const LONG_RUN: Duration = Duration::from_millis(700);

pub struct Inbox {
    requests: Mutex<VecDeque<Request>>,
    /// Whether `wake` has been called since the requests were last taken.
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
        Self { requests: Mutex::default(), has_rung: AtomicBool::new(false), wake, run: Mutex::default(), interruption }
    }

    pub fn post(&self, request: Request) {
        let mut requests = locked(&self.requests);
        if requests.len() < MAX_REQUESTS {
            requests.push_back(request);
        }
        drop(requests);
        self.ring();
    }

    /// Has the session's thread look at the pages.
    pub fn ring(&self) {
        if !self.has_rung.swap(true, Ordering::SeqCst) {
            (self.wake)();
        }
    }

    pub fn next(&self) -> Option<Request> {
        self.has_rung.store(false, Ordering::SeqCst);
        locked(&self.requests).pop_front()
    }

    /// Starts work that a page may stop.
    pub fn begin_run(&self) {
        *locked(&self.run) = Some(Run { since: Instant::now(), stopped: false });
    }

    /// Answers whether a page stopped it.
    pub fn end_run(&self) -> bool {
        let stopped = locked(&self.run).take().is_some_and(|run| run.stopped);
        if stopped {
            // The work may have ended by itself before it noticed, and the next must not pay for that.
            self.interruption.store(false, Ordering::SeqCst);
        }
        stopped
    }

    /// Interrupts what is running, if anything is. The entries and keys that were waiting behind it go to `drop`.
    pub fn stop(&self, drop: impl FnMut(Request)) {
        if let Some(run) = &mut *locked(&self.run) {
            run.stopped = true;
            let waiting = std::mem::take(&mut *locked(&self.requests));
            waiting.into_iter().for_each(drop);
            self.post(Request::Control { control: Control::ReleaseAll });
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
    fn requests_are_bounded_and_ring_once() {
        let (bell, rings) = std::sync::mpsc::channel();
        let inbox = Inbox::new(Arc::default(), Box::new(move || bell.send(()).unwrap()));
        (0..=MAX_REQUESTS).for_each(|_| inbox.post(Request::Resume));
        assert_eq!((std::iter::from_fn(|| inbox.next()).count(), rings.try_iter().count()), (MAX_REQUESTS, 1));
        inbox.post(Request::Resume);
        assert_eq!(rings.try_iter().count(), 1);
    }

    #[test]
    fn a_stop_reaches_only_what_is_running() {
        let flag = Arc::new(AtomicBool::new(false));
        let inbox = Inbox::new(Arc::clone(&flag), Box::new(|| ()));
        let stop = || {
            inbox.stop(drop);
            flag.load(Ordering::SeqCst)
        };
        assert!(!stop());
        inbox.begin_run();
        assert!(stop() && inbox.end_run());
        assert!(!flag.load(Ordering::SeqCst));
    }
}
