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
