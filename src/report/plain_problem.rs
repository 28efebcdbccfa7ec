//! Draws a problem in a line or two.

use super::{Ink, Style, one_line};
use crate::diagnostic::{Diagnostic, Hint, Words};
use crate::source::Place;

pub fn render(problem: &Diagnostic, style: Style) -> String {
    let heading = format!("{:?}: {} [{}]\n", problem.level, style.say(&problem.message), problem.code);
    heading + &excerpt(&problem.place, None, Ink::Bad, style) + &hints(&problem.hints, style)
}

pub fn excerpt(place: &Place, _: Option<&Words>, _: Ink, _: Style) -> String {
    format!("    {}:{}: {:.70}\n", one_line(&place.source.path), place.line(), one_line(place.text()))
}

pub fn hints(hints: &[Hint], style: Style) -> String {
    hints.iter().map(|hint| format!("    = {}\n", style.say(&hint.text))).collect()
}
