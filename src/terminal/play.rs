//! The loop of a game in the terminal: read keys, step a frame, draw what changed.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent};

use super::board::Board;
use super::graphics::Graphics;
use super::keyboard::{Input, Keyboard, game_keys};
use super::palette::Palette;
use super::screen::Screen;
use crate::assets::Assets;
use crate::diagnostic::{Language, Words, words};
use crate::engine::{Failure, FailureKind, Session};
use crate::game::{FRAME_MS, Game, Halt, Key, Scene};
use crate::system::{Console, interruption};

const FRAME: Duration = Duration::from_millis(FRAME_MS);
/// After a longer gap, as when the computer slept, the game goes on from where it was instead of racing to catch up.
const LONGEST_STEP: Duration = Duration::from_millis(500);
const WHILE_STILL: Duration = Duration::from_secs(60);

pub struct Setup<'a> {
    pub assets: &'a Assets,
    pub console: &'a Console,
    pub language: Language,
    pub color: bool,
    /// Answers a line of the prompt beside the board, in plain text.
    pub evaluate: &'a mut dyn FnMut(&mut Session, &str) -> String,
    /// A failure in plain text, its gist on the first line.
    pub explain: &'a dyn Fn(&Failure) -> String,
}

/// Says why not, if a board can't be shown here.
pub fn check_terminal() -> Result<(), Words> {
    if !io::stdin().is_terminal()
        || !io::stdout().is_terminal()
        || std::env::var("TERM").is_ok_and(|term| term == "dumb")
    {
        return Err(words!(
            "the board needs a terminal: play it with --headless, or in the browser with --web",
            "el tablero necesita una terminal: jugá con --headless, o en el navegador con --web"
        ));
    }
    Ok(())
}

/// Shows a game until the player leaves. What it printed, and its problems in full, then stay on the terminal.
pub fn play(session: &mut Session, game: &mut Game, setup: Setup) -> Result<(), Words> {
    check_terminal()?;
    let broken = |error: io::Error| words!("the terminal failed: {error}", "falló la terminal: {error}");
    let screen = Screen::take().map_err(broken)?;
    let palette = Palette::detect(setup.color);
    let graphics = setup.color.then(Graphics::detect).flatten();
    let mut board = Board::new(setup.assets, game.guide().clone(), setup.language, palette, graphics);
    let console = setup.console;

    console.divert();
    let outcome = Play::new(session, game, &mut board, setup).run(screen);
    console.restore();
    interruption::take();

    outcome.map_err(broken)?;
    board.console.printed().try_for_each(|line| writeln!(io::stdout(), "{line}")).map_err(broken)?;
    board.console.problems().iter().try_for_each(|problem| writeln!(io::stderr(), "{problem}")).map_err(broken)
}

struct Play<'a, 'b, 'c> {
    session: &'a mut Session,
    game: &'a mut Game,
    board: &'a mut Board<'b>,
    setup: Setup<'c>,
    scene: Scene,
    /// Pressed, and waiting for a frame each.
    keys: VecDeque<Key>,
    /// The instant that the game's clock has reached.
    clock: Instant,
    is_stale: bool,
    /// Whether the Ctrl-C that is on its way has already stopped something.
    was_interrupted: bool,
}

impl<'a, 'b, 'c> Play<'a, 'b, 'c> {
    fn new(session: &'a mut Session, game: &'a mut Game, board: &'a mut Board<'b>, setup: Setup<'c>) -> Self {
        let scene = Scene { width: 1, height: 1, cell_size: 1, running: true, ..Scene::default() };
        let (keys, clock) = (VecDeque::new(), Instant::now());
        Self { session, game, board, setup, scene, keys, clock, is_stale: true, was_interrupted: false }
    }

    fn run(mut self, mut screen: Screen) -> io::Result<()> {
        let keyboard = Keyboard::listen(interruption::flag());
        self.look();
        let mut next_drawing = Instant::now();
        loop {
            // Drawing gets half of the time at most, so a slow terminal doesn't slow the game.
            if self.is_stale && Instant::now() >= next_drawing {
                let start = Instant::now();
                self.is_stale = false;
                screen.draw(|frame| self.board.draw(frame, &self.scene))?;
                self.gather_notes();
                next_drawing = Instant::now() + start.elapsed();
            }
            let next_step = self.clock + self.rest();
            let wake = if self.is_stale { next_step.min(next_drawing) } else { next_step };
            let mut wait = wake.saturating_duration_since(Instant::now());
            while let Some(input) = keyboard.next(std::mem::take(&mut wait)) {
                if !self.obey(input) {
                    self.finish_keys();
                    return Ok(());
                }
            }
            if !self.is_live() {
                self.clock = Instant::now();
            } else if self.clock.elapsed() >= self.rest() {
                self.step();
            }
        }
    }

    fn is_live(&self) -> bool {
        self.scene.running && !self.board.is_paused && self.board.is_visible()
    }

    /// The time from one frame to the next.
    fn rest(&mut self) -> Duration {
        match (self.is_live(), self.keys.is_empty()) {
            (false, _) => WHILE_STILL,
            (true, false) => FRAME,
            (true, true) => Duration::from_millis(self.game.rest(self.session)),
        }
    }

    /// Answers whether the board stays open.
    fn obey(&mut self, input: Input) -> bool {
        if !self.is_live() {
            self.clock = Instant::now();
        }
        self.is_stale = true;
        match input {
            Input::Leave => return false,
            Input::Interrupt => return self.interrupt(),
            Input::Resize => {}
            Input::Key(key) => self.take_key(key),
        }
        true
    }

    /// Ctrl-C stops a handler, or else clears the prompt, or else leaves.
    fn interrupt(&mut self) -> bool {
        self.finish_keys();
        interruption::take();
        self.board.console.clear_input();
        std::mem::take(&mut self.was_interrupted) || self.board.console.has_focus
    }

    fn take_key(&mut self, key: KeyEvent) {
        match key.code {
            KeyCode::Tab | KeyCode::BackTab => self.board.console.has_focus ^= true,
            KeyCode::F(2) => self.board.change_view(),
            _ if self.board.console.has_focus => {
                if let Some(entry) = self.board.console.type_key(key) {
                    self.evaluate(&entry);
                }
            }
            _ => {
                self.board.is_paused = false;
                // An idle game's clock lags, and the key's handler may count from it.
                if self.is_live() && self.rest() > FRAME {
                    self.step();
                }
                if self.is_live() {
                    self.keys.extend(game_keys(key, &self.scene));
                }
            }
        }
    }

    fn evaluate(&mut self, entry: &str) {
        self.finish_keys();
        let answer = (self.setup.evaluate)(self.session, entry);
        self.gather_notes();
        self.board.console.answer(&answer);
        self.look();
    }

    /// Runs the keys that were pressed before something that must come after them.
    fn finish_keys(&mut self) {
        while self.is_live() && !self.keys.is_empty() {
            self.step();
        }
    }

    fn step(&mut self) {
        let passed = Duration::from_millis(self.clock.elapsed().as_millis() as u64);
        self.clock += passed;
        // A late frame takes the keys of those that it stands for, or a held key would pile up behind it.
        let count = (passed.as_millis() / FRAME.as_millis()).max(1).min(self.keys.len() as u128) as usize;
        self.keys.drain(..count).for_each(|key| self.game.press(key));
        let frame = self.game.step(self.session, passed.min(LONGEST_STEP).as_millis() as u64);
        self.show(frame);
    }

    fn look(&mut self) {
        let frame = self.game.scene(self.session);
        self.show(frame);
    }

    fn show(&mut self, frame: Result<Scene, Halt>) {
        self.gather_notes();
        match frame {
            Ok(scene) => {
                self.is_stale |= !scene.looks_like(&self.scene);
                self.setup.assets.check(&scene);
                self.scene = scene;
            }
            Err(halt) => {
                self.was_interrupted = matches!(halt, Halt::Failure(Failure { kind: FailureKind::Interrupted, .. }));
                let problem = match halt {
                    Halt::Failure(failure) => (self.setup.explain)(&failure),
                    Halt::Refused(words) => words.get(self.setup.language).to_owned(),
                };
                self.board.console.complain(&problem);
                self.keys.clear();
                (self.board.is_paused, self.is_stale) = (true, true);
            }
        }
    }

    fn gather_notes(&mut self) {
        let printed = self.setup.console.take_diverted();
        let failures = self.game.take_failures().iter().map(self.setup.explain).collect::<Vec<_>>();
        let warnings = self.setup.assets.take_warnings();
        self.is_stale |= !(printed.is_empty() && failures.is_empty() && warnings.is_empty());
        self.board.console.print(&printed);
        let warnings = warnings.iter().map(|words| words.get(self.setup.language));
        failures.iter().map(String::as_str).chain(warnings).for_each(|problem| self.board.console.complain(problem));
    }
}
