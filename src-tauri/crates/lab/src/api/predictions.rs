use std::{collections::BTreeMap, path::PathBuf};

use kith_core::{
    base::ids::{BacktestId, MessageTestId, PersonId},
    persona::stance::Stance,
    record::{evidence::Evidence, run::UsedModel, turn::Action},
};
pub use kith_eval::backtest::{Holdout, Standings};
pub use kith_predict::{EvidenceKind, Precedent};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{BarChart, Figure, GroupShare, Target};

/// Where real people's reactions are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ReactionSource {
    /// A table of reactions, or a file or folder that an import reads. It does not become a collection.
    File {
        #[schemars(extend("format" = "path"))]
        path: PathBuf,
    },
    Collection {
        name: String,
    },
}

impl ReactionSource {
    /// Without a file's folder, which is nobody else's business.
    pub fn name(&self) -> String {
        match self {
            Self::File { path } => path.file_name().unwrap_or_default().display().to_string(),
            Self::Collection { name } => name.clone(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Audience {
    /// Its people, with their weights.
    Panel { name: String },
    /// The lab's people, each with the votes that their profile points to.
    People { people: Vec<PersonId> },
    /// Those of a history who have these ids, or all of them.
    Voters { survey: ReactionSource, people: Vec<String> },
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct PredictOptions {
    /// One post, or several wordings of it.
    pub posts: Vec<String>,
    pub audience: Audience,
    /// Asks the language model about everybody, and not only about people with a profile and little history.
    pub ask: bool,
    /// How many replies are written for each side of each wording.
    pub samples: u32,
    /// Null draws one, which the test records.
    pub seed: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Prediction {
    pub person: String,
    pub name: String,
    pub post: String,
    /// These three add up to 1.
    pub p_agree: f64,
    pub p_disagree: f64,
    pub p_pass: f64,
    /// What their history says, in log-odds of agreeing rather than disagreeing.
    pub clues: BTreeMap<EvidenceKind, f64>,
    /// What their values, habits and mood say, with the language model. Null where it was not asked.
    pub profile: Option<f64>,
    /// The parts of that.
    pub evidence: Option<Evidence>,
    /// The chance of each, on coming across the post in a feed. It follows from their stance and habits by a rule.
    pub actions: BTreeMap<Action, f64>,
    /// How many votes and texts of theirs it rests on.
    pub history: u32,
    pub precedents: Vec<Precedent>,
    /// Their group in each way of splitting the crowd.
    pub groups: BTreeMap<String, String>,
}

impl Prediction {
    /// The chance of agreeing, if they take a side.
    pub fn lean(&self) -> f64 {
        self.p_agree / (self.p_agree + self.p_disagree).max(f64::MIN_POSITIVE)
    }
}

/// What a message test records of itself.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct MessageTest {
    #[serde(flatten)]
    pub options: PredictOptions,
    pub targets: Vec<Target>,
    /// Empty where the language model was not asked.
    pub models: Vec<UsedModel>,
    pub warnings: Vec<String>,
    /// RFC 3339.
    pub created: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct MessageTestSummary {
    pub id: MessageTestId,
    /// Its first wording, unless it has been named.
    pub name: String,
    pub note: String,
    pub removed: bool,
    #[serde(flatten)]
    pub test: MessageTest,
    pub people: u32,
}

/// One person in a message test.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Reader {
    pub weight: f64,
    /// One for each wording.
    pub predictions: Vec<Prediction>,
    pub samples: Vec<SampleReply>,
}

/// Simulated.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct SampleReply {
    /// Its place, from 0.
    pub wording: u32,
    pub stance: Stance,
    pub reply: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct MessageTestView {
    pub summary: MessageTestSummary,
    pub readers: Vec<Reader>,
    /// What it can be split by.
    pub attributes: Vec<String>,
    pub make_up: Vec<GroupShare>,
    /// Everybody first.
    pub splits: Vec<Split>,
    pub chart: BarChart,
    /// The result in a sentence.
    pub answer: String,
    /// Everybody's prediction rests on enough of their real votes.
    pub is_calibrated: bool,
    /// What is simulated, what is calibrated, and what the intervals do not cover.
    pub caveats: Vec<String>,
}

/// The intervals show what another draw of such people could give, and not how far the predictions may be off.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Split {
    /// The attribute and its value. Both are empty for everybody.
    pub by: String,
    pub group: String,
    /// For each wording, the mean chance of agreeing among those who take a side.
    pub agree: Vec<Figure>,
    /// The second wording less the first.
    pub difference: Option<Figure>,
    /// Each wording after the first, less the first, person by person.
    pub differences: Vec<Figure>,
    /// For each wording, the share that would take each action.
    pub actions: Vec<BTreeMap<Action, Figure>>,
    /// As `differences`, for each action.
    pub action_differences: Vec<BTreeMap<Action, Figure>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct BacktestOptions {
    pub survey: ReactionSource,
    pub by: Holdout,
    /// The most people, drawn at random.
    pub people: u32,
    /// How many real replies are held out and compared with predicted ones. Each takes two turns of the model.
    pub replies: u32,
    /// Evidence to do without, for measuring what it adds.
    pub without: Vec<EvidenceKind>,
    /// Null draws one, which the backtest records.
    pub seed: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Backtest {
    pub options: BacktestOptions,
    /// RFC 3339.
    pub created: String,
    pub standings: Standings,
    /// The data had no votes, so the inference model read a stance off each reply.
    pub model_labelled: bool,
    /// Empty for one from a lab of an older format.
    #[serde(default)]
    pub encoders: Vec<String>,
    pub replies: Option<ReplyTest>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct StoredBacktest {
    pub id: BacktestId,
    #[serde(flatten)]
    pub backtest: Backtest,
}

/// Cosines of real replies with predicted ones.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ReplyTest {
    pub model: String,
    pub own: Figure,
    /// With what was predicted for somebody else.
    pub wrong: Figure,
    pub difference: Figure,
    pub pairs: Vec<ReplyPair>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ReplyPair {
    pub post: String,
    pub real: String,
    /// Simulated.
    pub predicted: String,
    pub own: f64,
    pub wrong: f64,
}
