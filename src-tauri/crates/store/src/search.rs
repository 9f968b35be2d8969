//! Searching the index, once it has caught up with SQLite.

use std::fs::File;

use tokio::sync::MutexGuard;

use crate::{
    Result, Store, StoreError,
    index::{Among, Index},
    lock,
};

const CATCH_UP_BATCH: u32 = 4096;

/// What a check found. The index is sound afterwards.
#[derive(Debug, PartialEq)]
pub struct IndexState {
    pub vectors: usize,
    pub was_damaged: bool,
}

impl Store {
    pub async fn refresh_index(&self) -> Result<()> {
        let (mut index, _other_processes) = self.lock_index().await?;
        let refreshed = self.catch_up(&mut index).await;
        if discards(&mut index, &refreshed) { self.catch_up(&mut index).await } else { refreshed }
    }

    /// Reads all of it.
    pub async fn check_index(&self) -> Result<IndexState> {
        let (mut index, _other_processes) = self.lock_index().await?;
        let read = async { Ok(index.read_all().await?) }.await;
        let was_damaged = discards(&mut index, &read);
        self.catch_up(&mut index).await?;
        Ok(IndexState { vectors: index.read_all().await?, was_damaged })
    }

    /// Deletes its files, in which deleted vectors linger, and builds it anew.
    pub async fn rebuild_index(&self) -> Result<()> {
        let (mut index, _other_processes) = self.lock_index().await?;
        index.discard();
        self.catch_up(&mut index).await
    }

    /// The ids of the nearest vectors.
    pub(crate) async fn search(&self, among: Among<'_>, query: &[f32], limit: usize) -> Result<Vec<i64>> {
        let (mut index, _other_processes) = self.lock_index().await?;
        let found = self.search_index(&mut index, &among, query, limit).await;
        if discards(&mut index, &found) {
            self.search_index(&mut index, &among, query, limit).await
        } else {
            found
        }
    }

    async fn search_index(
        &self,
        index: &mut Index,
        among: &Among<'_>,
        query: &[f32],
        limit: usize,
    ) -> Result<Vec<i64>> {
        loop {
            self.catch_up(index).await?;
            let ids = index.nearest(among, query, limit).await?;
            // The vectors of edited and deleted memories leave the index when a search meets them.
            match self.deleted_vectors(&ids)?.as_slice() {
                [] => return Ok(ids),
                deleted => index.remove(deleted).await?,
            }
        }
    }

    async fn lock_index(&self) -> Result<(MutexGuard<'_, Index>, File)> {
        let (index, path) = (self.index.lock().await, self.folder.join("locks/index"));
        let waited = tokio::task::spawn_blocking(move || lock::wait_for(&path)).await;
        Ok((index, waited.map_err(|error| StoreError::file(&self.folder)(error.into()))??))
    }

    async fn catch_up(&self, index: &mut Index) -> Result<()> {
        // An index that is ahead belongs to another database, as after an older copy was put back.
        if index.newest().await? > self.newest_vector()? {
            index.discard();
        }
        loop {
            match self.index_entries_after(index.newest().await?, CATCH_UP_BATCH)?.as_slice() {
                [] => return Ok(()),
                entries => index.append(entries).await?,
            }
        }
    }
}

/// Whether the index has failed, and was thrown away to be built anew.
fn discards<T>(index: &mut Index, result: &Result<T>) -> bool {
    let Err(StoreError::Index(error)) = result else { return false };
    tracing::debug!("the memory index is damaged, and is being rebuilt: {error}");
    index.discard();
    true
}
