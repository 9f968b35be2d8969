//! Loads a model on the GPU if it can run there, and else on the CPU.

use std::{path::PathBuf, sync::Arc};

use kith_kernels::PAGE_TOKENS;

use super::{LocalModel, OnGpu, saved_prefixes::SavedPrefixes, worker};
use crate::{
    EngineError, OnProgress, Result,
    decoder::{self, Batch, Decoder, Span},
    device::{self, Processor},
    model_files::ModelFiles,
    schedule::Limits,
    weights::Precision,
};

const ON_CPU: Limits =
    Limits { pages: 0, step_tokens: 128, shared_step_tokens: 32, drafted_step_tokens: 4, sequences: 16 };
const ON_GPU: Limits =
    Limits { pages: 0, step_tokens: 1024, shared_step_tokens: 512, drafted_step_tokens: 16, sequences: 64 };
/// Candle's GPU kernels count a tensor's elements in 32 bits.
const MAX_GPU_PAGES: u64 = 1 << 15;

pub struct LoadOptions {
    pub precision: Precision,
    /// Where quantised weights and saved prefixes are kept.
    pub quantized_folder: PathBuf,
    /// The most memory that keys and values may take. None goes by the processor that the model ends up on.
    pub cache_bytes: Option<u64>,
    pub processor: Processor,
}

impl LocalModel {
    pub fn load(
        files: &ModelFiles,
        options: LoadOptions,
        on_quantize: OnProgress,
        on_load: OnProgress,
    ) -> Result<Self> {
        let (config, weight_bytes) = (&files.config, files.weight_bytes(options.precision));
        let page_bytes = config.cache_bytes_per_token() * PAGE_TOKENS as u64;
        let checkpoint = || files.at(options.precision, &options.quantized_folder, on_quantize);
        let on_gpu = |gpu: &Processor| {
            let wanted =
                options.cache_bytes.unwrap_or(gpu.default_cache_bytes()).min(MAX_GPU_PAGES * page_bytes);
            let reservation = gpu.reserve(weight_bytes, wanted).map_err(EngineError::Compute)?;
            let (tensors, mut bytes) = (2 * config.layers as u64, reservation.cache_bytes);
            if gpu.device().is_metal() {
                // Candle rounds each of its buffers up to a power of two.
                bytes = tensors << (bytes / tensors).max(1).ilog2();
            }
            let pages = (bytes / page_bytes) as usize;
            let decoder = tried(decoder::on_device(gpu.device(), pages, config, &checkpoint()?, on_load)?)?;
            Ok((decoder, Limits { pages, ..ON_GPU }, Some(reservation)))
        };
        let cache_room = || {
            let (needed, available) = (device::memory_needed(weight_bytes), device::memory_bytes());
            let too_big = || EngineError::TooBig {
                model: files.checkpoint.path.display().to_string(),
                needed,
                available,
            };
            available.checked_sub(needed).map(|room| room.max(available / 16)).ok_or_else(too_big)
        };
        if !options.processor.holds(weight_bytes) {
            cache_room()?;
        }
        let tokenizer = Arc::new(files.tokenizer()?);
        let on_cpu = || {
            let wanted = options.cache_bytes.unwrap_or_else(device::default_cpu_cache_bytes);
            let pages = (wanted.min(cache_room()?) / page_bytes) as usize;
            Ok((decoder::on_kernels(config, &checkpoint()?, on_load)?, Limits { pages, ..ON_CPU }, None))
        };
        let ((mut decoder, limits, reservation), processor) =
            options.processor.clone().run_or_fall_back("run the model", on_gpu, on_cpu)?;
        let folder = (!processor.is_gpu()).then(|| options.quantized_folder.join("prefixes"));
        let prefixes =
            folder.map(|folder| SavedPrefixes::new(folder, files, decoder.as_mut())).transpose()?;
        let (queue, thread) = worker::spawn(decoder, limits, prefixes, tokenizer.clone(), config.vocabulary)?;
        Ok(Self {
            queue,
            _on_gpu: reservation.map(|reservation| OnGpu {
                thread: Some(thread),
                processor: processor.clone(),
                _reservation: reservation,
            }),
            tokenizer,
            context: config.context.min(limits.pages * PAGE_TOKENS),
            vocabulary: config.vocabulary,
            processor,
        })
    }
}

/// Runs one token, so that a GPU that lacks a kernel or memory is found out while the CPU can still take over.
fn tried(mut decoder: Box<dyn Decoder>) -> Result<Box<dyn Decoder>> {
    decoder.step(&Batch { tokens: vec![0], spans: vec![Span::alone(0..1)], copies: Vec::new() })?;
    Ok(decoder)
}
