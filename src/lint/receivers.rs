//! Works out which object a message goes to, in the few cases where the text alone tells.

use super::context::Context;
use crate::program::{Answerer, Definition, Entity, FileId, MemberId, ModuleId};
use crate::source::Symbol;
use crate::syntax::tree::{Expr, ExprKind, ModuleKind, Send};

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
        self.written_receiver(file, expr).filter(|receiver| self.damage.is_whole(receiver.module))
    }

    /// The same for one message, which needs only that no mistake may have cost the module that message.
    pub fn receiver_of(&self, send: &Send) -> Option<Receiver> {
        self.written_receiver(self.file, &send.receiver)
            .filter(|it| !self.damage.may_have(it.module, send.message.symbol))
    }

    fn written_receiver(&self, file: FileId, expr: &Expr) -> Option<Receiver> {
        let (module, is_named) = match &expr.kind {
            ExprKind::SelfObject => (self.surroundings.module()?, true),
            ExprKind::Reference(_) | ExprKind::Qualified(_) => {
                match self.program.resolution_at(file, expr.span.start).reference_in(expr)?.definition? {
                    Definition::Entity(Entity::Module(module)) if self.program[module].is_named_object() => {
                        (module, true)
                    }
                    constant => (self.class_of_constant(constant)?, false),
                }
            }
            _ => (self.class_of_value(expr, file)?, false),
        };
        Some(Receiver { module, is_named })
    }

    /// The method or the property that answers a message, and the module that has it.
    pub fn answerer(&self, receiver: Receiver, send: &Send) -> Option<(ModuleId, Answerer<'a>)> {
        let linearization = &self.program[receiver.module].linearization;
        self.program.find_answerer(linearization, send.message.symbol, send.arguments.len())
    }

    /// Whether `self`, inside an object literal, is sent a message of an object around the literal. The standard
    /// validations take it for that object's.
    pub fn is_for_outer_self(&self, send: &Send) -> bool {
        let has_it = |module: ModuleId| {
            self.declarations(&self.program[module].linearization, send.message.symbol).next().is_some()
        };
        matches!(send.receiver.kind, ExprKind::SelfObject) && self.surroundings.modules().skip(1).any(has_it)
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

    fn class_of_constant(&self, meaning: Definition) -> Option<ModuleId> {
        let value = self.variable(meaning).filter(|variable| variable.is_const)?.value.as_ref()?;
        match meaning {
            Definition::Field(MemberId { module: owner, .. }) => {
                // What a class gives a field may be a placeholder that each `new` replaces.
                let is_final = matches!(self.kind_of(owner), ModuleKind::Singleton | ModuleKind::Describe);
                let is_collection = matches!(value.kind, ExprKind::List(_) | ExprKind::Set(_));
                self.class_of_value(value, self.program[owner].scope.file).filter(|_| is_final || is_collection)
            }
            Definition::Entity(Entity::Global(global)) => self.class_of_value(value, self.program[global].scope.file),
            _ => self.class_of_value(value, self.file),
        }
    }

    fn class_of_value(&self, value: &Expr, file: FileId) -> Option<ModuleId> {
        match &value.kind {
            ExprKind::Number(_) => self.library_module("Number"),
            ExprKind::String(_) => self.library_module("String"),
            ExprKind::List(_) => self.library_module("List"),
            ExprKind::Set(_) => self.library_module("Set"),
            ExprKind::New(new) => self.program.resolution_at(file, value.span.start).module(&new.class),
            ExprKind::Object(literal) => self.program.module_at(file, literal),
            _ => None,
        }
    }
}
