//! The tile for weights that are floats.

#![expect(clippy::needless_range_loop, reason = "the indices unroll into registers")]

use super::{
    layout::{Float, Format, PANEL_ROWS, WIDE_COLUMNS},
    tiles::{Pass, Tile, prefetch},
};
use crate::sixteen::{Sixteen, add_scaled, from_bf16, from_f16};

pub struct FloatTile<const INDEX: usize>;

impl<const INDEX: usize> FloatTile<INDEX> {
    const FLOAT: Float = [Float::F32, Float::F16, Float::BF16][INDEX];
}

impl<const INDEX: usize> Tile for FloatTile<INDEX> {
    const FORMAT: Format = Format::Float(Self::FLOAT);
    type Unpacked = ();

    #[inline(always)]
    unsafe fn add<const TOKENS: usize, const PASS: Pass>(
        block: *const u8,
        _: *mut (),
        records: *const u8,
        sums: *mut f32,
    ) {
        // SAFETY: every offset comes from the layout of a block or a record.
        unsafe {
            let sums = sums.cast::<[Sixteen; TOKENS]>();
            let mut totals = sums.read_unaligned();
            for column in 0..WIDE_COLUMNS {
                let at = block.add(column * PANEL_ROWS * Self::FLOAT.bytes());
                let weights = match Self::FLOAT {
                    Float::F32 => at.cast::<Sixteen>().read_unaligned(),
                    Float::F16 => from_f16(at),
                    Float::BF16 => from_bf16(at),
                };
                prefetch(at);
                for token in 0..TOKENS {
                    let input = records.cast::<f32>().add(token * WIDE_COLUMNS + column).read_unaligned();
                    add_scaled(&mut totals[token], weights, input);
                }
            }
            sums.write_unaligned(totals);
        }
    }
}
