//! From logits to a token.

use kith_core::llm::Sampling;
use kith_kernels::{exp, vectorised};

/// Tokens less likely than the best by more than this many nats are never drawn, which spares sorting
/// the vocabulary.
const REACH: f32 = 14.0;

/// The unit in which a part of the vocabulary is given.
pub const STRETCH_TOKENS: usize = 64;

/// The tokens that may come next.
pub struct Candidates<'a> {
    pub logits: &'a mut [f32],
    /// Which stretches of the vocabulary those belong to, in rising order. None for all of it.
    pub stretches: Option<&'a [u32]>,
}

impl Candidates<'_> {
    /// Makes each token of `seen` less likely, once however often it occurs.
    pub fn penalise(&mut self, seen: &[u32], penalty: f32) {
        for token in seen.iter().collect::<std::collections::BTreeSet<_>>() {
            if let Some(logit) = self.logit(*token) {
                *logit = if *logit > 0.0 { *logit / penalty } else { *logit * penalty };
            }
        }
    }

    pub fn forbid(&mut self, tokens: impl IntoIterator<Item = u32>) {
        for token in tokens {
            self.logit(token).into_iter().for_each(|logit| *logit = f32::NEG_INFINITY);
        }
    }

    /// Draws a token with `uniform`, a number in `[0, 1)`.
    pub fn sample(&self, sampling: &Sampling, uniform: f64) -> Option<u32> {
        let (index, size) = (sample(self.logits, sampling, uniform)?, STRETCH_TOKENS as u32);
        Some(
            self.stretches
                .map_or(index, |stretches| stretches[(index / size) as usize] * size + index % size),
        )
    }

    fn logit(&mut self, token: u32) -> Option<&mut f32> {
        let stretch = token as usize / STRETCH_TOKENS;
        let place = self.stretches.map_or(Some(stretch), |all| all.binary_search(&(stretch as u32)).ok())?;
        self.logits.get_mut(place * STRETCH_TOKENS + token as usize % STRETCH_TOKENS)
    }
}

/// A logit of negative infinity is never drawn.
fn sample(logits: &[f32], sampling: &Sampling, uniform: f64) -> Option<u32> {
    let best = largest(logits);
    if !best.is_finite() {
        return None;
    }
    let temperature = sampling.temperature as f32;
    if temperature < 1e-4 {
        return logits.iter().position(|logit| *logit == best).map(|token| token as u32);
    }
    let floor = best - REACH * temperature;
    let near = (0..).zip(logits).filter(|(_, logit)| **logit > floor);
    let mut weights: Vec<(u32, f64)> =
        near.map(|(token, logit)| (token, f64::from(exp((logit - best) / temperature)))).collect();
    weights.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let mut total = 0.0;
    for (_, weight) in &mut weights {
        total += *weight;
        *weight = total;
    }
    let nucleus =
        weights.partition_point(|(_, sum)| *sum < sampling.top_p * total).min(weights.len().checked_sub(1)?);
    let drawn = weights.partition_point(|(_, sum)| *sum <= uniform * weights[nucleus].1);
    Some(weights[drawn.min(nucleus)].0)
}

pub fn log_probability(logits: &[f32], token: u32) -> f64 {
    let best = largest(logits);
    let total: f64 = logits.iter().map(|logit| f64::from(exp(logit - best))).sum();
    logits.get(token as usize).map_or(f64::NEG_INFINITY, |logit| f64::from(logit - best) - total.ln())
}

/// Probabilities in proportion to `e` to these powers.
pub fn softmax(logs: &[f64]) -> Vec<f64> {
    let best = logs.iter().copied().fold(f64::MIN, f64::max);
    let total: f64 = logs.iter().map(|log| (log - best).exp()).sum();
    logs.iter().map(|log| (log - best).exp() / total).collect()
}

fn largest(logits: &[f32]) -> f32 {
    vectorised(
        #[inline(always)]
        || logits.iter().copied().fold(f32::NEG_INFINITY, f32::max),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(temperature: f64, top_p: f64, expected: [usize; 4]) {
        let (logits, mut counts) = ([0.2_f32, 0.5, 0.0, 0.3].map(f32::ln), [0; 4]);
        let sampling = Sampling { temperature, top_p, repetition_penalty: 1.0 };
        for step in 0..1000 {
            counts[sample(&logits, &sampling, (f64::from(step) + 0.5) / 1000.0).unwrap() as usize] += 1;
        }
        assert_eq!(counts, expected);
    }

    #[test]
    fn temperature_and_top_p_shape_the_draw() {
        check(1.0, 1.0, [200, 500, 0, 300]);
        check(1.0, 0.7, [0, 625, 0, 375]);
        check(0.5, 1.0, [105, 658, 0, 237]);
        check(0.0, 1.0, [0, 1000, 0, 0]);
    }

    #[test]
    fn broken_logits_give_no_token() {
        assert_eq!(sample(&[f32::NAN, f32::NEG_INFINITY], &Sampling::default(), 0.5), None);
    }

    #[test]
    fn a_repeated_token_is_penalised_once() {
        let mut logits = [4.0, -1.0, 3.0];
        Candidates { logits: &mut logits, stretches: None }.penalise(&[0, 1, 0], 2.0);
        assert_eq!(logits, [2.0, -2.0, 3.0]);
    }
}
