use kith_core::{
    base::ids::{PersonId, RunId},
    persona::profile::Profile,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::RunOptions;

#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct MemoryQuery {
    pub person: PersonId,
    /// The memories that this run sees, as they were when it began. Null gives those that a new run could recall.
    pub run: Option<RunId>,
    /// Words that a memory must all hold.
    pub search: String,
    pub limit: u32,
}

/// What people can consult in a folder.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct FolderContents {
    pub files: Vec<FolderFile>,
    /// One message for each file that was left out, or read only in part.
    pub problems: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct FolderFile {
    /// Its path within the folder.
    pub file: String,
    pub passages: u32,
    #[serde(skip)]
    #[ts(skip)]
    pub(crate) document: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Scenarios {
    pub scenarios: Vec<Scenario>,
    /// What had to be repaired to read them.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Scenario {
    pub people: Vec<Profile>,
    pub options: RunOptions,
}
