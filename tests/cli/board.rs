//! The terminal board, played through a real pseudo-terminal.

use portable_pty::CommandBuilder;

use crate::pty::{CTRL_C, ESC, Terminal, command};
use crate::sandbox::{Sandbox, repository};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const PAGE_DOWN: &str = "\x1b[6~";
const F2: &str = "\x1bOQ";

fn exercise(name: &str, program: &str) -> CommandBuilder {
    command(&repository().join("examples").join(name), &["run", program])
}

fn open(command: CommandBuilder) -> Terminal {
    let mut terminal = Terminal::start(command, 80, 24);
    terminal.wait_for("Ctrl-C");
    terminal
}

/// A project whose program puts a hero on the board, runs some statements and starts the game.
fn project(statements: &str) -> (Sandbox, CommandBuilder) {
    let hero = "object hero { var property position = game.origin()\n method text() = \"at \" + position }";
    let program = format!("{hero}\nprogram p {{\ngame.addVisualCharacter(hero)\n{statements}\ngame.start()\n}}");
    let folder = Sandbox::with(&[("main.wpgm", &program)]);
    let command = command(folder.root(), &["run", "main.p"]);
    (folder, command)
}

fn rows(terminal: &Terminal) -> String {
    terminal.screen().rows(0, 80).map(|row| format!("{}\n", row.trim_end())).collect()
}

fn wait_for_prompt(terminal: &mut Terminal) {
    terminal.wait_until("the prompt", |screen| {
        !screen.alternate_screen() && screen.contents().trim_end().ends_with("wlk>")
    });
}

fn leave(mut terminal: Terminal) -> String {
    terminal.send(ESC);
    assert_eq!(terminal.finish(), 0);
    terminal.screen().contents()
}

#[test]
fn the_farm_is_clear_without_color() {
    let mut command = exercise("hector", "main.granja");
    command.env("NO_COLOR", "1");
    let mut terminal = open(command);
    terminal.send(&format!("m{RIGHT}mr{RIGHT}t{RIGHT}trr{UP}o{UP}mrcm "));
    terminal.wait_for("para vender»");
    let colored = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let mut cells = colored.filter_map(|(row, column)| terminal.screen().cell(row, column));
    assert!(cells.all(|cell| (cell.fgcolor(), cell.bgcolor()) == (vt100::Color::Default, vt100::Color::Default)));
    insta::assert_snapshot!(rows(&terminal));
    terminal.wait_until("silence", |screen| !screen.contents().contains("para vender"));
    leave(terminal);
}

#[test]
fn jacks_site_is_clear_in_spanish() {
    let mut command = exercise("jack", "main.obra");
    command.env("WLK_LANG", "es");
    let mut terminal = open(command);
    terminal.send("1234c22gv1o");
    terminal.wait_for("»");
    insta::assert_snapshot!(rows(&terminal));
    leave(terminal);
}

#[test]
fn the_prompt_and_the_board_share_one_world() {
    let mut terminal = Terminal::start(command(repository(), &[]), 80, 24);
    terminal.wait_for("wlk> ");
    terminal.send("hector.sembrarMaiz()\r");
    terminal.wait_for("✓");
    terminal.send(":game\r");
    terminal.wait_for("maíz bebé");
    terminal.send("r\thector.sembrarTomaco()\r");
    terminal.wait_for("O tomaco");
    terminal.send(&format!("\tc{ESC}"));
    wait_for_prompt(&mut terminal);
    terminal.send("hector.estado()\r");
    terminal.wait_for("✓ \"tengo 0 monedas, y 2 plantas para vender\"");
    terminal.send(":quit\r");
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn starting_a_game_at_the_prompt_opens_its_board_each_time() {
    let mut terminal = Terminal::start(command(repository(), &[]), 80, 24);
    for entry in ["game.addVisualCharacter(hector); game.start()\r", "game.title(\"Again\"); game.start()\r"] {
        wait_for_prompt(&mut terminal);
        terminal.send(entry);
        terminal.wait_for("move hector");
        terminal.send(&format!("{DOWN}{ESC}"));
    }
    wait_for_prompt(&mut terminal);
    terminal.send("hector.position()\r");
    terminal.wait_for("✓ 3@1");
}

#[test]
fn a_long_answer_beside_the_board_shows_its_start() {
    let mut terminal = open(exercise("jack", "main.obra"));
    terminal.send("\t\"first\" + (1..500).asList().join()\r");
    terminal.wait_for("first1,2,3");
    leave(terminal);
}

#[test]
fn a_saying_leaves_the_prompt_in_view() {
    let (_folder, command) = project("game.onTick(1, \"talk\", { game.say(hero, (1..90).asList().join(\" \")) })");
    let mut terminal = open(command);
    terminal.wait_for("«1 2 3");
    terminal.send("\t\"first\" + (1..500).asList().join()\r");
    terminal.wait_for("first1,2,3");
    terminal.send(":game\rstillTyping");
    assert!(terminal.wait_for("wlk> stillTyping").contains("with Esc"));
    leave(terminal);
}

#[test]
fn the_console_says_what_is_out_of_view_and_scrolls_to_it() {
    let mut terminal = open(exercise("hector", "main.granja"));
    terminal.send("\t\"first\" + (1..900).asList().join() + \"last\"\r");
    assert!(terminal.wait_for("more: PgDn").contains("first1,2,3"));
    terminal.send(&PAGE_DOWN.repeat(3));
    assert!(terminal.wait_for("900last").contains("PgUp"));
    terminal.send("1 + 1\r");
    assert!(terminal.wait_for("✓ 2").contains("sembrar maíz"));
    leave(terminal);
}

#[test]
fn a_failure_is_read_in_full_at_the_prompt() {
    let (_folder, command) = project("keyboard.f().onPressDo { [].first() }");
    let mut terminal = open(command);
    terminal.send("f");
    assert!(!terminal.wait_for("Tab: more").contains("main.wpgm"));
    terminal.send("\t");
    terminal.wait_for("main.wpgm:5");
    leave(terminal);
}

#[test]
fn jacks_labels_keep_apart_in_pixels() {
    let mut terminal = open(exercise("jack", "main.obra"));
    terminal.send(F2);
    let screen = terminal.wait_for("▀▀▀▀");
    for label in ["[C] casa", "1P 1M 1A 1T", "[O] condominio", "3P 2M 2A", "[P M A T] taller", "[espacio] espero"] {
        assert!(screen.contains(label), "{label} in\n{screen}");
    }
    leave(terminal);
}

const HELD: &str = "keyboard.a().onPressDo { console.println(\"down\") }
    keyboard.a().onReleaseDo { console.println(\"let \" + \"go\") }";

#[test]
fn a_key_is_released_when_it_falls_silent() {
    let (_folder, command) = project(HELD);
    let mut terminal = open(command);
    terminal.send("a");
    terminal.wait_until("the release", |screen| screen.contents().matches("let go").count() == 1);
    leave(terminal);
}

#[test]
fn a_terminal_that_tells_of_releases_is_believed_until_it_loses_the_focus() {
    let (_folder, mut command) = project(&format!("{HELD}\n game.schedule(500, {{ console.println(\"late\") }})"));
    command.env("TERM", "foot");
    let mut terminal = open(command);
    // The kitty protocol's press and two repetitions of A, then the loss of focus.
    terminal.send("\x1b[97u\x1b[97;1:2u\x1b[97;1:2u");
    assert!(!terminal.wait_for("late").contains("let go"));
    terminal.send("\x1b[O");
    let mut printed: Vec<String> = leave(terminal).lines().map(String::from).collect();
    printed.retain(|line| line != "late");
    assert_eq!(printed, ["down", "let go"]);
}

#[test]
fn output_and_failures_go_to_the_panel_and_outlive_the_board() {
    let (_folder, command) = project(
        r#"game.onTick(1, "t", { throw new Exception(message = "broken") })
           keyboard.p().onPressDo { console.println("printed \u001b[2J") }"#,
    );
    let mut terminal = open(command);
    terminal.wait_for("broken");
    terminal.send(&format!("p{UP}"));
    let screen = terminal.wait_for("at 0@1");
    assert!(screen.contains("printed ␛[2J") && screen.matches("broken").count() == 1, "{screen}");
    let after = leave(terminal);
    assert!(after.contains("printed ␛[2J") && after.contains("Exception: broken"), "{after}");
}

#[test]
fn an_endless_handler_yields_to_ctrl_c_and_to_escape() {
    let (_folder, command) = project("keyboard.e().onPressDo { (10 ** 12).times { i => i } }");
    let mut terminal = open(command);
    terminal.send("e");
    terminal.send(CTRL_C);
    terminal.wait_for("any key resumes");
    terminal.send(UP);
    terminal.wait_for("at 0@1");
    terminal.send("e");
    leave(terminal);
}

#[test]
fn ctrl_c_leaves_a_board_with_nothing_to_stop() {
    let (_folder, command) = project("");
    let mut terminal = open(command);
    terminal.send(CTRL_C);
    assert_eq!(terminal.finish(), 0);
}

#[test]
fn a_stopped_game_keeps_its_last_frame() {
    let (_folder, command) = project("game.schedule(50, { hero.position(game.at(2, 2))\n game.stop() })");
    let mut terminal = Terminal::start(command, 80, 24);
    assert!(terminal.wait_for("The game has ended.").contains("at 2@2"));
    leave(terminal);
}

#[test]
fn a_board_too_big_waits_for_a_larger_window() {
    let (_folder, command) = project("game.title(\"Plains\")\n game.width(150)\n game.height(50)");
    let mut terminal = open(command);
    assert!(terminal.wait_for("too big").contains("--web"));
    terminal.resize(200, 60);
    terminal.wait_for("Plains");
    terminal.send(UP);
    terminal.wait_for("at 0@1");
    leave(terminal);
}

#[test]
fn a_terminal_with_a_graphics_protocol_gets_pictures() {
    let mut command = exercise("hector", "main.granja");
    command.env("TERM", "xterm-kitty");
    let mut terminal = open(command);
    assert!(terminal.written.windows(3).any(|bytes| bytes == b"\x1b_G"));
    terminal.send(F2);
    terminal.wait_for("▀▀▀▀");
    terminal.send(F2);
    terminal.wait_for("$$ mercado");
    leave(terminal);
}
