//! Measures the machine's limits, and each kernel's share of them. It prints a table.

use std::{hint::black_box, time::Instant};

use candle_core::quantized::GgmlDType::{self, *};

use crate::{
    CacheSpan, Heads, Isa, Matrix, PAGE_TOKENS, PagedCache, for_each_chunk, test_values, thread_count,
    vectorised,
};

/// The shape of the default model's widest matrices.
const ROWS: usize = 11_008;
const COLUMNS: usize = 2048;
/// More than any processor's caches hold.
const STREAMED_BYTES: usize = 512 << 20;
const ROUNDS: usize = 4_000_000;
/// Enough to hide an instruction's latency.
const CHAINS: usize = 12;

/// Billions a second, in the best of five timings.
fn rate(amount: usize, mut work: impl FnMut()) -> f64 {
    let timed = |_| {
        let started = Instant::now();
        work();
        amount as f64 / started.elapsed().as_secs_f64() / 1e9
    };
    (0..5).map(timed).fold(0.0, f64::max)
}

fn on_all_threads(products_a_chain: usize, work: impl Fn() + Sync) -> f64 {
    let amount = thread_count() * ROUNDS * CHAINS * products_a_chain;
    rate(amount, || for_each_chunk(&mut vec![(); thread_count()], 1, |_, _| work()))
}

fn memory_limit() -> f64 {
    let mut bytes = memmap2::MmapMut::map_anon(STREAMED_BYTES).unwrap();
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    bytes.fill(1);
    let read = |_, bytes: &mut [u8]| {
        black_box(vectorised(
            #[inline(always)]
            || bytes.iter().fold(0, |sum, byte| sum ^ byte),
        ));
    };
    rate(STREAMED_BYTES, || for_each_chunk(&mut bytes, 1 << 19, read))
}

fn float_limit() -> f64 {
    const LANES: usize = if cfg!(target_arch = "aarch64") { 4 } else { 8 };
    on_all_threads(LANES, || {
        let (mut sums, factor) = black_box(([1.0_f32; CHAINS * LANES], 0.5));
        black_box(vectorised(
            #[inline(always)]
            move || {
                for _ in 0..ROUNDS {
                    for sum in &mut sums {
                        *sum = sum.mul_add(factor, factor);
                    }
                }
                sums
            },
        ));
    })
}

/// Products of bytes, with the best instruction that the processor has for them.
#[cfg(target_arch = "x86_64")]
fn byte_limit() -> f64 {
    use std::arch::x86_64::*;

    use crate::matmul::avx2::settle;

    #[target_feature(enable = "avx2")]
    fn with_avx2() {
        let (mut sums, mut bytes) = black_box(([_mm256_set1_epi8(1); CHAINS], _mm256_set1_epi8(1)));
        for _ in 0..ROUNDS {
            for sum in &mut sums {
                bytes = settle(bytes);
                *sum = settle(_mm256_add_epi16(*sum, _mm256_maddubs_epi16(bytes, bytes)));
            }
        }
        black_box(sums);
    }
    #[target_feature(enable = "avx512f,avx512vnni")]
    fn with_vnni() {
        let (mut sums, bytes) = black_box(([_mm512_set1_epi8(1); CHAINS], _mm512_set1_epi8(1)));
        for _ in 0..ROUNDS {
            for sum in &mut sums {
                *sum = _mm512_dpbusd_epi32(*sum, *sum, bytes);
            }
        }
        black_box(sums);
    }
    match Isa::best().vnni {
        // SAFETY: it was just detected.
        true => on_all_threads(64, || unsafe { with_vnni() }),
        // SAFETY: the test asks for it first.
        false => on_all_threads(32, || unsafe { with_avx2() }),
    }
}

#[cfg(target_arch = "aarch64")]
fn byte_limit() -> f64 {
    use std::arch::aarch64::*;

    #[target_feature(enable = "dotprod")]
    fn with_dot() {
        let (mut sums, bytes) = black_box(([vdupq_n_s32(1); CHAINS], vdupq_n_s8(1)));
        for _ in 0..ROUNDS {
            for sum in &mut sums {
                *sum = crate::matmul::neon::dot::<0>(*sum, bytes, bytes);
            }
        }
        black_box(sums);
    }
    // SAFETY: the test asks for it first.
    on_all_threads(16, || unsafe { with_dot() })
}

/// Bytes a second for one token, and products a second for 8 and for 128.
fn matmul_rates(dtype: GgmlDType) -> [f64; 3] {
    let bytes = vec![0x3c; ROWS * COLUMNS / dtype.block_size() * dtype.type_size()];
    let matrices: Vec<_> = (0..STREAMED_BYTES / bytes.len())
        .map(|_| Matrix::pack(dtype, ROWS, COLUMNS, &bytes).unwrap())
        .collect();
    [
        (1, bytes.len(), matrices.len()),
        (8, 8 * ROWS * COLUMNS, matrices.len()),
        (128, 128 * ROWS * COLUMNS, 4),
    ]
    .map(|(tokens, amount, count)| {
        let input = test_values(tokens * COLUMNS, 1);
        rate(amount * count, || {
            matrices[..count].iter().for_each(|matrix| _ = black_box(matrix.multiply(&input, Isa::best())))
        })
    })
}

/// Products a second for 128 tokens that follow 512.
fn attention_rate() -> f64 {
    let (heads, pages) = (Heads { query: 16, key_value: 4, size: 128 }, Vec::from_iter(0..640 / PAGE_TOKENS));
    let (mut cache, queries) = (PagedCache::new(heads, 1), test_values(128 * COLUMNS, 1));
    cache.grow_to(pages.len());
    let span = [CacheSpan { start: 512, length: 128, pages: &pages }];
    rate(2 * 128 * 576 * COLUMNS, || _ = black_box(cache.attend(0, &span, &queries, Isa::best())))
}

#[test]
#[ignore = "a benchmark"]
fn each_kernels_share_of_the_limits() {
    assert!(Isa::best().vectors, "this processor runs the portable kernels");
    let (bytes, floats) = (byte_limit(), float_limit());
    let kernels = [(Q4K, bytes), (Q6K, bytes), (Q8_0, bytes), (F16, floats), (F32, floats)];
    let kernels = kernels.map(|(dtype, limit)| (dtype, limit, matmul_rates(dtype)));
    // A kernel that fetches ahead can outrun the plain loop.
    let memory = kernels.iter().map(|(.., [one, ..])| *one).fold(memory_limit(), f64::max);
    println!("{}, {} threads. Limits in billions a second:", Isa::best().name(), thread_count());
    println!("{memory:.1} bytes read, {bytes:.0} products of bytes, {floats:.0} products of floats.\n");
    println!("| Kernel | One token, bytes | 8 tokens, products | 128 tokens, products |\n|---|---|---|---|");
    let share = |rate: f64, limit: f64| format!("{rate:.0} ({:.0}%)", 100.0 * rate / limit);
    for (dtype, limit, [one, few, many]) in kernels {
        println!("| {dtype:?} | {} | {} | {} |", share(one, memory), share(few, limit), share(many, limit));
        assert!([one, few, many].iter().all(|rate| rate.is_normal()));
    }
    println!("| Attention | | | {} |", share(attention_rate(), floats));
}
