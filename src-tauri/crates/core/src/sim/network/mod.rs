//! A network in place of the forum: people follow each other, and each sees only their own feed.
//!
//! All that a round's turns do reaches the others when the round ends. Nothing here reads all the people for one turn.

mod feeds;
pub mod generate;
mod platform;
mod society;
mod ties;

pub(super) use society::Society;

#[cfg(test)]
mod tests;
