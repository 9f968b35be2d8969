//! People's memories: forming, browsing and changing them.

use kith_core::{
    ids::{MemoryId, PersonId, RunId, TurnId},
    memory::{Gist, Impression, Memory},
};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::{Result, Store, StoreError, database::begin, json::Json, vectors};

/// The memories of one person that one run may see: its own, and carried ones up to the horizon.
pub struct Scope<'a> {
    pub person: &'a PersonId,
    pub run: RunId,
    pub horizon: i64,
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub run: Option<RunId>,
    pub turn: Option<TurnId>,
    pub carried: bool,
    pub pinned: bool,
}

/// Its parameters are a [`Scope`]'s fields.
pub const VISIBLE: &str = "person = ?1 AND (run = ?2 OR (carried AND memories.id <= ?3))
    AND memories.id NOT IN (SELECT memory FROM forgotten WHERE forgotten.run = ?2)";
/// What [`memory`] reads.
pub const COLUMNS: &str =
    "memories.id, person, run, turn, topic, view, json_quote(stance), sentiment, importance, pinned, carried";

impl Store {
    /// Those that the run sees, or else those that a new run would, pinned and then newest first. Each must hold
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
            None => Scope { person, run: RunId(0), horizon: i64::MAX },
        };
        let select = format!(
            "SELECT {COLUMNS} FROM memories WHERE {VISIBLE}
                AND NOT EXISTS (SELECT 1 FROM json_each(?4) WHERE instr(lower(view || ' ' || topic), lower(value)) = 0)
                ORDER BY pinned DESC, id DESC LIMIT ?5"
        );
        let connection = self.connection();
        let mut select = connection.prepare(&select)?;
        let rows =
            select.query_map(params![person.0, scope.run.0, scope.horizon, Json(words), limit], memory)?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn memory(&self, id: MemoryId) -> Result<Memory> {
        let select = format!("SELECT {COLUMNS} FROM memories WHERE id = ?1");
        self.connection().query_row(&select, [id.0], memory).optional()?.ok_or(StoreError::NoMemory(id))
    }

    /// Adds, oldest first, those that the user has not given the person already.
    pub fn add_memories(&self, person: &PersonId, gists: &[Gist]) -> Result<Vec<MemoryId>> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        let mut ids = Vec::new();
        for gist in gists {
            let select =
                "SELECT id FROM memories WHERE person = ?1 AND run IS NULL AND topic = ?2 AND view = ?3";
            let known =
                transaction.query_row(select, params![person.0, gist.topic, gist.view], |row| row.get(0));
            let origin = Origin { run: None, turn: None, carried: true, pinned: false };
            ids.push(
                known
                    .optional()?
                    .map_or_else(|| insert(&transaction, person, origin, gist), |id| Ok(MemoryId(id)))?,
            );
        }
        transaction.commit()?;
        Ok(ids)
    }

    /// What has new words is rated and indexed anew before a run can recall it.
    pub fn change_memory(&self, id: MemoryId, gist: &Gist, pinned: bool) -> Result<()> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        let reword = "UPDATE memories SET topic = ?2, view = ?3, sentiment = NULL, importance = NULL
            WHERE id = ?1 AND (topic, view) != (?2, ?3)";
        if transaction.execute(reword, params![id.0, gist.topic, gist.view])? > 0 {
            transaction.execute("DELETE FROM vectors WHERE memory = ?1", [id.0])?;
        }
        let update = "UPDATE memories SET stance = ?2 ->> '$', pinned = ?3 WHERE id = ?1";
        transaction.execute(update, params![id.0, Json(gist.stance), pinned])?;
        Ok(transaction.commit()?)
    }

    pub fn delete_memory(&self, id: MemoryId) -> Result<()> {
        match self.connection().execute("DELETE FROM memories WHERE id = ?1", [id.0])? {
            0 => Err(StoreError::NoMemory(id)),
            _ => Ok(()),
        }
    }

    /// What the user wrote or edited, and the run would recall if it were rated.
    pub fn unrated_memories(&self, person: &PersonId, run: RunId) -> Result<Vec<Memory>> {
        let (scope, connection) = (self.scope(person, run)?, self.connection());
        let mut select = connection.prepare(&format!(
            "SELECT {COLUMNS} FROM memories WHERE {VISIBLE} AND sentiment IS NULL ORDER BY id"
        ))?;
        Ok(select.query_map(params![person.0, run.0, scope.horizon], memory)?.collect::<Result<_, _>>()?)
    }

    pub fn rate_memory(&self, id: MemoryId, gist: &Gist, impression: &Impression) -> Result<()> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        rate(&transaction, id, gist, impression)?;
        Ok(transaction.commit()?)
    }

    pub(crate) fn scope<'a>(&self, person: &'a PersonId, run: RunId) -> Result<Scope<'a>> {
        Ok(Scope { person, run, horizon: horizon(&self.connection(), run)? })
    }
}

pub fn horizon(connection: &Connection, run: RunId) -> Result<i64> {
    let found =
        connection.query_row("SELECT memory_horizon FROM runs WHERE id = ?1", [run.0], |row| row.get(0));
    found.optional()?.ok_or(StoreError::NoRun(run))
}

pub fn insert(connection: &Connection, person: &PersonId, origin: Origin, gist: &Gist) -> Result<MemoryId> {
    let Origin { run, turn, carried, pinned } = origin;
    let insert = "INSERT INTO memories (person, run, turn, carried, pinned, topic, view, stance)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 ->> '$') RETURNING id";
    let (run, turn) = (run.map(|run| run.0), turn.map(|turn| turn.0));
    let values = params![person.0, run, turn, carried, pinned, gist.topic, gist.view, Json(gist.stance)];
    Ok(MemoryId(connection.query_row(insert, values, |row| row.get(0))?))
}

/// Does nothing if the memory was rated, reworded or deleted while the impression was being formed.
pub fn rate(connection: &Connection, id: MemoryId, gist: &Gist, impression: &Impression) -> Result<()> {
    let update = "UPDATE memories SET sentiment = ?4, importance = ?5
        WHERE (id, topic, view) = (?1, ?2, ?3) AND sentiment IS NULL";
    let values = params![id.0, gist.topic, gist.view, impression.sentiment, impression.importance];
    if connection.execute(update, values)? > 0 {
        let insert = "INSERT INTO vectors (memory, embedding) VALUES (?1, ?2)";
        connection.execute(insert, params![id.0, vectors::to_blob(&impression.embedding)])?;
    }
    Ok(())
}

pub fn memory(row: &Row) -> rusqlite::Result<Memory> {
    Ok(Memory {
        id: MemoryId(row.get(0)?),
        person: PersonId(row.get(1)?),
        run: row.get::<_, Option<_>>(2)?.map(RunId),
        turn: row.get::<_, Option<_>>(3)?.map(TurnId),
        gist: Gist { topic: row.get(4)?, view: row.get(5)?, stance: row.get::<_, Json<_>>(6)?.0 },
        sentiment: row.get(7)?,
        importance: row.get(8)?,
        pinned: row.get(9)?,
        carried: row.get(10)?,
    })
}
