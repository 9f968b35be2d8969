//! Playing a run again with a change.

use kith_core::{persona::profile::Profile, record::knowledge::KnowledgeSource};

use super::play::Player;
use crate::{
    Result,
    api::{RunOptions, RunSummary},
    support::now,
};

impl Player {
    /// With the pages of an earlier run's searches. Searching again would send queries unseen, and find other pages.
    pub(crate) fn start_with_pages(
        &self,
        people: Vec<Profile>,
        options: RunOptions,
        searches: Vec<KnowledgeSource>,
    ) -> Result<RunSummary> {
        let mut plan = self.planner.plan(people, options)?;
        plan.knowledge.extend(searches);
        self.launch(self.store.create_run(&plan, &now())?, None, None)
    }
}
