//! What the worker lends the engine: its clock, its chance, and its line to the page.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::dialogue::{Tone, append_keeping_end};
use crate::pages::News;
use crate::vm::Host;

/// Asking the page whether to stop takes about a millisecond, so long runs ask this seldom.
const LOOK_PERIOD: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = wlkHost)]
    pub fn tell(news: &str);
    #[wasm_bindgen(js_namespace = wlkHost)]
    pub fn invite(page: &str);
    #[wasm_bindgen(js_namespace = wlkHost)]
    fn today() -> Vec<i16>;
    #[wasm_bindgen(js_namespace = wlkHost, js_name = shouldStop)]
    fn should_stop() -> bool;
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    pub fn random() -> f64;
}

/// The views take it for a new connection, and forget the old one's lines.
pub fn restart_console() {
    tell(r#"{"type": "connected", "content": true}"#);
}

/// Its clones share what has been printed.
#[derive(Clone, Default)]
pub struct BrowserHost(Rc<RefCell<Shared>>);

#[derive(Default)]
struct Shared {
    /// The end of what the page has yet to be told.
    printed: String,
    last_look: Duration,
    was_stopped: bool,
}

impl BrowserHost {
    /// Code that ends soon never asks the page anything.
    pub fn begin_run(&self) {
        self.0.borrow_mut().last_look = self.now();
    }

    pub fn tell_printed(&self) {
        let printed = std::mem::take(&mut self.0.borrow_mut().printed);
        if !printed.is_empty() {
            tell(&News::line(Tone::Output, &printed).to_json());
        }
    }

    /// Whether the page has stopped some code since this was last asked.
    pub fn take_stop(&self) -> bool {
        std::mem::take(&mut self.0.borrow_mut().was_stopped)
    }
}

impl Host for BrowserHost {
    fn print(&mut self, text: &str) {
        append_keeping_end(&mut self.0.borrow_mut().printed, text, News::MAX_LINE_BYTES, "…");
    }

    fn read_line(&mut self, _: Option<Duration>) -> Option<String> {
        None
    }

    fn random(&mut self) -> f64 {
        random()
    }

    fn today(&self) -> jiff::civil::Date {
        let [year, month, day] = today().try_into().unwrap_or_default();
        jiff::civil::Date::new(year, month as i8, day as i8).unwrap_or_default()
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    fn take_interruption(&mut self) -> bool {
        if self.now() < self.0.borrow().last_look + LOOK_PERIOD {
            return false;
        }
        self.tell_printed();
        let is_stopped = should_stop();
        self.0.borrow_mut().was_stopped |= is_stopped;
        self.begin_run();
        is_stopped
    }
}
