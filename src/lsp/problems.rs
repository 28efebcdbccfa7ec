//! Tells the editor each file's problems when they change.

use std::collections::{BTreeMap, VecDeque};

use lsp_server::Notification;
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, Uri};

use super::addresses::Address;
use super::projects::{Project, Projects};
use super::{Server, positions, transport};
use crate::diagnostic::Diagnostic;

/// What the editor has been told, and what it may have to be.
#[derive(Default)]
pub struct Outbox {
    /// The files that have problems there, each under the URI that they were sent with.
    shown: BTreeMap<Address, (Uri, Vec<lsp_types::Diagnostic>)>,
    /// The files that were just opened or edited. They get an answer even if it is the same.
    edited: VecDeque<Address>,
    /// The files that a change elsewhere may have touched.
    suspect: VecDeque<Address>,
}

impl Outbox {
    pub fn edited(&mut self, address: Address, projects: &Projects) {
        self.suspect_also(projects.shown(Some(&address)).into_iter().filter(|other| *other != address));
        if !self.edited.contains(&address) && projects.is_shown(&address) {
            self.edited.push_back(address);
        }
    }

    /// Any file may have changed, or be gone.
    pub fn review(&mut self, projects: &Projects) {
        let with_problems: Vec<Address> = self.shown.keys().cloned().collect();
        self.suspect_also(projects.shown(None).into_iter().chain(with_problems));
    }

    fn suspect_also(&mut self, addresses: impl Iterator<Item = Address>) {
        let all: indexmap::IndexSet<Address> = addresses.chain(self.suspect.drain(..)).collect();
        self.suspect = all.into_iter().collect();
    }
}

impl Server {
    /// Looks at one more file, and answers whether there was any left.
    pub fn publish_next(&mut self) -> bool {
        let is_owed = !self.outbox.edited.is_empty();
        let Some(address) = self.outbox.edited.pop_front().or_else(|| self.outbox.suspect.pop_front()) else {
            return false;
        };
        let diagnostics: Vec<_> = match self.projects.find(&address).filter(|_| self.projects.is_shown(&address)) {
            Some((project, document)) => document.problems().iter().map(|it| self.diagnostic(project, it)).collect(),
            None => Vec::new(),
        };
        let (old_uri, old) = self.outbox.shown.remove(&address).unzip();
        let version = self.projects.version(&address);
        let Some(uri) = old_uri.clone().filter(|_| version.is_none()).or_else(|| self.projects.uri(&address)) else {
            return true;
        };
        if let Some(other_spelling) = old_uri.filter(|old| *old != uri) {
            publish(PublishDiagnosticsParams::new(other_spelling, Vec::new(), None));
        }
        if is_owed || old.unwrap_or_default() != diagnostics {
            publish(PublishDiagnosticsParams::new(uri.clone(), diagnostics.clone(), version));
        }
        self.outbox.shown.extend((!diagnostics.is_empty()).then_some((address, (uri, diagnostics))));
        true
    }

    /// The hints follow the message, a line each.
    pub fn diagnostic(&self, project: &Project, problem: &Diagnostic) -> lsp_types::Diagnostic {
        let hints = problem.hints.iter().map(|hint| hint.title(self.language()));
        let related = problem.related.iter().filter_map(|(place, words)| {
            Some(DiagnosticRelatedInformation { location: self.location(project, place)?, message: self.say(words) })
        });
        lsp_types::Diagnostic {
            range: positions::range_of(&problem.place),
            severity: Some(if problem.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
            code: Some(NumberOrString::String(problem.code.name().into())),
            source: Some("wlk".into()),
            message: std::iter::once(self.say(&problem.message)).chain(hints).collect::<Vec<_>>().join("\n"),
            related_information: Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty()),
            ..lsp_types::Diagnostic::default()
        }
    }
}

fn publish(params: PublishDiagnosticsParams) {
    transport::send(Notification::new(PublishDiagnostics::METHOD.into(), params));
}
