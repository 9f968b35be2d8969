//! Measures of runs and crowds, and their charts. It reads turns and profiles, and knows neither models nor storage.

pub mod chart;
pub mod contrast;
mod measure;
#[cfg(test)]
mod testing;
pub mod variety;

pub use measure::Measure;
