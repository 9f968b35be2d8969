//! Figures for people who count unequally. Each value comes after its weight.

use super::{Estimate, Figure, student, wilson};

impl Figure {
    /// With Wilson's interval, as for a poll of their effective size. Each value is a chance.
    pub fn weighted_share(values: &[(f64, f64)]) -> Self {
        let size = effective_size(values.iter().map(|(weight, _)| *weight));
        Self {
            n: values.len() as u32,
            estimate: weighted_mean(values).map(|share| wilson(share.clamp(0.0, 1.0), size)),
        }
    }

    /// With Student's t. Each value is one person's difference between two chances.
    pub fn weighted_difference(values: &[(f64, f64)]) -> Self {
        let estimate = || {
            let (centre, count) =
                (weighted_mean(values)?, values.iter().filter(|(weight, _)| *weight > 0.0).count() as f64);
            let total: f64 = values.iter().map(|(weight, _)| weight).sum();
            let squares: f64 =
                values.iter().map(|(weight, value)| (weight / total * (value - centre)).powi(2)).sum();
            let reach = student(0.05, count - 1.0)? * (squares * count / (count - 1.0)).sqrt();
            Some(Estimate::new(centre, (centre - reach).max(-1.0), (centre + reach).min(1.0)))
        };
        Self { n: values.len() as u32, estimate: estimate() }
    }
}

pub fn weighted_mean(values: &[(f64, f64)]) -> Option<f64> {
    let total: f64 = values.iter().map(|(weight, _)| weight).sum();
    (total > 0.0).then(|| values.iter().map(|(weight, value)| weight * value).sum::<f64>() / total)
}

/// Kish's: how many people of equal weight would tell as much.
pub fn effective_size(weights: impl Iterator<Item = f64>) -> f64 {
    let (sum, squares) =
        weights.fold((0.0, 0.0), |(sum, squares), weight| (sum + weight, squares + weight * weight));
    if squares > 0.0 { sum * sum / squares } else { 0.0 }
}

#[test]
fn equal_weights_give_the_textbook_intervals_and_unequal_ones_widen_them() {
    let equal: Vec<_> = (0..6).map(|person| (2.0, f64::from(person) / 10.0)).collect();
    // A tenth of `scipy.stats.ttest_1samp(range(6), 0).confidence_interval()`.
    assert_eq!(Figure::weighted_difference(&equal).to_string(), "0.25 [0.05, 0.45] n=6");
    assert_eq!(Figure::weighted_share(&[(1.0, 0.5); 100]).to_string(), "0.50 [0.40, 0.60] n=100");
    assert_eq!(effective_size([3.0, 1.0].into_iter()), 1.6);
    assert_eq!(
        Figure::weighted_share(&[(3.0, 1.0), (1.0, 0.0)]).estimate.map(|share| share.value),
        Some(0.75)
    );
    assert_eq!(
        [Figure::weighted_share(&[]).estimate, Figure::weighted_difference(&[(1.0, 0.2)]).estimate],
        [None; 2]
    );
}
