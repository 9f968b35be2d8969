//! Finds a model's files in the cache, and downloads those that are missing.

use std::{
    env,
    path::{Path, PathBuf},
};

use super::{Hub, Purpose, download, repo::Repo};
use crate::{
    EngineError, OnProgress, Result, architecture::Config, json::read_json, text::ChatTokenizer,
    weights::Checkpoint,
};

const SETTINGS: &str = "tokenizer_config.json";

const TEMPLATE: &str = "chat_template.jinja";

impl Hub {
    /// Reads the variables that `huggingface_hub` reads.
    pub fn from_environment() -> Self {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let user_cache = || {
            variable("XDG_CACHE_HOME")
                .map_or_else(|| env::home_dir().unwrap_or_default().join(".cache"), PathBuf::from)
        };
        let home = variable("HF_HOME").map_or_else(|| user_cache().join("huggingface"), PathBuf::from);
        let token = variable("HF_TOKEN").or_else(|| std::fs::read_to_string(home.join("token")).ok());
        Self {
            endpoint: variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            token: token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty()),
            offline: variable("HF_HUB_OFFLINE")
                .is_some_and(|value| ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str())),
            cache: variable("HF_HUB_CACHE").map_or_else(|| home.join("hub"), PathBuf::from),
        }
    }

    /// The folder of a model that is wholly in the cache.
    pub fn cached(&self, repo: &Repo, purpose: Purpose) -> Option<PathBuf> {
        let folder = repo.current_snapshot(&self.cache)?;
        let mut names = small_files(purpose)
            .iter()
            .map(|name| name.to_string())
            .chain(Checkpoint::weight_files(&folder).ok()?);
        (names.all(|name| folder.join(name).exists())
            && (purpose == Purpose::Encoder || has_template(&folder)))
        .then_some(folder)
    }

    /// The model's folder, downloading what is missing. `accept` sees the folder once the small files
    /// are there, and the weights' size, before they are fetched. Dropping the future keeps what came.
    pub async fn fetch(
        &self,
        repo: &Repo,
        purpose: Purpose,
        accept: impl FnOnce(&Path, u64) -> Result<()>,
        on_progress: OnProgress<'_>,
    ) -> Result<PathBuf> {
        if let Some(folder) = self.cached(repo, purpose) {
            return Ok(folder);
        }
        if self.offline {
            return Err(repo.error(
                "it is not in the cache, and HF_HUB_OFFLINE is set. Unset it, or choose a model that is here",
            ));
        }
        let mut session = download::Session::new(self, repo)?;
        let mut files = Vec::new();
        for name in small_files(purpose) {
            files.push(session.require(name).await?);
        }
        let single = session.find(Checkpoint::SINGLE_FILE).await?;
        if single.is_none() {
            let index = session.find(Checkpoint::SHARD_INDEX).await?;
            files.push(index.ok_or_else(|| {
                repo.error(
                    "it has no safetensors weights. For a GGUF model, download the file and give its path",
                )
            })?);
        }
        session.download(&files, on_progress).await?;
        let folder = session.snapshot();
        if purpose == Purpose::Chat {
            // An unsupported model is refused before its weights are fetched.
            Config::from_transformers(&folder.join("config.json"))?;
            if !has_template(&folder) {
                let template = session.require(TEMPLATE).await?;
                session.download(&[template], on_progress).await?;
            }
        }
        let mut weights = Vec::from_iter(single);
        if weights.is_empty() {
            for name in Checkpoint::weight_files(&folder)? {
                weights.push(session.require(&name).await?);
            }
        }
        accept(&folder, weights.iter().map(|file| file.size).fold(0, u64::saturating_add))?;
        session.download(&weights, on_progress).await?;
        session.make_current()?;
        Ok(folder)
    }

    pub fn cached_file(&self, repo: &Repo, name: &str) -> Option<PathBuf> {
        Some(repo.current_snapshot(&self.cache)?.join(name)).filter(|file| file.exists())
    }

    /// One file, such as a GGUF model. None if the hub does not offer it.
    pub async fn fetch_file(
        &self,
        repo: &Repo,
        name: &str,
        on_progress: OnProgress<'_>,
    ) -> Result<Option<PathBuf>> {
        let cached = self.cached_file(repo, name);
        if cached.is_some() || self.offline {
            return Ok(cached);
        }
        let mut session = download::Session::new(self, repo)?;
        let found = session.find(name).await.inspect_err(|error| tracing::debug!("{error}"));
        let Ok(Some(file)) = found else { return Ok(None) };
        session.download(&[file], on_progress).await?;
        session.make_current()?;
        Ok(Some(session.snapshot().join(name)))
    }

    pub fn remove(&self, repo: &Repo) -> Result<()> {
        let folder = repo.folder(&self.cache);
        match std::fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                Err(EngineError::file(&folder)(error))
            }
            _ => Ok(()),
        }
    }
}

fn small_files(purpose: Purpose) -> &'static [&'static str] {
    match purpose {
        Purpose::Chat => &["config.json", "tokenizer.json", SETTINGS],
        Purpose::Encoder => &["config.json", "tokenizer.json"],
    }
}

fn has_template(folder: &Path) -> bool {
    read_json(&folder.join(SETTINGS))
        .is_ok_and(|settings| ChatTokenizer::template_in(folder, &settings).is_some())
}
