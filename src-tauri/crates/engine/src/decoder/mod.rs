//! The transformer: one forward pass over a ragged batch, the same for every architecture and device.

mod backend;
mod batch;
mod cpu;
mod gpu;
mod gpu_cache;
mod layer;
mod learn;
mod load;
mod transformer;

pub(crate) use batch::common_length;
pub use batch::{Batch, Span};
use candle_core::Device;
pub use learn::{Learner, Pack, learner_on_device, learner_on_kernels};
pub use transformer::Decoder;
use transformer::Transformer;

use crate::{OnProgress, Result, architecture::Config, weights::Checkpoint};

/// A decoder on Kith's CPU kernels.
pub fn on_kernels(
    config: &Config,
    checkpoint: &Checkpoint,
    on_progress: OnProgress,
) -> Result<Box<dyn Decoder>> {
    Ok(Box::new(load::transformer(cpu::KernelBackend::new(config), config, checkpoint, on_progress)?))
}

/// A decoder on Candle's operations, whose cache never grows beyond `max_pages`.
pub fn on_device(
    device: &Device,
    max_pages: usize,
    config: &Config,
    checkpoint: &Checkpoint,
    on_progress: OnProgress,
) -> Result<Box<dyn Decoder>> {
    let backend = gpu::TensorBackend::new(config, device, max_pages)?;
    Ok(Box::new(load::transformer(backend, config, checkpoint, on_progress)?))
}
