//! `POST /api/uploads`: takes a file's bytes, and gives the name by which commands can read it.

use std::sync::Arc;

use axum::{
    Json,
    body::Body,
    extract::{Query, Request, State, rejection::QueryRejection},
};
use futures::StreamExt;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

use super::{
    refusal::{Answer, Refusal, blocking, check_length},
    scratch::{Scratch, is_plain},
    state::Shared,
};

const MOST_BYTES: u64 = 4 << 30;

#[derive(Deserialize)]
pub struct Target {
    name: String,
    into: Option<String>,
}

pub async fn receive(
    State(shared): State<Arc<Shared>>,
    target: Result<Query<Target>, QueryRejection>,
    request: Request,
) -> Answer<Json<Value>> {
    let unnamed = || {
        Refusal::bad_request("an upload needs a plain name, as in ?name=people.csv or ?name=notes/trams.md")
    };
    let Query(Target { name, into }) =
        target.ok().filter(|target| is_plain(&target.name)).ok_or_else(unnamed)?;
    check_length(request.headers(), MOST_BYTES)?;
    let scratch = shared.scratch.clone();
    let (id, folder, partial) = blocking(move || {
        let id = into.map_or_else(|| scratch.new_upload(), Ok)?;
        let folder = scratch.uploaded(&Scratch::name_of(&id, ""))?;
        Ok((id, folder, scratch.new_folder()?))
    })
    .await?;
    // A file that breaks off must not be read as if it were whole.
    let (arriving, path) = (partial.path().join("file"), folder.join(&name));
    write(request.into_body(), tokio::fs::File::create(&arriving).await?).await?;
    let placed = async {
        tokio::fs::create_dir_all(path.parent().unwrap_or(&folder)).await?;
        tokio::fs::rename(arriving, &path).await
    };
    placed
        .await
        .map_err(|error| Refusal::bad_request(format!("an upload cannot have that name: {error}")))?;
    Ok(Json(json!({"id": id, "file": Scratch::name_of(&id, &name)})))
}

async fn write(body: Body, mut file: tokio::fs::File) -> Answer<()> {
    let (mut chunks, mut length) = (body.into_data_stream(), 0);
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|_| Refusal::bad_request("the upload broke off"))?;
        length += chunk.len() as u64;
        if length > MOST_BYTES {
            return Err(Refusal::too_large(MOST_BYTES));
        }
        file.write_all(&chunk).await?;
    }
    Ok(file.flush().await?)
}
