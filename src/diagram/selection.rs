//! Which cards a teacher wants to see: all but some, or one and its neighbours.

use std::collections::{HashMap, HashSet};

use crate::engine::graph::{Node, NodeId, NodeKind, ObjectGraph, Target};

#[derive(Debug, Default)]
pub struct Selection {
    pub hidden: HashSet<NodeId>,
    pub focus: Option<NodeId>,
}

impl Selection {
    /// The cards of a graph that are left in the picture.
    pub fn shown(&self, graph: &ObjectGraph) -> HashSet<NodeId> {
        let is_collection = |node: &&Node| node.kind == NodeKind::Collection;
        let holds = |node: &Node, cards: &HashSet<NodeId>| node.targets().any(|target| cards.contains(&target));
        if self.hidden.is_empty() && self.focus.is_none() {
            return graph.nodes.iter().map(|node| node.id).collect();
        }
        let Some(focus) = self.focus else {
            // What only a hidden card reaches goes with it.
            let roots = graph.nodes.iter().filter(|it| matches!(it.kind, NodeKind::Variables | NodeKind::NamedObject));
            return self.reached(graph, roots.map(|root| root.id).collect(), |_| true);
        };
        // A collection only stands between two neighbours, so it is seen through, both ways.
        let mut inner = HashSet::from([focus]);
        inner.extend(graph.nodes.iter().filter(is_collection).filter(|it| holds(it, &[focus].into())).map(|it| it.id));
        let owners = graph.nodes.iter().filter(|node| holds(node, &inner)).map(|node| node.id);
        let mut shown = self.reached(graph, vec![focus], |node| node.id == focus || is_collection(&node));
        shown.extend(owners.filter(|owner| !self.hidden.contains(owner)));
        shown
    }

    fn reached(
        &self,
        graph: &ObjectGraph,
        mut pending: Vec<NodeId>,
        leads_on: impl Fn(&Node) -> bool,
    ) -> HashSet<NodeId> {
        let mut reached = HashSet::new();
        while let Some(id) = pending.pop() {
            if !self.hidden.contains(&id) && reached.insert(id) {
                pending.extend(graph.node(id).into_iter().filter(|node| leads_on(node)).flat_map(Node::targets));
            }
        }
        reached
    }
}

/// A graph without some cards. A field that led to one now names it, and such elements and variables are only counted.
pub fn without(graph: &ObjectGraph, gone: &HashMap<NodeId, String>) -> ObjectGraph {
    let mut nodes: Vec<Node> = graph.nodes.iter().filter(|node| !gone.contains_key(&node.id)).cloned().collect();
    for node in &mut nodes {
        let (count, keeps_all) =
            (node.references.len(), matches!(node.kind, NodeKind::NamedObject | NodeKind::Instance));
        node.references.retain_mut(|reference| {
            let Some(title) = reference.target.node().and_then(|target| gone.get(&target)) else { return true };
            reference.target = Target::Text(title.clone());
            keeps_all
        });
        node.left_out += count - node.references.len();
    }
    ObjectGraph { nodes, ..*graph }
}
