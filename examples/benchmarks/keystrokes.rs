//! Measures the language server: from a keystroke to fresh problems or to completions, and its memory over many edits.

#[path = "../../tests/cli/lsp/editor.rs"]
mod editor;

use std::fs;
use std::time::Instant;

use serde_json::json;
use tempfile::TempDir;
use wait4::Wait4;

use crate::Result;
use crate::tool::copy_sources;
use editor::Editor;

const FILE: &str = "farm0/granjero.wlk";
const TYPED: &str = "planta.estaMadura()";

pub fn measure() -> Result<()> {
    for least_lines in [3_500, 20_000] {
        let mut typist = Typist::in_project_of(least_lines)?;
        let lines = typist.lines;
        println!("| From a keystroke to problems, in {lines} lines | {} | |", typist.times(Typist::wait_for_problems)?);
        println!("| From a keystroke to completions, in {lines} lines | {} | |", typist.times(Typist::complete)?);
    }
    for edits in [1_000, 10_000] {
        println!(
            "| The language server over {edits} edits | | {:.1} MB |",
            Typist::in_project_of(1)?.peak_after(edits)?
        );
    }
    Ok(())
}

/// Types a message, a letter at a time, in a closure of one of some copies of the farm.
struct Typist {
    editor: Editor,
    lines: usize,
    cursor: (u32, u32),
    _folder: TempDir,
}

impl Typist {
    fn in_project_of(least_lines: usize) -> Result<Self> {
        let (folder, mut lines) = (tempfile::tempdir()?, 0);
        fs::write(folder.path().join("package.json"), "{}")?;
        while lines < least_lines {
            lines += copy_sources("hector", &folder.path().join(format!("farm{lines}")), &["wlk", "wtest"])?;
        }
        let text = fs::read_to_string(folder.path().join(FILE))?;
        let mut places = text.lines().zip(0..).filter_map(|(code, line)| Some((line, code.find(TYPED)? as u32)));
        let cursor = places.next().ok_or("the farm has changed")?;
        let capabilities = json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}});
        let mut editor = Editor::start(folder.path(), "es", capabilities);
        editor.open(FILE, &text.replacen(TYPED, "", 1));
        editor.problems(FILE);
        Ok(Self { editor, lines, cursor, _folder: folder })
    }

    /// The median and the worst of the keystrokes from the dot on. The server is idle before each.
    fn times(&mut self, wait: fn(&mut Self, i64, u32) -> Result<()>) -> Result<String> {
        let mut times = Vec::new();
        for _ in 0..5 {
            let mut written = 0;
            for length in "planta.".len()..TYPED.len() - 1 {
                let start = Instant::now();
                let version = self.editor.edit(FILE, self.cursor, written, &TYPED[..length]);
                written = length as u32;
                wait(self, version, written)?;
                times.push(start.elapsed().as_secs_f64() * 1e3);
                self.editor.problems(FILE);
            }
            self.editor.edit(FILE, self.cursor, written, "");
            self.editor.problems(FILE);
        }
        let worst = times.iter().copied().fold(0.0, f64::max);
        Ok(format!("{:.1} ms (worst {worst:.1})", crate::measure::median(times.into_iter())))
    }

    fn wait_for_problems(&mut self, version: i64, _: u32) -> Result<()> {
        let published = self.editor.wait_for(|message| message["params"]["version"] == version);
        published["params"]["diagnostics"].get(0).map(drop).ok_or("a half-typed message has no problem".into())
    }

    fn complete(&mut self, _: i64, written: u32) -> Result<()> {
        let list = self.editor.ask_at("completion", FILE, (self.cursor.0, self.cursor.1 + written), json!({}));
        let has_it =
            list.is_ok_and(|list| list["items"].as_array().into_iter().flatten().any(|it| it["label"] == "estaMadura"));
        has_it.then_some(()).ok_or("the message was not offered".into())
    }

    /// Each edit writes a name that was never seen.
    fn peak_after(mut self, edits: usize) -> Result<f64> {
        let mut written = 0;
        for edit in 0..edits {
            let text = format!("planta.mensaje{edit}()");
            let version =
                self.editor.edit(FILE, self.cursor, std::mem::replace(&mut written, text.len() as u32), &text);
            self.wait_for_problems(version, written)?;
        }
        drop(self.editor.server.stdin.take());
        Ok(self.editor.server.wait4()?.rusage.maxrss as f64 / 1e6)
    }
}
