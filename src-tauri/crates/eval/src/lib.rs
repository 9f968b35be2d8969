//! Measures of runs, and their charts. It reads turns, and knows neither models nor storage.

pub mod chart;
pub mod contrast;
mod measure;
#[cfg(test)]
mod testing;

pub use measure::Measure;
