//! A whole lab as one ZIP file. The index is left out, since it is rebuilt.

use std::{
    fs::{self, File},
    io::{self, BufReader, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use rusqlite::Connection;
use walkdir::WalkDir;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{Result, Store, StoreError, database::FILE, free_bytes};

/// All of a lab beside its database.
const FOLDERS: [&str; 3] = ["people", "adapters", "trash"];
const CHUNK_BYTES: u64 = 4 << 20;

/// Hears how many bytes are done, and of how many. It answers whether to go on.
type OnProgress<'a> = &'a dyn Fn(u64, u64) -> bool;

impl Store {
    /// The lab may be in use meanwhile. The file at `path` is replaced only by a whole backup.
    pub fn back_up(&self, path: &Path, on_progress: OnProgress) -> Result<()> {
        let [own, target] = [self.folder.as_path(), folder_of(path)].map(|folder| folder.canonicalize().ok());
        let inside = own
            .zip(target)
            .and_then(|(own, target)| Some(target.strip_prefix(own).ok()?.join(path.file_name()?)));
        if inside.is_some_and(|inside| is_part_of_lab(&inside) || inside.to_string_lossy().starts_with(FILE))
        {
            let source = io::Error::other("that is a part of the lab itself. Choose another place");
            return Err(StoreError::Backup { path: path.to_owned(), source });
        }
        write(&self.folder, &self.reader()?, path, on_progress)
    }
}

pub fn write(lab: &Path, connection: &Connection, path: &Path, on_progress: OnProgress) -> Result<()> {
    let failed = |source: io::Error| match source.kind() {
        io::ErrorKind::Interrupted => StoreError::Stopped,
        _ => StoreError::Backup { path: path.to_owned(), source },
    };
    let scratch = tempfile::tempdir_in(folder_of(path)).map_err(|error| failed(error.kind().into()))?;
    let (snapshot, archive) = (scratch.path().join(FILE), scratch.path().join("backup"));
    on_progress(0, 0);
    connection.execute("VACUUM INTO ?1", [snapshot.to_string_lossy()])?;
    let files =
        [(FILE.to_owned(), snapshot)].into_iter().chain(files_of(lab).map_err(failed)?).collect::<Vec<_>>();
    pack(&files, &archive, on_progress).and_then(|()| fs::rename(&archive, path)).map_err(failed)
}

/// Unpacks a backup into a folder that is new or empty. Nothing appears there unless all of it is sound.
pub fn restore(backup: &Path, folder: &Path) -> Result<()> {
    let refused = |problem: String| StoreError::Restore { path: backup.to_owned(), problem };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    if entries.into_iter().any(|entry| !is_temporary(&entry.path())) {
        return Err(refused(format!(
            "{} is not empty, and no lab is overwritten. Choose a new folder",
            folder.display()
        )));
    }
    let file = File::open(backup).map_err(|error| refused(error.to_string()))?;
    let archive =
        ZipArchive::new(BufReader::new(file)).ok().filter(|found| found.index_for_name(FILE).is_some());
    let mut archive = archive.ok_or_else(|| refused("it is no backup of a lab, or is cut short".into()))?;
    let scratch = fs::create_dir_all(folder).and_then(|()| tempfile::tempdir_in(folder));
    let scratch = scratch.map_err(StoreError::file(folder))?;
    unpack(&mut archive, scratch.path()).map_err(|error| refused(error.to_string()))?;
    let is_empty = scratch.path().join(FILE).metadata().is_ok_and(|found| found.len() == 0);
    match Store::open(scratch.path()).and_then(|store| store.check()) {
        Err(StoreError::Newer { found, known, .. }) => {
            Err(StoreError::Newer { path: backup.to_owned(), found, known })
        }
        Err(StoreError::Damaged(cause)) => Err(refused(format!("its database is damaged ({cause})"))),
        Ok(_) if is_empty => Err(refused("its database is empty".into())),
        checked => checked.map(drop),
    }?;
    let parts =
        FOLDERS.into_iter().chain(["backups", FILE]).filter(|name| scratch.path().join(name).exists());
    parts
        .into_iter()
        .try_for_each(|name| fs::rename(scratch.path().join(name), folder.join(name)))
        .map_err(StoreError::file(folder))
}

/// Each with its name in the archive.
fn files_of(lab: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for folder in FOLDERS.map(|name| lab.join(name)).into_iter().filter(|folder| folder.exists()) {
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !is_temporary(entry.path())) {
            let entry = entry?;
            if let Some(inner) = entry.path().strip_prefix(lab).ok().filter(|_| entry.file_type().is_file()) {
                let steps: Vec<_> = inner.iter().map(|step| step.to_string_lossy()).collect();
                files.push((steps.join("/"), entry.path().to_owned()));
            }
        }
    }
    Ok(files)
}

fn pack(files: &[(String, PathBuf)], archive: &Path, on_progress: OnProgress) -> io::Result<()> {
    let total = files.iter().filter_map(|(_, file)| Some(file.metadata().ok()?.len())).sum();
    let (mut zip, mut done) = (ZipWriter::new(BufWriter::new(File::create(archive)?)), 0);
    for (name, path) in files {
        let mut file = match File::open(path) {
            // It was removed since it was listed.
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            opened => opened.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?,
        };
        let is_large = file.metadata()?.len() > u64::from(u32::MAX / 2);
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(2)).large_file(is_large))?;
        while let copied @ 1.. = io::copy(&mut (&mut file).take(CHUNK_BYTES), &mut zip)? {
            done += copied;
            on_progress(done, total).then_some(()).ok_or(io::ErrorKind::Interrupted)?;
        }
    }
    let mut written = zip.finish()?;
    written.flush()?;
    written.get_ref().sync_all()
}

/// Only what belongs in a lab, as plain files of no more than their stated sizes.
fn unpack(archive: &mut ZipArchive<BufReader<File>>, folder: &Path) -> io::Result<()> {
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let name = entry.enclosed_name().filter(|name| is_part_of_lab(name) && entry.is_file());
        let (Some(path), size) = (name.map(|name| folder.join(name)), entry.size()) else { continue };
        if free_bytes(folder).is_some_and(|free| free < size) {
            return Err(io::Error::other("the disk has no room for it"));
        }
        fs::create_dir_all(folder_of(&path))?;
        let mut file = File::create(&path)?;
        // Reading on to the end is what checks its checksum.
        if io::copy(&mut (&mut entry).take(size.saturating_add(1)), &mut file)? != size {
            return Err(io::Error::other("it is damaged"));
        }
        file.sync_all()?;
    }
    Ok(())
}

fn is_part_of_lab(name: &Path) -> bool {
    name == Path::new(FILE) || FOLDERS.iter().any(|folder| name.starts_with(folder))
}

/// A training's lock, or what a write left that was broken off.
fn is_temporary(path: &Path) -> bool {
    (path.ends_with("training/lock") && path.is_file())
        || path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".tmp"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
