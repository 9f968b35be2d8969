//! The way back on our kernels.

use candle_core::{Device, Result, Tensor};
use kith_kernels as kernels;
use kith_kernels::Attention;

use super::{Gradients, Pack, Scope};
use crate::{
    decoder::{backend::Backend, cpu::KernelBackend, layer::Projected},
    lend::{apply, read},
};

impl Gradients for KernelBackend {
    /// The kernels follow the pack's own branches.
    type Sight = ();

    fn sight(&self, _: &Pack) -> Result<()> {
        Ok(())
    }

    fn attend(
        &self,
        (heads, pack, ()): Scope<Self>,
        Projected { query, key, value, .. }: &Projected,
    ) -> Result<Tensor> {
        apply([query, key, value], query.dim(1)?, |inputs| {
            Attention { heads, branches: &pack.branches, inputs }.forward()
        })
    }

    fn attend_back(
        &self,
        (heads, pack, ()): Scope<Self>,
        inputs: &Projected,
        gradient: &Tensor,
    ) -> Result<[Tensor; 3]> {
        let found =
            read([&inputs.query, &inputs.key, &inputs.value, gradient], |[query, key, value, gradient]| {
                Attention { heads, branches: &pack.branches, inputs: [query, key, value] }.backward(gradient)
            })?;
        let [query, key, value] =
            found.map(|values| Tensor::from_vec(values, (pack.tokens.len(), ()), &Device::Cpu));
        Ok([query?, key?, value?])
    }

    fn linear_back(&self, transpose: &Self::Matrix, gradient: &Tensor) -> Result<Tensor> {
        self.linear(transpose, gradient)
    }

    fn rms_norm_back(
        &self,
        input: &Tensor,
        weight: &Tensor,
        epsilon: f32,
        gradient: &Tensor,
    ) -> Result<Tensor> {
        apply([input, weight, gradient], input.dim(1)?, |[input, weight, gradient]| {
            kernels::rms_norm_back(input, weight, epsilon, gradient)
        })
    }

    fn swiglu_back(&self, gate: &Tensor, up: &Tensor, gradient: &Tensor) -> Result<Tensor> {
        apply([gate, up, gradient], gate.dim(1)?, |[gate, up, gradient]| {
            kernels::swiglu_back(gate, up, gradient)
        })
    }
}
