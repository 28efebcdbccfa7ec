//! `wlk fmt`.

use crate::sandbox::Sandbox;

const MESSY: &str = "object pepita{\nvar energia=100 // julios\n      method energia()=energia}";
const TIDY: &str = "object pepita {\n  var energia = 100 // julios\n  method energia() = energia\n}\n";

#[test]
fn a_project_is_checked_and_then_laid_out() {
    let sandbox = Sandbox::with(&[("src/aves.wlk", MESSY), ("b.wlk", TIDY), (".viejo/c.wlk", MESSY), ("d.txt", MESSY)]);
    sandbox.wlk("fmt --check").exits(1).says("  src/aves.wlk\n✗ `wlk fmt` would change 1 of 2 files");
    assert_eq!(sandbox.read("src/aves.wlk"), MESSY);
    sandbox.wlk("fmt --lang es").exits(0).says("✓ Se dio formato a 1 de 2 archivos");
    assert_eq!(["src/aves.wlk", ".viejo/c.wlk", "d.txt"].map(|path| sandbox.read(path)), [TIDY, MESSY, MESSY]);
    sandbox.wlk("fmt --check").exits(0).says("✓ Nothing to change in 2 files");
}

#[test]
fn only_the_paths_named_are_touched() {
    let sandbox = Sandbox::with(&[("package.json", "{}"), ("a.wlk", MESSY), ("b.wlk", MESSY), ("src/c.wlk", MESSY)]);
    sandbox.wlk("fmt a.wlk nada.wlk").exits(1).says("there is no file nada.wlk");
    assert_eq!(sandbox.read("a.wlk"), MESSY);
    sandbox.wlk("fmt a.wlk src").exits(0);
    assert_eq!(["a.wlk", "b.wlk", "src/c.wlk"].map(|path| sandbox.read(path)), [TIDY, MESSY, TIDY]);
}

#[test]
fn standard_input_goes_to_standard_output() {
    let (sandbox, windows) = (Sandbox::with(&[]), |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(sandbox.wlk_reading("fmt -", &windows(MESSY)).exits(0).stdout, windows(TIDY));
    sandbox.wlk_reading("fmt --check -", MESSY).exits(1).says("<stdin>");
    assert_eq!(sandbox.wlk_reading("fmt --check -", TIDY).exits(0).all(), "");
    assert_eq!(sandbox.wlk_reading("fmt -", "1 +").exits(1).says("syntax error in line 1").stdout, "");
}

#[test]
fn a_broken_file_is_left_alone_and_the_others_are_laid_out() {
    let sandbox = Sandbox::with(&[("a.wlk", "object a{\nmethod m( }"), ("c.wlk", MESSY)]);
    sandbox.write("b.wlk", b"const a\xf1o=1");
    let ran = sandbox.wlk("fmt").exits(1).says("a.wlk is left as it is: it has a syntax error in line 2");
    ran.says("b.wlk is left as it is: it is not saved in UTF-8");
    assert_eq!([sandbox.read("a.wlk"), sandbox.read("c.wlk")], ["object a{\nmethod m( }", TIDY]);
    assert_eq!(std::fs::read(sandbox.path("b.wlk")).unwrap(), b"const a\xf1o=1");
}
