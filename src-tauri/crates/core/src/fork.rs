//! A run that shares another's first turns, and differs from it in one thing.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    ids::{MemoryId, PersonId, PostId, RunId, TurnId},
    mood::Mood,
    profile::{Value, WeightedValue},
    run::Plan,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Fork {
    pub parent: RunId,
    /// How many turns it shares with its parent.
    pub kept: u32,
    pub difference: Difference,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Difference {
    /// The seeds are the parent's.
    Change { change: Change },
    /// Only the seed differs, which shows how much of that branch's difference could be chance.
    Seed { branch: RunId },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    /// Rewrites the value at `index`, or removes it if there is no text. Without an index, adds one.
    Value {
        person: PersonId,
        index: Option<u32>,
        text: Option<String>,
    },
    /// The person has this in mind from here on.
    Remember {
        person: PersonId,
        text: String,
    },
    /// The person can no longer recall this.
    Forget {
        person: PersonId,
        memory: MemoryId,
    },
    Mood {
        person: PersonId,
        mood: Mood,
    },
    Post {
        post: PostId,
        text: String,
    },
    Model {
        model: String,
    },
}

/// After this many turns, people make up their minds anew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Shift {
    pub after: u32,
    /// Null for everyone.
    pub person: Option<PersonId>,
    /// Null for every post.
    pub post: Option<PostId>,
    /// Takes the place of the person's mood.
    pub mood: Option<Mood>,
    /// An exchange that the person no longer has in mind.
    pub forgotten: Option<TurnId>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChangeError {
    #[error("\"{0}\" is not in this run")]
    NoPerson(PersonId),
    #[error("{name} has {count} values, so there is no value {number}")]
    NoValue { name: String, count: usize, number: u64 },
    #[error("this run has no post {0}")]
    NoPost(PostId),
    #[error("the new {0} is empty")]
    Empty(&'static str),
    #[error("a mood's {0} must be from {1} to 1")]
    Mood(&'static str, i8),
    #[error("the change leaves everything as it was, so the branch would repeat the run")]
    Nothing,
}

impl Change {
    pub fn person(&self) -> Option<&PersonId> {
        match self {
            Self::Value { person, .. }
            | Self::Remember { person, .. }
            | Self::Forget { person, .. }
            | Self::Mood { person, .. } => Some(person),
            Self::Post { .. } | Self::Model { .. } => None,
        }
    }

    /// Changes the plan from the turn after `kept` on. Memories are the store's to change.
    pub fn apply(&self, plan: &mut Plan, kept: u32) -> Result<(), ChangeError> {
        let person = self.person().cloned();
        let seat = person.as_ref().map(|id| {
            plan.people.iter().position(|person| person.id == *id).ok_or(ChangeError::NoPerson(id.clone()))
        });
        let seat = seat.transpose()?.unwrap_or_default();
        let mut shift = Shift { after: kept, person, post: None, mood: None, forgotten: None };
        match self {
            Self::Value { index, text, .. } => {
                let profile = &mut plan.people[seat].profile;
                let text = text.as_deref().map(|text| filled(text, "value")).transpose()?;
                let count = profile.values.len();
                match (index.map(|index| index as usize), text) {
                    (Some(index), _) if index >= count => {
                        let (name, number) = (profile.name().to_owned(), index as u64 + 1);
                        return Err(ChangeError::NoValue { name, count, number });
                    }
                    (Some(index), Some(text)) => {
                        let (Value::Plain(old) | Value::Weighted(WeightedValue { text: old, .. })) =
                            &mut profile.values[index];
                        replace(old, text)?;
                    }
                    (Some(index), None) => drop(profile.values.remove(index)),
                    (None, Some(text)) => profile.values.insert(0, Value::Plain(text)),
                    (None, None) => return Err(ChangeError::Empty("value")),
                }
            }
            Self::Remember { text, .. } => drop(filled(text, "memory")?),
            Self::Forget { .. } => {}
            Self::Mood { mood, .. } => {
                if let Some((name, lowest)) = mood.out_of_range() {
                    return Err(ChangeError::Mood(name, lowest as i8));
                }
                shift.mood = Some(*mood);
            }
            Self::Post { post, text } => {
                let found = plan.posts.iter_mut().find(|found| found.id == *post);
                replace(&mut found.ok_or(ChangeError::NoPost(*post))?.text, filled(text, "post")?)?;
                shift.post = Some(*post);
            }
            Self::Model { model } => replace(&mut plan.model, model.clone())?,
        }
        plan.shifts.push(shift);
        Ok(())
    }
}

fn filled(text: &str, what: &'static str) -> Result<String, ChangeError> {
    if crate::language::is_blank(text) { Err(ChangeError::Empty(what)) } else { Ok(text.trim().to_owned()) }
}

fn replace(old: &mut String, new: String) -> Result<(), ChangeError> {
    if old.trim() == new {
        return Err(ChangeError::Nothing);
    }
    *old = new;
    Ok(())
}
