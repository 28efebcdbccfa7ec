//! `wlk lint` lists the errors and the warnings of a project or of some files, and `wlk explain` explains one.

use serde_json::json;

use super::arguments::{Format, Lint};
use super::{Context, Exit};
use crate::diagnostic::{Diagnostic, Words, closest, words};
use crate::engine::project::Checks;
use crate::lint;
use crate::report::{self, json, problems};
use crate::system::Stream;

pub fn execute(arguments: &Lint, context: &Context) -> Result<Exit, Words> {
    let checks = if context.skips_validations { Checks::Linking } else { Checks::Everything };
    let (mut found, mut files) = (Vec::new(), 0);
    for workspace in context.workspaces(&arguments.paths)? {
        let loaded = workspace.load()?;
        found.extend(loaded.warnings);
        found.extend(loaded.project.problems(&loaded.chosen, checks));
        files += loaded.chosen.len();
    }
    let style = context.style(Stream::Output);
    Stream::Output.write(&match arguments.format {
        Format::Json => json::document(&json!({ "problems": json::problems(&found, style.language) })),
        Format::Text => {
            // The errors go last, where they are still on the screen.
            found.sort_by_key(Diagnostic::is_error);
            problems::listing(&found, files, style)
        }
    });
    Ok(if found.iter().any(Diagnostic::is_error) { Exit::Refused } else { Exit::Success })
}

pub fn explain(code: Option<&str>, context: &Context) -> Result<Exit, Words> {
    let (codes, style) = (lint::codes(), context.style(Stream::Output));
    // A report shows a code in brackets, and it may be pasted with them.
    let Some(code) = code.map(|code| code.trim_matches(['[', ']'])) else {
        Stream::Output.write(&report::codes(&codes, style));
        return Ok(Exit::Success);
    };
    let explanation = lint::explain(code).ok_or_else(|| match closest(code, codes) {
        Some(meant) => {
            words!(
                "there is no code {code}; did you mean {meant}?",
                "no existe el código {code}; ¿quisiste decir {meant}?"
            )
        }
        None => words!(
            "there is no code {code}; `wlk explain` lists them",
            "no existe el código {code}; `wlk explain` los lista"
        ),
    })?;
    Stream::Output.write(&report::explanation(&explanation, style));
    Ok(Exit::Success)
}
