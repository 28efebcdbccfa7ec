//! Games paced by a clock that the test moves.

use super::*;
use crate::diagnostic::Language;
use crate::game::Guide;
use crate::game::tests::session_after;
use crate::vm::Budgets;

const CLIMB: &str = "hero.position(hero.position().up(1))";

struct Play {
    session: Session,
    pacer: Pacer,
    now: Duration,
}

impl Play {
    fn new(script: &str) -> Self {
        let mut session = session_after(script, Budgets::default());
        let pacer = Pacer::new(Game::open(&mut session, Guide::default()).unwrap());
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
