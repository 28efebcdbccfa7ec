//! Advice to draw beside an exception. It never changes the message that a program reads.

use super::Frame;
use crate::diagnostic::{Hint, Words};
use crate::vm::{Detail, Machine, Stop, Value};

#[derive(Default)]
pub(super) struct Advice {
    pub label: Option<Words>,
    pub hints: Vec<Hint>,
}

pub(super) fn for_stop(_: Stop) -> Vec<Hint> {
    Vec::new()
}

pub(super) fn for_exception(_: &Machine, _: Value, _: Option<&Detail>, _: Option<&Frame>) -> Advice {
    Advice::default()
}
