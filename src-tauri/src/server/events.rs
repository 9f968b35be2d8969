//! `GET /api/events`: a WebSocket on which every later event arrives, in JSON arrays.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::{
        State, WebSocketUpgrade,
        ws::{Message, Utf8Bytes, WebSocket},
    },
    response::Response,
};
use tokio::{sync::broadcast::Receiver, time::timeout};

use super::state::Shared;

/// An empty array comes after this long a silence, so that a page can tell a quiet lab from a dead connection.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// Pages have nothing to say on it.
const MOST_BYTES: usize = 1 << 10;

pub async fn connect(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let events = shared.events.subscribe();
    let upgrade = upgrade.protocols(["kith"]).max_frame_size(MOST_BYTES).max_message_size(MOST_BYTES);
    upgrade.on_upgrade(|socket| forward(events, socket))
}

async fn forward(mut events: Receiver<Utf8Bytes>, mut socket: WebSocket) {
    loop {
        let batch = tokio::select! {
            batch = timeout(HEARTBEAT, events.recv()) => batch.unwrap_or(Ok("[]".into())),
            heard = socket.recv() => if matches!(heard, Some(Ok(_))) { continue } else { return },
        };
        // A page that has missed events must know, and the end of its connection tells it.
        let Ok(batch) = batch else { return };
        if !matches!(timeout(HEARTBEAT * 4, socket.send(Message::Text(batch))).await, Ok(Ok(()))) {
            return;
        }
    }
}
