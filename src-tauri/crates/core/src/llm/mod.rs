//! What an agent needs of a language model, an embedder and an inference model.

pub mod memo;
pub mod sentiment;
pub mod tuning;

use futures::future::BoxFuture;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub trait LanguageModel: Send + Sync {
    /// Writes the next assistant message. `on_text` gets each new piece, in whole characters.
    /// Dropping the future stops the work.
    fn text<'a>(&'a self, request: TextRequest, on_text: OnText<'a>) -> BoxFuture<'a, ModelResult<Text>>;

    /// Weighs fixed openings of the next assistant message against each other.
    fn choose(&self, request: ChoiceRequest) -> BoxFuture<'_, ModelResult<Choice>>;

    /// How many tokens a prompt and its answer may take together.
    fn context_tokens(&self) -> usize;

    /// How many tokens `text` takes: exact for a local model, an estimate for an endpoint.
    fn count_tokens(&self, text: &str) -> usize;

    /// The settings of sampling that it refused, and so goes without.
    fn dropped_settings(&self) -> Vec<String> {
        Vec::new()
    }
}

pub trait Embedder: Send + Sync {
    /// One unit vector for each text.
    fn embed(&self, texts: Vec<String>) -> BoxFuture<'_, ModelResult<Vec<Vec<f32>>>>;
}

/// Natural-language inference.
pub trait Nli: Send + Sync {
    /// For each premise and hypothesis, how the first bears on the second.
    fn infer(&self, pairs: Vec<(String, String)>) -> BoxFuture<'_, ModelResult<Vec<Inference>>>;
}

/// Two chances. What they lack of 1 is the chance that the premise leaves the hypothesis open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inference {
    pub entails: f64,
    pub contradicts: f64,
}

impl Inference {
    /// The log-odds of entailing rather than contradicting.
    pub fn accord(&self) -> f64 {
        ((self.entails + 1e-4) / (self.contradicts + 1e-4)).ln()
    }
}

pub type OnText<'a> = Box<dyn FnMut(&str) + Send + 'a>;
pub type ModelResult<T> = Result<T, ModelError>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    /// The model may answer later: an endpoint stalled, died or is overloaded.
    #[error("{0}")]
    Unavailable(String),
    /// A content filter stopped this request, and may let the next one pass.
    #[error("{0}")]
    Filtered(String),
    #[error("{0}")]
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
pub struct Message {
    pub role: Role,
    pub content: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    System,
    User,
    Assistant,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Sampling {
    /// 0 always takes the likeliest token.
    #[schemars(range(min = 0, max = 2))]
    pub temperature: f64,
    #[schemars(range(min = 0, max = 1))]
    pub top_p: f64,
    /// Above 1, makes tokens that the answer already holds less likely.
    #[schemars(range(min = 1, max = 2))]
    pub repetition_penalty: f64,
}

#[derive(Clone, Debug, Default)]
pub struct TextRequest {
    pub messages: Vec<Message>,
    /// What the model is taken to have written already. It goes on from there, and only what it adds is its
    /// answer. An endpoint cannot be given this.
    pub transcript: String,
    /// The answer's first words, which a local model goes on from. An endpoint cannot be given them, so
    /// the messages should ask for them too.
    pub opening: String,
    pub max_tokens: usize,
    /// From so many tokens on, a local model's answer ends with its sentence.
    pub enough_tokens: Option<usize>,
    pub sampling: Sampling,
    pub seed: u32,
    /// The answer ends before the first of these.
    pub stop: Vec<String>,
    /// Phrases that the answer must not hold, in any letter case.
    pub banned: Vec<String>,
    /// The name of the adapter to write with.
    pub adapter: Option<String>,
    /// Among waiting requests, a lower place is served first.
    pub place: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub text: String,
    /// The answer was cut off at `max_tokens`.
    pub truncated: bool,
    pub rendered_prompt: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct ChoiceRequest {
    pub messages: Vec<Message>,
    /// So many of the first messages hold nobody's words, so a local model may keep its reading of them on disk.
    pub fixed_messages: usize,
    pub choices: Vec<String>,
    /// Used only where a model must be sampled because it gives no probabilities.
    pub seed: u32,
    pub place: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// One for each choice; they sum to 1.
    pub probabilities: Vec<f64>,
    /// The chance that the model would answer with any of the choices. Where it is low, they say little.
    pub mass: f64,
    pub rendered_prompt: Option<String>,
}

impl Message {
    pub fn new(role: Role, content: impl Into<String>) -> Self {
        Self { role, content: content.into() }
    }
}

impl Default for Sampling {
    fn default() -> Self {
        Self { temperature: 0.85, top_p: 0.95, repetition_penalty: 1.05 }
    }
}

/// The cosine of two unit vectors.
pub fn similarity(a: &[f32], b: &[f32]) -> f64 {
    f64::from(a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>())
}

/// How near in meaning each of the others is to the text.
pub async fn nearness(
    embedder: &dyn Embedder,
    text: &str,
    others: &[impl AsRef<str>],
) -> ModelResult<Vec<f64>> {
    let texts = others.iter().map(AsRef::as_ref).chain([text]).map(str::to_owned).collect();
    let mut vectors = embedder.embed(texts).await?;
    let own = vectors.pop().unwrap_or_default();
    Ok(vectors.iter().map(|vector| similarity(vector, &own)).collect())
}

/// The index and the nearness of so many of them, the nearest first.
pub async fn nearest(
    embedder: &dyn Embedder,
    text: &str,
    others: &[impl AsRef<str>],
    count: usize,
) -> ModelResult<Vec<(usize, f64)>> {
    let mut near: Vec<_> = nearness(embedder, text, others).await?.into_iter().enumerate().collect();
    near.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    near.truncate(count);
    Ok(near)
}
