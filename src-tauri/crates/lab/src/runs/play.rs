//! A run as a background task: ready the models, play the forum, commit each turn, and heed the user.

use std::{sync::Arc, time::Duration};

use kith_core::{
    base::ids::RunId,
    llm::ModelError,
    persona::profile::Profile,
    record::{run::Plan, turn::Draft},
    sim::{self, Board},
};
use kith_store::{Interruption, Store, StoreError};

use super::{context::ContextLoader, log::RunLog, plan::Planner};
use crate::{
    LabError, Result,
    adapters::AdapterService,
    api::{Event, RunOptions, RunStatus, RunSummary, Stage, Task},
    models::ModelService,
    people::PeopleService,
    runtime::tasks::Tasks,
    support::{now, service},
};

/// How often a run looks for what the user did to it, from this program or another.
const HEED_EVERY: Duration = Duration::from_millis(100);

service! {
    /// Starts, resumes and steers runs.
    pub struct Player {
        pub(super) store: Arc<Store>,
        pub(super) tasks: Tasks,
        pub(super) models: Arc<ModelService>,
        pub(super) people: Arc<PeopleService>,
        pub(super) adapters: Arc<AdapterService>,
        pub(super) runs: Arc<RunLog>,
        pub(super) planner: Arc<Planner>,
        pub(super) contexts: Arc<ContextLoader>,
    }
}

impl Player {
    /// Plays the rest of the run, or only `turns` more. A `model` takes over from here on.
    pub(crate) fn launch(&self, run: RunId, model: Option<&str>, turns: Option<u32>) -> Result<RunSummary> {
        let store = &self.store;
        self.runs.kept_summary(run)?;
        let lock = store.lock_run(run)?;
        let row = store.run(run)?;
        let model = self.models.resolve(model.or(Some(&row.plan.model)))?;
        if row.plan.model != model.name {
            self.adapters.check_adapters(&model, &store.plan(run)?.people)?;
            store.record_model_change(run, &model.name)?;
        }
        let (summary, until) = (self.runs.summary(run)?, row.turns.saturating_add(turns.unwrap_or(u32::MAX)));
        self.tasks.emit(Event::Run { run: summary.clone() });
        let (worker, service) = (self.clone(), self.clone());
        let work = async move {
            tokio::select! {
                played = worker.play(run, until) => played,
                asked = wait_for(|| Ok(worker.store.is_asked_to_pause(run))) => asked,
            }
        };
        self.tasks.spawn(Task::Run { run }, work, move |result| {
            let interruption = match result {
                Some(Ok(())) => Interruption::Held,
                Some(Err(error)) if error.is_outage() => Interruption::Paused(error.to_string()),
                Some(Err(error)) => Interruption::Failed(error.to_string()),
                None => Interruption::Stopped,
            };
            if let Err(error) = service.store.record_interruption(run, &interruption) {
                tracing::warn!("why run {run} ended could not be recorded: {error}");
            }
            drop(lock);
            service.runs.summary(run).ok().map(|run| Event::Run { run })
        });
        Ok(summary)
    }

    /// Plays a new run to its end for a job. The run stops when the job does, and can be resumed like any other.
    pub(crate) async fn play_through(
        &self,
        job: &Task,
        people: Vec<Profile>,
        options: RunOptions,
    ) -> Result<RunId> {
        struct Tied<'a>(&'a Player, RunId);
        impl Drop for Tied<'_> {
            fn drop(&mut self) {
                self.0.tasks.cancel(&Task::Run { run: self.1 });
            }
        }
        let name = options.name.clone().unwrap_or_default();
        let (Tied(_, run), report) = (
            &Tied(self, self.start_identified(people, options)?.id),
            self.tasks.reporter(job, Stage::Play, &name),
        );
        loop {
            let RunSummary { status, error, turns_done, turns_planned, .. } = self.runs.summary(*run)?;
            report(turns_done.into(), turns_planned.into());
            match (status, error) {
                (RunStatus::Running, _) => tokio::time::sleep(2 * HEED_EVERY).await,
                (RunStatus::Finished, _) => return Ok(*run),
                (_, Some(cause)) => {
                    return Err(ModelError::Failed(format!("run {run} broke off: {cause}")).into());
                }
                (_, None) => return Err(LabError::Stopped),
            }
        }
    }

    pub(super) fn board<'a>(&self, run: RunId, plan: &'a Plan) -> Result<Board<'a>> {
        let (mut board, played) = (Board::new(run, plan), self.store.run(run)?.turns);
        self.store.for_each_turn(run, |turn| board.record(turn))?;
        board.pass(played);
        Ok(board)
    }

    /// A post that is added meanwhile starts the unfinished turns again, so that they can see it.
    async fn play(&self, run: RunId, until: u32) -> Result<()> {
        let (task, store) = (Task::Run { run }, &self.store);
        let on_draft = |draft: &Draft| self.tasks.emit(Event::Draft { draft: draft.clone() });
        loop {
            let plan = store.plan(run)?;
            let context = self.contexts.gather(&task, Some(run), &plan).await?;
            let (services, last) = (context.services(&on_draft), until.min(plan.turn_count()));
            let mut used = Vec::new();
            let playing =
                sim::play(self.board(run, &plan)?, last, &services, context.pace, |records, played| {
                    if used != context.used_models() {
                        used = context.used_models();
                        self.record_models(run, &used)?;
                    }
                    store.commit_turns(run, records, played, &plan)?;
                    records.iter().for_each(|record| {
                        self.tasks.emit(Event::Turn { turn: Box::new(record.turn.clone()) })
                    });
                    Ok::<_, LabError>(())
                });
            let ended = tokio::select! {
                played = playing => played,
                steered = wait_for(|| Ok(store.is_steered(run, &plan)?)) => steered,
            };
            match ended {
                Ok(()) if !store.is_steered(run, &plan)? => {
                    // The turns are safe without it, and the next search would try again.
                    let people: Vec<_> = plan.people.iter().map(|person| &person.id).collect();
                    if let Err(error) = store.refresh_index(&people).await {
                        tracing::warn!("{error}");
                    }
                    if !store.is_steered(run, &plan)? {
                        return Ok(());
                    }
                }
                Ok(()) | Err(LabError::Store(StoreError::Steered(_))) => {
                    self.tasks.emit(Event::Run { run: self.runs.summary(run)? })
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Records the run and returns; its turns come as events.
    pub fn start_run(&self, people: Vec<Profile>, options: RunOptions) -> Result<RunSummary> {
        // What is refused must not take up an id.
        self.planner.outline(people.clone(), &options)?;
        self.start_identified(self.people.identify(people, None)?.value, options)
    }

    /// For profiles that come from the lab's own records. A changed copy of one is still that person, and no namesake.
    pub(crate) fn start_identified(&self, people: Vec<Profile>, options: RunOptions) -> Result<RunSummary> {
        let plan = self.planner.plan(people, options)?;
        self.launch(self.store.create_run(&plan, &now())?, None, None)
    }
}

async fn wait_for(holds: impl Fn() -> Result<bool>) -> Result<()> {
    while !holds()? {
        tokio::time::sleep(HEED_EVERY).await;
    }
    Ok(())
}
