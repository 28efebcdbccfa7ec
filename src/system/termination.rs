//! Gives the terminal back as it was found when a signal ends the process.

use std::sync::{Once, OnceLock};

static CLEAN_UP: OnceLock<fn()> = OnceLock::new();

/// To be called before the terminal's mode is changed.
pub fn guard_terminal() {
    static GUARD: Once = Once::new();
    // If it fails, a signal just ends the process, which is no reason not to run.
    GUARD.call_once(|| _ = watch());
}

/// As [`guard_terminal`], for whoever has more to undo than the terminal's mode.
pub fn guard_terminal_with(clean_up: fn()) {
    _ = CLEAN_UP.set(clean_up);
    guard_terminal();
}

#[cfg(unix)]
fn watch() -> std::io::Result<()> {
    use std::io::{self, IsTerminal, Write};

    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    let found = tcgetattr(io::stdin()).ok();
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGQUIT, SIGTERM])?;
    let wait = move || {
        let Some(signal) = signals.forever().next() else { return };
        // It stays locked, so that nothing is drawn from here on.
        let mut output = io::stdout().lock();
        CLEAN_UP.get().inspect(|clean_up| clean_up());
        if output.is_terminal() {
            _ = crossterm::execute!(output, crossterm::event::DisableBracketedPaste).and_then(|()| output.flush());
        }
        _ = found.map(|mode| tcsetattr(io::stdin(), OptionalActions::Now, &mode));
        _ = signal_hook::low_level::emulate_default_handler(signal);
    };
    std::thread::Builder::new().spawn(wait).map(drop)
}

/// Other systems have no such signals: a console is closed along with its programs.
#[cfg(not(unix))]
fn watch() -> std::io::Result<()> {
    Ok(())
}
