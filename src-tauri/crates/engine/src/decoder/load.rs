//! Reads a checkpoint into a back end, one tensor at a time, so that memory never holds two copies.

use std::cell::Cell;

use candle_core::Tensor;

use super::{
    Config, Layer, Linear, Transformer,
    backend::Backend,
    config::{EMBEDDING, OUTPUT},
};
use crate::{EngineError, OnProgress, Result, weights::Checkpoint};

pub fn transformer<B: Backend>(
    backend: B,
    config: &Config,
    checkpoint: &Checkpoint,
    on_progress: OnProgress,
) -> Result<Transformer<B>> {
    let loader = Loader { backend: &backend, config, checkpoint, on_progress, done: Cell::new(0) };
    Ok(Transformer {
        embedding: loader.matrix(EMBEDDING)?,
        output: loader.optional(OUTPUT, Loader::matrix)?,
        layers: (0..config.layers).map(|index| loader.layer(index)).collect::<Result<_>>()?,
        norm: loader.vector("model.norm.weight")?,
        config: config.clone(),
        backend,
    })
}

struct Loader<'a, B> {
    backend: &'a B,
    config: &'a Config,
    checkpoint: &'a Checkpoint,
    on_progress: OnProgress<'a>,
    done: Cell<u64>,
}

impl<B: Backend> Loader<'_, B> {
    fn layer(&self, index: usize) -> Result<Layer<B>> {
        let weight = |part: &str| format!("model.layers.{index}.{part}.weight");
        let linear = |part: &str| -> Result<Linear<B>> {
            let bias = self.optional(&format!("model.layers.{index}.{part}.bias"), Self::vector)?;
            Ok(Linear { matrix: self.matrix(&weight(part))?, bias })
        };
        Ok(Layer {
            attention_norm: self.vector(&weight("input_layernorm"))?,
            query: linear("self_attn.q_proj")?,
            key: linear("self_attn.k_proj")?,
            value: linear("self_attn.v_proj")?,
            query_norm: self.optional(&weight("self_attn.q_norm"), Self::vector)?,
            key_norm: self.optional(&weight("self_attn.k_norm"), Self::vector)?,
            attention_output: linear("self_attn.o_proj")?,
            mlp_norm: self.vector(&weight("post_attention_layernorm"))?,
            gate: linear("mlp.gate_proj")?,
            up: linear("mlp.up_proj")?,
            down: linear("mlp.down_proj")?,
        })
    }

    fn matrix(&self, name: &str) -> Result<B::Matrix> {
        if !(self.on_progress)(self.done.get(), self.checkpoint.bytes()) {
            return Err(EngineError::Cancelled);
        }
        let mut tensor = self.checkpoint.read(name)?;
        self.done.update(|done| done + tensor.bytes.len() as u64);
        if self.is_interleaved(name) {
            tensor.separate_head_halves(self.config.heads.size);
        }
        self.backend.matrix(&tensor)
    }

    fn vector(&self, name: &str) -> Result<Tensor> {
        let mut tensor = self.checkpoint.read(name)?;
        if self.is_interleaved(name) {
            (tensor.rows, tensor.columns) = (tensor.columns, 1);
            tensor.separate_head_halves(self.config.heads.size);
        }
        Ok(Tensor::new(tensor.floats()?, self.backend.device())?)
    }

    fn optional<T>(&self, name: &str, read: impl Fn(&Self, &str) -> Result<T>) -> Result<Option<T>> {
        self.checkpoint.has(name).then(|| read(self, name)).transpose()
    }

    fn is_interleaved(&self, name: &str) -> bool {
        self.config.interleaved && (name.contains("q_proj") || name.contains("k_proj"))
    }
}
