//! Attention's two products for up to four queries, as described in [`super::plain`]. They need what [`crate::Isa`]
//! detects.

#![expect(clippy::needless_range_loop, reason = "the indices unroll into registers")]

use half::f16;

use crate::{
    PAGE_TOKENS,
    sixteen::{Sixteen, add_scaled, from_f16, prefetch},
};

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,fma,f16c"))]
pub unsafe fn score(pages: &[&[f16]], queries: &[f32], size: usize, scores: &mut [f32]) {
    scores.fill(0.0);
    for (index, page) in pages.iter().enumerate() {
        let product = Product {
            rows: size,
            row_stride: PAGE_TOKENS,
            weight_stride: size,
            sum_stride: pages.len() * PAGE_TOKENS,
        };
        let next = pages.get(index + 1).unwrap_or(page);
        product.add(queries.len() / size, page, next, queries, &mut scores[index * PAGE_TOKENS..]);
    }
}

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,fma,f16c"))]
pub unsafe fn mix(pages: &[&[f16]], weights: &[f32], size: usize, mixed: &mut [f32]) {
    let queries = mixed.len() / size;
    for (index, page) in pages.iter().enumerate() {
        let product = Product {
            rows: PAGE_TOKENS,
            row_stride: size,
            weight_stride: pages.len() * PAGE_TOKENS,
            sum_stride: size,
        };
        let next = pages.get(index + 1).unwrap_or(page);
        for first in (0..size).step_by(16) {
            let ahead = &next[first * PAGE_TOKENS..];
            product.add(queries, &page[first..], ahead, &weights[index * PAGE_TOKENS..], &mut mixed[first..]);
        }
    }
}

/// For each query, adds 16 columns of each row, times the query's weight for that row, to 16 sums.
struct Product {
    rows: usize,
    row_stride: usize,
    weight_stride: usize,
    sum_stride: usize,
}

impl Product {
    /// Meanwhile fetches as many bytes from `ahead`, since the hardware cannot guess the next page.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,fma,f16c"))]
    fn add(&self, queries: usize, rows: &[f16], ahead: &[f16], weights: &[f32], sums: &mut [f32]) {
        match queries {
            1 => self.add_tile::<1>(rows, ahead, weights, sums),
            2 => self.add_tile::<2>(rows, ahead, weights, sums),
            3 => self.add_tile::<3>(rows, ahead, weights, sums),
            _ => self.add_tile::<4>(rows, ahead, weights, sums),
        }
    }

    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,fma,f16c"))]
    fn add_tile<const QUERIES: usize>(&self, rows: &[f16], ahead: &[f16], weights: &[f32], sums: &mut [f32]) {
        assert!(rows.len() >= (self.rows - 1) * self.row_stride + 16);
        assert!(weights.len() >= (QUERIES - 1) * self.weight_stride + self.rows);
        assert!(sums.len() >= (QUERIES - 1) * self.sum_stride + 16);
        let sums = sums.as_mut_ptr();
        // SAFETY: the assertions cover the last index into each slice, and a prefetch never faults.
        unsafe {
            let sums_of = |query: usize| sums.add(query * self.sum_stride).cast::<Sixteen>();
            let mut totals: [Sixteen; QUERIES] = std::array::from_fn(|query| sums_of(query).read_unaligned());
            for row in 0..self.rows {
                prefetch(ahead.as_ptr().wrapping_add(16 * row).cast());
                let values = from_f16(rows.as_ptr().add(row * self.row_stride).cast());
                for query in 0..QUERIES {
                    add_scaled(
                        &mut totals[query],
                        values,
                        *weights.get_unchecked(query * self.weight_stride + row),
                    );
                }
            }
            for query in 0..QUERIES {
                sums_of(query).write_unaligned(totals[query]);
            }
        }
    }
}
