use std::path::PathBuf;

use kith_core::base::ids::{PersonId, RunId, StudyId};
pub use kith_eval::tuning::{TuningRow, Yardstick};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Remark;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Dataset {
    pub name: String,
    pub waiting: u32,
    pub kept: u32,
    pub dropped: u32,
    pub people: Vec<PersonId>,
}

/// Where a data set's items are to come from.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ExampleSource {
    /// A model plays the people in a new run, on these posts and so many more from the example pool. Null takes the
    /// lab's judge.
    Teacher { model: Option<String>, people: Vec<PersonId>, posts: Vec<String>, pool: u32 },
    /// Its replies that passed their checks and, in a debate, the referee.
    Run { run: RunId },
    /// The replies that its raters liked or rewrote.
    Study { study: StudyId },
    /// The answers of its authors who are among the lab's people, and of so many others, with most texts first.
    Collection { collection: String, authors: u32 },
    /// Lines of `profile`, `post` and `reply`.
    File {
        #[schemars(extend("format" = "path"))]
        path: PathBuf,
    },
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct AddedExamples {
    pub dataset: String,
    pub added: u32,
    pub duplicates: u32,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TrainingData {
    File {
        #[schemars(extend("format" = "path"))]
        path: PathBuf,
    },
    /// All that is not dropped, or with `reviewed` only what is kept.
    Dataset { name: String, reviewed: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
pub struct TrainSettings {
    pub rank: u32,
    /// Null takes twice the rank.
    pub alpha: Option<f64>,
    /// The highest, which a warm-up leads to.
    pub learning_rate: f64,
    /// Examples in a step.
    pub batch: u32,
    /// Null takes more for a small data set, from 3 to 8.
    pub epochs: Option<u32>,
    pub max_steps: Option<u32>,
    /// It stops after so many checks without a lower held-out loss.
    pub patience: u32,
    /// A longer example is left out.
    pub max_tokens: u32,
    /// The frozen weights keep the precision of their files.
    pub unquantised: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct TrainOptions {
    /// A name for it in the lab, or an absolute path for its folder.
    pub adapter: String,
    pub data: TrainingData,
    /// Empty takes everybody in the data.
    pub people: Vec<PersonId>,
    /// Null takes the lab's actor.
    pub model: Option<String>,
    /// An adapter to train further, with its own rank.
    pub from: Option<String>,
    pub settings: TrainSettings,
    /// Null draws one.
    pub seed: Option<u32>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct TrainingEstimate {
    pub model: String,
    /// Given to the training, it holds out the same items.
    pub seed: u32,
    pub training_items: u32,
    pub held_out_items: u32,
    /// Unless it stops early.
    pub steps: u32,
    /// Null on a GPU.
    pub seconds: Option<f64>,
    pub memory_bytes: u64,
    pub warnings: Vec<String>,
}

/// Step 0 is the check before any training.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct TrainingStep {
    pub step: u32,
    /// Per token of the step's replies, before it was taken.
    pub loss: Option<f64>,
    /// At a check.
    pub held_out_loss: Option<f64>,
    /// At a check: what the adapter answers to a held-out post.
    pub sample: Option<String>,
    pub learning_rate: f64,
    /// The step's examples, by their places among the training items.
    pub items: Vec<usize>,
    /// Of the step's examples, prompts included.
    pub tokens: u32,
    /// Without the check.
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum TrainingStatus {
    Running,
    /// It was cancelled, or Kith was closed. It can be resumed.
    Stopped,
    Finished,
    /// The held-out loss had stopped falling.
    StoppedEarly,
    Diverged,
}

/// How far a training has got. The adapter's weights are those of its best check.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct TrainingResult {
    pub status: TrainingStatus,
    pub steps_done: u32,
    pub steps_planned: u32,
    pub best_step: u32,
    pub held_out_loss_before: Option<f64>,
    pub held_out_loss_after: Option<f64>,
    pub tokens_per_second: Option<f64>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct AdapterSummary {
    /// In the lab, or else its folder.
    pub name: String,
    pub folder: PathBuf,
    /// The model that it goes on. Null until it has weights.
    pub base: Option<String>,
    pub rank: Option<u32>,
    /// Those of the lab's people who write with it.
    pub people: Vec<PersonId>,
    /// Null for one that was trained elsewhere.
    pub training: Option<TrainingResult>,
    /// Why its files cannot be read.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct AdapterView {
    #[serde(flatten)]
    pub summary: AdapterSummary,
    pub log: Vec<TrainingStep>,
    /// Whose items it learns from.
    pub trained_on: Vec<PersonId>,
    /// The held-out item that the samples answer.
    pub sampled: Option<HeldOut>,
    pub warnings: Vec<String>,
    pub comparison: Option<AdapterComparison>,
    pub verdict: Vec<Remark>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct HeldOut {
    pub author: String,
    pub post: String,
    pub reply: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct AdapterComparison {
    /// The step whose weights were compared.
    pub step: u32,
    /// The base model, the base with examples in the prompt, and the adapter.
    pub runs: Vec<RunId>,
    pub rows: Vec<TuningRow>,
    /// Each held-out item that was played, with the three replies.
    pub replies: Vec<(HeldOut, Vec<String>)>,
}

impl Default for TrainSettings {
    fn default() -> Self {
        Self {
            rank: 8,
            alpha: None,
            learning_rate: 1e-3,
            batch: 4,
            epochs: None,
            max_steps: None,
            patience: 2,
            max_tokens: 2048,
            unquantised: false,
        }
    }
}
