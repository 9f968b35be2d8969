//! The ways in which an agent fails.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum FailureMode {
    Forgetting,
    AssistantVoice,
    Blandness,
    Provocation,
    AtOdds,
    Contradiction,
}

impl FailureMode {
    pub const ALL: [Self; 6] = [
        Self::Forgetting,
        Self::AssistantVoice,
        Self::Blandness,
        Self::Provocation,
        Self::AtOdds,
        Self::Contradiction,
    ];
}
