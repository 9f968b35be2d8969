//! Downloads, quantises and loads models, and keeps the last one in memory.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Weak},
};

use kith_core::{
    base::{coverage::Coverage, language::Language},
    llm::LanguageModel,
    record::run::ModelPurpose,
};
use kith_engine::{
    EngineError,
    architecture::Config,
    checksum, device,
    hub::Purpose,
    local::{LoadOptions, LocalModel},
    model_files::ModelFiles,
    remote::RemoteModel,
};

use super::{
    Model, ModelService, catalogue,
    source::{Source, keyring_entry},
};
use crate::{
    LabError, Result,
    api::{Event, PendingDownload, Stage, Task},
    runtime::tasks::off_thread,
    support::locked,
};

impl ModelService {
    /// Downloads and quantises a model and the encoders for its languages, so that a run can start offline.
    pub fn download_model(&self, name: &str) -> Result<Task> {
        let (service, model) = (self.clone(), self.resolve(Some(name))?);
        let task = Task::Download { model: model.name.clone() };
        let own = task.clone();
        let work = async move {
            for language in Language::ALL.into_iter().filter(|language| model.can_write(*language)) {
                service.load_models(&own, &model, language.into(), &[]).await?;
            }
            service.tasks.emit(Event::Ready { task: own });
            Ok(())
        };
        self.tasks.spawn(task.clone(), work, |_| None);
        Ok(task)
    }

    pub(crate) fn download_bytes(&self, models: &[&Model], coverage: Coverage) -> Result<u64> {
        Ok(self.downloads(models, coverage)?.iter().map(|download| download.bytes).sum())
    }

    pub(crate) fn downloads(&self, models: &[&Model], coverage: Coverage) -> Result<Vec<PendingDownload>> {
        let (catalogue, mut all) = (catalogue::get()?, Vec::new());
        for (model, purpose) in models.iter().zip([ModelPurpose::Actor, ModelPurpose::Referee]) {
            let entry = model.entry.filter(|_| self.local_path(model).is_none());
            all.extend(entry.map(|entry| PendingDownload {
                name: model.name.clone(),
                purpose,
                bytes: entry.download_bytes(),
            }));
        }
        let inference = if coverage == Coverage::English {
            ModelPurpose::EnglishInference
        } else {
            ModelPurpose::MultilingualInference
        };
        for (download, purpose) in
            [(&catalogue.embedder, ModelPurpose::Embedder), (catalogue.nli(coverage), inference)]
        {
            if self.state.hub.cached(&download.repo()?, Purpose::Encoder).is_none() {
                all.push(PendingDownload { name: download.repo.clone(), purpose, bytes: download.bytes() });
            }
        }
        Ok(all)
    }

    pub(crate) async fn language_model(&self, task: &Task, model: &Model) -> Result<Arc<dyn LanguageModel>> {
        Ok(match self.connect(model).await? {
            Some(remote) => Arc::new(remote),
            None => self.local_model(task, model).await?,
        })
    }

    /// None for a model on this machine.
    pub(super) async fn connect(&self, model: &Model) -> Result<Option<RemoteModel>> {
        let Source::Endpoint { endpoint, key_in_keyring } = &model.source else { return Ok(None) };
        let (mut endpoint, name) = (endpoint.clone(), model.name.clone());
        endpoint.api_key = std::env::var("KITH_API_KEY").ok().filter(|key| !key.is_empty());
        if *key_in_keyring {
            let url = endpoint.url.clone();
            let kept = off_thread(move || Ok(keyring_entry(&name, &url)?.get_password()?)).await;
            endpoint.api_key = Some(kept.or_else(|error| endpoint.api_key.ok_or(error))?);
        }
        Ok(Some(RemoteModel::connect(endpoint).await?))
    }

    pub(crate) async fn fetch(&self, task: &Task, model: &Model) -> Result<PathBuf> {
        match &model.source {
            Source::Path(path) => Ok(path.clone()),
            Source::Endpoint { .. } => Err(LabError::input(format!(
                "{} is an endpoint, and this needs a model on this machine",
                model.name
            ))),
            Source::Hub(repo) => {
                if let Some(file) = self.fetch_gguf(task, model).await? {
                    return Ok(file);
                }
                let accept = |folder: &Path, download_bytes: u64| {
                    Config::from_transformers(&folder.join("config.json"))?;
                    // Published weights take two bytes each.
                    let weights = catalogue::weight_bytes(download_bytes / 2);
                    if !self.can_run(weights) {
                        let (needed, available) = (device::memory_needed(weights), device::memory_bytes());
                        Err(EngineError::TooBig { model: model.name.clone(), needed, available })
                    } else {
                        Ok(())
                    }
                };
                Ok(self
                    .state
                    .hub
                    .fetch(
                        repo,
                        Purpose::Chat,
                        accept,
                        &self.tasks.reporter(task, Stage::Download, &model.name),
                    )
                    .await?)
            }
        }
    }

    pub(crate) async fn local_model(&self, task: &Task, model: &Model) -> Result<Arc<LocalModel>> {
        mended(|| self.load_local(task, model)).await
    }

    async fn load_local(&self, task: &Task, model: &Model) -> Result<Arc<LocalModel>> {
        let path = self.fetch(task, model).await?;
        let mut local = self.state.loaded.local.lock().await;
        if let Some(loaded) = local.in_use.get(&path).and_then(Weak::upgrade) {
            *locked(&self.state.used_processor) = Some(loaded.processor().clone());
            return Ok(local.last.insert(loaded).clone());
        }
        local.last = None;
        let (on_quantize, on_load) = (
            self.tasks.reporter(task, Stage::Quantize, &model.name),
            self.tasks.reporter(task, Stage::Load, &model.name),
        );
        let (service, source) = (self.clone(), path.clone());
        let loaded = off_thread(move || {
            checksum::check_settings(&source, service.quantized_folder())?;
            let files = ModelFiles::open(&source)?;
            let options = LoadOptions {
                precision: files.default_precision(),
                quantized_folder: service.state.quantized_folder.clone(),
                cache_bytes: service.options.cache_bytes,
                processor: service.best_processor().clone(),
            };
            Ok(Arc::new(LocalModel::load(&files, options, &on_quantize, &on_load)?))
        })
        .await?;
        *locked(&self.state.used_processor) = Some(loaded.processor().clone());
        local.in_use.insert(path, Arc::downgrade(&loaded));
        Ok(local.last.insert(loaded).clone())
    }
}

/// A download that `load` finds damaged is deleted, so the next try fetches it again. A model's settings and its
/// weights are checked apart.
pub(super) async fn mended<T, Loading: Future<Output = Result<T>>>(load: impl Fn() -> Loading) -> Result<T> {
    for _ in 0..2 {
        match load().await {
            Err(LabError::Engine(error @ EngineError::Discarded { .. })) => tracing::warn!("{error}"),
            loaded => return loaded,
        }
    }
    load().await
}
