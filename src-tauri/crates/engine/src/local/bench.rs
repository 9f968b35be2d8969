//! Speed through the whole engine, scheduler and sampler included, with the prefix cache off.

use std::{num::NonZeroU8, time::Instant};

use futures::StreamExt;
use kith_core::{base::seed::Seed, llm::TextRequest};

use super::{
    LocalModel,
    job::{Job, Reply},
    worker,
};
use crate::{Result, schedule::Sequence};

const PREFILL_TOKENS: usize = 256;
const DECODE_PROMPT_TOKENS: usize = 64;
const DECODE_TOKENS: usize = 32;

/// Tokens per second.
#[derive(Clone, Copy, Debug)]
pub struct Speeds {
    pub prefill: f64,
    pub decode_1: f64,
    pub decode_8: f64,
}

impl LocalModel {
    /// The median of so many measurements of each.
    pub async fn bench(&self, samples: NonZeroU8) -> Result<Speeds> {
        self.time(1, DECODE_PROMPT_TOKENS, 2).await?;
        let mut rounds = vec![[0.0; 3]; samples.get().into()];
        for round in &mut rounds {
            *round = [self.prefill_speed().await?, self.decode_speed(1).await?, self.decode_speed(8).await?];
        }
        let [prefill, decode_1, decode_8] = [0, 1, 2].map(|index| {
            let mut values = Vec::from_iter(rounds.iter().map(|round| round[index]));
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        });
        Ok(Speeds { prefill, decode_1, decode_8 })
    }

    pub async fn prefill_speed(&self) -> Result<f64> {
        Ok(PREFILL_TOKENS as f64 / self.time(1, PREFILL_TOKENS, 0).await?.0)
    }

    /// The sum over so many sequences that write at once.
    pub async fn decode_speed(&self, sequences: u32) -> Result<f64> {
        let seconds = self.time(sequences, DECODE_PROMPT_TOKENS, DECODE_TOKENS).await?.1;
        Ok(f64::from(sequences) * DECODE_TOKENS as f64 / seconds)
    }

    /// The seconds until every prompt is read, and the seconds that `steps` more tokens then take for all.
    /// Nobody starts writing before the last prompt is read, so no writing hides in the first figure.
    async fn time(&self, count: u32, prompt_tokens: usize, steps: usize) -> Result<(f64, f64)> {
        let (sender, mut replies) = futures::channel::mpsc::unbounded();
        let mut sequences = Vec::new();
        for place in 0..count {
            let token = |index| (Seed::new(place).at(index).unit() * self.vocabulary as f64) as u32;
            let tokens: Vec<_> = (0..prompt_tokens as u64).map(token).collect();
            let (last, max_tokens) =
                (self.check_room(&tokens, count as usize * (prompt_tokens + steps + 16))?, steps + 1);
            let job =
                Job::writing(TextRequest { max_tokens, seed: place, ..Default::default() }, sender.clone());
            let mut sequence =
                Sequence::new(tokens, last, prompt_tokens + max_tokens, place, job.without_ending());
            sequence.benchmark = true;
            sequences.push(sequence);
        }
        drop(sender);
        let started = Instant::now();
        self.submit(sequences, None)?;
        let (mut tokens, mut finished, mut read) = (0, 0, started);
        while finished < count {
            match replies.next().await.ok_or_else(worker::gone)?? {
                Reply::Finished { .. } => finished += 1,
                _ => tokens += 1,
            }
            if tokens == count && read == started {
                read = Instant::now();
            }
        }
        Ok(((read - started).as_secs_f64(), read.elapsed().as_secs_f64()))
    }
}
