//! A question of the questionnaire, and its answers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use ts_rs::TS;

use crate::persona::profile::Value;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
#[schemars(rename = "QuestionnaireItem")]
#[ts(rename = "QuestionnaireItem")]
pub struct Item {
    pub text: String,
    /// It asks how far the person agrees, rather than how they behave.
    #[serde(default)]
    pub is_statement: bool,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
#[schemars(rename = "QuestionnaireAnswer")]
#[ts(rename = "QuestionnaireAnswer")]
pub struct Answer {
    pub text: String,
    #[serde(skip_serializing)]
    #[ts(skip)]
    pub(super) value: Option<Value>,
    /// Fields of a profile's behaviour.
    #[serde(default, skip_serializing)]
    #[ts(skip)]
    pub(super) traits: Map<String, Json>,
}
