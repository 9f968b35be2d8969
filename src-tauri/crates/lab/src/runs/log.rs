//! Reading runs: their summaries, turns, prompts and charts.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use kith_core::{
    base::{
        ids::{PersonId, RecordId, RunId, TurnId},
        language::caseless,
    },
    record::{
        fork::Difference,
        run::Plan,
        turn::{Call, Turn},
    },
};
use kith_eval::reply::{Played, Replies};
use kith_store::{Interruption, RunRow, Store};

use crate::{
    LabError, Result,
    api::{ChartOptions, Exchange, RunStatus, RunSummary, RunView, Speaker, Task},
    error::check_kept,
    runtime::{files::FileWriter, tasks::Tasks},
    support::service,
};

service! {
    /// Reads what runs have recorded.
    pub struct RunLog {
        pub(super) store: Arc<Store>,
        pub(super) tasks: Tasks,
        pub(super) files: Arc<FileWriter>,
    }
}

impl RunLog {
    /// Newest first, without the removed ones.
    pub fn list(&self) -> Result<Vec<RunSummary>> {
        self.find_runs("", false)
    }

    /// The removed runs or the others, as far as each word stands in their id, name, note, posts, people or replies.
    pub fn find_runs(&self, search: &str, removed: bool) -> Result<Vec<RunSummary>> {
        let mut rows = self.store.runs()?;
        rows.retain(|row| row.label.removed == removed);
        for word in search.split_whitespace() {
            let (saying, word) = (self.store.runs_saying(word)?, caseless(word));
            rows.retain(|row| {
                let names = row.people.iter().flat_map(|(id, name)| [&id.0, name]);
                let texts = row
                    .plan
                    .posts
                    .iter()
                    .map(|post| &post.text)
                    .chain(&row.plan.name)
                    .chain([&row.label.note]);
                row.id.to_string() == word
                    || saying.contains(&row.id)
                    || texts.chain(names).any(|text| caseless(text).contains(&word))
            });
        }
        Ok(rows.into_iter().map(|row| self.summarise(row)).collect())
    }

    /// The reruns that measure a branch's noise, oldest first.
    pub(crate) fn controls_of(&self, branch: RunId) -> Result<Vec<RunSummary>> {
        let is_control = |row: &RunRow| {
            row.plan.fork.as_ref().is_some_and(|fork| fork.difference == Difference::Seed { branch })
        };
        Ok(self.store.runs()?.into_iter().rev().filter(is_control).map(|row| self.summarise(row)).collect())
    }

    /// Refuses one that is removed.
    pub fn kept_summary(&self, run: RunId) -> Result<RunSummary> {
        let summary = self.summary(run)?;
        check_kept(RecordId::Run(run), summary.removed).map(|()| summary)
    }

    /// Oldest first.
    pub fn interviews(&self, run: RunId) -> Result<Vec<Exchange>> {
        self.store.run(run)?;
        Ok(self.store.exchanges(run)?)
    }

    pub fn remove_interview(&self, run: RunId, person: &PersonId) -> Result<()> {
        Ok(self.store.remove_interview(run, person)?)
    }

    pub fn run(&self, run: RunId) -> Result<RunView> {
        let drafts = self.tasks.drafts(&Task::Run { run });
        Ok(RunView {
            summary: self.summary(run)?,
            plan: self.store.plan(run)?,
            turns: self.turns(run)?,
            drafts,
        })
    }

    pub fn turns(&self, run: RunId) -> Result<Vec<Turn>> {
        Ok(self.store.turns(run)?)
    }

    pub fn turn(&self, run: RunId, turn: TurnId) -> Result<Turn> {
        Ok(self.store.turn(run, turn)?)
    }

    /// With the posts, rounds and model that the run has now.
    pub fn recorded_plan(&self, run: RunId) -> Result<Plan> {
        Ok(self.store.plan(run)?)
    }

    /// The exact prompts of a turn, and what the model answered.
    pub fn calls(&self, run: RunId, turn: TurnId) -> Result<Vec<Call>> {
        Ok(self.store.calls(run, turn)?)
    }

    /// An SVG image.
    pub fn chart(&self, run: RunId, options: &ChartOptions) -> Result<String> {
        let plan = self.store.plan(run)?;
        if let Some(post) = options.post.filter(|post| plan.post(*post).is_none()) {
            return Err(LabError::input(format!("run {run} has no post {post}")));
        }
        Ok(kith_eval::chart::draw(&plan, &self.turns(run)?, options)?)
    }

    pub fn save_chart(&self, run: RunId, options: &ChartOptions, path: &Path) -> Result<()> {
        self.files.write_chart(self.chart(run, options)?, path)
    }

    pub fn summary(&self, run: RunId) -> Result<RunSummary> {
        Ok(self.summarise(self.store.run(run)?))
    }

    fn summarise(&self, row: RunRow) -> RunSummary {
        let turns_planned = row.plan.rounds.saturating_mul(row.people.len() as u32);
        let (status, error) = match row.interruption {
            _ if row.turns >= turns_planned => (RunStatus::Finished, None),
            _ if self.store.is_running(row.id) => (RunStatus::Running, None),
            Some(Interruption::Held) => (RunStatus::Paused, None),
            Some(Interruption::Paused(cause)) => (RunStatus::Paused, Some(cause)),
            Some(Interruption::Failed(cause)) => (RunStatus::Failed, Some(cause)),
            Some(Interruption::Stopped) | None => (RunStatus::Stopped, None),
        };
        RunSummary {
            id: row.id,
            name: row.plan.name,
            note: row.label.note,
            removed: row.label.removed,
            post: row.plan.posts.first().map(|post| post.text.clone()).unwrap_or_default(),
            posts: row.plan.posts.len() as u32,
            mode: row.plan.mode,
            memory: row.plan.memory,
            models: row.models,
            fork: row.plan.fork,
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

    /// Each run once. Every one of them must have a reply.
    pub(crate) fn played(&self, runs: &[RunId]) -> Result<Vec<Played>> {
        let (mut seen, mut all) = (BTreeSet::new(), Vec::new());
        for &run in runs.iter().filter(|run| seen.insert(**run)) {
            self.kept_summary(run)?;
            all.push(Played { run, plan: self.store.plan(run)?, turns: self.turns(run)? });
            if Replies::of(&all[all.len() - 1..], Default::default()).all.is_empty() {
                return Err(LabError::input(format!(
                    "nobody has replied in run {run}. Resume it, or choose another"
                )));
            }
        }
        if all.is_empty() { Err(LabError::input("choose at least one run")) } else { Ok(all) }
    }
}
