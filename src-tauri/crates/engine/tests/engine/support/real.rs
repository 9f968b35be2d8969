//! Real models, from the standard cache.

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
    thread,
};

use candle_core::quantized::GgmlDType;
use kith_engine::{
    device::Processor,
    hub::{Hub, Purpose, Repo},
    local::{LoadOptions, LocalModel},
    model_files::ModelFiles,
    weights::Precision,
};

use super::{GO_ON, model::Model};

pub const SMALL: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";
/// The small model's whole context.
pub const CONTEXT: usize = 8192;

pub static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| fetch(SMALL, Purpose::Chat));
pub static MODEL: LazyLock<LocalModel> = LazyLock::new(|| with_cache_for(CONTEXT));

/// The small model as one F16 file. `KITH_TEST_GGUF` names one from llama.cpp's converter to use instead.
pub static LONE_GGUF: LazyLock<PathBuf> = LazyLock::new(|| {
    let written = || {
        let partial = tempfile::NamedTempFile::new_in(scratch()).unwrap().into_temp_path();
        Model::from_folder(&FOLDER).write_gguf(&partial, GgmlDType::F16);
        let path = scratch().join("smollm2-135m-f16.gguf");
        partial.persist(&path).unwrap();
        path
    };
    std::env::var_os("KITH_TEST_GGUF").map_or_else(written, PathBuf::from)
});

pub fn fetch(repo: &str, purpose: Purpose) -> PathBuf {
    let (hub, repo) = (Hub::from_environment(), Repo::parse(repo).unwrap());
    let fetch = move || {
        tokio::runtime::Runtime::new().unwrap().block_on(hub.fetch(&repo, purpose, |_, _| Ok(()), GO_ON))
    };
    // The caller's thread may be in a runtime already.
    thread::spawn(fetch).join().unwrap().unwrap_or_else(|error| panic!("{error}"))
}

/// The small model at Q8, with an empty cache that has room for this many tokens.
pub fn with_cache_for(tokens: usize) -> LocalModel {
    load(&FOLDER, Precision::Q8, tokens)
}

pub fn load(path: &Path, precision: Precision, cache_tokens: usize) -> LocalModel {
    let files = ModelFiles::open(path).unwrap();
    let cache_bytes = files.config.cache_bytes_per_token() * cache_tokens as u64;
    LocalModel::load(&files, options(precision, cache_bytes), GO_ON, GO_ON).unwrap()
}

pub fn options(precision: Precision, cache_bytes: u64) -> LoadOptions {
    LoadOptions {
        precision,
        quantized_folder: quantized_folder(),
        cache_bytes: Some(cache_bytes),
        processor: cpu(),
    }
}

pub fn cpu() -> Processor {
    Processor::cpu("only the CPU promises equal bits")
}

/// It lasts from one run of the tests to the next.
pub fn quantized_folder() -> PathBuf {
    scratch().join("quantized")
}

fn scratch() -> &'static Path {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    std::fs::create_dir_all(folder).unwrap();
    folder
}
