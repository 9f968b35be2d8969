//! What a person perceives when their turn comes.

use crate::{
    ids::{RunId, TurnId},
    language::Language,
    mood::Mood,
    probability::Probability,
    run::{Participant, Plan},
    seed::Seed,
    turn::Turn,
};

/// It holds earlier rounds only, so a turn does not depend on who else has finished this one.
pub struct Scene<'a> {
    pub run: RunId,
    pub id: TurnId,
    pub round: u32,
    pub plan: &'a Plan,
    pub person: &'a Participant,
    /// The reply to answer; None for the opening post.
    pub target: Option<&'a Turn>,
    /// The target answers one of the person's own replies.
    pub addressed: bool,
    /// The person's last turn in this run.
    pub previous: Option<&'a Turn>,
    /// The person's last few exchanges, oldest first.
    pub recent: Vec<Exchange<'a>>,
    /// The thread's latest replies, which a new one must not repeat.
    pub nearby: Vec<&'a str>,
}

/// A turn, and the reply that it answered.
#[derive(Clone, Copy)]
pub struct Exchange<'a> {
    pub turn: &'a Turn,
    pub target: Option<&'a Turn>,
}

impl Scene<'_> {
    /// The text that the person is reacting to.
    pub fn message(&self) -> &str {
        self.target.and_then(|turn| turn.reply.as_deref()).unwrap_or(&self.plan.post)
    }

    pub fn language(&self) -> Language {
        Language::of(&self.plan.post)
    }

    pub fn mood(&self) -> Mood {
        self.previous.map_or_else(|| self.person.profile.starting_mood(), |turn| turn.mood)
    }

    /// The chance that the person agrees with the opening post, once they have read it.
    pub fn side(&self) -> Option<Probability> {
        self.previous.map(|turn| turn.p_agree_post)
    }

    pub fn seed(&self) -> Seed {
        Seed::new(self.plan.seed).at(self.id.0.into())
    }
}
