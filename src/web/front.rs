//! Lends the pages' session the server, the clock, the console and the files.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::routes::Routes;
use super::{Origin, launch, locked};
use crate::diagnostic::{Words, words};
use crate::dialogue::Loading;
use crate::engine::classroom::Exercise;
use crate::game::{Game, Guide, Scene};
use crate::pages::{FrontEnd, News, Order, Page};
use crate::system::{Console, Stream};

pub struct Served<'a> {
    pub routes: Arc<Routes>,
    pub origin: &'a dyn Origin,
    pub console: Console,
    /// What a browser opens, without a path.
    pub url: String,
    pub started: Instant,
    /// Whether what a game prints, and its problems, also go to the terminal. They would garble a prompt there.
    pub echoes: bool,
    /// Whether a page has stopped some code since this was last cleared.
    pub was_stopped: bool,
}

impl Served<'_> {
    /// The sentence that says where a page is.
    pub fn address(&self, page: Page, path: &str) -> Words {
        let (url, language) = (format!("{}/{path}", self.url), self.routes.language);
        let sentence = match page {
            Page::Board => words!("The board is at {url}", "El tablero está en {url}"),
            Page::Diagram => words!("The diagram is at {url}", "El diagrama está en {url}"),
        };
        let public = self.routes.public_url.as_ref().map(|public| format!("{}/{path}", public.whole));
        let public = public.map(|url| words!("From outside: {url}", "Desde afuera: {url}"));
        let caveat = (!self.routes.has_prompt).then(|| {
            words!(
                "Other computers can open it too, so the page has no prompt",
                "Otras computadoras también pueden abrirlo, así que la página no tiene consola"
            )
        });
        let lines: Vec<&str> =
            [&sentence].into_iter().chain(&public).chain(&caveat).map(|it| it.get(language)).collect();
        Words::verbatim(&lines.join("\n"))
    }
}

impl FrontEnd for Served<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn unique_number(&mut self) -> u64 {
        fastrand::u64(..)
    }

    fn tell(&mut self, news: News) {
        self.routes.feed.publish(news);
    }

    fn echo(&mut self, problem: &str) {
        if self.echoes {
            Stream::Error.write_line(problem);
        }
    }

    fn is_watched(&self, page: Page) -> bool {
        self.routes.feed.is_watched(page)
    }

    fn invite(&mut self, page: Page) -> Words {
        let path = if page == Page::Diagram { "diagram" } else { "" };
        if !self.is_watched(page) {
            launch::launch(format!("{}/{path}", self.url));
        }
        self.address(page, path)
    }

    fn draw(&mut self, order: Order) {
        self.routes.layout.order(order);
    }

    fn begin_run(&mut self) {
        self.console.divert();
        self.routes.inbox.begin_run();
    }

    fn end_run(&mut self) {
        self.was_stopped |= self.routes.inbox.end_run();
        let printed = self.console.take_diverted();
        self.console.restore();
        self.routes.feed.flush();
        if self.echoes && !printed.is_empty() {
            self.console.write(&printed);
        }
    }

    fn load(&mut self) -> Loading {
        let Loading { start, problems } = self.origin.load();
        Loading { start, problems: anstream::adapter::strip_str(&problems).to_string() }
    }

    fn is_classroom(&self) -> bool {
        self.origin.is_classroom()
    }

    fn choose_scenery(&mut self, exercise: Option<&'static Exercise>) -> Guide {
        let (guide, assets) = self.origin.scenery(exercise);
        *locked(&self.routes.assets) = Some(assets);
        guide
    }

    fn equip(&mut self, game: &mut Game) {
        self.origin.equip(game);
    }

    fn check_files(&mut self, scene: Option<&Scene>) -> Vec<Words> {
        let Some(assets) = locked(&self.routes.assets).clone() else { return Vec::new() };
        scene.into_iter().for_each(|scene| assets.check(scene));
        assets.take_warnings()
    }
}
