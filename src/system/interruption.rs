//! Ctrl-C, as a flag that the machine looks at while it runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

/// What shells answer for a program that Ctrl-C ended.
pub const EXIT_STATUS: u8 = 130;

static FLAG: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_WAITING: AtomicBool = AtomicBool::new(false);
/// A Ctrl-C that is to end the process unless something takes it. A board or a page sets only the flag.
static IS_UNHEARD: AtomicBool = AtomicBool::new(false);

/// Setting it stops what is running, as Ctrl-C does.
pub fn flag() -> Arc<AtomicBool> {
    Arc::clone(&FLAG)
}

/// Whether the user has asked to stop since this was last asked.
pub fn take() -> bool {
    let is_asked = FLAG.load(Ordering::Relaxed) && FLAG.swap(false, Ordering::SeqCst);
    if is_asked {
        IS_UNHEARD.store(false, Ordering::SeqCst);
    }
    is_asked
}

/// From now on Ctrl-C sets the flag and never ends the process, since there is a world to keep.
pub fn listen() {
    listen_with(|| FLAG.store(true, Ordering::Relaxed));
}

/// From now on Ctrl-C sets the flag, so that a run can say where it was. If nothing is looking, the process ends.
pub fn listen_or_exit() {
    listen_with(|| {
        IS_UNHEARD.store(true, Ordering::SeqCst);
        if FLAG.swap(true, Ordering::SeqCst) || IS_WAITING.load(Ordering::SeqCst) {
            std::process::exit(EXIT_STATUS.into());
        }
    });
}

/// Does something that blocks without looking at the flag.
pub fn waiting<T>(wait: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, Ordering::SeqCst);
    // It may have come after the last look at the flag, and before the wait.
    if IS_UNHEARD.load(Ordering::SeqCst) {
        std::process::exit(EXIT_STATUS.into());
    }
    let result = wait();
    IS_WAITING.store(false, Ordering::SeqCst);
    result
}

fn listen_with(handler: fn()) {
    // Without a handler Ctrl-C just ends the process, which is no reason not to run.
    let _ = ctrlc::set_handler(handler);
}
