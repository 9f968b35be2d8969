//! How a lab is opened.

use std::path::{Component, Path, PathBuf};

use crate::{
    error::{LabError, Result},
    support::random,
};

#[derive(Clone, Debug, Default)]
pub struct LabOptions {
    /// None takes the platform's data folder.
    pub folder: Option<PathBuf>,
    /// Acts in place of the lab's chosen model, without changing that choice.
    pub model: Option<String>,
    /// For runs that name none.
    pub seed: Option<u32>,
    /// The prefix cache's budget. None takes a quarter of the memory, and at most 4 GB.
    pub cache_bytes: Option<u64>,
    /// Leaves any GPU unused.
    pub cpu: bool,
    /// The user has agreed that a backup or an export may replace the file at its path.
    pub may_replace: bool,
    /// Set by a server, whose callers may name no file, model or adapter on this machine but what is in this folder or
    /// known to the lab.
    pub uploads: Option<PathBuf>,
}

impl LabOptions {
    /// The given seed, else the one that the lab was opened with, else a new one.
    pub(crate) fn seed_or_drawn(&self, seed: Option<u32>) -> u32 {
        seed.or(self.seed).unwrap_or_else(|| (random() >> 33) as u32)
    }

    pub(crate) fn may_name(&self, path: &Path) -> bool {
        self.uploads.as_ref().is_none_or(|uploads| {
            // The first part names one upload, which `..` must not leave.
            let depth = |depth: usize, part| match part {
                Component::Normal(_) => Some(depth + 1),
                Component::ParentDir if depth > 1 => Some(depth - 1),
                _ => None,
            };
            path.strip_prefix(uploads).is_ok_and(|rest| rest.components().try_fold(0, depth) > Some(0))
        })
    }

    pub(crate) fn absolute_folder(&self) -> Result<PathBuf> {
        let default = || directories::BaseDirs::new().map(|folders| folders.data_dir().join("kith"));
        let folder = self.folder.clone().or_else(default).and_then(|folder| std::path::absolute(folder).ok());
        folder.ok_or_else(|| LabError::input("there is no folder for the lab; name one with --lab"))
    }
}
