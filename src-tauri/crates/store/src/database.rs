//! Opening and migrating the SQLite file.

use std::{io::ErrorKind, path::Path, time::Duration};

use rusqlite::{Connection, MAIN_DB, OpenFlags, TransactionBehavior};

use crate::{Result, StoreError, backup, lock};

pub const FILE: &str = "lab.sqlite";
/// A lab's format version is the number of these that it has had. Released ones never change.
pub const MIGRATIONS: &[&str] = &[include_str!("migrations/001_runs.sql")];
/// How long a write waits for another program's.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub fn open(folder: &Path, migrations: &[&str]) -> Result<Connection> {
    let path = folder.join(FILE);
    open_or_migrate(folder, migrations).map_err(|error| match error {
        StoreError::Database(source) => StoreError::Open { path, source },
        named => named,
    })
}

fn open_or_migrate(folder: &Path, migrations: &[&str]) -> Result<Connection> {
    let (path, known) = (folder.join(FILE), migrations.len() as u32);
    let is_denied = |error: std::io::Error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
    };
    let is_read_only = path.exists()
        && (tempfile::tempfile_in(folder).is_err_and(is_denied)
            || Connection::open(&path)?.is_readonly(MAIN_DB)?);
    // Two programs that create one lab together would otherwise race to switch its journal.
    let _opening = (!is_read_only).then(|| lock::wait_for(&folder.join("locks/open"))).transpose()?;
    let mut connection = if is_read_only { open_to_read(&path) } else { Connection::open(&path) }?;
    connection.busy_timeout(PATIENCE)?;
    let found: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if found > known {
        return Err(StoreError::Newer { path, found, known });
    }
    if is_read_only {
        return if found == known { Ok(connection) } else { Err(StoreError::ReadOnly) };
    }
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -65536;",
    )?;
    if (1..known).contains(&found) {
        let backups = folder.join("backups");
        std::fs::create_dir_all(&backups).map_err(StoreError::file(&backups))?;
        backup::write(folder, &connection, &backups.join(format!("format-{found}.zip")), &|_, _| true)?;
    }
    if found < known {
        let transaction = begin(&mut connection)?;
        migrations[found as usize..].iter().try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "user_version", known)?;
        transaction.commit()?;
    }
    Ok(connection)
}

/// Without a log beside it nobody has the file open, and SQLite is told not to make one, since it may not be able to.
pub fn open_to_read(path: &Path) -> rusqlite::Result<Connection> {
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let is_immutable = !path.with_extension("sqlite-wal").exists();
    Connection::open_with_flags(
        format!("file:{escaped}?immutable={is_immutable}"),
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
    )
}

/// Takes the write lock at once, so that it waits for another writer instead of failing midway.
pub fn begin(connection: &mut Connection) -> rusqlite::Result<rusqlite::Transaction<'_>> {
    connection.transaction_with_behavior(TransactionBehavior::Immediate)
}
