//! What a step's sequences need of its logits, in main memory.
//!
//! All of them would be half a megabyte for each sequence. So a GPU sends the scores that are asked for, and for
//! sampling only those stretches of the vocabulary that hold the highest logits.

use std::collections::HashMap;

use candle_core::{Result, Tensor};

use crate::sampling::{self, Candidates, STRETCH_TOKENS};

/// So at least this many of the likeliest tokens are among the candidates.
const KEPT_STRETCHES: usize = 128;

/// A row of the logits, and a token.
pub type Target = (usize, u32);

#[derive(Default)]
pub struct Logits {
    /// `width` for each row.
    values: Vec<f32>,
    width: usize,
    /// For each row, which stretches those are. Empty where they are all.
    stretches: Vec<Vec<u32>>,
    log_probabilities: HashMap<Target, f64>,
}

impl Logits {
    pub fn fetch(logits: &Tensor, targets: Vec<Target>) -> Result<Self> {
        if logits.device().is_cpu() {
            Self::whole(logits, targets)
        } else {
            Self::shortlisted(logits, targets)
        }
    }

    pub fn candidates(&mut self, row: usize) -> Candidates<'_> {
        let stretches = self.stretches.get(row).map(Vec::as_slice);
        Candidates { logits: &mut self.values[row * self.width..][..self.width], stretches }
    }

    /// Of one of the targets.
    pub fn log_probability(&self, target: Target) -> f64 {
        self.log_probabilities.get(&target).copied().unwrap_or(f64::NEG_INFINITY)
    }

    fn whole(logits: &Tensor, targets: Vec<Target>) -> Result<Self> {
        let (values, width) = (logits.flatten_all()?.to_vec1()?, logits.dim(1)?);
        let score = |(row, token): Target| {
            ((row, token), sampling::log_probability(&values[row * width..][..width], token))
        };
        Ok(Self {
            log_probabilities: targets.into_iter().map(score).collect(),
            values,
            width,
            stretches: Vec::new(),
        })
    }

    fn shortlisted(logits: &Tensor, mut targets: Vec<Target>) -> Result<Self> {
        let ((rows, vocabulary), device) = (logits.dims2()?, logits.device());
        targets.retain(|(_, token)| (*token as usize) < vocabulary);
        let mut scores = Vec::<f32>::new();
        if !targets.is_empty() {
            let places = targets.iter().map(|(row, token)| (row * vocabulary) as u32 + token);
            let all = candle_nn::ops::log_softmax(logits, 1)?.flatten_all()?;
            scores = all.index_select(&Tensor::from_iter(places, device)?, 0)?.to_vec1()?;
        }

        let (count, mut padded) = (vocabulary.div_ceil(STRETCH_TOKENS), logits.clone());
        if let missing @ 1.. = count * STRETCH_TOKENS - vocabulary {
            padded = Tensor::cat(&[padded, Tensor::full(f32::NEG_INFINITY, (rows, missing), device)?], 1)?;
        }
        let (by_stretch, kept) = (padded.reshape(((), STRETCH_TOKENS))?, KEPT_STRETCHES.min(count));
        let best_of = |highest: &[f32]| {
            let mut best = Vec::from_iter(0..count as u32);
            best.select_nth_unstable_by(kept - 1, |a, b| {
                highest[*b as usize].total_cmp(&highest[*a as usize])
            });
            best.truncate(kept);
            best.sort_unstable();
            best
        };
        let stretches: Vec<_> = by_stretch.max(1)?.to_vec1()?.chunks_exact(count).map(best_of).collect();
        let places = (0..)
            .step_by(count)
            .zip(&stretches)
            .flat_map(|(first, best): (u32, _)| best.iter().map(move |own| first + own));
        Ok(Self {
            values: by_stretch
                .index_select(&Tensor::from_iter(places, device)?, 0)?
                .flatten_all()?
                .to_vec1()?,
            width: kept * STRETCH_TOKENS,
            stretches,
            log_probabilities: targets.into_iter().zip(scores.into_iter().map(f64::from)).collect(),
        })
    }
}

#[test]
fn a_shortlist_gives_the_same_draws_and_scores_from_a_tenth_of_the_logits() {
    use kith_core::{base::seed::Seed, llm::Sampling};

    const VOCABULARY: usize = 100_003;
    // As in a language model, a few dozen tokens stand out. The very last is one of them.
    let logit = |index: usize| match (Seed::new(1).at(index as u64).unit() as f32, index % VOCABULARY) {
        (chance, token) if chance < 5e-4 || token == VOCABULARY - 1 => {
            20.0 + 3.0 * Seed::new(2).at(index as u64).unit() as f32
        }
        (chance, _) => chance,
    };
    let logits = Tensor::from_iter((0..3 * VOCABULARY).map(logit), &candle_core::Device::Cpu)
        .unwrap()
        .reshape((3, ()))
        .unwrap();
    let targets = vec![(0, 7), (2, VOCABULARY as u32 - 1)];
    let (mut whole, mut short) = (
        Logits::whole(&logits, targets.clone()).unwrap(),
        Logits::shortlisted(&logits, targets.clone()).unwrap(),
    );
    assert!(short.values.len() * 10 < whole.values.len());
    for target in targets {
        assert!((whole.log_probability(target) - short.log_probability(target)).abs() < 1e-3);
    }
    let mut seen = Vec::new();
    for draw in 0..60 {
        let [expected, found] = [&mut whole, &mut short].map(|logits| {
            let mut candidates = logits.candidates(draw % 3);
            candidates.penalise(&seen, 1.01);
            candidates.forbid(seen.last().copied().into_iter().chain([0]));
            candidates.sample(&Sampling::default(), Seed::new(3).at(draw as u64).unit())
        });
        assert_eq!(found, expected);
        seen.push(found.unwrap());
    }
}
