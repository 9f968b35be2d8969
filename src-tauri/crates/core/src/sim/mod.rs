//! The forum: who reads what, and when.

mod attention;
mod board;
mod comments;
mod feed;
pub mod fork;
pub mod modes;
pub mod network;
mod scheduler;
mod state;
pub mod turn_order;

pub use board::Board;
pub use scheduler::{Pace, play};

#[cfg(test)]
mod reading_tests;
#[cfg(test)]
mod tests;
