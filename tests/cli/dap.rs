//! `wlk dap`, through its protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::debugging::{BIRDS, TESTS};
use crate::sandbox::Sandbox;

const GAME: &str = "import aves.*
program juego {
  keyboard.v().onPressDo { pepita.volar(1.randomUpTo(9).round()) }
  keyboard.x().onPressDo { pepita.volar(500) }
  game.start()
}
program eterno {
  var n = 0
  1000000000.times { i => n = i }
}
";

struct Editor {
    sandbox: Sandbox,
    adapter: Child,
    output: BufReader<ChildStdout>,
    sent: u64,
    /// The events that have come and haven't been waited for.
    events: Vec<Value>,
}

impl Editor {
    fn new() -> Self {
        let sandbox = Sandbox::with(&[("aves.wlk", BIRDS), ("aves.wtest", TESTS), ("main.wpgm", GAME)]);
        let mut command = Command::new(env!("CARGO_BIN_EXE_wlk"));
        let mut adapter =
            command.args(["dap", "--lang", "en"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(adapter.stdout.take().unwrap());
        let mut editor = Self { sandbox, adapter, output, sent: 0, events: Vec::new() };
        assert_eq!(editor.ask("initialize", json!({"adapterID": "wollok"}))["supportsStepBack"], true);
        editor.event("initialized");
        editor
    }

    fn launch(&mut self, mut arguments: Value) -> Value {
        arguments["project"] = json!(self.sandbox.root());
        self.request("launch", arguments)
    }

    fn start(&mut self, arguments: Value) {
        assert_eq!(self.launch(arguments)["success"], true);
        self.ask("configurationDone", Value::Null);
    }

    fn breaks(&mut self, file: &str, breakpoints: Value) -> Value {
        let source = json!({"path": self.sandbox.path(file)});
        self.ask("setBreakpoints", json!({"source": source, "breakpoints": breakpoints}))["breakpoints"].take()
    }

    fn write(&mut self, body: &str) {
        write!(self.adapter.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    fn read(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "it ended after {:?}", self.events);
        }
        let mut body = vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.sent += 1;
        self.write(
            &json!({"seq": self.sent, "type": "request", "command": command, "arguments": arguments}).to_string(),
        );
        loop {
            match self.read() {
                response if response["request_seq"] == self.sent => return response,
                event => self.events.push(event),
            }
        }
    }

    #[track_caller]
    fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.request(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    #[track_caller]
    fn event(&mut self, name: &str) -> Value {
        loop {
            if let Some(index) = self.events.iter().position(|it| it["event"] == name) {
                return self.events.remove(index)["body"].take();
            }
            assert!(self.events.iter().all(|it| it["event"] != "terminated"), "no {name} in {:?}", self.events);
            let event = self.read();
            self.events.push(event);
        }
    }

    /// Waits for a stop, and answers its reason, its file and its line.
    fn stop(&mut self) -> String {
        let (stop, stack) = (self.event("stopped"), self.ask("stackTrace", json!({"threadId": 1})));
        let frame = &stack["stackFrames"][0];
        format!("{} {}:{}", stop["reason"], frame["source"]["name"], frame["line"]).replace('"', "")
    }

    fn go(&mut self, command: &str) -> String {
        self.ask(command, json!({"threadId": 1}));
        self.stop()
    }

    fn value(&mut self, expression: &str, frame: u32) -> Value {
        self.ask("evaluate", json!({"expression": expression, "frameId": frame}))["result"].take()
    }

    /// Those of something that has a `variablesReference`, with each as `name = value`.
    fn variables(&mut self, of: &Value) -> (Vec<String>, Value) {
        let listed = self.ask("variables", json!({"variablesReference": of["variablesReference"]}))["variables"].take();
        let shown =
            listed.as_array().unwrap().iter().map(|it| format!("{} = {}", it["name"], it["value"]).replace('"', ""));
        (shown.collect(), listed)
    }

    fn printed(&self) -> String {
        let printed = self.events.iter().filter(|it| it["body"]["category"] == "stdout");
        printed.map(|it| it["body"]["output"].as_str().unwrap()).collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.adapter.kill();
        _ = self.adapter.wait();
    }
}

#[test]
fn it_stops_at_a_breakpoint_shows_the_calls_and_steps_both_ways() {
    let mut editor = Editor::new();
    let set = editor.breaks("aves.wlk", json!([{"line": 7, "condition": "km > 5"}, {"line": 90}]));
    assert_eq!([&set[0]["line"], &set[0]["verified"], &set[1]["verified"]], [&json!(8), &json!(true), &json!(false)]);
    editor.start(json!({"file": "aves.wtest", "test": "entrenada"}));
    assert_eq!(editor.stop(), "breakpoint aves.wlk:8");

    let stack = editor.ask("stackTrace", json!({"threadId": 1}));
    let names: Vec<&Value> = stack["stackFrames"].as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["pepita.volar(km)", "milena.entrenar(ave, km)", "\"entrenada\""]);
    assert!(std::path::Path::new(stack["stackFrames"][2]["source"]["path"].as_str().unwrap()).is_file());
    let scopes = editor.ask("scopes", json!({"frameId": 1}));
    let (shown, locals) = editor.variables(&scopes["scopes"][0]);
    assert_eq!(shown, ["self = pepita", "km = 10"]);
    assert_eq!(editor.variables(&locals[0]).0, ["energia = 85", "comidas = []"]);
    assert_eq!([editor.value("km + energia", 1), editor.value("ave.volar(1); km", 2)], ["95", "5"]);
    let made = editor.ask("evaluate", json!({"expression": "[km, [self]]", "frameId": 1}));
    let inner = editor.variables(&made).1[1].take();
    assert_eq!(editor.variables(&inner).0, ["0 = pepita"]);
    assert_eq!(editor.request("evaluate", json!({"expression": "nada", "frameId": 1}))["success"], false);

    assert_eq!([editor.go("next"), editor.go("stepOut")], ["step aves.wlk:9", "step aves.wlk:18"]);
    assert_eq!([editor.go("stepBack"), editor.go("stepBack")], ["step aves.wlk:9", "step aves.wlk:8"]);
    assert_eq!([editor.go("reverseContinue"), editor.go("next")], ["entry aves.wtest:8", "step aves.wtest:9"]);
    assert_eq!(editor.go("stepIn"), "step aves.wlk:17");
    editor.breaks("aves.wlk", json!([]));
    editor.ask("continue", json!({"threadId": 1}));
    assert_eq!(editor.event("exited")["exitCode"], 2);
    assert_eq!(editor.printed(), "voló 5\nvoló 10\n");
    editor.event("terminated");
    editor.ask("disconnect", json!({}));
    assert!(editor.adapter.wait().unwrap().success());
}

#[test]
fn it_stops_on_entry_and_where_each_failure_is_raised() {
    let mut editor = Editor::new();
    editor.ask("setExceptionBreakpoints", json!({"filters": ["uncaught"]}));
    editor.start(json!({"file": "aves.wtest", "stopOnEntry": true}));
    assert_eq!(editor.stop(), "entry aves.wtest:4");
    assert_eq!([editor.go("continue"), editor.go("continue")], ["exception aves.wtest:10", "exception aves.wlk:9"]);
    let exception = editor.ask("exceptionInfo", json!({"threadId": 1}));
    assert_eq!([&exception["exceptionId"], &exception["description"]], ["DomainException", "cansada"]);
    assert_eq!(editor.go("reverseContinue"), "entry aves.wtest:14");
}

#[test]
fn a_game_is_played_by_its_keys_and_goes_back_across_frames() {
    let mut editor = Editor::new();
    editor.breaks("aves.wlk", json!([{"line": 11}]));
    editor.ask("setExceptionBreakpoints", json!({"filters": ["uncaught"]}));
    editor.start(json!({"program": "main.juego", "keys": "v 100ms v x"}));
    let first = (editor.stop(), editor.value("[km, energia].toString()", 1));
    assert_eq!([editor.go("continue"), editor.go("continue")], ["breakpoint aves.wlk:11", "exception aves.wlk:9"]);
    editor.go("reverseContinue");
    assert_eq!((editor.go("reverseContinue"), editor.value("[km, energia].toString()", 1)), first);
    editor.breaks("aves.wlk", json!([]));
    assert_eq!(editor.go("continue"), "exception aves.wlk:9");
    editor.ask("continue", json!({"threadId": 1}));
    assert_eq!(editor.event("exited")["exitCode"], 0);
    assert_eq!(editor.printed().lines().count(), 2);
}

#[test]
fn an_endless_loop_can_be_paused_and_ends_with_its_client() {
    let mut editor = Editor::new();
    editor.start(json!({"program": "eterno"}));
    editor.ask("threads", Value::Null);
    assert_eq!(editor.go("pause"), "pause main.wpgm:9");
    assert_eq!(editor.value("i - n", 1), "1");
    editor.ask("continue", json!({"threadId": 1}));
    editor.breaks("main.wpgm", json!([{"line": 9, "condition": "i % 7 == 0"}]));
    assert_eq!((editor.stop(), editor.value("n % 7", 1)), ("breakpoint main.wpgm:9".into(), json!("6")));
    editor.breaks("main.wpgm", json!([]));
    editor.ask("continue", json!({"threadId": 1}));
    drop(editor.adapter.stdin.take());
    assert!(editor.adapter.wait().unwrap().success());
}

#[test]
fn what_cannot_be_done_is_refused_and_the_session_goes_on() {
    let mut editor = Editor::new();
    editor.write("{not json");
    assert_eq!(editor.request("stackTrace", json!({}))["success"], false);
    assert_eq!(editor.launch(json!({"file": "aves.wtest", "test": "otro"}))["message"], "no test matches \"otro\"");
    assert_eq!(editor.launch(json!({"program": 7}))["success"], false);
    editor.sandbox.write("roto.wlk", "object a { method m() = b }");
    assert!(editor.launch(json!({"program": "juego"}))["message"].as_str().unwrap().starts_with("roto.wlk:1"));
    editor.start(json!({"file": "aves.wtest", "stopOnEntry": true, "skipValidations": true}));
    editor.stop();
    for (command, arguments) in [("variables", json!({"variablesReference": 99})), ("scopes", json!({"frameId": 9}))] {
        assert_eq!(editor.request(command, arguments)["success"], false);
    }
    assert_eq!(editor.go("stepBack"), "entry aves.wtest:4");
}
