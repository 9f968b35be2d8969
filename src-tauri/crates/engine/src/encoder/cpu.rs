//! An encoder's operations on our kernels.

use candle_core::{Device, Result, Tensor};
use kith_kernels as kernels;
use kith_kernels::{Bidirectional, Isa, Matrix};

use super::backend::{Attention, Backend};
use crate::{lend::apply, weights::RawTensor};

pub struct KernelBackend;

impl Backend for KernelBackend {
    type Matrix = Matrix;
    type Texts = Vec<usize>;

    fn device(&self) -> &Device {
        &Device::Cpu
    }

    fn matrix(&self, tensor: &RawTensor) -> crate::Result<Matrix> {
        tensor.packed()
    }

    fn texts(&self, lengths: &[usize]) -> Result<Vec<usize>> {
        Ok(lengths.to_vec())
    }

    fn linear(&self, matrix: &Matrix, input: &Tensor) -> Result<Tensor> {
        apply([input], matrix.rows(), |[input]| matrix.multiply(input, Isa::best()))
    }

    fn add(&self, input: &Tensor, other: &Tensor) -> Result<Tensor> {
        crate::lend::add(input, other)
    }

    fn layer_norm(&self, input: &Tensor, weight: &Tensor, bias: &Tensor, epsilon: f32) -> Result<Tensor> {
        apply([input, weight, bias], input.dim(1)?, |[input, weight, bias]| {
            kernels::layer_norm(input, weight, bias, epsilon)
        })
    }

    fn gelu(&self, input: &Tensor) -> Result<Tensor> {
        apply([input], input.dim(1)?, |[input]| kernels::gelu(input))
    }

    fn attend(
        &self,
        lengths: &Vec<usize>,
        Attention { head_size, scale, inputs, positions }: Attention,
    ) -> Result<Tensor> {
        let ([query, key, value], width) = (inputs, inputs[0].dim(1)?);
        let attend = |inputs: [&[f32]; 3], positions: Option<[&[f32]; 2]>| {
            Bidirectional { lengths, head_size, scale, inputs, positions }.attend()
        };
        match positions {
            None => apply(inputs, width, |inputs| attend(inputs, None)),
            Some([of_queries, of_keys]) => apply(
                [query, key, value, of_queries, of_keys],
                width,
                |[query, key, value, of_queries, of_keys]| {
                    attend([query, key, value], Some([of_queries, of_keys]))
                },
            ),
        }
    }
}
