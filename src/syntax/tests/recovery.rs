//! One mistake gives one error, and the tree keeps all the rest.

use super::outline::outline;
use crate::source::Source;
use crate::syntax::{Mode, parse};

#[track_caller]
fn check(code: &str, error: &str, expected: &str) {
    let file = parse(Source::new("a.wlk", code), Mode::Definitions);
    assert_eq!(file.problems.iter().map(|problem| problem.code.name()).collect::<Vec<_>>(), [error]);
    assert_eq!(outline(&file.items), expected);
}

#[test]
fn a_broken_statement_stays_in_its_body() {
    check(
        "program p {\n a.b()\n c.d(1 +)\n   .e()\n f.g()\n}",
        "malformedSentence",
        "program p {a.b(); ✗‹c, 1›; f.g()}",
    );
    check("program p { a.b { x => x * } }", "malformedSentence", "program p {a.b(λ(x){✗‹x›})}");
    check("program p {\n volar(1)\n a.b()\n}", "malformedMessageSend", "program p {✗; a.b()}");
}

#[test]
fn a_broken_declaration_keeps_its_name() {
    check("program p {\n const a = 1 +\n var b\n}", "malformedSentence", "program p {const a = ✗‹1›; var b}");
    check("program p {\n let a = 1\n a += 1\n}", "malformedSentence", "program p {var a = ✗; a += 1}");
    check("object o {\n a = 1\n method m() = a\n}", "malformedMember", "Singleton o {var a = ✗; m() = a}");
    check("object o {\n method m(a) = #\n var b\n}", "malformedSentence", "Singleton o {m(a) {✗}; var b}");
    check("object o {\n def m(int a, b) { }\n}", "malformedMember", "Singleton o {m(a, b) {✗}}");
    check("class A extends B { var a }", "malformedEntity", "Class A < B() {✗; var a}");
    check("test 't'\ntest 'u' { }", "malformedEntity", "test t {✗}; test u {}");
}

#[test]
fn a_broken_member_or_item_is_skipped() {
    check("object o {\n var a\n sobra\n method m() = a\n}", "malformedMember", "Singleton o {var a; ✗; m() = a}");
    check("o.m()\no.n()\nobject o { }", "malformedEntity", "✗; Singleton o {}");
}

#[test]
fn a_body_that_was_repaired_is_malformed_and_its_neighbours_are_not() {
    let code = "object o {\n method a() {\n  o.b()\n\n method b() { }\n}";
    check(code, "malformedSentence", "Singleton o {a() {✗; o.b()}; b() {}}");
    check(
        "object o {\n method a() = [1\n method b() = 2\n}",
        "malformedSentence",
        "Singleton o {a() = ✗‹[1]›; b() = 2}",
    );
    check(
        "object o {\n const a = \"a\n const b = \"b\"\n}",
        "malformedSentence",
        "Singleton o {const a = ✗‹«»›; const b = «b»}",
    );
}

#[test]
fn a_string_of_several_lines_is_not_blamed_for_another_mistake() {
    check("test 'a\nb' { 1 + }", "malformedSentence", "test a\nb {✗‹1›}");
}

#[test]
fn a_half_typed_message_keeps_its_receiver() {
    let check = |code: &str, expected: &str| check(code, "malformedSentence", expected);
    check("program p { energia. }", "program p {✗‹energia›}");
    check("program p { a.b(c.d().) }", "program p {✗‹a, c.d()›}");
    check("program p { const x = 1 + self.ener }", "program p {const x = ✗‹✗‹1, self››}");
    check("program p { if (a.b()) }", "program p {✗‹a.b()›}");
    let script = |code: &str| outline(&parse(Source::new("", code), Mode::Script).items);
    assert_eq!(script("object o { method m(ave) = ave. }"), "Singleton o {m(ave) {✗‹ave›}}");
    assert_eq!(script("a.b(c.d()"), "✗‹a.b(c.d())›");
    assert_eq!(script("[1].first()."), "✗‹[1].first()›");
}
