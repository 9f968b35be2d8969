//! The UI's files, which hold nothing of the lab, and the policies under which a browser treats every answer.

use axum::{
    http::{HeaderName, HeaderValue, Method, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};

use super::refusal::{Answer, Refusal};
use crate::bundle;

const POLICIES: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; object-src 'none'; frame-ancestors 'none'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

pub async fn serve(method: Method, uri: Uri) -> Answer {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        "rate" => "rate.html",
        other => other,
    };
    let missing = || Refusal::new(StatusCode::NOT_FOUND, "there is nothing at this address");
    let file = bundle::pages()?.get_file(name).filter(|_| method.is_safe()).ok_or_else(missing)?;
    // An asset's name holds a hash of its contents.
    let kept =
        name.starts_with("assets/").then_some([(header::CACHE_CONTROL, "max-age=31536000, immutable")]);
    let kind = [(header::CONTENT_TYPE, mime_guess::from_path(name).first_or_octet_stream().to_string())];
    Ok((kind, kept, file.contents()).into_response())
}

pub async fn with_policies(mut response: Response) -> Response {
    for (name, policy) in POLICIES {
        response
            .headers_mut()
            .entry(HeaderName::from_static(name))
            .or_insert(HeaderValue::from_static(policy));
    }
    response
}
