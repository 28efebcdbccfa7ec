//! The rules, a file per family. Each is a small function named after the code that it reports.

mod arrivals;
mod conditions;
mod duplicates;
mod exceptions;
mod files;
mod hierarchy;
mod instantiation;
mod messages;
mod naming;
mod overriding;
mod references;
mod results;
mod returns;
mod shadowing;
mod slips;
mod testing;
mod variables;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashSet;

pub use naming::is_keyword;
pub use results::looks_like_an_answer;

use super::context::{Context, Memo, Purpose};
use super::endings::{Fate, Flow};
use crate::diagnostic::ProblemCode;
use crate::program::{Entity, FileId, ModuleId, PackageId};
use crate::source::Symbol;
use crate::syntax::tree::{
    Assignment, Block, Catch, Expr, Item, Method, Parameter, Program, Statement, Test, Variable,
};

/// What the walk shows to the rules.
#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    File,
    /// All that a file or a `package` holds.
    Items(&'a [Item]),
    Item(&'a Item),
    Module(ModuleId),
    /// A module again, once all its code has been seen.
    EndOfModule(ModuleId),
    Method(&'a Method),
    Test(&'a Test),
    Program(&'a Program),
    Parameters(&'a [Parameter]),
    /// The outermost block of a method, a closure, a test or a program.
    Body(&'a Block),
    /// Any block, once all its code has been seen.
    EndOfBlock(&'a Block),
    /// A statement and the one that follows it.
    Succession(&'a Statement, &'a Statement),
    /// A global, a field or a local.
    Variable(&'a Variable),
    Assignment(&'a Assignment),
    Catch(&'a Catch),
    Expr(&'a Expr, Flow),
}

/// Whether a problem has been reported that accounts for the values that a piece loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    LosesItsValue,
}

impl Verdict {
    /// The fate to walk the inside of the piece with, so that the same loss isn't reported again.
    pub fn excuse(self, fate: Fate) -> Fate {
        if self == Self::LosesItsValue { Fate::Optional } else { fate }
    }
}

/// What the rules remember while a file is walked.
#[derive(Default)]
pub struct Findings<'a> {
    pub library: Memo<&'static str, Option<ModuleId>>,
    /// The questions to which each module always says no.
    pub denials: Memo<ModuleId, Rc<[Symbol]>>,
    /// The names of the file's programs, which code may mention though they aren't objects.
    programs: OnceCell<FxHashSet<Symbol>>,
    /// The packages whose import has been reported as missing.
    unimported: RefCell<FxHashSet<PackageId>>,
    /// What the file names that shares its name with something else, once that has been looked into.
    with_namesakes: RefCell<FxHashSet<Entity>>,
    /// Where the latest unknown name starts, or the latest message that is only the name of a field.
    last_unknown: Cell<Option<u32>>,
    uses: RefCell<variables::Uses>,
    /// The names in code whose value is lost, which may have been meant to change.
    in_lost_values: RefCell<FxHashSet<Symbol>>,
    pub is_void: Memo<*const Method, bool>,
    answers: Memo<*const Method, Option<bool>>,
    asserts: RefCell<testing::Assertions>,
    mentions_assert: Memo<FileId, bool>,
    super_callers: Memo<ModuleId, Rc<[&'a Method]>>,
    shapes: Memo<ModuleId, Rc<instantiation::Shape>>,
}

/// Runs on a piece every rule that the walk's purpose calls for.
pub fn check<'a>(cx: &Context<'a>, piece: Piece<'a>) -> Verdict {
    references::check(cx, piece);
    instantiation::check_linking(cx, piece);
    if cx.purpose == Purpose::Linking {
        return Verdict::Fine;
    }
    references::check_uses(cx, piece);
    if let Purpose::Diagnosis(_) = cx.purpose {
        // Only these have `FAILURES`, and none of those is about a whole module.
        if let Piece::Expr(..) | Piece::Assignment(_) = piece {
            instantiation::check(cx, piece);
            variables::check(cx, piece);
        }
        return Verdict::Fine;
    }
    shadowing::check(cx, piece);
    files::check(cx, piece);
    naming::check(cx, piece);
    duplicates::check(cx, piece);
    hierarchy::check(cx, piece);
    overriding::check(cx, piece);
    instantiation::check(cx, piece);
    variables::check(cx, piece);
    messages::check(cx, piece);
    arrivals::check(cx, piece);
    conditions::check(cx, piece);
    exceptions::check(cx, piece);
    testing::check(cx, piece);
    slips::check(cx, piece);
    results::check(cx, piece);
    returns::check(cx, piece)
}

/// The problems that make code fail as soon as it is reached, in the order in which it meets them.
pub const FAILURES: [ProblemCode; 12] = [
    ProblemCode::MissingReference,
    ProblemCode::MissingParentheses,
    ProblemCode::ShouldReferenceToObjects,
    ProblemCode::ClassUsedAsObject,
    ProblemCode::SelfOutsideAnObject,
    ProblemCode::ShouldNotUseSelf,
    ProblemCode::ShouldNotReassignConst,
    ProblemCode::NotAClass,
    ProblemCode::UnnamedArgument,
    ProblemCode::ShouldNotInstantiateAbstractClass,
    ProblemCode::NamedArgumentShouldExist,
    ProblemCode::ShouldPassValuesToAllAttributes,
];

/// How many names a message lists before it trails off.
const LISTED_NAMES: usize = 8;

fn listed<T: std::fmt::Display>(names: impl IntoIterator<Item = T>) -> String {
    super::advice::first_few(names, LISTED_NAMES)
}
