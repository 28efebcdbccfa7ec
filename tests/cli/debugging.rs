//! `:why`, the debugger at the prompt, and `wlk test --debug`.

use crate::sandbox::{Ran, Sandbox};

pub const BIRDS: &str = "object pepita {
  var energia = 100
  const property comidas = []

  method energia() = energia

  method volar(km) {
    const costo = 10 + km
    if (costo > energia) self.error(\"cansada\")
    energia -= costo
    console.println(\"voló \" + km)
  }
}

object milena {
  method entrenar(ave, km) {
    ave.volar(km)
    ave.volar(km * 2)
  }
}
";

pub const TESTS: &str = "import aves.*

test \"descansada\" {
  assert.equals(100, pepita.energia())
}

test \"entrenada\" {
  const km = 5
  milena.entrenar(pepita, km)
  assert.equals(70, pepita.energia())
}

test \"agotada\" {
  milena.entrenar(pepita, 40)
}
";

fn typed(entries: &[&str]) -> Ran {
    Sandbox::with(&[("aves.wlk", BIRDS)]).wlk_reading("repl aves.wlk", &entries.join("\n")).exits(0)
}

fn marks(ran: &Ran) -> Vec<&str> {
    ran.stdout.lines().filter(|line| !line.starts_with(' ')).collect()
}

#[test]
fn a_stop_shows_the_line_self_the_locals_and_what_changed() {
    typed(&[":debug pepita.volar(3)", ":step", ":next", ":next", ":next"]).says(
        "● Paused in pepita.volar(3), aves.wlk:11
  11 │ console.println(\"voló \" + km)
  self = pepita (energia = 87, comidas = [])
  km = 3
  costo = 13
  pepita.energia: 100 → 87
",
    );
}

#[test]
fn going_back_and_on_prints_once_and_leaves_one_entry_to_undo() {
    let steps = [":debug pepita.volar(3); pepita.energia()", ":next", ":back", ":step", "energia = 1", "energia"];
    let ran = typed(&[&steps[..], &[":continue", ":undo", "pepita.energia()"]].concat());
    let (entry, method) = ("● Paused in the entry", "● Paused in pepita.volar(3), aves.wlk:8");
    let undone = "Back to before: pepita.volar(3); pepita.energia()";
    assert_eq!(marks(&ran), [entry, "voló 3", entry, entry, method, "✓", "✓ 100", "✓ 87", undone, "✓ 100"]);
}

#[test]
fn a_breakpoint_pauses_a_plain_entry_and_outlives_a_reload() {
    let entries = [":break aves.wlk:10 if km > 5", ":reload", "milena.entrenar(pepita, 3)", ":where", ":undo", ":stop"];
    typed(&[&entries[..], &[":unbreak 1", "pepita.volar(7); pepita.energia()"]].concat())
        .says("Breakpoint 1: aves.wlk:10, if km > 5\n")
        .says("voló 3\n● Breakpoint 1 in pepita.volar(6), aves.wlk:10\n")
        .says("  in pepita.volar(6), aves.wlk:10\n  in milena.entrenar(pepita, 3), aves.wlk:18\n  in the entry\n")
        .says("✗ CommandError: a run is paused")
        .says("voló 7\n✓ 70\n");
}

#[test]
fn a_paused_run_is_not_lost_to_a_redo() {
    typed(&["pepita.volar(1)", ":undo", ":debug pepita.volar(5)", ":redo", ":continue"])
        .says("✗ CommandError: a run is paused")
        .says("voló 5");
}

#[test]
fn a_definition_goes_on_being_made_after_a_pause() {
    let definition = "object nido { const a = pepita.energia(); const property b = pepita.energia() + a }";
    let ran = typed(&[":break energia", definition, ":continue", ":continue", "nido.b()"]);
    let stop = "● Breakpoint 1 in pepita.energia(), aves.wlk:5";
    assert_eq!(marks(&ran)[1..], [stop, stop, "✓", "✓ 200"]);
}

#[test]
fn wrong_commands_say_what_would_work() {
    typed(&[
        ":step",
        ":break pepita.volat",
        ":break comidas",
        ":break ave.wlk:3",
        ":break 99",
        ":break volar if kms > 1",
    ])
    .says("nothing is paused")
    .says("Did you mean `volar`?")
    .says("`comidas` is a property, and has no code to stop at. `:why someObject.comidas`")
    .says("Did you mean aves.wlk?")
    .says("aves.wlk has no code to run from line 99 on")
    .says("✗ NameError")
    .never_says("Breakpoint 1");
    typed(&[":why pepita.energya", ":why pepita", ":why 3"])
        .says("Did you mean `energia`?")
        .says("as in `:why pepita.energia`")
        .says("3 has no fields");
}

#[test]
fn why_works_after_the_fact_and_forgets_what_was_undone() {
    let entries =
        ["milena.entrenar(pepita, 1)", ":trace pepita.volar(2)", "pepita.volar(9)", ":undo", ":why pepita.energia"];
    typed(&entries).says(
        "pepita.energia is 65. Its changes, the latest last:
  100 → 89, by the entry `milena.entrenar(pepita, 1)`
    10 │ energia -= costo
    in pepita.volar(1), aves.wlk:10
    in milena.entrenar(pepita, 1), aves.wlk:17
  89 → 77, by the entry `milena.entrenar(pepita, 1)`
    10 │ energia -= costo
    in pepita.volar(2), aves.wlk:10
    in milena.entrenar(pepita, 1), aves.wlk:18
  77 → 65, by the entry `pepita.volar(2)`
",
    );
}

#[test]
fn why_never_says_that_nothing_changed_when_it_cannot_tell() {
    typed(&[":why pepita.comidas().copy()"]).says("a new collection each time");
    let (entry, why) = ("pepita.comidas().add(1)", ":why pepita.comidas");
    typed(&[entry, ":undo", ":redo", why]).says("added 1, by the entry").never_says("missing");
    for between in [why, "pepita.energia()", "1 + 1"] {
        typed(&[entry, ":undo", between, ":redo", why]).says("some changes may be missing");
    }
    let undone_again = [entry, "pepita.volar(1)", ":undo", ":undo", "1 + 1", ":redo", ":redo", "2 + 2", ":undo", why];
    typed(&undone_again).says("some changes may be missing");
    typed(&[entry, "pepita.volar(1)", ":undo", why]).says("added 1, by the entry").never_says("missing");
}

#[test]
fn a_failed_script_is_rewound_to_its_first_line() {
    let script = "var n = 1\nn.volar() // throws: volar\nn += 1\nn + 1 // => 5\n";
    let ran = Sandbox::with(&[("s.wlk", script)]).wlk_reading("test s.wlk --debug", ":rewind\n");
    let stops = marks(&ran).into_iter().filter(|line| line.starts_with('●'));
    assert_eq!(
        stops.map(|line| line.rsplit(' ').next().unwrap().to_owned()).collect::<Vec<_>>(),
        ["s.wlk:4", "s.wlk:1"]
    );
}

#[test]
fn why_reaches_an_object_that_the_open_file_does_not_import() {
    let files = [("aves.wlk", BIRDS), ("plan.wlk", "import aves.*\nobject plan { method ir() { pepita.volar(1) } }")];
    let sandbox = Sandbox::with(&[&files[..], &[("main.wlk", "import plan.*")]].concat());
    sandbox.wlk_reading("repl main.wlk", "plan.ir()\n:why pepita.energia\n").says("100 → 89, by the entry `plan.ir()`");
}

#[test]
fn a_failing_test_pauses_where_it_failed_and_goes_back_to_its_start() {
    let sandbox = Sandbox::with(&[("aves.wlk", BIRDS), ("aves.wtest", TESTS)]);
    let ran = sandbox.wlk_reading("test --debug", "km\n:why pepita.energia\n:rewind\npepita.energia()\n:continue\n");
    let ran =
        ran.exits(2).says("● Exception in \"entrenada\", aves.wtest:10").says("✓ 5\n").says("85 → 65, by the test");
    let ran = ran.says("aves.wtest:8\n  8 │ const km = 5").says("✓ 100\n● Exception").never_says("agotada");
    assert_eq!(ran.stdout.matches("voló 5\n").count(), 1);
    sandbox
        .wlk_reading("test --debug -t agotada", "costo\n")
        .exits(2)
        .says("in pepita.volar(80), aves.wlk:9")
        .says("✓ 90");
    sandbox.wlk_reading("test --debug -t descansada", "1 + 1\n").exits(0).never_says("✓ 2");
}

#[test]
fn a_test_that_never_ends_pauses_where_it_was() {
    let test = "test \"sin fin\" {\n  var n = 0\n  1000000000.times { i => n = i }\n}";
    let ran = Sandbox::with(&[("a.wtest", test)]).wlk_reading("test --debug --timeout 0.2", "i - n\n:back\ni - n\n");
    assert_eq!(ran.exits(2).says("● Out of time in \"sin fin\", a.wtest:3").stdout.matches("✓ 1\n").count(), 2);
}
