//! From what was found about a reply to its score and the reason for it. It calls no model.

use std::collections::BTreeMap;

use kith_core::base::language::{Language, shortened};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Aspect;

/// A kind of evidence. Each runs from -1 to 1, and speaks for the reply above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Sign {
    /// The judging model's expected rating.
    Rating,
    /// How far the person's values support the reply.
    Values,
    /// Whether the reply takes the side of the post that their values take.
    Side,
    /// Whether it bears out or contradicts a fact of their life.
    Facts,
    Style,
    /// Its nearness to the post in meaning and words.
    Topic,
    /// Marks of talk, less its nearness in meaning to what assistants say.
    Voice,
    /// An assistant's phrases, circling, or giving the post back.
    Faults,
}

/// What was found about one aspect of a reply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub signs: BTreeMap<Sign, f64>,
    /// The value, fact or phrase behind a sign.
    pub quotes: BTreeMap<Sign, String>,
}

/// A sign that moves the log-odds by less than this is left out of the reason.
const TELLING: f64 = 0.25;
/// Models rate kindly, so a reply of which nothing is known starts this far below the middle.
const LENIENCY: f64 = 0.4;
const QUOTE_CHARACTERS: usize = 100;

impl Sign {
    /// In log-odds. They were chosen on SmolLM2-1.7B, with the judge benchmark's tuning cases.
    fn weight(self) -> f64 {
        match self {
            Self::Rating | Self::Values | Self::Side | Self::Topic => 2.2,
            Self::Voice => 1.8,
            Self::Facts => 1.3,
            Self::Style => 0.5,
            Self::Faults => 2.5,
        }
    }
}

impl Findings {
    pub(super) fn add(&mut self, sign: Sign, amount: f64, quote: Option<&str>) {
        self.signs.insert(sign, kith_core::base::probability::rounded(amount.clamp(-1.0, 1.0)));
        self.quotes.extend(quote.map(|quote| (sign, shortened(quote, QUOTE_CHARACTERS))));
    }

    /// From 1 to 10, to two decimals.
    pub fn score(&self) -> f64 {
        let log_odds: f64 = self.signs.iter().map(|(sign, amount)| sign.weight() * amount).sum();
        (100.0 + 900.0 / (1.0 + (LENIENCY - log_odds).exp())).round() / 100.0
    }

    /// On the model's own scale, from 1 to 5.
    pub(super) fn rating(&self) -> f64 {
        3.0 + 2.0 * self.signs.get(&Sign::Rating).unwrap_or(&0.0)
    }

    /// The weightiest signs in words, and then the model's rating.
    pub fn reason(&self, aspect: Aspect, language: Language) -> String {
        let mut pulls: Vec<_> =
            self.signs.iter().map(|(sign, amount)| (*sign, sign.weight() * amount)).collect();
        pulls.retain(|(sign, pull)| *sign != Sign::Rating && pull.abs() >= TELLING);
        pulls.sort_by(|(_, a), (_, b)| b.abs().total_cmp(&a.abs()));
        pulls.truncate(2);
        let told = pulls
            .into_iter()
            .chain([(Sign::Rating, 0.0)])
            .map(|(sign, pull)| self.describe(sign, pull > 0.0, aspect, language));
        told.collect::<Vec<_>>().join(language.either(" ", ""))
    }

    fn describe(&self, sign: Sign, is_good: bool, aspect: Aspect, language: Language) -> String {
        let (english, chinese) = match (sign, is_good, self.quotes.contains_key(&sign)) {
            (Sign::Rating, ..) => match aspect {
                Aspect::Consistency => (
                    "The model rates its fit to the person {rating} of 5.",
                    "模型给它与人物的契合度打 {rating} 分（满分 5）。",
                ),
                Aspect::Relevance => (
                    "The model rates it {rating} of 5 as an answer.",
                    "模型给它的切题程度打 {rating} 分（满分 5）。",
                ),
                Aspect::Naturalness => (
                    "The model rates it {rating} of 5 for sounding human.",
                    "模型给它像真人的程度打 {rating} 分（满分 5）。",
                ),
            },
            (Sign::Values, true, true) => ("It is in line with “{quote}”.", "它符合“{quote}”。"),
            (Sign::Values, true, false) => ("It is in line with their values.", "它符合此人的价值观。"),
            (Sign::Values, false, true) => ("It goes against “{quote}”.", "它违背了“{quote}”。"),
            (Sign::Values, false, false) => ("Their values do not support it.", "此人的价值观不支持它。"),
            (Sign::Side, true, _) => (
                "It takes the side that their values take on the post.",
                "它对帖子的立场与此人的价值观一致。",
            ),
            (Sign::Side, false, _) => (
                "It takes the other side of the post than their values do.",
                "它对帖子的立场与此人的价值观相反。",
            ),
            (Sign::Facts, true, _) => ("It bears out “{quote}”.", "它印证了“{quote}”。"),
            (Sign::Facts, false, _) => ("It contradicts “{quote}”.", "它与“{quote}”矛盾。"),
            (Sign::Style, true, _) => ("It is written in their style.", "文风像此人。"),
            (Sign::Style, false, _) => ("It is not written in their style.", "文风不像此人。"),
            (Sign::Topic, true, _) => ("It is on the post's subject.", "它紧扣帖子的话题。"),
            (Sign::Topic, false, _) => ("It has little to do with the post.", "它与帖子关系不大。"),
            (Sign::Voice, true, _) => ("It is worded as people talk.", "措辞像日常说话。"),
            (Sign::Voice, false, _) => ("It says what an assistant would.", "内容像是助手会说的话。"),
            (Sign::Faults, _, true) => ("“{quote}” is an assistant's wording.", "“{quote}”是助手的腔调。"),
            (Sign::Faults, _, false) => ("It repeats itself or the post.", "它在重复自己或帖子。"),
        };
        let quote = self.quotes.get(&sign).map_or("", |quote| quote.trim_end_matches(['.', '。']));
        language
            .either(english, chinese)
            .replace("{rating}", &format!("{:.1}", self.rating()))
            .replace("{quote}", quote)
    }
}
