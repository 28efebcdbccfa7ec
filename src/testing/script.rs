//! Runs the statements of a script one at a time, and holds each to the expectation written beside it.

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Hint, Language, Words, words};
use crate::engine::{Failure, FailureKind, Session};
use crate::program::{FileId, Program};
use crate::source::Place;
use crate::syntax::tree::{self, ExprKind, Item, ModuleKind};
use crate::syntax::{self, Expectation, ExpectationKind};

/// Something at the top of a script that does work when its turn comes.
#[derive(Clone, Debug)]
pub struct Statement {
    pub file: FileId,
    /// Its index among the file's items.
    pub item: usize,
    pub place: Place,
    pub expectation: Option<Expectation>,
    is_assertion: bool,
}

/// How a statement went wrong.
#[derive(Debug)]
pub enum Miss {
    /// It did something other than what its comment says.
    Unmet(Failure),
    /// It raised an exception that no comment foresaw, or it was stopped.
    Uncaught(Failure),
}

/// A script's statements, variables and named objects, in order.
pub fn statements(program: &Program, file: FileId) -> Vec<Statement> {
    let tree = &program[file].tree;
    let mut expectations = syntax::expectations(tree).into_iter().peekable();
    let does_work = |(_, item): &(usize, &Item)| match item {
        Item::Statement(_) | Item::Variable(_) => true,
        Item::Module(module) => module.kind == ModuleKind::Singleton,
        _ => false,
    };
    let statement = |(index, item): (usize, &Item)| Statement {
        file,
        item: index,
        place: program.place(file, item.span()),
        expectation: std::iter::from_fn(|| expectations.next_if(|expectation| expectation.item <= index)).last(),
        is_assertion: is_assertion(item),
    };
    tree.items.iter().enumerate().filter(does_work).map(statement).collect()
}

fn is_assertion(item: &Item) -> bool {
    let Item::Statement(statement) = item else { return false };
    let tree::Statement::Expression(tree::Expr { kind: ExprKind::Send(send), .. }) = &**statement else { return false };
    matches!(send.receiver.kind, ExprKind::Reference(name) if name == "assert")
}

impl Statement {
    /// Whether it counts as a test even when nothing goes wrong.
    pub fn is_check(&self) -> bool {
        self.expectation.is_some() || self.is_assertion
    }

    /// An exception that `is_accident` for the text of a `// throws:` is as if no comment had foreseen it.
    pub fn run(&self, session: &mut Session, is_accident: fn(&Failure, &str) -> bool) -> Result<(), Box<Miss>> {
        let Some(expectation) = &self.expectation else {
            // Printing a value that nobody asked for would run the user's `toString`.
            return session.run_item(self.file, self.item).map(drop).map_err(|it| Box::new(Miss::Uncaught(it)));
        };
        let expected = &expectation.text;
        let (message, actual) = match (expectation.kind, session.evaluate(self.file, self.item)) {
            (ExpectationKind::Value, Ok(value)) if is_printed_as(value.as_deref(), expected) => return Ok(()),
            (ExpectationKind::Value, Ok(Some(value))) => {
                (words!("expected {expected}, but it gave {value}", "se esperaba {expected}, pero dio {value}"), value)
            }
            (ExpectationKind::Value, Ok(None)) => (
                words!("expected {expected}, but it gave no value", "se esperaba {expected}, pero no dio ningún valor"),
                "void".to_owned(),
            ),
            (ExpectationKind::Throws, Ok(value)) => (
                words!(
                    "expected an exception with \"{expected}\", but there was none",
                    "se esperaba una excepción con \"{expected}\", pero no hubo ninguna"
                ),
                value.unwrap_or_else(|| "void".to_owned()),
            ),
            (ExpectationKind::Throws, Err(failure)) if failure.is_exception() && !is_accident(&failure, expected) => {
                return if mentions(&failure, expected) { Ok(()) } else { Err(self.another(failure, expected)) };
            }
            (_, Err(failure)) => return Err(Box::new(Miss::Uncaught(failure))),
        };
        let is_unquoted = expectation.kind == ExpectationKind::Value && actual == format!("\"{expected}\"");
        let mut unmet = self.unmet(message, expected, Some(actual));
        unmet.hints.extend(is_unquoted.then(|| {
            Hint::new(words!(
                "a string is expected as the prompt prints it, in quotes",
                "un string se espera como lo muestra la consola, entre comillas"
            ))
        }));
        Err(Box::new(Miss::Unmet(unmet)))
    }

    fn another(&self, thrown: Failure, expected: &str) -> Box<Miss> {
        let class = &thrown.class;
        let message = words!(
            "expected an exception with \"{expected}\", but it was {class}",
            "se esperaba una excepción con \"{expected}\", pero fue {class}"
        );
        let unmet = self.unmet(message.because(&thrown.message), expected, None);
        Box::new(Miss::Unmet(Failure { cause: Some(Box::new(thrown)), ..unmet }))
    }

    fn unmet(&self, message: Words, expected: &str, actual: Option<String>) -> Failure {
        let kind = FailureKind::Assertion { expected: Some(expected.to_owned()), actual };
        Failure::verdict(kind, message, self.place.clone())
    }
}

impl Miss {
    pub fn into_failure(self) -> Failure {
        match self {
            Self::Unmet(failure) | Self::Uncaught(failure) => failure,
        }
    }
}

/// A comment has no spaces at its ends.
fn is_printed_as(value: Option<&str>, expected: &str) -> bool {
    value.map_or(matches!(expected, "" | "void"), |value| as_it_looks(value).trim() == as_it_looks(expected))
}

/// Either language will do, so that a script passes whoever runs it.
fn mentions(failure: &Failure, text: &str) -> bool {
    let text = as_it_looks(text);
    [Language::English, Language::Spanish].into_iter().any(|language| {
        as_it_looks(&format!("{}: {}", failure.qualified_class, failure.message.get(language))).contains(&text)
    })
}

/// A text in the one spelling of all those that look the same in a comment, where a line break is written `\n`.
///
/// macOS and PDFs split accents off their letters, and pages and word processors put in no-break spaces.
pub fn as_it_looks(text: &str) -> String {
    text.nfc().collect::<String>().replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ").replace('\n', "\\n")
}
