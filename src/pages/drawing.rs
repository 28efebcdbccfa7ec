//! Keeps the live object diagram. It needs no session, so a front end may lay it out wherever it has the time.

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
    Tidy,
}

pub enum Order {
    /// Shows the world as it is now.
    Follow(ObjectGraph),
    Arrange(Arrangement),
}

impl Order {
    /// Whether it makes an earlier one needless.
    pub fn replaces(&self, earlier: &Self) -> bool {
        use Arrangement::{Drag, Tidy};
        match (self, earlier) {
            (Self::Arrange(Drag { node, .. }), Self::Arrange(Drag { node: other, .. })) => node == other,
            (Self::Follow(_), Self::Follow(_)) | (Self::Arrange(Tidy), Self::Arrange(Tidy)) => true,
            _ => false,
        }
    }
}

pub struct Drawing(Diagram);

impl Drawing {
    pub fn new(language: Language) -> Self {
        Self(Diagram::new(language))
    }

    /// Answers the picture that comes of some orders.
    pub fn obey(&mut self, orders: impl IntoIterator<Item = Order>) -> News {
        for order in orders {
            match order {
                Order::Follow(graph) => self.0.update(graph),
                Order::Arrange(Arrangement::Drag { node, x, y }) => self.0.drag(NodeId(node), x, y),
                Order::Arrange(Arrangement::Tidy) => self.0.tidy(),
            }
        }
        News::Objects(self.0.svg())
    }
}
