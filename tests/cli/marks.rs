//! `wlk grade`'s marks: none for nothing, points by a rubric, and feedback that a student can act on.

use serde_json::{Value, json};

use crate::grading::{RIGHT, class, graded, row};
use crate::sandbox::{Sandbox, repository};

const FIRST_RUBRIC: &str = include_str!("samples/rubric-1.toml");
const COACHES: &str = r#"
describe "pepon" {
  test "empieza" { assert.that(true) }
  test "come" { assert.that(true) }
  test "vuela" { assert.that(false) }
}
describe "milena" {
  test "todas o ninguna" { assert.that(true) }
  test "tiene aves" { assert.that(false) }
}
test "roque" {
  roque.ave(3)
  assert.equals(3, roque.ave())
}
"#;
const ROQUE: &str = "object roque { var ave = 1 method ave() = ave method setAve(otra) { ave = otra } }";

fn with_rubric(rubric: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = class(&[("ana/roque.wlk", ROQUE)]);
    sandbox.write("catedra/aves.wtest", format!("import roque.*\n{COACHES}"));
    sandbox.write("catedra/rubric.toml", rubric);
    sandbox
}

fn points(row: &Value) -> Value {
    json!([row["points"], row["maxPoints"], row["subtotals"]])
}

#[test]
fn a_message_that_is_not_understood_satisfies_only_a_test_that_asks_for_it_by_class() {
    let class_of_it = "new MessageNotUnderstoodException(message = \"milena does not understand ir()\")";
    let cases = [
        (false, "assert.throwsException { milena.ir() }".to_owned()),
        (false, "assert.throwsException { milena.delegar() }".to_owned()),
        (false, "self.falla { milena.ir() }".to_owned()),
        (false, "assert.throwsExceptionWithMessage(\"milena does not understand ir()\", { milena.ir() })".to_owned()),
        (false, "assert.throwsExceptionByComparing({ milena.ir() }, { e => e != null })".to_owned()),
        (false, "assert.that(try { milena.ir() } catch e : Exception { true })".to_owned()),
        (
            false,
            "assert.that(try { try { milena.ir() } catch e : DomainException { false } } catch e { true })".to_owned(),
        ),
        (
            false,
            format!("assert.throwsExceptionWithType({class_of_it}, {{ milena.ir() }}) self.falla {{ milena.ir() }}"),
        ),
        (true, format!("assert.throwsExceptionWithType({class_of_it}, {{ milena.ir() }})")),
        (true, format!("assert.throwsExceptionLike({class_of_it}, {{ milena.ir() }})")),
        (true, "assert.that(try { milena.ir() } catch e : MessageNotUnderstoodException { true })".to_owned()),
        (true, "assert.throwsException { milena.negarse() }".to_owned()),
    ];
    let milena = "object milena {
      method delegar() { 1.ir() }
      method negarse() { try { 1.ir() } catch e : Exception { self.error(\"no\") } }
    }";
    let sandbox = class(&[("ana/aves.wlk", milena)]);
    let tests: String = cases.iter().enumerate().map(|(n, (_, code))| format!("test \"{n}\" {{ {code} }}\n")).collect();
    let helper = "method falla(bloque) { assert.throwsException(bloque) }";
    sandbox.write("catedra/aves.wtest", format!("import aves.*\ndescribe \"d\" {{ {helper}\n{tests} }}"));
    for (test, (passes, code)) in graded(&sandbox, "")[0]["tests"].as_array().unwrap().iter().zip(&cases) {
        assert_eq!(test["status"], if *passes { "passed" } else { "errored" }, "{code}: {}", test["message"]);
    }
}

#[test]
fn an_empty_object_or_class_satisfies_no_script_and_no_test_that_makes_one() {
    let sandbox = class(&[("ana/aves.wlk", "object pepita {} class Ave {} class pepon {} object Nido {}")]);
    let sends = ["new Ave(energia = 0).volar(9)", "pepon.volar(9)", "new Nido().volar(9)"];
    let tests = sends.map(|code| format!("test \"{code}\" {{ assert.throwsException {{ {code} }} }}\n")).concat();
    sandbox.write("catedra/aves.wtest", format!("import aves.*\n{tests}"));
    let checks = ["volar", "Exception", "MessageNotUnderstood"].map(|it| format!("pepita.volar(9) // throws: {it}\n"));
    sandbox.write("catedra/guion.wlk", format!("import aves.*\n{}", checks.concat()));
    let tests = graded(&sandbox, "")[0]["tests"].clone();
    let statuses: Vec<&Value> = tests.as_array().unwrap().iter().map(|test| &test["status"]).collect();
    assert_eq!(statuses, ["errored", "errored", "errored", "errored", "errored", "passed"]);
}

#[test]
fn an_alias_for_a_message_that_no_test_sends_gets_a_warning() {
    let sandbox = with_rubric("[aliases]\nave = ['setAve']\navee = ['setAve']");
    let ran = sandbox.wlk("grade entregas --tests catedra").exits(0);
    ran.says("aliases for `avee`, which no test sends").never_says("`ave`, which");
}

#[test]
fn the_classrooms_solutions_get_full_marks_from_its_own_tests() {
    let (sandbox, examples) = (Sandbox::with(&[]), repository().join("examples"));
    for name in ["pepita", "hector", "jack"] {
        sandbox.wlk(&format!("init {name}/ana --example {name} --noGit")).exits(0);
        let ran = crate::sandbox::Ran::of(sandbox.command(&format!("grade {name} --tests")).arg(examples.join(name)));
        ran.exits(0).says("1 passes every test");
    }
}

#[test]
fn a_starter_that_nobody_touched_does_not_count() {
    let sandbox = class(&[]);
    sandbox.write("catedra/aves.wtest", crate::grading::TESTS.replace("import aves", "import example"));
    let starts = ["", "--lang es", "-g", "-g --lang es", "--lang es -n aves", "--lang es -n aves --noTest"];
    for (number, arguments) in starts.iter().enumerate() {
        sandbox.wlk(&format!("init entregas/{number} --noGit {arguments}")).exits(0);
        sandbox.write(format!("entregas/{number}/tp.wlk"), RIGHT);
    }
    sandbox.wlk("init entregas/nada --noGit --lang es").exits(0);
    let starter = sandbox.read("entregas/nada/example.wlk");
    sandbox.write("entregas/nada/example.wlk", format!("// Ana\n/* 2° B */{starter}").replace('\n', "\r\n"));
    sandbox.write("entregas/propio/aves.wlk", starter);

    let rows: Vec<Value> = graded(&sandbox, "").iter().map(row).collect();
    assert_eq!(rows[..starts.len()], vec![json!([3, 0, 0, null]); starts.len()]);
    let untouched = "example.wlk is just as `init` wrote it, so it doesn't count";
    assert_eq!(rows[starts.len()..], [json!([0, 0, 3, untouched]), json!([2, 1, 0, null])]);
}

#[test]
fn a_failing_row_tells_of_a_definition_that_the_tests_never_reach() {
    let sandbox = class(&[("ana/aves.wlk", "object pepita { }"), ("ana/tp.wlk", RIGHT)]);
    let note = "tp.wlk defines pepita too, but the tests use the one in aves.wlk";
    assert_eq!(graded(&sandbox, "")[0]["notes"], json!([note]));
}

#[test]
fn a_test_draws_the_same_numbers_for_everyone_every_time() {
    let sandbox = class(&[("ana/aves.wlk", RIGHT), ("beto/aves.wlk", &format!("{RIGHT}const dado = 1.randomUpTo(6)"))]);
    sandbox.write("catedra/aves.wtest", "import aves.*\ntest \"t\" { assert.fail(0.randomUpTo(1000).toString()) }");
    let draws = |arguments| -> Vec<Value> {
        graded(&sandbox, arguments).iter().map(|it| it["tests"][0]["message"].clone()).collect()
    };
    let first = draws("");
    assert_eq!((&first[0], &first), (&first[1], &draws("")));
    assert_ne!(first, draws("--seed 7"));
}

#[test]
fn a_key_is_shared_by_its_tests_the_others_are_worth_one_and_a_used_alias_is_noted() {
    let sandbox = with_rubric(FIRST_RUBRIC);
    let ana = &graded(&sandbox, "--feedback fb")[0];
    assert_eq!(points(ana), json!([5, 7, {"pepon": 2, "milena.todas o ninguna": 2}]));
    assert_eq!(ana["notes"], json!(["`setAve` was taken for `ave`"]));
    assert!(sandbox.read("fb/ana.txt").contains("Points: 5 of 7.\n  pepon: 2 of 3\n"));
    let csv = sandbox.wlk("grade entregas --tests catedra --format csv").exits(0);
    csv.says(",failures,student,points,maxPoints,pepon,milena.todas o ninguna\r\n").says(",ana,5,7,2,2\r\n");
    sandbox.wlk("grade entregas --tests catedra/aves.wtest").exits(0).says("Points").says(" 5/7\n");
}

#[test]
fn without_a_rubric_each_test_is_worth_one_and_no_name_has_aliases() {
    assert_eq!(points(&graded(&with_rubric(""), "")[0]), json!([3, 6, {}]));
    with_rubric("").wlk("grade entregas --tests catedra").exits(0).says("each test is worth 1");
}

#[test]
fn keys_may_overlap_be_fractions_and_be_written_as_people_do() {
    let rubric = "[points]\r\nmilena = 1\r\nmilena.\"todas\u{a0}o ninguna\" = 0.5\r\npepon = 1\r\nvuela = 0\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{rubric}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let overlapping = rubric.replace("milena.\"", "\"milena.");
    let subtotals = json!({"milena": 0.5, "milena.todas o ninguna": 0.5, "pepon": 0.67, "vuela": 0});
    assert_eq!(points(&graded(&with_rubric(overlapping), "")[0]), json!([1.67, 3.5, subtotals]));
    // TOML takes no key for both a number and a table.
    with_rubric(utf16).wlk("grade entregas --tests catedra").exits(1).says("rubric.toml:3: `milena.");
    assert_eq!(graded(&with_rubric("[points]\npepon.come = 4"), "")[0]["subtotals"], json!({"pepon.come": 4}));
}

#[test]
fn a_mistake_in_the_rubric_stops_the_grading_and_has_its_line() {
    let cases = [
        ("[points]\n\npepón = 1", "rubric.toml:3: `pepón = 1` can't be read"),
        ("[points]\n\"pepom\" = 1", ":2: \"pepom\" names no describe and no test: did you mean \"pepon\"?"),
        ("[points]\npepon = 1,5", ":2: `pepon = 1,5` can't be read"),
        ("[points]\npepon = \"3\"", ":2: the points of \"pepon\" must be a number"),
        ("[points]\npepon = -1", "must be a number"),
        ("[points]\npepon = nan", "must be a number"),
        ("[puntos]\npepon = 1", ":1: \"puntos\" means nothing here"),
        ("[aliases]\nave = [\"setAve(x)\"]", ":2: an alias is written with bare names"),
        ("version = 2", "only reads version 1"),
    ];
    for (rubric, complaint) in cases {
        assert_eq!(with_rubric(rubric).wlk("grade entregas --tests catedra").exits(1).says(complaint).stdout, "");
    }
    let sandbox = class(&[("ana/aves.wlk", RIGHT)]);
    sandbox.write("catedra/rubric.toml.txt", "");
    sandbox.wlk("grade entregas --tests catedra").exits(0).says("rubric.toml.txt isn't used");
}

#[test]
fn feedback_quotes_lint_and_never_has_the_student_change_the_test() {
    let slips = RIGHT.replace("volar", "volarr").replace("var property", "var sobra = 1\n  var property");
    let sandbox = class(&[("ana/aves.wlk", &slips), ("ana/aves.wtest", crate::grading::TESTS)]);
    graded(&sandbox, "--feedback fb");
    let feedback = sandbox.read("fb/ana.txt");
    assert!(feedback.contains("name it `volar` in") && feedback.contains("`sobra` is never used"), "{feedback}");
    assert!(!feedback.contains("pepita.volarr(") && !feedback.contains("Did you mean"), "{feedback}");
}

#[test]
fn feedback_replaces_earlier_feedback_and_keeps_a_teachers_own_file() {
    let sandbox = class(&[("ana/aves.wlk", RIGHT), ("beto/aves.wlk", RIGHT), ("caro/aves.wlk", RIGHT)]);
    let own = "Ana: hablar del recuperatorio.\n\nTests passed: pocos.\n";
    sandbox.write("fb/ana.txt", own);
    sandbox.write("fb/beto.txt", "beto\n\nTests passed: 1 of 2 (50%).\n\n✗ pepita › vuela\n");
    sandbox.write("fb/caro.txt", "caro\r\n\r\nTests que pasan: 0 de 2 (0%).\r\n");
    for _ in 0..2 {
        let ran = sandbox.wlk("grade entregas --tests catedra --feedback fb").exits(0);
        ran.says("ana.txt isn't feedback from wlk, so it was kept").never_says("beto.txt").never_says("caro.txt");
    }
    assert_eq!(sandbox.read("fb/ana.txt"), own);
    assert!(["fb/beto.txt", "fb/caro.txt"].iter().all(|file| sandbox.read(file).contains("3 of 3")));
}
