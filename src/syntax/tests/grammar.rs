//! Valid code, and the tree that it gives.

use super::outline::outline;
use crate::source::Source;
use crate::syntax::{Mode, Node, parse, tree::Item};

#[track_caller]
fn check(code: &str, expected: &str) {
    let file = parse(Source::new("a.wlk", code), Mode::Script);
    assert!(file.problems.is_empty(), "{:?}", file.problems[0].message);
    assert_eq!(outline(&file.items), expected);
}

#[test]
fn each_level_of_operators_binds_tighter_than_the_last() {
    let levels = [
        "|| or",
        "&& and",
        "== != === !==",
        "< > <= >=",
        ".. ..< >.. -> ?: << <<< >> >>> <> <=>",
        "+ -",
        "* /",
        "** %",
    ];
    for (loose, tight) in levels.iter().zip(&levels[1..]) {
        for (loose, tight) in loose.split(' ').flat_map(|loose| tight.split(' ').map(move |tight| (loose, tight))) {
            check(&format!("a {loose} b {tight} c {loose} d"), &format!("((a {loose} (b {tight} c)) {loose} d)"));
        }
    }
    check("2 ** 3 ** 2 % 5", "(((2 ** 3) ** 2) % 5)");
}

#[test]
fn prefixes_bind_between_operators_and_messages() {
    check("-2.abs() ** 2", "((invert 2.abs()) ** 2)");
    check("not a == !-+b", "((negate a) == (negate (invert (plus b))))");
    check("a--1<-b", "((a - (invert 1)) < (invert b))");
}

#[test]
fn a_line_break_ends_nothing() {
    check("1\n- 3", "(1 - 3)");
    check("aves\n  // one by one\n  . /* all */ map\n  { a => a }", "aves.map(λ(a){a})");
    check("{ return\n1 }", "λ(){return 1}");
    check("a = 1 b += 2; c ||= true", "a = 1; b += 2; c ||= true");
}

#[test]
fn literals() {
    check("[09, 1.5.abs(), 1..2, null, #{}, #{true}]", "[9, 1.5.abs(), (1 .. 2), null, #{}, #{true}]");
    check(r#"["a\n\t\"\\n\/", 'it\'s "so"', "\u00e9\ud83d\ude00"]"#, "[«a\n\t\"\\n/», «it's \"so\"», «é😀»]");
    check("'two\nlines // and /* no comment'", "«two\nlines // and /* no comment»");
    check("[{}, { => 1 }, { a }, { a, rest... => a; rest }]", "[λ(){}, λ(){1}, λ(){a}, λ(a, rest...){a; rest}]");
}

#[test]
fn a_dotted_name_without_arguments_is_a_qualified_name() {
    check("wollok.game.game.width() + aves.total-a", "((<wollok.game.game>.width() + <aves.total>) - a)");
    check("new mis-aves.Ave(energia = 1, 2)", "new mis-aves.Ave(energia = 1|2)");
    check("import tp-1.mi-modelo.*; import test.ñandú", "import tp-1.mi-modelo.*; import test.ñandú");
}

#[test]
fn conditionals_and_exceptions_are_values() {
    check("1 + if (a) 2 else 3 + 4", "(1 + (if a {2} else {(3 + 4)}))");
    check("if (a) { 2 } else { 3 } + 4", "((if a {2} else {3}) + 4)");
    check("if (a) if (b) c = 1 else return", "(if a {(if b {c = 1} else {return})})");
    check("if (a) return else throw b", "(if a {return} else {(throw b)})");
    check("try a catch e : x.E b = 1 catch e { } then always c", "(try {a} catch e:x.E {b = 1} catch e {} always {c})");
}

#[test]
fn definitions() {
    check(
        "class A inherits M and b.B(x = 1) { const property x; var y = 1 method a() method b(c, d...) native \
         override method ==(o) = super(o); method e() { } method f }",
        "Class A < M() < b.B(x = 1) {const +x; var y = 1; a() abstract; b(c, d...) native; \
         override ==(o) = super(o); e() {}; f() abstract}",
    );
    check("package p { mixin M {} program q { 1 } }", "package p {Mixin M {}; program q {1}}");
    check("describe 'd' { var a only test \"t\" { } }", "Describe d {var a; only test t {}}");
    check("object o {} object inherits test.A {}.m()", "Singleton o {}; Singleton < test.A() {}.m()");
}

#[test]
fn annotations_are_dropped() {
    check(
        "@A(x = [1], y = 'z') object o { @B method m(@C a) @D() { return @E (a) + @F 1 } }",
        "Singleton o {m(a) {return (a + 1)}}",
    );
}

#[test]
fn keywords_can_be_names() {
    check("const test = 1 test + a.class().if()", "const test = 1; (test + a.class().if())");
    check(
        "var property = 1 var not var if = [if, not, property]",
        "var property = 1; var not; var if = [if, not, property]",
    );
}

#[test]
fn words_of_other_languages_can_be_names() {
    check("{ let, val => let  val = let }", "λ(let, val){let; val = let}");
    check("parejas.add(clave -> valor)", "parejas.add((clave -> valor))");
}

#[test]
fn names_are_the_same_however_they_are_saved() {
    check("\u{feff}varo\u{301}n\u{a0}+\u{a0}n\u{303}andu\u{301}.notación()", "(varón + ñandú.notación())");
}

#[test]
fn an_expectation_ends_its_statement() {
    check("2 * 3 // => 6\n-7 // throws: no\n(1) // other\n-1", "(2 * 3); (invert 7); (1 - 1)");
    check("[2 // => 2\n-7]", "[(2 - 7)]");
}

#[test]
fn spans_leave_out_only_the_outer_parentheses() {
    let file = parse(Source::new("a.wlk", "((a + 1) * -(b).c( ))"), Mode::Script);
    let [Item::Statement(statement)] = &file.items[..] else { panic!("not one statement") };
    let mut texts = Vec::new();
    Node::Statement(statement).walk(|node| {
        if let Node::Expr(expr) = node {
            texts.push(file.source.slice(expr.span));
        }
        true
    });
    assert_eq!(texts, ["(a + 1) * -(b).c( )", "a + 1", "a", "1", "-(b).c( )", "(b).c( )", "b"]);
}
