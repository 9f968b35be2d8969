//! Reading runs: their summaries, turns and prompts.

use std::{collections::BTreeSet, sync::Arc};

use kith_core::{
    base::{
        ids::{PersonId, PostId, RecordId, RunId, TurnId},
        language::caseless,
    },
    record::{
        fork::Difference,
        run::Plan,
        turn::{Call, Turn},
    },
};
use kith_eval::reply::{Played, Replies};
use kith_store::{Interruption, RunRow, Store, TurnFilter};

use crate::{
    LabError, Result,
    api::{Exchange, RunStatus, RunSummary, RunView, Speaker, Task, TurnPage, TurnQuery},
    error::check_kept,
    runtime::tasks::Tasks,
    support::service,
};

/// The most turns that a run is read with at once, and that a page has.
const LONGEST_UNPAGED: u32 = 5000;
const LONGEST_PAGE: u32 = 1000;

service! {
    /// Reads what runs have recorded.
    pub struct RunLog {
        pub(super) store: Arc<Store>,
        pub(super) tasks: Tasks,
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

    /// A long run comes without its turns.
    pub fn run(&self, run: RunId) -> Result<RunView> {
        let (drafts, summary, plan) =
            (self.tasks.drafts(&Task::Run { run }), self.summary(run)?, self.store.plan(run)?);
        let paged = plan.network.is_some() || summary.turns_planned > LONGEST_UNPAGED;
        Ok(RunView { turns: if paged { Vec::new() } else { self.turns(run)? }, summary, plan, paged, drafts })
    }

    /// With all its turns, and with the posts that its people have started among those of the plan.
    pub(crate) fn whole(&self, run: RunId) -> Result<Played> {
        let (mut plan, turns) = (self.store.plan(run)?, self.turns(run)?);
        plan.posts.extend(turns.iter().filter_map(Turn::started_post));
        Ok(Played { run, plan, turns })
    }

    pub fn turn_page(&self, run: RunId, query: &TurnQuery) -> Result<TurnPage> {
        self.store.run(run)?;
        let (limit, words) = (query.limit.min(LONGEST_PAGE), Vec::from_iter(query.search.split_whitespace()));
        let filter = TurnFilter {
            after: query.after.map_or(0, |turn| turn.0),
            limit: limit + 1,
            post: query.post,
            person: query.person.as_ref(),
            action: None,
            only_written: query.written,
            words: &words,
        };
        let mut turns = self.store.find_turns(run, &filter)?;
        let more = turns.len() > limit as usize;
        turns.truncate(limit as usize);
        let answered = turns.iter().flat_map(|turn| turn.parent.into_iter().chain(turn.post.turn()));
        let answered = answered.filter(|id| turns.binary_search_by_key(id, |turn| turn.id).is_err());
        Ok(TurnPage { answered: self.store.turns_numbered(run, answered)?, turns, more })
    }

    /// Refuses the id of a post by one of the run's people, if nobody started that.
    pub(crate) fn check_started(&self, run: RunId, post: PostId) -> Result<()> {
        match post.turn() {
            Some(turn)
                if self
                    .store
                    .turns_numbered(run, [turn])?
                    .iter()
                    .all(|turn| turn.started_post().is_none()) =>
            {
                Err(LabError::input(format!("run {run} has no post {post}")))
            }
            _ => Ok(()),
        }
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
            all.push(self.whole(run)?);
            if Replies::of(&all[all.len() - 1..], Default::default()).all.is_empty() {
                return Err(LabError::input(format!(
                    "nobody has replied in run {run}. Resume it, or choose another"
                )));
            }
        }
        if all.is_empty() { Err(LabError::input("choose at least one run")) } else { Ok(all) }
    }
}
