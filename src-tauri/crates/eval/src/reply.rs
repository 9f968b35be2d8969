//! The replies of runs, and the conditions under which they were written.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kith_core::{
    base::{
        ids::{PersonId, RunId, TurnId},
        language::{is_blank, normalised},
        seed::Seed,
    },
    dataset::eval_sample::EvalSample,
    persona::profile::Profile,
    record::{
        framing::Sides,
        post::Post,
        run::{Plan, Variant},
        templates::Templates,
        turn::{Action, Turn},
    },
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A run as far as it has got.
pub struct Played {
    pub run: RunId,
    pub plan: Plan,
    pub turns: Vec<Turn>,
}

#[derive(Clone)]
pub struct Reply<'a> {
    pub plan: &'a Plan,
    pub turn: &'a Turn,
    pub profile: &'a Profile,
    /// The post whose thread it is in.
    pub post: &'a str,
    /// The reply that it answers.
    pub target: Option<&'a Turn>,
    pub text: &'a str,
    pub occasion: Occasion,
    /// The index of its condition.
    pub group: usize,
}

/// A person's first, second or later reply under a post. Replies of different runs are paired by this.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Occasion {
    pub person: PersonId,
    pub post: String,
    pub nth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Place {
    pub run: RunId,
    pub turn: TurnId,
}

/// What makes a condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Grouping {
    #[default]
    Run,
    Model,
    /// The templates, and which parts of the agent were on.
    Prompt,
    Adapter,
}

/// Replies in the order of their runs and turns, and the label of each condition.
pub struct Replies<'a> {
    pub all: Vec<Reply<'a>>,
    pub groups: Vec<String>,
}

impl<'a> Replies<'a> {
    /// A fork gives only the turns that it played itself.
    pub fn of(runs: &'a [Played], by: Grouping) -> Self {
        let (mut all, mut groups, mut wordings) = (Vec::new(), Vec::new(), vec![Templates::built_in()]);
        for Played { run, plan, turns } in runs {
            let (wording, mut counts) =
                (index_in(&mut wordings, plan.templates.clone()), HashMap::<_, u32>::new());
            for turn in turns {
                let text =
                    turn.reply.as_deref().filter(|text| !is_blank(text) && turn.action != Action::Post);
                let (Some(text), Some(person), Some(post)) =
                    (text, plan.person(&turn.person), plan.post(turn.post))
                else {
                    continue;
                };
                let nth =
                    *counts.entry((&turn.person, turn.post)).and_modify(|count| *count += 1).or_default();
                if plan.fork.as_ref().is_some_and(|fork| turn.id.0 <= fork.kept) {
                    continue;
                }
                let label = match by {
                    Grouping::Run => {
                        plan.name.as_ref().map_or(run.to_string(), |name| format!("{run} {name}"))
                    }
                    Grouping::Model => turn.model.clone(),
                    Grouping::Prompt => prompt_label(wording, plan.agent),
                    Grouping::Adapter => turn.adapter.clone().unwrap_or_else(|| "no adapter".into()),
                };
                all.push(Reply {
                    plan,
                    turn,
                    profile: &person.profile,
                    post: &post.text,
                    target: turn.parent.and_then(|parent| {
                        turns.get(turns.binary_search_by_key(&parent, |turn| turn.id).ok()?)
                    }),
                    text,
                    occasion: Occasion { person: turn.person.clone(), post: normalised(&post.text), nth },
                    group: index_in(&mut groups, label),
                });
            }
        }
        Self { all, groups }
    }

    /// The indices of all replies, so ordered that any first few are spread evenly over conditions, people and
    /// posts. Every condition comes to the same occasions first, which keeps a sample paired.
    pub fn stratified(&self, seed: Seed) -> Vec<usize> {
        let mut occasions = BTreeMap::<_, BTreeMap<usize, Vec<usize>>>::new();
        for (index, reply) in self.all.iter().enumerate() {
            occasions.entry(&reply.occasion).or_default().entry(reply.group).or_default().push(index);
        }
        let (mut left, mut order) = (seed.shuffled(occasions), Vec::new());
        left.sort_by_key(|(_, groups)| std::cmp::Reverse(groups.len()));
        let (mut people, mut posts) = (HashMap::<_, u32>::new(), HashMap::<_, u32>::new());
        let mut ranked: Vec<_> = left
            .into_iter()
            .map(|(occasion, groups)| {
                let of_person = *people.entry(&occasion.person).and_modify(|count| *count += 1).or_default();
                let of_post =
                    *posts.entry((&occasion.post, of_person)).and_modify(|count| *count += 1).or_default();
                ((std::cmp::Reverse(groups.len()), of_person, of_post), groups)
            })
            .collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        for (place, (_, groups)) in ranked.into_iter().enumerate() {
            for repeats in groups.into_values() {
                order.extend(
                    seed.at(place as u64)
                        .shuffled(repeats)
                        .into_iter()
                        .enumerate()
                        .map(|(repeat, index)| (repeat, place, index)),
                );
            }
        }
        order.sort_by_key(|(repeat, place, _)| (*repeat, *place));
        order.into_iter().map(|(.., index)| index).collect()
    }

    /// The first `count` of each condition in that order.
    pub fn sample(&self, count: usize, seed: Seed) -> BTreeSet<usize> {
        let mut taken = vec![0; self.groups.len()];
        let has_room = |index: &usize| {
            taken[self.all[*index].group] += 1;
            taken[self.all[*index].group] <= count
        };
        self.stratified(seed).into_iter().filter(has_room).collect()
    }
}

impl<'a> Reply<'a> {
    /// The text that it answers.
    pub fn message(&self) -> &'a str {
        let answered = self.user_reply().map(|post| post.text.as_str());
        self.target.and_then(|turn| turn.reply.as_deref()).or(answered).unwrap_or(self.post)
    }

    /// What its author was for or against, if anything.
    pub fn claim(&self) -> Option<&'a str> {
        (self.turn.sides != Sides::None).then(|| self.turn.claim.as_deref().unwrap_or(self.post))
    }

    /// The post, where the message is a reply under it.
    pub fn thread(&self) -> Option<&'a str> {
        (self.target.is_some() || self.turn.answers.is_some()).then_some(self.post)
    }

    /// Who wrote the message, where it is a reply.
    pub fn message_author(&self) -> Option<&'a str> {
        self.target
            .map(|turn| turn.author.as_str())
            .or(self.user_reply().and_then(|post| post.author.as_deref()))
    }

    fn user_reply(&self) -> Option<&'a Post> {
        self.plan.post(self.turn.answers?)
    }

    pub fn place(&self) -> Place {
        Place { run: self.turn.run, turn: self.turn.id }
    }

    pub fn sample(&self) -> EvalSample {
        EvalSample {
            profile: self.profile.clone(),
            post: self.message().to_owned(),
            reply: self.text.to_owned(),
        }
    }

    /// Somebody else of its run, or one of the `strangers` if it has nobody else. The draw is the same in every
    /// run, and blind to what either believes.
    pub fn wrong_profile<'b>(&self, strangers: &'b [Profile]) -> Option<&'b Profile>
    where
        'a: 'b,
    {
        let Occasion { person, post, nth } = &self.occasion;
        let seed = Seed::new(*nth).of(&person.0).of(post);
        other_than(self.profile, self.plan.people.iter().map(|person| &person.profile), seed)
            .or_else(|| other_than(self.profile, strangers, seed))
    }
}

/// One of the candidates who is not this person. A namesake with other values is somebody else.
pub fn other_than<'a>(
    own: &Profile,
    candidates: impl IntoIterator<Item = &'a Profile>,
    seed: Seed,
) -> Option<&'a Profile> {
    let others: Vec<_> = candidates
        .into_iter()
        .filter(|other| other.name() != own.name() || other.values != own.values)
        .collect();
    others.get(seed.below(others.len())).copied()
}

/// Adds the item if it is new.
pub(crate) fn index_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}

fn prompt_label(wording: usize, agent: Variant) -> String {
    let wording = if wording == 0 { "standard prompt".into() } else { format!("edited prompt {wording}") };
    match agent {
        Variant::Full => wording,
        lesser => {
            format!("{wording}, {}", serde_json::json!(lesser).as_str().unwrap_or_default().replace('_', " "))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::played;

    #[test]
    fn a_sample_is_paired_and_spread_over_people() {
        let said: Vec<_> = ["Ann", "Ann", "Ann", "Ann", "Bo", "Cy"].map(|name| (name, "Words.")).into();
        let runs = [played(1, &said), played(2, &said[1..])];
        let replies = Replies::of(&runs, Grouping::Run);
        for seed in 0..20 {
            let sample = replies.sample(3, Seed::new(seed));
            let of = |group| -> BTreeSet<_> {
                sample
                    .iter()
                    .map(|index| &replies.all[*index])
                    .filter(|reply| reply.group == group)
                    .map(|reply| &reply.occasion)
                    .collect()
            };
            assert_eq!(of(0), of(1));
            assert_eq!(
                of(0).iter().map(|occasion| occasion.person.0.as_str()).collect::<Vec<_>>(),
                ["Ann", "Bo", "Cy"]
            );
        }
    }

    #[test]
    fn runs_are_grouped_by_what_was_asked() {
        let mut runs = [1, 2, 3].map(|run| played(run, &[("Ann", "Words.")]));
        runs[1].plan.agent = Variant::NoCheck;
        runs[2].plan.templates = Templates::default();
        runs[2].turns[0].adapter = Some("ann".into());
        let groups = |by| Replies::of(&runs, by).groups;
        assert_eq!(
            groups(Grouping::Prompt),
            ["standard prompt", "standard prompt, no check", "edited prompt 1"]
        );
        assert_eq!(groups(Grouping::Adapter), ["no adapter", "ann"]);
        assert_eq!((groups(Grouping::Model).len(), groups(Grouping::Run).len()), (1, 3));
    }
}
