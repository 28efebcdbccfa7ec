//! What a run says when a name may not mean what its author thinks.

use crate::sandbox::Sandbox;

const PEPITA: &str = "object pepita { method energia() = 5 }";

#[test]
fn a_script_says_that_it_runs_on_the_classrooms_object() {
    let sandbox = Sandbox::with(&[("aves.wlk", PEPITA), ("vuelo.wlk", "console.println(pepita.energia())")]);
    sandbox.wlk("run vuelo.wlk").exits(0).says("100").says("this `pepita` is the classroom's, not the one in aves.wlk");
    sandbox.write("vuelo.wlk", "import aves.*\nconsole.println(pepita.energia())");
    sandbox.wlk("run vuelo.wlk").exits(0).says("5").never_says("classroom");
}

#[test]
fn tests_say_which_of_two_imports_they_took_a_name_from() {
    let test = "import aves.*\nimport copia.*\ntest \"energía\" { assert.equals(5, pepita.energia()) }";
    let sandbox = Sandbox::with(&[("aves.wlk", PEPITA), ("copia.wlk", "object pepita { }"), ("a.wtest", test)]);
    sandbox.wlk("test").exits(0).says("both `aves` and `copia` bring a `pepita`");
}
