use kith_core::{
    base::ids::{PersonId, PostId, TurnId},
    record::{network::Edge, post::Post, turn::Turn},
};
pub use kith_eval::network::{CascadeReader, RoundFigures, Spread, Tally};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A network as it is drawn. A person's seat is their index among the run's people.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct NetworkMap {
    /// For each seat, from 0 to 1 across and down. It is the same in every round, and in every fork.
    pub places: Vec<[f32; 2]>,
    /// At the start of the run: the seats of each follower and of the one whom they follow.
    pub follows: Vec<Edge>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct PostReach {
    pub post: Post,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct PostPage {
    pub posts: Vec<PostReach>,
    /// How many the run has.
    pub total: u32,
}

/// Which of a run's turns to read.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct TurnQuery {
    /// Null starts at the first.
    pub after: Option<TurnId>,
    /// At most 1,000.
    pub limit: u32,
    /// Only those in this post's thread.
    pub post: Option<PostId>,
    pub person: Option<PersonId>,
    /// Only those in which somebody wrote.
    pub written: bool,
    /// Words that the author's name or the reply must all hold.
    pub search: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct TurnPage {
    /// In order.
    pub turns: Vec<Turn>,
    /// Those that they answer and that are not among them: replies, and the turns that started posts.
    pub answered: Vec<Turn>,
    /// More turns follow the last.
    pub more: bool,
}
