//! People, prompts, the agent's cycle and the forum's scheduler.
//!
//! This crate does no I/O. Models and memory reach it through the traits in [`model`] and [`memory`].

pub mod agent;
pub mod check;
pub mod decision;
pub mod forum;
pub mod ids;
pub mod language;
pub mod memory;
pub mod model;
pub mod mood;
pub mod probability;
pub mod profile;
pub mod prompt;
pub mod run;
pub mod scene;
pub mod seed;
pub mod turn;

#[cfg(test)]
mod testing;
