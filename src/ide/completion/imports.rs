//! The files that can follow `import`, and the definitions that can follow a file's name there.

use super::Candidate;
use crate::ide::Document;
use crate::ide::subject::Category;
use crate::program::{Entity, PackageId};
use crate::source::Span;
use crate::syntax::tree::{Import, Name, QualifiedName};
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

    /// Whole paths, to replace the one so far: those into the file that it names, and then the other files.
    pub(super) fn imports_at(self, path: Span) -> Vec<Candidate> {
        let everything_in = |way: &str| Candidate::new(&format!("{way}.*"), Category::Package);
        let way = self.source().slice(path).rsplit_once('.').map_or("", |(way, _)| way);
        let (named, mut candidates) = (self.package_to_import(way, path), Vec::new());
        if let Some(package) = named {
            candidates.push(everything_in(way));
            candidates
                .extend(self.members_of(package).map(|it| Candidate { text: format!("{way}.{}", it.text), ..it }));
        }
        let others = self.importable_packages().filter(|&package| Some(package) != named);
        candidates.extend(others.map(|package| everything_in(&self.program.way_to(self.file, package))));
        candidates
    }

    /// The package whose definitions an `import way.*` at a span would bring, if it has any.
    fn package_to_import(self, way: &str, span: Span) -> Option<PackageId> {
        let program = self.program;
        let parts = way.split('.').map(|part| Name { symbol: composed(part), span }).collect();
        let import = Import { name: QualifiedName { parts, span }, wildcard: true, span };
        let Entity::Package(package) = program.resolve_import(program.scope_at(self.file, span.start), &import)? else {
            return None;
        };
        (package != program[self.file].package && program.members_of(package).next().is_some()).then_some(package)
    }
}
