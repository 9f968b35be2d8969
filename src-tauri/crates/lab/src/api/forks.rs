use kith_core::{base::ids::TurnId, record::fork::Change};
use kith_eval::contrast::Contrast;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::RunSummary;

#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct ForkOptions {
    /// The first turn that is played anew.
    pub turn: TurnId,
    pub change: Change,
    /// How many times the same turns are also played without the change and with a new seed. Null takes 3.
    pub controls: Option<u32>,
}

/// A branch beside the run that it left.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Comparison {
    pub original: RunSummary,
    pub branch: RunSummary,
    pub controls: Vec<RunSummary>,
    /// How many turns since the fork both runs have.
    pub turns: u32,
    /// How many controls have those turns too, and so measure the noise.
    pub controls_counted: u32,
    pub contrasts: Vec<Contrast>,
}
