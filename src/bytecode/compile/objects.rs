//! Compiles what makes an object: `new`, object literals, closures, lists and sets.

use std::rc::Rc;
use std::sync::Arc;

use super::usage::may_assign;
use super::{Captures, Compiler, Destination, constant};
use crate::bytecode::{ClassId, FunctionId, Holder, Instruction, Origin, Refusal, Register, Slot, Storage, Value};
use crate::program::{Entity, ModuleId};
use crate::source::Symbol;
use crate::syntax::tree::{self, Expr, ExprKind, ModuleKind, NamedArgument};

/// How many elements of a list literal are in registers at once.
const ELEMENTS_AT_ONCE: usize = 32;

impl Compiler<'_> {
    pub(super) fn new_instance(&mut self, new: &tree::New, to: Register) {
        match self.instantiable(new) {
            Ok(class) => {
                let values = new.arguments.iter().map(|argument| &argument.value);
                let delayed: Vec<_> = values.filter(|value| self.delays(value)).map(|value| value.span).collect();
                let (captured, captures) = self.capture(&delayed, true, self.code[class].own_slots());
                self.instance_with(class, &new.arguments, &Rc::new(captures), &captured, to);
                self.initialize(class, to);
            }
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn instantiable(&mut self, new: &tree::New) -> Result<ClassId, Refusal> {
        let name = || new.class.to_string().into();
        let module = match self.names.entity(&new.class) {
            Some(Entity::Module(module)) if self.program[module].tree.kind == ModuleKind::Class => module,
            Some(_) => return Err(Refusal::NotAClass { name: name() }),
            None => return Err(Refusal::UnknownName { name: name() }),
        };
        let class = self.code.class_of(self.program, module).ok_or(Refusal::TooLarge)?;
        let given = || new.arguments.iter().map(|argument| argument.name.symbol);
        let required = self.program.required_fields(module).into_iter().map(|field| field.tree.name.symbol);
        let missing: Vec<Symbol> = required.filter(|&name| !given().any(|it| it == name)).collect();
        if !class.has_slots() {
            Err(Refusal::NotAClass { name: name() })
        } else if !self.program.unimplemented(module).is_empty() {
            Err(Refusal::Abstract { class: module })
        } else if !new.unnamed.is_empty() {
            Err(Refusal::UnnamedArguments { class: module })
        } else if let Some(name) = given().find(|&name| self.code[class].slot_of(name).is_none()) {
            Err(Refusal::UnknownField { class: module, name })
        } else if !missing.is_empty() {
            Err(Refusal::MissingFields { class: module, names: missing })
        } else {
            Ok(class)
        }
    }

    pub(super) fn class_or_refuse(&mut self, module: ModuleId) -> Option<ClassId> {
        let class = self.code.class_of(self.program, module);
        if class.is_none() {
            self.refuse(Refusal::TooLarge);
        }
        class
    }

    pub(super) fn instance(&mut self, class: ClassId, captured: &[Holder], to: Register) {
        self.instance_with(class, &[], &Rc::default(), captured, to);
    }

    /// Makes an instance out of one register for each of its slots. Delayed arguments read what it has captured.
    fn instance_with(
        &mut self,
        class: ClassId,
        arguments: &[NamedArgument],
        captures: &Rc<Captures>,
        captured: &[Holder],
        to: Register,
    ) {
        let mark = self.out.mark();
        let (storage, module) = (self.code[class].storage, self.code[class].module);
        let count = self.code[class].own_slots() + captured.len();
        let from = self.out.reserve(count);
        let register = |slot: usize| from.wrapping_add(slot as Register);
        for NamedArgument { name, value, .. } in arguments {
            let Some(slot) = self.code[class].slot_of(name.symbol) else { continue };
            self.argument(class, slot, value, captures, register(slot.into()));
        }
        for slot in 0..storage.hidden_slots() {
            self.out.emit(match (storage, slot) {
                (Storage::Exception, 0) => Instruction::TakeTrace { to: from },
                _ => Instruction::Load { to: register(slot), value: Value::BLANK },
            });
        }
        for field in self.program.fields(module) {
            let name = field.tree.name.symbol;
            if !arguments.iter().any(|argument| argument.name.symbol == name) {
                let laid_out = self.code[class].fields[&name];
                self.first_value(field.initializer, laid_out.initializer, register(laid_out.slot.into()));
            }
        }
        for (index, &holder) in captured.iter().enumerate() {
            self.read_holder(holder, Destination::Value(register(count - captured.len() + index)));
        }
        self.out.emit(Instruction::New { to, from, count: count as u16, class });
        self.out.release(mark);
    }

    /// Whether an argument of `new` waits until its field is read, as all do in the text of a global's value.
    fn delays(&self, argument: &Expr) -> bool {
        self.delays_arguments && !is_plain(argument) && !may_assign(argument)
    }

    fn argument(&mut self, class: ClassId, slot: Slot, value: &Expr, captures: &Rc<Captures>, to: Register) {
        if !self.delays(value) {
            return self.hand_over(value, to);
        }
        let function = self.code.declare(Origin::Argument { class, slot });
        let mut compiler = Compiler::new(self.code, self.program, function, self.scope);
        compiler.enter_captures(Rc::clone(captures));
        let mut assembly = compiler.field(slot, Some(value));
        // Only this function has the tree from which to compile it again.
        assembly.is_provisional = false;
        self.code.install(function, assembly);
        self.out.emit(Instruction::Load { to, value: Value::pending(function) });
    }

    /// A field starts pending, unless nobody could tell that its initializer ran at once.
    fn first_value(&mut self, initializer: Option<(&Expr, ModuleId)>, function: FunctionId, to: Register) {
        match initializer {
            None => self.load(Value::NULL, Destination::Value(to)),
            Some((value, _)) if is_plain(value) => self.expression(value, Destination::Value(to)),
            Some((value, writer)) => {
                let peek = self.named_constant(value, writer).map(|entity| self.code.global(entity));
                self.out.emit(match peek {
                    Some(global) => Instruction::PeekGlobal { to, global, otherwise: function },
                    None => Instruction::Load { to, value: Value::pending(function) },
                });
            }
        }
    }

    /// The named object or global constant that an initializer, written in `writer`, consists of.
    fn named_constant(&self, value: &Expr, writer: ModuleId) -> Option<Entity> {
        let ExprKind::Reference(_) = value.kind else { return None };
        let names = self.program.resolution_at(self.program[writer].scope.file, value.span.start);
        names.reference_in(value)?.entity().filter(|&entity| match entity {
            Entity::Module(named) => self.program[named].is_named_object(),
            Entity::Global(global) => self.program[global].tree.is_const,
            Entity::Package(_) => false,
        })
    }

    /// Sends `initialize`, unless it would do nothing.
    pub(super) fn initialize(&mut self, class: ClassId, object: Register) {
        let name = Symbol::new("initialize");
        if !self.code.does_nothing(self.program, class, name) {
            self.send_to(object, name, None, Destination::Discard);
        }
    }

    /// Makes an instance, initializes it and reads each field, so that none is left pending.
    pub(super) fn complete_instance(&mut self, class: ClassId, captured: &[Holder], object: Register) {
        self.instance(class, captured, object);
        self.initialize(class, object);
        let to = self.out.reserve(1);
        for field in self.code[class].fields.values() {
            self.out.emit(Instruction::GetField { to, object, slot: field.slot });
        }
    }

    pub(super) fn object_literal(&mut self, literal: &tree::Module, to: Register) {
        let module = self.program.module_at(self.scope.file, literal);
        let Some(class) = module.and_then(|module| self.code.add_class(self.program, module)) else {
            return self.refuse(Refusal::TooLarge);
        };
        let (captured, captures) = self.capture(&[literal.span], false, self.code[class].own_slots());
        self.code.classes[class.index()].captures = Rc::new(captures);
        self.complete_instance(class, &captured, to);
    }

    /// A closure is its function and then its captures.
    pub(super) fn closure_literal(&mut self, closure: &Arc<tree::Closure>, to: Register) {
        let (captured, captures) = self.capture(&[self.out.span], true, 1);
        let function = self.code.declare(Origin::Closure {
            scope: self.scope,
            tree: Arc::clone(closure),
            span: self.out.span,
            captures: Rc::new(captures),
            outer: self.function,
        });
        let from = self.out.reserve(1);
        self.out.emit(Instruction::Load { to: from, value: Value::raw(0, function.0) });
        for &holder in &captured {
            let register = self.out.reserve(1);
            self.read_holder(holder, Destination::Value(register));
        }
        self.out.emit(Instruction::New { to, from, count: (captured.len() + 1) as u16, class: ClassId::CLOSURE });
    }

    pub(super) fn list(&mut self, elements: &[Expr], list: Register) {
        self.instance(ClassId::LIST, &[], list);
        for chunk in elements.chunks(ELEMENTS_AT_ONCE) {
            let mark = self.out.mark();
            let from = self.out.reserve(0);
            for element in chunk {
                let register = self.out.reserve(1);
                // The official tool lets a list hold void, and students write `[a.do(), b.do()]` for two statements.
                self.expression(element, Destination::Outcome(register));
            }
            self.out.emit(Instruction::Append { list, from, count: chunk.len() as u16 });
            self.out.release(mark);
        }
    }

    pub(super) fn set(&mut self, elements: &[Expr], set: Register) {
        self.instance(ClassId::SET, &[], set);
        for element in elements {
            let mark = self.out.mark();
            let element = self.operand(element, &[]);
            self.send_to(set, Symbol::new("add"), Some(element), Destination::Discard);
            self.out.release(mark);
        }
    }
}

/// Whether an expression names nothing and runs none of the program's code.
pub fn is_plain(expression: &Expr) -> bool {
    let is_literal = |it: &Expr| constant(it).is_some() || matches!(it.kind, ExprKind::String(_));
    match &expression.kind {
        ExprKind::List(elements) | ExprKind::Set(elements) => {
            elements.len() <= ELEMENTS_AT_ONCE && elements.iter().all(is_literal)
        }
        _ => is_literal(expression),
    }
}
