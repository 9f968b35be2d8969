//! What speaks for a person's agreeing with a post, as numbers that are each about in log-odds.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    correlated::Correlated,
    factors::{Factors, Lean},
    inference::Inferred,
    logit,
    matrix::{Matrix, Neighbours},
    texts::Relative,
};

/// A kind of evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum EvidenceKind {
    /// How everybody took the post, or posts like it.
    Popularity,
    /// How readily the person agrees with anything.
    Habit,
    /// How similar people took the post.
    Neighbours,
    /// Where the person and the post stand on the axes of opinion, by its votes.
    LowRank,
    /// How the person took the posts that people take as they do this one.
    Correlated,
    /// How the person took, or wrote, texts like it.
    Similar,
    /// Where the post stands on those axes, by its meaning and wording.
    Axes,
    /// Where it stands, by which divisive posts it bears out or contradicts.
    Inference,
}

/// Each number's kind, and the weight that it has until the history shows better.
pub const FOR_KNOWN: [(EvidenceKind, f64); 10] = [
    (EvidenceKind::Popularity, 0.6),
    (EvidenceKind::Popularity, 0.4),
    (EvidenceKind::Habit, 0.55),
    (EvidenceKind::LowRank, 0.55),
    (EvidenceKind::Correlated, 0.45),
    (EvidenceKind::Neighbours, 0.1),
    (EvidenceKind::Similar, 0.2),
    (EvidenceKind::Similar, 0.2),
    (EvidenceKind::Axes, 0.3),
    (EvidenceKind::Axes, 0.3),
];
/// These only tell people apart. How popular a new post is has a fit of its own.
pub const FOR_NEW: [(EvidenceKind, f64); 7] = [
    (EvidenceKind::Habit, 0.8),
    (EvidenceKind::Similar, 0.15),
    (EvidenceKind::Similar, 0.15),
    (EvidenceKind::Axes, 0.3),
    (EvidenceKind::Axes, 0.3),
    (EvidenceKind::Inference, 1.2),
    (EvidenceKind::Inference, 0.2),
];

/// Once a post has this many votes, they count as much as its text.
const VOTES_LIKE_TEXT: f64 = 10.0;
/// Likeness to a few dozen posts is mostly chance, and so few cannot show that to the fit. With this many, it counts half.
const POSTS_FOR_LIKENESS: f64 = 100.0;
/// Turns a difference in chance into about one in log-odds.
const TO_LOG_ODDS: f64 = 4.0;

/// All that some votes say.
pub struct FeatureReader<'a> {
    pub matrix: &'a Matrix,
    pub factors: &'a Factors,
    /// For each cell, how far it is from what habit and popularity would have it.
    surprises: HashMap<(usize, usize), f64>,
    /// How much likeness to these posts counts for a new one, from 0 to 1.
    likeness_counts: f64,
}

/// What a post's text says of it.
pub struct Reading<'a> {
    post: usize,
    relatives: &'a [Relative],
    by_meaning: Lean,
    by_wording: Lean,
    /// How much more than usual posts like it appealed.
    pub appeal: f64,
    pub inferred: Inferred,
}

impl<'a> FeatureReader<'a> {
    pub fn new(matrix: &'a Matrix, factors: &'a Factors) -> Self {
        let expected = |person, post| crate::sigmoid(factors.habit(person) + factors.appeal(post));
        let surprises = matrix.cells.iter().map(|cell| {
            ((cell.person, cell.post), cell.weight() * (cell.value - expected(cell.person, cell.post)))
        });
        let posts = matrix.by_post.iter().filter(|cells| !cells.is_empty()).count() as f64;
        let likeness_counts = posts / (posts + POSTS_FOR_LIKENESS);
        Self { matrix, factors, surprises: surprises.collect(), likeness_counts }
    }

    pub fn read<'b>(&self, post: usize, relatives: &'b [Relative], inferred: Inferred) -> Reading<'b> {
        let lean = |weight: fn(&Relative) -> f64| {
            relatives.iter().map(|relative| self.factors.lean(relative.post) * weight(relative)).sum()
        };
        let appeal = relatives
            .iter()
            .map(|relative| {
                (self.factors.appeal(relative.post) - self.factors.usual)
                    * (relative.by_meaning + relative.by_wording)
                    / 2.0
            })
            .sum();
        Reading {
            post,
            relatives,
            by_meaning: lean(|relative| relative.by_meaning),
            by_wording: lean(|relative| relative.by_wording),
            appeal,
            inferred,
        }
    }

    /// What only posts with votes need.
    pub fn peers(&self) -> (Neighbours<'a>, Correlated) {
        (Neighbours::new(self.matrix), Correlated::fit(self.matrix))
    }

    /// In the order of [`FOR_KNOWN`].
    pub fn on_known(
        &self,
        person: usize,
        reading: &Reading,
        (neighbours, correlated): &(Neighbours, Correlated),
    ) -> Vec<f64> {
        let (factors, post) = (self.factors, reading.post);
        let position = factors.position(person);
        let (habit, by_axes) = (factors.habit(person), position.dot(factors.lean(post)));
        let text_counts = VOTES_LIKE_TEXT / (VOTES_LIKE_TEXT + self.matrix.by_post[post].len() as f64) * 2.0;
        let (popularity, [by_meaning, by_wording]) =
            (self.matrix.popularity[post], self.on_similar(person, reading));
        vec![
            factors.appeal(post),
            logit(popularity),
            habit,
            by_axes,
            correlated.shift(person, post).unwrap_or(habit + by_axes),
            logit((popularity + neighbours.shift(person, post)).clamp(0.02, 0.98))
                - logit(popularity.clamp(0.02, 0.98)),
            by_meaning,
            by_wording,
            text_counts * position.dot(&reading.by_meaning),
            text_counts * position.dot(&reading.by_wording),
        ]
    }

    /// In the order of [`FOR_NEW`].
    pub fn on_new(&self, person: usize, reading: &Reading) -> Vec<f64> {
        let (position, [by_meaning, by_wording]) =
            (self.factors.position(person), self.on_similar(person, reading));
        let by_likeness =
            [by_meaning, by_wording, position.dot(&reading.by_meaning), position.dot(&reading.by_wording)];
        let by_inference = [&reading.inferred.by_contrast, &reading.inferred.by_verdict];
        std::iter::once(self.factors.habit(person))
            .chain(by_likeness.map(|number| self.likeness_counts * number))
            .chain(by_inference.map(|lean| position.dot(lean)))
            .collect()
    }

    fn on_similar(&self, person: usize, reading: &Reading) -> [f64; 2] {
        let own = reading.relatives.iter().filter_map(|relative| {
            Some((relative, TO_LOG_ODDS * self.surprises.get(&(person, relative.post))?))
        });
        own.fold([0.0; 2], |[meaning, wording], (relative, surprise)| {
            [meaning + relative.by_meaning * surprise, wording + relative.by_wording * surprise]
        })
    }
}
