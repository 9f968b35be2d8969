//! Fetches pages that strangers chose, so never from this machine or its network.

use std::{
    error::Error,
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    sync::Arc,
    time::Duration,
};

use reqwest::{
    Response, Url,
    dns::{Addrs, Name, Resolve, Resolving},
    header::{ACCEPT, CONTENT_TYPE, HeaderName, LOCATION},
    redirect,
};

use super::{
    address::is_public,
    page::{Page, PageKind, read_body},
};
use crate::http;

const PAGE_MEGABYTES: usize = 4;
/// For a page with all of its redirects.
const PAGE_TIME: Duration = Duration::from_secs(15);
const MAX_REDIRECTS: usize = 5;
const NOT_PUBLIC: &str = "its address is not public";

/// Whether a connection may be made. The port is 0 for an address that a name resolved to.
type Rule = Arc<dyn Fn(SocketAddr) -> bool + Send + Sync>;

pub struct Fetcher {
    http: reqwest::Client,
    is_allowed: Rule,
    time: Duration,
}

/// The connection is made to the very addresses that were checked, so a name cannot change its answer in between.
struct Resolver(Rule);

impl Fetcher {
    pub fn new() -> Result<Self, String> {
        Self::with_rule(|address| is_public(address.ip()), PAGE_TIME)
    }

    /// The error says why the page was not read.
    pub async fn fetch(&self, url: &str) -> Result<Page, String> {
        let url = Url::parse(url).map_err(|error| error.to_string())?;
        let fetched = tokio::time::timeout(self.time, self.follow(url)).await;
        fetched.unwrap_or_else(|_| Err("it did not answer in time".into()))
    }

    pub(super) fn with_rule(
        is_allowed: impl Fn(SocketAddr) -> bool + Send + Sync + 'static,
        time: Duration,
    ) -> Result<Self, String> {
        let is_allowed: Rule = Arc::new(is_allowed);
        // A proxy would resolve the names itself, unchecked.
        let builder = http::client("", time).no_proxy().dns_resolver(Resolver(is_allowed.clone()));
        let http = builder.redirect(redirect::Policy::none()).build().map_err(|error| http::cause(&error))?;
        Ok(Self { http, is_allowed, time })
    }

    async fn follow(&self, mut url: Url) -> Result<Page, String> {
        for _ in 0..=MAX_REDIRECTS {
            self.check(&url)?;
            let request = self.http.get(url.clone()).header(ACCEPT, "text/html, text/plain");
            let response = request.send().await.map_err(|error| http::cause(&error))?;
            let status = response.status();
            if status.is_redirection() && response.headers().contains_key(LOCATION) {
                url = url.join(&header(&response, LOCATION)).map_err(|error| error.to_string())?;
                continue;
            }
            if !status.is_success() {
                return Err(format!("its server answered with status {}", status.as_u16()));
            }
            let kind = PageKind::of(&header(&response, CONTENT_TYPE));
            let kind = kind.ok_or("it is not HTML or plain text")?;
            return Ok(Page { kind, bytes: read_body(response, PAGE_MEGABYTES).await? });
        }
        Err("it redirects too often".into())
    }

    /// An IP address in a URL never reaches the resolver. `Url` has brought it into its usual spelling.
    fn check(&self, url: &Url) -> Result<(), &'static str> {
        if !matches!(url.scheme(), "http" | "https") || !url.username().is_empty() || url.password().is_some()
        {
            return Err("its address is not plain http or https");
        }
        let literal = url.host_str().unwrap_or_default().trim_matches(['[', ']']).parse::<IpAddr>();
        let port = url.port_or_known_default().unwrap_or_default();
        let is_refused = literal.is_ok_and(|address| !(self.is_allowed)(SocketAddr::new(address, port)));
        if is_refused { Err(NOT_PUBLIC) } else { Ok(()) }
    }
}

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(allowed_addresses(name.as_str().to_owned(), self.0.clone()))
    }
}

async fn allowed_addresses(host: String, is_allowed: Rule) -> Result<Addrs, Box<dyn Error + Send + Sync>> {
    let found = tokio::task::spawn_blocking(move || (host, 0_u16).to_socket_addrs()).await??;
    let allowed: Vec<SocketAddr> = found.filter(|address| is_allowed(*address)).collect();
    if allowed.is_empty() {
        return Err(NOT_PUBLIC.into());
    }
    let addresses: Addrs = Box::new(allowed.into_iter());
    Ok(addresses)
}

fn header(response: &Response, name: HeaderName) -> String {
    let value = response.headers().get(name);
    value.map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned()).unwrap_or_default()
}
