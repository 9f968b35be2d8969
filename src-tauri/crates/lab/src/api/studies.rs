use kith_core::base::ids::{RunId, StudyId};
pub use kith_eval::study::{Card, Deck, Mark, Query, Rating, RatingTask, Results};
pub use kith_formats::rating::Desk;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Grouping;

#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct StudyOptions {
    /// Null takes one from the runs.
    pub name: Option<String>,
    pub task: RatingTask,
    pub runs: Vec<RunId>,
    pub by: Grouping,
    /// The most items, without repeats and checks.
    pub items: u32,
    /// How many items are shown a second time.
    pub repeats: u32,
    /// How many more items hold somebody else's reply.
    pub checks: u32,
    /// Null draws one.
    pub seed: Option<u32>,
}

/// It holds no condition, score or answer, so a rater may see it.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct StudySummary {
    pub id: StudyId,
    pub name: String,
    pub task: RatingTask,
    /// With repeats and checks.
    pub items: u32,
    pub raters: Vec<RaterProgress>,
    /// RFC 3339.
    pub created: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RaterProgress {
    pub name: String,
    /// A program gave some of their ratings.
    pub scripted: bool,
    /// How many items they have rated or skipped.
    pub done: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct StudyResults {
    #[serde(flatten)]
    pub results: Results,
    /// The model that the raters are compared with.
    pub judge: Option<String>,
    /// How many replies it failed to score.
    pub unjudged: u32,
    /// How many replies the counted raters rewrote.
    pub rewrites: u32,
}

/// What a file of answers brought.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct ImportedAnswers {
    pub study: StudyId,
    pub rater: String,
    pub scripted: bool,
    /// How many ratings were new or newer.
    pub taken: u32,
    /// How many the lab had already.
    pub known: u32,
}

/// A link through which one person rates one study in a browser.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RaterLink {
    pub rater: String,
    /// RFC 3339.
    pub created: String,
}

/// The lab keeps only a hash of the token, so it is told this once.
#[derive(Clone, Serialize, JsonSchema, TS)]
pub struct NewRaterLink {
    pub rater: String,
    /// The link is the server's address, `/rate#` and this.
    pub token: String,
}

/// Whom a link lets in, and where.
#[derive(Clone, Debug)]
pub struct LinkedRater {
    pub study: StudyId,
    pub name: String,
}
