//! The portable twin of the tiled attention kernels.

use half::{f16, slice::HalfFloatSliceExt};

use crate::PAGE_TOKENS;

/// Fills `scores`, a row for each query, with its dot product with every key.
pub fn score(pages: &[&[f16]], queries: &[f32], size: usize, scores: &mut [f32]) {
    for (index, page) in pages.iter().enumerate() {
        let keys = page.to_f32_vec();
        for (query, scores) in
            queries.chunks_exact(size).zip(scores.chunks_exact_mut(pages.len() * PAGE_TOKENS))
        {
            let scores = &mut scores[index * PAGE_TOKENS..][..PAGE_TOKENS];
            scores.fill(0.0);
            add_weighted_rows(&keys, query, scores);
        }
    }
}

/// Adds to `mixed`, a row for each query, the values times that query's weights.
pub fn mix(pages: &[&[f16]], weights: &[f32], size: usize, mixed: &mut [f32]) {
    for (index, page) in pages.iter().enumerate() {
        let values = page.to_f32_vec();
        for (weights, mixed) in
            weights.chunks_exact(pages.len() * PAGE_TOKENS).zip(mixed.chunks_exact_mut(size))
        {
            add_weighted_rows(&values, &weights[index * PAGE_TOKENS..], mixed);
        }
    }
}

fn add_weighted_rows(rows: &[f32], weights: &[f32], sums: &mut [f32]) {
    for (row, weight) in rows.chunks_exact(sums.len()).zip(weights) {
        for (sum, value) in sums.iter_mut().zip(row) {
            *sum = value.mul_add(*weight, *sum);
        }
    }
}
