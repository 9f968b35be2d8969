//! A reply's scores, their weighted total, and whether the judge behind them can be relied on.

use std::collections::BTreeMap;

use kith_core::base::language::Language;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Aspect, Findings, Sign};
use crate::stats::Figure;

/// Only their ratios count. An aspect of weight 0 is not scored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Weights {
    pub consistency: f64,
    pub relevance: f64,
    pub naturalness: f64,
}

/// Each score is from 1 to 10, or null where the judge failed or was not asked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Judgement {
    pub consistency: Option<f64>,
    pub relevance: Option<f64>,
    pub naturalness: Option<f64>,
    pub overall: Option<f64>,
    pub reasons: BTreeMap<Aspect, String>,
    /// What each score rests on.
    pub evidence: BTreeMap<Aspect, BTreeMap<Sign, f64>>,
    pub control: Option<Control>,
    /// Why a score is missing.
    pub error: Option<String>,
}

/// What the same reply scores with the wrong profile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Control {
    pub name: String,
    pub consistency: f64,
    pub overall: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Reliability {
    /// The share of replies that score higher with their own profile than with the wrong one. A tie counts half.
    pub own_higher: Figure,
    pub trust: Reliance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reliance {
    /// The share's whole interval lies above one half.
    Reliable,
    Unreliable,
    /// Too few replies had a control.
    Untested,
}

impl Default for Weights {
    fn default() -> Self {
        Self { consistency: 0.5, relevance: 0.3, naturalness: 0.2 }
    }
}

impl Weights {
    /// The aspects that count, each with its weight.
    pub fn counted(self) -> impl Iterator<Item = (Aspect, f64)> {
        Aspect::ALL
            .into_iter()
            .zip([self.consistency, self.relevance, self.naturalness])
            .filter(|(_, weight)| *weight > 0.0)
    }

    pub fn are_sound(self) -> bool {
        let all = [self.consistency, self.relevance, self.naturalness];
        all.iter().all(|weight| (0.0..=1e6).contains(weight)) && self.counted().next().is_some()
    }
}

impl Judgement {
    pub fn score(&self, aspect: Aspect) -> Option<f64> {
        match aspect {
            Aspect::Consistency => self.consistency,
            Aspect::Relevance => self.relevance,
            Aspect::Naturalness => self.naturalness,
        }
    }

    /// The total follows once every aspect that counts has its score.
    pub fn record(&mut self, aspect: Aspect, findings: Findings, weights: Weights, language: Language) {
        *match aspect {
            Aspect::Consistency => &mut self.consistency,
            Aspect::Relevance => &mut self.relevance,
            Aspect::Naturalness => &mut self.naturalness,
        } = Some(findings.score());
        self.reasons.insert(aspect, findings.reason(aspect, language));
        self.evidence.insert(aspect, findings.signs);
        self.overall = self.total(weights);
    }

    /// `findings` are those on consistency with the wrong profile, which the other aspects do not depend on.
    pub fn record_control(&mut self, name: &str, findings: &Findings, weights: Weights) {
        let overall = Self { consistency: Some(findings.score()), ..self.clone() }.total(weights);
        self.control = Some(Control { name: name.to_owned(), consistency: findings.score(), overall });
    }

    fn total(&self, weights: Weights) -> Option<f64> {
        let sum = weights
            .counted()
            .map(|(aspect, weight)| Some(weight * self.score(aspect)?))
            .sum::<Option<f64>>()?;
        Some((100.0 * sum / weights.counted().map(|(_, weight)| weight).sum::<f64>()).round() / 100.0)
    }
}

impl Reliability {
    pub fn of<'a>(judgements: impl IntoIterator<Item = &'a Judgement>) -> Self {
        let outcome = |judgement: &Judgement| {
            let (own, wrong) = (judgement.consistency?, judgement.control.as_ref()?.consistency);
            Some(if own == wrong { 0.5 } else { f64::from(own > wrong) })
        };
        let own_higher = Figure::share(&judgements.into_iter().filter_map(outcome).collect::<Vec<_>>());
        let trust = match own_higher.estimate {
            None => Reliance::Untested,
            Some(_) if own_higher.is_above(0.5) => Reliance::Reliable,
            Some(_) => Reliance::Unreliable,
        };
        Self { own_higher, trust }
    }
}
