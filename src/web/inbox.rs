//! What the pages ask of the session's thread, and their way of stopping it while it runs a program's code.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::locked;
use crate::game::Control;
use crate::pages::Request;

/// Past this many, a request is dropped. Keys held down during an endless loop mustn't pile up.
const MAX_REQUESTS: usize = 256;
/// Code that has run for this long is reported to the pages, which then offer to stop it.
const LONG_RUN: Duration = Duration::from_millis(700);

pub struct Inbox {
    requests: Mutex<VecDeque<Request>>,
    /// Whether `wake` has been called since the requests were last heeded.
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

    /// The entries of one paste are taken whole or not at all. Answers what there was no room for.
    pub fn post(&self, requests: Vec<Request>) -> Vec<Request> {
        let mut waiting = locked(&self.requests);
        if waiting.len() >= MAX_REQUESTS {
            return requests;
        }
        waiting.extend(requests);
        drop(waiting);
        self.ring();
        Vec::new()
    }

    /// A page's keys can't be trusted to come up once it has gone, or once some of them have been dropped.
    pub fn release_keys(&self) {
        self.post(vec![Request::Control { control: Control::ReleaseAll }]);
    }

    /// Has the session's thread look at the pages.
    pub fn ring(&self) {
        if !self.has_rung.swap(true, Ordering::SeqCst) {
            (self.wake)();
        }
    }

    /// Answers how many requests are waiting. The next to come will ring again.
    pub fn heed(&self) -> usize {
        self.has_rung.store(false, Ordering::SeqCst);
        locked(&self.requests).len()
    }

    pub fn next(&self) -> Option<Request> {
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

    /// Interrupts what is running, if anything is. Answers what was waiting behind it, which is dropped.
    pub fn stop(&self) -> Vec<Request> {
        let Some(run) = &mut *locked(&self.run) else { return Vec::new() };
        run.stopped = true;
        let waiting = std::mem::take(&mut *locked(&self.requests));
        self.release_keys();
        self.interruption.store(true, Ordering::SeqCst);
        waiting.into()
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
        let refused = (0..=MAX_REQUESTS).flat_map(|_| inbox.post(vec![Request::Resume])).count();
        assert_eq!((refused, inbox.heed(), rings.try_iter().count()), (1, MAX_REQUESTS, 1));
        inbox.next();
        inbox.post(vec![Request::Resume]);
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
        inbox.begin_run();
        assert!(stop() && inbox.end_run());
        assert!(!flag.load(Ordering::SeqCst));
    }
}
