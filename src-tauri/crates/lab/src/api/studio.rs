use kith_core::{
    base::ids::PersonId, persona::profile::Profile, record::turn::Action, studio::advice::Advice,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Variety;

/// Each profile reacts to the post alone, on the same seed. Nothing is recorded.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct Trial {
    pub profiles: Vec<Profile>,
    pub post: String,
    pub action: Option<Action>,
    /// Null draws one.
    pub seed: Option<u32>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Review {
    pub advice: Vec<Advice>,
    /// Above zero where contradictions and twins were not looked for, because their models would take this download.
    pub download_bytes: u64,
}

/// What a profile is drawn from.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum History {
    /// By their name in the lab, or the name that they were imported under.
    Author { collection: String, author: String },
    /// What a simulated person has written and liked in runs.
    Runs { person: PersonId },
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct PeopleMap {
    #[serde(flatten)]
    pub variety: Variety,
    /// The spread of the example people, who were written to differ.
    pub example_spread: f64,
    pub svg: String,
}
