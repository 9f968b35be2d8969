//! The one rewriting of the log: taking a person's texts out of it, for good.
//!
//! Their own records are found by their id. What others' records quote of them is found by its words.

mod quotes;

use kith_core::{
    ids::{PersonId, RunId},
    profile::Profile,
};
use quotes::Quotes;
use rusqlite::{Connection, Params, params, types::FromSql};
use serde_json::{Value, json};

use crate::{Result, Store, StoreError, database::begin, json::Json};

const ERASED: &str = "[erased]";
const THEIR_RUNS: &str = "SELECT run FROM participants WHERE person = ?1";

/// How many records of each kind were emptied or deleted.
#[derive(Debug, Default)]
pub struct Erasure {
    pub turns: usize,
    pub memories: usize,
    pub imported_texts: usize,
    pub evaluations: usize,
}

impl Store {
    /// Every profile that the lab has had for the person.
    pub fn profiles_of(&self, person: &PersonId) -> Result<Vec<Profile>> {
        let select = "SELECT profile FROM versions WHERE person = ?1
            UNION SELECT profile FROM participants JOIN profiles ON version = profile_version WHERE person = ?1
            UNION SELECT lesson -> 'profile' FROM lessons WHERE person = ?1";
        Ok(column(&self.connection(), select, [&person.0])?
            .into_iter()
            .map(|Json(profile)| profile)
            .collect())
    }

    /// All or nothing. `authors` are the imported accounts that they were drawn from. Until [`Store::scrub`], the
    /// old bytes are still in the file.
    pub fn erase(&self, person: &PersonId, profiles: &[Profile], authors: &[i64]) -> Result<Erasure> {
        let runs: Vec<u32> = column(&self.connection(), THEIR_RUNS, [&person.0])?;
        if let Some(run) = runs.into_iter().map(RunId).find(|run| self.is_running(*run)) {
            return Err(StoreError::Busy(run));
        }
        let mut connection = self.connection();
        let (transaction, id) = (begin(&mut connection)?, person.0.as_str());
        let select = format!(
            "SELECT value FROM turns, json_each(json_array(turn ->> 'reply', turn ->> 'thought'))
                WHERE run IN ({THEIR_RUNS}) AND turn ->> 'person' = ?1 AND value IS NOT NULL
            UNION SELECT view FROM memories WHERE person = ?1
            UNION SELECT text FROM reference_texts WHERE person = ?1
            UNION SELECT lesson ->> 'reply' FROM lessons WHERE person = ?1
            UNION SELECT text FROM texts WHERE author IN (SELECT value FROM json_each(?2))"
        );
        let mut texts = column(&transaction, &select, params![id, Json(authors)])?;
        texts.extend(quotes::own_in_profiles(&transaction, id, profiles, authors)?);
        let quotes = Quotes::of(&texts);
        let blank = Profile { id: Some(id.into()), ..Profile::named(ERASED.to_owned()) };
        let erasure = Erasure {
            memories: transaction.execute("DELETE FROM memories WHERE person = ?1", [id])?,
            turns: from_runs(&transaction, id, &blank, &quotes)?,
            imported_texts: from_collections(&transaction, authors, &quotes)?,
            evaluations: transaction.execute(
                "DELETE FROM evaluations
                WHERE EXISTS (SELECT 1 FROM json_each(evaluation, '$.replies') WHERE value ->> 'person' = ?1)",
                [id],
            )?,
        };
        from_studies(&transaction, person, &blank, &quotes)?;
        from_the_rest(&transaction, id, &quotes)?;
        transaction.commit()?;
        Ok(erasure)
    }

    /// Writes the database anew and empties its log, so that nothing deleted is left in either.
    pub fn scrub(&self) -> Result<()> {
        let connection = self.connection();
        connection.execute_batch("VACUUM")?;
        let is_held_up = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if is_held_up { Err(StoreError::Locked) } else { Ok(()) }
    }
}

/// Their turns keep their places and numbers, so that the others' threads still hold together.
fn from_runs(connection: &Connection, id: &str, blank: &Profile, quotes: &Quotes) -> Result<usize> {
    let emptied = connection.execute(
        &format!(
            "UPDATE turns SET calls = '[]', turn = json_set(turn, '$.author', ?2, '$.thought', ?2, '$.value', NULL,
                '$.reply', iif(turn ->> 'reply' IS NULL, NULL, ?2), '$.recalled', json('[]'))
            WHERE run IN ({THEIR_RUNS}) AND turn ->> 'person' = ?1"
        ),
        [id, ERASED],
    )?;
    let others = format!("SELECT rowid FROM turns WHERE run IN ({THEIR_RUNS}) AND calls != '[]'");
    for row in column::<i64>(connection, &others, [id])? {
        let select = "SELECT turn ->> 'to' IS ?2, calls FROM turns WHERE rowid = ?1";
        let (answers_them, Json(mut calls)): (bool, _) =
            connection.query_row(select, params![row, id], |row| Ok((row.get(0)?, row.get(1)?)))?;
        if answers_them || quotes.scrub(&mut calls) {
            connection.execute("UPDATE turns SET calls = '[]' WHERE rowid = ?1", [row])?;
        }
    }
    connection.execute(
        "UPDATE runs SET plan = json_replace(plan, '$.fork.difference.change.text', ?2)
        WHERE plan ->> '$.fork.difference.change.person' = ?1",
        [id, ERASED],
    )?;
    let version = format!("erased {id}");
    connection.execute("INSERT OR IGNORE INTO profiles VALUES (?1, ?2)", params![version, Json(blank)])?;
    connection.execute(
        "UPDATE participants SET name = ?2, profile_version = ?3 WHERE person = ?1",
        [id, ERASED, &version],
    )?;
    connection.execute(
        "DELETE FROM profiles WHERE version NOT IN (SELECT profile_version FROM participants)",
        [],
    )?;
    Ok(emptied)
}

fn from_collections(connection: &Connection, authors: &[i64], quotes: &Quotes) -> Result<usize> {
    let mut deleted = 0;
    for author in authors {
        let answers = "SELECT id, context FROM texts
            WHERE context IS NOT NULL AND collection = (SELECT collection FROM authors WHERE id = ?1)";
        for_each_quoting(
            connection,
            answers,
            [author],
            quotes,
            "UPDATE texts SET context = NULL WHERE id = ?1",
        )?;
        connection.execute(
            "UPDATE collections SET texts = collections.texts - authors.texts, votes = collections.votes - authors.votes
            FROM authors WHERE authors.id = ?1 AND collections.id = collection",
            [author],
        )?;
        deleted += connection.execute("DELETE FROM texts WHERE author = ?1", [author])?;
        connection.execute("DELETE FROM authors WHERE id = ?1", [author])?;
    }
    Ok(deleted)
}

/// The raters' choices stay. Their notes and rewrites on the person's replies do not.
fn from_studies(connection: &Connection, person: &PersonId, blank: &Profile, quotes: &Quotes) -> Result<()> {
    for id in column::<u32>(connection, "SELECT id FROM studies", [])? {
        let Json::<Value>(mut study) =
            connection.query_row("SELECT study FROM studies WHERE id = ?1", [id], |row| row.get(0))?;
        let (before, mut seats) = (study.clone(), Vec::new());
        for (seat, profile) in items_of(&mut study["people"]).enumerate() {
            if serde_json::from_value::<Profile>(profile.clone())
                .is_ok_and(|found| found.person_id() == *person)
            {
                *profile = json!(blank);
                seats.push(json!(seat));
            }
        }
        for (place, item) in (0_u32..).zip(items_of(&mut study["items"])) {
            quotes.scrub(item);
            if seats.contains(&item["people"][0]) {
                items_of(&mut item["replies"]).for_each(|reply| reply["text"] = ERASED.into());
                connection.execute(
                    "UPDATE ratings SET rating = json_set(rating, '$.note', '', '$.rewrite', '')
                    WHERE item = ?2 AND rater IN (SELECT id FROM raters WHERE study = ?1)",
                    [id, place],
                )?;
            }
        }
        if study != before {
            let update = "UPDATE studies SET study = ?2, judge = NULL, judged = NULL WHERE id = ?1";
            connection.execute(update, params![id, Json(study)])?;
        }
    }
    Ok(())
}

fn from_the_rest(connection: &Connection, id: &str, quotes: &Quotes) -> Result<()> {
    for table in ["versions", "reference_texts", "lessons"] {
        connection.execute(&format!("DELETE FROM {table} WHERE person = ?1"), [id])?;
    }
    // Both are kept under digests, so theirs cannot be told from anybody's.
    connection.execute_batch("DELETE FROM findings; DELETE FROM outputs")?;
    for (select, change) in [
        ("SELECT id, lesson ->> 'post' FROM lessons", "DELETE FROM lessons WHERE id = ?1"),
        (
            "SELECT id, post FROM reference_texts",
            "UPDATE OR REPLACE reference_texts SET post = '' WHERE id = ?1",
        ),
        // The window keeps its forms as JSON within JSON.
        (
            "SELECT settings.rowid, atom FROM settings, json_tree(settings.value ->> '$')
            WHERE name != 'models' AND type = 'text'",
            "DELETE FROM settings WHERE rowid = ?1",
        ),
    ] {
        for_each_quoting(connection, select, [], quotes, change)?;
    }
    for backtest in column::<u32>(connection, "SELECT id FROM backtests", [])? {
        let Json(mut found) =
            connection
                .query_row("SELECT backtest FROM backtests WHERE id = ?1", [backtest], |row| row.get(0))?;
        if quotes.scrub(&mut found) {
            connection.execute(
                "UPDATE backtests SET backtest = ?2 WHERE id = ?1",
                params![backtest, Json(found)],
            )?;
        }
    }
    Ok(())
}

/// `select` gives ids and texts, and `change` takes the id of each text that quotes the person.
fn for_each_quoting(
    connection: &Connection,
    select: &str,
    values: impl Params,
    quotes: &Quotes,
    change: &str,
) -> Result<()> {
    let mut select = connection.prepare(select)?;
    let rows = select
        .query_map(values, |row| Ok(quotes.are_in(&row.get::<_, String>(1)?).then_some(row.get(0)?)))?;
    for id in rows.filter_map(Result::transpose).collect::<Result<Vec<i64>, _>>()? {
        connection.execute(change, [id])?;
    }
    Ok(())
}

fn column<T: FromSql>(connection: &Connection, select: &str, values: impl Params) -> Result<Vec<T>> {
    Ok(connection.prepare(select)?.query_map(values, |row| row.get(0))?.collect::<Result<_, _>>()?)
}

fn items_of(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}
