use std::borrow::Cow;

use candle_core::{
    Device, Tensor,
    quantized::{GgmlDType, QStorage, QTensor},
};

use crate::Result;

/// A matrix as its file holds it.
pub struct RawTensor {
    pub dtype: GgmlDType,
    pub rows: usize,
    pub columns: usize,
    pub bytes: Vec<u8>,
}

impl RawTensor {
    pub fn from_floats(values: &[f32], columns: usize, dtype: GgmlDType) -> Result<Self> {
        let rows = values.len() / columns;
        let tensor = Tensor::from_slice(values, (rows, columns), &Device::Cpu)?;
        Ok(Self { dtype, rows, columns, bytes: QTensor::quantize(&tensor, dtype)?.data()?.into_owned() })
    }

    pub fn row_bytes(&self) -> usize {
        self.columns / self.dtype.block_size() * self.dtype.type_size()
    }

    pub fn floats(&self) -> Result<Vec<f32>> {
        Ok(self.to_qtensor(&Device::Cpu)?.dequantize(&Device::Cpu)?.flatten_all()?.to_vec1()?)
    }

    pub fn to_qtensor(&self, device: &Device) -> Result<QTensor> {
        let storage = QStorage::from_data(Cow::Borrowed(&self.bytes), device, self.dtype)?;
        Ok(QTensor::new(storage, (self.rows, self.columns))?)
    }

    /// llama.cpp's converter interleaves the two halves of each head of a Llama's queries and keys.
    /// This puts them back, so that one form of rotary embedding serves every file.
    pub fn separate_head_halves(&mut self, head_size: usize) {
        let row_bytes = self.row_bytes();
        for head in self.bytes.chunks_exact_mut(head_size * row_bytes) {
            for (row, bytes) in head.to_vec().chunks_exact(row_bytes).enumerate() {
                head[(row % 2 * head_size / 2 + row / 2) * row_bytes..][..row_bytes].copy_from_slice(bytes);
            }
        }
    }
}
