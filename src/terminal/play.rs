//! The loop of a game in the terminal: read keys, step a frame, draw what changed.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};

use super::board::Board;
use super::graphics::Graphics;
use super::holds::Holds;
use super::keyboard::{Input, Keyboard};
use super::palette::Palette;
use super::screen::{self, Screen};
use crate::assets::Assets;
use crate::diagnostic::{Language, Words, words};
use crate::dialogue::{Dialogue, Voice};
use crate::engine::Session;
use crate::game::{Control, Game, Halt, Pacer, Scene, State};
use crate::report::{self, Style};
use crate::system::{Console, interruption};

/// How often a board that stands still looks for the pictures that were missing.
const WHILE_STILL: Duration = Duration::from_secs(1);

pub struct Setup<'a> {
    pub assets: &'a Assets,
    pub console: &'a Console,
    pub language: Language,
    pub color: bool,
    /// Answers the prompt beside the board.
    pub dialogue: &'a mut Dialogue,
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
pub fn play(session: &mut Session, game: Game, setup: Setup) -> Result<(), Words> {
    check_terminal()?;
    let broken = |error: io::Error| words!("the terminal failed: {error}", "falló la terminal: {error}");
    let screen = Screen::take().map_err(broken)?;
    let palette = Palette::detect(setup.color);
    let graphics = setup.color.then(Graphics::detect).flatten();
    let board = Board::new(setup.assets, game.guide().clone(), setup.language, palette, graphics);
    let console = setup.console;

    console.divert();
    let mut play = Play::new(session, game, board, setup);
    let outcome = play.run(screen);
    play.setup.dialogue.stop_debugging(play.session);
    play.pacer.game_mut().close(play.session);
    console.restore();
    interruption::take();

    outcome.map_err(broken)?;
    let notes = play.board.console;
    notes.printed().try_for_each(|line| writeln!(io::stdout(), "{line}")).map_err(broken)?;
    notes.problems().iter().try_for_each(|problem| writeln!(io::stderr(), "{problem}")).map_err(broken)
}

struct Play<'a> {
    session: &'a mut Session,
    pacer: Pacer,
    board: Board<'a>,
    setup: Setup<'a>,
    holds: Holds,
    /// What is drawn until the game has a frame to show.
    blank: Scene,
    start: Instant,
    is_stale: bool,
    /// Whether the Ctrl-C that is on its way has already stopped something.
    was_interrupted: bool,
}

impl<'a> Play<'a> {
    fn new(session: &'a mut Session, game: Game, board: Board<'a>, setup: Setup<'a>) -> Self {
        let blank = Scene { width: 1, height: 1, cell_size: 1, ..Scene::default() };
        let (pacer, holds, start) = (Pacer::new(game), Holds::new(Screen::has_releases()), Instant::now());
        Self { session, pacer, board, setup, holds, blank, start, is_stale: true, was_interrupted: false }
    }

    fn run(&mut self, mut screen: Screen) -> io::Result<()> {
        let keyboard = Keyboard::listen(interruption::flag());
        self.pace(|pacer, session, _| pacer.look(session));
        let (mut next_drawing, mut next_search) = (Instant::now(), Instant::now());
        loop {
            // Drawing gets half of the time at most, so a slow terminal doesn't slow the game.
            if self.is_stale && Instant::now() >= next_drawing {
                let start = Instant::now();
                self.is_stale = false;
                let scene = self.pacer.scene().unwrap_or(&self.blank);
                screen.draw(|frame| self.board.draw(frame, scene, self.pacer.state()))?;
                self.pacer.set_watched(self.board.is_visible());
                self.gather_notes();
                next_drawing = Instant::now() + start.elapsed();
            }
            let alarms = [self.holds.deadline(), self.is_stale.then_some(next_drawing)].into_iter().flatten();
            let waits = alarms.map(|alarm| alarm.saturating_duration_since(Instant::now()));
            let mut wait = waits.chain(self.pacer.patience(self.start.elapsed())).fold(WHILE_STILL, Duration::min);
            while let Some(input) = keyboard.next(std::mem::take(&mut wait)) {
                if !self.obey(input, &keyboard) {
                    self.pace(Pacer::finish_keys);
                    return Ok(());
                }
            }
            self.holds.expire(Instant::now()).into_iter().for_each(|release| self.pacer.control(release));
            self.pace(Pacer::advance);
            if Instant::now() >= next_search {
                next_search = Instant::now() + WHILE_STILL;
                if self.setup.assets.take_arrival() {
                    self.board.forget_pictures();
                    self.is_stale = true;
                }
            }
        }
    }

    /// Answers whether the board stays open.
    fn obey(&mut self, input: Input, keyboard: &Keyboard) -> bool {
        self.is_stale = true;
        match input {
            Input::Leave => return false,
            // Ctrl-C stops a handler, or else clears the prompt, or else leaves.
            Input::Interrupt => {
                self.pace(Pacer::finish_keys);
                keyboard.answer_interrupt();
                interruption::take();
                self.board.console.clear_input();
                return std::mem::take(&mut self.was_interrupted) || self.board.console.has_focus;
            }
            Input::Resize => {}
            Input::FocusLost => self.pacer.control(self.holds.release_all()),
            Input::Key(key, at) => self.take_key(key, at),
        }
        true
    }

    fn take_key(&mut self, key: KeyEvent, at: Instant) {
        let scene = self.pacer.scene().unwrap_or(&self.blank);
        let is_typed = self.board.console.has_focus;
        let travel = self.travel(key.code).filter(|_| is_typed || !Holds::is_bound(key, scene));
        match (key.code, travel) {
            (KeyCode::Tab | KeyCode::BackTab | KeyCode::F(2), _) | (_, Some(_))
                if key.kind == KeyEventKind::Release => {}
            (KeyCode::Tab | KeyCode::BackTab, _) => self.toggle_focus(),
            (KeyCode::F(2), _) => self.board.change_view(),
            (_, Some(control)) => self.control(control),
            _ if !is_typed => self.holds.hear(key, at, scene).into_iter().for_each(|it| self.control(it)),
            _ if key.kind == KeyEventKind::Release => {}
            _ => {
                if let Some(entry) = self.board.console.type_key(key) {
                    self.evaluate(&entry);
                }
            }
        }
    }

    fn toggle_focus(&mut self) {
        self.board.console.toggle_focus();
        self.pacer.control(self.holds.release_all());
        screen::report_releases(!self.board.console.has_focus);
    }

    fn control(&mut self, control: Control) {
        if self.pacer.is_play(&control) {
            self.setup.dialogue.note_play(self.session);
        }
        self.pacer.control(control);
    }

    /// What a key does to the game's time, if anything.
    fn travel(&self, key: KeyCode) -> Option<Control> {
        Some(match key {
            KeyCode::F(6) => Control::Back(1000),
            KeyCode::F(7) => Control::Back(0),
            KeyCode::F(8) if self.pacer.state() == State::Running => Control::Pause,
            KeyCode::F(8) => Control::Resume,
            KeyCode::F(9) => Control::Step,
            _ => return None,
        })
    }

    fn evaluate(&mut self, entry: &str) {
        self.pace(Pacer::finish_keys);
        let answer = self.setup.dialogue.answer_aside(self.session, entry);
        self.gather_notes();
        self.board.console.answer(&answer);
        self.pace(|pacer, session, _| pacer.look(session));
    }

    /// Has the pacer do something, and shows what came of it.
    fn pace(&mut self, work: impl FnOnce(&mut Pacer, &mut Session, Duration) -> Result<(), Halt>) {
        let outcome = work(&mut self.pacer, self.session, self.start.elapsed());
        if let Err(halt) = outcome {
            self.was_interrupted = matches!(&halt, Halt::Failure(failure) if failure.is_interruption());
            self.board.console.complain(&match halt {
                Halt::Failure(failure) => report::failure(&failure, Style::plain(self.setup.language)),
                Halt::Refused(words) => words.get(self.setup.language).to_owned(),
            });
        }
        if self.pacer.take_change() {
            self.pacer.scene().inspect(|scene| self.setup.assets.check(scene));
            self.is_stale = true;
        }
        self.gather_notes();
        if self.pacer.state() == State::Debugging
            && let Some(pause) = self.setup.dialogue.take_pause(self.session, Voice::aside(self.setup.language))
        {
            self.board.console.answer(&pause);
            self.is_stale = true;
            if !self.board.console.has_focus {
                self.toggle_focus();
            }
        }
    }

    fn gather_notes(&mut self) {
        let (printed, game) = (self.setup.console.take_diverted(), self.pacer.game_mut());
        let explain = |failure| report::failure(&failure, Style::plain(self.setup.language));
        let failures = game.take_failures().into_iter().map(explain).collect::<Vec<_>>();
        let warnings = [game.take_notices(), self.setup.assets.take_warnings()].concat();
        self.is_stale |= !(printed.is_empty() && failures.is_empty() && warnings.is_empty());
        self.board.console.print(&printed);
        let warnings = warnings.iter().map(|words| words.get(self.setup.language));
        failures.iter().map(String::as_str).chain(warnings).for_each(|problem| self.board.console.complain(problem));
    }
}
