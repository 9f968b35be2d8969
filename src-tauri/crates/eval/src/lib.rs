//! Measures of runs, replies and crowds, and their charts. It reaches models through `core`'s traits, and knows no storage.

pub mod backtest;
pub mod calibration;
pub mod chart;
pub mod contrast;
pub mod diagnosis;
pub mod evaluation;
pub mod glossary;
pub mod judge;
mod measure;
pub mod metrics;
pub mod network;
pub mod raking;
pub mod reply;
pub mod report;
pub mod stats;
pub mod study;
mod style_markers;
#[cfg(test)]
mod testing;
pub mod tuning;
pub mod variety;

pub use measure::Measure;
