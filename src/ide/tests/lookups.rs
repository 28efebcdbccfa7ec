//! Hover, signatures, navigation, outlines, folds and colours.

use super::{Fixture, lines_of};
use crate::diagnostic::Language;
use crate::ide::{Category, Colour, FoldKind};

const BIRDS: &str = "class Ave {
          var property energia = 100
          /** Gasta energía. */
          method volar(km) { energia -= km }
        }
        object pepita inherits Ave { override method volar(km) { super(km * 2) } }
        object avion { method volar(km) { } }
        object roque {
          const aves = [pepita, new Ave()]
          method pasear() { aves.forEach { ave => ave.volar(aves.size()) } }
          method mejor() = aves.first()
        }";

/// The birds, with the cursor at the end of the first place that has a text.
fn at(text: &str) -> Fixture {
    assert!(BIRDS.contains(text));
    Fixture::new(&BIRDS.replacen(text, &format!("{text}$0"), 1))
}

fn hover(text: &str, language: Language) -> String {
    let fixture = at(text);
    let hover = fixture.document().hover(fixture.offset).unwrap();
    [hover.headings, hover.paragraphs.iter().map(|it| it.get(language).to_owned()).collect()].concat().join(" | ")
}

#[test]
fn hover_says_who_arrives_and_what_is_answered() {
    let english = |text| hover(text, Language::English);
    assert_eq!(english("=> ave"), "ave | It can be an instance of `Ave` or `pepita`.");
    assert_eq!(english("const aves"), "const aves | It can be an instance of `List` (with `Ave` or `pepita`).");
    assert_eq!(english("method mejor"), "method mejor() // roque | It answers an instance of `Ave` or `pepita`.");
    assert_eq!(
        hover("ave.volar", Language::Spanish),
        "method volar(km) // Ave | method volar(km) // pepita | Se le manda a una instancia de `Ave` o `pepita`. | \
         No devuelve nada. | Gasta energía."
    );
}

#[test]
fn a_message_leads_to_every_method_that_can_answer_it() {
    let definitions = |text| {
        let fixture = at(text);
        lines_of(&fixture.document().definitions(fixture.offset))
    };
    assert_eq!(definitions("ave.volar"), ["aves.wlk:4", "aves.wlk:6"]);
    assert_eq!(definitions("{ super"), ["aves.wlk:4"]);
    assert_eq!(definitions("{ energia"), ["aves.wlk:2"]);
    assert_eq!(definitions("[pepita"), ["aves.wlk:6"]);
    assert!(matches!(&definitions("aves.size")[..], [only] if only.starts_with("wollok/lang/list.wlk:")));
}

#[test]
fn references_are_those_of_the_whole_family_and_no_others() {
    let references = |text, with_declarations| {
        let fixture = at(text);
        lines_of(&fixture.document().references(fixture.offset, with_declarations))
    };
    assert_eq!(references("method volar", true), ["aves.wlk:4", "aves.wlk:6", "aves.wlk:10"]);
    assert_eq!(references("avion { method volar", true), ["aves.wlk:7"]);
    assert_eq!(references("class Ave", false), ["aves.wlk:6", "aves.wlk:9"]);
}

#[test]
fn a_signature_marks_the_argument_being_written() {
    let signature = |code: &str| {
        let fixture = Fixture::new(&format!(
            "class A {{ var b var c method m(d) {{ }} method m(e, f) {{ }} }}\nconst g = {code}"
        ));
        let first = fixture.document().signatures(fixture.offset).into_iter().next()?;
        Some(format!("{}: {}", first.name, first.parameters[first.active?]))
    };
    assert_eq!(signature("new A().m($0").as_deref(), Some("m: d"));
    assert_eq!(signature("new A().m([1, 2], $0)").as_deref(), Some("m: f"));
    assert_eq!(signature("new A().m((1 + $0").as_deref(), Some("m: d"));
    assert_eq!(signature("new A(b = 1, c = $0)").as_deref(), Some("new A: c"));
    assert_eq!(signature("new A().m({ $0 })"), None);
}

#[test]
fn an_outline_has_the_tests_and_a_search_finds_letters_in_order() {
    let fixture =
        Fixture::new(&format!("{BIRDS}\n// a.wtest\n$0describe \"aves\" {{ const a = 1 only test \"vuelan\" {{ }} }}"));
    let outline = fixture.document().outline();
    let members: Vec<_> = outline[0].children.iter().map(|it| (it.name.as_str(), it.detail.as_str())).collect();
    assert_eq!((outline[0].category, members), (Category::Describe, vec![("a", ""), ("vuelan", "only test")]));
    let holders: Vec<_> = fixture.codebase.search("VLR").into_iter().filter_map(|(_, holder, _)| holder).collect();
    assert_eq!(holders, ["Ave", "pepita", "avion"]);
}

#[test]
fn brackets_comments_and_imports_fold() {
    let fixture = Fixture::new("import a.*\nimport b.*\n// c\n// d\nobject e {\n  method f() = [\n    1]\n}");
    let expected =
        [(1, 2, FoldKind::Imports), (3, 4, FoldKind::Comment), (5, 7, FoldKind::Code), (6, 7, FoldKind::Code)];
    assert_eq!(fixture.document().folds(), expected);
}

#[test]
fn a_name_is_coloured_by_what_it_means() {
    let fixture = Fixture::new("object a { var test = 1 method b(c) = test + c.d(game) }");
    let names = fixture.document().colours().into_iter().filter_map(|(span, colour)| match colour {
        Colour::Name { category: Category::Keyword, .. } => None,
        Colour::Name { category, .. } => Some(format!("{} {category:?}", fixture.document().source().slice(span))),
        _ => None,
    });
    let field = "test Field { is_const: false }";
    let expected = ["a Object", field, "b Method", "c Parameter", field, "c Parameter", "d Method", "game Object"];
    assert_eq!(names.collect::<Vec<_>>(), expected);
}
