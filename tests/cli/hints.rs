//! What a student reads when a mistake shows only as the program runs.

use crate::sandbox::Sandbox;

const BIRDS: &str = "\
class Ave {
  const property nombre = \"pepita\"
  var energia = 10
  var property amiga = null
  method volar(km) { energia -= km }
  method gasto(km) { 10 + km }
  method saludo() = { \"pío\" }
  method insistir() = self.insistir()
}
const ave = new Ave()
";

const MISTAKES: &str = "\
ave.Volar(3)
ave.volar()
ave.cantar()
ave.energia()
ave.nombre(\"otra\")
ave.amiga().volar(3)
[ave].volar(3)
[ave].length()
[ave].map { cada => cada.volar(1) }
[ave].map { a, b => a }
ave.gasto(3) * 2
ave.volar(3) + 1
ave.saludo().size()
ave.insistir()
Ave.nombre()
new Ave(alas = 2)
if (ave) 1 else 2
ave.volar(ave.amiga())
({ var total = null; total += 1 }).apply()
1 + ave.amiga()
assert.that(100)
[1].map(3)
1 < 2 < 3
1 <> 2
throw \"no\"
[].first()
[1].find { n => n > 1 }
new Dictionary().get(\"pan\")
[1].forEach { n => n * 2 }.sum()
5 + \" años\"
({ const aves = {}; aves.add(ave) }).apply()
assert.equals(\"pío\", ave.saludo())
assert.throwsException(ave.error(\"no\"))
assert.throwsExceptionWithMessage(\"no\", [ave].map { cada => cada.error(\"no\") })
ave.volar(\"3\")
\"3\" >= 0
[\"ave\"].forEach { cada => cada.volar(1) }
1 + [ave]
ave.nombre.size()
ave.error(\"collection is empty\")
assert.that(ave.nombre().size() == 4)
assert.notThat(true && [ave.nombre()].contains(\"pe\" + \"pita\"))
assert.that(ave.nombre().size().between(1, 2 + 3))
assert.that([1 + 1].all { n => n.odd() })
assert.that(false)
assert.throwsException { 1 }
(-1).times { n => n }
game.addVisual(ave)
";

#[test]
fn each_exception_comes_with_its_hint_in_both_languages() {
    let sandbox = Sandbox::with(&[("aves.wlk", BIRDS)]);
    for language in ["en", "es"] {
        let ran = sandbox.wlk_reading(&format!("repl aves.wlk --skipValidations --lang {language}"), MISTAKES).exits(0);
        assert_eq!(ran.all().lines().filter(|line| line.starts_with('✗')).count(), MISTAKES.lines().count());
        insta::assert_snapshot!(format!("run_time_hints_{language}"), ran.all());
    }
}

#[test]
fn a_report_leads_in_spanish_and_a_program_still_reads_english() {
    let tests = "test \"a\" { assert.equals(40, 30) }
                 test \"b\" { assert.that(1 > 2) }
                 test \"c\" { new Object().volar(3) }
                 test \"d\" { assert.throwsExceptionWithMessage(\"Value was not true\", { assert.that(1 > 2) }) }";
    let sandbox = Sandbox::with(&[("a.wtest", tests)]);
    (sandbox.wlk("test --lang es").says("1 pasó"))
        .says("AssertionException: se esperaba <40>, pero se obtuvo <30>")
        .says("AssertionException: se esperaba true, pero la condición dio false")
        .says("MessageNotUnderstoodException: un objeto no entiende volar(_)");
    let first = &sandbox.wlk("test --lang es --format json").json()["tests"][0];
    assert_eq!([&first["message"], &first["expected"], &first["actual"]], ["Expected <40> but found <30>", "40", "30"]);
    assert_eq!([&first["failedAt"]["line"], &first["failedAt"]["column"]], [1, 12]);
}

#[test]
fn quotes_are_blamed_only_if_the_variable_in_them_is_in_sight() {
    let run = |statement: &str| {
        let script = format!(
            "object alpiste {{ method gramos() = 1 }}
             object ave {{
               method cerca() {{ const comida = alpiste; return \"comida\".gramos() }}
               method lejos() = \"comida\".gramos()
             }}
             {statement}"
        );
        Sandbox::with(&[("a.wlk", &script)]).wlk("run a.wlk").exits(21)
    };
    run("ave.cerca()").says("In quotes");
    run("ave.lejos()").never_says("In quotes");
}

#[test]
fn the_sides_of_a_comparison_are_evaluated_once() {
    let tests = "object turno { var numero = 0
                   method sacar() { numero += 1; return numero } }
                 test \"a\" { assert.that(turno.sacar() == 1 && !(turno.sacar() < turno.sacar() * 10)) }";
    Sandbox::with(&[("a.wtest", tests)])
        .wlk("test")
        .exits(2)
        .says("`turno.sacar()` is 2, and `turno.sacar() * 10` is 30");
}

#[test]
fn a_failed_test_shows_the_warnings_of_just_the_code_that_it_ran() {
    let birds = "object pepita {
      var property energia = 30
      method comer(gramos) { console.println(\"ñam\"); energia =+ gramos }
      method volar(km) {
        if (km > 100) {
          energia - km
        }
        energia -= 1
      }
    }";
    let tests = "import aves.*
      test \"come\" { pepita.comer(10); assert.equals(40, pepita.energia()) }
      test \"vuela\" { pepita.volar(1); assert.equals(0, pepita.energia()) }";
    let script = "import aves.*\npepita.volar(200)\npepita.energia() // => 0";
    let sandbox = Sandbox::with(&[("aves.wlk", birds), ("aves.wtest", tests), ("vuelo.wlk", script)]);
    let report = sandbox.wlk("test aves.wtest").exits(2).never_says("energia -= km").all();
    assert_eq!(["energia += gramos", "ñam\n"].map(|text| report.matches(text).count()), [1, 1], "{report}");
    sandbox.wlk("test vuelo.wlk").says("energia -= km").never_says("energia += gramos");
}

#[test]
fn a_failure_keeps_little_of_a_huge_text_but_where_it_differs() {
    let tests = "const largo = (1..18).fold(\"ñ\", { texto, _ => texto + texto })
                 test \"a\" { assert.equals(largo + \"uno\" + largo, largo + \"dos\" + largo) }
                 test \"b\" { throw new Exception(message = largo + \"fin\") }";
    let sandbox = Sandbox::with(&[("a.wtest", tests)]);
    sandbox.wlk("test").says("ñunoñ").says("ñdosñ");
    assert!(sandbox.wlk("test --format json").says("ñfin").stdout.len() < 50_000);
}
