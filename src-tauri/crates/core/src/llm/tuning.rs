//! The weights and limits that suit one language model. The defaults are for a large one that nobody has measured.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// For its answer to "Do you agree?" as the person.
    pub answer_weight: f64,
    /// For the inference model's reading of the person's values.
    pub values_weight: f64,
    /// None where it is not asked about each trait of a profile.
    pub traits: Option<TraitTuning>,
    /// Its log-odds that an argument is strong.
    pub strength: Scale,
    /// Its log-odds that a text is for a claim, at which that is as likely as not. None where it cannot tell.
    pub even_side: Option<f64>,
    /// Its log-odds that a post has sides, above which it is taken to. None where it cannot tell.
    pub debate_above: Option<f64>,
    /// The same for sarcasm.
    pub sarcasm_above: Option<f64>,
    /// It takes blunt opinions for sarcasm, so it is asked only about a post that has a sign of irony.
    #[serde(skip)]
    pub sarcasm_needs_sign: bool,
    /// It writes better replies by continuing a transcript than by answering a chat.
    pub transcript: bool,
    /// The share of the temperature at which it writes Chinese. A model that knows little of it soon writes nonsense.
    pub chinese_temperature: f64,
    #[serde(skip)]
    pub caps: Caps,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraitTuning {
    /// For how much a person's traits raise its log-odds above those for an ordinary adult.
    pub weight: f64,
    /// For its log-odds that an ordinary adult agrees.
    pub prior_weight: f64,
    /// What is added to those, because people agree with more than they reject. It is for English, then Chinese.
    pub prior_offset: [f64; 2],
    /// None where it cannot place a text between left and right.
    #[serde(default)]
    pub outlook: Option<OutlookTuning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutlookTuning {
    /// For a person and a claim that are both plainly on one side.
    pub weight: f64,
    /// Its log-odds of left for a trait that is on neither side. It is for English, then Chinese.
    pub centre: [f64; 2],
    /// How far from that a trait is plainly on one.
    pub plain: f64,
}

/// The mean and the standard deviation of a model's answers.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    pub mean: f64,
    pub spread: f64,
}

/// The most that a model reads and writes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caps {
    pub post_characters: usize,
    pub thought_tokens: usize,
    pub thought_temperature: f64,
    /// For a person whose replies are of medium length.
    pub reply_tokens: usize,
    /// How many are written before the best is kept. A small model needs more tries than a large one.
    pub thought_attempts: u64,
    pub reply_attempts: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            answer_weight: 0.5,
            values_weight: 0.45,
            traits: None,
            strength: Scale { mean: 0.0, spread: 6.0 },
            even_side: Some(0.0),
            debate_above: Some(-2.0),
            sarcasm_above: Some(2.0),
            sarcasm_needs_sign: false,
            transcript: false,
            chinese_temperature: 1.0,
            caps: Caps::default(),
        }
    }
}

impl Default for Caps {
    fn default() -> Self {
        Self {
            post_characters: 8000,
            thought_tokens: 160,
            thought_temperature: 2.0,
            reply_tokens: 400,
            thought_attempts: 1,
            reply_attempts: 2,
        }
    }
}
