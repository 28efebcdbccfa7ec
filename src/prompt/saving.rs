//! Writes a prompt's entries as a script that passes as a test.
//!
//! A script can't repeat everything: chance, the date, the keys pressed on a board, code that a file would refuse. So
//! the script is rehearsed, and what doesn't hold is turned into a comment, until all that is left does.

use std::sync::Arc;

use super::rehearsal::{Flaw, TrialSetup};
use super::{ItemResult, Prompt, Record};
use crate::diagnostic::{Language, words};
use crate::engine::Failure;
use crate::program::{Entity, Program, Scope};
use crate::source::{Source, Span};
use crate::syntax::tree::{Import, Item};

/// A longer result would make a line that nobody can read.
const MAX_RESULT_CHARACTERS: usize = 2000;
/// Comments line up after the longest code that is no longer than this.
const CODE_COLUMNS: usize = 44;

/// The entries as a script.
#[derive(Debug)]
pub struct Script {
    pub text: String,
    pub expectations: usize,
    /// How many results or statements are only comments, because a test couldn't repeat them.
    pub unrepeatable: usize,
    pub has_imports: bool,
}

struct Line {
    code: String,
    expected: Option<Expected>,
    standing: Standing,
    /// Whether it could take the start of the next line for its own continuation.
    is_open_ended: bool,
}

enum Expected {
    Value(String),
    Exception(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Checked,
    /// It runs, and its result is only told.
    Unchecked,
    /// It is commented out.
    LeftOut,
    /// It stands for a spell on the board.
    Spell,
}

impl Prompt {
    /// The entries that have not been undone, with their results as expectations. It fails only on Ctrl-C.
    pub fn script(&self, program: &Program, setup: &TrialSetup, language: Language) -> Result<Script, Box<Failure>> {
        let (imports, mut lines) = (self.imports(program), self.lines(program));
        loop {
            let (text, starts) = write(&imports, &lines, language);
            let mut is_mended = false;
            for Flaw { offset, is_only_its_result } in setup.rehearse(program, &text)? {
                let Some(index) = starts.partition_point(|&start| start <= offset).checked_sub(1) else { continue };
                is_mended |= lines[index].demote(is_only_its_result);
            }
            if !is_mended {
                let count = |test: fn(&Line) -> bool| lines.iter().filter(|line| test(line)).count();
                let expectations = count(|line| line.standing == Standing::Checked && line.expected.is_some());
                return Ok(Script {
                    text: if expectations == 0 { text + mark_of_a_script(language) } else { text },
                    expectations,
                    unrepeatable: count(|line| matches!(line.standing, Standing::Unchecked | Standing::LeftOut)),
                    has_imports: !imports.is_empty(),
                });
            }
        }
    }

    /// What brings the opened file's names into a script, wherever in the project it is, and the entries' own imports.
    fn imports(&self, program: &Program) -> Vec<String> {
        let opened = self.opened.filter(|&file| !program.source(file).path.is_empty());
        let mut imports = indexmap::IndexSet::new();
        imports.extend(opened.map(|file| format!("{}.*", program[program[file].package].qualified_name)));
        for file in opened.into_iter().chain(self.entries()) {
            for (index, item) in program[file].tree.items.iter().enumerate() {
                if let Item::Import(import) = item {
                    imports.extend(from_the_root(program, program.scope_of_item(file, index), import));
                }
            }
        }
        imports.into_iter().collect()
    }

    fn lines(&self, program: &Program) -> Vec<Line> {
        let of_record = |record: &Record| match record {
            Record::Spell => vec![Line::new(String::new(), Standing::Spell)],
            Record::Entry { file, results } => {
                let tree = &program[*file].tree;
                let items = tree.items.iter().zip(results).filter(|(item, _)| !matches!(item, Item::Import(_)));
                items.map(|(item, result)| Line::of(&tree.source, item, result)).collect()
            }
        };
        self.records.iter().flat_map(of_record).collect()
    }
}

fn from_the_root(program: &Program, scope: Scope, import: &Import) -> Option<String> {
    let name = match program.resolve_import(scope, import)? {
        Entity::Package(package) => program[package].qualified_name.clone(),
        Entity::Module(module) => program.qualified_name(module),
        Entity::Global(global) => {
            format!("{}.{}", program[program[global].scope.package].qualified_name, program[global].tree.name.symbol)
        }
    };
    Some(if import.wildcard { name + ".*" } else { name })
}

impl Line {
    fn new(code: String, standing: Standing) -> Self {
        Self { code, expected: None, standing, is_open_ended: false }
    }

    fn of(source: &Arc<Source>, item: &Item, result: &ItemResult) -> Self {
        let is_open_ended = matches!(item, Item::Statement(_) | Item::Variable(_));
        let line = |span: Span, standing, expected| Self {
            expected,
            is_open_ended,
            ..Self::new(source.slice(span).to_owned(), standing)
        };
        match result {
            Ok(None) => line(item.span(), Standing::Checked, None),
            Ok(Some(value)) => match in_a_comment(value) {
                Some(value) => line(item.span(), Standing::Checked, Some(Expected::Value(value))),
                None => line(item.span(), Standing::Unchecked, None),
            },
            Err(failure) if failure.is_exception() && is_open_ended => {
                // A variable whose value failed was never defined.
                let value = if let Item::Variable(variable) = item { variable.value.as_ref() } else { None };
                let span = value.map_or(item.span(), |value| value.span);
                line(span, Standing::Checked, Some(Expected::Exception(gist(failure))))
            }
            Err(_) => line(item.span(), Standing::LeftOut, None),
        }
    }

    /// Answers whether that changed it.
    fn demote(&mut self, is_only_its_result: bool) -> bool {
        let demoted = match (self.standing, &self.expected) {
            (Standing::Checked | Standing::Unchecked, Some(Expected::Value(_))) if is_only_its_result => {
                Standing::Unchecked
            }
            (Standing::Checked | Standing::Unchecked, _) => Standing::LeftOut,
            (standing, _) => standing,
        };
        std::mem::replace(&mut self.standing, demoted) != demoted
    }

    fn runs(&self) -> bool {
        matches!(self.standing, Standing::Checked | Standing::Unchecked)
    }

    fn comment(&self, language: Language) -> Option<String> {
        Some(match (self.standing, self.expected.as_ref()?) {
            (Standing::Checked, Expected::Value(value)) => format!("// => {value}"),
            (Standing::Checked, Expected::Exception(text)) => format!("// throws: {text}"),
            (_, Expected::Value(text) | Expected::Exception(text)) => {
                format!("// {} {text}", language.pick("this time:", "esta vez:"))
            }
        })
    }
}

/// Of a value too long to be saved, only enough to tell so.
pub(super) fn worth_keeping(result: ItemResult) -> ItemResult {
    Ok(result?.map(|value| value.chars().take(MAX_RESULT_CHARACTERS + 1).collect()))
}

fn in_a_comment(text: &str) -> Option<String> {
    let text = text.replace('\n', "\\n");
    (text.chars().count() <= MAX_RESULT_CHARACTERS && !text.contains(char::is_control)).then_some(text)
}

/// A program's own message or, since the tool's own words depend on the language, the class.
fn gist(failure: &Failure) -> String {
    let message = failure.message.get(Language::English);
    let is_verbatim = !message.trim().is_empty() && message == failure.message.get(Language::Spanish);
    in_a_comment(message).filter(|_| is_verbatim).unwrap_or_else(|| failure.class.clone())
}

/// Without an expectation the file would count as the project's definitions, and its statements as errors.
fn mark_of_a_script(language: Language) -> &'static str {
    language.pick(
        "\n// A project takes a file for a script only if it has an expectation.\ntrue // => true\n",
        "\n// Un proyecto toma un archivo como script solo si tiene alguna expectativa.\ntrue // => true\n",
    )
}

/// The script's text, and where each line starts in it.
fn write(imports: &[String], lines: &[Line], language: Language) -> (String, Vec<usize>) {
    let heading = words!(
        "// Entries saved from the prompt. `wlk test` runs them and checks their results.",
        "// Entradas guardadas de la consola. `wlk test` las ejecuta y revisa sus resultados."
    );
    let mut text = format!("{}\n", heading.get(language));
    text.extend(imports.iter().map(|import| format!("import {import}\n")));
    text += "\n";
    let width = |line: &Line| line.code.lines().last().map_or(0, |last| last.chars().count());
    let column = lines.iter().filter(|it| it.expected.is_some()).map(width).filter(|&it| it <= CODE_COLUMNS).max();
    let mut starts = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        starts.push(text.len());
        let next = lines[index + 1..].iter().find(|next| next.runs());
        let would_join = line.is_open_ended && next.is_some_and(|it| it.code.starts_with(['(', '{', '-', '+', '!']));
        text += &match line.standing {
            Standing::Checked | Standing::Unchecked => format!("{}{}", line.code, if would_join { ";" } else { "" }),
            Standing::LeftOut => {
                let mark = language.pick("// Left out: ", "// Omitido: ");
                format!("{mark}{}", line.code.replace('\n', "\n// "))
            }
            Standing::Spell => {
                let note = words!(
                    "// The board was opened here. The keys that were pressed are not in this script.",
                    "// Acá se abrió el tablero. Las teclas que se apretaron no están en este script."
                );
                note.get(language).to_owned()
            }
        };
        if let Some(comment) = line.comment(language) {
            let gap = column.unwrap_or(0).saturating_sub(width(line) + usize::from(would_join)) + 3;
            text += &format!("{:gap$}{comment}", "");
        }
        text += "\n";
    }
    (text, starts)
}
