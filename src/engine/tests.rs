//! Tests of a session, and the means for other layers to test through one.

use std::sync::Arc;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::diagnostic::Language;
use crate::program::{FileId, Role, Unit};
use crate::syntax::Mode;
use crate::vm::{Budgets, Host, MAX_CALL_DEPTH};

/// A host with no console, whose clock goes on a millisecond each time that it is asked about Ctrl-C.
#[derive(Default)]
pub struct QuietHost {
    polls: u64,
}

impl Host for QuietHost {
    fn print(&mut self, _: &str) {}

    fn read_line(&mut self, _: Option<Duration>) -> Option<String> {
        None
    }

    fn random(&mut self) -> f64 {
        0.5
    }

    fn today(&self) -> jiff::civil::Date {
        jiff::civil::date(2026, 3, 9)
    }

    fn now(&self) -> Duration {
        Duration::from_millis(self.polls)
    }

    fn take_interruption(&mut self) -> bool {
        self.polls += 1;
        false
    }
}

/// A session on a script that has not been run yet.
pub fn load(script: &str, budgets: Budgets) -> (Session, FileId) {
    let mut program = library_program();
    let tree = Arc::new(syntax::parse(Source::new("script.wlk", script), Mode::Script));
    let file = program.add([Unit { tree, role: Role::Script }])[0];
    (Session::new(program, Box::<QuietHost>::default(), budgets), file)
}

/// What each item of a script that has a value, or that fails, comes to.
pub fn results(script: &str, budgets: Budgets) -> Vec<String> {
    let (mut session, file) = load(script, budgets);
    let items = 0..session.program()[file].tree.items.len();
    let shown = |failure: Failure| format!("{}: {}", failure.class, failure.message.get(Language::English));
    items.filter_map(|index| session.evaluate(file, index).unwrap_or_else(|failure| Some(shown(failure)))).collect()
}

/// Checks a script's results, also with the collector under stress.
#[track_caller]
pub fn check(script: &str, expected: &[&str]) {
    for stress_collector in [false, true] {
        assert_eq!(results(script, Budgets { stress_collector, ..Budgets::default() }), expected);
    }
}

#[test]
fn a_message_runs_its_method() {
    let script = "object o { method fib(n) = if (n < 2) n else self.fib(n - 1) + self.fib(n - 2) } o.fib(15) == 610";
    check(script, &["true"]);
}

#[test]
fn a_trace_keeps_the_quotes_of_an_exceptions_message() {
    let (mut session, file) = load(r#"object o { method m() { self.error("\"a\"") } } o.m()"#, Budgets::default());
    let (_, trace) = trace::record(&mut session, |session| session.run_item(file, 1));
    let trace::StepKind::Message { outcome: trace::Outcome::Raised(exception), .. } = &trace.steps[0].kind else {
        panic!("{trace:?}")
    };
    assert_eq!(exception.to_string(), r#"DomainException: "a""#);
}

fn within(budgets: Budgets, script: &str) -> Vec<String> {
    results(script, budgets).iter().map(|result| result.split(':').next().unwrap().to_owned()).collect()
}

#[test]
fn calls_have_a_limit() {
    // The statement itself is not a call.
    let depth = |calls: usize| {
        format!("object o {{ method down(n) = if (n == 1) 1 else self.down(n - 1) + 1 }} o.down({calls})")
    };
    assert_eq!(within(Budgets::default(), &depth(MAX_CALL_DEPTH)), [MAX_CALL_DEPTH.to_string()]);
    assert_eq!(within(Budgets::default(), &depth(MAX_CALL_DEPTH + 1)), ["StackOverflowException"]);
}

#[test]
fn running_out_of_time_cannot_be_caught() {
    let budgets = Budgets { time: Some(Duration::from_millis(20)), ..Budgets::default() };
    let script = "object o { method spin() { try self.spin() catch e self.spin() then always self.spin() } }
        o.spin()
        object p { method all(more...) { try self.all(1) catch e self.all(2) } }
        p.all()
        1 + 1";
    assert_eq!(within(budgets, script), ["OutOfTime", "OutOfTime", "2"]);
}

#[test]
fn memory_has_a_limit_and_the_world_survives_it() {
    let budgets = Budgets { memory_bytes: 1 << 20, ..Budgets::default() };
    let chain = |links: usize| {
        format!(
            "class Link {{ const next }} {{ var last = null; try {links}.times {{ n => last = new Link(next = last) }} catch e 0; 1 }}.apply() 2"
        )
    };
    // A link is a header and a field, of eight bytes each.
    assert_eq!(within(budgets, &chain(60_000)), ["1", "2"]);
    assert_eq!(within(budgets, &chain(80_000)), ["OutOfMemory", "2"]);
}

#[test]
fn garbage_does_not_count_against_the_limit() {
    let budgets = Budgets { memory_bytes: 1 << 20, ..Budgets::default() };
    let script = "class Ring { var property next = null } 100000.times { n => const ring = new Ring(); ring.next(ring); #{ring} } 1";
    assert_eq!(within(budgets, script), ["1"]);
}

#[test]
fn a_recursion_of_variadic_methods_has_its_garbage_collected() {
    let script = "object o { method tree(n, more...) = if (n == 0) 1 else self.tree(n - 1, n) + self.tree(n - 1, n) } o.tree(16)";
    let (mut session, file) = load(script, Budgets::default());
    assert_eq!(session.run_item(file, 1).unwrap().as_integer(), Some(1 << 16));
    assert!(session.heap().bytes() < 1 << 20);
}

#[test]
fn a_method_may_need_thousands_of_registers() {
    let locals: String = (1..2_000).map(|n| format!("const v{n} = v{} + 1\n", n - 1)).collect();
    let elements = vec!["v1999"; 10_000].join(", ");
    check(&format!("object o {{ method m(v0) {{ {locals} return [{elements}].sum() }} }} o.m(1)"), &["20000000"]);
}

#[test]
fn code_with_a_syntax_error_never_runs_in_part() {
    let script = "object o { var property n = 0 \n method m() { n = 1 \n n = * \n } } \n o.m() \n o.n()";
    assert_eq!(within(Budgets::default(), script), ["EvaluationError", "0"]);
}

#[test]
fn the_constants_of_a_project_may_hold_each_other() {
    let mut program = library_program();
    let text =
        "class Town { const property twin } const north = new Town(twin = south) const south = new Town(twin = north)
        test \"twins\" { assert.that(north.twin().twin() === north) }";
    let tree = Arc::new(syntax::parse(Source::new("towns.wtest", text), Mode::Definitions));
    let files = program.add([Unit { tree, role: Role::Project }]);
    let mut session = Session::new(program, Box::<QuietHost>::default(), Budgets::default());
    assert!(session.set_up(&files).is_empty());
    assert!(session.run_test(&session.tests(files[0])[0]).is_ok());
}

const STATE: &str = "class Node { var property next = null }
    object o { var property n = 0; var property text = \"\"; var property node = new Node()
      const property list = []; const property set = #{}; const property table = new Dictionary()
      method state() = [n, text, list.toString(), set.toString(), table.toString(), node.next() == null].toString() }";

fn change() -> impl Strategy<Value = String> {
    let changes = vec![
        "o.n(o.n() + $)",
        "o.text(o.text() + $)",
        "o.list().add([$])",
        "o.set().add([o.set().size(), $])",
        "o.table().put(o.table().size(), \"$\")",
        "o.node(new Node(next = o.node()))",
    ];
    (prop::sample::select(changes), 1..50_u32).prop_map(|(code, number)| code.replace('$', &number.to_string()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_cloned_world_is_independent_of_its_original(before in vec(change(), 0..6), after in vec(change(), 1..6)) {
        let script = [&[STATE.to_owned()], before.as_slice(), &["o.state()".into()], &after].concat().join(";\n");
        let (mut session, file) = load(&script, Budgets::default());
        let look = before.len() + 2;
        let states: Vec<_> = (0..=look).map(|index| session.evaluate(file, index).unwrap()).collect();
        let copy = session.snapshot();
        prop_assert!(!session.differs_from(&copy));
        (look + 1..=look + after.len()).for_each(|index| drop(session.evaluate(file, index).unwrap()));
        prop_assert!(session.differs_from(&copy));
        session.restore(copy);
        prop_assert_eq!(&session.evaluate(file, look).unwrap(), &states[look]);
    }
}

#[test]
fn a_test_skips_only_its_own_broken_statements() {
    let script = "test \"own\" {\n assert.that(* 1)\n assert.that(true)\n }\n test \"inner\" {\n [1].forEach { n =>\n n.max(* 1)\n }\n }";
    let (mut session, file) = load(script, Budgets::default());
    let passed: Vec<bool> = session.tests(file).iter().map(|test| session.run_test(test).is_ok()).collect();
    assert_eq!(passed, [true, false]);
}
