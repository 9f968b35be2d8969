//! Our kernels, behind Candle's custom-op hook.

use std::cell::RefCell;

use candle_core::{CpuStorage, CustomOp3, Device, Layout, Result, Shape, Tensor, bail};

use super::{Batch, Config, backend::Backend};
use crate::{
    kernels::{self, Isa, Matrix, PagedCache},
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
        Matrix::pack(tensor)
    }

    fn begin(&mut self, batch: &Batch) -> Result<()> {
        self.cache.grow_to(batch.page_count());
        batch.copies.iter().for_each(|&(from, to)| self.cache.copy_page(from, to));
        Ok(())
    }

    fn embed(&self, table: &Matrix, tokens: &[u32]) -> Result<Tensor> {
        let mut rows = vec![0.0; tokens.len() * table.columns()];
        kernels::for_each_chunk(&mut rows, table.columns(), |index, row| {
            row.iter_mut().zip(table.row(tokens[index] as usize)).for_each(|(out, value)| *out = value);
        });
        Tensor::from_vec(rows, (tokens.len(), table.columns()), &Device::Cpu)
    }

    fn linear(&self, matrix: &Matrix, input: &Tensor) -> Result<Tensor> {
        apply([input; 3], matrix.rows(), |[input, ..]| matrix.multiply(input, self.isa))
    }

    fn rms_norm(&self, input: &Tensor, weight: &Tensor, epsilon: f32) -> Result<Tensor> {
        apply([input, weight, weight], input.dim(1)?, |[input, weight, _]| {
            kernels::rms_norm(input, weight, epsilon)
        })
    }

    fn rope(&self, input: &Tensor, cos: &Tensor, sin: &Tensor) -> Result<Tensor> {
        let (width, half) = (input.dim(1)?, cos.dim(1)?);
        apply([input, cos, sin], width, |[input, cos, sin]| kernels::rope(input, width, cos, sin, half))
    }

    /// Candle's own addition would wake its thread pool, which then spins against ours.
    fn add(&self, input: &Tensor, other: &Tensor) -> Result<Tensor> {
        let width = input.dim(1)?;
        apply([input, other, other], width, |[input, other, _]| kernels::add(input, other, width))
    }

    fn swiglu(&self, gate: &Tensor, up: &Tensor) -> Result<Tensor> {
        apply([gate, up, up], gate.dim(1)?, |[gate, up, _]| kernels::swiglu(gate, up))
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
            self.cache.write(layer, &batch.spans, key, value);
            self.cache.attend(layer, &batch.spans, query, self.isa)
        })
    }
}

/// Runs a kernel on the tensors' own memory. It gives `width` values for each row of the first input;
/// one with fewer than three inputs repeats the last.
fn apply(
    [first, second, third]: [&Tensor; 3],
    width: usize,
    kernel: impl FnMut([&[f32]; 3]) -> Vec<f32>,
) -> Result<Tensor> {
    first.apply_op3_no_bwd(second, third, &Op { width, kernel: RefCell::new(kernel) })
}

struct Op<F> {
    width: usize,
    kernel: RefCell<F>,
}

impl<F: FnMut([&[f32]; 3]) -> Vec<f32>> CustomOp3 for Op<F> {
    fn name(&self) -> &'static str {
        "kith-kernel"
    }

    fn cpu_fwd(
        &self,
        first: &CpuStorage,
        first_layout: &Layout,
        second: &CpuStorage,
        second_layout: &Layout,
        third: &CpuStorage,
        third_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let inputs =
            [floats(first, first_layout)?, floats(second, second_layout)?, floats(third, third_layout)?];
        let output = self.kernel.borrow_mut()(inputs);
        Ok((CpuStorage::F32(output), (first_layout.dim(0)?, self.width).into()))
    }
}

fn floats<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<&'a [f32]> {
    let Some((start, end)) = layout.contiguous_offsets() else { bail!("a kernel's input is not contiguous") };
    Ok(&storage.as_slice::<f32>()?[start..end])
}
