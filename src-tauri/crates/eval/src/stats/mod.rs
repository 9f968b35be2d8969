//! Figures with their 95% intervals. Too little data gives no number.

mod agreement;
mod clustered;
mod weighted;

use std::fmt;

pub use agreement::{Level, alpha, spearman};
use kith_core::base::{probability::rounded, seed::Seed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};
use ts_rs::TS;
pub use weighted::{effective_size, weighted_mean};

/// The fewest units that give a figure.
pub const FEWEST: usize = 5;
const RESAMPLES: u64 = 2000;
const NORMAL_95: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Figure {
    /// How many replies, pairs or items it rests on.
    pub n: u32,
    /// Null where they are too few, or too much alike, to tell.
    pub estimate: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Figure {
    pub fn mean(values: &[f64]) -> Self {
        Self::bootstrap(values, mean)
    }

    /// With Wilson's interval, which stays open where every outcome is the same. Each outcome is from 0 to 1.
    pub fn share(outcomes: &[f64]) -> Self {
        let estimate = mean(outcomes)
            .filter(|_| outcomes.len() >= FEWEST)
            .map(|share| wilson(share, outcomes.len() as f64));
        Self { n: outcomes.len() as u32, estimate }
    }

    /// With the percentile interval of resamples. The draws are fixed, so equal data give equal figures.
    pub fn bootstrap<T: Copy>(units: &[T], statistic: impl Fn(&[T]) -> Option<f64>) -> Self {
        let estimate = || {
            let value = statistic(units).filter(|_| units.len() >= FEWEST)?;
            let resampled = (0..RESAMPLES).filter_map(|resample| {
                let seed = Seed::new(0).at(resample);
                let draws = (0..units.len() as u64).map(|draw| units[seed.at(draw).below(units.len())]);
                statistic(&draws.collect::<Vec<_>>())
            });
            let values: Vec<_> = resampled.collect();
            (values.len() as u64 > RESAMPLES / 2).then(|| Estimate::among(value, values))
        };
        Self { n: units.len() as u32, estimate: estimate() }
    }

    /// Whether its whole interval lies above `level`.
    pub fn is_above(self, level: f64) -> bool {
        self.estimate.is_some_and(|estimate| estimate.low > level)
    }
}

impl Estimate {
    /// With the middle 95% of its resampled values, of which there must be some.
    pub(crate) fn among(value: f64, mut resampled: Vec<f64>) -> Self {
        resampled.sort_by(f64::total_cmp);
        Self::new(value, quantile(&resampled, 0.025), quantile(&resampled, 0.975))
    }

    fn new(value: f64, low: f64, high: f64) -> Self {
        Self { value: rounded(value), low: rounded(low), high: rounded(high) }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match self.estimate {
            Some(Estimate { value, low, high }) => format!("{value:.2} [{low:.2}, {high:.2}] n={}", self.n),
            None => format!("too little data, n={}", self.n),
        })
    }
}

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

pub fn mean_of(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    mean(&values.into_iter().collect::<Vec<_>>())
}

/// The size that Student's t exceeds, either way, with this chance. None without a degree of freedom.
pub fn student(chance: f64, freedom: f64) -> Option<f64> {
    Some(StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(1.0 - chance / 2.0))
}

fn wilson(share: f64, total: f64) -> Estimate {
    let square = NORMAL_95.powi(2);
    let centre = (share * total + square / 2.0) / (total + square);
    let reach = NORMAL_95 * (total * share * (1.0 - share) + square / 4.0).sqrt() / (total + square);
    Estimate::new(share, centre - reach, centre + reach)
}

/// Interpolates between the two nearest of the sorted values.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

#[cfg(test)]
mod tests;
