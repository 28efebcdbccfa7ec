//! `String.replace`: JavaScript's regular expressions and `$` patterns, within the budgets.

mod dialect;
mod pattern;
#[cfg(test)]
mod tests;

use fancy_regex::Captures;
use pattern::{MAX_PATTERN_BYTES, Pattern, TooHard};

use super::{arguments, string};
use crate::diagnostic::words;
use crate::vm::{Call, Fault, Stop, Value};

pub fn replace(call: &mut Call) -> Result<Value, Fault> {
    let job = Job {
        text: string::receiver(call).to_owned(),
        pattern: arguments::text(call, 0, "replace")?.to_owned(),
        replacement: arguments::text(call, 1, "replace")?.to_owned(),
        room: call.heap.budget_bytes(),
    };
    call.heap.spend(job.text.len());
    let outcome = job.run(|| {
        call.heap.spend(1);
        call.poll()
    });
    let pattern = |call| arguments::shown(call, call.argument(0));
    match outcome {
        Ok(replaced) => {
            call.heap.reserve(replaced.len())?;
            Ok(call.heap.new_string(&replaced))
        }
        Err(Failure::Stopped(fault)) => Err(fault),
        Err(Failure::BadPattern) => {
            let pattern = pattern(call);
            Err(Fault::evaluation(words!(
                "`replace` takes a regular expression of up to {MAX_PATTERN_BYTES} characters, and {pattern} isn't \
                 one; to look for a sign such as ( or *, write \\\\ before it",
                "`replace` recibe una expresión regular de hasta {MAX_PATTERN_BYTES} caracteres, y {pattern} no lo \
                 es; para buscar un signo como ( o *, escribí \\\\ adelante"
            )))
        }
        Err(Failure::TooHard) => {
            let pattern = pattern(call);
            Err(Fault::evaluation(words!(
                "`replace` gave up, because {pattern} takes too many steps on this text; try a simpler regular \
                 expression or a shorter text",
                "`replace` se rindió, porque {pattern} necesita demasiados pasos con este texto; probá con una \
                 expresión regular más simple o con un texto más corto"
            )))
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

#[derive(Debug)]
enum Failure {
    BadPattern,
    TooHard,
    Stopped(Fault),
}

impl Job {
    /// Whether it is a search and a substitution with nothing special in either.
    fn is_plain(&self) -> bool {
        !self.pattern.contains(|character| r"\^$.*+?()[]{}|".contains(character)) && !self.replacement.contains('$')
    }

    /// It calls `poll` between one search and the next.
    fn run(&self, mut poll: impl FnMut() -> Result<(), Fault>) -> Result<String, Failure> {
        let text = self.text.as_str();
        if self.is_plain() {
            self.fit(text.matches(&self.pattern).count().saturating_mul(self.replacement.len()))?;
            return Ok(text.replace(&self.pattern, &self.replacement));
        }
        let pattern = Pattern::new(&self.pattern, text.len(), self.room).ok_or(Failure::BadPattern)?;
        let past = |place: usize| place + text[place..].chars().next().map_or(1, char::len_utf8);
        let (mut replaced, mut copied, mut from) = (String::new(), 0, 0);
        while from <= text.len() {
            from = match pattern.search(text, from).map_err(|TooHard| Failure::TooHard)? {
                Ok(groups) => {
                    let whole = groups.get(0).map_or(from..from, |whole| whole.range());
                    replaced.push_str(&text[copied..whole.start]);
                    copied = whole.end;
                    let found =
                        Found { pattern: &pattern, groups, before: &text[..whole.start], after: &text[copied..] };
                    self.substitute(&found, &mut replaced)?;
                    if whole.is_empty() { past(copied) } else { copied }
                }
                Err(ruled_out) => past(ruled_out),
            };
            poll().map_err(Failure::Stopped)?;
        }
        Ok(replaced + &text[copied..])
    }

    fn substitute(&self, found: &Found, replaced: &mut String) -> Result<(), Failure> {
        let mut rest = self.replacement.as_str();
        while let Some((plain, after)) = rest.split_once('$') {
            let (inserted, consumed) = found.dollar(after).unwrap_or(("$", 0));
            replaced.extend([plain, inserted]);
            self.fit(replaced.len())?;
            rest = &after[consumed..];
        }
        replaced.push_str(rest);
        self.fit(replaced.len())
    }

    fn fit(&self, bytes: usize) -> Result<(), Failure> {
        if bytes > self.room { Err(Failure::Stopped(Stop::OutOfMemory.into())) } else { Ok(()) }
    }
}

/// One match, and the text on either side of it.
struct Found<'a> {
    pattern: &'a Pattern,
    groups: Captures<'a, str>,
    before: &'a str,
    after: &'a str,
}

impl Found<'_> {
    /// What a `$` followed by this text stands for, and how much of the text that takes.
    fn dollar(&self, following: &str) -> Option<(&str, usize)> {
        let captured = |group: usize| self.groups.get(group).map_or("", |it| it.as_str());
        match following.bytes().next()? {
            b'$' => Some(("$", 1)),
            b'&' => Some((captured(0), 1)),
            b'`' => Some((self.before, 1)),
            b'\'' => Some((self.after, 1)),
            b'<' if self.pattern.has_names() => {
                let (name, _) = following[1..].split_once('>')?;
                Some((self.pattern.group_named(name).map_or("", captured), name.len() + 2))
            }
            b'0'..=b'9' => [2, 1].into_iter().find_map(|digits| {
                let group: usize = following.get(..digits)?.parse().ok()?;
                (1..self.groups.len()).contains(&group).then(|| (captured(group), digits))
            }),
            _ => None,
        }
    }
}
