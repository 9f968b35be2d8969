//! The transformer: one forward pass over a ragged batch, the same for every architecture and device.

mod backend;
mod batch;
mod config;
mod cpu;
mod gpu;
mod load;

use backend::Backend;
pub use batch::{Batch, PAGE_TOKENS, Span};
use candle_core::{Device, Tensor};
pub use config::Config;

use crate::{EngineError, OnProgress, Result, weights::Checkpoint};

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

struct Layer<B: Backend> {
    attention_norm: Tensor,
    query: Linear<B>,
    key: Linear<B>,
    value: Linear<B>,
    query_norm: Option<Tensor>,
    key_norm: Option<Tensor>,
    attention_output: Linear<B>,
    mlp_norm: Tensor,
    gate: Linear<B>,
    up: Linear<B>,
    down: Linear<B>,
}

struct Linear<B: Backend> {
    matrix: B::Matrix,
    bias: Option<Tensor>,
}

impl<B: Backend> Decoder for Transformer<B> {
    fn step(&mut self, batch: &Batch) -> Result<Vec<f32>> {
        if let Some(token) = batch.tokens.iter().find(|token| **token as usize >= self.config.vocabulary) {
            return Err(EngineError::Compute(format!(
                "its tokenizer gave token {token}, which its weights lack"
            )));
        }
        let (cos, sin) = self.rotations(batch)?;
        let (backend, epsilon, output_rows) = (&mut self.backend, self.config.epsilon, batch.output_rows());
        backend.begin(batch)?;
        let mut hidden = backend.embed(&self.embedding, &batch.tokens)?;
        for (index, layer) in self.layers.iter().enumerate() {
            let normed = backend.rms_norm(&hidden, &layer.attention_norm, epsilon)?;
            let rotated = |linear: &Linear<B>, norm: &Option<Tensor>| {
                let heads = linear.apply(backend, &normed)?;
                let heads =
                    norm.iter().try_fold(heads, |heads, norm| backend.rms_norm(&heads, norm, epsilon))?;
                backend.rope(&heads, &cos, &sin)
            };
            let (query, key) =
                (rotated(&layer.query, &layer.query_norm)?, rotated(&layer.key, &layer.key_norm)?);
            let value = layer.value.apply(backend, &normed)?;
            let mut attended = backend.attention(index, batch, &query, &key, &value)?;
            // Once the last layer's keys are stored, only the rows that give logits matter.
            if index + 1 == self.layers.len() && output_rows.len() < batch.tokens.len() {
                if output_rows.is_empty() {
                    return Ok(Vec::new());
                }
                let rows = Tensor::new(output_rows.as_slice(), backend.device())?;
                (hidden, attended) = (hidden.index_select(&rows, 0)?, attended.index_select(&rows, 0)?);
            }
            hidden = backend.add(&hidden, &layer.attention_output.apply(backend, &attended)?)?;
            let normed = backend.rms_norm(&hidden, &layer.mlp_norm, epsilon)?;
            let gated =
                backend.swiglu(&layer.gate.apply(backend, &normed)?, &layer.up.apply(backend, &normed)?)?;
            hidden = backend.add(&hidden, &layer.down.apply(backend, &gated)?)?;
        }
        let normed = backend.rms_norm(&hidden, &self.norm, epsilon)?;
        let logits = backend.linear(self.output.as_ref().unwrap_or(&self.embedding), &normed)?;
        Ok(logits.flatten_all()?.to_vec1()?)
    }
}

impl<B: Backend> Transformer<B> {
    /// The cosines and sines of each token's rotary angles.
    fn rotations(&self, batch: &Batch) -> Result<(Tensor, Tensor)> {
        let frequencies = &self.config.frequencies;
        let positions = batch.spans.iter().flat_map(Span::positions);
        let angles = positions
            .flat_map(|position| frequencies.iter().map(move |frequency| position as f32 * frequency));
        let (sin, cos): (Vec<_>, Vec<_>) = angles.map(f32::sin_cos).unzip();
        let table =
            |values| Tensor::from_vec(values, (batch.tokens.len(), frequencies.len()), self.backend.device());
        Ok((table(cos)?, table(sin)?))
    }
}

impl<B: Backend> Linear<B> {
    fn apply(&self, backend: &B, input: &Tensor) -> candle_core::Result<Tensor> {
        self.bias
            .iter()
            .try_fold(backend.linear(&self.matrix, input)?, |output, bias| backend.add(&output, bias))
    }
}
