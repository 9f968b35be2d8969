//! Named sets of people. The store keeps each as JSON with the field `people`.

use rusqlite::params;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Result, Store,
    json::Json,
    sql::{begin, records},
};

impl Store {
    /// In the order of their names.
    pub fn panels<T: DeserializeOwned>(&self) -> Result<Vec<(String, T)>> {
        records(
            &self.connection(),
            "SELECT json_array(name, json(panel)) FROM panels ORDER BY name COLLATE NOCASE",
            [],
        )
    }

    /// Fails if the name is taken, unless by the panel that it replaces.
    pub fn save_panel(&self, name: &str, panel: &impl Serialize, replaces: Option<&str>) -> Result<()> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        transaction.execute("DELETE FROM panels WHERE name = ?1", [replaces])?;
        transaction.execute("INSERT INTO panels VALUES (?1, ?2)", params![name, Json(panel)])?;
        Ok(transaction.commit()?)
    }

    pub fn remove_panel(&self, name: &str) -> Result<()> {
        Ok(self.connection().execute("DELETE FROM panels WHERE name = ?1", [name]).map(drop)?)
    }
}
