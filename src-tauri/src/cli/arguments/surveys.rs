use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use kith_core::base::ids::SurveyId;

use super::records::{Export, Housekeeping};

#[derive(Args)]
#[command(group(ArgGroup::new("respondents").required(true).args(["panel", "people"])))]
pub struct Survey {
    /// JSON with a list of questions, each with id, type, text and options
    pub file: PathBuf,
    #[arg(long, value_name = "NAME")]
    pub panel: Option<String>,
    /// Ids of the lab's people, separated by commas
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    pub people: Vec<String>,
    /// Splits the results
    #[arg(long, value_name = "ATTRIBUTE")]
    pub by: Option<String>,
    /// Also writes the answers (.csv, .jsonl) or the report (.html)
    #[arg(long, value_name = "CSV")]
    pub out: Option<PathBuf>,
    /// A table of real people's answers, to measure the error and to calibrate
    #[arg(long, value_name = "FILE")]
    pub answers: Option<PathBuf>,
    #[arg(long)]
    pub name: Option<String>,
}

#[derive(Args)]
pub struct Shown {
    pub survey: SurveyId,
    /// Splits the results
    #[arg(long, value_name = "ATTRIBUTE")]
    pub by: Option<String>,
}

#[derive(Subcommand)]
pub enum SurveysCommand {
    /// Lists the surveys, newest first (the default)
    List {
        /// Lists the removed ones instead
        #[arg(long)]
        removed: bool,
    },
    /// Prints its answers and results again
    Show(Shown),
    /// Gets the answers that it lacks
    Resume(Shown),
    /// Asks its questions again, as a new survey
    Rerun(Shown),
    /// Sets real people's answers beside it
    Compare {
        #[command(flatten)]
        shown: Shown,
        file: PathBuf,
    },
    /// Writes its report (.html) or its answers (.csv, .jsonl)
    Export {
        survey: SurveyId,
        #[command(flatten)]
        export: Export,
    },
    #[command(flatten)]
    Housekeeping(Housekeeping<SurveyId>),
}
