//! Many people drawn from distributions. Equal recipes give equal crowds.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Issue, Stock};
use crate::{
    base::{
        language::{Language, caseless, is_blank},
        seed::Seed,
    },
    persona::profile::{Behavior, Identity, Profile, Tendencies, Value},
};

pub const MAX_SIZE: u32 = 10_000;
const STUDENTS_BELOW: u32 = 23;
const RETIRED_FROM: u32 = 67;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Recipe {
    pub size: u32,
    pub seed: u32,
    /// Of the names, occupations and interests.
    pub language: Language,
    pub ages: Vec<AgeBand>,
    pub regions: Vec<Region>,
    /// Each is drawn apart from the others, and from people's views.
    #[serde(default)]
    pub attributes: Vec<AttributeShare>,
    pub issues: Vec<Issue>,
    /// On how many of the issues each person has a view.
    pub values_each: u32,
    /// From 0, where a person's views have nothing to do with each other, to 1, where those who hold one `pro`
    /// hold them all.
    pub polarisation: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct AgeBand {
    pub from: u32,
    pub to: u32,
    pub weight: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Region {
    pub name: String,
    pub weight: f64,
}

/// One value of an attribute, and its weight among that attribute's values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct AttributeShare {
    pub name: String,
    pub value: String,
    pub weight: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RecipeError(String);

impl Recipe {
    pub fn standard(stock: &Stock, language: Language) -> Self {
        let ages = [(18, 29, 20.0), (30, 44, 27.0), (45, 64, 33.0), (65, 85, 20.0)];
        Self {
            size: 100,
            seed: 1,
            language,
            ages: ages.map(|(from, to, weight)| AgeBand { from, to, weight }).into(),
            regions: stock.regions.iter().map(|name| Region { name: name.clone(), weight: 1.0 }).collect(),
            attributes: Vec::new(),
            issues: stock.issues.clone(),
            values_each: 4,
            polarisation: 0.5,
        }
    }

    fn values_by_attribute(&self) -> BTreeMap<String, Vec<&AttributeShare>> {
        let mut values = BTreeMap::<_, Vec<_>>::new();
        self.attributes.iter().for_each(|share| values.entry(caseless(&share.name)).or_default().push(share));
        values
    }

    fn check(&self) -> Result<(), RecipeError> {
        let are_weights = |weights: Vec<f64>| {
            weights.iter().all(|weight| (0.0..=1e12).contains(weight))
                && (weights.is_empty() || weights.iter().sum::<f64>() > 0.0)
        };
        let checks = [
            (
                (1..=MAX_SIZE).contains(&self.size),
                format!("a crowd has from 1 to {MAX_SIZE} people, not {}", self.size),
            ),
            (
                self.ages.iter().all(|band| band.from <= band.to && band.to <= 150),
                "each age band must run from a lower age to a higher one, of at most 150".into(),
            ),
            (
                are_weights(self.ages.iter().map(|band| band.weight).collect()),
                "the age bands' weights must be zero or more, and not all zero".into(),
            ),
            (
                are_weights(self.regions.iter().map(|region| region.weight).collect()),
                "the regions' weights must be zero or more, and not all zero".into(),
            ),
            (self.regions.iter().all(|region| !is_blank(&region.name)), "a region has no name".into()),
            (
                self.attributes.iter().all(|share| !is_blank(&share.name) && !is_blank(&share.value)),
                "each attribute needs a name and a value".into(),
            ),
            (
                (self.values_by_attribute().values())
                    .all(|values| are_weights(values.iter().map(|share| share.weight).collect())),
                "an attribute's weights must be zero or more, and not all zero".into(),
            ),
            (
                self.issues.iter().all(|issue| !is_blank(&issue.pro) && !is_blank(&issue.con)),
                "each issue needs the values of both its sides".into(),
            ),
            (
                self.issues.iter().all(|issue| (0.0..=1.0).contains(&issue.share)),
                "an issue's share must be from 0 to 1".into(),
            ),
            (
                (0.0..=1.0).contains(&self.polarisation),
                format!("the polarisation must be from 0 to 1, not {}", self.polarisation),
            ),
        ];
        checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, problem)| Err(RecipeError(problem)))
    }
}

/// Ages, regions, attributes and sides are filled by quota, so a small crowd has the asked shares as nearly as it can.
pub fn draw(recipe: &Recipe, stock: &Stock) -> Result<Vec<Profile>, RecipeError> {
    recipe.check()?;
    let root = Seed::new(recipe.seed);
    let seeds: Vec<_> = (0..recipe.size).map(|number| root.at(number.into())).collect();
    let quota = |purpose: &str| ranks(seeds.iter().map(|seed| seed.of(purpose).unit()).collect());
    let (ages, regions, mut namesakes) = (quota("age"), quota("region"), HashMap::new());
    let attributes = recipe.values_by_attribute().into_iter();
    let attributes: Vec<_> =
        attributes.map(|(name, values)| (quota(&format!("attribute {name}")), name, values)).collect();
    let people = seeds.iter().zip(values(recipe, &seeds)).enumerate().map(|(index, (&seed, values))| {
        let age = weighted(&recipe.ages, |band| band.weight, ages[index])
            .map(|band| band.from + (seed.of("year").unit() * f64::from(band.to - band.from + 1)) as u32);
        let region = weighted(&recipe.regions, |region| region.weight, regions[index]);
        let mut interests = ["first interest", "second interest"]
            .map(|which| one_of(&stock.interests, seed.of(which)))
            .to_vec();
        interests.dedup();
        let identity = Identity {
            name: name(stock, recipe.language, seed, &mut namesakes),
            age,
            occupation: Some(match age {
                Some(..STUDENTS_BELOW) => stock.student.clone(),
                Some(RETIRED_FROM..) => stock.retired.clone(),
                _ => one_of(&stock.occupations, seed.of("occupation")),
            }),
            region: region.map(|region| region.name.trim().to_owned()),
            interests,
            ..Identity::default()
        };
        let mut profile = Profile {
            id: Some(format!("crowd{}-{:04}", recipe.seed, index + 1)),
            core_identity: identity,
            values,
            behavior_traits: behavior(stock, seed),
            ..Profile::default()
        };
        profile.add_attributes(attributes.iter().filter_map(|(ranks, name, values)| {
            Some((
                name.clone(),
                weighted(values, |share| share.weight, ranks[index])?.value.trim().to_owned(),
            ))
        }));
        profile
    });
    Ok(people.collect())
}

/// Each person's values, strongest first.
fn values(recipe: &Recipe, seeds: &[Seed]) -> Vec<Vec<Value>> {
    let cares = |seed: &Seed| {
        let order =
            ranks((0..recipe.issues.len()).map(|issue| seed.of("cares").at(issue as u64).unit()).collect());
        order
            .into_iter()
            .map(|rank| rank * (recipe.issues.len() as f64) < recipe.values_each.into())
            .collect()
    };
    let cares: Vec<Vec<bool>> = seeds.iter().map(cares).collect();
    let mut values = vec![Vec::new(); seeds.len()];
    for (index, issue) in recipe.issues.iter().enumerate() {
        let holders: Vec<_> = (0..seeds.len()).filter(|person| cares[*person][index]).collect();
        let own = |person: usize| seeds[person].of("issue").at(index as u64);
        let leaning = |&person: &usize| {
            recipe.polarisation * seeds[person].of("camp").unit()
                + (1.0 - recipe.polarisation) * own(person).unit()
        };
        for (&person, rank) in holders.iter().zip(ranks(holders.iter().map(leaning).collect())) {
            let text = if rank < issue.share { &issue.pro } else { &issue.con };
            values[person].push(Value::weighted(text.trim(), twentieths(own(person).of("strength"), 10, 20)));
        }
    }
    values.iter_mut().for_each(|values| values.sort_by(|a, b| b.strength().total_cmp(&a.strength())));
    values
}

fn behavior(stock: &Stock, seed: Seed) -> Behavior {
    let word = |purpose, words| Some(seed.of(purpose).pick::<&str, 3>(words).to_owned());
    let styles: Vec<_> = stock.conflict_principles.keys().cloned().collect();
    let style = one_of(&styles, seed.of("style"));
    let [ask, like, criticise] =
        ["ask", "like", "criticise"].map(|habit| Some(twentieths(seed.of(habit), 3, 17)));
    Behavior {
        formality: word("formality", [("casual", 5.0), ("neutral", 3.5), ("formal", 1.5)]),
        humor: word("humor", [("low", 3.0), ("medium", 5.0), ("high", 2.0)]),
        length: word("length", [("short", 5.0), ("medium", 4.0), ("long", 1.0)]),
        emoji: word("emoji", [("never", 6.0), ("sometimes", 3.0), ("often", 1.0)]),
        conflict_principle: stock.conflict_principles.get(&style).cloned(),
        argument_style: Some(style),
        tendencies: Tendencies { ask, like, criticise, ..Tendencies::default() },
        ..Behavior::default()
    }
}

/// A name that is taken is drawn again a few times, and then numbered.
fn name(stock: &Stock, language: Language, seed: Seed, taken: &mut HashMap<String, u32>) -> String {
    let attempt = |attempt| {
        let seed = seed.of("name").at(attempt);
        let (given, family) =
            (one_of(&stock.given_names, seed.at(0)), one_of(&stock.family_names, seed.at(1)));
        if language == Language::Zh { family + &given } else { format!("{given} {family}") }
    };
    let name = (0..40).map(attempt).find(|name| !taken.contains_key(name)).unwrap_or_else(|| attempt(0));
    match *taken.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
        1 => name,
        count => format!("{name} {count}"),
    }
}

/// Each number's place among them all, spread evenly between 0 and 1.
fn ranks(numbers: Vec<f64>) -> Vec<f64> {
    let mut order: Vec<_> = (0..numbers.len()).collect();
    order.sort_by(|a, b| numbers[*a].total_cmp(&numbers[*b]));
    let mut ranks = vec![0.0; numbers.len()];
    for (place, index) in order.into_iter().enumerate() {
        ranks[index] = (place as f64 + 0.5) / numbers.len() as f64;
    }
    ranks
}

fn weighted<T>(options: &[T], weight: impl Fn(&T) -> f64, rank: f64) -> Option<&T> {
    let mut left = rank * options.iter().map(&weight).sum::<f64>();
    options.iter().find(|option| {
        left -= weight(option);
        left < 0.0
    })
}

fn one_of(options: &[String], seed: Seed) -> String {
    options.get((seed.unit() * options.len() as f64) as usize).cloned().unwrap_or_default()
}

fn twentieths(seed: Seed, least: u32, most: u32) -> f64 {
    (f64::from(least) + (seed.unit() * f64::from(most - least + 1)).floor()) / 20.0
}
