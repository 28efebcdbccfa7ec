//! Lays the live diagram out on a thread of its own, so that neither the prompt nor a game waits for it.

use std::io;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use indexmap::IndexMap;

use super::feed::{Feed, Topic};
use super::locked;
use crate::diagnostic::Language;
use crate::diagram::Diagram;
use crate::engine::graph::{MAX_NODES, NodeId, ObjectGraph};

pub struct Drafting {
    orders: Arc<Mutex<Orders>>,
    bell: mpsc::SyncSender<()>,
}

/// What has been asked since the last picture. A later order replaces an earlier one of its kind.
#[derive(Default)]
pub struct Orders {
    pub graph: Option<ObjectGraph>,
    pub tidy: bool,
    drags: IndexMap<NodeId, (f64, f64)>,
}

impl Orders {
    pub fn drag(&mut self, node: NodeId, x: f64, y: f64) {
        if self.drags.len() <= MAX_NODES {
            self.drags.insert(node, (x, y));
        }
    }
}

impl Drafting {
    pub fn start(feed: Arc<Feed>, language: Language) -> io::Result<Self> {
        let (bell, rings) = mpsc::sync_channel(1);
        let drafting = Self { orders: Arc::default(), bell };
        let orders = Arc::clone(&drafting.orders);
        thread::Builder::new().name("diagram".into()).spawn(move || {
            let mut diagram = Diagram::new(language);
            for () in rings {
                let Orders { graph, tidy, drags } = std::mem::take(&mut *locked(&orders));
                drags.into_iter().for_each(|(node, (x, y))| diagram.drag(node, x, y));
                if let Some(graph) = graph {
                    diagram.update(graph);
                }
                if tidy {
                    diagram.tidy();
                }
                feed.publish(Topic::Objects, diagram.svg());
            }
        })?;
        Ok(drafting)
    }

    pub fn order(&self, change: impl FnOnce(&mut Orders)) {
        change(&mut locked(&self.orders));
        // If the bell has rung already, these orders go with those.
        let _ = self.bell.try_send(());
    }
}
