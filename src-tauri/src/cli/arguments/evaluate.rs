use std::path::PathBuf;

use clap::{Args, Subcommand};
use kith_core::base::{
    ids::{EvaluationId, ReferenceId, RunId, StudyId},
    language::Language,
};
use kith_lab::api::{FailureMode, Grouping, JudgeOptions, Metric, RatingTask, Weights};

use super::{records::Export, word};

#[derive(Args)]
pub struct Judging {
    /// Of consistency, relevance and naturalness in the total; one of 0 is not scored [default: 0.5,0.3,0.2]
    #[arg(long, value_name = "C,R,N", value_parser = weights, allow_hyphen_values = true)]
    weights: Option<Weights>,
    /// Has the model add a sentence of its own to each reason, which takes longer
    #[arg(long)]
    explain: bool,
}

#[derive(Args)]
pub struct Conditions {
    /// The first gives the condition that the others are held against
    #[arg(required = true, value_name = "RUN")]
    pub runs: Vec<RunId>,
    /// What makes a condition: run, model, prompt or adapter
    #[arg(long, default_value = "run", value_parser = word::<Grouping>)]
    pub by: Grouping,
    #[arg(long)]
    pub name: Option<String>,
}

#[derive(Subcommand)]
pub enum EvaluationsCommand {
    /// Lists the evaluations, newest first (the default)
    List,
    /// Prints an evaluation's figures and diagnosis
    Show { evaluation: EvaluationId },
    /// Prints the replies behind a figure, worst first, or those that show a failure
    Replies {
        evaluation: EvaluationId,
        /// Such as overall, perplexity, style or drift
        #[arg(long, value_parser = word::<Metric>, conflicts_with = "lapse")]
        metric: Option<Metric>,
        /// forgetting, assistant_voice, blandness, provocation, at_odds or contradiction
        #[arg(long, value_parser = word::<FailureMode>)]
        lapse: Option<FailureMode>,
    },
    /// Writes the report (.html), or a record for each reply (.csv, .jsonl)
    Export {
        evaluation: EvaluationId,
        file: PathBuf,
        /// en or zh
        #[arg(long, default_value = "en", value_parser = word::<Language>)]
        language: Language,
    },
    /// Draws a metric (.svg, .png)
    Chart {
        evaluation: EvaluationId,
        #[arg(value_parser = word::<Metric>)]
        metric: Metric,
        file: PathBuf,
        /// Draws its course over the rounds instead of its intervals
        #[arg(long)]
        rounds: bool,
        /// en or zh
        #[arg(long, default_value = "en", value_parser = word::<Language>)]
        language: Language,
    },
    /// Plays a run again with the remedy for a failure's likely cause
    Remedy {
        evaluation: EvaluationId,
        #[arg(value_parser = word::<FailureMode>)]
        lapse: FailureMode,
        /// The example reply, conflict principle, memory or model that the remedy takes
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        with: Option<String>,
    },
    /// Deletes an evaluation
    Remove { evaluation: EvaluationId },
}

#[derive(Subcommand)]
pub enum ReferencesCommand {
    /// Lists the reference texts (the default)
    List { person: Option<String> },
    /// Adds a text that you typed
    Add {
        person: String,
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// Makes it the ideal reaction to this post
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        post: Option<String>,
    },
    /// Takes real people's texts from an imported collection
    Take {
        collection: String,
        /// [default: everybody whose id or name is an author's]
        #[arg(long)]
        person: Option<String>,
        /// [default: the author with the person's id or name]
        #[arg(long, value_name = "NAME", requires = "person")]
        author: Option<String>,
    },
    /// Has the judge, or the model of --model, write each person's ideal reaction to each post of a run
    Write { run: RunId },
    /// Deletes a reference text
    Remove { reference: ReferenceId },
}

#[derive(Subcommand)]
pub enum StudiesCommand {
    /// Lists the studies, newest first (the default)
    List,
    /// Draws a study from runs
    New {
        #[command(flatten)]
        conditions: Conditions,
        /// score, pair, line_up or real
        #[arg(long, default_value = "score", value_parser = word::<RatingTask>)]
        task: RatingTask,
        #[arg(long, value_name = "N", default_value_t = 20)]
        items: u32,
        /// How many items are shown a second time
        #[arg(long, value_name = "N", default_value_t = 0)]
        repeats: u32,
        /// How many more items hold somebody else's reply
        #[arg(long, value_name = "N", default_value_t = 0)]
        checks: u32,
    },
    /// Rates in the terminal; answers that are piped in count as scripted
    Rate {
        study: StudyId,
        #[arg(long = "as", value_name = "NAME")]
        rater: String,
    },
    /// Writes the HTML file in which one rater rates offline
    Page {
        study: StudyId,
        file: PathBuf,
        #[arg(long = "for", value_name = "NAME")]
        rater: String,
    },
    /// Takes in the answers that such a page saved
    Import {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Makes the link through which a rater rates on `kith serve`, in place of their earlier one
    Link {
        study: StudyId,
        /// The rater; give it once for each
        #[arg(long = "for", visible_alias = "rater", value_name = "NAME", required = true)]
        raters: Vec<String>,
        /// The address at which raters reach the server
        #[arg(long, default_value_t = format!("http://127.0.0.1:{}", crate::server::DEFAULT_PORT))]
        url: String,
    },
    /// Lists the raters who have a link
    Links { study: StudyId },
    /// Withdraws a rater's link, and keeps their ratings
    Withdraw {
        study: StudyId,
        #[arg(long = "for", visible_alias = "rater", value_name = "NAME")]
        rater: String,
    },
    /// Has the judge score the items, to compare it with the raters
    Judge {
        study: StudyId,
        #[command(flatten)]
        judging: Judging,
    },
    /// Prints what the raters found, and how far they agree
    Results {
        study: StudyId,
        /// Counts the scripted raters instead of the people
        #[arg(long)]
        scripted: bool,
    },
    /// Writes its report (.html), or a record for each rating (.csv, .jsonl)
    Export {
        study: StudyId,
        #[command(flatten)]
        export: Export,
    },
    /// Prints the replies that raters rewrote, as lines of profile, post and reply
    Rewrites { study: StudyId },
    /// Deletes a study with its ratings
    Remove { study: StudyId },
}

impl Judging {
    pub fn options(&self) -> JudgeOptions {
        JudgeOptions { model: None, weights: self.weights.unwrap_or_default(), explain: self.explain }
    }
}

fn weights(text: &str) -> Result<Weights, &'static str> {
    match text.split([',', ':']).map(|weight| weight.trim().parse()).collect::<Result<Vec<_>, _>>().as_deref()
    {
        Ok(&[consistency, relevance, naturalness]) => Ok(Weights { consistency, relevance, naturalness }),
        _ => Err("give three numbers, as in 0.5,0.3,0.2"),
    }
}
