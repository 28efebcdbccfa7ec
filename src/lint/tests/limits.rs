//! Files that are very deep, very wide or mangled.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{cases_of, codes_of, families, link, problems_in};
use crate::lint::{diagnose, linking};
use crate::source::Span;
use crate::syntax::limits::{MAX_CHAIN, MAX_NESTING};

#[test]
fn the_deepest_trees_fit_a_small_stack() {
    let (chain, nesting) = (MAX_CHAIN - 10, MAX_NESTING / 2 - 10);
    let calls: String = (0..5_000).map(|n| format!("method m{n}() {{ self.m{}() }}\n", n + 1)).collect();
    let sources = [
        format!("object o {{ method m(x) = x{} }}", " + x".repeat(chain)),
        format!("object o {{ method m(x) {{ {} return 0 }} }}", "if (x > 1) return x else ".repeat(chain)),
        format!("const o = {}1{}", "object { method m() = { x => ".repeat(nesting), " } }".repeat(nesting)),
        format!(
            "// a.wtest\ntest \"t\" {{ {} assert.that(true) }}",
            "if (1 > 2) assert.that(true) else ".repeat(chain)
        ),
        format!(
            "// a.wtest\ndescribe \"d\" {{ {calls} method m5000() {{ assert.that(true) }} test \"t\" {{ self.m0() }} }}"
        ),
    ];
    let lint = move || sources.map(|source| codes_of(&problems_in(&source)).join(" "));
    let found = std::thread::Builder::new().stack_size(512 * 1024).spawn(lint).unwrap().join().unwrap();
    assert_eq!(found, [""; 5]);
}

#[test]
fn the_search_for_likely_names_gives_up_but_every_name_is_reported() {
    let members: String =
        (0..2_000).map(|n| format!("var property cantidad{n} = 0\nmethod m{n}() = cantidda{n}\n")).collect();
    let problems = problems_in(&format!("object o {{\n{members}}}"));
    let is_mended: Vec<bool> = problems.iter().map(|problem| problem.hints[0].fix.is_some()).collect();
    assert_eq!((is_mended.len(), is_mended[0], is_mended[1_999]), (2_000, true, false));
}

fn sources() -> Vec<String> {
    families().flat_map(|(family, _)| cases_of(family)).map(|case| case.source).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn problems_lie_in_their_files_however_the_words_are_mixed(
        source in prop::sample::select(sources()),
        moves in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 1..4),
    ) {
        let mut words: Vec<&str> = source.split(' ').collect();
        for (from, to) in moves {
            let (from, to) = (from.index(words.len()), to.index(words.len()));
            words[to] = words[from];
        }
        let text = words.join(" ");
        let (program, files) = link(&text);
        let mut problems = problems_in(&text);
        for file in files {
            problems.extend(linking(&program, file));
            let spans = program[file].tree.items.iter().map(|item| item.span());
            problems.extend(spans.filter_map(|span: Span| diagnose(&program, file, span)));
        }
        for problem in problems {
            let mends = problem.hints.into_iter().filter_map(|hint| hint.fix).flat_map(|fix| fix.edits).map(|edit| edit.place);
            for place in mends.chain(problem.related.into_iter().map(|(place, _)| place)).chain([problem.place]) {
                prop_assert!(place.source.text.get(place.span.range()).is_some());
            }
        }
    }
}
