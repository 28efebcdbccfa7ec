//! Decides where each name lives, and compiles reading and assigning it.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::usage::Mentions;
use super::{Compiler, Destination, RECEIVER};
use crate::bytecode::{ClassId, GlobalSlot, Instruction, Refusal, Register, Slot, Value};
use crate::program::{Entity, ModuleId};
use crate::source::Symbol;
use crate::syntax::tree::{Assignment, Block, Expr, ExprKind, Statement, Variable};

/// What a closure or an object literal sees of the code around it.
#[derive(Debug, Default)]
pub struct Captures {
    names: FxHashMap<Symbol, Binding>,
    pub(super) this: Option<Holder>,
    pub(super) method: Option<(ModuleId, Symbol)>,
    pub(super) delays_arguments: bool,
}

/// Where a function finds a value of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Register(Register),
    /// A slot of the closure or of the object literal in register 0.
    Captured(Slot),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Binding {
    holder: Holder,
    access: Access,
    is_const: bool,
}

/// How to get from what is held to the name's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Access {
    Direct,
    /// What is held is a cell, which closures share.
    Cell,
    /// What is held is the object with this field.
    Field(Slot),
}

pub(super) struct Local {
    name: Symbol,
    binding: Binding,
    /// False while only closures can see it, because its declaration is still ahead.
    is_declared: bool,
}

pub(super) enum Meaning {
    Bound(Binding),
    Global { global: GlobalSlot, is_const: bool },
    Void,
    Refused(Refusal),
}

impl Compiler<'_> {
    pub(super) fn meaning(&mut self, name: Symbol) -> Meaning {
        match self.binding(name, false) {
            Some(binding) => Meaning::Bound(binding),
            None => self.global_meaning(self.program.lookup(self.scope, name), &name),
        }
    }

    pub(super) fn global_meaning(&mut self, entity: Option<Entity>, name: &str) -> Meaning {
        let not_an_object = |module| Meaning::Refused(Refusal::NotAnObject { name: name.into(), module });
        let (entity, is_const) = match entity {
            None => return Meaning::Refused(Refusal::UnknownName { name: name.into() }),
            Some(Entity::Package(_)) => return not_an_object(None),
            Some(Entity::Module(module)) if module == self.code.known.void => return Meaning::Void,
            Some(Entity::Module(module)) if !self.program[module].is_named_object() => {
                return not_an_object(Some(module));
            }
            Some(entity @ Entity::Module(_)) => (entity, true),
            Some(entity @ Entity::Global(global)) => (entity, self.program[global].tree.is_const),
        };
        Meaning::Global { global: self.code.global(entity), is_const }
    }

    /// A local, a field or a capture. A field that only a subclass or a sibling mixin declares comes after globals.
    fn binding(&self, name: Symbol, sees_ahead: bool) -> Option<Binding> {
        if let Some(local) =
            self.locals.iter().rev().find(|local| local.name == name && (local.is_declared || sees_ahead))
        {
            return Some(local.binding);
        }
        let captured = self.captures.names.get(&name).copied();
        let Some((class, module)) = self.receiver else { return captured };
        let Some(field) = self.code[class].fields.get(&name) else { return captured };
        let binding =
            Binding { holder: Holder::Register(RECEIVER), access: Access::Field(field.slot), is_const: field.is_const };
        let is_inherited =
            self.program[module].inherits(field.owner) || self.program.find_field(module, name).is_some();
        if is_inherited {
            // In `object { const x = x }` the second x can only be the outer one.
            return captured.filter(|_| self.initializing == Some(name)).or(Some(binding));
        }
        matches!(self.program.lookup(self.scope, name), None | Some(Entity::Package(_))).then_some(binding)
    }

    /// The register of a name that is simply a local.
    pub(super) fn register_of(&self, name: Symbol) -> Option<Register> {
        match self.binding(name, false)? {
            Binding { holder: Holder::Register(register), access: Access::Direct, .. } => Some(register),
            _ => None,
        }
    }

    pub(super) fn is_local(&self, register: Register) -> bool {
        self.locals.last().is_some_and(|last| matches!(last.binding.holder, Holder::Register(it) if it >= register))
            || register == RECEIVER
    }

    pub(super) fn read(&mut self, meaning: Meaning, destination: Destination) {
        match meaning {
            Meaning::Bound(Binding { holder, access: Access::Direct, .. }) => self.read_holder(holder, destination),
            Meaning::Bound(Binding { holder, access, .. }) => self.produce(destination, |it, to| {
                let object = it.hold(holder, to);
                it.out.emit(match access {
                    Access::Field(slot) => Instruction::GetField { to, object, slot },
                    _ => Instruction::GetSlot { to, object, slot: 0 },
                });
            }),
            Meaning::Global { global, .. } => {
                self.produce(destination, |it, to| it.out.emit(Instruction::GetGlobal { to, global }))
            }
            Meaning::Void => self.load(Value::VOID, destination),
            Meaning::Refused(refusal) => self.refuse(refusal),
        }
    }

    pub(super) fn read_holder(&mut self, holder: Holder, destination: Destination) {
        match holder {
            Holder::Register(from) => self.deliver(from, destination),
            Holder::Captured(_) => self.produce(destination, |it, to| _ = it.hold(holder, to)),
        }
    }

    /// A register with what is held, which is `spare` only if it has to be fetched.
    fn hold(&mut self, holder: Holder, spare: Register) -> Register {
        match holder {
            Holder::Register(register) => register,
            Holder::Captured(slot) => {
                self.out.emit(Instruction::GetSlot { to: spare, object: RECEIVER, slot });
                spare
            }
        }
    }

    pub(super) fn assignment(&mut self, assignment: &Assignment) {
        let Assignment { target, operator, value, span } = assignment;
        let current = Expr { kind: ExprKind::Reference(target.symbol), span: target.span };
        let compute = |it: &mut Self, to| {
            it.out.span = *span;
            match operator {
                Some(operator) => {
                    it.message(&current, operator.symbol, std::slice::from_ref(value), Destination::Value(to))
                }
                None => it.expression(value, Destination::Value(to)),
            }
        };
        let meaning = self.meaning(target.symbol);
        let writes_last =
            operator.map_or_else(|| self.writes_last(value), |it| !super::operators::is_logical(it.symbol));
        if let Meaning::Bound(Binding { holder: Holder::Register(to), access: Access::Direct, is_const: false }) =
            meaning
            && writes_last
        {
            return compute(self, to);
        }
        let mark = self.out.mark();
        let from = match operator {
            None => self.operand(value, &[]),
            Some(_) => {
                let to = self.out.reserve(1);
                compute(self, to);
                to
            }
        };
        self.out.span = target.span;
        match meaning {
            Meaning::Bound(binding) if !binding.is_const => self.write(binding, from),
            Meaning::Global { global, is_const: false } => self.out.emit(Instruction::SetGlobal { from, global }),
            Meaning::Refused(refusal) => self.refuse(refusal),
            _ => self.refuse(Refusal::Constant { name: target.symbol }),
        }
        self.out.release(mark);
    }

    fn write(&mut self, binding: Binding, from: Register) {
        let spare = self.out.reserve(1);
        let object = self.hold(binding.holder, spare);
        self.out.emit(match binding.access {
            Access::Direct => Instruction::Move { to: object, from },
            Access::Cell => Instruction::SetSlot { object, slot: 0, from },
            Access::Field(slot) => Instruction::SetField { object, slot, from },
        });
    }

    pub(super) fn variable(&mut self, variable: &Variable) {
        let name = variable.name.symbol;
        let ahead = self.locals.iter().rposition(|local| local.name == name && !local.is_declared);
        let register = self.out.reserve(1);
        match &variable.value {
            // The official tool minds only that such a local is read.
            Some(value @ Expr { kind: ExprKind::Super(_), .. }) => {
                self.expression(value, Destination::Outcome(register))
            }
            Some(value) => self.hand_over(value, register),
            None => self.load(Value::NULL, Destination::Value(register)),
        }
        let Some(index) = ahead else { return self.declare(name, register, variable.is_const) };
        self.locals[index].is_declared = true;
        self.write(self.locals[index].binding, register);
    }

    /// Names the value that is in a register.
    pub(super) fn declare(&mut self, name: Symbol, register: Register, is_const: bool) {
        self.push_local(name, register, is_const, true);
    }

    /// Gives a cell to each variable of a block that a closure mentions ahead of its value, as a recursive one does.
    pub(super) fn declare_ahead(&mut self, block: &Block) {
        for statement in &block.statements {
            if let Statement::Variable(Variable { name, is_const, span, .. }) = statement
                && self.usage.is_captured_before(name.symbol, span.end)
                && self.binding(name.symbol, true).is_none()
                && matches!(self.program.lookup(self.scope, name.symbol), None | Some(Entity::Package(_)))
            {
                let register = self.out.reserve(1);
                self.load(Value::NULL, Destination::Value(register));
                self.push_local(name.symbol, register, *is_const, false);
            }
        }
    }

    fn push_local(&mut self, name: Symbol, register: Register, is_const: bool, is_declared: bool) {
        let access = if !is_declared || self.usage.is_shared(name) { Access::Cell } else { Access::Direct };
        if access == Access::Cell {
            self.out.emit(Instruction::New { to: register, from: register, count: 1, class: ClassId::ARRAY });
        }
        let binding = Binding { holder: Holder::Register(register), access, is_const };
        self.locals.push(Local { name, binding, is_declared });
    }

    /// What must be copied into a closure or an object literal from this slot on, and how its code will find it.
    pub(super) fn capture(&self, mentions: &Mentions, first_slot: usize) -> (Vec<Holder>, Captures) {
        let mut holders = IndexSet::with_hasher(FxBuildHasher);
        let mut copy = |holder| Holder::Captured((first_slot + holders.insert_full(holder).0) as Slot);
        let this = self.this.filter(|_| mentions.uses_self).map(&mut copy);
        let bound = mentions.names.iter().filter_map(|&name| Some((name, self.binding(name, true)?)));
        let names = bound.map(|(name, binding)| (name, Binding { holder: copy(binding.holder), ..binding })).collect();
        (
            holders.into_iter().collect(),
            Captures { names, this, method: self.method, delays_arguments: self.delays_arguments },
        )
    }
}
