//! Documents that people can consult.

use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ids::PersonId, memory::MemoryError};

/// The documents that one run may see.
pub trait Library: Send + Sync {
    /// Up to `limit` passages from the person's shelves, nearest in meaning first.
    fn consult<'a>(
        &'a self,
        person: &'a PersonId,
        query: &'a [f32],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Passage>, MemoryError>>;
}

/// A folder as it was when the run began, and who may consult it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Shelf {
    pub folder: String,
    /// Empty for everyone.
    pub people: Vec<PersonId>,
    pub documents: Vec<Document>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Document {
    /// Its number in the lab, which keeps a copy of its text.
    pub id: u32,
    /// Its path within the folder.
    pub file: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Passage {
    pub file: String,
    /// From 1, in a PDF.
    pub page: Option<u32>,
    pub text: String,
    /// Nearness in meaning to the message, up to 1.
    pub relevance: f64,
}

/// How many passages a turn reads at most.
pub const PASSAGES: usize = 2;
/// Below this cosine a passage is about something else.
const MIN_RELEVANCE: f64 = 0.35;
/// A passage this far behind the best would only distract from it.
const MAX_LAG: f64 = 0.1;

impl Shelf {
    pub fn is_open_to(&self, person: &PersonId) -> bool {
        self.people.is_empty() || self.people.contains(person)
    }
}

/// Those of the nearest passages that are worth reading.
pub fn select(mut nearest: Vec<Passage>) -> Vec<Passage> {
    let best = nearest.first().map_or(0.0, |passage| passage.relevance);
    nearest.retain(|passage| passage.relevance >= MIN_RELEVANCE.max(best - MAX_LAG));
    nearest
}
