//! The engine through its public interface: real models, tiny random ones, and servers on loopback.
//!
//! The real models are downloaded on first use. The tests under `peer::` compare Kith with llama.cpp and
//! run with `-- --ignored peer::`, and `scripts/compare_gpu.py` runs those under `gpu::`.
//! `-- --nocapture` prints each measured difference.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a test's helpers fail as the test does"
)]

mod adapters;
mod architectures;
mod decoding;
mod downloads;
mod encoders;
mod endpoint;
mod endpoint_faults;
mod gpu;
mod peer;
mod providers;
mod real_models;
mod refusals;
mod repeatability;
mod support;
mod training;
