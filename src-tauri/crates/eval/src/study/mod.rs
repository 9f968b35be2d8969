//! Blind rating by hand. A study knows where each item came from; a rater only ever gets a [`Deck`].

mod deck;
mod design;
mod results;

pub use deck::{Card, Deck, Mark, Sketch};
pub use design::{Design, DesignError};
use kith_core::{dataset::eval_sample::EvalSample, persona::profile::Profile};
pub use results::{Agreement, Outcome, RaterResult, Results};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::reply::Place;

/// The steps of a scale.
const SCALE: u32 = 10;
/// The lowest score of a reply that is worth learning from.
const LIKED: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum RatingTask {
    /// Score a reply on the judge's three aspects, and say whether it convinces.
    Score,
    /// Pick the better of two replies.
    Pair,
    /// Pick a reply's author from a line-up.
    LineUp,
    /// Tell a real reply from a simulated one.
    Real,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Query {
    Consistency,
    Relevance,
    Naturalness,
    /// Yes, or no.
    Convincing,
    /// The first reply, the second, or neither.
    Better,
    /// One of the people.
    Author,
    /// Real, or simulated.
    Real,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatingStudy {
    /// Tells its answer files from those of any other study, in any lab.
    pub key: String,
    pub name: String,
    pub task: RatingTask,
    pub groups: Vec<String>,
    pub people: Vec<Profile>,
    pub items: Vec<Item>,
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub purpose: Purpose,
    /// Indices of the study's people. In a line-up the first is the author.
    pub people: Vec<usize>,
    /// The message that is answered.
    pub post: String,
    /// The post that opened the thread, where the message is a reply under it.
    #[serde(default)]
    pub thread: Option<String>,
    pub replies: Vec<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Regular,
    /// A second showing of the item at this index.
    Repeat(usize),
    /// Its last reply was written for somebody else.
    Check,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    pub text: String,
    /// Its condition and its turn. None for a real person's text.
    pub source: Option<(usize, Place)>,
}

/// What a rater has said about one item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
pub struct Rating {
    /// For each of the task's queries, the index of the chosen option.
    pub choices: Vec<Option<u32>>,
    pub skipped: bool,
    pub note: String,
    /// The reply as it should have been.
    pub rewrite: String,
    /// In milliseconds since 1970. Of two ratings of one item by one rater, the later stands.
    pub saved: i64,
}

/// A rater with their ratings by item. Choices are in the study's order, not in that which the rater saw.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rater {
    pub name: String,
    /// A program gave some of the ratings.
    pub scripted: bool,
    pub ratings: std::collections::BTreeMap<usize, Rating>,
}

impl RatingTask {
    pub fn queries(self) -> &'static [Query] {
        match self {
            Self::Score => &[Query::Consistency, Query::Relevance, Query::Naturalness, Query::Convincing],
            Self::Pair => &[Query::Better],
            Self::LineUp => &[Query::Author],
            Self::Real => &[Query::Real],
        }
    }
}

impl Query {
    pub fn is_scale(self) -> bool {
        matches!(self, Self::Consistency | Self::Relevance | Self::Naturalness)
    }

    /// How many options it has on a card that shows so many people.
    pub fn options(self, people: usize) -> u32 {
        match self {
            Self::Consistency | Self::Relevance | Self::Naturalness => SCALE,
            Self::Convincing | Self::Real => 2,
            Self::Better => 3,
            Self::Author => people as u32,
        }
    }
}

impl Rating {
    /// None where it was skipped or left open.
    pub fn choice(&self, query: usize) -> Option<u32> {
        self.choices.get(query).copied().flatten().filter(|_| !self.skipped)
    }

    pub fn is_done(&self, task: RatingTask) -> bool {
        self.skipped || (0..task.queries().len()).all(|query| self.choice(query).is_some())
    }
}

impl RatingStudy {
    /// The item's reply at this index, as the item's person's.
    pub fn sample(&self, item: &Item, reply: usize) -> EvalSample {
        EvalSample {
            profile: self.people[item.people[0]].clone(),
            post: item.post.clone(),
            reply: item.replies[reply].text.clone(),
        }
    }

    /// Each simulated reply that a rater found convincing and scored highly throughout, or chose over another.
    pub fn liked<'a>(&'a self, rater: &'a Rater) -> impl Iterator<Item = EvalSample> + 'a {
        rater.ratings.iter().filter_map(|(item, rating)| {
            let item = self.items.get(*item).filter(|item| item.purpose == Purpose::Regular)?;
            let is_high = |query| rating.choice(query).is_some_and(|choice| choice + 1 >= LIKED);
            let reply = match self.task {
                RatingTask::Score => rating.choice(3).filter(|answer| *answer == 0 && (0..3).all(is_high))?,
                RatingTask::Pair => rating.choice(0)?,
                RatingTask::LineUp | RatingTask::Real => return None,
            } as usize;
            (reply < item.replies.len() && rating.rewrite.trim().is_empty()).then(|| self.sample(item, reply))
        })
    }

    /// Each reply that a rater rewrote, with the profile and the post that they saw.
    pub fn rewrites<'a>(&'a self, rater: &'a Rater) -> impl Iterator<Item = EvalSample> + 'a {
        let rewritten = rater.ratings.iter().filter(|(_, rating)| !rating.rewrite.trim().is_empty());
        rewritten.filter_map(|(item, rating)| {
            Some(EvalSample {
                reply: rating.rewrite.trim().to_owned(),
                ..self.sample(self.items.get(*item)?, 0)
            })
        })
    }
}

#[cfg(test)]
mod tests;
