use clap::{Args, Subcommand};
use kith_lab::api::Target;

#[derive(Subcommand)]
pub enum PanelsCommand {
    /// Lists the panels (the default)
    List,
    /// Makes a panel
    Add {
        name: String,
        #[command(flatten)]
        members: Members,
    },
    /// Prints a panel's people and make-up
    Show { name: String },
    /// Puts other people in the place of a panel's
    Set {
        name: String,
        #[command(flatten)]
        members: Members,
    },
    /// Gives a panel another name
    Rename { name: String, new_name: String },
    /// Weights a panel to target shares; without any, everybody counts the same
    Weight {
        name: String,
        /// As in party:Green=30% or party:Green=0.3
        #[arg(value_name = "ATTRIBUTE:GROUP=SHARE", value_parser = target)]
        targets: Vec<Target>,
    },
    /// Deletes a panel; its people stay
    Remove { name: String },
}

#[derive(Args)]
#[group(required = true, multiple = true)]
pub struct Members {
    /// Ids of the lab's people, separated by commas
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    pub people: Vec<String>,
    /// The people of another panel
    #[arg(long, value_name = "NAME")]
    pub panel: Option<String>,
    /// Only those in a group, as in party=Green; may be repeated, and one attribute's groups are alternatives
    #[arg(long = "where", value_name = "ATTRIBUTE=GROUP", value_parser = condition)]
    pub conditions: Vec<(String, String)>,
    /// Only those whose id, identity, attributes or values hold all of these words
    #[arg(long, value_name = "WORDS")]
    pub search: Option<String>,
    /// Everybody in the lab
    #[arg(long, conflicts_with_all = ["people", "panel"])]
    pub all: bool,
}

pub fn condition(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(by, group)| (by.trim().into(), group.trim().into()))
        .ok_or("write it as in party=Green")
}

fn target(text: &str) -> Result<Target, &'static str> {
    let target = |(named, share): (&str, &str)| {
        let (by, group) = named.split_once([':', '：'])?;
        let (number, whole) = share.trim().strip_suffix('%').map_or((share, 1.0), |percent| (percent, 100.0));
        Some(Target {
            by: by.trim().into(),
            group: group.trim().into(),
            share: number.trim().parse::<f64>().ok()? / whole,
        })
    };
    text.rsplit_once('=').and_then(target).ok_or("write it as in party:Green=30%")
}
