//! The definitions that enclose a piece of code, and the locals that it sees.

use rustc_hash::FxHashMap;

use crate::program::ModuleId;
use crate::source::{Span, Symbol};
use crate::syntax::tree::{Method, Name, Variable};

/// Something that the walk is inside of.
#[derive(Clone, Copy, Debug)]
pub enum Frame<'a> {
    Module(ModuleId),
    Method(&'a Method),
    Closure,
    Test,
    Program,
}

#[derive(Clone, Copy, Debug)]
pub struct Local<'a> {
    pub name: Name,
    pub kind: LocalKind<'a>,
    /// How many frames were open where it is declared.
    pub depth: usize,
    /// How many locals were in sight before it.
    position: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum LocalKind<'a> {
    Parameter,
    /// The name after `catch`.
    Caught,
    Variable(&'a Variable),
}

impl<'a> Local<'a> {
    pub fn variable(self) -> Option<&'a Variable> {
        match self.kind {
            LocalKind::Variable(variable) => Some(variable),
            LocalKind::Parameter | LocalKind::Caught => None,
        }
    }
}

/// How many locals were in sight at some point, to go back to.
#[derive(Clone, Copy, Debug)]
pub struct Mark(usize);

#[derive(Default)]
pub struct Surroundings<'a> {
    frames: Vec<Frame<'a>>,
    /// Each name's locals, the innermost last.
    locals: FxHashMap<Symbol, Vec<Local<'a>>>,
    declared: Vec<Symbol>,
    /// How many bodies of a `try` hold this code.
    pub open_attempts: usize,
    /// Where each local that has gone out of sight in this top-level definition was last declared.
    departed: FxHashMap<Symbol, Span>,
}

impl<'a> Surroundings<'a> {
    /// From the outermost to the innermost.
    pub fn frames(&self) -> &[Frame<'a>] {
        &self.frames
    }

    pub fn innermost(&self) -> Option<Frame<'a>> {
        self.frames.last().copied()
    }

    pub fn enter(&mut self, frame: Frame<'a>) {
        self.frames.push(frame);
    }

    pub fn leave(&mut self) {
        self.frames.pop();
        if self.frames.is_empty() {
            self.departed = FxHashMap::default();
        }
    }

    /// The module that `self` stands for.
    pub fn module(&self) -> Option<ModuleId> {
        self.modules().next()
    }

    /// The modules around this code, the innermost first.
    pub fn modules(&self) -> impl Iterator<Item = ModuleId> + '_ {
        self.frames.iter().rev().filter_map(|frame| match frame {
            Frame::Module(module) => Some(*module),
            _ => None,
        })
    }

    /// The module whose method or test holds this code, with no closure in between.
    pub fn direct_module(&self) -> Option<ModuleId> {
        match self.frames[..] {
            [.., Frame::Module(module), Frame::Method(_) | Frame::Test] => Some(module),
            _ => None,
        }
    }

    /// The method that holds this code, be it inside closures.
    pub fn method(&self) -> Option<&'a Method> {
        match self.frames.iter().rfind(|frame| !matches!(frame, Frame::Closure))? {
            Frame::Method(method) => Some(method),
            _ => None,
        }
    }

    pub fn mark(&self) -> Mark {
        Mark(self.declared.len())
    }

    /// Declares a local. Of two with one name since `mark`, a `var` stands for both, so that it may be assigned.
    pub fn declare(&mut self, name: Name, kind: LocalKind<'a>, mark: Mark) {
        let local = Local { name, kind, depth: self.frames.len(), position: self.declared.len() };
        let namesakes = self.locals.entry(name.symbol).or_default();
        match namesakes.last_mut().filter(|twin| twin.position >= mark.0) {
            Some(twin) if local.variable().is_some_and(|variable| !variable.is_const) => *twin = local,
            Some(_) => {}
            None => {
                namesakes.push(local);
                self.declared.push(name.symbol);
            }
        }
    }

    pub fn forget_since(&mut self, mark: Mark) {
        for name in self.declared.drain(mark.0..) {
            let local = self.locals.get_mut(&name).and_then(Vec::pop);
            self.departed.extend(local.map(|local| (name, local.name.span)));
        }
    }

    pub fn local(&self, name: Symbol) -> Option<Local<'a>> {
        self.locals.get(&name)?.last().copied()
    }

    /// The parameter with this name of the innermost method or closure.
    pub fn own_parameter(&self, name: Symbol) -> Option<Local<'a>> {
        let mut own = self.locals.get(&name)?.iter().rev().take_while(|local| local.depth == self.frames.len());
        own.find(|local| matches!(local.kind, LocalKind::Parameter)).copied()
    }

    /// The names of the locals in sight, the innermost first.
    pub fn local_names(&self) -> impl Iterator<Item = Symbol> + '_ {
        self.declared.iter().rev().copied()
    }

    pub fn departed(&self, name: Symbol) -> Option<Span> {
        self.departed.get(&name).copied()
    }
}
