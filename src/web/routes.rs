//! The routes: what each path answers.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use include_dir::{Dir, include_dir};
use percent_encoding::percent_decode_str;

use super::feed::Feed;
use super::gate::{Refusal, Request};
use super::inbox::Inbox;
use super::layout::LayoutThread;
use super::{PublicUrl, locked, socket};
use crate::assets::{Asset, Assets};
use crate::diagnostic::Language;
use crate::pages::Page;

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/pages");

/// A page may load and reach only this server, and no other site may embed its files. Only an editor's web
/// view and a page from this computer may frame it.
const SAFETY_HEADERS: &str = "\
    Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
    media-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'self' vscode-webview: vscode-file: http://localhost:* http://*.localhost:* http://127.0.0.1:*\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n";

/// All that the server's threads share with the session's.
pub struct Routes {
    /// The name or address that it listens on.
    pub host: String,
    pub public_url: Option<PublicUrl>,
    /// Only when nobody but this computer's users can connect.
    pub has_prompt: bool,
    pub language: Language,
    pub dark: bool,
    pub feed: Arc<Feed>,
    pub inbox: Inbox,
    pub layout: LayoutThread,
    /// Those of the board that is open, or was last.
    pub assets: Mutex<Option<Arc<Assets>>>,
}

struct Content {
    media_type: &'static str,
    body: Cow<'static, [u8]>,
}

impl Routes {
    pub fn answer(&self, stream: TcpStream) -> io::Result<()> {
        let request = match Request::read(&stream) {
            Some(Ok(request)) => request,
            Some(Err(refusal)) => return refuse(&stream, refusal, false),
            None => return Ok(()),
        };
        if let Err(refusal) = request.admit(&self.host, stream.local_addr()?.ip(), self.public_url.as_ref()) {
            return refuse(&stream, refusal, request.is_head);
        }
        let page = match request.path.as_str() {
            "/socket/board" => Page::Board,
            "/socket/diagram" => Page::Diagram,
            path => {
                return match self.content(path) {
                    Some(content) => respond(&stream, "200 OK", &content, request.is_head),
                    None => refuse(&stream, Refusal::NotFound, request.is_head),
                };
            }
        };
        match request.header("sec-websocket-key").next() {
            Some(key) => socket::converse(self, page, stream, key),
            None => refuse(&stream, Refusal::Malformed, request.is_head),
        }
    }

    fn content(&self, path: &str) -> Option<Content> {
        let assets = locked(&self.assets).clone();
        let found = |Asset { bytes, media_type }| Content { media_type, body: bytes.into() };
        let (route, name) = path.strip_prefix('/').map(|path| path.split_once('/').unwrap_or((path, "")))?;
        let root = if !route.is_empty() && path.ends_with('/') { "../" } else { "" };
        match (route, &*percent_decode_str(name).decode_utf8().ok()?) {
            ("", "") if assets.is_some() => self.page("board.html", root),
            ("board", "") => self.page("board.html", root),
            ("" | "diagram", "") => self.page("diagram.html", root),
            ("pages", name) => embedded(name),
            ("images", name) => assets?.image(name).map(found),
            ("sounds", name) => assets?.sound(name).map(found),
            _ => None,
        }
    }

    /// `root` leads from the page's address to the server's.
    fn page(&self, name: &str, root: &str) -> Option<Content> {
        let html = self.filled(PAGES.get_file(name)?.contents_utf8()?, root)?;
        Some(Content { media_type: "text/html; charset=utf-8", body: html.into_bytes().into() })
    }

    /// In a page's HTML, `{{English|Español}}` stands for one of the two, and `{{console}}` for `console.html`.
    fn filled(&self, html: &str, root: &str) -> Option<String> {
        let Some((before, rest)) = html.split_once("{{") else { return Some(html.to_owned()) };
        let (name, after) = rest.split_once("}}")?;
        let filling = match (name, name.split_once('|')) {
            (_, Some((english, spanish))) => self.language.pick(english, spanish).to_owned(),
            ("root", _) => root.to_owned(),
            ("theme", _) => if self.dark { "dark" } else { "" }.to_owned(),
            ("prompt", _) if !self.has_prompt => String::new(),
            _ => self.filled(PAGES.get_file(format!("{name}.html"))?.contents_utf8()?, root)?,
        };
        Some(format!("{before}{filling}{}", self.filled(after, root)?))
    }
}

fn embedded(name: &str) -> Option<Content> {
    let media_type = match name.rsplit_once('.')?.1 {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(Content { media_type, body: PAGES.get_file(name)?.contents().into() })
}

fn respond(mut stream: &TcpStream, status: &str, content: &Content, head_only: bool) -> io::Result<()> {
    let (media_type, length) = (content.media_type, content.body.len());
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}\r\nContent-Length: {length}\r\n\
         Cache-Control: no-store\r\nConnection: close\r\n{SAFETY_HEADERS}\r\n"
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(if head_only { &[] } else { &content.body })
}

fn refuse(mut stream: &TcpStream, refusal: Refusal, head_only: bool) -> io::Result<()> {
    let status = refusal.to_string();
    respond(
        stream,
        &status,
        &Content { media_type: "text/plain", body: status.clone().into_bytes().into() },
        head_only,
    )?;
    // Closing with bytes unread resets the connection, and the peer might lose the answer.
    stream.shutdown(Shutdown::Write)?;
    stream.set_read_timeout(Some(Duration::from_millis(200)))?;
    let mut unread = [0; 16 << 10];
    for _ in 0..8 {
        if stream.read(&mut unread)? == 0 {
            break;
        }
    }
    Ok(())
}
