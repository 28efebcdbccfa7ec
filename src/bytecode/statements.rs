//! What compiled code knows of the user's statements, for whoever watches a run.

use std::sync::Arc;

use super::{Address, ClassId, Code, Selector};
use crate::program::{Answerer, FileId, ModuleId, Program};
use crate::source::Span;
use crate::syntax::tree::{self, Method};

/// A statement, or the expression that is a method's body or a field's first value, or an empty body.
///
/// One in the source may be here many times: for each class that runs it, and both in a loop and in a closure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    /// Its first instruction.
    pub address: Address,
    pub file: FileId,
    pub span: Span,
    /// How many of the user's blocks that are compiled as loops are around it in its function.
    pub loops: u16,
}

/// What an instruction is to whoever watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Library,
    Users,
    /// It starts the statement with this index, and maybe those after it.
    Start(u32),
}

/// The user's statements in order of address, and a mark for each instruction.
#[derive(Debug, Default)]
pub(super) struct Statements {
    all: Vec<Statement>,
    marks: Vec<Mark>,
}

impl Statements {
    /// Adds those of a user's function, whose addresses count from its start.
    pub fn add(&mut self, start: Address, end: Address, statements: &[Statement]) {
        self.marks.resize(start as usize, Mark::Library);
        self.marks.resize(end as usize, Mark::Users);
        for (index, statement) in statements.iter().enumerate().rev() {
            self.marks[(start + statement.address) as usize] = Mark::Start((self.all.len() + index) as u32);
        }
        self.all.extend(statements.iter().map(|&it| Statement { address: start + it.address, ..it }));
    }
}

impl Code {
    #[inline(always)]
    pub fn starts_statement(&self, address: Address) -> bool {
        matches!(self.statements.marks.get(address as usize), Some(Mark::Start(_)))
    }

    #[inline(always)]
    pub fn is_users(&self, address: Address) -> bool {
        matches!(self.statements.marks.get(address as usize), Some(Mark::Users | Mark::Start(_)))
    }

    /// The statements that start with an instruction, outermost first. A `try` starts with its first statement.
    #[inline]
    pub fn statements_at(&self, address: Address) -> &[Statement] {
        let Some(&Mark::Start(first)) = self.statements.marks.get(address as usize) else { return &[] };
        let later = &self.statements.all[first as usize..];
        &later[..later.iter().take_while(|statement| statement.address == address).count()]
    }

    /// The method that answers a message, if the user wrote it and it takes its arguments as they come.
    pub fn users_method<'p>(
        &self,
        program: &'p Program,
        class: ClassId,
        selector: Selector,
    ) -> Option<(ModuleId, &'p Arc<Method>)> {
        match self.find_answerer(program, class, selector)? {
            (owner, Answerer::Method(method))
                if !program.is_library(owner) && !tree::is_variadic(&method.parameters) =>
            {
                Some((owner, method))
            }
            _ => None,
        }
    }
}
