use std::{borrow::Cow, sync::OnceLock};

use candle_core::{
    Device, Tensor,
    quantized::{GgmlDType, QStorage, QTensor},
};
use kith_kernels as kernels;
use kith_kernels::Matrix;

use super::bytes::Bytes;
use crate::{EngineError, Result};

/// A matrix as its file holds it.
pub struct RawTensor {
    pub dtype: GgmlDType,
    pub rows: usize,
    pub columns: usize,
    pub bytes: Bytes,
}

impl RawTensor {
    pub fn from_floats(values: &[f32], columns: usize, dtype: GgmlDType) -> Result<Self> {
        let rows = values.len() / columns;
        let tensor = Tensor::from_slice(values, (rows, columns), &Device::Cpu)?;
        Ok(Self {
            dtype,
            rows,
            columns,
            bytes: Bytes::Owned(QTensor::quantize(&tensor, dtype)?.data()?.into_owned()),
        })
    }

    pub fn row_bytes(&self) -> usize {
        self.columns / self.dtype.block_size() * self.dtype.type_size()
    }

    /// For the CPU's kernels.
    pub fn packed(&self) -> Result<Matrix> {
        Matrix::pack(self.dtype, self.rows, self.columns, &self.bytes)
            .map_err(|error| EngineError::Compute(error.to_string()))
    }

    pub fn floats(&self) -> Result<Vec<f32>> {
        Ok(self.to_qtensor(&Device::Cpu)?.dequantize(&Device::Cpu)?.flatten_all()?.to_vec1()?)
    }

    pub fn to_qtensor(&self, device: &Device) -> Result<QTensor> {
        // Candle wants them aligned, which a file does not promise.
        let aligned = self.bytes.to_vec();
        let storage = QStorage::from_data(Cow::Borrowed(&aligned), device, self.dtype)?;
        Ok(QTensor::new(storage, (self.rows, self.columns))?)
    }

    /// Blocks run along rows, so quantised weights are quantised anew. Eight bits keep nearly all that they held.
    pub fn transposed(&self) -> Result<Self> {
        let dtype = match self.dtype.block_size() {
            1 => self.dtype,
            _ if self.rows.is_multiple_of(32) => GgmlDType::Q8_0,
            _ => GgmlDType::F16,
        };
        let mut turned =
            Self { dtype, rows: self.columns, columns: self.rows, bytes: Bytes::Owned(Vec::new()) };
        let floats = self.floats()?;
        turned.fill(|first, count| {
            let mut values = vec![0.0; count * self.rows];
            for (index, row) in floats.chunks_exact(self.columns).enumerate() {
                let places = values[index..].iter_mut().step_by(self.rows);
                places.zip(&row[first..]).for_each(|(place, value)| *place = *value);
            }
            Ok(values)
        })?;
        Ok(turned)
    }

    /// Takes its bytes from `floats`, which is asked on all threads for so many rows from a first.
    pub(super) fn fill(&mut self, floats: impl Fn(usize, usize) -> Result<Vec<f32>> + Sync) -> Result<()> {
        const ROWS_PER_TASK: usize = 16;
        let (row_bytes, columns, dtype, failure) =
            (self.row_bytes(), self.columns, self.dtype, OnceLock::new());
        let mut bytes = vec![0; self.rows * row_bytes];
        kernels::for_each_chunk(&mut bytes, ROWS_PER_TASK * row_bytes, |task, out| {
            let floats = floats(task * ROWS_PER_TASK, out.len() / row_bytes);
            match floats.and_then(|floats| Self::from_floats(&floats, columns, dtype)) {
                Ok(part) => out.copy_from_slice(&part.bytes),
                Err(error) => drop(failure.set(error)),
            }
        });
        self.bytes = Bytes::Owned(bytes);
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// llama.cpp's converter interleaves the two halves of each head of a Llama's queries and keys.
    /// This puts them back, so that one form of rotary embedding serves every file.
    pub fn separate_head_halves(&mut self, head_size: usize) {
        let (row_bytes, mut bytes) = (self.row_bytes(), self.bytes.to_vec());
        for (head, source) in
            bytes.chunks_exact_mut(head_size * row_bytes).zip(self.bytes.chunks_exact(head_size * row_bytes))
        {
            for (row, source) in source.chunks_exact(row_bytes).enumerate() {
                head[(row % 2 * head_size / 2 + row / 2) * row_bytes..][..row_bytes].copy_from_slice(source);
            }
        }
        self.bytes = Bytes::Owned(bytes);
    }
}
