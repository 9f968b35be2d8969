//! Which vector instructions the processor has.

/// The instructions that kernels may use. Only detection can grant any.
#[derive(Clone, Copy, Debug)]
pub struct Isa {
    /// AVX2 with FMA and F16C, or NEON with its dot product.
    pub(crate) vectors: bool,
    /// That of AVX-512.
    pub(crate) vnni: bool,
}

impl Isa {
    pub const PLAIN: Self = Self { vectors: false, vnni: false };

    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            let vectors = has!("avx2") && has!("fma") && has!("f16c");
            Self { vectors, vnni: vectors && has!("avx512f") && has!("avx512bw") && has!("avx512vnni") }
        }
        #[cfg(target_arch = "aarch64")]
        {
            Self { vectors: std::arch::is_aarch64_feature_detected!("dotprod"), vnni: false }
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self { vectors: false, .. } => "portable kernels",
            Self { vnni: true, .. } => "AVX2 and VNNI",
            _ if cfg!(target_arch = "aarch64") => "NEON",
            _ => "AVX2",
        }
    }
}

/// Lets the compiler use AVX2 for plain code where the processor has it. On Arm it always uses NEON. `work` must be
/// marked `#[inline(always)]`, and so must what it calls.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if Isa::best().vectors {
        #[target_feature(enable = "avx2,fma,f16c")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the features were just detected.
        return unsafe { with_avx2(work) };
    }
    work()
}
