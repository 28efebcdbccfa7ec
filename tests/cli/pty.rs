//! Runs the binary on a real pseudo-terminal, and reads its screen as a person would see it.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub const ESC: &str = "\x1b";
pub const CTRL_C: &str = "\x03";

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Every byte that the binary has written so far.
    pub written: Vec<u8>,
}

/// `wlk` in English, in a folder, on a plain colour terminal, whatever terminal runs the tests.
pub fn command(folder: &Path, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_wlk"));
    command.args(arguments);
    command.cwd(folder);
    command.env("WLK_LANG", "en");
    command.env("WLK_HISTORY", "");
    command.env("BROWSER", "none");
    command.env("TERM", "xterm-256color");
    for variable in ["NO_COLOR", "TMUX", "TERM_PROGRAM", "WT_SESSION"] {
        command.env_remove(variable);
    }
    command
}

impl Terminal {
    pub fn start(command: CommandBuilder, columns: u16, rows: u16) -> Self {
        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                if sender.send(chunk[..length].to_vec()).is_err() {
                    break;
                }
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        Self { child, master: pair.master, keyboard, output, parser, written: Vec::new() }
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.keyboard.flush().unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(size(columns, rows)).unwrap();
    }

    #[cfg(unix)]
    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// Answers the screen's text once it has this in it.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(text, |screen| screen.contents().contains(text))
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, is_there: impl Fn(&vt100::Screen) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        while self.is_amid_a_frame() || !is_there(self.screen()) {
            let has_more = self.read(deadline.saturating_duration_since(Instant::now())).is_ok();
            assert!(has_more, "never saw {what:?} on:\n{}", self.screen().contents());
        }
        self.screen().contents()
    }

    /// Waits for the binary to end, checks that it left the terminal as it found it, and answers its exit status.
    #[track_caller]
    pub fn finish(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        let status = loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                break status;
            }
            assert!(Instant::now() < deadline, "still running:\n{}", self.screen().contents());
            if self.read(Duration::from_millis(50)) == Err(RecvTimeoutError::Disconnected) {
                std::thread::sleep(Duration::from_millis(5));
            }
        };
        // The last bytes may still be on their way. On Windows no end of file follows them.
        while self.read(if cfg!(windows) { Duration::from_secs(1) } else { PATIENCE }).is_ok() {}
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor(), "the screen was not restored");
        #[cfg(unix)]
        {
            let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
            assert!(modes.contains("ICANON"), "the terminal was left in raw mode: {modes}");
        }
        status.exit_code()
    }

    /// A board's frame comes in pieces, between the two ends of a synchronized update.
    fn is_amid_a_frame(&self) -> bool {
        let mark = self.written.windows(8).rfind(|bytes| bytes.starts_with(b"\x1b[?2026"));
        mark.is_some_and(|mark| mark.ends_with(b"h"))
    }

    fn read(&mut self, wait: Duration) -> Result<(), RecvTimeoutError> {
        let chunk = self.output.recv_timeout(wait)?;
        self.parser.process(&chunk);
        // A Windows pseudo-console shows nothing until it is told where the cursor is.
        if cfg!(windows) && self.written.is_empty() {
            self.send("\x1b[1;1R");
        }
        self.written.extend(chunk);
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, ..PtySize::default() }
}
