use kith_core::{
    agent::Answer,
    base::ids::{PersonId, RunId, StudyId},
    record::turn::{Draft, Turn},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{BenchResult, RunSummary, TrainingStep};

/// News of work in the background.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A model is being made ready for a task. Replaces the task's earlier progress.
    Progress {
        progress: Progress,
    },
    /// The task's models are ready, so its progress is over. A run goes on to its turns.
    Ready {
        task: Task,
    },
    /// Replaces the earlier draft of the same turn.
    Draft {
        draft: Draft,
    },
    /// The turn is committed, and its draft is gone.
    Turn {
        turn: Box<Turn>,
    },
    /// A run started, ended or got a post. One that is no longer running has no drafts.
    Run {
        run: RunSummary,
    },
    /// All of an interview's answer so far.
    Answer {
        task: Task,
        answer: Answer,
        done: bool,
    },
    /// Replaces the earlier draft of the same seat in a trial.
    Trial {
        seat: u32,
        draft: Draft,
    },
    /// A step of a training is on record.
    Training {
        adapter: String,
        step: TrainingStep,
        /// How many are planned.
        steps: u32,
    },
    /// Ratings of this study were saved.
    Rated {
        study: StudyId,
    },
    /// The task goes on, but with less than it should have.
    Warning {
        task: Task,
        message: String,
    },
    Bench {
        result: BenchResult,
    },
    /// A task is over: done, cancelled (no error) or failed.
    Ended {
        task: Task,
        error: Option<Failure>,
    },
}

/// Work that goes on in the background and can be cancelled.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Task {
    Run { run: RunId },
    Interview { run: RunId, person: PersonId },
    Download { model: String },
    Bench { model: String },
    Job { job: Job },
}

/// A task whose caller waits for its result. One of each kind runs at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    Import,
    Trial,
    Advice,
    Portraits,
    Judge,
    Evaluation,
    References,
    Prediction,
    Survey,
    Backtest,
    Lessons,
    Estimate,
    Training,
    Comparison,
    Backup,
    Erasure,
    CheckUp,
    Search,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Progress {
    pub task: Task,
    pub stage: Stage,
    /// The model, or the file, folder or person that is being worked on.
    pub model: String,
    /// Bytes, passages, memories, people or replies. A total of 0 means that it is unknown.
    pub done: u64,
    pub total: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Download,
    Quantize,
    Load,
    /// Embedding the passages of a knowledge folder.
    Index,
    /// Rating the memories that the user wrote.
    Rate,
    /// Reading a file that is imported.
    Read,
    /// Drawing profiles from histories.
    Draw,
    /// Taking the metrics of replies.
    Measure,
    Judge,
    /// Writing ideal reactions.
    Write,
    /// Reading a history with the encoders.
    Learn,
    /// Asking the language model about people.
    Ask,
    /// Inferring the stances of a data set's items.
    Infer,
    /// Building their prompts.
    Prompt,
    Train,
    /// Playing a run that the job needs.
    Play,
    /// Writing a backup.
    Pack,
    /// Taking people's texts out of the lab.
    Erase,
    /// Searching the web, and fetching the pages.
    Search,
}

/// An error as the window gets it.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Failure {
    pub kind: FailureKind,
    /// Names the cause and the remedy.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    /// What was asked for is incomplete or out of range.
    Input,
    /// A file could not be read or written.
    File,
    /// The file changed on disk since it was read.
    Conflict,
    Model,
    Download,
    Endpoint,
    Storage,
    /// The user cancelled the job, or a newer one took its place.
    Stopped,
}
