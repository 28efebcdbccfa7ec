//! `wlk lint`: its fixes, `--fix` and `--entityFQN`.

use std::fs;

use serde_json::json;

use crate::sandbox::Sandbox;

const SLOPPY: &str = "\
// ñandú
object pepita {
  var alas = 2
  var property energia = 100
  method volar() { energia-- }
  method estaEntera() { alas > 1 && true }
  method estaCansada() = if (pepita.energia() =< 20) true else false
  method comer() { energia += alpiste.calorias }
}
";

const MENDED: &str = "\
import comidas.*

// ñandú
object pepita {
  const alas = 2
  var property energia = 100
  method volar() { energia -= 1 }
  method estaEntera() { return alas > 1 }
  method estaCansada() = self.energia() <= 20
  method comer() { energia += alpiste.calorias() }
}
";

const FOODS: &str = "object alpiste { method calorias() = 4 }";

#[test]
fn fixes_that_overlap_or_uncover_others_are_all_applied_to_a_file_as_it_was_saved() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r\n").chars().map(|letter| letter as u8).collect(),
    ];
    for encode in encodings {
        let sandbox = Sandbox::with(&[("comidas.wlk", FOODS)]);
        sandbox.write("aves.wlk", encode(SLOPPY));
        sandbox.wlk("lint --fix").exits(0).says("aves.wlk:5  Wollok has no `--`").says("No problems");
        assert_eq!(
            String::from_utf8_lossy(&fs::read(sandbox.path("aves.wlk")).unwrap()),
            String::from_utf8_lossy(&encode(MENDED))
        );
        sandbox.wlk("lint --fix").exits(0).says("No fix was safe");
    }
}

#[test]
fn a_guess_a_comment_and_a_file_that_was_not_named_are_left_alone() {
    let doubtful = "object pepita {
      var energia = 100
      method comer(gramos) { energia + gramos }
      method fuerza() = enrgia
    }
    object pepon {
      method vuela(km) {
        if (km > 5) return false // se cansa
        else return true
      }
    }";
    let sandbox = Sandbox::with(&[("package.json", "{}"), ("aves.wlk", doubtful), ("otras.wlk", SLOPPY)]);
    sandbox.wlk("lint --fix aves.wlk").exits(1).says("Did you mean `energia`?");
    assert_eq!([sandbox.read("aves.wlk"), sandbox.read("otras.wlk")], [doubtful, SLOPPY]);
}

#[test]
fn a_file_that_cannot_be_written_back_is_named_and_the_others_are_fixed() {
    let sandbox = Sandbox::with(&[("b.wlk", "object b { method m(x) = x =< 1 }")]);
    let damaged = b"\xef\xbb\xbf// \xf1\nobject a { method m(x) = x =< 1 }";
    sandbox.write("a.wlk", damaged);
    sandbox.wlk("lint --fix").exits(1).says("a.wlk was left as it is").says("1 problem fixed");
    assert_eq!(fs::read(sandbox.path("a.wlk")).unwrap(), damaged);
}

#[test]
fn json_has_each_edit_of_a_fix_in_its_own_file() {
    let sandbox = Sandbox::with(&[("aves.wlk", "class ave { }"), ("nido.wlk", "import aves.*\nconst pío = new ave()")]);
    let edit = |file, line, column: u32| json!({"file": file, "line": line, "column": column, "endLine": line, "endColumn": column + 3, "text": "Ave"});
    let fix = &sandbox.wlk("lint --format json").json()["problems"][0]["fixes"][0];
    assert_eq!(
        (&fix["safe"], &fix["edits"]),
        (&json!(false), &json!([edit("aves.wlk", 1, 7), edit("nido.wlk", 2, 17)]))
    );
    sandbox.wlk("lint").says("╭─ nido.wlk:2\n  2 │ const pío = new Ave()");
}

#[test]
fn an_entity_is_a_folder_a_file_or_a_definition() {
    let birds = "object pepita { method a() = uno }\nobject pepon { method a() = dos }";
    let sandbox = Sandbox::with(&[("src/aves.wlk", birds), ("otro.wlk", "const a = tres")]);
    sandbox.wlk("lint -e src").exits(1).says("2 errors in 1 file");
    sandbox.wlk("lint --entityFQN src.aves").says("2 errors");
    sandbox.wlk("lint -e src.aves.pepon").says("`dos`").never_says("`uno`");
    sandbox.wlk("lint -e pepon").exits(1).says("did you mean src.aves.pepon?");
}
