//! Games played on a session, without a screen.

use super::rows::MAX_BOARD_PIXELS;
use super::*;
use crate::diagnostic::Language;
use crate::engine::FailureKind;
use crate::engine::tests::load;
use crate::vm::Budgets;

pub(super) const HERO: &str = "object hero { var property position = game.origin() }  game.addVisual(hero)\n";

pub(super) fn session_after(script: &str, budgets: Budgets) -> Session {
    let (mut session, file) = load(&format!("{HERO}{script}"), budgets);
    for index in 0..session.program()[file].tree.items.len() {
        session.run_item(file, index).unwrap();
    }
    session
}

/// The last frame and the failures' messages, with the collector under stress.
fn play(script: &str, keys: &str) -> (Scene, Vec<String>) {
    let mut session = session_after(script, Budgets { stress_collector: true, ..Budgets::default() });
    let mut game = Game::open(&mut session, Guide::default()).unwrap();
    let scene = game.play(&mut session, &Playlist::parse(keys).unwrap()).unwrap();
    (scene, game.take_failures().iter().map(|failure| failure.message.get(Language::English).to_owned()).collect())
}

fn sayings(script: &str, keys: &str) -> String {
    let (scene, _) = play(script, keys);
    scene.visuals.iter().map(|visual| visual.says.as_deref().unwrap_or("-")).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_saying_lasts_two_seconds() {
    let script = r#"keyboard.a().onPressDo { game.say(hero, "hi") }"#;
    assert_eq!([sayings(script, "a 1972ms"), sayings(script, "a 1973ms")], ["hi", "-"]);
}

#[test]
fn a_refusal_is_said_by_its_source_or_by_the_reporter() {
    let script = r#"
        object judge { method position() = game.origin() }
        game.addVisual(judge)
        keyboard.a().onPressDo { hero.error("no") }
        keyboard.r().onPressDo { game.errorReporter(judge) }"#;
    assert_eq!([sayings(script, "a"), sayings(script, "r a")], ["no -", "- no"]);
}

#[test]
fn a_failing_handler_is_reported_once_and_the_game_goes_on() {
    let script = r#"
        game.onTick(1, "a", { throw new Exception(message = "at " + game.currentTime()) })
        game.onTick(1, "b", { throw new Exception(message = "another") })
        game.onTick(1, "c", { hero.position(hero.position().up(1)) })"#;
    let (scene, failures) = play(script, "170ms");
    assert_eq!((scene.visuals[0].cell(), failures), ((0, 10), vec!["at 0".to_owned(), "another".to_owned()]));
}

#[test]
fn a_failing_visual_spoils_only_itself() {
    let script = r#"
        game.addVisual(object { method position() = self.error("lost") })
        game.addVisual(object {
          method position() = game.at(1.5, -0.5)
          method image() = self.error("blank")
          method text() = "still here"
          method textColor() = "FF000080"
        })
        game.addVisual(object { method position() = game.at(2, 2)  method image() = 3  method text() { } })"#;
    let (scene, failures) = play(script, "");
    let (text, text_color) = (Some("still here".to_owned()), Some(Color([255, 0, 0, 128])));
    let expected = [
        Visual { x: 1.5, y: -0.5, text, text_color, ..Visual::default() },
        Visual { x: 2.0, y: 2.0, ..Visual::default() },
    ];
    assert_eq!(Vec::from_iter(scene.visuals[1..].iter().map(|it| Visual { id: 0, ..it.clone() })), expected);
    assert_eq!(failures[..2], ["lost", "blank"]);
}

#[test]
fn play_ends_with_the_frame_that_stops_the_game() {
    let script =
        "keyboard.q().onPressDo { game.stop() }  keyboard.any().onPressDo { hero.position(hero.position().up(1)) }";
    let (scene, _) = play(script, "a q a 100ms");
    assert_eq!((scene.time, scene.running, scene.visuals[0].cell()), (34, false, (0, 2)));
}

#[test]
fn a_held_key_is_pressed_once_unless_the_guide_repeats_it() {
    let script = "keyboard.any().onPressDo { hero.position(hero.position().up(1)) }
        keyboard.a().onReleaseDo { hero.position(hero.position().right(1)) }";
    let cell = |guide, keys| {
        let mut session = session_after(script, Budgets::default());
        let mut game = Game::open(&mut session, Guide::parse(guide).unwrap()).unwrap();
        game.play(&mut session, &Playlist::parse(keys).unwrap()).unwrap().visuals[0].cell()
    };
    assert_eq!([cell("{}", "a"), cell("{}", "hold:a 500ms hold:a"), cell("{}", "release:a")], [(1, 1), (0, 1), (0, 0)]);
    assert_eq!(cell(r#"{"repeat": ["KeyA"]}"#, "hold:a 500ms release:a 500ms"), (1, 5));
}

#[test]
fn a_block_runs_while_its_key_is_held() {
    let script = "keyboard.a().whilePressedDo({ hero.position(hero.position().up(1)) }, 100)";
    let height = |keys| play(script, keys).0.visuals[0].cell().1;
    assert_eq!([height("a 500ms"), height("hold:a 300ms release:a 500ms")], [1, 4]);
}

#[test]
fn a_refusal_that_no_visual_can_say_is_reported() {
    let script = r#"object judge { }
        keyboard.a().onPressDo { hero.error("said") }
        keyboard.b().onPressDo { judge.error("unheard") }"#;
    assert_eq!(play(script, "a b").1, ["unheard"]);
}

#[test]
fn a_visual_with_no_position_is_named() {
    let (_, failures) = play("object boat { method position() = 4 }  game.addVisual(boat)", "");
    assert!(failures[0].starts_with("boat isn't drawn: its position() answers 4"), "{failures:?}");
}

#[test]
fn in_spanish_a_visual_is_named_in_spanish() {
    let script = "class Ave { method position() = 4 }  const ave = new Ave()  game.addVisual(ave)
        keyboard.a().onPressDo { game.addVisual(ave) }";
    let mut session = session_after(script, Budgets::default());
    let mut game = Game::open(&mut session, Guide::default()).unwrap();
    game.play(&mut session, &Playlist::parse("a").unwrap()).unwrap();
    let names = game.take_failures().into_iter().map(|it| it.message.get(Language::Spanish).starts_with("un"));
    assert_eq!(Vec::from_iter(names), [true, true]);
}

#[test]
fn keys_are_described_by_the_guide_or_by_their_source() {
    let script = "keyboard.a().onPressDo({ =>\n hero.position()\n})  keyboard.b().onPressDo { 1 }  keyboard.alt().onReleaseDo({ game.stop() })";
    let mut session = session_after(script, Budgets::default());
    let mut game = Game::open(&mut session, Guide::parse(r#"{"keys": {"KeyB": "jump"}}"#).unwrap()).unwrap();
    let keys = game.scene(&mut session).unwrap().keys;
    let described: Vec<_> = keys.iter().map(|binding| (binding.label.as_str(), binding.description.as_str())).collect();
    assert_eq!(described, [("A", "hero: position"), ("B", "jump"), ("Alt", "stop")]);
}

#[test]
fn gauges_ask_each_visual_that_has_their_image() {
    let script = r#"
        class Chest { const property coins  method position() = game.origin()  method image() = "chest.png"
          method contents() = [self, self, 7] }
        game.addVisual(new Chest(coins = 5))  game.addVisual(new Chest(coins = 0))"#;
    let gauge = |of, message| format!(r#"{{"label": "l", "of": "{of}", "message": "{message}", "onBoard": true}}"#);
    let gauges = [("chest.png", "coins"), ("chest.png", "size"), ("key.png", "coins"), ("chest.png", "contents")];
    let gauges = gauges.map(|(of, message)| gauge(of, message)).join(",");
    let guide = format!(r#"{{"images": {{"chest.png": {{"name": "chest"}}}}, "gauges": [{gauges}]}}"#);
    let mut session = session_after(script, Budgets { stress_collector: true, ..Budgets::default() });
    let mut game = Game::open(&mut session, Guide::parse(&guide).unwrap()).unwrap();
    let Scene { readings, visuals, .. } = game.scene(&mut session).unwrap();
    assert_eq!(Vec::from_iter(readings.iter().map(|it| &it.value)), ["5 · 0", "chest ×2, 7 · chest ×2, 7"]);
    assert_eq!((visuals[2].caption.as_deref(), visuals[2].insets.len()), (Some("0"), 2));
    assert_eq!(game.take_failures()[0].class, "MessageNotUnderstoodException");
}

#[test]
fn a_sound_keeps_its_id_until_it_is_stopped() {
    let script = r#"
        const music = game.sound("music.ogg")
        music.shouldLoop(true)
        music.volume(0.5)
        music.play()
        keyboard.p().onPressDo { music.pause() }
        keyboard.s().onPressDo { music.stop() }
        keyboard.g().onPressDo { music.play() }"#;
    let music = |id, state| vec![Sound { id, file: "music.ogg".into(), state, loops: true, volume: 0.5 }];
    let heard = ["a", "p", "s", "s g"].map(|keys| play(script, keys).0.sounds);
    assert_eq!(
        heard,
        [music(1, SoundState::Playing), music(1, SoundState::Paused), vec![], music(2, SoundState::Playing)]
    );
}

#[test]
fn a_board_over_the_limit_is_refused() {
    let open = |width: u32| {
        let script = format!("game.cellSize(1) game.width({width}) game.start()");
        let mut session = session_after(&script, Budgets::default());
        (Game::open(&mut session, Guide::default()).err(), is_started(&mut session))
    };
    assert!(matches!(open(MAX_BOARD_PIXELS), (None, true)));
    assert!(matches!(open(MAX_BOARD_PIXELS + 1), (Some(Halt::Refused(_)), false)));
}

#[test]
fn a_game_goes_on_after_a_handler_is_stopped() {
    let script = "keyboard.a().onPressDo { (10 ** 12).times { i => try { i } catch e { } } }  game.addVisualCharacter(object { var property position = game.origin() })";
    let budgets = Budgets { time: Some(std::time::Duration::from_millis(20)), ..Budgets::default() };
    let mut session = session_after(script, budgets);
    let mut game = Game::open(&mut session, Guide::default()).unwrap();
    let mut play = |keys| game.play(&mut session, &Playlist::parse(keys).unwrap());
    assert!(matches!(play("a"), Err(Halt::Failure(Failure { kind: FailureKind::OutOfTime, .. }))));
    assert_eq!(play("up").unwrap().visuals[1].cell(), (0, 1));
}

#[test]
fn memory_stays_flat_over_ten_minutes() {
    let script = r#"
        game.whenCollideDo(hero, { shot => game.say(shot, "hit") })
        game.onTick(500, "shoot", {
          const shot = object { var property position = game.origin() }
          game.addVisual(shot)
          game.sound("shot.wav").play()
          game.schedule(100, { game.removeVisual(shot) })
          1 / 0
        })"#;
    let mut session = session_after(script, Budgets::default());
    let mut game = Game::open(&mut session, Guide::default()).unwrap();
    let mut bytes_after = |keys| {
        game.play(&mut session, &Playlist::parse(keys).unwrap()).unwrap();
        session.snapshot().heap.bytes()
    };
    let (early, late) = (bytes_after("17000ms"), bytes_after("595000ms"));
    assert!(late <= early + 1024, "from {early} to {late} bytes");
}
