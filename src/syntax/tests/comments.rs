//! Expectations and documentation.

use crate::source::Source;
use crate::syntax::{Mode, expectations, has_expectations, parse};

#[test]
fn an_expectation_belongs_to_the_statement_whose_last_line_it_ends() {
    let script = "\
        object o { method m() = 1 // => inside\n} // => a definition\n\
        1; 2; // => 2\n\
        // => alone\n\
        const a = [1, // => too early\n 2] //=>[1, 2]  \n\
        (o.m(\n)\n) // throws: no puede\n\
        '// => text'";
    let file = parse(Source::new("a.wlk", script), Mode::Script);
    let found: Vec<String> =
        expectations(&file).iter().map(|it| format!("{} {:?} {}", it.item, it.kind, it.text)).collect();
    assert_eq!(found, ["2 Value 2", "3 Value [1, 2]", "4 Throws no puede"]);
}

#[test]
fn an_expectation_may_stand_right_under_its_statement() {
    let script = "1\n// => 1\n-2\n  // throws: no\n3\n\n// => too far\nconst a = 4\n// => a mere comment";
    let file = parse(Source::new("a.wlk", script), Mode::Script);
    let found: Vec<String> = expectations(&file).iter().map(|it| format!("{} {}", it.item, it.text)).collect();
    assert_eq!(found, ["0 1", "1 no"]);
}

#[test]
fn only_an_expectation_at_the_top_level_makes_a_script() {
    let is_script = |text: &str| has_expectations(&Source::new("a.wlk", text));
    assert!(is_script("1 + 1 // => 2"));
    assert!(!is_script("[1].map { n => n } // doubles"));
    assert!(!is_script("object o {\n  method m() = 1 // => 1\n}"));
}

#[test]
fn a_doc_comment_comes_just_before_its_declaration() {
    let code = "/**\n * Flies.\n *\n *   far\n */\n@Type\nobject a { }\nobject b { }\n/* plain */ object c { }\n/**/ object d { }";
    let file = parse(Source::new("a.wlk", code), Mode::Definitions);
    let docs: Vec<_> = file.items.iter().map(|item| file.doc_comment(item.span())).collect();
    assert_eq!(docs, [Some("Flies.\n\n  far".into()), None, None, None]);
}
