//! The forward pass.

use candle_core::Tensor;

use super::{
    backend::Backend,
    batch::{Batch, Span},
    layer::{Layer, Pass, Projected, Stretch},
};
use crate::{Result, architecture::Config};

pub trait Decoder: Send {
    /// Adds the batch to the cache, and returns the logits of its output rows, if it has any. They stay on the device.
    fn forward(&mut self, batch: &Batch) -> Result<Option<Tensor>>;

    /// A page of the cache, where that is in main memory.
    fn page(&mut self, _page: usize) -> Option<&mut [u8]> {
        None
    }

    /// [`Self::forward`] with all of the logits in main memory, one row after another.
    fn step(&mut self, batch: &Batch) -> Result<Vec<f32>> {
        self.forward(batch)?.map_or(Ok(Vec::new()), |logits| Ok(logits.flatten_all()?.to_vec1()?))
    }
}

pub struct Transformer<B: Backend> {
    pub backend: B,
    pub config: Config,
    pub embedding: B::Matrix,
    pub layers: Vec<Layer<B>>,
    pub norm: Tensor,
    /// None where the embedding serves.
    pub output: Option<B::Matrix>,
}

impl<B: Backend> Decoder for Transformer<B> {
    fn page(&mut self, page: usize) -> Option<&mut [u8]> {
        self.backend.page(page)
    }

    fn forward(&mut self, batch: &Batch) -> Result<Option<Tensor>> {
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
                    return Ok(None);
                }
                let rows = Tensor::new(output_rows.as_slice(), self.backend.device())?;
                (hidden, attended) = (hidden.index_select(&rows, 0)?, attended.index_select(&rows, 0)?);
                adapters = batch.stretches(|span| span.outputs);
            }
            hidden = self.pass(index, &adapters).mix(&hidden, &attended)?.output;
        }
        self.logits(&hidden).map(Some)
    }
}

impl<B: Backend> Transformer<B> {
    pub fn embed(&self, tokens: &[u32]) -> Result<Tensor> {
        self.config.check_tokens(tokens)?;
        Ok((self.backend.embed(&self.embedding, tokens)? * self.config.scales.embedding)?)
    }

    pub fn pass<'a>(&'a self, index: usize, adapters: &'a [Stretch<'a>]) -> Pass<'a, B> {
        Pass {
            backend: &self.backend,
            layer: &self.layers[index],
            index,
            epsilon: self.config.epsilon(),
            adapters,
        }
    }

    pub fn logits(&self, hidden: &Tensor) -> Result<Tensor> {
        let normed = self.backend.rms_norm(hidden, &self.norm, self.config.epsilon())?;
        Ok(self.backend.linear(self.output.as_ref().unwrap_or(&self.embedding), &normed)?)
    }

    /// The cosines and sines of each token's rotary angles.
    pub fn rotations(&self, positions: impl Iterator<Item = usize>) -> Result<[Tensor; 2]> {
        let frequencies = &self.config.frequencies;
        let angles = positions
            .flat_map(|position| frequencies.iter().map(move |frequency| position as f32 * frequency));
        let scale = self.config.scales.rotation;
        let (sin, cos): (Vec<_>, Vec<_>) =
            angles.map(f32::sin_cos).map(|(sin, cos)| (scale * sin, scale * cos)).unzip();
        let table = |values| Tensor::from_vec(values, ((), frequencies.len()), self.backend.device());
        Ok([table(cos)?, table(sin)?])
    }
}
