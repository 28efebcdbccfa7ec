//! `String.replace`: JavaScript's regular expressions and `$` patterns, within the budgets.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use regress::{Match, Regex};

use super::{arguments, string};
use crate::diagnostic::words;
use crate::vm::{Call, Fault, Stop, Value};

/// Compiling a pattern recurses on its groups, so its length bounds the stack that this takes.
pub const MAX_PATTERN_BYTES: usize = 10_000;
const MATCHER_STACK_BYTES: usize = 64 << 20;

/// With one repetition and no groups, a pattern takes at worst the square of this many steps for each of its atoms.
const QUICK_TEXT_BYTES: usize = 500;
const QUICK_PATTERN_BYTES: usize = 50;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

pub fn replace(call: &mut Call) -> Result<Value, Fault> {
    let job = Job {
        text: string::receiver(call).to_owned(),
        pattern: arguments::text(call, 0, "replace")?.to_owned(),
        replacement: arguments::text(call, 1, "replace")?.to_owned(),
        room: call.heap.budget_bytes(),
    };
    call.heap.spend(job.text.len());
    let outcome = if job.is_quick() { job.run() } else { run_aside(call, job)? };
    match outcome {
        Ok(replaced) => {
            call.heap.reserve(replaced.len())?;
            Ok(call.heap.new_string(&replaced))
        }
        Err(Failure::TooLong) => Err(Stop::OutOfMemory.into()),
        Err(Failure::BadPattern) => {
            let pattern = arguments::shown(call, call.argument(0));
            Err(Fault::evaluation(words!(
                "`replace` takes a regular expression of up to {MAX_PATTERN_BYTES} characters, and {pattern} isn't \
                 one; to look for a sign such as ( or *, write \\\\ before it",
                "`replace` recibe una expresión regular de hasta {MAX_PATTERN_BYTES} caracteres, y {pattern} no lo \
                 es; para buscar un signo como ( o *, escribí \\\\ adelante"
            )))
        }
    }
}

/// A match that backtracks can't be interrupted, so it runs on a thread that can be left behind.
fn run_aside(call: &mut Call, job: Job) -> Result<Result<String, Failure>, Fault> {
    let (sender, outcome) = mpsc::channel();
    let matcher = thread::Builder::new().stack_size(MATCHER_STACK_BYTES);
    matcher.spawn(move || sender.send(job.run()).is_ok()).map_err(|_| Stop::OutOfMemory)?;
    loop {
        match outcome.recv_timeout(POLL_INTERVAL) {
            Ok(outcome) => return Ok(outcome),
            Err(RecvTimeoutError::Timeout) => call.poll()?,
            Err(RecvTimeoutError::Disconnected) => return Ok(Err(Failure::BadPattern)),
        }
    }
}

struct Job {
    text: String,
    pattern: String,
    replacement: String,
    /// The most bytes that the result may have.
    room: usize,
}

enum Failure {
    BadPattern,
    TooLong,
}

impl Job {
    /// Whether it is a search and a substitution with nothing special in either.
    fn is_plain(&self) -> bool {
        !self.pattern.contains(|character| r"\^$.*+?()[]{}|".contains(character)) && !self.replacement.contains('$')
    }

    fn is_quick(&self) -> bool {
        self.is_plain()
            || self.text.len() <= QUICK_TEXT_BYTES
                && self.pattern.len() <= QUICK_PATTERN_BYTES
                && !self.pattern.contains(['(', '{'])
                && self.pattern.matches(['*', '+', '?']).count() <= 1
    }

    fn run(&self) -> Result<String, Failure> {
        if self.is_plain() {
            let growth = self.text.matches(&self.pattern).count().saturating_mul(self.replacement.len());
            return if growth > self.room {
                Err(Failure::TooLong)
            } else {
                Ok(self.text.replace(&self.pattern, &self.replacement))
            };
        }
        if self.pattern.len() > MAX_PATTERN_BYTES {
            return Err(Failure::BadPattern);
        }
        let regex = Regex::new(&self.pattern).map_err(|_| Failure::BadPattern)?;
        let (mut replaced, mut copied) = (String::new(), 0);
        for found in regex.find_iter(&self.text) {
            replaced.push_str(&self.text[copied..found.start()]);
            self.substitute(&found, &mut replaced)?;
            copied = found.end();
        }
        Ok(replaced + &self.text[copied..])
    }

    fn substitute(&self, found: &Match, replaced: &mut String) -> Result<(), Failure> {
        let mut rest = self.replacement.as_str();
        while let Some((plain, after)) = rest.split_once('$') {
            let (inserted, consumed) = self.dollar(found, after).unwrap_or(("$", 0));
            self.append(replaced, [plain, inserted])?;
            rest = &after[consumed..];
        }
        self.append(replaced, [rest, ""])
    }

    fn append(&self, replaced: &mut String, pieces: [&str; 2]) -> Result<(), Failure> {
        replaced.extend(pieces);
        if replaced.len() > self.room { Err(Failure::TooLong) } else { Ok(()) }
    }

    /// What a `$` followed by this text stands for, and how much of the text that takes.
    fn dollar(&self, found: &Match, after: &str) -> Option<(&str, usize)> {
        let captured = |range: Option<regress::Range>| range.map_or("", |range| &self.text[range]);
        match after.bytes().next()? {
            b'$' => Some(("$", 1)),
            b'&' => Some((&self.text[found.range()], 1)),
            b'`' => Some((&self.text[..found.start()], 1)),
            b'\'' => Some((&self.text[found.end()..], 1)),
            b'<' if found.named_groups().next().is_some() => {
                let (name, _) = after[1..].split_once('>')?;
                Some((captured(found.named_group(name)), name.len() + 2))
            }
            b'0'..=b'9' => [2, 1].into_iter().find_map(|digits| {
                let group: usize = after.get(..digits)?.parse().ok()?;
                (1..=found.captures.len()).contains(&group).then(|| (captured(found.group(group)), digits))
            }),
            _ => None,
        }
    }
}
