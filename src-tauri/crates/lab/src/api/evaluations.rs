use kith_core::base::ids::{EvaluationId, PersonId, RunId};
pub use kith_eval::{
    chart::figures::{FigureOptions, Shape},
    diagnosis::{FailureMode, Remedy},
    evaluation::{Assessed, Evaluation, Remark, reliability_remark},
    glossary::Glossary,
    judge::{Aspect, Judgement, Reliability, Weights},
    metrics::Metric,
    reply::Grouping,
    stats::Figure,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
pub struct JudgeOptions {
    /// Null takes the lab's judge, or else its actor.
    pub model: Option<String>,
    pub weights: Weights,
    /// The model adds a sentence of its own to each reason.
    pub explain: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
pub struct EvaluationOptions {
    /// Null takes one from the runs.
    pub name: Option<String>,
    /// The first gives the condition that the others are held against.
    pub runs: Vec<RunId>,
    pub by: Grouping,
    /// How many replies of each condition the judge scores.
    pub judged: u32,
    pub judge: JudgeOptions,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct EvaluationSummary {
    pub id: EvaluationId,
    pub name: String,
    pub runs: Vec<RunId>,
    pub by: Grouping,
    /// RFC 3339.
    pub created: String,
}

/// An evaluation, with the words for it in one language.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct EvaluationView {
    pub summary: EvaluationSummary,
    pub evaluation: Evaluation,
    pub remarks: Vec<Remark>,
    pub glossary: Glossary,
}

/// Where a person's reference texts are to come from.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ReferenceSource {
    Typed {
        person: PersonId,
        post: Option<String>,
        text: String,
    },
    /// The texts of an imported author. Without a person, each of the lab's people gets those of the author who has
    /// their id or name. Without an author, it is that one too.
    Collection {
        collection: String,
        person: Option<PersonId>,
        author: Option<String>,
    },
    /// A model writes each person's reaction to each post of a run.
    Model {
        model: Option<String>,
        run: RunId,
    },
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct JudgedFile {
    pub judge: String,
    pub lines: Vec<JudgedLine>,
    /// The judge's control, and what had to be repaired to read the file.
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct JudgedLine {
    pub author: String,
    pub post: String,
    pub reply: String,
    pub judgement: Judgement,
}
