//! The one rewriting of the log: taking people's texts and names out of it, for good.
//!
//! Their own records are found by their ids, and their texts in other records by the author that each records. A
//! text that records none is compared whole.

mod blank;
mod gather;
mod names;
mod queries;
mod records;
mod research;
mod runs;
mod texts;
mod traces;

pub use blank::ERASED;
use blank::blank_profile;
pub use gather::ErasureTarget;
use kith_core::{base::ids::PersonId, persona::profile::Profile};
pub use traces::Traces;

use crate::{
    Result, Store, StoreError,
    json::Json,
    renaming,
    sql::{begin, column},
};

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
            UNION SELECT respondent -> 'profile' FROM respondents WHERE person = ?1
            UNION SELECT lesson -> 'profile' FROM lessons WHERE person = ?1";
        Ok(column(&self.connection(), select, [&person.0])?
            .into_iter()
            .map(|Json(profile)| profile)
            .collect())
    }

    /// All or nothing. Until [`Store::scrub`], the old bytes are still in the database's log.
    pub fn erase(&self, traces: &Traces) -> Result<Erasure> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        let memories = records::delete_own(&transaction, traces)?;
        let changed = runs::clean(&transaction, traces)?;
        if let Some(run) = changed.runs.iter().find(|run| self.is_running(**run)) {
            return Err(StoreError::Busy(*run));
        }
        let erasure = Erasure {
            memories,
            turns: changed.own_turns.len(),
            imported_texts: records::clean_collections(&transaction, traces)?,
            evaluations: records::delete_evaluations(&transaction, traces, &changed)?,
        };
        records::clean_studies(&transaction, traces, &changed)?;
        records::clean_the_rest(&transaction, traces)?;
        research::clean(&transaction, traces)?;
        renaming::rename(&transaction, &traces.new_ids)?;
        records::rename_collections(&transaction, traces)?;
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
