//! The imports and the definitions that are offered for what is missing.

use super::Fixture;
use crate::diagnostic::Language;
use crate::source::Span;

/// The project after the fix with a title.
#[track_caller]
fn fixed(fixture: &Fixture, title: &str) -> Fixture {
    let fixes = fixture.document().quick_fixes(Span::at(fixture.offset), Language::Spanish);
    let titles: Vec<String> = fixes.iter().map(|fix| fix.hint.title(Language::English)).collect();
    let index = titles.iter().position(|it| it == title).unwrap_or_else(|| panic!("{titles:?}"));
    fixture.after(&fixes[index].hint.applicable().unwrap().edits, &[])
}

#[test]
fn a_test_creates_its_method_in_another_file() {
    let fixture = Fixture::new(
        "object pepita {
        \tvar cantidad = 1
        }
        // aves.wtest
        import aves.*
        test \"t\" { assert.that(pepita.pue$0deVolar(3, 4)) }",
    );
    let fixed = fixed(&fixture, "Create the method `puedeVolar(cantidad2, cantidad3)` in `pepita`");
    let method = "\tmethod puedeVolar(cantidad2, cantidad3) {\n\t  // TODO: escribirlo\n\t  return null\n\t}";
    assert_eq!(fixed.text("aves.wlk"), format!("object pepita {{\n\tvar cantidad = 1\n\n{method}\n}}\n"));
    assert_eq!(fixed.errors(), [""; 0]);
}

#[test]
fn the_member_of_a_family_that_lacks_a_method_gets_it() {
    let fixture = Fixture::new(
        "object pepita { method cantar(nota) { } }
        object pepon { }
        object coro { method cantar(nota) { [pepita, pepon].forEach { ave => ave.cantar$0(nota) } } }",
    );
    let fixed = fixed(&fixture, "Create the method `cantar(nota)` in `pepon`");
    assert!(
        fixed.text("aves.wlk").contains("object pepon {\n  method cantar(nota) {\n    // TODO: escribirlo\n  }\n}\n")
    );
}

#[test]
fn a_missing_object_or_class_is_created_where_the_test_can_see_it() {
    let with = |test: &str| Fixture::new(&format!("object pepita {{ }}\n// aves.wtest\n{test}"));
    let object = fixed(&with("test \"t\" { assert.that($0pepon) }"), "Create the object `pepon` in aves.wlk");
    assert_eq!(object.text("aves.wlk"), "object pepita { }\n\nobject pepon {\n}\n");
    assert!(object.text("aves.wtest").starts_with("import aves.*\n"));
    let class = fixed(&with("import aves.*\nconst a = new Pato$0(peso = 2)"), "Create the class `Pato` in aves.wlk");
    assert!(class.text("aves.wlk").ends_with("\n\nclass Pato {\n  var property peso\n}\n"));
    let thrown = with("test \"t\" { throw new Hambre$0(message = \"a\") }");
    let exception = fixed(&thrown, "Create the class `Hambre` in aves.wtest");
    assert!(exception.text("aves.wtest").ends_with("class Hambre inherits DomainException {\n}\n"));
    let mixin = fixed(&with("class A { }\nobject a inherits Alas$0 and A { }"), "Create the mixin `Alas` in aves.wlk");
    assert_eq!([object.errors(), class.errors(), exception.errors(), mixin.errors()].concat(), [""; 0]);
}

#[test]
fn any_use_of_a_name_offers_each_import_that_would_bring_it() {
    let fixture = Fixture::new(
        "object pepita { }
        // otras/aves.wlk
        object pepita { }
        // roque.wlk
        import wollok.game.* // el juego
        const a = [pepita, pepita$0]",
    );
    let fixed = fixed(&fixture, "Import `pepita` from `otras.aves`");
    assert!(fixed.text("roque.wlk").starts_with("import wollok.game.* // el juego\nimport otras.aves.*\nconst"));
    assert_eq!(fixed.errors(), [""; 0]);
}
