//! [`Format::Narrow`]: a vector of codes is unpacked once for a tile of tokens.

#![expect(clippy::needless_range_loop, reason = "the indices unroll into registers")]

use std::arch::x86_64::*;

use crate::matmul::{
    layout::{Format, NARROW, Narrow, Sums, UNIT_COLUMNS, in_plane},
    tiles::prefetch,
};

/// Each token has two vectors of sums, and there are 32 registers.
const TILE: usize = 12;

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
pub fn panel<const INDEX: usize>(panel: &[u8], records: &[u8], sums: &mut [Sums]) {
    let (block_bytes, record_bytes) =
        const { (Format::Narrow(INDEX).block_bytes(), Format::Narrow(INDEX).record_bytes()) };
    for (block, records) in
        panel.chunks_exact(block_bytes).zip(records.chunks_exact(sums.len() * record_bytes))
    {
        for (records, sums) in records.chunks(TILE * record_bytes).zip(sums.chunks_mut(TILE)) {
            macro_rules! tile_of {
                ($($tokens:literal)*) => {
                    match sums.len() {
                        $($tokens => tile::<INDEX, $tokens>(block, records, sums),)*
                        _ => tile::<INDEX, TILE>(block, records, sums),
                    }
                };
            }
            tile_of!(1 2 3 4 5 6 7 8 9 10 11);
        }
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn tile<const INDEX: usize, const TOKENS: usize>(block: &[u8], records: &[u8], sums: &mut [Sums]) {
    let (narrow, format) = const { (NARROW[INDEX], Format::Narrow(INDEX)) };
    let record_bytes = const { Format::Narrow(INDEX).record_bytes() };
    let (block, records, sums) =
        (&block[..format.block_bytes()], &records[..TOKENS * record_bytes], &mut sums[..TOKENS]);
    let word = |token: usize, offset: usize| {
        _mm512_set1_epi32(bytemuck::pod_read_unaligned(&records[token * record_bytes + offset..][..4]))
    };
    let mut add_scaled = |totals: [__m512i; TOKENS], factors_at: usize, subtracts: bool| {
        let factors = _mm512_cvtph_ps(bytemuck::pod_read_unaligned(&block[factors_at..][..32]));
        for token in 0..TOKENS {
            let factor = _mm512_mul_ps(factors, _mm512_castsi512_ps(word(token, record_bytes - 4)));
            let (total, at) = (_mm512_cvtepi32_ps(totals[token]), sums[token].as_mut_ptr());
            // SAFETY: a token's sums are 16 floats.
            unsafe {
                let sum = _mm512_loadu_ps(at);
                _mm512_storeu_ps(
                    at,
                    if subtracts {
                        _mm512_fnmadd_ps(total, factor, sum)
                    } else {
                        _mm512_fmadd_ps(total, factor, sum)
                    },
                );
            }
        }
    };

    for line in 0..narrow.unit_at(0).div_ceil(64) {
        prefetch(block[64 * line..].as_ptr());
    }
    let mut totals = [_mm512_setzero_si512(); TOKENS];
    for group in 0..narrow.groups() {
        let mut partial = [_mm512_setzero_si512(); TOKENS];
        if !narrow.has_minimums() {
            for token in 0..TOKENS {
                partial[token] =
                    _mm512_madd_epi16(_mm512_set1_epi16(1), word(token, narrow.columns + 4 * group));
            }
        }
        for step in 0..narrow.group / 4 {
            let column = group * narrow.group + 4 * step;
            let unit =
                &block[narrow.unit_at(column / UNIT_COLUMNS)..][..32 * (narrow.low_bits + narrow.high_bits)];
            if step % 4 * 64 < unit.len() {
                prefetch(unit[step % 4 * 64..].as_ptr());
            }
            let mut codes = plane(unit, step % 4, narrow.low_bits, 0);
            if narrow.high_bits > 0 {
                let high = plane(&unit[32 * narrow.low_bits..], step % 4, narrow.high_bits, narrow.low_bits);
                codes = _mm512_or_si512(codes, high);
            }
            for token in 0..TOKENS {
                partial[token] = _mm512_dpbusd_epi32(partial[token], codes, word(token, column));
            }
        }
        let scales = match narrow.groups() {
            1 => _mm512_set1_epi32(1),
            _ => {
                _mm512_cvtepi8_epi32(bytemuck::pod_read_unaligned(&block[narrow.scale_at(group, 0)..][..16]))
            }
        };
        for token in 0..TOKENS {
            totals[token] = _mm512_add_epi32(totals[token], _mm512_mullo_epi32(partial[token], scales));
        }
    }
    add_scaled(totals, 0, false);

    if narrow.has_minimums() {
        let mut totals = [_mm512_setzero_si512(); TOKENS];
        for pair in 0..narrow.groups().div_ceil(2) {
            let minimums = match narrow.groups() {
                1 => _mm512_set1_epi32(1),
                _ => _mm512_cvtepu8_epi16(bytemuck::pod_read_unaligned(
                    &block[narrow.minimum_at(2 * pair, 0)..][..32],
                )),
            };
            for token in 0..TOKENS {
                totals[token] =
                    _mm512_dpwssd_epi32(totals[token], minimums, word(token, narrow.columns + 4 * pair));
            }
        }
        add_scaled(totals, Narrow::DMIN_AT, true);
    }
}

/// The `bits` that a plane holds of four columns of all 16 rows, in each byte from the bit `to` up. The two halves of
/// the rows share their bytes.
#[inline]
#[target_feature(enable = "avx512f")]
fn plane(plane: &[u8], step: usize, bits: usize, to: usize) -> __m512i {
    let (offset, shift) = in_plane(2 * step, bits);
    let both = _mm512_broadcast_i64x4(bytemuck::pod_read_unaligned(&plane[offset..][..32]));
    let [first, second] = [shift, shift + bits].map(|from| _mm512_set1_epi32(to as i32 - from as i32));
    let turned = _mm512_rolv_epi32(both, _mm512_mask_blend_epi32(0xff00, first, second));
    _mm512_and_si512(turned, _mm512_set1_epi8((((1 << bits) - 1) << to) as i8))
}
