use std::path::PathBuf;

use kith_core::{
    base::ids::{PersonId, SurveyId},
    record::{run::UsedModel, survey::SurveyQuestion},
};
pub use kith_eval::calibration::Calibration;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Audience, BarChart, Figure, GroupShare, Target};

#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct SurveyOptions {
    pub name: Option<String>,
    pub questions: Vec<SurveyQuestion>,
    /// A panel, or the lab's people.
    pub audience: Audience,
    /// A table of what real people answered to some of the questions.
    #[schemars(extend("format" = "path"))]
    pub real_answers: Option<PathBuf>,
    /// Null draws one, which the survey records.
    pub seed: Option<u32>,
}

/// What a survey records of itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct SurveyPlan {
    pub questions: Vec<SurveyQuestion>,
    /// For each question, what people were taken to agree with by saying yes. Null where its options are no degrees of agreeing.
    pub statements: Vec<Option<String>>,
    /// What people are not told of themselves, since it holds their real answers.
    pub hidden_attributes: Vec<String>,
    pub panel: Option<String>,
    pub targets: Vec<Target>,
    pub model: String,
    pub models: Vec<UsedModel>,
    pub seed: u32,
    /// RFC 3339.
    pub created: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct SurveySummary {
    pub id: SurveyId,
    /// Its first question, unless it has been named.
    pub name: String,
    pub note: String,
    pub removed: bool,
    #[serde(flatten)]
    pub plan: SurveyPlan,
    pub people: u32,
    /// One that lacks answers can be resumed.
    pub answers_done: u32,
    pub answers_planned: u32,
    pub is_running: bool,
}

/// One person's simulated answer to one question.
#[derive(Clone, Debug, Serialize)]
pub struct AnswerLine {
    pub survey: SurveyId,
    pub person: PersonId,
    pub name: String,
    pub weight: f64,
    pub question: String,
    /// The likeliest option, or the text.
    pub answer: String,
    /// From each option to its chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probabilities: Option<serde_json::Map<String, serde_json::Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    pub simulated: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct SurveyView {
    pub summary: SurveySummary,
    /// What it can be split by.
    pub attributes: Vec<String>,
    pub make_up: Vec<GroupShare>,
    pub results: Vec<QuestionResult>,
    /// The means over the questions that have real answers.
    pub errors: Option<ShareErrors>,
    /// What is simulated, what is calibrated, and what the intervals do not cover.
    pub caveats: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct QuestionResult {
    /// Its id.
    pub question: String,
    /// Everybody first. An open question has none.
    pub distributions: Vec<Distribution>,
    /// Learnt from the other questions' real answers, and never from its own. Null where the shares are uncalibrated.
    pub calibration: Option<Calibration>,
    /// Null without real answers to it.
    pub errors: Option<ShareErrors>,
    pub chart: Option<BarChart>,
    /// The answers to an open question.
    pub quotes: Vec<Quote>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Distribution {
    /// The attribute and its value. Both are empty for everybody.
    pub by: String,
    pub group: String,
    /// For each option.
    pub shares: Vec<Figure>,
    /// The same among real people, where any answered.
    pub real: Option<Vec<Figure>>,
}

/// Each is the mean distance of the options' shares from the real ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct ShareErrors {
    pub uncalibrated: f64,
    /// Null without another question that has real answers.
    pub calibrated: Option<f64>,
    /// A baseline: the same share for every option.
    pub uniform: f64,
    /// A baseline: the real shares of the other questions with these options.
    pub other_questions: Option<f64>,
}

/// Simulated.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Quote {
    pub person: PersonId,
    pub name: String,
    /// In the attribute by which the survey is split.
    pub group: Option<String>,
    pub text: String,
}
