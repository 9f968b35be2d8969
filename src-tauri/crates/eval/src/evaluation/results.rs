//! What an evaluation holds.

use kith_core::{
    base::ids::{PersonId, RunId, TurnId},
    dataset::reference::Reference,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Caveat;
use crate::{
    diagnosis::{FailureMode, Finding, LikelyCause},
    judge::{Judgement, Reliability, Weights},
    metrics::{Measured, Metric, Reading, Readings},
    reply::Reply,
    stats::Figure,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Evaluation {
    /// The label of each condition. Differences are from the first.
    pub groups: Vec<String>,
    /// Null where the judge was not asked.
    pub judge: Option<JudgeReport>,
    pub rows: Vec<Row>,
    pub diagnoses: Vec<Diagnosis>,
    pub caveats: Vec<Caveat>,
    pub replies: Vec<Assessed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct JudgeReport {
    pub model: String,
    pub weights: Weights,
    pub reliability: Reliability,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Row {
    pub metric: Metric,
    pub lower_is_better: bool,
    /// One for each condition.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Cell {
    pub mean: Figure,
    /// For the wrong person, or by chance. Null where the metric does not depend on the person.
    pub control: Option<Figure>,
    /// Less the first condition, over the occasions that both have. Null for the first.
    pub difference: Option<Figure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Diagnosis {
    #[serde(rename = "lapse")]
    pub failure: FailureMode,
    pub count: u32,
    /// The share of each condition's replies that show it.
    pub shares: Vec<Figure>,
    /// The commonest among them.
    pub cause: Option<LikelyCause>,
}

/// A reply with all that was found about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Assessed {
    pub run: RunId,
    pub turn: TurnId,
    pub group: usize,
    pub round: u32,
    pub person: PersonId,
    pub author: String,
    /// The text that it answers.
    pub message: String,
    pub reply: String,
    pub readings: Readings,
    pub ideal: Option<Reference>,
    /// Null outside the judge's sample.
    pub judgement: Option<Judgement>,
    pub findings: Vec<Finding>,
}

impl Assessed {
    pub fn new(reply: &Reply, Measured { readings, ideal }: Measured, findings: Vec<Finding>) -> Self {
        let turn = reply.turn;
        let (person, author, message) =
            (turn.person.clone(), turn.author.clone(), reply.message().to_owned());
        Self {
            run: turn.run,
            turn: turn.id,
            group: reply.group,
            round: turn.round,
            person,
            author,
            message,
            reply: reply.text.to_owned(),
            readings,
            ideal,
            judgement: None,
            findings,
        }
    }

    pub fn add_judgement(&mut self, judgement: Judgement) {
        let control = judgement.control.as_ref();
        let scores = [
            (Metric::Overall, judgement.overall, control.and_then(|control| control.overall)),
            (Metric::Consistency, judgement.consistency, control.map(|control| control.consistency)),
            (Metric::Relevance, judgement.relevance, None),
            (Metric::Naturalness, judgement.naturalness, None),
        ];
        self.readings.extend(
            scores
                .into_iter()
                .filter_map(|(metric, value, control)| Some((metric, Reading { value: value?, control }))),
        );
        self.judgement = Some(judgement);
    }

    pub fn finding(&self, failure: FailureMode) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.failure == failure)
    }
}
