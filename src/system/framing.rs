//! The envelope of an editor's protocols, that of language servers and that of debuggers: a length, and then JSON.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

use crate::source::MAX_FILE_BYTES;

/// Room for the largest source file, with every byte escaped.
const MAX_MESSAGE_BYTES: u64 = 8 * MAX_FILE_BYTES as u64;

/// The body of the next message, until the input ends. It is empty if the header gives no length that can be used.
///
/// Whatever comes before a length is skipped, so a message with a wrong header doesn't spoil the next.
pub fn read(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let (mut length, mut line, mut has_header) = (None, Vec::new(), false);
    loop {
        line.clear();
        input.take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, digits)) = header.rsplit_once("content-length:") {
            length = digits.trim().parse().ok().filter(|&length| length <= MAX_MESSAGE_BYTES);
        } else if header.trim().is_empty() && has_header {
            let mut body = Vec::new();
            input.take(length.unwrap_or(0)).read_to_end(&mut body).ok()?;
            return Some(body);
        }
        has_header |= !header.trim().is_empty();
    }
}

/// Sends a message on standard output.
pub fn write(message: &Value) -> io::Result<()> {
    let (body, mut output) = (message.to_string(), io::stdout().lock());
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len()).and_then(|()| output.flush())
}
