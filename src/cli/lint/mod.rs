//! `wlk lint` lists the errors and the warnings of a project or of some files, and `wlk explain` explains one.

mod entity;
mod fixing;

use serde_json::json;

use super::arguments::{Format, Lint};
use super::{Context, Exit};
use crate::diagnostic::{Diagnostic, Words, closest, words};
use crate::engine::project::Checks;
use crate::lint;
use crate::report::{self, json, problems};
use crate::system::{Loaded, Stream, Workspace};
use entity::Extent;

/// A project as it stands on the disk, and what is wrong with the part of it that was asked for.
struct Survey {
    loaded: Loaded,
    extent: Extent,
    problems: Vec<Diagnostic>,
}

impl Survey {
    fn of(workspace: &Workspace, entity: Option<&str>, checks: Checks) -> Result<Self, Words> {
        let loaded = workspace.load()?;
        let extent = Extent::of(&loaded, entity)?;
        let mut problems = loaded.project.problems(&extent.files, checks);
        problems.retain(|problem| extent.span.is_none_or(|span| span.contains(problem.place.span)));
        Ok(Self { loaded, extent, problems })
    }
}

pub fn execute(arguments: &Lint, context: &Context) -> Result<Exit, Words> {
    let checks = if context.skips_validations { Checks::Linking } else { Checks::Everything };
    let (mut found, mut mending, mut files) = (Vec::new(), fixing::Outcome::default(), 0);
    for workspace in context.workspaces(&arguments.paths)? {
        let survey = || Survey::of(&workspace, arguments.entity.as_deref(), checks);
        let survey = if arguments.fix { mending.fix_all(survey)? } else { survey()? };
        // The process is about to end, and freeing the trees one node at a time would take a tenth of its time.
        std::mem::forget(survey.loaded.project);
        found.extend(survey.loaded.warnings);
        found.extend(survey.problems);
        files += survey.extent.files.len();
    }
    let style = context.style(Stream::Output);
    Stream::Output.write(&match arguments.format {
        Format::Json => {
            let mut document = json!({ "problems": json::problems(&found, style.language) });
            if arguments.fix {
                document["fixed"] = json::problems(&mending.fixed, style.language);
            }
            json::document(&document)
        }
        Format::Text => {
            // The errors go last, where they are still on the screen.
            found.sort_by_key(Diagnostic::is_error);
            let fixes =
                if arguments.fix { problems::fixed(&mending.fixed, style) } else { problems::fixable(&found, style) };
            problems::listing(&found, &fixes, files, style)
        }
    });
    mending.refusals.values().for_each(|why| _ = context.refuse(why));
    let is_clean = mending.refusals.is_empty() && !found.iter().any(Diagnostic::is_error);
    Ok(if is_clean { Exit::Success } else { Exit::Refused })
}

pub fn explain(code: Option<&str>, context: &Context) -> Result<Exit, Words> {
    let (codes, style) = (lint::codes(), context.style(Stream::Output));
    // A report shows a code in brackets and a class before a colon, and either may be pasted so.
    let Some(code) = code.map(|code| {
        code.trim_matches(['[', ']', ':']).trim_start_matches("wollok.lang.").trim_start_matches("wollok.lib.")
    }) else {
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
