//! What a model's name, path or address stands for.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use kith_core::{base::language::Language, llm::tuning::Tuning, sim::Pace};
use kith_engine::{
    architecture::Family, device::Processor, hub::Repo, model_files::ModelFiles, remote::Endpoint,
};

use super::{
    ModelService, catalogue,
    settings::{Added, Settings},
};
use crate::{LabError, Result, support::locked};

const DEFAULT_CONCURRENCY: u32 = 8;
const DEFAULT_TIMEOUT_SECONDS: u32 = 120;
/// Enough to fill a batch on the CPU, and on a GPU while others wait for the encoders.
const PEOPLE_ON_CPU: usize = 16;
const PEOPLE_ON_GPU: usize = 128;
/// A person also waits for the encoders, and a finished turn for the earlier ones. Others use the endpoint meanwhile.
const PEOPLE_PER_REQUEST: usize = 4;
/// Among models of Llama's family, a vocabulary this large is built for Chinese. Llama 3's 128,000 tokens and
/// SmolLM2's 49,000 are not, and their makers do not list the language.
const CHINESE_VOCABULARY: usize = 150_000;

#[derive(Clone)]
pub struct Model {
    /// What a run records. It resolves to this model again, from any working directory.
    pub name: String,
    pub(super) source: Source,
    pub(super) entry: Option<&'static catalogue::Entry>,
    /// The entry whose tuning it takes.
    pub(super) tuned_as: Option<&'static catalogue::Entry>,
    /// Empty where unknown.
    pub(super) languages: Vec<Language>,
    pub(super) weights: Weights,
}

#[derive(Clone)]
pub(super) enum Source {
    Hub(Repo),
    Path(PathBuf),
    /// The key is looked up when connecting.
    Endpoint {
        endpoint: Endpoint,
        key_in_keyring: bool,
    },
}

/// Which of a catalogue model's two downloads is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weights {
    /// The original if it is here. Otherwise the quantised file, which is a third of the size, if the hub offers it.
    Either,
    Quantised,
    Original,
}

impl Model {
    pub fn can_write(&self, language: Language) -> bool {
        self.languages.is_empty() || self.languages.contains(&language)
    }

    pub fn is_remote(&self) -> bool {
        matches!(self.source, Source::Endpoint { .. })
    }

    /// Its name stands for the same weights for ever, which that of a file or an endpoint does not.
    pub fn is_fixed(&self) -> bool {
        self.entry.is_some()
    }

    /// Its Hugging Face id.
    pub fn repo(&self) -> Option<String> {
        if let Source::Hub(repo) = &self.source { Some(repo.to_string()) } else { None }
    }
}

impl ModelService {
    /// None stands for the actor. Files on this machine are checked here, so that a broken model is
    /// refused before anything is recorded.
    pub(crate) fn resolve(&self, name: Option<&str>) -> Result<Model> {
        let name = name.map_or_else(|| self.actor(), |name| Ok(name.to_owned()))?;
        match self.model_settings()?.added.into_iter().find(|added| added.name == name) {
            Some(added) => Ok(Model { name, ..self.resolve_source(&added)? }),
            None => self.resolve_source(&Added { source: name, ..Added::default() }),
        }
    }

    pub(super) fn resolve_source(&self, added: &Added) -> Result<Model> {
        let text = added.source.trim();
        if let Some(entry) = catalogue::get()?.find(text) {
            let source = Source::Hub(entry.download.repo()?);
            return Ok(Model {
                name: entry.name.clone(),
                source,
                entry: Some(entry),
                tuned_as: Some(entry),
                languages: entry.languages.clone(),
                weights: Weights::Either,
            });
        }
        let path = std::path::absolute(text).map_err(|_| LabError::NoModel(text.into()))?;
        let (name, source) = if text.starts_with("http://") || text.starts_with("https://") {
            (
                text.to_owned(),
                Source::Endpoint { endpoint: endpoint(text, added)?, key_in_keyring: added.key_in_keyring },
            )
        } else if self.may_read_model(text, &path)? && path.exists() {
            (path.display().to_string(), Source::Path(path))
        } else {
            let repo = Repo::parse(text).filter(|_| !text.to_lowercase().ends_with(".gguf"));
            (text.to_owned(), Source::Hub(repo.ok_or_else(|| LabError::NoModel(text.into()))?))
        };
        let tuned_as = added.tuned_as.as_ref().map(|name| {
            let unknown = || {
                LabError::input(format!(
                    "the catalogue has no model \"{name}\"; `kith models` lists those that it has"
                ))
            };
            catalogue::get()?.find(name).ok_or_else(unknown)
        });
        let model = Model {
            name,
            source,
            entry: None,
            tuned_as: tuned_as.transpose()?,
            languages: Vec::new(),
            weights: Weights::Original,
        };
        let languages = match self.files_at_hand(&model)? {
            Some(ModelFiles { config, .. })
                if config.family != Family::Llama || config.vocabulary >= CHINESE_VOCABULARY =>
            {
                Language::ALL.to_vec()
            }
            None if !text.to_lowercase().contains("smollm2") => Vec::new(),
            _ => vec![Language::En],
        };
        Ok(Model { languages, ..model })
    }

    /// A server reads only the models that were added or chosen on its own machine.
    fn may_read_model(&self, text: &str, path: &Path) -> Result<bool> {
        if self.options.uploads.is_none() {
            return Ok(true);
        }
        let Settings { added, actor, judge, .. } = self.model_settings()?;
        // Settings hold absolute paths, and the model that the lab was opened with may be relative.
        let opened_with = self.options.model.as_ref().and_then(|model| std::path::absolute(model).ok());
        let kept = added.into_iter().map(|added| added.source).chain(actor).chain(judge);
        let is_known = kept.map(PathBuf::from).chain(opened_with).any(|known| known == path);
        if !is_known && Path::new(text).is_absolute() {
            return Err(LabError::input(
                "a request cannot name a model by its path. Add it on the server with `kith models add`, and give its name",
            ));
        }
        Ok(is_known)
    }

    /// Unless it is tuned as a catalogue model, an endpoint counts as large, and so does a model that is not downloaded.
    pub(crate) fn tuning(&self, model: &Model) -> Result<Tuning> {
        let (tuning, parameters) = match model.tuned_as {
            // An endpoint cannot be given a transcript to continue.
            Some(entry) => (
                Tuning { transcript: entry.tuning.transcript && !model.is_remote(), ..entry.tuning },
                entry.parameters(),
            ),
            None => (
                Tuning::default(),
                self.files_at_hand(model)?.map_or(u64::MAX, |files| files.checkpoint.parameters()),
            ),
        };
        Ok(catalogue::get()?.small.limited(tuning, parameters))
    }

    /// For a model that is loaded.
    pub(crate) fn pace(&self, model: &Model) -> Pace {
        let is_on_gpu = locked(&self.state.used_processor).as_ref().is_some_and(Processor::is_gpu);
        match &model.source {
            Source::Endpoint { endpoint, .. } => Pace::together(PEOPLE_PER_REQUEST * endpoint.concurrency),
            _ if is_on_gpu => Pace::together(PEOPLE_ON_GPU),
            _ => Pace { people_at_once: PEOPLE_ON_CPU, head_start: true },
        }
    }

    /// None for an endpoint, and for a model that is not downloaded yet.
    pub(crate) fn files_at_hand(&self, model: &Model) -> Result<Option<ModelFiles>> {
        Ok(self.local_path(model).map(|path| ModelFiles::open(&path)).transpose()?)
    }
}

/// `http://host/v1#name` names one of several models.
fn endpoint(address: &str, added: &Added) -> Result<Endpoint> {
    let (url, model) =
        address.split_once('#').map_or((address, None), |(url, model)| (url, Some(model.to_owned())));
    // Runs record the address, so it must not carry a secret. Nor is it repeated in this message.
    if url.contains('?') || url.split('/').nth(2).is_some_and(|host| host.contains('@')) {
        return Err(LabError::input(
            "an endpoint's address cannot hold a password or a query. Put its key in KITH_API_KEY",
        ));
    }
    Ok(Endpoint {
        url: url.to_owned(),
        model: model.filter(|model| !model.is_empty()),
        api_key: None,
        concurrency: added.concurrency.unwrap_or(DEFAULT_CONCURRENCY) as usize,
        timeout: Duration::from_secs(added.timeout_seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS).into()),
    })
}

pub(super) fn keyring_entry(model_name: &str, url: &str) -> Result<keyring::Entry> {
    Ok(keyring::Entry::new("kith", &format!("{model_name} at {url}"))?)
}
