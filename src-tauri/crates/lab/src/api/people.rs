use kith_core::{ids::PersonId, language::Language, profile::Profile};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Person {
    pub id: PersonId,
    pub profile: Profile,
    /// A digest of the file. A save names the revision that it replaces, so an edit made outside Kith
    /// is never overwritten.
    pub revision: String,
    pub file: String,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct People {
    pub people: Vec<Person>,
    /// One message for each file that could not be read, or was read only with a repair.
    pub problems: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PoolPost {
    pub id: String,
    pub topic: Topic,
    pub language: Language,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    News,
    Entertainment,
    Technology,
    DailyLife,
}
