//! How well a text fits the way that a profile says, and shows, that its person writes.

use std::collections::BTreeSet;

use kith_core::{
    base::language::{is_emoji, sentences, terms, word_count},
    persona::{
        profile::Profile,
        style::{Style, formality, is_question},
    },
};

use super::Metric;
use crate::stats::mean_of;

/// A text with this share of the profile's words is as much the person's own as any can be.
const OWN_WORDS: f64 = 0.3;

/// Each is the mean of what the traits state and what the example replies show. None where neither tells.
pub struct Habits {
    sentence_words: Option<f64>,
    formality: Option<f64>,
    emoji: Option<f64>,
    questions: Option<f64>,
    terms: BTreeSet<String>,
}

impl Habits {
    pub fn of(profile: &Profile) -> Self {
        let (behavior, examples) = (&profile.behavior_traits, profile.example_texts());
        let examples: Vec<_> = examples.collect();
        let shown = (!examples.is_empty()).then(|| Style::of(&examples, 0.0));
        let stated = |habit: &Option<String>, levels: [(&str, f64); 3]| {
            levels.into_iter().find(|(word, _)| habit.as_deref() == Some(word)).map(|(_, level)| level)
        };
        let both = |stated: Option<f64>, shown: Option<f64>| mean_of(stated.into_iter().chain(shown));
        let own_words = behavior.slang.iter().chain(&profile.core_identity.interests).map(String::as_str);
        let own_words =
            own_words.chain(profile.values.iter().map(|value| value.text())).chain(examples.iter().copied());
        Self {
            sentence_words: both(
                stated(&behavior.length, [("short", 8.0), ("medium", 13.0), ("long", 18.0)]),
                mean_of(examples.iter().map(|text| sentence_words(text))),
            ),
            formality: both(
                stated(&behavior.formality, [("casual", 0.3), ("neutral", 0.5), ("formal", 0.7)]),
                shown.as_ref().map(|style| style.formality),
            ),
            emoji: both(
                behavior.emoji.as_deref().map(kith_core::persona::usage_rate::share),
                shown.as_ref().map(|style| style.emoji),
            ),
            questions: both(
                behavior.tendencies.ask.map(|ask| 0.6 * ask),
                shown.as_ref().map(|style| style.questions),
            ),
            terms: own_words.flat_map(terms).collect(),
        }
    }

    /// From 0 to 1, for each habit that the profile tells of.
    pub fn fit(&self, text: &str) -> Vec<(Metric, f64)> {
        let (length, used) = (sentence_words(text), terms(text));
        let does = |rate: f64, it: bool| 1.0 - (rate - f64::from(it)).abs();
        let register = self.formality.map(|own| (1.0 - 2.0 * (own - formality(text)).abs()).max(0.0));
        let own_words = (!self.terms.is_empty() && !used.is_empty()).then(|| {
            (used.intersection(&self.terms).count() as f64 / used.len() as f64 / OWN_WORDS).min(1.0)
        });
        let fits = [
            (Metric::SentenceLength, self.sentence_words.map(|own| own.min(length) / own.max(length))),
            (Metric::Vocabulary, mean_of(register.into_iter().chain(own_words))),
            (Metric::Emoji, self.emoji.map(|rate| does(rate, text.contains(is_emoji)))),
            (
                Metric::Questions,
                self.questions.map(|rate| does(rate, sentences(text).into_iter().any(is_question))),
            ),
        ];
        fits.into_iter().filter_map(|(metric, fit)| Some((metric, fit?))).collect()
    }
}

fn sentence_words(text: &str) -> f64 {
    (word_count(text) / sentences(text).len().max(1) as f64).max(1.0)
}
