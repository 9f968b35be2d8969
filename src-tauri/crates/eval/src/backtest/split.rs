//! Which reactions are held out, and what is left to learn from.

use std::collections::{BTreeSet, HashSet};

use kith_core::{
    base::{language::normalised, seed::Seed},
    persona::history::{Cast, Own, Reactions},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const FOLDS: usize = 4;
/// Fewer votes, or posts, than this leave nothing to learn from or to test on.
const FEWEST_VOTES: usize = 20;
const FEWEST_POSTS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Holdout {
    /// Whole posts, so that nobody's reaction to one is known.
    #[default]
    Post,
    /// Single votes, so that other people's on the same post are known.
    Vote,
    /// The last quarter of the votes.
    Time,
}

pub struct Fold {
    pub number: usize,
    /// It has every person and post, and nothing that would tell of a held-out vote.
    pub history: Reactions,
    /// Indices of votes.
    pub held_out: Vec<usize>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SplitError {
    #[error(
        "a backtest takes at least {FEWEST_VOTES} votes on {FEWEST_POSTS} posts, and there are {0} on {1}"
    )]
    TooFew(usize, usize),
    #[error(
        "holding out by time takes a time on every vote, and not the same on most. Hold out by post or by vote"
    )]
    NoTimes,
}

/// The reactions of at most so many people, drawn among those with at least `least` votes, or else of all.
pub fn sample(mut all: Reactions, people: usize, least: usize, seed: Seed) -> Reactions {
    let mut counts = vec![0; all.people.len()];
    all.votes.iter().for_each(|vote| counts[vote.person] += 1);
    let least =
        if counts.iter().filter(|count| **count >= least).count() >= FEWEST_VOTES { least } else { 1 };
    let kept: BTreeSet<_> = seed
        .of("people")
        .shuffled((0..counts.len()).filter(|person| counts[*person] >= least))
        .into_iter()
        .take(people)
        .collect();
    let kept: Vec<_> = kept.into_iter().collect();
    let seat = |person: usize| kept.binary_search(&person).ok();
    Reactions {
        votes: all
            .votes
            .into_iter()
            .filter_map(|vote| Some(Cast { person: seat(vote.person)?, ..vote }))
            .collect(),
        texts: all
            .texts
            .into_iter()
            .filter_map(|own| Some(Own { person: seat(own.person)?, ..own }))
            .collect(),
        people: kept.iter().map(|person| std::mem::take(&mut all.people[*person])).collect(),
        posts: all.posts,
    }
}

/// Which votes a fold holds depends on nobody's stance.
pub fn folds(all: &Reactions, by: Holdout, seed: Seed) -> Result<Vec<Fold>, SplitError> {
    // Posts with the same words go together, or one would give the other away.
    let words: Vec<_> = all.posts.iter().map(|post| normalised(&post.text)).collect();
    let voted =
        seed.of("posts").shuffled(all.votes.iter().map(|vote| &words[vote.post]).collect::<BTreeSet<_>>());
    if all.votes.len() < FEWEST_VOTES || voted.len() < FEWEST_POSTS {
        return Err(SplitError::TooFew(all.votes.len(), voted.len()));
    }
    let of_post: std::collections::HashMap<_, _> = voted.into_iter().zip((0..FOLDS).cycle()).collect();
    let mut times: Vec<_> = all.votes.iter().map(|vote| &vote.time).collect();
    times.sort();
    let cut = times[times.len() * (FOLDS - 1) / FOLDS];
    if by == Holdout::Time && (times[0].is_none() || times[0] == cut) {
        return Err(SplitError::NoTimes);
    }
    let fold_of = |index: usize| match (by, &all.votes[index]) {
        (Holdout::Post, vote) => of_post[&words[vote.post]],
        (Holdout::Vote, _) => seed.of("votes").at(index as u64).below(FOLDS),
        (Holdout::Time, vote) => usize::from(vote.time < *cut),
    };
    let fold = |number: usize| {
        let (held_out, kept): (Vec<_>, Vec<_>) =
            (0..all.votes.len()).partition(|index| fold_of(*index) == number);
        let hidden: HashSet<_> =
            held_out.iter().map(|index| (all.votes[*index].person, &words[all.votes[*index].post])).collect();
        let still_known: HashSet<_> = kept.iter().map(|index| &words[all.votes[*index].post]).collect();
        let tells = |own: &Own| {
            let own_words = normalised(&own.text);
            let is_hidden_post = of_post.contains_key(&own_words) && !still_known.contains(&own_words);
            is_hidden_post
                || hidden.contains(&(own.person, &own_words))
                || own.post.is_some_and(|post| hidden.contains(&(own.person, &words[post])))
        };
        let texts = all.texts.iter().filter(|own| !tells(own)).cloned().collect();
        let history = Reactions {
            people: all.people.clone(),
            posts: all.posts.clone(),
            votes: kept.iter().map(|index| all.votes[*index].clone()).collect(),
            texts,
        };
        Fold { number, history, held_out }
    };
    Ok((0..if by == Holdout::Time { 1 } else { FOLDS }).map(fold).collect())
}
