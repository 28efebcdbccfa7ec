//! Text that is still being typed.

use crate::syntax::{highlights, is_unfinished};

#[test]
fn an_entry_goes_on_while_more_is_due() {
    let entries = [
        "[1,",
        "a.b(",
        "{ x =>",
        "\"hola",
        "/* a",
        "1 +",
        "a and",
        "pepita.",
        "const a =",
        "a +=",
        "object ave",
        "class A inherits B",
        "test 'a'",
        "if (a)",
        "if (a) 1 else",
        "try { 1 }",
        "try { 1 } catch e",
        "throw",
    ];
    for entry in entries {
        assert!(is_unfinished(entry), "{entry}");
    }
}

#[test]
fn a_whole_or_hopeless_entry_ends() {
    let entries = [
        "",
        "// (",
        "1",
        "'('",
        "if (a) 1",
        "var a",
        "import a.*",
        "(]",
        "a.b())",
        "[1].size",
        "new A",
        "a++",
        "1 + * 2",
    ];
    for entry in entries {
        assert!(!is_unfinished(entry), "{entry}");
    }
}

#[test]
fn highlights_cover_broken_text_too() {
    let text = "if (ñu.class() > 1) new Ave(a = null) /* b */ \"open";
    let pieces: Vec<String> =
        highlights(text).iter().map(|(span, kind)| format!("{kind:?} {}", &text[span.range()])).collect();
    assert_eq!(
        pieces.join(", "),
        "Keyword if, Message class, Number 1, Keyword new, ClassName Ave, Constant null, Comment /* b */, String \"open"
    );
}
