//! Runs our kernels on the memory of Candle's tensors.

use candle_core::{Device, Result, Storage, Tensor, bail};

/// Runs a kernel that gives `width` values for each row of its first input.
pub fn apply<const N: usize>(
    inputs: [&Tensor; N],
    width: usize,
    kernel: impl FnOnce([&[f32]; N]) -> Vec<f32>,
) -> Result<Tensor> {
    Tensor::from_vec(read(inputs, kernel)?, (inputs[0].dim(0)?, width), &Device::Cpu)
}

/// Lends the tensors' own memory.
pub fn read<const N: usize, T>(tensors: [&Tensor; N], work: impl FnOnce([&[f32]; N]) -> T) -> Result<T> {
    let (held, mut slices) = (tensors.map(Tensor::storage_and_layout), [&[][..]; N]);
    for (slice, (storage, layout)) in slices.iter_mut().zip(&held) {
        let (Storage::Cpu(storage), Some((start, end))) = (&**storage, layout.contiguous_offsets()) else {
            bail!("a kernel's input is not contiguous in main memory")
        };
        *slice = &storage.as_slice::<f32>()?[start..end];
    }
    Ok(work(slices))
}

/// Candle's own addition would wake its thread pool, which then spins against ours.
pub fn add(input: &Tensor, other: &Tensor) -> Result<Tensor> {
    let width = input.dim(1)?;
    apply([input, other], width, |[input, other]| kith_kernels::add(input, other, width))
}
