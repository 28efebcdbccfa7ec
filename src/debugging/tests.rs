//! Tests of stepping both ways, of breakpoints, of the history's bound and of `why`.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::library_program;
use crate::engine::project::unit;
use crate::game::{Game, Guide, Playlist};
use crate::program::FileId;
use crate::source::Source;
use crate::vm::{Budgets, Host, Stop as Stopped};

/// What a host has given and got. It never gives the same twice.
#[derive(Default)]
struct Outside {
    printed: String,
    readings: u32,
    /// Ctrl-C comes at this look at it, from now.
    interrupts_in: Option<u32>,
}

struct Counting(Rc<RefCell<Outside>>);

impl Counting {
    fn next(&self) -> u32 {
        self.0.borrow_mut().readings += 1;
        self.0.borrow().readings
    }
}

impl Host for Counting {
    fn print(&mut self, text: &str) {
        self.0.borrow_mut().printed += text;
    }

    fn read_line(&mut self, _: Option<Duration>) -> Option<String> {
        Some(format!("line {}", self.next()))
    }

    fn random(&mut self) -> f64 {
        (f64::from(self.next()) * 0.377).fract()
    }

    fn today(&self) -> jiff::civil::Date {
        jiff::civil::date(2000 + (self.next() % 100) as i16, 3, 9)
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn take_interruption(&mut self) -> bool {
        let countdown = &mut self.0.borrow_mut().interrupts_in;
        let is_due = *countdown == Some(0);
        *countdown = countdown.and_then(|it| it.checked_sub(1));
        is_due
    }
}

/// A script whose definitions are set up, with its history kept.
struct Lesson {
    session: Session,
    file: FileId,
    outside: Rc<RefCell<Outside>>,
}

impl Lesson {
    fn of(script: &str) -> Self {
        Self::within(script, Budgets::default())
    }

    fn within(script: &str, budgets: Budgets) -> Self {
        let (mut program, outside) = (library_program(), Rc::default());
        let file = program.add([unit(Source::new("lesson.wlk", script), true)])[0];
        let mut session = Session::new(program, Box::new(Counting(Rc::clone(&outside))), budgets);
        keep_history(&mut session);
        let mut lesson = Self { session, file, outside };
        (0..lesson.last()).for_each(|index| _ = lesson.session.run_item(file, index).unwrap());
        lesson
    }

    fn last(&self) -> usize {
        self.session.program()[self.file].tree.items.len() - 1
    }

    /// Starts the last statement, and pauses before it.
    fn debugged(mut self) -> Self {
        with(&mut self.session, |debugger, session| {
            debugger.begin(session);
            debugger.pause_at_entry(true);
            debugger.catches = Catches::TROUBLE;
        });
        let (file, last) = (self.file, self.last());
        assert!(self.session.pausable(|session| session.run_item(file, last)).unwrap_err().is_pause());
        self
    }

    fn ran(mut self) -> Self {
        _ = self.session.run_item(self.file, self.last());
        self
    }

    /// Why it pauses, unless it ends.
    fn go(&mut self, motion: Motion) -> Option<Reason> {
        with(&mut self.session, |debugger, session| {
            debugger.go(session.machine_mut(), motion);
            debugger.take_reason(session)
        })
    }

    /// The code at which each motion pauses.
    fn path(&mut self, motions: &[Motion]) -> Vec<String> {
        motions.iter().map(|&motion| self.go(motion).map_or("end".into(), |_| self.code())).collect()
    }

    fn code(&self) -> String {
        calls(self.session.machine(), 0).next().unwrap().place.text().to_owned()
    }

    fn sees(&mut self, text: &str) -> String {
        self.sees_in(0, text)
    }

    fn sees_in(&mut self, call: usize, text: &str) -> String {
        let look = look(&mut self.session, text, call, None, |session, value| Ok(session.lens().describe(value)));
        look.result.unwrap_or_else(|_| "failed".into())
    }

    fn breaks(&mut self, method: &str, condition: Option<&str>) {
        let mut breakpoint = Breakpoint::on_method(self.session.lens(), method).unwrap();
        if let Some(condition) = condition {
            breakpoint = breakpoint.only_if(self.session.program_mut(), condition, None).ok().unwrap();
        }
        with(&mut self.session, |debugger, _| _ = debugger.add(breakpoint));
    }

    /// Every object with its identity and its parts, and every call with its place and its variables.
    fn state(&self) -> String {
        let (machine, lens) = (self.session.machine(), self.session.lens());
        let show = |value: Value| {
            format!("{}#{}", lens.describe(value), lens.heap().text(value).map_or(lens.heap().identity(value), |_| 0))
        };
        let objects = machine.world().objects(Vec::new()).filter(|it| !it.is(crate::vm::ClassId::ARRAY));
        let objects =
            objects.map(|it| (show(it), parts(machine, it, 0).1.map(|part| part.value.map(show)).collect::<Vec<_>>()));
        let stack = calls(machine, 0).enumerate().map(|(index, call)| {
            let Some(it) = variables(machine, index) else { unreachable!() };
            (
                call.message,
                call.place.span,
                it.receiver.map(show),
                Vec::from_iter(it.locals.iter().map(|it| (*it.0, show(*it.1)))),
            )
        });
        format!("{} {:?} {:?}", self.session.steps(), objects.collect::<Vec<_>>(), stack.collect::<Vec<_>>())
    }

    fn why(&mut self, text: &str) -> Story {
        let prompt = self.session.program()[self.file].package;
        why(&mut self.session, text, prompt).ok().unwrap()
    }
}

const BUSY: &str = "
    class Ave { var property energia = 1.randomUpTo(100); const property comidas = []
      method energia(nueva) { energia = nueva }
      method comer(algo) { comidas.add(algo); energia += 1; return comidas.size() } }
    object nido { const aves = []; const tabla = new Dictionary(); var cuenta = 0
      method criar(n) { const ave = new Ave(); aves.add(ave); console.println(\"ave \" + n + \" \" + ave.energia()); return ave }
      method probar(n) { try { if (n.even()) self.error(\"par\"); cuenta += n } catch e { cuenta -= 1 } then always { cuenta *= 2 } }
      method vivir() {
        var total = 0
        4.times { n =>
          const ave = self.criar(n)
          total += ave.comer([console.readLine(), new Date().year(), [1, 2, 3].anyOne()])
          tabla.put(n, tabla.getOrElse(n - 1, { total }))
          self.probar(n)
          ave.energia(aves.sum { otra => otra.energia() + (1..9000).size() })
          (1..8000).asList().sum()
        }
        return object { method total() = total }.total()
      } }
    nido.vivir()";

fn forwards() -> impl Strategy<Value = Motion> {
    prop_oneof![12 => Just(Motion::Step), 3 => Just(Motion::Next), 1 => Just(Motion::Out)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn steps_forwards_and_as_many_back_change_nothing(motions in vec(forwards(), 1..70), stress_collector: bool) {
        let mut lesson = Lesson::within(BUSY, Budgets { stress_collector, ..Budgets::default() }).debugged();
        let mut states = vec![lesson.state()];
        let mut taken = vec![];
        // The statement itself is the last thing left to step out of, and then the run would be over.
        for motion in [Motion::Step].into_iter().chain(motions) {
            let depth = count_calls(lesson.session.machine());
            if depth == 1 && !taken.is_empty() {
                break;
            }
            prop_assert!(lesson.go(motion).is_some());
            taken.push(motion);
            states.push(lesson.state());
        }
        let outside = |lesson: &Lesson| (lesson.outside.borrow().printed.clone(), lesson.outside.borrow().readings);
        let first_time = outside(&lesson);
        for state in states.iter().rev().skip(1) {
            lesson.go(Motion::Back);
            lesson.sees("nido.criar(9).energia() + 1.randomUpTo(3); nido.probar(1)");
            prop_assert_eq!(&lesson.state(), state);
        }
        for (&motion, state) in taken.iter().zip(&states[1..]) {
            lesson.go(motion);
            prop_assert_eq!(&lesson.state(), state);
        }
        prop_assert_eq!(outside(&lesson), first_time);
        prop_assert_eq!(lesson.go(Motion::Continue), None);
        let plain = Lesson::of(BUSY).ran();
        prop_assert_eq!(outside(&lesson), outside(&plain));
        prop_assert_eq!(lesson.state(), plain.state());
    }
}

#[test]
fn going_back_from_anywhere_retraces_the_steps() {
    let mut lesson = Lesson::of(BUSY).debugged();
    let mut states = vec![lesson.state()];
    states.extend((0..80).map(|_| lesson.go(Motion::Step).map(|_| lesson.state()).unwrap()));
    with(&mut lesson.session, |debugger, _| debugger.trail.clear());
    for state in states.iter().rev().skip(1) {
        assert_eq!((lesson.go(Motion::Back), &lesson.state()), (Some(Reason::Step), state));
    }
    assert_eq!((lesson.go(Motion::Back), &lesson.state()), (Some(Reason::Start), &states[0]));
}

const BIRD: &str = "object ave { var energia = 9
      method energia() = energia
      method costo(km) = km * 2
      method volar(km) { const antes = energia; [1, 2].forEach { n => energia -= n }; energia -= [km].sum { k => self.costo(k) } } }";

#[test]
fn a_step_enters_the_users_blocks_and_getters_and_skips_the_library() {
    use Motion::{Next, Out, Step};
    let script = format!("{BIRD}; {{ ave.volar(3); ave.energia() }}.apply()");
    let sum = "[km].sum { k => self.costo(k) }";
    let mut lesson = Lesson::of(&script).debugged();
    assert_eq!(
        lesson.path(&[Step; 12]),
        [
            "ave.volar(3)",
            "const antes = energia",
            "[1, 2].forEach { n => energia -= n }",
            "energia -= n",
            "energia -= n",
            &format!("energia -= {sum}"),
            "self.costo(k)",
            "km * 2",
            "self.costo(k)",
            sum,
            "ave.energia()",
            "energia"
        ]
    );
    let mut lesson = Lesson::of(&script).debugged();
    let path = lesson.path(&[Step, Step, Next, Next, Step, Out, Out, Next, Next]);
    assert_eq!(path[3..7], [&format!("energia -= {sum}"), "self.costo(k)", sum, "ave.energia()"]);
    assert_eq!(path[8], "end");
}

#[test]
fn looking_sees_each_call_and_forces_no_lazy_field() {
    let script = "class Ave { const lento = [console.println(\"leído\")].size(); var energia = 9
          method volar(km) { const doble = km * 2; return [5].map { n => n + 1 } } }
        new Ave().volar(3)";
    let mut lesson = Lesson::of(script).debugged();
    lesson.path(&[Motion::Step; 3]);
    let before = lesson.state();
    assert_eq!(lesson.code(), "n + 1");
    assert_eq!(lesson.sees("[n, km, doble, energia, lento, self]"), "[5, 3, 6, 9, 1, an Ave]");
    assert_eq!(lesson.sees("energia = 1; [self].map { it => energia + n }"), "[6]");
    assert_eq!((lesson.sees_in(1, "doble"), lesson.sees_in(1, "n")), ("6".into(), "failed".into()));
    let stop = with(&mut lesson.session, |debugger, session| {
        debugger.news = Some(Reason::Step);
        debugger.take_stop(session).unwrap()
    });
    assert_eq!(stop.fields.len(), 1);
    assert_eq!((lesson.state(), &*lesson.outside.borrow().printed), (before, ""));
}

#[test]
fn breakpoints_stop_a_run_going_either_way() {
    let script = "class Ave { method volar(km) {} } object a inherits Ave {} object b inherits Ave {}
        9.times { n => a.volar(n); b.volar(n * 10) }";
    let mut lesson = Lesson::of(script).debugged();
    lesson.breaks("a.volar", Some("km % 4 == 0"));
    let mut stops = |motion| lesson.go(motion).map(|reason| (reason, lesson.sees("km")));
    assert_eq!(stops(Motion::Continue), Some((Reason::Breakpoint(1), "4".into())));
    assert_eq!(stops(Motion::Continue), Some((Reason::Breakpoint(1), "8".into())));
    assert_eq!(stops(Motion::Rewind), Some((Reason::Breakpoint(1), "4".into())));
    assert_eq!(stops(Motion::Rewind), Some((Reason::Start, "failed".into())));
    lesson.breaks("volar", Some("km"));
    assert_eq!(lesson.go(Motion::Continue), Some(Reason::BadCondition(2)));
}

#[test]
fn an_endless_recursion_pauses_where_it_overflows() {
    let mut lesson = Lesson::of("object o { method bajar(n) = self.bajar(n + 1) } o.bajar(1)").debugged();
    assert_eq!(lesson.go(Motion::Continue), Some(Reason::Uncaught));
    assert_eq!((lesson.sees("n"), lesson.sees_in(49_999, "n")), ("50000".into(), "1".into()));
    lesson.path(&[Motion::Back; 2]);
    assert_eq!(lesson.sees("n"), "49999");
    assert_eq!((lesson.go(Motion::Continue), lesson.go(Motion::Continue)), (Some(Reason::Uncaught), None));
}

#[test]
fn an_endless_loop_pauses_on_ctrl_c_and_goes_on() {
    let mut lesson = Lesson::of("object o { var property n = 0 } 1000000000.times { i => o.n(i) }").debugged();
    let mut interrupted = || {
        lesson.outside.borrow_mut().interrupts_in = Some(3);
        assert_eq!(lesson.go(Motion::Continue), Some(Reason::Stopped(Stopped::Interrupted)));
        assert_eq!(lesson.sees("i - o.n()"), "1");
        lesson.sees("i").parse::<u32>().unwrap()
    };
    let first = interrupted();
    assert!(first > 1000 && interrupted() > first);
}

#[test]
fn the_history_keeps_within_its_bound_and_says_that_it_forgot() {
    const BOUND: usize = 4 << 20;
    let script = "object o { var property n = 0; method fin() {} } { 90000.times { i => o.n(0.randomUpTo(9)) }; o.fin() }.apply()";
    let mut lesson = Lesson::of(script);
    with(&mut lesson.session, |debugger, _| debugger.timeline.max_bytes = BOUND);
    let mut lesson = lesson.debugged();
    lesson.breaks("fin", None);
    assert_eq!(lesson.go(Motion::Continue), Some(Reason::Breakpoint(1)));
    let last = lesson.sees("o.n()");
    assert_eq!(lesson.go(Motion::Rewind), Some(Reason::Forgotten));
    assert!(with(&mut lesson.session, |debugger, _| debugger.timeline.bytes()) <= BOUND);
    assert_eq!((lesson.go(Motion::Continue), lesson.sees("o.n()")), (Some(Reason::Breakpoint(1)), last));
}

fn replaced(old: &str, new: &str) -> Effect {
    Effect::Replaced { old: old.into(), new: new.into() }
}

#[test]
fn why_tells_each_change_with_its_line_and_its_messages() {
    let script = "class Ave { var property energia = 9; method volar(km) { energia -= km } }
        object guia { method llevar(ave, km) { ave.volar(km * 2) } }
        const ave = new Ave()
        guia.llevar(ave, 1)
        ave.volar(0)
        ave.energia(1.randomUpTo(2).min(1))";
    let mut lesson = Lesson::of(script).ran();
    let objects = |lesson: &Lesson| lesson.state().trim_start_matches(char::is_numeric).to_owned();
    let (before, story) = (objects(&lesson), lesson.why("ave.energia"));
    let effects: Vec<&Effect> = story.changes.iter().map(|it| &it.effect).collect();
    assert_eq!(effects, [&Effect::First("9".into()), &replaced("9", "7"), &replaced("7", "1")]);
    let chain =
        story.changes[1].calls.iter().map(|it| (it.message.as_deref(), it.place.source.line(it.place.span.start)));
    assert_eq!(Vec::from_iter(chain), [(Some("an Ave.volar(2)"), 1), (Some("guia.llevar(an Ave, 1)"), 2), (None, 4)]);
    assert_eq!((story.horizon, objects(&lesson), lesson.outside.borrow().readings), (Horizon::Start, before, 1));
}

#[test]
fn why_lists_what_a_collection_gained_and_lost() {
    let script = "object o { const lista = [1]; const tabla = new Dictionary()
          method ir() { lista.addAll([2, 3]); lista.remove(1); tabla.put(1, 2); tabla.put(1, 3) } }
        o.ir()";
    let mut lesson = Lesson::of(script).ran();
    let listed = |some: &[&str]| (some.iter().map(|it| it.to_string()).collect(), some.len());
    let elements = |added, removed| Effect::Elements { added: listed(added), removed: listed(removed) };
    let mut latest = |text| lesson.why(text).changes.into_iter().rev().take(2).map(|it| it.effect).collect::<Vec<_>>();
    assert_eq!(latest("o.lista"), [elements(&[], &["1"]), elements(&["2", "3"], &[])]);
    assert_eq!(latest("o.tabla"), [elements(&["1 -> 3"], &["1 -> 2"]), elements(&["1 -> 2"], &[])]);
}

#[test]
fn why_finds_the_latest_changes_of_a_run_that_was_interrupted() {
    let lesson = Lesson::of("object o { var n = 0; method n(m) { n = m } } 1000000000.times { i => o.n(i) }");
    lesson.outside.borrow_mut().interrupts_in = Some(300);
    let story = lesson.ran().why("o.n");
    let now: u32 = story.value.unwrap().parse().unwrap();
    assert_eq!(story.changes.last().unwrap().effect, replaced(&(now - 1).to_string(), &now.to_string()));
    assert_eq!(story.horizon, Horizon::More);
}

#[test]
fn why_names_the_key_the_timer_or_the_collision_behind_a_change() {
    let script = "object a { var property position = game.at(0, 0); var property n = 0 }
        object b { const property position = game.at(1, 0) }
        { game.addVisualCharacter(a); game.addVisual(b); game.onTick(100, \"reloj\", { a.n(a.n() + 1) })
          keyboard.k().onPressDo { a.n(10) }; game.onCollideDo(a, { otro => a.n(20) }); game.start() }.apply()";
    let mut lesson = Lesson::of(script).ran();
    let playlist = Playlist::parse("k 100ms right").unwrap();
    Game::as_it_stands(Guide::default()).play(&mut lesson.session, &playlist).unwrap();
    let mut causes = |text| lesson.why(text).changes.into_iter().filter_map(|it| it.cause).collect::<Vec<_>>();
    assert_eq!(causes("a.n"), [Cause::Key("KeyK".into()), Cause::Timer(Some("reloj".into())), Cause::Collision]);
    assert_eq!(causes("a.position"), [Cause::Key("ArrowRight".into())]);
}

#[test]
fn a_game_replays_whole_whenever_its_garbage_was_collected() {
    let script = "class Bala { var property position = game.at(0, 0) }
        object nave { var property position = game.at(2, 0); var property tiros = 0; const property vistas = #{1}
          method tirar() { const bala = new Bala(); game.addVisual(bala); vistas.forEach { it => (1..9000).asList() }
            game.onCollideDo(bala, { otro => game.removeVisual(bala) })
            game.onTick(30, \"bala\", { bala.position(game.at((bala.position().x() + 1) % 4, 0)) }) } }
        { game.addVisual(nave); nave.tiros(1); keyboard.k().onPressDo { nave.tirar() }; game.start() }.apply()";
    let (mut lesson, mut game) = (Lesson::of(script).ran(), Game::as_it_stands(Guide::default()));
    for turn in 0..120 {
        game.play(&mut lesson.session, &Playlist::parse(if turn % 3 == 0 { "k" } else { "30ms" }).unwrap()).unwrap();
        (turn % 50 == 49).then(|| lesson.session.collect());
    }
    assert!(lesson.session.world().collections > 2);
    let story = lesson.why("nave.tiros");
    assert_eq!((story.has_gaps, &story.changes.last().unwrap().effect), (false, &replaced("0", "1")));
}
