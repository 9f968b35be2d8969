//! What the lab remembers about models.

use serde::{Deserialize, Serialize};

pub const SETTING: &str = "models";

/// What the lab remembers about models. It never holds a key.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub actor: Option<String>,
    pub judge: Option<String>,
    pub added: Vec<Added>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Added {
    pub name: String,
    pub source: String,
    pub key_in_keyring: bool,
    pub concurrency: Option<u32>,
    pub timeout_seconds: Option<u32>,
    pub tuned_as: Option<String>,
}
