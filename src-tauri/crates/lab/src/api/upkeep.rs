use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Backup {
    pub file: PathBuf,
    pub bytes: u64,
}

/// What went with some people.
#[derive(Clone, Debug, Default, Serialize, JsonSchema, TS)]
pub struct Erased {
    /// They stay in their threads, without their words.
    pub turns: usize,
    pub memories: usize,
    pub imported_texts: usize,
    pub evaluations: usize,
    /// Those that were trained on their texts.
    pub adapters: Vec<String>,
}

/// One line of `kith doctor`.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Checked {
    pub part: CheckedPart,
    pub health: Health,
    /// What was found, and the remedy where one is needed.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum CheckedPart {
    Device,
    Model,
    Encoders,
    Disk,
    Lab,
    Index,
    People,
    Adapters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ok,
    /// Kith works, but there is something to know.
    Warning,
    Failed,
}
