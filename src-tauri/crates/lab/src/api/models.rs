use kith_core::base::language::Language;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Models {
    pub models: Vec<ModelInfo>,
    /// The model that plays the people.
    pub actor: String,
    /// The model that scores replies; null means the actor.
    pub judge: Option<String>,
    pub machine: Machine,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct ModelInfo {
    pub name: String,
    pub kind: ModelKind,
    /// A Hugging Face id, a path or an address.
    pub source: String,
    /// Such as "1.7B".
    pub parameters: Option<String>,
    /// Such as "Q4_K_M".
    pub quantization: Option<String>,
    pub download_bytes: Option<u64>,
    /// The weights in memory; the prefix cache comes on top.
    pub memory_bytes: Option<u64>,
    /// Empty where unknown.
    pub languages: Vec<Language>,
    pub license: Option<String>,
    /// Downloading needs `HF_TOKEN` and the publisher's consent.
    pub gated: bool,
    /// Usable without a download.
    pub ready: bool,
    pub fits_memory: bool,
    /// The languages for which this is the recommended model on this machine.
    pub recommended_for: Vec<Language>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ModelKind {
    Catalogue,
    /// A Hugging Face id that the user added.
    Hub,
    Folder,
    File,
    Endpoint,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Machine {
    /// Such as "CPU (AVX2, 8 threads)" or "CUDA GPU 0".
    pub device: String,
    /// Why a GPU is not in use, where there is something to say.
    pub fallback: Option<String>,
    /// On a GPU, what it had free.
    pub memory_bytes: u64,
    pub cache_budget_bytes: u64,
    pub offline: bool,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, TS)]
pub struct NewModel {
    /// A folder, a GGUF file, a Hugging Face id or an address that ends in `/v1`.
    pub source: String,
    /// Null derives one from the source.
    pub name: Option<String>,
    /// An endpoint's name for the model; null takes the one that it serves.
    pub remote_model: Option<String>,
    /// Kept in the system's keyring, never in the lab.
    pub api_key: Option<String>,
    /// Requests in flight at an endpoint; null means 8.
    pub concurrency: Option<u32>,
    /// How long an endpoint may stay silent; null means 120.
    pub timeout_seconds: Option<u32>,
    /// The catalogue model that this is a copy of, whose calibration and limits it then gets.
    pub tuned_as: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ModelRole {
    Actor,
    Judge,
}

/// Tokens per second.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct BenchResult {
    pub model: String,
    pub device: String,
    pub prefill: f64,
    pub decode_1: f64,
    pub decode_8: f64,
}
