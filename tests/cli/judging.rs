//! How good tests are: `wlk test --coverage`, `--lcov` and `--mutate`, and `wlk grade --own-tests`.

use serde_json::{Value, json};

use crate::grading::{RIGHT, TESTS, class, graded};
use crate::sandbox::Sandbox;

const BIRDS: &str = r#"class Ave {
  var energia = 100
  method energia() = energia
  method especie() = "ave"
  method volar(km) {
    if (km > 90) self.error("no puede")
    energia -= 10 + km
  }
  method comer(veces) {
    veces.times { _ =>
      energia += 1
    }
  }
  method dormir() {
    energia = 100
    console.println("zzz")
  }
}
object pepita inherits Ave {}
object pepon inherits Ave {}
"#;
const WEAK: &str = r#"import aves.*
test "vuela" {
  pepita.volar(3)
  assert.equals(87, pepita.energia())
}
test "come" {
  pepon.comer(2)
  assert.that(pepon.energia() > 0)
}
"#;

fn project(code: &str, tests: &str) -> Sandbox {
    Sandbox::with(&[("aves.wlk", code), ("aves.wtest", tests)])
}

/// Each mutant that the tests miss, as its changed line.
fn missed(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let mutation = sandbox.wlk(&format!("test --mutate --format json {arguments}")).json()["mutation"].clone();
    mutation["missed"].as_array().unwrap().iter().map(|it| it["mutated"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_report_shows_the_lines_never_run_and_each_fault_that_no_test_noticed() {
    let sandbox = project(BIRDS, WEAK);
    let report = |language| {
        let text = sandbox.wlk(&format!("test --coverage --mutate --lang {language}")).exits(0).stdout;
        text[text.find("\nCo").unwrap()..].to_owned()
    };
    insta::assert_snapshot!(report("en") + &report("es"));
}

#[test]
fn coverage_is_written_as_json_and_as_lcov() {
    let sandbox = project(BIRDS, WEAK);
    let coverage = &sandbox.wlk("test --coverage --format json --lcov out/lcov.info").exits(0).json()["coverage"];
    let file = json!({"file": "aves.wlk", "percent": 55, "statements": 9, "run": 5, "neverRun": [4, 15, 16], "partlyRun": [6]});
    assert_eq!(coverage, &json!({"percent": 55, "statements": 9, "run": 5, "files": [file]}));
    let lcov = "TN: SF:aves.wlk BRDA:6,0,0,1 BRDA:6,0,1,0 BRF:2 BRH:1 DA:3,1 DA:4,0 DA:6,1 DA:7,1 DA:10,1 DA:11,1 \
                DA:15,0 DA:16,0 LF:8 LH:5 end_of_record ";
    assert_eq!(sandbox.read("out/lcov.info"), lcov.replace(' ', "\n"));
    sandbox.wlk("test --lcov out/lcov.info").exits(0);
    sandbox.write("notas.md", "mine");
    for kept in ["aves.wtest", "notas.md"] {
        sandbox.wlk(&format!("test --lcov {kept}")).exits(1).says("would write over");
    }
    assert_eq!(sandbox.read("notas.md"), "mine");
    assert_eq!(sandbox.wlk("test --format json").json().get("coverage"), None);
}

#[test]
fn what_only_a_fields_first_value_runs_is_covered_and_its_faults_are_tried() {
    let code = "object reloj { method hora() = 6 * 2 }\nclass Ave { const property cena = reloj.hora() }\nconst aves = [new Ave()]";
    let sandbox = project(code, "import aves.*\ntest \"t\" { assert.equals(12, aves.first().cena()) }");
    sandbox
        .wlk("test --coverage --mutate")
        .exits(0)
        .says("100%  1/1")
        .says("of 3 small faults in the code, the tests noticed 3");
}

#[test]
fn a_mutant_that_never_ends_is_caught_even_with_no_time_limit() {
    let code = "object o { method bajar(n) = if (n == 0) 0 else self.bajar(n - 1) + self.bajar(n - 1) * 0 }";
    let sandbox = project(code, "import aves.*\ntest \"t\" { assert.equals(0, o.bajar(3)) }");
    let missed = missed(&sandbox, "--timeout 0");
    assert!(!missed.is_empty() && !missed.iter().any(|line| line.contains("n + 1")), "{missed:#?}");
}

#[test]
fn only_the_chosen_tests_that_pass_can_notice_a_fault() {
    let sandbox = project(RIGHT, TESTS);
    assert_eq!(
        missed(&sandbox, ""),
        ["if (km >= 90) self.error(\"no puede\")", "if (km > 91) self.error(\"no puede\")"]
    );
    let without_flying = missed(&sandbox, "-t 'se cansa'");
    assert!(without_flying.contains(&"energia += 10 + km".to_owned()));
    sandbox.write("aves.wtest", TESTS.replace("87", "0").replace("100", "0"));
    assert_eq!(missed(&sandbox, ""), without_flying);
    sandbox.wlk("test --mutate").exits(2).says("fails already");
}

#[test]
fn a_scripts_expectations_notice_what_its_earlier_statements_did() {
    let sandbox = Sandbox::with(&[
        ("aves.wlk", RIGHT),
        ("guion.wlk", "import aves.*\npepita.volar(3)\npepita.energia() // => 87"),
    ]);
    assert!(!missed(&sandbox, "").iter().any(|line| line.starts_with("energia")));
}

#[test]
fn real_tests_get_a_better_row_than_one_that_asserts_nothing() {
    let nothing = "import aves.*\nonly test \"t\" { assert.that(true) }";
    let (right, wrong) = (("a/aves.wlk", RIGHT), ("a/a.wtest", TESTS));
    let sandbox =
        class(&[right, wrong, ("b/aves.wlk", RIGHT), ("b/b.wtest", nothing), ("c/aves.wlk", RIGHT), ("d.rar", "")]);
    let figures = |row: &Value| json!([row["passed"], row["coverage"], row["mutants"], row["mutantsCaught"]]);
    let rows: Value = graded(&sandbox, "--own-tests --feedback fb").iter().map(figures).collect();
    assert_eq!(rows, json!([[3, 100, 10, 8], [3, 0, 10, 0], [3, 0, 10, 0], [0, 0, 0, 0]]));
    assert!(sandbox.read("fb/a.txt").contains("+ if (km >= 90)"));
    let csv = sandbox.wlk("grade entregas --tests catedra --own-tests --format csv");
    csv.says("maxPoints,coverage,mutants,mutantsCaught\r\n").says(",a,3,3,100,10,8\r\n");
    assert_eq!(graded(&sandbox, "")[0].get("coverage"), None);
}
