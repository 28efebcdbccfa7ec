//! Works out which keys are down. Most terminals only send a character again and again while its key is held, and never
//! say that it was let go, so there a key is released once it has been silent for a moment.

use std::ops::Range;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode};

use crate::game::{Control, Key, Scene};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// Longer than the slowest usual repetition, and shorter than a finger takes to strike twice.
const SILENCE: Duration = ms(120);
/// Gaps that only a repeating keyboard makes. Shorter ones are of keys that were pasted or typed ahead.
const USUAL_REPETITION: Range<Duration> = ms(20)..ms(45);
/// How long a keyboard waits before it starts to repeat.
const REPEAT_DELAY: Range<Duration> = ms(200)..ms(1100);

pub(super) struct Holds {
    /// Whether the terminal is known to tell of releases.
    has_releases: bool,
    down: Vec<Down>,
    last_press: Option<(Key, Instant)>,
}

struct Down {
    key: Key,
    heard: Instant,
    /// Whether it came when the keyboard would repeat it, so that whatever follows closely is a repetition too.
    may_be_repeating: bool,
    /// Its release may name another character, if the modifier is let go first.
    is_modified: bool,
}

impl Holds {
    pub fn new(has_releases: bool) -> Self {
        Self { has_releases, down: Vec::new(), last_press: None }
    }

    /// Whether the game has a handler for that very key.
    pub fn is_bound(event: KeyEvent, scene: &Scene) -> bool {
        game_key(event.code).is_some_and(|key| scene.keys.iter().any(|binding| binding.key == key))
    }

    pub fn hear(&mut self, event: KeyEvent, at: Instant, scene: &Scene) -> Vec<Control> {
        self.has_releases |= event.kind != KeyEventKind::Press;
        let mut controls = self.expire(at);
        let Some(key) = game_key(event.code) else { return controls };
        let known = self.down.iter().position(|down| down.key == key).map(|index| self.down.remove(index));
        if event.kind == KeyEventKind::Release {
            let is_renamed = |down: &Down| down.is_modified && matches!(event.code, KeyCode::Char(_));
            controls.extend(if known.is_some() { vec![Control::Release(key)] } else { self.release(is_renamed) });
            return controls;
        }
        // A keyboard repeats only the last key that was pressed.
        let gap =
            self.last_press.replace((key.clone(), at)).filter(|(last, _)| *last == key).map(|(_, then)| at - then);
        let is_repetition = known.as_ref().is_some_and(|down| match self.has_releases {
            // Windows tells of a repetition as of one more press.
            true => event.kind == KeyEventKind::Repeat || cfg!(windows),
            false => gap.is_some_and(|gap| down.may_be_repeating || USUAL_REPETITION.contains(&gap)),
        });
        if !is_repetition {
            controls.extend(known.map(|down| Control::Release(down.key)));
            controls.extend(self.unheard_modifiers(event, scene).map(Control::Tap));
        }
        let is_after_delay = gap.is_some_and(|gap| REPEAT_DELAY.contains(&gap));
        let is_modified = !event.modifiers.is_empty() && matches!(event.code, KeyCode::Char(_));
        controls.push(Control::Hold(key.clone()));
        self.down.push(Down { key, heard: at, may_be_repeating: is_repetition || is_after_delay, is_modified });
        controls
    }

    /// When [`Self::expire`] will have a key to release.
    pub fn deadline(&self) -> Option<Instant> {
        self.down.iter().map(|down| down.heard + SILENCE).min().filter(|_| !self.has_releases)
    }

    pub fn expire(&mut self, now: Instant) -> Vec<Control> {
        let has_releases = self.has_releases;
        self.release(|down| !has_releases && down.heard + SILENCE <= now)
    }

    pub fn release_all(&mut self) -> Control {
        self.down.clear();
        Control::ReleaseAll
    }

    fn release(&mut self, is_up: impl Fn(&Down) -> bool) -> Vec<Control> {
        self.down.extract_if(.., |down| is_up(down)).map(|down| Control::Release(down.key)).collect()
    }

    /// Most terminals tell of Shift, Control and Alt only along with another key. These are the ones that came so, and
    /// that the game listens to.
    fn unheard_modifiers(&self, event: KeyEvent, scene: &Scene) -> impl Iterator<Item = Key> {
        let modifiers = [
            (KeyModifiers::SHIFT, "Shift", "Shift"),
            (KeyModifiers::CONTROL, "Control", "Control"),
            (KeyModifiers::ALT, "Alt", "AltLeft"),
        ];
        let unheard = modifiers.into_iter().filter(move |(modifier, name, code)| {
            event.modifiers.contains(*modifier)
                && !matches!(event.code, KeyCode::Modifier(_))
                && !self.down.iter().any(|down| down.key.code().starts_with(name))
                && scene.keys.iter().any(|binding| binding.key.code() == *code)
        });
        unheard.filter_map(|(_, _, code)| Key::from_code(code))
    }
}

fn game_key(code: KeyCode) -> Option<Key> {
    let name = match code {
        KeyCode::Char(character) => return Key::typing(character),
        KeyCode::F(number) => return Key::from_code(&format!("F{number}")),
        KeyCode::Up => "ArrowUp",
        KeyCode::Down => "ArrowDown",
        KeyCode::Left => "ArrowLeft",
        KeyCode::Right => "ArrowRight",
        KeyCode::KeypadBegin => "ArrowCenter",
        KeyCode::Modifier(ModifierKeyCode::LeftShift) => "ShiftLeft",
        KeyCode::Modifier(ModifierKeyCode::RightShift) => "ShiftRight",
        KeyCode::Modifier(ModifierKeyCode::LeftControl) => "ControlLeft",
        KeyCode::Modifier(ModifierKeyCode::RightControl) => "ControlRight",
        KeyCode::Modifier(ModifierKeyCode::LeftAlt) => "AltLeft",
        KeyCode::Modifier(ModifierKeyCode::RightAlt) => "AltRight",
        // Enter, Backspace, Delete, Home, PageUp and the like have the same names in a browser.
        other => return Key::from_code(&format!("{other:?}")),
    };
    Key::from_code(name)
}

#[cfg(test)]
mod tests {
    use KeyEventKind::{Press, Release, Repeat};

    use super::*;
    use crate::game::Binding;

    /// `v` for each hold and `^` for each release, by the time a second has gone by after the last event.
    fn heard(has_releases: bool, events: &[(u64, KeyEventKind)]) -> String {
        let (mut holds, start) = (Holds::new(has_releases), Instant::now());
        let event = |kind| KeyEvent::new_with_kind(KeyCode::Char('a'), KeyModifiers::NONE, kind);
        let hear = |&(time, kind)| holds.hear(event(kind), start + ms(time), &Scene::default());
        let mut controls: Vec<Control> = events.iter().flat_map(hear).collect();
        controls.extend(holds.expire(start + ms(events[events.len() - 1].0 + 1000)));
        controls.iter().map(|control| if matches!(control, Control::Hold(_)) { 'v' } else { '^' }).collect()
    }

    #[test]
    fn without_releases_a_key_is_down_while_it_repeats() {
        let pressed = |times: &[u64]| heard(false, &Vec::from_iter(times.iter().map(|&time| (time, Press))));
        assert_eq!(pressed(&[0, 1, 2]), "v^v^v^", "typed ahead");
        assert_eq!(pressed(&[0, 100, 200]), "v^v^v^", "struck fast");
        assert_eq!(pressed(&[0, 500, 533, 534, 600]), "v^vvvv^", "held");
        assert_eq!(pressed(&[0, 500, 590, 680]), "v^vvv^", "held on a slow keyboard");
    }

    #[test]
    fn a_key_that_comes_again_after_another_is_a_new_press() {
        let (mut holds, start) = (Holds::new(false), Instant::now());
        let mut hear = |key, time| holds.hear(KeyCode::Char(key).into(), start + ms(time), &Scene::default());
        let [.., again] = [hear('a', 0), hear('b', 15), hear('a', 30)];
        assert!(matches!(again[..], [Control::Release(_), Control::Hold(_)]), "{again:?}");
    }

    #[test]
    fn with_releases_a_key_is_down_until_it_is_let_go() {
        assert_eq!(heard(true, &[(0, Press), (500, Repeat)]), "vv");
        assert_eq!(heard(false, &[(0, Press), (80, Release), (900, Press)]), "v^v");
    }

    #[test]
    fn shift_is_pressed_only_if_the_game_listens_to_it() {
        let event = KeyEvent::new(KeyCode::Char('M'), KeyModifiers::SHIFT);
        let [shift, m] = ["Shift", "KeyM"].map(|code| Key::from_code(code).unwrap());
        let keys = vec![Binding { key: shift.clone(), label: String::new(), description: String::new() }];
        let hear = |keys| Holds::new(false).hear(event, Instant::now(), &Scene { keys, ..Scene::default() });
        assert_eq!(hear(Vec::new()), [Control::Hold(m.clone())]);
        assert_eq!(hear(keys), [Control::Tap(shift), Control::Hold(m)]);
    }
}
