//! The Debug Adapter Protocol: an editor's requests in, and the debugger's stops out.
//!
//! The program runs as it does anywhere else. When it pauses, the session's attendant serves the editor until it ends.

mod breakpoints;
mod variables;
mod wire;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value as Json, json};

pub use wire::{Client, EditorHost};

use crate::debugging::{self, Catches, Motion, Moved, Reason};
use crate::diagnostic::{Language, Words, words};
use crate::engine::Session;
use crate::report::{self, Style};
use crate::vm::{Stop, Thrown, Value};
use wire::Request;

const THREAD: u32 = 1;

/// What `launch` asks for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launch {
    pub project: Option<PathBuf>,
    pub file: Option<PathBuf>,
    pub describe: Option<String>,
    pub test: Option<String>,
    pub program: Option<PathBuf>,
    pub keys: Option<String>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub skip_validations: bool,
    #[serde(default)]
    pub stop_on_entry: bool,
    #[serde(default)]
    no_debug: bool,
}

/// A loaded project that has run nothing yet.
pub struct Debuggee {
    pub session: Session,
    /// Where each source file is, by its path in the project.
    pub locations: BTreeMap<String, PathBuf>,
    /// Runs it all, and answers the exit status.
    pub run: Box<dyn FnOnce(&mut Session) -> u8>,
}

struct Adapter {
    client: Rc<Client>,
    language: Language,
    /// What the client calls the first line and the first column.
    firsts: (usize, usize),
    locations: BTreeMap<String, PathBuf>,
    breakpoints: breakpoints::Requested,
    catches: Catches,
    /// What each `variablesReference` of this stop stands for.
    handles: Vec<variables::Handle>,
    is_debugging: bool,
}

/// Serves one session of an editor, and ends the process with it.
pub fn serve(language: Language, launch: impl Fn(&Launch, &Rc<Client>) -> Result<Debuggee, Words>) -> ! {
    let client = Client::connect();
    let mut adapter = Adapter {
        client: Rc::clone(&client),
        language,
        firsts: (1, 1),
        locations: BTreeMap::new(),
        breakpoints: Default::default(),
        catches: Catches { stops: true, ..Catches::default() },
        handles: Vec::new(),
        is_debugging: true,
    };
    let (mut debuggee, mut is_configured) = (None::<Debuggee>, false);
    let Debuggee { mut session, run, .. } = loop {
        if let Some(ready) = debuggee.take_if(|_| is_configured) {
            break ready;
        }
        let request = client.wait();
        is_configured |= request.command == "configurationDone";
        if request.command != "launch" {
            adapter.answer(debuggee.as_mut().map(|it| &mut it.session), &request);
            continue;
        }
        let asked = Launch::deserialize(&request.arguments).map_err(|error| Words::verbatim(&error.to_string()));
        let launched = asked.and_then(|asked| {
            let launched = debuggee.insert(launch(&asked, &client)?);
            (adapter.locations, adapter.is_debugging) = (std::mem::take(&mut launched.locations), !asked.no_debug);
            adapter.install_all(&mut launched.session);
            Ok(Json::Null)
        });
        client.respond(&request, launched.map_err(|why| adapter.say(&why)));
    };
    let adapter = Rc::new(RefCell::new(adapter));
    let attendant = Rc::clone(&adapter);
    session.attendant = Some(Box::new(move |session| attendant.borrow_mut().attend(session)));
    let status = session.pausable(run);
    client.tell("exited", json!({"exitCode": status}));
    adapter.borrow_mut().terminate()
}

impl Adapter {
    /// Serves the editor while a run is paused, until that run ends.
    fn attend(&mut self, session: &mut Session) -> Result<Value, Thrown> {
        let mut motion = Motion::Continue;
        loop {
            let reason = debugging::with(session, |debugger, session| debugger.take_reason(session));
            let mut reason = reason.filter(|&it| it != Reason::Stopped(Stop::Interrupted) || motion == Motion::Rewind);
            // A request stops the program only for as long as it takes to answer, unless it is `pause`.
            while let Some(request) = reason.is_none().then(|| self.client.poll()).flatten() {
                self.answer(Some(session), &request);
                reason = (request.command == "pause").then_some(Reason::Stopped(Stop::Interrupted));
            }
            motion = reason.map_or(Motion::Resume, |reason| self.stop(session, reason));
            if let Moved::Ended(result) = debugging::with(session, |it, session| it.go(session.machine_mut(), motion)) {
                return result;
            }
        }
    }

    /// Tells of a stop, and answers requests until one says how to go on.
    fn stop(&mut self, session: &mut Session, reason: Reason) -> Motion {
        self.handles.clear();
        let mut body = json!({"threadId": THREAD, "allThreadsStopped": true});
        body["reason"] = match reason {
            Reason::Entry | Reason::Start | Reason::Forgotten => "entry",
            Reason::Step => "step",
            Reason::Breakpoint(number) | Reason::BadCondition(number) => {
                body["hitBreakpointIds"] = json!(Vec::from_iter(self.breakpoints.id_of(number)));
                "breakpoint"
            }
            Reason::Stopped(Stop::Interrupted) => "pause",
            Reason::Raised | Reason::Uncaught | Reason::Stopped(_) => {
                let failure = debugging::raised(session).map(|it| report::lead(&it, self.language));
                body["text"] = failure.unwrap_or_else(|| self.say(&report::debugging::title(reason))).into();
                "exception"
            }
        }
        .into();
        report::debugging::remark(reason).inspect(|it| self.client.show("console", &(self.say(it) + "\n")));
        self.client.tell("stopped", body);
        loop {
            let request = self.client.wait();
            let motion = match request.command.as_str() {
                "continue" => Motion::Continue,
                "next" => Motion::Next,
                "stepIn" => Motion::Step,
                "stepOut" => Motion::Out,
                "stepBack" => Motion::Back,
                "reverseContinue" => Motion::Rewind,
                "exceptionInfo" => {
                    self.client.respond(&request, Ok(self.exception(session, reason)));
                    continue;
                }
                _ => {
                    self.answer(Some(session), &request);
                    continue;
                }
            };
            self.client.respond(&request, Ok(json!({"allThreadsContinued": true})));
            return motion;
        }
    }

    /// Answers a request that doesn't move the program.
    fn answer(&mut self, session: Option<&mut Session>, request: &Request) {
        let arguments = &request.arguments;
        let is_paused = session.as_deref().is_some_and(debugging::is_paused);
        let answer = match (request.command.as_str(), session) {
            ("initialize", _) => Ok(self.initialize(arguments)),
            ("configurationDone" | "pause" | "disconnect" | "terminate", _) => Ok(Json::Null),
            ("threads", _) => Ok(json!({"threads": [{"id": THREAD, "name": "Wollok"}]})),
            ("setBreakpoints", session) => self.set_breakpoints(session, arguments),
            ("setExceptionBreakpoints", session) => Ok(self.set_exception_breakpoints(session, arguments)),
            ("source", Some(session)) => variables::source_text(session, arguments),
            ("stackTrace", Some(session)) if is_paused => Ok(self.stack(session, arguments)),
            ("scopes", Some(session)) if is_paused => self.scopes(session, arguments),
            ("variables", Some(session)) if is_paused => self.variables(session, arguments),
            ("evaluate", Some(session)) if is_paused => self.evaluate(session, arguments),
            (command, _) => Err(words!("`{command}` can't be done now", "no se puede hacer `{command}` ahora")),
        };
        self.client.respond(request, answer.map_err(|why| self.say(&why)));
        match request.command.as_str() {
            "initialize" => self.client.tell("initialized", json!({})),
            "terminate" => self.terminate(),
            "disconnect" => wire::leave(),
            _ => {}
        }
    }

    fn initialize(&mut self, arguments: &Json) -> Json {
        let first = |name: &str| usize::from(arguments[name].as_bool().unwrap_or(true));
        self.firsts = (first("linesStartAt1"), first("columnsStartAt1"));
        let uncaught = self.language.pick("Uncaught exceptions", "Excepciones sin atrapar");
        let all = self.language.pick("All exceptions", "Todas las excepciones");
        json!({
            "supportsConfigurationDoneRequest": true,
            "supportsConditionalBreakpoints": true,
            "supportsStepBack": true,
            "supportsEvaluateForHovers": true,
            "supportsExceptionInfoRequest": true,
            "supportsDelayedStackTraceLoading": true,
            "supportsTerminateRequest": true,
            "exceptionBreakpointFilters": [
                {"filter": "uncaught", "label": uncaught, "default": true},
                {"filter": "all", "label": all, "default": false},
            ],
        })
    }

    fn exception(&self, session: &mut Session, reason: Reason) -> Json {
        let mode = if reason == Reason::Raised { "always" } else { "unhandled" };
        let Some(failure) = debugging::raised(session) else {
            return json!({"exceptionId": self.say(&report::debugging::title(reason)), "breakMode": mode});
        };
        let (message, details) = (failure.lead(self.language), report::failure(&failure, Style::plain(self.language)));
        let details = json!({"message": message, "typeName": failure.class, "stackTrace": details});
        json!({"exceptionId": failure.class, "description": message, "breakMode": mode, "details": details})
    }

    /// Says that the program is over, and waits for the editor to leave.
    fn terminate(&mut self) -> ! {
        self.client.tell("terminated", json!({}));
        loop {
            match self.client.wait() {
                request if request.command == "terminate" => self.client.respond(&request, Ok(Json::Null)),
                request => self.answer(None, &request),
            }
        }
    }

    fn say(&self, words: &Words) -> String {
        words.get(self.language).to_owned()
    }
}
