//! `wlk lsp` serves an editor.

use super::{Context, Exit, usage};
use crate::lsp::{self, Options};

pub fn execute(context: &Context) -> Exit {
    let words: Vec<_> = std::env::args_os().collect();
    let follows_editor = usage::asked_language(&words).is_none() && std::env::var_os("WLK_LANG").is_none();
    let options = Options { language: context.settings.language, follows_editor, folder: context.project.clone() };
    if lsp::serve(options) { Exit::Success } else { Exit::Refused }
}
