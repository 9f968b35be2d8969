//! Downloads, quantises and loads models, and keeps the last one in memory.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
};

use kith_core::model::LanguageModel;
use kith_engine::{
    EngineError,
    decoder::Config,
    device,
    embedder::SentenceEmbedder,
    hub::Purpose,
    local::{LoadOptions, LocalModel},
    remote::RemoteModel,
    weights::ModelFiles,
};
use tokio::sync::{Mutex, OnceCell};

use super::{
    Model, catalogue,
    source::{Source, keyring_entry},
};
use crate::{
    Lab, LabError, Result,
    api::{Event, Stage, Task},
    locked,
    tasks::off_thread,
};

const EMBEDDER_NAME: &str = "sentence embedder";

#[derive(Default)]
pub struct Loaded {
    local: Mutex<Local>,
    embedder: OnceCell<Arc<SentenceEmbedder>>,
}

#[derive(Default)]
struct Local {
    /// Several may be in use at once, such as an actor and a judge.
    in_use: HashMap<PathBuf, Weak<LocalModel>>,
    /// Stays loaded between runs, with its prefix cache.
    last: Option<Arc<LocalModel>>,
}

impl Lab {
    /// Downloads and quantises a model and the embedder, so that a run can start offline.
    pub fn download_model(&self, name: &str) -> Result<Task> {
        let (lab, model) = (self.clone(), self.resolve(Some(name))?);
        let task = Task::Download { model: model.name.clone() };
        let own = task.clone();
        let work = async move {
            lab.load_for_run(&own, &model).await?;
            lab.emit(Event::Ready { task: own });
            Ok(())
        };
        self.spawn(task.clone(), work, |_| None);
        Ok(task)
    }

    pub(crate) fn download_bytes(&self, model: &Model) -> Result<u64> {
        let wanted = [
            (model.entry.map(|entry| &entry.download), Purpose::Chat),
            (Some(&catalogue::get()?.embedder), Purpose::Encoder),
        ];
        let mut bytes = 0;
        for (download, purpose) in
            wanted.into_iter().filter_map(|(download, purpose)| Some((download?, purpose)))
        {
            bytes += self.0.models.hub.cached(&download.repo()?, purpose).map_or(download.bytes(), |_| 0);
        }
        Ok(bytes)
    }

    /// Downloads go one after the other, so that there is one progress to show; loading goes side by side.
    pub(crate) async fn load_for_run(
        &self,
        task: &Task,
        model: &Model,
    ) -> Result<(Arc<dyn LanguageModel>, Arc<SentenceEmbedder>)> {
        if let Source::Endpoint { endpoint, key_in_keyring } = &model.source {
            let (mut endpoint, name) = (endpoint.clone(), model.name.clone());
            endpoint.api_key = std::env::var("KITH_API_KEY").ok().filter(|key| !key.is_empty());
            if *key_in_keyring {
                let url = endpoint.url.clone();
                let kept = off_thread(move || Ok(keyring_entry(&name, &url)?.get_password()?)).await;
                endpoint.api_key = Some(kept.or_else(|error| endpoint.api_key.ok_or(error))?);
            }
            let remote = Arc::new(RemoteModel::connect(endpoint).await?);
            return Ok((remote, self.embedder(self.fetch_embedder(task).await?).await?));
        }
        let (path, embedder_path) = (self.fetch(task, model).await?, self.fetch_embedder(task).await?);
        let (local, embedder) =
            futures::try_join!(self.load_local(task, model, path), self.embedder(embedder_path))?;
        Ok((local, embedder))
    }

    pub(super) async fn fetch(&self, task: &Task, model: &Model) -> Result<PathBuf> {
        match &model.source {
            Source::Path(path) => Ok(path.clone()),
            Source::Endpoint { .. } => Err(LabError::input(format!(
                "{} is an endpoint, and this needs a model on this machine",
                model.name
            ))),
            Source::Hub(repo) => {
                let accept = |folder: &Path, download_bytes: u64| {
                    Config::from_transformers(&folder.join("config.json"))?;
                    // Published weights take two bytes each.
                    let needed = device::memory_needed(catalogue::weight_bytes(download_bytes / 2));
                    let available = device::memory_bytes();
                    if needed > available {
                        Err(EngineError::TooBig { model: model.name.clone(), needed, available })
                    } else {
                        Ok(())
                    }
                };
                Ok(self
                    .0
                    .models
                    .hub
                    .fetch(repo, Purpose::Chat, accept, &self.reporter(task, Stage::Download, &model.name))
                    .await?)
            }
        }
    }

    pub(super) async fn load_local(
        &self,
        task: &Task,
        model: &Model,
        path: PathBuf,
    ) -> Result<Arc<LocalModel>> {
        let mut local = self.0.models.loaded.local.lock().await;
        if let Some(loaded) = local.in_use.get(&path).and_then(Weak::upgrade) {
            return Ok(local.last.insert(loaded).clone());
        }
        local.last = None;
        let (on_quantize, on_load) = (
            self.reporter(task, Stage::Quantize, &model.name),
            self.reporter(task, Stage::Load, &model.name),
        );
        let (lab, source) = (self.clone(), path.clone());
        let loaded = off_thread(move || {
            let files = ModelFiles::open(&source)?;
            let options = LoadOptions {
                precision: files.default_precision(),
                quantized_folder: lab.0.models.quantized_folder.clone(),
                cache_bytes: lab.cache_bytes(),
                processor: lab.best_processor().clone(),
            };
            Ok(Arc::new(LocalModel::load(&files, options, &on_quantize, &on_load)?))
        })
        .await?;
        *locked(&self.0.models.used_processor) = Some(loaded.processor().clone());
        local.in_use.insert(path, Arc::downgrade(&loaded));
        Ok(local.last.insert(loaded).clone())
    }

    async fn fetch_embedder(&self, task: &Task) -> Result<PathBuf> {
        let (repo, on_progress) =
            (catalogue::get()?.embedder.repo()?, self.reporter(task, Stage::Download, EMBEDDER_NAME));
        Ok(self.0.models.hub.fetch(&repo, Purpose::Encoder, |_, _| Ok(()), &on_progress).await?)
    }

    async fn embedder(&self, path: PathBuf) -> Result<Arc<SentenceEmbedder>> {
        let load = || off_thread(move || Ok(Arc::new(SentenceEmbedder::load(&path)?)));
        self.0.models.loaded.embedder.get_or_try_init(load).await.cloned()
    }
}
