//! Files, output, history and the terminal, when something goes wrong around them.

use crate::pty::{self, Terminal};
use crate::sandbox::Sandbox;

const BIRDS: &str = "object pepita { method energia() = 7 }\n";

#[test]
fn a_prompt_never_saves_over_the_code_that_it_loaded() {
    let sandbox = Sandbox::with(&[("aves.wlk", "import src.comida.*\n"), ("src/comida.wlk", BIRDS)]);
    for command in [":save aves.wlk", ":save! aves.wlk", ":save! aves", ":save! src/../src/comida.wlk"] {
        sandbox.wlk_reading("repl aves.wlk", &format!("1\n{command}\n")).says("never replaced").never_says(":save!");
    }
    assert_eq!([sandbox.read("aves.wlk"), sandbox.read("src/comida.wlk")], ["import src.comida.*\n", BIRDS]);
    sandbox.wlk_reading("repl aves.wlk", "1\n:save mine.wlk\n:reload\n40 + 2\n:save! mine.wlk\n").never_says("✗");
    assert!(sandbox.read("mine.wlk").contains("// => 42"));
}

#[test]
fn an_init_that_fails_halfway_can_be_tried_again() {
    let sandbox = Sandbox::with(&[(".github", "a file where a folder is due")]);
    sandbox.wlk("init --noGit").exits(1).says("can't be written").never_says("+ example.wlk");
    assert!(!sandbox.path("example.wlk").exists());
    sandbox.wlk("init --noGit --noCI").exits(0);
}

#[test]
fn a_history_with_a_stray_byte_is_read_and_goes_on() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("history", b"#V2\n\"a\xf1o\"\n[7000,\\n42].sum()\n");
    let mut command = pty::command(sandbox.root(), &[]);
    command.env("WLK_HISTORY", sandbox.path("history"));
    let mut terminal = Terminal::start(command, 80, 24);
    terminal.wait_for("wlk> ");
    terminal.send("\x1b[A\r");
    terminal.wait_for("✓ 7042");
    terminal.send("1 + 1\r:quit\r");
    assert_eq!(terminal.finish(), 0);
    assert_eq!(sandbox.read("history"), "#V2\n\"a\u{fffd}o\"\n[7000,\\n42].sum()\n1 + 1\n:quit\n");
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_a_full_disk_refuses_is_an_error() {
    let test = "test \"one\" { assert.that(true) }";
    let sandbox = Sandbox::with(&[("tests/a.wtest", test), ("class/ana/a.wlk", BIRDS)]);
    for arguments in ["test", "lint --format json", "grade class --tests tests --format csv", "--help"] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wlk"));
        command.args(arguments.split(' ')).current_dir(sandbox.root()).env("WLK_LANG", "en");
        let ran = command.stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(ran.status.code(), Some(1), "{arguments}");
        assert!(String::from_utf8_lossy(&ran.stderr).contains("the output can't be written: the disk is full"));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_the_terminal_as_it_was_found() {
    let sandbox = Sandbox::with(&[]);
    for (arguments, ready) in [(&[][..], "wlk> "), (&["game"], "Esc")] {
        for signal in ["TERM", "HUP", "QUIT"] {
            let mut terminal = Terminal::start(pty::command(sandbox.root(), arguments), 80, 24);
            terminal.wait_for(ready);
            let kill = format!("kill -{signal} {}", terminal.process_id());
            std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
            assert_ne!(terminal.finish(), 0);
            assert!(!terminal.screen().bracketed_paste());
        }
    }
}
