//! What opens a thread, and what the user adds to one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::framing::Sides;
use crate::{
    base::{
        ids::{PersonId, PostId, TurnId},
        language::shortened,
    },
    persona::profile::Account,
};

const TOPIC_CHARACTERS: usize = 120;

/// Each post has a thread of its own, in which everyone who reads it takes a side. The exception is the user's
/// answer to a reply, which stands in that reply's thread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Post {
    pub id: PostId,
    pub kind: PostKind,
    pub text: String,
    /// The name under which the user posted.
    pub author: Option<String>,
    /// How many of the run's turns come before it.
    pub after: u32,
    pub reply_to: Option<ReplyTo>,
    /// The likes that it came with, for its heat in a feed.
    pub likes: u32,
    /// How old it was when it came, in hours. A round counts as an hour.
    pub age: f64,
    /// The imported author who wrote it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub written_by: Option<Account>,
    /// What the user says that there is to be for or against. Kith works out what they leave open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sides: Option<Sides>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub claim: Option<String>,
    /// In a network: the person who posted it to their followers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub by: Option<PersonId>,
    /// In a network: the post whose claim it argues for or against. A post on a new claim has its own id here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub about: Option<PostId>,
    /// In a network: the post whose readers are all shown this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub corrects: Option<PostId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum PostKind {
    #[default]
    Post,
    /// Everyone reads it in their next turn.
    News,
    /// By the user, as a member of the forum.
    User,
}

/// The reply that the user answered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct ReplyTo {
    pub turn: TurnId,
    pub person: PersonId,
    /// The post that it stands under.
    pub post: PostId,
}

impl Post {
    pub fn new(id: PostId, kind: PostKind, text: String) -> Self {
        let (author, reply_to, written_by, sides, claim, by, about, corrects) = Default::default();
        Self {
            id,
            kind,
            text,
            author,
            after: 0,
            reply_to,
            likes: 0,
            age: 0.0,
            written_by,
            sides,
            claim,
            by,
            about,
            corrects,
        }
    }

    /// What a memory of its thread keeps of it.
    pub fn topic(&self) -> String {
        shortened(self.text.trim(), TOPIC_CHARACTERS)
    }

    /// Whether the claim is something else than its text, or the start of a long one.
    pub fn is_reworded_as(&self, claim: &str) -> bool {
        let text = self.text.trim();
        claim != text && claim.strip_suffix('…').is_none_or(|start| !text.starts_with(start))
    }

    pub fn is_visible_in(&self, turn: TurnId) -> bool {
        turn.0 > self.after
    }
}
