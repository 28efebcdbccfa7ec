//! How a project's world starts, and what runs of a project that is partly broken.

use crate::sandbox::Sandbox;

const COUNTER: &str = "object counter {
  var property count = 0
  method next() { count += 1 return count }
}
class Box { const property content }
";

#[test]
fn the_arguments_of_a_new_written_in_a_global_wait_until_they_are_read() {
    let program = "import counter.*
        const boxes = [1, 2].map { n => new Box(content = counter.count() + n) }
        const factory = object {
          const extra = 3
          method make(n) = new Box(content = new Box(content = counter.count() + self.extra() + extra + n))
          method extra() = extra
        }
        program main {
          const made = factory.make(1)
          const eager = new Box(content = counter.count())
          counter.count(10)
          console.println([boxes.first(), boxes.last(), made.content(), eager].map { it => it.content() })
        }";
    Sandbox::with(&[("counter.wlk", COUNTER), ("main.wpgm", program)])
        .wlk("run main.wpgm")
        .exits(0)
        .says("[11, 12, 17, 0]");
}

#[test]
fn an_object_that_is_older_than_a_test_starts_from_the_untouched_world() {
    let tests = r#"import counter.*
        class Nest { const property box = new Box(content = counter.count()) }
        class Bird {
          var property energy = 100
          const property record = energy
          const property nest = new Nest()
          const property home = game.at(counter.count(), 1)
        }
        object flock { const property birds = [new Bird()] }
        test "old" {
          const bird = flock.birds().first()
          bird.energy(5)
          counter.count(3)
          assert.equals([100, 0, 0], [bird.record(), bird.nest().box().content(), bird.home().x()])
        }
        test "new" {
          const bird = new Bird(energy = 7)
          bird.energy(5)
          assert.equals(5, bird.record())
        }"#;
    Sandbox::with(&[("counter.wlk", COUNTER), ("birds.wtest", tests)]).wlk("test").exits(0).says("2 passed");
}

#[test]
fn an_initializer_that_does_more_than_give_a_value_waits_for_its_reader() {
    let tests = r#"import counter.*
        class Ticket {
          const property number = counter.next()
          const property ratio = 1 / counter.count()
          const property endless = (1..100000).sum { a => (1..100000).sum { b => b } }
          const property next = new Ticket()
        }
        object booth { const property ticket = new Ticket() }
        test "effects" {
          assert.equals(0, counter.count())
          assert.equals(1, booth.ticket().number())
          assert.equals(1, booth.ticket().ratio())
          assert.equals(2, booth.ticket().next().number())
        }"#;
    Sandbox::with(&[("counter.wlk", COUNTER), ("booth.wtest", tests)]).wlk("test").exits(0).says("1 passed");
}

#[test]
fn broken_code_costs_only_the_tests_that_enter_it() {
    let tests = r#"object twice { method which() = 1 }
        object twice { method which() = 2 }
        object door {
          var property knocks = 0
          method open(isLocked) {
            if (isLocked) { knocks += 1 force(1) }
            return "open"
          }
          method greet(guests) = guests.map { guest => greet(guest) }
        }
        test "branch" {
          assert.equals("open", door.open(false))
          assert.throwsException { door.open(true) }
          assert.equals(0, door.knocks())
        }
        test "closure" {
          assert.equals([], door.greet([]))
          assert.throwsException { door.greet([1]) }
        }
        test "catch" { try { door.error("no") } catch e : Unknown { assert.fail("caught") } catch e { } }
        test "the later object" { assert.equals(2, twice.which()) }"#;
    Sandbox::with(&[("door.wtest", tests)]).wlk("test --skipValidations").exits(0).says("4 passed");
}

#[test]
fn the_objects_of_the_files_nearer_the_root_are_set_up_first() {
    let announcing = |name: &str| format!("object {name} {{ method initialize() {{ console.println('{name}') }} }}");
    let files = [("a/b/one.wlk", announcing("deep")), ("b/two.wlk", announcing("near")), ("z.wlk", announcing("top"))];
    let mut files: Vec<(&str, &str)> = files.iter().map(|(path, text)| (*path, text.as_str())).collect();
    files.push(("main.wpgm", "program main { }"));
    Sandbox::with(&files).wlk("run main.main").exits(0).says("top\nnear\ndeep");
}

#[test]
fn of_several_tests_marked_only_the_least_nested_runs() {
    let deep = r#"describe "d" { only test "deep" { assert.fail("deep") } }"#;
    let near = r#"describe "d" { only test "near" { assert.that(true) } only test "later" { assert.fail("later") } }"#;
    Sandbox::with(&[("a/deep.wtest", deep), ("near.wtest", near)]).wlk("test").exits(0).says("1 passed");
}
