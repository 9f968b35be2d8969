//! A repository's name, and its place in the cache.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::EngineError;

/// A Hugging Face id, `owner/name`, that is safe in a path and in an address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repo(String);

impl Repo {
    pub fn parse(id: &str) -> Option<Self> {
        let is_name = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_alphanumeric())
                && part
                    .chars()
                    .all(|character| character.is_ascii_alphanumeric() || "-_.".contains(character))
        };
        id.split_once('/')
            .filter(|(owner, name)| is_name(owner) && is_name(name))
            .map(|_| Self(id.to_owned()))
    }

    pub(super) fn folder_name(&self) -> String {
        format!("models--{}", self.0.replace('/', "--"))
    }

    pub(super) fn folder(&self, cache: &Path) -> PathBuf {
        cache.join(self.folder_name())
    }

    pub(super) fn current_snapshot(&self, cache: &Path) -> Option<PathBuf> {
        let commit = std::fs::read_to_string(self.folder(cache).join("refs/main")).ok()?;
        Some(self.folder(cache).join("snapshots").join(commit.trim()))
    }

    pub(super) fn error(&self, cause: impl Into<String>) -> EngineError {
        EngineError::Download { repo: self.0.clone(), cause: cause.into() }
    }
}

impl fmt::Display for Repo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
