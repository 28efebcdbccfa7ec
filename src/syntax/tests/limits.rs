//! Each limit, just under and just over, on a thread with a small stack.

use crate::diagnostic::Language;
use crate::report::{Style, problem};
use crate::source::{MAX_FILE_BYTES, Source, decode};
use crate::syntax::limits::{MAX_CHAIN, MAX_DEPTH, MAX_NESTING, MAX_PROBLEMS};
use crate::syntax::{Mode, parse};

/// The line and the message of each problem.
fn problems(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let source = decode("a.wlk".into(), &bytes.into());
    let read = move || {
        let file = parse(source, Mode::Script);
        file.problems.iter().map(|it| format!("{}: {}", it.place.line(), it.message.get(Language::English))).collect()
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(read).unwrap().join().unwrap()
}

#[track_caller]
fn check(limit: usize, code: impl Fn(usize) -> String, error: &str) {
    assert_eq!(problems(code(limit)), [""; 0]);
    assert_eq!(problems(code(limit + 1)), [error]);
}

#[test]
fn file_size() {
    check(MAX_FILE_BYTES, |size| format!("\n//{}", "x".repeat(size - 3)), "2: this file is larger than 8 MiB");
    assert!(Source::new("", "ñ".repeat(MAX_FILE_BYTES / 2 + 1)).is_too_long());
}

#[test]
fn nested_brackets() {
    let shapes = [("(", ")"), ("[", "]"), ("{", "}"), ("a.b(", ")"), ("try {", "}"), ("object { const a = ", "}")];
    for (opening, closing) in shapes {
        let code = |depth| format!("{}1{}", opening.repeat(depth), closing.repeat(depth));
        check(MAX_NESTING, code, "1: more than 500 brackets are open here");
    }
}

#[test]
fn chains() {
    let error = "1: this chain has more than 2000 operators, messages or `else if`";
    check(MAX_CHAIN, |links| format!("a.b(){}", " + a.b() * 2".repeat(links)), error);
    check(MAX_CHAIN, |links| format!("a{}", ".b(1 + 1)".repeat(links)), error);
    check(MAX_CHAIN, |links| format!("{}a", "!".repeat(links)), error);
    check(MAX_CHAIN, |links| format!("if (a) 1{} else 2", " else if (a + 1) { 1 }".repeat(links)), error);
    assert_eq!(problems(format!("1{}", "+1".repeat(200_000))), [error]);
}

#[test]
fn total_depth() {
    let error = "1: this expression is more than 4000 levels deep";
    check(MAX_DEPTH, |depth| format!("{}a", "throw ".repeat(depth - 1)), error);
    check(MAX_DEPTH, |depth| format!("a{}{}", ".b()".repeat(MAX_CHAIN), "+1".repeat(depth - MAX_CHAIN - 1)), error);
}

#[test]
fn long_and_flat_is_fine() {
    assert_eq!(problems(format!("[{}1]\n{}", "-1, ".repeat(10_000), "a.b()\n".repeat(10_000))), [""; 0]);
}

#[test]
fn a_mistake_deep_inside_is_read_only_once() {
    let code = format!("{}1 *{}", "a || b && c.d(".repeat(400), ")".repeat(400));
    assert_eq!(problems(code), ["1: a value is missing after `*`"]);
}

#[test]
fn junk_gets_one_error() {
    let mut random = fastrand::Rng::with_seed(1);
    let junk: Vec<u8> = b"\x89PNG\r\n\x1a\n\0\0".iter().copied().chain((0..100_000).map(|_| random.u8(..))).collect();
    assert_eq!(problems(junk), ["2: this file isn't text"]);
    assert_eq!(problems(")".repeat(100_000)), ["1: too many brackets in this file have no partner"]);
}

#[test]
fn a_refusal_is_short_in_both_languages() {
    let texts = [
        "[".repeat(MAX_NESTING + 1),
        format!("1{}", " + 1".repeat(MAX_CHAIN + 1)),
        "throw ".repeat(MAX_DEPTH + 1),
        "x".repeat(MAX_FILE_BYTES + 1),
        "PK\u{3}\u{4}\0\0\u{1b}[2J".into(),
    ];
    let mut drawn = String::new();
    for file in texts.map(|text| parse(Source::new("a.wlk", text), Mode::Script)) {
        for language in [Language::English, Language::Spanish] {
            drawn.extend(file.problems.iter().map(|found| problem::render(found, Style::plain(language))));
        }
    }
    insta::assert_snapshot!(drawn);
}

#[test]
fn endless_mistakes_are_not_all_reported() {
    assert_eq!(problems("volar(1)\n".repeat(MAX_PROBLEMS - 1)).len(), MAX_PROBLEMS - 1);
    assert_eq!(problems("volar(1)\n".repeat(MAX_PROBLEMS + 1)).len(), MAX_PROBLEMS);
}
