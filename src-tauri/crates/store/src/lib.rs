//! A lab's storage. SQLite holds the truth; LanceDB holds an index of memories and passages that can be rebuilt from it.

mod collections;
mod database;
mod datasets;
mod documents;
mod error;
mod evaluations;
mod forks;
mod histories;
mod index;
mod lock;
mod memories;
mod outputs;
mod recall;
mod references;
mod runs;
mod search;
mod settings;
mod studies;
mod turns;
mod vectors;
mod versions;

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

pub use collections::{Account, Batch, CollectionRow};
pub use datasets::DatasetRow;
pub use error::{Result, StoreError};
pub use histories::{AuthorRow, TextFilter};
pub use lock::{Lock, is_locked, try_lock};
pub use recall::{RunLibrary, RunMemory};
pub use runs::{Interruption, RunRow};
pub use studies::{RaterRow, StudyRow};
pub use versions::VersionRow;

/// Several processes may have one lab open.
pub struct Store {
    folder: PathBuf,
    connection: Mutex<rusqlite::Connection>,
    index: tokio::sync::Mutex<index::Index>,
}

impl Store {
    /// Creates the lab, or migrates it to this version's format.
    pub fn open(folder: &Path) -> Result<Self> {
        std::fs::create_dir_all(folder).map_err(StoreError::file(folder))?;
        let connection = Mutex::new(database::open(&folder.join("lab.sqlite"))?);
        Ok(Self {
            folder: folder.to_owned(),
            connection,
            index: index::Index::new(folder.join("memory-index")).into(),
        })
    }

    fn connection(&self) -> MutexGuard<'_, rusqlite::Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests;
