//! Reads lines from standard input, and can stop waiting for one without losing it.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::source;

/// Where the line that somebody got tired of waiting for will come.
static AWAITED: Mutex<Option<Receiver<Option<String>>>> = Mutex::new(None);

/// The next line with its end, or nothing if the input is over or the patience runs out.
pub fn next(patience: Option<Duration>) -> Option<String> {
    let awaited = || AWAITED.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = awaited().take();
    let coming = match (earlier, patience) {
        (Some(coming), _) => coming,
        (None, None) => return read(),
        // No portable read can be given up, so a thread stays behind to finish it.
        (None, Some(_)) => {
            let (sender, coming) = mpsc::channel();
            std::thread::Builder::new().spawn(move || sender.send(read())).ok()?;
            coming
        }
    };
    let line = coming.recv_timeout(patience.unwrap_or(Duration::MAX));
    if line == Err(RecvTimeoutError::Timeout) {
        *awaited() = Some(coming);
    }
    line.ok()?
}

/// A line in any encoding that a source file may have, but for UTF-16. Of one that is too long, enough to tell so.
fn read() -> Option<String> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(source::MAX_FILE_BYTES as u64 + 1).read_until(b'\n', &mut line).ok()?;
    if length > source::MAX_FILE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        return Some(String::from_utf8_lossy(&line).into_owned());
    }
    (length > 0).then(|| source::decode(String::new(), &line).text.clone())
}
