//! Tests of what names mean.

use std::sync::Arc;

use super::*;
use crate::syntax::{self, Mode};

pub fn parse(path: &str, text: &str) -> Arc<tree::File> {
    let file = syntax::parse(Source::new(path, text), Mode::Script);
    assert!(file.problems.is_empty(), "{:?}", file.problems);
    Arc::new(file)
}

pub fn link(files: &[(&str, &str)]) -> (Program, Vec<FileId>) {
    let mut program = Program::new([("wollok.lang", parse("lang.wlk", "class Object {} object game {}"))]);
    let ids = program.add(files.iter().map(|(path, text)| Unit { tree: parse(path, text), role: Role::Project }));
    (program, ids)
}

fn meaning(program: &Program, scope: Scope, name: &str) -> Option<String> {
    match program.lookup(scope, Symbol::new(name))? {
        Entity::Module(module) => Some(program.qualified_name(module)),
        other => Some(format!("{other:?}")),
    }
}

/// Checks what a name means in the first of the files.
fn check(files: &[(&str, &str)], name: &str, expected: Option<&str>) {
    let (program, ids) = link(files);
    assert_eq!(meaning(&program, program.scope_of_item(ids[0], 0), name).as_deref(), expected);
}

fn linearization(text: &str, name: &str) -> Vec<&'static str> {
    let (program, _) = link(&[("a.wlk", text)]);
    let module = program.modules().find(|&id| program[id].name().is_some_and(|it| it == name)).unwrap();
    program[module].linearization.iter().map(|&id| program[id].name().unwrap().as_str()).collect()
}

#[test]
fn an_import_is_looked_for_beside_the_file_and_then_above() {
    let (near, far) = (("src/aves.wlk", "object pepita {}"), ("aves.wlk", "object pepita {}"));
    check(&[("src/a.wlk", "import aves.*"), far, near], "pepita", Some("src.aves.pepita"));
    check(&[("src/a.wlk", "import aves.*"), far], "pepita", Some("aves.pepita"));
    check(&[("test/a.wtest", "import src.aves.pepita"), near], "pepita", Some("src.aves.pepita"));
}

#[test]
fn the_way_to_a_file_is_the_shortest_if_an_import_can_spell_it() {
    let way = |from, to| {
        let (program, ids) = link(&[(from, ""), (to, "")]);
        let package = program[ids[1]].package;
        program.import_path(ids[0], package).map(str::to_owned)
    };
    assert_eq!(way("src/a/b.wlk", "src/mis-aves/c.wlk").as_deref(), Some("mis-aves.c"));
    assert_eq!(way("src/a.wlk", "src2/b.wlk").as_deref(), Some("src2.b"));
    assert_eq!(way("tp 1.2/a.wlk", "tp 1.2/b.wlk").as_deref(), Some("b"));
    assert_eq!(way("a.wlk", "q\u{303}.wlk").as_deref(), Some("q\u{303}"));
    assert_eq!(["tp.1/b.wlk", "b.v2.wlk", "mis aves.wlk"].map(|to| way("a.wlk", to)), [None, None, None]);
}

#[test]
fn the_way_to_a_file_goes_round_a_nearer_one_with_its_name() {
    let (program, ids) = link(&["src/a/b.wlk", "src/a/aves.wlk", "src/aves.wlk", "aves.wlk"].map(|path| (path, "")));
    let ways = [1, 2, 3].map(|to| program.import_path(ids[0], program[ids[to]].package));
    assert_eq!(ways, [Some("aves"), Some("src.aves"), None]);
}

#[test]
fn a_test_file_imports_the_file_with_its_own_name() {
    check(&[("aves.wtest", "import aves.*"), ("aves.wlk", "object pepita {}")], "pepita", Some("aves.pepita"));
    check(&[("aves.wtest", ""), ("aves.wlk", "object pepita {}")], "pepita", None);
}

#[test]
fn imports_are_not_passed_on() {
    check(&[("a.wlk", "import b.*"), ("b.wlk", "import c.*"), ("c.wlk", "object far {}")], "far", None);
}

#[test]
fn an_object_hides_a_file_with_its_name() {
    check(&[("game.wpgm", "")], "game", Some("wollok.lang.game"));
}

#[test]
fn a_shared_mixin_follows_all_that_inherit_it() {
    let text = "mixin M {} mixin A inherits M {} mixin B inherits M {} class C {} object o inherits A and B and C {}";
    assert_eq!(linearization(text, "o"), ["o", "A", "B", "M", "C", "Object"]);
}

#[test]
fn a_mixin_that_is_named_directly_keeps_its_place() {
    let text = "mixin M {} mixin A inherits M {} class C {} object o inherits M and A and M and C {}";
    assert_eq!(linearization(text, "o"), ["o", "M", "A", "C", "Object"]);
}

#[test]
fn a_mixin_that_the_superclass_has_stays_with_it_unless_it_is_named_again() {
    let text = "mixin M {} mixin A inherits M {} class C inherits M {}
        object o inherits A and C {} object p inherits M and C {}";
    assert_eq!(linearization(text, "o"), ["o", "A", "C", "M", "Object"]);
    assert_eq!(linearization(text, "p"), ["p", "M", "C", "Object"]);
}

#[test]
fn only_the_members_of_a_cycle_are_cyclic() {
    let (program, _) = link(&[("a.wlk", "object o inherits A {} class A inherits B {} class B inherits A {}")]);
    let cyclic: Vec<_> =
        program.modules().filter(|&id| program[id].is_cyclic).map(|id| program.qualified_name(id)).collect();
    assert_eq!(cyclic, ["a.A", "a.B"]);
}

#[test]
fn a_hierarchy_has_a_limit() {
    let problems = |classes: usize| {
        let heirs: String = (1..classes).map(|n| format!("class C{n} inherits C{} {{}}\n", n - 1)).collect();
        link(&[("a.wlk", &format!("{heirs} class C0 {{}}"))]).0.problems().len()
    };
    assert_eq!((problems(MAX_LINEARIZATION - 1), problems(MAX_LINEARIZATION)), (0, 1));
}

#[test]
fn at_the_prompt_a_later_definition_shadows_an_earlier_one() {
    let (mut program, _) = link(&[]);
    let prompt = program.open_prompt(None);
    let entries = ["const x = 1", "x", "const x = 2", "x"].map(|text| program.add_entry(prompt, parse("", text)));
    let x_at = |program: &Program, entry| program.lookup(program.scope_of_item(entry, 0), Symbol::new("x"));
    let first = x_at(&program, entries[1]);
    assert_ne!(first, x_at(&program, entries[3]));
    program.forget_from(program.scope_of_item(entries[2], 0));
    assert_eq!(first, x_at(&program, entries[3]));
}
