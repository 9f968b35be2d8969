//! What is nearest in meaning to one of the person's interests or values, which is drawn anew for each visit.

use std::collections::HashMap;

use futures::{FutureExt, future::BoxFuture};

use super::ranking::{Feed, RECOMMENDED, Round, STALENESS};
use crate::{
    agent::TurnError,
    base::{ids::PostId, seed::Seed},
    llm::similarity,
    sim::{
        feed::{INTEREST_WEIGHT, interests},
        network::platform::Published,
        turn_order::Slot,
    },
};

/// A search reads so many of the newest posts, so that it costs no more in a larger crowd.
const SEARCHED: usize = 4096;

#[derive(Default)]
pub struct Interest {
    posts: HashMap<PostId, Vec<f32>>,
    /// Each interest that was drawn in this round, and the posts that are nearest to it.
    drawn: Vec<(Vec<f32>, Vec<PostId>)>,
    /// Under each visitor's seat, the index of theirs.
    of_seat: HashMap<usize, usize>,
}

impl Feed for Interest {
    fn refresh<'a>(
        &'a mut self,
        Round { platform, posts, visitors, plan, services }: Round<'a>,
    ) -> BoxFuture<'a, Result<(), TurnError>> {
        async move {
            let new = platform.posts.iter().filter(|(id, _)| !self.posts.contains_key(id));
            let (ids, texts): (Vec<_>, _) =
                new.map(|(id, published)| (*id, published.post.text.clone())).unzip();
            self.posts.extend(ids.into_iter().zip(services.embedder.embed(texts).await?));

            let (mut texts, mut places) = (Vec::new(), HashMap::new());
            self.of_seat.clear();
            for slot in visitors {
                let own: Vec<_> = interests(&plan.people[slot.seat].profile).collect();
                let Some(text) =
                    own.get(Seed::new(plan.seed).at(slot.id.0.into()).of("interest").below(own.len()))
                else {
                    continue;
                };
                let place = *places.entry(*text).or_insert(texts.len());
                texts.extend((place == texts.len()).then(|| text.to_string()));
                self.of_seat.insert(slot.seat, place);
            }
            let queries = services.embedder.embed(texts).await?;
            let newest = posts.iter().rev().take(SEARCHED).map(|published| published.post.id);
            let (ids, vectors): (Vec<_>, Vec<_>) =
                newest.filter_map(|id| Some((id, self.posts.get(&id)?.as_slice()))).unzip();
            let nearest = services.search.nearest_among(&vectors, &queries, RECOMMENDED).await?;
            let nearest = nearest
                .into_iter()
                .map(|found| found.into_iter().filter_map(|index| ids.get(index).copied()).collect());
            self.drawn = queries.into_iter().zip(nearest).collect();
            Ok(())
        }
        .boxed()
    }

    fn recommended(&self, seat: usize) -> &[PostId] {
        self.drawn_for(seat).map_or(&[], |(_, nearest)| nearest)
    }

    fn score(&self, post: &Published, slot: Slot, age: u32) -> f64 {
        let both = self.drawn_for(slot.seat).zip(self.posts.get(&post.post.id));
        INTEREST_WEIGHT * both.map_or(0.0, |((interest, _), post)| similarity(interest, post))
            - STALENESS * f64::from(age)
    }
}

impl Interest {
    fn drawn_for(&self, seat: usize) -> Option<&(Vec<f32>, Vec<PostId>)> {
        self.drawn.get(*self.of_seat.get(&seat)?)
    }
}
