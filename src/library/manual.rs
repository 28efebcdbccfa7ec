//! Writes `docs/library.md` from the library's doc comments, and checks that the page and the Spanish are up to date.

#![allow(clippy::disallowed_methods, reason = "a test reads and writes the page")]

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use super::spanish;
use crate::engine::library_program;
use crate::program::{Answerer, ModuleId, Program};
use crate::source::Span;
use crate::syntax::tree::{Member, ModuleKind};

const REGENERATE: &str = "UPDATE_DOCS=1 cargo test --lib library::manual";

const PACKAGES: [(&str, &str); 4] = [
    ("wollok.lang", "Visible everywhere."),
    ("wollok.lib", "Visible everywhere."),
    ("wollok.game", "Visible everywhere."),
    ("wollok.mirror", "Needs `import wollok.mirror.*`."),
];

struct Manual {
    program: Program,
    page: String,
    undocumented: Vec<String>,
}

impl Manual {
    fn write() -> Self {
        let mut manual = Self { program: library_program(), page: String::new(), undocumented: Vec::new() };
        manual.line("# The standard library\n");
        manual.line("Every class, object and message that Wollok comes with. A class also understands the messages of");
        manual.line(
            "the one that it inherits from, and all inherit from `Object`. At the prompt, `:inspect` shows the same.\n",
        );
        manual.line(&format!("This page is written from the doc comments in `src/library` by `{REGENERATE}`.\n"));
        manual.line("| Package | Holds |\n|---|---|");
        for (package, _) in PACKAGES {
            let links: Vec<_> = manual.modules_of(package).into_iter().map(|module| manual.link(module)).collect();
            manual.line(&format!("| `{package}` | {} |", links.join(", ")));
        }
        for (package, visibility) in PACKAGES {
            manual.line(&format!("\n## {package}\n\n{visibility}"));
            manual.modules_of(package).into_iter().for_each(|module| manual.module(module));
        }
        manual
    }

    fn modules_of(&self, package: &str) -> Vec<ModuleId> {
        let program = &self.program;
        let is_in_package = |&module: &ModuleId| program[program[module].scope.package].qualified_name == package;
        program.modules().filter(is_in_package).filter(|&module| !program[module].is_literal).collect()
    }

    fn module(&mut self, module: ModuleId) {
        let (name, tree) = (self.name(module), self.program[module].tree.clone());
        let comment = self.comment(module, tree.span, name);
        self.line(&format!("\n### {name}\n\n{comment}"));
        if tree.kind == ModuleKind::Class {
            self.class_facts(module);
        }
        let mut rows = String::new();
        for member in &tree.members {
            let (signature, span) = match member {
                Member::Method(method) => (Answerer::Method(method).signature(), method.span),
                Member::Field(field) if field.is_property && field.is_const => {
                    (format!("{}()", field.name.symbol), field.span)
                }
                Member::Field(field) if field.is_property => {
                    (format!("{0}()`, `{0}(value)", field.name.symbol), field.span)
                }
                _ => continue,
            };
            let comment = self.comment(module, span, &format!("{name}.{signature}"));
            let [signature, comment] = [signature, comment].map(|cell| cell.replace('|', "\\|"));
            write!(rows, "\n| `{signature}` | {comment} |").unwrap();
        }
        if !rows.is_empty() {
            self.line(&format!("\n| Message | |\n|---|---|{rows}"));
        }
    }

    fn class_facts(&mut self, class: ModuleId) {
        let parent = self.program[class].linearization.get(1).map(|&parent| self.name(parent));
        let inherits = parent.filter(|&parent| parent != "Object").map(|parent| format!("Inherits from `{parent}`."));
        let fields: Vec<_> =
            self.program.fields(class).iter().map(|field| format!("`{}`", field.tree.name.symbol)).collect();
        let takes = (!fields.is_empty()).then(|| format!("`new` takes {}.", fields.join(", ")));
        let facts: Vec<_> = inherits.into_iter().chain(takes).collect();
        if !facts.is_empty() {
            self.line(&format!("\n{}", facts.join(" ")));
        }
    }

    fn name(&self, module: ModuleId) -> &'static str {
        self.program[module].name().map_or("", |name| name.as_str())
    }

    /// Headings that differ only in their capitals, as `Collection` and `collection` do, get numbered anchors.
    fn link(&self, module: ModuleId) -> String {
        let name = self.name(module);
        let earlier =
            PACKAGES.iter().flat_map(|(package, _)| self.modules_of(package)).take_while(|&other| other != module);
        match earlier.filter(|&other| self.name(other).eq_ignore_ascii_case(name)).count() {
            0 => format!("[{name}](#{})", name.to_lowercase()),
            twins => format!("[{name}](#{}-{twins})", name.to_lowercase()),
        }
    }

    fn comment(&mut self, module: ModuleId, declaration: Span, name: &str) -> String {
        let comment = self.program[self.program[module].scope.file].tree.doc_comment(declaration);
        self.undocumented.extend(comment.is_none().then(|| name.to_owned()));
        comment.unwrap_or_default().replace('\n', " ")
    }

    fn line(&mut self, text: &str) {
        self.page.extend([text, "\n"]);
    }
}

#[test]
fn everything_public_has_a_doc_comment() {
    assert_eq!(Manual::write().undocumented, [""; 0]);
}

#[test]
fn the_page_is_up_to_date() {
    let (path, page) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/library.md"), Manual::write().page);
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.lines().eq(page.lines()), "docs/library.md is out of date; run: {REGENERATE}");
}

#[test]
fn every_doc_comment_is_also_in_spanish_and_no_other() {
    let manual = Manual::write();
    let mut documented = BTreeSet::new();
    for module in PACKAGES.iter().flat_map(|(package, _)| manual.modules_of(package)) {
        let own = manual.program.answerers(module).into_iter().filter(|&(owner, _)| owner == module);
        let signatures = own.map(|(_, answerer)| Some(answerer.signature())).chain([None]);
        documented.extend(signatures.map(|signature| (manual.name(module), signature)));
    }
    let translated = spanish::comments().map(|(module, signature, _)| (module, signature.map(str::to_owned))).collect();
    let unmatched: Vec<_> = documented.symmetric_difference(&translated).collect();
    assert!(unmatched.is_empty(), "in only one of the library and spanish.txt: {unmatched:?}");
}
