//! Where `wlk` answers otherwise than the reference on purpose. `docs/from-wollok.md` tells users of each.

use crate::Comparison;

type Recognizer = fn(&Comparison) -> bool;

const DELIBERATE: &[(&str, Recognizer)] = &[
    ("a dictionary's keys keep their order", |it| {
        it.ours.contains("a Dictionary [") && entries(it.ours) == entries(it.theirs)
    }),
    ("rounding goes by the decimals that one sees", |it| {
        let is_left_alone = it.ours.strip_prefix("✓ ").is_some_and(|ours| it.expression.starts_with(ours));
        is_left_alone && [".roundUp(", ".roundDown("].iter().any(|message| it.expression.contains(message))
    }),
    ("an index that rounds to past the end is an error", |it| {
        it.expression.contains(".get(") && it.ours.contains("EvaluationError") && it.theirs == "✓"
    }),
    ("`assert.throwsException` warns when a misspelt message satisfies it", |it| {
        it.ours.split_once("⏎warning: MessageNotUnderstoodException").is_some_and(|(answer, _)| answer == it.theirs)
    }),
    ("a set holds a number or a string once", |it| {
        it.expression.contains(".unsafeAdd(") && it.theirs.len() > it.ours.len()
    }),
    ("the mirrors of an object's fields can read their value", |it| {
        it.expression.contains(".instanceVariable") && it.theirs.starts_with('✗')
    }),
];

pub fn reason(comparison: &Comparison) -> Option<&'static str> {
    DELIBERATE.iter().find(|(_, recognizes)| recognizes(comparison)).map(|&(reason, _)| reason)
}

fn entries(dictionary: &str) -> Vec<&str> {
    let mut entries: Vec<_> = dictionary.split(['[', ',', ']']).map(str::trim).collect();
    entries.sort_unstable();
    entries
}
