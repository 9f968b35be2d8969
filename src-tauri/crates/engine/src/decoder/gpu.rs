//! Candle's own operations, which run on CUDA and Metal. They run on the CPU too, which is how this path
//! is tested on a machine without a GPU.

use candle_core::{Device, Result, Tensor};

use super::{Batch, backend::Backend, gpu_cache::TensorCache};
use crate::{
    architecture::Config,
    weights::{DeviceMatrix, RawTensor},
};

pub struct TensorBackend {
    device: Device,
    head_size: usize,
    cache: TensorCache,
}

impl TensorBackend {
    pub fn new(config: &Config, device: &Device, max_pages: usize) -> Result<Self> {
        let cache = TensorCache::new(config.heads, config.layers, device, max_pages)?;
        Ok(Self { device: device.clone(), head_size: config.heads.size, cache })
    }
}

impl Backend for TensorBackend {
    type Matrix = DeviceMatrix;

    fn device(&self) -> &Device {
        &self.device
    }

    fn matrix(&self, tensor: &RawTensor) -> crate::Result<DeviceMatrix> {
        DeviceMatrix::new(tensor, &self.device)
    }

    fn begin(&mut self, batch: &Batch) -> Result<()> {
        self.cache.begin(batch)
    }

    fn embed(&self, table: &DeviceMatrix, tokens: &[u32]) -> Result<Tensor> {
        table.rows(&Tensor::new(tokens, &self.device)?)
    }

    fn linear(&self, matrix: &DeviceMatrix, input: &Tensor) -> Result<Tensor> {
        matrix.multiply(input)
    }

    fn product(&self, left: &Tensor, right: &Tensor, onto: Option<&Tensor>) -> Result<Tensor> {
        onto.into_iter().try_fold(left.matmul(right)?, |product, onto| product + onto)
    }

    fn rms_norm(&self, input: &Tensor, weight: &Tensor, epsilon: f32) -> Result<Tensor> {
        candle_nn::ops::rms_norm(&input.reshape(((), weight.dim(0)?))?, weight, epsilon)?
            .reshape(input.shape())
    }

    fn rope(&self, input: &Tensor, cos: &Tensor, sin: &Tensor) -> Result<Tensor> {
        let heads = input.reshape((1, input.dim(0)?, (), self.head_size))?;
        candle_nn::rotary_emb::rope_thd(&heads, cos, sin)?.reshape(input.shape())
    }

    fn add(&self, input: &Tensor, other: &Tensor) -> Result<Tensor> {
        input.broadcast_add(other)
    }

    fn swiglu(&self, gate: &Tensor, up: &Tensor) -> Result<Tensor> {
        gate.silu()? * up
    }

    fn attention(
        &mut self,
        layer: usize,
        _: &Batch,
        query: &Tensor,
        key: &Tensor,
        value: &Tensor,
    ) -> Result<Tensor> {
        self.cache.attend(layer, query, key, value)
    }
}
