//! Tells whether an entry changed the world. Reading a lazy field for the first time stores its value, but is no change.

use crate::engine::Session;
use crate::vm::World;

/// How deep fields that were read for the first time may nest before that counts as a change after all.
const MAX_ROUNDS: usize = 16;
/// How long their initializers may run in a round.
const MAX_STEPS: u64 = 400_000;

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
        let seal = session.machine.seal(MAX_STEPS);
        let were_read = session.machine.read_fields(&unread).is_ok();
        session.machine.unseal(seal);
        probe = Some(session.machine.replace_world(present));
        if !were_read {
            break;
        }
    }
    true
}
