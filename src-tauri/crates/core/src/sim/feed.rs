//! The order of a person's feed: what is hot, and what is near their interests.

use std::collections::HashMap;

use crate::{
    base::ids::PostId,
    llm::{Embedder, ModelResult, similarity},
    persona::profile::Profile,
    record::{
        post::Post,
        run::Plan,
        turn::{Action, Turn},
    },
};

/// How fast a post cools with age.
const GRAVITY: f64 = 1.5;
/// A post that is 0.3 nearer a person's interests ranks with one that is eleven times as hot.
pub const INTEREST_WEIGHT: f64 = 8.0;

#[derive(Default)]
pub struct Feed {
    /// What the run's people have added to each post's likes.
    points: HashMap<PostId, f64>,
    /// For each seat and post, the cosine of the nearest interest or value.
    interest: Vec<Vec<f64>>,
}

impl Feed {
    pub async fn learn_interests(&mut self, plan: &Plan, embedder: &dyn Embedder) -> ModelResult<()> {
        let posts = embedder.embed(plan.posts.iter().map(|post| post.text.clone()).collect()).await?;
        self.interest.clear();
        for person in &plan.people {
            let cares = embedder.embed(interests(&person.profile).map(str::to_owned).collect()).await?;
            let nearest =
                |post: &Vec<f32>| cares.iter().map(|care| similarity(care, post)).fold(0.0, f64::max);
            self.interest.push(posts.iter().map(nearest).collect());
        }
        Ok(())
    }

    pub fn count(&mut self, turn: &Turn) {
        *self.points.entry(turn.post).or_default() += points(turn);
    }

    /// Higher is nearer the top. The post has been in the run for `rounds`.
    pub fn rank(&self, post: &Post, seat: usize, rounds: u32) -> f64 {
        let interest = self.interest.get(seat).and_then(|posts| posts.get(post.id.0 as usize - 1));
        heat(post, *self.points.get(&post.id).unwrap_or(&0.0), rounds)
            + INTEREST_WEIGHT * interest.unwrap_or(&0.0)
    }
}

/// What the turn adds to its post's likes.
pub fn points(turn: &Turn) -> f64 {
    match (turn.action, turn.parent, turn.answers) {
        (Action::Reply, ..) | (Action::Like, None, None) => 1.0,
        (Action::Share, None, None) => 2.0,
        (Action::Dislike, None, None) => -1.0,
        _ => 0.0,
    }
}

/// On a logarithmic scale. The post has gained `points` in the `rounds` that it has been in the run.
pub fn heat(post: &Post, points: f64, rounds: u32) -> f64 {
    let points = f64::from(post.likes) + points;
    ((1.0 + points).max(0.5) / (post.age + f64::from(rounds) + 2.0).powf(GRAVITY)).ln()
}

/// The texts that a feed compares posts with.
pub fn interests(profile: &Profile) -> impl Iterator<Item = &str> {
    let identity = &profile.core_identity;
    let texts = identity.interests.iter().chain(&identity.occupation).map(String::as_str);
    texts.chain(profile.values.iter().map(|value| value.text()))
}
