//! `:reload` and `:rerun`, once a front end has read the files again.

use super::{Dialogue, Said, Voice};
use crate::diagnostic::words;
use crate::engine::Session;
use crate::program::FileId;
use crate::prompt::Prompt;

/// A world that is set up, and the file whose names its prompt sees.
pub struct Start {
    pub session: Session,
    pub opened: Option<FileId>,
}

/// What came of reading the files.
pub struct Loading {
    /// Nothing, if they don't load.
    pub start: Option<Start>,
    /// What there is to say of them.
    pub problems: String,
}

impl Dialogue {
    /// Moves to a fresh world, if there is one. Answers the entries that were in force in the old one.
    pub fn restart(
        &mut self,
        session: &mut Session,
        start: Option<Start>,
        voice: Voice,
    ) -> (Said, Option<Vec<String>>) {
        let Some(start) = start else {
            let why = words!(
                "the files don't load, so the world stays as it was",
                "los archivos no cargan, así que el mundo queda como estaba"
            );
            return (voice.refusal(&why), None);
        };
        let entries = self.prompt.entries().map(|it| session.program().source(it).text.clone()).collect();
        *session = start.session;
        self.prompt = Prompt::open(session, start.opened);
        crate::debugging::keep_history(session);
        for (_, breakpoint) in std::mem::take(&mut self.breakpoints) {
            _ = self.add_breakpoint(session, &breakpoint, voice);
        }
        (voice.note(&words!("The world starts afresh.", "El mundo empieza de nuevo.")), Some(entries))
    }

    /// Runs an entry of the old world again. Answers also whether to go on with the next.
    pub fn repeat(&mut self, session: &mut Session, entry: &str, voice: Voice) -> (Said, bool) {
        let answer = self.prompt.enter(session, entry);
        answer.map_or((Said::default(), true), |answer| (voice.answer(&answer), !answer.is_interruption()))
    }
}
