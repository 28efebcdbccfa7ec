//! The command line itself: help, wrong arguments, languages, colour and pipes.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::pty::{self, Terminal};
use crate::sandbox::{Ran, Sandbox};

#[test]
fn help_has_no_english_left_in_spanish_and_fits_the_screen() {
    let sandbox = Sandbox::with(&[]);
    for command in ["", "test", "run", "repl", "game", "lint", "explain", "init", "grade", "completions"] {
        let help = sandbox.wlk(&format!("{command} --help --lang es")).exits(0).says("Uso: wlk").stdout;
        for english in ["Usage", "OPTIONS", "Options", "Arguments", "Commands", "default", "possible", "Print", "¦"] {
            assert!(!help.contains(english), "{english} in:\n{help}");
        }
        assert!(help.lines().all(|line| line.chars().count() <= 80), "{help}");
        assert_eq!(sandbox.wlk(&format!("--lang=es help {command}")).stdout, help);
    }
}

#[test]
fn a_wrong_command_line_exits_1_and_says_what_is_wrong() {
    let sandbox = Sandbox::with(&[]);
    let lines = [
        "tset",
        "aves.wlk",
        "test --skipvalidations",
        "test --format xml",
        "test --seed",
        "test --timeout soon",
        "test --max-memory 0",
        "test --watch=yes",
        "test vuela -t come",
        "run a b",
        "run a --keys m",
        "run a --headless --web",
        "grade entregas",
        "--port 80 test",
        "explain missingreference",
    ];
    let complaints = |line: &&str| {
        let [english, spanish] =
            ["en", "es"].map(|language| sandbox.wlk(&format!("--lang {language} {line}")).exits(1));
        assert_eq!(english.stdout, "");
        format!("$ wlk {line}\n{}{}\n", english.stderr, spanish.stderr)
    };
    insta::assert_snapshot!(lines.iter().map(complaints).collect::<String>());
}

#[test]
fn the_language_comes_from_the_flag_then_the_variable_then_the_locale() {
    let sandbox = Sandbox::with(&[]);
    Ran::of(sandbox.command("lint").env("WLK_LANG", "es")).says("Ningún problema");
    Ran::of(sandbox.command("lint --lang en").env("WLK_LANG", "es")).says("No problems");
    if cfg!(target_os = "linux") {
        let in_argentina = || {
            let mut command = sandbox.command("lint");
            command.env_remove("LANGUAGE").env("LC_ALL", "es_AR.UTF-8");
            command
        };
        Ran::of(in_argentina().env_remove("WLK_LANG")).says("Ningún problema");
        Ran::of(&mut in_argentina()).says("No problems");
    }
}

#[test]
fn only_a_terminal_without_no_color_gets_colour() {
    let sandbox = Sandbox::with(&[("a.wtest", "test \"t\" { assert.equals(1, 2) }")]);
    let is_coloured = |no_color: &str| {
        let mut command = pty::command(sandbox.root(), &["test"]);
        command.env("NO_COLOR", no_color);
        let mut terminal = Terminal::start(command, 80, 24);
        terminal.wait_for("1 failed");
        terminal.written.windows(4).any(|bytes| bytes == b"[31m")
    };
    assert!(is_coloured(""));
    assert!(!is_coloured("1"));
    sandbox.wlk("test").never_says("\x1b");
}

#[test]
fn an_endless_printer_ends_quietly_when_its_reader_leaves() {
    let sandbox = Sandbox::with(&[("a.wlk", "(10 ** 12).times { n => console.println(n) }")]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_wlk"));
    command.arg("run").arg(sandbox.path("a.wlk")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "1");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn completions_know_the_commands_and_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Sandbox::with(&[]).wlk(&format!("completions {shell}")).exits(0).says("grade").says("skipValidations");
    }
}

#[test]
fn a_code_is_explained_with_both_examples() {
    let sandbox = Sandbox::with(&[]);
    sandbox.wlk("explain").exits(0).says("missingReference");
    sandbox.wlk("explain missingReference").exits(0).says("Wrong:").says("Right:");
    sandbox.wlk("explain [malformedPackageJson] --lang es").exits(0).says("(advertencia)");
}
