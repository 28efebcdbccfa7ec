//! Takes the terminal over, and gives it back on every way out.

use std::io::{self, BufWriter, Stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableFocusChange, EnableFocusChange, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{
    BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
    enable_raw_mode,
};
use crossterm::{cursor, execute, queue, style};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

use crate::system::termination;

static IS_FREE: AtomicBool = AtomicBool::new(true);
static IS_REPORTING: AtomicBool = AtomicBool::new(false);

pub(super) struct Screen {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
}

impl Screen {
    pub fn take() -> io::Result<Self> {
        static PRECAUTIONS: Once = Once::new();
        PRECAUTIONS.call_once(take_precautions);
        let screen = Self { terminal: Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))? };
        IS_FREE.store(false, Ordering::SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableFocusChange)?;
        report_releases(true);
        Ok(screen)
    }

    /// Whether the terminal is sure to tell when a key is let go. Asking it would hold the game up where it is slow
    /// to answer, and the others that do tell show it with their first key.
    pub fn has_releases() -> bool {
        let is_known = |term: String| matches!(term.as_str(), "xterm-kitty" | "xterm-ghostty" | "foot");
        cfg!(windows) || std::env::var("TERM").is_ok_and(is_known)
    }

    /// A terminal that knows how shows the frame only once it has all of it.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        self.terminal.draw(render)?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Asks for the kitty keyboard protocol, which other terminals ignore. It has no accents, so it is off while typing.
pub(super) fn report_releases(is_wanted: bool) {
    // Windows refuses these, and tells of releases anyway.
    let _ = match (IS_REPORTING.swap(is_wanted, Ordering::SeqCst), is_wanted) {
        (false, true) => execute!(io::stdout(), PushKeyboardEnhancementFlags(KeyboardEnhancementFlags::all())),
        (true, false) => execute!(io::stdout(), PopKeyboardEnhancementFlags),
        _ => Ok(()),
    };
}

fn take_precautions() {
    // Unwinding would restore the terminal too late: the panic's message would go with the alternate screen.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    termination::guard_terminal_with(restore);
}

fn restore() {
    if !IS_FREE.swap(true, Ordering::SeqCst) {
        // If these fail, the terminal is gone and there is no one to tell.
        report_releases(false);
        let _ = disable_raw_mode();
        let _ = execute!(io::stdout(), EndSynchronizedUpdate, DisableFocusChange, style::ResetColor);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    }
}

#[cfg(test)]
mod tests {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// The test runs itself again on a pseudo-terminal, and it is that run that panics.
    #[test]
    fn a_panic_is_told_on_the_ordinary_screen() {
        const INNER: &str = "WLK_TEST_PANIC";
        if std::env::var_os(INNER).is_some() {
            let _screen = Screen::take().unwrap();
            panic!("on purpose");
        }
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_is_told_on_the_ordinary_screen", "--nocapture"]);
        command.env(INNER, "1");
        command.env("RUST_BACKTRACE", "0");
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let reading = std::thread::spawn(move || {
            let mut parser = vt100::Parser::default();
            let _ = io::copy(&mut reader, &mut parser);
            parser
        });
        assert!(!pair.slave.spawn_command(command).unwrap().wait().unwrap().success());
        drop(pair);
        let parser = reading.join().unwrap();
        assert!(!parser.screen().alternate_screen());
        assert!(parser.screen().contents().contains("\non purpose\n"), "{}", parser.screen().contents());
    }
}
