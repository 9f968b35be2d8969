//! Forking a run, and comparing the branch with it.

use std::sync::Arc;

use kith_core::{
    base::{
        ids::{MemoryId, PersonId, PostId, RunId, TurnId},
        limits,
        seed::Seed,
    },
    record::{
        fork::{Change, Difference, Fork},
        run::Plan,
    },
    sim::modes,
};
use kith_eval::contrast::{self, MAX_CONTROLS};
use kith_store::{Store, TurnFilter};

use super::{log::RunLog, network::NetworkService, play::Player, posts::not_in_run};
use crate::{
    LabError, Result,
    api::{Comparison, Contrast, ForkOptions, RunStatus, RunSummary},
    models::ModelService,
    people::versions::version_of,
    support::{now, service},
};

const DEFAULT_CONTROLS: u32 = 3;

service! {
    /// Forks runs, and compares the branches.
    pub struct ForkService {
        store: Arc<Store>,
        models: Arc<ModelService>,
        runs: Arc<RunLog>,
        networks: Arc<NetworkService>,
        player: Arc<Player>,
    }
}

impl ForkService {
    /// Records the branch and its controls, and starts them all. The branch is served first.
    pub fn fork_run(&self, run: RunId, options: ForkOptions) -> Result<Comparison> {
        let ForkOptions { turn, mut change, controls } = options;
        let (summary, controls) = (self.runs.summary(run)?, controls.unwrap_or(DEFAULT_CONTROLS));
        let last = summary.turns_planned.min(summary.turns_done + 1);
        if !(1..=last).contains(&turn.0) {
            return Err(LabError::input(format!(
                "run {run} can be forked at a turn from t1 to t{last}, not at {turn}"
            )));
        }
        if controls > MAX_CONTROLS {
            return Err(LabError::input(format!(
                "a fork takes at most {MAX_CONTROLS} controls, not {controls}"
            )));
        }
        // The turns that a branch took over were played without its change, so they are its parent's to fork.
        if let Some(fork) = summary.fork.filter(|fork| turn.0 <= fork.kept) {
            if let Change::Forget { person, memory } = &mut change {
                *memory = self.original_of(person, *memory, run, fork.parent)?;
            }
            return self.fork_run(fork.parent, ForkOptions { turn, change, controls: Some(controls) });
        }
        let (original, kept) = (self.store.plan(run)?, turn.0 - 1);
        if let Some(person) = change.person().filter(|person| original.person(person).is_none()) {
            return Err(not_in_run(person, &original));
        }
        let played: Vec<(TurnId, String)> = self.store.fields_of_turns(run, kept, &["id", "model"])?;
        if let Some((last, model)) = played.iter().rfind(|(_, model)| *model != original.model) {
            return Err(LabError::input(format!(
                "run {run} moved from {model} to {} after {last}, so an earlier fork would change the model too. Fork at a later turn",
                original.model
            )));
        }
        if let Some(post) = change.moderated_post() {
            self.runs.check_started(run, post)?;
            if let Some(started) = post.turn().filter(|started| started.0 > kept) {
                return Err(LabError::input(format!(
                    "post {post} is started in {started}. Fork at a later turn"
                )));
            }
        }
        if let Change::Model { model } = &mut change {
            *model = self.models.resolve(Some(model))?.name;
        }
        if let Change::Value { text: Some(text), .. }
        | Change::Remember { text, .. }
        | Change::Claim { text: Some(text), .. }
        | Change::Correction { text, .. }
        | Change::Post { text, .. } = &change
        {
            limits::check_text("the new text", text)?;
        }
        let mut branch = original.clone();
        change.apply(&mut branch, kept).map_err(|error| LabError::input(error.to_string()))?;
        limits::check_count("the run", branch.posts.len(), "posts", limits::POSTS)?;
        branch.people.iter_mut().for_each(|person| person.profile_version = version_of(&person.profile));
        if let (Change::Forget { person, memory }, Some(shift)) = (&change, branch.shifts.last_mut()) {
            let memory = self.store.memory_in(run, person, *memory)?;
            shift.forgotten = memory.turn.filter(|_| memory.run == Some(run));
        }
        let fork = Fork { parent: run, kept, difference: Difference::Change { change } };
        branch.fork = Some(fork.clone());
        let reseeded = |branch| {
            let control = |index: u32| Plan {
                seed: Seed::new(original.seed).of("control").at(index.into()).number(),
                fork: Some(Fork { parent: run, kept, difference: Difference::Seed { branch } }),
                ..original.clone()
            };
            (0..controls).map(control).collect()
        };
        let runs = self.store.create_fork(&branch, &fork, reseeded, &now())?;
        for run in &runs {
            self.player.launch(*run, None, None)?;
        }
        self.comparison(runs[0])
    }

    /// The parent's memory that a branch took over as this one, or else this one.
    fn original_of(
        &self,
        person: &PersonId,
        memory: MemoryId,
        branch: RunId,
        parent: RunId,
    ) -> Result<MemoryId> {
        let Ok(copy) = self.store.memory_in(branch, person, memory) else { return Ok(memory) };
        let mut theirs = self.store.memories(&copy.person, Some(parent), &[], u32::MAX)?.into_iter();
        let found = theirs.find(|other| {
            (other.run, other.turn, &other.content) == (Some(parent), copy.turn, &copy.content)
        });
        Ok(found.filter(|_| copy.run == Some(branch)).map_or(memory, |original| original.id))
    }

    /// Resumes whichever of a branch, its original and its controls are short of their end, and returns those.
    pub fn complete_comparison(&self, branch: RunId) -> Result<Vec<RunSummary>> {
        let Comparison { original, branch, controls, .. } = self.comparison(branch)?;
        let all = [branch, original].into_iter().chain(controls);
        let idle = all.filter(|run| !matches!(run.status, RunStatus::Running | RunStatus::Finished));
        idle.map(|run| self.player.launch(run.id, None, None)).collect()
    }

    pub fn comparison(&self, run: RunId) -> Result<Comparison> {
        let branch = self.runs.summary(run)?;
        let (parent, kept) = match &branch.fork {
            Some(Fork { difference: Difference::Seed { branch }, .. }) => return self.comparison(*branch),
            Some(fork) => (fork.parent, fork.kept),
            None => return Err(LabError::input(format!("run {run} is not a branch; `kith fork` makes one"))),
        };
        let controls = self.runs.controls_of(run)?;
        let original = self.runs.summary(parent)?;
        let end = original.turns_done.min(branch.turns_done);
        let counted: Vec<_> =
            controls.iter().filter(|control| control.turns_done >= end).map(|control| control.id).collect();
        let contrasts = match modes::of(branch.mode).has_network() {
            true => self.network_contrasts(&branch, parent, &counted, (kept, end))?,
            false => self.thread_contrasts(&branch, parent, &counted, (kept, end))?,
        };
        Ok(Comparison {
            contrasts,
            turns: end.saturating_sub(kept),
            controls_counted: counted.len() as u32,
            original,
            branch,
            controls,
        })
    }

    /// Over the turns after `kept`, up to `end`.
    fn thread_contrasts(
        &self,
        branch: &RunSummary,
        parent: RunId,
        controls: &[RunId],
        (kept, end): (u32, u32),
    ) -> Result<Vec<Contrast>> {
        let since_fork = |run: &RunId| {
            self.store.find_turns(
                *run,
                &TurnFilter { after: kept, limit: end.saturating_sub(kept), ..TurnFilter::default() },
            )
        };
        let controls = controls.iter().map(since_fork).collect::<Result<Vec<_>, _>>()?;
        let people: Vec<_> = branch.people.iter().map(|person| person.id.clone()).collect();
        let noise: Vec<_> = controls.iter().map(Vec::as_slice).collect();
        Ok(contrast::contrasts(&people, &since_fork(&parent)?, &since_fork(&branch.id)?, &noise))
    }

    /// After the last round that all have finished. It is about the post that the change is about, or else the first.
    fn network_contrasts(
        &self,
        branch: &RunSummary,
        parent: RunId,
        controls: &[RunId],
        (kept, end): (u32, u32),
    ) -> Result<Vec<Contrast>> {
        let post = match branch.fork.as_ref().map(|fork| &fork.difference) {
            Some(Difference::Change { change: Change::Post { post, .. } | Change::Claim { post, .. } }) => {
                Some(*post)
            }
            Some(Difference::Change { change }) => change.moderated_post(),
            _ => None,
        };
        let people = branch.people.len().max(1) as u32;
        let spread = |run: &RunId| self.networks.spread(*run, post.unwrap_or(PostId(1)), Some(end / people));
        let controls = controls.iter().map(spread).collect::<Result<Vec<_>>>()?;
        Ok(contrast::network_contrasts(&spread(&parent)?, &spread(&branch.id)?, &controls, kept / people))
    }
}
