use kith_core::{
    agent::Answer,
    base::{
        ids::{PersonId, RunId},
        language::Language,
    },
    record::{
        fork::Fork,
        run::{MemoryMode, Mode, ModelPurpose, Plan, UsedModel},
        turn::{Draft, Turn},
    },
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a user should know before a run starts.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Preflight {
    pub model: String,
    pub warnings: Vec<Warning>,
    /// What must be downloaded first, about.
    pub download_bytes: u64,
    pub downloads: Vec<PendingDownload>,
    /// About how many tokens the model will read and write, if everyone replies.
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
    /// The prompts will leave this machine for an endpoint.
    pub remote: bool,
    pub search: Option<super::PlannedSearch>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct PendingDownload {
    pub name: String,
    pub purpose: ModelPurpose,
    pub bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Warning {
    /// The model cannot write a language that people would answer in. `suggestion` names a catalogue model that can.
    Language { model: String, language: Language, suggestion: Option<String> },
    /// The post is neither English nor Chinese, the only languages that people answer in.
    OtherLanguage,
    /// People will read only the start of the post.
    LongPost { kept_characters: u32 },
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RunSummary {
    pub id: RunId,
    pub name: Option<String>,
    pub note: String,
    pub removed: bool,
    /// The first post.
    pub post: String,
    /// How many posts it has.
    pub posts: u32,
    pub mode: Mode,
    pub memory: MemoryMode,
    pub fork: Option<Fork>,
    pub people: Vec<Speaker>,
    pub rounds: u32,
    /// The model that plays it now. Each turn names its own.
    pub model: String,
    /// Every model that it has used. A run from a lab of format 1 has none on record until it is resumed.
    pub models: Vec<UsedModel>,
    /// Given to a new run, it repeats this one.
    pub seed: u32,
    /// RFC 3339.
    pub created: String,
    pub status: RunStatus,
    /// Why the run failed, or paused by itself.
    pub error: Option<String>,
    /// In a network these count each person's chance of a turn in each round, whether or not they took it.
    pub turns_done: u32,
    pub turns_planned: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Speaker {
    pub id: PersonId,
    pub name: String,
}

/// A run that is stopped, paused or failed can be resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum RunStatus {
    Running,
    Finished,
    /// It was cancelled, or Kith was closed.
    Stopped,
    /// By the user, or because the endpoint stalled or died.
    Paused,
    Failed,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct RunView {
    pub summary: RunSummary,
    pub plan: Plan,
    /// It is a network, or has over 5,000 turns. Then it comes without turns, which are read a page at a time.
    pub paged: bool,
    pub turns: Vec<Turn>,
    pub drafts: Vec<Draft>,
}

/// One question of an interview, and its simulated answer.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Exchange {
    pub person: PersonId,
    pub question: String,
    pub answer: Answer,
    /// RFC 3339.
    pub asked: String,
}
