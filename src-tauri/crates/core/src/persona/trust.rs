//! A person's trust in others, and how an exchange moves it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{mood::Appraisal, profile::Profile};
use crate::base::{ids::PersonId, probability::rounded};

/// How far a person trusts each of those whom they have read, from -1 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Trust(pub BTreeMap<PersonId, f64>);

/// The same for trust in a person, from one of their messages to the next.
const TRUST_PERSISTENCE: f64 = 0.9;

impl Trust {
    /// A stranger gets the trust of the person's baseline mood.
    pub fn of(&self, other: &PersonId, own: &Profile) -> f64 {
        self.0.get(other).copied().unwrap_or(own.baseline_mood().trust)
    }

    pub fn after_reading(mut self, author: &PersonId, appraisal: Appraisal, own: &Profile) -> Self {
        let (now, rest) = (self.of(author, own), own.baseline_mood().trust);
        let push = 0.12 * appraisal.p_agree.lean() + 0.08 * appraisal.sentiment.max(0.0)
            - 0.2 * appraisal.hostility();
        let moved = rest + TRUST_PERSISTENCE * (now - rest) + appraisal.weight() * push;
        self.0.insert(author.clone(), rounded(moved.clamp(-1.0, 1.0)));
        self
    }
}
