//! Trying profiles on a post, outside any run.

use kith_core::{
    options::NewPost,
    profile::Profile,
    run::{MemoryMode, Mode, Plan},
    turn::{Action, Draft, Turn},
};

use crate::{
    Lab, Result,
    api::{Event, Job, RunOptions, Task, Trial},
};

impl Lab {
    /// Returns a turn for each profile. It stops a trial that is under way.
    pub fn try_profiles(&self, Trial { profiles, post, action, seed }: Trial) -> Result<Vec<Turn>> {
        let profiles = profiles.into_iter().map(kith_formats::profile::checked).collect::<Result<_, _>>()?;
        let (posts, mode, memory) = (vec![NewPost::of(post)], Mode::Broadcast, MemoryMode::Clean);
        let plan =
            self.plan(profiles, RunOptions { posts, mode, memory, action, seed, ..RunOptions::default() })?;
        self.cancel(&Task::Job { job: Job::Trial });
        self.attend(Job::Trial, async move |lab, task| {
            let crew = lab.gather(&task, None, &plan).await?;
            // Each has a plan of their own, in which theirs is the first turn, so all get the same draws.
            let alone: Vec<_> = plan
                .people
                .iter()
                .map(|person| Plan { people: vec![person.clone()], ..plan.clone() })
                .collect();
            let mut turns = Vec::new();
            for (seat, plan) in (0..).zip(&alone) {
                let (lab, crew) = (&lab, &crew);
                turns.push(async move {
                    crew.first_turn(plan, &|draft: &Draft| {
                        lab.emit(Event::Trial { seat, draft: draft.clone() })
                    })
                    .await
                });
            }
            futures::future::try_join_all(turns).await
        })
    }

    /// For one person to react to one post, with no memory but their profile's.
    pub(crate) fn plan_alone(&self, profile: Profile, post: &str, model: Option<String>) -> Result<Plan> {
        let (posts, mode, memory) = (vec![NewPost::of(post)], Mode::Broadcast, MemoryMode::Clean);
        self.plan(
            vec![profile],
            RunOptions { posts, mode, memory, model, action: Some(Action::Reply), ..RunOptions::default() },
        )
    }
}
