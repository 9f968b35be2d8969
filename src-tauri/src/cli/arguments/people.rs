use std::path::PathBuf;

use clap::{Args, Subcommand};
use kith_core::{
    base::language::Language,
    record::turn::Action,
    studio::{
        Issue,
        crowd::{AgeBand, AttributeShare, Region},
    },
};
use kith_lab::api::ExportFormat;

use super::{panels::condition, word};

#[derive(Subcommand)]
pub enum PeopleCommand {
    /// Lists the lab's people and their files (the default)
    List(Selection),
    /// Shows one person
    Show { id: String },
    /// Adds a person who has only a name
    Add { name: String },
    /// Changes a field, such as core_identity.age, values.2 or values.+ for a new value
    Set {
        id: String,
        field: String,
        /// JSON, or else text; null removes the field
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// Copies a person, without the memories from their runs
    Duplicate {
        id: String,
        #[arg(long)]
        name: Option<String>,
    },
    /// Lists what a person's file has held, newest first
    Versions { id: String },
    /// Makes an earlier version the newest
    Restore { id: String, version: u32 },
    /// Has a person react to a post, beside another person or version; nothing is recorded
    Try(Try),
    /// Says what would make a profile act more like somebody
    Advise {
        /// An id, or a file
        person: String,
    },
    /// Prints the questionnaire, or makes a person from the answers to it
    Questionnaire {
        /// en or zh
        #[arg(long, default_value = "en", value_parser = word::<Language>)]
        language: Language,
        #[arg(long, requires = "answers")]
        name: Option<String>,
        /// Each answer's number, separated by commas; leave one empty to skip its question
        #[arg(long, value_name = "NUMBERS", requires = "name")]
        answers: Option<String>,
    },
    /// Draws profiles from what people wrote, for you to review
    Draft(Draft),
    /// Adds a crowd that is drawn from distributions; --seed defaults to 1
    Crowd(Crowd),
    /// Measures how varied people are, and draws their map
    Map {
        #[command(flatten)]
        selection: Selection,
        /// Where the map goes, as SVG
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Copies the people in a file or folder into the lab; `kith import` has a preview and column mapping
    Import {
        path: PathBuf,
        /// They join this panel, which is made if it is not there
        #[arg(long, value_name = "NAME")]
        panel: Option<String>,
    },
    /// Writes people for another tool
    Export {
        #[command(flatten)]
        selection: Selection,
        /// kith, csv, oasis, oasis_twitter, card or card_png
        #[arg(long, value_name = "FORMAT", value_parser = word::<ExportFormat>)]
        to: ExportFormat,
        /// A file, or for several cards a folder
        #[arg(long, value_name = "PATH")]
        out: PathBuf,
    },
    /// Adds the example people
    Examples,
    /// Moves people's files to the lab's trash folder
    Remove {
        #[command(flatten)]
        selection: Selection,
        /// Deletes them for good instead, with their replies, memories and imported texts, and with the evaluations
        /// and adapters that hold those
        #[arg(long)]
        erase: bool,
    },
}

#[derive(Args, Default)]
pub struct Selection {
    /// With no ids and no filter it is everyone, except that `remove` needs one or the other
    pub ids: Vec<String>,
    /// Takes the people of a panel
    #[arg(long, value_name = "NAME")]
    pub panel: Option<String>,
    /// Only those in a group, as in party=Green; may be repeated, and one attribute's groups are alternatives
    #[arg(long = "where", value_name = "ATTRIBUTE=GROUP", value_parser = condition)]
    pub conditions: Vec<(String, String)>,
    /// Words that a person's id, identity, attributes or values must all hold
    #[arg(long, value_name = "WORDS")]
    pub search: Option<String>,
}

impl Selection {
    pub fn has_filter(&self) -> bool {
        self.panel.is_some() || self.search.is_some() || !self.conditions.is_empty()
    }
}

#[derive(Args)]
pub struct Try {
    /// An id, or a file
    pub person: String,
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub post: String,
    /// Another person's id or file
    #[arg(long, value_name = "PERSON")]
    pub against: Option<String>,
    /// The number of an earlier version of the person
    #[arg(long, value_name = "N")]
    pub against_version: Option<u32>,
    /// reply, like, dislike, share or ignore
    #[arg(long, default_value = "reply", value_parser = word::<Action>)]
    pub action: Action,
    /// Adds the person's reply to their examples; give the --seed that wrote it
    #[arg(long)]
    pub keep: bool,
}

#[derive(Args)]
pub struct Draft {
    /// The collection that holds their texts and votes
    #[arg(long, value_name = "COLLECTION", required_unless_present = "runs", conflicts_with = "runs")]
    pub from: Option<String>,
    /// A name in the lab, or the one that it was imported under; may be repeated
    #[arg(long = "author", value_name = "NAME", requires = "from")]
    pub authors: Vec<String>,
    /// Without --author: how many of those who wrote most
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["authors", "runs"])]
    pub top: u32,
    /// Draws on this person's simulated runs instead
    #[arg(long, value_name = "ID")]
    pub runs: Option<String>,
    /// Adds the drafts to the lab
    #[arg(long)]
    pub save: bool,
}

#[derive(Args)]
pub struct Crowd {
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub size: u32,
    /// Of the names and the built-in issues: en or zh
    #[arg(long, default_value = "en", value_parser = word::<Language>)]
    pub language: Language,
    /// An age band, as in 18-29=40; may be repeated
    #[arg(long = "age", value_name = "FROM-TO=WEIGHT", value_parser = age_band)]
    pub ages: Vec<AgeBand>,
    /// A region, as in Leeds=3; may be repeated
    #[arg(long = "region", value_name = "NAME=WEIGHT", value_parser = region)]
    pub regions: Vec<Region>,
    /// A value of an attribute, as in party:Green=30; may be repeated
    #[arg(long = "attribute", value_name = "NAME:VALUE=WEIGHT", value_parser = attribute)]
    pub attributes: Vec<AttributeShare>,
    /// Both sides' values and the share that holds the first, as in "Ban cars|Keep cars|0.3"; may be repeated
    #[arg(long = "issue", value_name = "PRO|CON|SHARE", value_parser = issue)]
    pub issues: Vec<Issue>,
    /// On how many issues each person has a view [default: 4]
    #[arg(long, value_name = "N")]
    pub values_each: Option<u32>,
    /// From 0, for views that have nothing to do with each other, to 1, for two camps [default: 0.5]
    #[arg(long, allow_negative_numbers = true)]
    pub polarisation: Option<f64>,
    /// Where the crowd's map goes, as SVG
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// The crowd joins this panel, which is made if it is not there
    #[arg(long, value_name = "NAME", conflicts_with = "preview")]
    pub panel: Option<String>,
    /// Prints the crowd, and adds nobody
    #[arg(long)]
    pub preview: bool,
}

fn weighted(text: &str) -> Option<(&str, f64)> {
    text.rsplit_once('=').map_or(Some((text, 1.0)), |(what, weight)| {
        Some((what, weight.trim().trim_end_matches('%').parse().ok()?))
    })
}

fn age_band(text: &str) -> Result<AgeBand, &'static str> {
    let band = |(ages, weight): (&str, f64)| {
        let (from, to) = ages.split_once(['-', '–']).unwrap_or((ages, ages));
        Some(AgeBand { from: from.trim().parse().ok()?, to: to.trim().parse().ok()?, weight })
    };
    weighted(text).and_then(band).ok_or("write it as in 18-29=40")
}

fn region(text: &str) -> Result<Region, &'static str> {
    weighted(text).map(|(name, weight)| Region { name: name.into(), weight }).ok_or("write it as in Leeds=3")
}

fn attribute(text: &str) -> Result<AttributeShare, &'static str> {
    let share = |(named, weight): (&str, f64)| {
        named.split_once([':', '：']).map(|(name, value)| AttributeShare {
            name: name.into(),
            value: value.into(),
            weight,
        })
    };
    weighted(text).and_then(share).ok_or("write it as in party:Green=30")
}

fn issue(text: &str) -> Result<Issue, &'static str> {
    let issue = match text.split('|').map(str::trim).collect::<Vec<_>>()[..] {
        [pro, con] => Some((pro, con, 0.5)),
        [pro, con, share] => share.parse().ok().map(|share| (pro, con, share)),
        _ => None,
    };
    issue
        .map(|(pro, con, share)| Issue { pro: pro.into(), con: con.into(), share })
        .ok_or("write it as in \"Ban cars|Keep cars|0.3\"")
}
