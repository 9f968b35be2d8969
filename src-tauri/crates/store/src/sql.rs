//! What queries share.

use rusqlite::{Connection, Params, TransactionBehavior, types::FromSql};

use crate::{Result, StoreError};

/// Takes the write lock at once, so that it waits for another writer instead of failing midway.
pub fn begin(connection: &mut Connection) -> rusqlite::Result<rusqlite::Transaction<'_>> {
    connection.transaction_with_behavior(TransactionBehavior::Immediate)
}

/// The first column of each row.
pub fn column<T: FromSql>(connection: &Connection, select: &str, values: impl Params) -> Result<Vec<T>> {
    Ok(connection.prepare_cached(select)?.query_map(values, |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Each row is one JSON value.
pub fn records<T: serde::de::DeserializeOwned>(
    connection: &Connection,
    select: &str,
    values: impl Params,
) -> Result<Vec<T>> {
    let parse =
        |text: String| serde_json::from_str(&text).map_err(|error| StoreError::Damaged(error.to_string()));
    column(connection, select, values)?.into_iter().map(parse).collect()
}

/// `check` is one of SQLite's two.
pub(crate) fn verify(connection: &rusqlite::Connection, check: &str) -> Result<()> {
    let verdict: String = connection.query_row(&format!("PRAGMA {check}(1)"), [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(StoreError::Damaged(verdict.replace('\n', " "))) }
}
