//! The names that runs, surveys and message tests share.

use std::{path::PathBuf, str::FromStr};

use clap::{Args, Subcommand};
use kith_core::base::{
    ids::{BadId, RunId},
    language::Language,
};
use kith_lab::api::ReportFormat;

use super::word;

#[derive(Args)]
pub struct Export {
    /// The same as --out
    #[arg(conflicts_with = "out")]
    pub file: Option<PathBuf>,
    /// [default: stdout]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// html, csv, jsonl, for a run md, or for a network graphml [default: by the file's extension]
    #[arg(long, value_parser = word::<ReportFormat>)]
    pub format: Option<ReportFormat>,
    /// Splits the report of a survey or a message test
    #[arg(long, value_name = "ATTRIBUTE")]
    pub by: Option<String>,
    /// Of the report: en or zh
    #[arg(long, default_value = "en", value_parser = word::<Language>)]
    pub language: Language,
}

#[derive(Subcommand)]
pub enum Housekeeping<Id: FromStr<Err = BadId> + Clone + Send + Sync + 'static> {
    /// Gives it a name; an empty one brings back its first
    Rename {
        id: Id,
        #[arg(allow_hyphen_values = true)]
        name: String,
    },
    /// Replaces its note
    Note {
        id: Id,
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Hides it until it is restored
    Remove { id: Id },
    /// Brings back one that was removed
    Restore { id: Id },
}

#[derive(Args)]
pub struct RunsFilter {
    /// Words that a run's name, note, posts, people or replies must hold
    #[arg(long, value_name = "WORDS", default_value = "")]
    pub search: String,
    /// Lists the removed ones instead
    #[arg(long)]
    pub removed: bool,
}

#[derive(Subcommand)]
pub enum RunsCommand {
    /// Lists the runs, newest first (the default)
    List(RunsFilter),
    /// Prints a run's interviews
    Interviews {
        run: RunId,
        /// First deletes the interview with this person
        #[arg(long, value_name = "PERSON")]
        delete: Option<String>,
    },
    #[command(flatten)]
    Housekeeping(Housekeeping<RunId>),
}
