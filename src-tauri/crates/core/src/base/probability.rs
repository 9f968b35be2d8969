use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A number from 0 to 1, kept to four decimals.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema, TS)]
pub struct Probability(f64);

impl Probability {
    pub const EVEN: Self = Self(0.5);

    /// Clamps. What is not a number counts as no knowledge.
    pub fn new(value: f64) -> Self {
        if value.is_nan() { Self::EVEN } else { Self(rounded(value.clamp(0.0, 1.0))) }
    }

    pub fn from_log_odds(log_odds: f64) -> Self {
        Self::new(Self::exact(log_odds))
    }

    /// The chance that has these log-odds, unrounded, so that near ones stay in their order.
    #[inline]
    pub fn exact(log_odds: f64) -> f64 {
        1.0 / (1.0 + (-log_odds).exp())
    }

    pub fn get(self) -> f64 {
        self.0
    }

    /// From -1 for certainly not to 1 for certainly.
    pub fn lean(self) -> f64 {
        2.0 * self.0 - 1.0
    }
}

/// To four decimals, and never a negative zero.
pub fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}
