//! What all requests share.

use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use kith_lab::LabOptions;
use tokio::sync::broadcast;

use super::{attempts::Attempts, scratch::Scratch};
use crate::{
    commands::Opened,
    error::{Error, Result},
};

/// A page that falls this many batches behind is disconnected, and catches up when it connects again.
const QUEUED_BATCHES: usize = 256;
const SHORTEST_TOKEN: usize = 32;

pub struct Shared {
    pub opened: Arc<Opened>,
    /// The owner's.
    pub token: String,
    pub attempts: Attempts,
    pub scratch: Arc<Scratch>,
    /// Each is a JSON array of events.
    pub events: broadcast::Sender<Utf8Bytes>,
}

impl Shared {
    pub fn open(options: LabOptions) -> Result<Self> {
        let token = owners_token()?;
        let scratch = Scratch::new()
            .map_err(|error| Error::Failed(format!("cannot make a folder for uploads: {error}")))?;
        let (scratch, events) = (Arc::new(scratch), broadcast::Sender::new(QUEUED_BATCHES));
        let (own, sender) = (scratch.clone(), events.clone());
        let opened = Opened::new(LabOptions { uploads: Some(scratch.uploads()), ..options }, move |batch| {
            if sender.receiver_count() > 0
                && let Ok(json) = serde_json::to_string(&batch)
            {
                // The last page may just have left.
                let _ = sender.send(own.without_paths(&json).into());
            }
        });
        opened.lab().inspect_err(|_| scratch.delete())?;
        Ok(Self { opened, token, attempts: Attempts::default(), scratch, events })
    }
}

fn owners_token() -> Result<String> {
    let is_plain = |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    match std::env::var("KITH_TOKEN").ok().filter(|token| !token.is_empty()) {
        Some(token) if token.len() >= SHORTEST_TOKEN && token.chars().all(is_plain) => Ok(token),
        Some(_) => Err(Error::Failed(format!(
            "KITH_TOKEN must be at least {SHORTEST_TOKEN} random letters and digits. Unset it, and Kith draws one"
        ))),
        None => kith_lab::new_token().map_err(|error| Error::Failed(format!("cannot draw a token: {error}"))),
    }
}
