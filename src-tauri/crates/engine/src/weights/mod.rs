//! A model's files: what tensors they hold, checked before any is read.

mod bytes;
pub(crate) mod gguf;
mod on_device;
mod quantize;
mod raw;
mod safetensors;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use bytes::Bytes;
use candle_core::quantized::GgmlDType;
pub use on_device::DeviceMatrix;
pub use quantize::Precision;
pub use raw::RawTensor;

use crate::{EngineError, Result};

/// The tensors of one model, under their names in transformers.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    /// The folder or file that messages name.
    pub path: PathBuf,
    entries: BTreeMap<String, Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    file: PathBuf,
    offset: u64,
    dtype: GgmlDType,
    /// A vector has one row.
    rows: usize,
    columns: usize,
}

impl Checkpoint {
    pub fn has(&self, name: &str) -> bool {
        self.entries.contains_key(name)
    }

    pub fn shape(&self, name: &str) -> Result<(usize, usize)> {
        self.entry(name).map(|entry| (entry.rows, entry.columns))
    }

    pub fn without(&self, name: &str) -> Self {
        let mut rest = self.clone();
        rest.entries.remove(name);
        rest
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    pub(crate) fn files(&self) -> BTreeSet<PathBuf> {
        self.entries.values().map(|entry| entry.file.clone()).collect()
    }

    pub fn bytes(&self) -> u64 {
        self.entries.values().map(|entry| entry.bytes_as(entry.dtype)).fold(0, u64::saturating_add)
    }

    pub fn parameters(&self) -> u64 {
        self.entries.values().map(|entry| entry.rows as u64 * entry.columns as u64).sum()
    }

    /// The type that holds most of the weights.
    pub fn main_type(&self) -> String {
        let share = |dtype| {
            self.entries
                .values()
                .filter(|entry| entry.dtype == dtype)
                .map(|entry| entry.rows * entry.columns)
                .sum::<usize>()
        };
        let dtype = self.entries.values().map(|entry| entry.dtype).max_by_key(|dtype| share(*dtype));
        dtype.map(|dtype| format!("{dtype:?}").replace('K', "_K")).unwrap_or_default()
    }

    pub fn read(&self, name: &str) -> Result<RawTensor> {
        let entry = self.entry(name)?;
        let bytes = Bytes::map(&entry.file, entry.offset, entry.bytes_as(entry.dtype) as usize)
            .map_err(EngineError::file(&entry.file))?;
        Ok(RawTensor { dtype: entry.dtype, rows: entry.rows, columns: entry.columns, bytes })
    }

    /// Some rows of a matrix, in the order given.
    pub fn read_rows(&self, name: &str, rows: &[u32]) -> Result<RawTensor> {
        let entry = self.entry(name)?;
        let row_bytes = entry.bytes_as(entry.dtype) / entry.rows as u64;
        let mut bytes = vec![0; rows.len() * row_bytes as usize];
        for (&row, bytes) in rows.iter().zip(bytes.chunks_exact_mut(row_bytes as usize)) {
            if row as usize >= entry.rows {
                return Err(EngineError::damaged(&self.path, format!("tensor {name} has no row {row}")));
            }
            let part = Entry { offset: entry.offset + u64::from(row) * row_bytes, ..entry.clone() };
            part.read_into(bytes).map_err(EngineError::file(&entry.file))?;
        }
        Ok(RawTensor {
            dtype: entry.dtype,
            rows: rows.len(),
            columns: entry.columns,
            bytes: Bytes::Owned(bytes),
        })
    }

    fn entry(&self, name: &str) -> Result<&Entry> {
        self.entries
            .get(name)
            .ok_or_else(|| EngineError::damaged(&self.path, format!("it has no tensor {name}")))
    }
}

impl Entry {
    /// Refuses a tensor that is empty, has a broken shape, or reaches past the end of its file.
    fn new(name: &str, file: &Path, offset: u64, dtype: GgmlDType, shape: &[usize]) -> Result<Self> {
        let (&columns, outer) = shape.split_last().unwrap_or((&1, &[]));
        let rows = outer.iter().try_fold(1_usize, |rows, size| rows.checked_mul(*size)).unwrap_or(0);
        let count = rows.checked_mul(columns).filter(|count| (1..1 << 40).contains(&(*count as u64)));
        if count.is_none() || !columns.is_multiple_of(dtype.block_size()) {
            return Err(EngineError::damaged(
                file,
                format!("tensor {name} has the impossible shape {shape:?}"),
            ));
        }
        let entry = Self { file: file.to_owned(), offset, dtype, rows, columns };
        let end = offset.saturating_add(entry.bytes_as(dtype));
        let length = file.metadata().map_err(EngineError::file(file))?.len();
        if end > length {
            return Err(EngineError::damaged(
                file,
                format!("it is truncated, with {length} bytes of at least {end}"),
            ));
        }
        Ok(entry)
    }

    fn read_into(&self, bytes: &mut [u8]) -> std::io::Result<()> {
        let mut file = File::open(&self.file)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read_exact(bytes)
    }

    fn bytes_as(&self, dtype: GgmlDType) -> u64 {
        self.rows as u64 * (self.columns / dtype.block_size() * dtype.type_size()) as u64
    }
}
