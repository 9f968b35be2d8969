//! From the network that a user asked for to its settings and its follows.

use std::{collections::HashMap, path::Path};

use kith_core::{
    base::{limits, seed::Seed},
    persona::groups::{group_in, groups_of},
    record::{
        network::{Edge, FeedKind, Follow, Network, NetworkKind, NetworkOptions},
        run::Plan,
    },
    sim::network::generate,
};
use kith_formats::network::{imported_follows, read_edges};
use kith_store::Store;

use super::posts::not_in_run;
use crate::{LabError, Result};

const DEFAULT_DEGREE: u32 = 8;
const MAX_DEGREE: u32 = 1000;
/// By default, about so many of a round's visitors would write if everybody came, within these shares.
const WRITERS: f64 = 8.0;
const SPEAKING: [f64; 2] = [0.02, 0.3];

/// For the plan's people and seed.
pub fn network(options: NetworkOptions, feed: FeedKind, plan: &Plan, store: &Store) -> Result<Network> {
    let speaking =
        options.speaking.unwrap_or((WRITERS / plan.people.len() as f64).clamp(SPEAKING[0], SPEAKING[1]));
    if !(0.0..=1.0).contains(&speaking) {
        return Err(LabError::input(format!("speaking must be from 0 to 1, not {speaking}")));
    }
    let mut follows = follows(&options, plan, store)?;
    follows.retain(|[follower, followed]| follower != followed);
    follows.sort_unstable();
    follows.dedup();
    limits::check_count("the network", follows.len(), "follows", limits::FOLLOWS)?;
    let (decision, ties) = (options.decision.unwrap_or_default(), options.ties.unwrap_or_default());
    Ok(Network { feed, speaking, decision, ties, follows, ..Network::default() })
}

/// What asks for this network again, in any lab.
pub fn described(network: &Network, plan: &Plan) -> NetworkOptions {
    let id = |seat: u32| plan.people[seat as usize].id.clone();
    let follows = network
        .follows
        .iter()
        .map(|&[follower, followed]| Follow { follower: id(follower), followed: id(followed) });
    NetworkOptions {
        follows: Some(follows.collect()),
        speaking: Some(network.speaking),
        decision: Some(network.decision),
        ties: Some(network.ties),
        ..NetworkOptions::default()
    }
}

fn follows(
    NetworkOptions { kind, edges, follows, degree, by, .. }: &NetworkOptions,
    plan: &Plan,
    store: &Store,
) -> Result<Vec<Edge>> {
    let (people, seed) = (
        Vec::from_iter(plan.people.iter().map(|person| &person.profile)),
        Seed::new(plan.seed).of("network"),
    );
    let is_generated = edges.is_none()
        && follows.is_none()
        && !matches!(kind, Some(NetworkKind::Imported | NetworkKind::Replies));
    if (degree.is_some() && !is_generated) || (by.is_some() && *kind != Some(NetworkKind::Homophily)) {
        return Err(LabError::input(
            "only a generated network takes a degree, and only homophily takes an attribute",
        ));
    }
    let degree = degree.unwrap_or(DEFAULT_DEGREE);
    if !(1..=MAX_DEGREE).contains(&degree) {
        return Err(LabError::input(format!("the degree must be from 1 to {MAX_DEGREE}, not {degree}")));
    }
    let degree = (degree as usize).min(people.len() - 1);
    limits::check_count("the network", degree * people.len(), "follows", limits::FOLLOWS)?;
    let some = |edges: Vec<Edge>, problem: &str| {
        if edges.is_empty() { Err(LabError::input(problem)) } else { Ok(edges) }
    };
    match (kind, edges, follows) {
        (None, Some(file), None) => {
            Ok(read_edges(Path::new(file), &Vec::from_iter(plan.people.iter().map(|person| &person.id)))?)
        }
        (None, None, Some(follows)) => listed(follows, plan),
        (None | Some(NetworkKind::SmallWorld), None, None) => {
            Ok(generate::small_world(people.len(), degree, seed))
        }
        (Some(NetworkKind::Preferential), None, None) => {
            Ok(generate::preferential(people.len(), degree, seed))
        }
        (Some(NetworkKind::Homophily), None, None) => match by.as_deref() {
            Some(by) if people.iter().all(|profile| group_in(&groups_of(profile), by).is_none()) => {
                Err(LabError::input(format!("nobody in this run has the attribute \"{by}\"")))
            }
            by => Ok(generate::homophily(&people, by, degree, seed)),
        },
        (Some(NetworkKind::Imported), None, None) => some(
            imported_follows(&people),
            "none of these people was imported with follows of the others. Their table needs a column following, or OASIS's following_agentid_list",
        ),
        (Some(NetworkKind::Replies), None, None) => some(
            replies(plan, store)?,
            "none of these people was drafted from an author who replied to another of them. Draft them from a collection with `kith people draft`",
        ),
        _ => Err(LabError::input("a network takes only one of kind, edges and follows")),
    }
}

fn listed(follows: &[Follow], plan: &Plan) -> Result<Vec<Edge>> {
    let seats: HashMap<_, _> = plan.people.iter().map(|person| &person.id).zip(0..).collect();
    let seat = |person| seats.get(person).copied().ok_or_else(|| not_in_run(person, plan));
    follows.iter().map(|Follow { follower, followed }| Ok([seat(follower)?, seat(followed)?])).collect()
}

fn replies(plan: &Plan, store: &Store) -> Result<Vec<Edge>> {
    let (mut collections, mut edges) = (HashMap::<_, HashMap<_, _>>::new(), Vec::new());
    for (person, seat) in plan.people.iter().zip(0..) {
        if let Some(account) =
            person.profile.portrait_of.as_ref().filter(|account| !account.collection.is_empty())
        {
            collections.entry(&account.collection).or_default().insert(&account.author, seat);
        }
    }
    for (collection, seats) in collections {
        let pairs = store.repliers(&store.collection(collection)?)?;
        edges.extend(pairs.iter().filter_map(|[own, other]| Some([*seats.get(own)?, *seats.get(other)?])));
    }
    Ok(edges)
}
