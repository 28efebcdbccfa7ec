//! Reads messages from standard input, and writes them to standard output.
//!
//! The reader of `lsp-server` gives up at the first message that it can't parse, and trusts any length.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, sync_channel};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use crate::diagnostic::{Language, words};
use crate::source::MAX_FILE_BYTES;
use crate::system::Stream;

/// Room for the largest file, with every byte escaped.
const MAX_MESSAGE_BYTES: u64 = 8 * MAX_FILE_BYTES as u64;

/// How many messages may wait in memory. The rest wait in the pipe.
const MAX_WAITING: usize = 64;

/// What arrived in the stead of a message.
pub enum Garbled {
    NotJson,
    /// With its id, if it has one.
    NoMessage(Value),
}

impl Garbled {
    pub fn answer(self, language: Language) {
        let (id, code, why) = match self {
            Self::NotJson => (Value::Null, ErrorCode::ParseError, words!("that is not JSON", "eso no es JSON")),
            Self::NoMessage(id) => {
                (id, ErrorCode::InvalidRequest, words!("that is not a request", "eso no es un pedido"))
            }
        };
        let text = json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": why.get(language)}})
            .to_string();
        Stream::Output.write(&format!("Content-Length: {}\r\n\r\n{text}", text.len()));
    }
}

/// What arrives, until standard input ends.
pub fn listen() -> Receiver<Result<Message, Garbled>> {
    let (sender, receiver) = sync_channel(MAX_WAITING);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(body)) = next_body(&mut input)
            && sender.send(message_in(&body)).is_ok()
        {}
    });
    receiver
}

/// An editor that has left is noticed when its input ends.
pub fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

/// Whatever comes before a length is skipped, so one message with a wrong header doesn't spoil the next.
fn next_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut length, mut line) = (None, Vec::new());
    loop {
        line.clear();
        if input.take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, digits)) = header.rsplit_once("content-length:") {
            length = digits.trim().parse().ok().filter(|&length| length <= MAX_MESSAGE_BYTES);
        } else if header.trim().is_empty() {
            let mut body = Vec::new();
            input.take(length.unwrap_or(0)).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}

fn message_in(body: &[u8]) -> Result<Message, Garbled> {
    let value: Value = serde_json::from_slice(body).map_err(|_| Garbled::NotJson)?;
    let (id, is_object) = (value.get("id").cloned(), value.is_object());
    match serde_json::from_value(value) {
        // A request whose id is of no kind that is known would pass for a notification, and never be answered.
        Ok(message) if is_object && (id.is_none() || !matches!(message, Message::Notification(_))) => Ok(message),
        _ => Err(Garbled::NoMessage(id.unwrap_or_default())),
    }
}
