//! Training an adapter, one step at a time. Which examples come when is the caller's business.

pub mod cost;
mod optimiser;

use std::{path::Path, sync::Arc};

use kith_core::{base::seed::Seed, llm::Sampling};
use optimiser::Optimiser;

use crate::{
    EngineError, OnProgress, Result,
    adapter::Lora,
    architecture::Config,
    decoder::{self, Batch, Learner, Pack, Span},
    device::Processor,
    sampling::Candidates,
    text::{ChatTokenizer, Example},
    weights::Checkpoint,
};

/// Asked many times a step. Work that is no longer wanted ends as cancelled, and has changed nothing.
pub type GoOn<'a> = &'a dyn Fn() -> bool;

pub struct Trainer {
    pub lora: Lora,
    learner: Box<dyn Learner>,
    optimiser: Optimiser,
    processor: Processor,
    pack_rows: usize,
}

impl Trainer {
    /// Falls back on the CPU if the GPU cannot take the model.
    pub fn load(
        config: &Config,
        checkpoint: &Checkpoint,
        lora: Lora,
        processor: Processor,
        on_load: OnProgress,
    ) -> Result<Self> {
        let on_gpu = |gpu: &Processor| {
            let learner = decoder::learner_on_device(gpu.device(), config, checkpoint, on_load)?;
            let trainer = Self::new(learner, config, lora.clone(), gpu.clone());
            trainer.gradient(&[&Example { tokens: vec![0, 0], prompt_tokens: 1 }], &|| true)?;
            Ok(trainer.learner)
        };
        let on_cpu = || decoder::learner_on_kernels(config, checkpoint, on_load);
        let (learner, processor) = processor.run_or_fall_back("train the model", on_gpu, on_cpu)?;
        Ok(Self::new(learner, config, lora, processor))
    }

    /// The learner must be on that processor.
    pub fn new(learner: Box<dyn Learner>, config: &Config, lora: Lora, processor: Processor) -> Self {
        Self {
            optimiser: Optimiser::new(lora.values.len()),
            lora,
            learner,
            processor,
            pack_rows: cost::pack_rows(config),
        }
    }

    /// Splits steps into packs of at most so many tokens.
    pub fn with_pack_rows(self, pack_rows: usize) -> Self {
        Self { pack_rows, ..self }
    }

    pub fn processor(&self) -> &Processor {
        &self.processor
    }

    pub fn steps(&self) -> u32 {
        self.optimiser.steps
    }

    /// Returns the mean loss of the replies' tokens before the step. If that is not finite, no step was taken.
    pub fn step(&mut self, examples: &[&Example], rate: f64, go_on: GoOn) -> Result<f64> {
        let (surprises, gradient) = self.gradient(examples, go_on)?;
        let tokens = examples.iter().map(|example| example.reply().len()).sum();
        let is_taken = self.optimiser.step(&mut self.lora.values, &gradient, tokens, rate);
        Ok(if is_taken { surprises.iter().sum::<f64>() / tokens as f64 } else { f64::NAN })
    }

    /// The surprise at each reply, summed over its tokens, in nats.
    pub fn surprises(&self, examples: &[&Example], go_on: GoOn) -> Result<Vec<f64>> {
        self.accumulate(examples, None, go_on)
    }

    /// Those surprises, and the gradient of their sum.
    pub fn gradient(&self, examples: &[&Example], go_on: GoOn) -> Result<(Vec<f64>, Vec<f32>)> {
        let mut gradient = vec![0.0; self.lora.values.len()];
        Ok((self.accumulate(examples, Some(&mut gradient), go_on)?, gradient))
    }

    /// What the adapter, as it is now, answers to a prompt. It ends with an ellipsis if it was cut off.
    pub fn write(
        &mut self,
        tokenizer: &ChatTokenizer,
        prompt: &[u32],
        max_tokens: usize,
        seed: Seed,
        go_on: GoOn,
    ) -> Result<String> {
        let (adapter, sampling) =
            (Some(Arc::new(self.lora.on(self.processor.device())?)), Sampling::default());
        let (mut tokens, mut read, mut ending) = (prompt.to_vec(), 0, "…");
        for draw in 0..max_tokens as u64 {
            if !go_on() {
                return Err(EngineError::Cancelled);
            }
            let spans = vec![Span { adapter: adapter.clone(), ..Span::alone(read..tokens.len()) }];
            let mut logits =
                self.learner.step(&Batch { tokens: tokens[read..].to_vec(), spans, copies: Vec::new() })?;
            let (unwritable, mut candidates) =
                (tokenizer.unwritable(logits.len()), Candidates { logits: &mut logits, stretches: None });
            candidates.penalise(&tokens[prompt.len()..], sampling.repetition_penalty as f32);
            candidates.forbid(unwritable);
            read = tokens.len();
            match candidates.sample(&sampling, seed.at(draw).unit()) {
                Some(token) if !tokenizer.ends_turn(token) => tokens.push(token),
                _ => {
                    ending = "";
                    break;
                }
            }
        }
        let bytes: Vec<_> = tokens[prompt.len()..]
            .iter()
            .flat_map(|token| tokenizer.vocabulary.bytes(*token))
            .copied()
            .collect();
        Ok(String::from_utf8_lossy(&bytes).trim().to_owned() + ending)
    }

    /// All that a resumed training needs to go on as this one would.
    pub fn save_checkpoint(&self, path: &Path) -> Result<()> {
        self.optimiser.save(&self.lora.values, path)
    }

    pub fn load_checkpoint(&mut self, path: &Path) -> Result<()> {
        (self.optimiser, self.lora.values) = Optimiser::load(path, self.lora.values.len())?;
        Ok(())
    }

    fn accumulate(
        &self,
        examples: &[&Example],
        mut gradient: Option<&mut [f32]>,
        go_on: GoOn,
    ) -> Result<Vec<f64>> {
        let (adapter, mut totals) = (self.lora.on(self.processor.device())?, vec![0.0; examples.len()]);
        for pack in Pack::all(examples, self.pack_rows) {
            let surprises = self.learner.surprises(&pack, &adapter, gradient.as_deref_mut(), go_on)?;
            pack.targets
                .iter()
                .zip(surprises)
                .for_each(|(target, surprise)| totals[target.example] += surprise);
        }
        Ok(totals)
    }
}
