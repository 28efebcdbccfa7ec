//! Answers a line with text, whichever front end it was typed in.

mod answers;
pub mod commands;
mod debugger;
mod entries;
mod listings;
mod playing;
mod printed;
mod restarting;
mod said;

pub use answers::{Medium, Voice};
pub use entries::Gatherer;
pub use listings::greeting;
pub use playing::{Opening, close_game};
pub use printed::append_keeping_end;
pub use restarting::{Loading, Start};
pub use said::{Said, Tone};

use crate::debugging;
use crate::diagnostic::{Hint, Language, Words, words};
use crate::engine::Session;
use crate::engine::classroom::{EXERCISES, Exercise};
use crate::program::{Entity, FileId};
use crate::prompt::{Candidate, Completions, Prompt, Setback};
use crate::report;
use crate::source::Symbol;
use commands::{Argument, COMMANDS, Request, Verb};

/// What a front end shows before an entry.
pub const PROMPT: &str = "wlk> ";

/// A prompt that reads and prints nothing itself. It borrows the session for each line, so a board can share it.
pub struct Dialogue {
    prompt: Prompt,
    language: Language,
    /// Each breakpoint's number and how it was asked for, to set it again in a world that is loaded anew.
    breakpoints: Vec<(usize, String)>,
    has_paused: bool,
}

pub enum Reply {
    Said(Said),
    /// A command that is for the front end to carry out.
    Asked(Request),
}

impl Dialogue {
    /// A prompt that sees a file's names or, without one, the classroom's.
    pub fn new(session: &mut Session, opened: Option<FileId>, language: Language) -> Self {
        let prompt = Prompt::open(session, opened);
        debugging::keep_history(session);
        Self { prompt, language, breakpoints: Vec::new(), has_paused: false }
    }

    pub fn prompt(&self) -> &Prompt {
        &self.prompt
    }

    /// Says that a key on a board is about to change the world, which `:undo` can then take back.
    pub fn note_play(&mut self, session: &mut Session) {
        self.prompt.note_play(session);
    }

    /// Answers in plain text a line typed beside a board. It touches no file and opens nothing.
    pub fn answer_aside(&mut self, session: &mut Session, text: &str) -> String {
        let voice = Voice::aside(self.language);
        match self.reply(session, text, voice) {
            Reply::Said(said) => said.to_owned(),
            Reply::Asked(_) => voice
                .refusal(&words!(
                    "this command doesn't work beside the board. Close the board first, with Esc.",
                    "este comando no funciona al lado del tablero. Primero cerralo, con Esc."
                ))
                .to_owned(),
        }
    }

    /// Whether the text is the name of the library's `game`, alone or before an exercise's.
    pub fn is_bare_game(&self, session: &Session, text: &str) -> bool {
        let program = session.program();
        let meaning = || program.lookup(self.prompt.scope(program), Symbol::new("game"));
        let is_command = match text.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["game"] => true,
            ["game", name] => EXERCISES.iter().any(|exercise| exercise.name == name),
            _ => false,
        };
        is_command && meaning() == program.library_module("game").map(Entity::Module)
    }

    /// Completes the last word of the text before the cursor, be it a name, a message or a command.
    pub fn complete(&self, session: &Session, typed: &str) -> Completions {
        let Some((name, rest)) = commands::split(typed) else { return self.complete_code(session, typed) };
        let among = |words: Vec<String>, word: &str| Completions {
            start: typed.len() - word.len(),
            candidates: words.iter().filter(|it| it.starts_with(word)).map(|it| Candidate::word(it)).collect(),
        };
        if !typed.trim_start().contains(char::is_whitespace) {
            let space = |argument| {
                if matches!(argument, Argument::Expression | Argument::Name | Argument::File) { " " } else { "" }
            };
            let names = COMMANDS.iter().map(|command| format!(":{}{}", command.names[0], space(command.argument)));
            return among(names.collect(), typed.trim_start());
        }
        match commands::named(name).map(|command| command.argument) {
            Some(Argument::Expression | Argument::Name | Argument::OptionalPlace) => {
                let found = self.complete_code(session, rest);
                Completions { start: typed.len() - rest.len() + found.start, ..found }
            }
            Some(Argument::OptionalGame) => {
                among(Exercise::with_boards().map(|exercise| exercise.name.to_owned()).collect(), rest.trim_start())
            }
            _ => Completions::default(),
        }
    }

    pub fn reply(&mut self, session: &mut Session, text: &str, voice: Voice) -> Reply {
        let Some((name, argument)) = commands::split(text) else {
            return Reply::Said(self.enter(session, text, voice));
        };
        let request = match commands::parse(name, argument) {
            Ok(request) => request,
            Err(why) => return Reply::Said(voice.refusal(&why)),
        };
        if debugging::is_paused(session)
            && let Some(said) = self.reply_while_paused(session, &request, voice)
        {
            return Reply::Said(said);
        }
        Reply::Said(match request.verb {
            Verb::Debugger(order) => self.obey(session, order, &request.argument, voice),
            Verb::Help => listing(listings::help(voice)),
            Verb::Objects => listing(listings::objects(&self.prompt.objects(session), voice.style)),
            Verb::Inspect => match self.prompt.inspect(session, &request.argument) {
                Ok(inspection) => listing(listings::inspection(&inspection, voice.style)),
                Err(setback) => voice.setback(&setback),
            },
            Verb::Source => match self.prompt.definitions(session, &request.argument) {
                Ok(places) => listing(listings::sources(&places, voice.style)),
                Err(why) => voice.refusal(&why),
            },
            Verb::Trace => self.trace(session, &request.argument, voice),
            Verb::Undo => voice.undone(&debugging::leap(session, |session| self.prompt.undo(session))),
            Verb::Redo => voice.undone(&debugging::leap(session, |session| self.prompt.redo(session))),
            Verb::Diagram | Verb::Game | Verb::Save | Verb::Reload | Verb::Rerun | Verb::Quit => {
                return Reply::Asked(request);
            }
        })
    }

    fn enter(&mut self, session: &mut Session, text: &str, voice: Voice) -> Said {
        if debugging::is_paused(session) {
            return self.evaluate(session, text, voice);
        }
        let Some(mut answer) = self.enter_pausably(session, text, false) else { return Said::default() };
        if let Err(Setback::Names(problems) | Setback::Syntax(problems)) = &mut answer.result
            && let Some(advice) = if_it_is_not_code(text)
        {
            problems.truncate(1);
            problems[0].hints = vec![Hint::new(advice)];
        }
        self.conclude(session, &answer, voice)
    }

    fn trace(&mut self, session: &mut Session, text: &str, voice: Voice) -> Said {
        let Some(answer) = self.prompt.trace(session, text) else { return Said::default() };
        let has_run = matches!(answer.result, Ok(_) | Err(Setback::Failure(_)));
        let tree = match self.prompt.last_trace().filter(|_| has_run) {
            Some(trace) if trace.steps.is_empty() => {
                voice.note(&words!("None of your objects got a message.", "Ninguno de tus objetos recibió un mensaje."))
            }
            Some(trace) => listing(report::trace(trace, voice.style)),
            None => Said::default(),
        };
        voice.over_echo(answer.is_interruption()) + tree + voice.answer(&answer)
    }
}

fn listing(text: String) -> Said {
    Said::new(Tone::Listing, text)
}

/// Advice for an entry that was more likely meant as a command, of the prompt or of the terminal.
fn if_it_is_not_code(text: &str) -> Option<Words> {
    let word = text.split_whitespace().next()?.trim_end_matches("()");
    if text.trim_start().starts_with(PROMPT.trim_end()) {
        return Some(words!("Type only what comes after `wlk>`.", "Escribí solo lo que viene después de `wlk>`."));
    }
    let is_plain = text
        .split_whitespace()
        .nth(1)
        .is_none_or(|next| next.starts_with(char::is_alphabetic) || next.starts_with("--"));
    if matches!(word, "wlk" | "wollok" | "cd" | "ls" | "dir" | "git" | "npm") && is_plain {
        return Some(words!(
            "That is a command for the terminal, and this prompt takes Wollok. Leave it first, with `:quit`.",
            "Ese es un comando de la terminal, y esta consola entiende Wollok. Primero salí, con `:quit`."
        ));
    }
    let name = commands::guessed(word).filter(|_| word.len() > 2 && is_plain)?.names[0];
    Some(words!("A command starts with a colon: `:{name}`.", "Los comandos empiezan con dos puntos: `:{name}`."))
}
