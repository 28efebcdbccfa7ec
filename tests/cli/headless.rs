//! Games played with `--headless`, against the frames that the official engine ends on.

use assert_cmd::Command;
use serde_json::{Value, json};

/// `wlk`, at the top of the repository.
fn wlk(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wlk"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env("WLK_LANG", "en").args(arguments);
    command
}

fn last_frame(arguments: &[&str], keys: &str) -> Value {
    let run = wlk(arguments).args(["--headless", "--format", "json", "--keys", keys]).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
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
fn the_manuals_game_prints_the_manuals_frame() {
    let manual = include_str!("../../docs/games.md").replace("\r\n", "\n");
    assert!(manual.contains(&include_str!("../games/catch/main.wpgm").replace("\r\n", "\n")));
    let (_, example) = manual.split_once("$ wlk run main.juego -p tests/games/catch --headless --keys ").unwrap();
    let (keys, printed) = example.split_once("```").unwrap().0.split_once('\n').unwrap();
    let mut command =
        wlk(&["run", "main.juego", "-p", "tests/games/catch", "--headless", "--keys", keys.trim_matches('"')]);
    command.assert().success().stdout(printed.to_owned());
}

#[test]
fn a_game_that_never_starts_plays_no_frame() {
    let project = tempfile::tempdir().unwrap();
    let program = project.path().join("main.wpgm");
    std::fs::write(&program, "program p { game.onTick(1, \"t\", { game.width(9) }) }").unwrap();
    let frame = last_frame(&["run", program.to_str().unwrap()], "a 100ms");
    assert_eq!(frame, json!({"width": 5, "height": 5, "time": 0, "running": false, "visuals": []}));
}

#[test]
fn a_screenshot_is_the_size_of_the_board_and_warns_once_of_each_missing_image() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("frame.png");
    let mut command =
        wlk(&["run", "main.juego", "-p", "tests/games/catch", "--headless", "--keys", "up 100ms", "--screenshot"]);
    let run = command.arg(&file).assert().success();
    let warnings = String::from_utf8_lossy(&run.get_output().stderr);
    assert_eq!(["pepita.png", "alpiste.png", "ground.png"].map(|image| warnings.matches(image).count()), [1, 1, 0]);
    assert_eq!(image::image_dimensions(&file).unwrap(), (250, 250));
}

#[test]
fn without_a_terminal_the_other_ways_to_play_are_offered() {
    let run = wlk(&["run", "main.granja", "-p", "examples/hector"]).assert().code(1);
    let said = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(said.lines().count() == 1 && said.contains("--headless") && said.contains("--web"), "{said}");
}
