//! Texts in a person's own voice, which replies are measured against.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    base::{
        ids::{PersonId, ReferenceId},
        language::{normalised, words},
    },
    persona::profile::{Account, Profile, Value},
};

/// A text in a person's voice. With a post, it is also the ideal reaction to that post.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Reference {
    pub person: PersonId,
    pub post: Option<String>,
    /// Who wrote the post.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub post_by: Option<Account>,
    pub text: String,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct StoredReference {
    pub id: ReferenceId,
    #[serde(flatten)]
    pub reference: Reference,
}

/// Who wrote a reference text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Origin {
    /// The user.
    Typed,
    /// A real person. The source is a file or a collection.
    Imported {
        source: String,
    },
    Model {
        model: String,
    },
}

/// A quotation of fewer words could stand in any text.
const QUOTED_WORDS: usize = 4;

impl Reference {
    pub fn answers(&self, post: &str) -> bool {
        self.post.as_deref().is_some_and(|own| normalised(own) == normalised(post))
    }

    /// Whether a prompt for this person would show the text or a part of it, so that a copy could match it.
    pub fn is_quoted_in(&self, profile: &Profile) -> bool {
        let mut without = profile.clone();
        unquote(&mut without, &self.text);
        without != *profile
    }
}

/// Removes each example reply, memory and drawn value that shows the text or a part of it.
pub fn unquote(profile: &mut Profile, text: &str) {
    let (own, holds) = (normalised(text), |whole: &str, part: &str| {
        words(part).len() >= QUOTED_WORDS && whole.contains(part)
    });
    let is_other = |quoted: &str| {
        let quoted = normalised(quoted);
        quoted != own && !holds(&own, &quoted) && !holds(&quoted, &own)
    };
    profile.example_replies.retain(|example| is_other(&example.reply));
    profile.memory.long_term.retain(|memory| is_other(memory));
    profile.memory.short_term.retain(|memory| is_other(memory));
    profile.values.retain(|value| match value {
        Value::Weighted(value) => value.drawn_from.as_ref().is_none_or(|source| is_other(&source.text)),
        Value::Plain(_) => true,
    });
}

#[test]
fn a_reference_is_quoted_if_an_example_is_it_or_a_part_of_it() {
    let examples = ["No way!", "Trams beat buses every time.", "我觉得电车更好。"];
    let example_replies = examples.map(|reply| crate::persona::profile::Example::new(None, reply)).into();
    let profile = Profile { example_replies, ..Profile::named("Ann") };
    let is_quoted = |text: &str| {
        Reference {
            person: profile.person_id(),
            post: None,
            post_by: None,
            text: text.into(),
            origin: Origin::Typed,
        }
        .is_quoted_in(&profile)
    };
    let texts = [
        "no way",
        "Well. TRAMS beat buses, every time",
        "说真的，我觉得电车更好",
        "There is no way back.",
        "Trams are fine.",
    ];
    assert_eq!(texts.map(is_quoted), [true, true, true, false, false]);
}
