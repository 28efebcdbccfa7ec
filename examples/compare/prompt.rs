//! Evaluates expressions at a program's piped prompt.

use std::fs::{self, File};
use std::io::{self, Error};
use std::path::{self, Path};
use std::process::{Command, Stdio};

/// Typed after each expression, so that its answer marks where the one before it ends.
const SEPARATOR: &str = "\"next entry\"";

/// What the program answers to each expression: the value as printed, or the exception's class and message.
pub fn answers(program: &Path, expressions: &[String]) -> io::Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("samples.wlk"), include_str!("samples.wollok"))?;
    let entries = folder.path().join("entries.txt");
    fs::write(&entries, expressions.iter().map(|expression| entry(expression)).collect::<String>())?;

    let output = Command::new(path::absolute(program)?)
        .args(["repl", "samples.wlk", "--skipValidations"])
        .current_dir(folder.path())
        .stdin(File::open(entries)?)
        .stderr(Stdio::null())
        .output()?;

    let output = String::from_utf8_lossy(&output.stdout);
    let answers: Vec<_> = output.split_terminator(&format!("✓ {SEPARATOR}\n")).map(comparable).collect();
    match expressions.get(answers.len()) {
        Some(last) => Err(Error::other(format!("{} stopped near {last}", program.display()))),
        None => Ok(answers),
    }
}

fn entry(expression: &str) -> String {
    let described = r#""threw " + thrown.className() + ": " + thrown.message()"#;
    format!("try {{ {expression} }} catch thrown : Exception {{ {described} }}\n{SEPARATOR}\n")
}

/// The answer on one line, without the identifier that the reference appends to an object with no name.
fn comparable(answer: &str) -> String {
    const IDENTIFIER: usize = "f821d797-6666-45cd-b1c9-009b1bdbfe1e".len();
    let is_identifier = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');

    let answer = answer.lines().map(str::trim).collect::<Vec<_>>().join("⏎");
    let mut pieces = answer.split('#');
    let mut comparable = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_at_checked(IDENTIFIER) {
            Some((head, rest)) if is_identifier(head) => comparable.push_str(rest),
            _ => comparable.extend(["#", piece]),
        }
    }
    comparable
}
