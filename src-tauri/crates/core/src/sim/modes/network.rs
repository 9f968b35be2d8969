//! People follow each other, and see only their own feeds. `sim::network` says who reads what.

use super::ForumMode;
use crate::record::run::Order;

pub struct Network;

impl ForumMode for Network {
    fn fixed_order(&self) -> Option<Order> {
        Some(Order::Simultaneous)
    }

    fn ranks_posts(&self) -> bool {
        true
    }

    fn has_network(&self) -> bool {
        true
    }
}
