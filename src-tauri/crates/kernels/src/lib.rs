//! The CPU's arithmetic, and nearly all of the `unsafe` code in Kith. It is a crate of its own so that tests can run
//! everything else with overflow checks and debug assertions.
//!
//! Each AVX2, VNNI or NEON kernel has a plain twin that gives the same bits. Every token's result is a fixed sequence
//! of operations on that token's data, so it depends neither on its batch mates nor on the thread count.

#![allow(unsafe_code)]

mod attention;
mod bidirectional;
mod branches;
mod gradients;
mod isa;
#[cfg(test)]
mod limits;
mod matmul;
mod pointwise;
mod pool;
mod product;
mod sixteen;
mod span;

pub use attention::{Heads, PagedCache};
pub use bidirectional::{Bidirectional, DISTANCES, MAX_TEXT_TOKENS};
pub use branches::{Attention, Branch};
pub use gradients::{cross_entropy, rms_norm_back, swiglu_back};
pub use isa::{Isa, vectorised};
pub use matmul::{Matrix, PackError};
pub use pointwise::{add, dot, exp, exponentiate, gelu, layer_norm, rms_norm, rope, softmax, swiglu};
pub use pool::{for_each_chunk, thread_count};
pub use product::{View, add_product, add_product_here, turned};
pub use span::{CacheSpan, PAGE_TOKENS};

#[cfg(test)]
fn test_values(count: usize, seed: u32) -> Vec<f32> {
    let seed = kith_core::base::seed::Seed::new(seed);
    (0..count).map(|index| seed.at(index as u64).unit() as f32 * 2.0 - 1.0).collect()
}
