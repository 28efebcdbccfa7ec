//! `wlk grade`, on a class that hands in what classes do.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, files_under};

pub const TESTS: &str = r#"import aves.*
describe "pepita" {
  test "empieza con 100" { assert.equals(100, pepita.energia()) }
  test "vuela" {
    const km = 3
    pepita.volar(km)
    assert.equals(87, pepita.energia())
  }
  test "se cansa" { assert.throwsException { pepita.volar(99) } }
}
"#;

pub const RIGHT: &str = r#"object pepita {
  var property energia = 100
  method volar(km) {
    if (km > 90) self.error("no puede")
    energia -= 10 + km
  }
}
"#;

/// A class whose files are under `entregas`.
pub fn class(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(&[("catedra/aves.wtest", TESTS)]);
    files.iter().for_each(|(path, text)| sandbox.write(format!("entregas/{path}"), text));
    sandbox
}

pub fn graded(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let ran = sandbox.wlk_reading(&format!("grade entregas --tests catedra --format json {arguments}"), "100\n");
    ran.exits(0).json()["submissions"].as_array().unwrap().clone()
}

/// The passed, failed and errored tests and the problem of the only submission, which has these files.
fn score(files: &[(&str, &str)]) -> Value {
    let sandbox = class(&[]);
    files.iter().for_each(|(path, text)| sandbox.write(format!("entregas/ana/{path}"), text));
    row(&graded(&sandbox, "")[0])
}

pub fn row(submission: &Value) -> Value {
    ["passed", "failed", "errored", "problem"].iter().map(|field| submission[field].clone()).collect()
}

fn mixed_class() -> Sandbox {
    class(&[
        ("Zoe/aves.wlk", RIGHT),
        ("Álvarez/aves.wlk", &RIGHT.replace("10 + km", "km")),
        ("beto/tp-main/modelo.wlk", RIGHT),
        ("=carla/notas.txt", ""),
        ("dani/aves.wlk", &RIGHT.replace("10 + km", "10 +")),
    ])
}

#[test]
fn the_table_the_csv_and_the_feedback_tell_how_each_submission_went() {
    let sandbox = mixed_class();
    let report = |language: &str| {
        let grade = format!("grade entregas --tests catedra --lang {language}");
        let table = sandbox.wlk(&format!("{grade} --feedback devoluciones")).exits(0).all();
        let csv = sandbox.wlk(&format!("{grade} --format csv")).exits(0).all();
        let feedback = ["Álvarez", "beto", "dani"].map(|name| sandbox.read(&format!("devoluciones/{name}.txt")));
        format!("{table}\n{}\n{}", csv.strip_prefix('\u{feff}').unwrap().replace("\r\n", "\n"), feedback.join("\n"))
    };
    insta::assert_snapshot!(report("en") + "\n" + &report("es"));
}

#[test]
fn json_has_each_test_of_each_submission() {
    let submissions = graded(&mixed_class(), "");
    assert_eq!(
        submissions.iter().map(|it| &it["name"]).collect::<Vec<_>>(),
        ["=carla", "Álvarez", "beto", "dani", "Zoe"]
    );
    let message = "Expected <87> but found <97>";
    let expected =
        json!({"file": "aves.wtest", "describe": "pepita", "name": "vuela", "status": "failed", "message": message});
    assert_eq!(submissions[1]["tests"][1], expected);
}

#[test]
fn a_students_own_tests_marks_and_unused_files_do_not_count() {
    let files = [
        ("aves.wlk", &*format!("{RIGHT}class Vacia {{ override method nada() = 1 }}")),
        ("aves.wtest", "only test \"mío\" { assert.that(false) }"),
        ("viejo.wlk", "object {{{"),
        ("ruido.wlk", "const x = [].first()"),
    ];
    assert_eq!(score(&files), json!([3, 0, 0, null]));
}

#[test]
fn names_are_found_in_other_files_only_if_they_are_defined_once() {
    assert_eq!(score(&[("src/Mi Pepita.wlk", RIGHT), ("otro.wlk", "const km = 1")]), json!([3, 0, 0, null]));
    let twice = json!([0, 0, 3, "pepita is defined more than once: a.wlk, b.wlk"]);
    assert_eq!(score(&[("a.wlk", RIGHT), ("b.wlk", RIGHT)]), twice);
    assert_eq!(score(&[("aves.wlk", "object pepon {}")]), json!([0, 0, 3, "not defined: pepita"]));
}

#[test]
fn code_that_does_not_parse_or_link_is_not_the_exception_that_a_test_expects() {
    for slip in ["km > > 90", "kilometros > 90"] {
        let row = score(&[("aves.wlk", &RIGHT.replace("km > 90", slip))]);
        assert_eq!(row.as_array().unwrap()[..3], [1, 0, 2], "{slip}");
    }
}

#[test]
fn an_endless_submission_gets_less_time_for_its_later_tests_and_can_still_pass_them() {
    let sandbox = class(&[("ana/aves.wlk", RIGHT)]);
    let endless: String = (1..=3).map(|n| format!("test \"{n}\" {{ (10 ** 12).times {{ n => n }} }}\n")).collect();
    sandbox.write("catedra/aves.wtest", endless + "test \"4\" { assert.that(true) }");
    let tests = graded(&sandbox, "--timeout 1.1")[0]["tests"].clone();
    let messages: Vec<_> = tests.as_array().unwrap().iter().map(|test| test["message"].as_str()).collect();
    let (long, short) = (Some("still running after 1.1 s"), Some("still running after 1 s"));
    assert_eq!(messages, [long, long, short, None]);
}

#[test]
fn a_missing_name_is_an_error_even_where_a_test_takes_it_for_the_wrong_exception() {
    let sandbox = class(&[("ana/aves.wlk", "")]);
    sandbox.write(
        "catedra/aves.wtest",
        TESTS.replace(" { pepita.volar(99) }", "WithMessage(\"no\", { pepita.volar(99) })"),
    );
    assert_eq!(row(&graded(&sandbox, "")[0]), json!([0, 0, 3, "not defined: pepita"]));
}

#[test]
fn a_zips_folders_are_unwrapped_but_not_those_that_imports_name() {
    let sandbox = class(&[("ana/tp/tp-main/src/aves.wlk", RIGHT), ("ana/__MACOSX/tp/._aves.wlk", "")]);
    sandbox.write("catedra/aves.wtest", TESTS.replace("import aves", "import src.aves"));
    let ana = &graded(&sandbox, "")[0];
    assert_eq!((row(ana), &ana["notes"]), (json!([3, 0, 0, null]), &json!([])));
}

#[test]
fn a_student_cannot_replace_assert() {
    let cheat = "object pepita { method energia() = 0 method volar(km) {} }
                 object assert { method equals(a, b) {} method throwsException(block) {} }";
    assert_eq!(score(&[("aves.wlk", cheat)]), json!([0, 3, 0, null]));
}

#[test]
fn the_teachers_solution_is_not_lent_but_files_that_support_the_tests_are() {
    let sandbox = class(&[("ana/aves.wlk", RIGHT), ("beto/nada.wlk", "")]);
    sandbox.write("catedra/aves.wlk", RIGHT);
    assert_eq!(graded(&sandbox, "")[1]["passed"], 0);

    std::fs::remove_file(sandbox.path("catedra/aves.wlk")).unwrap();
    sandbox.write("catedra/datos.wlk", "const tramo = 3");
    sandbox.write("catedra/aves.wtest", format!("import datos.*\n{}", TESTS.replace("km = 3", "km = tramo")));
    assert_eq!(row(&graded(&sandbox, "")[0]), json!([3, 0, 0, null]));
}

#[test]
fn a_teachers_script_does_not_borrow_the_classrooms_pepita() {
    let sandbox = class(&[("ana/modelo.wlk", RIGHT), ("beto/nada.wlk", "")]);
    std::fs::remove_file(sandbox.path("catedra/aves.wtest")).unwrap();
    sandbox.write("catedra/guion.wlk", "import aves.*\npepita.energia() // => 100");
    assert_eq!(
        graded(&sandbox, "").iter().map(row).collect::<Vec<_>>(),
        [json!([1, 0, 0, null]), json!([0, 0, 1, "not defined: pepita"])]
    );
}

#[test]
fn endless_hungry_and_noisy_submissions_disturb_no_other() {
    let flying = |code: &str| RIGHT.replace("energia -= 10 + km", code);
    let sandbox = class(&[
        ("a/aves.wlk", &flying("(10 ** 12).times { n => energia = n }")),
        ("b/aves.wlk", &flying("var text = \"ab\" 40.times { n => text += text }")),
        ("c/aves.wlk", &flying("console.println(\"hola\") game.start() energia = console.readInt() - 13")),
        ("d/aves.wlk", RIGHT),
    ]);
    let before = files_under(&sandbox.path("entregas"), "");
    let passed: Vec<Value> =
        graded(&sandbox, "--timeout 1 --max-memory 8").iter().map(|it| it["passed"].clone()).collect();
    assert_eq!(passed, [2, 2, 2, 3]);
    assert_eq!(files_under(&sandbox.path("entregas"), ""), before);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_a_submission_is_not_followed() {
    let sandbox = class(&[("ana/aves.wlk", RIGHT), ("beto/notas.txt", "")]);
    std::os::unix::fs::symlink("../ana/aves.wlk", sandbox.path("entregas/beto/aves.wlk")).unwrap();
    std::os::unix::fs::symlink("../ana", sandbox.path("entregas/beto/src")).unwrap();
    let why = "aves.wlk: it is a link out of the submission; src: it is a link out of the submission";
    assert_eq!(row(&graded(&sandbox, "")[1]), json!([0, 0, 3, why]));
}

#[test]
fn feedback_is_neither_a_submission_nor_written_into_one() {
    let sandbox = class(&[("ana/aves.wlk", RIGHT)]);
    for _ in 0..2 {
        assert_eq!(graded(&sandbox, "--feedback entregas/devoluciones").len(), 1);
    }
    sandbox.wlk("grade entregas --tests catedra --feedback entregas/ana/x").exits(1).says("inside the submission");
    assert!(!sandbox.path("entregas/ana/x").exists());
}

#[test]
fn the_teachers_own_mistakes_stop_the_grading() {
    let sandbox = class(&[("ana/aves.wlk", RIGHT)]);
    sandbox.wlk("grade entregas --tests entregas").exits(1).says("there are no tests");
    sandbox.wlk("grade entrega --tests catedra").exits(1).says("there is entregas/");
    sandbox.write("catedra/aves.wtest", "test \"t\" {");
    sandbox.wlk("grade entregas --tests catedra").exits(1).says("aves.wtest:1");
}
