//! What a feed may decide.

use futures::{FutureExt, future::BoxFuture};

use crate::{
    agent::{Services, TurnError},
    base::ids::PostId,
    record::run::Plan,
    sim::{
        network::platform::{Platform, Published},
        turn_order::Slot,
    },
};

/// The most posts that a feed recommends to one person in one round.
pub const RECOMMENDED: usize = 16;
/// What a message loses for each round of its age, in a feed that ranks by something else.
pub const STALENESS: f64 = 0.3;

pub trait Feed: Send + Sync {
    /// Comes before each round.
    fn refresh<'a>(&'a mut self, _round: Round<'a>) -> BoxFuture<'a, Result<(), TurnError>> {
        async { Ok(()) }.boxed()
    }

    /// Posts that the person may be shown, whoever they follow.
    fn recommended(&self, _seat: usize) -> &[PostId] {
        &[]
    }

    /// For the post, or a reply under it, that has waited `age` rounds for the person. They read the highest, after chance
    /// has added up to 1.
    fn score(&self, post: &Published, slot: Slot, age: u32) -> f64;
}

pub struct Round<'a> {
    pub platform: &'a Platform,
    /// Those that may be recommended.
    pub posts: Vec<&'a Published>,
    pub visitors: &'a [Slot],
    pub plan: &'a Plan,
    pub services: &'a Services<'a>,
}

impl Round<'_> {
    /// The best of the posts that have a score.
    pub fn best(&self, score: impl Fn(&Published) -> Option<f64>) -> Vec<PostId> {
        let mut scored: Vec<_> =
            self.posts.iter().filter_map(|published| Some((published.post.id, score(published)?))).collect();
        scored.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        scored.into_iter().take(RECOMMENDED).map(|(post, _)| post).collect()
    }
}
