//! What a server sent, up to a limit.

use reqwest::Response;

use crate::http;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    pub kind: PageKind,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    Html,
    Text,
}

impl PageKind {
    pub(super) fn of(content_type: &str) -> Option<Self> {
        match content_type.split(';').next()?.trim().to_ascii_lowercase().as_str() {
            "text/html" | "application/xhtml+xml" => Some(Self::Html),
            "text/plain" => Some(Self::Text),
            _ => None,
        }
    }
}

/// Counts what arrives, since a server may declare any length or none.
pub(super) async fn read_body(mut response: Response, megabytes: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| http::cause(&error))? {
        if bytes.len() + chunk.len() > megabytes << 20 {
            return Err(format!("it sent over {megabytes} MB"));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}
