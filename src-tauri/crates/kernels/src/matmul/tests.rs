use candle_core::{
    Device, Tensor,
    quantized::{
        GgmlDType::{self, *},
        QTensor,
    },
};

use super::*;
use crate::test_values;

const ALL: [GgmlDType; 13] = [F32, F16, BF16, Q8_0, Q4_0, Q4_1, Q5_0, Q5_1, Q2K, Q3K, Q4K, Q5K, Q6K];

/// Checks the packed rows against Candle's reading of the same bytes, the product against exact
/// arithmetic, and that the kernel, its twin and single tokens all give the same bits.
fn check(dtype: GgmlDType, weights: &[f32], input: &[f32], columns: usize) {
    let rows = weights.len() / columns;
    let stored =
        QTensor::quantize(&Tensor::from_slice(weights, (rows, columns), &Device::Cpu).unwrap(), dtype)
            .unwrap();
    let matrix = Matrix::pack(dtype, rows, columns, &stored.data().unwrap()).unwrap();
    let exact: Vec<f32> = stored.dequantize(&Device::Cpu).unwrap().flatten_all().unwrap().to_vec1().unwrap();
    for (row, expected) in exact.chunks(columns).enumerate() {
        assert!(matrix.row(row).zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{dtype:?} row {row}");
    }
    let product = matrix.multiply(input, Isa::best());
    assert_eq!(product, matrix.multiply(input, Isa::PLAIN), "{dtype:?} twin");
    assert_eq!(product, matrix.multiply(input, Isa { vnni: false, ..Isa::best() }), "{dtype:?} without VNNI");
    let tolerance =
        if matches!(dtype, F32 | F16 | BF16 | Q8_0) { 5e-4 } else { 8e-3 } * (columns as f64).sqrt();
    for (token, product) in input.chunks(columns).zip(product.chunks(matrix.rows())) {
        assert_eq!(product, matrix.multiply(token, Isa::best()), "{dtype:?} alone");
        for (row, value) in exact.chunks(columns).zip(product) {
            let expected: f64 = row.iter().zip(token).map(|(a, b)| f64::from(*a) * f64::from(*b)).sum();
            assert!((f64::from(*value) - expected).abs() < tolerance, "{dtype:?}: {value} for {expected}");
        }
    }
}

#[test]
fn every_format_multiplies_rightly_at_every_tile_size() {
    for dtype in ALL {
        for tokens in 1..=15 {
            check(dtype, &test_values(37 * 512, 1), &test_values(tokens * 512, 2), 512);
        }
    }
}

#[test]
fn the_largest_codes_do_not_overflow() {
    let rows = [[1.0; 256], [-1.0; 256], std::array::from_fn(|i| if i % 16 == 0 { -1.0 } else { 1.0 })];
    for dtype in ALL {
        check(dtype, rows.as_flattened(), [[1.0; 256], [-1.0; 256], [0.0; 256], rows[2]].as_flattened(), 256);
    }
}

#[test]
fn floats_take_any_width() {
    check(F16, &test_values(5 * 41, 3), &test_values(3 * 41, 4), 41);
}
