//! Which processor runs the model, and how much memory there is for it.

use std::sync::{Mutex, PoisonError};

use candle_core::Device;
use kith_kernels as kernels;

use crate::{
    EngineError,
    error::{catch_panic, first_line},
};

const MAX_DEFAULT_CACHE_BYTES: u64 = 4 << 30;
/// What a GPU needs beside the weights and the cache: for the encoders, and for a step's own tensors.
const GPU_RESERVE_BYTES: u64 = 2 << 30;
/// With less, a GPU would serve one long prompt at a time.
const LEAST_GPU_CACHE_BYTES: u64 = 1 << 29;

#[derive(Clone, Debug)]
pub struct Processor {
    device: Device,
    /// What the GPU had free before Kith loaded anything.
    gpu_bytes: Option<u64>,
    /// Why a GPU is not in use, where there is something to say.
    pub fallback: Option<String>,
}

impl Processor {
    /// The GPU if this build and this machine have one, or else the CPU.
    pub fn best() -> Self {
        match cfg!(any(feature = "cuda", feature = "metal")) {
            true => Self::started(open_gpu),
            false => Self { device: Device::Cpu, gpu_bytes: None, fallback: unused_gpu() },
        }
    }

    /// Candle panics on a Mac without a Metal device.
    fn started(start: impl FnOnce() -> candle_core::Result<Device>) -> Self {
        match catch_panic(|| start().map_err(first_line)).flatten() {
            Ok(device) => Self { gpu_bytes: free_bytes(&device), device, fallback: None },
            Err(cause) => Self::cpu(format!("the GPU did not start: {cause}")),
        }
    }

    pub fn cpu(reason: impl Into<String>) -> Self {
        Self { device: Device::Cpu, gpu_bytes: None, fallback: Some(reason.into()) }
    }

    /// Prepares something on the GPU if there is one that can `job`, and else on the CPU. Returns where it went.
    ///
    /// Each gets a `Device` of its own, because Candle's scratch memory and Metal's residency set are not safe for several
    /// threads.
    pub(crate) fn run_or_fall_back<T>(
        self,
        job: &str,
        on_gpu: impl FnOnce(&Self) -> crate::Result<T>,
        on_cpu: impl FnOnce() -> crate::Result<T>,
    ) -> crate::Result<(T, Self)> {
        let with_own_device = || {
            let own = Self { device: open_gpu()?, ..self.clone() };
            Ok((on_gpu(&own)?, own))
        };
        match self.is_gpu().then(|| catch_panic(with_own_device).map_err(EngineError::Compute).flatten()) {
            None => Ok((on_cpu()?, self)),
            Some(Err(EngineError::Compute(cause))) => {
                let reason = format!("the GPU could not {job}: {cause}");
                tracing::warn!("{reason}");
                Ok((on_cpu()?, Self::cpu(reason)))
            }
            Some(prepared) => prepared,
        }
    }

    pub fn device(&self) -> &Device {
        &self.device
    }

    pub fn is_gpu(&self) -> bool {
        !self.device.is_cpu()
    }

    pub fn description(&self) -> String {
        match self.device {
            Device::Cuda(_) => "CUDA GPU 0".into(),
            Device::Metal(_) => "Metal GPU 0".into(),
            Device::Cpu => {
                format!("CPU ({}, {} threads)", kernels::Isa::best().name(), kernels::thread_count())
            }
        }
    }

    /// What there is for models: the GPU's free memory, or else the machine's.
    pub fn memory_bytes(&self) -> u64 {
        self.gpu_bytes.unwrap_or_else(memory_bytes)
    }

    /// Whether weights of this size leave room for the encoders and a working cache.
    pub fn holds(&self, weight_bytes: u64) -> bool {
        self.gpu_bytes
            .map_or_else(|| fits_memory(weight_bytes), |free| gpu_cache_room(free, weight_bytes).is_ok())
    }

    pub fn default_cache_bytes(&self) -> u64 {
        self.gpu_bytes.map_or_else(default_cpu_cache_bytes, |free| free / 2)
    }

    /// Sets aside room for these weights and for a cache of up to so many bytes, or says why the GPU cannot take them.
    pub(crate) fn reserve(&self, weight_bytes: u64, cache_bytes: u64) -> Result<Reservation, String> {
        let mut reserved = RESERVED_BYTES.lock().unwrap_or_else(PoisonError::into_inner);
        let free = self.gpu_bytes.unwrap_or(u64::MAX).saturating_sub(*reserved);
        let cache_bytes = cache_bytes.min(gpu_cache_room(free, weight_bytes)?);
        *reserved += weight_bytes + cache_bytes;
        Ok(Reservation { weight_bytes, cache_bytes })
    }
}

/// By the models that are loaded. What the GPU has free at a moment would not tell how their caches will grow.
static RESERVED_BYTES: Mutex<u64> = Mutex::new(0);

#[derive(Debug)]
pub(crate) struct Reservation {
    weight_bytes: u64,
    pub cache_bytes: u64,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        *RESERVED_BYTES.lock().unwrap_or_else(PoisonError::into_inner) -=
            self.weight_bytes + self.cache_bytes;
    }
}

/// CUDA's usual stream belongs to a thread, and a model is loaded on one thread and runs on another.
fn open_gpu() -> candle_core::Result<Device> {
    if cfg!(feature = "cuda") { Device::new_cuda_with_stream(0) } else { Device::new_metal(0) }
}

fn gpu_cache_room(free: u64, weight_bytes: u64) -> Result<u64, String> {
    let taken = weight_bytes.saturating_add(GPU_RESERVE_BYTES);
    free.checked_sub(taken).filter(|room| *room >= LEAST_GPU_CACHE_BYTES).ok_or_else(|| {
        let [needed, free] =
            [taken.saturating_add(LEAST_GPU_CACHE_BYTES), free].map(|bytes| bytes as f64 / 1e9);
        format!("it needs {needed:.1} GB of memory and the GPU has {free:.1} GB free")
    })
}

/// None for the CPU, and for a GPU that does not say.
fn free_bytes(device: &Device) -> Option<u64> {
    let bytes: Option<usize> = match device {
        #[cfg(feature = "cuda")]
        Device::Cuda(gpu) => gpu.cuda_stream().context().mem_get_info().ok().map(|(free, _)| free),
        #[cfg(feature = "metal")]
        Device::Metal(gpu) => {
            Some(gpu.recommended_max_working_set_size().saturating_sub(gpu.current_allocated_size()))
        }
        _ => None,
    };
    bytes.map(|bytes| bytes as u64)
}

/// The machine's memory, or the container's limit where that is lower.
pub fn memory_bytes() -> u64 {
    // Where the system does not say, a modest machine is assumed.
    let Ok(mut system) = sysinfo::System::new() else { return 8 << 30 };
    system.refresh_memory();
    let limit = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    system.total_memory().min(limit)
}

pub(crate) fn default_cpu_cache_bytes() -> u64 {
    (memory_bytes() / 4).min(MAX_DEFAULT_CACHE_BYTES)
}

/// Whether weights of this size leave room for the embedder, a working cache and the system.
pub fn fits_memory(weight_bytes: u64) -> bool {
    memory_needed(weight_bytes) <= memory_bytes()
}

pub fn memory_needed(weight_bytes: u64) -> u64 {
    weight_bytes.saturating_add(weight_bytes / 10).saturating_add(1 << 30)
}

fn unused_gpu() -> Option<String> {
    let feature = if cfg!(all(target_os = "macos", target_arch = "aarch64")) {
        "metal"
    } else if std::path::Path::new("/proc/driver/nvidia/version").exists() {
        "cuda"
    } else {
        return None;
    };
    Some(format!("this machine has a GPU, but Kith was built without the `{feature}` feature"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_that_fails_or_panics_at_its_start_leaves_the_cpu() {
        for (processor, cause) in [
            (Processor::started(|| candle_core::bail!("no driver")), "no driver"),
            (Processor::started(|| panic!("no device")), "no device"),
        ] {
            assert!(!processor.is_gpu());
            assert_eq!(processor.fallback.unwrap(), format!("the GPU did not start: {cause}"));
        }
    }

    #[test]
    fn the_model_and_the_cache_follow_the_gpus_free_memory() {
        let gpu = Processor { device: Device::Cpu, gpu_bytes: Some(6 << 30), fallback: None };
        assert!(gpu.holds(3 << 30) && !gpu.holds(4 << 30));
        assert_eq!(gpu.default_cache_bytes(), 3 << 30);
        let first = gpu.reserve(3 << 30, 3 << 30).unwrap();
        assert_eq!(first.cache_bytes, 1 << 30);
        assert_eq!(
            gpu.reserve(1 << 30, 1).unwrap_err(),
            "it needs 3.8 GB of memory and the GPU has 2.1 GB free"
        );
        drop(first);
        assert_eq!(gpu.reserve(1 << 30, 1 << 20).unwrap().cache_bytes, 1 << 20);
    }
}
