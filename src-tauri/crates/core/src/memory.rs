//! What a person remembers, and which of it comes to mind.

use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    ids::{MemoryId, PersonId, RunId, TurnId},
    probability::rounded,
    turn::Stance,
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

/// What is remembered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Gist {
    /// The post that it was about, shortened. Empty for a fact of the person's life.
    pub topic: String,
    /// What the person said, or else thought; or the fact.
    pub view: String,
    /// Toward the topic.
    pub stance: Option<Stance>,
}

/// What the models make of a gist.
#[derive(Clone, Debug, PartialEq)]
pub struct Impression {
    /// From -1 to 1.
    pub sentiment: f64,
    /// From 0 to 1.
    pub importance: f64,
    pub embedding: Vec<f32>,
}

/// A memory as the user sees it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Memory {
    pub id: MemoryId,
    pub person: PersonId,
    /// Null for one that the user added.
    pub run: Option<RunId>,
    pub turn: Option<TurnId>,
    #[serde(flatten)]
    pub gist: Gist,
    /// From -1 to 1. Like the importance, it is null until a run has rated what the user wrote.
    pub sentiment: Option<f64>,
    /// From 0 to 1.
    pub importance: Option<f64>,
    /// It is in mind whatever the message.
    pub pinned: bool,
    /// Runs other than its own may recall it.
    pub carried: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// None for a memory that the user wrote.
    pub origin: Option<(RunId, TurnId)>,
    pub gist: Gist,
    pub similarity: f64,
    pub importance: f64,
    pub pinned: bool,
    /// How many memories the person has formed since. This logical clock keeps runs repeatable.
    pub age: u32,
}

/// A memory that went into a prompt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MemoryKind {
    ShortTerm,
    LongTerm,
    Pinned,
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

impl Gist {
    /// The text that is embedded.
    pub fn searchable(&self) -> String {
        format!("{} {}", self.view, self.topic).trim().to_owned()
    }
}

impl Candidate {
    fn score(&self) -> f64 {
        self.similarity
            + IMPORTANCE_WEIGHT * self.importance
            + RECENCY_WEIGHT * 0.5_f64.powf(f64::from(self.age) / RECENCY_HALF_LIFE)
    }
}

/// The few candidates that come to mind: pinned ones, then the best of the relevant ones.
pub fn select(mut candidates: Vec<Candidate>) -> Vec<Recalled> {
    candidates.sort_by(|a, b| b.score().total_cmp(&a.score()).then_with(|| a.gist.view.cmp(&b.gist.view)));
    let (pinned, mut rest): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|candidate| candidate.pinned);
    rest.retain(|candidate| candidate.similarity >= MIN_SIMILARITY);
    let floor = rest.first().map_or(0.0, Candidate::score) - MAX_LAG;
    rest.retain(|candidate| candidate.score() >= floor);
    let mut recalled: Vec<Recalled> = Vec::new();
    for (kind, candidates) in [(MemoryKind::Pinned, pinned), (MemoryKind::LongTerm, rest)] {
        let most = recalled.len() + LONG_TERM;
        for Candidate { gist, origin, similarity, .. } in candidates {
            if recalled.len() < most && recalled.iter().all(|other| other.text != gist.view) {
                let (run, turn) = origin.unzip();
                let relevance = Some(rounded(similarity));
                recalled.push(Recalled { kind, text: gist.view, topic: gist.topic, run, turn, relevance });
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
            gist: Gist { view: view.into(), ..Gist::default() },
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
