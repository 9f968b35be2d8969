//! The embeddings of memories and passages, from which the index is built.

use rusqlite::{Row, params};

use crate::{Result, Store, index::Entry, json::Json};

impl Store {
    /// The highest id that a vector has ever had.
    pub(crate) fn newest_vector(&self) -> Result<i64> {
        let select = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'vectors'";
        Ok(self.connection().query_row(select, [], |row| row.get(0))?)
    }

    pub(crate) fn deleted_vectors(&self, among: &[i64]) -> Result<Vec<i64>> {
        let connection = self.connection();
        let mut select = connection
            .prepare("SELECT value FROM json_each(?1) WHERE NOT EXISTS (SELECT 1 FROM vectors WHERE vectors.id = value)")?;
        Ok(select.query_map([Json(among)], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    pub(crate) fn index_entries_after(&self, id: i64, limit: u32) -> Result<Vec<Entry>> {
        let connection = self.connection();
        let mut select = connection.prepare(
            "SELECT vectors.id, ifnull(memory, 0), ifnull(person, ''), ifnull(run, 0), ifnull(carried, 0),
                ifnull(document, 0), embedding
            FROM vectors LEFT JOIN memories ON memories.id = memory LEFT JOIN passages ON passages.id = passage
            WHERE vectors.id > ?1 ORDER BY vectors.id LIMIT ?2",
        )?;
        let entry = |row: &Row| {
            Ok(Entry {
                id: row.get(0)?,
                memory: row.get(1)?,
                person: row.get(2)?,
                run: row.get(3)?,
                carried: row.get(4)?,
                document: row.get(5)?,
                vector: embedding(row)?,
            })
        };
        Ok(select.query_map(params![id, limit], entry)?.collect::<Result<_, _>>()?)
    }
}

pub fn to_blob(vector: &[f32]) -> Vec<u8> {
    vector.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn embedding(row: &Row) -> rusqlite::Result<Vec<f32>> {
    Ok(row.get::<_, Vec<u8>>("embedding")?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
}
