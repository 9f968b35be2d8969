//! What is measured of a reply.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The first four are the judge's. The glossary says what each means.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS,
)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Overall,
    Consistency,
    Relevance,
    Naturalness,
    Perplexity,
    Similarity,
    Style,
    SentenceLength,
    Vocabulary,
    Sentiment,
    Emoji,
    Questions,
    Distinctness,
    Repetition,
    Drift,
}

impl Metric {
    #[rustfmt::skip]
    pub const ALL: [Self; 15] = [
        Self::Overall, Self::Consistency, Self::Relevance, Self::Naturalness, Self::Perplexity, Self::Similarity, Self::Style,
        Self::SentenceLength, Self::Vocabulary, Self::Sentiment, Self::Emoji, Self::Questions, Self::Distinctness,
        Self::Repetition, Self::Drift,
    ];

    /// The lowest and the highest value that it can have.
    pub fn bounds(self) -> (f64, f64) {
        match self {
            Self::Overall | Self::Consistency | Self::Relevance | Self::Naturalness => (1.0, 10.0),
            Self::Perplexity => (0.0, f64::MAX),
            Self::Similarity => (-1.0, 1.0),
            Self::Drift => (-2.0, 2.0),
            _ => (0.0, 1.0),
        }
    }

    pub fn is_better_low(self) -> bool {
        matches!(self, Self::Perplexity | Self::Repetition | Self::Drift)
    }
}
