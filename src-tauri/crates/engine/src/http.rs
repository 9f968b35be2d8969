//! What downloads, the remote back end and web search share.

use std::{net::IpAddr, time::Duration};

use backon::ExponentialBuilder;
use reqwest::{ClientBuilder, Response, StatusCode, Url, header::RETRY_AFTER, redirect};

/// A client for the server at `url`, which gives up on a connection once it has been silent for `silence`.
pub fn client(url: &str, silence: Duration) -> ClientBuilder {
    // This fails only when a provider is already there.
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange; its successor adds minutes of C to the build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let agent = concat!("kith/", env!("CARGO_PKG_VERSION"));
    let builder = ClientBuilder::new()
        .user_agent(agent)
        .connect_timeout(silence.min(Duration::from_secs(20)))
        .read_timeout(silence);
    // To a proxy, such an address would mean the proxy's own machine.
    if is_loopback(url) { builder.no_proxy() } else { builder }
}

/// For a client that sends a secret. reqwest withholds one from another origin's first address, but sends
/// it once that origin redirects to itself.
pub fn within_origin() -> redirect::Policy {
    redirect::Policy::custom(|attempt| {
        let same = attempt.previous().first().is_some_and(|first| first.origin() == attempt.url().origin());
        if same && attempt.previous().len() < 10 { attempt.follow() } else { attempt.stop() }
    })
}

fn is_loopback(url: &str) -> bool {
    let url = Url::parse(url).ok();
    let host = url.as_ref().and_then(Url::host_str).unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// The innermost cause, such as "Connection refused", without the address that the outer ones repeat.
pub fn cause(error: &reqwest::Error) -> String {
    if error.is_timeout() {
        return "it did not answer in time".into();
    }
    let chain = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    chain.last().map(ToString::to_string).unwrap_or_default()
}

pub fn is_transient(status: StatusCode) -> bool {
    matches!(status.as_u16(), 408 | 429 | 500 | 502..=504 | 520..=529)
}

/// `Retry-After`, as seconds or as a date, or Azure's `retry-after-ms`.
pub fn retry_after(response: &Response) -> Option<Duration> {
    if let Some(wait) =
        response.headers().get("retry-after-ms").and_then(|wait| wait.to_str().ok()?.parse().ok())
    {
        return Some(Duration::from_millis(wait));
    }
    let value = response.headers().get(RETRY_AFTER)?.to_str().ok()?.trim();
    match value.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => Some(
            httpdate::parse_http_date(value)
                .ok()?
                .duration_since(std::time::SystemTime::now())
                .unwrap_or_default(),
        ),
    }
}

/// Half a second before the first retry, doubled for each further one, up to ten seconds.
pub fn backoff() -> ExponentialBuilder {
    ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(500))
        .with_max_delay(Duration::from_secs(10))
}
