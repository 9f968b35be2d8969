//! Finds the long-term memories that bear on a message.

use futures::future::BoxFuture;

use crate::{
    base::{
        ids::{PersonId, RunId, TurnId},
        probability::rounded,
    },
    persona::memory::MemoryContent,
    record::memory::{MemoryKind, Recalled},
};

/// The long-term memories that one run may see.
pub trait LongTermMemory: Send + Sync {
    /// Up to `limit` of the person's memories that are nearest in meaning, and the pinned ones.
    fn nearest<'a>(
        &'a self,
        person: &'a PersonId,
        query: &'a [f32],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Candidate>, MemoryError>>;
}

pub trait VectorSearch: Send + Sync {
    /// For each query, the indices of up to `limit` of the unit vectors that are nearest to it.
    fn nearest_among<'a>(
        &'a self,
        vectors: &'a [&'a [f32]],
        queries: &'a [Vec<f32>],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Vec<usize>>, MemoryError>>;
}

/// For a person who has their profile and nothing else.
pub struct NoMemory;

impl LongTermMemory for NoMemory {
    fn nearest<'a>(
        &'a self,
        _: &'a PersonId,
        _: &'a [f32],
        _: usize,
    ) -> BoxFuture<'a, Result<Vec<Candidate>, MemoryError>> {
        Box::pin(async { Ok(Vec::new()) })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MemoryError(pub String);

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// None for a memory that the user wrote.
    pub origin: Option<(RunId, TurnId)>,
    pub content: MemoryContent,
    pub similarity: f64,
    pub importance: f64,
    pub pinned: bool,
    /// How many memories the person has formed since. This logical clock keeps runs repeatable.
    pub age: u32,
}

/// How many long-term memories a turn recalls at most, and how many pinned ones besides.
pub const LONG_TERM: usize = 3;
/// An author chose to write it down.
pub const PROFILE_IMPORTANCE: f64 = 0.8;

/// Below this cosine a memory is about something else.
const MIN_SIMILARITY: f64 = 0.25;
const IMPORTANCE_WEIGHT: f64 = 0.25;
const RECENCY_WEIGHT: f64 = 0.05;
const RECENCY_HALF_LIFE: f64 = 20.0;
/// A memory this far behind the best would only distract from it.
const MAX_LAG: f64 = 0.25;

impl Candidate {
    fn score(&self) -> f64 {
        self.similarity
            + IMPORTANCE_WEIGHT * self.importance
            + RECENCY_WEIGHT * 0.5_f64.powf(f64::from(self.age) / RECENCY_HALF_LIFE)
    }
}

/// The few candidates that come to mind: pinned ones, then the best of the relevant ones.
pub fn select(mut candidates: Vec<Candidate>) -> Vec<Recalled> {
    candidates
        .sort_by(|a, b| b.score().total_cmp(&a.score()).then_with(|| a.content.view.cmp(&b.content.view)));
    let (pinned, mut rest): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|candidate| candidate.pinned);
    rest.retain(|candidate| candidate.similarity >= MIN_SIMILARITY);
    let floor = rest.first().map_or(0.0, Candidate::score) - MAX_LAG;
    rest.retain(|candidate| candidate.score() >= floor);
    let mut recalled: Vec<Recalled> = Vec::new();
    for (kind, candidates) in [(MemoryKind::Pinned, pinned), (MemoryKind::LongTerm, rest)] {
        let most = recalled.len() + LONG_TERM;
        for Candidate { content, origin, similarity, .. } in candidates {
            if recalled.len() < most && recalled.iter().all(|other| other.text != content.view) {
                let (run, turn) = origin.unzip();
                let relevance = Some(rounded(similarity));
                recalled.push(Recalled {
                    kind,
                    text: content.view,
                    topic: content.topic,
                    run,
                    turn,
                    relevance,
                });
            }
        }
    }
    recalled
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each candidate is its view, similarity, importance and age. A view in capitals is pinned.
    fn check(candidates: &[(&str, f64, f64, u32)], expected: &[&str]) {
        let candidates = candidates.iter().map(|&(view, similarity, importance, age)| Candidate {
            origin: None,
            content: MemoryContent { view: view.into(), ..MemoryContent::default() },
            similarity,
            importance,
            pinned: view == view.to_uppercase(),
            age,
        });
        let texts: Vec<_> = select(candidates.collect()).into_iter().map(|memory| memory.text).collect();
        assert_eq!(texts, expected);
    }

    #[test]
    fn relevance_leads_and_importance_and_recency_break_near_ties() {
        check(&[("new", 0.3, 1.0, 0), ("apt", 0.9, 0.0, 500)], &["apt"]);
        check(&[("old", 0.42, 0.5, 100), ("new", 0.4, 0.5, 0)], &["new", "old"]);
        check(&[("trifle", 0.5, 0.1, 0), ("grave", 0.4, 0.9, 100)], &["grave", "trifle"]);
    }

    #[test]
    fn unrelated_and_repeated_memories_stay_out_unless_pinned() {
        check(&[("same", 0.9, 0.5, 0), ("same", 0.9, 0.5, 1), ("unrelated", 0.1, 1.0, 0)], &["same"]);
        check(&[("a", 0.9, 0.5, 0), ("b", 0.9, 0.5, 1), ("PINNED", 0.0, 0.0, 900)], &["PINNED", "a", "b"]);
    }
}
