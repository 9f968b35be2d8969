use kith_core::{
    ids::{PersonId, RunId},
    run::{Participant, Plan},
};
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use crate::{
    Result, Store, StoreError,
    database::{Json, begin},
};

/// A run without its profiles and turns.
pub struct RunRow {
    pub id: RunId,
    pub created: String,
    /// Its list of people is empty.
    pub plan: Plan,
    pub people: Vec<(PersonId, String)>,
    pub turns: u32,
    /// Why work on the run last ended, unless turns have come since.
    pub interruption: Option<Interruption>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Interruption {
    Stopped,
    Paused(String),
    Failed(String),
}

const SELECT: &str = "
    SELECT id, created,
        json_set(plan, '$.model', coalesce(
            (SELECT model FROM model_changes WHERE run = counted.id ORDER BY id DESC LIMIT 1), plan ->> 'model')),
        turns,
        (SELECT json_group_array(json_array(person, name) ORDER BY seat) FROM participants WHERE run = counted.id),
        (SELECT cause FROM interruptions WHERE run = counted.id AND turns = counted.turns ORDER BY id DESC LIMIT 1)
    FROM (SELECT *, (SELECT coalesce(max(id), 0) FROM turns WHERE run = runs.id) AS turns FROM runs) AS counted";

impl Store {
    pub fn create_run(&self, plan: &Plan, created: &str) -> Result<RunId> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        let run = transaction.query_row(
            "INSERT INTO runs (created, plan, memory_horizon) SELECT ?1, ?2, coalesce(max(id), 0) FROM memories RETURNING id",
            params![created, Json(Plan { people: Vec::new(), ..plan.clone() })],
            |row| row.get(0),
        )?;
        for (seat, person) in (0_u32..).zip(&plan.people) {
            transaction.execute(
                "INSERT OR IGNORE INTO profiles VALUES (?1, ?2)",
                params![person.profile_version, Json(&person.profile)],
            )?;
            transaction.execute(
                "INSERT INTO participants VALUES (?1, ?2, ?3, ?4, ?5)",
                params![run, seat, person.id.0, person.profile.name(), person.profile_version],
            )?;
        }
        transaction.commit()?;
        Ok(RunId(run))
    }

    /// Newest first.
    pub fn runs(&self) -> Result<Vec<RunRow>> {
        Ok(self
            .connection()
            .prepare(&format!("{SELECT} ORDER BY id DESC"))?
            .query_map([], run_row)?
            .collect::<Result<_, _>>()?)
    }

    pub fn run(&self, run: RunId) -> Result<RunRow> {
        self.connection()
            .query_row(&format!("{SELECT} WHERE id = ?1"), [run.0], run_row)
            .optional()?
            .ok_or(StoreError::NoRun(run))
    }

    pub fn plan(&self, run: RunId) -> Result<Plan> {
        let plan = self.run(run)?.plan;
        Ok(Plan { people: participants(&self.connection(), run)?, ..plan })
    }

    pub fn record_model_change(&self, run: RunId, model: &str) -> Result<()> {
        self.connection()
            .execute("INSERT INTO model_changes (run, model) VALUES (?1, ?2)", params![run.0, model])?;
        Ok(())
    }

    pub fn record_interruption(&self, run: RunId, cause: &Interruption) -> Result<()> {
        let insert = "INSERT INTO interruptions (run, turns, cause) SELECT ?1, coalesce(max(id), 0), ?2 FROM turns WHERE run = ?1";
        self.connection().execute(insert, params![run.0, Json(cause)])?;
        Ok(())
    }
}

fn run_row(row: &Row) -> rusqlite::Result<RunRow> {
    Ok(RunRow {
        id: RunId(row.get(0)?),
        created: row.get(1)?,
        plan: row.get::<_, Json<_>>(2)?.0,
        turns: row.get(3)?,
        people: row.get::<_, Json<_>>(4)?.0,
        interruption: row.get::<_, Option<Json<_>>>(5)?.map(|cause| cause.0),
    })
}

fn participants(connection: &Connection, run: RunId) -> rusqlite::Result<Vec<Participant>> {
    let select = "SELECT person, profile, version FROM participants JOIN profiles ON version = profile_version WHERE run = ?1 ORDER BY seat";
    let participant = |row: &Row| {
        Ok(Participant {
            id: PersonId(row.get(0)?),
            profile: row.get::<_, Json<_>>(1)?.0,
            profile_version: row.get(2)?,
        })
    };
    connection.prepare(select)?.query_map([run.0], participant)?.collect()
}
