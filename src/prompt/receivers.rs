//! Works out what kind of object an expression would give, without running any of it.

use std::cell::Cell;

use crate::engine::Lens;
use crate::program::{Answerer, Entity, ModuleId, Scope};
use crate::source::Symbol;
use crate::syntax::tree::{Expr, ExprKind, MethodBody, Send, Statement};
use crate::vm::Value;

/// How many initializers and methods are followed, since they may lead to one another for ever.
const MAX_HOPS: usize = 64;

/// What is known of an object.
#[derive(Clone, Copy)]
pub(super) struct Receiver {
    pub module: ModuleId,
    /// The object itself, if it exists already.
    value: Option<Value>,
}

/// A place where an expression is written.
#[derive(Clone, Copy)]
struct Site<'a> {
    lens: Lens<'a>,
    scope: Scope,
    this: Option<Receiver>,
    hops: &'a Cell<usize>,
}

pub(super) fn of(expression: &Expr, lens: Lens, scope: Scope) -> Option<Receiver> {
    Site { lens, scope, this: None, hops: &Cell::new(0) }.receiver(expression)
}

impl Site<'_> {
    fn receiver(self, expression: &Expr) -> Option<Receiver> {
        let program = self.lens.program();
        let instance = |module| Receiver { module, value: None };
        let of_library = |class| program.library_module(class).map(instance);
        match &expression.kind {
            ExprKind::Boolean(_) => of_library("Boolean"),
            ExprKind::Number(_) => of_library("Number"),
            ExprKind::String(_) => of_library("String"),
            ExprKind::List(_) => of_library("List"),
            ExprKind::Set(_) => of_library("Set"),
            ExprKind::Closure(_) => of_library("Closure"),
            ExprKind::New(new) => program.lookup_module(self.scope, &new.class).map(instance),
            ExprKind::SelfObject => self.this,
            ExprKind::Reference(name) => match self.this.filter(|it| program.find_field(it.module, *name).is_some()) {
                Some(this) => self.field(this, *name),
                None => self.named(program.lookup(self.scope, *name)?),
            },
            ExprKind::Qualified(name) => self.named(program.lookup_qualified(self.scope, name)?),
            ExprKind::Send(send) => self.answer(send),
            _ => None,
        }
    }

    fn named(self, entity: Entity) -> Option<Receiver> {
        match (self.lens.global(entity), entity) {
            (Some(value), _) => Some(self.live(value)),
            (None, Entity::Module(module)) if self.lens.program()[module].is_named_object() => {
                Some(Receiver { module, value: None })
            }
            _ => None,
        }
    }

    fn live(self, value: Value) -> Receiver {
        Receiver { module: self.lens.module_of(value), value: Some(value) }
    }

    /// A field that has not been read is judged by its initializer.
    fn field(self, owner: Receiver, name: Symbol) -> Option<Receiver> {
        if let Some(value) = owner.value.and_then(|owner| self.lens.field(owner, name)) {
            return Some(self.live(value));
        }
        let fields = self.lens.program().fields(owner.module);
        let (initializer, written_in) = fields.iter().find(|field| field.tree.name.symbol == name)?.initializer?;
        self.inside(owner, written_in)?.receiver(initializer)
    }

    fn answer(self, send: &Send) -> Option<Receiver> {
        let program = self.lens.program();
        let receiver = self.hop()?.receiver(&send.receiver)?;
        let modules = &program[receiver.module].linearization;
        let (owner, method) = match program.find_answerer(modules, send.message.symbol, send.arguments.len())? {
            (_, Answerer::Getter(field)) => return self.field(receiver, field.name.symbol),
            (_, Answerer::Setter(_)) => return None,
            (owner, Answerer::Method(method)) => (owner, method),
        };
        let result = match &method.body {
            MethodBody::Expression(result) => result,
            MethodBody::Block(block) => match block.statements.as_slice() {
                [Statement::Return(exit)] => exit.value.as_ref()?,
                _ => return None,
            },
            MethodBody::Abstract | MethodBody::Native => return None,
        };
        let is_parameter = |name| method.parameters.iter().any(|parameter| parameter.name.symbol == name);
        let mut root = result;
        while let ExprKind::Send(send) = &root.kind {
            root = &send.receiver;
        }
        if matches!(root.kind, ExprKind::Reference(name) if is_parameter(name)) {
            return None;
        }
        self.inside(receiver, owner)?.receiver(result)
    }

    fn inside(self, this: Receiver, module: ModuleId) -> Option<Self> {
        Some(Self { scope: self.lens.program()[module].scope, this: Some(this), ..self.hop()? })
    }

    fn hop(self) -> Option<Self> {
        (self.hops.replace(self.hops.get() + 1) < MAX_HOPS).then_some(self)
    }
}
