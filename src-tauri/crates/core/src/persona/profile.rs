//! A person in four layers: identity, values, behaviour, and memory with mood.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::mood::Mood;
use crate::base::{
    coverage::Coverage,
    ids::PersonId,
    language::{Language, is_blank},
};

/// The newest profile format that this version reads and writes.
pub const FORMAT_VERSION: u32 = 1;

/// Fields that Kith does not know. They survive a save.
pub type Unknown = serde_json::Map<String, serde_json::Value>;

/// One person. Only the name is required.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Profile {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = FORMAT_VERSION))]
    pub format_version: Option<u32>,
    /// Keeps a person's memories theirs through a change of name. Without it, the name serves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub core_identity: Identity,
    /// What the person believes, most important first.
    #[serde(default)]
    pub values: Vec<Value>,
    #[serde(default)]
    pub behavior_traits: Behavior,
    /// Replies in the person's own voice.
    #[serde(default)]
    pub example_replies: Vec<Example>,
    #[serde(default)]
    pub memory: Memories,
    /// The mood in a word, such as "calm". It sets the starting mood where `mood` is absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current_mood: Option<String>,
    /// The mood in which the person starts a run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mood: Option<Mood>,
    /// The mood to which the person returns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mood_baseline: Option<Mood>,
    /// The real person whose imported votes help to decide this one's stance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub votes_of: Option<Account>,
    /// Whose texts the profile was drawn from. Erasing the person erases those too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portrait_of: Option<Account>,
    /// The LoRA adapter that the person's replies are written with: its name in the lab, or its folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adapter: Option<String>,
    /// Facts without a field of their own, such as gender or party, each under its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("type" = "object"))]
    #[ts(optional, type = "Record<string, unknown>")]
    pub attributes: Option<serde_json::Value>,
    #[serde(flatten)]
    #[ts(skip)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Identity {
    #[schemars(length(min = 1))]
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 150))]
    pub age: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub occupation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
    /// The language that the person always writes in: "en" or "zh". Without it, they follow the post.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(default)]
    pub interests: Vec<String>,
    /// A few sentences on who the person is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    #[serde(flatten)]
    #[ts(skip)]
    pub unknown: Unknown,
}

/// An author in one of the lab's collections. Without a collection, it is the id of a simulated person.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[schemars(deny_unknown_fields)]
pub struct Account {
    #[serde(default)]
    pub collection: String,
    pub author: String,
}

/// A belief: a sentence alone, or a sentence with a strength.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(untagged)]
#[expect(clippy::large_enum_variant, reason = "a profile has a handful, and most are weighted")]
pub enum Value {
    Plain(String),
    Weighted(WeightedValue),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct WeightedValue {
    pub text: String,
    /// From 0 (barely held) to 1 (never given up).
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub strength: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawn_from: Option<Source>,
    #[serde(flatten)]
    #[ts(skip)]
    pub unknown: Unknown,
}

/// The text in a person's history that a value was drawn from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
#[schemars(extend("x-short-form" = "text"))]
pub struct Source {
    pub text: String,
    /// Where it stands: a collection and the text's number, or a run and a turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// Who wrote it. For a statement that the person voted for, that is somebody else.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Account>,
    /// Who wrote the post that the value quotes in brackets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub post_by: Option<Account>,
    #[serde(flatten)]
    #[ts(skip)]
    pub unknown: Unknown,
}

/// How the person writes. Each trait takes the listed words, or a phrase of your own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Behavior {
    /// casual, neutral or formal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-keyword" = true))]
    pub formality: Option<String>,
    /// low, medium or high.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-keyword" = true))]
    pub humor: Option<String>,
    /// constructive, confrontational, analytical, sarcastic, storytelling or avoidant.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-keyword" = true))]
    pub argument_style: Option<String>,
    /// What the person does when contradicted, in a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict_principle: Option<String>,
    /// short, medium or long.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-keyword" = true))]
    pub length: Option<String>,
    /// never, sometimes or often.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-keyword" = true))]
    pub emoji: Option<String>,
    /// never, sometimes or often.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-keyword" = true))]
    pub hashtags: Option<String>,
    /// Words and turns of phrase that the person likes.
    #[serde(default)]
    pub slang: Vec<String>,
    #[serde(default)]
    pub tendencies: Tendencies,
    #[serde(flatten)]
    #[ts(skip)]
    pub unknown: Unknown,
}

/// How readily the person does each thing, from 0 to 1. An absent tendency counts as 0.5.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Tendencies {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub ask: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub sum_up: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub like: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub criticise: Option<f64>,
    /// How readily an argument changes their mind.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub reconsider: Option<f64>,
    /// The chance that they visit a network in any one round. Without it, their id gives one from 0.3 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1))]
    pub visit: Option<f64>,
    #[serde(flatten)]
    #[ts(skip)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[ts(optional_fields)]
#[schemars(extend("x-short-form" = "reply"))]
pub struct Example {
    /// What the person was answering.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub post: Option<String>,
    /// Who wrote that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub post_by: Option<Account>,
    pub reply: String,
    #[serde(flatten)]
    #[ts(skip)]
    pub unknown: Unknown,
}

/// What the person remembers before any run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Memories {
    /// What has just happened to them. It is recalled as the newest memory would be.
    #[serde(default)]
    pub short_term: Vec<String>,
    /// Recalled when a post bears on it.
    #[serde(default)]
    pub long_term: Vec<String>,
    #[serde(flatten)]
    #[ts(skip)]
    pub unknown: Unknown,
}

impl Profile {
    pub fn named(name: impl Into<String>) -> Self {
        Self { core_identity: Identity { name: name.into(), ..Identity::default() }, ..Self::default() }
    }

    pub fn name(&self) -> &str {
        &self.core_identity.name
    }

    pub fn person_id(&self) -> PersonId {
        PersonId::new(self.id.as_deref().unwrap_or(self.name()))
    }

    /// Each attribute's name, and its value in words. Blank ones are left out.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, String)> {
        let all = self.attributes.as_ref().and_then(serde_json::Value::as_object).into_iter().flatten();
        all.map(|(name, value)| (name.trim(), in_words(value))).filter(|(_, value)| !is_blank(value))
    }

    /// What an inference model must read to weigh their values.
    pub fn coverage(&self) -> Coverage {
        match self.language_for("") {
            Language::Zh => Coverage::Multilingual,
            Language::En => Coverage::of(self.values.iter().map(Value::text)),
        }
    }

    /// Adds attributes to those that it has.
    pub fn add_attributes(&mut self, added: impl IntoIterator<Item = (String, String)>) {
        for (name, value) in added {
            let all = self.attributes.get_or_insert_with(|| Unknown::new().into());
            all.as_object_mut().map(|all| all.insert(name, value.into()));
        }
    }

    /// The words of each example reply.
    pub fn example_texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.example_replies.iter().map(|example| example.reply.as_str())
    }

    /// The language in which the person answers this post.
    pub fn language_for(&self, post: &str) -> Language {
        self.core_identity.language.as_deref().and_then(Language::named).unwrap_or_else(|| Language::of(post))
    }

    pub fn starting_mood(&self) -> Mood {
        let named = || self.current_mood.as_deref().and_then(Mood::from_word);
        self.mood.or_else(named).unwrap_or_else(|| self.baseline_mood())
    }

    pub fn baseline_mood(&self) -> Mood {
        self.mood_baseline.unwrap_or_default()
    }

    /// The JSON Schema of a profile without its outer key.
    pub fn json_schema() -> serde_json::Value {
        schemars::schema_for!(Profile).to_value()
    }
}

impl Account {
    pub fn simulated(person: &PersonId) -> Self {
        Self { collection: String::new(), author: person.0.clone() }
    }
}

impl Value {
    pub const DEFAULT_STRENGTH: f64 = 0.7;

    pub fn weighted(text: impl Into<String>, strength: f64) -> Self {
        Self::Weighted(WeightedValue { text: text.into(), strength: Some(strength), ..Default::default() })
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Plain(text) | Self::Weighted(WeightedValue { text, .. }) => text,
        }
    }

    pub fn strength(&self) -> f64 {
        match self {
            Self::Weighted(WeightedValue { strength: Some(strength), .. }) => *strength,
            _ => Self::DEFAULT_STRENGTH,
        }
    }
}

impl Example {
    pub fn new(post: Option<String>, reply: impl Into<String>) -> Self {
        Self { post, reply: reply.into(), ..Self::default() }
    }
}

fn in_words(value: &serde_json::Value) -> String {
    use serde_json::Value::{Array, Bool, Null, Number, Object, String};
    match value {
        String(text) => text.trim().to_owned(),
        Number(number) => number.to_string(),
        Bool(holds) => if *holds { "yes" } else { "no" }.to_owned(),
        Array(items) => items.iter().map(in_words).collect::<Vec<_>>().join(", "),
        Null | Object(_) => Default::default(),
    }
}
