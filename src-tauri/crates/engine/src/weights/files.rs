//! A language model on disk: a transformers folder or a lone GGUF file.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::{Checkpoint, Precision, gguf};
use crate::{EngineError, Result, decoder::Config, text::ChatTokenizer};

/// Opening reads headers only, and refuses what is truncated or unsupported.
pub struct ModelFiles {
    pub config: Config,
    pub checkpoint: Checkpoint,
    metadata: Option<gguf::Metadata>,
}

impl ModelFiles {
    pub fn open(path: &Path) -> Result<Self> {
        let files = if path.is_dir() {
            if !path.join("config.json").exists() {
                return Err(EngineError::unsupported(path, "the folder has no config.json"));
            }
            let config = Config::from_transformers(&path.join("config.json"))?;
            Self { config, checkpoint: Checkpoint::open_folder(path)?, metadata: None }
        } else {
            let (checkpoint, metadata) = gguf::open(path)?;
            Self { config: Config::from_gguf(&metadata, &checkpoint)?, checkpoint, metadata: Some(metadata) }
        };
        files.config.check(&files.checkpoint)?;
        Ok(files)
    }

    /// A GGUF file runs as it is; safetensors are quantised.
    pub fn default_precision(&self) -> Precision {
        match self.metadata {
            Some(_) => Precision::Original,
            None => Precision::for_size(self.checkpoint.parameters()),
        }
    }

    pub fn weight_bytes(&self, precision: Precision) -> u64 {
        self.checkpoint.bytes_at(precision, self.config.layers)
    }

    pub fn tokenizer(&self) -> Result<ChatTokenizer> {
        match &self.metadata {
            Some(metadata) => ChatTokenizer::from_metadata(metadata),
            None => ChatTokenizer::from_folder(&self.checkpoint.path),
        }
    }
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = std::fs::read(path).map_err(EngineError::file(path))?;
    serde_json::from_slice(&bytes).map_err(|error| EngineError::damaged(path, error))
}
