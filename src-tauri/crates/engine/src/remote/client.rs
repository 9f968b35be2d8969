//! Requests to an endpoint: bounded in number, timed, and retried.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use reqwest::{RequestBuilder, Response, StatusCode};
use serde_json::Value;
use tokio::sync::Semaphore;

use super::{
    Endpoint,
    stream::{self, Completion},
};
use crate::{EngineError, Result, http};

const RETRIES: u32 = 3;
/// An endpoint that asks for a longer wait pauses the run instead.
const MAX_RETRY_WAIT: Duration = Duration::from_secs(120);
const MAX_COMPLAINT_BYTES: usize = 1 << 16;
const MAX_LIST_BYTES: usize = 1 << 24;

/// Fields that some servers refuse. One that an error names is left out from then on.
const OPTIONAL_FIELDS: [&str; 10] = [
    "chat_template_kwargs",
    "reasoning_effort",
    "repetition_penalty",
    "repeat_penalty",
    "logprobs",
    "max_completion_tokens",
    "temperature",
    "top_p",
    "seed",
    "stop",
];

pub struct Client {
    http: reqwest::Client,
    endpoint: Endpoint,
    slots: Semaphore,
    refused: Mutex<BTreeSet<&'static str>>,
}

impl Client {
    pub fn new(mut endpoint: Endpoint) -> Result<Self> {
        endpoint.url.truncate(endpoint.url.trim_end_matches('/').len());
        endpoint.api_key.take_if(|key| key.is_empty());
        let failed = |error| EngineError::Endpoint {
            url: endpoint.url.clone(),
            cause: http::cause(&error),
            transient: false,
        };
        let redirects = if endpoint.api_key.is_some() { http::within_origin() } else { Default::default() };
        let http =
            http::client(&endpoint.url, endpoint.timeout).redirect(redirects).build().map_err(failed)?;
        Ok(Self {
            http,
            slots: Semaphore::new(endpoint.concurrency.clamp(1, 4096)),
            endpoint,
            refused: Mutex::default(),
        })
    }

    /// Some hosts list nothing and still serve a model that is named, so the list is not always `required`.
    pub async fn models(&self, required: bool) -> Result<Vec<Value>> {
        let response = self.send(|| self.http.get(format!("{}/models", self.endpoint.url))).await?;
        let status = response.status();
        if status == StatusCode::UNAUTHORIZED || (required && !status.is_success()) {
            return Err(self.refusal(&self.complaint(response).await));
        }
        let listed = serde_json::from_slice::<Value>(&self.body(response, MAX_LIST_BYTES).await);
        let listed = listed.ok().and_then(|list| list["data"].as_array().cloned());
        let cause =
            "does not answer like an OpenAI-compatible server. Check the address, which usually ends in /v1";
        listed.or((!required).then(Vec::new)).ok_or_else(|| self.refusal(cause))
    }

    pub async fn complete(&self, body: Value, on_text: &mut (dyn FnMut(&str) + Send)) -> Result<Completion> {
        let _slot = self.slots.acquire().await;
        let mut retry = 0;
        loop {
            let known = self.refused.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let body = without(body.clone(), &known);
            let response = self
                .send(|| self.http.post(format!("{}/chat/completions", self.endpoint.url)).json(&body))
                .await?;
            if !response.status().is_success() {
                let (may_be_a_field, complaint) =
                    (matches!(response.status().as_u16(), 400 | 422), self.complaint(response).await);
                let named: Vec<_> = OPTIONAL_FIELDS
                    .into_iter()
                    .filter(|field| complaint.contains(field) && !known.contains(field))
                    .collect();
                if !may_be_a_field || named.is_empty() {
                    return Err(self.refusal(&complaint));
                }
                self.refused.lock().unwrap_or_else(PoisonError::into_inner).extend(named);
                continue;
            }
            let mut has_written = false;
            let mut on_text = |piece: &str| {
                has_written = true;
                on_text(piece);
            };
            match stream::read(response, self.endpoint.timeout, &mut on_text).await {
                Ok(completion) => return Ok(completion),
                // What has been shown cannot be taken back, so only an answer that never began is retried.
                Err(cause) if has_written || retry >= 1 => {
                    return Err(self.outage(&format!("broke off its answer ({cause})")));
                }
                Err(_) => retry += 1,
            }
        }
    }

    pub fn refusal(&self, cause: &str) -> EngineError {
        self.error(cause, false)
    }

    fn outage(&self, cause: &str) -> EngineError {
        self.error(&format!("{cause}. Check that it is running"), true)
    }

    fn error(&self, cause: &str, transient: bool) -> EngineError {
        EngineError::Endpoint { url: self.endpoint.url.clone(), cause: self.without_key(cause), transient }
    }

    /// Servers sometimes quote the key in a complaint.
    fn without_key(&self, text: &str) -> String {
        self.endpoint.api_key.iter().fold(text.to_owned(), |text, key| text.replace(key, "[key]"))
    }

    /// As much of it as comes within the time-out and the limit.
    async fn body(&self, mut response: Response, limit: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        let read = async {
            while bytes.len() < limit
                && let Ok(Some(chunk)) = response.chunk().await
            {
                bytes.extend(chunk);
            }
        };
        let _ = tokio::time::timeout(self.endpoint.timeout, read).await;
        bytes
    }

    async fn complaint(&self, response: Response) -> String {
        let (status, bytes) = (response.status(), self.body(response, MAX_COMPLAINT_BYTES).await);
        let json: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let message = json["error"]["message"].as_str().or(json["message"].as_str()).unwrap_or(&text);
        // The key goes first, because a part of it would no longer be found.
        let message = self.without_key(message);
        let message: String =
            message.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(400).collect();
        let remedy = if matches!(status.as_u16(), 401 | 403) {
            ". Set KITH_API_KEY, or add the endpoint with its key"
        } else {
            ""
        };
        format!("answered {status}: {}{remedy}", message.trim_end_matches('.'))
    }

    async fn send(&self, request: impl Fn() -> RequestBuilder) -> Result<Response> {
        let mut retry = 0;
        loop {
            let (cause, wait) = match self
                .endpoint
                .api_key
                .iter()
                .fold(request(), RequestBuilder::bearer_auth)
                .send()
                .await
            {
                Ok(response) if !http::is_transient(response.status()) => return Ok(response),
                Ok(response) => {
                    let wait = http::retry_after(&response);
                    (self.complaint(response).await, wait)
                }
                Err(error) if error.is_builder() => {
                    return Err(self.refusal("cannot be called: its address or its key is malformed"));
                }
                // A whole time-out has passed already, so the run pauses now rather than after several more.
                Err(error) if error.is_timeout() && error.is_connect() => {
                    return Err(self.outage("cannot be reached (connecting timed out)"));
                }
                Err(error) if error.is_timeout() => {
                    return Err(self.outage(&format!("was silent for {} s", self.endpoint.timeout.as_secs())));
                }
                Err(error) => (format!("cannot be reached ({})", http::cause(&error)), None),
            };
            if retry >= RETRIES || wait.is_some_and(|wait| wait > MAX_RETRY_WAIT) {
                return Err(self.outage(&cause));
            }
            tokio::time::sleep(wait.unwrap_or(http::backoff(retry))).await;
            retry += 1;
        }
    }
}

fn without(mut body: Value, refused: &BTreeSet<&str>) -> Value {
    let Some(fields) = body.as_object_mut() else { return body };
    fields.retain(|name, _| {
        !refused.contains(name.trim_start_matches("top_")) && !refused.contains(name.as_str())
    });
    // OpenAI's newer models name this field when they refuse `max_tokens`.
    if refused.contains("max_completion_tokens")
        && let Some(limit) = fields.remove("max_tokens")
    {
        fields.insert("max_completion_tokens".into(), limit);
    }
    body
}
