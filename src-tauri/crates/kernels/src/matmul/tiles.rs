//! Goes through a panel in tiles of 16 rows by up to 4 tokens, whose sums stay in the vector registers.

use std::mem::MaybeUninit;

use super::layout::{Format, Sums};
use crate::sixteen;

/// How far ahead of the arithmetic the weights are fetched.
const PREFETCH_BYTES: usize = 2048;

/// Where a tile finds its weights. Of several tiles, the first unpacks them for the others.
pub type Pass = u8;
pub const ONLY: Pass = 0;
pub const FIRST: Pass = 1;
pub const LATER: Pass = 2;

pub trait Tile {
    const FORMAT: Format;

    /// What the first tile of a block leaves for the later ones.
    type Unpacked;

    /// Adds one block's products to the sums of `TOKENS` tokens.
    ///
    /// # Safety
    /// The pointers must lead to a whole block, `TOKENS` records and `TOKENS` sums. A later pass must follow a first.
    unsafe fn add<const TOKENS: usize, const PASS: Pass>(
        block: *const u8,
        unpacked: *mut Self::Unpacked,
        records: *const u8,
        sums: *mut f32,
    );
}

#[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,fma,f16c"))]
#[cfg_attr(target_arch = "aarch64", target_feature(enable = "dotprod"))]
pub fn blocks<T: Tile>(panel: &[u8], records: &[u8], sums: &mut [Sums]) {
    let (record_bytes, tokens) = (const { T::FORMAT.record_bytes() }, sums.len());
    let blocks = panel.chunks_exact(const { T::FORMAT.block_bytes() });
    let pairs =
        blocks.zip(records.chunks_exact(tokens * record_bytes)).map(|(a, b)| (a.as_ptr(), b.as_ptr()));
    let (sums, mut unpacked) = (sums.as_mut_ptr(), MaybeUninit::uninit());
    for (block, records) in pairs {
        macro_rules! tile {
            ($tokens:literal, $pass:ident, $first:expr) => {
                // SAFETY: `block` is a whole block, and `records` and `sums` have an entry for each token.
                unsafe {
                    let (records, sums) = (records.add($first * record_bytes), sums.add($first).cast());
                    T::add::<$tokens, $pass>(block, unpacked.as_mut_ptr(), records, sums)
                }
            };
        }
        macro_rules! tiles {
            ($pass:ident, $from:literal) => {{
                let mut first = $from;
                while first + 4 <= tokens {
                    tile!(4, $pass, first);
                    first += 4;
                }
                match tokens - first {
                    1 => tile!(1, $pass, first),
                    2 => tile!(2, $pass, first),
                    3 => tile!(3, $pass, first),
                    _ => {}
                }
            }};
        }
        if size_of::<T::Unpacked>() == 0 || tokens <= 4 {
            tiles!(ONLY, 0);
        } else {
            tile!(4, FIRST, 0);
            tiles!(LATER, 4);
        }
    }
}

#[inline(always)]
pub fn prefetch(at: *const u8) {
    sixteen::prefetch(at.wrapping_add(PREFETCH_BYTES));
}
