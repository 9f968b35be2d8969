//! The transformer: one forward pass over a ragged batch, the same for every architecture and device.

mod backend;
mod batch;
mod config;
mod cpu;
mod gpu;
mod layer;
mod learn;
mod load;

use backend::Backend;
pub use batch::{Batch, PAGE_TOKENS, Span};
use candle_core::{Device, Tensor};
pub use config::Config;
pub(crate) use config::NORM;
pub use layer::Part;
use layer::{Layer, Pass, Projected, Stretch};
pub use learn::{Branch, Example, Learner, Pack, learner_on_device, learner_on_kernels};

use crate::{OnProgress, Result, weights::Checkpoint};

pub trait Decoder: Send {
    /// Adds the batch to the cache, and returns the logits of its output rows, one after another.
    fn step(&mut self, batch: &Batch) -> Result<Vec<f32>>;
}

/// A decoder on Kith's CPU kernels.
pub fn on_kernels(
    config: &Config,
    checkpoint: &Checkpoint,
    on_progress: OnProgress,
) -> Result<Box<dyn Decoder>> {
    Ok(Box::new(load::transformer(cpu::KernelBackend::new(config), config, checkpoint, on_progress)?))
}

/// A decoder on Candle's operations, whose cache never grows beyond `max_pages`.
pub fn on_device(
    device: &Device,
    max_pages: usize,
    config: &Config,
    checkpoint: &Checkpoint,
    on_progress: OnProgress,
) -> Result<Box<dyn Decoder>> {
    let backend = gpu::TensorBackend::new(config, device, max_pages)?;
    Ok(Box::new(load::transformer(backend, config, checkpoint, on_progress)?))
}

struct Transformer<B: Backend> {
    backend: B,
    config: Config,
    embedding: B::Matrix,
    layers: Vec<Layer<B>>,
    norm: Tensor,
    /// None where the embedding serves.
    output: Option<B::Matrix>,
}

impl<B: Backend> Decoder for Transformer<B> {
    fn step(&mut self, batch: &Batch) -> Result<Vec<f32>> {
        let rotations = self.rotations(batch.spans.iter().flat_map(Span::positions))?;
        let (output_rows, mut adapters) = (batch.output_rows(), batch.stretches(|span| span.length));
        self.backend.begin(batch)?;
        let mut hidden = self.embed(&batch.tokens)?;
        for index in 0..self.layers.len() {
            let Projected { query, key, value, .. } =
                self.pass(index, &adapters).project(&hidden, &rotations)?;
            let mut attended = self.backend.attention(index, batch, &query, &key, &value)?;
            // Once the last layer's keys are stored, only the rows that give logits matter.
            if index + 1 == self.layers.len() && output_rows.len() < batch.tokens.len() {
                if output_rows.is_empty() {
                    return Ok(Vec::new());
                }
                let rows = Tensor::new(output_rows.as_slice(), self.backend.device())?;
                (hidden, attended) = (hidden.index_select(&rows, 0)?, attended.index_select(&rows, 0)?);
                adapters = batch.stretches(|span| span.outputs);
            }
            hidden = self.pass(index, &adapters).mix(&hidden, &attended)?.output;
        }
        self.logits(&hidden)
    }
}

impl<B: Backend> Transformer<B> {
    fn embed(&self, tokens: &[u32]) -> Result<Tensor> {
        self.config.check_tokens(tokens)?;
        Ok(self.backend.embed(&self.embedding, tokens)?)
    }

    fn pass<'a>(&'a self, index: usize, adapters: &'a [Stretch<'a>]) -> Pass<'a, B> {
        Pass {
            backend: &self.backend,
            layer: &self.layers[index],
            index,
            epsilon: self.config.epsilon,
            adapters,
        }
    }

    fn logits(&self, hidden: &Tensor) -> Result<Vec<f32>> {
        let normed = self.backend.rms_norm(hidden, &self.norm, self.config.epsilon)?;
        let logits = self.backend.linear(self.output.as_ref().unwrap_or(&self.embedding), &normed)?;
        Ok(logits.flatten_all()?.to_vec1()?)
    }

    /// The cosines and sines of each token's rotary angles.
    fn rotations(&self, positions: impl Iterator<Item = usize>) -> Result<[Tensor; 2]> {
        let frequencies = &self.config.frequencies;
        let angles = positions
            .flat_map(|position| frequencies.iter().map(move |frequency| position as f32 * frequency));
        let (sin, cos): (Vec<_>, Vec<_>) = angles.map(f32::sin_cos).unzip();
        let table = |values| Tensor::from_vec(values, ((), frequencies.len()), self.backend.device());
        Ok([table(cos)?, table(sin)?])
    }
}
