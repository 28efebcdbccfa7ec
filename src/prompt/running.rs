//! Runs the items of an entry in order, and takes them up again after a pause.

use super::checking::Findings;
use super::undo::Mark;
use super::{Answer, ItemResult, Prompt, Record, Setback, boards, is_run_once, run_item, saving};
use crate::engine::trace::{self, Trace};
use crate::engine::{Failure, Session};
use crate::syntax::tree::Item;
use crate::vm::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Plain,
    Traced,
    Pausable,
}

/// An entry that has been linked and has not ended.
pub(super) struct Running {
    before: Option<Mark>,
    findings: Findings,
    manner: Manner,
    results: Vec<ItemResult>,
}

impl Running {
    pub fn new(before: Option<Mark>, findings: Findings, manner: Manner) -> Self {
        Self { before, findings, manner, results: Vec::new() }
    }
}

impl Prompt {
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Goes on with the entry that was paused, now that the run that it waited for has ended.
    pub fn resume(&mut self, session: &mut Session, ended: Result<Value, Failure>) -> Option<Answer> {
        let running = self.waiting.take()?;
        let item = &session.program()[self.latest].tree.items[running.results.len()];
        // A definition may take several runs, and trying it again does only those that are left.
        let is_done = ended.is_err() || matches!(item, Item::Statement(_));
        Some(self.run(session, running, is_done.then_some(ended)))
    }

    /// Runs the latest entry's items, as far as the first that fails or pauses. The next one may have `ended` already.
    pub(super) fn run(
        &mut self,
        session: &mut Session,
        mut running: Running,
        mut ended: Option<Result<Value, Failure>>,
    ) -> Answer {
        let (file, manner, mut whole) = (self.latest, running.manner, Trace::default());
        let tree = std::sync::Arc::clone(&session.program()[file].tree);
        for (index, item) in tree.items.iter().enumerate().skip(running.results.len()) {
            let run = |session: &mut Session| match running.findings.waiting.contains(&index) {
                true => Ok(Value::VOID),
                false => run_item(session, file, index),
            };
            let value = ended.take().unwrap_or_else(|| match manner {
                Manner::Traced => {
                    let (value, part) = trace::record(session, run);
                    whole.steps.extend(part.steps);
                    whole.omitted += part.omitted;
                    value
                }
                Manner::Pausable if !is_run_once(item) => session.pausable(run),
                Manner::Pausable | Manner::Plain => run(session),
            });
            let result = match value {
                Ok(value) if value == Value::VOID || index + 1 < tree.items.len() => Ok(None),
                Ok(Value::FALSE) if boards::is_game_start(item) => Ok(None),
                Ok(value) if manner == Manner::Traced => print_unnoticed(session, value).map(Some),
                Ok(value) => session.print(value).map(Some),
                Err(pause) if pause.is_pause() => {
                    self.waiting = Some(running);
                    return Answer {
                        result: Err(Setback::Failure(Box::new(pause))),
                        remarks: Vec::new(),
                        warnings: Vec::new(),
                    };
                }
                Err(failure) => Err(failure),
            };
            if running.results.push_mut(result.map_err(Box::new)).is_err() {
                break;
            }
        }
        if manner == Manner::Traced {
            self.last_trace = Some(whole);
        }
        self.end(session, running)
    }

    fn end(&mut self, session: &mut Session, Running { before, findings, results, .. }: Running) -> Answer {
        let result = results.last().cloned().unwrap_or(Ok(None)).map_err(Setback::Failure);
        let done = &session.program()[self.latest].tree.items[..results.len() - usize::from(result.is_err())];
        let has_defined = done.iter().any(|item| !matches!(item, Item::Statement(_)) && !is_run_once(item));
        if result.is_err() {
            session.forget_from(session.program().scope_of_item(self.latest, done.len()));
        }
        let results = results.into_iter().map(saving::worth_keeping).collect();
        self.records.push(Record::Entry { file: self.latest, results });
        self.settle(session, before, has_defined);
        Answer { result, remarks: findings.remarks, warnings: session.take_warnings() }
    }
}

/// Prints a value on a copy of the world, so that nothing is left of what its `toString` does.
fn print_unnoticed(session: &mut Session, value: Value) -> Result<String, Failure> {
    let world = session.world().clone();
    let printed = session.print(value);
    session.restore(world);
    printed
}
