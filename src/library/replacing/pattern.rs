//! A regular expression, compiled so that no one search is long or takes much memory.
//!
//! The engine can't be interrupted, so the budgets are looked at between searches. A linear search goes over the rest
//! of the text, and is used where the pattern's size times the text's is small. Any other backtracks, from one place
//! at a time and with a limit of steps.

use std::cell::RefCell;
use std::rc::Rc;

use fancy_regex::{Captures, Regex, RegexInput, RegexOptionsBuilder};
use rustc_hash::FxHashMap;

use super::dialect::{Translation, translate};

pub const MAX_PATTERN_BYTES: usize = 10_000;

/// The most steps that backtracking takes from one place.
const MAX_STEPS: usize = 5_000_000;
/// What a step may leave on the engine's stack.
const BYTES_PER_STEP: usize = 64;
/// The most bytes that the steps may read, if each can read the whole text.
const MAX_REREAD_BYTES: usize = 1 << 31;

/// The most that a linear search's compiled bytes, times its text's, may come to.
const MAX_LINEAR_WORK: usize = 1 << 28;

/// Texts of up to this many bytes share their limits, and so their compiled patterns.
const SHORT_TEXT_BYTES: usize = 1 << 12;
const MOST_REMEMBERED: usize = 16;

thread_local! {
    /// Compiling takes far longer than searching a short text. The key has the limit of steps.
    static REMEMBERED: RefCell<FxHashMap<(String, usize), Rc<Pattern>>> = RefCell::default();
}

pub struct Pattern {
    regex: Regex,
    names: Vec<(String, usize)>,
    is_linear: bool,
}

/// A search needed more steps than its limit.
pub struct TooHard;

impl Pattern {
    /// A pattern for a text of some length, whose searches fit in `room` bytes. Answers nothing if it isn't valid.
    pub fn new(source: &str, text_bytes: usize, room: usize) -> Option<Rc<Self>> {
        let steps = MAX_STEPS.min(room / BYTES_PER_STEP);
        let compile = || Self::compile(source, text_bytes.max(SHORT_TEXT_BYTES), steps).map(Rc::new);
        if text_bytes > SHORT_TEXT_BYTES {
            return compile();
        }
        REMEMBERED.with_borrow_mut(|remembered| {
            let key = (source.to_owned(), steps);
            if let Some(pattern) = remembered.get(&key) {
                return Some(Rc::clone(pattern));
            }
            if remembered.len() == MOST_REMEMBERED {
                remembered.clear();
            }
            compile().inspect(|pattern| drop(remembered.insert(key, Rc::clone(pattern))))
        })
    }

    fn compile(source: &str, text_bytes: usize, steps: usize) -> Option<Self> {
        if source.len() > MAX_PATTERN_BYTES {
            return None;
        }
        let Translation { pattern, names, needs_backtracking, rereads } = translate(source, false)?;
        let steps = if rereads { steps.min(MAX_REREAD_BYTES / text_bytes) } else { steps };
        let mut options = RegexOptionsBuilder::new();
        // The optimizer would drop the steps that are there to be counted.
        options.optimize(false).backtrack_limit(steps).delegate_size_limit(MAX_LINEAR_WORK / text_bytes);
        if !needs_backtracking && let Ok(regex) = options.build(pattern) {
            return Some(Self { regex, names, is_linear: true });
        }
        let regex = options
            .delegate_size_limit(MAX_LINEAR_WORK / SHORT_TEXT_BYTES)
            .build(translate(source, true)?.pattern)
            .ok()?;
        Some(Self { regex, names, is_linear: false })
    }

    /// Looks for a match from a place on. Without one, answers the last place that it has ruled out.
    pub fn search<'t>(&self, text: &'t str, from: usize) -> Result<Result<Captures<'t, str>, usize>, TooHard> {
        let input = RegexInput::new(text).from_pos(from).anchored(!self.is_linear);
        let found = self.regex.captures_input(input).map_err(|_| {
            // Its stack is at its largest.
            REMEMBERED.take();
            TooHard
        })?;
        Ok(found.ok_or(if self.is_linear { text.len() } else { from }))
    }

    pub fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn group_named(&self, name: &str) -> Option<usize> {
        self.names.iter().find(|(known, _)| known == name).map(|&(_, group)| group)
    }
}
