//! Searching the index, once it has caught up with SQLite.

use crate::{
    Result, Store, StoreError,
    index::{Among, Index},
    lock,
};

const CATCH_UP_BATCH: u32 = 4096;

impl Store {
    /// The ids of the nearest vectors.
    pub(crate) async fn search(&self, among: Among<'_>, query: &[f32], limit: usize) -> Result<Vec<i64>> {
        let mut index = self.index.lock().await;
        let path = self.folder.join("locks/index");
        let waited = tokio::task::spawn_blocking(move || lock::wait_for(&path)).await;
        let _other_processes = waited.map_err(|error| StoreError::file(&self.folder)(error.into()))??;
        match self.search_index(&mut index, &among, query, limit).await {
            Err(StoreError::Index(error)) => {
                tracing::warn!("the memory index is damaged, and is being rebuilt: {error}");
                index.discard();
                self.search_index(&mut index, &among, query, limit).await
            }
            ids => ids,
        }
    }

    async fn search_index(
        &self,
        index: &mut Index,
        among: &Among<'_>,
        query: &[f32],
        limit: usize,
    ) -> Result<Vec<i64>> {
        // An index that is ahead belongs to another database, as after an older copy was put back.
        if index.newest().await? > self.newest_vector()? {
            index.discard();
        }
        loop {
            let entries = self.index_entries_after(index.newest().await?, CATCH_UP_BATCH)?;
            if !entries.is_empty() {
                index.append(&entries).await?;
                continue;
            }
            let ids = index.nearest(among, query, limit).await?;
            // The vectors of edited and deleted memories leave the index when a search meets them.
            match self.deleted_vectors(&ids)?.as_slice() {
                [] => return Ok(ids),
                deleted => index.remove(deleted).await?,
            }
        }
    }
}
