//! What both camps like. The camps are those for and against the run's first post.

use futures::{FutureExt, future::BoxFuture};

use super::ranking::{Feed, Round, STALENESS};
use crate::{
    agent::TurnError,
    base::ids::PostId,
    sim::{
        network::platform::{Published, Reception},
        turn_order::Slot,
    },
};

/// A post that both camps like outranks one that a camp spurns, whatever their ages.
const APPROVAL_WEIGHT: f64 = 8.0;
/// A camp is taken to have given a post so many likes and readers before it reads it, so that one vote proves little.
const PRIOR: [f64; 2] = [0.5, 2.0];

#[derive(Default)]
pub struct Bridging {
    best: Vec<PostId>,
}

impl Feed for Bridging {
    fn refresh<'a>(&'a mut self, round: Round<'a>) -> BoxFuture<'a, Result<(), TurnError>> {
        self.best = round.best(|post| post.camps.iter().all(|camp| camp.likes > 0).then(|| approval(post)));
        async { Ok(()) }.boxed()
    }

    fn recommended(&self, _: usize) -> &[PostId] {
        &self.best
    }

    fn score(&self, post: &Published, _: Slot, age: u32) -> f64 {
        APPROVAL_WEIGHT * approval(post) - STALENESS * f64::from(age)
    }
}

/// The share of its readers who like it, in the camp that likes it less.
fn approval(post: &Published) -> f64 {
    let [one, other] = post
        .camps
        .map(|Reception { likes, readers }| (f64::from(likes) + PRIOR[0]) / (f64::from(readers) + PRIOR[1]));
    one.min(other)
}
