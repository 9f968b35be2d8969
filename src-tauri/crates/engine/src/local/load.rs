//! Loads a model on the GPU if it can run there, and else on the CPU.

use std::{path::PathBuf, sync::Arc};

use kith_kernels::PAGE_TOKENS;

use super::{LocalModel, saved_prefixes::SavedPrefixes, worker};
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
const MAX_GPU_PAGES: usize = 1 << 15;

pub struct LoadOptions {
    pub precision: Precision,
    /// Where quantised weights and saved prefixes are kept.
    pub quantized_folder: PathBuf,
    /// The most memory that keys and values may take.
    pub cache_bytes: u64,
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
        let pages = |room: u64| {
            (options.cache_bytes.min(room) / (config.cache_bytes_per_token() * PAGE_TOKENS as u64)) as usize
        };
        let checkpoint = || files.at(options.precision, &options.quantized_folder, on_quantize);
        let on_gpu = |gpu: &Processor| {
            let pages =
                pages(gpu.gpu_cache_room(weight_bytes).map_err(EngineError::Compute)?).min(MAX_GPU_PAGES);
            Ok((
                tried(decoder::on_device(gpu.device(), pages, config, &checkpoint()?, on_load)?)?,
                Limits { pages, ..ON_GPU },
            ))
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
            let pages = pages(cache_room()?);
            Ok((decoder::on_kernels(config, &checkpoint()?, on_load)?, Limits { pages, ..ON_CPU }))
        };
        let ((mut decoder, limits), processor) =
            options.processor.clone().run_or_fall_back("run the model", on_gpu, on_cpu)?;
        let folder = (!processor.is_gpu()).then(|| options.quantized_folder.join("prefixes"));
        let prefixes =
            folder.map(|folder| SavedPrefixes::new(folder, config, decoder.as_mut())).transpose()?;
        Ok(Self {
            queue: worker::spawn(decoder, limits, prefixes, tokenizer.clone(), config.vocabulary)?,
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
