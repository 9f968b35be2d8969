//! Listing, adding, choosing and removing models.

use kith_core::base::language::Language;
use kith_engine::{remote::RemoteModel, weights::Precision};

use super::{
    Model, ModelService,
    catalogue::{self, get, weight_bytes},
    settings::{Added, SETTING, Settings},
    source::{Source, keyring_entry},
};
use crate::{
    LabError, Result,
    api::{Machine, ModelInfo, ModelKind, ModelRole, Models, NewModel},
    support::locked,
};

impl ModelService {
    pub fn list(&self) -> Result<Models> {
        let (settings, actor) = (self.model_settings()?, self.actor()?);
        let actor = self.resolve(Some(&actor)).map_or(actor, |model| model.name);
        let listed = catalogue::get()?.models.iter().map(|entry| (&entry.name, &entry.name));
        let listed = listed
            .chain(settings.added.iter().map(|added| (&added.name, &added.source)))
            .chain([(&actor, &actor)]);
        let mut models: Vec<ModelInfo> = Vec::new();
        for (name, source) in listed {
            if models.iter().all(|model| model.name != *name) {
                models.push(self.describe(name, source));
            }
        }
        for language in Language::ALL {
            let recommended = self.recommendation(language)?;
            models
                .iter_mut()
                .filter(|model| Some(&model.name) == recommended.as_ref())
                .for_each(|model| model.recommended_for.push(language));
        }
        Ok(Models { models, actor, judge: settings.judge, machine: self.machine() })
    }

    pub fn machine(&self) -> Machine {
        let processor =
            locked(&self.state.used_processor).clone().unwrap_or_else(|| self.best_processor().clone());
        Machine {
            device: processor.description(),
            memory_bytes: processor.memory_bytes(),
            cache_budget_bytes: self.options.cache_bytes.unwrap_or_else(|| processor.default_cache_bytes()),
            fallback: processor.fallback,
            offline: self.state.hub.offline,
        }
    }

    /// Checks a folder or file, or asks an endpoint for its models, before adding it.
    pub fn add_model(&self, new: NewModel) -> Result<Models> {
        let NewModel { source, name, remote_model, api_key, concurrency, timeout_seconds, tuned_as } = new;
        let given =
            |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        if concurrency.is_some_and(|count| !(1..=1024).contains(&count)) || timeout_seconds == Some(0) {
            return Err(LabError::input(
                "concurrency must be from 1 to 1024, and the time-out at least a second",
            ));
        }
        let source =
            given(remote_model).iter().fold(source, |source, model| format!("{}#{model}", source.trim()));
        let mut added =
            Added { source, concurrency, timeout_seconds, tuned_as: given(tuned_as), ..Added::default() };
        let model = self.resolve_source(&added)?;
        added.name = given(name).unwrap_or_else(|| short_name(&model));
        added.source.clone_from(&model.name);
        if catalogue::get()?.find(&added.name).is_some()
            || self.model_settings()?.added.iter().any(|other| other.name == added.name)
        {
            return Err(LabError::input(format!(
                "there is a model \"{}\" already; give this one another name",
                added.name
            )));
        }
        if let Source::Endpoint { mut endpoint, .. } = model.source {
            let (key, url) = (given(api_key), endpoint.url.clone());
            endpoint.api_key = key.clone().or(given(std::env::var("KITH_API_KEY").ok()));
            self.tasks.block_on(RemoteModel::connect(endpoint))?;
            if let Some(key) = key {
                keyring_entry(&added.name, &url)?.set_password(&key)?;
                added.key_in_keyring = true;
            }
        }
        self.change_models(|settings| settings.added.push(added))
    }

    /// Deletes a catalogue model's download. Any other model is only forgotten: its files may be another
    /// program's.
    pub fn remove_model(&self, name: &str) -> Result<Models> {
        let Some(entry) = catalogue::get()?.find(name) else { return self.forget_model(name) };
        let repo = entry.download.repo()?;
        if let Ok(Some(files)) = self.files_at_hand(&self.resolve(Some(name))?.with_original_weights()) {
            // There is none if the model was never loaded.
            let _ = std::fs::remove_file(
                files.checkpoint.cached_path(files.default_precision(), &self.state.quantized_folder),
            );
        }
        self.state.hub.remove(&repo)?;
        if let Some(gguf) = &entry.gguf {
            self.state.hub.remove(&gguf.download.repo()?)?;
        }
        self.list()
    }

    fn forget_model(&self, name: &str) -> Result<Models> {
        let settings = self.model_settings()?;
        match settings.added.iter().find(|added| added.name == name) {
            Some(added) if added.key_in_keyring => {
                let url = added.source.split('#').next().unwrap_or_default();
                if let Err(error) = keyring_entry(name, url).and_then(|entry| Ok(entry.delete_credential()?))
                {
                    tracing::warn!("the key of {name} may still be in the keyring: {error}");
                }
            }
            None if self.actor()? != name && settings.judge.as_deref() != Some(name) => {
                return Err(LabError::input(format!(
                    "this lab has no model \"{name}\"; `kith models` lists those that it has"
                )));
            }
            _ => {}
        }
        self.change_models(|settings| {
            settings.added.retain(|added| added.name != name);
            for role in [&mut settings.actor, &mut settings.judge, &mut locked(&self.state.stand_in)] {
                role.take_if(|chosen| chosen == name);
            }
        })
    }

    /// None goes back to the default: the catalogue's own as the actor, and the actor as the judge.
    pub fn choose_model(&self, role: ModelRole, name: Option<String>) -> Result<Models> {
        let name = name.map(|name| self.resolve(Some(&name))).transpose()?.map(|model| model.name);
        self.change_models(|settings| match role {
            ModelRole::Actor => (settings.actor, *locked(&self.state.stand_in)) = (name, None),
            ModelRole::Judge => settings.judge = name,
        })
    }

    fn change_models(&self, change: impl FnOnce(&mut Settings)) -> Result<Models> {
        self.store.update_setting(SETTING, change)?;
        self.list()
    }

    /// A model whose files have gone is still listed, as not ready, so that it can be removed.
    fn describe(&self, name: &str, source: &str) -> ModelInfo {
        let model = self.resolve(Some(name)).ok();
        let entry = model.as_ref().and_then(|model| model.entry);
        let files =
            model.as_ref().filter(|_| entry.is_none()).and_then(|model| self.files_at_hand(model).ok()?);
        let parameters = entry
            .map(catalogue::Entry::parameters)
            .or(files.as_ref().map(|files| files.checkpoint.parameters()));
        let (quantization, memory_bytes) = match &files {
            Some(files) => {
                let precision = files.default_precision();
                (
                    Some(precision.name().map_or(files.checkpoint.main_type(), str::to_owned)),
                    Some(files.weight_bytes(precision)),
                )
            }
            None => (
                parameters.and_then(|count| Precision::for_size(count).name()).map(str::to_owned),
                parameters.map(catalogue::weight_bytes),
            ),
        };
        let (kind, source, ready) = match model.as_ref().map(|model| &model.source) {
            Some(Source::Hub(repo)) => {
                let kind = if entry.is_some_and(|entry| entry.name == name) {
                    ModelKind::Catalogue
                } else {
                    ModelKind::Hub
                };
                (kind, repo.to_string(), model.as_ref().and_then(|model| self.local_path(model)).is_some())
            }
            Some(Source::Endpoint { .. }) => (ModelKind::Endpoint, source.to_owned(), true),
            Some(Source::Path(path)) if path.is_dir() => (ModelKind::Folder, source.to_owned(), true),
            found => (ModelKind::File, source.to_owned(), found.is_some()),
        };
        ModelInfo {
            name: name.to_owned(),
            kind,
            source,
            parameters: parameters.map(|count| match count {
                1_000_000_000.. => format!("{:.1}B", count as f64 / 1e9),
                _ => format!("{:.0}M", count as f64 / 1e6),
            }),
            quantization,
            download_bytes: entry.map(catalogue::Entry::download_bytes),
            memory_bytes,
            languages: model.map(|model| model.languages).unwrap_or_default(),
            license: entry.map(|entry| entry.license.clone()),
            gated: entry.is_some_and(|entry| entry.gated),
            ready,
            fits_memory: memory_bytes.is_none_or(|bytes| self.can_run(bytes)),
            recommended_for: Vec::new(),
        }
    }

    pub(crate) fn recommendation(&self, language: Language) -> Result<Option<String>> {
        let catalogue = get()?;
        let lists = if self.best_processor().is_gpu() {
            &catalogue.recommended.gpu
        } else {
            &catalogue.recommended.cpu
        };
        let fits = |name: &&String| {
            catalogue
                .find(name)
                .is_some_and(|entry| self.best_processor().holds(weight_bytes(entry.parameters())))
        };
        Ok(lists.get(&language).and_then(|names| names.iter().find(fits).or(names.last())).cloned())
    }
}

fn short_name(model: &Model) -> String {
    match &model.source {
        Source::Endpoint { endpoint, .. } => {
            endpoint.model.clone().unwrap_or(endpoint.url.split('/').nth(2).unwrap_or("endpoint").to_owned())
        }
        _ => model
            .name
            .trim_end_matches(['/', '\\'])
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or_default()
            .trim_end_matches(".gguf")
            .to_owned(),
    }
}
