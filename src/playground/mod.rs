//! The engine in a browser's worker, as `site/worker.js` calls it. What is structured goes in and out as JSON.

mod browser;
mod editing;
mod files;
mod front;
mod loading;
mod results;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::diagnostic::{Language, Words, words};
use crate::dialogue::{Dialogue, Loading, Opening, Start, Tone, Voice};
use crate::engine::Session;
use crate::game;
use crate::pages::{FrontEnd, News, Page, Pages, Request};
use files::{File, Files};
use front::Worker;
use loading::Purpose;

/// A project's files, and the world that the page's console, board and diagram show.
#[wasm_bindgen]
pub struct Playground {
    language: Language,
    pages: Pages<Worker>,
    world: Option<(Session, Dialogue)>,
    editor: editing::Editor,
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new(is_spanish: bool) -> Self {
        let language = language_of(is_spanish);
        let pages = Pages::new(Worker::new(language), language);
        Self { language, pages, world: None, editor: editing::Editor::new(language) }
    }

    pub fn update(&mut self, written: Vec<File>, removed: Vec<String>) {
        let files = &mut self.pages.front.files;
        for path in removed {
            files.remove(&path);
            self.editor.update(&path, None);
        }
        for file in written {
            self.editor.update(&file.path, Some(&file.bytes));
            files.insert(file.path, file.bytes);
        }
    }

    /// Starts a fresh world for a [`Purpose`], with an empty console.
    pub fn open(&mut self, purpose: &str) -> Result<(), String> {
        let purpose: Purpose = serde_json::from_str(purpose).map_err(|error| error.to_string())?;
        self.world = None;
        let front = self.pages.front.for_purpose(purpose);
        self.pages.close_board();
        self.pages = Pages::new(front, self.language);
        browser::restart_console();

        let pages = &mut self.pages;
        pages.front.begin_run();
        let Loading { start, problems } = pages.front.load();
        pages.front.end_run();
        let Some(Start { mut session, opened }) = start else { return Ok(()) };
        let mut dialogue = Dialogue::new(&mut session, opened, self.language);
        let script = pages.front.script.take();
        if !problems.is_empty() {
            pages.front.tell(News::line(Tone::Failure, &problems));
        }
        if game::is_started(&mut session) {
            let said = pages.offer(Opening::unasked(None), Voice::aside(self.language), &mut session, &mut dialogue);
            said.parts().for_each(|(tone, text)| pages.front.tell(News::line(tone, text)));
        } else if script.is_none() {
            let invitation = invitation(&dialogue.prompt().first_message(&session));
            pages.front.tell(News::line(Tone::Output, invitation.get(self.language)));
        }
        pages.refresh(&mut session, &dialogue);
        self.world = Some((session, dialogue));
        script.into_iter().for_each(|text| self.obey(Request::Entry { text }));
        Ok(())
    }

    /// Does what a [`Request`] asks.
    pub fn take(&mut self, request: &str) -> Result<(), String> {
        if self.world.is_none() {
            self.open(r#"{"mode": "classroom"}"#)?;
        }
        serde_json::from_str(request).into_iter().for_each(|request| self.obey(request));
        Ok(())
    }

    /// Hears which views are showing.
    pub fn watch(&mut self, board: bool, diagram: bool) {
        self.pages.front.watched = [(Page::Board, board), (Page::Diagram, diagram)];
    }

    /// Does what is due, and answers in how many milliseconds to come back, if ever.
    pub fn advance(&mut self) -> Option<f64> {
        let (session, dialogue) = self.world.as_mut()?;
        self.pages.advance(session, dialogue);
        self.pages.patience().map(|patience| (patience.as_secs_f64() * 1000.0).ceil())
    }

    /// One of the open game's sounds or pictures.
    pub fn asset(&self, is_sound: bool, name: &str) -> Option<File> {
        let assets = self.pages.front.assets.as_ref()?;
        if is_sound { assets.sound(name) } else { assets.image(name) }.map(File::of_asset)
    }

    pub fn test(&self) -> String {
        results::of_tests(self.files(), self.language).to_string()
    }

    pub fn problems(&self, path: &str) -> String {
        self.editor.problems(path).to_string()
    }

    pub fn complete(&self, path: &str, offset: usize) -> String {
        self.editor.completions(path, offset).to_string()
    }

    pub fn format(&self, path: &str) -> Result<String, String> {
        self.editor.formatting(path).map(|edits| edits.to_string()).map_err(|why| why.get(self.language).to_owned())
    }
}

impl Playground {
    fn files(&self) -> &Files {
        &self.pages.front.files
    }

    fn obey(&mut self, request: Request) {
        let Some((session, dialogue)) = &mut self.world else { return };
        let (requests, reply) = request.gathered();
        reply.into_iter().for_each(|news| self.pages.front.tell(news));
        self.pages.front.host.take_stop();
        let mut requests = requests.into_iter();
        for request in requests.by_ref() {
            self.pages.take(request, session, dialogue);
            if self.pages.front.host.take_stop() {
                break;
            }
        }
        requests.filter_map(|request| request.dropped(self.language)).for_each(|news| self.pages.front.tell(news));
    }
}

fn invitation(first: &str) -> Words {
    words!(
        "Send a message: try {first} and press Enter. :help lists the commands.",
        "Mandá un mensaje: probá con {first} y apretá Enter. :help muestra los comandos."
    )
}

fn language_of(is_spanish: bool) -> Language {
    if is_spanish { Language::Spanish } else { Language::English }
}
