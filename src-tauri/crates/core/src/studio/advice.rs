//! What would make a profile act more like somebody.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::claims::is_vague;
use crate::{
    base::{
        ids::PersonId,
        language::{is_blank, terms},
    },
    llm::{Embedder, ModelResult, Nli, similarity},
    persona::profile::Profile,
};

/// The inference model sees contradiction in sentences that are merely about different things, so two values
/// must be this near in meaning, and contradict each other this surely both ways.
const RELATED: f64 = 0.35;
const CONTRADICTORY: f64 = 0.9;
const MAX_PAIRS: usize = 12;
/// Two values this near say the same, unless they contradict each other.
const SAME: f64 = 0.75;
/// Twins have this share of their values in common.
const TWIN_SHARE: f64 = 0.75;
/// In a large lab, only so many of the people with most words in common are compared by meaning.
const TWIN_CANDIDATES: usize = 16;
/// A prompt holds no more values than this.
const MAX_VALUES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Advice {
    NoValues,
    /// It names too little to decide any post.
    Vague {
        value: String,
    },
    Contradiction {
        value: String,
        other: String,
    },
    NoExamples,
    NoConflictPrinciple,
    /// `shared` of the profile's `of` values are that person's too.
    Twin {
        person: PersonId,
        name: String,
        shared: u32,
        of: u32,
    },
}

/// What can be said without a model.
pub fn plain(profile: &Profile) -> Vec<Advice> {
    let vague =
        profile.values.iter().map(|value| value.text()).filter(|value| !is_blank(value) && is_vague(value));
    let lacks = [
        (values(profile).is_empty(), Advice::NoValues),
        (profile.example_replies.iter().all(|example| is_blank(&example.reply)), Advice::NoExamples),
        (
            profile.behavior_traits.conflict_principle.as_deref().is_none_or(is_blank),
            Advice::NoConflictPrinciple,
        ),
    ];
    let lacks = lacks.into_iter().filter_map(|(lacks, advice)| lacks.then_some(advice));
    vague.map(|value| Advice::Vague { value: value.to_owned() }).chain(lacks).collect()
}

pub async fn contradictions(
    profile: &Profile,
    embedder: &dyn Embedder,
    nli: &dyn Nli,
) -> ModelResult<Vec<Advice>> {
    let values = values(profile);
    let vectors = embedder.embed(values.clone()).await?;
    let mut pairs: Vec<_> = (0..vectors.len())
        .flat_map(|b| (0..b).map(move |a| (a, b)))
        .map(|(a, b)| (similarity(&vectors[a], &vectors[b]), &values[a], &values[b]))
        .filter(|(nearness, ..)| *nearness >= RELATED)
        .collect();
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut found = Vec::new();
    for (_, value, other) in pairs.into_iter().take(MAX_PAIRS) {
        if contradict(nli, value, other).await? {
            found.push(Advice::Contradiction { value: value.clone(), other: other.clone() });
        }
    }
    Ok(found)
}

/// The one of the `others` who shares most of the profile's values, if anybody shares nearly all.
pub async fn twin(
    profile: &Profile,
    others: &[&Profile],
    embedder: &dyn Embedder,
    nli: &dyn Nli,
) -> ModelResult<Option<Advice>> {
    let own = values(profile);
    let (own_terms, own_vectors) = (terms(&own.join(" ")), embedder.embed(own.clone()).await?);
    let overlap = |other: &Profile| {
        let theirs = terms(&values(other).join(" "));
        theirs.intersection(&own_terms).count() as f64 / theirs.union(&own_terms).count().max(1) as f64
    };
    let mut candidates: Vec<_> = others.iter().map(|other| (overlap(other), *other)).collect();
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut best: Option<(usize, &Profile)> = None;
    for (_, other) in candidates.into_iter().take(TWIN_CANDIDATES) {
        let theirs = values(other);
        let vectors = embedder.embed(theirs.clone()).await?;
        let counterpart = |vector: &Vec<f32>| {
            let near = vectors.iter().map(|other| similarity(vector, other)).zip(&theirs);
            near.max_by(|a, b| a.0.total_cmp(&b.0))
                .filter(|(nearness, _)| *nearness >= SAME)
                .map(|(_, text)| text)
        };
        let pairs: Vec<_> = own
            .iter()
            .zip(&own_vectors)
            .filter_map(|(value, vector)| Some((value, counterpart(vector)?)))
            .collect();
        let needed = (TWIN_SHARE * own.len().max(theirs.len()) as f64).ceil().max(2.0) as usize;
        let needed = needed.max(best.map_or(0, |(shared, _)| shared + 1));
        let mut shared = pairs.len();
        for (value, other) in pairs {
            shared -= usize::from(shared >= needed && value != other && contradict(nli, value, other).await?);
        }
        if shared >= needed {
            best = Some((shared, other));
        }
    }
    Ok(best.map(|(shared, other)| Advice::Twin {
        person: other.person_id(),
        name: other.name().to_owned(),
        shared: shared as u32,
        of: own.len() as u32,
    }))
}

async fn contradict(nli: &dyn Nli, a: &str, b: &str) -> ModelResult<bool> {
    let both_ways = nli.infer(vec![(a.into(), b.into()), (b.into(), a.into())]).await?;
    Ok(both_ways.iter().all(|inference| inference.contradicts >= CONTRADICTORY))
}

fn values(profile: &Profile) -> Vec<String> {
    let texts = profile.values.iter().map(|value| value.text().trim()).filter(|text| !is_blank(text));
    texts.take(MAX_VALUES).map(str::to_owned).collect()
}
