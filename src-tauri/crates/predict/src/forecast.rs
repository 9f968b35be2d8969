//! What is predicted for one person and one post.

use std::collections::BTreeMap;

use kith_core::persona::history::HistoryEvidence;

use crate::evidence::EvidenceKind;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// In log-odds of agreeing rather than disagreeing. They add up.
    pub clues: BTreeMap<EvidenceKind, f64>,
    /// The chance of taking no side.
    pub passes: f64,
    /// How many votes and texts of theirs it rests on.
    pub history: u32,
    /// Where they stand on the main axis of opinion.
    pub position: f64,
    pub precedents: Vec<Precedent>,
}

/// An earlier text that bears on a post, and what the person made of it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema, ts_rs::TS)]
pub struct Precedent {
    pub text: String,
    pub agreed: bool,
    /// They wrote it.
    pub is_own: bool,
    /// Above zero where the post bears it out, and below where it contradicts it. Null where inference was not asked.
    pub verdict: Option<f64>,
}

impl Forecast {
    pub fn log_odds(&self) -> f64 {
        self.clues.values().sum()
    }

    pub fn learnt(&self) -> HistoryEvidence {
        HistoryEvidence { log_odds: self.log_odds(), history: self.history }
    }
}
