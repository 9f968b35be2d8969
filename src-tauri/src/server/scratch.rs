//! The server's temporary folder, which holds uploads and downloads. Callers never learn or name its path.

use std::{
    fs::{self, File},
    io,
    path::{Component, Path, PathBuf},
    time::Duration,
};

use tempfile::TempDir;

use super::refusal::{Answer, Refusal};

const FOLDER_PREFIX: &str = "kith-serve-";
const UPLOAD_PREFIX: &str = "upload:";
const LOCK_FILE: &str = "lock";
const UPLOAD_LIFE: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Scratch {
    root: PathBuf,
    /// Held while the server lives.
    _lock: File,
}

impl Scratch {
    /// Also deletes those that killed servers have left.
    pub fn new() -> io::Result<Self> {
        let temporary = std::env::temp_dir().canonicalize()?;
        for entry in temporary.read_dir()?.flatten() {
            let is_ours = entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX)
                && entry.file_type().is_ok_and(|kind| kind.is_dir());
            // A server makes its folder for uploads only once it holds the lock.
            if is_ours
                && entry.path().join("uploads").is_dir()
                && File::open(entry.path().join(LOCK_FILE)).is_ok_and(|lock| lock.try_lock().is_ok())
            {
                // It may be another user's.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let root = builder.prefix(FOLDER_PREFIX).tempdir_in(temporary)?.keep();
        let lock = File::create(root.join(LOCK_FILE))?;
        lock.lock()?;
        let scratch = Self { root, _lock: lock };
        fs::create_dir(scratch.uploads())?;
        Ok(scratch)
    }

    pub fn delete(&self) {
        // What stays is deleted by the next server.
        let _ = fs::remove_dir_all(&self.root);
    }

    pub fn uploads(&self) -> PathBuf {
        self.root.join("uploads")
    }

    /// Gives the id of a new, empty upload, and deletes the old ones.
    pub fn new_upload(&self) -> io::Result<String> {
        for entry in self.uploads().read_dir()?.flatten() {
            let modified = entry.metadata().and_then(|metadata| metadata.modified());
            if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > UPLOAD_LIFE)) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let id: String = kith_lab::new_token()?.chars().take(16).collect();
        fs::create_dir(self.uploads().join(&id))?;
        Ok(id)
    }

    /// What callers call a file of an upload.
    pub fn name_of(id: &str, file: &str) -> String {
        format!("{UPLOAD_PREFIX}{id}/{file}")
    }

    /// Where the upload or the file in it is that a caller names.
    pub fn uploaded(&self, name: &str) -> Answer<PathBuf> {
        let within = name.strip_prefix(UPLOAD_PREFIX).and_then(without_steps_back).ok_or_else(|| {
            Refusal::bad_request("a request cannot name a path on the server. Upload the file, and give the name that the upload returns")
        })?;
        let path = self.uploads().join(within);
        if path.exists() {
            Ok(path)
        } else {
            Err(Refusal::bad_request("that upload is no longer on the server. Upload it again"))
        }
    }

    /// It is deleted when dropped.
    pub fn new_folder(&self) -> io::Result<TempDir> {
        tempfile::tempdir_in(&self.root)
    }

    /// JSON in which uploads go by the names that callers know.
    pub fn without_paths(&self, json: &str) -> String {
        let quoted = serde_json::Value::from(self.uploads_prefix()).to_string();
        json.replace(quoted.trim_matches('"'), UPLOAD_PREFIX)
    }

    pub fn message_without_paths(&self, message: &str) -> String {
        message.replace(&self.uploads_prefix(), UPLOAD_PREFIX)
    }

    fn uploads_prefix(&self) -> String {
        self.uploads().join("").display().to_string()
    }
}

/// A relative path that only leads down.
pub fn is_plain(path: &str) -> bool {
    !path.is_empty()
        && !path.contains(char::is_control)
        && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// A scenario may name `../follows.csv` in its own upload. None for a path that leaves its first folder.
fn without_steps_back(path: &str) -> Option<PathBuf> {
    let mut parts = Vec::new();
    for part in Path::new(path).components() {
        match part {
            Component::Normal(name) => parts.push(name),
            Component::ParentDir if parts.len() > 1 => _ = parts.pop(),
            _ => return None,
        }
    }
    (!parts.is_empty()).then(|| parts.into_iter().collect())
}
