//! Starting, resuming and reading runs.

mod plan;
mod play;

use std::path::Path;

use kith_core::{
    ids::{RunId, TurnId},
    profile::Profile,
    turn::{Call, Turn},
};
use kith_store::{Interruption, RunRow};

use crate::{
    Lab, Result,
    api::{RunOptions, RunStatus, RunSummary, RunView, Speaker, Task},
};

impl Lab {
    /// Records the run and returns; its turns come as events.
    pub fn start_run(&self, people: Vec<Profile>, options: RunOptions) -> Result<RunSummary> {
        let (plan, model) = self.plan(people, options)?;
        let run = self
            .0
            .store
            .create_run(&plan, &chrono::Utc::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, true))?;
        self.launch(run, plan, model)
    }

    /// Plays the turns that are missing, as the unbroken run would have. A model that is named takes over
    /// from here on, as when an endpoint has moved.
    pub fn resume_run(&self, run: RunId, model: Option<&str>) -> Result<RunSummary> {
        let summary = self.summary(run)?;
        if summary.status == RunStatus::Finished {
            return Ok(summary);
        }
        let plan = self.0.store.plan(run)?;
        let model = self.resolve(model.or(Some(&plan.model)))?;
        self.launch(run, plan, model)
    }

    /// Newest first.
    pub fn runs(&self) -> Result<Vec<RunSummary>> {
        Ok(self.0.store.runs()?.into_iter().map(|row| self.summarise(row)).collect())
    }

    pub fn run(&self, run: RunId) -> Result<RunView> {
        let drafts = self.drafts(&Task::Run { run });
        Ok(RunView {
            summary: self.summary(run)?,
            plan: self.0.store.plan(run)?,
            turns: self.turns(run)?,
            drafts,
        })
    }

    pub fn turns(&self, run: RunId) -> Result<Vec<Turn>> {
        Ok(self.0.store.turns(run)?)
    }

    /// The exact prompts of a turn, and what the model answered.
    pub fn calls(&self, run: RunId, turn: TurnId) -> Result<Vec<Call>> {
        self.summary(run)?;
        Ok(self.0.store.calls(run, turn)?)
    }

    pub fn export_run(&self, run: RunId, path: &Path) -> Result<()> {
        Ok(kith_formats::write_atomically(
            path,
            kith_formats::turns::to_json_lines(&self.turns(run)?).as_bytes(),
        )?)
    }

    fn summary(&self, run: RunId) -> Result<RunSummary> {
        Ok(self.summarise(self.0.store.run(run)?))
    }

    fn summarise(&self, row: RunRow) -> RunSummary {
        let turns_planned = row.plan.rounds.saturating_mul(row.people.len() as u32);
        let (status, error) = match row.interruption {
            _ if row.turns >= turns_planned => (RunStatus::Finished, None),
            _ if self.0.store.is_running(row.id) => (RunStatus::Running, None),
            Some(Interruption::Paused(cause)) => (RunStatus::Paused, Some(cause)),
            Some(Interruption::Failed(cause)) => (RunStatus::Failed, Some(cause)),
            Some(Interruption::Stopped) | None => (RunStatus::Stopped, None),
        };
        RunSummary {
            id: row.id,
            post: row.plan.post,
            people: row.people.into_iter().map(|(id, name)| Speaker { id, name }).collect(),
            rounds: row.plan.rounds,
            model: row.plan.model,
            seed: row.plan.seed,
            created: row.created,
            status,
            error,
            turns_done: row.turns,
            turns_planned,
        }
    }
}
