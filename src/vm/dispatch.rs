//! Remembers what each message does for each class.

mod examination;

use rustc_hash::FxHashMap;

use super::{ClassId, Native, Natives, Value};
use crate::bytecode::{Address, Code, FunctionId, Origin, Response, SelectorId, Slot};
use crate::program::Program;
use crate::syntax::tree::MethodBody;

/// How many classes each selector has room for in the cache. Those that collide take the way through a hash map.
const WAYS: usize = 32;

/// A cache with a row for each selector, so that a polymorphic send costs what a monomorphic one does.
pub struct Dispatch {
    pub cache: Vec<Line>,
    pub natives: Vec<BoundNative>,
    pub constants: Vec<Value>,
    known: FxHashMap<(ClassId, SelectorId), Target>,
    /// Where the methods behind the targets that hide statements start.
    bodies: FxHashMap<(ClassId, SelectorId), Address>,
    find_native: Natives,
    examination: examination::Examination,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub class: ClassId,
    pub target: Target,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Method(Address),
    Native(u32),
    /// These three say whether they stand for a method that the user wrote.
    Getter(Slot, bool),
    Setter(Slot, bool),
    Constant(u32, bool),
    Identical(bool),
    /// These three leave the interpreter's loop.
    Variadic(FunctionId),
    Apply,
    NotUnderstood,
}

impl Target {
    /// Whether it does the work of a user's method without running its statements.
    #[inline(always)]
    pub fn hides_statements(self) -> bool {
        matches!(self, Self::Getter(_, true) | Self::Setter(_, true) | Self::Constant(_, true))
    }
}

#[derive(Clone, Copy)]
pub struct BoundNative {
    pub run: Native,
    /// The Wollok body, for when the native declines.
    pub otherwise: Option<Address>,
}

#[inline(always)]
pub fn line_of(selector: SelectorId, class: ClassId) -> usize {
    selector.index() * WAYS + class.index() % WAYS
}

impl Dispatch {
    pub fn new(find_native: Natives) -> Self {
        let (cache, natives, constants, known, bodies, examination) = Default::default();
        Self { cache, natives, constants, known, bodies, find_native, examination }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.find_native);
    }

    /// Finds a message's target, compiling what it needs, and leaves it in the cache.
    pub fn resolve(&mut self, program: &Program, code: &mut Code, class: ClassId, selector: SelectorId) -> Target {
        let known = self.known.get(&(class, selector)).copied();
        let target = known.unwrap_or_else(|| {
            let target = self.look_up(program, code, class, selector);
            self.known.insert((class, selector), target);
            target
        });
        let line = line_of(selector, class);
        if self.cache.len() <= line {
            self.cache.resize((selector.index() + 1) * WAYS, Line { class: ClassId(u32::MAX), target });
        }
        self.cache[line] = Line { class, target };
        target
    }

    /// Where the method starts that a target stands for, if that [hides its statements](Target::hides_statements).
    pub fn body(&mut self, program: &Program, code: &mut Code, class: ClassId, selector: SelectorId) -> Address {
        *self.bodies.entry((class, selector)).or_insert_with(|| {
            let Some((owner, tree)) = code.users_method(program, class, code[selector]) else {
                unreachable!("only a user's method has statements to hide")
            };
            let function = code.method(class, owner, tree);
            code.address_of(program, function)
        })
    }

    fn look_up(&mut self, program: &Program, code: &mut Code, class: ClassId, selector: SelectorId) -> Target {
        let response = code.resolve(program, class, code[selector]);
        let is_written = || code.users_method(program, class, code[selector]).is_some();
        match response {
            Response::Method(function) if crate::syntax::tree::is_variadic(code[function].origin.parameters()) => {
                Target::Variadic(function)
            }
            Response::Method(function) => self.method(program, code, function),
            Response::Getter(slot) => Target::Getter(slot, is_written()),
            Response::Setter(slot) => Target::Setter(slot, is_written()),
            Response::Constant(value) => {
                self.constants.push(value);
                Target::Constant(self.constants.len() as u32 - 1, is_written())
            }
            Response::Identical(expected) => Target::Identical(expected),
            Response::Apply => Target::Apply,
            Response::NotUnderstood => Target::NotUnderstood,
        }
    }

    fn method(&mut self, program: &Program, code: &mut Code, function: FunctionId) -> Target {
        let Some((run, has_body)) = self.native_for(program, code, function) else {
            return Target::Method(code.address_of(program, function));
        };
        self.natives.push(BoundNative { run, otherwise: has_body.then(|| code.address_of(program, function)) });
        Target::Native(self.natives.len() as u32 - 1)
    }

    /// A library method's native, and whether the method also has a body.
    fn native_for(&self, program: &Program, code: &Code, function: FunctionId) -> Option<(Native, bool)> {
        let Origin::Method { owner, tree, .. } = &code[function].origin else { return None };
        let module = program[*owner].name().filter(|_| program.is_library(*owner))?;
        let native = (self.find_native)(&module, &tree.name.symbol, tree.parameters.len())?;
        Some((native, !matches!(tree.body, MethodBody::Native)))
    }
}
