//! Goes through one part of a file, and records its locals and what each of its names refers to.
//!
//! A name means the nearest local or field, else what its package has. A local is in sight from the end of its
//! declaration. Only a name that would otherwise mean nothing refers to a local that its block declares later.

use rustc_hash::FxHashMap;

use super::parts::{Code, Part};
use super::{Definition, InlineLoop, Local, LocalId, LocalKind, Reference, Resolution, Usage};
use crate::program::{Entity, ModuleId, Program, Role, Scope};
use crate::source::{Span, Symbol};
use crate::syntax::Node;
use crate::syntax::tree::{
    Block, Closure, Expr, ExprKind, Item, Member, ModuleKind, Name, NamedArgument, Parameter, QualifiedName, Statement,
    Try, Variable,
};

/// The tree may be thousands of levels deep: with less native stack left than the first, the second is added.
const STACK_GROWTH: (usize, usize) = (64 * 1024, 1024 * 1024);

struct Resolver<'a> {
    program: &'a Program,
    scope: Scope,
    found: Resolution,
    /// The locals in sight, the innermost last.
    in_sight: Vec<InSight>,
    /// Where each name's innermost local is in `in_sight`.
    innermost: FxHashMap<Symbol, usize>,
    objects: Vec<Object>,
    /// How many closures and object literals are around the code.
    depth: usize,
    /// The references that mean nothing so far, each by its index and with its depth.
    waiting: FxHashMap<Symbol, Vec<(usize, usize)>>,
}

struct InSight {
    local: usize,
    depth: usize,
    /// The local with the same name that it hides.
    hidden: Option<usize>,
}

/// A module around the code.
struct Object {
    module: ModuleId,
    /// How many locals were in sight where it starts.
    locals_around: usize,
    /// The field whose first value the code is.
    initializing: Option<Symbol>,
}

pub(super) fn resolve(program: &Program, part: Part) -> Resolution {
    let mut resolver = Resolver {
        program,
        scope: part.scope,
        found: Resolution { span: part.span, ..Resolution::default() },
        in_sight: Vec::new(),
        innermost: FxHashMap::default(),
        objects: Vec::new(),
        depth: 0,
        waiting: FxHashMap::default(),
    };
    match part.code {
        Code::Item(Item::Import(import)) => {
            resolver.path(&import.name, program.resolve_import(part.scope, import), Usage::Path);
        }
        Code::Item(item) => Node::of_item(item).into_iter().for_each(|code| resolver.code(code)),
        Code::Heading(module) => resolver.inside(module, |it| it.heading(module)),
        Code::Member(module, member) => resolver.inside(module, |it| it.member(member)),
    }
    let mut found = resolver.found;
    found.locals.sort_by_key(|local| local.id);
    found.references.sort_by_key(|reference| reference.name.span.start);
    found.selves.sort_unstable();
    found
}

impl Resolver<'_> {
    fn inside(&mut self, module: ModuleId, resolve: impl FnOnce(&mut Self)) {
        self.found.modules.push(module);
        self.objects.push(Object { module, locals_around: self.in_sight.len(), initializing: None });
        resolve(self);
        self.objects.pop();
    }

    fn heading(&mut self, module: ModuleId) {
        let module = &self.program[module];
        for (supertype, &parent) in module.tree.supertypes.iter().zip(&module.supertypes) {
            // What a module inherits from was settled as it was linked, whatever a prompt has defined since.
            let entity =
                parent.map(Entity::Module).or_else(|| self.program.lookup_qualified(self.scope, &supertype.name));
            self.path(&supertype.name, entity, Usage::Class);
            self.arguments(parent, &supertype.arguments);
            supertype.arguments.iter().for_each(|argument| self.first_value(argument.name, &argument.value));
        }
    }

    fn member(&mut self, member: &Member) {
        match member {
            Member::Field(field) => field.value.iter().for_each(|value| self.first_value(field.name, value)),
            Member::Method(method) => self.function(&method.parameters, method.span, Node::of_body(&method.body)),
            Member::Test(test) => self.code(Node::Block(&test.body)),
            Member::Malformed => {}
        }
    }

    fn first_value(&mut self, field: Name, value: &Expr) {
        let object = self.objects.len() - 1;
        self.objects[object].initializing = Some(field.symbol);
        self.code(Node::Expr(value));
        self.objects[object].initializing = None;
    }

    fn function(&mut self, parameters: &[Parameter], span: Span, body: Option<Node>) {
        let around = self.in_sight.len();
        for Parameter { name, .. } in parameters {
            self.declare(*name, LocalKind::Parameter, Span::new(name.span.end, span.end));
        }
        body.into_iter().for_each(|body| self.code(body));
        self.forget_since(around);
    }

    fn closure(&mut self, closure: &Closure) {
        self.function(&closure.parameters, closure.body.span, Some(Node::Block(&closure.body)));
    }

    fn code(&mut self, code: Node) {
        stacker::maybe_grow(STACK_GROWTH.0, STACK_GROWTH.1, || match code {
            Node::Block(block) => self.block(block),
            _ => code.walk(|node| self.visit(node)),
        });
    }

    /// Answers whether what a node holds is still to be resolved.
    fn visit(&mut self, node: Node) -> bool {
        match node {
            Node::Block(_) => self.code(node),
            Node::Module(tree) => {
                let Some(module) = self.program.module_at(self.scope.file, tree) else { return false };
                self.depth += 1;
                self.inside(module, |it| {
                    it.heading(module);
                    tree.members.iter().for_each(|member| it.member(member));
                });
                self.depth -= 1;
            }
            Node::Statement(statement) => {
                if let Statement::Assignment(assignment) = statement {
                    self.plain_name(assignment.target, Usage::Assigned);
                }
                return true;
            }
            Node::Expr(expr) => return self.expression(expr),
        }
        false
    }

    fn expression(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Reference(symbol) => self.plain_name(Name { symbol: *symbol, span: expr.span }, Usage::Read),
            ExprKind::Qualified(name) => {
                let entity = self.program.lookup_qualified(self.scope, name);
                self.path(name, entity, Usage::Path);
                // Then it is a message that lacks its parentheses, as in `ave.energia`.
                name.parts.first().filter(|_| entity.is_none()).inspect(|&&first| self.plain_name(first, Usage::Read));
            }
            ExprKind::SelfObject | ExprKind::Super(_) => self.found.selves.push(expr.span.start),
            ExprKind::New(new) => {
                let class = self.class(&new.class);
                self.arguments(class, &new.arguments);
            }
            ExprKind::Try(attempt) => {
                self.attempt(attempt);
                return false;
            }
            ExprKind::Closure(closure) => {
                self.depth += 1;
                self.closure(closure);
                self.depth -= 1;
                return false;
            }
            ExprKind::Send(send) if self.program[self.scope.file].role == Role::Library => {
                return InlineLoop::of(send).map(|inlined| self.inline_loop(&inlined)).is_none();
            }
            _ => {}
        }
        true
    }

    fn inline_loop(&mut self, inlined: &InlineLoop) {
        let (InlineLoop::Each(_, body) | InlineLoop::While(_, body)) = *inlined;
        match *inlined {
            InlineLoop::Each(collection, _) => self.code(Node::Expr(collection)),
            InlineLoop::While(test, _) => self.closure(test),
        }
        self.closure(body);
    }

    fn attempt(&mut self, attempt: &Try) {
        self.code(Node::Block(&attempt.body));
        for catch in &attempt.catches {
            let around = self.in_sight.len();
            catch.class.iter().for_each(|class| _ = self.class(class));
            self.declare(catch.name, LocalKind::Caught, catch.body.span);
            self.code(Node::Block(&catch.body));
            self.forget_since(around);
        }
        attempt.always.iter().for_each(|always| self.code(Node::Block(always)));
    }

    fn block(&mut self, block: &Block) {
        let (around, first_reference) = (self.in_sight.len(), self.found.references.len());
        for statement in &block.statements {
            self.code(Node::Statement(statement));
            if let Statement::Variable(Variable { name, is_const, span, .. }) = statement {
                let kind = if *is_const { LocalKind::Const } else { LocalKind::Var };
                self.declare(*name, kind, Span::new(span.end, block.span.end));
                self.claim_waiting(name.symbol, first_reference);
            }
        }
        self.forget_since(around);
    }

    fn declare(&mut self, name: Name, kind: LocalKind, sight: Span) {
        let hidden = self.innermost.insert(name.symbol, self.in_sight.len());
        self.in_sight.push(InSight { local: self.found.locals.len(), depth: self.depth, hidden });
        let id = LocalId { file: self.scope.file, offset: name.span.start };
        let local = Local { id, name, kind, sight, is_assigned: false, is_captured: false, is_captured_ahead: false };
        self.found.locals.push(local);
    }

    /// Gives the local just declared the references to its name, from this one on, that have no meaning.
    fn claim_waiting(&mut self, name: Symbol, first_reference: usize) {
        let (Some(waiting), Some(local)) = (self.waiting.get_mut(&name), self.found.locals.last_mut()) else { return };
        for (index, depth) in waiting.drain(waiting.partition_point(|&(index, _)| index < first_reference)..) {
            let reference = &mut self.found.references[index];
            (reference.definition, reference.holder) = (Some(Definition::Local(local.id)), None);
            reference.is_early = depth == self.depth;
            local.is_assigned |= reference.usage == Usage::Assigned;
            local.is_captured_ahead |= depth > self.depth;
            local.is_captured |= depth > self.depth;
        }
    }

    fn forget_since(&mut self, count: usize) {
        for InSight { local, hidden, .. } in self.in_sight.drain(count..).rev() {
            let name = self.found.locals[local].name.symbol;
            match hidden {
                Some(outer) => self.innermost.insert(name, outer),
                None => self.innermost.remove(&name),
            };
        }
    }

    fn plain_name(&mut self, name: Name, usage: Usage) {
        let (definition, holder) = self.variable(name.symbol, usage).unzip();
        let definition = definition.or_else(|| self.program.lookup(self.scope, name.symbol).map(Definition::Entity));
        let mut reference = Reference { name, usage, definition, holder: holder.flatten(), is_early: false };
        if reference.is_unknown() {
            let may_have_heirs =
                |&it: &ModuleId| matches!(self.program[it].tree.kind, ModuleKind::Class | ModuleKind::Mixin);
            reference.holder = self.objects.first().map(|object| object.module).filter(may_have_heirs);
            self.waiting.entry(name.symbol).or_default().push((self.found.references.len(), self.depth));
        }
        self.found.references.push(reference);
    }

    /// The nearest local or field with a name and, for a field, the module around the code that has it.
    fn variable(&mut self, name: Symbol, usage: Usage) -> Option<(Definition, Option<ModuleId>)> {
        let position = self.innermost.get(&name).copied();
        let nearer = self.objects.iter().rev().take_while(|it| position.is_none_or(|local| local < it.locals_around));
        let mut being_initialized = None;
        for object in nearer {
            let Some(field) = self.program.field_named(object.module, name) else { continue };
            let found = Some((Definition::Field(field), Some(object.module)));
            if object.initializing != Some(name) {
                return found;
            }
            // In `object { const x = x }` the second x is the outer one, if there is one.
            being_initialized = being_initialized.or(found);
        }
        let Some(&InSight { local, depth, .. }) = position.map(|position| &self.in_sight[position]) else {
            return self.program.variable_around(self.scope.file, name).or(being_initialized);
        };
        let local = &mut self.found.locals[local];
        local.is_assigned |= usage == Usage::Assigned;
        local.is_captured |= depth < self.depth;
        Some((Definition::Local(local.id), None))
    }

    fn class(&mut self, name: &QualifiedName) -> Option<ModuleId> {
        let entity = self.program.lookup_qualified(self.scope, name);
        self.path(name, entity, Usage::Class);
        entity?.module()
    }

    /// Records that the last part of a name means an entity, and each one before it the package around the next.
    fn path(&mut self, name: &QualifiedName, entity: Option<Entity>, usage: Usage) {
        let outwards = std::iter::successors(entity, |&inner| self.program.package_around(inner).map(Entity::Package));
        let definitions =
            outwards.map(|entity| Some(Definition::Entity(entity))).chain(entity.is_none().then_some(None));
        let references = name.parts.iter().rev().zip(definitions);
        let usage = if name.parts.len() == 1 { usage } else { Usage::Path };
        let reference = |(&name, definition)| Reference { name, usage, definition, holder: None, is_early: false };
        self.found.references.extend(references.map(reference));
    }

    fn arguments(&mut self, class: Option<ModuleId>, arguments: &[NamedArgument]) {
        self.found.references.extend(arguments.iter().map(|&NamedArgument { name, .. }| {
            let definition =
                class.and_then(|class| self.program.field_named(class, name.symbol)).map(Definition::Field);
            Reference { name, usage: Usage::Argument, definition, holder: None, is_early: false }
        }));
    }
}
