//! A run as a user asks for it, in the window, with flags or in a scenario file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    framing::Sides,
    knowledge::WebOptions,
    network::{FeedKind, NetworkOptions},
    post::PostKind,
    run::{MemoryMode, Mode, Order, Variant},
    templates::Templates,
    turn::Action,
};
use crate::{
    base::ids::{PersonId, PostId, TurnId},
    llm::Sampling,
    persona::profile::Account,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
pub struct RunOptions {
    pub name: Option<String>,
    /// The first opens the run.
    pub posts: Vec<NewPost>,
    /// Null takes 3. A broadcast has one round for each post.
    #[schemars(range(min = 1))]
    pub rounds: Option<u32>,
    pub mode: Mode,
    /// In network mode: who follows whom. Without this, it is a small world.
    #[ts(optional)]
    pub network: Option<NetworkOptions>,
    /// In network mode. Without this, it is chronological.
    #[ts(optional)]
    pub feed: Option<FeedKind>,
    /// A debate is always sequential, and a network simultaneous.
    pub order: Order,
    /// Makes everyone take this action instead of choosing one. In a debate everyone replies.
    pub action: Option<Action>,
    pub memory: MemoryMode,
    pub knowledge: Vec<Knowledge>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub web: Option<WebOptions>,
    pub agent: Variant,
    /// Null takes the lab's actor model.
    pub model: Option<String>,
    /// The model that scores a debate. Null takes the lab's judge.
    pub referee: Option<String>,
    /// Everyone writes with this adapter, or with none if it is "none". Null leaves each their own.
    pub adapter: Option<String>,
    pub sampling: Sampling,
    /// The parts that are to differ from the built-in ones.
    pub templates: Templates,
    /// Null draws one, which the run records.
    pub seed: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
#[ts(optional_fields)]
#[schemars(deny_unknown_fields, extend("x-short-form" = "text"))]
pub struct NewPost {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<PostKind>,
    /// The name under which the user posts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// It comes at the start of this round.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1))]
    pub round: Option<u32>,
    /// It comes after this turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<TurnId>,
    /// The reply that it answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply_to: Option<TurnId>,
    /// The post under which that reply stands, where it is not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub under: Option<PostId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likes: Option<u32>,
    /// In hours.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1_000_000))]
    pub age: Option<f64>,
    /// The imported author who wrote it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written_by: Option<Account>,
    /// Whether people can take sides on it. Without this, Kith works it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sides: Option<Sides>,
    /// The statement that people are for or against. Without this, Kith works it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claim: Option<String>,
    /// In a network: the person who posts it to their followers. Without this, it is in everybody's feed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<PersonId>,
    /// In a network: the earlier post whose claim it argues for or against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<PostId>,
    /// In a network: the earlier post whose readers are all shown this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrects: Option<PostId>,
}

/// A folder of text, Markdown and PDF files, and who may consult it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
#[schemars(deny_unknown_fields, extend("x-short-form" = "folder"))]
pub struct Knowledge {
    #[schemars(extend("format" = "path"))]
    pub folder: String,
    /// Empty for everyone.
    pub people: Vec<PersonId>,
}

impl NewPost {
    pub fn of(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}
