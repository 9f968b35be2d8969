//! Telling whether a record quotes one of a person's texts.

use std::collections::BTreeSet;

use aho_corasick::AhoCorasick;
use kith_core::profile::Profile;
use rusqlite::{Connection, params};
use serde_json::Value;

use super::ERASED;
use crate::{Result, json::Json};

/// A quotation may be cut short, so a text is known by this many of its first characters.
const OPENING_CHARACTERS: usize = 40;
/// Anybody might write a text of fewer bytes.
const LEAST_BYTES: usize = 16;

pub struct Quotes(Option<AhoCorasick>);

impl Quotes {
    pub fn of(texts: &[String]) -> Self {
        let openings: BTreeSet<_> = texts.iter().map(|text| opening(text)).collect();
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

/// What the person's profiles say, less what is somebody else's too: a crowd shares its stock values, and a voter
/// holds statements that others wrote.
pub fn own_in_profiles(
    connection: &Connection,
    person: &str,
    profiles: &[Profile],
    authors: &[i64],
) -> Result<Vec<String>> {
    let mut held_by_another = connection.prepare(
        "SELECT 1 FROM versions WHERE person != ?1 AND instr(profile, trim(json_quote(?2), '\"'))
        UNION ALL SELECT 1 FROM profiles WHERE instr(profile, trim(json_quote(?2), '\"'))
            AND version IN (SELECT profile_version FROM participants WHERE person != ?1)",
    )?;
    let mut written_by_another = connection.prepare(
        "SELECT 1 FROM texts WHERE instr(text, ?2) AND ifnull(author, 0) NOT IN (SELECT value FROM json_each(?1))",
    )?;
    let texts = profiles.iter().flat_map(|profile| {
        let told = (profile.core_identity.about.iter())
            .chain(profile.example_replies.iter().map(|example| &example.reply))
            .chain(&profile.memory.short_term)
            .chain(&profile.memory.long_term);
        told.map(|text| (opening(text), false))
            .chain(profile.values.iter().map(|value| (opening(value.text()), true)))
    });
    let mut own = Vec::new();
    for (text, is_value) in texts.collect::<BTreeSet<_>>() {
        let is_shared = held_by_another.exists([person, &text])?
            || (is_value && written_by_another.exists(params![Json(authors), text])?);
        own.extend((!is_shared).then_some(text));
    }
    Ok(own)
}

fn opening(text: &str) -> String {
    text.trim().chars().take(OPENING_CHARACTERS).collect()
}
