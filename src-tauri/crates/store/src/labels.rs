//! What the user has said of a run, a survey or a message test. Removing one only hides it.

use kith_core::base::ids::RecordId;
use rusqlite::{Connection, params};
use serde::{Deserialize, Serialize};

use crate::{
    Result, Store,
    json::Json,
    sql::{begin, records},
};

/// Selects the ids of the removed runs.
pub const REMOVED_RUNS: &str =
    "SELECT CAST(substr(record, 2) AS INTEGER) FROM labels WHERE record GLOB 'r*' AND label ->> 'removed'";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub name: Option<String>,
    pub note: String,
    pub removed: bool,
}

impl Store {
    pub fn label(&self, record: RecordId) -> Result<Label> {
        label(&self.connection(), record)
    }

    /// Changes all of them or none.
    pub fn relabel(&self, all: &[RecordId], change: impl Fn(&mut Label)) -> Result<()> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        for record in all {
            let mut label = label(&transaction, *record)?;
            change(&mut label);
            transaction.execute(
                "INSERT OR REPLACE INTO labels VALUES (?1, ?2)",
                params![record.to_string(), Json(label)],
            )?;
        }
        Ok(transaction.commit()?)
    }
}

fn label(connection: &Connection, record: RecordId) -> Result<Label> {
    Ok(records(connection, "SELECT label FROM labels WHERE record = ?1", [record.to_string()])?
        .pop()
        .unwrap_or_default())
}
