#[expect(dead_code, reason = "the engine's other tests use the rest")]
#[path = "../../tests/engine/support/server.rs"]
mod server;

use std::{net::Ipv4Addr, time::Duration};

use serde_json::json;
use server::Server;

use super::*;

const PATIENT: Duration = Duration::from_secs(60);
const HTML: [(&str, &str); 1] = [("content-type", "Text/HTML; charset=utf-8")];
const NOT_PUBLIC: &str = "its address is not public";

fn site() -> Server {
    Server::start(|request, connection| match request.path.as_str() {
        "/page" => connection.reply(200, &HTML, "<p>Trams."),
        "/moved" => connection.reply(301, &[("location", "/page")], ""),
        "/loop" => connection.reply(302, &[("location", "/loop")], ""),
        "/photo" => connection.reply(200, &[("content-type", "image/png")], "PNG"),
        "/endless" => {
            connection.head(200, &HTML);
            while connection.send([b'a'; 4096]) {}
        }
        "/slow" => {
            connection.head(200, &HTML);
            while connection.send("a") {
                std::thread::sleep(Duration::from_millis(20));
            }
        }
        path => match path.strip_prefix("/to/") {
            Some(target) => connection.reply(302, &[("location", target)], ""),
            None => connection.reply(404, &HTML, "Gone."),
        },
    })
}

fn port(server: &Server) -> u16 {
    server.url.rsplit(':').next().unwrap().parse().unwrap()
}

fn fetcher_for(server: &Server, time: Duration) -> Fetcher {
    let port = port(server);
    Fetcher::with_rule(move |address| address.port() == port, time).unwrap()
}

#[tokio::test]
async fn a_page_is_fetched_by_its_name_and_through_a_redirect() {
    let site = site();
    let fetcher = Fetcher::with_rule(|address| address.ip() == Ipv4Addr::LOCALHOST, PATIENT).unwrap();
    let page = fetcher.fetch(&format!("http://localhost:{}/moved", port(&site))).await;
    assert_eq!(page, Ok(Page { kind: PageKind::Html, bytes: b"<p>Trams.".to_vec() }));
}

#[tokio::test]
async fn a_page_that_is_too_large_too_slow_or_no_text_is_refused() {
    let site = site();
    for (path, time, cause) in [
        ("endless", PATIENT, "it sent over 4 MB"),
        ("slow", Duration::from_millis(300), "it did not answer in time"),
        ("loop", PATIENT, "it redirects too often"),
        ("photo", PATIENT, "it is not HTML or plain text"),
        ("gone", PATIENT, "its server answered with status 404"),
    ] {
        assert_eq!(fetcher_for(&site, time).fetch(&format!("{}/{path}", site.url)).await.unwrap_err(), cause);
    }
}

#[tokio::test]
async fn a_refused_address_gets_no_request_in_any_spelling_or_through_a_redirect() {
    let (open, closed) = (site(), site());
    let (usual, lenient) = (Fetcher::new().unwrap(), fetcher_for(&open, PATIENT));
    for host in ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"] {
        let url = format!("http://{host}:{}/page", port(&closed));
        assert_eq!(usual.fetch(&url).await.unwrap_err(), NOT_PUBLIC, "{host}");
        assert_eq!(lenient.fetch(&format!("{}/to/{url}", open.url)).await.unwrap_err(), NOT_PUBLIC, "{host}");
    }
    assert!(closed.requests(|_| true).is_empty());
    for start in ["http://ann:secret@", "ftp://"] {
        let url = format!("{}/to/{start}127.0.0.1:{}/page", open.url, port(&open));
        assert_eq!(lenient.fetch(&url).await.unwrap_err(), "its address is not plain http or https");
    }
}

#[tokio::test]
async fn a_search_waits_out_a_rate_limit_and_keeps_only_web_addresses() {
    let service = Server::start(|request, connection| {
        if request.repeat == 0 {
            return connection.reply(429, &[("retry-after", "0")], "");
        }
        let urls =
            ["javascript:alert(1)", "https://a.example/x#part", "https://b.example/", "https://c.example/"];
        connection.json(200, json!({"results": urls.map(|url| json!({"url": url, "content": null}))}));
    });
    let client = SearchClient::new(&format!("{}/searx/search", service.url), Protocol::Searxng).unwrap();
    let urls: Vec<_> = client.search("a&b c", 2).await.unwrap().into_iter().map(|hit| hit.url).collect();
    assert_eq!(urls, ["https://a.example/x", "https://b.example/"]);
    assert_eq!(service.requests(|request| request.path == "/searx/search?q=a%26b+c&format=json").len(), 2);
}

#[test]
fn a_services_address_has_no_place_for_a_secret() {
    assert_eq!(service_address(" HTTPS://Search.example/ ").as_deref(), Some("https://search.example"));
    for address in ["search.example", "ftp://a.example", "https://u:p@a.example", "https://a.example/?key=1"]
    {
        assert_eq!(service_address(address), None, "{address}");
    }
}
