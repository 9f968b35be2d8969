//! Plans for asking many people about many posts, each alone and outside any run.

use std::collections::{BTreeMap, HashMap};

use kith_core::{
    base::coverage::Coverage,
    persona::profile::Profile,
    prompt::Scene,
    record::{
        options::{NewPost, RunOptions},
        run::{MemoryMode, Mode, Plan, UsedModel},
        turn::Action,
    },
};

use super::{context::recorded_as, plan::Planner};
use crate::Result;

/// Pairs that take the same inference model. So what is found for a pair does not depend on the others' languages.
pub struct Sitting {
    pub plan: Plan,
    /// For each of the plan's people, their pairs: each one's place among those that were given, and that of its post.
    pairs: Vec<Vec<(usize, usize)>>,
}

impl Sitting {
    /// Person by person. Everybody gets the same random draws.
    pub fn scenes(&self) -> impl Iterator<Item = Vec<(usize, Scene<'_>)>> {
        self.plan.people.iter().zip(&self.pairs).map(|(person, pairs)| {
            pairs
                .iter()
                .map(|(pair, post)| (*pair, Scene::opening(&self.plan, person, &self.plan.posts[*post])))
                .collect()
        })
    }
}

impl Planner {
    /// Profiles with one id are one person.
    pub(crate) fn sittings(
        &self,
        pairs: &[(&Profile, &str)],
        model: Option<&str>,
        seed: u32,
    ) -> Result<Vec<Sitting>> {
        let (mut parts, mut of_people, mut of_posts) =
            (BTreeMap::<_, Vec<_>>::new(), HashMap::new(), HashMap::new());
        for (place, (profile, post)) in pairs.iter().enumerate() {
            let own = *of_people.entry(profile.person_id()).or_insert_with(|| profile.coverage());
            parts
                .entry(own.max(*of_posts.entry(post).or_insert_with(|| Coverage::of([*post]))))
                .or_default()
                .push(place);
        }
        let sitting = |places: Vec<usize>| {
            let (mut people, mut posts, mut own) = (Vec::new(), Vec::new(), Vec::new());
            let (mut seats, mut numbers) = (HashMap::new(), HashMap::new());
            for place in places {
                let (profile, post) = pairs[place];
                let seat = *seats.entry(profile.person_id()).or_insert(people.len());
                let number = *numbers.entry(post).or_insert(posts.len());
                people.extend((seat == people.len()).then(|| profile.clone()));
                posts.extend((number == posts.len()).then(|| NewPost::of(post)));
                own.resize(people.len(), Vec::new());
                own[seat].push((place, number));
            }
            let (mode, memory, action) = (Mode::Broadcast, MemoryMode::Clean, Some(Action::Reply));
            let options = RunOptions {
                posts,
                mode,
                memory,
                action,
                model: model.map(Into::into),
                seed: Some(seed),
                ..RunOptions::default()
            };
            Ok(Sitting { plan: self.plan(people, options)?, pairs: own })
        };
        parts.into_values().map(sitting).collect()
    }
}

pub fn add_new_models(recorded: &mut Vec<UsedModel>, mut used: Vec<UsedModel>) {
    used.retain(|now| recorded_as(recorded, now).is_none());
    recorded.extend(used);
}
