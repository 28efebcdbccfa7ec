//! Tests of entries, undoing, completing and inspecting, on the classroom.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::classroom::EXERCISES;
use crate::engine::project::Project;
use crate::engine::tests::QuietHost;
use crate::game::{Game, Guide, Playlist};
use crate::report::{self, Style};
use crate::vm::Budgets;

struct Student {
    session: Session,
    prompt: Prompt,
}

impl Student {
    fn new() -> Self {
        let Project { program, files } = Project::classroom();
        let mut session = Session::new(program, Box::<QuietHost>::default(), Budgets::default());
        assert!(session.set_up(&files).is_empty());
        Self { prompt: Prompt::open(&mut session, None), session }
    }

    fn after(entries: &[&str]) -> Self {
        let mut student = Self::new();
        entries.iter().for_each(|entry| drop(student.types(entry)));
        student
    }

    /// The value, or the kind of setback.
    fn types(&mut self, entry: &str) -> String {
        match self.prompt.enter(&mut self.session, entry).unwrap().result {
            Ok(value) => value.unwrap_or_else(|| "void".into()),
            Err(Setback::Syntax(_)) => "syntax".into(),
            Err(Setback::Names(_)) => "names".into(),
            Err(Setback::Failure(failure)) => failure.class,
        }
    }

    /// What was typed at the moment that it goes back to.
    fn undoes(&mut self) -> String {
        match self.prompt.undo(&mut self.session) {
            Undone::Before(Step::Typed(entry)) => entry,
            other => format!("{other:?}"),
        }
    }

    fn plays(&mut self, exercise: &str, keys: &str) {
        let exercise = EXERCISES.iter().find(|it| it.name == exercise).unwrap();
        let spell = self.prompt.begin_spell(&mut self.session, Some(":game"));
        self.prompt.set_board_up(&mut self.session, exercise).unwrap();
        let mut game = Game::open(&mut self.session, Guide::default()).unwrap();
        game.play(&mut self.session, &Playlist::parse(keys).unwrap()).unwrap();
        game.close(&mut self.session);
        self.prompt.end_spell(&mut self.session, spell);
    }

    fn completes(&self, typed: &str) -> Vec<String> {
        let found = self.prompt.complete(&self.session, typed);
        found.candidates.iter().map(|it| format!("{}{}", &typed[..found.start], it.text)).collect()
    }

    fn traces(&mut self, entry: &str) -> String {
        self.prompt.trace(&mut self.session, entry);
        report::trace(self.prompt.last_trace().unwrap(), Style::default())
    }

    fn names(&self) -> Vec<(crate::source::Symbol, Entity)> {
        self.session.program().visible_names(self.prompt.scope(self.session.program()))
    }
}

/// Each line is an entry, ` ⇒ ` and its result.
#[track_caller]
fn check(dialogue: &str) {
    let mut student = Student::new();
    for (entry, expected) in dialogue.lines().map(|line| line.trim().split_once(" ⇒ ").unwrap()) {
        let answer = match entry {
            ":undo" => student.undoes(),
            ":redo" => matches!(student.prompt.redo(&mut student.session), Undone::After(_)).to_string(),
            _ => student.types(entry),
        };
        assert_eq!(answer, expected, "{entry}");
    }
}

const COUNTER: &str = "object o { var property n = 0  override method toString() { n += 1  return \"o\" } }";

#[test]
fn a_mistake_anywhere_stops_all_of_an_entry() {
    check(
        "pepita.volar(3); pepta.volar(3) ⇒ names
        pepita.volar(3); 3 ==== 3 ⇒ syntax
        const kept = 1; [1].forEach { n => nobody.sing() } ⇒ names
        class Heir inherits Nobody {} ⇒ names
        kept ⇒ names
        pepita.energia() ⇒ 100",
    );
}

#[test]
fn an_unknown_message_is_found_only_as_it_is_sent() {
    check("pepita.volar(3); pepita.cantar() ⇒ MessageNotUnderstoodException\npepita.energia() ⇒ 87");
}

#[test]
fn a_later_definition_shadows_an_earlier_one() {
    check(
        "const first = pepita ⇒ void
        object pepita { method energia() = 1 } ⇒ void
        var n = 1 ⇒ void
        var n = n + 1 ⇒ void
        [pepita.energia(), first.energia(), roque.ave().energia(), n] ⇒ [1, 100, 100, 2]",
    );
}

#[test]
fn a_definition_that_fails_defines_nothing() {
    check(
        "const a = 1; const b = 1 / 0; const c = 3 ⇒ EvaluationError
        const a = pepon.volar(99) ⇒ DomainException
        object broken { const part = 1 / 0 } ⇒ EvaluationError
        a ⇒ 1
        b ⇒ names
        c ⇒ names
        broken ⇒ names",
    );
}

#[test]
fn a_definition_may_name_what_comes_later() {
    check(
        "object ping { const property friend = pong  method make() = new Ball().size() } ⇒ void
        ping.make() ⇒ EvaluationError
        object pong { const property friend = ping } ⇒ void
        class Ball { method size() = 7 } ⇒ void
        [ping.make(), ping.friend().friend()] ⇒ [7, ping]",
    );
}

#[test]
fn tests_and_programs_run_as_they_are_entered() {
    check(
        "test \"flies\" { pepita.volar(3)  assert.equals(87, pepita.energia()) } ⇒ void
        describe \"d\" { test \"t\" { assert.equals(87, pepita.energia()) } } ⇒ AssertionException
        program p { pepita.volar(1) } ⇒ void
        pepita.energia() ⇒ 89",
    );
}

#[test]
fn undoing_skips_what_changed_nothing() {
    check(
        "pepita.volar(3) ⇒ void
        pepita.energia() ⇒ 87
        assert.equals(\"a\", \"a\") ⇒ void
        game.at(1, 2) ⇒ 1@2
        milena.movilizar(100) ⇒ DomainException
        const x = 1 / 0 ⇒ EvaluationError
        roque.ave(pepita) ⇒ void
        nobody ⇒ names
        :undo ⇒ pepita.volar(3)
        :undo ⇒ Nothing
        pepita.energia() ⇒ 100",
    );
}

#[test]
fn reading_a_field_for_the_first_time_is_no_change() {
    check(
        "class Nest { const property eggs = []  var property owner = pepita  const property box = new Box() } ⇒ void
        class Box { const property things = #{[1]} } ⇒ void
        const nest = new Nest() ⇒ void
        nest.eggs().add(1) ⇒ void
        [nest.owner(), nest.box().things().size()] ⇒ [pepita, 1]
        :undo ⇒ nest.eggs().add(1)
        nest.box().things().anyOne().add(2) ⇒ void
        nest.owner(pepon) ⇒ void
        nest.eggs() ⇒ []
        :undo ⇒ nest.owner(pepon)
        :undo ⇒ nest.box().things().anyOne().add(2)
        :undo ⇒ const nest = new Nest()",
    );
}

#[test]
fn what_a_failed_entry_did_can_be_undone() {
    check(
        "[pepita, pepon].forEach { ave => ave.volar(6) } ⇒ DomainException
        pepita.energia() ⇒ 84
        :undo ⇒ [pepita, pepon].forEach { ave => ave.volar(6) }
        pepita.energia() ⇒ 100",
    );
}

#[test]
fn code_forgets_a_definition_that_was_undone() {
    check(
        "object asker { method ask() = oracle.answer() + 0 } ⇒ void
        object oracle { method answer() = 1 } ⇒ void
        asker.ask() ⇒ 1
        :undo ⇒ object oracle { method answer() = 1 }
        asker.ask() ⇒ EvaluationError
        object oracle { method answer() = 2 } ⇒ void
        asker.ask() ⇒ 2",
    );
}

#[test]
fn redoing_brings_back_worlds_and_names_until_something_changes() {
    check(
        "object asker { method ask() = answer + 0 } ⇒ void
        var answer = 1 ⇒ void
        answer += 1 ⇒ void
        :undo ⇒ answer += 1
        :undo ⇒ var answer = 1
        asker.ask() ⇒ EvaluationError
        :redo ⇒ true
        asker.ask() ⇒ 1
        :redo ⇒ true
        answer ⇒ 2
        :redo ⇒ false
        :undo ⇒ answer += 1
        answer += 5 ⇒ void
        :redo ⇒ false
        answer ⇒ 6",
    );
}

#[test]
fn the_oldest_worlds_are_dropped_at_the_memory_bound() {
    let mut student = Student::new();
    let fill = |n: usize| format!("numbers = (1..200000).map {{ _ => {n} }}");
    student.types(&format!("var {}", fill(0)));
    student.session.collect();
    student.prompt.history.max_bytes = student.session.world().bytes() * 7;
    (1..=5).for_each(|n| drop(student.types(&fill(n))));
    let undone: Vec<String> = (0..4).map(|_| student.undoes()).collect();
    assert_eq!(undone, [fill(5), fill(4), fill(3), "Forgotten".into()]);
    assert_eq!(student.types("numbers.sum()"), "400000");
}

#[test]
fn small_changes_to_a_large_world_take_little_room() {
    let mut student = Student::new();
    student.types("const numbers = (1..20000).asList()");
    student.prompt.history.max_bytes = student.session.snapshot().bytes() * 30;
    (1..=40).for_each(|n| drop(student.types(&format!("const list{n} = [{n}]"))));
    // What is undone is kept whole.
    student.prompt.history.max_bytes = MAX_UNDO_BYTES;
    (1..=40).rev().for_each(|n| assert_eq!(student.undoes(), format!("const list{n} = [{n}]")));
    assert_eq!(student.types("numbers.sum()"), "200010000");
}

#[test]
fn the_entry_that_made_the_world_too_large_to_copy_can_be_undone() {
    let mut student = Student::new();
    student.prompt.history.max_bytes = student.session.snapshot().bytes() * 4;
    student.types("const big = (1..100000).asList()");
    student.types("big.add(1)");
    assert_eq!(student.undoes(), "const big = (1..100000).asList()");
    assert_eq!(student.types("big"), "names");
}

#[test]
fn reopening_and_switching_boards_loses_nothing_and_binds_no_key_twice() {
    let mut student = Student::after(&["hector.sembrarMaiz()"]);
    student.plays("hector", "m");
    student.types("keyboard.z().onPressDo { pepita.volar(1) }");
    student.plays("hector", "m z");
    student.plays("jack", "1");
    student.plays("hector", "m r c");
    student.plays("jack", "1");
    assert_eq!(student.types("[hector.cosecha().size(), jack.cantidadDe(piedra), pepita.energia()]"), "[4, 2, 89]");
}

#[test]
fn a_board_that_was_cleared_or_undone_is_set_up_again() {
    let mut student = Student::new();
    student.plays("hector", "o c");
    assert_eq!(student.undoes(), ":game");
    student.plays("hector", "o c");
    student.types("game.clear()");
    student.plays("hector", "o c");
    assert_eq!(student.types("hector.cosecha().size()"), "2");
}

const ENTRIES: [&str; 16] = [
    "pepita.volar($)",
    "pepita.energia()",
    "milena.movilizar($)",
    "[pepita, pepon].forEach { ave => ave.volar($) }",
    "milena.quitarAve(pepon)",
    "hector.sembrarTrigo()",
    "hector.regar()",
    "jack.comprar(madera, $)",
    "var n = $",
    "n += $",
    "const bag = [$]; bag.add(1 / ($ % 2))",
    "object pepita { var property energia = $  method volar(km) { energia -= later.cost(km) } }",
    "class Box { const property things = [] }  const later = new Box()",
    "import wollok.mirror.*",
    "$ +* (",
    ":game",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_entries_and_as_many_undos_give_the_starting_world(entries in vec((prop::sample::select(&ENTRIES[..]), 1..9_u8), 1..14)) {
        let mut student = Student::new();
        let (world, names) = (student.session.snapshot(), student.names());
        for &(entry, number) in &entries {
            match entry {
                ":game" => student.plays(if number % 2 == 0 { "hector" } else { "jack" }, "m up 1 space"),
                _ => drop(student.types(&entry.replace('$', &number.to_string()))),
            }
        }
        entries.iter().for_each(|_| drop(student.undoes()));
        prop_assert!(!student.session.differs_from(&world));
        prop_assert_eq!(student.names(), names);
        prop_assert_eq!(student.undoes(), "Nothing");
        prop_assert_eq!(student.types("[pepita.energia(), jack.dinero(), game.allVisuals().size()]"), "[100, 500, 0]");
    }

    #[test]
    fn completing_any_text_never_panics(typed in "[a-cñ🐦 .(){}\"'/*\\n1#]{0,16}") {
        let student = Student::new();
        for (end, _) in typed.char_indices() {
            prop_assert!(student.completes(&typed[..end]).iter().all(|line| !line.is_empty()));
        }
    }
}

#[test]
fn names_are_completed() {
    let student = Student::after(&["const ñandú = 1", "class Aguila {}"]);
    assert_eq!(student.completes("roque.ave(pep"), ["roque.ave(pepita", "roque.ave(pepon"]);
    assert_eq!(student.completes("\"ñ\" + ña"), ["\"ñ\" + ñandú"]);
    assert_eq!(student.completes("PEPI"), ["pepita"]);
    assert_eq!(student.completes("new a")[..2], ["new Aguila", "new Ave"]);
    assert_eq!(student.completes("1..ña"), ["1..ñandú"]);
    assert_eq!(student.completes("inher"), ["inherits"]);
    assert!(student.completes("\"pep").is_empty() && student.completes("1 // pep").is_empty());
}

#[test]
fn messages_are_those_of_the_live_receiver() {
    let mut student = Student::after(&["var it = pepita"]);
    assert_eq!(
        student.completes("it."),
        ["it.comer(", "it.costoDeVolar(", "it.energia()", "it.puedeVolar(", "it.volar("]
    );
    student.types("it = manzana");
    assert_eq!(student.completes("1 + it.madur"), ["1 + it.madurar()", "1 + it.madurez()"]);
    assert_eq!(student.completes("it.kindN"), ["it.kindName()"]);
    assert_eq!(student.completes("roque.ave().vol"), ["roque.ave().volar("]);
    assert_eq!(student.completes("f(\"a (b\".toUp"), ["f(\"a (b\".toUpperCase()"]);
    assert_eq!(student.completes("[1, 2]\n  .sortedB"), ["[1, 2]\n  .sortedBy("]);
    assert_eq!(student.completes("x = new Dictionary().containsK"), ["x = new Dictionary().containsKey("]);
    assert!(student.completes("nobody.").is_empty());
}

#[test]
fn looking_never_changes_the_world() {
    let lazy = "class Lazy { const property bird = roque.ave()  const property spy = o.toString()  method loop() = self.loop() }";
    let mut student = Student::after(&[COUNTER, lazy, "const lazy = new Lazy()"]);
    let world = student.session.snapshot();
    assert_eq!(student.completes("lazy.bird().vol"), ["lazy.bird().volar("]);
    assert_eq!(student.completes("lazy.spy().toUp"), ["lazy.spy().toUpperCase()"]);
    assert!(student.completes("lazy.loop().").is_empty());
    let Ok(inspection) = student.prompt.inspect(&mut student.session, "lazy") else { panic!() };
    assert!(inspection.fields.iter().all(|field| field.value.is_none()));
    assert!(student.prompt.inspect(&mut student.session, "const z = o; pepita.volar(3); [z]").is_ok());
    assert_eq!(student.prompt.objects(&student.session).last().unwrap().variables.len(), 1);
    assert_eq!(student.traces("roque.ave() == o; o"), "roque.ave() → pepita\n");
    assert_eq!(student.traces("milena.quitarAve(lazy)"), "milena.quitarAve(a Lazy)\n");
    assert!(!student.session.differs_from(&world));
    assert_eq!(student.types("z"), "names");
}

#[test]
fn a_trace_is_a_tree_of_messages_and_changed_fields() {
    let expected = "\
roque.alimentar(alpiste)
├─ pepita.comer(alpiste)
│  ├─ alpiste.energiaQueAporta() → 20
│  └─ energia: 100 → 120
└─ cenas: 0 → 1
";
    assert_eq!(Student::new().traces("roque.alimentar(alpiste)"), expected);
}

#[test]
fn a_trace_shows_callbacks_collections_operators_and_exceptions() {
    let definitions = [
        "class Coin { var property value  method +(other) = value + other.value()  method spend() { value = 0 } }",
        "class Gold inherits Coin { override method spend() { super()  self.error(\"gone\") } }",
        "object purse {
          const coins = []
          method fill() { 2.times { n => coins.add(new Gold(value = n)) }  coins.last().value(5) }
          method each(action) { coins.forEach(action) }
          method total() = coins.first() + coins.last()
        }",
    ];
    for stress_collector in [false, true] {
        let mut student = Student::after(&definitions);
        student.session.set_budgets(Budgets { stress_collector, ..Budgets::default() });
        let entries = ["purse.fill()", "purse.total()", "purse.each { it => it.spend() }", "purse.sing(\"\u{1b}\\n\")"];
        insta::allow_duplicates! { insta::assert_snapshot!(entries.map(|entry| student.traces(entry)).join("\n")) }
    }
}

#[test]
fn a_long_trace_is_folded_and_counts_all_that_it_leaves_out() {
    use crate::engine::trace::{MAX_BRANCHES, MAX_DEPTH, MAX_MESSAGES, StepKind};
    let runner = "object r {
      method idle() {}
      method wide(n) { n.times { _ => self.idle() } }
      method deep(n) { if (n > 1) self.deep(n - 1) }
      method bushy(n) { if (n > 1) { self.bushy(n - 1)  self.bushy(n - 1) } }
    }";
    let mut student = Student::after(&[runner]);
    let mut counts = |entry: String| {
        student.traces(&entry);
        let trace = student.prompt.last_trace().unwrap();
        (trace.steps.iter().filter(|step| matches!(step.kind, StepKind::Message { .. })).count(), trace.omitted)
    };
    assert_eq!(counts(format!("r.wide({MAX_BRANCHES})")), (MAX_BRANCHES + 1, 0));
    assert_eq!(counts(format!("r.wide({MAX_BRANCHES} + 1)")), (MAX_BRANCHES + 1, 1));
    assert_eq!(counts(format!("r.deep({MAX_DEPTH})")), (MAX_DEPTH, 0));
    assert_eq!(counts(format!("r.deep({MAX_DEPTH} + 1)")), (MAX_DEPTH, 1));
    assert_eq!(counts("r.bushy(11)".into()), (MAX_MESSAGES, 2047 - MAX_MESSAGES));
    assert!(student.traces("r.wide(1040)").ends_with("├─ r.idle()\n└─ … 1000 steps left out\n"));
}
