//! `wlk test` on projects: the report, filters, formats, validation and limits.

use serde_json::{Value, json};

use crate::pty::{self, CTRL_C, Terminal};
use crate::sandbox::{Sandbox, without_timing};

const AVES: &str = r#"object pepita {
  var property energia = 100
  method volar(km) {
    if (km > 50) self.error("no puede volar " + km + " km")
    energia -= 10 + km
  }
}
object roque {
  method mover(ave, km) { ave.volar(km) }
}
"#;

const TESTS: &str = r#"import src.aves.*

describe "pepita" {
  test "empieza con 100" { assert.equals(100, pepita.energia()) }
  test "vuela" {
    pepita.volar(3)
    assert.equals(90, pepita.energia())
  }
}

describe "roque" {
  test "vuela" {
    [5, 60].forEach { km => roque.mover(pepita, km) }
    assert.equals(15, pepita.energia())
  }
}
"#;

const ENDLESS: &str = "(10 ** 12).times { n => try { n.abs() } catch e { e.message() } }";

fn project() -> Sandbox {
    let other = "test \"suelto\" { assert.that(true) }";
    Sandbox::with(&[("src/aves.wlk", AVES), ("tests/aves.wtest", TESTS), ("otro.wtest", other)])
}

/// The tests that a command line runs, as `describe.name`.
fn chosen(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let name = |test: &Value| format!("{}.{}", test["describe"].as_str().unwrap_or(""), test["name"].as_str().unwrap());
    sandbox.wlk(&format!("test --format json {arguments}")).json()["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(name)
        .collect()
}

#[test]
fn the_report_groups_tests_and_draws_each_failure() {
    let [english, spanish] = ["en", "es"].map(|language| project().wlk(&format!("test --lang {language}")).exits(2));
    insta::assert_snapshot!(format!("{}\n\n{}", without_timing(&english.all()), without_timing(&spanish.all())));
}

#[test]
fn values_that_print_alike_are_told_apart() {
    let tests = "test \"a\" { assert.equals((1..40).asList(), (1..40).map { n => if (n == 30) 0 else n }) }
                 test \"b\" { assert.equals(new Object(), new Object()) }";
    Sandbox::with(&[("a.wtest", tests)]).wlk("test").exits(2).says("29, 30, 31").says("29, 0, 31").says("print alike");
}

#[test]
fn json_tells_failed_from_errored() {
    let document = project().wlk("test --format json").exits(2).json();
    assert_eq!([&document["passed"], &document["failed"], &document["errored"]], [2, 1, 1]);
    assert_eq!(
        document["tests"][0],
        json!({"file": "otro.wtest", "describe": null, "name": "suelto", "status": "passed", "message": null, "line": 1})
    );
    let ending = |index: usize| ["file", "status", "message"].map(|field| document["tests"][index][field].clone());
    assert_eq!(ending(2), ["tests/aves.wtest", "failed", "Expected <90> but found <87>"]);
    assert_eq!(ending(3), ["tests/aves.wtest", "errored", "no puede volar 60 km"]);
}

#[test]
fn with_a_document_on_standard_output_the_program_prints_to_standard_error() {
    let sandbox = Sandbox::with(&[("a.wtest", "test \"t\" { console.println(\"hola\") assert.that(true) }")]);
    let ran = sandbox.wlk("test --format json").exits(0);
    assert_eq!((ran.json()["passed"].as_u64(), ran.stderr.as_str()), (Some(1), "hola\n"));
    assert_eq!(sandbox.wlk("test --format junit").stderr, "hola\n");
}

#[test]
fn what_users_wrote_stays_text_in_xml_and_on_the_screen() {
    let sandbox =
        Sandbox::with(&[("a.wtest", r#"describe "<a&b>" { test "'t'" { assert.fail("]]>\u001b[2J\u0000") } }"#)]);
    sandbox.wlk("test").exits(2).says("]]>␛[2J␀").never_says("\x1b");
    let xml = sandbox.wlk("test --format junit").exits(2).never_says("\x1b").never_says("]]>");
    xml.says(r#"<testsuite name="a.wtest" tests="1" failures="1" errors="0" time=""#)
        .says(r#"classname="a.&lt;a&amp;b&gt;""#)
        .says(r#"<failure message="]]&gt;␛[2J␀" type="AssertionException">"#);
}

#[test]
fn junit_times_each_test_and_shows_what_kept_tests_from_running() {
    let timed = project().wlk("test --format junit").stdout;
    let elements: Vec<&str> = timed.lines().filter(|line| line.contains("<test")).collect();
    assert!(elements.len() > 3 && elements.iter().all(|line| line.contains(" time=\"")), "{timed}");

    let sandbox = Sandbox::with(&[("a.wtest", "test \"t\" { assert.that(nadie.esta()) }")]);
    let unlinked = sandbox.wlk("test --format junit").exits(1).says(r#"<testsuites tests="1" failures="0" errors="1""#);
    unlinked.says(r#"<testcase name="a.wtest:1:24" classname="loading""#).says(r#"type="missingReference">"#);
    sandbox.write("a.wtest", "const x = [].first()\ntest \"t\" { assert.that(true) }");
    sandbox.wlk("test --format junit").exits(1).says(r#"classname="setting up""#).says("<error ");
}

#[test]
fn an_expectation_holds_however_its_accents_and_spaces_are_encoded() {
    let script = |code: &str, comment: &str| {
        format!("\"{code}\" // => \"{comment}\"\npepita.error(\"{code}\") // throws: {comment}\n")
    };
    let (plain, pasted) = ("no está acá", "no\u{a0}esta\u{301}\u{202f}aca\u{301}");
    let sandbox = Sandbox::with(&[("a.wlk", &(script(plain, pasted) + &script(pasted, plain)))]);
    sandbox.wlk("test").exits(0).says("4 passed");
    sandbox.write("a.wlk", script(plain, "no esta aca"));
    sandbox.wlk("test").exits(2).says("0 passed");
}

#[test]
fn filters_and_paths_choose_tests() {
    let sandbox = project();
    assert_eq!(chosen(&sandbox, "vuela"), ["pepita.vuela", "roque.vuela"]);
    assert_eq!(chosen(&sandbox, r#"'aves."pepita"."vu'"#), ["pepita.vuela"]);
    assert_eq!(chosen(&sandbox, "-d roque"), ["roque.vuela"]);
    assert_eq!(chosen(&sandbox, "''"), chosen(&sandbox, ""));
    assert_eq!(chosen(&sandbox, "'' -d roque"), ["roque.vuela"]);
    assert_eq!(chosen(&sandbox, "-f otro.wtest"), [".suelto"]);
    for file in ["aves.wtest", "aves", "tests/aves.wtest", "tests.aves"] {
        assert_eq!(chosen(&sandbox, &format!("-f {file} -d pepita -t vuela")), ["pepita.vuela"]);
    }
    assert_eq!(chosen(&sandbox, "otro.wtest"), [".suelto"]);
    assert_eq!(chosen(&sandbox, "tests").len(), 3);
    assert_eq!(chosen(&sandbox, "-p . tests/aves.wtest").len(), 3);
    sandbox.write("package.json", "{}");
    assert_eq!(chosen(&sandbox, "tests/aves.wtest").len(), 3);
}

#[test]
fn what_is_missing_gets_one_line_that_lists_what_there_is() {
    let sandbox = project();
    let line = |arguments| sandbox.wlk(arguments).exits(1).all();
    assert_eq!(line("test -d roqe"), "error: no test matches \"roqe\": there is \"roque\", \"pepita\"\n");
    assert_eq!(line("test -d roque -t come"), "error: no test matches \"come\": there is \"vuela\"\n");
    assert_eq!(line("test otra.wtest"), "error: there is no file otra.wtest: there is otro.wtest, src/, tests/\n");
    assert_eq!(line("test -p nada"), "error: there is no folder nada: there is src/, tests/\n");
    assert_eq!(sandbox.wlk("test nada --format json").exits(1).json()["tests"], json!([]));
}

#[test]
fn a_project_without_tests_says_so_and_succeeds() {
    Sandbox::with(&[("aves.wlk", AVES)]).wlk("test").exits(0).says("There are no tests");
}

#[test]
fn the_first_test_marked_only_runs_alone() {
    let sandbox = project();
    sandbox.write("z.wtest", "only test \"uno\" { assert.that(true) }\nonly test \"dos\" { assert.that(false) }");
    assert_eq!(chosen(&sandbox, "--skipValidations"), [".uno"]);
    sandbox.wlk("test --skipValidations").exits(0).says("`only` left out 5 tests");
}

#[test]
fn errors_stop_the_tests_unless_validations_are_skipped() {
    let sandbox = project();
    sandbox.write("roto.wlk", "object roto { method m() = nadie }");
    sandbox.wlk("test suelto").exits(1).says("roto.wlk:1").says("--skipValidations").never_says("passed");
    assert_eq!(sandbox.wlk("test --format json").exits(1).json()["problems"][0]["code"], "missingReference");
    sandbox.wlk("test suelto --skipValidations").exits(0).says("roto.wlk:1").says("1 passed");
}

#[test]
fn warnings_take_one_line_unless_they_are_asked_for() {
    let sandbox = project();
    sandbox.write("feo.wlk", "class uno {}\nclass dos {}");
    assert_eq!(sandbox.wlk("test suelto").exits(0).stderr, "! 2 warnings: see `wlk lint`\n");
    sandbox.wlk("test suelto -v").exits(0).says("nameShouldBeginWithUppercase");
    sandbox.wlk("lint").exits(0).says("! 2 warnings in 4 files");
}

#[test]
fn a_world_that_cannot_be_set_up_stops_the_tests_unless_validations_are_skipped() {
    let sandbox = project();
    sandbox.write("roto.wlk", "const cuenta = [].first()");
    sandbox.wlk("test suelto").exits(1).says("roto.wlk:1").never_says("passed");
    sandbox.wlk("test suelto --skipValidations").exits(0).says("roto.wlk:1").says("1 passed");
}

#[test]
fn a_misspelt_message_that_passes_for_the_expected_exception_is_shown() {
    let sandbox = project();
    sandbox
        .write("a.wtest", "import src.aves.*\ntest \"no\" { assert.throwsException { [pepita].first().volra(99) } }");
    sandbox.wlk("test -f a").exits(0).says("✓ no\nwarning: MessageNotUnderstoodException").says("volra");
}

#[test]
fn a_runaway_test_ends_alone() {
    let tests = format!(
        "test \"time\" {{ {ENDLESS} }}
         test \"memory\" {{ var text = \"ab\" 40.times {{ n => text += text }} }}
         test \"next\" {{ assert.that(true) }}"
    );
    let sandbox = Sandbox::with(&[("a.wtest", &tests)]);
    sandbox.wlk("test -t time --timeout 0.05").exits(2).says("still running after 0.05 s").says("a.wtest:1");
    let document = sandbox.wlk("test --timeout 1 --max-memory 8 --format json").exits(2).json();
    assert_eq!([0, 1, 2].map(|index| document["tests"][index]["status"].clone()), ["errored", "errored", "passed"]);
    assert_eq!(document["tests"][1]["message"], "it needs more than 8 MB of memory");
}

#[test]
fn ctrl_c_says_where_the_test_was_and_runs_no_more() {
    let tests = format!("test \"a\" {{ console.println(\"going\") {ENDLESS} }}\ntest \"b\" {{ assert.that(true) }}");
    let sandbox = Sandbox::with(&[("a.wtest", &tests)]);
    let mut terminal = Terminal::start(pty::command(sandbox.root(), &["test", "--timeout", "0"]), 80, 24);
    terminal.wait_for("going");
    terminal.send(CTRL_C);
    assert!(terminal.wait_for("0 passed, 1 errored").contains("a.wtest:1"));
    assert_eq!(terminal.finish(), 130);
}

#[test]
fn a_seeded_test_draws_the_same_alone_as_among_others() {
    let test = |name| format!("test \"{name}\" {{ assert.fail(0.randomUpTo(1000000).toString()) }}\n");
    let sandbox = Sandbox::with(&[("a.wtest", &(test("a") + &test("b")))]);
    let last = |arguments| {
        let document = sandbox.wlk(&format!("test --format json {arguments}")).json();
        document["tests"].as_array().unwrap().last().unwrap()["message"].clone()
    };
    assert_eq!(last("--seed 1"), last("--seed 1 -t b"));
    assert_ne!(last("--seed 1"), last("--seed 2"));
}

#[test]
fn two_thousand_tests_each_get_a_fresh_world() {
    let test = |n| format!("test \"{n}\" {{ pepita.volar(3) assert.equals(87, pepita.energia()) }}\n");
    let tests = format!("import aves.*\n{}", (0..2000).map(test).collect::<String>());
    Sandbox::with(&[("aves.wlk", AVES), ("aves.wtest", &tests)]).wlk("test").exits(0).says("2000 passed");
}

#[test]
fn watching_runs_again_at_each_save_even_of_a_broken_file() {
    let sandbox = Sandbox::with(&[("a.wtest", "test \"t\" { assert.equals(1, 2) }")]);
    let mut terminal = Terminal::start(pty::command(sandbox.root(), &["test", "--watch"]), 80, 24);
    terminal.wait_for("1 failed");
    sandbox.write("a.wtest", "test \"t\" {");
    terminal.wait_for("1 error");
    sandbox.write("a.wtest", "test \"t\" { assert.equals(1, 1) }");
    terminal.wait_until("a pass", |screen| ["1 passed", "Waiting"].iter().all(|it| screen.contents().contains(it)));
    terminal.send(CTRL_C);
    assert_eq!(terminal.finish(), 130);
}

#[test]
fn collections_that_differ_are_shown_with_their_elements() {
    let tests = "test \"a\" { assert.equals([1, 2, 3], [1, 2]) }\ntest \"b\" { assert.equals([\"x\"], #{\"x\"}) }";
    let sandbox = Sandbox::with(&[("a.wtest", tests)]);
    let ran = sandbox.wlk("test");
    ran.exits(2)
        .says("expected: [1, 2, 3]\n      actual: [1, 2]\n")
        .says("expected: [\"x\"]\n      actual: #{\"x\"}\n");
}

#[test]
fn a_string_expected_without_its_quotes_is_told_so() {
    Sandbox::with(&[("a.wlk", "\"hola\" // => hola")]).wlk("test").exits(2).says("in quotes");
}

#[test]
fn a_test_that_waits_for_a_line_obeys_the_timeout() {
    let tests = r#"test "reads" { assert.equals("uno", console.readLine()) }
        test "waits" { console.readLine() }
        test "goes on" { assert.that(true) }"#;
    let sandbox = Sandbox::with(&[("a.wtest", tests)]);
    let (input, mut typed) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut typed, b"uno\n").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wlk"));
    command.args(["test", "--timeout", "2", "--lang", "en"]).current_dir(sandbox.root()).stdin(input);
    let report = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(report.contains("2 passed, 1 errored") && report.contains("still running after 2 s"), "{report}");
}

#[test]
fn long_names_and_lines_with_emoji_are_clipped_like_any_other() {
    let hearts = "❤️".repeat(60);
    let test = format!("test \"{hearts}\" {{ assert.that(false) }}");
    Sandbox::with(&[("a.wtest", &test)]).wlk("test").exits(2).says("1 failed");
}
