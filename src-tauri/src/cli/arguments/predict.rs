use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use kith_core::base::{
    ids::{BacktestId, MessageTestId},
    language::Language,
};
use kith_lab::api::{EvidenceKind, Holdout};

use super::{
    records::{Export, Housekeeping},
    word,
};

#[derive(Args)]
#[command(group(ArgGroup::new("about").required(true).args(["queries", "post"])))]
pub struct Predict {
    /// Earlier reactions: a CSV of person, post_id, post, stance and reply, or what `kith import` reads
    #[arg(long, value_name = "CSV", required_unless_present_any = ["collection", "people", "panel"])]
    pub history: Option<PathBuf>,
    /// Takes the reactions from an imported collection instead
    #[arg(long, value_name = "NAME", conflicts_with = "history")]
    pub collection: Option<String>,
    /// What to predict: a CSV of person, post_id and post
    #[arg(long, value_name = "CSV", requires_all = ["history", "out"], conflicts_with_all = ["people", "reply"])]
    pub queries: Option<PathBuf>,
    /// Gets person, post_id, p_agree and p_disagree for each query
    #[arg(long, value_name = "CSV", requires = "queries")]
    pub out: Option<PathBuf>,
    /// A post to predict for everybody; given up to ten times, compares the wordings
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub post: Vec<String>,
    /// Ids in the history, or without one, of the lab's people [default: everybody in the history]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    pub people: Vec<String>,
    /// Takes the people of a panel, with their weights
    #[arg(long, value_name = "NAME", conflicts_with_all = ["history", "collection", "people"])]
    pub panel: Option<String>,
    /// Splits the results
    #[arg(long, value_name = "ATTRIBUTE", conflicts_with_all = ["queries", "reply"])]
    pub by: Option<String>,
    /// How many replies are written for each side of each wording [default: 1 with --panel, and otherwise 0]
    #[arg(long, value_name = "N", conflicts_with_all = ["queries", "reply"])]
    pub samples: Option<u32>,
    /// Also asks the language model about everybody, which takes seconds each
    #[arg(long)]
    pub ask: bool,
    /// Prints instead the reply that each would write
    #[arg(long)]
    pub reply: bool,
    /// Evidence to do without: popularity, habit, neighbours, low_rank, correlated, similar, axes or inference
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = word::<EvidenceKind>, requires = "queries")]
    pub without: Vec<EvidenceKind>,
}

#[derive(Subcommand)]
pub enum PredictionsCommand {
    /// Lists the message tests, newest first (the default)
    List {
        /// Lists the removed ones instead
        #[arg(long)]
        removed: bool,
    },
    /// Prints one again
    Show {
        test: MessageTestId,
        /// Splits the results
        #[arg(long, value_name = "ATTRIBUTE")]
        by: Option<String>,
    },
    /// Tests its wordings again, as a new test
    Rerun {
        test: MessageTestId,
        /// Splits the results
        #[arg(long, value_name = "ATTRIBUTE")]
        by: Option<String>,
    },
    /// Writes its report (.html), or a record for each person and wording (.csv, .jsonl)
    Export {
        test: MessageTestId,
        #[command(flatten)]
        export: Export,
    },
    #[command(flatten)]
    Housekeeping(Housekeeping<MessageTestId>),
}

#[derive(Args)]
pub struct Backtest {
    /// A CSV of person, post_id, post and stance, a Polis or Remesh folder, or a Reddit dump
    #[arg(required_unless_present = "collection")]
    pub path: Option<PathBuf>,
    /// Takes the reactions from an imported collection instead
    #[arg(long, value_name = "NAME", conflicts_with = "path")]
    pub collection: Option<String>,
    /// What is held out: post, vote or time
    #[arg(long, default_value = "post", value_parser = word::<Holdout>)]
    pub by: Holdout,
    /// The most people, drawn at random
    #[arg(long, value_name = "N", default_value_t = 300)]
    pub people: u32,
    /// Also compares so many real replies with predicted ones, at two turns of the model each
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub replies: u32,
    /// Evidence to do without: popularity, habit, neighbours, low_rank, correlated, similar, axes or inference
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = word::<EvidenceKind>)]
    pub without: Vec<EvidenceKind>,
}

#[derive(Subcommand)]
pub enum BacktestsCommand {
    /// Lists the backtests, newest first (the default)
    List,
    /// Prints a backtest again
    Show { backtest: BacktestId },
    /// Draws its calibration (.svg, .png)
    Chart {
        backtest: BacktestId,
        file: PathBuf,
        /// en or zh
        #[arg(long, default_value = "en", value_parser = word::<Language>)]
        language: Language,
    },
    /// Writes its report (.html) or its figures (.csv, .jsonl)
    Export {
        backtest: BacktestId,
        #[command(flatten)]
        export: Export,
    },
    /// Deletes a backtest
    Remove { backtest: BacktestId },
}
