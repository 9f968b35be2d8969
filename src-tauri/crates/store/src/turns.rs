use kith_core::{
    agent::TurnRecord,
    ids::{RunId, TurnId},
    run::MemoryMode,
    turn::{Call, Turn},
};
use rusqlite::{OptionalExtension, params};

use crate::{
    Result, Store, StoreError,
    database::{Json, begin},
    memories,
};

impl Store {
    /// Appends the turn and its memory in one transaction, which is on disk when this returns.
    pub fn commit_turn(&self, record: &TurnRecord, mode: MemoryMode) -> Result<()> {
        let (TurnRecord { turn, calls, memory }, mut connection) = (record, self.connection());
        let transaction = begin(&mut connection)?;
        transaction.execute(
            "INSERT INTO turns VALUES (?1, ?2, ?3, ?4)",
            params![turn.run.0, turn.id.0, Json(turn), Json(calls)],
        )?;
        if let Some(memory) = memory {
            memories::insert(&transaction, turn, memory, mode)?;
        }
        Ok(transaction.commit()?)
    }

    pub fn turns(&self, run: RunId) -> Result<Vec<Turn>> {
        self.run(run)?;
        let connection = self.connection();
        let mut select = connection.prepare("SELECT turn FROM turns WHERE run = ?1 ORDER BY id")?;
        Ok(select.query_map([run.0], |row| Ok(row.get::<_, Json<_>>(0)?.0))?.collect::<Result<_, _>>()?)
    }

    pub fn calls(&self, run: RunId, turn: TurnId) -> Result<Vec<Call>> {
        let select = "SELECT calls FROM turns WHERE run = ?1 AND id = ?2";
        let calls = self
            .connection()
            .query_row(select, [run.0, turn.0], |row| row.get::<_, Json<_>>(0))
            .optional()?;
        calls.map(|calls| calls.0).ok_or(StoreError::NoTurn(run, turn))
    }
}
