//! The newest from those whom the person follows.

use super::ranking::Feed;
use crate::sim::{network::platform::Published, turn_order::Slot};

pub struct Chronological;

impl Feed for Chronological {
    fn score(&self, _: &Published, _: Slot, age: u32) -> f64 {
        -f64::from(age)
    }
}
