//! Advice for a failure at run time. The engine says what happened as data, and here it is put into words.
//!
//! It never changes the message that a program reads.

mod assertions;
mod messages;
mod operands;

use std::sync::Arc;

use crate::diagnostic::{Hint, ProblemCode, Words, words};
use crate::lint::context::{Context, Purpose};
use crate::program::{Answerer, FileId, ModuleId, Program};
use crate::source::{Place, Span, Symbol};
use crate::syntax::tree::{Expr, ExprKind, Send};

/// What went wrong.
pub enum Symptom<'a> {
    NotUnderstood {
        receiver: Operand,
        name: Symbol,
        arity: usize,
    },
    /// A message of the library refused what it was given.
    WrongArgument {
        message: &'a str,
        receiver: Operand,
        argument: Operand,
    },
    /// A method answered nothing where a value was needed.
    NoAnswer(ModuleId, Answerer<'a>),
    NoAnswerFromBlock,
    EmptyCollection,
    NoMatch,
    NoKey(Operand),
    /// What `assert.equals` compared, as printed, and whether just one of the two is a block.
    Unequal {
        expected: String,
        actual: String,
        is_block_for_value: bool,
    },
    /// With the offset of the message and the two sides of the comparison that decided it, if one did.
    Untrue {
        wanted: bool,
        comparison: Option<(u32, [Operand; 2])>,
    },
    /// It reached code that didn't parse.
    Malformed,
    /// It reached code that the compiler had found wrong.
    Refused,
    /// It reached the limit of so many nested messages.
    TooDeep(usize),
    Other,
}

/// An object that took part in a failure.
pub struct Operand {
    pub module: ModuleId,
    pub shown: Words,
    pub shape: Shape,
}

pub enum Shape {
    Null,
    Boolean,
    Number,
    /// Its first few characters.
    String(String),
    /// With its place, if the user wrote it.
    Block {
        parameters: usize,
        place: Option<Place>,
    },
    /// A list or a set, with the module of one element.
    Collection(Option<ModuleId>),
    Other,
}

#[derive(Default)]
pub struct Advice {
    /// What a message that programs read in English says, in Spanish.
    pub translation: Option<String>,
    pub label: Option<Words>,
    pub hints: Vec<Hint>,
}

impl From<Option<Hint>> for Advice {
    fn from(hint: Option<Hint>) -> Self {
        Self { hints: hint.into_iter().collect(), ..Self::default() }
    }
}

/// Where the user's code was, in one of the calls under way.
struct Spot<'a> {
    cx: Context<'a>,
    span: Span,
}

/// `calls` are the places of the user's calls, innermost first.
pub fn for_failure<'p>(program: &Program, symptom: &Symptom, calls: impl Iterator<Item = &'p Place>) -> Advice {
    let spot_at = |file, span| Spot { cx: Context::new(program, file, Purpose::Diagnosis(span)), span };
    let mut spots: Vec<Spot> = calls.filter_map(|place| Some(spot_at(file_at(program, place)?, place.span))).collect();
    if spots.is_empty() {
        // The library was running on its own, as a game does. Nothing is written at an empty span.
        spots.extend(program.files().next().map(|file| spot_at(file, Span::at(0))));
    }
    let Some(spot) = spots.first() else { return Advice::default() };
    let mut advice = match symptom {
        Symptom::NotUnderstood { receiver, name, arity } => messages::not_understood(&spots, receiver, *name, *arity),
        Symptom::WrongArgument { message, receiver, argument } => operands::wrong_argument(&spots, message, receiver, argument),
        &Symptom::NoAnswer(owner, answerer) => {
            let name = spot.send_of(&answerer.name()).map(|(_, send)| send.message.span);
            Some(super::for_no_answer(&spot.cx, owner, answerer, name, None)).into()
        }
        Symptom::NoAnswerFromBlock => Some(Hint::new(words!(
            "A block gives what its last line gives. To do something with each element and keep no result, use `forEach`.",
            "Un bloque da lo que da su última línea. Para hacer algo con cada elemento sin quedarte con un resultado, usá `forEach`.",
        )))
        .into(),
        Symptom::EmptyCollection => lacking(
            words!("the collection is empty", "la colección está vacía"),
            words!("Ask `isEmpty()` first.", "Preguntá antes con `isEmpty()`."),
        ),
        Symptom::NoMatch => lacking(
            words!("no element meets the condition", "ningún elemento cumple la condición"),
            words!(
                "Ask `any` first, or say what to answer then with `findOrDefault`.",
                "Preguntá antes con `any`, o decí qué responder en ese caso con `findOrDefault`."
            ),
        ),
        Symptom::NoKey(key) => {
            let (english, spanish) = key.shown.both();
            lacking(
                words!("the dictionary has no key {english}", "el diccionario no tiene la clave {spanish}"),
                words!(
                    "Ask `containsKey` first, or say what to answer then with `getOrElse`.",
                    "Preguntá antes con `containsKey`, o decí qué responder en ese caso con `getOrElse`."
                ),
            )
        }
        Symptom::Unequal { expected, actual, is_block_for_value } => Advice {
            translation: Some(format!("se esperaba <{expected}>, pero se obtuvo <{actual}>")),
            ..is_block_for_value.then(operands::about_a_block).into()
        },
        Symptom::Untrue { wanted, comparison } => assertions::untrue(spot, *wanted, comparison.as_ref()),
        Symptom::Malformed => spot.nearest_syntax_error().unwrap_or_default(),
        Symptom::Refused => spot.what_lint_says().unwrap_or_default(),
        Symptom::TooDeep(limit) => Some(Hint::new(words!(
            "A method that sends its own message needs a case in which it stops. The limit is {limit} messages deep.",
            "Un método que manda su propio mensaje necesita un caso en el que corte. El límite es de {limit} mensajes anidados.",
        )))
        .into(),
        Symptom::Other => Advice::default(),
    };
    advice.hints.extend(spots.iter().find_map(assertions::block_without_braces));
    advice
}

fn file_at(program: &Program, place: &Place) -> Option<FileId> {
    program.files().rev().find(|&file| Arc::ptr_eq(program.source(file), &place.source))
}

/// Advice for a collection that doesn't have what it was asked for.
fn lacking(label: Words, advice: Words) -> Advice {
    Advice { translation: Some(label.both().1.to_owned()), label: Some(label), hints: vec![Hint::new(advice)] }
}

impl<'a> Spot<'a> {
    fn expression(&self) -> Option<&'a Expr> {
        self.cx.program[self.cx.file].tree.expression_at(self.span)
    }

    fn send(&self) -> Option<(&'a Expr, &'a Send)> {
        self.expression().and_then(|expr| match &expr.kind {
            ExprKind::Send(send) => Some((expr, &**send)),
            _ => None,
        })
    }

    /// The send that is written here, if it is of this message.
    fn send_of(&self, name: &str) -> Option<(&'a Expr, &'a Send)> {
        self.send().filter(|(_, send)| send.message.symbol == name)
    }

    /// A piece of the user's code, if it is short enough to quote.
    fn quote(&self, span: Span) -> Option<&'a str> {
        Some(self.cx.text(span)).filter(|code| code.len() <= 40 && !code.contains('\n'))
    }

    /// The two sides of `energia += km`, if that is what is written here.
    fn compound_assignment(&self) -> Option<(&'a str, &'a str)> {
        let (target, value) = self.quote(self.span)?.split_once('=')?;
        let target = target.strip_suffix(['+', '-', '*', '/', '%'])?.trim();
        target.chars().all(crate::syntax::is_name_part).then(|| (target, value.trim()))
    }

    fn nearest_syntax_error(&self) -> Option<Advice> {
        let problems = &self.cx.program[self.cx.file].tree.problems;
        let nearest = problems.iter().min_by_key(|it| it.place.span.start.abs_diff(self.span.start))?;
        Some(Advice {
            hints: [&[Hint::new(nearest.message.clone())], &nearest.hints[..]].concat(),
            ..Advice::default()
        })
    }

    fn what_lint_says(&self) -> Option<Advice> {
        let problem = crate::lint::diagnose(self.cx.program, self.cx.file, self.span)?;
        // The compiler sees only a name that means nothing, where lint sees a message.
        let lacks_parentheses = matches!(self.expression().map(|it| &it.kind), Some(ExprKind::Qualified(name))
            if matches!(problem.code, ProblemCode::MissingParentheses | ProblemCode::MissingReference)
                && name.parts[0].span != problem.place.span);
        Some(Advice { translation: None, label: lacks_parentheses.then_some(problem.message), hints: problem.hints })
    }
}
