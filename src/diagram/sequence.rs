//! Draws a trace as a sequence diagram: a column for each object, and time going down.

use indexmap::IndexMap;

use super::geometry::{Rect, point};
use super::ink::{FAILURE, FAINT, FRESH_BACK, Ink, LINE, PAPER, TEXT, VALUE};
use super::sketch::{PADDING, TEXT_SIZE};
use super::svg::look;
use super::text::{self, one_line};
use crate::diagnostic::{Language, words};
use crate::engine::graph::NodeKind;
use crate::engine::trace::{Outcome, Party, StepKind, Trace};

/// A trace is drawn up to this many steps, or up to the step that would need one more column.
const MAX_STEPS: usize = 80;
const MAX_COLUMNS: usize = 12;
const HEAD_HEIGHT: f64 = 28.0;
const ROW_HEIGHT: f64 = 29.0;
/// Half the width of the bar that shows an object at work.
const BAR: f64 = 4.0;
/// From a column to a text beside it.
const INDENT: f64 = 14.0;
const LOOP_WIDTH: f64 = 22.0;

pub fn sequence(trace: &Trace, language: Language) -> String {
    Chart::new(trace, language).draw()
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Message,
    Result,
    Exception,
    Change,
    Remark,
}

/// Each has a height to itself, so no two texts can overlap.
struct Row {
    kind: Kind,
    from: usize,
    to: usize,
    text: String,
}

/// A message that is being answered.
struct Call<'a> {
    sender: usize,
    receiver: usize,
    first_row: usize,
    outcome: &'a Outcome,
}

#[derive(Default)]
struct Chart {
    /// By identity. The first is the prompt, which has none.
    columns: IndexMap<Option<usize>, String>,
    rows: Vec<Row>,
    /// A column, and the first and last rows for which it is at work.
    bars: Vec<(usize, usize, usize)>,
}

impl Chart {
    fn new(trace: &Trace, language: Language) -> Self {
        let mut chart = Self { columns: [(None, "wlk>".to_owned())].into(), ..Self::default() };
        let mut calls: Vec<Call> = Vec::new();
        let mut drawn = 0;
        for step in trace.steps.iter().take(MAX_STEPS) {
            calls.drain(step.depth.min(calls.len())..).rev().for_each(|call| chart.answer(&call));
            let sender = calls.last().map_or(0, |call| call.receiver);
            match &step.kind {
                StepKind::Message { receiver, selector, arguments, outcome, .. } => {
                    let Some(receiver) = chart.column(receiver) else { break };
                    calls.push(Call { sender, receiver, first_row: chart.rows.len(), outcome });
                    chart.add(Kind::Message, sender, receiver, &format!("{selector}({})", arguments.join(", ")));
                }
                StepKind::Field { owner, name, old, new } => {
                    let Some(owner) = chart.column(owner) else { break };
                    chart.add(Kind::Change, owner, owner, &format!("{name}: {old} → {new}"));
                }
                StepKind::Omitted(count) => chart.leave_out(*count, sender, language),
            }
            drawn += 1;
        }
        let weight = |kind: &StepKind| if let StepKind::Omitted(count) = kind { *count } else { 1 };
        let rest = trace.steps[drawn..].iter().map(|step| weight(&step.kind)).sum();
        chart.leave_out(rest, calls.last().map_or(0, |call| call.receiver), language);
        calls.iter().rev().for_each(|call| chart.answer(call));
        chart
    }

    fn column(&mut self, party: &Party) -> Option<usize> {
        if self.columns.len() < MAX_COLUMNS {
            self.columns.entry(Some(party.id)).or_insert_with(|| one_line(&party.name));
        }
        self.columns.get_index_of(&Some(party.id))
    }

    fn add(&mut self, kind: Kind, from: usize, to: usize, text: &str) {
        self.rows.push(Row { kind, from, to, text: one_line(text) });
    }

    fn leave_out(&mut self, count: usize, column: usize, language: Language) {
        if count > 0 {
            self.add(Kind::Remark, column, column, words!("… and {count} more", "… y {count} más").get(language));
        }
    }

    fn answer(&mut self, call: &Call) {
        match call.outcome {
            Outcome::Value(value) => self.add(Kind::Result, call.receiver, call.sender, value),
            Outcome::Raised(exception) => {
                // Its message would push the columns apart, and the console has it.
                self.add(Kind::Exception, call.receiver, call.sender, &format!("✗ {}", exception.class));
            }
            Outcome::Void | Outcome::Unfinished => {}
        }
        self.bars.push((call.receiver, call.first_row, self.rows.len() - 1));
    }

    /// The x of each column: as far left as its name and the texts of its arrows allow.
    fn places(&self) -> Vec<f64> {
        let mut places: Vec<f64> = Vec::new();
        let mut edge = 0.0;
        for (column, name) in self.columns.values().enumerate() {
            let arrows = self.rows.iter().filter(|row| row.from != row.to && row.from.max(row.to) == column);
            let needs =
                arrows.map(|row| places[row.from.min(row.to)] + text::width(&row.text, TEXT_SIZE) + 2.0 * INDENT);
            let place = needs.fold(edge + head_width(name) / 2.0, f64::max);
            edge = place + head_width(name) / 2.0 + INDENT;
            places.push(place);
        }
        places
    }

    fn draw(&self) -> String {
        let places = self.places();
        let level = |row: usize| HEAD_HEIGHT + (row + 1) as f64 * ROW_HEIGHT;
        let bottom = level(self.rows.len()) - ROW_HEIGHT / 3.0;
        let heads: Vec<Rect> = (self.columns.values().zip(&places))
            .map(|(name, &x)| Rect::around(point(x, HEAD_HEIGHT / 2.0), point(head_width(name), HEAD_HEIGHT)))
            .collect();
        let tags: Vec<Rect> = self.rows.iter().enumerate().map(|(at, row)| row.tag(&places, level(at))).collect();
        let foot = Rect { corner: point(0.0, bottom), size: point(0.0, 0.0) };
        let mut ink = Ink::new(heads.iter().chain(&tags).copied().fold(foot, Rect::union).grown(8.0));
        let (_, tint, outline) = look(NodeKind::Variables);
        for (name, &head) in self.columns.values().zip(&heads) {
            ink.line("lifeline", &[head.center(), point(head.center().x, bottom)], LINE, true);
            ink.group("party variables", false, "", |ink| {
                ink.rect("band", head, 7.0, tint, outline);
                ink.text("title", point(head.corner.x + PADDING, head.center().y), TEXT_SIZE, TEXT, name);
            });
        }
        let (_, tint, outline) = look(NodeKind::Instance);
        for &(column, first, last) in self.bars.iter().rev() {
            let size = point(2.0 * BAR, level(last) - level(first) + 12.0);
            let bar = Rect { corner: point(places[column] - BAR, level(first) - 4.0), size };
            ink.rect("band instance", bar, 2.0, tint, outline);
        }
        for (at, (row, &tag)) in self.rows.iter().zip(&tags).enumerate() {
            row.draw(&mut ink, &places, level(at), tag);
        }
        ink.finish()
    }
}

fn head_width(name: &str) -> f64 {
    text::width(name, TEXT_SIZE) + 2.0 * PADDING
}

impl Row {
    /// The box of its text: over its arrow, or beside its column.
    fn tag(&self, places: &[f64], y: f64) -> Rect {
        let size = point(text::width(&self.text, TEXT_SIZE) + 8.0, 18.0);
        let (from, to) = (places[self.from], places[self.to]);
        match self.kind {
            _ if self.from != self.to => Rect::around(point((from + to) / 2.0, y - 12.0), size),
            Kind::Change | Kind::Remark => Rect { corner: point(from + INDENT, y - 14.0), size },
            _ => Rect { corner: point(from + BAR + LOOP_WIDTH + 3.0, y - 15.0), size },
        }
    }

    fn draw(&self, ink: &mut Ink, places: &[f64], y: f64, tag: Rect) {
        let (group, class, color) = match self.kind {
            Kind::Message => ("step", "name", TEXT),
            Kind::Result => ("step", "value", VALUE),
            Kind::Exception => ("step raised", "failure", FAILURE),
            Kind::Change => ("step changed", "name", TEXT),
            Kind::Remark => ("step", "remark", FAINT),
        };
        let (from, to) = (places[self.from], places[self.to]);
        let path = match self.kind {
            Kind::Change | Kind::Remark => vec![],
            _ if self.from == self.to => {
                let (near, far) = (from + BAR, from + BAR + LOOP_WIDTH);
                vec![point(near, y - 12.0), point(far, y - 12.0), point(far, y), point(near, y)]
            }
            _ => vec![point(from + BAR.copysign(to - from), y), point(to - BAR.copysign(to - from), y)],
        };
        ink.group(group, false, "", |ink| {
            if let [.., behind, tip] = path[..] {
                ink.line("stroke", &path, LINE, self.kind != Kind::Message);
                ink.head(tip, behind, LINE);
            }
            ink.rect("tag", tag, 4.0, if self.kind == Kind::Change { FRESH_BACK } else { PAPER }, "none");
            ink.text(class, point(tag.corner.x + 4.0, tag.center().y), TEXT_SIZE, color, &self.text);
        });
    }
}
