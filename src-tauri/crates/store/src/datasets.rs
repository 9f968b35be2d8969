//! Data sets for training, and what review made of their items.

use kith_core::{
    ids::{LessonId, PersonId},
    lesson::{Lesson, LessonStatus, Provenance, StoredLesson},
};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::{Result, Store, StoreError, database::begin, json::Json};

const COLUMNS: &str = "id, lesson, origin, status, edited_reply";

pub struct DatasetRow {
    pub name: String,
    /// How many items are waiting, kept and dropped.
    pub counts: [u32; 3],
    /// Those with items that are not dropped.
    pub people: Vec<PersonId>,
}

impl Store {
    /// All or none, each with its key. It makes the data set if there is none, and returns how many were new.
    pub fn add_lessons(&self, name: &str, lessons: &[(String, Lesson, Provenance)]) -> Result<usize> {
        let (mut connection, mut added) = (self.connection(), 0);
        let transaction = begin(&mut connection)?;
        transaction.execute("INSERT OR IGNORE INTO datasets (name) VALUES (?1)", [name])?;
        let dataset = dataset(&transaction, name)?;
        for (key, lesson, origin) in lessons {
            added += transaction.execute(
                "INSERT OR IGNORE INTO lessons (dataset, person, key, lesson, origin, status) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                params![dataset, lesson.profile.person_id().0, key, Json(lesson), Json(origin), Json(LessonStatus::Waiting)],
            )?;
        }
        transaction.commit()?;
        Ok(added)
    }

    /// Newest first.
    pub fn datasets(&self) -> Result<Vec<DatasetRow>> {
        let connection = self.connection();
        let mut select = connection.prepare(
            "SELECT name, count(*) FILTER (WHERE status = ?1), count(*) FILTER (WHERE status = ?2), count(*) FILTER (WHERE status = ?3),
                json_group_array(DISTINCT person) FILTER (WHERE status != ?3)
            FROM datasets LEFT JOIN lessons ON dataset = datasets.id GROUP BY datasets.id ORDER BY datasets.id DESC",
        )?;
        let rows = select.query_map(
            [LessonStatus::Waiting, LessonStatus::Kept, LessonStatus::Dropped].map(Json),
            |row| {
                let counts = [row.get(1)?, row.get(2)?, row.get(3)?];
                Ok(DatasetRow { name: row.get(0)?, counts, people: row.get::<_, Json<_>>(4)?.0 })
            },
        );
        Ok(rows?.collect::<Result<_, _>>()?)
    }

    /// Oldest first.
    pub fn lessons(&self, name: &str, status: Option<LessonStatus>, limit: u32) -> Result<Vec<StoredLesson>> {
        let connection = self.connection();
        let mut select = connection
            .prepare(&format!("SELECT {COLUMNS} FROM lessons WHERE dataset = ?1 AND (?2 IS NULL OR status = ?2) ORDER BY id LIMIT ?3"))?;
        let rows = select.query_map(params![dataset(&connection, name)?, status.map(Json), limit], stored);
        Ok(rows?.collect::<Result<_, _>>()?)
    }

    /// None leaves the reply as it is.
    pub fn review_lesson(
        &self,
        id: LessonId,
        status: LessonStatus,
        reply: Option<&str>,
    ) -> Result<StoredLesson> {
        let update = format!(
            "UPDATE lessons SET status = ?2, edited_reply = nullif(coalesce(?3, edited_reply), lesson ->> 'reply')
            WHERE id = ?1 RETURNING {COLUMNS}"
        );
        let found = self.connection().query_row(&update, params![id.0, Json(status), reply], stored);
        found.optional()?.ok_or(StoreError::NoLesson(id))
    }

    pub fn keep_waiting_lessons(&self, name: &str) -> Result<()> {
        let connection = self.connection();
        let values =
            params![dataset(&connection, name)?, Json(LessonStatus::Kept), Json(LessonStatus::Waiting)];
        Ok(connection
            .execute("UPDATE lessons SET status = ?2 WHERE dataset = ?1 AND status = ?3", values)
            .map(drop)?)
    }

    pub fn remove_dataset(&self, name: &str) -> Result<()> {
        let connection = self.connection();
        Ok(connection
            .execute("DELETE FROM datasets WHERE id = ?1", [dataset(&connection, name)?])
            .map(drop)?)
    }
}

fn dataset(connection: &Connection, name: &str) -> Result<i64> {
    let found = connection.query_row("SELECT id FROM datasets WHERE name = ?1", [name], |row| row.get(0));
    found.optional()?.ok_or_else(|| StoreError::NoDataset(name.to_owned()))
}

/// An edited reply may no longer fit the stance and the thought that it came with.
fn stored(row: &Row) -> rusqlite::Result<StoredLesson> {
    let came: Lesson = row.get::<_, Json<_>>(1)?.0;
    let (original, lesson) = match row.get(4)? {
        Some(reply) => (Some(came.reply.clone()), Lesson { reply, stance: None, thought: None, ..came }),
        None => (None, came),
    };
    let (origin, status) = (row.get::<_, Json<_>>(2)?.0, row.get::<_, Json<_>>(3)?.0);
    Ok(StoredLesson { id: LessonId(row.get(0)?), lesson, origin, status, original })
}
