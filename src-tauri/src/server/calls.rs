//! `POST /api/COMMAND`.

use std::sync::Arc;

use axum::{
    Extension,
    body::to_bytes,
    extract::{Path, Request, State},
    http::{StatusCode, header},
    response::IntoResponse,
};
use serde_json::Value;

use super::{
    downloads::Download,
    paths::{self, Named},
    refusal::{Answer, Refusal, blocking, check_length},
    scratch::Scratch,
    state::Shared,
};
use crate::commands::{self, Access, Caller, Command};

const OWNERS_BYTES: u64 = 32 << 20;
const RATERS_BYTES: u64 = 2 << 20;

pub async fn call(
    State(shared): State<Arc<Shared>>,
    Extension(caller): Extension<Caller>,
    Path(name): Path<String>,
    request: Request,
) -> Answer {
    let (access, limit) =
        if caller.link.is_some() { (Access::Rater, RATERS_BYTES) } else { (Access::Owner, OWNERS_BYTES) };
    let command = commands::named(&name).filter(|command| command.access == access).ok_or_else(|| {
        Refusal::new(StatusCode::NOT_FOUND, "there is no such command. /api/openapi.json lists them")
    })?;
    check_length(request.headers(), limit)?;
    let body = to_bytes(request.into_body(), limit as usize).await.map_err(|_| Refusal::too_large(limit))?;
    blocking(move || answer(command, &caller, &body, &shared.scratch)).await
}

fn answer(command: &Command, caller: &Caller, body: &[u8], scratch: &Scratch) -> Answer {
    let arguments = serde_json::from_slice(if body.is_empty() { b"{}" } else { body });
    // Serde would also take the arguments as a list, in which no path could be found.
    let mut arguments = Value::Object(
        arguments
            .map_err(|error| Refusal::bad_request(format!("the body must be a JSON object: {error}")))?,
    );
    let mut download = None;
    paths::replace(command, &mut arguments, &mut |named, name| match named {
        Named::ToRead => scratch.uploaded(name),
        Named::ToWrite => Ok(download.insert(Download::new(scratch, name)?).path()),
    })?;
    let result = (command.call)(caller, arguments).map_err(|error| {
        let mut refusal = Refusal::from(error);
        let message = scratch.message_without_paths(&refusal.failure.message);
        refusal.failure.message = download.iter().fold(message, |message, own| own.without_path(&message));
        refusal
    })?;
    match download {
        Some(download) => download.answer(),
        None => {
            Ok(([(header::CONTENT_TYPE, "application/json")], scratch.without_paths(&result)).into_response())
        }
    }
}
