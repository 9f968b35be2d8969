//! The command line's names. Scripts rely on them, so none is ever removed or changed in meaning.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use kith_core::{
    ids::{RunId, TurnId},
    language::Language,
    model::Sampling,
    run::MemoryMode,
    turn::Action,
};
use kith_lab::{
    LabOptions,
    api::{ModelRole, RunOptions},
};
use serde::de::{DeserializeOwned, IntoDeserializer};

/// Predicts how people react to a post, and lets them argue about it. Without a command, opens the window.
#[derive(Parser)]
#[command(name = "kith", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Where data lives [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "KITH_LAB")]
    pub lab: Option<PathBuf>,
    /// A catalogue name, Hugging Face id, folder, GGUF file or http(s)://…/v1
    #[arg(long, global = true)]
    pub model: Option<String>,
    /// Makes a run repeatable [default: drawn, and recorded with the run]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u32>,
    /// Prints JSON Lines on stdout; progress and warnings stay on stderr
    #[arg(long, global = true)]
    pub json: bool,
    /// The prefix cache's budget [default: a quarter of the memory, at most 4096]
    #[arg(long, global = true, value_name = "MB", env = "KITH_CACHE_MB", value_parser = clap::value_parser!(u32).range(1..))]
    pub cache_mb: Option<u32>,
    /// Leaves any GPU unused
    #[arg(long, global = true)]
    pub cpu: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Reads profile files
    #[command(subcommand)]
    Profile(ProfileCommand),
    /// Lists and changes the lab's people
    People {
        #[command(subcommand)]
        command: Option<PeopleCommand>,
    },
    /// Lists the pool of example posts
    Posts,
    /// Has one person react to a post
    React {
        #[arg(long, value_name = "FILE")]
        profile: PathBuf,
        #[command(flatten)]
        thread: Thread,
    },
    /// Lets people argue about a post
    Run {
        /// A folder of profiles, or one file; may be repeated
        #[arg(long, value_name = "DIR", required_unless_present = "people")]
        profiles: Vec<PathBuf>,
        /// Ids of the lab's people, separated by commas
        #[arg(long, value_name = "IDS", value_delimiter = ',')]
        people: Vec<String>,
        #[arg(long, value_name = "N", default_value_t = 3)]
        rounds: u32,
        #[command(flatten)]
        thread: Thread,
    },
    /// Plays the example thread
    Example {
        /// en or zh; zh needs a model that writes Chinese
        #[arg(long, default_value = "en", value_parser = word::<Language>)]
        language: Language,
    },
    /// Plays the turns that a run is still missing
    Resume { run: RunId },
    /// Lists the lab's runs, newest first
    Runs,
    /// Prints a run's turns
    Export { run: RunId },
    /// Shows a turn's thought, memories, mood and exact prompts
    Inspect { run: RunId, turn: TurnId },
    /// Lists, adds, chooses and removes models
    Models {
        #[command(subcommand)]
        command: Option<ModelsCommand>,
    },
    /// Measures the model's tokens per second
    Bench,
    /// Measures the model's perplexity on a text file
    Perplexity {
        #[arg(long, value_name = "FILE")]
        text: PathBuf,
        /// Tokens in a chunk; the second half of each is scored
        #[arg(long, value_name = "N", default_value_t = 512)]
        context: usize,
        /// The most chunks to score [default: all]
        #[arg(long, value_name = "N")]
        chunks: Option<usize>,
    },
}

#[derive(Subcommand)]
pub enum ProfileCommand {
    /// Shows each person in a file as Kith understands them
    Show { file: PathBuf },
    /// Prints the JSON Schema of a profile
    Schema,
}

#[derive(Subcommand)]
pub enum PeopleCommand {
    /// Lists the lab's people and their files (the default)
    List,
    /// Copies the people in a file or folder into the lab
    Import { path: PathBuf },
    /// Adds the example people
    Examples,
    /// Moves a person's file to the lab's trash folder
    Remove { id: String },
}

#[derive(Subcommand)]
pub enum ModelsCommand {
    /// Lists the catalogue and the added models (the default)
    List,
    /// Adds a folder, GGUF file, Hugging Face id or endpoint
    Add {
        source: String,
        #[arg(long)]
        name: Option<String>,
        /// The endpoint's name for the model, where it serves several
        #[arg(long, value_name = "NAME")]
        remote_model: Option<String>,
        /// Reads the endpoint's key from stdin, and keeps it in the system's keyring
        #[arg(long)]
        key_stdin: bool,
        /// Requests in flight at the endpoint [default: 8]
        #[arg(long, value_name = "N")]
        concurrency: Option<u32>,
        /// How long the endpoint may stay silent [default: 120]
        #[arg(long, value_name = "SECONDS")]
        timeout: Option<u32>,
    },
    /// Forgets an added model, or deletes a catalogue model's download
    Remove { name: String },
    /// Downloads and quantises a model ahead of a run
    Download { name: String },
    /// Chooses the lab's model; without a name, goes back to the default
    Use {
        name: Option<String>,
        /// actor or judge
        #[arg(long = "as", value_name = "ROLE", default_value = "actor", value_parser = word::<ModelRole>)]
        role: ModelRole,
    },
}

#[derive(Args)]
pub struct Thread {
    /// The post; when repeated, each gets a run of its own
    #[arg(long = "post", value_name = "TEXT", required = true, allow_hyphen_values = true)]
    pub posts: Vec<String>,
    /// Makes everyone reply, like, dislike, share or ignore
    #[arg(long, value_parser = word::<Action>)]
    action: Option<Action>,
    /// carry: people recall earlier runs; clean: they start from their profiles alone
    #[arg(long, default_value = "carry", value_parser = word::<MemoryMode>)]
    memory: MemoryMode,
    #[arg(long, default_value_t = Sampling::default().temperature, allow_negative_numbers = true)]
    temperature: f64,
    #[arg(long, default_value_t = Sampling::default().top_p, allow_negative_numbers = true)]
    top_p: f64,
    #[arg(long, default_value_t = Sampling::default().repetition_penalty)]
    repetition_penalty: f64,
    /// Prints the warnings and the token estimate, and runs nothing
    #[arg(long)]
    pub estimate: bool,
}

impl Common {
    pub fn lab_options(&self) -> LabOptions {
        let cache_bytes = self.cache_mb.map(|megabytes| u64::from(megabytes) << 20);
        LabOptions {
            folder: self.lab.clone(),
            model: self.model.clone(),
            seed: self.seed,
            cache_bytes,
            cpu: self.cpu,
        }
    }
}

impl Thread {
    pub fn options(&self, post: &str, rounds: u32) -> RunOptions {
        let sampling = Sampling {
            temperature: self.temperature,
            top_p: self.top_p,
            repetition_penalty: self.repetition_penalty,
        };
        RunOptions {
            post: post.into(),
            rounds,
            action: self.action,
            memory: self.memory,
            sampling: Some(sampling),
            ..Default::default()
        }
    }
}

/// Takes the same word for a choice as JSON does.
fn word<T: DeserializeOwned>(text: &str) -> Result<T, serde::de::value::Error> {
    T::deserialize(text.into_deserializer())
}
