//! `wlk lint`: lists the errors and the warnings of a project, or of some of its files.

use serde_json::json;

use super::arguments::{Format, Lint};
use super::{Context, Exit};
use crate::diagnostic::{Diagnostic, Words};
use crate::engine::project::Scrutiny;
use crate::report::{json, problems};
use crate::system::Stream;

pub fn execute(arguments: &Lint, context: &Context) -> Result<Exit, Words> {
    let scrutiny = if context.skips_validations { Scrutiny::Linking } else { Scrutiny::Everything };
    let (mut found, mut files) = (Vec::new(), 0);
    for workspace in context.workspaces(&arguments.paths)? {
        let loaded = workspace.load()?;
        found.extend(loaded.warnings);
        found.extend(loaded.project.problems(&loaded.chosen, scrutiny));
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
