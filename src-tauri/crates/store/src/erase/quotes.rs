//! Telling whether a record quotes one of a person's texts.

use std::collections::BTreeSet;

use aho_corasick::AhoCorasick;
use kith_core::profile::Profile;
use serde_json::Value;

use super::ERASED;

/// A quotation may be cut short, so a text is known by this many of its first characters.
const OPENING_CHARACTERS: usize = 40;
/// Anybody might write a text of fewer bytes.
const LEAST_BYTES: usize = 16;

pub struct Quotes(Option<AhoCorasick>);

impl Quotes {
    pub fn of<'a>(profiles: &'a [Profile], texts: &'a [String]) -> Self {
        let in_profiles = profiles.iter().flat_map(|profile| {
            (profile.core_identity.about.iter())
                .chain(profile.example_replies.iter().map(|example| &example.reply))
                .chain(&profile.memory.short_term)
                .chain(&profile.memory.long_term)
                .map(String::as_str)
                .chain(profile.values.iter().map(|value| value.text()))
        });
        let opening = |text: &str| text.trim().chars().take(OPENING_CHARACTERS).collect::<String>();
        let openings: BTreeSet<_> =
            in_profiles.chain(texts.iter().map(String::as_str)).map(opening).collect();
        Self(AhoCorasick::new(openings.iter().filter(|opening| opening.len() >= LEAST_BYTES)).ok())
    }

    /// With more texts than can be searched for, everything counts as a quotation.
    pub fn are_in(&self, text: &str) -> bool {
        self.0.as_ref().is_none_or(|openings| openings.is_match(text))
    }

    /// Replaces each string that holds one, and tells whether there was any.
    pub fn scrub(&self, value: &mut Value) -> bool {
        let inner: Vec<_> = match value {
            Value::String(text) if self.are_in(text) => {
                *text = ERASED.into();
                return true;
            }
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => return false,
        };
        inner.into_iter().map(|inner| self.scrub(inner)).filter(|was_found| *was_found).count() > 0
    }
}
