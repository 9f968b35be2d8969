//! File locks, which the system releases when a process dies.

use std::{
    fs::{File, TryLockError},
    path::{Path, PathBuf},
    time::Duration,
};

use kith_core::ids::RunId;

use crate::{Result, Store, StoreError};

/// The right to work on something, for as long as it is held.
pub struct Lock {
    _file: File,
}

impl Store {
    /// The right to add turns to a run.
    pub fn lock_run(&self, run: RunId) -> Result<Lock> {
        let lock = try_lock(&self.run_lock_path(run))?.ok_or(StoreError::Busy(run))?;
        // A request that is still there was meant for the last holder.
        let _ = std::fs::remove_file(self.pause_path(run));
        Ok(lock)
    }

    /// The right to compare and replace people's files. It waits for whoever has it.
    pub fn lock_people(&self) -> Result<Lock> {
        Ok(Lock { _file: wait_for(&self.folder.join("locks/people"))? })
    }

    /// Whether any process is working on the run.
    pub fn is_running(&self, run: RunId) -> bool {
        is_locked(&self.run_lock_path(run))
    }

    /// Asks whichever process holds the run to let go of it.
    pub fn ask_to_pause(&self, run: RunId) -> Result<()> {
        open(&self.pause_path(run)).map(drop)
    }

    pub fn is_asked_to_pause(&self, run: RunId) -> bool {
        self.pause_path(run).exists()
    }

    fn pause_path(&self, run: RunId) -> PathBuf {
        self.run_lock_path(run).with_extension("pause")
    }

    fn run_lock_path(&self, run: RunId) -> PathBuf {
        self.folder.join("locks").join(run.to_string())
    }
}

/// None if somebody else holds it.
pub fn try_lock(path: &Path) -> Result<Option<Lock>> {
    let file = open(path)?;
    // `is_locked` holds the lock for an instant, so one refusal proves nothing.
    for _ in 0..10 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
            _ => return Ok(Some(Lock { _file: file })),
        }
    }
    Ok(None)
}

pub fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

pub fn wait_for(path: &Path) -> Result<File> {
    let file = open(path)?;
    file.lock().map_err(StoreError::file(path))?;
    Ok(file)
}

fn open(path: &Path) -> Result<File> {
    path.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| File::create(path))
        .map_err(StoreError::file(path))
}
