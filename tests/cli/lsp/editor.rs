//! A small editor that talks to `wlk lsp`, for the tests and for the benchmark.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use url::Url;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    /// It ends when its input is dropped.
    pub server: Child,
    root: PathBuf,
    incoming: Receiver<Value>,
    /// The last id or version that was used.
    counter: i64,
    /// What was last published for each URI.
    published: BTreeMap<String, Value>,
}

impl Editor {
    /// Starts a server on a folder. The library's files are copied to its hidden `.cache`, where the system lets us say.
    pub fn start(root: &Path, language: &str, capabilities: Value) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wlk"));
        command.args(["lsp", "--stdio", "--lang", language]).env("XDG_CACHE_HOME", root.join(".cache"));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, incoming) = channel();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|message| sender.send(message))
        });
        let mut editor = Self { server, root: root.to_owned(), incoming, counter: 0, published: BTreeMap::new() };
        editor.ask("initialize", json!({"rootUri": editor.uri(""), "capabilities": capabilities})).unwrap();
        editor.tell("initialized", json!({}));
        editor
    }

    /// That of a path in the folder. A URI stands for itself.
    pub fn uri(&self, path: &str) -> String {
        if path.contains(':') {
            path.into()
        } else {
            Url::from_file_path(self.root.join(path)).unwrap().as_str().replace("C:", "c%3A")
        }
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// The result of a request, or its error.
    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.counter += 1;
        let id = self.counter;
        self.send(&json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string());
        let mut response = self.wait_for(|message| message["id"] == id);
        response.get("error").cloned().map_or_else(|| Ok(response["result"].take()), Err)
    }

    /// A request about a place in a file, with some more parameters.
    pub fn ask_at(
        &mut self,
        method: &str,
        path: &str,
        (line, character): (u32, u32),
        mut params: Value,
    ) -> Result<Value, Value> {
        let position = json!({"line": line, "character": character});
        params["textDocument"] = json!({"uri": self.uri(path)});
        (params["range"], params["position"]) = (json!({"start": position, "end": position}), position.clone());
        self.ask(&format!("textDocument/{method}"), params)
    }

    pub fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.incoming.recv_timeout(PATIENCE).expect("the server is silent");
            if message["method"] == "textDocument/publishDiagnostics" {
                let params = &message["params"];
                self.published.insert(params["uri"].as_str().unwrap().into(), params["diagnostics"].clone());
            }
            if is_it(&message) {
                return message;
            }
        }
    }

    pub fn open(&mut self, path: &str, text: &str) {
        let document = json!({"uri": self.uri(path), "languageId": "wollok", "version": 0, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
    }

    /// Puts some text in the stead of a few columns of a line, and answers the new version.
    pub fn edit(&mut self, path: &str, (line, column): (u32, u32), removed: u32, text: &str) -> i64 {
        self.counter += 1;
        let range =
            json!({"start": {"line": line, "character": column}, "end": {"line": line, "character": column + removed}});
        let document = json!({"uri": self.uri(path), "version": self.counter});
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"range": range, "text": text}]}),
        );
        self.counter
    }

    /// A file's problems once the server has caught up, which it does before it answers a search.
    pub fn problems(&mut self, path: &str) -> Vec<Value> {
        self.ask("workspace/symbol", json!({"query": "?"})).unwrap();
        self.published.get(&self.uri(path)).and_then(Value::as_array).cloned().unwrap_or_default()
    }
}

fn read(output: &mut impl BufRead) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    let length: u64 = header.strip_prefix("Content-Length: ")?.trim().parse().ok()?;
    serde_json::from_reader(output.take(length + "\r\n".len() as u64)).ok()
}
