//! The files that can follow `import`, and the definitions that can follow a file's name there.

use super::{Candidate, Completions};
use crate::ide::Document;
use crate::ide::subject::Category;
use crate::program::{Entity, PackageId};
use crate::source::Span;
use crate::syntax::{Kind, Token, composed};

impl Document<'_> {
    /// The path so far, if the cursor is in that of an import.
    pub(super) fn import_being_typed(self, earlier: &[Token], word: Span) -> Option<Span> {
        let mut start = word.start;
        for token in earlier.iter().rev() {
            match token.kind {
                Kind::Import => return Some(Span::new(start, word.end)),
                _ if token.span.end == start && !token.kind.is_closer() => start = token.span.start,
                _ => break,
            }
        }
        None
    }

    /// What can follow the last dot of the path so far: a file's definitions, or the rest of the way to a file.
    pub(super) fn imports_at(self, path: Span) -> Completions {
        let settled = self.source().slice(path).trim_end_matches(|it| it != '.');
        let mut candidates = Vec::new();
        if let Some(package) = settled.strip_suffix('.').and_then(|way| self.package_to_import(way, path)) {
            candidates.push(Candidate::new("*", Category::Package));
            candidates.extend(self.members_of(package));
        }
        candidates.extend(self.importable_packages().filter_map(|package| {
            let (shortest, from_root) =
                (self.program.way_to(self.file, package), &self.program[package].qualified_name);
            let rest = shortest.strip_prefix(settled).or_else(|| from_root.strip_prefix(settled))?;
            Some(Candidate::new(&format!("{rest}.*"), Category::Package))
        }));
        Completions { span: Span::new(path.start + settled.len() as u32, path.end), candidates, is_partial: false }
    }

    /// The package whose definitions an `import way.*` at a span would bring, if it has any.
    fn package_to_import(self, way: &str, span: Span) -> Option<PackageId> {
        let (program, scope) = (self.program, self.program.scope_at(self.file, span.start));
        let Entity::Package(package) = program.imported_by(scope, way.split('.').map(composed), true)? else {
            return None;
        };
        (package != program[self.file].package && program.members_of(package).next().is_some()).then_some(package)
    }
}
