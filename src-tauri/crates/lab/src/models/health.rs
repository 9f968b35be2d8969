//! Whether the lab's model and the encoders could be used now.

use std::path::PathBuf;

use kith_core::language::Language;
use kith_engine::{device, hub::Purpose, weights::Checkpoint};

use super::catalogue;
use crate::{
    Lab, Result,
    api::{Health, Job},
    doctor::{Finding, gigabytes},
};

impl Lab {
    /// An endpoint is asked for its models, and local files are checked against their own headers.
    pub(crate) fn check_model(&self) -> Finding {
        let model = self.resolve(None)?;
        let name = model.name.clone();
        if model.is_remote() {
            self.attend(Job::CheckUp, async move |lab, task| {
                lab.language_model(&task, &model).await.map(drop)
            })?;
            return Ok((Health::Ok, format!("{name} answers")));
        }
        let Some(files) = self.files_at_hand(&model)? else {
            return Ok(self.not_downloaded(&name, &name));
        };
        let weights = files.weight_bytes(files.default_precision());
        Ok(match device::fits_memory(weights) {
            true => (Health::Ok, format!("{name} is ready, and takes {} of memory", gigabytes(weights))),
            false => {
                (Health::Failed, format!("{name} is too big for this machine. `kith models` recommends one"))
            }
        })
    }

    pub(crate) fn check_encoders(&self) -> Finding {
        let (catalogue, hub) = (catalogue::get()?, &self.0.models.hub);
        for download in [&catalogue.embedder, catalogue.nli(Language::En)] {
            match hub.cached(&download.repo()?, Purpose::Encoder) {
                Some(folder) => drop(Checkpoint::open_folder(&folder)?),
                None => return Ok(self.not_downloaded(&download.repo, &self.actor()?)),
            }
        }
        Ok((Health::Ok, "the sentence embedder and the inference model are ready".into()))
    }

    /// Where downloads go, and how much the first run would still fetch.
    pub(crate) fn wanted_room(&self) -> Result<(PathBuf, u64)> {
        let model = self.resolve(None).ok();
        Ok((self.0.models.hub.cache.clone(), self.download_bytes(model.as_ref().as_slice(), Language::En)?))
    }

    fn not_downloaded(&self, subject: &str, model: &str) -> (Health, String) {
        match self.0.models.hub.offline {
            true => (Health::Failed, format!("{subject} is not downloaded, and HF_HUB_OFFLINE is set")),
            false => (
                Health::Warning,
                format!(
                    "{subject} is not downloaded yet. The first run fetches it, or `kith models download {model}`"
                ),
            ),
        }
    }
}
