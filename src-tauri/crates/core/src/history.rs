//! What real people wrote and how they voted.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::turn::Stance;

/// A post or a reply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Writing {
    /// The id that it had where it came from.
    pub id: Option<String>,
    pub author: Option<String>,
    pub text: String,
    /// The id of the text that it answers.
    pub parent: Option<String>,
    /// The text that it answers.
    pub context: Option<String>,
    pub likes: Option<i64>,
    /// In UTC, as in `2026-03-05T08:30:00Z`.
    pub time: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Vote {
    pub author: String,
    /// The id of the text that it is on.
    pub on: String,
    pub stance: Stance,
    pub time: Option<String>,
}
