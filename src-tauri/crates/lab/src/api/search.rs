use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The service through which the lab searches the web. It never holds a key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct SearchProvider {
    pub service: SearchKind,
    pub address: String,
    pub key_in_keyring: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum SearchKind {
    Searxng,
    Brave,
}

#[derive(Clone, Deserialize, JsonSchema, TS)]
pub struct NewSearchProvider {
    pub service: SearchKind,
    pub address: String,
    /// Kept in the system's keyring, never in the lab. Null keeps the one that this address has.
    pub api_key: Option<String>,
}

/// All that a run will send to the search service.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct PlannedSearch {
    pub address: String,
    pub queries: Vec<String>,
}

/// What people could consult of one result.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct FoundPage {
    pub url: String,
    pub passages: u32,
    /// The first of them.
    pub excerpt: String,
    /// Why the page was not read, so that the passages are only the service's snippet.
    pub problem: Option<String>,
}
