//! `:source`, and what `:inspect` says of a class.

use crate::sandbox::Sandbox;

const BIRDS: &str = "class Ave {\n  var property energia = 1\n  method costo()\n  method volar() {\n    energia -= self.costo()\n  }\n}\nclass Tero inherits Ave { override method costo() = 1 }\nconst tero = new Tero()\n";

fn answer(entry: &str) -> String {
    Sandbox::with(&[("aves.wlk", BIRDS)]).wlk_reading("repl aves.wlk", entry).exits(0).stdout
}

#[test]
fn source_shows_a_definition_with_its_place() {
    let method = "aves.wlk:4\n  4 │   method volar() {\n  5 │     energia -= self.costo()\n  6 │   }\n";
    for name in ["Ave.volar", "tero.volar()", "volar"] {
        assert_eq!(answer(&format!(":source {name}")), method);
    }
    assert_eq!(answer(":source tero"), "aves.wlk:9\n  9 │ const tero = new Tero()\n");
    assert_eq!(answer(":source Tero.energia"), "aves.wlk:2\n  2 │   var property energia = 1\n");
    assert_eq!([answer(":source Ave"), answer(":source aves.wlk:5")].map(|it| it.lines().count()), [8, 10]);
    assert_eq!(answer(":source costo").matches("aves.wlk:").count(), 2);
    assert!(answer(":source List.sum").contains("method sum("));
}

#[test]
fn source_says_what_it_could_not_find() {
    assert!(answer(":source Tera").contains("Did you mean `Tero`?"));
    assert!(answer(":source tero.nadar").contains("`tero` has no method `nadar`"));
}

#[test]
fn inspect_marks_the_methods_that_are_still_abstract() {
    assert!(answer(":inspect Ave").lines().any(|line| line.contains("costo()") && line.ends_with("(abstract)")));
    assert!(!answer(":inspect Tero").contains("(abstract)"));
}
