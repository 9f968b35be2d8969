use kith_core::base::ids::PersonId;
pub use kith_eval::raking::Target;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
pub struct Membership {
    pub people: Vec<PersonId>,
    /// Without any, everybody counts the same.
    pub targets: Vec<Target>,
}

/// A named set of the lab's people.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Panel {
    pub name: String,
    pub people: Vec<PersonId>,
    /// Members whose files are gone. They count again once those are back.
    pub missing: Vec<PersonId>,
    pub targets: Vec<Target>,
    /// One for each of its people, with a mean of 1.
    pub weights: Vec<f64>,
    /// How many people of equal weight would tell as much.
    pub effective_size: f64,
    pub make_up: Vec<GroupShare>,
    /// Why its targets can no longer be met. Until that is mended, it cannot be asked.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct GroupShare {
    pub by: String,
    pub group: String,
    pub people: u32,
    pub share: f64,
    pub weighted_share: f64,
}
