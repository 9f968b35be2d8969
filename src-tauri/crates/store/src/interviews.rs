//! The private questions to a run's people, and their answers. No turn reads them.

use kith_core::base::ids::{PersonId, RunId};
use rusqlite::params;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Result, Store, json::Json, sql::records};

impl Store {
    pub fn add_exchange(&self, run: RunId, person: &PersonId, exchange: &impl Serialize) -> Result<()> {
        let insert = "INSERT INTO interviews (run, person, exchange) VALUES (?1, ?2, ?3)";
        Ok(self.connection().execute(insert, params![run.0, person.0, Json(exchange)]).map(drop)?)
    }

    /// Oldest first, each with the field `person` added.
    pub fn exchanges<T: DeserializeOwned>(&self, run: RunId) -> Result<Vec<T>> {
        let select =
            "SELECT json_set(exchange, '$.person', person) FROM interviews WHERE run = ?1 ORDER BY id";
        records(&self.connection(), select, [run.0])
    }

    pub fn remove_interview(&self, run: RunId, person: &PersonId) -> Result<()> {
        let delete = "DELETE FROM interviews WHERE (run, person) = (?1, ?2)";
        Ok(self.connection().execute(delete, params![run.0, person.0]).map(drop)?)
    }
}
