//! The command line's names. Scripts rely on them, so none is ever removed or changed in meaning.

mod evaluate;
mod forum;
mod import;
mod memories;
mod network;
mod panels;
mod people;
mod predict;
mod records;
mod search;
mod surveys;
mod train;
mod word;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
pub use evaluate::{Conditions, EvaluationsCommand, Judging, ReferencesCommand, StudiesCommand};
pub use forum::{Change, Fork, Forum, Thread};
pub use import::{CollectionsCommand, Import};
use kith_core::base::{
    ids::{PostId, RecordId, RunId, TurnId},
    language::Language,
};
use kith_lab::{
    LabOptions,
    api::{Measure, ModelRole},
};
pub use memories::MemoriesCommand;
pub use network::{Spread, SpreadView};
pub use panels::{Members, PanelsCommand};
pub use people::{Crowd, Draft, PeopleCommand, Selection, Try};
pub use predict::{Backtest, BacktestsCommand, Predict, PredictionsCommand};
pub use records::{Export, Housekeeping, RunsCommand, RunsFilter};
pub use search::SearchCommand;
pub use surveys::{Survey, SurveysCommand};
pub use train::{AdaptersCommand, DatasetsCommand, Source, Train};
use word::word;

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
    /// Lets a backup or an export replace the file that is there
    #[arg(long, global = true)]
    pub force: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Reads profile files
    #[command(subcommand)]
    Profile(ProfileCommand),
    /// Lists, makes, edits, tries and exports the lab's people
    People {
        #[command(subcommand)]
        command: Option<PeopleCommand>,
    },
    /// Lists, makes, weights and removes named sets of people
    Panels {
        #[command(subcommand)]
        command: Option<PanelsCommand>,
    },
    /// Brings people, posts, histories and votes into the lab
    Import(Import),
    /// Lists, shows and removes imported texts
    Collections {
        #[command(subcommand)]
        command: Option<CollectionsCommand>,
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
        #[arg(long, value_name = "DIR", required_unless_present_any = ["people", "panel"])]
        profiles: Vec<PathBuf>,
        /// Ids of the lab's people, separated by commas
        #[arg(long, value_name = "IDS", value_delimiter = ',')]
        people: Vec<String>,
        /// Takes the people of a panel
        #[arg(long, value_name = "NAME")]
        panel: Option<String>,
        #[command(flatten)]
        thread: Thread,
        #[command(flatten)]
        forum: Box<Forum>,
    },
    /// Plays each scenario in a file
    Scenario {
        file: PathBuf,
        /// Checks the file, prints the token estimates, and runs nothing
        #[arg(long)]
        estimate: bool,
    },
    /// Plays the example thread
    Example {
        /// en or zh; zh needs a model that writes Chinese
        #[arg(long, default_value = "en", value_parser = word::<Language>)]
        language: Language,
    },
    /// Plays the turns that a run is still missing
    Resume { run: RunId },
    /// Plays a run's next turn, and pauses
    Step {
        run: RunId,
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        turns: u32,
    },
    /// Pauses a run that the window or another terminal is playing
    Pause { run: RunId },
    /// Posts in a run as yourself
    Say {
        run: RunId,
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// The reply that you answer
        #[arg(long, value_name = "TURN")]
        reply_to: Option<TurnId>,
        /// The name that people see
        #[arg(long = "as", value_name = "NAME")]
        author: Option<String>,
        /// In a network: has this person post it to their followers
        #[arg(long, value_name = "ID", conflicts_with_all = ["author", "reply_to"])]
        by: Option<String>,
        /// In a network: shows it to everybody who has read this post
        #[arg(long, value_name = "POST", conflicts_with = "reply_to")]
        corrects: Option<PostId>,
    },
    /// Breaks news in a run, which everyone reads in their next turn
    News {
        run: RunId,
        #[arg(allow_hyphen_values = true)]
        text: String,
    },
    /// Questions one of a run's people in private; the answers are kept, and the thread does not change
    Interview {
        run: RunId,
        person: String,
        /// Asked in turn [default: one from each line of stdin]
        questions: Vec<String>,
    },
    /// Replays a run from a turn with one thing changed, and compares the two
    Fork(Fork),
    /// Sets a branch beside its original, and their difference against noise
    Compare {
        branch: RunId,
        /// First plays whatever turns the runs lack
        #[arg(long)]
        complete: bool,
    },
    /// Shows how far a post has travelled in a network, and what that did to opinion
    Spread(Spread),
    /// Draws a run: who answers whom, a network's map, or a measure over the rounds
    Chart {
        run: RunId,
        /// stance, sentiment, replies, pleasure, arousal, approval, anger, surprise or trust; for a network stance, reach,
        /// depth, polarisation or exposure [default: who answers whom, or the map]
        #[arg(long, value_parser = word::<Measure>)]
        measure: Option<Measure>,
        /// The post that a stance is toward [default: p1]
        #[arg(long)]
        post: Option<PostId>,
        /// An .svg or .png file [default: SVG on stdout]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// en or zh
        #[arg(long, default_value = "en", value_parser = word::<Language>)]
        language: Language,
    },
    /// Lists and changes what people remember
    #[command(subcommand)]
    Memories(MemoriesCommand),
    /// Shows what people could consult in a folder
    Knowledge { folder: PathBuf },
    /// Shows, sets and tries the service through which runs search the web
    Search {
        #[command(subcommand)]
        command: Option<SearchCommand>,
    },
    /// Prints the prompt templates, or one of them, such as en.speak
    Templates {
        name: Option<String>,
        /// Prints those that this run recorded [default: the built-in ones]
        #[arg(long)]
        run: Option<RunId>,
    },
    /// Lists, searches, renames, annotates, removes and restores runs
    Runs {
        #[command(subcommand)]
        command: Option<RunsCommand>,
        #[command(flatten)]
        filter: RunsFilter,
    },
    /// Prints a run's turns, or writes the report or the data of a run, survey, message test, backtest or study
    Export {
        /// Such as r1, q1, w1, b1 or s1
        #[arg(value_name = "RUN")]
        record: RecordId,
        /// Prints instead the scenario file that plays the run again
        #[arg(long, conflicts_with_all = ["file", "out", "format", "search"])]
        scenario: bool,
        /// Prints only the turns whose author or reply holds all of these words
        #[arg(long, value_name = "WORDS", conflicts_with_all = ["file", "out", "format"])]
        search: Option<String>,
        #[command(flatten)]
        export: Export,
    },
    /// Shows a turn's thought, memories, mood and exact prompts
    Inspect { run: RunId, turn: TurnId },
    /// Predicts how particular people take a post, from their earlier reactions and their profiles
    Predict(Predict),
    /// Lists, shows, exports, reruns and removes the message tests that `predict --post` saved
    Predictions {
        #[command(subcommand)]
        command: Option<PredictionsCommand>,
    },
    /// Asks a panel the questions in a file
    Survey(Survey),
    /// Lists, shows, exports, resumes, reruns and removes surveys
    Surveys {
        #[command(subcommand)]
        command: Option<SurveysCommand>,
    },
    /// Holds real reactions out, predicts them, and sets the result beside simple baselines
    Backtest(Backtest),
    /// Lists, shows and removes backtests
    Backtests {
        #[command(subcommand)]
        command: Option<BacktestsCommand>,
    },
    /// Scores replies from 1 to 10: JSON Lines of profile, post and reply
    Judge {
        file: PathBuf,
        #[command(flatten)]
        judging: Judging,
        /// Does not also score each reply against a wrong profile
        #[arg(long)]
        no_control: bool,
    },
    /// Measures, judges and diagnoses runs, and compares them on the same posts
    Evaluate {
        #[command(flatten)]
        conditions: Conditions,
        /// How many replies of each condition the judge scores
        #[arg(long, value_name = "N", default_value_t = 20)]
        judged: u32,
        #[command(flatten)]
        judging: Judging,
    },
    /// Lists, shows, exports and acts on evaluations
    Evaluations {
        #[command(subcommand)]
        command: Option<EvaluationsCommand>,
    },
    /// Lists and adds the texts and ideal reactions that replies are measured against
    References {
        #[command(subcommand)]
        command: Option<ReferencesCommand>,
    },
    /// Makes, rates and reads blind rating studies
    Studies {
        #[command(subcommand)]
        command: Option<StudiesCommand>,
    },
    /// Lists, fills, reviews and exports the data sets that adapters learn from
    Datasets {
        #[command(subcommand)]
        command: Option<DatasetsCommand>,
    },
    /// Trains a LoRA adapter on people's replies
    Train(Train),
    /// Lists, assigns, compares, adds and exports adapters
    Adapters {
        #[command(subcommand)]
        command: Option<AdaptersCommand>,
    },
    /// Lists, adds, chooses and removes models
    Models {
        #[command(subcommand)]
        command: Option<ModelsCommand>,
    },
    /// Serves the lab to browsers, raters and scripts
    Serve {
        /// The address to listen on; any other than this machine's own lets the network in
        #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
        host: String,
        /// 0 takes a free one
        #[arg(long, value_name = "N", default_value_t = crate::server::DEFAULT_PORT)]
        port: u16,
        /// A name under which the server is reached, such as that of a reverse proxy
        #[arg(long, value_name = "NAME")]
        allow_host: Vec<String>,
    },
    /// Writes the whole lab to one ZIP file
    Backup { file: PathBuf },
    /// Unpacks a backup into the folder of --lab, which must be new or empty
    Restore { file: PathBuf },
    /// Checks the device, the models, the disk and the lab
    Doctor,
    /// Prints the script that completes Kith's commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Measures the model's tokens per second
    Bench {
        /// Timings of each speed, of which the median counts [default: 3]
        #[arg(long, value_name = "N")]
        samples: Option<std::num::NonZeroU8>,
    },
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
    /// Shows each person in a file of any format as Kith understands them
    Show { file: PathBuf },
    /// Prints the JSON Schema of a profile
    Schema,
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
        /// The catalogue model that this is a copy of, whose calibration and limits it then gets
        #[arg(long, value_name = "MODEL")]
        tuned_as: Option<String>,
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

impl Common {
    pub fn lab_options(&self) -> LabOptions {
        let cache_bytes = self.cache_mb.map(|megabytes| u64::from(megabytes) << 20);
        LabOptions {
            folder: self.lab.clone(),
            model: self.model.clone(),
            seed: self.seed,
            cache_bytes,
            cpu: self.cpu,
            may_replace: self.force,
            uploads: None,
        }
    }
}
