//! How much a group of people differ from each other. It goes by the words of their profiles, and needs no model.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kith_core::{
    base::{language::terms, probability::rounded, seed::Seed},
    persona::profile::Profile,
};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

/// The shares of a person's squared length that their values, behaviour, region and age have.
const WEIGHTS: [f64; 4] = [0.7, 0.15, 0.05, 0.1];
const ITERATIONS: usize = 30;
const TALLIES: usize = 24;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Variety {
    pub people: u32,
    /// The mean cosine distance between two of them: 0 if all are the same, 1 if none have anything in common.
    pub spread: f64,
    /// How many hold exactly the values of somebody else.
    pub twins: u32,
    /// The share of their differences that the map's two axes show.
    pub mapped: f64,
    /// By decade.
    pub ages: Vec<Tally>,
    /// The commonest first, as are the values.
    pub regions: Vec<Tally>,
    pub values: Vec<Tally>,
    /// Each person's place on the first two principal axes.
    #[serde(skip)]
    pub places: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Tally {
    pub label: String,
    pub count: u32,
}

/// A unit vector, as its indexes and amounts.
type Sparse = Vec<(usize, f64)>;

pub fn of(people: &[Profile]) -> Variety {
    let mut index = HashMap::new();
    let vectors: Vec<_> = people.iter().map(|person| vector(person, &mut index)).collect();
    let (count, mut mean) = (people.len().max(1) as f64, vec![0.0; index.len()]);
    vectors.iter().flatten().for_each(|(at, amount)| mean[*at] += amount / count);
    let lengths: f64 = vectors.iter().flatten().map(|(_, amount)| amount * amount).sum();
    let variance = (lengths / count - dot(&mean, &mean)).max(0.0);
    let first = principal_axis(&vectors, &mean, None);
    let [across, up] =
        [&first, &principal_axis(&vectors, &mean, Some(&first))].map(|axis| projected(&vectors, &mean, axis));

    let mut holders = HashMap::<BTreeSet<_>, u32>::new();
    for person in people.iter().filter(|person| !person.values.is_empty()) {
        *holders.entry(person.values.iter().map(|value| value.text()).collect()).or_default() += 1;
    }
    let identities = || people.iter().map(|person| &person.core_identity);
    let mut ages = tallies(
        identities()
            .filter_map(|identity| identity.age)
            .map(|age| format!("{}–{}", age / 10 * 10, age / 10 * 10 + 9)),
    );
    ages.sort_by_key(|tally| (tally.label.len(), tally.label.clone()));
    Variety {
        people: people.len() as u32,
        spread: rounded(variance * count / (count - 1.0).max(1.0)),
        twins: holders.into_values().filter(|count| *count > 1).sum(),
        mapped: rounded((dot(&across, &across) + dot(&up, &up)) / count / variance.max(1e-9)),
        ages,
        regions: tallies(identities().filter_map(|identity| identity.region.clone())),
        values: tallies(people.iter().flat_map(|person| &person.values).map(|value| value.text().to_owned())),
        places: across.into_iter().zip(up).collect(),
    }
}

fn vector(person: &Profile, index: &mut HashMap<(usize, String), usize>) -> Sparse {
    let (identity, behavior) = (&person.core_identity, &person.behavior_traits);
    let mut beliefs = BTreeMap::new();
    let about = identity.about.iter().map(|about| (about.as_str(), 0.5));
    for (text, strength) in person.values.iter().map(|value| (value.text(), value.strength())).chain(about) {
        let terms = terms(text);
        let amount = strength / (terms.len() as f64).sqrt();
        terms.into_iter().for_each(|term| *beliefs.entry(term).or_default() += amount);
    }
    let traits =
        [&behavior.formality, &behavior.humor, &behavior.argument_style, &behavior.length, &behavior.emoji];
    let traits = traits
        .into_iter()
        .zip(0..)
        .filter_map(|(word, which)| Some((format!("{which} {}", word.as_ref()?), 1.0)));
    // Ages lie on a quarter of a circle, so that near ones are alike.
    let angle =
        identity.age.map(|age| f64::from(age.clamp(15, 85) - 15) / 70.0 * std::f64::consts::FRAC_PI_2);
    let parts: [Vec<(String, f64)>; 4] = [
        beliefs.into_iter().collect(),
        traits.collect(),
        identity.region.iter().map(|region| (region.to_lowercase(), 1.0)).collect(),
        angle
            .into_iter()
            .flat_map(|angle| [("young".into(), angle.cos()), ("old".into(), angle.sin())])
            .collect(),
    ];
    let length = |part: &[(String, f64)]| part.iter().map(|(_, amount)| amount * amount).sum::<f64>().sqrt();
    let present: f64 =
        parts.iter().zip(WEIGHTS).filter(|(part, _)| length(part) > 0.0).map(|(_, weight)| weight).sum();
    let mut vector = Sparse::new();
    for (which, part) in parts.into_iter().enumerate().filter(|(_, part)| length(part) > 0.0) {
        let scale = (WEIGHTS[which] / present).sqrt() / length(&part);
        for (feature, amount) in part {
            let next = index.len();
            vector.push((*index.entry((which, feature)).or_insert(next), amount * scale));
        }
    }
    vector
}

/// By power iteration, at right angles to `other`.
fn principal_axis(vectors: &[Sparse], mean: &[f64], other: Option<&Vec<f64>>) -> Vec<f64> {
    let start = Seed::new(other.is_some().into());
    let mut axis: Vec<_> = (0..mean.len()).map(|at| start.at(at as u64).unit() - 0.5).collect();
    for _ in 0..ITERATIONS {
        let scores = projected(vectors, mean, &axis);
        axis.fill(0.0);
        for (vector, score) in vectors.iter().zip(scores) {
            vector.iter().for_each(|(at, amount)| axis[*at] += amount * score);
        }
        if let Some(other) = other {
            let overlap = dot(&axis, other);
            axis.iter_mut().zip(other).for_each(|(own, other)| *own -= overlap * other);
        }
        let length = dot(&axis, &axis).sqrt();
        axis.iter_mut().for_each(|amount| *amount = if length > 1e-9 { *amount / length } else { 0.0 });
    }
    axis
}

fn projected(vectors: &[Sparse], mean: &[f64], axis: &[f64]) -> Vec<f64> {
    let centre = dot(mean, axis);
    vectors
        .iter()
        .map(|vector| vector.iter().map(|(at, amount)| amount * axis[*at]).sum::<f64>() - centre)
        .collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn tallies(labels: impl Iterator<Item = String>) -> Vec<Tally> {
    let mut counts = BTreeMap::<_, u32>::new();
    labels.for_each(|label| *counts.entry(label).or_default() += 1);
    let mut tallies: Vec<_> = counts.into_iter().map(|(label, count)| Tally { label, count }).collect();
    tallies.sort_by_key(|tally| std::cmp::Reverse(tally.count));
    tallies.truncate(TALLIES);
    tallies
}

#[cfg(test)]
mod tests {
    use kith_core::persona::profile::Value;

    use super::*;

    fn holding(values: &[&str]) -> Variety {
        let person =
            |value: &&str| Profile { values: vec![Value::Plain(value.to_string())], ..Profile::named("A") };
        of(&values.iter().map(person).collect::<Vec<_>>())
    }

    #[test]
    fn the_spread_runs_from_clones_to_strangers() {
        let (clones, strangers) = (holding(&["Ban cars"; 3]), holding(&["Ban cars", "Tax sugar", "少吃肉"]));
        assert_eq!((clones.spread, clones.twins, clones.mapped), (0.0, 3, 0.0));
        assert_eq!((strangers.spread, strangers.twins, strangers.mapped), (1.0, 0, 1.0));
        assert_eq!(holding(&[]).people, 0);
    }

    #[test]
    fn two_camps_lie_apart_on_the_first_axis() {
        let variety = holding(&["Ban cars", "Tax sugar", "Ban cars", "Tax sugar"]);
        let across: Vec<_> =
            variety.places.iter().map(|place| rounded(place.0 * variety.places[0].0.signum())).collect();
        let half = rounded(0.5_f64.sqrt());
        assert_eq!((across, variety.spread), (vec![half, -half, half, -half], 0.6667));
    }
}
