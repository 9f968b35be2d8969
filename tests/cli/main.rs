//! The command line from outside, on the real SmolLM2-135M, which is downloaded on first use.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a test's helpers fail as the test does"
)]

mod agents;
mod awkward;
mod bad_input;
mod endpoint;
mod erasing;
mod evaluate;
mod forks;
mod forum;
mod import;
mod judge;
mod kills;
mod labs;
mod losses;
mod memories;
mod models;
mod network;
mod predict;
mod repeatability;
mod research;
mod runs;
mod serve;
#[expect(dead_code, reason = "the engine's tests use the rest")]
#[path = "../../src-tauri/crates/engine/tests/engine/support/server.rs"]
mod server;
mod stand_in;
mod steering;
mod studio;
mod support;
mod train;
mod web;
