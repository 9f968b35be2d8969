//! A weight matrix for Candle's own operations, in no more memory than its file takes.

use candle_core::{
    DType, Device, Module, Result, Tensor,
    quantized::{GgmlDType, QMatMul},
};

use super::RawTensor;

pub enum DeviceMatrix {
    Quantised(QMatMul),
    /// `QMatMul` would widen these to `f32`.
    Floats(Tensor),
}

impl DeviceMatrix {
    pub fn new(tensor: &RawTensor, device: &Device) -> crate::Result<Self> {
        let dtype = match tensor.dtype {
            GgmlDType::F32 => DType::F32,
            GgmlDType::F16 => DType::F16,
            GgmlDType::BF16 => DType::BF16,
            _ => return Ok(Self::Quantised(QMatMul::QTensor(tensor.to_qtensor(device)?.into()))),
        };
        let floats = Tensor::from_raw_buffer(&tensor.bytes, dtype, &[tensor.rows, tensor.columns], device)?;
        // Candle claims `bf16` for every GPU, but has its kernels only from NVIDIA's Ampere on.
        let works =
            || Tensor::zeros(1, DType::U32, device).and_then(|first| floats.index_select(&first, 0)).is_ok();
        let lacks_type = dtype == DType::BF16 && !(device.supports_bf16() && works());
        Ok(Self::Floats(if lacks_type { floats.to_dtype(DType::F16)? } else { floats }))
    }

    /// `input` times the transpose of this matrix. Both it and the result are `f32`.
    pub fn multiply(&self, input: &Tensor) -> Result<Tensor> {
        match self {
            Self::Quantised(matrix) => matrix.forward(input),
            Self::Floats(matrix) => {
                input.to_dtype(matrix.dtype())?.matmul(&matrix.t()?)?.to_dtype(DType::F32)
            }
        }
    }

    pub fn rows(&self, indices: &Tensor) -> Result<Tensor> {
        match self {
            Self::Quantised(matrix) => matrix.embedding(indices)?.to_dtype(DType::F32),
            Self::Floats(matrix) => matrix.index_select(indices, 0)?.to_dtype(DType::F32),
        }
    }
}

#[test]
fn sixteen_bits_stay_sixteen_bits() {
    for dtype in [GgmlDType::F16, GgmlDType::BF16] {
        let stored = RawTensor::from_floats(&[1.0, 2.0, -0.5, 4.0], 2, dtype).unwrap();
        let matrix = DeviceMatrix::new(&stored, &Device::Cpu).unwrap();
        assert!(matches!(&matrix, DeviceMatrix::Floats(floats) if floats.dtype().size_in_bytes() == 2));
        let product = matrix.multiply(&Tensor::new(&[[2.0_f32, 1.0]], &Device::Cpu).unwrap()).unwrap();
        assert_eq!(product.to_vec2::<f32>().unwrap(), [[4.0, 3.0]]);
    }
}
