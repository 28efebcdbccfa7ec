//! Writes a small collection of plain values on its owner's card, where a card of its own would only take room.

use std::collections::HashMap;

use crate::engine::graph::{Node, NodeId, NodeKind, ObjectGraph, Target};

/// A longer text would widen its owner by more than a card takes.
pub const MAX_FOLDED_COLUMNS: usize = 30;

/// A collection that two references share keeps its card, since the sharing is what there is to see.
pub fn folded(graph: &ObjectGraph) -> ObjectGraph {
    let mut owners: HashMap<NodeId, usize> = HashMap::new();
    graph.nodes.iter().flat_map(Node::targets).for_each(|target| *owners.entry(target).or_default() += 1);
    let (mut texts, mut nodes) = (HashMap::new(), Vec::new());
    // Owners come before what only they hold, so going backward folds the innermost first.
    for mut node in graph.nodes.iter().rev().cloned() {
        for reference in &mut node.references {
            if let Some(text) = reference.target.node().and_then(|target| texts.remove(&target)) {
                reference.target = Target::Text(text);
            }
        }
        match literal(&node).filter(|_| owners.get(&node.id) == Some(&1)) {
            Some(text) => _ = texts.insert(node.id, text),
            None => nodes.push(node),
        }
    }
    nodes.reverse();
    ObjectGraph { nodes, ..*graph }
}

fn literal(node: &Node) -> Option<String> {
    let (open, close, has_keys) = match node.title.as_str() {
        _ if node.kind != NodeKind::Collection || node.left_out > 0 => return None,
        "List" => ("[", "]", false),
        "Set" => ("#{", "}", false),
        "Dictionary" => ("Dictionary [", "]", true),
        _ => return None,
    };
    let elements = node.references.iter().map(|element| match &element.target {
        Target::Text(text) if has_keys => Some(format!("{} -> {text}", element.name)),
        Target::Text(text) => Some(text.clone()),
        Target::Node(_) | Target::Unread => None,
    });
    let text = format!("{open}{}{close}", elements.collect::<Option<Vec<_>>>()?.join(", "));
    (text.chars().count() <= MAX_FOLDED_COLUMNS).then_some(text)
}
