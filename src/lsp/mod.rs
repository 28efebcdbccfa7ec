//! `wlk lsp`: carries the language server protocol to and from [`ide`](crate::ide), on standard input and output.
//!
//! One thread reads, and another answers in order. Problems are sent while nothing else waits, the edited file's first.

mod addresses;
mod capabilities;
mod changes;
mod lookups;
mod positions;
mod problems;
mod projects;
mod transport;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self, Request as _};
use serde_json::Value;

use crate::diagnostic::{Language, Words, words};
use addresses::Address;
use capabilities::Client;
use problems::Outbox;
use projects::Projects;

/// How often the disk is looked at for an editor that doesn't say when files change.
const IDLE_LOOK: Duration = Duration::from_secs(1);

/// What the command line says.
pub struct Options {
    pub language: Language,
    /// The user named no language, so an editor in Spanish is answered in Spanish.
    pub follows_editor: bool,
    /// The folder to work on if the editor names none.
    pub folder: Option<PathBuf>,
}

struct Server {
    options: Options,
    phase: Phase,
    client: Client,
    projects: Projects,
    outbox: Outbox,
    /// The move whose edits were sent with a rename. The editor asks about it again when it makes it.
    announced_move: Option<(Address, Address)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

/// Why a request gets no result.
struct Refusal(ErrorCode, Words);

type Answer<T> = Result<T, Refusal>;

impl From<Words> for Refusal {
    fn from(why: Words) -> Self {
        Self(ErrorCode::RequestFailed, why)
    }
}

/// Serves until the editor leaves. Answers whether it asked for a shutdown first.
pub fn serve(options: Options) -> bool {
    let (client, projects, outbox) = Default::default();
    let mut server = Server { options, phase: Phase::Starting, client, projects, outbox, announced_move: None };
    let incoming = transport::listen();
    loop {
        let next = match incoming.try_recv() {
            Err(TryRecvError::Empty) if server.survive(Server::publish_next) != Some(false) => continue,
            Err(TryRecvError::Empty) if !server.client.watches_files => incoming.recv_timeout(IDLE_LOOK),
            Err(_) => incoming.recv().map_err(RecvTimeoutError::from),
            Ok(next) => Ok(next),
        };
        match next {
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => drop(server.survive(Server::look_at_disk_if_due)),
            Ok(Err(garbled)) => garbled.answer(server.language()),
            Ok(Ok(Message::Request(request))) => server.answer(request),
            Ok(Ok(Message::Notification(exit))) if exit.method == notice::Exit::METHOD => break,
            Ok(Ok(Message::Notification(notification))) => drop(server.survive(|it| it.heed(notification))),
            Ok(Ok(Message::Response(_))) => {}
        }
    }
    server.phase == Phase::ShutDown
}

impl Server {
    fn language(&self) -> Language {
        self.options.language
    }

    fn say(&self, words: &Words) -> String {
        words.get(self.language()).to_owned()
    }

    /// A fault of ours costs the user one answer, and not the session.
    fn survive<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).ok()
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let fault = || Refusal(ErrorCode::InternalError, words!("wlk failed at {method}", "wlk falló en {method}"));
        let result = self.survive(|server| server.result_of(&method, params)).unwrap_or_else(|| Err(fault()));
        let response_result = result.map_err(|Refusal(code, why)| ResponseError {
            code: code as i32,
            message: self.say(&why),
            data: None,
        });
        transport::send(Response { id, response_result });
    }

    fn result_of(&mut self, method: &str, params: Value) -> Answer<Value> {
        match (self.phase, method) {
            (Phase::Starting, request::Initialize::METHOD) => return Ok(self.initialize(&params)),
            (Phase::Starting, _) => {
                return Err(Refusal(
                    ErrorCode::ServerNotInitialized,
                    words!("initialize goes first", "primero va initialize"),
                ));
            }
            (Phase::ShutDown, _) | (_, request::Initialize::METHOD) => {
                return Err(Refusal(
                    ErrorCode::InvalidRequest,
                    words!("it is too late for {method}", "ya es tarde para {method}"),
                ));
            }
            // The user is waiting for these in the middle of a word.
            (_, request::Completion::METHOD | request::SignatureHelpRequest::METHOD) => {}
            // These write in files that may not be open, so what was last read of them won't do.
            (_, request::Rename::METHOD | request::WillRenameFiles::METHOD) => self.look_at_disk(),
            _ => {
                self.look_at_disk_if_due();
                while self.publish_next() {}
            }
        }
        macro_rules! dispatch {
            ($($request:ident => $handler:ident),* $(,)?) => {
                match method {
                    $(request::$request::METHOD => {
                        let result: <request::$request as request::Request>::Result = self.$handler(parameters(params)?)?;
                        Ok(serde_json::json!(result))
                    })*
                    request::Shutdown::METHOD => {
                        self.phase = Phase::ShutDown;
                        Ok(Value::Null)
                    }
                    _ => Err(Refusal(ErrorCode::MethodNotFound, words!("there is no {method}", "no existe {method}"))),
                }
            };
        }
        dispatch! {
            Completion => completion,
            SignatureHelpRequest => signature_help,
            HoverRequest => hover,
            GotoDefinition => definition,
            References => references,
            DocumentHighlightRequest => highlights,
            DocumentSymbolRequest => document_symbols,
            WorkspaceSymbolRequest => workspace_symbols,
            FoldingRangeRequest => folding_ranges,
            SemanticTokensFullRequest => semantic_tokens,
            CodeActionRequest => code_actions,
            Formatting => formatting,
            PrepareRenameRequest => prepare_rename,
            Rename => rename,
            WillRenameFiles => will_rename_files,
        }
    }

    /// A notification can't be answered, so one that is malformed or out of turn is dropped.
    fn heed(&mut self, Notification { method, params }: Notification) -> Answer<()> {
        match method.as_str() {
            _ if self.phase != Phase::Serving => {}
            notice::Initialized::METHOD => {
                self.ask_to_watch_files();
                self.look_at_disk();
            }
            notice::DidOpenTextDocument::METHOD => {
                let opened = parameters::<lsp_types::DidOpenTextDocumentParams>(params)?.text_document;
                let address = self.projects.open(opened);
                self.look_at_disk();
                self.outbox.edited(address, &self.projects);
            }
            notice::DidChangeTextDocument::METHOD => {
                if let Some(address) = self.projects.change(parameters(params)?) {
                    self.look_at_disk_if_due();
                    self.outbox.edited(address, &self.projects);
                }
            }
            notice::DidCloseTextDocument::METHOD => {
                self.projects.close(&parameters::<lsp_types::DidCloseTextDocumentParams>(params)?.text_document.uri);
                self.look_at_disk();
                self.outbox.review(&self.projects);
            }
            notice::DidChangeWorkspaceFolders::METHOD => {
                let event = parameters::<lsp_types::DidChangeWorkspaceFoldersParams>(params)?.event;
                let folders =
                    |all: Vec<lsp_types::WorkspaceFolder>| all.iter().map(|it| Address::of(it.uri.as_str())).collect();
                self.projects.change_folders(folders(event.added), folders(event.removed));
                self.look_at_disk();
            }
            notice::DidSaveTextDocument::METHOD
            | notice::DidChangeWatchedFiles::METHOD
            | notice::DidCreateFiles::METHOD
            | notice::DidRenameFiles::METHOD
            | notice::DidDeleteFiles::METHOD => self.look_at_disk(),
            _ => {}
        }
        Ok(())
    }

    fn look_at_disk(&mut self) {
        if self.projects.read_disk() {
            self.outbox.review(&self.projects);
        }
    }

    fn look_at_disk_if_due(&mut self) {
        if self.phase == Phase::Serving && !self.client.watches_files && self.projects.is_disk_due() {
            self.look_at_disk();
        }
    }
}

fn parameters<T: serde::de::DeserializeOwned>(params: Value) -> Answer<T> {
    serde_json::from_value(params).map_err(|error| {
        let why = words!("the parameters are wrong", "los parámetros están mal");
        Refusal(ErrorCode::InvalidParams, why.because(&Words::verbatim(&error.to_string())))
    })
}
