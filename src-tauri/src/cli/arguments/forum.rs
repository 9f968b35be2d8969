//! The flags that describe a run, steer it and fork it.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use kith_core::{
    base::ids::{MemoryId, PostId, RunId, TurnId},
    llm::Sampling,
    record::{
        framing::Sides,
        network::FeedKind,
        run::{MemoryMode, Mode, Order, Variant},
        turn::Action,
    },
};

use super::word::word;

#[derive(Args)]
#[command(group(ArgGroup::new("consulted").args(["knowledge", "web", "queries"]).multiple(true)))]
pub struct Thread {
    /// The post; when repeated, each gets a run of its own, except in a feed or a network
    #[arg(
        long = "post",
        value_name = "TEXT",
        required_unless_present = "posts_from",
        allow_hyphen_values = true
    )]
    pub posts: Vec<String>,
    /// What people can take sides on in each --post: none, claim or options [default: Kith works it out]
    #[arg(long, value_parser = word::<Sides>, requires = "posts")]
    pub sides: Option<Sides>,
    /// The statement that people are for or against in each --post [default: Kith works it out]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "posts")]
    pub claim: Option<String>,
    /// Adds the most liked posts of an imported collection, with their likes and ages
    #[arg(long, value_name = "COLLECTION")]
    pub posts_from: Option<String>,
    /// How many of those
    #[arg(long, value_name = "N", default_value_t = 20, requires = "posts_from", value_parser = clap::value_parser!(u32).range(1..))]
    pub top: u32,
    /// Makes everyone reply, like, dislike, share or ignore
    #[arg(long, value_parser = word::<Action>)]
    pub action: Option<Action>,
    /// independent: people start from their profiles and the memories that you gave them; carry: they also recall
    /// earlier runs; clean: they start from their profiles alone
    #[arg(long, default_value = "independent", value_parser = word::<MemoryMode>)]
    pub memory: MemoryMode,
    /// A folder of text, Markdown and PDF files that people consult; may be repeated
    #[arg(long, value_name = "DIR")]
    pub knowledge: Vec<PathBuf>,
    /// Searches the web for the start of each post, through the service of `kith search`, for people to consult
    #[arg(long)]
    pub web: bool,
    /// Searches the web for this instead; may be repeated
    #[arg(long = "query", value_name = "TEXT", allow_hyphen_values = true)]
    pub queries: Vec<String>,
    /// Ids of those who may consult the folders and the web, separated by commas [default: everyone]
    #[arg(long, value_name = "IDS", value_delimiter = ',', requires = "consulted")]
    pub readers: Vec<String>,
    /// Replaces a part of the prompt with a file's text, as in en.speak=speak.jinja; may be repeated
    #[arg(long = "template", value_name = "LANGUAGE.PART=FILE")]
    pub templates: Vec<String>,
    /// Has everyone write with this adapter, a name or a folder, or with "none" [default: each their own]
    #[arg(long)]
    pub adapter: Option<String>,
    /// full, or a lesser agent to compare it with: no_decision, no_examples, no_check or plain
    #[arg(long, default_value = "full", value_parser = word::<Variant>)]
    pub agent: Variant,
    #[arg(long, default_value_t = Sampling::default().temperature, allow_negative_numbers = true)]
    pub temperature: f64,
    #[arg(long, default_value_t = Sampling::default().top_p, allow_negative_numbers = true)]
    pub top_p: f64,
    #[arg(long, default_value_t = Sampling::default().repetition_penalty)]
    pub repetition_penalty: f64,
    /// Prints the warnings and the token estimate, and runs nothing
    #[arg(long)]
    pub estimate: bool,
}

#[derive(Args, Default)]
pub struct Forum {
    /// [default: 3; a broadcast has one for each post]
    #[arg(long, value_name = "N")]
    pub rounds: Option<u32>,
    /// thread, broadcast, feed, debate or network
    #[arg(long, default_value = "thread", value_parser = word::<Mode>)]
    pub mode: Mode,
    /// simultaneous: a turn sees earlier rounds; sequential: it sees every turn before it
    #[arg(long, default_value = "simultaneous", value_parser = word::<Order>)]
    pub order: Order,
    /// The model that scores a debate [default: the lab's judge]
    #[arg(long, value_name = "MODEL")]
    pub referee: Option<String>,
    #[command(flatten)]
    pub network: super::network::Network,
}

#[derive(Args)]
pub struct Fork {
    pub run: RunId,
    /// The first turn that is played anew
    pub turn: TurnId,
    /// Whose value, memory or mood changes
    #[arg(long, value_name = "ID", conflicts_with_all = ["post", "claim", "no_sides", "on_model", "feed", "remove_post", "remove_person", "correction"])]
    pub person: Option<String>,
    #[command(flatten)]
    pub change: Change,
    /// With --value: rewrites the person's value of this number, from 1, instead of adding one
    #[arg(long, value_name = "N", requires = "value", value_parser = clap::value_parser!(u32).range(1..))]
    pub instead_of: Option<u32>,
    /// With --post, --claim, --no-sides or --correction: which post is meant
    #[arg(long, value_name = "POST", default_value = "p1", conflicts_with_all = ["person", "on_model", "feed", "remove_post", "remove_person"])]
    pub which: PostId,
    /// How many times the turns are also rerun unchanged on new seeds, to measure noise [default: 3]
    #[arg(long, value_name = "N")]
    pub controls: Option<u32>,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
#[command(next_help_heading = "The one change")]
pub struct Change {
    /// Gives the person this value
    #[arg(long, value_name = "TEXT", requires = "person")]
    pub value: Option<String>,
    /// Takes away the person's value of this number, from 1
    #[arg(long, value_name = "N", requires = "person", value_parser = clap::value_parser!(u32).range(1..))]
    pub without_value: Option<u32>,
    /// Gives the person this memory
    #[arg(long, value_name = "TEXT", requires = "person")]
    pub remember: Option<String>,
    /// Takes away this memory; `kith memories list PERSON --run RUN` gives the ids
    #[arg(long, value_name = "MEMORY", requires = "person")]
    pub forget: Option<MemoryId>,
    /// Puts the person in a mood: a word such as angry, or dimensions as in anger=0.8,trust=-0.5
    #[arg(long, requires = "person")]
    pub mood: Option<String>,
    /// Rewords a post
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub post: Option<String>,
    /// Corrects the statement that people are for or against in a post
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub claim: Option<String>,
    /// Corrects a post to have nothing to be for or against
    #[arg(long)]
    pub no_sides: bool,
    /// Has this model play the branch
    #[arg(long, value_name = "MODEL")]
    pub on_model: Option<String>,
    /// Gives a network this feed: chronological, popular, interest or bridging
    #[arg(long, value_parser = word::<FeedKind>)]
    pub feed: Option<FeedKind>,
    /// Takes a post out of a network
    #[arg(long, value_name = "POST")]
    pub remove_post: Option<PostId>,
    /// Bans a person from a network, and hides what they wrote and shared
    #[arg(long, value_name = "ID")]
    pub remove_person: Option<String>,
    /// Shows this to everybody in a network who has read the post
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub correction: Option<String>,
}
