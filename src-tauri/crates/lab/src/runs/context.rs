//! Everything that a run's turns work with, made ready.

use std::{collections::HashMap, sync::Arc};

use futures::{StreamExt, TryStreamExt};
use kith_core::{
    agent::{
        self, Services, TurnError,
        memory::{LongTermMemory, NoMemory},
    },
    base::{
        coverage::Coverage,
        ids::{PersonId, PostId, RunId},
    },
    llm::{Embedder, LanguageModel, sentiment::Sentiment, tuning::Tuning},
    persona::history::HistoryEvidence,
    prompt::Wording,
    record::{
        run::{ModelPurpose, Plan, UsedModel},
        turn::{Draft, Turn},
    },
    sim::{self, Board, Pace},
};
use kith_engine::checksum::identify_weights;
use kith_store::{PassingIndex, RunKnowledge, RunMemory, Store};

use crate::{
    LabError, Result,
    adapters::{AdapterService, adapters_of},
    api::{Event, Stage, Task},
    history::HistoryService,
    models::{LoadedModels, ModelService},
    runtime::tasks::Tasks,
    support::service,
};

/// No run has this id.
const UNRECORDED: RunId = RunId(0);
/// Passages are stored in batches of this many, so that a stop loses little.
const PASSAGES_AT_ONCE: usize = 32;

pub struct RunContext<'a> {
    loaded: LoadedModels,
    tuning: Tuning,
    coverage: Coverage,
    referee: Option<Arc<dyn LanguageModel>>,
    sentiment: Sentiment,
    wording: Wording,
    memory: Box<dyn LongTermMemory>,
    library: RunKnowledge<'a>,
    pub learnt: HashMap<(PersonId, PostId), HistoryEvidence>,
    pub pace: Pace,
}

impl RunContext<'_> {
    pub fn services<'a>(&'a self, on_draft: &'a (dyn Fn(&Draft) + Sync)) -> Services<'a> {
        Services {
            model: self.loaded.model.as_ref(),
            tuning: self.tuning,
            coverage: self.coverage,
            referee: self.referee.as_ref().unwrap_or(&self.loaded.model).as_ref(),
            embedder: self.loaded.embedder.as_ref(),
            nli: self.loaded.nli.as_ref(),
            sentiment: &self.sentiment,
            wording: &self.wording,
            memory: self.memory.as_ref(),
            library: &self.library,
            learnt: &self.learnt,
            search: &PassingIndex,
            shared: None,
            on_draft,
        }
    }

    /// With the settings that each has refused so far.
    pub fn used_models(&self) -> Vec<UsedModel> {
        let dropped = |used: &UsedModel| match used.purpose {
            ModelPurpose::Actor => self.loaded.model.dropped_settings(),
            ModelPurpose::Referee => {
                self.referee.iter().flat_map(|referee| referee.dropped_settings()).collect()
            }
            _ => Vec::new(),
        };
        self.loaded
            .used
            .iter()
            .map(|used| UsedModel { dropped_settings: dropped(used), ..used.clone() })
            .collect()
    }

    /// Plays it outside any run.
    pub async fn first_turn(&self, plan: &Plan, on_draft: &(dyn Fn(&Draft) + Sync)) -> Result<Turn> {
        let mut taken = None;
        sim::play(Board::new(UNRECORDED, plan), 1, &self.services(on_draft), self.pace, |records, _| {
            taken = records.first().map(|record| record.turn.clone());
            Ok::<_, LabError>(())
        })
        .await?;
        taken.ok_or(LabError::Stopped)
    }
}

service! {
    /// Loads what a plan needs.
    pub struct ContextLoader {
        store: Arc<Store>,
        tasks: Tasks,
        models: Arc<ModelService>,
        adapters: Arc<AdapterService>,
        history: Arc<HistoryService>,
    }
}

impl ContextLoader {
    /// Outside a run, people have their profiles and no other memory.
    pub(crate) async fn gather<'a>(
        &self,
        task: &Task,
        run: Option<RunId>,
        plan: &'a Plan,
    ) -> Result<RunContext<'a>> {
        let store = &self.store;
        let recorded = run.map(|run| store.run(run)).transpose()?.map(|row| row.models).unwrap_or_default();
        let resolve = |name, purpose| {
            self.models.resolve(Some(name)).map(|model| model.with_recorded_weights(purpose, &recorded))
        };
        let model = resolve(&plan.model, ModelPurpose::Actor)?;
        let (referee, used) = match plan.referee.as_ref().filter(|_| matches!(task, Task::Run { .. })) {
            Some(name) => Some(
                self.models
                    .identified(task, &resolve(name, ModelPurpose::Referee)?, ModelPurpose::Referee)
                    .await?,
            ),
            None => None,
        }
        .unzip();
        let coverage = plan.coverage();
        let mut loaded = self.models.load_models(task, &model, coverage, &recorded).await?;
        loaded.model = self.adapters.adapted(task, &model, &plan.people).await?.unwrap_or(loaded.model);
        loaded.used.extend(used);
        for name in adapters_of(&plan.people) {
            loaded.used.push(UsedModel::new(
                ModelPurpose::Adapter,
                name,
                identify_weights(&self.adapters.adapter_folder(name)?)?,
            ));
        }
        run.into_iter().try_for_each(|run| check_unchanged(run, &recorded, &loaded.used))?;
        let context = RunContext {
            tuning: self.models.tuning(&model)?,
            coverage,
            sentiment: Sentiment::new(loaded.embedder.as_ref()).await?,
            wording: Wording::new(&plan.templates).map_err(TurnError::from)?,
            memory: match run {
                Some(run) => Box::new(RunMemory { store: store.clone(), run }),
                None => Box::new(NoMemory),
            },
            library: RunKnowledge { store: store.clone(), sources: &plan.knowledge },
            learnt: self.history.learnt_for(task, run, plan).await?,
            pace: self.models.pace(&model),
            referee,
            loaded,
        };
        self.embed_passages(task, plan, context.loaded.embedder.as_ref()).await?;
        if let Some(run) = run {
            self.rate_memories(task, run, plan, &context).await?;
        }
        self.tasks.emit(Event::Ready { task: task.clone() });
        Ok(context)
    }

    async fn embed_passages(&self, task: &Task, plan: &Plan, embedder: &dyn Embedder) -> Result<()> {
        for source in &plan.knowledge {
            let mut passages = Vec::new();
            for document in &source.documents {
                passages.extend(self.store.unembedded_passages(document.id)?);
            }
            let report = self.tasks.reporter(task, Stage::Index, &source.folder);
            for (batch, done) in passages.chunks(PASSAGES_AT_ONCE).zip((0..).step_by(PASSAGES_AT_ONCE)) {
                report(done, passages.len() as u64);
                let (ids, texts): (Vec<_>, _) = batch.iter().cloned().unzip();
                let vectors = embedder.embed(texts).await?;
                self.store.embed_passages(ids.into_iter().zip(vectors))?;
            }
        }
        Ok(())
    }

    /// Those that the user has written or edited since the last run.
    async fn rate_memories(
        &self,
        task: &Task,
        run: RunId,
        plan: &Plan,
        context: &RunContext<'_>,
    ) -> Result<()> {
        let services = context.services(&|_| {});
        for person in &plan.people {
            let unrated = self.store.unrated_memories(&person.id, run)?;
            let (report, total) =
                (self.tasks.reporter(task, Stage::Rate, person.profile.name()), unrated.len() as u64);
            let impressions: Vec<_> =
                unrated.iter().map(|memory| agent::impression(&memory.content, &services, 0)).collect();
            let mut impressions = futures::stream::iter(impressions).buffered(context.pace.people_at_once);
            for (memory, done) in unrated.iter().zip(0..) {
                report(done, total);
                if let Some((impression, _)) = impressions.try_next().await? {
                    self.store.rate_memory(memory.id, &memory.content, &impression)?;
                }
            }
        }
        Ok(())
    }
}

/// Refuses a model whose name now stands for something else than when the run used it.
pub fn check_unchanged(run: RunId, recorded: &[UsedModel], used: &[UsedModel]) -> Result<()> {
    let changed = used.iter().find_map(|now| {
        Some((recorded_as(recorded, now).filter(|then| then.identity != now.identity)?, now))
    });
    let Some((then, UsedModel { purpose, name, identity, .. })) = changed else { return Ok(()) };
    let remedy = match purpose {
        ModelPurpose::Actor => {
            "Put the earlier one back, or go on with `kith resume --model` and another name, such as ADDRESS#MODEL"
        }
        _ => "Put the earlier one back, or start a new run",
    };
    Err(LabError::input(format!(
        "{name} is no longer the model that run {run} used: it was {}, and is now {identity}. {remedy}",
        then.identity
    )))
}

pub fn recorded_as<'a>(recorded: &'a [UsedModel], now: &UsedModel) -> Option<&'a UsedModel> {
    recorded.iter().find(|then| (then.purpose, &then.name) == (now.purpose, &now.name))
}
