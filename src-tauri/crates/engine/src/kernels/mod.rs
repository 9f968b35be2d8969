//! The CPU's arithmetic, and the only `unsafe` code in Kith.
//!
//! Each AVX2 kernel has a plain twin that gives the same bits. Every token's result is a fixed sequence
//! of operations on that token's data, so it depends neither on its batch mates nor on the thread count.

#![allow(unsafe_code)]

mod attention;
mod branches;
mod gradients;
mod matmul;
mod pointwise;
mod pool;
mod product;

pub use attention::{Heads, PagedCache};
pub use branches::Attention;
pub use gradients::{cross_entropy, rms_norm_back, swiglu_back};
pub use matmul::Matrix;
pub use pointwise::{add, dot, exp, exponentiate, gelu, layer_norm, rms_norm, rope, swiglu};
pub use pool::{for_each_chunk, thread_count};
pub use product::{View, add_product};

/// The instructions that kernels may use. Only detection can produce the AVX2 value.
#[derive(Clone, Copy, Debug)]
pub struct Isa {
    avx2: bool,
}

impl Isa {
    #[cfg(test)]
    const PLAIN: Self = Self { avx2: false };

    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("f16c");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        Self { avx2 }
    }

    pub fn is_avx2(self) -> bool {
        self.avx2
    }
}

/// Lets the compiler use AVX2 for plain code where the processor has it. `work` must be marked
/// `#[inline(always)]`, and so must what it calls.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if Isa::best().avx2 {
        #[target_feature(enable = "avx2,fma,f16c")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the features were just detected.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(test)]
fn test_values(count: usize, seed: u32) -> Vec<f32> {
    let seed = kith_core::seed::Seed::new(seed);
    (0..count).map(|index| seed.at(index as u64).unit() as f32 * 2.0 - 1.0).collect()
}
