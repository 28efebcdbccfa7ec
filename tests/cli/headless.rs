//! Games played with `--headless`, against the frames that the official engine ends on.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, command, repository};

fn last_frame(arguments: &[&str], keys: &str) -> Value {
    Ran::of(command(repository(), arguments).args(["--headless", "--format", "json", "--keys", keys])).exits(0).json()
}

fn program(statements: &str) -> Sandbox {
    Sandbox::with(&[("main.wpgm", &format!("program p {{\n{statements}\n}}"))])
}

#[test]
fn games_end_on_the_official_engines_frames() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../games/frames.json")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let [project, program, keys] = ["project", "program", "keys"].map(|field| case[field].as_str().unwrap());
        assert_eq!(last_frame(&["run", program, "-p", project], keys), case["frame"], "{project}: {keys}");
    }
}

#[test]
fn jack_is_won_with_keys_alone() {
    let keys = include_str!("../games/jack-win.keys").trim();
    let has_won = |keys| {
        let frame = last_frame(&["game", "jack"], keys);
        frame["visuals"].as_array().unwrap().iter().any(|visual| visual["image"] == "jack_campeon.png")
    };
    assert!(has_won(keys));
    assert!(!has_won(keys.rsplit_once(' ').unwrap().0));
}

#[test]
fn a_game_that_never_starts_plays_no_frame() {
    let ran =
        program("game.onTick(1, \"t\", { game.width(9) })").wlk("run main.p --headless --format json --keys 100ms");
    assert_eq!(ran.json(), json!({"width": 5, "height": 5, "time": 0, "running": false, "visuals": []}));
}

#[test]
fn a_screenshot_is_the_size_of_the_board_and_each_missing_file_is_warned_of_once() {
    let project = program(
        r#"2.times { x => game.addVisual(object { method position() = game.at(x, 0)  method image() = "lost.png" }) }
           game.onTick(1, "t", { game.sound("mute.mp3").play() })
           game.height(2)
           game.start()"#,
    );
    let ran = project.wlk("run main.p --headless --keys 100ms --screenshot frame.png").exits(0);
    assert_eq!(["lost.png", "mute.mp3", "ground.png"].map(|file| ran.stderr.matches(file).count()), [1, 1, 0]);
    assert_eq!(image::image_dimensions(project.path("frame.png")).unwrap(), (250, 100));
}

#[test]
fn a_huge_board_is_refused_with_its_limit() {
    let project = program("game.width(1000000)\ngame.height(1000000)\ngame.start()");
    project.wlk("run main.p --headless --screenshot frame.png").exits(1).says("the limit is 65536 pixels a side");
    assert!(!project.path("frame.png").exists());
}

#[test]
fn without_a_terminal_the_other_ways_to_play_are_offered() {
    let ran = program("game.start()").wlk("run main.p").exits(1).says("--headless").says("--web");
    assert_eq!(ran.all().lines().count(), 1);
}
