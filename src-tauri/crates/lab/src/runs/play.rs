//! A run as a background task: load the models, play the forum, commit each turn.

use kith_core::{agent::Services, forum, ids::RunId, run::Plan};
use kith_store::{Interruption, RunMemory};

use crate::{
    Lab, LabError, Result,
    api::{Event, RunSummary, Task},
    models::Model,
};

impl Lab {
    pub(super) fn launch(&self, run: RunId, mut plan: Plan, model: Model) -> Result<RunSummary> {
        let lock = self.0.store.lock_run(run)?;
        if plan.model != model.name {
            self.0.store.record_model_change(run, &model.name)?;
            plan.model.clone_from(&model.name);
        }
        let summary = self.summary(run)?;
        self.emit(Event::Run { run: summary.clone() });
        let (worker, lab) = (self.clone(), self.clone());
        self.spawn(Task::Run { run }, async move { worker.play(run, &plan, &model).await }, move |result| {
            let interruption = match result {
                Some(Ok(())) => None,
                Some(Err(error)) if error.is_outage() => Some(Interruption::Paused(error.to_string())),
                Some(Err(error)) => Some(Interruption::Failed(error.to_string())),
                None => Some(Interruption::Stopped),
            };
            if let Some(Err(error)) = interruption.map(|cause| lab.0.store.record_interruption(run, &cause)) {
                tracing::warn!("why run {run} ended could not be recorded: {error}");
            }
            drop(lock);
            lab.summary(run).ok().map(|run| Event::Run { run })
        });
        Ok(summary)
    }

    async fn play(&self, run: RunId, plan: &Plan, model: &Model) -> Result<()> {
        let (task, store) = (Task::Run { run }, &self.0.store);
        let (language_model, embedder) = self.load_for_run(&task, model).await?;
        self.emit(Event::Ready { task });
        let services = Services {
            model: language_model.as_ref(),
            embedder: embedder.as_ref(),
            memory: &RunMemory::new(store.clone(), run, plan.memory)?,
            on_draft: &|draft| self.emit(Event::Draft { draft: draft.clone() }),
        };
        forum::play(run, plan, store.turns(run)?, &services, model.people_at_once(), |record| {
            store.commit_turn(record, plan.memory)?;
            self.emit(Event::Turn { turn: Box::new(record.turn.clone()) });
            Ok::<_, LabError>(())
        })
        .await
    }
}
