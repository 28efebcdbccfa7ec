//! The keys and pauses of `--keys`, and a game played by them without a screen.

use super::key_queue::Stroke;
use super::recording::FrameInput;
use super::{FRAME_MS, Game, Halt, Key, Scene};
use crate::diagnostic::{Words, closest, words};
use crate::engine::Session;

/// A day of play takes minutes to simulate. Anything longer is a slip of the finger.
const LONGEST_PAUSE_MS: f64 = 24.0 * 60.0 * 60.0 * 1000.0;

/// As a real keyboard does, the simulated one repeats the last key held: after so many frames, and then this often.
const REPEAT_DELAY: u64 = 15;
const REPEAT_PERIOD: u64 = 4;

const NAMES: [(&str, &str); 6] = [
    ("up", "ArrowUp"),
    ("down", "ArrowDown"),
    ("left", "ArrowLeft"),
    ("right", "ArrowRight"),
    ("space", "Space"),
    ("enter", "Enter"),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Playlist(Vec<Move>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Move {
    /// It takes one frame.
    Stroke(Stroke),
    Wait {
        frames: u64,
    },
}

impl Playlist {
    /// Reads a text such as `m r up space 500ms`.
    pub fn parse(text: &str) -> Result<Self, Words> {
        text.split_whitespace().map(parse_move).collect::<Result<_, _>>().map(Self)
    }
}

impl Game {
    /// Plays its recording, if it has one, and then the playlist on a simulated clock, until they or the game end.
    pub fn play(&mut self, session: &mut Session, playlist: &Playlist) -> Result<Scene, Halt> {
        let mut last_seen = None;
        while let Some(mut recorded) = self.next_recorded() {
            last_seen = self.run(session, &mut recorded)?;
        }
        self.keys.is_literal = true;
        let mut frames_held = 0;
        'playing: for next in &playlist.0 {
            let frames = match next {
                Move::Wait { frames } => *frames,
                Move::Stroke(stroke) => {
                    self.keys.push(stroke.clone());
                    frames_held = 0;
                    1
                }
            };
            for _ in 0..frames {
                frames_held += 1;
                let is_repeating = frames_held > REPEAT_DELAY && frames_held % REPEAT_PERIOD == 0;
                if let Some(key) = self.keys.held.last().filter(|_| is_repeating) {
                    self.keys.push(Stroke::Hold(key.clone()));
                }
                let (ms, keys) = (Some(FRAME_MS as u16), self.keys.take(1, &self.guide));
                last_seen = self.run(session, &mut FrameInput { ms, keys, readings: Vec::new(), unseen: true })?;
                if !self.goes_on {
                    break 'playing;
                }
            }
        }
        match last_seen {
            Some(scene) => Ok(scene),
            None => self.run(session, &mut FrameInput::default()).map(Option::unwrap_or_default),
        }
    }
}

fn parse_move(word: &str) -> Result<Move, Words> {
    let number = word.strip_suffix("ms").filter(|number| number.starts_with(|first: char| first.is_ascii_digit()));
    match number.and_then(|number| number.parse::<f64>().ok()) {
        Some(pause @ ..=LONGEST_PAUSE_MS) => Ok(Move::Wait { frames: (pause / FRAME_MS as f64).ceil() as u64 }),
        Some(_) => Err(words!(
            "--keys: the pause {word:?} is over the limit of {LONGEST_PAUSE_MS}ms, a whole day",
            "--keys: la pausa {word:?} supera el límite de {LONGEST_PAUSE_MS}ms, un día entero"
        )),
        None => parse_stroke(word).map(Move::Stroke),
    }
}

fn parse_stroke(word: &str) -> Result<Stroke, Words> {
    match word.split_once(':').filter(|(_, key)| !key.is_empty()) {
        Some((verb, key)) if verb.eq_ignore_ascii_case("hold") => parse_key(key).map(Stroke::Hold),
        Some((verb, key)) if verb.eq_ignore_ascii_case("release") => parse_key(key).map(Stroke::Release),
        _ => parse_key(word).map(Stroke::Tap),
    }
}

fn parse_key(word: &str) -> Result<Key, Words> {
    let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    Key::named(named.map_or(word, |(_, code)| code)).ok_or_else(|| not_a_key(word))
}

fn not_a_key(word: &str) -> Words {
    let word: String = word.chars().take(40).collect();
    match closest(&word, NAMES.map(|(name, _)| name)) {
        Some(name) => words!(
            "--keys: {word:?} is not a key. Did you mean {name:?}?",
            "--keys: {word:?} no es una tecla. ¿Quisiste decir {name:?}?"
        ),
        None => words!(
            "--keys: {word:?} is neither a key nor a pause. Write, with spaces between: a letter, a digit, up, down, \
             left, right, space, enter, a browser's key code such as ShiftLeft, hold:KEY, release:KEY, or a pause \
             such as 500ms",
            "--keys: {word:?} no es una tecla ni una pausa. Escribí, con espacios en el medio: una letra, un dígito, \
             up, down, left, right, space, enter, un código de tecla del navegador como ShiftLeft, hold:TECLA, \
             release:TECLA, o una pausa como 500ms"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Language;

    fn check(text: &str, expected: &str) {
        let shown = |step: &Move| match step {
            Move::Stroke(Stroke::Tap(key)) => key.code().to_owned(),
            Move::Stroke(stroke) => format!("{stroke:?}"),
            Move::Wait { frames } => frames.to_string(),
        };
        match Playlist::parse(text) {
            Ok(playlist) => assert_eq!(playlist.0.iter().map(shown).collect::<Vec<_>>().join(" "), expected),
            Err(words) => assert!(words.get(Language::English).starts_with(expected), "{words:?}"),
        }
    }

    #[test]
    fn keys_become_browser_codes() {
        check(" m M 7\tup\nSpace enter ShiftLeft ", "KeyM KeyM Digit7 ArrowUp Space Enter ShiftLeft");
    }

    #[test]
    fn a_key_may_be_held_and_released() {
        check("hold:up : Release:-", "Hold(Key(\"ArrowUp\")) Semicolon Release(Key(\"Minus\"))");
        check("hold:rigth", "--keys: \"rigth\" is not a key. Did you mean \"right\"?");
        check("hold:", "--keys: \"hold:\" is neither");
    }

    #[test]
    fn pauses_round_up_to_whole_frames() {
        check("0ms 1ms 17ms 18ms 500ms 86400000ms", "0 1 1 2 30 5082353");
    }

    #[test]
    fn anything_else_is_explained() {
        check("m rigth", "--keys: \"rigth\" is not a key. Did you mean \"right\"?");
        check("2s", "--keys: \"2s\" is neither a key nor a pause");
        check("-5ms", "--keys: \"-5ms\" is neither");
        check("86400001ms", "--keys: the pause \"86400001ms\" is over the limit");
    }
}
