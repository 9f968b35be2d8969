//! Documents that people can consult.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::ids::PersonId;

/// A folder or a web search as it was when the run began, and who may consult it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct KnowledgeSource {
    /// Or the address of the search service.
    pub folder: String,
    /// What was sent to the search service.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub query: Option<String>,
    /// Empty for everyone.
    pub people: Vec<PersonId>,
    pub documents: Vec<Document>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Document {
    /// Its number in the lab, which keeps a copy of its text.
    pub id: u32,
    /// Its path within the folder, or its URL.
    pub file: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Passage {
    pub file: String,
    /// From 1, in a PDF.
    pub page: Option<u32>,
    pub text: String,
    /// Nearness to the message, in meaning and in words, up to 1.
    pub relevance: f64,
}

/// Searches through the lab's search service, and who may consult what they find.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
#[schemars(deny_unknown_fields, extend("x-switch" = true))]
pub struct WebOptions {
    /// Empty searches for the start of each post.
    pub queries: Vec<String>,
    /// Empty for everyone.
    pub people: Vec<PersonId>,
}

impl WebOptions {
    /// What asks again for the searches among a run's sources.
    pub fn of(sources: &[KnowledgeSource]) -> Option<Self> {
        let people = sources.iter().find(|source| source.query.is_some())?.people.clone();
        Some(Self { queries: sources.iter().filter_map(|source| source.query.clone()).collect(), people })
    }
}

impl KnowledgeSource {
    pub fn is_open_to(&self, person: &PersonId) -> bool {
        self.people.is_empty() || self.people.contains(person)
    }
}
