//! Games paced by a clock that the test moves.

use std::cell::RefCell;
use std::rc::Rc;

use fastrand::Rng;

use super::*;
use crate::diagnostic::Language;
use crate::engine::{Reading, Tape};
use crate::game::tests::session_after;
use crate::game::{Guide, Playlist, Recorder, Recording};
use crate::vm::Budgets;

const CLIMB: &str = "hero.position(hero.position().up(1))";

thread_local!(static DICE: RefCell<Rng> = const { RefCell::new(Rng::with_seed(1)) });

struct Play {
    session: Session,
    pacer: Pacer,
    now: Duration,
}

impl Play {
    fn new(script: &str) -> Self {
        Self::equipped(script, |_| {})
    }

    fn equipped(script: &str, equip: impl FnOnce(&mut Game)) -> Self {
        let mut session = session_after(script, Budgets::default());
        // Each game has other luck than the last.
        let chance = std::iter::repeat_with(|| Reading::Chance(DICE.with_borrow_mut(Rng::f64).to_bits()));
        Tape::playing(chance.take(20_000).collect()).insert(session.machine_mut());
        let mut game = Game::open(&mut session, Guide::default()).unwrap();
        equip(&mut game);
        let pacer = Pacer::new(game);
        let mut play = Self { session, pacer, now: Duration::ZERO };
        play.wait(0);
        play
    }

    /// Lets time pass, and wakes whenever the pacer asks to.
    fn wait(&mut self, milliseconds: u64) {
        let end = self.now + Duration::from_millis(milliseconds);
        while let Some(wake) = self.pacer.patience(self.now).map(|it| self.now + it).filter(|wake| *wake <= end) {
            self.now = wake;
            let _ = self.pacer.advance(&mut self.session, wake);
        }
        self.now = end;
    }

    /// Takes controls as a page writes them.
    fn control(&mut self, controls: &str) {
        let controls: Vec<Control> = serde_json::from_str(&format!("[{controls}]")).unwrap();
        controls.into_iter().for_each(|control| self.pacer.control(control));
        self.wait(0);
    }

    fn time_and_height(&self) -> (u64, i64) {
        self.pacer.scene().map(|scene| (scene.time, scene.visuals[0].cell().1)).unwrap()
    }
}

#[test]
fn each_key_has_a_frame_unless_the_frame_is_late() {
    let mut play = Play::new(&format!(r#"game.onTick(1, "t", {{ }})  keyboard.minusKey().onPressDo {{ {CLIMB} }}"#));
    play.control(&[r#"{"tap": "-"}"#; 6].join(","));
    play.wait(34);
    assert_eq!(play.time_and_height(), (34, 2));
    play.now += Duration::from_millis(51);
    play.wait(0);
    assert_eq!(play.time_and_height(), (85, 5));
    play.now += Duration::from_secs(3600);
    play.wait(0);
    assert_eq!(play.time_and_height(), (85 + LONGEST_STEP_MS, 6));
}

#[test]
fn an_idle_game_sleeps_and_its_keys_count_from_the_right_time() {
    let mut play = Play::new(&format!("keyboard.a().onPressDo {{ game.schedule(100, {{ {CLIMB} }}) }}"));
    assert_eq!(play.pacer.patience(play.now), Some(Duration::from_millis(IDLE_FRAME_MS)));
    play.wait(200);
    play.control(r#"{"tap": "KeyA"}"#);
    play.wait(85);
    assert_eq!(play.time_and_height(), (285, 0));
    play.wait(17);
    assert_eq!(play.time_and_height(), (302, 1));
}

#[test]
fn no_time_passes_unwatched_and_no_key_stays_down() {
    let mut play = Play::new(&format!("keyboard.a().whilePressedDo({{ {CLIMB} }}, 34)"));
    play.control(r#"{"hold": "KeyA"}"#);
    play.wait(51);
    play.pacer.set_watched(false);
    play.wait(1000);
    assert_eq!(play.time_and_height(), (51, 2));
    play.pacer.set_watched(true);
    play.wait(250);
    assert_eq!(play.time_and_height(), (301, 2));
}

#[test]
fn a_paused_game_goes_a_frame_at_a_time() {
    let mut play = Play::new(&format!("keyboard.a().onPressDo {{ {CLIMB} }}"));
    play.control(r#""pause", {"tap": "KeyA"}, {"tap": "KeyA"}"#);
    play.wait(1000);
    assert_eq!((play.time_and_height(), play.pacer.state()), ((0, 0), State::Paused));
    play.control(r#""step""#);
    assert_eq!(play.time_and_height(), (17, 1));
    play.control(r#""resume""#);
    assert_eq!(play.time_and_height(), (17, 2));
}

#[test]
fn what_had_to_be_stopped_is_not_started_again() {
    let endless = "(10 ** 12).times { i => }";
    for (handler, notice) in [
        (format!(r#"game.onTick(1, "spin", {{ {endless} }})"#), r#"The timer "spin" didn't finish"#),
        (format!("game.schedule(1, {{ {endless} }})"), "The block"),
        (
            format!(
                "game.addVisual(object {{ method position() = game.origin() }})  game.whenCollideDo(hero, {{ it => {endless} }})"
            ),
            "The block",
        ),
    ] {
        let mut play =
            Play::new(&format!("keyboard.e().onPressDo {{ {handler} }}  keyboard.a().onPressDo {{ {CLIMB} }}"));
        play.session.set_budgets(Budgets { time: Some(Duration::from_millis(50)), ..Budgets::default() });
        play.control(r#"{"tap": "KeyE"}"#);
        play.wait(100);
        assert_eq!(play.pacer.state(), State::Interrupted);
        assert!(play.pacer.game_mut().take_notices()[0].get(Language::English).starts_with(notice));
        play.session.set_budgets(Budgets::default());
        play.control(r#"{"tap": "KeyA"}"#);
        play.wait(100);
        assert_eq!((play.time_and_height().1, play.pacer.state()), (1, State::Running));
    }
}

#[test]
fn a_real_keyboards_shift_is_the_librarys() {
    let mut play = Play::new(&format!("keyboard.shift().onPressDo {{ {CLIMB} }}"));
    play.control(r#"{"hold": "ShiftRight"}"#);
    play.wait(17);
    assert_eq!(play.time_and_height().1, 1);
}

/// It wanders by chance at every frame, and so does what it shows.
const WANDERER: &str = r#"
    game.addVisual(object { method position() = game.at(0.randomUpTo(9), 0) })
    game.onTick(1, "wander", { hero.position(hero.position().right(0.randomUpTo(9))) })
    keyboard.a().whilePressedDo({ hero.position(hero.position().up(1)) }, 1)"#;

impl Play {
    fn scene(&self) -> Scene {
        self.pacer.scene().cloned().unwrap()
    }

    fn enter(&mut self, object: &str, message: &str) {
        let object = self.session.library_object(object).unwrap();
        self.session.send(object, message, &[]).unwrap();
        self.pacer.look(&mut self.session).unwrap();
    }
}

#[test]
fn every_frame_of_the_last_minute_comes_back_as_it_was() {
    let mut play = Play::new(WANDERER);
    let mut scenes = Vec::new();
    for frame in 0..3600 {
        play.control(if frame % 100 < 5 { r#"{"hold": "KeyA"}"# } else { r#"{"release": "KeyA"}"# });
        play.wait(17);
        scenes.push(play.scene());
    }
    play.control(r#"{"back": 60000}"#);
    assert_eq!(play.scene(), scenes[69]);
    for (control, frame) in [(r#"{"back": 0}"#, 68), (r#""step", "step""#, 70), (r#"{"goTo": 51070}"#, 3003)] {
        play.control(control);
        assert_eq!(play.scene(), scenes[frame]);
    }
    play.enter("game", "width");
    play.control(r#""step""#);
    assert_eq!(play.scene(), scenes[3004], "looking keeps what is ahead");
    play.control(r#"{"goTo": 51070}, "resume""#);
    play.wait(170);
    assert_eq!(play.time_and_height(), (51238, scenes[3003].visuals[0].cell().1), "the key that was held is let go");
    assert_eq!(play.pacer.past().unwrap().end, 51238);
}

#[test]
fn a_game_that_has_ended_can_be_taken_back_and_played_otherwise() {
    let mut play = Play::new(&format!(
        "game.schedule(100, {{ if (hero.position().y() == 0) game.stop() }})  keyboard.a().onPressDo {{ {CLIMB} }}"
    ));
    play.wait(200);
    assert_eq!(play.pacer.state(), State::Stopped);
    play.control(r#"{"back": 50}"#);
    play.control(r#"{"tap": "KeyA"}, "resume""#);
    play.wait(200);
    assert_eq!((play.pacer.state(), play.time_and_height().1), (State::Running, 1));
}

#[test]
fn an_entry_in_the_past_is_not_undone_by_the_frames_that_follow() {
    let mut play = Play::new(WANDERER);
    play.wait(1000);
    play.control(r#"{"goTo": 200}"#);
    play.enter("io", "clear");
    let place = play.scene().visuals[0].x;
    play.control(r#""step", "step", {"back": 0}"#);
    assert_eq!((play.scene().time, play.scene().visuals[0].x), (204, place));
}

#[test]
fn an_entry_is_no_frame_to_step_over() {
    let mut play = Play::new(WANDERER);
    play.wait(34);
    play.enter("game", "width");
    play.wait(17);
    let times = [r#"{"back": 0}"#, r#"{"back": 0}"#, r#""step""#, r#""step""#].map(|control| {
        play.control(control);
        play.scene().time
    });
    assert_eq!(times, [34, 17, 34, 51]);
}

#[test]
fn a_game_stays_where_it_is_while_an_entry_is_paused() {
    let mut play = Play::new("");
    play.wait(1000);
    play.control(r#""pause""#);
    crate::debugging::with(&mut play.session, |debugger, _| debugger.pause_at_entry(true));
    let script = play.session.program().files().last().unwrap();
    assert!(play.session.pausable(|session| session.run_item(script, 1)).unwrap_err().is_pause());
    play.control(r#"{"back": 500}"#);
    assert_eq!((play.scene().time, play.session.machine().is_running()), (1000, true));
}

#[test]
fn the_past_is_forgotten_after_its_time() {
    let mut play = Play::new("");
    play.wait(3 * past::KEPT_MS);
    let Span { start, end } = play.pacer.past().unwrap();
    assert!((past::KEPT_MS..past::KEPT_MS + 1000).contains(&(end - start)), "{start}..{end}");
    play.control(r#"{"goTo": 0}"#);
    assert_eq!((play.scene().time, play.pacer.game_mut().take_notices().len()), (start, 1));
}

#[test]
fn a_recording_plays_what_was_kept_of_a_game_on_a_board_and_without_one() {
    let file = Rc::new(RefCell::new(String::new()));
    let saved = Rc::clone(&file);
    let recorder = Recorder::new(Recording::new(Vec::new()), Box::new(move |it| *saved.borrow_mut() = it.to_text()));
    let mut play = Play::equipped(WANDERER, |game| game.record(recorder));
    for control in [r#"{"hold": "KeyA"}"#, r#"{"back": 100}"#, r#""resume""#, r#"{"tap": "KeyA"}"#] {
        play.control(control);
        play.wait(300);
        play.enter("game", "width");
    }
    let last = play.scene();
    play.enter("io", "clear");
    assert!(play.pacer.game_mut().take_notices()[0].get(Language::English).contains("an entry changed the world"));

    let replayed = || Play::equipped(WANDERER, |game| game.replay(Recording::parse(&file.borrow()).unwrap()));
    let mut play = replayed();
    play.control(r#"{"tap": "KeyA"}"#);
    for control in [r#""resume""#, r#"{"back": 300}"#, r#""resume""#] {
        play.control(control);
        play.wait(2000);
    }
    assert_eq!((play.scene(), play.pacer.state()), (last.clone(), State::Paused));
    let Play { mut session, mut pacer, .. } = replayed();
    assert_eq!(pacer.game_mut().play(&mut session, &Playlist::default()).unwrap(), last);
}
