//! The numbers that a turn gives.

use kith_core::{
    persona::mood::Mood,
    record::turn::{Action, Turn},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// The chance of agreeing with the post.
    Stance,
    /// Whether the person replied.
    Replies,
    /// Of the reply.
    Sentiment,
    Pleasure,
    Arousal,
    Approval,
    Anger,
    Surprise,
    Trust,
    /// In a network: how many people have read the post.
    Reach,
    /// In a network: the most steps that the post has taken from its author.
    Depth,
    /// In a network: twice the standard deviation of people's chances of agreeing with the post, from 0 to 1.
    Polarisation,
    /// In a network: the share of the messages read that are on the other side from their reader.
    Exposure,
}

impl Measure {
    /// In the order of [`Mood::DIMENSIONS`].
    pub const MOOD: [Self; 6] =
        [Self::Pleasure, Self::Arousal, Self::Approval, Self::Anger, Self::Surprise, Self::Trust];

    pub fn of(self, turn: &Turn) -> Option<f64> {
        match self {
            Self::Stance => turn.has_decided().then(|| turn.p_agree_post.get()),
            Self::Replies => turn.refusal.is_none().then(|| f64::from(turn.action == Action::Reply)),
            Self::Sentiment => turn.sentiment,
            Self::Reach | Self::Depth | Self::Polarisation | Self::Exposure => None,
            _ => Some(turn.mood.to_array()[self.dimension()?]),
        }
    }

    /// The highest is 1.
    pub fn lowest(self) -> f64 {
        match self.dimension() {
            Some(index) => Mood::DIMENSIONS[index].1,
            None if self == Self::Sentiment => -1.0,
            None => 0.0,
        }
    }

    fn dimension(self) -> Option<usize> {
        Self::MOOD.iter().position(|measure| *measure == self)
    }
}
