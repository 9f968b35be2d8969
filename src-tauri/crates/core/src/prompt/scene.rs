//! What a person perceives when their turn comes.

use std::sync::Arc;

use super::{Comment, Conversation};
use crate::{
    base::{
        ids::{PersonId, PostId, RunId, TurnId},
        language::Language,
        probability::Probability,
        seed::Seed,
    },
    persona::{mood::Mood, names::Names, stance::Stance, trust::Trust},
    record::{
        evidence::Evidence,
        framing::{Framing, Sides},
        network::{DecisionKind, Route},
        post::Post,
        run::{Participant, Plan},
        turn::{Action, Cue, Turn},
    },
};

/// It holds only what has reached the person, so a turn does not depend on who else has finished theirs.
#[derive(Clone)]
pub struct Scene<'a> {
    pub run: RunId,
    pub id: TurnId,
    pub round: u32,
    pub plan: &'a Plan,
    pub person: &'a Participant,
    /// The post whose thread the person is in.
    pub post: &'a Post,
    pub framing: Arc<Framing>,
    /// The reply to answer; None for the post itself.
    pub target: Option<Arc<Comment>>,
    /// The user's reply to answer, in place of either.
    pub user_reply: Option<&'a Post>,
    pub cue: Cue,
    /// In a debate, the person whom the referee compares the reply with.
    pub opponent: Option<&'a Participant>,
    pub mood: Mood,
    pub trust: Trust,
    /// Likes less dislikes that the person's replies have had since their last turn.
    pub applause: i32,
    /// Where the person stood on the post when they last read it.
    pub view: Option<Evidence>,
    /// A fork has changed something since then.
    pub reconsiders: bool,
    pub conversation: Conversation,
    /// The person's last few turns, oldest first.
    pub recent: Vec<Arc<Turn>>,
    /// The forum's latest replies, oldest first, which a new one must not repeat.
    pub nearby: Arc<[Arc<Comment>]>,
    pub names: Arc<Names>,
    /// In a network.
    pub visit: Option<Visit>,
}

/// A person's visit to a network. There the scene's `post` is the one that made the claim. A post that only argues about
/// that claim is read as a reply to it, and so is the scene's `user_reply`.
#[derive(Clone)]
pub struct Visit {
    /// The post whose thread they are in, or the id of the one that they start.
    pub post: PostId,
    /// That post argues about the claim.
    pub is_argument: bool,
    /// Its author, where it is the message.
    pub author: Option<PersonId>,
    /// None where they start a post.
    pub route: Option<Route>,
    /// They write a reply, or a post.
    pub writes: bool,
}

impl<'a> Scene<'a> {
    /// The person meets the post in the first turn of a run, with nothing behind them.
    pub fn opening(plan: &'a Plan, person: &'a Participant, post: &'a Post) -> Self {
        Self {
            run: RunId(0),
            id: TurnId(1),
            round: 1,
            plan,
            person,
            post,
            framing: Arc::default(),
            target: None,
            user_reply: None,
            cue: Cue::Post,
            opponent: None,
            mood: person.profile.starting_mood(),
            trust: Trust::default(),
            applause: 0,
            view: None,
            reconsiders: false,
            conversation: Conversation::default(),
            recent: Vec::new(),
            nearby: Arc::default(),
            names: Arc::default(),
            visit: None,
        }
    }

    /// The text that the person is reacting to.
    pub fn message(&self) -> &str {
        self.target.as_ref().map_or(&self.user_reply.unwrap_or(self.post).text, |reply| &reply.line.text)
    }

    /// Who wrote that.
    pub fn author(&self) -> Option<&str> {
        let author = self.target.as_ref().map(|reply| &reply.line.author);
        author.unwrap_or(&self.user_reply.unwrap_or(self.post).author).as_deref()
    }

    /// What the person is for or against, if anything.
    pub fn claim(&self) -> Option<&str> {
        (self.framing.sides != Sides::None).then(|| self.framing.claim.as_deref().unwrap_or(&self.post.text))
    }

    /// The message is the post itself, and no reply under it.
    pub fn is_at_post(&self) -> bool {
        self.target.is_none() && self.user_reply.is_none()
    }

    /// The message, where it is the user's answer to a reply.
    pub fn answer_by_user(&self) -> Option<&'a Post> {
        self.user_reply.filter(|post| post.reply_to.is_some())
    }

    /// The person only reads, and perhaps votes or shares, so they have no thought either.
    pub fn is_silent(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| !visit.writes)
    }

    /// The person decides from the answers that people share, where those are clear.
    pub fn is_quick(&self) -> bool {
        let is_quick =
            self.plan.network.as_ref().is_some_and(|network| network.decision == DecisionKind::Quick);
        // Shared answers know nothing of a memory or a mood that a fork has given this person.
        let is_changed =
            || self.plan.shifts.iter().any(|shift| shift.person.as_ref() == Some(&self.person.id));
        is_quick && self.visit.is_some() && !(self.reconsiders && is_changed())
    }

    /// Which of the run's people wrote the message, if any did.
    fn writer(&self) -> Option<&PersonId> {
        self.target
            .as_ref()
            .map(|reply| &reply.person)
            .or(self.visit.as_ref().and_then(|visit| visit.author.as_ref()))
    }

    /// The message is meant for this person.
    pub fn addressed(&self) -> bool {
        matches!(self.cue, Cue::Answer | Cue::Mention)
    }

    /// The message is a question from outside the run's people, and calls for an answer rather than a side.
    pub fn asks(&self) -> bool {
        let is_open = self.answer_by_user().is_some() || self.framing.claim.is_none();
        self.target.is_none() && is_open && self.message().trim_end().ends_with(['?', '？'])
    }

    pub fn language(&self) -> Language {
        self.person.profile.language_for(&self.user_reply.unwrap_or(self.post).text)
    }

    /// How far the person trusts the message's author, if a person of the run wrote it.
    pub fn trust_in_author(&self) -> Option<f64> {
        self.writer().map(|writer| self.trust.of(writer, &self.person.profile))
    }

    /// The turn of a person who does nothing. Only their mood fades.
    pub fn silence(&self) -> Turn {
        let (person, evidence) = (self.person, self.view.unwrap_or_default());
        let mood = self.mood.faded(person.profile.baseline_mood());
        let visit = self.visit.as_ref();
        let post = visit.map_or(self.post.id, |visit| visit.post);
        Turn {
            run: self.run,
            id: self.id,
            post,
            parent: self.target.as_ref().map(|reply| reply.id),
            to: self.writer().cloned(),
            answers: self.user_reply.map(|reply| reply.id).filter(|reply| *reply != post),
            cue: self.cue,
            route: visit.and_then(|visit| visit.route.clone()),
            about: visit.filter(|visit| visit.is_argument).map(|_| self.post.id),
            follows: None,
            unfollows: None,
            round: self.round,
            author: person.profile.name().to_owned(),
            person: person.id.clone(),
            action: Action::Ignore,
            stance: Stance::Neutral,
            p_agree: Probability::EVEN,
            sides: self.framing.sides,
            claim: self.framing.claim.clone(),
            p_agree_post: evidence.p_agree(),
            evidence,
            persuasion: None,
            value: None,
            intent: None,
            thought: String::new(),
            reply: None,
            reply_side: None,
            flags: Vec::new(),
            refusal: None,
            mentions: Vec::new(),
            sentiment: None,
            referee: None,
            recalled: Vec::new(),
            passages: Vec::new(),
            mood_before: self.mood,
            mood,
            mood_label: mood.label(),
            trust: self.trust.clone(),
            profile_version: person.profile_version.clone(),
            model: self.plan.model.clone(),
            adapter: person.profile.adapter.clone(),
            seed: self.seed().number(),
            simulated: true,
        }
    }

    pub fn seed(&self) -> Seed {
        Seed::new(self.plan.seed).at(self.id.0.into())
    }

    /// Where the turn's requests stand in the model's queue. A control waits for the branch that it serves.
    pub fn place(&self) -> u32 {
        if self.plan.is_control() { self.id.0.saturating_add(1 << 24) } else { self.id.0 }
    }
}
