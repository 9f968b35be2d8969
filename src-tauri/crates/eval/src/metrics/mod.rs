//! What can be measured about a reply without a judge, in English and Chinese. Each measure is taken a second time
//! for the wrong person.

mod metric;
pub(crate) mod style;
mod voice;

use std::collections::{BTreeMap, HashMap, HashSet};

use kith_core::{
    base::{
        ids::{PersonId, RunId},
        language::words,
        probability::rounded,
    },
    dataset::reference::Reference,
    llm::{Embedder, ModelResult, sentiment::Sentiment, similarity},
    persona::profile::Profile,
};
pub use metric::Metric;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use style::Habits;
use ts_rs::TS;
use voice::Voices;

use crate::{reply::Reply, stats::mean_of};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Reading {
    pub value: f64,
    /// For the wrong person, or by chance.
    pub control: Option<f64>,
}

pub type Readings = BTreeMap<Metric, Reading>;

pub struct Measured {
    pub readings: Readings,
    /// Of the ideal reactions to its message, the nearest.
    pub ideal: Option<Reference>,
}

/// Measures replies, which it must be given in the order of their turns.
pub struct Meter<'a> {
    pub(crate) embedder: &'a dyn Embedder,
    pub(crate) sentiment: Sentiment,
    references: Vec<&'a Reference>,
    voices: Voices,
    attributions: HashMap<(RunId, u32), (bool, f64)>,
    /// Each person's runs of three words so far, and the meaning of their first reply.
    said: HashMap<(RunId, PersonId), (HashSet<String>, Vec<f32>)>,
}

impl<'a> Meter<'a> {
    /// References that a prompt of these replies quotes are left out.
    pub async fn new(
        embedder: &'a dyn Embedder,
        replies: &[Reply<'_>],
        references: &'a [Reference],
    ) -> ModelResult<Self> {
        let profiles: HashMap<_, _> = replies
            .iter()
            .map(|reply| ((&reply.turn.person, &reply.turn.profile_version), reply.profile))
            .collect();
        let is_quoted = |reference: &Reference| {
            profiles
                .iter()
                .any(|((person, _), profile)| **person == reference.person && reference.is_quoted_in(profile))
        };
        let references: Vec<_> = references.iter().filter(|reference| !is_quoted(reference)).collect();
        let mut attributions = HashMap::new();
        for run in replies.chunk_by(|a, b| a.turn.run == b.turn.run) {
            let found = voice::attributions(
                &run.iter().map(|reply| (&reply.turn.person, reply.text)).collect::<Vec<_>>(),
            );
            attributions.extend(
                run.iter()
                    .zip(found)
                    .filter_map(|(reply, found)| Some(((reply.turn.run, reply.turn.id.0), found?))),
            );
        }
        Ok(Self {
            embedder,
            sentiment: Sentiment::new(embedder).await?,
            voices: Voices::new(
                references.iter().map(|reference| (&reference.person, reference.text.as_str())),
            ),
            references,
            attributions,
            said: HashMap::new(),
        })
    }

    pub async fn measure(&mut self, reply: &Reply<'_>, wrong: Option<&Profile>) -> ModelResult<Measured> {
        let (run, person) = (reply.turn.run, &reply.turn.person);
        let vector = self.embed([reply.text]).await?.pop().unwrap_or_default();
        let first = self.said.get(&(run, person.clone())).map(|(_, first)| first.as_slice());
        let (own, ideal) = self.against(reply, &vector, first, person, reply.profile).await?;
        let controls = match wrong {
            Some(wrong) => self.against(reply, &vector, first, &wrong.person_id(), wrong).await?.0,
            None => BTreeMap::new(),
        };
        let reading = |(metric, value)| {
            (metric, Reading { value: rounded(value), control: controls.get(&metric).copied().map(rounded) })
        };
        let mut readings: Readings = own.into_iter().map(reading).collect();
        if let Some((is_attributed, chance)) = self.attributions.get(&(run, reply.turn.id.0)) {
            readings.insert(
                Metric::Distinctness,
                Reading { value: f64::from(*is_attributed), control: Some(rounded(*chance)) },
            );
        }
        self.said
            .entry((run, person.clone()))
            .or_insert((HashSet::new(), vector))
            .0
            .extend(phrases(reply.text));
        Ok(Measured { readings, ideal })
    }

    /// The reply as if this person had written it. `first` is the meaning of its author's first reply.
    async fn against(
        &self,
        reply: &Reply<'_>,
        vector: &[f32],
        first: Option<&[f32]>,
        person: &PersonId,
        profile: &Profile,
    ) -> ModelResult<(BTreeMap<Metric, f64>, Option<Reference>)> {
        let examples = || profile.example_texts();
        let (shown, believed) = (
            self.embed(examples()).await?,
            self.embed(profile.values.iter().map(|value| value.text())).await?,
        );
        let mut found: BTreeMap<_, _> = Habits::of(profile).fit(reply.text).into_iter().collect();
        let usual = mean_of(shown.iter().map(|example| self.sentiment.of(example)))
            .or(profile.mood_baseline.map(|mood| mood.pleasure));
        found.extend(
            usual.map(|usual| (Metric::Sentiment, 1.0 - (usual - self.sentiment.of(vector)).abs() / 2.0)),
        );
        found.extend(mean_of(found.values().copied()).map(|fit| (Metric::Style, fit)));

        let ideals: Vec<_> = self
            .references
            .iter()
            .filter(|reference| reference.person == *person && reference.answers(reply.message()))
            .collect();
        let nearness = self
            .embed(ideals.iter().map(|ideal| ideal.text.as_str()))
            .await?
            .into_iter()
            .map(|ideal| similarity(&ideal, vector));
        let nearest = nearness.zip(ideals).max_by(|(a, _), (b, _)| a.total_cmp(b));
        let closeness = |to: &[f32]| mean_of(shown.iter().chain(&believed).map(|own| similarity(own, to)));
        let (earlier, quoted): (_, HashSet<_>) =
            (self.said.get(&(reply.turn.run, person.clone())), examples().flat_map(phrases).collect());
        let is_old = |phrase: String| {
            f64::from(quoted.contains(&phrase) || earlier.is_some_and(|(said, _)| said.contains(&phrase)))
        };
        let others = [
            (Metric::Perplexity, self.voices.relative_perplexity(person, reply.text)),
            (Metric::Similarity, nearest.map(|(nearness, _)| nearness)),
            (Metric::Repetition, mean_of(phrases(reply.text).into_iter().map(is_old))),
            (Metric::Drift, first.and_then(|first| Some(closeness(first)? - closeness(vector)?))),
        ];
        found.extend(others.into_iter().filter_map(|(metric, value)| Some((metric, value?))));
        Ok((found, nearest.map(|(_, ideal)| (*ideal).clone())))
    }

    pub(crate) async fn embed<'b>(
        &self,
        texts: impl IntoIterator<Item = &'b str>,
    ) -> ModelResult<Vec<Vec<f32>>> {
        self.embedder.embed(texts.into_iter().map(str::to_owned).collect()).await
    }
}

/// Each run of three words. A Chinese word is about two characters, so there it is five of those.
fn phrases(text: &str) -> Vec<String> {
    let length = kith_core::base::language::Language::of(text).either(3, 5);
    words(&text.to_lowercase()).windows(length).map(|phrase| phrase.join(" ")).collect()
}

#[cfg(test)]
mod tests;
