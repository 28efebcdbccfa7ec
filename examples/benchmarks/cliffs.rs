//! Runs jobs at two sizes, to show that ten times the work takes no more than twenty times as long.

use std::fs;
use std::process::Command;

use crate::measure::{Run, fastest};
use crate::{Result, WLK, loads};

const RUNS: usize = 5;

/// The methods of `cliffs.wlk`, each with its smaller size.
const JOBS: [(&str, &str, usize); 11] = [
    ("A list as a queue, with `remove(first())`", "queue", 20_000),
    ("The same, with `drop(1)` and `+`", "queueOfCopies", 20_000),
    ("`any`, `all` and `find` that stop at a set's first element", "firstOfSet", 5_000),
    ("Emptying sets with `remove(anyOne())`", "emptyingSet", 5_000),
    ("Emptying a dictionary with `remove(keys().first())`", "firstOfDictionary", 5_000),
    ("`charAt` along a text with one `ñ`", "charAt", 10_000),
    ("Consuming that text with `take`, `drop` and `lastIndexOf`", "consumingText", 10_000),
    ("500 frames of moving visuals, each with `onCollideDo`", "meeting", 100),
    ("The same, with `whenCollideDo`", "touching", 100),
    ("Seconds of bullets that get an `onCollideDo` and are removed", "meetingBullets", 6),
    ("The same, with `whenCollideDo`", "touchingBullets", 6),
];

type Session = fn(usize) -> Result<Run>;

const SESSIONS: [(&str, Session, usize); 6] = [
    ("Definitions of lists at the prompt", |size| definitions(size, "[N]", false), 500),
    ("The same, of sets", |size| definitions(size, "#{N}", false), 500),
    ("The same, each followed by a question", |size| definitions(size, "#{N}", true), 200),
    ("Definitions, each followed by a misspelt name", misspelt_names, 200),
    ("Tests with a misspelt message", misspelt_messages, 200),
    ("Files with a missing import", missing_imports, 200),
];

pub fn compare() -> Result<()> {
    println!("| Job | Size | Time | At ten times the size | Growth |\n|---|--:|--:|--:|--:|");
    for (what, method, size) in JOBS {
        row(what, size, |size| {
            let body = format!("console.println(cliffs.{method}({size}))");
            loads::run_program(WLK.as_ref(), "cliffs", &body, RUNS)?.saying(&format!("{size}\n"))
        })?;
    }
    SESSIONS.into_iter().try_for_each(|(what, session, size)| row(what, size, session))?;
    println!();
    Ok(())
}

fn row(what: &str, size: usize, run: impl Fn(usize) -> Result<Run>) -> Result<()> {
    let [small, large] = [run(size)?, run(10 * size)?].map(|run| run.seconds * 1e3);
    println!("| {what} | {size} | {small:.1} ms | {large:.1} ms | {:.1}× |", large / small);
    Ok(())
}

fn lines(size: usize, line: impl Fn(usize) -> String) -> String {
    (1..=size).map(|n| line(n) + "\n").collect()
}

fn definitions(size: usize, value: &str, asks: bool) -> Result<Run> {
    let value = |n: usize| value.replace('N', &n.to_string());
    let question = |n| if asks || n == size { format!("value{n}") } else { String::new() };
    let entries = lines(size, |n| format!("const value{n} = {}\n{}", value(n), question(n)));
    fastest(RUNS, &mut Command::new(WLK), &entries)?.saying(&format!("✓ {}", value(size)))
}

fn misspelt_names(size: usize) -> Result<Run> {
    let entries = lines(size, |n| format!("const value{n} = {n}\nvaule{n}"));
    fastest(RUNS, &mut Command::new(WLK), &entries)?.saying(&format!("vaule{size}"))
}

fn misspelt_messages(size: usize) -> Result<Run> {
    let tests =
        lines(size, |n| format!("object bird{n} {{ method fly{n}() {{ }} }}\ntest \"{n}\" {{ bird{n}.fyl{n}() }}"));
    in_project(&["test", "--skipValidations"], [("birds.wtest".into(), tests)])?
        .saying(&format!("does not understand fyl{size}"))
}

fn missing_imports(size: usize) -> Result<Run> {
    let file = |n| (format!("birds{n}.wlk"), format!("import brids{n}.*\nobject bird{n} {{ }}\n"));
    in_project(&["lint"], (1..=size).map(file))?.saying(&format!("brids{size}"))
}

/// Runs a command that finds faults in these files.
fn in_project(command: &[&str], files: impl IntoIterator<Item = (String, String)>) -> Result<Run> {
    let project = tempfile::tempdir()?;
    files.into_iter().try_for_each(|(name, text)| fs::write(project.path().join(name), text))?;
    fastest(RUNS, Command::new(WLK).args(command).args(["--format", "json", "-p"]).arg(project.path()), "")
}
