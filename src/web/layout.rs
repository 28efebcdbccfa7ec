//! Lays the live diagram out on a thread of its own, so that neither the prompt nor a game waits for it.

use std::io;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use super::feed::Feed;
use super::locked;
use crate::diagnostic::Language;
use crate::pages::{Drawing, Order};

/// Past this many, what a page asks is dropped.
const MAX_ORDERS: usize = 256;

pub struct LayoutThread {
    /// What has been asked since the last picture.
    orders: Arc<Mutex<Vec<Order>>>,
    bell: mpsc::SyncSender<()>,
}

impl LayoutThread {
    pub fn start(feed: Arc<Feed>, language: Language) -> io::Result<Self> {
        let (bell, rings) = mpsc::sync_channel(1);
        let layout = Self { orders: Arc::default(), bell };
        let orders = Arc::clone(&layout.orders);
        thread::Builder::new().name("diagram".into()).spawn(move || {
            let mut drawing = Drawing::new(language);
            for () in rings {
                let orders = std::mem::take(&mut *locked(&orders));
                feed.publish(drawing.obey(orders));
            }
        })?;
        Ok(layout)
    }

    pub fn order(&self, order: Order) {
        let mut orders = locked(&self.orders);
        orders.retain(|earlier| !order.replaces(earlier));
        if orders.len() < MAX_ORDERS || !matches!(order, Order::Arrange(_)) {
            orders.push(order);
        }
        // If the bell has rung already, this order goes with those.
        let _ = self.bell.try_send(());
    }
}
