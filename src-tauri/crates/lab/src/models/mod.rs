//! Which models there are, which one acts, and having it ready.

mod catalogue;
mod encoders;
mod health;
mod kept;
mod loaded_models;
mod loading;
mod manage;
mod measure;
mod service;
mod settings;
mod source;
mod state;
mod weights;

use kith_core::base::coverage::Coverage;
use kith_engine::device::{self, Processor};
pub use loaded_models::LoadedModels;
pub use measure::Perplexity;
pub use service::ModelService;
use settings::{SETTING, Settings};
pub use source::Model;

use crate::{Result, support::locked};

impl ModelService {
    fn model_settings(&self) -> Result<Settings> {
        Ok(self.store.setting(SETTING)?)
    }

    fn actor(&self) -> Result<String> {
        let chosen = locked(&self.state.stand_in).clone().or(self.model_settings()?.actor);
        Ok(chosen.unwrap_or(catalogue::get()?.default.clone()))
    }

    pub(crate) fn judge(&self) -> Result<Option<String>> {
        Ok(self.model_settings()?.judge)
    }

    /// The named model, else the one that the lab was opened with, else the lab's judge, else its actor.
    pub(crate) fn resolve_judge(&self, name: Option<String>) -> Result<Model> {
        let stand_in = locked(&self.state.stand_in).clone();
        self.resolve(name.or(stand_in).or(self.judge()?).as_deref())
    }

    pub(crate) fn nli_name(&self, coverage: Coverage) -> Result<&'static str> {
        Ok(&catalogue::get()?.nli(coverage).repo)
    }

    pub(crate) fn quantized_folder(&self) -> &std::path::Path {
        &self.state.quantized_folder
    }

    pub(crate) fn best_processor(&self) -> &Processor {
        self.state.best_processor.get_or_init(|| {
            if self.options.cpu { Processor::cpu("--cpu was given") } else { Processor::best() }
        })
    }

    /// Weights that the GPU cannot hold go to the CPU.
    fn can_run(&self, weight_bytes: u64) -> bool {
        self.best_processor().holds(weight_bytes) || device::fits_memory(weight_bytes)
    }
}
