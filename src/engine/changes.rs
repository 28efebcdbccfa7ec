//! Tells whether an entry changed the world. Reading a lazy field for the first time stores its value, but is no change.

use std::time::Duration;

use crate::engine::Session;
use crate::vm::{Host, World};

/// How deep fields that were read for the first time may nest before that counts as a change after all.
const MAX_ROUNDS: usize = 16;
/// How long their initializers may run in a round, in looks at Ctrl-C, which come every few thousand calls.
const MAX_POLLS: usize = 100;

/// Reads, in a copy of the earlier world, the fields that have been read since, until the two can be compared.
pub fn has_changed(session: &mut Session, earlier: &World) -> bool {
    let newest = earlier.heap.last_identity();
    let mut probe: Option<World> = None;
    for _ in 0..MAX_ROUNDS {
        let Some(unread) = session.machine.unread_in(probe.as_ref().unwrap_or(earlier), newest) else { return true };
        if unread.is_empty() {
            return false;
        }
        let present = session.machine.replace_world(probe.unwrap_or_else(|| earlier.clone()));
        let host = session.replace_host(Box::new(Nowhere { polls: 0 }));
        let were_read = session.machine.read_fields(&unread).is_ok();
        session.replace_host(host);
        probe = Some(session.machine.replace_world(present));
        if !were_read {
            break;
        }
    }
    true
}

/// A host that leaves no mark outside, and that soon loses its patience.
struct Nowhere {
    polls: usize,
}

impl Host for Nowhere {
    fn print(&mut self, _: &str) {}

    fn read_line(&mut self) -> Option<String> {
        None
    }

    fn random(&mut self) -> f64 {
        0.0
    }

    fn today(&self) -> jiff::civil::Date {
        jiff::civil::Date::ZERO
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn take_interruption(&mut self) -> bool {
        self.polls += 1;
        self.polls > MAX_POLLS
    }
}
