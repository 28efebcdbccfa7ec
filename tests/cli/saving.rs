//! `:save`, whose scripts have to pass.

use crate::sandbox::Sandbox;

/// Saves some entries, checks that the script passes with any luck and in either language, and answers its body.
#[track_caller]
fn saved_in(sandbox: &Sandbox, arguments: &str, entries: &str) -> String {
    sandbox.wlk_reading(arguments, &format!("{entries}\n:save clase\n")).exits(0).says("Wrote clase.wlk");
    for options in ["--seed 1 --lang en", "--seed 2 --lang es", "--seed 3"] {
        sandbox.wlk(&format!("test clase.wlk {options}")).exits(0);
    }
    let lines = sandbox.read("clase.wlk").lines().skip(1).map(squeezed).collect::<Vec<_>>();
    lines.join("\n").trim().to_owned()
}

fn squeezed(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(entries: &str, script: &str) {
    let script: Vec<String> = script.lines().map(squeezed).collect();
    assert_eq!(saved_in(&Sandbox::with(&[]), "", entries), script.join("\n"));
}

#[test]
fn results_become_expectations() {
    check(
        "pepita.volar(3)\npepita.energia() // => 0\n:trace milena.movilizar(6)\n:inspect pepon\n\"a\\nb\"\n1 / 0",
        "pepita.volar(3)
        pepita.energia() // => 87
        milena.movilizar(6) // throws: pepon no puede volar 6 km
        \"a\\nb\" // => \"a\\nb\"
        1 / 0 // throws: EvaluationError",
    );
}

#[test]
fn what_never_ran_or_was_undone_is_not_saved() {
    check(
        "const a = 1\nconst a = 1 / 0\n3 ==== 3\npepta\npepita.volar(1)\npepita.energia()\n:undo\n2; [].first(); 3\na",
        &format!(
            "const a = 1\n1 / 0 // throws: EvaluationError\n2\n[].first() // throws: {}\na // => 1",
            empty_list_message()
        ),
    );
}

fn empty_list_message() -> String {
    let ran = Sandbox::with(&[]).wlk_reading("", "[].first()");
    ran.stdout.lines().next().unwrap().split_once(": ").unwrap().1.to_owned()
}

#[test]
fn a_script_with_no_results_does_not_break_the_project_that_it_is_in() {
    let sandbox = Sandbox::with(&[("package.json", "{}")]);
    saved_in(&sandbox, "", "pepita.volar(3)");
    sandbox.wlk("lint").exits(0);
    sandbox.wlk("test").exits(0).says("clase.wlk");
}

#[test]
fn entries_do_not_run_into_each_other() {
    check(
        "var n = 5\n-3\nn = n\n(1 + 2) * 2\npepita.volar(1)\n{ 7 }.apply()",
        "var n = 5;\n-3 // => -3\nn = n;\n(1 + 2) * 2 // => 6\npepita.volar(1);\n{ 7 }.apply() // => 7",
    );
}

#[test]
fn definitions_shadow_and_look_ahead_as_they_did() {
    check(
        "object a { const property other = b }\nobject b { method m() = 1 }\na.other().m()\nobject b { method m() = 2 }\nb.m()",
        "object a { const property other = b }
        object b { method m() = 1 }
        a.other().m() // => 1
        object b { method m() = 2 }
        b.m() // => 2",
    );
}

#[test]
fn a_classroom_name_that_was_used_and_then_taken_still_passes() {
    let script = saved_in(&Sandbox::with(&[]), "", "pepita.volar(3)\nobject pepita { method m() = 1 }\npepita.m()");
    assert!(script.ends_with("pepita.m() // => 1"), "{script}");
}

#[test]
fn what_depends_on_chance_or_on_the_date_is_not_expected() {
    let entries = "const die = (1..6).anyOne()\ndie == 6\ndie > 0\n[1, 1].anyOne()\n1 / (die - 1)
        const today = new Date()\ntoday.year()\npepita.energia()";
    let script = saved_in(&Sandbox::with(&[]), "", entries);
    let expected: Vec<&str> = script.lines().filter(|line| line.contains("// =>")).collect();
    assert_eq!(expected, ["die > 0 // => true", "pepita.energia() // => 100"], "{script}");
    assert!(script.contains("// Left out: 1 / (die - 1)"), "{script}");
}

#[test]
fn code_that_a_file_would_refuse_is_left_out_with_what_needs_it() {
    check(
        "object a {\n method m() = 1\n method n() = nobody\n}\na.m()\ntest \"t\" { assert.that(false) }\n2",
        "// Left out: object a {
        // method m() = 1
        // method n() = nobody
        // }
        // Left out: a.m() // this time: 1
        // Left out: test \"t\" { assert.that(false) }
        2 // => 2",
    );
}

#[test]
fn a_files_names_are_imported() {
    let sandbox = Sandbox::with(&[
        ("package.json", "{}"),
        ("src/mis-aves.wlk", "import comida.mijo\nobject lola { method plato() = mijo }"),
        ("src/comida.wlk", "object mijo {}"),
        ("src/nidos.wlk", "const huevos = 3"),
    ]);
    let script = saved_in(&sandbox, "repl src/mis-aves.wlk", "lola.plato() == mijo\nimport nidos.huevos\nhuevos");
    let imports = "import src.mis-aves.*\nimport src.comida.mijo\nimport src.nidos.huevos";
    assert_eq!(script, format!("{imports}\n\nlola.plato() == mijo // => true\nhuevos // => 3"));
}

#[test]
fn a_script_saved_outside_its_project_is_told_how_to_run() {
    let sandbox = Sandbox::with(&[("tp/aves.wlk", "object lola {}")]);
    sandbox.wlk_reading("repl tp/aves.wlk", "lola\n:save clase.wlk").says("wlk test -p ");
    sandbox.wlk("test -p tp clase.wlk").exits(0).says("1 passed");
}

#[test]
fn a_file_is_replaced_only_when_asked() {
    let sandbox = Sandbox::with(&[("mine.wlk", "precious"), ("notes.txt", "precious")]);
    let input = "1\n:save mine.wlk\n:save mine\n:save! notes.txt\n:save nowhere/a.wlk\n:save\n";
    let ran = sandbox.wlk_reading("", input).exits(0).says("`:save! mine.wlk`");
    assert_eq!(ran.stdout.matches("✗ CommandError").count(), 5);
    assert_eq!([sandbox.read("mine.wlk"), sandbox.read("notes.txt")], ["precious"; 2]);
    sandbox.wlk_reading("", "1\n:save! mine.wlk\n:save \"mi clase.wlk\"").says("wlk test \"mi clase.wlk\"");
    assert!(sandbox.read("mine.wlk").ends_with("1   // => 1\n"));
}
