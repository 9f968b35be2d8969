//! SearXNG's and Brave's search APIs.

use std::time::Duration;

use reqwest::{
    Response, Url,
    header::{ACCEPT, HeaderMap, HeaderValue},
};
use serde_json::Value;

use super::page::{Page, PageKind, read_body};
use crate::{EngineError, Result, http};

const ANSWER_TIME: Duration = Duration::from_secs(30);
const ANSWER_MEGABYTES: usize = 4;
const RETRIES: u32 = 3;
/// Brave's smallest plan takes one request in a second.
const RETRY_WAIT: Duration = Duration::from_millis(1100);
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const MAX_URL_BYTES: usize = 2000;

pub enum Protocol {
    Searxng,
    Brave { key: String },
}

pub struct SearchClient {
    http: reqwest::Client,
    address: String,
    protocol: Protocol,
}

#[derive(Debug)]
pub struct Hit {
    pub url: String,
    /// What the service quotes of the page.
    pub snippet: Page,
}

/// The address as it is kept and shown. None unless it is http or https, with no place for a secret.
pub fn service_address(text: &str) -> Option<String> {
    let url = web_url(text)?;
    let is_plain = url.username().is_empty() && url.password().is_none() && url.query().is_none();
    is_plain.then(|| url.as_str().trim_end_matches('/').to_owned())
}

impl SearchClient {
    pub fn new(address: &str, protocol: Protocol) -> Result<Self> {
        let failed = |cause: String| EngineError::Search { url: address.to_owned(), cause };
        let mut headers = HeaderMap::new();
        headers.insert(ACCEPT, HeaderValue::from_static("application/json"));
        if let Protocol::Brave { key } = &protocol {
            let mut key = HeaderValue::from_str(key)
                .map_err(|_| failed("cannot take this key, which holds a control character".into()))?;
            key.set_sensitive(true);
            headers.insert("x-subscription-token", key);
        }
        // The queries too are meant for this address alone.
        let builder = http::client(address, ANSWER_TIME).redirect(http::within_origin());
        let built = builder.default_headers(headers).timeout(ANSWER_TIME).build();
        let http = built.map_err(|error| failed(out_of_reach(&http::cause(&error))))?;
        Ok(Self { http, address: address.to_owned(), protocol })
    }

    /// The first `count` results. No message quotes the service's answer, which might repeat the key.
    pub async fn search(&self, query: &str, count: usize) -> Result<Vec<Hit>> {
        let hits = self.ask(query, count).await;
        hits.map_err(|cause| EngineError::Search { url: self.address.clone(), cause })
    }

    async fn ask(&self, query: &str, count: usize) -> Result<Vec<Hit>, String> {
        const UNLIKE: &str =
            "does not answer like the kind of service that is set. Check its kind and its address";
        let response = self.send(self.url(query, count).ok_or(UNLIKE)?).await?;
        if !response.status().is_success() {
            return Err(self.refusal(response.status().as_u16()));
        }
        let body = read_body(response, ANSWER_MEGABYTES).await.map_err(|cause| out_of_reach(&cause))?;
        let answer: Value = serde_json::from_slice(&body).unwrap_or_default();
        let (results, field, kind) = match self.protocol {
            Protocol::Searxng if answer["results"].is_array() => {
                (&answer["results"], "content", PageKind::Text)
            }
            // Where Brave has found nothing, it leaves `web` out.
            Protocol::Brave { .. } if answer["type"] == "search" => {
                (&answer["web"]["results"], "description", PageKind::Html)
            }
            _ => return Err(UNLIKE.into()),
        };
        let hit = |result: &Value| {
            let url = web_url(result["url"].as_str()?)?.to_string();
            let bytes = result[field].as_str().unwrap_or_default().as_bytes().to_vec();
            Some(Hit { url, snippet: Page { kind, bytes } })
        };
        Ok(results.as_array().into_iter().flatten().filter_map(hit).take(count).collect())
    }

    /// The address may be the service's root, or that of its search.
    fn url(&self, query: &str, count: usize) -> Option<Url> {
        let count = count.to_string();
        let (path, setting) = match self.protocol {
            Protocol::Searxng => ("/search", ("format", "json")),
            Protocol::Brave { .. } => ("/res/v1/web/search", ("count", count.as_str())),
        };
        let mut url = Url::parse(&self.address).ok()?;
        let root = url.path().trim_end_matches('/').trim_end_matches(path).trim_end_matches("/res/v1");
        let whole = format!("{root}{path}");
        url.set_path(&whole);
        url.query_pairs_mut().append_pair("q", query).append_pair(setting.0, setting.1);
        Some(url)
    }

    async fn send(&self, url: Url) -> Result<Response, String> {
        let mut tries = 0;
        loop {
            let sent = self.http.get(url.clone()).send().await;
            let response = sent.map_err(|error| out_of_reach(&http::cause(&error)))?;
            tries += 1;
            let wait = http::retry_after(&response).unwrap_or(RETRY_WAIT * tries);
            if !http::is_transient(response.status()) || tries > RETRIES || wait > LONGEST_WAIT {
                return Ok(response);
            }
            tokio::time::sleep(wait).await;
        }
    }

    fn refusal(&self, status: u16) -> String {
        match (&self.protocol, status) {
            (Protocol::Searxng, 403) => {
                "refuses to answer in JSON. Add json to search.formats in its settings.yml, or use another instance".into()
            }
            (Protocol::Brave { .. }, 401 | 403 | 422) => {
                format!("turned the search down with status {status}. Check the key and its plan")
            }
            (_, 300..=399) => "redirects to another address, which Kith does not follow. Set that one instead".into(),
            (_, 429) => "has had too many searches. Try again later, or check its rate limit".into(),
            _ => format!("failed with status {status}. Check its kind and its address"),
        }
    }
}

fn out_of_reach(cause: &str) -> String {
    format!("gave no answer ({cause}). Check its address, and that it is running")
}

fn web_url(text: &str) -> Option<Url> {
    let mut url = Url::parse(text).ok()?;
    url.set_fragment(None);
    let is_usable = matches!(url.scheme(), "http" | "https") && url.as_str().len() <= MAX_URL_BYTES;
    is_usable.then_some(url)
}
