//! The record of one person's reaction to one message.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    ids::{PersonId, RunId, TurnId},
    memory::Recalled,
    model::Message,
    mood::{Mood, MoodLabel},
    probability::Probability,
};

/// A committed turn, as `kith run --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Turn {
    pub run: RunId,
    pub id: TurnId,
    /// The reply that this turn answers; null under the opening post.
    pub parent: Option<TurnId>,
    pub round: u32,
    pub author: String,
    pub person: PersonId,
    pub action: Action,
    /// Toward the message that this turn answers.
    pub stance: Stance,
    pub p_agree: Probability,
    /// The chance that the author agrees with the opening post: their side in the thread.
    pub p_agree_post: Probability,
    pub intent: Option<Intent>,
    pub thought: String,
    pub reply: Option<String>,
    /// What was still wrong with the reply after the last attempt.
    pub flags: Vec<Flag>,
    pub recalled: Vec<Recalled>,
    pub mood_before: Mood,
    pub mood: Mood,
    pub mood_label: MoodLabel,
    /// A digest of the profile as the run saw it.
    pub profile_version: String,
    pub model: String,
    pub adapter: Option<String>,
    pub seed: u32,
    /// Always true, so that an exported line is never taken for a real person's words.
    pub simulated: bool,
}

/// One call to the language model within a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Call {
    pub step: Step,
    pub messages: Vec<Message>,
    /// The messages as the model read them, through its chat template. An endpoint does not tell.
    pub rendered: Option<String>,
    /// The text written, or the probability of each choice.
    pub output: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Recall,
    Decide,
    Think,
    Speak,
}

/// A turn that is still being written.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Draft {
    pub run: RunId,
    pub id: TurnId,
    pub parent: Option<TurnId>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Reply,
    Like,
    Dislike,
    Share,
    Ignore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Agree,
    Disagree,
    Neutral,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Support,
    Rebut,
    Ask,
    Story,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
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
    /// It opens by taking the side opposite to the decided stance.
    WrongStance,
}
