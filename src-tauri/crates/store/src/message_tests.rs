//! Finished message tests. The store keeps them as JSON, with a row for each person.

use kith_core::base::ids::MessageTestId;
use rusqlite::params;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Result, Store,
    json::Json,
    sql::{begin, records},
};

impl Store {
    pub fn add_message_test<'a, Reader: Serialize + 'a>(
        &self,
        test: &impl Serialize,
        readers: impl Iterator<Item = (&'a str, &'a Reader)>,
    ) -> Result<MessageTestId> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        let insert = "INSERT INTO message_tests (test) VALUES (?1) RETURNING id";
        let id = transaction.query_row(insert, [Json(test)], |row| row.get(0))?;
        for (person, reader) in readers {
            transaction.prepare_cached("INSERT INTO readers VALUES (?1, ?2, ?3)")?.execute(params![
                id,
                person,
                Json(reader)
            ])?;
        }
        transaction.commit()?;
        Ok(MessageTestId(id))
    }

    /// One of them or else all, newest first, each with how many people it has.
    pub fn message_tests<T: DeserializeOwned>(
        &self,
        only: Option<MessageTestId>,
    ) -> Result<Vec<(MessageTestId, T, u32)>> {
        let select =
            "SELECT json_array('w' || id, json(test), (SELECT count(*) FROM readers WHERE readers.test = id))
            FROM message_tests WHERE id = ifnull(?1, id) ORDER BY id DESC";
        records(&self.connection(), select, [only.map(|id| id.0)])
    }

    pub fn readers<T: DeserializeOwned>(&self, test: MessageTestId) -> Result<Vec<T>> {
        records(&self.connection(), "SELECT reader FROM readers WHERE test = ?1 ORDER BY rowid", [test.0])
    }
}
