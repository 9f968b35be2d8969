//! The wording, in one language, that the questionnaire and crowds are made from.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::item::Item;

#[derive(Clone, Debug, Deserialize)]
pub struct Stock {
    pub issues: Vec<Issue>,
    /// From strong disagreement to strong agreement.
    pub scale: [String; 5],
    /// The questionnaire's items on behaviour.
    pub habits: Vec<Item>,
    /// For each argument style.
    pub conflict_principles: BTreeMap<String, String>,
    pub given_names: Vec<String>,
    pub family_names: Vec<String>,
    pub regions: Vec<String>,
    pub student: String,
    pub retired: String,
    pub occupations: Vec<String>,
    pub interests: Vec<String>,
}

/// A question on which people split, as the value that each side holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Issue {
    pub pro: String,
    pub con: String,
    /// The share of a crowd that holds `pro`, from 0 to 1.
    #[serde(default = "half")]
    pub share: f64,
}

fn half() -> f64 {
    0.5
}
