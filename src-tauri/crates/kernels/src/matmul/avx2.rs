//! The tiles for quantised weights with AVX2.

#![expect(clippy::needless_range_loop, reason = "the indices unroll into registers")]

use std::arch::x86_64::*;

use super::{
    layout::{Format, NARROW, Narrow, UNIT_COLUMNS, WIDE_COLUMNS, byte_at, in_plane},
    tiles::{FIRST, LATER, Pass, Tile, prefetch},
};

/// A vector for each half of a panel's rows.
type Halves = [__m256i; 2];

pub struct UnpackedBlock {
    /// For each four columns.
    codes: [Halves; 64],
    /// For each run.
    scales: [Halves; 16],
    /// For each pair of groups.
    minimums: [Halves; 8],
}

/// What `$unpack` gives, which the first pass leaves at `$place` for the later ones.
macro_rules! unpacked {
    ($place:expr, $unpack:expr) => {
        match PASS {
            LATER => $place,
            _ => {
                let halves = $unpack;
                if PASS == FIRST {
                    $place = halves;
                }
                halves
            }
        }
    };
}

/// A loop of up to eight steps, written out. The compiler would leave it rolled, with shifts that are not constants.
macro_rules! unrolled {
    ($step:ident < $count:expr, $body:block) => {
        unrolled!($step < $count, $body, 0 1 2 3 4 5 6 7)
    };
    ($step:ident < $count:expr, $body:block, $($value:literal)*) => {
        $({
            let $step: usize = $value;
            if $step < $count $body
        })*
    };
}

pub struct NarrowTile<const INDEX: usize>;

impl<const INDEX: usize> Tile for NarrowTile<INDEX> {
    const FORMAT: Format = Format::Narrow(INDEX);
    type Unpacked = UnpackedBlock;

    /// Products are summed in 16 bits for a whole run, so that widening and scaling cost one
    /// multiplication in nine. Starting from the centre's correction, they wrap and still end up exact.
    #[inline(always)]
    unsafe fn add<const TOKENS: usize, const PASS: Pass>(
        block: *const u8,
        kept: *mut UnpackedBlock,
        records: *const u8,
        sums: *mut f32,
    ) {
        let (narrow, record_bytes) = const { (NARROW[INDEX], Self::FORMAT.record_bytes()) };
        // SAFETY: every offset comes from the layout of a block or a record.
        unsafe {
            let word = |token: usize, offset: usize| broadcast(records.add(token * record_bytes + offset));
            let mut totals = [[_mm256_setzero_si256(); 2]; TOKENS];
            for run in 0..narrow.columns / narrow.run() {
                let mut partial = [[_mm256_setzero_si256(); 2]; TOKENS];
                if !narrow.has_minimums() {
                    for token in 0..TOKENS {
                        partial[token] = [word(token, narrow.columns + 4 * run); 2];
                    }
                }
                unrolled!(step < narrow.run() / 4, {
                    let column = run * narrow.run() + 4 * step;
                    let unit = block.add(narrow.unit_at(column / UNIT_COLUMNS));
                    if PASS != LATER && step % 4 * 64 < 32 * (narrow.low_bits + narrow.high_bits) {
                        prefetch(unit.wrapping_add(step % 4 * 64));
                    }
                    let codes = unpacked!(
                        (*kept).codes[column / 4],
                        [codes(narrow, unit, step % 4 * 2), codes(narrow, unit, step % 4 * 2 + 1)]
                    );
                    for token in 0..TOKENS {
                        let input = word(token, column);
                        for half in 0..2 {
                            let products = _mm256_maddubs_epi16(codes[half], input);
                            partial[token][half] = settle(_mm256_add_epi16(partial[token][half], products));
                        }
                    }
                });
                let scales =
                    unpacked!((*kept).scales[run], scales(narrow, block, run * narrow.run() / narrow.group));
                for token in 0..TOKENS {
                    for half in 0..2 {
                        let scaled = _mm256_madd_epi16(partial[token][half], scales[half]);
                        totals[token][half] = _mm256_add_epi32(totals[token][half], scaled);
                    }
                }
            }
            accumulate::<TOKENS, false>(totals, block, records, record_bytes, sums);
            if narrow.has_minimums() {
                for line in 0..if PASS == LATER { 0 } else { narrow.unit_at(0).div_ceil(64) } {
                    prefetch(block.add(64 * line));
                }
                let mut totals = [[_mm256_setzero_si256(); 2]; TOKENS];
                for pair in 0..narrow.groups().div_ceil(2) {
                    let minimums = unpacked!((*kept).minimums[pair], minimums(narrow, block, pair));
                    for token in 0..TOKENS {
                        for half in 0..2 {
                            let offsets =
                                _mm256_madd_epi16(minimums[half], word(token, narrow.columns + 4 * pair));
                            totals[token][half] = _mm256_add_epi32(totals[token][half], offsets);
                        }
                    }
                }
                accumulate::<TOKENS, true>(totals, block.add(Narrow::DMIN_AT), records, record_bytes, sums);
            }
        }
    }
}

/// One of a unit's eight vectors, a code in each byte.
#[inline(always)]
unsafe fn codes(narrow: Narrow, unit: *const u8, vector: usize) -> __m256i {
    // SAFETY: the caller passes a whole unit.
    unsafe {
        let (offset, shift) = in_plane(vector, narrow.low_bits);
        let low = _mm256_srl_epi16(load(unit.add(offset)), _mm_cvtsi32_si128(shift as i32));
        let low = _mm256_and_si256(low, _mm256_set1_epi8((1 << narrow.low_bits) - 1));
        if narrow.high_bits == 0 {
            return low;
        }
        let (offset, shift) = in_plane(vector, narrow.high_bits);
        let (high, distance) =
            (load(unit.add(32 * narrow.low_bits + offset)), shift.abs_diff(narrow.low_bits));
        let high = match shift > narrow.low_bits {
            true => _mm256_srl_epi16(high, _mm_cvtsi32_si128(distance as i32)),
            false => _mm256_sll_epi16(high, _mm_cvtsi32_si128(distance as i32)),
        };
        let mask = _mm256_set1_epi8(((1 << narrow.high_bits) - 1) << narrow.low_bits);
        _mm256_or_si256(low, _mm256_and_si256(high, mask))
    }
}

/// A group's scales for each half of the rows, each in both 16-bit lanes of its row.
#[inline(always)]
unsafe fn scales(narrow: Narrow, block: *const u8, group: usize) -> Halves {
    // SAFETY: the caller passes a whole block.
    unsafe {
        if narrow.groups() == 1 {
            return [_mm256_set1_epi16(1); 2];
        }
        let bytes = _mm256_broadcastsi128_si256(load_half(block.add(narrow.scale_at(group, 0))));
        let row = _mm256_mullo_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi8(1));
        let first = _mm256_shuffle_epi8(bytes, row);
        let second = _mm256_shuffle_epi8(bytes, _mm256_add_epi8(row, _mm256_set1_epi8(8)));
        [_mm256_srai_epi16::<8>(first), _mm256_srai_epi16::<8>(second)]
    }
}

/// The minimums of two groups, side by side in the 16-bit lanes of each row.
#[inline(always)]
unsafe fn minimums(narrow: Narrow, block: *const u8, pair: usize) -> Halves {
    // SAFETY: the caller passes a whole block.
    unsafe {
        if narrow.groups() == 1 {
            return [_mm256_set1_epi32(1); 2];
        }
        let at = block.add(narrow.minimum_at(2 * pair, 0));
        [_mm256_cvtepu8_epi16(load_half(at)), _mm256_cvtepu8_epi16(load_half(at.add(16)))]
    }
}

pub struct ByteTile;

impl Tile for ByteTile {
    const FORMAT: Format = Format::Byte;
    /// For each two columns.
    type Unpacked = [Halves; WIDE_COLUMNS / 2];

    /// Products of two bytes can saturate `maddubs`, and the usual cure costs two more instructions for
    /// each token. Widening the weights costs one for all.
    #[inline(always)]
    unsafe fn add<const TOKENS: usize, const PASS: Pass>(
        block: *const u8,
        kept: *mut Self::Unpacked,
        records: *const u8,
        sums: *mut f32,
    ) {
        let record_bytes = const { Self::FORMAT.record_bytes() };
        // SAFETY: every offset comes from the layout of a block or a record.
        unsafe {
            let mut totals = [[_mm256_setzero_si256(); 2]; TOKENS];
            if PASS != LATER {
                prefetch(block);
            }
            for pair in 0..WIDE_COLUMNS / 2 {
                let weights = unpacked!((*kept)[pair], widened(block, pair));
                for token in 0..TOKENS {
                    let input = broadcast(records.add(token * record_bytes + 4 * pair));
                    for half in 0..2 {
                        let products = _mm256_madd_epi16(weights[half], input);
                        totals[token][half] = settle(_mm256_add_epi32(totals[token][half], products));
                    }
                }
            }
            accumulate::<TOKENS, false>(totals, block, records, record_bytes, sums);
        }
    }
}

/// Two columns of bytes, each in the high half of a 16-bit lane.
#[inline(always)]
unsafe fn widened(block: *const u8, pair: usize) -> Halves {
    // SAFETY: the caller passes a whole block.
    unsafe {
        let step = block.add(byte_at(0, pair / 2 * 4));
        let (first, second) = (load(step), load(step.add(32)));
        if pair.is_multiple_of(2) {
            prefetch(step);
            [_mm256_slli_epi16::<8>(first), _mm256_slli_epi16::<8>(second)]
        } else {
            let high = _mm256_set1_epi16(-256);
            [_mm256_and_si256(first, high), _mm256_and_si256(second, high)]
        }
    }
}

/// Scales integer totals by the rows' `f16` factors and the tokens' scales, and adds or subtracts them.
#[inline(always)]
unsafe fn accumulate<const TOKENS: usize, const SUBTRACT: bool>(
    totals: [Halves; TOKENS],
    factors: *const u8,
    records: *const u8,
    record_bytes: usize,
    sums: *mut f32,
) {
    // SAFETY: the caller passes 16 factors, and a record and 16 sums for each token.
    unsafe {
        let factors = crate::sixteen::from_f16(factors);
        for token in 0..TOKENS {
            let scale = _mm256_castsi256_ps(broadcast(records.add((token + 1) * record_bytes - 4)));
            for half in 0..2 {
                let (total, factor) =
                    (_mm256_cvtepi32_ps(totals[token][half]), _mm256_mul_ps(factors[half], scale));
                let at = sums.add(16 * token + 8 * half);
                let sum = _mm256_loadu_ps(at);
                _mm256_storeu_ps(
                    at,
                    if SUBTRACT {
                        _mm256_fnmadd_ps(total, factor, sum)
                    } else {
                        _mm256_fmadd_ps(total, factor, sum)
                    },
                );
            }
        }
    }
}

/// Emits nothing, but keeps the compiler from regrouping a chain of additions, which would spill the
/// tile to the stack.
#[inline]
#[target_feature(enable = "avx2")]
pub fn settle(mut value: __m256i) -> __m256i {
    // SAFETY: the assembly is empty.
    unsafe { std::arch::asm!("/* {0} */", inout(ymm_reg) value, options(nomem, nostack, preserves_flags)) };
    value
}

#[inline(always)]
unsafe fn load(at: *const u8) -> __m256i {
    // SAFETY: the caller passes 32 readable bytes.
    unsafe { _mm256_loadu_si256(at.cast()) }
}

#[inline(always)]
unsafe fn load_half(at: *const u8) -> __m128i {
    // SAFETY: the caller passes 16 readable bytes.
    unsafe { _mm_loadu_si128(at.cast()) }
}

#[inline(always)]
unsafe fn broadcast(at: *const u8) -> __m256i {
    // SAFETY: the caller passes 4 readable bytes.
    unsafe { _mm256_set1_epi32(at.cast::<i32>().read_unaligned()) }
}
