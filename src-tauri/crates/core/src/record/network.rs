//! Who follows whom in a run, what its feed shows, and how a message reached somebody.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::ids::{PersonId, PostId, TurnId};

/// The seats of a follower and of the one whom they follow.
pub type Edge = [u32; 2];

/// The settings of a run in network mode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Network {
    pub feed: FeedKind,
    /// The share of visits in which a person writes.
    pub speaking: f64,
    pub decision: DecisionKind,
    pub ties: Ties,
    /// What forks have taken down.
    pub removed_posts: Vec<PostId>,
    /// The seats of those whom forks have banned.
    pub removed_people: Vec<u32>,
    /// At the start of the run, in order. They are stored apart from the plan.
    #[serde(skip)]
    #[ts(skip)]
    pub follows: Vec<Edge>,
}

/// A network as a user asks for it. It has at most one of `kind`, `edges` and `follows`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
#[ts(optional_fields)]
#[schemars(deny_unknown_fields)]
pub struct NetworkOptions {
    /// Without any of the three, it is a small world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<NetworkKind>,
    /// A table of people's ids, with the columns `follower` and `followed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("format" = "path"))]
    pub edges: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follows: Option<Vec<Follow>>,
    /// How many others each person follows in a generated network. Without this, 8.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub degree: Option<u32>,
    /// The attribute in which people are alike, for `homophily`. Without this, their whole profiles count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// The share of visits in which a person writes. Without this, it falls from 0.3 for a few people to 0.02 for 400.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub speaking: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision: Option<DecisionKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ties: Option<Ties>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[schemars(deny_unknown_fields)]
pub struct Follow {
    pub follower: PersonId,
    pub followed: PersonId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum NetworkKind {
    /// People follow their neighbours in a ring, and a few who are far away.
    SmallWorld,
    /// Newcomers follow those who have many followers already.
    Preferential,
    /// People follow those who are like them.
    Homophily,
    /// The follows that came with imported profiles.
    Imported,
    /// People who were drafted from a collection follow those whom they replied to there.
    Replies,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum FeedKind {
    /// The newest from those whom the person follows, and nothing else.
    #[default]
    Chronological,
    /// What has most likes, shares and replies for its age.
    Popular,
    /// What is nearest to the person's interests and values.
    Interest,
    /// What both camps like.
    Bridging,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum DecisionKind {
    /// From answers that all people with a trait share. The model reads a whole profile only in a close case.
    #[default]
    Quick,
    /// As in the other modes.
    Full,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Ties {
    /// People follow and unfollow each other.
    #[default]
    Changing,
    Fixed,
}

/// How a message reached its reader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Route {
    pub via: Via,
    /// Who wrote or shared it, if one of the run's people did.
    pub from: Option<PersonId>,
    /// The turn in which they shared it.
    pub share: Option<TurnId>,
    /// The steps from the post's author: 1, and one more for each share on the way.
    pub depth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Via {
    /// They follow its author.
    Follow,
    /// They follow somebody who shared it.
    Share,
    /// The feed chose it from outside their follows.
    Recommended,
    /// It answers or names them, or corrects a post that they have read.
    Direct,
    /// It is by none of the run's people, and so is in everybody's feed.
    Everyone,
}
