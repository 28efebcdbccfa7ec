//! Tests of the library as a whole. What each message answers is in `tests/scripts/library`.

use std::sync::Arc;
use std::time::Duration;

use super::native;
use crate::engine::FailureKind;
use crate::engine::library_program;
use crate::engine::project::Project;
use crate::engine::tests::{check, load, results};
use crate::syntax::tree::{File, Item, Member, MethodBody};
use crate::syntax::{self, Mode, Node};
use crate::vm::Budgets;

#[test]
fn the_library_parses_and_links() {
    let program = library_program();
    let syntax = program.files().flat_map(|file| &program[file].tree.problems);
    let problems: Vec<_> = syntax.chain(program.problems()).map(|problem| problem.place.text()).collect();
    assert_eq!(problems, [""; 0]);
}

#[test]
fn every_native_method_has_its_function() {
    let program = library_program();
    let mut unbound = Vec::new();
    for module in program.modules().map(|module| &program[module]) {
        let name = module.name().map_or("", |name| name.as_str());
        for member in &module.tree.members {
            if let Member::Method(method) = member
                && matches!(method.body, MethodBody::Native)
                && native(name, method.name.symbol.as_str(), method.parameters.len()).is_none()
            {
                unbound.push(format!("{name}.{}", method.name.symbol));
            }
        }
    }
    assert_eq!(unbound, [""; 0]);
}

/// Why the script's last statement was stopped, given a megabyte and a few looks at the clock.
fn stop_of(script: &str) -> FailureKind {
    let budgets = Budgets { time: Some(Duration::from_millis(5)), memory_bytes: 1 << 20, ..Budgets::default() };
    let (mut session, file) = load(script, budgets);
    let items = 0..session.program()[file].tree.items.len();
    let failures: Vec<_> = items.filter_map(|index| session.run_item(file, index).err()).collect();
    assert_eq!(failures.len(), 1, "{script}: {failures:?}");
    failures[0].kind.clone()
}

#[test]
fn the_memory_budget_binds_natives() {
    let doubled = |seed: &str, times: u32| format!("var it = {seed} {times}.times {{ turn => it = it + it }}");
    let text = doubled("\"a\"", 16);
    for script in [
        "(1..10000000000).asList()".to_owned(),
        "(1..10 ** 400).asList()".to_owned(),
        doubled("\"a\"", 64),
        doubled("[1]", 64),
        format!("{text} it.split(\"\")"),
        format!("{text} it.replace(\"a\", it)"),
        format!("{text} it.replace(\"a\", \"{}\")", "$'".repeat(20)),
        format!("{text} (1..100).asList().join(it)"),
        "1.generateDoesNotUnderstandMessage(\"a\", \"b\", 10 ** 12)".to_owned(),
    ] {
        assert_eq!(stop_of(&script), FailureKind::OutOfMemory, "{script}");
    }
}

#[test]
fn the_time_budget_binds_natives() {
    let backtracking = format!("\"{}\".replace(\"(?=a*b)\", \"\")", "a".repeat(1000));
    for script in ["9007199254740881.isPrime()", "(1..10 ** 400).sum()", &backtracking] {
        assert_eq!(stop_of(script), FailureKind::OutOfTime, "{script}");
    }
}

#[test]
fn large_collections_take_linear_time() {
    let script = r#"
        const numbers = (1..100000).asList()
        const set = numbers.asSet()
        const squares = new Dictionary()
        var text = ""
        numbers.forEach { n => squares.put("k" + n, n * n) text += "ñ" }
        squares.get("k300") + text.length() + set.size()
        numbers.forEach { n => set.remove(n) squares.remove("k" + n) }
        numbers.removeAllSuchThat { n => n.odd() }
        set.size() + squares.size() + numbers.size()
        numbers.take(20000).sortedBy { a, b => a > b }.first()
    "#;
    assert_eq!(results(script, Budgets::default()), ["290000", "50000", "40000"]);
}

#[test]
fn positions_pairs_and_dates_are_found_by_their_fields() {
    let script = r#"
        const cells = #{}
        const names = new Dictionary()
        200.times { x => 200.times { y => cells.add(game.at(x, y)) names.put(x -> "y" + y, x * y) } }
        [cells.size(), cells.contains(game.at(7, 9)), cells.contains(game.at(7, 0)), names.get(7 -> "y9")]
        200.times { x => 199.times { y => cells.remove(game.at(x, y)) names.remove(x -> "y" + y) } }
        [cells.size(), cells.contains(game.at(7, 9)), cells.contains(game.at(7, 200)), names.get(7 -> "y200")]
    "#;
    assert_eq!(results(script, Budgets::default()), ["[40000, true, false, 63]", "[200, false, true, 1400]"]);
}

#[test]
fn complaints_say_what_came_instead() {
    check(
        r#"1 + "a"; [1, 2].get(2); [].map(null); "hola".indexOf("z"); new Date() < [1]; "a".take(-1)"#,
        &[
            "EvaluationError: `+` needs a number, but got \"a\"",
            "EvaluationError: there is no index 2: this list's indexes go from 0 to 1",
            "EvaluationError: `map` needs a block, but got null",
            "EvaluationError: `indexOf` didn't find \"z\" in \"hola\"; ask `contains` first",
            "EvaluationError: `<` needs a date, but got a List",
            "EvaluationError: `take` needs a number from 0 up, but got -1",
        ],
    );
}

#[test]
fn today_and_chance_come_from_the_host() {
    check(
        "calendar.yesterday(); new Date(day = 1); 2.randomUpTo(3); [1, 2, 3, 4].anyOne(); (1..9).anyOne(); console.readLine()",
        &["3/8/2026", "3/1/2026", "2.5", "3", "5", "EvaluationError: there is no more input to read"],
    );
}

#[test]
fn reading_the_built_in_methods_late_gives_the_same_trees() {
    let describe = |file: &File| -> Vec<String> {
        let member = |member: &Member| match member {
            Member::Method(it) => {
                format!("{:?}", (it.name, it.is_override, &it.parameters, &it.body, it.span, file.doc_comment(it.span)))
            }
            other => format!("{other:?}"),
        };
        let mut parts = vec![format!("{} problems", file.problems.len())];
        for item in &file.items {
            Node::of_item(item).inspect(|code| code.each_object_literal(|it| parts.push(format!("{:?}", it.span))));
            match item {
                Item::Module(it) => {
                    parts.push(format!("{:?}", (it.name, &it.supertypes, it.span, file.doc_comment(it.span))));
                    parts.extend(it.members.iter().map(member));
                }
                other => parts.push(format!("{other:?}")),
            }
        }
        parts
    };
    let program = Project::classroom().program;
    for late in program.files().map(|file| &program[file].tree) {
        let whole = syntax::parse(Arc::clone(&late.source), Mode::Definitions);
        let [ours, theirs] = [&**late, &whole].map(describe);
        ours.iter().zip(&theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "{}", late.source.path));
        assert_eq!(ours.len(), theirs.len(), "{}", late.source.path);
    }
}
