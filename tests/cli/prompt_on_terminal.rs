//! The prompt on a real pseudo-terminal of 80 × 24.

use crate::pty::{self, CTRL_C, ESC, Terminal};
use crate::sandbox::Sandbox;

const CTRL_D: &str = "\x04";
const UP: &str = "\x1b[A";

/// A prompt that is waiting for its first entry.
fn open(sandbox: &Sandbox, arguments: &[&str]) -> Terminal {
    let mut command = pty::command(sandbox.root(), arguments);
    command.env("WLK_HISTORY", sandbox.path("kept/history"));
    let mut terminal = Terminal::start(command, 80, 24);
    wait_for_line(&mut terminal, "wlk>");
    terminal
}

/// Waits until this is all that the cursor's line has.
#[track_caller]
fn wait_for_line(terminal: &mut Terminal, line: &str) -> String {
    terminal.wait_until(line, |screen| {
        let (row, _) = screen.cursor_position();
        !screen.alternate_screen() && screen.rows(0, 80).nth(row.into()).is_some_and(|it| it.trim_end() == line)
    })
}

/// Types an entry, and waits for a piece of its answer and for the next prompt.
#[track_caller]
fn enter(terminal: &mut Terminal, entry: &str, answer: &str) -> String {
    terminal.send(&format!("{entry}\r"));
    terminal.wait_for(answer);
    wait_for_line(terminal, "wlk>")
}

#[track_caller]
fn leave(mut terminal: Terminal) {
    terminal.send(CTRL_D);
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn the_greeting_suggests_a_message_that_works() {
    let sandbox = Sandbox::with(&[("aves.wlk", "object lola { method cantar() {}\n method edad() = 3 }")]);
    for (arguments, message, answer) in
        [(&[][..], "pepita.energia()", "✓ 100"), (&["repl", "aves.wlk", "--lang", "es"], "lola.edad()", "✓ 3")]
    {
        let mut terminal = open(&sandbox, arguments);
        terminal.wait_for(message);
        enter(&mut terminal, message, answer);
        leave(terminal);
    }
}

#[test]
fn mistakes_are_drawn_and_leave_the_world_usable() {
    let sandbox = Sandbox::with(&[]);
    let mut terminal = open(&sandbox, &[]);
    enter(&mut terminal, "pepita.volar(3)", "✓");
    assert!(enter(&mut terminal, "3 ==== 3", "✗ SyntaxError").contains("1 │ 3 ==== 3"));
    enter(&mut terminal, "pepita.volr(3)", "volar(");
    enter(&mut terminal, "object echo { method again() = self.again() + 1 }; echo.again()", "✗ StackOverflowException");
    enter(&mut terminal, "pepita.energia()", "✓ 87");
    terminal.send(":quit\r");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn ctrl_c_stops_an_endless_loop_and_keeps_the_world() {
    let sandbox = Sandbox::with(&[]);
    let mut terminal = open(&sandbox, &[]);
    terminal.send(
        "pepita.volar(3); console.println(6 * 7); 100000.times { a => 100000.times { b => try a + b catch e 0 } }\r",
    );
    terminal.wait_for("42");
    terminal.send(CTRL_C);
    terminal.wait_for("\n✗ Interrupted");
    wait_for_line(&mut terminal, "wlk>");
    enter(&mut terminal, "pepita.energia()", "✓ 87");
    leave(terminal);
}

#[test]
fn ctrl_c_drops_the_entry_being_typed_and_stops_no_later_one() {
    let sandbox = Sandbox::with(&[]);
    let mut terminal = open(&sandbox, &[]);
    terminal.send("pepita.volar(\r");
    wait_for_line(&mut terminal, "...>");
    terminal.send(CTRL_C);
    wait_for_line(&mut terminal, "wlk>");
    terminal.send(CTRL_C);
    terminal.wait_for("To leave, type :quit");
    wait_for_line(&mut terminal, "wlk>");
    enter(&mut terminal, "(1..20000).sum { n => 1 } + pepita.energia()", "✓ 20100");
    leave(terminal);
}

#[test]
fn tab_completes_names_messages_and_commands() {
    let sandbox = Sandbox::with(&[]);
    let mut terminal = open(&sandbox, &[]);
    terminal.send("roq\t.\t");
    terminal.wait_for("alimentar(alimento)");
    terminal.send("ali\talp\t)");
    wait_for_line(&mut terminal, "wlk> roque.alimentar(alpiste)");
    enter(&mut terminal, "", "✓");
    terminal.send("[\r\troque.ave().ener\t");
    wait_for_line(&mut terminal, "...>   roque.ave().energia()");
    enter(&mut terminal, "]", "✓ [120]");
    enter(&mut terminal, ":ins\tmanz\t", "var madurez = 1");
    leave(terminal);
}

#[test]
fn code_is_coloured_as_it_is_typed_unless_colour_is_off() {
    let sandbox = Sandbox::with(&[]);
    let colours = |no_color: &str| {
        let mut command = pty::command(sandbox.root(), &[]);
        command.env("NO_COLOR", no_color);
        let mut terminal = Terminal::start(command, 80, 24);
        wait_for_line(&mut terminal, "wlk>");
        terminal.send("var a = \"b\"");
        wait_for_line(&mut terminal, "wlk> var a = \"b\"");
        let (row, _) = terminal.screen().cursor_position();
        [5, 9, 14].map(|column| terminal.screen().cell(row, column).unwrap().fgcolor())
    };
    use vt100::Color::{Default, Idx};
    assert_eq!(colours(""), [Idx(5), Default, Idx(2)]);
    assert_eq!(colours("1"), [Default; 3]);
}

#[test]
fn history_brings_whole_entries_back_in_a_later_run() {
    let sandbox = Sandbox::with(&[]);
    let mut terminal = open(&sandbox, &[]);
    enter(&mut terminal, "[7000,\r42].sum()", "✓ 7042");
    leave(terminal);
    let mut terminal = open(&sandbox, &[]);
    enter(&mut terminal, UP, "✓ 7042");
    leave(terminal);
}

#[test]
fn pasted_lines_are_all_answered() {
    let sandbox = Sandbox::with(&[]);
    let lines = "object a {\r\tmethod m() = 7\r}\ra.m()\r:undo\r[a]\r";
    for paste in [lines.to_owned(), format!("\x1b[200~{lines}\x1b[201~\r")] {
        let mut terminal = open(&sandbox, &[]);
        terminal.send(&paste);
        let screen = terminal.wait_for("✗ NameError");
        assert!(screen.contains("✓ 7") && screen.contains("Back to before: object a"), "{screen}");
    }
}

#[test]
fn reloading_reads_the_files_again_and_keeps_the_world_if_they_are_broken() {
    let lola = |step: &str| format!("object lola {{ var property edad = 1\n method crecer() {{ edad += {step} }} }}");
    let sandbox = Sandbox::with(&[("aves.wlk", &lola("1"))]);
    let mut terminal = open(&sandbox, &["repl", "aves.wlk"]);
    enter(&mut terminal, "lola.crecer(); lola.edad()", "✓ 2");
    enter(&mut terminal, "tito.toString().size()", "✗ NameError");
    sandbox.write("aves.wlk", lola("*"));
    enter(&mut terminal, ":rerun", "the world stays as it was");
    enter(&mut terminal, "lola.edad() * 10", "✓ 20");
    sandbox.write("aves.wlk", lola("50") + "\nobject tito {}");
    assert!(enter(&mut terminal, ":rerun", "✓ 510").contains("✓ 4"));
    enter(&mut terminal, ":reload\r-lola.edad()", "✓ -1");
    leave(terminal);
}

fn play(terminal: &mut Terminal, opening: &str, title: &str, keys: &str) {
    terminal.send(&format!("{opening}\r"));
    terminal.wait_until(title, |screen| screen.alternate_screen() && screen.contents().contains(title));
    terminal.send(keys);
    terminal.send(ESC);
    wait_for_line(terminal, "wlk>");
}

#[test]
fn the_board_opens_on_the_prompts_world_and_a_spell_is_undone_at_once() {
    let sandbox = Sandbox::with(&[]);
    let mut terminal = open(&sandbox, &[]);
    enter(&mut terminal, "hector.sembrarMaiz()", "✓");
    play(&mut terminal, ":game", "La granja", "rc");
    enter(&mut terminal, "hector.estado()", "1 planta para vender");
    play(&mut terminal, "game jack", "Jack", "1");
    play(&mut terminal, "game", "La granja", "oc");
    play(&mut terminal, "game.start()", "La granja", "oc");
    enter(&mut terminal, "[hector.cosecha().size(), jack.dinero(), game.running()]", "✓ [3, 460, false]");
    enter(&mut terminal, ":save clase.wlk", "Wrote");
    sandbox.wlk("test clase.wlk").exits(0);
    enter(&mut terminal, ":undo\r[hector.cosecha().size(), game.running()]", "✓ [2, false]");
    enter(&mut terminal, ":undo\r:undo\r[hector.cosecha().size(), jack.dinero()]", "✓ [1, 500]");
    leave(terminal);
}

#[test]
fn wlk_game_comes_back_to_the_prompt() {
    let sandbox = Sandbox::with(&[]);
    let mut terminal = Terminal::start(pty::command(sandbox.root(), &["game", "jack"]), 80, 24);
    terminal.wait_for("Jack");
    terminal.send("2");
    terminal.send(ESC);
    wait_for_line(&mut terminal, "wlk>");
    enter(&mut terminal, "jack.dinero()", "✓ 470");
    leave(terminal);
}

#[test]
fn a_program_reads_a_line_and_ctrl_c_stops_its_wait() {
    let sandbox = Sandbox::with(&[]);
    let mut terminal = open(&sandbox, &[]);
    // Keys that are sent at once wait for whoever reads next.
    enter(&mut terminal, "\"hola \" + console.readLine()\rAna (", "✓ \"hola Ana (\"");
    terminal.send("console.readLine()\rBe");
    wait_for_line(&mut terminal, "Be");
    terminal.send(CTRL_C);
    terminal.wait_for("✗ Interrupted");
    wait_for_line(&mut terminal, "wlk>");
    enter(&mut terminal, "1 + 1", "✓ 2");
    leave(terminal);
}

#[test]
fn someone_stuck_in_an_unfinished_entry_is_told_the_way_out() {
    let sandbox = Sandbox::with(&[]);
    let mut terminal = open(&sandbox, &[]);
    terminal.send("pepita.volar(1\r\r\r");
    terminal.wait_for("Ctrl-C drops it");
    wait_for_line(&mut terminal, "...>");
    terminal.send(CTRL_C);
    wait_for_line(&mut terminal, "wlk>");
    leave(terminal);
}

#[test]
fn a_stray_escape_eats_no_key() {
    let sandbox = Sandbox::with(&[]);
    let mut terminal = open(&sandbox, &[]);
    terminal.send(ESC);
    // Nothing shows when the key has been taken, and a person would be this slow.
    std::thread::sleep(std::time::Duration::from_secs(1));
    enter(&mut terminal, "12 + 1", "✓ 13");
    leave(terminal);
}
