//! The small models that every run uses: the sentence embedder, and inference between sentences.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use kith_core::language::Language;
use kith_engine::{embedder::SentenceEmbedder, hub::Purpose, nli::NliModel};
use tokio::sync::OnceCell;

use super::catalogue::{self, Download};
use crate::{
    Lab, Result,
    api::{Event, Stage, Task},
    locked,
    tasks::off_thread,
};

const EMBEDDER_NAME: &str = "sentence embedder";
const NLI_NAME: &str = "inference model";

#[derive(Default)]
pub struct Encoders {
    embedder: OnceCell<Arc<SentenceEmbedder>>,
    nli: Mutex<HashMap<Language, Arc<OnceCell<Arc<NliModel>>>>>,
}

/// Where the downloaded encoders lie.
pub struct Folders {
    embedder: PathBuf,
    nli: Option<PathBuf>,
    language: Language,
}

impl Lab {
    /// A run can do without inference, so a model for it that cannot be had costs only a warning.
    pub(crate) async fn fetch_encoders(&self, task: &Task, language: Language) -> Result<Folders> {
        let catalogue = catalogue::get()?;
        let embedder = self.fetch_encoder(task, &catalogue.embedder, EMBEDDER_NAME).await?;
        let nli = self.fetch_encoder(task, catalogue.nli(language), NLI_NAME).await.inspect_err(|error| {
            let message =
                format!("stances are decided and checked without the {NLI_NAME}, and so less well: {error}");
            self.emit(Event::Warning { task: task.clone(), message });
        });
        Ok(Folders { embedder, nli: nli.ok(), language })
    }

    pub(crate) async fn load_encoders(
        &self,
        task: &Task,
        Folders { embedder, nli, language }: Folders,
    ) -> Result<(Arc<SentenceEmbedder>, Option<Arc<NliModel>>)> {
        let (loaded, embedder) = (&self.0.models.encoders, self.load_embedder(embedder).await?);
        let Some(folder) = nli else { return Ok((embedder, None)) };
        let (cell, cache) = (
            locked(&loaded.nli).entry(language).or_default().clone(),
            self.0.models.quantized_folder.clone(),
        );
        let on_quantize = self.reporter(task, Stage::Quantize, NLI_NAME);
        let load = || off_thread(move || Ok(Arc::new(NliModel::load(&folder, &cache, &on_quantize)?)));
        Ok((embedder, Some(cell.get_or_try_init(load).await?.clone())))
    }

    pub(crate) async fn embedder(&self, task: &Task) -> Result<Arc<SentenceEmbedder>> {
        self.load_embedder(self.fetch_encoder(task, &catalogue::get()?.embedder, EMBEDDER_NAME).await?).await
    }

    async fn load_embedder(&self, folder: PathBuf) -> Result<Arc<SentenceEmbedder>> {
        let load = || off_thread(move || Ok(Arc::new(SentenceEmbedder::load(&folder)?)));
        Ok(self.0.models.encoders.embedder.get_or_try_init(load).await?.clone())
    }

    async fn fetch_encoder(&self, task: &Task, download: &Download, name: &str) -> Result<PathBuf> {
        let on_progress = self.reporter(task, Stage::Download, name);
        Ok(self.0.models.hub.fetch(&download.repo()?, Purpose::Encoder, |_, _| Ok(()), &on_progress).await?)
    }
}
