//! Compiles one function from its tree.

mod assembler;
mod assertions;
mod control;
mod expressions;
mod loops;
mod names;
mod objects;
mod operators;
mod sends;
mod usage;

use std::rc::Rc;
use std::sync::Arc;

use assembler::Assembler;
pub(super) use expressions::constant;
use names::Local;
pub use objects::is_plain;

use super::function::Assembly;
use super::{Captures, Holder, Send, Slot, Value};
use super::{ClassId, Code, FunctionId, GlobalSlot, Instruction, Origin, Refusal, RefusalId, Register, SelectorId};
use crate::program::{Entity, ModuleId, Program, Resolution, Role, Scope};
use crate::source::{Span, Symbol};
use crate::syntax::Node;
use crate::syntax::tree::{self, Expr, MethodBody};

/// The register of the receiver or, in a closure, of the closure.
const RECEIVER: Register = 0;

struct Compiler<'a> {
    code: &'a mut Code,
    program: &'a Program,
    function: FunctionId,
    scope: Scope,
    out: Assembler,
    /// What the names of the code refer to.
    names: Arc<Resolution>,
    locals: Vec<Local>,
    /// The class of the receiver, and the module in which this code is written, where its fields are in scope.
    receiver: Option<(ClassId, ModuleId)>,
    /// What is captured from the code around a closure or an object literal.
    captures: Rc<Captures>,
    this: Option<Holder>,
    /// The method that `super` goes on from.
    method: Option<(ModuleId, Symbol)>,
    /// The `then always` blocks that a `return` would have to go through, outermost first.
    always: Vec<control::Always>,
    /// Where a `return` goes in a user's block that is compiled as a loop.
    next_turn: Option<assembler::Label>,
    /// The statements that didn't parse and that are left out.
    skipped: Vec<Span>,
    /// Whether the arguments of `new` wait until they are read.
    delays_arguments: bool,
    is_provisional: bool,
}

/// Where the result of an expression goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Destination {
    /// To a register; void is an error.
    Value(Register),
    /// To a register, even if it is void.
    Outcome(Register),
    Discard,
    Return,
}

pub(super) fn function(code: &mut Code, program: &Program, function: FunctionId) -> Assembly {
    let compiler = |code, scope| Compiler::new(code, program, function, scope);
    match code[function].origin.clone() {
        Origin::Method { class, owner, tree } => compiler(code, program[owner].scope).method(class, owner, &tree),
        Origin::Closure { scope, tree, captures, .. } => compiler(code, scope).closure(&tree, captures),
        Origin::Field { class, slot } | Origin::Argument { class, slot } => {
            let module = code[class].module;
            let field = program.fields(module)[usize::from(slot) - code[class].storage.hidden_slots()];
            let writer = field.initializer.map_or(module, |(_, writer)| writer);
            let mut compiler = compiler(code, program[writer].scope);
            compiler.enter_object(class, writer);
            compiler.field(slot, field.initializer.map(|(value, _)| value))
        }
        Origin::Global { entity: Entity::Module(module), slot } => {
            compiler(code, program[module].scope).named_object(module, slot)
        }
        Origin::Global { entity: Entity::Global(global), slot } => {
            compiler(code, program[global].scope).global(program[global].tree.value.as_ref(), slot)
        }
        Origin::Global { entity: Entity::Package(_), .. } => unreachable!("no package is given a slot"),
        Origin::Test { scope, describe, tree } => compiler(code, scope).test(describe, &tree),
        Origin::Program { scope, tree } => {
            compiler(code, scope).body(Node::Block(&tree.body), &[], |it| it.procedure(&tree.body))
        }
        Origin::Statement { scope, tree } => {
            compiler(code, scope).body(Node::Statement(&tree), &[], |it| it.statement(&tree, Destination::Return))
        }
        Origin::Probe { scope, tree, captures } => {
            let mut compiler = compiler(code, scope);
            compiler.enter_captures(captures);
            compiler.body(Node::Statement(&tree), &[], |it| it.statement(&tree, Destination::Return))
        }
        Origin::Sender(selector) => sender(selector, code[selector].arity),
    }
}

fn sender(selector: SelectorId, arity: u16) -> Assembly {
    let mut out = Assembler::default();
    let base = out.reserve(usize::from(arity) + 2);
    let argument = arity.min(1);
    out.emit(Instruction::Send(Send { needs_value: false, to: base, receiver: base, argument, base, arity, selector }));
    out.emit(Instruction::Return { from: base });
    out.finish(None, false)
}

impl<'a> Compiler<'a> {
    fn new(code: &'a mut Code, program: &'a Program, function: FunctionId, scope: Scope) -> Self {
        Self {
            code,
            program,
            function,
            scope,
            out: Assembler::default(),
            names: Arc::default(),
            locals: Vec::new(),
            receiver: None,
            captures: Rc::default(),
            this: None,
            method: None,
            always: Vec::new(),
            next_turn: None,
            skipped: Vec::new(),
            delays_arguments: false,
            is_provisional: false,
        }
    }

    /// Brings into scope what code written in `module` sees when an instance of `class` runs it.
    fn enter_object(&mut self, class: ClassId, module: ModuleId) {
        self.receiver = Some((class, module));
        self.this = Some(Holder::Register(RECEIVER));
        if self.code[class].module == module {
            self.captures = Rc::clone(&self.code[class].captures);
            self.delays_arguments = self.captures.delays_arguments;
        }
    }

    /// Brings into scope what was captured from the code around this one, `self` included.
    fn enter_captures(&mut self, captures: Rc<Captures>) {
        (self.this, self.method, self.delays_arguments) = (captures.this, captures.method, captures.delays_arguments);
        self.captures = captures;
    }

    fn method(mut self, class: ClassId, owner: ModuleId, method: &tree::Method) -> Assembly {
        self.enter_object(class, owner);
        self.method = Some((owner, method.name.symbol));
        match &method.body {
            MethodBody::Expression(value) => {
                let emit = |it: &mut Self| it.expression(value, Destination::Return);
                self.body(Node::Expr(value), &method.parameters, |it| it.as_statement(value.span, emit))
            }
            MethodBody::Block(block) => self.body(Node::Block(block), &method.parameters, |it| it.procedure(block)),
            MethodBody::Native | MethodBody::Abstract => self.refused(method.name.span, Refusal::Native),
        }
    }

    fn closure(mut self, closure: &tree::Closure, captures: Rc<Captures>) -> Assembly {
        self.enter_captures(captures);
        self.body(Node::Block(&closure.body), &closure.parameters, |it| it.closure_body(&closure.body))
    }

    fn field(self, slot: Slot, value: Option<&Expr>) -> Assembly {
        self.initializer(value, |from| Instruction::SetSlot { object: RECEIVER, slot, from })
    }

    fn global(mut self, value: Option<&Expr>, global: GlobalSlot) -> Assembly {
        self.delays_arguments = !self.runs_in_order();
        self.initializer(value, |from| Instruction::SetGlobal { from, global })
    }

    /// Stores a first value and answers it. Only a script minds it being void.
    fn initializer(self, value: Option<&Expr>, store: impl FnOnce(Register) -> Instruction) -> Assembly {
        let null = Expr { kind: tree::ExprKind::Null, span: Span::default() };
        let value = value.unwrap_or(&null);
        self.body(Node::Expr(value), &[], |it| {
            let from = it.out.reserve(1);
            let is_variable = it.runs_in_order() && it.receiver.is_none();
            let destination = if is_variable { Destination::Value(from) } else { Destination::Outcome(from) };
            it.as_statement(value.span, |it| it.expression(value, destination));
            it.out.emit(store(from));
            it.out.emit(Instruction::Return { from });
        })
    }

    /// The object gets its name before its `initialize` runs, which may use that name.
    fn named_object(mut self, module: ModuleId, global: GlobalSlot) -> Assembly {
        let tree = &self.program[module].tree;
        self.out.span = tree.name.map_or(tree.span, |name| name.span);
        let object = self.out.reserve(1);
        if let Some(class) = self.class_or_refuse(module) {
            self.instance(class, &[], object);
            self.out.emit(Instruction::SetGlobal { from: object, global });
            self.initialize(class, object);
            self.out.emit(Instruction::Return { from: object });
        }
        self.finish()
    }

    /// A test in a `describe` runs as a method of a new instance of it.
    ///
    /// As on the reference, and as the language's own test files need, a test skips its statements that didn't parse.
    fn test(mut self, describe: Option<ModuleId>, test: &tree::Test) -> Assembly {
        let broken = test.body.statements.iter().filter(
            |it| matches!(it, tree::Statement::Expression(it) if matches!(it.kind, tree::ExprKind::Malformed(_))),
        );
        self.skipped = broken.map(tree::Statement::span).collect();
        self.body(Node::Block(&test.body), &[], |it| {
            it.out.span = test.name.span;
            if let Some(module) = describe {
                let Some(class) = it.class_or_refuse(module) else { return };
                it.complete_instance(class, &[], RECEIVER);
                it.enter_object(class, module);
            }
            it.procedure(&test.body);
        })
    }

    /// Compiles a function's code with `emit`, unless it didn't parse. Each of its blocks answers for itself.
    fn body(mut self, code: Node, parameters: &[tree::Parameter], emit: impl FnOnce(&mut Self)) -> Assembly {
        if let Some(span) = usage::malformed(code) {
            return self.refused(span, Refusal::Malformed);
        }
        self.names = self.program.resolution_at(self.scope.file, code.span().start);
        self.out.reserve(1);
        for parameter in parameters {
            let register = self.out.reserve(1);
            self.declare(parameter.name, register);
        }
        emit(&mut self);
        self.finish()
    }

    /// Statements that answer nothing unless they `return`.
    fn procedure(&mut self, block: &tree::Block) {
        if block.statements.is_empty() {
            return self.as_statement(block.span, |it| it.load(Value::VOID, Destination::Return));
        }
        self.block(block, Destination::Discard);
        self.load(Value::VOID, Destination::Return);
    }

    fn finish(mut self) -> Assembly {
        if self.out.is_too_large() {
            let span = self.out.span;
            return self.refused(span, Refusal::TooLarge);
        }
        self.forget_locals_from(0);
        (self.out.names.this, self.out.names.captures) = (self.this, Some(self.captures));
        self.out.finish(Some(self.scope.file), self.is_provisional)
    }

    /// A function that only raises an error.
    fn refused(mut self, span: Span, refusal: Refusal) -> Assembly {
        self.out = Assembler::default();
        self.out.span = span;
        self.out.reserve(1);
        self.refuse(refusal);
        self.out.finish(Some(self.scope.file), false)
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.is_provisional |= matches!(refusal, Refusal::UnknownName { .. });
        self.code.refusals.push(refusal);
        self.out.emit(Instruction::Refuse { refusal: RefusalId(self.code.refusals.len() as u32 - 1) });
    }

    fn is_library(&self) -> bool {
        self.program[self.scope.file].role == Role::Library
    }

    /// Whether this is a script or the prompt, whose variables get their values in the order written.
    fn runs_in_order(&self) -> bool {
        matches!(self.program[self.scope.file].role, Role::Script | Role::Entry)
    }
}
