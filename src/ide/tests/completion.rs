//! What is offered at the cursor.

use super::Fixture;
use crate::diagnostic::Language;
use crate::ide::Candidate;

const BIRDS: &str = "object pepita {
          var property energia = 100
          /** Gasta energía. */
          method volar(km) { energia -= km }
          method cantar() = \"pío\"
        }
        object pepon { method volar(km) { } method dormir() { } }
        object tren { method frenar() { } }
        class Nido { var capacidad var material = 1 }
        ";

fn candidates(code: &str) -> Vec<Candidate> {
    let fixture = Fixture::new(&format!("{BIRDS}{code}"));
    fixture.document().completions(fixture.offset).candidates
}

#[track_caller]
fn starts_with(code: &str, expected: &[&str]) {
    let found: Vec<String> = candidates(code).into_iter().take(expected.len().max(1)).map(|it| it.heading).collect();
    assert_eq!(found, expected);
}

#[test]
fn messages_are_those_of_the_objects_that_arrive() {
    let caller = "program p { roque.pasear(pepita) roque.pasear(pepon) }";
    let code = format!("object roque {{ method pasear(ave) {{ ave.$0 }} }}\n// p.wpgm\nimport aves.*\n{caller}");
    starts_with(&code, &["volar(km)", "cantar()", "dormir()", "energia()", "energia(energia)"]);
    assert!(candidates(&code).iter().all(|candidate| candidate.text != "frenar"));
}

#[test]
fn the_code_around_the_cursor_may_be_unfinished() {
    for body in [
        "pepita.$0\n tren.frenar()",
        "if (pepita.c$0)",
        "if (pepita.$0",
        "const a = 1 + pepita.$0",
        "console.println(pepita.$0",
        "[pepita].forEach { ave => ave.$0 }",
        "[pepita].map({ ave => ave.can$0tar() })",
        "return [pepita].first()\n .$0",
    ] {
        starts_with(&format!("object roque {{\n method m() {{\n {body}\n }}\n}}"), &["cantar()", "energia()"]);
    }
    starts_with("object roque { method m() = self.$0 }", &["m()"]);
    starts_with("// script.wlk\nconsole.println(alpiste.$0", &["energiaQueAporta()"]);
}

#[test]
fn a_message_comes_with_its_comment_and_its_parameters() {
    let find = |code: &str, name: &str| candidates(code).into_iter().find(|it| it.text == name).unwrap();
    let own = find("const a = pepita.$0", "volar");
    assert_eq!(
        (own.comment.unwrap().get(Language::English), own.parameters),
        ("Gasta energía.", Some(vec!["km".into()]))
    );
    assert_eq!(find("const a = pepita.v$0(1)", "volar").parameters, None);
    let size = find("const a = [].$0", "size").comment.unwrap();
    assert_ne!(size.get(Language::English), size.get(Language::Spanish));
}

#[test]
fn names_come_nearest_first_and_bring_their_imports() {
    starts_with(
        "object roque { var edad method m(a) { const b = 1\n $0 } }",
        &["const b", "a", "var edad", "class Nido"],
    );
    let fixture = Fixture::new(&format!("{BIRDS}// tests/aves.wtest\ntest \"t\" {{ pep$0 }}"));
    let completions = fixture.document().completions(fixture.offset);
    assert_eq!(fixture.document().source().slice(completions.span), "pep");
    let import = completions.candidates.into_iter().find(|it| it.text == "pepon").unwrap().import.unwrap();
    assert_eq!(fixture.after(&[import], &[]).text("tests/aves.wtest"), "import aves.*\n\ntest \"t\" { pep }\n");
}

#[test]
fn an_import_goes_on_with_what_its_file_defines() {
    let texts = |code: &str| candidates(code).into_iter().map(|it| it.text).collect::<Vec<_>>().join(" ");
    assert_eq!(texts("// b.wlk\nimport a$0"), "aves.* wollok.mirror.*");
    for file in ["// b.wlk\nimport aves.$0", "// aves.wtest\nimport aves.pe$0\ntest \"t\" { }"] {
        assert_eq!(texts(file), "* Nido pepita pepon tren");
    }
    let beside = |path: &str| texts(&format!("// src/mi-nido.wlk\nconst huevo = 1\n// src/b.wlk\nimport {path}$0"));
    assert_eq!(beside("src.mi-nido."), "* huevo");
    assert_eq!(beside("src."), "mi-nido.*");
    assert!(beside("wollok.game.").split(' ').any(|it| it == "keyboard"));
    let fixture = Fixture::new("// b.wlk\nimport src.mi-ni$0");
    assert_eq!(fixture.document().source().slice(fixture.document().completions(fixture.offset).span), "mi-ni");
}

#[test]
fn an_accent_may_be_saved_apart_from_its_letter() {
    starts_with("const a = pepita.an\u{303}a$0", &["cantar()"]);
    starts_with("class N\u{303}u { var peso }\nconst a = new N\u{303}u($0)", &["peso = "]);
}

#[test]
fn each_place_has_its_own_kind_of_word() {
    starts_with("const a = new $0", &["class Nido"]);
    starts_with("const a = new Nido($0)", &["capacidad = ", "material = "]);
    starts_with("const a = new Nido(capacidad = 1, $0)", &["material = "]);
    starts_with("object roque {\n me$0\n}", &["method", "override"]);
    starts_with(
        "class Ave { method comer(gramos) }\nobject pato inherits Ave { override method $0 }",
        &["comer(gramos)"],
    );
    starts_with("// b.wlk\nconst a = aves.$0", &["class Nido", "object pepita"]);
    for nothing in
        ["// pepita.$0", "const a = \"pepita.$0\"", "const $0", "object a { method m(b, c$0) }", "const a = 1$0"]
    {
        starts_with(nothing, &[]);
    }
}
