//! The pages' prompt: its entries, its commands and its completions.

use super::{FrontEnd, News, Order, Page, Pages, Request};
use crate::diagnostic::{Language, words};
use crate::dialogue::commands::{self, Verb};
use crate::dialogue::{Dialogue, Loading, Opening, Reply, Said, Tone, Voice};
use crate::engine::Session;
use crate::engine::classroom::Exercise;
use crate::game;
use crate::prompt::Completions;
use crate::report;

impl<F: FrontEnd> Pages<F> {
    pub(super) fn answer(&mut self, text: &str, session: &mut Session, dialogue: &mut Dialogue) {
        self.finish_keys(session);
        self.write(Tone::Entry, text);
        let voice = Voice::aside(self.language);
        let said = match self.run(|_| dialogue.reply(session, text, voice)) {
            Reply::Said(said) => said,
            Reply::Asked(request) => self.obey(&request, text, session, dialogue),
        };
        self.say(&said);
        self.refresh(session, dialogue);
        if !self.is_playing() && game::is_started(session) {
            let opening = Opening::started(session, self.front.is_classroom());
            let said = self.offer(opening, voice, session, dialogue);
            self.say(&said);
            self.refresh(session, dialogue);
        }
    }

    fn obey(
        &mut self,
        request: &commands::Request,
        text: &str,
        session: &mut Session,
        dialogue: &mut Dialogue,
    ) -> Said {
        let voice = Voice::aside(self.language);
        match request.verb {
            Verb::Reload | Verb::Rerun => {
                self.reload(request.verb == Verb::Rerun, session, dialogue);
                Said::default()
            }
            Verb::Game => match Opening::asked(text, &request.argument, self.front.is_classroom()) {
                Ok(opening) => self.offer(opening, voice, session, dialogue),
                Err(why) => voice.refusal(&why),
            },
            Verb::Diagram if request.argument.is_empty() => voice.note(&self.front.invite(Page::Diagram)),
            _ => voice.refusal(&words!(
                "this command doesn't work in a page, only where wlk runs in a terminal",
                "este comando no funciona en una página, sino donde wlk corre en una terminal"
            )),
        }
    }

    /// Reads the files into a fresh world and, if asked, runs the entries again. [`Self::refresh`] then shows it.
    pub fn reload(&mut self, repeats_entries: bool, session: &mut Session, dialogue: &mut Dialogue) {
        let voice = Voice::aside(self.language);
        let exercise = dialogue.prompt().board(session);
        let Loading { start, problems } = self.run(|pages| pages.front.load());
        self.say(&Said::new(Tone::Listing, problems));
        let (said, entries) = dialogue.restart(session, start, voice);
        self.say(&said);
        let Some(entries) = entries else { return };
        self.leave_world(exercise, session, dialogue);
        for entry in entries.iter().filter(|_| repeats_entries) {
            self.write(Tone::Entry, entry);
            let (said, goes_on) = self.run(|_| dialogue.repeat(session, entry, voice));
            self.say(&said);
            if !goes_on {
                break;
            }
        }
    }

    /// The session has moved to a fresh world. A board that was open starts over there if it can, and else closes.
    pub fn leave_world(&mut self, exercise: Option<&'static Exercise>, session: &mut Session, dialogue: &mut Dialogue) {
        self.front.draw(Order::LeaveWorld);
        let exercise = exercise.filter(|_| self.is_playing() || self.front.is_watched(Page::Board));
        if self.board.is_some() && (exercise.is_some() || game::is_started(session)) {
            let said = self.open(Opening::unasked(exercise), session, dialogue, |_| Said::default());
            self.say(&said);
        } else if self.board.is_some() {
            self.close_board();
        }
    }

    /// Opens a board in the stead of any other, and brings its page up. Its first scene waits for [`Self::refresh`].
    pub fn offer(&mut self, opening: Opening, voice: Voice, session: &mut Session, dialogue: &mut Dialogue) -> Said {
        self.open(opening, session, dialogue, |front| voice.note(&front.invite(Page::Board)))
    }

    fn open(
        &mut self,
        opening: Opening,
        session: &mut Session,
        dialogue: &mut Dialogue,
        then: impl FnOnce(&mut F) -> Said,
    ) -> Said {
        self.run(|pages| {
            dialogue.play(session, opening, Voice::aside(pages.language), |_, session, exercise| {
                pages.open_board(session, exercise).map(|()| then(&mut pages.front))
            })
        })
    }

    pub(super) fn complete(&mut self, text: String, session: &Session, dialogue: &Dialogue) {
        let Completions { start, candidates } = dialogue.complete(session, &text);
        let candidates = candidates.into_iter().map(|candidate| candidate.text).collect();
        self.front.tell(News::Completions { kept: text.get(..start).unwrap_or_default().to_owned(), text, candidates });
    }

    fn say(&mut self, said: &Said) {
        said.parts().for_each(|(tone, text)| self.write(tone, text));
    }
}

impl Request {
    /// What to tell if it is dropped, as are those that wait behind some code that is stopped.
    pub fn dropped(&self, language: Language) -> Option<News> {
        let Self::Entry { text } = self else { return None };
        let entry = report::one_line(text);
        let note = words!("It was waiting, and didn't run: {entry}", "Estaba esperando, y no se ejecutó: {entry}");
        Some(News::line(Tone::Warning, note.get(language)))
    }
}
