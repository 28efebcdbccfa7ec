//! The linked program that every answer is read from, and which objects reach its expressions.

use std::cell::OnceCell;

use super::{Codebase, Document};
use crate::diagnostic::Diagnostic;
use crate::engine::project::{Checks, Project};
use crate::inference::Inference;
use crate::program::{FileId, ModuleId, Role, Unit};
use crate::source::Symbol;
use crate::syntax::Node;
use crate::syntax::tree::{Expr, ExprKind, Send};

pub struct Analysis {
    project: Project,
    /// Names, outlines and colours don't need it.
    inference: OnceCell<Inference>,
}

/// A message, where it is sent.
#[derive(Clone, Copy)]
pub struct Message<'a> {
    pub file: FileId,
    pub expr: &'a Expr,
    pub send: &'a Send,
}

impl Analysis {
    pub fn of(units: Vec<Unit>) -> Self {
        Self { project: Project::link(units), inference: OnceCell::new() }
    }

    /// The user's, in the order of their paths.
    pub fn files(&self) -> &[FileId] {
        &self.project.files
    }

    pub fn document<'a>(&'a self, codebase: &'a Codebase, path: &str) -> Option<Document<'a>> {
        let file = *self.files().iter().find(|&&file| self.project.path(file) == path)?;
        Some(self.document_of(codebase, file))
    }

    pub fn document_of<'a>(&'a self, codebase: &'a Codebase, file: FileId) -> Document<'a> {
        Document { codebase, analysis: self, program: &self.project.program, file }
    }

    pub fn inference(&self) -> &Inference {
        self.inference.get_or_init(|| Inference::of(&self.project.program, self.files()))
    }

    pub fn problems(&self, file: FileId) -> Vec<Diagnostic> {
        self.project.problems_of(file, Checks::Everything, self.inference())
    }
}

impl<'a> Document<'a> {
    pub(super) fn is_users(self, file: FileId) -> bool {
        matches!(self.program[file].role, Role::Project | Role::Script)
    }

    pub(super) fn users_documents(self) -> impl Iterator<Item = Self> {
        self.analysis.files().iter().map(move |&file| self.beside(file))
    }

    /// What to call a module in a heading or a title.
    pub(super) fn name_of(self, module: ModuleId) -> &'static str {
        self.program[module].name().map_or("object", Symbol::as_str)
    }

    /// The messages that it sends whose names pass a test.
    pub(super) fn messages(self, is_wanted: impl Fn(Symbol) -> bool) -> Vec<Message<'a>> {
        let mut found = Vec::new();
        self.tree().each_node(|node| {
            if let Node::Expr(expr @ Expr { kind: ExprKind::Send(send), .. }) = node
                && is_wanted(send.message.symbol)
            {
                found.push(Message { file: self.file, expr, send });
            }
        });
        found
    }

    /// The modules of the objects that can get a message, unless there is no telling.
    pub(super) fn receivers(self, message: Message) -> Option<Vec<ModuleId>> {
        let (program, receiver) = (self.program, &message.send.receiver);
        if let ExprKind::SelfObject = receiver.kind {
            // A class that nothing instantiates yet has no objects, and its heirs count all the same.
            let own = *program.modules_at(message.file, receiver.span.start).first()?;
            let heirs = program.modules().filter(|&module| module != own && program[module].inherits(own));
            return Some(std::iter::once(own).chain(heirs).collect());
        }
        let objects = self.analysis.inference().objects(message.file, receiver.span);
        (!objects.is_anything && !objects.modules.is_empty()).then(|| objects.modules.to_vec())
    }

    /// The same, but that `self` stands only for the module that it is written in.
    pub(super) fn receivers_but_heirs(self, message: Message) -> Option<Vec<ModuleId>> {
        let is_self = matches!(message.send.receiver.kind, ExprKind::SelfObject);
        self.receivers(message).map(|all| if is_self { all[..1].to_vec() } else { all })
    }
}
