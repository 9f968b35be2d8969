//! Everything that decides a run. Equal plans give equal threads.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    fork::{Difference, Fork, Shift},
    knowledge::KnowledgeSource,
    network::Network,
    post::Post,
    templates::Templates,
    turn::{Action, Turn},
};
use crate::{
    base::{
        coverage::Coverage,
        ids::{PersonId, PostId, TurnId},
    },
    llm::Sampling,
    persona::{
        names::Names,
        profile::{Account, Profile},
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Plan {
    pub name: Option<String>,
    /// In the order of their ids. The first opens the run.
    pub posts: Vec<Post>,
    /// A snapshot of each person, in speaking order.
    pub people: Vec<Participant>,
    pub rounds: u32,
    pub mode: Mode,
    pub order: Order,
    /// Makes everyone take this action instead of choosing one.
    pub action: Option<Action>,
    pub memory: MemoryMode,
    pub knowledge: Vec<KnowledgeSource>,
    pub agent: Variant,
    pub model: String,
    /// The model that scores a debate.
    pub referee: Option<String>,
    pub sampling: Sampling,
    pub templates: Templates,
    pub seed: u32,
    pub fork: Option<Fork>,
    /// What this run's fork, and those of its ancestors, did to people.
    pub shifts: Vec<Shift>,
    /// In network mode.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub network: Option<Network>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Participant {
    pub id: PersonId,
    pub profile: Profile,
    pub profile_version: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Everyone reacts to each post, and nobody sees the replies.
    Broadcast,
    /// People react to the post, and then to each other.
    #[default]
    Thread,
    /// People browse many posts, ranked by heat and by their interests.
    Feed,
    /// People take turns to answer the other side, and a referee scores each turn.
    Debate,
    /// People follow each other, and see only their own feeds.
    Network,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// A turn sees earlier rounds only, so a round's turns are written together.
    #[default]
    Simultaneous,
    /// A turn sees every turn before it.
    Sequential,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum MemoryMode {
    /// People start from their profiles and the memories that the user gave them. Only a later run that carries
    /// memory recalls this one.
    #[default]
    Independent,
    /// People also recall earlier runs.
    Carry,
    /// People start from their profiles alone, and this run's memories stay within it.
    Clean,
}

/// A model that a run has used. Its resumes and forks use the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub struct UsedModel {
    pub purpose: ModelPurpose,
    pub name: String,
    /// What the name stood for: an endpoint's own name for the model, or a fingerprint of the weights.
    pub identity: String,
    /// The settings, such as `seed`, that an endpoint refused, and that were left out of its requests.
    pub dropped_settings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ModelPurpose {
    Actor,
    Referee,
    Adapter,
    Embedder,
    EnglishInference,
    MultilingualInference,
}

/// The agent, or a lesser one to measure it against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    #[default]
    Full,
    /// The stance is the model's own answer, and the thought and the reply are not told of it.
    NoDecision,
    /// The prompt has no example replies.
    NoExamples,
    /// No phrase is banned, and the first reply is kept with its flags.
    NoCheck,
    /// One prompt with the profile and the message: none of the three, no thought and no long-term memory.
    Plain,
}

impl Plan {
    pub fn turn_count(&self) -> u32 {
        self.rounds.saturating_mul(self.people.len() as u32)
    }

    pub fn post(&self, id: PostId) -> Option<&Post> {
        self.posts.binary_search_by_key(&id, |post| post.id).ok().map(|place| &self.posts[place])
    }

    /// Whose turn it is, in any run of these people.
    pub fn author_of(&self, turn: TurnId) -> Option<&Participant> {
        self.people.get((turn.0 as usize).checked_sub(1)?.checked_rem(self.people.len())?)
    }

    /// Who wrote the text that a turn answers, where it is a simulated person or an imported author.
    pub fn writer_answered_by(&self, turn: &Turn) -> Option<Account> {
        match &turn.to {
            Some(person) => Some(Account::simulated(person)),
            None => self.post(turn.answers.unwrap_or(turn.post))?.written_by.clone(),
        }
    }

    pub fn person(&self, id: &PersonId) -> Option<&Participant> {
        self.people.iter().find(|person| person.id == *id)
    }

    pub fn names(&self) -> Names {
        Names::new(
            self.people.iter().map(|person| (person.id.clone(), person.profile.name().to_owned())).collect(),
        )
    }

    /// The post whose claim this one is about, which is most often itself.
    pub fn subject_of(&self, post: PostId) -> PostId {
        // Each of the user's posts refers to one that came before it, so there are no more steps than posts.
        let earlier = |id: &PostId| {
            self.post(*id).and_then(|post| post.about.or(post.corrects)).filter(|other| other != id)
        };
        std::iter::successors(Some(post), earlier).take(self.posts.len() + 1).last().unwrap_or(post)
    }

    /// What it takes to read the posts, the people's values and their replies.
    pub fn coverage(&self) -> Coverage {
        let posts = self.posts.iter().flat_map(|post| post.claim.iter().chain([&post.text]));
        // The people of a crowd share their values, and telling a text's language is slow.
        let mut seen = HashSet::new();
        let of_people = self.people.iter().map(|Participant { profile, .. }| {
            let new = profile.values.iter().map(|value| value.text()).filter(|text| seen.insert(*text));
            Coverage::of(new).max(profile.language_for("").into())
        });
        of_people.fold(Coverage::of(posts.map(String::as_str)), Coverage::max)
    }

    /// It reruns another with a new seed, to measure noise.
    pub fn is_control(&self) -> bool {
        matches!(self.fork, Some(Fork { difference: Difference::Seed { .. }, .. }))
    }
}

impl UsedModel {
    pub fn new(purpose: ModelPurpose, name: &str, identity: String) -> Self {
        Self { purpose, name: name.into(), identity, dropped_settings: Vec::new() }
    }
}
