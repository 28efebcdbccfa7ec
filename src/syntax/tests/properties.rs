//! Whatever the text, the parser answers, with places that can be drawn, and never loses code in silence.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::outline::outline;
use crate::report::{Style, problem};
use crate::source::{Source, Span};
use crate::syntax::tree::Item;
use crate::syntax::{Mode, expectations, highlights, is_unfinished, parse};

const PIECES: &str = "object class mixin describe test only program package import method override var const \
    property inherits native if else try catch then always throw return new super self not and let for extends def \
    with int public a Ave ñ 1 2.5 'a' \"b\" \" ' “ ” \\ ( ) [ ] { } #{ # . , ; : = += == => -> + ++ - * .* ... ? | @ \
    /* */ // //=> \n \n \n\t \u{0} \u{301} 鳥";

const SAMPLES: [&str; 5] = [
    include_str!("mistakes/brackets.txt"),
    include_str!("mistakes/declarations.txt"),
    include_str!("mistakes/habits.txt"),
    include_str!("mistakes/messages.txt"),
    include_str!("mistakes/operators.txt"),
];

fn soup(length: usize) -> impl Strategy<Value = String> {
    let piece = (select(PIECES.split(' ').collect::<Vec<_>>()), select(&["", " ", " "][..]));
    prop::collection::vec(piece, 0..length)
        .prop_map(|pieces| pieces.iter().flat_map(|&(piece, gap)| [piece, gap]).collect())
}

/// A sample with a few of its characters changed for other pieces.
fn mutant() -> impl Strategy<Value = String> {
    let samples: Vec<&str> = SAMPLES.iter().flat_map(|samples| samples.split("\n\n")).collect();
    (select(samples), any::<Index>(), 0..8_usize, soup(3)).prop_map(|(sample, at, length, pieces)| {
        let start = sample.floor_char_boundary(at.index(sample.len()));
        format!("{}{pieces}{}", &sample[..start], &sample[sample.floor_char_boundary(start + length)..])
    })
}

fn check(text: &str) {
    let check_span = |span: Span| assert!(text.get(span.range()).is_some(), "{span:?} isn't in the text");
    highlights(text).into_iter().for_each(|(span, _)| check_span(span));
    is_unfinished(text);
    for mode in [Mode::Definitions, Mode::Script] {
        let file = parse(Source::new("a.wlk", text), mode);
        file.all_items().map(Item::span).for_each(check_span);
        file.each_node(|node| check_span(node.span()));
        expectations(&file).iter().for_each(|expectation| check_span(expectation.span));
        for found in &file.problems {
            let mends =
                found.hints.iter().flat_map(|hint| &hint.fix).flat_map(|fix| &fix.edits).map(|it| it.place.span);
            mends.chain([found.place.span]).for_each(check_span);
            assert!(!problem::render(found, Style::default()).contains(|c: char| c.is_control() && c != '\n'));
        }
        assert!(file.has_errors() || !outline(&file.items).contains('✗'), "malformed code without an error");
    }
}

proptest! {
    // `PROPTEST_CASES=1000000` turns these into a fuzzer.
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_tokens(text in soup(24)) {
        check(&text);
    }

    #[test]
    fn any_characters(characters in prop::collection::vec(any::<char>(), 0..40)) {
        check(&String::from_iter(characters));
    }

    #[test]
    fn any_slip_in_real_code(text in mutant()) {
        check(&text);
    }
}
