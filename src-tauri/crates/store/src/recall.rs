//! Long-term memory for one run: the index catches up from SQLite, finds ids, and SQLite gives the texts.

use std::sync::Arc;

use futures::{FutureExt, future::BoxFuture};
use kith_core::{
    ids::{PersonId, RunId},
    memory::{Candidate, LongTermMemory, MemoryError},
    run::MemoryMode,
};

use crate::{Result, Store, StoreError, index::Index, lock, memories::Scope};

const CATCH_UP_BATCH: u32 = 4096;

pub struct RunMemory {
    store: Arc<Store>,
    run: RunId,
    horizon: i64,
}

impl RunMemory {
    pub fn new(store: Arc<Store>, run: RunId, mode: MemoryMode) -> Result<Self> {
        let horizon = if mode == MemoryMode::Carry { store.memory_horizon(run)? } else { 0 };
        Ok(Self { store, run, horizon })
    }

    async fn search(&self, person: &PersonId, query: &[f32], limit: usize) -> Result<Vec<Candidate>> {
        let scope = Scope { person, run: self.run, horizon: self.horizon };
        if self.store.count_memories_after(&scope, 0)? == 0 {
            return Ok(Vec::new());
        }
        let mut index = self.store.index.lock().await;
        let path = self.store.folder.join("locks/index");
        let waited = tokio::task::spawn_blocking(move || lock::wait_for(&path)).await;
        let _other_processes =
            waited.map_err(|error| StoreError::file(&self.store.folder)(error.into()))??;
        let ids = match self.search_index(&mut index, &scope, query, limit).await {
            Err(StoreError::Index(error)) => {
                tracing::warn!("the memory index is damaged, and is being rebuilt: {error}");
                index.discard();
                self.search_index(&mut index, &scope, query, limit).await?
            }
            ids => ids?,
        };
        ids.into_iter().filter_map(|id| self.store.candidate(&scope, id, query).transpose()).collect()
    }

    async fn search_index(
        &self,
        index: &mut Index,
        scope: &Scope<'_>,
        query: &[f32],
        limit: usize,
    ) -> Result<Vec<i64>> {
        // An index that is ahead belongs to another database, as after an older copy was put back.
        if index.newest().await? > self.store.newest_memory()? {
            index.discard();
        }
        loop {
            let entries = self.store.index_entries_after(index.newest().await?, CATCH_UP_BATCH)?;
            if entries.is_empty() {
                return Ok(index.nearest(scope, query, limit).await?);
            }
            index.append(&entries).await?;
        }
    }
}

impl LongTermMemory for RunMemory {
    fn nearest<'a>(
        &'a self,
        person: &'a PersonId,
        query: &'a [f32],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Candidate>, MemoryError>> {
        async move { self.search(person, query, limit).await.map_err(|error| MemoryError(error.to_string())) }
            .boxed()
    }
}
