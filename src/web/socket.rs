//! One page's WebSocket: a thread hears what the page asks, and another tells it the news.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::json;
use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::locked;
use super::routes::Routes;
use crate::pages::{Order, Page, Request};

/// The largest message from a page: an entry of a thousand lines. A larger one ends the connection.
const MAX_MESSAGE_BYTES: usize = 64 << 10;
/// How often a quiet connection looks at whether some code is taking long, and at what it has printed.
const GLANCE: Duration = Duration::from_millis(200);

/// A stream that two threads write whole frames to.
#[derive(Clone, Copy)]
struct Wire<'a> {
    stream: &'a TcpStream,
    turn: &'a Mutex<()>,
}

impl Read for Wire<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

impl Write for Wire<'_> {
    fn write(&mut self, frames: &[u8]) -> io::Result<usize> {
        let _turn = locked(self.turn);
        self.stream.write_all(frames).map(|()| frames.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Accepts the upgrade, and returns when the page has gone.
pub fn converse(routes: &Routes, page: Page, stream: TcpStream, key: &str) -> io::Result<()> {
    let mut wire = Wire { stream: &stream, turn: &Mutex::new(()) };
    let accept = derive_accept_key(key.as_bytes());
    let head = format!(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\
         Sec-WebSocket-Accept: {accept}\r\n\r\n"
    );
    wire.write_all(head.as_bytes())?;
    stream.set_read_timeout(None)?;
    let config = (WebSocketConfig::default().read_buffer_size(4 << 10))
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let socket = || WebSocket::from_raw_socket(wire, Role::Server, Some(config));
    let gone = AtomicBool::new(false);
    // However one side ends, it ends the other.
    let hang_up = |_: tungstenite::Result<()>| {
        routes.feed.dismiss(&gone);
        let _ = stream.shutdown(Shutdown::Both);
    };
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, || hang_up(hear(routes, socket())))?;
        hang_up(tell(routes, page, socket(), &gone));
        if page == Page::Board {
            routes.inbox.release_keys();
        }
        Ok(())
    })
}

fn tell(routes: &Routes, page: Page, mut socket: WebSocket<Wire>, gone: &AtomicBool) -> tungstenite::Result<()> {
    let mut watcher = routes.feed.watch(page);
    routes.inbox.ring();
    let mut was_busy = false;
    while !gone.load(Ordering::Relaxed) {
        for message in watcher.news(GLANCE, gone) {
            socket.send(Message::Text(message))?;
        }
        let busy = routes.inbox.is_running_long();
        if std::mem::replace(&mut was_busy, busy) != busy {
            socket.send(Message::text(json!({ "type": "busy", "content": busy }).to_string()))?;
        }
    }
    Ok(())
}

fn hear(routes: &Routes, mut socket: WebSocket<Wire>) -> tungstenite::Result<()> {
    let regret = |dropped: Vec<Request>| {
        dropped.iter().filter_map(|it| it.dropped(routes.language)).for_each(|news| routes.feed.publish(news));
    };
    loop {
        let Message::Text(text) = socket.read()? else { continue };
        let Ok(request) = serde_json::from_str(&text) else { continue };
        match request {
            Request::Entry { .. } | Request::Complete { .. } if !routes.has_prompt => {}
            Request::Stop => regret(routes.inbox.stop()),
            // Cards move even while the session is busy.
            Request::Arrange(arrangement) => routes.layout.order(Order::Arrange(arrangement)),
            request => {
                let (requests, reply) = request.gathered();
                regret(routes.inbox.post(requests));
                reply.into_iter().try_for_each(|news| socket.send(Message::text(news.to_json())))?;
            }
        }
    }
}
