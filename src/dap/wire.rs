//! The protocol's messages on standard input and output, and a host whose console is the client's.

use std::cell::Cell;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::system::{Console, framing};
use crate::vm::Host;

/// Once the client is gone, how long the requests that it left have before the process ends regardless.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
pub struct Request {
    #[serde(default)]
    pub seq: i64,
    pub command: String,
    #[serde(default)]
    pub arguments: Json,
}

/// The editor at the other end. When it is gone, the process ends.
pub struct Client {
    requests: Receiver<Request>,
    /// How many requests have come, the end of the input being one more.
    arrived: Arc<AtomicU64>,
    taken: Cell<u64>,
    /// How many had come when a running program last made way for them.
    heard: Cell<u64>,
    sent: Cell<i64>,
}

impl Client {
    pub fn connect() -> Rc<Self> {
        let ((sender, requests), arrived) = (mpsc::channel(), Arc::<AtomicU64>::default());
        let count = Arc::clone(&arrived);
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Some(body) = framing::read(&mut input) {
                // What is not a request can't be answered, and is no reason to lose the session.
                if let Ok(request) = serde_json::from_slice(&body) {
                    count.fetch_add(1, Ordering::SeqCst);
                    _ = sender.send(request);
                }
            }
            count.fetch_add(1, Ordering::SeqCst);
            drop(sender);
            std::thread::sleep(GRACE);
            leave();
        });
        Rc::new(Self { requests, arrived, taken: Cell::new(0), heard: Cell::new(0), sent: Cell::new(0) })
    }

    pub fn wait(&self) -> Request {
        self.taken.update(|count| count + 1);
        self.requests.recv().unwrap_or_else(|_| leave())
    }

    /// A request that has come already, if one has.
    pub fn poll(&self) -> Option<Request> {
        (self.arrived.load(Ordering::SeqCst) > self.taken.get()).then(|| self.wait())
    }

    pub fn respond(&self, request: &Request, answer: Result<Json, String>) {
        let Request { seq, command, .. } = request;
        let mut response =
            json!({"type": "response", "request_seq": seq, "command": command, "success": answer.is_ok()});
        match answer {
            Ok(Json::Null) => {}
            Ok(body) => response["body"] = body,
            Err(why) => {
                // Braces would be taken for a variable's name, so the text goes in as one.
                let error =
                    json!({"id": 1, "format": "{_why}", "variables": {"_why": why}, "showUser": command == "launch"});
                (response["message"], response["body"]) = (why.into(), json!({"error": error}));
            }
        }
        self.send(response);
    }

    pub fn tell(&self, event: &str, body: Json) {
        self.send(json!({"type": "event", "event": event, "body": body}));
    }

    /// The category is `stdout`, `stderr` or `console`.
    pub fn show(&self, category: &str, output: &str) {
        if !output.is_empty() {
            self.tell("output", json!({"category": category, "output": output}));
        }
    }

    fn send(&self, mut message: Json) {
        self.sent.update(|count| count + 1);
        message["seq"] = self.sent.get().into();
        if framing::write(&message).is_err() {
            leave();
        }
    }
}

/// Nothing is being written to any file, so there is nothing to finish.
pub fn leave() -> ! {
    std::process::exit(0)
}

/// A console that prints in the editor. Standard input is the protocol's, so the program has none.
pub struct EditorHost {
    pub client: Rc<Client>,
    pub console: Console,
}

impl Host for EditorHost {
    fn print(&mut self, text: &str) {
        self.client.show("stdout", text);
    }

    fn read_line(&mut self, _: Option<Duration>) -> Option<String> {
        None
    }

    fn random(&mut self) -> f64 {
        self.console.random()
    }

    fn today(&self) -> jiff::civil::Date {
        self.console.today()
    }

    fn now(&self) -> Duration {
        self.console.now()
    }

    fn take_interruption(&mut self) -> bool {
        let Client { arrived, taken, heard, .. } = &*self.client;
        let arrived = arrived.load(Ordering::SeqCst);
        arrived > heard.replace(arrived).max(taken.get())
    }
}
