//! Reads what a condition asks of the objects that it names, since that may keep some from the code behind it.

use super::graph::Doubt;
use crate::program::{Answerer, ModuleId, Program};
use crate::source::Symbol;
use crate::syntax::tree::{Block, Expr, ExprKind, MethodBody, SendForm, Statement};

/// How many of a condition's messages are looked at. A chain of `&&` is a condition anew at each link.
const MESSAGES_READ: usize = 24;

#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// It gets a message. The answer is known if the condition holds only with that one.
    Message { name: Symbol, arity: u32, answer: Option<bool> },
    /// It is compared with something, or handed to a method that may ask it anything.
    Identity,
}

/// The name by which code reaches an object twice: a variable's, or that of a message without arguments.
pub fn subject(expr: &Expr) -> Option<Symbol> {
    match &expr.kind {
        ExprKind::Reference(name) => Some(*name),
        ExprKind::Send(send) if send.form == SendForm::Dotted && send.arguments.is_empty() => Some(send.message.symbol),
        _ => None,
    }
}

/// What is asked of each subject for a condition to come out as `truth`.
pub fn questions(condition: &Expr, truth: bool, found: &mut Vec<(Symbol, Question)>) {
    let (mut pending, mut left) = (vec![(condition, Some(truth))], MESSAGES_READ);
    while let Some((expr, truth)) = pending.pop().filter(|_| left > 0) {
        let ExprKind::Send(send) = &expr.kind else { continue };
        left -= 1;
        let operands = || std::iter::once(&send.receiver).chain(&send.arguments);
        let inner = match send.message.symbol.as_str() {
            "negate" => truth.map(|truth| !truth),
            "&&" | "and" => truth.filter(|&truth| truth),
            "||" | "or" => truth.filter(|&truth| !truth),
            "==" | "!=" | "===" | "!==" | "equals" => {
                let is_of_objects = !operands().any(|it| matches!(it.kind, ExprKind::Null | ExprKind::Number(_)));
                found.extend(
                    operands().filter(|_| is_of_objects).filter_map(subject).map(|it| (it, Question::Identity)),
                );
                None
            }
            _ => {
                let (name, arity) = (send.message.symbol, send.arguments.len() as u32);
                found.extend(subject(&send.receiver).map(|it| (it, Question::Message { name, arity, answer: truth })));
                found.extend(send.arguments.iter().filter_map(subject).map(|it| (it, Question::Identity)));
                None
            }
        };
        pending.extend(operands().map(|operand| (operand, inner)));
    }
}

/// The expression that a block of one statement answers.
pub fn sole_expression(block: &Block) -> Option<&Expr> {
    match block.statements.as_slice() {
        [Statement::Expression(value)] => Some(value),
        [Statement::Return(exit)] => exit.value.as_ref(),
        _ => None,
    }
}

impl Question {
    /// An answer that is the same for all of a module's objects tells their kind. Any other depends on their state.
    pub fn doubt_about(self, program: &Program, module: ModuleId) -> Doubt {
        let Self::Message { name, arity, answer } = self else { return Doubt::Possible };
        let Some((owner, answerer)) = program.find_answerer(&program[module].linearization, name, arity as usize)
        else {
            return Doubt::Unlikely;
        };
        if program.is_library(owner) {
            let is_everyones = program[module].linearization.last() == Some(&owner);
            return if is_everyones { Doubt::Possible } else { Doubt::Picked };
        }
        match (Answer::of(program, module, answerer), answer) {
            (Answer::Always(given), Some(wanted)) if given == wanted => Doubt::Sure,
            (Answer::Always(_), Some(_)) => Doubt::Unlikely,
            (Answer::Always(_) | Answer::Label, _) => Doubt::Possible,
            (Answer::Other, _) => Doubt::Picked,
        }
    }
}

/// The questions without arguments to which a module's objects always say no, such as `esAve()`.
pub fn denials(program: &Program, module: ModuleId) -> impl Iterator<Item = Symbol> {
    let is_denied = move |&(owner, answerer): &(ModuleId, Answerer)| {
        !program.is_library(owner)
            && answerer.arity() == 0
            && Answer::of(program, module, answerer) == Answer::Always(false)
    };
    program.answerers(module).into_iter().filter(is_denied).map(|(_, answerer)| answerer.name())
}

/// What the text of a method shows of its answer.
#[derive(PartialEq, Eq)]
enum Answer {
    Always(bool),
    /// A name, a text or a flag, which is likely there to tell objects apart.
    Label,
    Other,
}

impl Answer {
    fn of(program: &Program, module: ModuleId, answerer: Answerer) -> Self {
        let value = match answerer {
            Answerer::Method(method) => match &method.body {
                MethodBody::Expression(value) => Some(value),
                MethodBody::Block(block) => sole_expression(block),
                MethodBody::Abstract | MethodBody::Native => None,
            },
            Answerer::Getter(field) | Answerer::Setter(field) => {
                return Self::of_field(program, module, field.name.symbol);
            }
        };
        match value.map(|value| &value.kind) {
            Some(&ExprKind::Reference(name)) if program.field_named(module, name).is_some() => {
                Self::of_field(program, module, name)
            }
            value => Self::of_value(value),
        }
    }

    /// A class's first value for a field is only a default, so a `true` there proves nothing.
    fn of_field(program: &Program, module: ModuleId, name: Symbol) -> Self {
        let Some((owner, field)) = program.find_field(module, name) else { return Self::Other };
        match (field.value.as_ref().map(|value| Self::of_value(Some(&value.kind))), field.is_const) {
            (Some(Self::Always(true)), true) if !program[owner].is_named_object() => Self::Label,
            (Some(Self::Always(_)), false) | (None, true) => Self::Label,
            (Some(answer), _) => answer,
            (None, false) => Self::Other,
        }
    }

    fn of_value(value: Option<&ExprKind>) -> Self {
        match value {
            Some(&ExprKind::Boolean(truth)) => Self::Always(truth),
            Some(ExprKind::String(_) | ExprKind::Reference(_) | ExprKind::Null) => Self::Label,
            _ => Self::Other,
        }
    }
}
