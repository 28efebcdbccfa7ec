//! Tests of which objects reach an expression. In each sample that expression is written between `«` and `»`.

use std::sync::Arc;

use super::*;
use crate::engine::library_program;
use crate::program::{Role, Unit};
use crate::source::{Source, Symbol};
use crate::syntax::{self, Mode};

const BIRDS: &str = "
    object pepita { method canta() = true  method energia() = 1 }
    object pepon { method canta() = false  method energia() = 2 }";

fn infer(marked: &str) -> (Program, Inference, FileId, Span) {
    let (start, end) = (marked.find('«').unwrap(), marked.find('»').unwrap() - '«'.len_utf8());
    let tree = syntax::parse(Source::new("a.wlk", marked.replace(['«', '»'], "") + BIRDS), Mode::Script);
    assert!(tree.problems.is_empty(), "{:?}", tree.problems);
    let mut program = library_program();
    let files = program.add([Unit { tree: Arc::new(tree), role: Role::Script }]);
    let inference = Inference::of(&program, &files);
    (program, inference, files[0], Span::new(start as u32, end as u32))
}

/// An object's doubt is shown after it, as `?` for each degree. `*` is anything.
#[track_caller]
fn check(marked: &str, expected: &str) {
    let (program, inference, file, span) = infer(marked);
    let shown = |it: &Arrival| {
        program[it.module].name().map_or("object", Symbol::as_str).to_owned() + &"?".repeat(it.doubt as usize)
    };
    let mut found: Vec<String> = inference.arrivals(file, span).iter().map(shown).collect();
    found.extend(inference.is_anything(file, span).then(|| "*".to_owned()));
    assert_eq!(found.join(" "), expected, "{marked}");
}

#[test]
fn objects_go_through_arguments_fields_and_answers() {
    check("object roque { var property ave = pepita  method m() = «ave» }  roque.ave(pepon)", "pepita pepon");
    check("class Jaula { const ave  method m() = ave }  «new Jaula(ave = pepon).m()»", "pepon?");
    check("class A { const x = pepita  method m() = x }  object o inherits A(x = 1) {}  «o.m()»", "Number");
    check("object o { method m(a, resto...) = resto.anyOne() }  «o.m(1, pepita, pepon)»", "pepita? pepon?");
    check("«if (1 > 2) pepita else null»", "pepita");
    check("const f = { a => { a } }  «f.apply(pepon).apply()»", "pepon");
    check("object o { method m(a) = object { const b = a  method n() = b } }  «o.m(pepita).n()»", "pepita?");
}

#[test]
fn a_method_is_followed_for_each_class_that_runs_it() {
    let classes = "class A { method ave()  method m() = self.ave() }
        class B inherits A { override method ave() = pepita }
        class C inherits B { override method ave() = pepon  override method m() = super() }";
    check(&format!("{classes}  new B().m()  const c = «new C().m()»"), "pepon?");
    check("class A { method m() = «self» }  class B inherits A {}", "B");
}

#[test]
fn collections_are_told_apart_by_where_they_were_made() {
    check("const a = []  const b = []  a.add(pepita)  b.add(1)  a.forEach { x => «x» }", "pepita");
    check("«[pepita].map { x => x.energia() }.anyOne()»", "Number");
    check("«([[pepita]].flatten() + #{pepon}).asSet().anyOne()»", "pepita pepon");
    check("const d = new Dictionary()  d.put(1, pepita)  d.forEach { k, v => «v» }", "pepita");
    check("«(1 -> pepon).value()»", "pepon");
    check("«(1..3).fold(\"\", { texto, n => texto + n })»", "String");
    let (program, inference, file, span) = infer("«[pepita, pepon].copy()»");
    assert_eq!(
        inference.objects(file, span).elements.iter().map(|&it| program.kind_name(it)).collect::<Vec<_>>(),
        ["pepita", "pepon"]
    );
}

#[test]
fn what_chooses_among_objects_leaves_them_in_doubt() {
    check("«[pepita, pepon].first()»", "pepita? pepon?");
    check("«[pepita, pepon].find { a => a.canta() }»", "pepita pepon???");
    check("[pepita, pepon].forEach { a => if (!a.canta()) «a» }", "pepita??? pepon");
    check("[pepita, pepon].forEach { a => a.energia() > 1 && «a».canta() }", "pepita? pepon?");
    check("[pepita, pepon].forEach { a => if (a == pepita) «a» }", "pepita?? pepon??");
    check("object o { method m(a) { if (a.canta()) return 1  return «a» } }  o.m(pepita)", "pepita???");
    check("game.addVisual(pepon)  game.onCollideDo(pepita, { otro => «otro» })", "pepon??");
    check("object o { var property ave = 0 }  o.ave(pepita)  «o.ave()»", "Number??? pepita");
}

#[test]
fn what_cannot_be_followed_is_anything_and_what_nobody_passes_is_nothing() {
    check("«nadie.m()»", "*");
    check("«pepita.nadar()»", "*");
    check("object o { method m(a) = «a» }", "");
    let many: String = (0..500).map(|n| format!("aves.add(object {{ const n = {n} }})\n")).collect();
    let (_, inference, file, span) = infer(&format!("const aves = []\n{many}«aves.anyOne()»"));
    assert!(inference.objects(file, span).is_anything);
}

#[test]
fn an_object_remembers_where_it_was_first_handed_over() {
    let (program, inference, file, span) = infer(
        "object roque { var ave  method adoptar(una) { ave = una }  method m() = «ave» }
         const regalo = pepon  roque.adoptar(regalo)",
    );
    let (file, way) = inference.arrivals(file, span)[0].way.unwrap();
    assert_eq!(program.source(file).slice(way), "roque.adoptar(regalo)");
}

#[test]
fn declarations_are_asked_about_by_their_definitions() {
    let (program, inference, file, _) = infer("object o { var f = 1  method m(a) = «a» }  o.m(pepita)");
    let of = |name: &str| {
        let definition = program.occurrences(file).into_iter().find(|it| it.name.symbol == name).unwrap().definition;
        let objects = match definition {
            Definition::Method(method) => inference.answer(&program, method),
            _ => inference.variable(&program, definition),
        };
        program.kind_name(objects.modules[0])
    };
    assert_eq!([of("f"), of("m"), of("a")], ["a Number", "pepita", "pepita"]);
}

/// A library message that gains no row in the table still works, but everything that it answers is unknown.
#[test]
fn each_message_of_the_basic_classes_declares_its_answer() {
    let program = library_program();
    let unknown = ["absolute", "toStringPrefix", "toStringSuffix", "checkNotNull", "generateDoesNotUnderstandMessage"];
    let receivers = [("[[1]]", "List"), ("#{[1]}", "Set"), ("(1..2)", "Range"), ("new Dictionary()", "Dictionary")];
    for (receiver, class) in receivers.into_iter().chain([("1", "Number"), ("\"\"", "String"), ("game", "game")]) {
        for (_, answerer) in program.answerers(program.library_module(class).unwrap()) {
            let crate::program::Answerer::Method(method) = answerer else { continue };
            let name = method.name.symbol;
            if name.starts_with(char::is_alphabetic) && !unknown.contains(&name.as_str()) {
                let arguments = vec!["nada"; method.parameters.len()].join(", ");
                let (_, inference, file, span) =
                    infer(&format!("const nada = null  const x = «{receiver}.{name}({arguments})»"));
                assert!(!inference.is_anything(file, span), "{class}.{name}");
            }
        }
    }
}

#[test]
fn the_library_sends_what_a_visual_must_answer() {
    assert!(is_sent_by_library(Symbol::new("position"), 0) && !is_sent_by_library(Symbol::new("position"), 2));
}
