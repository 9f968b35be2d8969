//! The small models that every run uses: the sentence embedder, and inference between sentences.

use std::{path::PathBuf, sync::Arc};

use kith_core::base::coverage::Coverage;
use kith_engine::{
    EngineError, checksum,
    embedder::SentenceEmbedder,
    hub::{Purpose, Repo},
    nli::NliModel,
};

use super::{ModelService, catalogue, loading::mended};
use crate::{
    LabError, Result,
    api::{Stage, Task},
    runtime::tasks::off_thread,
    support::locked,
};

const EMBEDDER_NAME: &str = "sentence embedder";
const NLI_NAME: &str = "inference model";

impl ModelService {
    pub(crate) async fn embedder(&self, task: &Task) -> Result<Arc<SentenceEmbedder>> {
        let load = || async {
            let (folder, cache) = (self.fetch_embedder(task).await?, self.quantized_folder().to_owned());
            let processor = self.best_processor().clone();
            off_thread(move || {
                checksum::check_downloads(checksum::files_in(&folder), &cache)?;
                Ok(Arc::new(SentenceEmbedder::load(&folder, &processor)?))
            })
            .await
        };
        Ok(self.state.encoders.embedder.get_or_try_init(|| mended(load)).await?.clone())
    }

    pub(crate) async fn nli(&self, task: &Task, repo: &str) -> Result<Arc<NliModel>> {
        let load = || async {
            let (folder, cache) = (self.fetch_nli(task, repo).await?, self.quantized_folder().to_owned());
            let (on_quantize, processor) =
                (self.tasks.reporter(task, Stage::Quantize, NLI_NAME), self.best_processor().clone());
            off_thread(move || {
                checksum::check_settings(&folder, &cache)?;
                Ok(Arc::new(NliModel::load(&folder, &processor, &cache, &on_quantize)?))
            })
            .await
        };
        let cell = locked(&self.state.encoders.nli).entry(repo.to_owned()).or_default().clone();
        Ok(cell.get_or_try_init(|| mended(load)).await?.clone())
    }

    /// Of the embedder, and of the inference model if one is used.
    pub(crate) fn encoder_names(&self, inference: Option<Coverage>) -> Result<Vec<String>> {
        let catalogue = catalogue::get()?;
        let all = [&catalogue.embedder].into_iter().chain(inference.map(|coverage| catalogue.nli(coverage)));
        Ok(all.map(|download| download.repo.clone()).collect())
    }

    pub(super) async fn fetch_embedder(&self, task: &Task) -> Result<PathBuf> {
        self.fetch_encoder(task, &catalogue::get()?.embedder.repo, EMBEDDER_NAME).await
    }

    pub(super) async fn fetch_nli(&self, task: &Task, repo: &str) -> Result<PathBuf> {
        self.fetch_encoder(task, repo, NLI_NAME).await.map_err(|error| match error {
            LabError::Engine(cause) if !matches!(cause, EngineError::Cancelled) => {
                LabError::NoInference(cause)
            }
            other => other,
        })
    }

    async fn fetch_encoder(&self, task: &Task, repo: &str, name: &str) -> Result<PathBuf> {
        let (repo, on_progress) = (
            Repo::parse(repo).ok_or_else(|| LabError::NoModel(repo.into()))?,
            self.tasks.reporter(task, Stage::Download, name),
        );
        Ok(self.state.hub.fetch(&repo, Purpose::Encoder, |_, _| Ok(()), &on_progress).await?)
    }
}
