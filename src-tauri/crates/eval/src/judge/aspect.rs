//! What the judge scores, and how much each counts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS,
)]
#[serde(rename_all = "snake_case")]
pub enum Aspect {
    /// With the profile.
    Consistency,
    /// To the post.
    Relevance,
    Naturalness,
}

impl Aspect {
    pub const ALL: [Self; 3] = [Self::Consistency, Self::Relevance, Self::Naturalness];
}
