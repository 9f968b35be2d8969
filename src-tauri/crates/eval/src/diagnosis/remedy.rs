//! What most likely lies behind a failure, and the one change that would show whether it does.

use kith_core::{
    base::ids::PersonId,
    llm::Sampling,
    persona::profile::{Example, Profile},
    record::{options::RunOptions, run::Variant, templates::Templates},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::FailureMode;
use crate::reply::Reply;

/// Below the one, replies are all alike; above the other, they wander.
const COLD: f64 = 0.5;
const HOT: f64 = 0.9;
/// Fewer example replies than this leave a small model without a voice to follow.
const ENOUGH_EXAMPLES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum LikelyCause {
    Prompt,
    Memory,
    Profile,
    Model,
}

/// An empty text or model is the user's to supply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Remedy {
    /// The built-in templates and the whole agent.
    StandardPrompt,
    StandardSampling,
    KeepInMind {
        person: PersonId,
        text: String,
    },
    Example {
        person: PersonId,
        text: String,
    },
    ConflictPrinciple {
        person: PersonId,
        text: String,
    },
    OtherModel {
        text: String,
    },
}

impl Remedy {
    /// What it adds to a profile, or the model's name.
    pub fn text_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::StandardPrompt | Self::StandardSampling => None,
            Self::KeepInMind { text, .. }
            | Self::Example { text, .. }
            | Self::ConflictPrinciple { text, .. }
            | Self::OtherModel { text } => Some(text),
        }
    }

    /// Changes a run's people and options. Gives the person whom it is for, if they are not among them.
    pub fn apply(self, people: &mut [Profile], options: &mut RunOptions) -> Result<(), PersonId> {
        fn find(people: &mut [Profile], person: PersonId) -> Result<&mut Profile, PersonId> {
            people.iter_mut().find(|profile| profile.person_id() == person).ok_or(person)
        }
        match self {
            Self::StandardPrompt => {
                (options.templates, options.agent) = (Templates::default(), Variant::Full)
            }
            Self::StandardSampling => options.sampling = Sampling::default(),
            Self::KeepInMind { person, text } => {
                // Unlike a memory, this part of a profile is in every prompt.
                let about = &mut find(people, person)?.core_identity.about;
                *about = Some([text].into_iter().chain(about.take()).collect::<Vec<_>>().join(" "));
            }
            Self::Example { person, text } => {
                find(people, person)?.example_replies.insert(0, Example::new(None, text))
            }
            Self::ConflictPrinciple { person, text } => {
                find(people, person)?.behavior_traits.conflict_principle = Some(text)
            }
            Self::OtherModel { text } => options.model = Some(text),
        }
        Ok(())
    }
}

/// The model is blamed only where the run gave it everything that it needed.
pub fn for_failure(failure: FailureMode, reply: &Reply, evidence: &str) -> (LikelyCause, Remedy) {
    let (plan, profile, person) = (reply.plan, reply.profile, reply.turn.person.clone());
    let (temperature, text) = (plan.sampling.temperature, String::new());
    match failure {
        FailureMode::Forgetting if reply.turn.recalled.iter().all(|memory| memory.text != evidence) => {
            (LikelyCause::Memory, Remedy::KeepInMind { person, text: evidence.to_owned() })
        }
        _ if plan.agent != Variant::Full || plan.templates != Templates::built_in() => {
            (LikelyCause::Prompt, Remedy::StandardPrompt)
        }
        FailureMode::AssistantVoice | FailureMode::Blandness
            if profile.example_replies.len() < ENOUGH_EXAMPLES =>
        {
            (LikelyCause::Profile, Remedy::Example { person, text })
        }
        FailureMode::Provocation if profile.behavior_traits.conflict_principle.is_none() => {
            (LikelyCause::Profile, Remedy::ConflictPrinciple { person, text })
        }
        FailureMode::Blandness if temperature < COLD => (LikelyCause::Prompt, Remedy::StandardSampling),
        FailureMode::Forgetting
        | FailureMode::Provocation
        | FailureMode::AtOdds
        | FailureMode::Contradiction
            if temperature > HOT =>
        {
            (LikelyCause::Prompt, Remedy::StandardSampling)
        }
        _ => (LikelyCause::Model, Remedy::OtherModel { text }),
    }
}
