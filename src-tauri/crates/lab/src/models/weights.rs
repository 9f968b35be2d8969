//! Which of a catalogue model's two downloads is used: the publisher's quantised file, or the original weights.

use std::path::{Path, PathBuf};

use kith_core::record::run::{ModelPurpose, UsedModel};
use kith_engine::{checksum::identify_weights, hub::Purpose};

use super::{
    Model, ModelService,
    catalogue::Gguf,
    source::{Source, Weights},
};
use crate::{
    LabError, Result,
    api::{Stage, Task},
};

/// It begins the identity of a publisher's quantised file.
const QUANTISED: &str = "gguf:";

impl Model {
    pub fn with_original_weights(self) -> Self {
        Self { weights: Weights::Original, ..self }
    }

    /// With the weights that a run has used, if it has used this model for that purpose.
    pub fn with_recorded_weights(self, purpose: ModelPurpose, recorded: &[UsedModel]) -> Self {
        match recorded.iter().find(|used| used.purpose == purpose && used.name == self.name) {
            Some(used) if used.identity.starts_with(QUANTISED) => {
                Self { weights: Weights::Quantised, ..self }
            }
            Some(_) => self.with_original_weights(),
            None => self,
        }
    }

    /// `path` is where it was fetched to.
    pub(super) fn identity(&self, path: &Path) -> Result<String> {
        let mark = if self.entry.is_some() && !path.is_dir() { QUANTISED } else { "" };
        Ok(format!("{mark}{}", identify_weights(path)?))
    }
}

impl ModelService {
    /// The folder or the file. None for an endpoint, and for a model that is not downloaded yet.
    pub(super) fn local_path(&self, model: &Model) -> Option<PathBuf> {
        match &model.source {
            Source::Hub(repo) => {
                let quantised = self
                    .wanted_gguf(model)
                    .and_then(|gguf| self.state.hub.cached_file(&gguf.download.repo().ok()?, &gguf.file));
                let original = || {
                    self.state.hub.cached(repo, Purpose::Chat).filter(|_| model.weights != Weights::Quantised)
                };
                quantised.or_else(original)
            }
            Source::Path(path) => Some(path.clone()),
            Source::Endpoint { .. } => None,
        }
    }

    /// None where the original weights are to be used.
    pub(super) async fn fetch_gguf(&self, task: &Task, model: &Model) -> Result<Option<PathBuf>> {
        let Some(Gguf { download, file }) = self.wanted_gguf(model) else { return Ok(None) };
        let report = self.tasks.reporter(task, Stage::Download, &model.name);
        match self.state.hub.fetch_file(&download.repo()?, file, &report).await? {
            None if model.weights == Weights::Quantised => Err(LabError::input(format!(
                "this run used {file} from {}, which cannot be downloaded now. Try again when the model hub can be reached",
                download.repo
            ))),
            fetched => Ok(fetched),
        }
    }

    fn wanted_gguf(&self, model: &Model) -> Option<&'static Gguf> {
        let entry = model.entry?;
        let lacks_original =
            || entry.download.repo().is_ok_and(|repo| self.state.hub.cached(&repo, Purpose::Chat).is_none());
        entry.gguf.as_ref().filter(|_| match model.weights {
            Weights::Either => lacks_original(),
            Weights::Quantised => true,
            Weights::Original => false,
        })
    }
}
