//! What grading asks of the machine: other names for a message that isn't understood, and word of what tests catch.

use indexmap::IndexSet;

use crate::bytecode::{FunctionId, Origin, Selector, SelectorId};
use crate::program::FileId;
use crate::source::Symbol;
use crate::vm::native::MAX_REPORTED;
use crate::vm::{Detail, Machine, Value};

/// The library's method through which every assertion about exceptions catches them.
const ASSERTIONS_CATCHER: &str = "thrownBy";

/// It is empty unless a submission is being graded.
#[derive(Default)]
pub(super) struct Examination {
    /// The teacher's files.
    tests: Vec<FileId>,
    aliases: Vec<(Symbol, Symbol)>,
    used_aliases: IndexSet<(Symbol, Symbol)>,
}

impl Machine {
    /// From now on a message that isn't understood is tried by its aliases, in order. If it is still not understood,
    /// or code is broken, and the tests catch that, the exception is reported.
    pub fn examine(&mut self, tests: Vec<FileId>, aliases: Vec<(Symbol, Symbol)>) {
        self.dispatch.examination = Examination { tests, aliases, used_aliases: IndexSet::new() };
    }

    fn is_examining(&self) -> bool {
        !self.dispatch.examination.tests.is_empty()
    }

    /// Each message with an alias that it went by.
    pub fn used_aliases(&self) -> impl Iterator<Item = (Symbol, Symbol)> {
        self.dispatch.examination.used_aliases.iter().copied()
    }

    /// The selector to send instead of one that the receiver doesn't understand.
    pub(in crate::vm) fn alias_for(&mut self, receiver: Value, selector: SelectorId) -> Option<SelectorId> {
        let Selector { name, arity, after: None } = self.code[selector] else { return None };
        let is_understood = |name| {
            self.code.find_answerer(&self.program, receiver.class(), Selector { name, arity, after: None }).is_some()
        };
        let mut aliases = self.dispatch.examination.aliases.iter();
        let &(_, alias) = aliases.find(|&&(message, alias)| message == name && is_understood(alias))?;
        self.dispatch.examination.used_aliases.insert((name, alias));
        Some(self.code.selector(alias, arity))
    }

    /// Hears that a function's handler is about to get an exception.
    #[inline]
    pub(in crate::vm) fn note_catch(&mut self, exception: Value, function: FunctionId, file: Option<FileId>) {
        let is_heard = self.is_examining() && self.world.heap.reported.len() < MAX_REPORTED;
        if is_heard && self.is_tests_catcher(function, file) && self.is_slip(exception) {
            self.world.heap.reported.push(exception);
        }
    }

    fn is_tests_catcher(&self, function: FunctionId, file: Option<FileId>) -> bool {
        file.is_some_and(|file| self.dispatch.examination.tests.contains(&file))
            || matches!(&self.code[function].origin, Origin::Method { owner, tree, .. }
                if self.program.is_library(*owner) && tree.name.symbol == ASSERTIONS_CATCHER)
    }

    fn is_slip(&self, exception: Value) -> bool {
        match self.world.heap.detail_of(exception, &self.code) {
            Some(Detail::NotUnderstood { .. }) => true,
            Some(Detail::Refused(refusal)) => self.code[refusal].is_broken_code(),
            _ => false,
        }
    }
}
