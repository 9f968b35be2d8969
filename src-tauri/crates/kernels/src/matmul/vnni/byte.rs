//! [`Format::Byte`]: a whole block stays in registers while the tokens pass.

use std::arch::x86_64::*;

use crate::matmul::{
    layout::{Format, Sums, WIDE_COLUMNS, byte_at},
    tiles::prefetch,
};

const RECORD_BYTES: usize = Format::Byte.record_bytes();

/// A vector for each two columns, and the rows' scales.
type Block = ([__m512i; WIDE_COLUMNS / 2], __m512);

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub fn panel(panel: &[u8], records: &[u8], sums: &mut [Sums]) {
    let (blocks, _) = panel.as_chunks::<{ Format::Byte.block_bytes() }>();
    for (block, records) in blocks.iter().zip(records.as_chunks().0.chunks_exact(sums.len())) {
        let block = unpack(block);
        let (records, sums) = tiles::<8>(&block, records, sums);
        let (records, sums) = tiles::<4>(&block, records, sums);
        tiles::<1>(&block, records, sums);
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn unpack(block: &[u8; Format::Byte.block_bytes()]) -> Block {
    let mut weights = [_mm512_setzero_si512(); WIDE_COLUMNS / 2];
    for (step, pairs) in weights.as_chunks_mut().0.iter_mut().enumerate() {
        let bytes = &block[byte_at(0, 4 * step)..][..64];
        prefetch(bytes.as_ptr());
        // SAFETY: those are 64 bytes.
        let codes = unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) };
        *pairs = [_mm512_slli_epi16::<8>(codes), _mm512_and_si512(codes, _mm512_set1_epi16(-256))];
    }
    (weights, _mm512_cvtph_ps(bytemuck::pod_read_unaligned(&block[..32])))
}

/// Adds the block's products for as many whole tiles as there are, and returns the tokens that are left.
#[inline]
#[target_feature(enable = "avx512f,avx512vnni")]
fn tiles<'a, const TOKENS: usize>(
    (weights, factors): &Block,
    records: &'a [[u8; RECORD_BYTES]],
    sums: &'a mut [Sums],
) -> (&'a [[u8; RECORD_BYTES]], &'a mut [Sums]) {
    let ((tiles, other_records), (sums, other_sums)) =
        (records.as_chunks::<TOKENS>(), sums.as_chunks_mut::<TOKENS>());
    for (records, sums) in tiles.iter().zip(sums) {
        let word = |token: usize, index: usize| i32::from_le_bytes(records[token].as_chunks().0[index]);
        let mut totals = [_mm512_setzero_si512(); TOKENS];
        for (pair, weights) in weights.iter().enumerate() {
            for (token, total) in totals.iter_mut().enumerate() {
                *total = add_products(*total, *weights, _mm512_set1_epi32(word(token, pair)));
            }
        }
        for (token, (total, sums)) in totals.into_iter().zip(sums).enumerate() {
            let scale = _mm512_castsi512_ps(_mm512_set1_epi32(word(token, WIDE_COLUMNS / 2)));
            let (total, factor) = (_mm512_cvtepi32_ps(total), _mm512_mul_ps(*factors, scale));
            // SAFETY: a token's sums are 16 floats.
            unsafe {
                _mm512_storeu_ps(
                    sums.as_mut_ptr(),
                    _mm512_fmadd_ps(total, factor, _mm512_loadu_ps(sums.as_ptr())),
                )
            };
        }
    }
    (other_records, other_sums)
}

/// The compiler would split the intrinsic in two, to shorten a chain that the other tokens already hide.
#[inline]
#[target_feature(enable = "avx512f,avx512vnni")]
fn add_products(mut total: __m512i, weights: __m512i, input: __m512i) -> __m512i {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        std::arch::asm!(
            "vpdpwssd {}, {}, {}",
            inout(zmm_reg) total, in(zmm_reg) weights, in(zmm_reg) input,
            options(pure, nomem, nostack, preserves_flags),
        )
    };
    total
}
