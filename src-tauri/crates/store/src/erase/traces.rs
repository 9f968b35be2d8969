//! Telling what is an erased person's in somebody else's record, and taking it out.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use kith_core::{
    base::ids::{PersonId, RunId},
    persona::profile::{self, Account, Profile, Source, WeightedValue},
    studio::portrait::quoted_post,
};
use serde_json::{Value, json};

use super::{
    ERASED,
    names::Names,
    texts::{Texts, without_reposts},
};

/// The fields that hold another's text, or its beginning.
const QUOTING_FIELDS: [&str; 4] = ["post", "thread", "topic", "real"];

pub struct Traces {
    /// What each id becomes.
    pub(super) new_ids: BTreeMap<String, String>,
    /// What each collection that is named after one of them becomes.
    pub(super) new_collections: BTreeMap<String, String>,
    pub(super) accounts: HashSet<Account>,
    pub(super) authors: Vec<i64>,
    /// Those that they took part in.
    pub(super) runs: BTreeSet<RunId>,
    pub(super) texts: Texts,
    pub(super) names: Names,
}

impl Traces {
    pub fn includes(&self, person: &PersonId) -> bool {
        self.new_ids.contains_key(&person.0)
    }

    /// A profile in a file, which also takes the new names of collections.
    pub fn cleaned_file(&self, profile: &Profile) -> Profile {
        let mut record = json!(profile);
        self.clean(&mut record);
        self.rename_collections(&mut record);
        serde_json::from_value(record).unwrap_or_else(|_| profile.clone())
    }

    /// Wherever a record names a collection, or a text's place in one.
    pub(super) fn rename_collections(&self, record: &mut Value) {
        let is_survey = record.get("kind").is_some_and(|kind| kind == "collection");
        for (field, value) in record.as_object_mut().into_iter().flatten() {
            let (name, number) = match (field.as_str(), value.as_str()) {
                ("collection" | "source", Some(name)) => (name, ""),
                ("name", Some(name)) if is_survey => (name, ""),
                ("place", Some(place)) => place.split_at(place.rfind(" #").unwrap_or(0)),
                _ => ("", ""),
            };
            match self.new_collections.get(name) {
                Some(new) => *value = format!("{new}{number}").into(),
                None => self.rename_collections(value),
            }
        }
        record.as_array_mut().into_iter().flatten().for_each(|item| self.rename_collections(item));
    }

    /// Takes their texts out of somebody else's profile.
    pub(super) fn clean_profile(&self, profile: &mut Profile) {
        // A profile may have been drawn from a text that quotes them.
        let is_quoted =
            |text: &str, source: &str| self.without(source, false) != source && self.texts.is_passage(text);
        for account in [&mut profile.votes_of, &mut profile.portrait_of] {
            account.take_if(|account| self.accounts.contains(account));
        }
        profile.example_replies.retain(|example| !self.texts.is_whole(&example.reply));
        for example in &mut profile.example_replies {
            if self.wrote(example.post.as_deref().unwrap_or_default(), example.post_by.as_ref()) {
                example.reply = self.without(&example.reply, true);
                (example.post, example.post_by) = (None, None);
            }
        }
        profile.values.retain(|value| match source_of(value) {
            Some(source) => {
                !self.wrote(&source.text, source.by.as_ref()) && !is_quoted(value.text(), &source.text)
            }
            None => !self.texts.is_whole(value.text()),
        });
        let (mut texts, memory) = (Vec::new(), &mut profile.memory);
        for value in &mut profile.values {
            match value {
                profile::Value::Weighted(WeightedValue { text, drawn_from: Some(source), .. }) => {
                    let (claim, post) = quoted_post(text).unwrap_or((text, ""));
                    if self.wrote(post, source.post_by.as_ref()) {
                        (*text, source.post_by) = (claim.to_owned(), None);
                    }
                    texts.extend([text, &mut source.text]);
                }
                profile::Value::Plain(text) | profile::Value::Weighted(WeightedValue { text, .. }) => {
                    texts.push(text)
                }
            }
        }
        for memories in [&mut memory.short_term, &mut memory.long_term] {
            memories.retain(|memory| !self.texts.is_whole(memory));
            texts.extend(memories);
        }
        texts.extend(
            profile
                .example_replies
                .iter_mut()
                .flat_map(|example| example.post.iter_mut().chain([&mut example.reply])),
        );
        texts.extend(profile.core_identity.about.iter_mut().chain(&mut profile.behavior_traits.slang));
        texts.into_iter().for_each(|text| *text = self.without(text, false));
        profile.unknown.values_mut().chain(&mut profile.attributes).for_each(|value| self.clean(value));
    }

    /// Takes their texts and names out of any record of somebody else's, such as a training item.
    pub fn clean(&self, record: &mut Value) {
        if let Some(before) =
            record.get("core_identity").and_then(|_| serde_json::from_value::<Profile>(record.clone()).ok())
        {
            let mut after = before.clone();
            self.clean_profile(&mut after);
            if after != before {
                *record = json!(after);
            }
            return;
        }
        match record {
            Value::String(text) => *text = self.without(text, false),
            Value::Array(items) => items.iter_mut().for_each(|item| self.clean(item)),
            Value::Object(fields) => {
                let post_by = fields.get("post_by").and_then(account_in);
                for (name, value) in fields.iter_mut() {
                    let by = post_by.as_ref().filter(|_| name == "post");
                    match value.as_str() {
                        Some(text) if QUOTING_FIELDS.contains(&name.as_str()) && self.wrote(text, by) => {
                            *value = ERASED.into()
                        }
                        // Those are renamed as a whole.
                        Some(_) if name == "collection" => {}
                        _ => self.clean(value),
                    }
                }
                fields.retain(|name, _| name != "post_by" || !self.wrote("", post_by.as_ref()));
            }
            _ => {}
        }
    }

    /// By its recorded author. Without one, it must be a message of theirs.
    pub(super) fn wrote(&self, text: &str, by: Option<&Account>) -> bool {
        by.map_or_else(|| self.texts.is_message(text), |by| self.accounts.contains(by))
    }

    /// Somebody else's text, without their names and without what it quotes or reposts of them.
    pub(super) fn without(&self, text: &str, is_their_thread: bool) -> String {
        without_reposts(self.names.replaced(&self.texts.unquoted(text), is_their_thread))
    }

    /// Whether any string or key in it may hold something of theirs.
    pub(super) fn may_be_in(&self, record: &Value, is_their_thread: bool) -> bool {
        let holds = |text: &str| {
            self.new_ids.contains_key(text)
                || self.new_collections.contains_key(text)
                || self.texts.may_be_in(text)
                || if is_their_thread {
                    self.names.are_in(text)
                } else {
                    self.names.replaced(text, false) != text
                }
        };
        match record {
            Value::String(text) => holds(text),
            Value::Array(items) => items.iter().any(|item| self.may_be_in(item, is_their_thread)),
            Value::Object(fields) => {
                account_in(record).is_some_and(|account| self.accounts.contains(&account))
                    || fields.iter().any(|(key, value)| {
                        self.new_ids.contains_key(key) || self.may_be_in(value, is_their_thread)
                    })
            }
            _ => false,
        }
    }
}

pub(super) fn account_in(value: &Value) -> Option<Account> {
    Some(Account {
        collection: value.get("collection")?.as_str()?.into(),
        author: value.get("author")?.as_str()?.into(),
    })
}

pub(super) fn source_of(value: &profile::Value) -> Option<&Source> {
    match value {
        profile::Value::Weighted(value) => value.drawn_from.as_ref(),
        profile::Value::Plain(_) => None,
    }
}
