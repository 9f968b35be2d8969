//! The models that a turn needs, and what tells each from another of the same name.

use std::sync::Arc;

use kith_core::{
    base::coverage::Coverage,
    llm::LanguageModel,
    record::run::{ModelPurpose, UsedModel},
};
use kith_engine::{checksum::identify_weights, embedder::SentenceEmbedder, nli::NliModel};

use super::{Model, ModelService, catalogue};
use crate::{Result, api::Task};

pub struct LoadedModels {
    pub model: Arc<dyn LanguageModel>,
    pub embedder: Arc<SentenceEmbedder>,
    pub nli: Arc<NliModel>,
    pub used: Vec<UsedModel>,
}

impl ModelService {
    /// An inference model among the `recorded` ones takes the place of the catalogue's. Downloads go one after the
    /// other, so that there is one progress to show; loading goes side by side.
    pub(crate) async fn load_models(
        &self,
        task: &Task,
        model: &Model,
        coverage: Coverage,
        recorded: &[UsedModel],
    ) -> Result<LoadedModels> {
        let purpose = match coverage {
            Coverage::English => ModelPurpose::EnglishInference,
            Coverage::Multilingual => ModelPurpose::MultilingualInference,
        };
        let nli_name = recorded
            .iter()
            .find(|used| used.purpose == purpose)
            .map_or(self.nli_name(coverage)?, |used| &used.name);
        // An endpoint that does not answer says so before anything is downloaded.
        let remote = match model.is_remote() {
            true => Some(self.identified(task, model, ModelPurpose::Actor).await?),
            false => self.fetch(task, model).await.map(|_| None)?,
        };
        let (embedder_folder, nli_folder) =
            (self.fetch_embedder(task).await?, self.fetch_nli(task, nli_name).await?);
        let actor = async {
            match remote {
                Some(remote) => Ok(remote),
                None => self.identified(task, model, ModelPurpose::Actor).await,
            }
        };
        let ((model, actor), embedder, nli) =
            futures::try_join!(actor, self.embedder(task), self.nli(task, nli_name))?;
        let used = vec![
            actor,
            UsedModel::new(
                ModelPurpose::Embedder,
                &catalogue::get()?.embedder.repo,
                identify_weights(&embedder_folder)?,
            ),
            UsedModel::new(purpose, nli_name, identify_weights(&nli_folder)?),
        ];
        Ok(LoadedModels { model, embedder, nli, used })
    }

    pub(crate) async fn identified(
        &self,
        task: &Task,
        model: &Model,
        purpose: ModelPurpose,
    ) -> Result<(Arc<dyn LanguageModel>, UsedModel)> {
        let (identity, loaded): (_, Arc<dyn LanguageModel>) = match self.connect(model).await? {
            Some(remote) => (remote.name().to_owned(), Arc::new(remote)),
            None => {
                let local = self.local_model(task, model).await?;
                (model.identity(&self.fetch(task, model).await?)?, local)
            }
        };
        Ok((loaded, UsedModel::new(purpose, &model.name, identity)))
    }
}
