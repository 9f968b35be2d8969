//! Whether the lab's model and the encoders could be used now.

use std::path::PathBuf;

use kith_core::{base::coverage::Coverage, llm::LanguageModel};
use kith_engine::{EngineError, checksum, hub::Purpose, remote::Trial, weights::Checkpoint};

use super::{ModelService, catalogue, source::Source};
use crate::{
    LabError, Result,
    api::{Health, Job},
    runtime::finding::{Finding, gigabytes},
};

impl ModelService {
    /// An endpoint gets the kinds of request that a run makes. Every cached file is checked, and a damaged one deleted.
    pub(crate) fn check_model(&self) -> Finding {
        let (damaged, (health, found)) =
            (checksum::discard_damaged_models(self.quantized_folder())?, self.try_model()?);
        let mended = format!(
            "{found}. Quantised copies that were damaged or had no checksum: {damaged}. They are deleted, and are rebuilt when next used"
        );
        Ok(match health {
            _ if damaged == 0 => (health, found),
            Health::Failed => (health, mended),
            _ => (Health::Warning, mended),
        })
    }

    fn try_model(&self) -> Finding {
        let model = self.resolve(None)?;
        let name = model.name.clone();
        if let Source::Hub(_) = &model.source
            && let Some(finding) = self.check_download(self.local_path(&model))?
        {
            return Ok(finding);
        }
        if model.is_remote() {
            return self.tasks.attend(self, Job::CheckUp, async move |service, _| {
                let remote = service.connect(&model).await?.ok_or(LabError::Stopped)?;
                let (trial, dropped) = (remote.try_out().await?, remote.dropped_settings());
                Ok(endpoint_finding(&name, &trial, &dropped))
            });
        }
        let Some(files) = self.files_at_hand(&model)? else {
            return Ok(self.not_downloaded(&name, &name));
        };
        let weights = files.weight_bytes(files.default_precision());
        Ok(match self.can_run(weights) {
            true => (Health::Ok, format!("{name} is ready, and takes {} of memory", gigabytes(weights))),
            false => {
                (Health::Failed, format!("{name} is too big for this machine. `kith models` recommends one"))
            }
        })
    }

    pub(crate) fn check_encoders(&self) -> Finding {
        let (catalogue, hub) = (catalogue::get()?, &self.state.hub);
        for download in [&catalogue.embedder, catalogue.nli(Coverage::English)] {
            let folder = hub.cached(&download.repo()?, Purpose::Encoder);
            if let Some(finding) = self.check_download(folder.clone())? {
                return Ok(finding);
            }
            match folder {
                Some(folder) => drop(Checkpoint::open_folder(&folder)?),
                None => return Ok(self.not_downloaded(&download.repo, &self.actor()?)),
            }
        }
        Ok((Health::Ok, "the sentence embedder and the inference model are ready".into()))
    }

    /// Where downloads go, and how much the first run would still fetch.
    pub(crate) fn wanted_room(&self) -> Result<(PathBuf, u64)> {
        let model = self.resolve(None).ok();
        Ok((self.state.hub.cache.clone(), self.download_bytes(model.as_ref().as_slice(), Coverage::English)?))
    }

    /// A finding only where a file was damaged.
    fn check_download(&self, path: Option<PathBuf>) -> Result<Option<(Health, String)>> {
        let files = path
            .into_iter()
            .flat_map(|path| if path.is_dir() { checksum::files_in(&path).collect() } else { vec![path] });
        let health = if self.state.hub.offline { Health::Failed } else { Health::Warning };
        match checksum::check_downloads(files, self.quantized_folder()) {
            Err(error @ EngineError::Discarded { .. }) => Ok(Some((health, error.to_string()))),
            checked => Ok(checked.map(|()| None)?),
        }
    }

    fn not_downloaded(&self, subject: &str, model: &str) -> (Health, String) {
        match self.state.hub.offline {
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

fn endpoint_finding(name: &str, trial: &Trial, dropped: &[String]) -> (Health, String) {
    let remarks = [
        trial
            .thinks
            .then(|| "Its thinking cannot be turned off, so each request takes more tokens".to_owned()),
        (!trial.gives_probabilities)
            .then(|| "It gives no probabilities, so each decision takes five requests".to_owned()),
        (!dropped.is_empty())
            .then(|| format!("It refuses {}, so its runs may not repeat", dropped.join(" and "))),
    ];
    let lines: Vec<_> =
        [format!("{name} answers")].into_iter().chain(remarks.into_iter().flatten()).collect();
    (if lines.len() > 1 { Health::Warning } else { Health::Ok }, lines.join(". "))
}
