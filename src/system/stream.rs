//! Standard output and standard error, written without ever panicking.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;

/// Why standard output first refused a write.
static OUTPUT_ERROR: OnceLock<io::Error> = OnceLock::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

impl Stream {
    /// What can't be written is dropped, and [`Self::lost_output`] tells of it later.
    pub fn write(self, text: &str) {
        let write = |stream: &mut dyn Write| stream.write_all(text.as_bytes()).and_then(|()| stream.flush());
        match self {
            Self::Output => drop(write(&mut io::stdout().lock()).map_err(|error| OUTPUT_ERROR.set(error))),
            Self::Error => drop(write(&mut io::stderr().lock())),
        }
    }

    pub fn write_line(self, text: &str) {
        self.write(&format!("{text}\n"));
    }

    /// Whether whoever read standard output has left, as `head` does, or it takes no more.
    pub fn is_output_closed() -> bool {
        OUTPUT_ERROR.get().is_some()
    }

    /// Why some output never arrived, unless its reader simply left.
    pub fn lost_output() -> Option<&'static io::Error> {
        OUTPUT_ERROR.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
    }

    pub fn is_terminal(self) -> bool {
        match self {
            Self::Output => io::stdout().is_terminal(),
            Self::Error => io::stderr().is_terminal(),
        }
    }

    /// Whether it should get colour. A Windows console is asked to obey colour codes on the way.
    pub fn takes_color(self) -> bool {
        let is_able = || {
            let obeys = || anstyle_query::windows::enable_ansi_colors().unwrap_or(true);
            self.is_terminal() && anstyle_query::term_supports_color() && obeys()
        };
        !anstyle_query::no_color() && is_able()
    }
}
