//! The steps from an empty database to today's format.

use std::collections::BTreeMap;

use kith_core::base::ids::{PersonId, RunId, TurnId};
use rusqlite::{Connection, OptionalExtension, params};
use serde_json::Value;

use crate::{
    Result,
    json::{items_of, rewrite},
    renaming::{self, spelling_key},
    sql::column,
};

pub type Migration = fn(&Connection) -> Result<()>;

/// A lab's format version is the number of these that it has had. Released ones never change.
pub const MIGRATIONS: &[Migration] = &[
    |connection| Ok(connection.execute_batch(include_str!("001_runs.sql"))?),
    |connection| {
        connection.execute_batch(include_str!("002_provenance.sql"))?;
        compose_ids(connection)?;
        add_threads_to_studies(connection)
    },
    |connection| Ok(connection.execute_batch(include_str!("003_research.sql"))?),
    |connection| Ok(connection.execute_batch(include_str!("004_networks_and_links.sql"))?),
];

/// Two spellings of one id become one person, unless both have a file in the lab or a seat in one run.
fn compose_ids(connection: &Connection) -> Result<()> {
    let everyone = renaming::PEOPLE_TABLES.map(|table| format!("SELECT person FROM {table}")).join(" UNION ");
    let mut have_met = connection
        .prepare("SELECT 1 FROM participants AS a JOIN participants AS b USING (run) WHERE (a.person, b.person) = (?1, ?2)
        UNION ALL SELECT 1 FROM versions AS a, versions AS b WHERE (a.person, b.person) = (?1, ?2)")?;
    let (stored, mut new_ids) = (column::<String>(connection, &everyone, [])?, BTreeMap::new());
    for old in &stored {
        let PersonId(composed) = PersonId::new(old);
        if composed != *old {
            let mut numbered =
                (2..).map(|number| format!("{composed}-{number}")).filter(|id| !stored.contains(id));
            let apart = have_met.exists([old, &composed])?.then(|| numbered.next()).flatten();
            if let Some(id) = &apart {
                connection.execute("INSERT INTO namesakes VALUES (?1, ?2)", [&spelling_key(old), id])?;
            }
            new_ids.insert(old.clone(), apart.unwrap_or_else(|| composed.clone()));
        }
    }
    renaming::rename(connection, &new_ids)
}

/// An item whose message is a reply gains the post that opened its thread.
fn add_threads_to_studies(connection: &Connection) -> Result<()> {
    let select = "SELECT value ->> 'text' FROM turns JOIN runs ON runs.id = turns.run, json_each(plan, '$.posts')
            WHERE (turns.run, turns.id) = (?1, ?2) AND turn ->> 'parent' IS NOT NULL AND value ->> 'id' = turn ->> 'post'
        UNION ALL SELECT added_posts.post ->> 'text' FROM turns JOIN added_posts USING (run)
            WHERE (run, turns.id) = (?1, ?2) AND turn ->> 'parent' IS NOT NULL AND added_posts.post ->> 'id' = turn ->> 'post'";
    rewrite(connection, "studies", "study", "TRUE", |_, study| {
        for item in items_of(&mut study["items"]) {
            let place = &item["replies"][0]["source"][1];
            let (Ok(RunId(run)), Ok(TurnId(turn))) =
                (serde_json::from_value(place["run"].clone()), serde_json::from_value(place["turn"].clone()))
            else {
                continue;
            };
            let thread: Option<String> =
                connection.query_row(select, params![run, turn], |row| row.get(0)).optional()?;
            item["thread"] = Value::from(thread);
        }
        Ok(())
    })
}
