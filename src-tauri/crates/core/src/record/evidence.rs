//! What a person's stance on a post rests on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::probability::Probability;

/// What speaks for a person's agreeing with a post. Each is in log-odds, already weighed, and they add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Evidence {
    /// How readily people in general agree with it.
    #[serde(default)]
    pub prior: f64,
    /// What each fact and value of the profile suggests to the language model, beyond that.
    #[serde(default)]
    pub traits: f64,
    /// Whether the profile and the claim lean the same way in politics.
    #[serde(default)]
    pub outlook: f64,
    /// The language model's answer as the person, less its answer as nobody.
    pub model: f64,
    /// Inference between the person's values and the post. Null without values or without a model for it.
    pub values: Option<f64>,
    /// The tendency to like, less that to criticise.
    pub habit: f64,
    /// What the real person's earlier reactions say. Null for somebody who has none.
    #[serde(default)]
    pub history: Option<f64>,
    /// The mood in which they first read the post.
    pub mood: f64,
    /// The pull of the replies that they have read since.
    pub peers: f64,
}

/// A large model's log-odds run into the tens, and no profile tells that much about a person.
const MAX_LOG_ODDS: f64 = 3.5;

impl Evidence {
    pub fn p_agree(self) -> Probability {
        Probability::from_log_odds(self.log_odds())
    }

    pub fn log_odds(self) -> f64 {
        let bounded = |log_odds: f64| MAX_LOG_ODDS * (log_odds / MAX_LOG_ODDS).tanh();
        let own = bounded(
            self.prior
                + self.traits
                + self.outlook
                + self.model
                + self.values.unwrap_or(0.0)
                + self.habit
                + self.mood,
        );
        (own + self.history.unwrap_or(0.0) + self.peers).clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS)
    }
}
