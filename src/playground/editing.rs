//! The `ide` layer's answers, as `site/assistance.js` takes them.

use serde_json::{Value, json};

use crate::diagnostic::{Diagnostic, Edit, Language, Words};
use crate::ide::{Candidate, Codebase, Document, QuickFix};
use crate::source::{self, Place, is_source_name};

/// Each problem's fixes take a search of their own, and nobody works on more at once.
const MAX_PROBLEMS: usize = 50;

pub struct Editor {
    codebase: Codebase,
    language: Language,
}

impl Editor {
    pub fn new(language: Language) -> Self {
        Self { codebase: Codebase::project(), language }
    }

    /// A file without bytes is gone.
    pub fn update(&mut self, path: &str, bytes: Option<&[u8]>) {
        match bytes {
            Some(bytes) if is_source_name(path) => _ = self.codebase.set(source::decode(path.to_owned(), bytes)),
            _ => self.codebase.retain(|other| other != path),
        }
    }

    pub fn problems(&self, path: &str) -> Value {
        let Some(document) = self.codebase.document(path) else { return json!([]) };
        let mut problems = document.problems();
        problems.sort_by_key(|problem| problem.level);
        problems.iter().take(MAX_PROBLEMS).map(|problem| self.problem(problem, document)).collect()
    }

    pub fn completions(&self, path: &str, utf16_offset: usize) -> Value {
        let Some(document) = self.codebase.document(path) else {
            return Value::Null;
        };
        let mut units = 0;
        let before = document.source().text.chars().take_while(|letter| {
            units += letter.len_utf16();
            units <= utf16_offset
        });
        let found = document.completions(before.map(|letter| letter.len_utf8() as u32).sum());
        let candidate = |Candidate { text, parameters, home, comment, import, .. }| {
            let doc = comment.as_ref().map(|comment: &Words| comment.get(self.language));
            json!({ "name": text, "parameters": parameters, "home": home, "doc": doc, "edits": edits(import.as_slice()) })
        };
        let (place, candidates) = (place(&Place::new(document.source(), found.span)), found.candidates.into_iter());
        json!({ "place": place, "candidates": Value::from_iter(candidates.map(candidate)), "isPartial": found.is_partial })
    }

    pub fn formatting(&self, path: &str) -> Result<Value, Words> {
        let edit = self.codebase.document(path).map_or(Ok(None), Document::formatting);
        edit.map(|edit| edits(edit.as_slice())).map_err(|refusal| Words::verbatim(path).because(&refusal.words()))
    }

    fn problem(&self, problem: &Diagnostic, document: Document) -> Value {
        let is_its = |fix: &QuickFix| {
            fix.problem.as_ref().is_some_and(|it| (it.code, it.place.span) == (problem.code, problem.place.span))
        };
        let fixes = document.quick_fixes(problem.place.span, self.language).into_iter().filter(is_its);
        let fixes = fixes.filter_map(|fix| {
            Some(json!({ "title": fix.hint.title(self.language), "edits": edits(&fix.hint.applicable()?.edits) }))
        });
        let hints =
            problem.hints.iter().filter(|hint| hint.applicable().is_none()).map(|hint| hint.title(self.language));
        json!({
            "place": place(&problem.place),
            "isError": problem.is_error(),
            "message": problem.message.get(self.language),
            "hints": Value::from_iter(hints),
            "fixes": Value::from_iter(fixes),
        })
    }
}

/// Its offsets count UTF-16 units, as JavaScript does.
pub fn place(Place { source, span }: &Place) -> Value {
    let [from, to] = [span.start, span.end].map(|offset| source.text[..offset as usize].encode_utf16().count());
    json!({ "file": source.path, "line": source.line(span.start), "from": from, "to": to })
}

fn edits(edits: &[Edit]) -> Value {
    edits.iter().map(|edit| json!({ "place": place(&edit.place), "text": edit.text })).collect()
}
