//! Runs the examples of the README and of the manual.
//!
//! Each page runs from top to bottom in a folder of its own, which starts with a copy of the repository's sample
//! projects. A fenced block's first line says what is done with it:
//!
//! | Block | What happens |
//! |---|---|
//! | `wollok file=aves.wlk` | That file is written. Any language will do. |
//! | `wollok script` | It must pass `wlk test`. |
//! | `console`, `console es` | Its `$` lines are run, in English or in Spanish, and must print the lines under them. |
//!
//! Lines that start with `wlk> ` or `...> ` are typed into the command before them, or into a bare `wlk`. In what is
//! printed, `...` stands for any text, and alone on a line for any lines. Blank lines and timings don't count.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::Command;

use crate::sandbox::{Sandbox, files_under, repository};

const SAMPLES: [&str; 2] = ["examples", "tests/games"];
const WILDCARD: &str = "...";

#[test]
fn every_example_does_what_its_page_says() {
    let mut pages = files_under(&repository().join("docs"), "md");
    pages.push(repository().join("README.md"));
    let (mut examples, mut faults) = (0, Vec::new());
    for path in pages {
        let (mut page, text) = (Page::new(), fs::read_to_string(&path).unwrap());
        for block in blocks(&text) {
            if let Err(fault) = page.run(&block) {
                faults.push(format!("{}:{}: {fault}", path.display(), block.line));
            }
        }
        examples += page.examples;
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(examples > 0);
}

#[test]
fn an_example_that_lies_is_caught() {
    let verdict = |text: &str| Page::new().run(&blocks(text)[0]).is_ok();
    assert!(verdict("```console\n$ wlk --version\nwlk 0...\n$ echo $?\n0\n```"));
    assert!(!verdict("```console\n$ wlk --version\nwollok ...\n```"));
    assert!(!verdict("```console\n$ wlk --version\n```"));
    assert!(!verdict("```console\n$ rm x\n```"));
    assert!(verdict("```wollok script\n1 + 1 // => 2\n```"));
    assert!(!verdict("```wollok script\n1 + 1 // => 3\n```"));
}

struct Block<'a> {
    line: usize,
    labels: Vec<&'a str>,
    lines: Vec<&'a str>,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut lines) = (Vec::new(), page.lines().enumerate());
    while let Some((index, line)) = lines.next() {
        if let Some((margin, labels)) = line.split_once("```").filter(|(margin, _)| margin.trim().is_empty()) {
            let inside = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
            let lines = inside.map(|line| line.strip_prefix(margin).unwrap_or(line)).collect();
            blocks.push(Block { line: index + 1, labels: labels.split_whitespace().collect(), lines });
        }
    }
    blocks
}

/// A command, with what is typed into it and what it has to print.
#[derive(Default)]
struct Exchange<'a> {
    command: &'a str,
    input: String,
    expected: Vec<&'a str>,
}

fn exchanges<'a>(lines: &[&'a str]) -> Vec<Exchange<'a>> {
    let mut exchanges = Vec::new();
    for line in lines {
        let command = line.strip_prefix("$ ");
        if command.is_some() || exchanges.is_empty() {
            exchanges.push(Exchange { command: command.unwrap_or("wlk"), ..Exchange::default() });
        }
        let last = exchanges.last_mut().unwrap();
        match line.strip_prefix("wlk> ").or(line.trim_start().strip_prefix("...> ")) {
            Some(entry) => last.input += &format!("{entry}\n"),
            None => last.expected.extend(command.is_none().then_some(line)),
        }
    }
    exchanges
}

struct Page {
    sandbox: Sandbox,
    folder: PathBuf,
    status: i32,
    examples: usize,
}

impl Page {
    fn new() -> Self {
        let sandbox = Sandbox::with(&[]);
        for file in SAMPLES.iter().flat_map(|samples| files_under(&repository().join(samples), "")) {
            sandbox.write(file.strip_prefix(repository()).unwrap(), fs::read(&file).unwrap());
        }
        Self { folder: sandbox.root().to_owned(), sandbox, status: 0, examples: 0 }
    }

    fn run(&mut self, block: &Block) -> Result<(), String> {
        let text = block.lines.join("\n") + "\n";
        if let Some(path) = block.labels.iter().find_map(|label| label.strip_prefix("file=")) {
            self.sandbox.write(self.folder.join(path), &text);
        }
        match block.labels[..] {
            ["wollok", "script", ..] => {
                let script = self.folder.join("page-example.wlk");
                self.sandbox.write(&script, &text);
                let printed = self.wlk(&["test", "page-example.wlk"], "", "en").unwrap();
                fs::remove_file(script).unwrap();
                if self.status == 0 { Ok(()) } else { Err(printed) }
            }
            ["console"] => exchanges(&block.lines).iter().try_for_each(|exchange| self.hold(exchange, "en")),
            ["console", language] => exchanges(&block.lines).iter().try_for_each(|it| self.hold(it, language)),
            _ => Ok(()),
        }
    }

    fn hold(&mut self, exchange: &Exchange, language: &str) -> Result<(), String> {
        let words = shlex::split(exchange.command).unwrap_or_default();
        let printed = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["wlk", ref arguments @ ..] => self.wlk(arguments, &exchange.input, language),
            ["cat", file] => fs::read_to_string(self.folder.join(file)),
            ["echo", "$?"] => Ok(self.status.to_string()),
            ["cd", folder] => {
                self.folder.push(folder);
                Ok(String::new())
            }
            _ => return Err(format!("`{}` can't be run here: put it in an `sh` block", exchange.command)),
        };
        let printed = printed.map_err(|error| format!("`{}`: {error}", exchange.command))?;
        if fits(&significant(exchange.expected.iter().copied()), &significant(printed.lines())) {
            return Ok(());
        }
        Err(format!("`{}` printed:\n{printed}\nand not:\n{}", exchange.command, exchange.expected.join("\n")))
    }

    /// Both streams go into one pipe, so that they mix as they do on a screen.
    fn wlk(&mut self, arguments: &[&str], input: &str, language: &str) -> io::Result<String> {
        self.sandbox.write(".input", input);
        let (mut reader, writer) = io::pipe()?;
        let mut child = Command::new(env!("CARGO_BIN_EXE_wlk"))
            .args(arguments)
            .current_dir(&self.folder)
            .env("WLK_LANG", language)
            .stdin(fs::File::open(self.sandbox.path(".input"))?)
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let mut printed = String::new();
        reader.read_to_string(&mut printed)?;
        self.status = child.wait()?.code().unwrap_or(-1);
        self.examples += 1;
        Ok(printed)
    }
}

fn significant<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let lines = lines.map(|line| crate::sandbox::without_timing(line.trim_start_matches('\u{feff}').trim_end()));
    lines.filter(|line| !line.is_empty()).collect()
}

fn fits(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        [line, rest @ ..] if line.trim() == WILDCARD => (0..=printed.len()).any(|skip| fits(rest, &printed[skip..])),
        [line, rest @ ..] => printed.first().is_some_and(|first| fits_line(line, first)) && fits(rest, &printed[1..]),
    }
}

fn fits_line(expected: &str, printed: &str) -> bool {
    let Some((start, rest)) = expected.split_once(WILDCARD) else { return expected == printed };
    let Some(printed) = printed.strip_prefix(start) else { return false };
    (0..=printed.len()).filter_map(|skip| printed.get(skip..)).any(|printed| fits_line(rest, printed))
}
