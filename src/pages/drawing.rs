//! Keeps the live object diagram. It needs no session, so a front end may lay it out wherever it has the time.

use std::mem::discriminant;

use serde::Deserialize;

use super::News;
use crate::diagnostic::Language;
use crate::diagram::Diagram;
use crate::engine::graph::{NodeId, ObjectGraph};

/// What a page can do to the diagram.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Arrangement {
    Drag { node: u64, x: f64, y: f64 },
    Hide { node: u64 },
    Focus { node: u64 },
    Reveal,
    Tidy,
}

pub enum Order {
    /// Shows the world as it is now. `unseen` is what the classroom has yet to show.
    Follow {
        graph: ObjectGraph,
        unseen: ObjectGraph,
        is_after_entry: bool,
    },
    /// The next graph will be of a fresh world.
    LeaveWorld,
    Arrange(Arrangement),
}

impl Order {
    /// Whether it makes an earlier one needless.
    pub fn replaces(&self, earlier: &Self) -> bool {
        use Arrangement::Drag;
        match (self, earlier) {
            (Self::Arrange(Drag { node, .. }), Self::Arrange(Drag { node: other, .. })) => node == other,
            (Self::Arrange(this), Self::Arrange(other)) => this == other,
            _ => discriminant(self) == discriminant(earlier),
        }
    }
}

pub struct Drawing {
    diagram: Diagram,
    entries: u32,
    layouts: u32,
}

impl Drawing {
    pub fn new(language: Language) -> Self {
        Self { diagram: Diagram::new(language), entries: 0, layouts: 0 }
    }

    /// Answers the picture that comes of some orders.
    pub fn obey(&mut self, orders: impl IntoIterator<Item = Order>) -> News {
        for order in orders {
            match order {
                Order::Follow { graph, unseen, is_after_entry } => {
                    self.diagram.update(graph, unseen);
                    self.entries += u32::from(is_after_entry);
                }
                Order::LeaveWorld => self.diagram.leave_world(),
                Order::Arrange(arrangement) => self.arrange(&arrangement),
            }
        }
        let Self { diagram, entries, layouts } = self;
        News::Objects { svg: diagram.svg(), hidden: diagram.hidden(), entries: *entries, layouts: *layouts }
    }

    fn arrange(&mut self, arrangement: &Arrangement) {
        match *arrangement {
            Arrangement::Drag { node, x, y } => return self.diagram.drag(NodeId(node), x, y),
            Arrangement::Hide { node } => return self.diagram.hide(NodeId(node)),
            Arrangement::Focus { node } => self.diagram.focus(NodeId(node)),
            Arrangement::Reveal => self.diagram.reveal(),
            Arrangement::Tidy => self.diagram.tidy(),
        }
        self.layouts += 1;
    }
}
