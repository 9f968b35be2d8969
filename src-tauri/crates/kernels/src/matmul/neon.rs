//! The tiles for quantised weights with NEON. One `sdot` multiplies four columns of four rows, which is how they lie.

#![expect(clippy::needless_range_loop, reason = "the indices unroll into registers")]

use std::arch::{aarch64::*, asm};

use super::{
    layout::{Format, NARROW, Narrow, PANEL_ROWS, UNIT_COLUMNS, WIDE_COLUMNS, byte_at, in_plane},
    tiles::{Pass, Tile, prefetch},
};
use crate::sixteen::widened;

/// Runs the body for each four of a vector's sixteen columns. An instruction needs that lane as a constant.
macro_rules! for_each_lane {
    ($lane:ident, $body:block) => {
        for_each_lane!($lane, $body, 0 1 2 3)
    };
    ($lane:ident, $body:block, $($value:literal)*) => {
        $({
            const $lane: usize = $value;
            $body
        })*
    };
}

pub struct NarrowTile<const INDEX: usize>;

impl<const INDEX: usize> Tile for NarrowTile<INDEX> {
    const FORMAT: Format = Format::Narrow(INDEX);
    type Unpacked = ();

    /// Rows that are eight apart share their bytes, so each of two passes does four rows of both halves.
    #[inline(always)]
    unsafe fn add<const TOKENS: usize, const PASS: Pass>(
        block: *const u8,
        _: *mut (),
        records: *const u8,
        sums: *mut f32,
    ) {
        let (narrow, record_bytes) = const { (NARROW[INDEX], Self::FORMAT.record_bytes()) };
        (0..Self::FORMAT.block_bytes()).step_by(64).for_each(|line| prefetch(block.wrapping_add(line)));
        // SAFETY: every offset comes from the layout of a block or a record.
        unsafe {
            for first in [0, 4] {
                let rows = [first, first + 8];
                let mut totals = [[vdupq_n_s32(0); 2]; TOKENS];
                for group in 0..narrow.groups() {
                    let mut partial = [[vdupq_n_s32(0); 2]; TOKENS];
                    for step in 0..narrow.group / UNIT_COLUMNS {
                        let column = group * narrow.group + step * UNIT_COLUMNS;
                        let unit = block.add(narrow.unit_at(column / UNIT_COLUMNS) + 4 * first);
                        let inputs: [_; TOKENS] = std::array::from_fn(|token| {
                            vld1q_s8(records.add(token * record_bytes + column).cast())
                        });
                        for_each_lane!(LANE, {
                            for half in 0..2 {
                                let codes = codes(narrow, unit, 2 * LANE + half);
                                for token in 0..TOKENS {
                                    partial[token][half] =
                                        dot::<LANE>(partial[token][half], codes, inputs[token]);
                                }
                            }
                        });
                    }
                    for half in 0..2 {
                        let scales = scales(narrow, block, group, rows[half]);
                        for token in 0..TOKENS {
                            totals[token][half] =
                                vmlaq_s32(totals[token][half], partial[token][half], scales);
                        }
                    }
                }
                for token in 0..TOKENS {
                    let record = records.add(token * record_bytes);
                    let scale = record.add(record_bytes - 4).cast::<f32>().read_unaligned();
                    for (row, total) in rows.into_iter().zip(totals[token]) {
                        let sums = sums.add(token * PANEL_ROWS + row);
                        accumulate(sums, vcvtq_f32_s32(total), block.add(2 * row), scale);
                        if narrow.has_minimums() {
                            let offsets = vnegq_f32(vcvtq_f32_s32(offsets(narrow, block, record, row)));
                            accumulate(sums, offsets, block.add(Narrow::DMIN_AT + 2 * row), scale);
                        }
                    }
                }
            }
        }
    }
}

/// Four rows of one of a unit's eight vectors, less the centre.
#[inline(always)]
unsafe fn codes(narrow: Narrow, unit: *const u8, vector: usize) -> int8x16_t {
    // SAFETY: the caller passes a whole unit, from those rows on.
    unsafe {
        let plane = |start: usize, bits: usize, to: usize| {
            let (offset, shift) = in_plane(vector, bits);
            let moved = vshlq_u8(vld1q_u8(unit.add(start + offset)), vdupq_n_s8(to as i8 - shift as i8));
            vandq_u8(moved, vdupq_n_u8(((1 << bits) - 1) << to))
        };
        let mut codes = plane(0, narrow.low_bits, 0);
        if narrow.high_bits > 0 {
            codes = vorrq_u8(codes, plane(32 * narrow.low_bits, narrow.high_bits, narrow.low_bits));
        }
        vsubq_s8(vreinterpretq_s8_u8(codes), vdupq_n_s8(narrow.centre as i8))
    }
}

/// A group's scales for four rows.
#[inline(always)]
unsafe fn scales(narrow: Narrow, block: *const u8, group: usize, row: usize) -> int32x4_t {
    // SAFETY: the caller passes a whole block, in which codes follow the scales.
    unsafe {
        match narrow.groups() {
            1 => vdupq_n_s32(1),
            _ => vmovl_s16(vget_low_s16(vmovl_s8(vld1_s8(block.add(narrow.scale_at(group, row)).cast())))),
        }
    }
}

/// For four rows, each group's minimum times the sum of the token's codes in that group.
#[inline(always)]
unsafe fn offsets(narrow: Narrow, block: *const u8, record: *const u8, row: usize) -> int32x4_t {
    // SAFETY: the caller passes a whole block and a whole record.
    unsafe {
        let sum = |group: usize| record.add(narrow.columns + 2 * group).cast::<i16>().read_unaligned();
        if narrow.groups() == 1 {
            return vdupq_n_s32(sum(0).into());
        }
        let mut total = vdupq_n_s32(0);
        for pair in 0..narrow.groups() / 2 {
            let both = vreinterpret_u16_u8(vld1_u8(block.add(narrow.minimum_at(2 * pair, row))));
            total = vmlal_n_s16(total, vreinterpret_s16_u16(vand_u16(both, vdup_n_u16(255))), sum(2 * pair));
            total = vmlal_n_s16(total, vreinterpret_s16_u16(vshr_n_u16::<8>(both)), sum(2 * pair + 1));
        }
        total
    }
}

pub struct ByteTile;

impl Tile for ByteTile {
    const FORMAT: Format = Format::Byte;
    type Unpacked = ();

    /// An input code has 12 bits, so it is multiplied as a high and a low byte.
    #[inline(always)]
    unsafe fn add<const TOKENS: usize, const PASS: Pass>(
        block: *const u8,
        _: *mut (),
        records: *const u8,
        sums: *mut f32,
    ) {
        /// A row's four bytes hold the columns in this order.
        const ORDER: [u8; 16] = [0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15];
        (0..Self::FORMAT.block_bytes()).step_by(64).for_each(|line| prefetch(block.wrapping_add(line)));
        // SAFETY: every offset comes from the layout of a block or a record.
        unsafe {
            for token in 0..TOKENS {
                let record = records.add(token * const { Self::FORMAT.record_bytes() });
                let mut totals = [[vdupq_n_s32(0); 2]; 4];
                for column in (0..WIDE_COLUMNS).step_by(16) {
                    let [first, second] = record.add(2 * column).cast::<[int16x8_t; 2]>().read_unaligned();
                    let ordered = |bytes| vqtbl1q_s8(bytes, vld1q_u8(ORDER.as_ptr()));
                    let high = ordered(vrshrn_high_n_s16::<8>(vrshrn_n_s16::<8>(first), second));
                    let low = ordered(vmovn_high_s16(vmovn_s16(first), second));
                    for_each_lane!(LANE, {
                        for (quarter, [of_high, of_low]) in totals.iter_mut().enumerate() {
                            let weights = vld1q_s8(block.add(byte_at(4 * quarter, column + 4 * LANE)).cast());
                            (*of_high, *of_low) =
                                (dot::<LANE>(*of_high, weights, high), dot::<LANE>(*of_low, weights, low));
                        }
                    });
                }
                let scale = record.add(2 * WIDE_COLUMNS).cast::<f32>().read_unaligned();
                for (quarter, [high, low]) in totals.into_iter().enumerate() {
                    // The scale expects weights that are 256 times too large.
                    let total = vcvtq_f32_s32(vaddq_s32(vshlq_n_s32::<16>(high), vshlq_n_s32::<8>(low)));
                    accumulate(
                        sums.add(token * PANEL_ROWS + 4 * quarter),
                        total,
                        block.add(8 * quarter),
                        scale,
                    );
                }
            }
        }
    }
}

/// Adds to four sums their totals, times their rows' `f16` factors and the token's scale.
#[inline(always)]
unsafe fn accumulate(sums: *mut f32, totals: float32x4_t, factors: *const u8, scale: f32) {
    // SAFETY: the caller passes four sums and four factors.
    unsafe {
        let factors = vmulq_n_f32(widened(vreinterpret_u16_u8(vld1_u8(factors))), scale);
        vst1q_f32(sums, vfmaq_f32(vld1q_f32(sums), totals, factors));
    }
}

/// Adds to each of four totals its four weights times one lane of four inputs. The intrinsic is not stable yet.
#[inline]
#[target_feature(enable = "dotprod")]
pub fn dot<const LANE: usize>(mut totals: int32x4_t, weights: int8x16_t, inputs: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        asm!(
            "sdot {:v}.4s, {:v}.16b, {:v}.4b[{}]",
            inout(vreg) totals, in(vreg) weights, in(vreg) inputs, const LANE,
            options(pure, nomem, nostack, preserves_flags),
        )
    };
    totals
}
