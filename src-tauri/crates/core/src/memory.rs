//! What a person remembers, and which of it comes to mind.

use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    ids::{PersonId, RunId, TurnId},
    turn::Stance,
};

/// The long-term memories that one run may see.
pub trait LongTermMemory: Send + Sync {
    /// Up to `limit` of the person's memories, nearest in meaning first.
    fn nearest<'a>(
        &'a self,
        person: &'a PersonId,
        query: &'a [f32],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Candidate>, MemoryError>>;
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MemoryError(pub String);

/// An exchange, as its author will remember it.
#[derive(Clone, Debug, PartialEq)]
pub struct NewMemory {
    pub text: String,
    /// The opening post of the thread, shortened.
    pub topic: String,
    pub stance: Stance,
    pub embedding: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub text: String,
    /// None for a memory written in the profile.
    pub origin: Option<(RunId, TurnId)>,
    pub similarity: f64,
    /// How many memories the person has formed since. This logical clock keeps runs repeatable.
    pub age: u32,
}

/// A memory that went into a prompt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Recalled {
    pub kind: MemoryKind,
    pub text: String,
    /// Where the memory was formed; null for one written in the profile.
    pub run: Option<RunId>,
    pub turn: Option<TurnId>,
    /// Nearness in meaning to the message, up to 1; null for short-term memory.
    pub relevance: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MemoryKind {
    ShortTerm,
    LongTerm,
}

/// How many of a person's latest exchanges are always in mind.
pub const SHORT_TERM: usize = 2;
/// How many long-term memories a turn recalls at most.
pub const LONG_TERM: usize = 2;

/// Below this cosine a memory is about something else.
const MIN_SIMILARITY: f64 = 0.3;
const RECENCY_WEIGHT: f64 = 0.1;
const RECENCY_HALF_LIFE: f64 = 20.0;

/// The few candidates that come to mind: relevant ones, and of those the more recent.
pub fn select(mut candidates: Vec<Candidate>) -> Vec<Recalled> {
    let score = |candidate: &Candidate| {
        candidate.similarity + RECENCY_WEIGHT * 0.5_f64.powf(f64::from(candidate.age) / RECENCY_HALF_LIFE)
    };
    candidates.retain(|candidate| candidate.similarity >= MIN_SIMILARITY);
    candidates.sort_by(|a, b| score(b).total_cmp(&score(a)).then_with(|| a.text.cmp(&b.text)));
    let mut recalled: Vec<Recalled> = Vec::new();
    for candidate in candidates {
        if recalled.len() < LONG_TERM && recalled.iter().all(|other| other.text != candidate.text) {
            recalled.push(Recalled {
                kind: MemoryKind::LongTerm,
                text: candidate.text,
                run: candidate.origin.map(|(run, _)| run),
                turn: candidate.origin.map(|(_, turn)| turn),
                relevance: Some(crate::probability::rounded(candidate.similarity)),
            });
        }
    }
    recalled
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(candidates: &[(&str, f64, u32)], expected: &[&str]) {
        let candidates = candidates.iter().map(|&(text, similarity, age)| Candidate {
            text: text.into(),
            origin: None,
            similarity,
            age,
        });
        let texts: Vec<_> = select(candidates.collect()).into_iter().map(|memory| memory.text).collect();
        assert_eq!(texts, expected);
    }

    #[test]
    fn relevance_outweighs_recency_and_recency_breaks_near_ties() {
        check(&[("new", 0.4, 0), ("apt", 0.8, 500), ("old", 0.42, 100)], &["apt", "new"]);
    }

    #[test]
    fn unrelated_and_repeated_memories_stay_out() {
        check(&[("same", 0.9, 0), ("same", 0.9, 1), ("unrelated", 0.1, 0)], &["same"]);
    }
}
