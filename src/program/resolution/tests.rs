//! Tests of what the names in code refer to.
//!
//! In each sample `$` marks a mention of a name, and `@` the declaration that it must refer to.

use super::*;
use crate::program::tests::{link, parse};

struct Sample {
    program: Program,
    file: FileId,
    mention: u32,
    declaration: Option<u32>,
}

impl Sample {
    fn new(marked: &str) -> Self {
        let offset = |mark, other| marked.replace(other, "").find(mark).map(|offset| offset as u32);
        let (program, files) = link(&[("aves.wlk", &marked.replace(['$', '@'], ""))]);
        Self { program, file: files[0], mention: offset('$', '@').unwrap(), declaration: offset('@', '$') }
    }

    fn reference(&self) -> Reference {
        let resolution = self.program.resolution_at(self.file, self.mention);
        *resolution.references().iter().find(|it| it.name.span.start == self.mention).unwrap()
    }

    fn local(&self) -> Local {
        self.program.local(LocalId { file: self.file, offset: self.declaration.unwrap() }).unwrap()
    }
}

fn check(marked: &str) -> Sample {
    let sample = Sample::new(marked);
    let declared = sample.reference().definition.and_then(|definition| sample.program.declaration(definition));
    assert_eq!(declared.map(|(_, name)| name.span.start), sample.declaration, "{marked}");
    sample
}

#[test]
fn a_name_means_the_nearest_local_or_field() {
    check("const x = 1 object o { const x = 2 method m(@x) = $x }");
    check("const x = 1 object o { const @x = 2 method m() = { $x } }");
    check("class A { var @x } object o inherits A { method m() { $x = 1 } }");
    check("object o { method m(x) = object { const @x = 1 method n() = $x } }");
    check("object o { const x = 1 method m(@x) = object { method n() = $x } }");
    check("object o { method m(e) = try { 1 } catch @e { $e } }");
    check("object o { method m() { if (true) { const x = 1 } return $x } }");
}

#[test]
fn a_local_hides_nothing_before_its_declaration() {
    check("object @lechuza {} object o { method m() { const a = $lechuza const lechuza = 1 } }");
    check("object o { method m(@x) { if (true) { const x = $x } } }");
    check("object o { method m(@x) = object { const x = $x } }");
}

#[test]
fn a_name_that_means_nothing_else_means_a_later_local() {
    assert!(check("object o { method m() { const a = $b const @b = 1 } }").reference().is_early);
    let recursive = check("object o { method m() { const @f = { n => $f.apply(n) } } }");
    assert!(!recursive.reference().is_early && recursive.local().is_captured_ahead);
    check("object o { method m() { const a = $b if (true) { const b = 1 } } }");
}

#[test]
fn classes_arguments_and_paths_are_references_too() {
    check("class @A {} const a = new $A()");
    check("class A { const @x } class B inherits A {} const b = new B($x = 1)");
    check("class A { const @x } object o inherits A($x = 1) {}");
    check("package p { object @o {} } const a = p.$o");
    check("package @p { object o {} } const a = $p.o");
    check("object o { method m(@ave) = $ave.energia }");
}

#[test]
fn a_field_of_the_heirs_is_left_to_the_concrete_class() {
    let sample = check("mixin M { method m() = $x } class A inherits M { const x = 1 }");
    assert_eq!(sample.program[sample.reference().holder.unwrap()].name().unwrap(), "M");
}

#[test]
fn a_closure_captures_what_it_names_of_the_code_around_it() {
    let text = "object o { var f method m(a, b) { var @c = 1 return ${ b => c = a + b + f + o } } }";
    let sample = Sample::new(text);
    let closure = Span::new(sample.mention, text.len() as u32 - " } }$@".len() as u32);
    let resolution = sample.program.resolution_at(sample.file, sample.mention);
    let captured: Vec<_> = resolution.captures(&sample.program, sample.file, closure).map(Reference::symbol).collect();
    assert_eq!(captured, ["c", "a", "f"]);
    assert!(sample.local().is_captured && sample.local().is_assigned && !resolution.uses_self(closure));
}

#[test]
fn the_names_at_an_offset_come_nearest_first() {
    let sample = Sample::new("object o { var f method m(a) { const b = { c => 1 } const f = 2 $ const d = 3 } }");
    let names = sample.program.names_at(sample.file, sample.mention);
    assert_eq!(names.iter().map(|it| it.0).collect::<Vec<_>>(), ["f", "b", "a", "Object", "game", "o"]);
    assert!(matches!(names[0].1, Definition::Local(_)));
}

#[test]
fn a_file_lists_its_declarations_and_mentions() {
    let sample =
        Sample::new("class A { var x method m(y) = object { method n() = x + y + z } } $const a = new A(x = 1)");
    let shown = |it: &Occurrence| format!("{}{}", if it.usage.is_none() { "@" } else { "" }, it.name.symbol);
    let found: Vec<String> = sample.program.occurrences(sample.file).iter().map(shown).collect();
    assert_eq!(found.join(" "), "@A @x @m @y @n x y @a A x");
}

#[test]
fn an_entry_sees_the_code_that_it_is_typed_in_and_later_definitions() {
    let Sample { mut program, file, mention, declaration } = Sample::new("object o { method m(@o) = $1 }");
    let prompt = program.open_prompt(Some(file));
    let entry = program.add_entry_inside(prompt, parse("", "{ o + luego }"), file, mention);
    let definitions = |program: &Program| {
        program.resolution_at(entry, 0).references().iter().map(|it| it.definition).collect::<Vec<_>>()
    };
    assert_eq!(definitions(&program), [Some(Definition::Local(LocalId { file, offset: declaration.unwrap() })), None]);
    program.add_entry(prompt, parse("", "const luego = 1"));
    assert!(matches!(definitions(&program)[1], Some(Definition::Entity(Entity::Global(_)))));
}
