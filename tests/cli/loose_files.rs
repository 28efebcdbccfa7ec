//! Folders with no `package.json`, and commands that were meant for another file or another tool.

use crate::pty::{self, Terminal};
use crate::sandbox::Sandbox;

#[test]
fn a_file_whose_imports_start_from_the_current_folder_finds_them() {
    let sandbox = Sandbox::with(&[
        ("src/nido.wlk", "import pichon.*\nobject nido { method peso() = pichon.peso() + 1 }"),
        ("src/pichon.wlk", "import comida.granos.*\nobject pichon { method peso() = mijo.peso() * 2 }"),
        ("comida/granos.wlk", "object mijo { method peso() = 4 }"),
        ("tests/nido.wtest", "import src.nido.*\ntest \"peso\" { assert.equals(9, nido.peso()) }"),
        ("src/pesar.wlk", "import src.nido.*\nconsole.println(nido.peso() * 100)"),
    ]);
    sandbox.wlk_reading("repl src/nido.wlk", "nido.peso()\n").exits(0).says("✓ 9");
    sandbox.wlk("run src/pesar.wlk").exits(0).says("900");
    sandbox.write("src/pesar.wlk", "");
    sandbox.wlk("test tests/nido.wtest").exits(0).says("1 passed");
}

#[test]
fn a_prompt_can_import_from_a_folder_that_no_file_names() {
    let sandbox = Sandbox::with(&[("a.wlk", ""), ("x/y/b.wlk", "const siete = 7"), ("x/roto.wlk", "object {")]);
    sandbox.wlk_reading("repl a.wlk", "import x.y.b.*\nsiete\n").exits(0).says("✓ 7").never_says("✗");
}

#[test]
fn the_bare_prompt_points_to_the_files_beside_it() {
    let banner = |files| {
        let sandbox = Sandbox::with(files);
        Terminal::start(pty::command(sandbox.root(), &[]), 80, 24).wait_for("wlk> ")
    };
    assert!(banner(&[("a.wtest", ""), ("src/aves.wlk", "")]).contains("For yours: wlk repl src/aves.wlk"));
    assert!(!banner(&[("notas.txt", "")]).contains("wlk repl"));
}

#[test]
fn running_a_file_of_definitions_says_how_to_use_them() {
    let sandbox = Sandbox::with(&[("aves.wlk", "object ave {}"), ("uno.wlk", "const a = [1]\na.add(2)")]);
    sandbox.wlk("run aves.wlk").exits(0).says("only has definitions").says("wlk repl aves.wlk");
    assert_eq!(sandbox.wlk("run uno.wlk").exits(0).all(), "");
}

#[test]
fn what_only_the_official_tool_has_says_what_to_do_instead() {
    let sandbox = Sandbox::with(&[]);
    sandbox.wlk("ast").exits(1).says("isn't supported").says("lint --format json");
    sandbox.wlk("dependencies add x").exits(1).says("isn't supported").says("Copy the .wlk files");
    sandbox.wlk("init -N natives --lang es").exits(1).says("no está soportado").says("en Wollok");
    sandbox.wlk("init -n wollok").exits(1).says("the standard library's name");
}
