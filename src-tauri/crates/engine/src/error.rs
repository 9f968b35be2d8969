use std::path::{Path, PathBuf};

use kith_core::llm::ModelError;

pub type Result<T, E = EngineError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("cannot use {}: {source}", path.display())]
    File { path: PathBuf, source: std::io::Error },
    #[error("{} is damaged or incomplete: {cause}. Download or copy it again", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} was damaged on disk, and has been deleted. Its next use downloads it again", path.display())]
    Discarded { path: PathBuf },
    #[error("{} is not supported: {cause}. Choose another model, or serve this one from an endpoint", path.display())]
    Unsupported { path: PathBuf, cause: String },
    #[error(
        "{model} needs {:.1} GB of memory and this machine has {:.1} GB. Choose a smaller model or an endpoint",
        *needed as f64 / 1e9, *available as f64 / 1e9
    )]
    TooBig { model: String, needed: u64, available: u64 },
    #[error("cannot download {repo}: {cause}")]
    Download { repo: String, cause: String },
    #[error("the endpoint {url} {cause}")]
    Endpoint { url: String, cause: String, transient: bool },
    #[error("the endpoint's content filter refused it: {0}")]
    Filtered(String),
    #[error("the search service {url} {cause}")]
    Search { url: String, cause: String },
    #[error(
        "the prompt and its answer take {tokens} tokens and the model has room for {limit}. \
         Shorten the post or the profile, or raise the cache budget"
    )]
    TooLong { tokens: usize, limit: usize },
    #[error("{} is not an adapter that Kith can use: {cause}", path.display())]
    Adapter { path: PathBuf, cause: String },
    #[error("the adapter {} is for another base model, {base}: {cause}. Use it with that model, or train one for this", path.display())]
    OtherBase { path: PathBuf, base: String, cause: String },
    #[error("the model's chat template failed: {0}")]
    Template(#[from] minijinja::Error),
    #[error("the model failed: {0}")]
    Compute(String),
    #[error("cancelled")]
    Cancelled,
}

impl EngineError {
    pub(crate) fn file(path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |source| Self::File { path: path.to_owned(), source }
    }

    pub(crate) fn damaged(path: &Path, cause: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn unsupported(path: &Path, cause: impl ToString) -> Self {
        Self::Unsupported { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl From<candle_core::Error> for EngineError {
    fn from(error: candle_core::Error) -> Self {
        let cause = first_line(error);
        // In CUDA's words, cuBLAS's and Metal's.
        if ["OUT_OF_MEMORY", "ALLOC_FAILED", "OutOfMemory", "Failed to create metal resource"]
            .iter()
            .any(|sign| cause.contains(sign))
        {
            let advice = "the GPU ran out of memory. Close other programs that use it, lower the cache budget, or choose a smaller model";
            return Self::Compute(advice.into());
        }
        Self::Compute(cause)
    }
}

impl From<EngineError> for ModelError {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Endpoint { transient: true, .. } => Self::Unavailable(error.to_string()),
            EngineError::Filtered(_) => Self::Filtered(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

/// Candle appends a backtrace to its messages when `RUST_BACKTRACE` is set.
pub(crate) fn first_line(error: impl ToString) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}

/// Turns a panic in a library that reads a model's files or runs its arithmetic into its message.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("an internal error").to_owned()
    })
}
