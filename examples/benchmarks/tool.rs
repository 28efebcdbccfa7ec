//! Measures the tool around the language: starting, linting a large project, grading a class, and a crowded game.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::measure::{Run, fastest};
use crate::{Result, WLK, loads, root};

pub fn start() -> Result<()> {
    let run = fastest(50, &mut Command::new(WLK), "pepita.energia()\n")?;
    show("Starting the bare prompt, answering one entry and leaving", run, "✓ 100")
}

/// A project of copies of the farm, each in its own folder.
pub fn lint() -> Result<()> {
    for least_lines in [20_000, 200_000] {
        let project = tempfile::tempdir()?;
        let mut lines = 0;
        while lines < least_lines {
            lines += copy_sources("hector", &project.path().join(format!("farm{lines}")), &["wlk", "wtest"])?;
        }
        let run = fastest(3, Command::new(WLK).args(["lint", "--format", "json", "-p"]).arg(project.path()), "")?;
        show(&format!("Loading and linting {lines} lines"), run, "problems")?;
    }
    Ok(())
}

pub fn grade() -> Result<()> {
    for submissions in [80, 800] {
        let folder = tempfile::tempdir()?;
        let (class, tests) = (folder.path().join("class"), folder.path().join("tests"));
        copy_sources("pepita", &tests, &["wtest"])?;
        for student in 0..submissions {
            copy_sources("pepita", &class.join(format!("student{student}")), &["wlk"])?;
        }
        let run = fastest(
            3,
            Command::new(WLK).args(["grade", "--format", "csv"]).arg(&class).arg("--tests").arg(&tests),
            "",
        )?;
        show(&format!("Grading {submissions} submissions of Pepita"), run, &format!("student{}", submissions - 1))?;
    }
    Ok(())
}

/// Copies some of an exercise's files, and answers how many lines they have.
pub fn copy_sources(exercise: &str, to: &Path, extensions: &[&str]) -> Result<usize> {
    fs::create_dir_all(to)?;
    let mut lines = 0;
    for entry in fs::read_dir(root().join("examples").join(exercise))? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted)) {
            let text = fs::read_to_string(entry.path())?;
            lines += text.lines().count();
            fs::write(to.join(entry.file_name()), text)?;
        }
    }
    Ok(lines)
}

/// The crowd of `cliffs.wlk`, less the time that it takes to start.
pub fn frame() -> Result<()> {
    let run = |body| loads::run_program(WLK.as_ref(), "cliffs", body, 5);
    let mut played = run("console.println(cliffs.meeting(1000))")?;
    played.seconds = (played.seconds - run("console.println(0)")?.seconds) / 500.0;
    show("A frame of 1,000 moving, colliding visuals", played, "1000")
}

pub fn show(what: &str, run: Run, expected: &str) -> Result<()> {
    let run = run.saying(expected)?;
    println!("| {what} | {:.1} ms | {:.1} MB |", run.seconds * 1e3, run.megabytes);
    Ok(())
}
