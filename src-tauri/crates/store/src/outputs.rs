//! What the encoders have given, so that no text is read twice.

use rusqlite::{OptionalExtension, params};

use crate::{
    Result, Store,
    database::begin,
    vectors::{embedding, to_blob},
};

impl Store {
    pub fn outputs(&self, keys: &[String]) -> Result<Vec<Option<Vec<f32>>>> {
        let connection = self.connection();
        let mut select = connection.prepare_cached("SELECT embedding FROM outputs WHERE key = ?1")?;
        Ok(keys.iter().map(|key| select.query_row([key], embedding).optional()).collect::<Result<_, _>>()?)
    }

    pub fn keep_outputs<'a>(
        &self,
        outputs: impl IntoIterator<Item = (&'a String, &'a Vec<f32>)>,
    ) -> Result<()> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        for (key, output) in outputs {
            transaction
                .execute("INSERT OR REPLACE INTO outputs VALUES (?1, ?2)", params![key, to_blob(output)])?;
        }
        Ok(transaction.commit()?)
    }
}
