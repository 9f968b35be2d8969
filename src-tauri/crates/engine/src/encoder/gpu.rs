//! An encoder's operations in Candle's own, which run on CUDA and Metal, and in tests on the CPU.

use candle_core::{Device, Result, Tensor};
use kith_kernels::{DISTANCES, MAX_TEXT_TOKENS};

use super::backend::{Attention, Backend};
use crate::weights::{DeviceMatrix, RawTensor};

pub struct TensorBackend(pub Device);

/// Texts that are padded to the longest, each with its last token.
pub struct Padded {
    longest: usize,
    /// For each padded row its token's row, and the other way round.
    rows: Tensor,
    order: Tensor,
    mask: Tensor,
    /// For each pair of a query and a key, where their distance is among the query's scores, and among the key's.
    distances: [Tensor; 2],
}

impl Backend for TensorBackend {
    type Matrix = DeviceMatrix;
    type Texts = Padded;

    fn device(&self) -> &Device {
        &self.0
    }

    fn matrix(&self, tensor: &RawTensor) -> crate::Result<DeviceMatrix> {
        DeviceMatrix::new(tensor, &self.0)
    }

    fn texts(&self, lengths: &[usize]) -> Result<Padded> {
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let (mut rows, mut order, mut mask) = (Vec::new(), Vec::new(), Vec::new());
        for &length in lengths {
            let (first, first_padded) = (order.len(), rows.len());
            order.extend((0..length).map(|token| (first_padded + token) as u32));
            rows.extend((0..longest).map(|token| (first + token.min(length - 1)) as u32));
            mask.extend((0..longest).map(|token| if token < length { 0.0 } else { f32::NEG_INFINITY }));
        }
        let distances = |of_query: bool| {
            let place = |pair: usize| {
                let (from, to) = (pair / longest, pair % longest);
                (if of_query { from } else { to } * DISTANCES + MAX_TEXT_TOKENS + from - to) as u32
            };
            Tensor::from_iter((0..longest * longest).map(place), &self.0)
        };
        Ok(Padded {
            longest,
            rows: Tensor::new(rows, &self.0)?,
            order: Tensor::new(order, &self.0)?,
            mask: Tensor::from_vec(mask, (lengths.len(), 1, longest), &self.0)?,
            distances: [distances(true)?, distances(false)?],
        })
    }

    fn linear(&self, matrix: &DeviceMatrix, input: &Tensor) -> Result<Tensor> {
        matrix.multiply(input)
    }

    fn add(&self, input: &Tensor, other: &Tensor) -> Result<Tensor> {
        input.broadcast_add(other)
    }

    fn layer_norm(&self, input: &Tensor, weight: &Tensor, bias: &Tensor, epsilon: f32) -> Result<Tensor> {
        candle_nn::ops::layer_norm(input, weight, bias, epsilon)
    }

    fn gelu(&self, input: &Tensor) -> Result<Tensor> {
        input.gelu_erf()
    }

    fn attend(
        &self,
        texts: &Padded,
        Attention { head_size: size, scale, inputs, positions }: Attention,
    ) -> Result<Tensor> {
        let (longest, heads) = (texts.longest, inputs[0].dim(1)? / size);
        let by_head = |all: &Tensor| {
            all.index_select(&texts.rows, 0)?.reshape(((), heads, size))?.transpose(0, 1)?.contiguous()
        };
        let by_text = |by_head: &Tensor| by_head.reshape(((), longest, size));
        let [query, key, value] = [by_head(inputs[0])?, by_head(inputs[1])?, by_head(inputs[2])?];
        let mut scores = by_text(&query)?.matmul(&by_text(&key)?.t()?)?;
        if let Some([of_queries, of_keys]) = positions {
            for ((words, table), places) in
                [(&query, of_keys), (&key, of_queries)].into_iter().zip(&texts.distances)
            {
                let by_distance = words
                    .matmul(&table.reshape((heads, size, DISTANCES))?)?
                    .reshape(((), longest * DISTANCES))?;
                scores = (by_distance.index_select(places, 1)?.reshape(scores.shape())? + scores)?;
            }
        }
        let masked = (&scores * f64::from(scale))?
            .reshape((heads, (), longest, longest))?
            .broadcast_add(&texts.mask)?;
        let mixed =
            candle_nn::ops::softmax_last_dim(&masked)?.reshape(scores.shape())?.matmul(&by_text(&value)?)?;
        mixed
            .reshape((heads, (), size))?
            .transpose(0, 1)?
            .contiguous()?
            .reshape(((), heads * size))?
            .index_select(&texts.order, 0)
    }
}
