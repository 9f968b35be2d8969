//! An OpenAI-compatible endpoint on loopback.

use std::time::Duration;

use kith_engine::remote::{Endpoint, RemoteModel};
use serde_json::{Value, json};

use super::server::{Connection, Request, Server};

pub fn settings(url: &str) -> Endpoint {
    let timeout = Duration::from_secs(60);
    Endpoint { url: format!("{url}/v1"), model: None, api_key: None, concurrency: 4, timeout }
}

/// Lists one model, and leaves requests for completions to `script`.
pub fn serve(script: impl Fn(&Request, &mut Connection) + Send + Sync + 'static) -> Server {
    Server::start(move |request, connection| match request.path.as_str() {
        "/v1/models" => connection.json(200, json!({"data": [{"id": "scripted", "max_model_len": 1234}]})),
        "/v1/chat/completions" => script(request, connection),
        _ => connection.reply(404, &[], ""),
    })
}

pub async fn connect(server: &Server) -> RemoteModel {
    RemoteModel::connect(settings(&server.url)).await.unwrap()
}

pub fn completions(server: &Server) -> Vec<Request> {
    server.requests(|request| request.method == "POST")
}

pub fn event(choice: Value) -> String {
    format!("data: {}\n\n", json!({"choices": [choice]}))
}

pub fn piece(text: &str) -> String {
    event(json!({"delta": {"content": text}}))
}

impl Connection {
    pub fn begin_events(&mut self) {
        self.head(200, &[("content-type", "text/event-stream")]);
    }

    pub fn end_events(&mut self, reason: &str) {
        self.send(event(json!({"delta": {}, "finish_reason": reason})) + "data: [DONE]\n\n");
    }

    /// A whole answer, an event for each piece.
    pub fn say(&mut self, pieces: &[&str]) {
        self.begin_events();
        self.send(pieces.iter().copied().map(piece).collect::<String>());
        self.end_events("stop");
    }

    pub fn complain(&mut self, status: u16, message: &str) {
        self.json(status, json!({"error": {"message": message}}));
    }
}
