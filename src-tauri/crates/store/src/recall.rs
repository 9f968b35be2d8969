//! What one run's people can remember and consult: the index finds ids, and SQLite gives the texts.

use std::sync::Arc;

use futures::{FutureExt, TryFutureExt, future::BoxFuture};
use kith_core::{
    ids::{PersonId, RunId},
    knowledge::{Library, Passage, Shelf},
    memory::{Candidate, LongTermMemory, MemoryError},
    model::similarity,
    probability::rounded,
};
use rusqlite::{Row, params};

use crate::{
    Result, Store, StoreError,
    database::Json,
    index::Among,
    memories::{COLUMNS, Scope, VISIBLE, memory},
    vectors::embedding,
};

pub struct RunMemory {
    pub store: Arc<Store>,
    pub run: RunId,
}

pub struct RunLibrary<'a> {
    pub store: Arc<Store>,
    pub shelves: &'a [Shelf],
}

impl RunMemory {
    async fn search(&self, person: &PersonId, query: &[f32], limit: usize) -> Result<Vec<Candidate>> {
        let scope = self.store.scope(person, self.run)?;
        if self.count_after(&scope, 0)? == 0 {
            return Ok(Vec::new());
        }
        let ids = self.store.search(Among::Memories(&scope), query, limit).await?;
        // Only what is visible comes back, whatever the index said.
        let select = format!(
            "SELECT {COLUMNS}, embedding FROM vectors JOIN memories ON memories.id = memory
            WHERE vectors.id IN (
                SELECT value FROM json_each(?4)
                UNION SELECT vectors.id FROM memories JOIN vectors ON memories.id = memory WHERE person = ?1 AND pinned
            ) AND {VISIBLE}"
        );
        let found: Vec<_> = (self.store.connection().prepare_cached(&select)?)
            .query_map(params![person.0, self.run.0, scope.horizon, Json(ids)], |row| {
                Ok((memory(row)?, embedding(row)?))
            })?
            .collect::<Result<_, _>>()?;
        let candidates = found.into_iter().map(|(memory, vector)| {
            Ok(Candidate {
                origin: memory.run.zip(memory.turn),
                similarity: similarity(&vector, query),
                importance: memory.importance.unwrap_or_default(),
                pinned: memory.pinned,
                age: self.count_after(&scope, memory.id.0)?,
                gist: memory.gist,
            })
        });
        candidates.collect()
    }

    /// How many visible memories are newer than `id`.
    fn count_after(&self, scope: &Scope, id: u32) -> Result<u32> {
        let select = format!("SELECT count(*) FROM memories WHERE {VISIBLE} AND id > ?4");
        let values = params![scope.person.0, scope.run.0, scope.horizon, id];
        Ok(self.store.connection().prepare_cached(&select)?.query_row(values, |row| row.get(0))?)
    }
}

impl RunLibrary<'_> {
    async fn search(&self, person: &PersonId, query: &[f32], limit: usize) -> Result<Vec<Passage>> {
        let open = self.shelves.iter().filter(|shelf| shelf.is_open_to(person));
        let documents: Vec<_> = open.flat_map(|shelf| &shelf.documents).collect();
        if documents.is_empty() {
            return Ok(Vec::new());
        }
        let numbers: Vec<_> = documents.iter().map(|document| document.id).collect();
        let ids = self.store.search(Among::Documents(&numbers), query, limit).await?;
        let passage = |row: &Row| {
            let number: u32 = row.get(0)?;
            let file =
                documents.iter().find(|document| document.id == number).map(|document| document.file.clone());
            let relevance = rounded(similarity(&embedding(row)?, query));
            Ok(Passage { file: file.unwrap_or_default(), page: row.get(1)?, text: row.get(2)?, relevance })
        };
        let select = "SELECT document, page, text, embedding FROM json_each(?1)
            JOIN vectors ON vectors.id = value JOIN passages ON passages.id = passage ORDER BY key";
        Ok(self
            .store
            .connection()
            .prepare_cached(select)?
            .query_map([Json(ids)], passage)?
            .collect::<Result<_, _>>()?)
    }
}

impl LongTermMemory for RunMemory {
    fn nearest<'a>(
        &'a self,
        person: &'a PersonId,
        query: &'a [f32],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Candidate>, MemoryError>> {
        self.search(person, query, limit).map_err(told).boxed()
    }
}

impl Library for RunLibrary<'_> {
    fn consult<'a>(
        &'a self,
        person: &'a PersonId,
        query: &'a [f32],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Passage>, MemoryError>> {
        self.search(person, query, limit).map_err(told).boxed()
    }
}

fn told(error: StoreError) -> MemoryError {
    MemoryError(error.to_string())
}
