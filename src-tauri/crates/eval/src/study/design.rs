//! Draws a study's items from runs.

use std::collections::{BTreeMap, HashSet};

use kith_core::{
    base::{
        ids::{PersonId, RunId},
        language::normalised,
        seed::Seed,
    },
    dataset::reference::Reference,
    persona::names::Names,
    persona::profile::Profile,
};

use super::{Item, Purpose, RatingStudy, RatingTask, Shown};
use crate::reply::{Replies, Reply, index_in, other_than};

/// The most people in a line-up.
const LINE_UP: usize = 4;

pub struct Design<'a> {
    pub task: RatingTask,
    pub replies: &'a Replies<'a>,
    /// What real people wrote.
    pub real: &'a [Reference],
    /// The most regular items.
    pub items: usize,
    /// How many items are shown a second time.
    pub repeats: usize,
    /// How many more items hold somebody else's reply.
    pub checks: usize,
    pub seed: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DesignError {
    #[error(
        "these runs have no two conditions in which one person answers the same message differently. Choose runs of the same people and posts"
    )]
    NoPairs,
    #[error("{0} takes runs with at least two people, and replies in which no name gives the author away")]
    Alone(&'static str),
    #[error(
        "none of these people has an imported reference text with its post, beyond those that their profile quotes. Add some under References, or with `kith references`"
    )]
    NothingReal,
    #[error(
        "wrong-profile checks belong to the tasks score and pair. A line-up has chance as its control, and real or simulated has the real texts"
    )]
    NoChecks,
}

/// An item before its people have their indices.
struct Drawn<'a> {
    people: Vec<&'a Profile>,
    post: &'a str,
    thread: Option<&'a str>,
    replies: Vec<Shown>,
}

impl<'a> Design<'a> {
    pub fn study(&self, key: String, name: String) -> Result<RatingStudy, DesignError> {
        let seed = Seed::new(self.seed);
        let order: Vec<_> =
            self.replies.stratified(seed).into_iter().map(|index| &self.replies.all[index]).collect();
        let mut regular = match self.task {
            RatingTask::Score => order.iter().map(|reply| Drawn::of(reply)).collect(),
            RatingTask::Pair => pairs(&order)?,
            RatingTask::LineUp => line_ups(&order, seed)?,
            RatingTask::Real => self.real_and_simulated(&order)?,
        };
        regular.truncate(self.items);
        let (mut people, mut items) = (Vec::new(), Vec::new());
        let checks = self.checks(&order)?.into_iter().map(|drawn| (Purpose::Check, drawn));
        let count = regular.len();
        for (purpose, drawn) in regular.into_iter().map(|drawn| (Purpose::Regular, drawn)).chain(checks) {
            let shown = drawn.people.into_iter().map(|profile| index_in(&mut people, profile)).collect();
            items.push(Item {
                purpose,
                people: shown,
                post: drawn.post.to_owned(),
                thread: drawn.thread.map(str::to_owned),
                replies: drawn.replies,
            });
        }
        for index in seed.of("repeats").shuffled(0..count).into_iter().take(self.repeats) {
            items.push(Item { purpose: Purpose::Repeat(index), ..items[index].clone() });
        }
        let (people, groups) = (people.into_iter().cloned().collect(), self.replies.groups.clone());
        Ok(RatingStudy { key, name, task: self.task, groups, people, items, seed: self.seed })
    }

    /// They are taken from the end of the order, so that a rater is unlikely to meet their replies elsewhere.
    fn checks(&self, order: &[&Reply<'a>]) -> Result<Vec<Drawn<'a>>, DesignError> {
        let names = names_of(order);
        let check = |reply: &&Reply<'a>| {
            let present = present_in(reply, &names);
            if present.contains(&reply.turn.person) {
                return None;
            }
            if self.task != RatingTask::Pair {
                let others = reply.plan.people.iter().filter(|other| !present.contains(&other.id));
                let seed = Seed::new(self.seed).of("check").at(reply.turn.id.0.into());
                let wrong = other_than(reply.profile, others.map(|other| &other.profile), seed)?;
                return Some(Drawn { people: vec![wrong], ..Drawn::of(reply) });
            }
            // An answer to another message would be known by its subject.
            let other = order.iter().find(|other| {
                let both = [&reply.turn.person, &other.turn.person];
                other.message() == reply.message()
                    && both[0] != both[1]
                    && other.text != reply.text
                    && !present.iter().chain(&present_in(other, &names)).any(|person| both.contains(&person))
            })?;
            Some(Drawn { replies: vec![shown(reply), shown(other)], ..Drawn::of(reply) })
        };
        if self.checks > 0 && matches!(self.task, RatingTask::LineUp | RatingTask::Real) {
            return Err(DesignError::NoChecks);
        }
        let checks: Vec<_> = order.iter().rev().filter_map(check).take(self.checks).collect();
        if checks.is_empty() && self.checks > 0 {
            Err(DesignError::Alone("a wrong-profile check"))
        } else {
            Ok(checks)
        }
    }

    /// As many of each, for each person, so that who is shown says nothing. A text that answers the same message is
    /// taken first. A real text comes without its thread, so no card shows one.
    fn real_and_simulated(&self, order: &[&Reply<'a>]) -> Result<Vec<Drawn<'a>>, DesignError> {
        let (mut unused, mut items) = (Seed::new(self.seed).of("real").shuffled(self.real), Vec::new());
        for reply in order {
            let is_theirs = |real: &Reference| {
                real.person == reply.turn.person && real.post.is_some() && !real.is_quoted_in(reply.profile)
            };
            let theirs = unused.iter().enumerate().filter(|(_, real)| is_theirs(real));
            let Some((index, _)) = theirs.min_by_key(|(_, real)| !real.answers(reply.message())) else {
                continue;
            };
            let real = unused.remove(index);
            let replies = vec![Shown { text: real.text.clone(), source: None }];
            items.extend([
                Drawn { thread: None, ..Drawn::of(reply) },
                Drawn {
                    post: real.post.as_deref().unwrap_or_default(),
                    thread: None,
                    replies,
                    ..Drawn::of(reply)
                },
            ]);
            if items.len() >= self.items {
                break;
            }
        }
        if items.is_empty() { Err(DesignError::NothingReal) } else { Ok(items) }
    }
}

impl<'a> Drawn<'a> {
    fn of(reply: &Reply<'a>) -> Self {
        Self {
            people: vec![reply.profile],
            post: reply.message(),
            thread: reply.thread(),
            replies: vec![shown(reply)],
        }
    }
}

/// Each of two conditions' replies by one person to one message, with no reply used twice. The pairs of conditions
/// take turns.
fn pairs<'a>(order: &[&Reply<'a>]) -> Result<Vec<Drawn<'a>>, DesignError> {
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    let key = |reply: &Reply| (reply.turn.person.clone(), normalised(reply.message()));
    order.iter().enumerate().for_each(|(index, reply)| alike.entry(key(reply)).or_default().push(index));
    let (mut used, mut met, mut pairs) = (HashSet::new(), BTreeMap::<_, u32>::new(), Vec::new());
    for (index, reply) in order.iter().enumerate() {
        let groups =
            |other: usize| (reply.group.min(order[other].group), reply.group.max(order[other].group));
        let is_baseline = |other: &usize| {
            !used.contains(other) && order[*other].group != reply.group && order[*other].text != reply.text
        };
        let baseline = alike[&key(reply)]
            .iter()
            .copied()
            .filter(is_baseline)
            .min_by_key(|other| met.get(&groups(*other)).copied());
        if let Some(baseline) = baseline.filter(|_| !used.contains(&index)) {
            used.extend([index, baseline]);
            *met.entry(groups(baseline)).or_default() += 1;
            pairs.push(Drawn { replies: vec![shown(reply), shown(order[baseline])], ..Drawn::of(reply) });
        }
    }
    if pairs.is_empty() { Err(DesignError::NoPairs) } else { Ok(pairs) }
}

fn names_of(replies: &[&Reply]) -> BTreeMap<RunId, Names> {
    let plans: BTreeMap<_, _> = replies.iter().map(|reply| (reply.turn.run, reply.plan)).collect();
    plans.into_iter().map(|(run, plan)| (run, plan.names())).collect()
}

/// Those whom a card shows to be in the conversation: the message's author, and whoever is named. A rater could tell
/// from that who did or did not write the reply, without reading any profile.
fn present_in(reply: &Reply, names: &BTreeMap<RunId, Names>) -> Vec<PersonId> {
    let names = &names[&reply.turn.run];
    let named = [reply.post, reply.message(), reply.text].map(|text| names.mentioned(text));
    named.into_iter().flatten().chain(reply.target.map(|target| target.person.clone())).collect()
}

/// The author, and others of their run who are not in the conversation.
fn line_ups<'a>(order: &[&Reply<'a>], seed: Seed) -> Result<Vec<Drawn<'a>>, DesignError> {
    let names = names_of(order);
    let line_up = |(place, reply): (u64, &&Reply<'a>)| {
        let present =
            Some(present_in(reply, &names)).filter(|present| !present.contains(&reply.turn.person))?;
        let is_stranger = |id: &PersonId| *id != reply.turn.person && !present.contains(id);
        let others = seed.at(place).shuffled(reply.plan.people.iter().filter(|other| is_stranger(&other.id)));
        let people: Vec<_> = [reply.profile]
            .into_iter()
            .chain(others.into_iter().map(|other| &other.profile))
            .take(LINE_UP)
            .collect();
        (people.len() > 1).then(|| Drawn { people, ..Drawn::of(reply) })
    };
    let all: Vec<_> = (0..).zip(order).filter_map(line_up).collect();
    if all.is_empty() { Err(DesignError::Alone("a line-up")) } else { Ok(all) }
}

fn shown(reply: &Reply) -> Shown {
    Shown { text: reply.text.to_owned(), source: Some((reply.group, reply.place())) }
}
