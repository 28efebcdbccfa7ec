//! The server's routes and guards, tried on a `wlk` that each test starts on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::pty::{self, CTRL_C, Terminal};
use crate::sandbox::Sandbox;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const MAX_MESSAGE_BYTES: usize = 64 << 10;
const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_CONNECTIONS: usize = 256;

const GAME: &str = r#"
object counter { var property count = 0 }
program main {
  keyboard.p().onPressDo { console.println("count is " + counter.count()) }
  keyboard.c().onPressDo { counter.count(1) }
  keyboard.t().onPressDo {
    game.onTick(1, "flood", {
      counter.count(counter.count() + 1)
      game.title(counter.count().toString() + (1..20).fold("x", { text, n => text + text }))
      if (counter.count() == 40) { game.removeTickEvent("flood") game.title("done") }
    })
  }
  game.start()
}"#;

struct Server {
    child: Child,
    port: u16,
    folder: Sandbox,
}

impl Server {
    fn start(command: &str) -> Self {
        let folder = Sandbox::with(&[("main.wpgm", GAME), ("assets/notes.txt", "not a picture")]);
        let picture = include_bytes!("../../examples/hector/assets/hector.png");
        ["assets/héctor 1.gif", "outside.png"].iter().for_each(|path| folder.write(path, picture));
        let mut child = (Command::new(env!("CARGO_BIN_EXE_wlk")).args(command.split(' ')))
            .current_dir(folder.root())
            .env("WLK_LANG", "en")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { port: port_in(&line), child, folder }
    }

    fn on_a_free_port() -> Self {
        Self::start("run main.wpgm --port 0")
    }

    /// All that the server answers to some bytes.
    fn exchange(&self, request: &str) -> String {
        let (mut stream, mut response) = (connect(self.port), Vec::new());
        let _ = stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_end(&mut response));
        String::from_utf8_lossy(&response).into_owned()
    }

    fn get(&self, path: &str) -> String {
        self.exchange(&format!("GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n"))
    }

    fn page(&self) -> Page {
        Page::open(self.port, "board")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

struct Page(WebSocket<TcpStream>);

impl Page {
    fn open(port: u16, name: &str) -> Self {
        Self(tungstenite::client(format!("ws://127.0.0.1:{port}/socket/{name}"), connect(port)).unwrap().0)
    }

    fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// The first message from now on that holds a text, unless the connection ends before.
    fn wait_for(&mut self, text: &str) -> Option<String> {
        std::iter::from_fn(|| Some(self.0.read().ok()?.to_string())).find(|message| message.contains(text))
    }
}

/// The port of the address that `wlk` has printed.
fn port_in(text: &str) -> u16 {
    let port = text.split("http://127.0.0.1:").nth(1).and_then(|rest| rest.split('/').next()?.parse().ok());
    port.unwrap_or_else(|| panic!("no address in {text:?}"))
}

fn connect(port: u16) -> TcpStream {
    let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

fn status(response: &str) -> &str {
    response.get(9..12).unwrap_or("no answer")
}

#[test]
fn the_pages_and_the_assets_are_served() {
    let server = Server::on_a_free_port();
    for (path, part) in [
        ("/", "<canvas"),
        ("/board?x=1", "<textarea"),
        ("/diagram", "Tidy up"),
        ("/pages/board.js", "Content-Type: text/javascript"),
        ("/images/h%C3%A9ctor%201.gif", "Content-Type: image/png"),
    ] {
        let response = server.get(path);
        assert!(status(&response) == "200" && response.contains(part), "{path}: {response}");
        assert!(response.contains("default-src 'none'") && !response.contains("{{"), "{path}");
    }
}

#[test]
fn nothing_outside_the_assets_is_served() {
    let server = Server::on_a_free_port();
    let absolute = server.folder.path("outside.png").display().to_string().replace(' ', "%20");
    for name in ["../outside.png", "..%2Foutside.png", "%2e%2e%5Coutside.png", &absolute, "notes.txt", "%ff", "%00", ""]
    {
        for route in ["images", "sounds", "pages"] {
            assert_eq!(status(&server.get(&format!("/{route}/{name}"))), "404", "{route} {name}");
        }
    }
    assert_eq!(status(&server.get("/main.wpgm")), "404");
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::on_a_free_port();
    let upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    for path in ["/", "/socket/board"] {
        for headers in ["Host: other.test", "Host: localhost\r\nOrigin: http://other.test", "Accept: */*"] {
            let response = server.exchange(&format!("GET {path} HTTP/1.1\r\n{headers}\r\n{upgrade}\r\n\r\n"));
            assert_eq!(status(&response), "403", "{path} {headers}");
        }
    }
}

#[test]
fn a_refusal_of_head_has_no_body() {
    let server = Server::on_a_free_port();
    for (path, host, expected) in
        [("/nothing", "localhost", "404"), ("/", "other.test", "403"), ("/", "localhost", "200")]
    {
        let response = server.exchange(&format!("HEAD {path} HTTP/1.1\r\nHost: {host}\r\n\r\n"));
        assert!(status(&response) == expected && response.ends_with("\r\n\r\n"), "{response}");
    }
}

#[test]
fn a_prompt_with_a_busy_port_still_answers_and_a_bad_public_url_is_refused() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, folder) = (taken.local_addr().unwrap().port(), Sandbox::with(&[]));
    folder.wlk_reading(&format!("--port {port}"), "6 * 7").exits(0).says("is busy").says("✓ 42");
    folder.wlk("--public-url aula.test").exits(1).says("--public-url takes");
}

#[test]
fn a_bad_request_is_refused_and_the_server_goes_on() {
    let server = Server::on_a_free_port();
    let of_size = |bytes: usize| {
        let start = "GET / HTTP/1.1\r\nHost: localhost\r\nCookie: ";
        format!("{start}{}\r\n\r\n", "a".repeat(bytes - start.len() - 4))
    };
    assert_eq!(status(&server.exchange("\0\u{1} junk\r\n\r\n")), "400");
    assert_eq!(status(&server.get("/socket/board")), "400");
    assert_eq!(status(&server.exchange("POST / HTTP/1.1\r\nHost: localhost\r\n\r\n")), "405");
    assert_eq!(status(&server.exchange(&of_size(MAX_HEAD_BYTES + 1))), "431");
    assert_eq!(status(&server.exchange(&of_size(MAX_HEAD_BYTES))), "200");
}

#[test]
fn a_message_has_a_largest_size_and_junk_is_ignored() {
    let server = Server::on_a_free_port();
    let entry = |bytes: usize| {
        let empty = json!({ "type": "entry", "text": "6 * 7" }).to_string();
        json!({ "type": "entry", "text": format!("6 * 7{}", " ".repeat(bytes - empty.len())) })
    };
    let mut page = server.page();
    [json!(null), json!({ "type": "key", "code": 7 }), json!({ "type": "drag", "node": 1, "x": 1e308, "y": 0 })]
        .into_iter()
        .for_each(|junk| page.send(junk));
    page.send(entry(MAX_MESSAGE_BYTES));
    assert!(page.wait_for("✓ 42").is_some());
    let _ = page.0.send(Message::text(entry(MAX_MESSAGE_BYTES + 1).to_string()));
    assert_eq!(page.wait_for("✓ 42"), None);
    assert!(server.page().wait_for("\"running\"").is_some());
}

#[test]
fn connections_are_bounded() {
    let server = Server::on_a_free_port();
    let mut pages: Vec<Page> = (0..MAX_CONNECTIONS).map(|_| server.page()).collect();
    assert_eq!(server.get("/"), "");
    pages[0].send(json!({ "type": "key", "code": "KeyP" }));
    assert!(pages[MAX_CONNECTIONS - 1].wait_for("count is 0").is_some());
}

#[test]
fn a_page_that_reads_nothing_stalls_nobody() {
    let server = Server::on_a_free_port();
    let (_deaf, mut page) = (server.page(), server.page());
    page.wait_for("\"running\"");
    page.send(json!({ "type": "key", "code": "KeyT" }));
    assert!(page.wait_for("\"done\"").is_some());
}

#[test]
fn a_page_cannot_write_files() {
    let server = Server::on_a_free_port();
    let mut page = server.page();
    for text in [":save kept.wlk", ":diagram kept.svg", "6 * 7"] {
        page.send(json!({ "type": "entry", "text": text }));
    }
    assert!(page.wait_for("✓ 42").is_some());
    assert!(!server.folder.path("kept.wlk").exists() && !server.folder.path("kept.svg").exists());
}

#[test]
fn beyond_loopback_there_is_no_prompt() {
    let server = Server::start("run main.wpgm --port 0 --host 0.0.0.0");
    assert!(!server.get("/").contains("<textarea") && !server.get("/diagram").contains("<textarea"));
    let mut page = server.page();
    page.wait_for("\"running\"");
    page.send(json!({ "type": "entry", "text": "counter.count(5)" }));
    page.send(json!({ "type": "key", "code": "KeyP" }));
    assert!(page.wait_for("\"lines\"").unwrap().contains("count is 0"));
}

#[test]
fn a_busy_port_is_told_if_it_was_asked_for_and_else_avoided() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Sandbox::with(&[("main.wpgm", GAME)]).wlk(&format!("run main.wpgm --port {port}")).exits(1).says("is busy");

    let (first, second) = (Server::start("game --web"), Server::start("game jack --web"));
    assert_ne!(first.port, second.port);
    assert_eq!(status(&second.get("/")), "200");
}

#[test]
fn the_terminal_goes_on_beside_a_board_in_the_browser() {
    let folder = Sandbox::with(&[]);
    let mut terminal = Terminal::start(pty::command(folder.root(), &["game", "--port", "0"]), 100, 30);
    terminal.wait_for("The board is at");
    let screen = terminal.wait_until("the prompt", |screen| screen.contents().trim_end().ends_with("wlk>"));
    let mut page = Page::open(port_in(&screen), "board");
    page.wait_for("hector.png");
    // Dropping a line with Ctrl-C leaves the game running.
    terminal.send(&format!("hect{CTRL_C}"));
    terminal.wait_until("another prompt", |screen| screen.contents().matches("wlk>").count() == 2);
    page.send(json!({ "type": "key", "code": "KeyM" }));
    assert!(page.wait_for("\"board\"").unwrap().contains("corn_baby.png"));
    terminal.send("hector.regar()\r");
    assert!(page.wait_for("corn_adult.png").is_some());
}

#[test]
fn ctrl_c_ends_a_run_and_its_output_stays_on_the_terminal() {
    let folder = Sandbox::with(&[("main.wpgm", GAME)]);
    let mut terminal =
        Terminal::start(pty::command(folder.root(), &["run", "main.wpgm", "-d", "--port", "0"]), 100, 30);
    let port = port_in(&terminal.wait_for("The diagram is at"));
    let (mut board, mut diagram) = (Page::open(port, "board"), Page::open(port, "diagram"));
    board.wait_for("\"running\"");
    assert!(diagram.wait_for("\"objects\"").unwrap().contains(">0</tspan>"));
    board.send(json!({ "type": "key", "code": "KeyC" }));
    assert!(diagram.wait_for(">1</tspan>").is_some());
    board.send(json!({ "type": "key", "code": "KeyP" }));
    terminal.wait_for("count is 1");
    terminal.send(CTRL_C);
    assert_eq!(terminal.finish(), 0);
}
