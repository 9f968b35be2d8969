//! Sixteen floats in the processor's vector registers. Each function needs what [`crate::Isa`] detects, and a pointer
//! must lead to sixteen values.

pub use native::*;

#[cfg(target_arch = "x86_64")]
mod native {
    use std::arch::x86_64::*;

    pub type Sixteen = [__m256; 2];

    #[inline(always)]
    pub unsafe fn from_f16(at: *const u8) -> Sixteen {
        // SAFETY: as the module says.
        unsafe {
            [_mm256_cvtph_ps(_mm_loadu_si128(at.cast())), _mm256_cvtph_ps(_mm_loadu_si128(at.add(16).cast()))]
        }
    }

    #[inline(always)]
    pub unsafe fn from_bf16(at: *const u8) -> Sixteen {
        // SAFETY: as the module says.
        unsafe {
            let [first, second] = at.cast::<[__m128i; 2]>().read_unaligned();
            [
                _mm256_castsi256_ps(_mm256_slli_epi32::<16>(_mm256_cvtepu16_epi32(first))),
                _mm256_castsi256_ps(_mm256_slli_epi32::<16>(_mm256_cvtepu16_epi32(second))),
            ]
        }
    }

    #[inline(always)]
    pub unsafe fn add_scaled(sums: &mut Sixteen, values: Sixteen, factor: f32) {
        for (sum, values) in sums.iter_mut().zip(values) {
            // SAFETY: as the module says.
            *sum = unsafe { _mm256_fmadd_ps(values, _mm256_set1_ps(factor), *sum) };
        }
    }

    #[inline(always)]
    pub fn prefetch(at: *const u8) {
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(at.cast()) }
    }
}

#[cfg(target_arch = "aarch64")]
mod native {
    use std::arch::{aarch64::*, asm};

    pub type Sixteen = [float32x4_t; 4];

    #[inline(always)]
    pub unsafe fn from_f16(at: *const u8) -> Sixteen {
        // SAFETY: as the module says.
        unsafe { at.cast::<[uint16x4_t; 4]>().read_unaligned().map(|halves| widened(halves)) }
    }

    /// Four `f16`.
    #[inline(always)]
    pub unsafe fn widened(halves: uint16x4_t) -> float32x4_t {
        let floats;
        // SAFETY: the instruction touches only these registers.
        unsafe {
            asm!("fcvtl {:v}.4s, {:v}.4h", lateout(vreg) floats, in(vreg) halves, options(pure, nomem, nostack))
        };
        floats
    }

    #[inline(always)]
    pub unsafe fn from_bf16(at: *const u8) -> Sixteen {
        // SAFETY: as the module says.
        unsafe {
            let halves = at.cast::<[uint16x4_t; 4]>().read_unaligned();
            halves.map(|halves| vreinterpretq_f32_u32(vshll_n_u16::<16>(halves)))
        }
    }

    #[inline(always)]
    pub unsafe fn add_scaled(sums: &mut Sixteen, values: Sixteen, factor: f32) {
        for (sum, values) in sums.iter_mut().zip(values) {
            // SAFETY: as the module says.
            *sum = unsafe { vfmaq_n_f32(*sum, values, factor) };
        }
    }

    #[inline(always)]
    pub fn prefetch(at: *const u8) {
        // SAFETY: a prefetch never faults, whatever the address.
        unsafe { asm!("prfm pldl1keep, [{}]", in(reg) at, options(readonly, nostack, preserves_flags)) }
    }
}
