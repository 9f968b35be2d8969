use kith_core::{
    base::ids::{PersonId, RunId},
    record::{
        post::Post,
        run::{MemoryMode, Participant, Plan, UsedModel},
        templates::Templates,
    },
};
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use crate::{
    Result, Store, StoreError,
    json::Json,
    labels::{Label, REMOVED_RUNS},
    sql::{begin, column},
};

/// A run without its profiles and turns.
pub struct RunRow {
    pub id: RunId,
    pub created: String,
    /// Without people, templates and follows.
    pub plan: Plan,
    pub people: Vec<(PersonId, String)>,
    /// With the slots that have passed without a turn.
    pub turns: u32,
    /// Why work on the run last ended, unless turns have come since.
    pub interruption: Option<Interruption>,
    /// In the order of their first use.
    pub models: Vec<UsedModel>,
    pub label: Label,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Interruption {
    Stopped,
    /// The user paused it, or it has played the turns that were asked for.
    Held,
    /// By an endpoint that may be back later.
    Paused(String),
    Failed(String),
}

const SELECT: &str = "
    SELECT id, created,
        json_set(plan, '$.model', coalesce(
            (SELECT model FROM model_changes WHERE run = counted.id ORDER BY id DESC LIMIT 1), plan ->> 'model'),
            '$.rounds', coalesce((SELECT max(rounds) FROM added_posts WHERE run = counted.id), plan ->> 'rounds'),
            '$.name', coalesce(label ->> 'name', plan ->> 'name')),
        turns,
        (SELECT json_group_array(json_array(person, name) ORDER BY seat) FROM participants WHERE run = counted.id),
        (SELECT cause FROM interruptions WHERE run = counted.id AND turns = counted.turns ORDER BY id DESC LIMIT 1),
        (SELECT json_group_array(json(post) ORDER BY id) FROM added_posts WHERE run = counted.id),
        (SELECT json_group_array(json(model) ORDER BY rowid) FROM run_models WHERE run = counted.id),
        label
    FROM (SELECT id, created, plan, coalesce(
        (SELECT played FROM progress WHERE run = runs.id), (SELECT max(id) FROM turns WHERE run = runs.id), 0
    ) AS turns FROM runs) AS counted
        LEFT JOIN labels ON record = 'r' || counted.id";

impl Store {
    pub fn create_run(&self, plan: &Plan, created: &str) -> Result<RunId> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        let newest =
            transaction.query_row("SELECT coalesce(max(id), 0) FROM memories", [], |row| row.get(0))?;
        let run =
            insert(&transaction, plan, created, if plan.memory == MemoryMode::Clean { 0 } else { newest })?;
        transaction.execute(
            &format!(
                "INSERT INTO forgotten SELECT ?1, id FROM memories
                WHERE (retired OR (carried AND run IN ({REMOVED_RUNS}))) AND person IN (SELECT person FROM participants WHERE run = ?1)"
            ),
            [run.0],
        )?;
        transaction.commit()?;
        Ok(run)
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
        find(&self.connection(), run)
    }

    /// Those with a reply that holds the word, in any case of its Latin letters.
    pub fn runs_saying(&self, word: &str) -> Result<Vec<RunId>> {
        let select = "SELECT id FROM runs WHERE EXISTS (SELECT 1 FROM turns WHERE run = runs.id AND instr(lower(turn ->> 'reply'), lower(?1)))";
        Ok(column(&self.connection(), select, [word])?.into_iter().map(RunId).collect())
    }

    /// With the posts, rounds and model that the run has now.
    pub fn plan(&self, run: RunId) -> Result<Plan> {
        let connection = self.connection();
        let mut plan = find(&connection, run)?.plan;
        if let Some(network) = &mut plan.network {
            Json(network.follows) =
                connection
                    .query_row("SELECT follows FROM follows WHERE run = ?1", [run.0], |row| row.get(0))?;
        }
        let Json(templates) =
            connection.query_row("SELECT templates FROM runs WHERE id = ?1", [run.0], |row| row.get(0))?;
        Ok(Plan { people: participants(&connection, run)?, templates, ..plan })
    }

    /// `place` makes the post, and gives the run's new length in rounds. No turn is committed meanwhile.
    pub fn add_post<E: From<StoreError>>(
        &self,
        run: RunId,
        place: impl FnOnce(&RunRow) -> Result<(Post, u32), E>,
    ) -> Result<Post, E> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection).map_err(StoreError::from)?;
        let (post, rounds) = place(&find(&transaction, run)?)?;
        transaction
            .execute(
                "INSERT INTO added_posts VALUES (?1, ?2, ?3, ?4)",
                params![run.0, post.id.0, Json(&post), rounds],
            )
            .and_then(|_| transaction.commit())
            .map_err(StoreError::from)?;
        Ok(post)
    }

    /// Whether the run has posts that `plan` lacks.
    pub fn is_steered(&self, run: RunId, plan: &Plan) -> Result<bool> {
        is_steered(&self.connection(), run, plan)
    }

    pub fn has_taken_part(&self, person: &PersonId) -> Result<bool> {
        let select = "SELECT EXISTS (SELECT 1 FROM participants WHERE person = ?1)";
        Ok(self.connection().query_row(select, [&person.0], |row| row.get(0))?)
    }

    pub fn record_model_change(&self, run: RunId, model: &str) -> Result<()> {
        self.connection()
            .execute("INSERT INTO model_changes (run, model) VALUES (?1, ?2)", params![run.0, model])?;
        Ok(())
    }

    /// Each takes the place of the one with its purpose and name.
    pub fn record_models(&self, run: RunId, models: &[UsedModel]) -> Result<()> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        for model in models {
            transaction.execute(
                "INSERT INTO run_models VALUES (?1, ?2 ->> 'purpose', ?2 ->> 'name', ?2) ON CONFLICT DO UPDATE SET model = ?2",
                params![run.0, Json(model)],
            )?;
        }
        Ok(transaction.commit()?)
    }

    pub fn record_interruption(&self, run: RunId, cause: &Interruption) -> Result<()> {
        let (connection, insert) =
            (self.connection(), "INSERT INTO interruptions (run, turns, cause) VALUES (?1, ?2, ?3)");
        connection.execute(insert, params![run.0, find(&connection, run)?.turns, Json(cause)])?;
        Ok(())
    }
}

pub fn insert(connection: &Connection, plan: &Plan, created: &str, memory_horizon: i64) -> Result<RunId> {
    let bare = Plan { people: Vec::new(), templates: Templates::default(), ..plan.clone() };
    let run = connection.query_row(
        "INSERT INTO runs (created, plan, memory_horizon, templates, recalls_runs) VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id",
        params![created, Json(bare), memory_horizon, Json(&plan.templates), plan.memory == MemoryMode::Carry],
        |row| row.get(0),
    )?;
    if let Some(network) = &plan.network {
        connection.execute("INSERT INTO follows VALUES (?1, ?2)", params![run, Json(&network.follows)])?;
        connection.execute(
            "INSERT INTO progress VALUES (?1, ?2)",
            [run, plan.fork.as_ref().map_or(0, |fork| fork.kept)],
        )?;
    }
    for (seat, person) in (0_u32..).zip(&plan.people) {
        connection.execute(
            "INSERT OR IGNORE INTO profiles VALUES (?1, ?2)",
            params![person.profile_version, Json(&person.profile)],
        )?;
        connection.execute(
            "INSERT INTO participants VALUES (?1, ?2, ?3, ?4, ?5)",
            params![run, seat, person.id.0, person.profile.name(), person.profile_version],
        )?;
    }
    Ok(RunId(run))
}

pub fn is_steered(connection: &Connection, run: RunId, plan: &Plan) -> Result<bool> {
    let select = "SELECT EXISTS (SELECT 1 FROM added_posts WHERE run = ?1 AND id > ?2)";
    Ok(connection.query_row(select, [run.0, plan.posts.len() as u32], |row| row.get(0))?)
}

fn find(connection: &Connection, run: RunId) -> Result<RunRow> {
    connection
        .query_row(&format!("{SELECT} WHERE id = ?1"), [run.0], run_row)
        .optional()?
        .ok_or(StoreError::NoRun(run))
}

fn run_row(row: &Row) -> rusqlite::Result<RunRow> {
    let mut plan = row.get::<_, Json<Plan>>(2)?.0;
    plan.posts.extend(row.get::<_, Json<Vec<_>>>(6)?.0);
    Ok(RunRow {
        id: RunId(row.get(0)?),
        created: row.get(1)?,
        plan,
        turns: row.get(3)?,
        people: row.get::<_, Json<_>>(4)?.0,
        interruption: row.get::<_, Option<Json<_>>>(5)?.map(|cause| cause.0),
        models: row.get::<_, Json<_>>(7)?.0,
        label: row.get::<_, Option<Json<_>>>(8)?.map(|label| label.0).unwrap_or_default(),
    })
}

fn participants(connection: &Connection, run: RunId) -> rusqlite::Result<Vec<Participant>> {
    let select = "SELECT person, profile, version FROM participants JOIN profiles ON version = profile_version WHERE run = ?1 ORDER BY seat";
    let participant = |row: &Row| {
        Ok(Participant {
            id: PersonId::new(row.get::<_, String>(0)?),
            profile: row.get::<_, Json<_>>(1)?.0,
            profile_version: row.get(2)?,
        })
    };
    connection.prepare(select)?.query_map([run.0], participant)?.collect()
}
