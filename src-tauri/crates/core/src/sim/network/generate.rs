//! Made-up networks. Each gives the seats of followers and of those whom they follow, and may give a pair twice.

use std::collections::{BTreeSet, HashMap};

use crate::{
    base::{language::caseless, seed::Seed},
    persona::{
        groups::{group_in, groups_of},
        profile::Profile,
    },
    record::network::Edge,
};

/// The share of a small world's follows that go to anybody instead of a neighbour.
const REWIRED: f64 = 0.1;
/// Without this, nothing that a newcomer posts would reach anybody who came earlier.
const FOLLOWED_BACK: f64 = 0.25;
/// Each follow goes to the most alike of so many strangers.
const STRANGERS: u64 = 8;

/// Watts and Strogatz's, with the people in a random order round the ring. `degree` is less than `people`.
pub fn small_world(people: usize, degree: usize, seed: Seed) -> Vec<Edge> {
    let ring = seed.of("ring").shuffled(0..people);
    let neighbour = |place: usize, nth: usize| match nth % 2 {
        0 => ring[(place + nth / 2 + 1) % people],
        _ => ring[(place + people - nth / 2 - 1) % people],
    };
    let mut edges = Vec::new();
    for (place, &follower) in ring.iter().enumerate() {
        let mut followed: BTreeSet<_> = (0..degree).map(|nth| neighbour(place, nth)).collect();
        for nth in 0..degree {
            let seed = seed.at(follower as u64).at(nth as u64);
            let far = seed.of("far").below(people);
            if seed.unit() < REWIRED && far != follower && followed.insert(far) {
                followed.remove(&neighbour(place, nth));
            }
        }
        edges.extend(followed.into_iter().map(|followed| edge(follower, followed)));
    }
    edges
}

/// Price's: people join in a random order, and follow earlier ones in proportion to their followers, plus one.
pub fn preferential(people: usize, degree: usize, seed: Seed) -> Vec<Edge> {
    let (order, mut tickets, mut edges) = (seed.of("order").shuffled(0..people), Vec::new(), Vec::new());
    for (earlier, &newcomer) in order.iter().enumerate() {
        let seed = seed.at(newcomer as u64);
        let drawn = (0..4 * degree as u64)
            .filter_map(|draw| tickets.get(seed.at(draw).below(tickets.len())).copied());
        for followed in distinct(drawn.chain(order[..earlier].iter().copied()), degree) {
            edges.push(edge(newcomer, followed));
            edges.extend(
                (seed.of("back").at(followed as u64).unit() < FOLLOWED_BACK)
                    .then(|| edge(followed, newcomer)),
            );
            tickets.push(followed);
        }
        tickets.push(newcomer);
    }
    edges
}

/// People are alike as far as they share values, interests and groups, or else the one attribute `by`.
pub fn homophily(people: &[&Profile], by: Option<&str>, degree: usize, seed: Seed) -> Vec<Edge> {
    let mut numbers = HashMap::new();
    let mut numbered = |text: String| {
        let next = numbers.len();
        *numbers.entry(text).or_insert(next)
    };
    let traits: Vec<Vec<_>> = people
        .iter()
        .map(|profile| traits_of(profile, by).into_iter().map(&mut numbered).collect())
        .collect();
    let mut edges = Vec::new();
    for (follower, own) in traits.iter().enumerate() {
        let seed = seed.at(follower as u64);
        let stranger = |seed: Seed| (follower + 1 + seed.below(people.len() - 1)) % people.len();
        let shared = |other: &usize| traits[*other].iter().filter(|theirs| own.contains(theirs)).count();
        let drawn = (0..4 * degree as u64)
            .filter_map(|draw| (0..STRANGERS).map(|nth| stranger(seed.at(draw).at(nth))).max_by_key(shared));
        let rest = (1..people.len()).map(|step| (follower + step) % people.len());
        edges
            .extend(distinct(drawn.chain(rest), degree).into_iter().map(|followed| edge(follower, followed)));
    }
    edges
}

fn traits_of(profile: &Profile, by: Option<&str>) -> Vec<String> {
    let groups = groups_of(profile);
    if let Some(by) = by {
        return group_in(&groups, by).into_iter().map(caseless).collect();
    }
    let texts = profile
        .values
        .iter()
        .map(|value| value.text())
        .chain(profile.core_identity.interests.iter().map(String::as_str));
    texts
        .map(caseless)
        .chain(groups.iter().map(|(name, group)| caseless(&format!("{name}: {group}"))))
        .collect()
}

/// The first so many different ones.
fn distinct(seats: impl Iterator<Item = usize>, count: usize) -> Vec<usize> {
    let mut seen = BTreeSet::new();
    seats.filter(|seat| seen.insert(*seat)).take(count).collect()
}

fn edge(follower: usize, followed: usize) -> Edge {
    [follower as u32, followed as u32]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parties(people: usize) -> Vec<Profile> {
        let member = |seat: usize| {
            let mut profile = Profile::named("Sam");
            profile.add_attributes([("party".into(), (seat % 2).to_string())]);
            profile
        };
        (0..people).map(member).collect()
    }

    #[test]
    fn each_kind_has_its_own_shape() {
        let most_followers = |edges: Vec<Edge>| {
            (0..500).map(|seat| edges.iter().filter(|edge| edge[1] == seat).count()).max().unwrap()
        };
        assert!(most_followers(small_world(500, 8, Seed::new(1))) < 16);
        assert!(most_followers(preferential(500, 8, Seed::new(1))) > 100);
        let edges = homophily(&Vec::from_iter(&parties(500)), Some("Party"), 8, Seed::new(1));
        assert!(edges.iter().filter(|[a, b]| a % 2 == b % 2).count() > 3900);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn everybody_follows_as_many_others_as_asked(people in 1..24_usize, degree in 0..24_usize, seed: u32) {
            let (degree, seed) = (degree.min(people - 1), Seed::new(seed));
            for edges in [small_world(people, degree, seed), homophily(&Vec::from_iter(&parties(people)), None, degree, seed)] {
                prop_assert_eq!(BTreeSet::from_iter(edges.iter().filter(|[a, b]| a != b)).len(), people * degree);
            }
            prop_assert!(preferential(people, degree, seed).iter().all(|[a, b]| a != b && *a.max(b) < people as u32));
        }
    }
}
