//! Lends the pages' session the worker, and the files that it has in memory.

use std::time::Duration;

use super::browser::{self, BrowserHost};
use super::files::{self, Files};
use super::loading::{self, Purpose};
use crate::assets::Assets;
use crate::diagnostic::{Language, Words, words};
use crate::dialogue::{Loading, Tone};
use crate::engine::classroom::Exercise;
use crate::game::{Guide, Scene};
use crate::pages::{Drawing, FrontEnd, News, Order, Page};
use crate::vm::Host;

pub struct Worker {
    pub files: Files,
    pub host: BrowserHost,
    pub watched: [(Page, bool); 2],
    /// Those of the board that is open, or was last.
    pub assets: Option<Assets>,
    /// The entries that the last loading left to be run.
    pub script: Option<String>,
    purpose: Purpose,
    is_classroom: bool,
    drawing: Drawing,
    language: Language,
}

impl Worker {
    pub fn new(language: Language) -> Self {
        Self {
            files: Files::new(),
            host: BrowserHost::default(),
            watched: [(Page::Board, false), (Page::Diagram, false)],
            assets: None,
            script: None,
            purpose: Purpose::Classroom,
            is_classroom: true,
            drawing: Drawing::new(language),
            language,
        }
    }

    /// Hands its files over to one that has drawn nothing yet.
    pub fn for_purpose(&mut self, purpose: Purpose) -> Self {
        Self { files: std::mem::take(&mut self.files), watched: self.watched, purpose, ..Self::new(self.language) }
    }
}

impl FrontEnd for Worker {
    fn now(&self) -> Duration {
        self.host.now()
    }

    fn unique_number(&mut self) -> u64 {
        browser::random().to_bits()
    }

    fn tell(&mut self, news: News) {
        browser::tell(&news.to_json());
    }

    fn is_watched(&self, page: Page) -> bool {
        self.watched.contains(&(page, true))
    }

    fn invite(&mut self, page: Page) -> Words {
        let (name, sentence) = match page {
            Page::Board => ("board", words!("The board is open.", "El tablero está abierto.")),
            Page::Diagram => ("diagram", words!("The diagram is open.", "El diagrama está abierto.")),
        };
        browser::invite(name);
        sentence
    }

    fn draw(&mut self, order: Order) {
        let news = self.drawing.obey([order]);
        self.tell(news);
    }

    fn begin_run(&mut self) {
        self.host.begin_run();
    }

    fn end_run(&mut self) {
        self.host.tell_printed();
    }

    fn load(&mut self) -> Loading {
        let (loading, script) = loading::load(&self.files, &self.purpose, &self.host, self.language);
        self.is_classroom = loading.start.as_ref().is_some_and(|start| start.opened.is_none());
        self.script = script;
        loading
    }

    fn is_classroom(&self) -> bool {
        self.is_classroom
    }

    fn choose_scenery(&mut self, exercise: Option<&'static Exercise>) -> Guide {
        let (assets, guide) = match exercise {
            Some(exercise) => (Assets::of_exercise(exercise), exercise.file(Guide::FILE)),
            // A game made at the bare prompt may use the farm's pictures.
            None if self.is_classroom => (Assets::of_exercise(Exercise::farm()), None),
            None => (files::assets(&self.files), self.files.get(Guide::FILE).map(|bytes| &bytes[..])),
        };
        self.assets = Some(assets);
        Guide::read(guide, self.language, |why| {
            browser::tell(&News::line(Tone::Warning, why.get(self.language)).to_json())
        })
    }

    fn check_files(&mut self, scene: Option<&Scene>) -> Vec<Words> {
        let Some(assets) = &self.assets else { return Vec::new() };
        scene.into_iter().for_each(|scene| assets.check(scene));
        assets.take_warnings()
    }
}
