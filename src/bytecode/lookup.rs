//! Finds what a message does for a class, and spots the methods that need no frame.

use std::sync::Arc;

use super::compile::constant;
use super::{ClassId, Code, FunctionId, Origin, Selector, Slot, Value};
use crate::program::{Answerer, ModuleId, Program};
use crate::source::Symbol;
use crate::syntax::tree::{Expr, ExprKind, Method, MethodBody, Name, Statement};

/// What sending a message to an instance comes to.
#[derive(Clone, Copy, Debug)]
pub enum Response {
    Method(FunctionId),
    Getter(Slot),
    Setter(Slot),
    Constant(Value),
    /// Whether the argument is the receiver or, with `false`, whether it isn't.
    Identical(bool),
    /// `apply`, for a closure.
    Apply,
    NotUnderstood,
}

impl Code {
    pub fn resolve(&mut self, program: &Program, class: ClassId, selector: Selector) -> Response {
        if class == ClassId::CLOSURE && selector.name == "apply" {
            return Response::Apply;
        }
        let Some((owner, answerer)) = self.find_answerer(program, class, selector) else {
            return Response::NotUnderstood;
        };
        let slot_of = |name| self[class].slot_of(name);
        let response = match answerer {
            Answerer::Getter(field) => slot_of(field.name.symbol).map(Response::Getter),
            Answerer::Setter(field) => slot_of(field.name.symbol).map(Response::Setter),
            Answerer::Method(tree) => {
                let frameless = self.identity_test(program, class, owner, tree);
                let frameless = frameless.or_else(|| self.trivial(program, class, owner, tree));
                Some(frameless.unwrap_or_else(|| Response::Method(self.method(class, owner, tree))))
            }
        };
        response.unwrap_or(Response::NotUnderstood)
    }

    /// The method or property that answers a message for a class, and the module that declares it.
    pub fn find_answerer<'p>(
        &self,
        program: &'p Program,
        class: ClassId,
        selector: Selector,
    ) -> Option<(ModuleId, Answerer<'p>)> {
        let modules = &program[self[class].module].linearization;
        let skipped = selector.after.and_then(|after| modules.iter().position(|&module| module == after));
        program.find_answerer(&modules[skipped.map_or(0, |index| index + 1)..], selector.name, selector.arity.into())
    }

    /// The slot that a message with no arguments reads, if that is all it does.
    pub fn getter_slot(&self, program: &Program, class: ClassId, name: Symbol) -> Option<Slot> {
        match self.find_answerer(program, class, Selector { name, arity: 0, after: None })? {
            (owner, Answerer::Method(tree)) => match self.trivial(program, class, owner, tree)? {
                Response::Getter(slot) => Some(slot),
                _ => None,
            },
            _ => self[class].slot_of(name),
        }
    }

    /// Whether a message with no arguments is answered by an empty method.
    pub(super) fn does_nothing(&self, program: &Program, class: ClassId, name: Symbol) -> bool {
        match self.find_answerer(program, class, Selector { name, arity: 0, after: None }) {
            Some((_, Answerer::Method(tree))) => {
                matches!(&tree.body, MethodBody::Block(it) if it.statements.is_empty())
            }
            _ => true,
        }
    }

    pub fn method(&mut self, class: ClassId, owner: ModuleId, tree: &Arc<Method>) -> FunctionId {
        let key = (class, owner, tree.span);
        let known = self.methods.get(&key).copied();
        let function = known.unwrap_or_else(|| self.declare(Origin::Method { class, owner, tree: Arc::clone(tree) }));
        *self.methods.entry(key).or_insert(function)
    }

    /// `Object`'s comparisons, for the classes whose identical instances are the same word.
    fn identity_test(&self, program: &Program, class: ClassId, owner: ModuleId, method: &Method) -> Option<Response> {
        if owner != self.known.object || class == ClassId::NUMBER || class == ClassId::STRING {
            return None;
        }
        match method.name.symbol.as_str() {
            "==" | "===" => Some(Response::Identical(true)),
            "!=" if self[class].is_hashable => Some(Response::Identical(false)),
            "!==" if self.inherits_from_object(program, self[class].module, "===") => Some(Response::Identical(false)),
            _ => None,
        }
    }

    /// A method that is empty, answers a literal, or only reads or writes a field.
    fn trivial(&self, program: &Program, class: ClassId, owner: ModuleId, method: &Method) -> Option<Response> {
        let field = |name: Name| {
            // Asking the class first spares most methods from being resolved.
            let field = self[class].fields.get(&name.symbol)?;
            let names = program.resolution_at(program[owner].scope.file, name.span.start);
            (names.reference(name)?.holder == Some(owner)).then_some(field)
        };
        let answering = |value: &Expr| match value.kind {
            ExprKind::Reference(symbol) => field(Name { symbol, span: value.span }).map(|it| Response::Getter(it.slot)),
            _ => constant(value).map(Response::Constant),
        };
        match &method.body {
            MethodBody::Expression(value) => answering(value),
            MethodBody::Block(block) => match (block.statements.as_slice(), method.parameters.as_slice()) {
                ([], _) => Some(Response::Constant(Value::VOID)),
                ([Statement::Return(exit)], _) => answering(exit.value.as_ref()?),
                ([Statement::Assignment(it)], [only]) if it.operator.is_none() && !only.is_variadic => {
                    let takes_it = matches!(it.value.kind, ExprKind::Reference(name) if name == only.name.symbol);
                    let field = field(it.target).filter(|field| takes_it && !field.is_const);
                    field.map(|field| Response::Setter(field.slot))
                }
                _ => None,
            },
            MethodBody::Abstract | MethodBody::Native => None,
        }
    }
}
