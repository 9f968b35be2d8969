//! What has most likes, shares and replies for its age.

use futures::{FutureExt, future::BoxFuture};

use super::ranking::{Feed, Round};
use crate::{
    agent::TurnError,
    base::ids::PostId,
    sim::{feed::heat, network::platform::Published, turn_order::Slot},
};

#[derive(Default)]
pub struct Popular {
    hottest: Vec<PostId>,
}

impl Feed for Popular {
    fn refresh<'a>(&'a mut self, round: Round<'a>) -> BoxFuture<'a, Result<(), TurnError>> {
        self.hottest = round.best(|post| {
            (post.points + f64::from(post.post.likes) > 0.0).then(|| heat_in(round.platform.round, post))
        });
        async { Ok(()) }.boxed()
    }

    fn recommended(&self, _: usize) -> &[PostId] {
        &self.hottest
    }

    fn score(&self, post: &Published, slot: Slot, _: u32) -> f64 {
        heat_in(slot.round, post)
    }
}

fn heat_in(round: u32, published: &Published) -> f64 {
    heat(&published.post, published.points, round - published.round)
}
