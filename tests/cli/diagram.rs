//! `:diagram FILE`: what the object diagram says of a world.

use crate::sandbox::Sandbox;

/// The statements of the DOT file that some entries leave, without their styles.
fn graph(entries: &str) -> Vec<String> {
    let sandbox = Sandbox::with(&[]);
    sandbox.wlk_reading("", &format!("{entries}\n:diagram world.dot\n")).exits(0).never_says("✗");
    let dot = sandbox.read("world.dot");
    let statements = dot.lines().filter(|line| line.contains("label="));
    statements
        .map(|line| {
            line.split(", fillcolor").next().unwrap().trim().trim_end_matches([']', ';']).replace(" [label=", " ")
        })
        .collect()
}

#[test]
fn the_classroom_shows_only_what_the_entries_have_touched() {
    assert_eq!(graph(""), [""; 0]);
    assert_eq!(
        graph("roque.alimentar(alpiste)"),
        [r#"n0 "roque\ncenas = 1\l""#, r#"n1 "alpiste""#, r#"n2 "pepita\nenergia = 120\l""#, r#"n0 -> n2 "ave""#]
    );
}

#[test]
fn an_object_that_was_changed_shows_though_it_was_not_named() {
    assert!(graph("hector.sembrarMaiz()").join("\n").contains("\"campo"));
    assert!(!graph("hector.sembrarMaiz()\n:undo\nhector").join("\n").contains("\"campo"));
}

#[test]
fn a_project_shows_its_objects_and_variables_from_the_start() {
    let sandbox = Sandbox::with(&[("aves.wlk", "object pepita { const nido = game.at(1, 2) }\nconst mia = pepita")]);
    sandbox.wlk_reading("repl aves.wlk", ":diagram aves.mmd\n:diagram aves.svg\n").exits(0);
    let mermaid = sandbox.read("aves.mmd");
    assert!(mermaid.contains("pepita<br/>🔒 nido = 1#64;2") && mermaid.contains(r#"n0 -->|"🔒 mia"| n1"#), "{mermaid}");
    assert!(sandbox.read("aves.svg").contains(">pepita</tspan>"));
}

#[test]
fn references_to_one_object_meet_and_cycles_draw() {
    assert_eq!(
        graph("const a = [1]\nvar b = a\na.add(a)"),
        [r#"n0 "variables""#, r#"n1 "List\n0: 1\l""#, r#"n0 -> n1 "🔒 a""#, r#"n0 -> n1 "b""#, r#"n1 -> n1 "1""#]
    );
}

#[test]
fn collections_show_their_elements() {
    let graph =
        graph("const s = #{alpiste, 2}\nconst d = new Dictionary()\nd.put(\"a\", [])\nd.put(s, 3)\nd.put(pepon, 4)")
            .join("\n");
    for part in [
        r#""Set\n2\l""#,
        r#"n3 -> n1 """#,
        r#""\"a\"""#,
        r#"n4 -> n3 "key 1""#,
        r"value 1: 3\lpepon: 4\l",
        "no elements",
    ] {
        assert!(graph.contains(part), "no {part} in:\n{graph}");
    }
}

#[test]
fn a_key_that_is_written_by_its_name_is_not_left_out() {
    let graph = graph("const d = new Dictionary()\nd.put(roque.ave(), 1)\nroque.ave(pepon)").join("\n");
    assert!(graph.contains("pepita: 1") && !graph.contains("left out"), "{graph}");
}

#[test]
fn looking_runs_no_code() {
    let class = "class A { const lazy = manzana.madurez() + 1\n override method toString() { manzana.madurar()\n return \"x\" } }";
    let graph = graph(&format!("{class}\nconst a = new A()\n:diagram first.svg\nmanzana")).join("\n");
    assert!(graph.contains("lazy = not read yet") && graph.contains("madurez = 1"), "{graph}");
}

#[test]
fn a_huge_world_is_cut_and_says_so() {
    let chain = |length| {
        graph(&format!("class L {{ const next }}\nconst l = (1..{length}).fold(null, {{ l, n => new L(next = l) }})"))
    };
    assert!(!chain(100).join("\n").contains("left out"));
    assert_eq!(chain(101)[0], r#"label="1 more object is left out""#);
    let huge = chain(100_000);
    assert_eq!((huge[0].as_str(), huge.len()), (r#"label="99900 more objects are left out""#, 202));
    assert!(graph("const l = (1..100000).asList()")[1].ends_with(r#"11: 12\l… and 99988 more\l""#));
}

#[test]
fn another_extension_is_refused_and_the_file_is_kept() {
    let sandbox = Sandbox::with(&[("aves.wlk", "object pepita {}")]);
    sandbox.wlk_reading("", ":diagram aves.wlk\n").says(".svg, .dot or .mmd");
    assert_eq!(sandbox.read("aves.wlk"), "object pepita {}");
}
