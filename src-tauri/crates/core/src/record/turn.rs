//! The record of one person's reaction to one message.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    evidence::Evidence,
    framing::Sides,
    knowledge::Passage,
    memory::Recalled,
    network::Route,
    post::{Post, PostKind},
};
use crate::{
    base::{
        ids::{PersonId, PostId, RunId, TurnId},
        probability::Probability,
    },
    llm::Message,
    persona::{
        mood::{Mood, MoodLabel},
        stance::Stance,
        trust::Trust,
    },
};

/// A committed turn, as `kith run --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Turn {
    pub run: RunId,
    pub id: TurnId,
    /// The post whose thread this is.
    pub post: PostId,
    /// The reply that this turn answers; null under the post itself.
    pub parent: Option<TurnId>,
    /// That reply's author, or in a network the post's.
    pub to: Option<PersonId>,
    /// The user's reply that this turn answers.
    #[serde(default)]
    pub answers: Option<PostId>,
    pub cue: Cue,
    /// In a network: how the message reached the person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub route: Option<Route>,
    /// In a network: the post that first made the claim, where this turn's post only argues about it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub about: Option<PostId>,
    /// Whom the person began to follow in this turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub follows: Option<PersonId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub unfollows: Option<PersonId>,
    pub round: u32,
    pub author: String,
    pub person: PersonId,
    pub action: Action,
    /// Toward the message that this turn answers.
    pub stance: Stance,
    pub p_agree: Probability,
    /// What there is to be for or against in the post.
    #[serde(default)]
    pub sides: Sides,
    /// The statement that people take sides on. Null where there is none, or where the post itself was taken for it.
    #[serde(default)]
    pub claim: Option<String>,
    /// The chance that the author agrees with that claim: their side in the post's thread.
    pub p_agree_post: Probability,
    /// What that chance rests on.
    pub evidence: Evidence,
    /// What the reply that this turn answers did to that chance.
    #[serde(default)]
    pub persuasion: Option<Persuasion>,
    /// The value that bears most on the post, if any does.
    pub value: Option<String>,
    pub intent: Option<Intent>,
    pub thought: String,
    pub reply: Option<String>,
    /// The side that the reply's words take, from -1, plainly against the claim, to 1. Others can tell only this much.
    #[serde(default)]
    pub reply_side: Option<f64>,
    /// What was still wrong with the reply after the last attempt.
    pub flags: Vec<Flag>,
    /// What the endpoint said, where its content filter stopped the turn.
    #[serde(default)]
    pub refusal: Option<String>,
    /// The others whom the reply names.
    pub mentions: Vec<PersonId>,
    /// The reply's, from -1 to 1.
    pub sentiment: Option<f64>,
    /// In a debate.
    pub referee: Option<Verdict>,
    pub recalled: Vec<Recalled>,
    pub passages: Vec<Passage>,
    pub mood_before: Mood,
    pub mood: Mood,
    pub mood_label: MoodLabel,
    /// After the turn.
    pub trust: Trust,
    /// A digest of the profile as the run saw it.
    pub profile_version: String,
    pub model: String,
    pub adapter: Option<String>,
    pub seed: u32,
    /// Always true, so that an exported line is never taken for a real person's words.
    pub simulated: bool,
}

impl Turn {
    /// Whether the person read something and took a side on it.
    pub fn has_decided(&self) -> bool {
        self.cue != Cue::Nothing && self.refusal.is_none()
    }

    /// The post whose claim the person is for or against.
    pub fn subject(&self) -> PostId {
        self.about.unwrap_or(self.post)
    }

    /// The post that the turn answers, where that is not its subject.
    pub fn answered_post(&self) -> Option<PostId> {
        self.answers.or(self.about.filter(|_| self.parent.is_none()).map(|_| self.post))
    }

    pub fn started_post(&self) -> Option<Post> {
        let text = self.reply.clone().filter(|text| self.action == Action::Post && !text.is_empty())?;
        Some(Post {
            author: Some(self.author.clone()),
            after: self.id.0,
            by: Some(self.person.clone()),
            about: self.about,
            ..Post::new(self.post, PostKind::Post, text)
        })
    }

    /// What the author said, or else thought.
    pub fn view(&self) -> &str {
        self.reply.as_deref().filter(|reply| !reply.is_empty()).unwrap_or(&self.thought)
    }
}

/// How a person judged a reply from its text, and how far it moved them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Persuasion {
    /// From -1, plainly against the claim, to 1, plainly for it.
    pub side: f64,
    /// How strong its case is, from 0 to 1.
    pub strength: f64,
    /// From 0, for a point that the person has read before, to 1.
    pub novelty: f64,
    /// The change in `p_agree_post`.
    pub shift: f64,
}

/// What brought the message to the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    /// It is a post that they had not read.
    Post,
    /// It was at the top of their feed.
    Feed,
    News,
    /// It answers one of their replies.
    Answer,
    /// It names them.
    Mention,
    /// They came across it.
    Browsing,
    /// There was nothing new, so they read nothing and stayed silent.
    Nothing,
    /// They read nothing, and started a post.
    Own,
}

/// How well a reply stays in character, from 1 to 10.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Verdict {
    pub score: f64,
    /// What the same words would score from the opponent. A referee that gives both the same cannot tell them apart.
    pub control: f64,
}

/// One call to the language model within a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Call {
    pub step: Step,
    pub messages: Vec<Message>,
    /// The messages as the model read them, through its chat template. An endpoint does not tell.
    pub rendered: Option<String>,
    /// The text written, or the probability of each choice.
    pub output: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Perceive,
    Recall,
    Reason,
    Decide,
    Think,
    Speak,
    Check,
    Referee,
    Remember,
}

/// A turn that is still being written.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Draft {
    pub run: RunId,
    pub id: TurnId,
    pub post: PostId,
    pub parent: Option<TurnId>,
    pub answers: Option<PostId>,
    pub round: u32,
    pub author: String,
    pub person: PersonId,
    pub step: Step,
    pub stance: Option<Stance>,
    /// All of the thought so far.
    pub thought: String,
    /// All of the reply so far. It starts again when a reply fails its check.
    pub reply: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Reply,
    Like,
    Dislike,
    Share,
    Ignore,
    /// In a network. The turn's `reply` is the text of the new post, and its `post` the id.
    Post,
}

impl Action {
    /// What can be done about a message.
    pub const ALL: [Self; 5] = [Self::Reply, Self::Like, Self::Dislike, Self::Share, Self::Ignore];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Support,
    Rebut,
    Ask,
    Story,
    Joke,
    /// Picks at a detail.
    Quibble,
    /// Says one line.
    Remark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    /// The model wrote nothing.
    Empty,
    /// It reads like a chat assistant.
    AssistantVoice,
    /// It speaks as, or for, somebody else.
    OtherSpeaker,
    /// It nearly repeats an earlier message or one of the person's examples.
    Repetition,
    /// It takes the side opposite to the decided stance.
    WrongStance,
    /// An endpoint's content filter stopped the turn.
    Filtered,
}
