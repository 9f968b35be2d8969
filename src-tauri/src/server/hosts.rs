//! Refuses requests that another site's page makes, by its own name (`Origin`) or by pointing that name here (`Host`).

use std::{net::IpAddr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, Uri, header, uri::Authority},
    middleware::Next,
};

use super::refusal::{Answer, Refusal};

pub struct Hosts {
    /// Without their ports, since a tunnel or a proxy has its own.
    names: Vec<String>,
    is_public: bool,
}

pub async fn check(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Answer {
    let headers = request.headers();
    match hosts.objection(headers.get(header::HOST), headers.get(header::ORIGIN)) {
        Some(objection) => Err(Refusal::new(StatusCode::FORBIDDEN, objection)),
        None => Ok(next.run(request).await),
    }
}

impl Hosts {
    /// A name may be given as a whole address.
    pub fn new(names: &[String], is_public: bool) -> Self {
        let host = |name: &String| Some(name.parse::<Uri>().ok()?.host()?.to_lowercase());
        Self { names: names.iter().filter_map(host).collect(), is_public }
    }

    fn objection(&self, host: Option<&HeaderValue>, origin: Option<&HeaderValue>) -> Option<&'static str> {
        let host = host.and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let Some(host) = host.filter(|host| !host.as_str().contains('@') && self.is_own(host.host())) else {
            return Some("this server does not go by that name. Start it with --allow-host and the name");
        };
        let is_own = |origin: &HeaderValue| {
            Uri::try_from(origin.as_bytes())
                .is_ok_and(|origin| origin.scheme().is_some() && origin.authority() == Some(&host))
        };
        (!origin.is_none_or(is_own))
            .then_some("this server answers only its own pages. A reverse proxy must pass on the Host header")
    }

    fn is_own(&self, host: &str) -> bool {
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            // Nobody can point an address elsewhere, as they can a name.
            Ok(address) if address.is_loopback() || self.is_public => true,
            _ => host.eq_ignore_ascii_case("localhost") || self.names.contains(&host.to_lowercase()),
        }
    }
}

#[test]
fn only_its_own_names_and_pages_are_answered() {
    let answers = |is_public, host: &'static str, origin: Option<&'static str>| {
        let hosts = Hosts::new(&["https://Kith.example:8443/lab".into()], is_public);
        hosts
            .objection(Some(&HeaderValue::from_static(host)), origin.map(HeaderValue::from_static).as_ref())
            .is_none()
    };
    for host in ["localhost:9000", "127.0.0.1:1", "[::1]:8642", "kith.example", "KITH.example:443"] {
        assert!(answers(false, host, None), "{host}");
    }
    for host in ["", "other.example", "localhost.other.example", "127.0.0.1.other.example", "other@localhost"]
    {
        assert!(!answers(false, host, None) && !answers(true, host, None), "{host}");
    }
    assert!(answers(true, "192.0.2.7:8642", None) && !answers(false, "192.0.2.7:8642", None));
    assert!(answers(false, "kith.example", Some("https://kith.example")));
    for origin in
        ["null", "localhost:9000", "http://localhost:9001", "http://localhost", "http://other.example:9000"]
    {
        assert!(!answers(false, "localhost:9000", Some(origin)), "{origin}");
    }
}
