//! Which program is playing a run, conducting a survey or changing people, and requests that it pause.

use std::path::PathBuf;

use kith_core::base::ids::{RunId, SurveyId};

use crate::{
    Result, Store, StoreError,
    lock::{Lock, is_locked, open, try_lock, wait_for},
};

impl Store {
    /// The right to add turns to a run.
    pub fn lock_run(&self, run: RunId) -> Result<Lock> {
        let lock = try_lock(&self.lock_path(run))?.ok_or(StoreError::Busy(run))?;
        // A request that is still there was meant for the last holder.
        let _ = std::fs::remove_file(self.pause_path(run));
        Ok(lock)
    }

    /// The right to add answers to a survey.
    pub fn lock_survey(&self, survey: SurveyId) -> Result<Lock> {
        try_lock(&self.lock_path(survey))?.ok_or(StoreError::SurveyBusy(survey))
    }

    pub fn is_being_answered(&self, survey: SurveyId) -> bool {
        is_locked(&self.lock_path(survey))
    }

    /// The right to compare and replace people's files. It waits for whoever has it.
    pub fn lock_people(&self) -> Result<Lock> {
        Ok(Lock { _file: wait_for(&self.folder.join("locks/people"))? })
    }

    /// Whether any process is working on the run.
    pub fn is_running(&self, run: RunId) -> bool {
        is_locked(&self.lock_path(run))
    }

    /// Asks whichever process holds the run to let go of it.
    pub fn ask_to_pause(&self, run: RunId) -> Result<()> {
        open(&self.pause_path(run)).map(drop)
    }

    pub fn is_asked_to_pause(&self, run: RunId) -> bool {
        self.pause_path(run).exists()
    }

    fn pause_path(&self, run: RunId) -> PathBuf {
        self.lock_path(run).with_extension("pause")
    }

    fn lock_path(&self, record: impl ToString) -> PathBuf {
        self.folder.join("locks").join(record.to_string())
    }
}
