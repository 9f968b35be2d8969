//! A model hub on loopback that holds one tiny model.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use kith_engine::{
    Result,
    hub::{Hub, Purpose, Repo},
};
use sha1::Sha1;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::{
    GO_ON,
    model::Model,
    server::{Connection, Request, Server},
};

pub const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
pub const WEIGHTS: &str = "model.safetensors";

/// A repository's files, by name.
#[derive(Clone)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

pub struct TestHub {
    pub hub: Hub,
    pub server: Server,
    pub files: Arc<Files>,
    cache: TempDir,
}

pub fn repo() -> Repo {
    Repo::parse("someone/tiny").unwrap()
}

pub fn wants_weights(request: &Request) -> bool {
    request.method == "GET" && request.path.ends_with(WEIGHTS)
}

impl Files {
    pub fn tiny() -> Self {
        Self::of(&Model::tiny("smollm2"), 1)
    }

    pub fn of(model: &Model, shards: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        model.write_folder(folder.path(), shards);
        Self::read(folder.path())
    }

    pub fn read(folder: &Path) -> Self {
        let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
        Self(
            entries
                .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
                .collect(),
        )
    }

    /// The SHA-256 of weights, and the Git hash of anything else.
    pub fn digest(&self, name: &str) -> String {
        let bytes = &self.0[name];
        match name.ends_with(".safetensors") {
            true => format!("{:x}", Sha256::digest(bytes)),
            false => {
                let hash = Sha1::new_with_prefix(format!("blob {}\0", bytes.len())).chain_update(bytes);
                format!("{:x}", hash.finalize())
            }
        }
    }

    /// Answers as a hub in good order does.
    pub fn serve(&self, request: &Request, connection: &mut Connection) {
        let place = request.path.strip_prefix("/someone/tiny/resolve/").and_then(|rest| rest.split_once('/'));
        let file = place.filter(|(revision, _)| ["main", COMMIT].contains(revision));
        let Some((name, bytes)) = file.and_then(|(_, name)| self.0.get_key_value(name)) else {
            return connection.reply(404, &[], "");
        };
        if request.method == "HEAD" {
            let (etag, length) = (format!("\"{}\"", self.digest(name)), bytes.len().to_string());
            return connection
                .head(200, &[("x-repo-commit", COMMIT), ("etag", &etag), ("content-length", &length)]);
        }
        let Some(range) = request.header("range") else { return connection.reply(200, &[], bytes) };
        let start: usize = range.trim_start_matches("bytes=").trim_end_matches('-').parse().unwrap();
        let range = format!("bytes {start}-{}/{}", bytes.len() - 1, bytes.len());
        connection.reply(206, &[("content-range", &range)], &bytes[start..]);
    }
}

impl TestHub {
    pub fn start(
        files: Files,
        script: impl Fn(&Files, &Request, &mut Connection) + Send + Sync + 'static,
    ) -> Self {
        let (files, cache) = (Arc::new(files), tempfile::tempdir().unwrap());
        let served = files.clone();
        let server = Server::start(move |request, connection| script(&served, request, connection));
        let hub =
            Hub { endpoint: server.url.clone(), token: None, offline: false, cache: cache.path().into() };
        Self { hub, server, files, cache }
    }

    /// A hub whose first answers to requests for the weights are `fault`'s.
    pub fn failing(times: usize, fault: impl Fn(&[u8], &mut Connection) + Send + Sync + 'static) -> Self {
        Self::start(Files::tiny(), move |files, request, connection| {
            match wants_weights(request) && request.repeat < times {
                true => fault(&files.0[WEIGHTS], connection),
                false => files.serve(request, connection),
            }
        })
    }

    pub async fn fetch(&self) -> Result<PathBuf> {
        self.hub.fetch(&repo(), Purpose::Chat, |_, _| Ok(()), GO_ON).await
    }

    /// Fetches the model, and fails unless exactly the hub's files arrive.
    pub async fn check_fetch(&self) -> PathBuf {
        let folder = self.fetch().await.unwrap();
        assert!(Files::read(&folder).0 == self.files.0, "{} differs from the hub's files", folder.display());
        folder
    }

    /// The repository's folder in the cache.
    pub fn folder(&self) -> PathBuf {
        self.cache.path().join("models--someone--tiny")
    }

    /// The `Range` header of each request for the weights.
    pub fn ranges(&self) -> Vec<Option<String>> {
        self.server
            .requests(wants_weights)
            .iter()
            .map(|request| request.header("range").map(Into::into))
            .collect()
    }
}
