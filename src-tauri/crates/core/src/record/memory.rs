//! Memories as the lab stores them, and as a turn records them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    base::ids::{MemoryId, PersonId, RunId, TurnId},
    persona::memory::MemoryContent,
};

/// What the models make of a memory's content.
#[derive(Clone, Debug, PartialEq)]
pub struct MemoryFeatures {
    /// From -1 to 1.
    pub sentiment: f64,
    /// From 0 to 1.
    pub importance: f64,
    pub embedding: Vec<f32>,
}

/// A memory as the user sees it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Memory {
    pub id: MemoryId,
    pub person: PersonId,
    /// Null for one that the user added.
    pub run: Option<RunId>,
    pub turn: Option<TurnId>,
    #[serde(flatten)]
    pub content: MemoryContent,
    /// From -1 to 1. Like the importance, it is null until a run has rated what the user wrote.
    pub sentiment: Option<f64>,
    /// From 0 to 1.
    pub importance: Option<f64>,
    /// It is in mind whatever the message.
    pub pinned: bool,
    /// Runs other than its own may recall it.
    pub carried: bool,
}

/// A memory that went into a prompt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Recalled {
    pub kind: MemoryKind,
    /// The memory's view.
    pub text: String,
    pub topic: String,
    /// Where the memory was formed; null for one that the user wrote.
    pub run: Option<RunId>,
    pub turn: Option<TurnId>,
    /// Nearness in meaning to the message, up to 1; null for the reply that the message answers.
    pub relevance: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum MemoryKind {
    ShortTerm,
    LongTerm,
    Pinned,
}
