//! Runs language models and encoders. It knows tokens and messages, and nothing about people.

pub mod adapter;
pub mod architecture;
pub mod checksum;
pub mod decoder;
pub mod device;
pub mod embedder;
pub mod encoder;
mod error;
mod http;
pub mod hub;
mod json;
mod lend;
pub mod local;
pub mod model_files;
pub mod nli;
pub mod remote;
mod sampling;
mod schedule;
mod served;
pub mod text;
pub mod training;
pub mod web;
pub mod weights;

pub use error::{EngineError, Result};

/// Hears how many bytes of how many are done, and answers whether to go on.
pub type OnProgress<'a> = &'a (dyn Fn(u64, u64) -> bool + Sync);
