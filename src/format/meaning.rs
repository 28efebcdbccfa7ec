//! Makes sure that a file means the same once it is laid out.

use rustc_hash::FxHashSet;

use crate::source::Span;
use crate::syntax::tree::{File, Item};
use crate::syntax::{self, Kind};

/// The longest quotation that is taken for a closure.
const MAX_QUOTED_BYTES: usize = 400;

/// Whether two files have the same tokens, comments, tree and expectations.
pub fn is_same(one: &File, other: &File) -> bool {
    let expectations = |file| syntax::expectations(file).into_iter().map(|it| (it.item, it.kind, it.text));
    !other.has_errors()
        && tokens(one).eq(tokens(other))
        && one.comments.len() == other.comments.len()
        && shape(one) == shape(other)
        && expectations(one).eq(expectations(other))
}

fn tokens(file: &File) -> impl Iterator<Item = &str> {
    file.tokens.iter().map(|token| file.source.slice(token.span))
}

/// The first and the last token of each node.
fn shape(file: &File) -> Vec<[usize; 2]> {
    let mut spans: Vec<Span> = file.all_items().map(Item::span).collect();
    file.each_node(|node| spans.push(node.span()));
    let index = |offset: u32| file.tokens.partition_point(|token| token.span.start < offset);
    spans.into_iter().map(|span| [span.start, span.end].map(index)).collect()
}

/// What the file's strings and expectations have between braces, on one line.
///
/// A closure prints as its own text. One that is spelt out in a test or in an expectation has to stay as it is.
pub fn quoted_closures(file: &File) -> FxHashSet<&str> {
    let strings = file.tokens.iter().filter(|token| token.kind == Kind::Text).map(|token| token.span);
    let expectations = syntax::expectations(file).into_iter().map(|expectation| expectation.span);
    let mut quoted = FxHashSet::default();
    for line in strings.chain(expectations).flat_map(|span| file.source.slice(span).lines()) {
        let mut open = Vec::new();
        for (at, brace) in line.match_indices(['{', '}']) {
            match brace {
                "{" => open.push(at),
                _ => quoted.extend(open.pop().map(|start| &line[start..=at]).filter(|it| it.len() <= MAX_QUOTED_BYTES)),
            }
        }
    }
    quoted
}
