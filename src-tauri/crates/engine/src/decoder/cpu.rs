//! The decoder's operations on our kernels.

use candle_core::{Device, Result, Tensor};
use kith_kernels as kernels;
use kith_kernels::{Isa, Matrix, PagedCache, View};

use super::{Batch, backend::Backend};
use crate::{
    architecture::Config,
    lend::{apply, read},
    weights::RawTensor,
};

pub struct KernelBackend {
    cache: PagedCache,
    isa: Isa,
}

impl KernelBackend {
    pub fn new(config: &Config) -> Self {
        Self { cache: PagedCache::new(config.heads, config.layers), isa: Isa::best() }
    }
}

impl Backend for KernelBackend {
    type Matrix = Matrix;

    fn device(&self) -> &Device {
        &Device::Cpu
    }

    fn matrix(&self, tensor: &RawTensor) -> crate::Result<Matrix> {
        tensor.packed()
    }

    fn begin(&mut self, batch: &Batch) -> Result<()> {
        self.cache.grow_to(batch.page_count());
        batch.copies.iter().for_each(|&(from, to)| self.cache.copy_page(from, to));
        Ok(())
    }

    fn page(&mut self, page: usize) -> Option<&mut [u8]> {
        Some(self.cache.page_bytes(page))
    }

    fn embed(&self, table: &Matrix, tokens: &[u32]) -> Result<Tensor> {
        let mut rows = vec![0.0; tokens.len() * table.columns()];
        kernels::for_each_chunk(&mut rows, table.columns(), |index, row| {
            row.iter_mut().zip(table.row(tokens[index] as usize)).for_each(|(out, value)| *out = value);
        });
        Tensor::from_vec(rows, (tokens.len(), table.columns()), &Device::Cpu)
    }

    fn linear(&self, matrix: &Matrix, input: &Tensor) -> Result<Tensor> {
        apply([input], matrix.rows(), |[input]| matrix.multiply(input, self.isa))
    }

    fn product(&self, left: &Tensor, right: &Tensor, onto: Option<&Tensor>) -> Result<Tensor> {
        let (is_turned, shape) = (!left.is_contiguous(), (left.dim(0)?, right.dim(1)?));
        let stored = if is_turned { left.t()? } else { left.clone() };
        let mut sums = match onto {
            Some(onto) => read([onto], |[onto]| onto.to_vec())?,
            None => vec![0.0; shape.0 * shape.1],
        };
        let width = stored.dim(1)?;
        read([&stored, &right.contiguous()?], |[left, right]| {
            let left =
                if is_turned { View::whole(left, width).transposed() } else { View::whole(left, width) };
            kernels::add_product(&mut sums, left, View::whole(right, shape.1));
        })?;
        Tensor::from_vec(sums, shape, &Device::Cpu)
    }

    fn rms_norm(&self, input: &Tensor, weight: &Tensor, epsilon: f32) -> Result<Tensor> {
        apply([input, weight], input.dim(1)?, |[input, weight]| kernels::rms_norm(input, weight, epsilon))
    }

    fn rope(&self, input: &Tensor, cos: &Tensor, sin: &Tensor) -> Result<Tensor> {
        let (width, half) = (input.dim(1)?, cos.dim(1)?);
        apply([input, cos, sin], width, |[input, cos, sin]| kernels::rope(input, width, cos, sin, half))
    }

    fn add(&self, input: &Tensor, other: &Tensor) -> Result<Tensor> {
        crate::lend::add(input, other)
    }

    fn swiglu(&self, gate: &Tensor, up: &Tensor) -> Result<Tensor> {
        apply([gate, up], gate.dim(1)?, |[gate, up]| kernels::swiglu(gate, up))
    }

    fn attention(
        &mut self,
        layer: usize,
        batch: &Batch,
        query: &Tensor,
        key: &Tensor,
        value: &Tensor,
    ) -> Result<Tensor> {
        apply([query, key, value], query.dim(1)?, |[query, key, value]| {
            let spans = batch.cache_spans();
            self.cache.write(layer, &spans, key, value);
            self.cache.attend(layer, &spans, query, self.isa)
        })
    }
}
