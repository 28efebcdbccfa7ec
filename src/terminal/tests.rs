//! Scenes drawn on a screen in memory.

use image::{Rgba, RgbaImage};
use proptest::prelude::*;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::board::Board;
use super::palette::Palette;
use crate::assets::Assets;
use crate::diagnostic::Language;
use crate::game::{Binding, Guide, Key, Scene, State, Visual};

/// Draws with a red and a blue image of one cell, a blank one, and a grey curtain of 10 × 10 cells.
fn draw(scene: &Scene, palette: Palette, (columns, rows): (u16, u16), has_prompt: bool) -> Buffer {
    let folder = tempfile::tempdir().unwrap();
    let images = [("rock_red", 8, [255, 0, 0, 255]), ("rock_blue", 8, [0, 0, 255, 255]), ("wall", 8, [0; 4])];
    for (name, side, color) in images.into_iter().chain([("curtain", 80, [90, 90, 90, 255])]) {
        RgbaImage::from_pixel(side, side, Rgba(color)).save(folder.path().join(format!("{name}.png"))).unwrap();
    }
    let assets = Assets::on_disk(folder.path());
    let mut board = Board::new(&assets, Guide::default(), Language::English, palette, None);
    board.console.has_focus = has_prompt;
    let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
    terminal.draw(|frame| board.draw(frame, scene, State::Running)).unwrap().buffer.clone()
}

fn text_of(screen: &Buffer) -> String {
    let row = |y| (0..screen.area.width).map(|x| screen[(x, y)].symbol()).collect::<String>().trim_end().to_owned();
    (0..screen.area.height).map(row).collect::<Vec<_>>().join("\n")
}

fn plain(scene: &Scene, size: (u16, u16)) -> String {
    text_of(&draw(scene, Palette::None, size, false))
}

fn scene(width: u32, height: u32, visuals: Vec<Visual>) -> Scene {
    Scene { title: "Rocks".into(), width, height, cell_size: 8, running: true, visuals, ..Scene::default() }
}

fn binding(code: &str, description: &str) -> Binding {
    let key = Key::from_code(code).unwrap();
    Binding { label: key.label(Language::English), key, description: description.into() }
}

fn showing(image: &str, x: i32, y: i32) -> Visual {
    Visual { x: x.into(), y: y.into(), image: Some(format!("{image}.png")), ..Visual::default() }
}

#[test]
fn an_unknown_game_gets_glyphs_a_legend_and_its_keys() {
    let mut visuals = vec![showing("rock_red", 0, 0), showing("rock_blue", 5, 3), showing("wall", 1, 1)];
    visuals.push(Visual { says: Some("ouch".into()), ..showing("robot", 5, 3) });
    visuals.push(Visual { x: 3.0, y: 1.0, text: Some("score: 12".into()), ..Visual::default() });
    let bound = [("ArrowLeft", "robot.turn()"), ("Space", "robot.jump()"), ("ArrowRight", "robot.turn()")];
    let keys = bound.map(|(code, description)| binding(code, description));
    let screen = draw(&Scene { keys: keys.into(), ..scene(6, 4, visuals) }, Palette::None, (60, 12), false);
    assert!(screen.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    insta::assert_snapshot!(text_of(&screen));
}

#[test]
fn cells_with_room_are_drawn_in_pixels() {
    let scene = scene(2, 2, vec![showing("rock_red", 0, 0), showing("rock_blue", 1, 1)]);
    let screen = draw(&scene, Palette::Full, (80, 24), false);
    let rows_of = |color| -> Vec<_> {
        let places =
            screen.area.positions().filter(|place| screen[*place].symbol() == "▀" && screen[*place].bg == color);
        places.map(|place| place.y).collect()
    };
    let (red, blue) = (rows_of(Color::Rgb(255, 0, 0)), rows_of(Color::Rgb(0, 0, 255)));
    assert_eq!((red.len(), blue.len()), (20 * 10, 20 * 10));
    assert!(blue.last() < red.first(), "y grows upward");
}

#[test]
fn a_board_of_many_cells_is_drawn_in_dots_of_the_legends_colors() {
    let screen = draw(&scene(40, 30, vec![showing("rock_red", 0, 0)]), Palette::Full, (80, 24), false);
    let swatch = screen.content.iter().find(|cell| cell.symbol() == "█").unwrap().fg;
    let dots: Vec<_> = screen.area.positions().filter(|place| screen[*place].bg == swatch).collect();
    assert_eq!(dots, [(1, 15).into()]);
    assert!(text_of(&screen).contains("--web"));
}

#[test]
fn a_large_image_hides_what_is_under_it() {
    let visuals = vec![showing("rock_red", 3, 3), showing("curtain", 0, 0), showing("rock_blue", 5, 5)];
    let screen = plain(&scene(10, 10, visuals), (80, 24));
    let count = |glyph| screen.matches(glyph).count();
    assert_eq!((count("Rr"), count("Rb")), (1, 2), "each is in the legend, and one on the board:\n{screen}");
}

#[test]
fn a_board_that_is_too_big_offers_the_browser() {
    let scene = scene(224, 256, vec![showing("rock_red", 3, 3)]);
    for palette in [Palette::None, Palette::Full] {
        let screen = text_of(&draw(&scene, palette, (80, 24), false));
        assert!(screen.contains("224 × 256 cells, is too big") && screen.contains("--web"), "{screen}");
    }
    assert!(plain(&scene, (260, 260)).contains("R rock_red"));
}

#[test]
fn a_programs_text_is_never_an_escape_sequence() {
    let hostile = "a\x1b[2J\x1b]0;b\x07\u{9b}c\r\u{202e}".to_owned();
    let visual = Visual { text: Some(hostile.clone()), says: Some(hostile.clone()), ..showing(&hostile, 2, 2) };
    let keys = vec![binding("KeyA", &hostile)];
    let scene = Scene { title: hostile, keys, ..scene(5, 5, vec![visual]) };
    for shown in [plain(&scene, (80, 24)), super::text_frame(&scene, Language::English)] {
        assert!(
            shown.contains("a␛[2J␛]0;b␇�c") && !shown.contains(['\x1b', '\x07', '\u{9b}', '\r', '\u{202e}']),
            "{shown}"
        );
    }
}

fn any_visual() -> impl Strategy<Value = Visual> {
    let coordinate = || prop_oneof![9 => -3.0..30.0, 1 => Just(1e300), 1 => Just(-1e300)];
    let image = proptest::option::of("(rock_red|curtain|wall|日本|)\\.png");
    let text = || proptest::option::of("[a 日\n]{0,90}");
    (coordinate(), coordinate(), image, text(), text()).prop_map(|(x, y, image, text, says)| Visual {
        x,
        y,
        image,
        text,
        says,
        ..Visual::default()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_scene_on_any_screen_tells_how_to_leave(
        (width, height, cell_size) in (1..40u32, 1..40u32, 1..60u32),
        visuals in proptest::collection::vec(any_visual(), 0..6),
        size in (0..90u16, 0..30u16),
        (has_color, has_prompt) in any::<(bool, bool)>(),
    ) {
        let palette = if has_color { Palette::Indexed } else { Palette::None };
        let screen = text_of(&draw(&Scene { cell_size, ..scene(width, height, visuals) }, palette, size, has_prompt));
        prop_assert!(size.0 < 60 || size.1 < 2 || screen.contains("Esc leave"), "{screen}");
    }
}
