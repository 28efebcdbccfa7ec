//! The layout, by example, and what holds for any file.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::source::Span;

/// Each case is a title after `== `, some code, a line of `--`, and that code laid out.
const LAYOUTS: &str = include_str!("layouts.txt");

fn cases() -> Vec<[String; 3]> {
    let text = format!("\n{}", LAYOUTS.replace("\r\n", "\n"));
    let cases = text.split("\n== ").skip(1).map(|case| {
        let (title, code) = case.split_once('\n').unwrap();
        let (before, after) = code.split_once("\n--\n").unwrap();
        [title.to_owned(), before.to_owned(), format!("{}\n", after.trim_end())]
    });
    cases.collect()
}

fn formatted(text: &str) -> String {
    let bytes = saved("a.wlk", text.as_bytes()).unwrap_or_else(|refusal| panic!("{refusal:?} in:\n{text}"));
    String::from_utf8(bytes).unwrap()
}

fn without_blanks(text: &str) -> String {
    text.replace(char::is_whitespace, "")
}

#[test]
fn each_case_is_laid_out_as_shown_and_stays_so() {
    let wrong = cases().into_iter().filter_map(|[title, before, after]| {
        let (once, twice) = (formatted(&before), formatted(&after));
        (once != after || twice != after).then(|| format!("== {title}\n{once}-- again:\n{twice}"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn line_ends_and_the_byte_order_mark_are_kept() {
    assert_eq!(formatted("\u{feff}object a{\r\nvar b='c\r\nd'}"), "\u{feff}object a {\r\n  var b = 'c\r\nd'\r\n}\r\n");
    assert_eq!(formatted("1\r\n2\n 3\r\n"), "1\r\n2\r\n3\r\n");
    assert_eq!(formatted("1\r2"), "1\r2\r");
    assert_eq!([formatted(""), formatted(" \n\n"), formatted("\n// a ")], ["", "", "// a\n"]);
}

#[test]
fn what_can_not_be_laid_out_safely_is_refused() {
    assert!(matches!(saved("a.wlk", b"const a\xf1o = 1"), Err(Refusal::NotUtf8)));
    assert!(matches!(saved("a.wlk", b"\xff\xfe1\0"), Err(Refusal::NotUtf8)));
    assert!(matches!(saved("a.wlk", b"\n1 +"), Err(Refusal::SyntaxError(error)) if error.place.line() == 2));
    assert!(matches!(saved("a.wtest", b"1 + 1"), Err(Refusal::SyntaxError(_))));
    // Beside its `;`, the comment would become an expectation.
    assert!(matches!(saved("a.wlk", b"const a = 1\n; // => 2"), Err(Refusal::WouldChange)));
}

#[test]
fn the_deepest_and_the_longest_code_is_laid_out() {
    let nested = format!("{}1{}", "[{ a => ".repeat(240), " }]".repeat(240));
    for text in
        [nested, "1".to_owned() + &" + 1".repeat(1900), "a".to_owned() + &".b()".repeat(1900), "!".repeat(1900) + "a"]
    {
        assert_eq!(without_blanks(&formatted(&text)), without_blanks(&text));
    }
}

/// A case with each of its gaps changed for the next of some others, where there is one and the meaning stays.
fn scrambled(text: &str, gaps: &[Option<&str>]) -> Option<String> {
    let file = syntax::parse(Source::new("", text), Mode::Script);
    let mut pieces: Vec<Span> = file.tokens.iter().map(|token| token.span).chain(file.comments.clone()).collect();
    pieces.sort();
    let (mut scrambled, mut end) = (String::new(), 0);
    for (piece, gap) in pieces.into_iter().zip(gaps.iter().cycle()) {
        let old = file.source.slice(Span::new(end, piece.start));
        scrambled.extend([old, gap.unwrap_or_default(), file.source.slice(piece)]);
        end = piece.end;
    }
    (!syntax::parse(Source::new("", scrambled.as_str()), Mode::Script).has_errors()).then_some(scrambled)
}

fn any_code() -> impl Strategy<Value = String> {
    let others = [" ", "\t", "\n", "\n\n\n", " /* a */ ", " // b\n", "\n// c\n\n", " /* d\n e */ ", " @F(g = 1) "];
    let gaps = prop::collection::vec(prop::option::weighted(0.15, select(others.to_vec())), 1..60);
    let samples: Vec<String> = cases().into_iter().flat_map(|[_, before, after]| [before, after]).collect();
    (select(samples), gaps).prop_filter_map("it doesn't parse", |(text, gaps)| scrambled(&text, &gaps))
}

/// The text with other margins, but for the lines that start inside a string or a comment.
fn reindented(text: &str, margin: &str) -> String {
    let file = syntax::parse(Source::new("", text), Mode::Script);
    let pieces: Vec<Span> = file.tokens.iter().map(|token| token.span).chain(file.comments.clone()).collect();
    let mut offset = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        let is_inside = pieces.iter().any(|piece| piece.start < offset && offset < piece.end);
        let is_in_annotation = file.is_annotation(Span::at(offset));
        offset += line.len() as u32;
        if is_inside || is_in_annotation {
            line.to_owned()
        } else {
            format!("{margin}{}", line.trim_start_matches([' ', '\t']))
        }
    });
    lines.collect()
}

proptest! {
    // `PROPTEST_CASES=100000` turns this into a fuzzer.
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn only_white_space_changes_and_only_once(text in any_code(), margin in select(&["", "\t", "       "][..])) {
        let once = formatted(&text);
        prop_assert_eq!(without_blanks(&once), without_blanks(&text));
        let parsed = |text: &str| syntax::parse(Source::new("", text), Mode::Script);
        prop_assert!(meaning::is_same(&parsed(&text), &parsed(&once)));
        prop_assert_eq!(&formatted(&once), &once);
        prop_assert_eq!(&formatted(&reindented(&text, margin)), &once);
    }
}
