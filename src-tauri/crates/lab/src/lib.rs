//! Kith's use cases. The window and the command line call this and nothing below it.

pub mod api;
mod error;
mod examples;
mod knowledge;
mod memories;
mod models;
mod people;
mod runs;
mod tasks;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

pub use error::{LabError, Result};
pub use examples::{example_people, example_posts};
use kith_store::Store;
pub use models::Perplexity;
pub use people::read_profiles;
pub use runs::check_templates;

/// A lab folder, and the models and background work that go with it. Clones share one lab.
///
/// Its methods block, and none waits for a model: long work returns at once and reports through
/// [`Lab::subscribe`].
#[derive(Clone)]
pub struct Lab(Arc<Inner>);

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
}

struct Inner {
    folder: PathBuf,
    options: LabOptions,
    store: Arc<Store>,
    tasks: tasks::Tasks,
    models: models::State,
    /// Held while a person's file is compared and replaced.
    saving: Mutex<()>,
}

impl Lab {
    pub fn open(options: LabOptions) -> Result<Self> {
        let default = || directories::BaseDirs::new().map(|folders| folders.data_dir().join("kith"));
        let folder =
            options.folder.clone().or_else(default).and_then(|folder| std::path::absolute(folder).ok());
        let folder =
            folder.ok_or_else(|| LabError::input("there is no folder for the lab; name one with --lab"))?;
        Ok(Self(Arc::new(Inner {
            store: Arc::new(Store::open(&folder)?),
            tasks: tasks::Tasks::new()?,
            models: models::State::new(&options),
            saving: Mutex::default(),
            folder,
            options,
        })))
    }

    pub fn folder(&self) -> &Path {
        &self.0.folder
    }
}

/// A text file in whatever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(kith_formats::read_text(path)?)
}

/// No lock in this crate guards data that a panic could leave half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn digest(bytes: &[u8]) -> String {
    use sha2::Digest;
    format!("{:.16x}", sha2::Sha256::digest(bytes))
}
