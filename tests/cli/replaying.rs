//! Games that are recorded, played again, traced and photographed.

use crate::pty::{ESC, Terminal, command};
use crate::sandbox::{Sandbox, repository};

const F6: &str = "\x1b[17~";
const F7: &str = "\x1b[18~";
const F8: &str = "\x1b[19~";
const F9: &str = "\x1b[20~";

/// `tests/games/dice.json` is a recording of it, in version 1 of the format.
const DICE: &str = r#"
object die {
  var property position = game.origin()
  var rolls = [self.face()]
  method face() = (1..9).anyOne()
  method roll() { rolls.add(self.face()) }
  method text() = "rolls " + rolls.size() + ":" + rolls.join("")
}
program dice {
  game.addVisual(die)
  keyboard.r().whilePressedDo({ die.roll() }, 1000)
  game.start()
}"#;

fn dice() -> Sandbox {
    Sandbox::with(&[("main.wpgm", DICE)])
}

fn open(project: &Sandbox, flags: &[&str]) -> Terminal {
    let mut terminal = Terminal::start(command(project.root(), &[&["run", "main.wpgm"], flags].concat()), 80, 24);
    terminal.wait_for("Esc leave");
    terminal
}

/// The faces on the board, once there are so many.
fn faces(terminal: &mut Terminal, count: usize) -> String {
    let start = format!("rolls {count}:");
    terminal.wait_for(&start).split_once(&start).unwrap().1.chars().take(count).collect()
}

#[test]
fn a_recording_of_version_1_plays() {
    let project = dice();
    project.write("bug.json", include_str!("../games/dice.json"));
    project.wlk("run main.wpgm --headless --replay bug.json").exits(0).says("rolls 4:8226");
}

#[test]
fn a_game_played_in_the_terminal_is_replayed_with_and_without_it() {
    let project = dice();
    let mut terminal = open(&project, &["--record", "bug.json"]);
    terminal.send("rrrrrrr");
    let rolled = faces(&mut terminal, 8);
    terminal.send(ESC);
    assert_eq!(terminal.finish(), 0);
    project.wlk("run main.wpgm --headless --replay bug.json").exits(0).says(&format!("rolls 8:{rolled}"));
    let mut terminal = open(&project, &["--replay", "bug.json"]);
    terminal.wait_for("The recording ends here");
    assert_eq!(faces(&mut terminal, 8), rolled);
}

#[test]
fn the_terminal_pauses_steps_goes_back_and_goes_on() {
    let project = dice();
    let mut terminal = open(&project, &[]);
    terminal.send(&format!("{F8}rr{F9}{F9}"));
    let rolled = faces(&mut terminal, 3);
    terminal.send(F7);
    assert_eq!(faces(&mut terminal, 2), rolled[..2]);
    terminal.send(F9);
    assert_eq!(faces(&mut terminal, 3), rolled);
    terminal.send(F6);
    faces(&mut terminal, 1);
    terminal.send(&format!("{F8}r"));
    faces(&mut terminal, 2);
}

#[test]
fn the_classroom_is_recorded_too() {
    let folder = Sandbox::with(&[]);
    let played = folder.wlk("game --headless --keys 'm up o' --record farm.json").exits(0);
    assert_eq!(folder.wlk("game --headless --replay farm.json").exits(0).stdout, played.stdout);
}

#[test]
fn a_wrong_file_is_told_and_kept() {
    let project = dice();
    project.wlk("run main.wpgm --headless --record main.wpgm").exits(1).says("isn't an earlier recording");
    assert_eq!(project.read("main.wpgm"), DICE);
    project.wlk("run main.wpgm --headless --record nowhere/bug.json").exits(1).never_says("rolls");
    for (text, complaint) in [
        (r#"{"format": "wlk-recording", "version": 1, "start": [], "fra"#, "not a whole recording"),
        (r#"{"format": "wlk-recording", "version": 2}"#, "of version 2"),
        (r#"{"format": "wlk-recording", "version": 1, "start": [], "frames": [{"ms": -1}]}"#, "damaged at line 1"),
    ] {
        project.write("bug.json", text);
        project.wlk("run main.wpgm --headless --replay bug.json").exits(1).says(complaint);
    }
}

#[test]
fn a_trace_follows_the_handlers_and_not_the_search_for_collisions() {
    let project = Sandbox::with(&[(
        "main.wpgm",
        &DICE.replace("game.start()", "game.onCollideDo(die, { it => })\ngame.start()"),
    )]);
    project.wlk("run main.wpgm --headless --trace --keys 'r 100ms'").says("die.roll()").never_says("position()");
}

#[test]
fn a_screenshot_replaces_only_an_earlier_one() {
    let project = dice();
    let picture = std::fs::read(repository().join("examples/hector/assets/hector.png")).unwrap();
    project.write("assets/player.png", &picture);
    project.wlk("run main.wpgm --headless --screenshot assets/player.png").exits(1).says("isn't an earlier screenshot");
    assert_eq!(std::fs::read(project.path("assets/player.png")).unwrap(), picture);
    // Version 0.1.0 wrote its screenshots so, with no signature.
    image::RgbaImage::new(250, 250).save(project.path("frame.png")).unwrap();
    project.wlk("run main.wpgm --headless --screenshot frame.png").exits(0);
    project.wlk("game --headless --screenshot frame.png").exits(0);
    assert_eq!(image::image_dimensions(project.path("frame.png")).unwrap(), (640, 640));
}
