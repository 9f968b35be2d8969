use candle_core::{Device, Result, Tensor};

use super::Batch;
use crate::weights::RawTensor;

/// The operations of a decoder step. Activations are `f32`, with a row for each token.
pub trait Backend: Send + 'static {
    type Matrix: Send;

    fn device(&self) -> &Device;
    fn matrix(&self, tensor: &RawTensor) -> crate::Result<Self::Matrix>;

    /// Readies the cache for a batch.
    fn begin(&mut self, batch: &Batch) -> Result<()>;
    /// None where the cache is not in main memory.
    fn page(&mut self, _page: usize) -> Option<&mut [u8]> {
        None
    }
    fn embed(&self, table: &Self::Matrix, tokens: &[u32]) -> Result<Tensor>;
    fn linear(&self, matrix: &Self::Matrix, input: &Tensor) -> Result<Tensor>;
    /// `left` times `right`, added to `onto` if that is given. Either factor may be a transposed view.
    fn product(&self, left: &Tensor, right: &Tensor, onto: Option<&Tensor>) -> Result<Tensor>;
    /// Normalises each stretch of a row that is as long as `weight`: the whole row, or each head.
    fn rms_norm(&self, input: &Tensor, weight: &Tensor, epsilon: f32) -> Result<Tensor>;
    fn rope(&self, input: &Tensor, cos: &Tensor, sin: &Tensor) -> Result<Tensor>;
    /// `other` is one row, or has a row for each of `input`'s.
    fn add(&self, input: &Tensor, other: &Tensor) -> Result<Tensor>;
    fn swiglu(&self, gate: &Tensor, up: &Tensor) -> Result<Tensor>;
    /// Stores the keys and values, then attends to all that each sequence has in the cache.
    fn attention(
        &mut self,
        layer: usize,
        batch: &Batch,
        query: &Tensor,
        key: &Tensor,
        value: &Tensor,
    ) -> Result<Tensor>;
}
