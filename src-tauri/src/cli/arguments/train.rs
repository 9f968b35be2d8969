use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use kith_core::{
    base::{
        ids::{ExampleId, RunId, StudyId},
        language::Language,
    },
    dataset::training_example::ExampleStatus,
};
use kith_lab::api::TrainSettings;

use super::word;

#[derive(Args)]
#[command(group(ArgGroup::new("items").required(true).args(["data", "dataset", "resume"])))]
#[command(group(ArgGroup::new("adapter").required(true).args(["out", "name", "resume"])))]
pub struct Train {
    /// JSON Lines of profile, post and reply, and optionally stance and thought
    #[arg(long, value_name = "FILE")]
    pub data: Option<PathBuf>,
    /// Takes the items of one of the lab's data sets that are not dropped
    #[arg(long, value_name = "NAME")]
    pub dataset: Option<String>,
    /// Takes only those that were kept in review
    #[arg(long, requires = "dataset")]
    pub reviewed: bool,
    /// Gets the adapter, in PEFT's format
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Keeps the adapter in the lab instead, under this name
    #[arg(long)]
    pub name: Option<String>,
    /// Goes on with a training that was stopped, as it was set up
    #[arg(long, value_name = "ADAPTER", conflicts_with_all = ["estimate", "people", "panel", "from", "Settings"])]
    pub resume: Option<String>,
    /// Ids of those whose items are used, separated by commas [default: everybody]
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    pub people: Vec<String>,
    /// Uses the items of a panel's people
    #[arg(long, value_name = "NAME")]
    pub panel: Option<String>,
    /// An adapter to train further, with its own rank
    #[arg(long, value_name = "ADAPTER", conflicts_with_all = ["rank", "alpha"])]
    pub from: Option<String>,
    /// Prints the estimate of time and memory, and trains nothing
    #[arg(long)]
    pub estimate: bool,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct Settings {
    #[arg(long, value_name = "N", default_value_t = TrainSettings::default().rank)]
    rank: u32,
    /// [default: twice the rank]
    #[arg(long, allow_negative_numbers = true)]
    alpha: Option<f64>,
    /// The highest, which a warm-up leads to
    #[arg(long, visible_alias = "lr", value_name = "RATE", default_value_t = TrainSettings::default().learning_rate, allow_negative_numbers = true)]
    learning_rate: f64,
    /// Examples whose gradients make one step
    #[arg(long, value_name = "N", default_value_t = TrainSettings::default().batch)]
    batch: u32,
    /// [default: from 3 to 8, more for a small data set]
    #[arg(long, value_name = "N")]
    epochs: Option<u32>,
    #[arg(long, value_name = "N")]
    max_steps: Option<u32>,
    /// Stops after so many checks without a lower held-out loss
    #[arg(long, value_name = "N", default_value_t = TrainSettings::default().patience)]
    patience: u32,
    /// A longer example is left out
    #[arg(long, value_name = "N", default_value_t = TrainSettings::default().max_tokens)]
    max_tokens: u32,
    /// Keeps the frozen weights at the precision of their files
    #[arg(long)]
    unquantised: bool,
}

#[derive(Subcommand)]
pub enum DatasetsCommand {
    /// Lists the data sets, newest first (the default)
    List,
    /// Adds items for review, and makes the data set if there is none
    Add {
        dataset: String,
        #[command(flatten)]
        source: Source,
    },
    /// Prints its items, with their origins
    Show {
        dataset: String,
        /// waiting, kept or dropped
        #[arg(long, value_parser = word::<ExampleStatus>)]
        status: Option<ExampleStatus>,
    },
    /// Shows each waiting item, and reads k to keep it, d to drop it, or a better reply
    Review { dataset: String },
    /// Keeps items
    Keep {
        #[arg(required_unless_present = "all")]
        items: Vec<ExampleId>,
        /// All that are waiting in this data set
        #[arg(long, value_name = "DATASET")]
        all: Option<String>,
    },
    /// Keeps an item with another reply
    Edit {
        item: ExampleId,
        #[arg(allow_hyphen_values = true)]
        reply: String,
    },
    /// Drops items
    Drop {
        #[arg(required = true)]
        items: Vec<ExampleId>,
    },
    /// Writes chat-format JSON Lines, for training elsewhere
    Export { dataset: String, file: PathBuf },
    /// Deletes a data set
    Remove { dataset: String },
}

#[derive(Args)]
#[command(group(ArgGroup::new("origin").required(true).args(["people", "panel", "run", "study", "collection", "file"])))]
#[command(group(ArgGroup::new("played").args(["people", "panel"])))]
pub struct Source {
    /// Has the teacher, which is --model or else the lab's judge, play these people
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    pub people: Vec<String>,
    /// The same for the people of a panel
    #[arg(long, value_name = "NAME")]
    pub panel: Option<String>,
    /// A post for the teacher; may be repeated
    #[arg(long = "post", value_name = "TEXT", requires = "played", allow_hyphen_values = true)]
    pub posts: Vec<String>,
    /// So many posts for it from the example pool [default: 24, without --post]
    #[arg(long, value_name = "N", requires = "played")]
    pub pool: Option<u32>,
    /// Takes the replies that passed their checks and, in a debate, the referee
    #[arg(long)]
    pub run: Option<RunId>,
    /// Takes the replies that raters liked or rewrote
    #[arg(long)]
    pub study: Option<StudyId>,
    /// Takes the answers of imported authors who are among the lab's people
    #[arg(long, value_name = "NAME")]
    pub collection: Option<String>,
    /// Also those of so many other authors, with most texts first
    #[arg(long, value_name = "N", default_value_t = 0, requires = "collection")]
    pub authors: u32,
    /// Takes JSON Lines of profile, post and reply
    #[arg(long)]
    pub file: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum AdaptersCommand {
    /// Lists the lab's adapters (the default)
    List,
    /// Prints an adapter's training and its comparison
    Show { adapter: String },
    /// Has people write with an adapter, or with "none"
    Assign {
        adapter: String,
        #[arg(required_unless_present = "panel", value_delimiter = ',')]
        people: Vec<String>,
        /// Takes the people of a panel
        #[arg(long, value_name = "NAME")]
        panel: Option<String>,
    },
    /// Sets it beside the base model, alone and with examples in the prompt, on held-out posts
    Compare {
        adapter: String,
        /// About how many replies each of the three writes
        #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
        replies: u32,
    },
    /// Makes a blind rating study of the comparison's replies
    Study { adapter: String },
    /// Draws its loss (.svg, .png)
    Chart {
        adapter: String,
        file: PathBuf,
        /// en or zh
        #[arg(long, default_value = "en", value_parser = word::<Language>)]
        language: Language,
    },
    /// Copies an adapter in PEFT's format into the lab
    Add {
        folder: PathBuf,
        #[arg(long)]
        name: Option<String>,
    },
    /// Copies it to a folder, without the texts that it was trained on
    Export { adapter: String, folder: PathBuf },
    /// Moves it to the lab's trash
    Remove { adapter: String },
}

impl From<Settings> for TrainSettings {
    fn from(settings: Settings) -> Self {
        let Settings {
            rank,
            alpha,
            learning_rate,
            batch,
            epochs,
            max_steps,
            patience,
            max_tokens,
            unquantised,
        } = settings;
        Self { rank, alpha, learning_rate, batch, epochs, max_steps, patience, max_tokens, unquantised }
    }
}
