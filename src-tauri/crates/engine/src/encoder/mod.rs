//! BERT and DeBERTa-v3, which differ only in how they know a word's position.

mod backend;
mod cpu;
mod gpu;
mod load;
mod model;

use candle_core::Device;
pub use load::{Files, Kind};
pub use model::Encoder;

use crate::{Result, device::Processor};

/// How many texts share a pass. A CPU gains nothing from more, and answers the first later.
const TEXTS_ON_CPU: usize = 4;
const TEXTS_ON_GPU: usize = 64;

/// The encoder on the GPU if it can run there, and how many texts to give it at once.
pub fn on_best(
    processor: &Processor,
    for_gpu: impl FnOnce() -> Result<Files>,
    for_cpu: impl FnOnce() -> Result<Files>,
) -> Result<(Box<dyn Encoder>, usize)> {
    let on_gpu = |gpu: &Processor| {
        let encoder = on_device(&for_gpu()?, gpu.device())?;
        encoder.encode(&[vec![0, 0]]).map(|_| (encoder, TEXTS_ON_GPU))
    };
    Ok(processor
        .clone()
        .run_or_fall_back("run an encoder", on_gpu, || Ok((on_kernels(&for_cpu()?)?, TEXTS_ON_CPU)))?
        .0)
}

pub fn on_kernels(files: &Files) -> Result<Box<dyn Encoder>> {
    Ok(Box::new(load::model(cpu::KernelBackend, files)?))
}

pub fn on_device(files: &Files, device: &Device) -> Result<Box<dyn Encoder>> {
    Ok(Box::new(load::model(gpu::TensorBackend(device.clone()), files)?))
}
