use kith_core::{
    ids::{PersonId, RunId, TurnId},
    memory::{Candidate, NewMemory},
    model::similarity,
    run::MemoryMode,
    turn::Turn,
};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::{Result, Store, database::Json, index::Entry};

/// The memories of one person that one run may see: its own, and carried ones up to the horizon.
pub struct Scope<'a> {
    pub person: &'a PersonId,
    pub run: RunId,
    pub horizon: i64,
}

const VISIBLE: &str = "person = ?1 AND (run = ?2 OR (carried AND id <= ?3))";

pub fn insert(connection: &Connection, turn: &Turn, memory: &NewMemory, mode: MemoryMode) -> Result<()> {
    let embedding: Vec<u8> = memory.embedding.iter().flat_map(|value| value.to_le_bytes()).collect();
    connection.execute(
        "INSERT INTO memories (person, run, turn, carried, text, topic, stance, embedding) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7 ->> '$', ?8)",
        params![turn.person.0, turn.run.0, turn.id.0, mode == MemoryMode::Carry, memory.text, memory.topic, Json(memory.stance), embedding],
    )?;
    Ok(())
}

impl Store {
    pub(crate) fn memory_horizon(&self, run: RunId) -> Result<i64> {
        Ok(self
            .connection()
            .query_row("SELECT memory_horizon FROM runs WHERE id = ?1", [run.0], |row| row.get(0))?)
    }

    pub(crate) fn newest_memory(&self) -> Result<i64> {
        Ok(self.connection().query_row("SELECT coalesce(max(id), 0) FROM memories", [], |row| row.get(0))?)
    }

    /// How many visible memories are newer than `id`.
    pub(crate) fn count_memories_after(&self, scope: &Scope, id: i64) -> Result<u32> {
        let select = format!("SELECT count(*) FROM memories WHERE {VISIBLE} AND id > ?4");
        Ok(self.connection().query_row(
            &select,
            params![scope.person.0, scope.run.0, scope.horizon, id],
            |row| row.get(0),
        )?)
    }

    /// None unless the memory is visible, whatever the index said.
    pub(crate) fn candidate(&self, scope: &Scope, id: i64, query: &[f32]) -> Result<Option<Candidate>> {
        let age = self.count_memories_after(scope, id)?;
        let select = format!("SELECT text, run, turn, embedding FROM memories WHERE {VISIBLE} AND id = ?4");
        let candidate = |row: &Row| {
            let origin = Some((RunId(row.get(1)?), TurnId(row.get(2)?)));
            Ok(Candidate { text: row.get(0)?, origin, similarity: similarity(&floats(row, 3)?, query), age })
        };
        Ok(self
            .connection()
            .query_row(&select, params![scope.person.0, scope.run.0, scope.horizon, id], candidate)
            .optional()?)
    }

    pub(crate) fn index_entries_after(&self, id: i64, limit: u32) -> Result<Vec<Entry>> {
        let connection = self.connection();
        let mut select = connection.prepare(
            "SELECT id, person, run, carried, embedding FROM memories WHERE id > ?1 ORDER BY id LIMIT ?2",
        )?;
        let entry = |row: &Row| {
            Ok(Entry {
                id: row.get(0)?,
                person: row.get(1)?,
                run: row.get(2)?,
                carried: row.get(3)?,
                vector: floats(row, 4)?,
            })
        };
        Ok(select.query_map(params![id, limit], entry)?.collect::<Result<_, _>>()?)
    }
}

fn floats(row: &Row, column: usize) -> rusqlite::Result<Vec<f32>> {
    Ok(row.get::<_, Vec<u8>>(column)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
}
