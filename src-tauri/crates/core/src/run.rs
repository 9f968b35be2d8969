//! Everything that decides a run. Equal plans give equal threads.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ids::PersonId, model::Sampling, profile::Profile, turn::Action};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Plan {
    pub post: String,
    /// A snapshot of each person, in speaking order.
    pub people: Vec<Participant>,
    pub rounds: u32,
    /// Makes everyone take this action instead of choosing one.
    pub action: Option<Action>,
    pub memory: MemoryMode,
    pub model: String,
    pub sampling: Sampling,
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Participant {
    pub id: PersonId,
    pub profile: Profile,
    pub profile_version: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MemoryMode {
    /// People recall earlier runs, and later runs may recall this one.
    #[default]
    Carry,
    /// People start from their profiles alone, and this run's memories stay within it.
    Clean,
}

impl Plan {
    pub fn turn_count(&self) -> u32 {
        self.rounds.saturating_mul(self.people.len() as u32)
    }
}
