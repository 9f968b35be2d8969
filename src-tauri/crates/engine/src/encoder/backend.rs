use candle_core::{Device, Result, Tensor};

use crate::weights::RawTensor;

/// The operations of an encoder. Activations are `f32`, with a row for each token of one text after another.
pub trait Backend: Send + 'static {
    type Matrix: Send;
    /// What attention needs to know of a batch, in every layer.
    type Texts;

    fn device(&self) -> &Device;
    fn matrix(&self, tensor: &RawTensor) -> crate::Result<Self::Matrix>;
    fn texts(&self, lengths: &[usize]) -> Result<Self::Texts>;

    fn linear(&self, matrix: &Self::Matrix, input: &Tensor) -> Result<Tensor>;
    /// `other` is one row, or has a row for each of `input`'s.
    fn add(&self, input: &Tensor, other: &Tensor) -> Result<Tensor>;
    fn layer_norm(&self, input: &Tensor, weight: &Tensor, bias: &Tensor, epsilon: f32) -> Result<Tensor>;
    fn gelu(&self, input: &Tensor) -> Result<Tensor>;
    fn attend(&self, texts: &Self::Texts, attention: Attention) -> Result<Tensor>;
}

/// As [`kith_kernels::Bidirectional`] describes it.
pub struct Attention<'a> {
    pub head_size: usize,
    pub scale: f32,
    pub inputs: [&'a Tensor; 3],
    pub positions: Option<&'a [Tensor; 2]>,
}
