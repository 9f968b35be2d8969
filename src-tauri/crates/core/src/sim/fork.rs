//! Makes a fork's one change to a plan.

use super::turn_order::TurnOrder;
use crate::{
    base::ids::{PersonId, PostId},
    persona::profile::{Value, WeightedValue},
    record::{
        fork::{Change, Shift},
        framing::Sides,
        network::Network,
        post::{Post, PostKind},
        run::Plan,
    },
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChangeError {
    #[error("\"{0}\" is not in this run")]
    NoPerson(PersonId),
    #[error("{name} has {count} values, so there is no value {number}")]
    NoValue { name: String, count: usize, number: u64 },
    #[error("this run has no post {0}")]
    NoPost(PostId),
    #[error("{0} is a reply, so its claim is that of the post that it stands under")]
    Reply(PostId),
    #[error("the new {0} is empty")]
    Empty(&'static str),
    #[error("a mood's {0} must be from {1} to 1")]
    Mood(&'static str, i8),
    #[error("the change leaves everything as it was, so the branch would repeat the run")]
    Nothing,
    #[error("only a run in network mode can have that change")]
    NoNetwork,
    #[error("a correction is read from the next round on, and this is the last. Fork at an earlier turn")]
    LastRound,
}

impl Change {
    pub fn person(&self) -> Option<&PersonId> {
        match self {
            Self::Value { person, .. }
            | Self::Remember { person, .. }
            | Self::Forget { person, .. }
            | Self::Mood { person, .. }
            | Self::RemovePerson { person } => Some(person),
            _ => None,
        }
    }

    /// The post that it takes down or corrects, which may be one that a person started.
    pub fn moderated_post(&self) -> Option<PostId> {
        match self {
            Self::RemovePost { post } | Self::Correction { post, .. } => Some(*post),
            _ => None,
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
        if let Some(post) = self.moderated_post().filter(|post| post.turn().is_none()) {
            post_in(plan, post)?;
        }
        match self {
            // These change what people are shown, and give nobody a reason to think again.
            Self::Feed { feed } => {
                let is_new = std::mem::replace(&mut network_of(plan)?.feed, *feed) != *feed;
                return is_new.then_some(()).ok_or(ChangeError::Nothing);
            }
            Self::RemovePost { post } => return add(&mut network_of(plan)?.removed_posts, *post),
            Self::RemovePerson { .. } => return add(&mut network_of(plan)?.removed_people, seat as u32),
            Self::Correction { post, text } => {
                network_of(plan)?;
                let new = Post::new(
                    PostId(plan.posts.len() as u32 + 1),
                    PostKind::Post,
                    filled(text, "correction")?,
                );
                let after = plan.post(*post).map_or(kept, |corrected| corrected.after.max(kept));
                let correction = Post { after, corrects: Some(*post), ..new };
                if TurnOrder::new(plan.people.len()).rounds_to_read([&correction]) > plan.rounds {
                    return Err(ChangeError::LastRound);
                }
                plan.posts.push(correction);
                return Ok(());
            }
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
                let found = post_in(plan, *post)?;
                replace(&mut found.text, filled(text, "post")?)?;
                (found.sides, found.claim, shift.post) = (None, None, Some(*post));
            }
            Self::Claim { post, sides, text } => {
                let found = post_in(plan, *post)?;
                if found.reply_to.is_some() || found.about.or(found.corrects).is_some() {
                    return Err(ChangeError::Reply(*post));
                }
                let claim = text.as_deref().filter(|_| *sides != Sides::None);
                let corrected = (Some(*sides), claim.map(|text| filled(text, "claim")).transpose()?);
                if (found.sides, &found.claim) == (corrected.0, &corrected.1) {
                    return Err(ChangeError::Nothing);
                }
                ((found.sides, found.claim), shift.post) = (corrected, Some(*post));
            }
            Self::Model { model } => replace(&mut plan.model, model.clone())?,
        }
        plan.shifts.push(shift);
        Ok(())
    }
}

fn network_of(plan: &mut Plan) -> Result<&mut Network, ChangeError> {
    plan.network.as_mut().ok_or(ChangeError::NoNetwork)
}

fn add<T: PartialEq>(removed: &mut Vec<T>, new: T) -> Result<(), ChangeError> {
    if removed.contains(&new) {
        return Err(ChangeError::Nothing);
    }
    removed.push(new);
    Ok(())
}

fn post_in(plan: &mut Plan, id: PostId) -> Result<&mut Post, ChangeError> {
    plan.posts.iter_mut().find(|post| post.id == id).ok_or(ChangeError::NoPost(id))
}

fn filled(text: &str, what: &'static str) -> Result<String, ChangeError> {
    if crate::base::language::is_blank(text) {
        Err(ChangeError::Empty(what))
    } else {
        Ok(text.trim().to_owned())
    }
}

fn replace(old: &mut String, new: String) -> Result<(), ChangeError> {
    if old.trim() == new {
        return Err(ChangeError::Nothing);
    }
    *old = new;
    Ok(())
}
