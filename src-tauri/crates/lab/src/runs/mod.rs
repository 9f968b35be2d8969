//! Planning, playing, reading and forking runs.

pub mod context;
pub mod example;
mod follows;
pub mod fork;
pub mod knowledge;
pub mod lines;
pub mod log;
pub mod network;
pub mod plan;
pub mod play;
mod posts;
mod rerun;
pub mod scenario;
pub mod sitting;
mod steer;
pub mod trial;
mod used_models;
