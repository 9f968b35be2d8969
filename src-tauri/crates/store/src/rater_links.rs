//! Rater links, each known by the hash of its token.

use kith_core::base::ids::StudyId;
use rusqlite::{OptionalExtension, params};
use serde::de::IgnoredAny;

use crate::{Result, Store};

impl Store {
    /// It takes the place of the rater's earlier one.
    pub fn keep_rater_link(&self, study: StudyId, rater: &str, hash: &[u8], created: &str) -> Result<()> {
        self.study::<IgnoredAny>(study)?;
        let insert = "INSERT OR REPLACE INTO rater_links VALUES (?1, ?2, ?3, ?4)";
        self.connection().execute(insert, params![study.0, rater, hash, created])?;
        Ok(())
    }

    /// Each rater, and when their link was made.
    pub fn rater_links(&self, study: StudyId) -> Result<Vec<(String, String)>> {
        self.study::<IgnoredAny>(study)?;
        let connection = self.connection();
        let mut select =
            connection.prepare("SELECT rater, created FROM rater_links WHERE study = ?1 ORDER BY rater")?;
        Ok(select.query_map([study.0], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    /// Returns whether there was one.
    pub fn remove_rater_link(&self, study: StudyId, rater: &str) -> Result<bool> {
        let delete = "DELETE FROM rater_links WHERE study = ?1 AND rater = ?2";
        Ok(self.connection().execute(delete, params![study.0, rater])? > 0)
    }

    pub fn linked_rater(&self, hash: &[u8]) -> Result<Option<(StudyId, String)>> {
        let select = "SELECT study, rater FROM rater_links WHERE hash = ?1";
        let found =
            self.connection().query_row(select, [hash], |row| Ok((StudyId(row.get(0)?), row.get(1)?)));
        Ok(found.optional()?)
    }
}
