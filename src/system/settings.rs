//! What the user has chosen for every command: language, chance and limits.

use super::{Console, Stream};
use crate::diagnostic::Language;
use crate::engine::Session;
use crate::program::Program;
use crate::report::Style;
use crate::testing::Conditions;
use crate::vm::{Budgets, Host};

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub language: Language,
    pub seed: Option<u64>,
    /// What a test may use. Nothing else has a time limit.
    pub budgets: Budgets,
    pub is_verbose: bool,
}

impl Settings {
    /// The language that `WLK_LANG` names, else the system's, else English.
    pub fn preferred_language() -> Language {
        let named = std::env::var("WLK_LANG").ok().and_then(|name| language_named(&name));
        named.or_else(|| language_named(&sys_locale::get_locale()?)).unwrap_or_default()
    }

    /// Whether `WLK_GC_STRESS` asks to collect garbage at every chance.
    pub fn is_collector_stressed() -> bool {
        is_switched_on("WLK_GC_STRESS")
    }

    /// Whether `WLK_EXIT_ZERO` asks to end with status 0 whatever happens.
    pub fn hides_status() -> bool {
        is_switched_on("WLK_EXIT_ZERO")
    }

    pub fn style(&self, stream: Stream) -> Style {
        Style { language: self.language, color: stream.takes_color() }
    }

    /// A session with no time limit, for the prompt, a program or a game.
    pub fn session(&self, program: Program, console: &Console) -> Session {
        Session::new(program, Box::new(console.clone()), Budgets { time: None, ..self.budgets })
    }

    /// For tests that have to end the same every time. Without a seed, their dice fall as with 0.
    pub fn conditions(&self) -> Conditions {
        let host = |seed| -> Box<dyn Host> { Box::new(Console::sealed(Some(seed))) };
        Conditions { host, seed: self.seed.unwrap_or(0), budgets: self.budgets }
    }

    pub fn test_session(&self, program: Program, console: &Console) -> Session {
        Session::new(program, Box::new(console.clone()), self.budgets)
    }
}

fn is_switched_on(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty() && value != "0")
}

/// Takes `es`, and locales such as `es-AR` or `es_AR.UTF-8`.
fn language_named(name: &str) -> Option<Language> {
    match name.split(['-', '_', '.']).next()?.to_ascii_lowercase().as_str() {
        "en" => Some(Language::English),
        "es" => Some(Language::Spanish),
        _ => None,
    }
}
