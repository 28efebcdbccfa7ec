//! What rules may ask about a message: who gets it, and what answers it.

use super::context::Context;
use crate::program::{Answerer, FileId, ModuleId};
use crate::source::Symbol;
use crate::syntax::tree::{Expr, ExprKind, Send};

#[derive(Clone, Copy, Debug)]
pub struct Receiver {
    pub module: ModuleId,
    /// It is `self` or a named object, the only receivers that the standard validations look at.
    pub is_named: bool,
}

impl<'a> Context<'a> {
    /// The module that answers the messages sent to an expression, if that is known and so are all its members.
    pub fn receiver(&self, expr: &Expr) -> Option<Receiver> {
        self.receiver_in(self.file, expr)
    }

    /// The same for an expression of any file, other than `self`.
    pub fn receiver_in(&self, file: FileId, expr: &Expr) -> Option<Receiver> {
        self.sole_receiver(file, expr).filter(|receiver| self.damage.is_whole(receiver.module))
    }

    /// The same for one message, which needs only that no mistake may have cost the module that message.
    pub fn receiver_of(&self, send: &Send) -> Option<Receiver> {
        self.sole_receiver(self.file, &send.receiver).filter(|it| !self.damage.may_have(it.module, send.message.symbol))
    }

    fn sole_receiver(&self, file: FileId, expr: &Expr) -> Option<Receiver> {
        let named = self.named_receiver(file, expr);
        Some(Receiver {
            module: named.or_else(|| self.inference.sole_module(file, expr.span))?,
            is_named: named.is_some(),
        })
    }

    /// The module of `self`, or the object that an expression names.
    pub fn named_receiver(&self, file: FileId, expr: &Expr) -> Option<ModuleId> {
        match expr.kind {
            ExprKind::SelfObject => self.surroundings.module(),
            _ if file == self.file => self.named_object(expr),
            _ => self.program.resolution_at(file, expr.span.start).named_object(self.program, expr),
        }
    }

    /// Whether a module has a message or leaves it to its heirs, takes any message, or may have lost it to a mistake.
    pub fn may_understand(&self, module: ModuleId, name: Symbol, arity: usize) -> bool {
        let program = self.program;
        let linearization = &program[module].linearization;
        let fallback = || program.find_answerer(linearization, Symbol::new("messageNotUnderstood"), 2);
        self.declarations(linearization, name).any(|(_, it)| it.accepts(arity))
            || fallback().is_some_and(|(owner, _)| !program.is_library(owner))
            || Some(module) == self.library_module("void")
            || self.damage.may_have(module, name)
    }

    /// The method or the property that answers a message, and the module that has it.
    pub fn answerer(&self, receiver: Receiver, send: &Send) -> Option<(ModuleId, Answerer<'a>)> {
        let linearization = &self.program[receiver.module].linearization;
        self.program.find_answerer(linearization, send.message.symbol, send.arguments.len())
    }

    /// The same for a message whose receiver is known.
    pub fn known_answerer(&self, send: &Send) -> Option<(ModuleId, Answerer<'a>)> {
        self.answerer(self.receiver(&send.receiver)?, send)
    }

    /// Whether `self`, inside an object literal, is sent a message of an object around the literal. The standard
    /// validations take it for that object's.
    pub fn is_for_outer_self(&self, send: &Send) -> bool {
        let has_it = |module| self.declares(module, send.message.symbol);
        matches!(send.receiver.kind, ExprKind::SelfObject) && self.surroundings.modules().skip(1).any(has_it)
    }

    /// Whether a module has or inherits something with this name, with any number of parameters.
    pub fn declares(&self, module: ModuleId, name: Symbol) -> bool {
        self.declarations(&self.program[module].linearization, name).next().is_some()
    }

    /// Everything with this name in some modules, nearest first. Abstract methods count.
    pub fn declarations(
        &self,
        modules: &'a [ModuleId],
        name: Symbol,
    ) -> impl Iterator<Item = (ModuleId, Answerer<'a>)> + use<'a> {
        let program = self.program;
        modules.iter().flat_map(move |&owner| program.own_answerers_named(owner, name).map(move |each| (owner, each)))
    }

    pub fn library_module(&self, name: &'static str) -> Option<ModuleId> {
        self.findings.library.get_or(name, || self.program.library_module(name))
    }
}
