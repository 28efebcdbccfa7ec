//! Decides where each name lives, and compiles reading and assigning it.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Compiler, Destination, RECEIVER};
use crate::bytecode::{Access, Address, Binding, Captures, Holder};
use crate::bytecode::{ClassId, GlobalSlot, Instruction, Refusal, Register, Slot, Value};
use crate::program::{Definition, Entity, LocalId, LocalKind, Reference};
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Assignment, Block, Expr, ExprKind, Name, Statement, Variable};

pub(super) struct Local {
    id: LocalId,
    name: Symbol,
    /// The first instruction that has it.
    since: Address,
    binding: Binding,
    is_assigned: bool,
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
    pub(super) fn meaning(&mut self, name: Name) -> Meaning {
        let reference = self.names.reference(name);
        match reference.and_then(|reference| self.binding(reference, false)) {
            Some(binding) => Meaning::Bound(binding),
            None => self.global_meaning(reference.and_then(Reference::entity), &name.symbol),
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

    /// Where this function finds a local or a field. Only a closure may take a local whose declaration is ahead.
    fn binding(&self, reference: &Reference, sees_ahead: bool) -> Option<Binding> {
        let captured = || self.captures.names.get(&reference.symbol()).copied();
        if let Some(Definition::Local(id)) = reference.definition {
            let Some(local) = self.local(id) else { return captured() };
            return (local.is_declared || sees_ahead).then_some(local.binding);
        }
        let holder = reference.holder?;
        let Some((class, _)) = self.receiver.filter(|&(_, module)| module == holder) else { return captured() };
        let field = self.code[class].fields.get(&reference.symbol())?;
        Some(Binding {
            holder: Holder::Register(RECEIVER),
            access: Access::Field(field.slot),
            is_const: field.is_const,
        })
    }

    fn local(&self, id: LocalId) -> Option<&Local> {
        self.locals.iter().rfind(|local| local.id == id)
    }

    /// The register of a name that is simply a local, and whether that local is ever assigned.
    pub(super) fn register_of(&self, name: &Expr) -> Option<(Register, bool)> {
        let Definition::Local(id) = self.names.reference_in(name)?.definition? else { return None };
        let local = self.local(id)?;
        match local.binding {
            Binding { holder: Holder::Register(it), access: Access::Direct, .. } => Some((it, local.is_assigned)),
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
        let meaning = self.meaning(*target);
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
        let is_ahead = self.is_captured_ahead(variable);
        let register = self.out.reserve(1);
        match &variable.value {
            // The official tool minds only that such a local is read.
            Some(value @ Expr { kind: ExprKind::Super(_), .. }) => {
                self.expression(value, Destination::Outcome(register))
            }
            Some(value) => self.hand_over(value, register),
            None => self.load(Value::NULL, Destination::Value(register)),
        }
        let is_it = |local: &Local| local.id.offset == variable.name.span.start;
        let Some(index) = is_ahead.then(|| self.locals.iter().rposition(is_it)).flatten() else {
            return self.declare(variable.name, register);
        };
        self.write(self.locals[index].binding, register);
        (self.locals[index].is_declared, self.locals[index].since) = (true, self.out.here());
    }

    /// Names the value that is in a register.
    pub(super) fn declare(&mut self, name: Name, register: Register) {
        self.push_local(name, register, true);
    }

    /// Gives a cell to each variable of a block that a closure mentions ahead of its value, as a recursive one does.
    pub(super) fn declare_ahead(&mut self, block: &Block) {
        for statement in &block.statements {
            if let Statement::Variable(variable) = statement
                && self.is_captured_ahead(variable)
            {
                let register = self.out.reserve(1);
                self.load(Value::NULL, Destination::Value(register));
                self.push_local(variable.name, register, false);
            }
        }
    }

    fn is_captured_ahead(&self, variable: &Variable) -> bool {
        self.names.local_at(variable.name.span.start).is_some_and(|local| local.is_captured_ahead)
    }

    fn push_local(&mut self, name: Name, register: Register, is_declared: bool) {
        let Some(&local) = self.names.local_at(name.span.start) else { return };
        let access = if !is_declared || local.is_captured && local.is_assigned { Access::Cell } else { Access::Direct };
        if access == Access::Cell {
            self.out.emit(Instruction::New { to: register, from: register, count: 1, class: ClassId::ARRAY });
        }
        let binding = Binding { holder: Holder::Register(register), access, is_const: local.kind == LocalKind::Const };
        let (name, since) = (name.symbol, self.out.here());
        self.locals.push(Local { id: local.id, name, since, binding, is_assigned: local.is_assigned, is_declared });
    }

    /// Ends the scope of the latest locals, and notes where each was while it lasted.
    pub(super) fn forget_locals_from(&mut self, first: usize) {
        let end = self.out.here();
        let ended = self.locals.drain(first..).rev().map(|local| (local.name, local.binding, local.since..end));
        self.out.names.locals.extend(ended);
    }

    /// What some code that runs later needs copied into its object from this slot on, and how it will find it.
    pub(super) fn capture(&self, code: &[Span], takes_self: bool, first_slot: usize) -> (Vec<Holder>, Captures) {
        let mut holders = IndexSet::with_hasher(FxBuildHasher);
        let mut copy = |holder| Holder::Captured((first_slot + holders.insert_full(holder).0) as Slot);
        let this = self.this.filter(|_| takes_self && code.iter().any(|&it| self.names.uses_self(it))).map(&mut copy);
        let references = code.iter().flat_map(|&it| self.names.captures(self.program, self.scope.file, it));
        let bound = references.filter_map(|reference| Some((reference.symbol(), self.binding(reference, true)?)));
        let names = bound.map(|(name, binding)| (name, Binding { holder: copy(binding.holder), ..binding })).collect();
        (
            holders.into_iter().collect(),
            Captures { names, this, method: self.method, delays_arguments: self.delays_arguments },
        )
    }
}
