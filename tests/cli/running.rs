//! Scripts under `wlk test` and `wlk run`, and programs under `wlk run`.

use serde_json::Value;

use crate::sandbox::{Ran, Sandbox, without_timing};

const FAULTY: &str = r#"pepita.volar(3)
pepita.energia()       // => 88
pepita.volar(1)        // => 76
pepita.volar(1)        // throws: no puede
milena.movilizar(99)   // throws: sin nafta
milena.movilizar(99)   // => true
console.println("fin")
"#;

fn statuses(script: &str, arguments: &str) -> Vec<String> {
    let document = Sandbox::with(&[("a.wlk", script)]).wlk(&format!("test a.wlk --format json {arguments}")).json();
    let status = |test: &Value| format!("{} {}", test["line"], test["status"].as_str().unwrap());
    document["tests"].as_array().unwrap().iter().map(status).collect()
}

#[test]
fn an_editor_can_ask_for_a_failure_without_its_status() {
    let sandbox = Sandbox::with(&[("a.wlk", "2 * 3 // => 5")]);
    Ran::of(sandbox.command("run a.wlk").env("WLK_EXIT_ZERO", "1")).exits(0).says("1 failed");
    Ran::of(sandbox.command("run a.wlk").env("WLK_EXIT_ZERO", "0")).exits(2).says("1 failed");
}

#[test]
fn expectations_assertions_and_test_blocks_are_the_tests_of_a_script() {
    let script = r#"pepita.volar(3)
        pepita.energia()     // => 87
        milena.movilizar(6)  // throws: no puede volar
        milena.movilizar(6)  // throws: DomainException
        test "aparte" { pepita.volar(3) assert.equals(74, pepita.energia()) }
        assert.equals(87, pepita.energia())
        "a\nb"               // => "a\nb"
        [].first()
        pepita.volar(0)      // =>
        assert.that(false)"#;
    let expected =
        ["2 passed", "3 passed", "4 passed", "5 passed", "6 passed", "7 passed", "8 errored", "9 passed", "10 failed"];
    assert_eq!(statuses(script, ""), expected);
    assert_eq!(statuses(script, "-t aparte"), ["5 passed"]);
}

#[test]
fn an_unmet_expectation_shows_its_line_and_both_values() {
    let sandbox = Sandbox::with(&[("a.wlk", FAULTY)]);
    let [english, spanish] =
        ["en", "es"].map(|language| sandbox.wlk(&format!("test --lang {language}")).exits(2).stdout);
    insta::assert_snapshot!(format!("{}\n\n{}", without_timing(&english), without_timing(&spanish)));
}

#[test]
fn a_wrong_statement_raises_as_at_the_prompt_and_only_lint_tells_it_beforehand() {
    let sandbox = Sandbox::with(&[
        ("a.wlk", "pepita.cantar() // throws: MessageNotUnderstood\nnadie.volar() // throws: nadie"),
        ("b.wlk", "console.println(1)\npepita.cantar()"),
        ("c.wlk", "console.println(1)\nnadie.volar()"),
        ("d.wlk", "pepita.volar(3 +) // throws: EvaluationError"),
    ]);
    sandbox.wlk("test a.wlk").exits(0).says("2 passed");
    sandbox.wlk("lint a.wlk").exits(0).says("No problems");
    assert_eq!(sandbox.wlk("run b.wlk").exits(21).says("MessageNotUnderstoodException").stdout, "1\n");
    sandbox.wlk("lint b.wlk").exits(1);
    assert_eq!(sandbox.wlk("run c.wlk").exits(1).stdout, "");
    sandbox.wlk("test d.wlk").exits(1);
}

#[test]
fn running_out_of_time_is_no_exception_to_expect() {
    assert_eq!(statuses("(10 ** 12).times { n => n.abs() } // throws: OutOfTime", "--timeout 0.05"), ["1 errored"]);
}

#[test]
fn under_run_an_unmet_expectation_goes_on_and_an_uncaught_exception_does_not() {
    let sandbox = Sandbox::with(&[("a.wlk", FAULTY), ("b.wlk", "1 + 1 // => 3\nconsole.println(\"fin\")")]);
    assert_eq!(sandbox.wlk("run a.wlk").exits(21).says("a.wlk:2").says("a.wlk:6").stdout, "");
    assert_eq!(sandbox.wlk("run b.wlk").exits(2).says("expected 3, but it gave 2").stdout, "fin\n");
    assert_eq!(sandbox.wlk("run b.wlk --format json").exits(2).json()["failed"], 1);
}

#[test]
fn each_script_starts_on_a_fresh_world() {
    let script = "import caja.*\ncaja.monedas(caja.monedas() + 1)\npepita.volar(3)\n[caja.monedas(), pepita.energia()] // => [1, 87]";
    let sandbox = Sandbox::with(&[
        ("caja.wlk", "object caja { var property monedas = 0 }"),
        ("a.wlk", script),
        ("b.wlk", script),
    ]);
    sandbox.wlk("test").exits(0).says("2 passed");
}

#[test]
fn only_scripts_see_the_classroom_and_only_for_names_that_they_lack() {
    let sandbox = Sandbox::with(&[
        ("aves.wlk", "object pepita { method energia() = 5 }"),
        ("a.wlk", "import aves.*\npepita.energia() // => 5\npepon.energia() // => 30"),
    ]);
    sandbox.wlk("test").exits(0).says("2 passed");
    sandbox.write("b.wtest", "test \"t\" { assert.equals(30, pepon.energia()) }");
    sandbox.wlk("test").exits(1).says("missingReference");
}

#[test]
fn a_script_is_stopped_only_by_the_files_that_it_refers_to() {
    let sandbox = Sandbox::with(&[
        ("src/aves.wlk", "object ave { method canto() = \"pío\" }"),
        ("roto.wlk", "object {{{"),
        ("ruidoso.wlk", "const eco = [].first()"),
        ("a.wlk", "import src.aves.*\nconsole.println(ave.canto())"),
        ("b.wlk", "import roto.*\nconsole.println(1)"),
    ]);
    assert_eq!(sandbox.wlk("run a.wlk").exits(0).all(), "pío\n");
    sandbox.wlk("lint a.wlk").exits(0);
    sandbox.wlk("run b.wlk").exits(1).says("roto.wlk:1");
}

#[test]
fn traces_go_under_their_tests_and_never_into_a_document() {
    let sandbox = Sandbox::with(&[
        ("a.wlk", "pepita.comer(alpiste)\npepita.energia() // => 120"),
        ("m.wpgm", "object o { method dos() = 2 }\nprogram p { console.println(o.dos()) }"),
    ]);
    let meal = "pepita.comer(alpiste)\n├─ alpiste.energiaQueAporta() → 20\n└─ energia: 100 → 120\n";
    assert_eq!(sandbox.wlk("run a.wlk --trace").exits(0).stdout, format!("{meal}pepita.energia() → 120\n"));
    assert_eq!(sandbox.wlk("run m.p --trace").exits(0).stdout, "2\no.dos() → 2\n");
    sandbox.wlk("test --trace").exits(0).says("  ✓ pepita.energia() // => 120\n    pepita.energia() → 120\n");
    for command in ["test", "run a.wlk"] {
        assert_eq!(sandbox.wlk(&format!("{command} --trace --format json")).says("100 → 120").json()["passed"], 1);
    }
}

fn programs() -> Sandbox {
    Sandbox::with(&[
        ("tp/package.json", "{}"),
        ("tp/nombres.wlk", "object saludo { method para(nombre) = \"hola \" + nombre }"),
        ("tp/src/main.wpgm", "import nombres.*\nprogram hola { console.println(saludo.para(console.readLine())) }"),
        ("tp/otro.wpgm", "program falla { throw new DomainException(message = \"uy\") }"),
    ])
}

#[test]
fn a_program_is_found_by_its_name_or_by_its_file() {
    for target in [
        "-p tp src.main.hola",
        "-p tp hola",
        "-p tp \"'main.hola'\"",
        "tp/src/main.wpgm",
        "-p tp src/main.wpgm",
        "tp/src",
    ] {
        assert_eq!(programs().wlk_reading(&format!("run {target}"), "Ñata\r\n").exits(0).all(), "hola Ñata\n");
    }
}

#[test]
fn a_program_may_be_inside_a_package() {
    let sandbox = Sandbox::with(&[("m.wpgm", "package p { const uno = 1 program q { console.println(uno) } }")]);
    assert_eq!(sandbox.wlk("run m.p.q --skipValidations").exits(0).stdout, "1\n");
}

#[test]
fn an_uncaught_exception_exits_21() {
    programs().wlk("run -p tp otro.falla").exits(21).says("DomainException: uy").says("otro.wpgm:1");
}

#[test]
fn a_missing_program_lists_those_that_exist() {
    let line = |arguments| programs().wlk(arguments).exits(1).all();
    assert_eq!(
        line("run -p tp main.chau"),
        "error: there is no program main.chau: there is otro.falla, src.main.hola\n"
    );
    assert_eq!(line("run -p tp"), "error: say which program to run: there is otro.falla, src.main.hola\n");
}

#[test]
fn a_screenshot_never_lands_on_a_file_of_another_kind() {
    let sandbox = programs();
    sandbox.wlk("run -p tp hola --headless --screenshot tp/nombres.wlk").exits(1).says(".png");
    assert!(sandbox.read("tp/nombres.wlk").starts_with("object"));
}
