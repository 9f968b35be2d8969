//! The lab's adapters: one folder each in `adapters`. The folders are the truth.

pub mod record;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use kith_core::{
    base::{ids::PersonId, language::Language},
    llm::LanguageModel,
    persona::profile::Profile,
    record::run::Participant,
};
use kith_engine::{
    adapter::{Base, CONFIG_FILE, Description, Lora, WEIGHTS_FILE},
    local::AdaptedModel,
    model_files::ModelFiles,
    weights::Precision,
};
use kith_eval::{chart::loss, tuning};
use kith_formats::FormatError;
use kith_store::{Store, Traces};
use record::Record;

use crate::{
    LabError, LabOptions, Result,
    api::{AdapterComparison, AdapterSummary, AdapterView, MapOptions, Person, Task, TrainSettings},
    models::{Model, ModelService},
    people::PeopleService,
    runtime::files::{FileWriter, create_folder},
    support::{random, service},
};

/// As a run's adapter, it takes away everybody's own.
pub const NO_ADAPTER: &str = "none";
const NAME_CHARACTERS: usize = 60;

/// A model on this machine, as the base of an adapter.
pub struct BaseModel {
    pub files: ModelFiles,
    pub repo: Option<String>,
}

impl BaseModel {
    pub fn base(&self) -> Base<'_> {
        Base { files: &self.files, repo: self.repo.as_deref() }
    }

    /// By default that at which the model runs, so that an adapter is trained on the weights that it will meet.
    pub fn precision(&self, settings: TrainSettings) -> Precision {
        if settings.unquantised { Precision::Original } else { self.files.default_precision() }
    }
}

service! {
    /// Keeps the adapters of the lab, and loads them for runs.
    pub struct AdapterService {
        store: Arc<Store>,
        options: Arc<LabOptions>,
        files: Arc<FileWriter>,
        models: Arc<ModelService>,
        people: Arc<PeopleService>,
    }
}

impl AdapterService {
    /// By name.
    pub fn list(&self) -> Result<Vec<AdapterSummary>> {
        let entries = fs::read_dir(self.store.folder().join("adapters")).into_iter().flatten().flatten();
        let names: BTreeSet<_> = entries
            .filter(|entry| entry.path().is_dir())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        let people = self.people.list()?.people;
        Ok(names
            .into_iter()
            .filter_map(|name| Some(summary(self.adapter_folder(&name).ok()?, name, &people)))
            .collect())
    }

    pub fn adapter(&self, name: &str, language: Language) -> Result<AdapterView> {
        let summary = self.adapter_summary(&self.adapter_name(name)?)?;
        let (comparison, log) =
            (self.adapter_comparison(&summary)?, Record::new(summary.folder.clone()).log().ok().flatten());
        let verdict =
            comparison.iter().flat_map(|comparison| tuning::verdict(&comparison.rows, language)).collect();
        let (log, trained_on, sampled, warnings) =
            log.map(|log| (log.steps, log.trained_on, log.sampled, log.warnings)).unwrap_or_default();
        Ok(AdapterView { summary, log, trained_on, sampled, warnings, comparison, verdict })
    }

    /// Copies PEFT's two files into the lab. Without a name it takes the folder's.
    pub fn add_adapter(&self, source: &Path, name: Option<String>) -> Result<AdapterSummary> {
        let own = || Some(source.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
        let name = name.filter(|name| !name.trim().is_empty()).or_else(own).unwrap_or_default();
        Description::read(source)?;
        copy(source, &self.adapter_folder(&name)?)?;
        self.adapter_summary(&name)
    }

    /// PEFT's two files alone, without the texts that it was trained on.
    pub fn export_adapter(&self, name: &str, target: &Path) -> Result<()> {
        copy(&self.adapter_folder(&self.adapter_name(name)?)?, target)
    }

    /// None takes away the one that they have.
    pub fn assign_adapter(&self, name: Option<&str>, people: &[PersonId]) -> Result<()> {
        let adapter = name.map(|name| self.adapter_name(name)).transpose()?;
        adapter.iter().try_for_each(|name| {
            Ok::<_, LabError>(Description::read(&self.adapter_folder(name)?).map(drop)?)
        })?;
        self.people.change_people(people, |profile| Profile { adapter: adapter.clone(), ..profile })
    }

    /// Moves one of the lab's to its `trash` folder, and takes it from those who write with it.
    pub fn remove_adapter(&self, name: &str) -> Result<()> {
        let (summary, trash) =
            (self.adapter_summary(&self.adapter_name(name)?)?, self.store.folder().join("trash"));
        if Path::new(&summary.name).is_absolute() {
            return Err(LabError::input(format!("{name} is outside the lab, so it is yours to delete")));
        }
        drop(Record::new(summary.folder.clone()).lock()?);
        self.assign_adapter(None, &summary.people)?;
        self.keep_adapter_comparison(&summary, None)?;
        let target = trash.join(format!("adapter-{name}-{:08x}", random() as u32));
        create_folder(&trash)?;
        Ok(fs::rename(&summary.folder, &target)
            .map_err(|source| FormatError::Write { path: target, source })?)
    }

    /// Returns the names and folders of those in the lab or its trash that learnt from the erased people. Nobody else
    /// writes with them afterwards. The records of the others lose what they quote of these people.
    pub(crate) fn release_adapters(&self, traces: &Traces) -> Result<Vec<(String, PathBuf)>> {
        let learnt = |folder: &Path| {
            let record = Record::new(folder.to_owned());
            let training_set = record.training_set().ok().flatten();
            let mut items =
                training_set.iter().flat_map(|found| found.training.iter().chain(&found.held_out));
            if items.any(|item| traces.includes(&item.example.profile.person_id())) {
                return Ok(true);
            }
            record.clean(traces).map(|()| false)
        };
        let mut found = Vec::new();
        for mut adapter in self.list()? {
            if learnt(&adapter.folder)? {
                drop(Record::new(adapter.folder.clone()).lock()?);
                adapter.people.retain(|other| !traces.includes(other));
                self.assign_adapter(None, &adapter.people)?;
                self.keep_adapter_comparison(&adapter, None)?;
                found.push((adapter.name, adapter.folder));
            }
        }
        for entry in fs::read_dir(self.store.folder().join("trash")).into_iter().flatten().flatten() {
            found.extend(
                learnt(&entry.path())?
                    .then(|| (entry.file_name().to_string_lossy().into_owned(), entry.path())),
            );
        }
        Ok(found)
    }

    /// An SVG image.
    pub fn loss_chart(&self, name: &str, language: Language, options: MapOptions) -> Result<String> {
        let AdapterView { summary, log, .. } = self.adapter(name, language)?;
        let curves = [0, 1].map(|curve| {
            log.iter()
                .filter_map(|step| Some((step.step.into(), [step.loss, step.held_out_loss][curve]?)))
                .collect()
        });
        Ok(loss::draw(
            curves,
            summary.training.map_or(0, |training| training.steps_planned),
            language,
            options,
        )?)
    }

    pub fn save_loss_chart(
        &self,
        name: &str,
        language: Language,
        options: MapOptions,
        path: &Path,
    ) -> Result<()> {
        self.files.write_chart(self.loss_chart(name, language, options)?, path)
    }

    /// What a run records for one that exists: its name in the lab, or else its folder's absolute path.
    pub(crate) fn adapter_name(&self, name: &str) -> Result<String> {
        if self.adapter_folder(name).is_ok_and(|folder| folder.is_dir()) {
            return Ok(name.to_owned());
        }
        let missing = || {
            LabError::input(format!(
                "there is no adapter \"{name}\", in the lab or as a folder; `kith adapters` lists the lab's"
            ))
        };
        Ok(std::path::absolute(name)
            .ok()
            .filter(|path| self.options.uploads.is_none() && path.is_dir())
            .ok_or_else(missing)?
            .display()
            .to_string())
    }

    /// Refuses adapters that do not fit the model, as far as that can be told without downloading it.
    pub(crate) fn check_adapters(&self, model: &Model, people: &[Participant]) -> Result<()> {
        let names = adapters_of(people);
        if let Some(name) = names.first().filter(|_| model.is_remote()) {
            return Err(LabError::input(format!(
                "the adapter {name} needs its base model on this machine, and {} is an endpoint. Choose that model, or no adapter",
                model.name
            )));
        }
        if !names.is_empty()
            && let Some(files) = self.models.files_at_hand(model)?
        {
            self.read_adapters(&BaseModel { files, repo: model.repo() }, names)?;
        }
        Ok(())
    }

    /// The model with each of the people's adapters. None where they have none.
    pub(crate) async fn adapted(
        &self,
        task: &Task,
        model: &Model,
        people: &[Participant],
    ) -> Result<Option<Arc<dyn LanguageModel>>> {
        let names = adapters_of(people);
        if names.is_empty() {
            return Ok(None);
        }
        let adapters = self.read_adapters(&self.fetched(task, model).await?, names)?;
        Ok(Some(Arc::new(AdaptedModel::new(self.models.local_model(task, model).await?, adapters)?)))
    }

    /// To train on.
    pub(crate) async fn base_model(&self, task: &Task, model: Option<&str>) -> Result<BaseModel> {
        self.fetched(task, &self.models.resolve(model)?.with_original_weights()).await
    }

    async fn fetched(&self, task: &Task, model: &Model) -> Result<BaseModel> {
        Ok(BaseModel { files: ModelFiles::open(&self.models.fetch(task, model).await?)?, repo: model.repo() })
    }

    pub(crate) fn adapter_summary(&self, name: &str) -> Result<AdapterSummary> {
        Ok(summary(self.adapter_folder(name)?, name.to_owned(), &self.people.list()?.people))
    }

    /// It need not exist.
    pub(crate) fn adapter_folder(&self, name: &str) -> Result<PathBuf> {
        let is_plain = |character: char| character.is_alphanumeric() || "-_. ".contains(character);
        let is_name = name.starts_with(char::is_alphanumeric)
            && !name.ends_with(['.', ' '])
            && name.chars().all(is_plain);
        match Path::new(name) {
            path if path.is_absolute() && self.options.uploads.is_none() => Ok(path.to_owned()),
            _ if is_name && name != NO_ADAPTER && name.chars().count() <= NAME_CHARACTERS => {
                Ok(self.store.folder().join("adapters").join(name))
            }
            _ => Err(LabError::input(format!(
                "an adapter's name is up to {NAME_CHARACTERS} letters, digits, dashes, dots and spaces, other than \"{NO_ADAPTER}\""
            ))),
        }
    }

    fn read_adapters(&self, base_model: &BaseModel, names: BTreeSet<&str>) -> Result<Vec<(String, Lora)>> {
        names
            .into_iter()
            .map(|name| Ok((name.to_owned(), Lora::read(&self.adapter_folder(name)?, base_model.base())?)))
            .collect()
    }

    /// One of weights that have been replaced since does not count.
    pub(crate) fn adapter_comparison(&self, adapter: &AdapterSummary) -> Result<Option<AdapterComparison>> {
        let kept: Option<AdapterComparison> = self.store.setting(&comparison_key(adapter))?;
        Ok(kept
            .filter(|kept| adapter.training.as_ref().is_some_and(|training| training.best_step == kept.step)))
    }

    pub(crate) fn keep_adapter_comparison(
        &self,
        adapter: &AdapterSummary,
        comparison: Option<AdapterComparison>,
    ) -> Result<()> {
        Ok(self.store.update_setting(&comparison_key(adapter), |kept| *kept = comparison)?)
    }
}

pub fn adapters_of(people: &[Participant]) -> BTreeSet<&str> {
    people.iter().filter_map(|person| person.profile.adapter.as_deref()).collect()
}

fn summary(folder: PathBuf, name: String, people: &[Person]) -> AdapterSummary {
    let (record, description) = (Record::new(folder.clone()), Description::read(&folder));
    let (training, problem) = match (record.log(), &description) {
        (Err(error), _) => (None, Some(error.to_string())),
        (Ok(Some(log)), Err(_)) if log.steps.is_empty() => (Some(log), None),
        (Ok(log), description) => (log, description.as_ref().err().map(ToString::to_string)),
    };
    let (base, rank) = description.ok().map(|found| (found.base, found.rank as u32)).unzip();
    let people = people.iter().filter(|person| person.profile.adapter.as_ref() == Some(&name));
    AdapterSummary {
        people: people.map(|person| person.id.clone()).collect(),
        training: training.map(|log| log.result(record.is_running())),
        name,
        folder,
        base,
        rank,
        problem,
    }
}

fn copy(source: &Path, target: &Path) -> Result<()> {
    if [CONFIG_FILE, WEIGHTS_FILE].iter().any(|file| target.join(file).exists())
        || Record::new(target.to_owned()).training_set()?.is_some()
    {
        return Err(LabError::input(format!(
            "{} holds an adapter already. Choose another name or folder",
            target.display()
        )));
    }
    create_folder(target)?;
    [CONFIG_FILE, WEIGHTS_FILE].into_iter().try_for_each(|file| {
        let bytes = fs::read(source.join(file))
            .map_err(|error| FormatError::Read { path: source.join(file), source: error })?;
        Ok(kith_formats::write_atomically(&target.join(file), &bytes)?)
    })
}

/// The same folder may come to hold another training, which begins with another loss.
fn comparison_key(adapter: &AdapterSummary) -> String {
    let first_loss = adapter.training.as_ref().and_then(|training| training.held_out_loss_before);
    format!("comparison.{}.{}", adapter.name, first_loss.unwrap_or_default())
}
