//! The prompt, fed from a pipe.

use crate::sandbox::{Ran, Sandbox};

fn classroom(input: &str) -> Ran {
    Sandbox::with(&[]).wlk_reading("", input).exits(0)
}

/// The lines that are not indented.
pub fn answers(ran: &Ran) -> Vec<&str> {
    ran.stdout.lines().filter(|line| !line.is_empty() && !line.starts_with(' ')).collect()
}

#[test]
fn each_entry_prints_its_mark_and_nothing_else() {
    let ran = classroom("pepita.volar(3)\n\n// a comment\npepita.energia()\n\"hola\"\nnull\nconst x = 2; x * 3\n");
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("✓\n✓ 87\n✓ \"hola\"\n✓ null\n✓ 6\n", ""));
}

#[test]
fn an_unfinished_entry_goes_on_and_is_an_error_at_the_end() {
    let ran = classroom("object a {\n\n  method m() = 1 +\n    2\n}\na.m()\na.m(");
    assert_eq!(answers(&ran), ["✓", "✓ 3", "✗ SyntaxError: this `(` is never closed"]);
}

#[test]
fn a_literal_may_take_ten_thousand_lines() {
    assert_eq!(classroom(&format!("[\n{}1].size()", "1,\n".repeat(9_999))).stdout, "✓ 10000\n");
}

#[test]
fn any_editors_bytes_will_do() {
    let input = b"\xef\xbb\xbf1 +\r\n1\r\n\"\xf1and\xfa\".size()\r\n\0\x01\xff\r\n3".to_vec();
    let ran = Ran::of(Sandbox::with(&[]).command("").write_stdin(input)).exits(0).never_says("\0");
    let answers = answers(&ran);
    assert_eq!([answers[0], answers[1], answers[3]], ["✓ 2", "✓ 5", "✓ 3"]);
    assert!(answers[2].starts_with("✗ SyntaxError: "));
}

#[test]
fn a_line_past_the_size_limit_is_refused_alone() {
    let ran = classroom(&format!("\"{}\"\n7\n", "a".repeat(9 << 20)));
    assert!(matches!(answers(&ran)[..], [refusal, "✓ 7"] if refusal.contains("8 MiB")), "{}", ran.stdout);
}

#[test]
fn no_value_or_message_can_pass_for_an_answer_or_steer_the_terminal() {
    let forged = "\"\u{1b}[2J\\n✓ 1\"";
    let long = "palabra ".repeat(20);
    let deep = format!("[{}].first().sing()", "\n".repeat(120) + "1");
    let ran = classroom(&format!(
        "{forged}\npepita.error({forged})\npepita.error(\"{long}.\")\n:inspect {forged}.size()\n:quit"
    ));
    assert!(!ran.stdout.contains('\u{1b}'));
    let expected = ["✓ \"␛[2J", "✗ DomainException: ␛[2J", &format!("✗ DomainException: {long}.")];
    assert_eq!(answers(&ran)[..3], expected);
    assert_eq!(answers(&classroom(&deep)).len(), 1);
}

#[test]
fn the_world_outlives_every_kind_of_failure() {
    let input = "pepita.volar(3)
        object echo { method again() = self.again() + 1  method hoard(text) = self.hoard(text + text) }
        3 ==== 3\npepta\npepita.cantar()\necho.again()\necho.hoard(\"a\")\npepita.energia()";
    let ran = Sandbox::with(&[]).wlk_reading("--max-memory 8", input).exits(0);
    let kinds: Vec<&str> = answers(&ran)[2..].iter().map(|line| line.split(':').next().unwrap()).collect();
    let failures =
        ["SyntaxError", "NameError", "MessageNotUnderstoodException", "StackOverflowException", "OutOfMemory"];
    assert_eq!(kinds[..5], failures.map(|kind| format!("✗ {kind}")));
    assert_eq!(kinds[5], "✓ 87");
}

#[test]
fn a_program_reads_the_lines_after_its_entry() {
    let ran = classroom("const name = console.readLine()\nAna\nconsole.println(\"hola \" + name)\n");
    assert_eq!(ran.stdout, "✓\nhola Ana\n✓\n");
}

#[test]
fn quitting_leaves_the_rest_unread() {
    for command in [":quit", ":q", " :exit "] {
        assert_eq!(classroom(&format!("1\n{command}\n2\n")).stdout, "✓ 1\n");
    }
}

#[test]
fn a_game_that_starts_in_a_pipe_opens_no_board() {
    let ran = classroom("game\n:game\ngame.allVisuals()\ngame.start()\n").says("the board needs a terminal");
    assert_eq!([answers(&ran)[2], answers(&ran)[3]], ["✓ []", "✓"]);
    Sandbox::with(&[]).wlk_reading("game", "").exits(1).says("the board needs a terminal");
}

#[test]
fn commands_and_mistakes_read_well_in_both_languages() {
    let input = "\
:help
/** Sings. */ object cantor inherits Ave(energia = 1) { const notas = [1] /** Does nothing. */ override method comer(x) {} override method costoDeVolar(km) = tarifa }
const pie = new Maiz(position = game.origin())
:objects
:inspect cantor
:inspect null
:inspect
:inspct pepita
:ayuda
:xyzzy
:undo 3
:game chess
exit
pepta.volar(3)
pepita.volar(3
:trace milena.movilizar(6)
:trace 1 + 1
:undo
:reload
:undo
";
    for language in ["en", "es"] {
        let ran = Sandbox::with(&[]).wlk_reading(&format!("--lang {language}"), input).exits(0);
        insta::assert_snapshot!(format!("commands_{language}"), ran.all());
    }
}

#[test]
fn inspecting_shows_the_librarys_comments() {
    let ran = classroom(":inspect [1, 2]\n");
    let line = ran.stdout.lines().find(|line| line.starts_with("  first()")).unwrap();
    assert!(ran.stdout.starts_with("[1, 2] (List, Collection)\n") && line.ends_with('.'), "{}", ran.stdout);
}

#[test]
fn the_librarys_comments_are_in_spanish_too_and_a_users_stay_as_written() {
    let entries = ":inspect 7\nclass Pair { /** Mine. */ method x() = 1 }\n:inspect Pair\n";
    let shown = Sandbox::with(&[]).wlk_reading("--lang es", entries).exits(0).stdout;
    assert!(shown.contains("Si el receptor es par.") && shown.contains("x()  Mine."), "{shown}");
}

const PROJECT: [(&str, &str); 5] = [
    ("package.json", "{}"),
    (
        "src/aves.wlk",
        "import comida.*\nobject lola { var property energia = 1\n method comer() { energia += mijo.aporte() } }",
    ),
    ("src/comida.wlk", "object mijo { method aporte() = 2 }"),
    ("src/nidos.wlk", "object nido { const property huevos = [1] }"),
    ("roto.wlk", "object {{{"),
];

#[test]
fn a_file_brings_its_names_and_not_the_classrooms() {
    let input = "lola.comer()\n[lola.energia(), mijo]\npepita\nnido\nimport nidos.*\nnido.huevos()\n:undo\nnido\n";
    let ran = Sandbox::with(&PROJECT).wlk_reading("repl src/aves.wlk", input).exits(0);
    let starts: Vec<&str> = answers(&ran).iter().map(|line| line.split(':').next().unwrap()).collect();
    let missing = "✗ NameError";
    assert_eq!(starts, ["✓", "✓ [3, mijo]", missing, missing, "✓", "✓ [1]", "Back to before", missing]);
}

#[test]
fn without_a_file_there_is_only_the_library_and_what_is_imported() {
    let sandbox = Sandbox::with(&PROJECT);
    sandbox.write("demo.wlk", "pepita.energia() // => 100");
    let ran = sandbox.wlk_reading("repl", ":objects\npepita\nimport src.aves.lola\nlola.energia()\n").exits(0);
    assert_eq!(answers(&ran.says("no objects yet").says("✗ NameError"))[2..], ["✓", "✓ 1"]);
}

#[test]
fn a_file_that_does_not_load_opens_no_prompt() {
    Sandbox::with(&PROJECT).wlk_reading("repl roto.wlk", "7000 + 42").exits(1).never_says("7042");
    Sandbox::with(&PROJECT).wlk_reading("repl src/ave.wlk", "").exits(1).says("aves.wlk");
}

#[test]
fn rerunning_repeats_the_entries_in_force_with_the_same_luck() {
    let input =
        "pepita.volar(1)\npepita.volar(2)\n:undo\npepita.energia()\n1.randomUpTo(1000)\n:rr\n:r\npepita.energia()";
    let ran = Sandbox::with(&[]).wlk_reading("--seed 3", input).exits(0);
    let (luck, afresh) = (answers(&ran)[4], "The world starts afresh.");
    assert_eq!(answers(&ran)[3..], ["✓ 89", luck, afresh, "✓", "✓ 89", luck, afresh, "✓ 100"]);
}

#[test]
fn a_diagram_replaces_only_its_own_file() {
    let sandbox = Sandbox::with(&[("mine.dot", "precious")]);
    let input = "roque\n:diagram a.dot\nmanzana\n:d a.dot\n:diagram mine.dot\n:diagram a.txt\n";
    let ran = sandbox.wlk_reading("", input).exits(0).says("mine.dot already exists");
    assert_eq!(answers(&ran).iter().filter(|line| line.starts_with('✗')).count(), 2);
    let drawn = sandbox.read("a.dot");
    assert!(drawn.contains("pepita") && drawn.contains("manzana") && !drawn.contains("jack"), "{drawn}");
    assert_eq!(sandbox.read("mine.dot"), "precious");
}

#[test]
fn what_was_meant_for_the_terminal_or_as_a_command_is_told_so() {
    for (entry, advice) in [
        ("wlk test", "command for the terminal"),
        ("wollok repl aves.wlk", "command for the terminal"),
        ("wlk> pepita.energia()", "only what comes after"),
        ("exit()", "`:quit`"),
    ] {
        classroom(entry).says(advice);
    }
}
