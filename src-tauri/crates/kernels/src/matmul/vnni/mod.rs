//! Quantised weights with AVX-512 VNNI. A panel's 16 rows are one vector.

mod byte;
mod narrow;

use super::layout::{Format, Sums};

/// Adds a panel's products with the tokens' records to their sums. The processor must have AVX-512 F, BW and VNNI.
pub type Kernel = unsafe fn(panel: &[u8], records: &[u8], sums: &mut [Sums]);

/// With fewer tokens each product waits for the last, and AVX2 is faster.
const FEWEST_NARROW_TOKENS: usize = 4;

/// None where VNNI gains nothing.
pub fn kernel(format: Format, tokens: usize) -> Option<Kernel> {
    const NARROW: [Kernel; super::layout::NARROW.len()] = [
        narrow::panel::<0>,
        narrow::panel::<1>,
        narrow::panel::<2>,
        narrow::panel::<3>,
        narrow::panel::<4>,
        narrow::panel::<5>,
        narrow::panel::<6>,
        narrow::panel::<7>,
        narrow::panel::<8>,
    ];
    match format {
        Format::Narrow(index) => (tokens >= FEWEST_NARROW_TOKENS).then_some(NARROW[index]),
        Format::Byte => Some(byte::panel),
        Format::Float(_) => None,
    }
}
