//! The flags that describe a network, and the command that reads one.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use kith_core::{
    base::ids::{PostId, RunId},
    record::network::{DecisionKind, FeedKind, NetworkKind, NetworkOptions, Ties},
};

use super::word::word;

#[derive(Args, Default)]
#[command(next_help_heading = "With --mode network")]
pub struct Network {
    /// small_world, preferential, homophily, imported or replies [default: small_world]
    #[arg(long = "network", value_name = "KIND", value_parser = word::<NetworkKind>, conflicts_with = "edges")]
    kind: Option<NetworkKind>,
    /// A table of people's ids, with the columns follower and followed
    #[arg(long, value_name = "FILE")]
    edges: Option<PathBuf>,
    /// How many others each person follows in a generated network [default: 8]
    #[arg(long, value_name = "N")]
    degree: Option<u32>,
    /// The attribute in which people are alike, for homophily [default: their whole profiles]
    #[arg(long, value_name = "ATTRIBUTE")]
    alike_in: Option<String>,
    /// chronological, popular, interest or bridging [default: chronological]
    #[arg(long, value_parser = word::<FeedKind>)]
    pub feed: Option<FeedKind>,
    /// The person who posts each --post to their followers [default: it is in everybody's feed]
    #[arg(long, value_name = "ID")]
    pub by: Option<String>,
    /// The share of visits in which a person writes [default: from 0.3 for a few people to 0.02 for 400]
    #[arg(long, value_name = "SHARE")]
    speaking: Option<f64>,
    /// quick or full [default: quick]
    #[arg(long, value_parser = word::<DecisionKind>)]
    decision: Option<DecisionKind>,
    /// changing or fixed: whether people follow and unfollow [default: changing]
    #[arg(long, value_parser = word::<Ties>)]
    ties: Option<Ties>,
}

#[derive(Args)]
pub struct Spread {
    pub run: RunId,
    #[arg(default_value = "rounds")]
    pub view: SpreadView,
    #[arg(long, default_value = "p1")]
    pub post: PostId,
    /// As it stood at the end of this round [default: the latest]
    #[arg(long, value_name = "N")]
    pub round: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SpreadView {
    /// Reach, depth, agreement, polarisation and exposure after each round
    Rounds,
    /// Who read the post, through whose share
    Cascade,
    /// Who never saw it
    Unreached,
    /// Every post, with its reach
    Posts,
}

impl Network {
    /// None where no flag describes it.
    pub fn options(&self) -> Option<NetworkOptions> {
        let Self { kind, degree, speaking, decision, ties, .. } = *self;
        let (edges, by) = (self.edges.as_ref().map(|file| file.display().to_string()), self.alike_in.clone());
        Some(NetworkOptions { kind, edges, follows: None, degree, by, speaking, decision, ties })
            .filter(|options| *options != NetworkOptions::default())
    }
}
