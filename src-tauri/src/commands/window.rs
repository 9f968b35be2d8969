//! What only the desktop window may ask, since it concerns the machine that the user sits at.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use kith_lab::{LabError, LabOptions};

use super::declare::commands;

commands! { Window options => {
    /// Unpacks a backup into a new lab.
    restore_backup(path: PathBuf, folder: PathBuf) -> PathBuf = kith_lab::restore(&path, &LabOptions { folder: Some(folder), ..options });
    /// Tells whether a file is there.
    is_file(path: PathBuf) -> bool = Ok(path.is_file());
    /// Opens another lab in a window of its own.
    open_window(folder: PathBuf) -> () = open_another(&folder);
}}

/// Each lab has a program of its own, so that the work in this one goes on.
fn open_another(folder: &Path) -> kith_lab::Result<()> {
    let started =
        std::env::current_exe().and_then(|kith| Command::new(kith).arg("--lab").arg(folder).spawn());
    let mut child = started.map_err(|error| LabError::Task(format!("cannot start another Kith: {error}")))?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
