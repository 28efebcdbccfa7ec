//! Renaming names, messages and files, and refusing to.

use super::Fixture;
use crate::diagnostic::Language;

/// Renames what is at the cursor to `nuevo`. Just the names between `«` and `»` have to change.
#[track_caller]
fn renames(marked: &str) {
    let fixture = Fixture::new(&marked.replace(['«', '»'], ""));
    let renaming = fixture.document().rename(fixture.offset, "nuevo").unwrap();
    let parts = marked.split(['«', '»']).enumerate().map(|(index, part)| if index % 2 == 1 { "nuevo" } else { part });
    let (after, expected) = (fixture.after(&renaming.edits, &renaming.moves), Fixture::new(&parts.collect::<String>()));
    let texts =
        |it: &Fixture| it.codebase.paths().map(|path| (path.to_owned(), it.text(path).to_owned())).collect::<Vec<_>>();
    assert_eq!(texts(&after), texts(&expected));
}

#[track_caller]
fn refuses(code: &str, new: &str, reason: &str) {
    let fixture = Fixture::new(code);
    let Err(why) = fixture.document().rename(fixture.offset, new) else { panic!("it was renamed") };
    assert!(why.get(Language::English).contains(reason), "{why:?}");
}

#[test]
fn a_plain_name_changes_wherever_it_means_the_same() {
    renames("object a { method m(«x$0») = { y => «x» + y } method n(x) = x }");
    renames(
        "class A { var «peso» method m() { «peso$0» += 1 } method peso() = «peso» }\nconst b = new A(«peso» = 1).peso()",
    );
    renames("object «pepita$0» { }\n// b.wlk\nimport aves.«pepita»\nconst c = [«pepita», aves.«pepita»]");
    renames("class «E» inherits Exception { }\nconst a = try new «E$0»() catch e : «E» 1");
    renames("// a.wpgm\nprogram «juego$0» { }");
}

#[test]
fn a_message_changes_across_its_family() {
    renames(
        "class Ave { method «volar»(km) method volar() { self.«volar»(1) } }
        object pepita inherits Ave { override method «volar$0»(km) { } }
        object dron { method «volar»(km) { } }
        object avion { method volar(km) { } }
        object roque {
          method pasear() { [pepita, dron].forEach { it => it.«volar»(2) } }
          method viajar() { avion.volar(3) }
        }",
    );
    // Nobody calls `m`, so anyone may arrive.
    renames("object a { method «b$0»() = 1 }\nobject c { method «b»() = 2 method m(x) = x.«b»() }");
    renames("mixin M { method «b$0»() = 1 }\nclass A { method «b»() = 2 }\nclass B inherits M and A { }");
}

#[test]
fn a_property_changes_with_its_accessors() {
    renames(
        "class Ave { var property «energia» = 1 method comer() { «energia$0» += 1 } }
        object dron { const energia = 2 method «energia»() = energia }
        object roque {
          const ave = new Ave(«energia» = 2)
          method total() = [ave, dron].sum { it => it.«energia»() }
          method dormir() { ave.«energia»(0) }
        }",
    );
}

#[test]
fn a_file_changes_with_its_imports() {
    renames(
        "// src/«aves».wlk\nobject pepita { }\n// src/b.wlk\nimport «aves$0».*\n// c.wtest\nimport src.«aves».pepita",
    );
    let fixture = Fixture::new(
        "import comida.*\nconst a = alpiste\n// comida.wlk\nobject alpiste { }\n// aves.wtest\nimport aves.*\nconst b = a",
    );
    let moved = |old: &str, new: &str| {
        let renaming = fixture.codebase.moving(vec![(old.into(), new.into())]).unwrap();
        fixture.after(&renaming.edits, &renaming.moves)
    };
    assert_eq!(moved("aves.wlk", "src/aves.wlk").text("aves.wtest"), "import src.aves.*\nconst b = a\n");
    assert_eq!(moved("comida.wlk", "src/granos.wlk").text("aves.wlk"), "import src.granos.*\nconst a = alpiste\n");
    assert_eq!(moved("aves.wtest", "tests/aves.wtest").errors(), [""; 0]);
    assert!(fixture.codebase.moving(vec![("comida.wlk".into(), "mi comida.wlk".into())]).is_err());
}

#[test]
fn a_clash_is_refused() {
    refuses("object a { method b$0() = 1 method c() = 2 }", "c", "`a` already has a method `c`");
    refuses("class A { method b$0() = 1 }\nclass B inherits A { var property c }", "c", "`B` already has a field `c`");
    refuses("object a { method b$0(x) = 1 }", "error", "`Object` already has a method `error`");
    refuses("object a$0 { }\nobject b { }", "b", "already defines `b`");
    refuses("object a$0 { }\nobject ñu { }", "n\u{303}u", "already defines `ñu`");
    refuses("object a { }\nobject b { method m(x$0) = [x, a] }", "a", "`a` would mean something else at aves.wlk:2");
    refuses("object a { var b = 1 method m(x$0) = x }", "b", "aves.wlk:1 would get an error");
    refuses("object a { }\n// b.wlk\nimport aves.*\nobject c$0 { method m() = a }", "a", "b.wlk:2 would get an error");
    refuses("object a { }\n// b.wlk\nimport aves$0.*", "b", "there already is a file b.wlk");
}

#[test]
fn what_the_library_has_or_sends_is_refused() {
    refuses("object a { var property position$0 = 1 }", "lugar", "the library sends `position`");
    refuses("object a { method foto$0() = 1 }", "image", "the library sends `image`");
    refuses(
        "class A inherits Sound { override method pause$0() { } }",
        "b",
        "overrides a method of the library's `Sound`",
    );
    refuses(
        "object a { method last$0() = 1 }\nconst b = [a, []].map { it => it.last() }",
        "c",
        "aves.wlk:2 may also go",
    );
    refuses("const a = game$0", "juego", "is the library's");
    refuses("object a { method comer$0(x) { } }\nroque.ave(a)\nroque.alimentar(alpiste) // => 1", "b", "library");
    renames("object a { method «volar$0»(x) = 1 }\na.«volar»(1) // => 1");
}

#[test]
fn a_method_that_only_shares_a_send_with_the_library_overrides_nothing() {
    let code = "object a { method size$0() = 1 }\nconst b = [a, #{}].map { it => it.size() }";
    let code = format!("{code}\nconst c = [\"\", [], #{{}}].map {{ it => it.size() }}");
    refuses(&code, "d", "the `size` at aves.wlk:2 may also go to the library's `Set`");
}

#[test]
fn what_is_left_to_message_not_understood_stays_so() {
    let fallback = "override method messageNotUnderstood(selector, arguments) = selector";
    let with = |code: &str| format!("object a {{ method «b$0»() = 1 {fallback} }}\n{code}");
    let reason = "at aves.wlk:2 may go to the `messageNotUnderstood` of";
    for code in [
        "const c = a.nuevo()",
        "object c { method m(anyone) = anyone.nuevo() }",
        &format!("const c = [a, d].map {{ it => it.b() }}\nobject d {{ {fallback} }}"),
    ] {
        refuses(&with(code).replace(['«', '»'], ""), "nuevo", reason);
    }
    renames(&with("const c = [a.«b»(), a.nuevo(1)]"));
    renames(&with(&format!("object c {{ {fallback} }}\nconst d = c.nuevo()")));
    // Here the new name is what the send was waiting for.
    renames("object a { method «b$0»() = 1 }\nconst c = a.nuevo()");
}

#[test]
fn a_bad_name_and_broken_code_are_refused() {
    refuses("object a$0 { }", "class", "is a keyword");
    refuses("object a$0 { }", "mi ave", "can't be a name");
    refuses("const a = 1 +$0 2", "b", "nothing to rename");
    refuses("object a { method b$0() = 1 method c() = self.b() * * 2 }", "d", "mend the syntax error at aves.wlk:1");
}
