//! Quantises a checkpoint once and keeps the result.

use std::{
    fs,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use candle_core::{
    Device,
    quantized::{GgmlDType, gguf_file},
};
use sha2::{Digest, Sha256};

use super::{Checkpoint, Entry, RawTensor, bytes::Bytes, gguf};
use crate::{EngineError, OnProgress, Result, checksum};

/// Part of each cached file's name. Raise it when the same source would quantise differently.
const RECIPE: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Original,
    Q8,
    Q6K,
    /// llama.cpp's Q4_K_M mix: Q4_K, with Q6_K for the tensors that suffer most.
    Q4KM,
}

impl Precision {
    /// Four bits cost a small model too much of the little that it knows.
    pub fn for_size(parameters: u64) -> Self {
        if parameters < 1_000_000_000 { Self::Q8 } else { Self::Q4KM }
    }

    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Original => None,
            Self::Q8 => Some("Q8_0"),
            Self::Q6K => Some("Q6_K"),
            Self::Q4KM => Some("Q4_K_M"),
        }
    }

    fn dtype(self, name: &str, entry: &Entry, layers: usize) -> GgmlDType {
        if self == Self::Original || entry.rows == 1 || !entry.columns.is_multiple_of(32) {
            return entry.dtype;
        }
        if self == Self::Q8 || !entry.columns.is_multiple_of(256) {
            return GgmlDType::Q8_0;
        }
        let sensitive = match name.split('.').nth(2).and_then(|layer| layer.parse::<usize>().ok()) {
            Some(layer) => {
                let chosen = layer < layers / 8 || layer >= 7 * layers / 8 || (layer - layers / 8) % 3 == 2;
                chosen && (name.contains("v_proj") || name.contains("down_proj"))
            }
            None => true,
        };
        if sensitive || self == Self::Q6K { GgmlDType::Q6K } else { GgmlDType::Q4K }
    }
}

impl Checkpoint {
    pub fn bytes_at(&self, precision: Precision, layers: usize) -> u64 {
        self.entries.iter().map(|(name, entry)| entry.bytes_as(precision.dtype(name, entry, layers))).sum()
    }

    /// The checkpoint at `precision`, from `cache` if it is there and sound.
    pub fn quantized(
        &self,
        precision: Precision,
        layers: usize,
        cache: &Path,
        on_progress: OnProgress,
    ) -> Result<Self> {
        let path = self.cached_path(precision, cache);
        let wanted = self
            .entries
            .iter()
            .map(|(name, entry)| (name, precision.dtype(name, entry, layers), entry.rows, entry.columns));
        if checksum::is_sealed(&path)
            && let Ok((cached, _)) = gguf::open(&path)
            && cached
                .entries
                .iter()
                .map(|(name, entry)| (name, entry.dtype, entry.rows, entry.columns))
                .eq(wanted)
        {
            return Ok(cached);
        }
        checksum::check_downloads(self.files(), cache)?;
        fs::create_dir_all(cache).map_err(EngineError::file(cache))?;
        let (mut tensors, mut done) = (Vec::new(), 0);
        for (name, entry) in &self.entries {
            if !on_progress(done, self.bytes()) {
                return Err(EngineError::Cancelled);
            }
            let converted = convert(self.read(name)?, precision.dtype(name, entry, layers))?;
            tensors.push((name.as_str(), converted.to_qtensor(&Device::Cpu)?));
            done += entry.bytes_as(entry.dtype);
        }
        let file = tempfile::NamedTempFile::new_in(cache).map_err(EngineError::file(cache))?;
        let mut writer = BufWriter::new(file.as_file());
        let tensors: Vec<_> = tensors.iter().map(|(name, tensor)| (*name, tensor)).collect();
        gguf_file::write(&mut writer, &[], &tensors)
            .map_err(|error| std::io::Error::other(crate::error::first_line(error)))
            .and_then(|()| writer.flush())
            .and_then(|()| checksum::seal(file.as_file()))
            .and_then(|()| file.as_file().sync_all())
            .map_err(EngineError::file(&path))?;
        drop(writer);
        file.persist(&path).map_err(|error| EngineError::file(&path)(error.error))?;
        Ok(gguf::open(&path)?.0)
    }

    /// Named after the source files' places, sizes and times, so that a changed source is quantised anew.
    pub fn cached_path(&self, precision: Precision, cache: &Path) -> PathBuf {
        let mut digest = Sha256::new();
        for file in self.files() {
            let stamp = file.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
            digest.update(format!("{RECIPE} {:?} {stamp:?}", file.canonicalize().ok()));
        }
        cache.join(format!("{:.16x}-{}.gguf", digest.finalize(), precision.name().unwrap_or("original")))
    }
}

fn convert(source: RawTensor, dtype: GgmlDType) -> Result<RawTensor> {
    if source.dtype == dtype {
        return Ok(source);
    }
    let (mut target, row_bytes) =
        (RawTensor { dtype, bytes: Bytes::Owned(Vec::new()), ..source }, source.row_bytes());
    target.fill(|first, rows| {
        RawTensor {
            rows,
            bytes: Bytes::Owned(source.bytes[first * row_bytes..][..rows * row_bytes].to_vec()),
            ..source
        }
        .floats()
    })?;
    Ok(target)
}
