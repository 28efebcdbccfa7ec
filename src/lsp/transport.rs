//! Reads messages from standard input, and writes them to standard output.
//!
//! The reader of `lsp-server` gives up at the first message that it can't parse, and trusts any length.

use std::io;
use std::sync::mpsc::{Receiver, sync_channel};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use crate::diagnostic::{Language, words};
use crate::system::framing;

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
        _ = framing::write(
            &json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": why.get(language)}}),
        );
    }
}

/// What arrives, until standard input ends.
pub fn listen() -> Receiver<Result<Message, Garbled>> {
    let (sender, receiver) = sync_channel(MAX_WAITING);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = framing::read(&mut input)
            && sender.send(message_in(&body)).is_ok()
        {}
    });
    receiver
}

/// An editor that has left is noticed when its input ends.
pub fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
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
