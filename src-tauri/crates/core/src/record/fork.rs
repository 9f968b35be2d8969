//! A run that shares another's first turns, and differs from it in one thing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{framing::Sides, network::FeedKind};
use crate::{
    base::ids::{MemoryId, PersonId, PostId, RunId, TurnId},
    persona::mood::Mood,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Fork {
    pub parent: RunId,
    /// How many turns it shares with its parent.
    pub kept: u32,
    pub difference: Difference,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Difference {
    /// The seeds are the parent's.
    Change { change: Change },
    /// Only the seed differs, which shows how much of that branch's difference could be chance.
    Seed { branch: RunId },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    /// Rewrites the value at `index`, or removes it if there is no text. Without an index, adds one.
    Value {
        person: PersonId,
        index: Option<u32>,
        text: Option<String>,
    },
    /// The person has this in mind from here on.
    Remember {
        person: PersonId,
        text: String,
    },
    /// The person can no longer recall this.
    Forget {
        person: PersonId,
        memory: MemoryId,
    },
    Mood {
        person: PersonId,
        mood: Mood,
    },
    Post {
        post: PostId,
        text: String,
    },
    /// Corrects what people are for or against in a post.
    Claim {
        post: PostId,
        sides: Sides,
        /// Null where there are no sides, or where Kith is to word the claim.
        text: Option<String>,
    },
    Model {
        model: String,
    },
    /// This and the rest are for a network.
    Feed {
        feed: FeedKind,
    },
    /// Nobody is shown the post again, nor the replies under it.
    RemovePost {
        post: PostId,
    },
    /// The person visits no more, and nobody is shown what they wrote or shared.
    RemovePerson {
        person: PersonId,
    },
    /// From the next round on, everybody who has read the post is shown this text.
    Correction {
        post: PostId,
        text: String,
    },
}

/// After this many turns, people make up their minds anew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Shift {
    pub after: u32,
    /// Null for everyone.
    pub person: Option<PersonId>,
    /// Null for every post.
    pub post: Option<PostId>,
    /// Takes the place of the person's mood.
    pub mood: Option<Mood>,
    /// An exchange that the person no longer has in mind.
    pub forgotten: Option<TurnId>,
}
