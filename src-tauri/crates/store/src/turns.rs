use kith_core::{
    agent::TurnRecord,
    base::ids::{PersonId, PostId, RunId, TurnId},
    record::{
        run::{MemoryMode, Plan},
        turn::{Action, Call, Turn},
    },
};
use rusqlite::{OptionalExtension, Params, params};
use serde::de::DeserializeOwned;

use crate::{
    Result, Store, StoreError,
    json::Json,
    memories, runs,
    sql::{begin, column},
};

/// Which of a run's turns to read. The default has none.
#[derive(Default)]
pub struct TurnFilter<'a> {
    pub after: u32,
    pub limit: u32,
    pub post: Option<PostId>,
    pub person: Option<&'a PersonId>,
    pub action: Option<Action>,
    pub only_written: bool,
    /// The author's name or the reply must hold each, in any case of their Latin letters.
    pub words: &'a [&'a str],
}

impl Store {
    /// Appends the turns and their memories in one transaction, which is on disk when this returns. `played` is the number
    /// of the last slot that is over. Turns that were played on an outdated `plan` are refused.
    pub fn commit_turns(&self, run: RunId, records: &[TurnRecord], played: u32, plan: &Plan) -> Result<()> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        if runs::is_steered(&transaction, run, plan)? {
            return Err(StoreError::Steered(run));
        }
        for TurnRecord { turn, calls, memory } in records {
            transaction.prepare_cached("INSERT INTO turns VALUES (?1, ?2, ?3, ?4)")?.execute(params![
                run.0,
                turn.id.0,
                Json(turn),
                Json(calls)
            ])?;
            if let Some((content, impression)) = memory {
                // A fork is an experiment on its parent's past, and must not add to anybody's.
                let carried = plan.memory != MemoryMode::Clean && plan.fork.is_none();
                let origin = memories::Origin { run: Some(run), turn: Some(turn.id), carried, pinned: false };
                let id = memories::insert(&transaction, &turn.person, origin, content)?;
                memories::rate(&transaction, id, content, impression)?;
            }
        }
        transaction.execute("UPDATE progress SET played = ?2 WHERE run = ?1", [run.0, played])?;
        Ok(transaction.commit()?)
    }

    /// In order.
    pub fn find_turns(&self, run: RunId, filter: &TurnFilter) -> Result<Vec<Turn>> {
        let select = "SELECT turn FROM turns WHERE run = ?1 AND id > ?2
            AND (?4 IS NULL OR turn ->> 'post' = ?4) AND (?5 IS NULL OR turn ->> 'person' = ?5)
            AND (?6 = 'null' OR turn -> 'action' = ?6) AND (NOT ?7 OR turn ->> 'reply' != '')
            AND NOT EXISTS (SELECT 1 FROM json_each(?8)
                WHERE instr(lower((turn ->> 'author') || ' ' || ifnull(turn ->> 'reply', '')), lower(value)) = 0)
            ORDER BY id LIMIT ?3";
        let TurnFilter { after, limit, post, person, action, only_written, words } = *filter;
        let (post, person) = (post.map(String::from), person.map(|person| &person.0));
        self.select(
            select,
            params![run.0, after, limit, post, person, Json(action), only_written, Json(words)],
        )
    }

    /// Those of them that there are, in order.
    pub fn turns_numbered(&self, run: RunId, ids: impl IntoIterator<Item = TurnId>) -> Result<Vec<Turn>> {
        let select =
            "SELECT turn FROM turns WHERE run = ?1 AND id IN (SELECT value FROM json_each(?2)) ORDER BY id";
        self.select(select, params![run.0, Json(Vec::from_iter(ids.into_iter().map(|id| id.0)))])
    }

    /// For each turn after that number, an array of two or more of its `fields`, such as `route.via`. This is many times as
    /// quick as reading whole turns.
    pub fn fields_of_turns<T: DeserializeOwned>(
        &self,
        run: RunId,
        after: u32,
        fields: &[&'static str],
    ) -> Result<Vec<T>> {
        let paths: String = fields.iter().map(|field| format!(", '$.{field}'")).collect();
        self.select(
            &format!("SELECT json_extract(turn{paths}) FROM turns WHERE run = ?1 AND id > ?2 ORDER BY id"),
            [run.0, after],
        )
    }

    fn select<T: DeserializeOwned>(&self, select: &str, values: impl Params) -> Result<Vec<T>> {
        Ok(column(&self.connection(), select, values)?.into_iter().map(|Json(found)| found).collect())
    }

    pub fn turns(&self, run: RunId) -> Result<Vec<Turn>> {
        let mut turns = Vec::new();
        self.for_each_turn(run, |turn| turns.push(turn))?;
        Ok(turns)
    }

    /// In order, without holding them all.
    pub fn for_each_turn(&self, run: RunId, mut visit: impl FnMut(Turn)) -> Result<()> {
        self.run(run)?;
        let connection = self.connection();
        let mut select = connection.prepare("SELECT turn FROM turns WHERE run = ?1 ORDER BY id")?;
        for turn in select.query_map([run.0], |row| row.get::<_, Json<_>>(0))? {
            visit(turn?.0);
        }
        Ok(())
    }

    pub fn turn(&self, run: RunId, turn: TurnId) -> Result<Turn> {
        self.column_of_turn("turn", run, turn)
    }

    pub fn calls(&self, run: RunId, turn: TurnId) -> Result<Vec<Call>> {
        self.column_of_turn("calls", run, turn)
    }

    fn column_of_turn<T: DeserializeOwned>(&self, column: &str, run: RunId, turn: TurnId) -> Result<T> {
        self.run(run)?;
        let select = format!("SELECT {column} FROM turns WHERE run = ?1 AND id = ?2");
        let found = self.connection().query_row(&select, [run.0, turn.0], |row| row.get::<_, Json<_>>(0));
        found.optional()?.map(|found| found.0).ok_or(StoreError::NoTurn(run, turn))
    }
}
