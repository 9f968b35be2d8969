//! People's memories: forming, browsing and changing them. A run keeps them as they were when it began.

use std::collections::HashMap;

use kith_core::{
    base::ids::{MemoryId, PersonId, RunId, TurnId},
    persona::memory::MemoryContent,
    record::memory::{Memory, MemoryFeatures},
};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::{Result, Store, StoreError, json::Json, labels::REMOVED_RUNS, scope::Scope, sql::begin, vectors};

#[derive(Clone, Copy)]
pub struct Origin {
    pub run: Option<RunId>,
    pub turn: Option<TurnId>,
    pub carried: bool,
    pub pinned: bool,
}

/// Its parameters are a [`Scope`]'s person, run and horizon.
pub const VISIBLE: &str = "person = ?1 AND (run = ?2 OR (carried AND memories.id <= ?3
        AND (run IS NULL OR (SELECT recalls_runs FROM runs WHERE runs.id = ?2) IS NOT FALSE)))
    AND memories.id NOT IN (SELECT memory FROM forgotten WHERE forgotten.run = ?2)";
/// The id that users know a memory by, through all its edits.
pub const PUBLIC_ID: &str = "coalesce(successor_of, memories.id)";
/// What [`memory`] reads after an id.
pub const COLUMNS: &str =
    "person, run, turn, topic, view, json_quote(stance), sentiment, importance, pinned, carried";
/// The newest state of the memory with the public id `?1`.
const CURRENT: &str = "((id = ?1 AND successor_of IS NULL) OR successor_of = ?1) AND NOT retired";

impl Store {
    /// Those that the run sees, or else those that a new run could, pinned and then newest first. Each must hold
    /// all of the `words`, in any case of their Latin letters.
    pub fn memories(
        &self,
        person: &PersonId,
        run: Option<RunId>,
        words: &[&str],
        limit: u32,
    ) -> Result<Vec<Memory>> {
        let scope = match run {
            Some(run) => self.scope(person, run)?,
            None => Scope { person, run: RunId(0), horizon: i64::MAX, recalls_runs: true },
        };
        let select = format!(
            "SELECT {PUBLIC_ID}, {COLUMNS} FROM memories WHERE {VISIBLE} AND NOT (?2 = 0 AND (retired OR ifnull(run, 0) IN ({REMOVED_RUNS})))
                AND NOT EXISTS (SELECT 1 FROM json_each(?4) WHERE instr(lower(view || ' ' || topic), lower(value)) = 0)
                ORDER BY pinned DESC, {PUBLIC_ID} DESC LIMIT ?5"
        );
        let connection = self.connection();
        let mut select = connection.prepare(&select)?;
        let rows =
            select.query_map(params![person.0, scope.run.0, scope.horizon, Json(words), limit], memory)?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn memory(&self, id: MemoryId) -> Result<Memory> {
        let select = format!("SELECT {PUBLIC_ID}, {COLUMNS} FROM memories WHERE {CURRENT}");
        self.connection().query_row(&select, [id.0], memory).optional()?.ok_or(StoreError::NoMemory(id))
    }

    /// As the run has it, whatever has become of it since.
    pub fn memory_in(&self, run: RunId, person: &PersonId, id: MemoryId) -> Result<Memory> {
        let select =
            format!("SELECT {PUBLIC_ID}, {COLUMNS} FROM memories WHERE {VISIBLE} AND {PUBLIC_ID} = ?4");
        let values = params![person.0, run.0, self.scope(person, run)?.horizon, id.0];
        self.connection().query_row(&select, values, memory).optional()?.ok_or(StoreError::NotRemembered(id))
    }

    /// Adds, oldest first, those that the user has not given the person already.
    pub fn add_memories(&self, person: &PersonId, contents: &[MemoryContent]) -> Result<Vec<MemoryId>> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        let select = format!(
            "SELECT topic, view, {PUBLIC_ID} FROM memories WHERE person = ?1 AND run IS NULL AND NOT retired"
        );
        let mut given: HashMap<(String, String), MemoryId> = (transaction.prepare(&select)?)
            .query_map([&person.0], |row| Ok(((row.get(0)?, row.get(1)?), MemoryId(row.get(2)?))))?
            .collect::<Result<_, _>>()?;
        let (origin, mut ids) = (Origin { run: None, turn: None, carried: true, pinned: false }, Vec::new());
        for content in contents {
            let words = (content.topic.clone(), content.view.clone());
            let id = given
                .get(&words)
                .copied()
                .map_or_else(|| insert(&transaction, person, origin, content), Ok)?;
            given.insert(words, id);
            ids.push(id);
        }
        transaction.commit()?;
        Ok(ids)
    }

    /// From then on it is one that the user gave. What has new words is rated and indexed anew before a run can
    /// recall it.
    pub fn change_memory(&self, id: MemoryId, content: &MemoryContent, pinned: bool) -> Result<()> {
        let before = self.memory(id)?;
        if (&before.content, before.pinned) == (content, pinned) {
            return Ok(());
        }
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        let old = current_row(&transaction, id)?;
        let new = insert(
            &transaction,
            &before.person,
            Origin { run: None, turn: None, carried: true, pinned },
            content,
        )?
        .0;
        transaction.execute("UPDATE memories SET successor_of = ?2 WHERE id = ?1", [new, id.0])?;
        if (&before.content.topic, &before.content.view) == (&content.topic, &content.view) {
            transaction.execute(
                "UPDATE memories SET (sentiment, importance) = (SELECT sentiment, importance FROM memories WHERE id = ?2) WHERE id = ?1",
                [new, old],
            )?;
            transaction.execute(
                "INSERT INTO vectors (memory, embedding) SELECT ?1, embedding FROM vectors WHERE memory = ?2",
                [new, old],
            )?;
        }
        retire(&transaction, old)?;
        Ok(transaction.commit()?)
    }

    pub fn delete_memory(&self, id: MemoryId) -> Result<()> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        retire(&transaction, current_row(&transaction, id)?)?;
        Ok(transaction.commit()?)
    }

    /// What the user wrote or edited, and the run would recall if it were rated. Their ids serve only for
    /// [`Store::rate_memory`].
    pub fn unrated_memories(&self, person: &PersonId, run: RunId) -> Result<Vec<Memory>> {
        let (scope, connection) = (self.scope(person, run)?, self.connection());
        let mut select = connection.prepare(&format!(
            "SELECT id, {COLUMNS} FROM memories WHERE {VISIBLE} AND sentiment IS NULL ORDER BY id"
        ))?;
        Ok(select.query_map(params![person.0, run.0, scope.horizon], memory)?.collect::<Result<_, _>>()?)
    }

    pub fn rate_memory(
        &self,
        id: MemoryId,
        content: &MemoryContent,
        impression: &MemoryFeatures,
    ) -> Result<()> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        rate(&transaction, id, content, impression)?;
        Ok(transaction.commit()?)
    }

    pub(crate) fn scope<'a>(&self, person: &'a PersonId, run: RunId) -> Result<Scope<'a>> {
        let (horizon, recalls_runs) = reach(&self.connection(), run)?;
        Ok(Scope { person, run, horizon, recalls_runs })
    }
}

/// The run's horizon, and whether it recalls other runs.
pub fn reach(connection: &Connection, run: RunId) -> Result<(i64, bool)> {
    let mut select =
        connection.prepare_cached("SELECT memory_horizon, recalls_runs FROM runs WHERE id = ?1")?;
    select.query_row([run.0], |row| Ok((row.get(0)?, row.get(1)?))).optional()?.ok_or(StoreError::NoRun(run))
}

fn current_row(connection: &Connection, id: MemoryId) -> Result<u32> {
    let found =
        connection.query_row(&format!("SELECT id FROM memories WHERE {CURRENT}"), [id.0], |row| row.get(0));
    found.optional()?.ok_or(StoreError::NoMemory(id))
}

/// Hides it from runs to come. If no run has it, it is deleted.
fn retire(connection: &Connection, row: u32) -> Result<()> {
    connection.execute(
        "DELETE FROM memories WHERE id = ?1 AND run IS NULL AND NOT EXISTS (
            SELECT 1 FROM participants JOIN runs ON runs.id = participants.run
            WHERE participants.person = memories.person AND memory_horizon >= ?1
        )",
        [row],
    )?;
    Ok(connection.execute("UPDATE memories SET retired = TRUE WHERE id = ?1", [row]).map(drop)?)
}

pub fn insert(
    connection: &Connection,
    person: &PersonId,
    origin: Origin,
    content: &MemoryContent,
) -> Result<MemoryId> {
    let Origin { run, turn, carried, pinned } = origin;
    let insert = "INSERT INTO memories (person, run, turn, carried, pinned, topic, view, stance)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 ->> '$') RETURNING id";
    let (run, turn) = (run.map(|run| run.0), turn.map(|turn| turn.0));
    let values =
        params![person.0, run, turn, carried, pinned, content.topic, content.view, Json(content.stance)];
    Ok(MemoryId(connection.query_row(insert, values, |row| row.get(0))?))
}

/// Does nothing if the memory was rated, reworded or deleted while the impression was being formed.
pub fn rate(
    connection: &Connection,
    id: MemoryId,
    content: &MemoryContent,
    impression: &MemoryFeatures,
) -> Result<()> {
    let update = "UPDATE memories SET sentiment = ?4, importance = ?5
        WHERE (id, topic, view) = (?1, ?2, ?3) AND sentiment IS NULL";
    let values = params![id.0, content.topic, content.view, impression.sentiment, impression.importance];
    if connection.execute(update, values)? > 0 {
        let insert = "INSERT INTO vectors (memory, embedding) VALUES (?1, ?2)";
        connection.execute(insert, params![id.0, vectors::to_blob(&impression.embedding)])?;
    }
    Ok(())
}

pub fn memory(row: &Row) -> rusqlite::Result<Memory> {
    Ok(Memory {
        id: MemoryId(row.get(0)?),
        person: PersonId::new(row.get::<_, String>(1)?),
        run: row.get::<_, Option<_>>(2)?.map(RunId),
        turn: row.get::<_, Option<_>>(3)?.map(TurnId),
        content: MemoryContent { topic: row.get(4)?, view: row.get(5)?, stance: row.get::<_, Json<_>>(6)?.0 },
        sentiment: row.get(7)?,
        importance: row.get(8)?,
        pinned: row.get(9)?,
        carried: row.get(10)?,
    })
}
