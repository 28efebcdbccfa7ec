//! Checks the patterns against `regress`, an engine of JavaScript's own syntax that takes no limits.

use super::*;

fn replaced(text: &str, pattern: &str, replacement: &str) -> Result<String, Failure> {
    Job { text: text.into(), pattern: pattern.into(), replacement: replacement.into(), room: 1 << 22 }.run(|| Ok(()))
}

/// Compares the linear search, where the pattern allows it, and the one that backtracks.
fn check(text: &str, pattern: &str) {
    let oracle = regress::Regex::new(pattern).ok();
    let expected = oracle.map(|regex| {
        regex.replace_all_with(text, |found| {
            let first = found.captures.first().map_or("$1", |group| group.clone().map_or("", |range| &text[range]));
            format!("<{}|{first}>", found.as_str(text))
        })
    });
    assert_eq!(replaced(text, pattern, "<$&|$1>").ok(), expected, "{pattern} on {text:?}");
    if expected.is_some() {
        let looking = format!("(?!#)(?:{pattern})");
        assert_eq!(replaced(text, &looking, "<$&|$1>").ok(), expected, "{looking} on {text:?}");
    }
}

#[test]
fn patterns_mean_what_they_do_in_javascript() {
    let text = "Año 2024: el ñandú\u{a0}comió ٣ maíces,\r\nbaa abab a{,2} [x]-y && ~~ \\p{L} 🐦\t$5.50\n";
    let patterns = r"
        \d+ \D \w+ \W \s+ \S+ \b \B \b\w . .*$ ^. \n$ b* a|ab (a|ab)(c|bab)? a{2} a{1,} a{1,2}? a{,2} { } ] a{2,1}
        [] [^] [[] [\]] [a-] [-a] [\w-.] [^\W\d] [&&a] [~~] [+--] [z-a] [\b] [á-ú] [[:alpha:]] [\s\S] [^\S\n] [\1-\40]
        \a \A \z \e \h \< \p{L} \/ \- \0 \011 \x41 \xf1 \xZ \u00f1 \u00 \uD83D\uDC26 \cJ \$\d \. \k \K \G \R
        (\w)\1 (x)?a\1 (?<l>a)\k<l> (?<año>\d+) \w+(?=,) \w+(?!\w|,) (?<=\$)[\d.]+ (?<!a)b (?<=\d+)\D (?<=(a|ab))a
        (?<=^|\s)\w \B(?=(\d{3})+(?!\d)) (a){0}b () (|a) (?:) ( ) (? (?i) (?P<n>a) (?<1>a) (?>a) (*FAIL) [a * a** a++ ^* \
    ";
    patterns.split_whitespace().for_each(|pattern| check(text, pattern));
}

#[test]
fn so_do_random_ones() {
    const ATOMS: [&str; 10] = ["a", "b", "ñ", ".", r"\w", r"\s", "[^a]", "(a|bb)", "(?:ab|a)", "(b+)"];
    const REPEATS: [&str; 9] = ["", "", "", "*", "+", "?", "*?", "+?", "{1,2}"];
    const OTHERS: [&str; 8] = ["|", "^", "$", r"\b", "(?=a)", "(?!b+a)", "(?<=a)", "(?<!b)"];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let mut pick = |options: &[&'static str]| options[random.usize(..options.len())];
        let pattern: String = (0..3).flat_map(|_| [pick(&ATOMS), pick(&REPEATS), pick(&["", "", "@"])]).collect();
        let pattern = pattern.replace('@', pick(&OTHERS));
        check(&(0..12).map(|_| pick(&["a", "a", "b", "b", "ñ", " "])).collect::<String>(), &pattern);
    }
}

#[test]
fn a_pattern_that_needs_no_backtracking_does_none() {
    let text = "a".repeat(100) + "!";
    assert_eq!(replaced(&text, "(a+)+$", "").unwrap(), text);
}

#[test]
fn one_search_has_a_limit_of_steps() {
    // In turn: too many ways back, too many steps forward, and a text too long for a linear search.
    for (length, pattern) in [(100, r"(a+)+\1b"), (2_000, "(?:(?=a*)a)*"), (1 << 21, "(a|b)*c")] {
        assert!(matches!(replaced(&"a".repeat(length), pattern, ""), Err(Failure::TooHard)), "{pattern}");
    }
}

#[test]
fn a_pattern_has_a_greatest_size() {
    assert_eq!(replaced("a", &".".repeat(MAX_PATTERN_BYTES), "").unwrap(), "a");
    let nested = |depth: usize| "(".repeat(depth) + &")".repeat(depth);
    assert_eq!(replaced("a", &nested(50), "-").unwrap(), "-a-");
    for pattern in [".".repeat(MAX_PATTERN_BYTES + 1), nested(MAX_PATTERN_BYTES / 2)] {
        assert!(matches!(replaced("a", &pattern, ""), Err(Failure::BadPattern)));
    }
}
