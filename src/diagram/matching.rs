//! Tells which object of a fresh world stands for which of the old one, since their identities have nothing in common.

use std::collections::{HashMap, HashSet};

use crate::engine::graph::{Node, NodeId, NodeKind, ObjectGraph, Target};

/// The new id for each old one that has any. Named objects go by their names, and others by the references to them.
pub fn successors(old: &ObjectGraph, new: &ObjectGraph) -> HashMap<NodeId, NodeId> {
    let has_name = |node: &Node| matches!(node.kind, NodeKind::Variables | NodeKind::NamedObject);
    let (mut pairs, mut taken): (Vec<(&Node, &Node)>, _) = (Vec::new(), HashSet::new());
    let mut successors = HashMap::new();
    let mut pair = |was: &Node, is: &Node| {
        let is_free = was.kind == is.kind && was.title == is.title && !successors.contains_key(&was.id);
        is_free && taken.insert(is.id) && successors.insert(was.id, is.id).is_none()
    };
    for was in old.nodes.iter().filter(|node| has_name(node)) {
        pairs.extend(new.nodes.iter().find(|is| pair(was, is)).map(|is| (was, is)));
    }
    while let Some((owner, successor)) = pairs.pop() {
        for reference in &owner.references {
            let Some(was) = reference.target.node().and_then(|id| old.node(id)) else { continue };
            // A set's elements all have the same name, and so go by their order.
            let namesakes = successor.references.iter().filter(|it| it.name == reference.name);
            let mut candidates = namesakes.filter_map(|it| new.node(it.target.node()?));
            pairs.extend(candidates.find(|is| pair(was, is)).map(|is| (was, is)));
        }
    }
    successors
}

/// The old graph in the new one's terms.
pub fn renamed(mut old: ObjectGraph, successors: &HashMap<NodeId, NodeId>) -> ObjectGraph {
    old.nodes.retain(|node| successors.contains_key(&node.id));
    for node in &mut old.nodes {
        node.id = successors[&node.id];
        for reference in &mut node.references {
            if let Some(target) = reference.target.node() {
                reference.target = successors.get(&target).map_or(Target::Unread, |&id| Target::Node(id));
            }
        }
    }
    old
}
