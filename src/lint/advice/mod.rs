//! Words the advice that rules share with each other and with [failures at run time](running), and makes its fixes.

mod answers;
mod copies;
mod edits;
mod families;
mod imports;
mod messages;
mod names;
mod renaming;
pub mod running;

use std::cell::Cell;
use std::rc::Rc;

pub use answers::{for_no_answer, is_void};
pub use copies::for_lost_copy;
pub use edits::spare_comments;
pub use families::{for_family, for_nobody};
pub use imports::{for_failed_import, for_missing_import, import_edit};
pub use messages::{for_message, to_property};
pub use names::{Sought, for_name};
pub use renaming::{renaming, unhiding, uses_of};

use super::context::{Context, Memo};
use crate::diagnostic::{Hint, Safety, Words, closest, words};
use crate::program::{FileId, Occurrence};
use crate::source::Symbol;
use crate::syntax::tree::Name;

/// Candidates that any file may compare its unknown names with. A longer file gets one more for each byte.
const BASE_EFFORT: usize = 5_000;

/// The longest name worth respelling. Comparing two costs the product of their lengths.
const LONGEST_NAME: usize = 80;

/// How many of a file's names have all their uses looked for, since each look goes through the project.
const RENAMINGS: usize = 100;

/// Bounds the search for likely names, which would otherwise cost the unknown names times the known ones.
pub struct Search {
    effort_left: Cell<usize>,
    renamings_left: Cell<usize>,
    occurrences: Memo<FileId, Rc<[Occurrence]>>,
}

impl Search {
    pub fn for_text(text: &str) -> Self {
        Self {
            effort_left: Cell::new(BASE_EFFORT + text.len()),
            renamings_left: Cell::new(RENAMINGS),
            occurrences: Memo::default(),
        }
    }

    fn afford_renaming(&self) -> bool {
        self.renamings_left.replace(self.renamings_left.get().saturating_sub(1)) > 0
    }

    /// As many of some candidates as the file can still afford.
    pub fn among<T>(&self, candidates: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        candidates.into_iter().take_while(|_| self.effort_left.replace(self.effort_left.get().saturating_sub(1)) > 0)
    }
}

impl Context<'_> {
    /// The candidate that a name is most likely a misspelling of.
    pub fn likely<'n>(&self, wrong: Symbol, candidates: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
        (wrong.len() <= LONGEST_NAME).then(|| closest(&wrong, self.search.among(candidates))).flatten()
    }

    /// A hint that shows a misspelt name as it should be.
    pub fn respelling(&self, wrong: Name, right: &str) -> Hint {
        Hint::mending(did_you_mean(&wrong.symbol, right), self.place(wrong.span), right)
            .marked(Safety::safe_if(differ_only_in_case(&wrong.symbol, right)))
    }
}

/// So many names in backquotes, with commas between them, and an ellipsis if there are more.
pub fn first_few<T: std::fmt::Display>(names: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names.by_ref().take(most).map(|name| format!("`{name}`")).collect();
    shown.extend(names.next().map(|_| "…".to_owned()));
    shown.join(", ")
}

fn differ_only_in_case(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn did_you_mean(wrong: &str, right: &str) -> Words {
    if differ_only_in_case(wrong, right) {
        words!(
            "Capital letters count. It is written `{right}`:",
            "Las mayúsculas y las minúsculas importan. Se escribe `{right}`:"
        )
    } else {
        words!("Did you mean `{right}`?", "¿Quisiste decir `{right}`?")
    }
}
