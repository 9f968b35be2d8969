//! How far raters agree with each other, and two series of scores with each other.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Answers are the same or not.
    Nominal,
    /// Answers are steps on a scale.
    Ordinal,
}

/// Krippendorff's alpha. Each unit holds the answers that an item got, so a missing one is simply absent. None
/// where no item has two answers, or all answers are the same.
pub fn alpha(units: &[&[u32]], level: Level) -> Option<f64> {
    let pairable = || units.iter().filter(|answers| answers.len() > 1);
    let mut counts = BTreeMap::<u32, f64>::new();
    pairable().copied().flatten().for_each(|answer| *counts.entry(*answer).or_default() += 1.0);
    // The ordinal distance of two answers is that of their mid-ranks among all answers.
    let (mut total, mut ranks) = (0.0, BTreeMap::new());
    for (answer, count) in &counts {
        ranks.insert(*answer, total + count / 2.0);
        total += count;
    }
    let distance = |a: &u32, b: &u32| match level {
        Level::Nominal => f64::from(a != b),
        Level::Ordinal => (ranks[a] - ranks[b]).powi(2),
    };
    let within = |answers: &&[u32]| {
        answers.iter().flat_map(|a| answers.iter().map(|b| distance(a, b))).sum::<f64>()
            / (answers.len() - 1) as f64
    };
    let observed: f64 = pairable().map(within).sum();
    let expected: f64 = counts
        .iter()
        .flat_map(|(a, of_a)| counts.iter().map(move |(b, of_b)| of_a * of_b * distance(a, b)))
        .sum();
    (expected > 0.0).then(|| 1.0 - (total - 1.0) * observed / expected)
}

/// Spearman's rank correlation, in which ties share their mean rank. None where either series is constant.
pub fn spearman(pairs: &[(f64, f64)]) -> Option<f64> {
    let (left, right): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
    let (left, right) = (centred_ranks(&left), centred_ranks(&right));
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let spread = (product(&left, &left) * product(&right, &right)).sqrt();
    (spread > 0.0).then(|| product(&left, &right) / spread)
}

fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let (below, up_to) =
            (sorted.partition_point(|other| other < value), sorted.partition_point(|other| other <= value));
        ((below + up_to) as f64 - values.len() as f64) / 2.0
    };
    values.iter().map(rank).collect()
}
