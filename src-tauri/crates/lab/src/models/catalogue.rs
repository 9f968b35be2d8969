//! The models that Kith knows by name.

use std::{collections::HashMap, sync::LazyLock};

use kith_core::{
    base::{coverage::Coverage, language::Language},
    llm::tuning::{Caps, Tuning},
};
use kith_engine::{hub::Repo, weights::Precision};
use serde::Deserialize;

use crate::{LabError, Result};

#[derive(Deserialize)]
pub struct Catalogue {
    pub default: String,
    pub embedder: Download,
    nli: NliModels,
    pub(crate) recommended: Recommended,
    pub small: Small,
    pub models: Vec<Entry>,
}

/// What holds for any small model on this machine.
#[derive(Deserialize)]
pub struct Small {
    below_million_parameters: u64,
    /// A model below this size can neither label a post nor reword it.
    reads_from_million_parameters: u64,
    pub caps: Caps,
}

#[derive(Deserialize)]
pub struct Download {
    pub repo: String,
    download_mb: u64,
}

#[derive(Deserialize)]
pub struct Entry {
    pub name: String,
    #[serde(flatten)]
    pub download: Download,
    million_parameters: u64,
    pub languages: Vec<Language>,
    pub license: String,
    #[serde(default)]
    pub gated: bool,
    #[serde(default)]
    pub tuning: Tuning,
    pub gguf: Option<Gguf>,
}

/// The publisher's own quantised file.
#[derive(Deserialize)]
pub struct Gguf {
    #[serde(flatten)]
    pub download: Download,
    pub file: String,
}

#[derive(Deserialize)]
struct NliModels {
    english: Download,
    multilingual: Download,
}

/// Best first; the first that fits the memory is taken.
#[derive(Deserialize)]
pub struct Recommended {
    pub cpu: HashMap<Language, Vec<String>>,
    pub gpu: HashMap<Language, Vec<String>>,
}

pub fn get() -> Result<&'static Catalogue> {
    static CATALOGUE: LazyLock<serde_json::Result<Catalogue>> = LazyLock::new(|| {
        let mut catalogue: Catalogue =
            serde_json::from_str(include_str!("../../../../../models/catalogue.json"))?;
        let chosen = std::env::var("KITH_NLI").ok().filter(|repo| !repo.is_empty());
        catalogue.nli.english.repo = chosen.unwrap_or(catalogue.nli.english.repo);
        Ok(catalogue)
    });
    CATALOGUE.as_ref().map_err(|error| LabError::input(format!("the built-in catalogue is broken: {error}")))
}

impl Catalogue {
    pub fn nli(&self, coverage: Coverage) -> &Download {
        match coverage {
            Coverage::English => &self.nli.english,
            Coverage::Multilingual => &self.nli.multilingual,
        }
    }

    /// By its name or its Hugging Face id, in any letter case.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        self.models.iter().find(|entry| {
            [&entry.name, &entry.download.repo].iter().any(|known| known.eq_ignore_ascii_case(name))
        })
    }
}

impl Small {
    pub fn limited(&self, tuning: Tuning, parameters: u64) -> Tuning {
        match parameters / 1_000_000 {
            millions if millions < self.reads_from_million_parameters => {
                Tuning { caps: self.caps, even_side: None, debate_above: None, sarcasm_above: None, ..tuning }
            }
            millions if millions < self.below_million_parameters => {
                Tuning { caps: self.caps, sarcasm_needs_sign: true, ..tuning }
            }
            _ => tuning,
        }
    }
}

impl Download {
    pub fn repo(&self) -> Result<Repo> {
        Repo::parse(&self.repo).ok_or_else(|| LabError::NoModel(self.repo.clone()))
    }

    pub fn bytes(&self) -> u64 {
        self.download_mb * 1_000_000
    }
}

impl Entry {
    pub fn download_bytes(&self) -> u64 {
        self.gguf.as_ref().map_or(&self.download, |gguf| &gguf.download).bytes()
    }

    pub fn parameters(&self) -> u64 {
        self.million_parameters * 1_000_000
    }
}

/// About how much memory a model takes once quantised.
pub fn weight_bytes(parameters: u64) -> u64 {
    let bits = if Precision::for_size(parameters) == Precision::Q8 { 8.5 } else { 5.0 };
    (parameters as f64 * bits / 8.0) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_recommended_model_is_listed_and_writes_its_language() {
        let catalogue = get().unwrap();
        for (language, names) in catalogue.recommended.cpu.iter().chain(&catalogue.recommended.gpu) {
            assert!(names.iter().all(|name| catalogue.find(name).unwrap().languages.contains(language)));
        }
        assert!(catalogue.models.iter().all(|entry| entry.download.repo().is_ok()));
        assert_eq!(catalogue.find("HuggingFaceTB/SmolLM3-3B").unwrap().name, catalogue.default);
    }

    #[test]
    fn only_a_small_model_is_capped_and_only_a_measured_one_has_weights_of_its_own() {
        let catalogue = get().unwrap();
        let tuning = |name| {
            let entry = catalogue.find(name).unwrap();
            catalogue.small.limited(entry.tuning, entry.parameters())
        };
        assert_eq!(tuning("qwen3-8b"), Tuning::default());
        assert_eq!(
            tuning("qwen3-1.7b"),
            Tuning { caps: catalogue.small.caps, sarcasm_needs_sign: true, ..Tuning::default() }
        );
        assert!(tuning("smollm3-3b").transcript && tuning("smollm2-135m").debate_above.is_none());
    }
}
