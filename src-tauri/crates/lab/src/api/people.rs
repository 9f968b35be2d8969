use kith_core::{
    base::{ids::PersonId, language::Language},
    persona::profile::Profile,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Person {
    pub id: PersonId,
    pub profile: Profile,
    /// A digest of the file. A save names the revision that it replaces, so an edit made outside Kith
    /// is never overwritten.
    pub revision: String,
    pub file: String,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema, TS)]
pub struct People {
    pub people: Vec<Person>,
    /// One message for each file that could not be read, or was read only with a repair.
    pub problems: Vec<String>,
}

/// A state that a person's file has had.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Version {
    /// From 1 for the oldest.
    pub number: u32,
    pub saved: String,
    pub cause: Cause,
    pub profile: Profile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "VersionCause")]
#[ts(rename = "VersionCause")]
pub enum Cause {
    Created,
    Saved,
    /// The editor saved it. A minute of such saves makes one version, unless one of them deletes something.
    Autosaved,
    /// The file was written outside Kith.
    Outside,
}

/// Text from the editor's JSON view, as Kith understands it.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Parsed {
    pub profile: Profile,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema, TS)]
pub struct Added {
    pub people: Vec<Person>,
    /// How many more the lab had already, as they are or as they once were.
    pub known: u32,
    /// Of both kinds, for a panel.
    pub ids: Vec<PersonId>,
    /// Each id that was somebody else's already, and the one that the newcomer got instead.
    pub renamed: Vec<(PersonId, PersonId)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    /// One JSON list.
    Kith,
    /// One table, with a column for each attribute.
    Csv,
    /// One JSON list, for OASIS's Reddit.
    Oasis,
    /// One CSV table.
    OasisTwitter,
    /// A JSON file for each person.
    Card,
    /// A PNG file for each person.
    CardPng,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct PoolPost {
    pub id: String,
    pub topic: Topic,
    pub language: Language,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    News,
    Entertainment,
    Technology,
    DailyLife,
}
