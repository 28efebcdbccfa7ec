//! What an editor asks of unsaved and half-typed code, by file and offset. It knows no protocol and runs no code.
//!
//! A [`Codebase`] is fed the text of each file, and lends a [`Document`] to ask questions of. After a change it keeps
//! the trees of the other files, and links them again when it is next asked.

mod analysis;
mod colours;
mod completion;
mod creation;
mod family;
mod hover;
mod imports;
mod navigation;
mod outline;
mod rename;
mod signature;
mod subject;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use colours::Colour;
pub use completion::{Candidate, Completions};
pub use hover::Hover;
pub use outline::{FoldKind, Heading};
pub use rename::Renaming;
pub use signature::Signature;
pub use subject::Category;

use crate::diagnostic::{Diagnostic, Edit, Hint, Language};
use crate::engine::project;
use crate::format;
use crate::program::{FileId, Program, Unit};
use crate::source::{Place, Source, Span};
use crate::syntax::tree::{self, Item};
use crate::syntax::{Kind, Token};
use analysis::Analysis;

/// The files of one project, by their paths in it.
pub struct Codebase {
    units: BTreeMap<String, Unit>,
    /// A `.wlk` with statements at its top level is a script even if it has no expectation.
    takes_scripts: bool,
    analysis: OnceCell<Analysis>,
}

/// One file of a [`Codebase`]. Offsets are of its [source](Self::source), and may be anywhere.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    codebase: &'a Codebase,
    analysis: &'a Analysis,
    program: &'a Program,
    file: FileId,
}

/// A fix to choose from a menu.
pub struct QuickFix {
    /// It has a fix that can be applied.
    pub hint: Hint,
    pub problem: Option<Diagnostic>,
}

impl Codebase {
    /// A folder with a `package.json`, read as `wlk test` would.
    pub fn project() -> Self {
        Self { units: BTreeMap::new(), takes_scripts: false, analysis: OnceCell::new() }
    }

    /// Files of no project, any of which may be run as a script.
    pub fn loose() -> Self {
        Self { takes_scripts: true, ..Self::project() }
    }

    /// Adds a file, or gives it a new text, whose lines end in `\n`. Answers whether that changed anything.
    pub fn set(&mut self, source: Arc<Source>) -> bool {
        if self.source(&source.path).is_some_and(|known| known.text == source.text) {
            return false;
        }
        self.analysis.take();
        self.units.insert(source.path.clone(), self.parse(source));
        true
    }

    /// Drops the files whose paths don't pass a test.
    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        let before = self.units.len();
        self.units.retain(|path, _| is_kept(path));
        if self.units.len() < before {
            self.analysis.take();
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.units.keys().map(String::as_str)
    }

    pub fn source(&self, path: &str) -> Option<&Arc<Source>> {
        Some(&self.units.get(path)?.tree.source)
    }

    /// Whether a source is one of its files, and not of the library or the classroom.
    pub fn has(&self, source: &Arc<Source>) -> bool {
        self.source(&source.path).is_some_and(|own| Arc::ptr_eq(own, source))
    }

    pub fn document(&self, path: &str) -> Option<Document<'_>> {
        self.units.contains_key(path).then(|| self.analysis().document(self, path))?
    }

    fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::of(self.units.values().cloned().collect()))
    }

    /// The analysis of these files with some of them changed or moved, each given with its present path.
    ///
    /// The files keep their order, so what is defined in them keeps its id.
    fn supposing(&self, mut changed: BTreeMap<&str, Arc<Source>>) -> Analysis {
        let units = self.units.iter().map(|(path, unit)| match changed.remove(path.as_str()) {
            Some(source) => self.parse(source),
            None => unit.clone(),
        });
        Analysis::of(units.collect())
    }

    fn parse(&self, source: Arc<Source>) -> Unit {
        let unit = project::unit(Arc::clone(&source), false);
        if !self.takes_scripts || !unit.tree.has_errors() {
            return unit;
        }
        let script = project::unit(source, true);
        let has_statements = script.tree.items.iter().any(|item| matches!(item, Item::Statement(_)));
        if has_statements && script.tree.errors().count() <= unit.tree.errors().count() { script } else { unit }
    }
}

impl<'a> Document<'a> {
    pub fn source(self) -> &'a Arc<Source> {
        self.program.source(self.file)
    }

    /// What `wlk lint` says of it.
    pub fn problems(self) -> Vec<Diagnostic> {
        self.analysis.problems(self.file)
    }

    /// The fixes of the problems that touch a span, then the imports and the definitions that the code there lacks.
    ///
    /// The language is that of the names that it has to make up.
    pub fn quick_fixes(self, span: Span, language: Language) -> Vec<QuickFix> {
        let mut problems = self.problems();
        problems.retain(|problem| touch(problem.place.span, span));
        let mut fixes = Vec::new();
        for problem in &problems {
            fixes.extend(
                problem.fixes().map(|(hint, _)| QuickFix { hint: hint.clone(), problem: Some(problem.clone()) }),
            );
        }
        let texts =
            |hint: &Hint| hint.fix.iter().flat_map(|fix| &fix.edits).map(|it| it.text.trim().to_owned()).collect();
        let offered: Vec<Vec<String>> = fixes.iter().map(|fix| texts(&fix.hint)).collect();
        for (name, hint) in self.what_is_missing(span, language) {
            let problem = problems.iter().find(|problem| problem.place.span == name).cloned();
            fixes.extend((!offered.contains(&texts(&hint))).then_some(QuickFix { hint, problem }));
        }
        fixes
    }

    /// The edit that lays it out as `wlk fmt` does, if that changes anything.
    pub fn formatting(self) -> Result<Option<Edit>, format::Refusal> {
        let (old, new) = (self.source(), format::source(Arc::clone(self.source()))?);
        let text = old.text.strip_prefix('\u{feff}').unwrap_or(&old.text);
        let span = Span::new((old.text.len() - text.len()) as u32, old.text.len() as u32);
        Ok((new != text).then(|| Edit::new(self.place(span), new)))
    }

    fn tree(self) -> &'a tree::File {
        &self.program[self.file].tree
    }

    /// The tokens that end at an offset or before it.
    fn tokens_before(self, offset: u32) -> &'a [Token] {
        &self.tree().tokens[..self.tree().tokens.partition_point(|token| token.span.end <= offset)]
    }

    fn kind_before(self, span: Span) -> Kind {
        self.tokens_before(span.start).last().map_or(Kind::End, |token| token.kind)
    }

    fn place(self, span: Span) -> Place {
        self.program.place(self.file, span)
    }

    /// Another file of the same program.
    fn beside(self, file: FileId) -> Self {
        Self { file, ..self }
    }

    /// The nearest offset that is in the text, and not inside a character.
    fn clamp(self, offset: u32) -> u32 {
        self.source().text.floor_char_boundary(offset as usize) as u32
    }

    /// Asks a question of this file as it would be with some text in the stead of a span.
    fn supposing<T>(self, span: Span, text: &str, ask: impl FnOnce(Document) -> T) -> Option<T> {
        let (path, mut changed) = (self.source().path.as_str(), self.source().text.clone());
        changed.replace_range(span.range(), text);
        let analysis = self.codebase.supposing([(path, Source::new(path, changed))].into());
        analysis.document(self.codebase, path).map(ask)
    }
}

/// Whether two spans overlap or meet.
fn touch(one: Span, other: Span) -> bool {
    one.start <= other.end && other.start <= one.end
}
