//! Decides whether a project's problems keep it from running, and what to say of them.

use super::Context;
use crate::diagnostic::{Diagnostic, ProblemCode, words};
use crate::engine::Failure;
use crate::engine::project::Checks;
use crate::program::FileId;
use crate::report::{self, Ink, Style, problems};
use crate::system::{Loaded, Stream, Workspace};

/// The verdict on the files that a command is about to run.
pub struct Validation {
    /// What is to be shown before the results.
    pub shown: String,
    /// The errors that stop the run, if any do.
    pub stopping: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Context {
    /// Looks at the whole project but for its other scripts or, if only scripts are to run, at what they refer to.
    pub fn validate_run(&self, workspace: &Workspace, loaded: &Loaded, running: &[FileId]) -> Validation {
        let project = &loaded.project;
        let mut files = running.to_vec();
        if running.is_empty() || !running.iter().all(|&file| project.is_script(file)) {
            files.extend(project.definitions());
        }
        self.validate(workspace, loaded, &files)
    }

    /// Looks at some files and at those that they import.
    pub fn validate(&self, workspace: &Workspace, loaded: &Loaded, files: &[FileId]) -> Validation {
        let (project, style) = (&loaded.project, self.style(Stream::Error));
        let files = project.program.reachable_from(files);
        let checks = if self.skips_validations { Checks::Linking } else { Checks::BeforeRunning };
        let (errors, warnings): (Vec<_>, Vec<_>) =
            project.problems(&files, checks).into_iter().partition(Diagnostic::is_error);

        let mut shown =
            if self.settings.is_verbose { inventory(workspace, loaded, &files, style) } else { String::new() };
        shown += &problems::first_few(&loaded.warnings, style);
        if !errors.is_empty() && !self.skips_validations {
            return Validation { shown: shown + &problems::refusal(&errors, style), stopping: errors, warnings };
        }
        shown += &problems::first_few(&errors, style);
        if self.settings.is_verbose && !warnings.is_empty() {
            shown += &problems::listing(&warnings, "", files.len(), style);
        } else {
            // With these a run goes well on the wrong objects, and nothing else would tell.
            let (urgent, others): (Vec<_>, Vec<_>) = warnings.iter().cloned().partition(|warning| {
                matches!(warning.code, ProblemCode::TakenFromClassroom | ProblemCode::AmbiguousImport)
            });
            shown += &problems::first_few(&urgent, style);
            if !others.is_empty() {
                shown += &problems::reminder(others.len(), style);
            }
        }
        Validation { shown, stopping: Vec::new(), warnings }
    }

    /// What to show of the objects that couldn't be made as a world started, and whether they stop the run.
    pub fn judge_set_up(&self, failures: &[Failure]) -> (String, bool) {
        let style = self.style(Stream::Error);
        let mut shown: String = failures.iter().map(|failure| report::failure(failure, style) + "\n").collect();
        let is_interrupted = failures.iter().any(Failure::is_interruption);
        let stops = !failures.is_empty() && !self.skips_validations;
        if stops && !is_interrupted {
            let verdict = words!(
                "✗ The objects couldn't be set up. To run anyway, add --skipValidations.",
                "✗ No se pudieron crear los objetos. Para correr igual, agregá --skipValidations."
            );
            shown += &(style.paint(Ink::Bad, &style.say(&verdict)) + "\n");
        }
        (shown, stops || is_interrupted)
    }
}

fn inventory(workspace: &Workspace, loaded: &Loaded, files: &[FileId], style: Style) -> String {
    let root = workspace.root.display();
    let paths = files.iter().map(|&file| format!("  {}\n", report::one_line(loaded.project.path(file))));
    let heading = style.say(&words!("Loaded from {root}:", "Se cargó de {root}:"));
    style.paint(Ink::Faint, &format!("{heading}\n{}", paths.collect::<String>()))
}
