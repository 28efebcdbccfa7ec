use super::cluster::{self, Tie};
use super::geometry::{Rect, point};
use super::route::route;
use super::*;
use crate::engine::graph::{Node, NodeId, NodeKind, Reference, Target};
use crate::engine::trace::{Outcome, Party, Step, StepKind, Trace};

fn reference(name: &str, target: Target) -> Reference {
    Reference { name: name.to_owned(), is_constant: name.starts_with('k'), target }
}

fn node(id: u64, title: &str, references: Vec<Reference>) -> Node {
    Node { id: NodeId(id), kind: NodeKind::Instance, title: title.to_owned(), references, left_out: 0 }
}

/// Objects with an `energia`, and a reference for each pair.
fn linked(count: u64, pairs: impl IntoIterator<Item = (u64, u64)>) -> ObjectGraph {
    let energy = || vec![reference("energia", Target::Text("100".into()))];
    let mut nodes: Vec<Node> = (0..count).map(|id| node(id, "Golondrina", energy())).collect();
    for (index, (from, to)) in pairs.into_iter().enumerate() {
        let name = format!("{}{index}", ["amiga", "k", "entrenadorFavorito"][index % 3]);
        nodes[from as usize].references.push(reference(&name, Target::Node(NodeId(to))));
    }
    ObjectGraph { nodes, left_out: 0 }
}

fn random(random: &mut fastrand::Rng, count: u64, links: u64) -> ObjectGraph {
    linked(count, (0..links).map(|_| (random.u64(..count), random.u64(..count))))
}

fn drawn(graph: ObjectGraph) -> Diagram {
    let mut diagram = Diagram::new(Language::English);
    diagram.update(graph, ObjectGraph::default());
    diagram
}

#[track_caller]
fn assert_nothing_overlaps(diagram: &Diagram) {
    let labels: Vec<Rect> =
        route(&diagram.sketch.arrows, &diagram.boxes).iter().filter_map(|route| route.label).collect();
    assert_eq!((diagram.boxes.len(), labels.len()), (diagram.sketch.cards.len(), diagram.sketch.arrows.len()));
    let all = [diagram.boxes.as_slice(), &labels].concat();
    for (index, rect) in all.iter().enumerate() {
        assert!(rect.corner.length().is_finite() && rect.is_clear(&all[..index]), "{rect:?} overlaps");
    }
}

#[test]
fn no_card_or_label_overlaps_another() {
    for count in [1, 5, 50] {
        assert_nothing_overlaps(&drawn(linked(count, [])));
        assert_nothing_overlaps(&drawn(linked(count, (0..count).map(|id| (0, id)))));
        assert_nothing_overlaps(&drawn(linked(count, (0..count).map(|id| (id, (id + 1) % count)))));
        assert_nothing_overlaps(&drawn(random(&mut fastrand::Rng::with_seed(count), count, count * 2)));
    }
}

#[test]
fn fifty_objects_fit_a_screen() {
    for graph in [linked(50, []), linked(50, (1..50).map(|id| (0, id))), linked(50, (1..50).map(|id| (id - 1, id)))] {
        let size = Rect::enclosing(drawn(graph).boxes).unwrap().size;
        assert!(size.x < 2600.0 && size.y < 1600.0, "{size:?}");
    }
}

#[test]
fn the_library_of_layers_takes_any_small_graph() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let count = random.usize(1..=16);
        let sizes: Vec<_> = (0..count).map(|_| point(random.u16(72..700).into(), random.u16(32..600).into())).collect();
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let ties: Vec<Tie> = (random.choose_multiple(pairs, 24.min(count * 2)).into_iter())
            .map(|(a, b)| if random.bool() { (a, b) } else { (b, a) })
            .map(|(from, to)| Tie { from, to, room: 120.0, label: point(64.0, 20.0) })
            .collect();
        assert_eq!(cluster::layers(&sizes, &ties).len(), count);
    }
}

#[test]
fn cards_stay_where_they_were_as_the_world_grows() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut diagram, mut pairs) = (drawn(linked(1, [])), Vec::new());
    diagram.drag(NodeId(0), 300.0, -40.0);
    for count in 2..30 {
        pairs.push((random.u64(..count - 1), count - 1));
        let before = diagram.boxes.clone();
        diagram.update(linked(count, pairs.clone()), ObjectGraph::default());
        assert_eq!(diagram.boxes[..before.len()], before);
        assert_nothing_overlaps(&diagram);
    }
    assert_eq!(diagram.boxes[0].corner, point(300.0, -40.0));
}

#[test]
fn a_card_that_grows_into_a_neighbour_steps_aside() {
    let mut diagram = drawn(linked(9, []));
    let mut graph = linked(9, []);
    graph.nodes[0].references.extend((0..9).map(|_| reference("nombre", Target::Text("x".repeat(40)))));
    diagram.update(graph, ObjectGraph::default());
    assert_nothing_overlaps(&diagram);
}

#[test]
fn a_card_cannot_be_dragged_off_the_sheet() {
    let mut diagram = drawn(linked(2, [(0, 1)]));
    let before = diagram.boxes.clone();
    for far in [f64::NAN, f64::INFINITY, -1e300] {
        diagram.drag(NodeId(1), far, 0.0);
    }
    diagram.drag(NodeId(99), 0.0, 0.0);
    assert_eq!(diagram.boxes, before);
}

#[test]
fn only_what_changed_is_marked() {
    let mut diagram = drawn(linked(3, [(0, 1)]));
    assert!(!diagram.svg().contains("changed"));
    let mut graph = linked(4, [(0, 2)]);
    graph.nodes[1].references[0].target = Target::Text("87".into());
    diagram.update(graph, ObjectGraph::default());
    let cards: Vec<(bool, bool)> =
        diagram.sketch.cards.iter().map(|card| (card.changed, card.rows[0].changed)).collect();
    assert_eq!(cards, [(true, false), (true, true), (false, false), (true, false)]);
    assert!(diagram.sketch.arrows[0].changed);
}

#[test]
fn many_references_to_one_object_share_an_arrow() {
    assert_eq!(drawn(linked(2, [(0, 1); sketch::MAX_PARALLEL])).sketch.arrows.len(), sketch::MAX_PARALLEL);
    let arrows = drawn(linked(2, [(0, 1); sketch::MAX_PARALLEL + 1])).sketch.arrows;
    assert_eq!(arrows.iter().map(|arrow| &arrow.label).collect::<Vec<_>>(), ["amiga0 +3"]);
}

#[test]
fn a_collection_is_folded_while_its_text_is_short() {
    let rows = |length: usize| {
        let mut graph = linked(2, [(0, 1)]);
        let element = reference("0", Target::Text("7".repeat(length)));
        graph.nodes[1] = Node { kind: NodeKind::Collection, ..node(1, "List", vec![element]) };
        drawn(graph).sketch.cards.iter().map(|card| card.rows.len()).collect::<Vec<_>>()
    };
    assert_eq!([rows(folding::MAX_FOLDED_COLUMNS - 2), rows(folding::MAX_FOLDED_COLUMNS - 1)], [vec![2], vec![1, 1]]);
}

#[test]
fn many_constants_are_written_on_the_cards_that_they_name() {
    let sketch = |count: usize| {
        let constants = (0..count).map(|id| reference(&format!("k{id}"), Target::Node(NodeId(id as u64))));
        let mut graph = linked(count as u64, [(0, 1)]);
        graph.nodes.insert(0, Node { kind: NodeKind::Variables, ..node(99, "variables", constants.collect()) });
        drawn(graph).sketch
    };
    assert_eq!(sketch(sketch::MAX_VARIABLE_ARROWS).arrows.len(), sketch::MAX_VARIABLE_ARROWS + 1);
    let Sketch { cards, arrows, .. } = sketch(sketch::MAX_VARIABLE_ARROWS + 1);
    let [arrow] = &arrows[..] else { panic!("{arrows:?}") };
    assert_eq!([&cards[arrow.from].caption, &cards[arrow.to].caption], ["k0: ", "k1: "]);
}

#[test]
fn hiding_focusing_and_reloading_in_any_order_keep_the_picture_whole() {
    let mut dice = fastrand::Rng::with_seed(11);
    let world = |dice: &mut fastrand::Rng| {
        let count = dice.u64(1..9);
        let mut graph = random(dice, count, count);
        graph.nodes.iter_mut().take(3).for_each(|node| node.kind = NodeKind::NamedObject);
        graph
    };
    let mut diagram = drawn(world(&mut dice));
    for _ in 0..300 {
        match (dice.u8(..6), NodeId(dice.u64(..9))) {
            (0, node) => diagram.hide(node),
            (1, node) => diagram.focus(node),
            (2, _) => diagram.reveal(),
            (3, _) => diagram.leave_world(),
            _ => diagram.update(world(&mut dice), ObjectGraph::default()),
        }
        assert_nothing_overlaps(&diagram);
    }
    diagram.reveal();
    assert_eq!(diagram.hidden(), Hidden::default());
}

fn awkward() -> ObjectGraph {
    let references = vec![
        reference("kText", Target::Text("\"<b>&amp;\\N`*\n\u{1b}\"".into())),
        reference("lazy", Target::Unread),
        reference("\"]|-->", Target::Node(NodeId(1))),
    ];
    ObjectGraph { nodes: vec![Node { left_out: 2, ..node(1, "Ñandú", references) }], left_out: 7 }
}

#[test]
fn text_stays_text_in_svg() {
    let svg = Format::Svg.render(awkward(), Language::Spanish);
    assert!(svg.contains(r"&quot;&lt;b&gt;&amp;amp;\N`*\n\u{1b}&quot;"), "{svg}");
    assert!(svg.contains("Quedan 7 objetos más sin dibujar") && svg.contains("… y 2 más"));
}

#[test]
fn text_stays_text_in_dot() {
    let dot = Format::Dot.render(awkward(), Language::English);
    let label = r#"Ñandú\n🔒 kText = \"<b>&amp;amp;\\N`*\\n\\u{1b}\"\llazy = not read yet\l… and 2 more\l"#;
    assert!(dot.contains(&format!("n0 [label=\"{label}\",")), "{dot}");
    assert!(dot.contains(r#"n0 -> n0 [label="\"]|-->"];"#) && dot.contains("7 more objects are left out"));
    assert!(layout::gv::DotParser::new(&dot).process().is_ok());
}

#[test]
fn text_stays_text_in_mermaid() {
    let mermaid = Format::Mermaid.render(awkward(), Language::English);
    assert!(mermaid.contains("kText = #34;#60;b#62;#38;amp#59;#92;N#96;#42;#92;\u{2060}n"), "{mermaid}");
    assert!(mermaid.contains(r##"n0 -->|"#34;#93;#124;#45;#45;#62;"| n0"##));
}

#[test]
fn mermaid_finds_no_formula_or_icon() {
    let graph = ObjectGraph { nodes: vec![node(1, "$$x$$ fa:fa-car", vec![])], left_out: 0 };
    let mermaid = Format::Mermaid.render(graph, Language::English);
    assert!(!mermaid.contains("#36;#36;") && !mermaid.contains("#58;fa"), "{mermaid}");
}

#[test]
fn a_long_text_is_cut() {
    let fits = "a".repeat(text::MAX_COLUMNS);
    assert_eq!(text::one_line(&fits), fits);
    assert_eq!(text::one_line(&format!("{fits}a")), format!("{fits}…"));
}

#[test]
fn the_extension_chooses_the_format() {
    let format = |name| Format::of(Path::new(name)).ok();
    assert_eq!(
        ["a.SVG", "a.dot", "b/a.mmd", "a.png", "svg"].map(format),
        [Some(Format::Svg), Some(Format::Dot), Some(Format::Mermaid), None, None]
    );
}

/// The texts of a sequence diagram of messages that the prompt sends to so many objects in turn.
fn sequence_texts(messages: usize, objects: usize) -> Vec<String> {
    let message = |index: usize| StepKind::Message {
        receiver: Party { id: index % objects, name: "<ave>".into() },
        selector: "volar".into(),
        arguments: vec![index.to_string()],
        is_super: false,
        outcome: Outcome::Void,
    };
    let steps = (0..messages).map(|index| Step { depth: 0, kind: message(index) }).collect();
    let svg = sequence(&Trace { steps, omitted: 0 }, Language::English);
    svg.split("</tspan>").filter_map(|piece| Some(piece.rsplit_once("\">")?.1.to_owned())).collect()
}

#[test]
fn a_sequence_is_cut_and_says_so() {
    assert_eq!(sequence_texts(2, 1), ["wlk&gt;", "&lt;ave&gt;", "volar(0)", "volar(1)"]);
    assert_eq!(sequence_texts(80, 11).last().unwrap(), "volar(79)");
    assert_eq!(sequence_texts(81, 11).last().unwrap(), "… and 1 more");
    assert_eq!(sequence_texts(20, 12).last().unwrap(), "… and 9 more");
}
