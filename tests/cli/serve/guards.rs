use std::time::{Duration, Instant};

use serde_json::json;

use super::client::{Served, filled_lab};
use crate::{
    stand_in::scripted_lab,
    support::{Lab, run},
};

#[test]
fn every_route_is_shut_to_no_token_a_wrong_one_and_a_raters() {
    let lab = filled_lab();
    let served = Served::start(&lab);
    let owner = &served.client;
    let study = &owner.call("list_studies", json!({}))[0]["id"];
    let (rater, gone) = (owner.link(study, "Ana"), owner.link(study, "Bo"));
    owner.call("withdraw_rater_link", json!({"study": study, "rater": "bo"}));
    let document = owner.get("/api/openapi.json").json();
    let listed = document["paths"].as_object().unwrap().keys().map(String::as_str);
    let unlisted = [
        "/api",
        "/api/",
        "/api/openapi.json",
        "/api/nothing",
        "/api/is_file",
        "/api/list%5Fruns",
        "/api/rater_deck/../list_runs",
    ];
    let routes: Vec<_> = listed.chain(unlisted).collect();
    assert!(routes.len() > 150);
    for (route, method) in
        routes.iter().flat_map(|route| ["POST", "GET", "OPTIONS"].map(|method| (route, method)))
    {
        let status = |token: &str| {
            owner.with_token(token).send(&format!("{method} {route}"), &[], b"").unwrap().status
        };
        for token in ["", "wrong", &owner.token[..63], &gone.token] {
            assert_eq!(status(token), 401, "{method} {route}");
        }
        let expected = match (*route, method) {
            ("/api/rater_deck", "POST") => 200,
            ("/api/rater_rate", "POST") => 400,
            ("/api/rater_deck" | "/api/rater_rate", _) => 405,
            _ => 403,
        };
        assert_eq!(status(&rater.token), expected, "{method} {route}");
    }
    assert_eq!(owner.post("rater_deck", json!({})).status, 403);
    assert_eq!(owner.with_token("").get(&format!("/api/openapi.json?token={}", owner.token)).status, 401);
}

#[test]
fn other_sites_large_bodies_and_guessing_are_refused() {
    let lab = scripted_lab();
    let served = Served::of(&lab, lab.command(&["serve", "--port", "0", "--allow-host", "kith.example"]));
    let owner = &served.client;
    assert!(owner.address.starts_with("127.0.0.1:") && owner.token.len() == 64);
    let status = |request, headers: &[(&str, &str)]| owner.send(request, headers, b"").unwrap().status;
    for request in ["POST /api/list_runs", "GET /"] {
        assert_eq!(status(request, &[("Origin", &format!("http://{}", owner.address))]), 200);
        assert_eq!(status(request, &[("Host", "kith.example"), ("Origin", "https://kith.example")]), 200);
        assert_eq!(status(request, &[("Host", "other.example")]), 403);
        assert_eq!(status(request, &[("Origin", "http://other.example")]), 403);
    }
    assert_eq!(status("POST /api/list_runs", &[("Content-Length", "40000000")]), 413);
    assert_eq!(status("POST /api/uploads?name=a", &[("Content-Length", "5000000000")]), 413);

    let anybody = owner.with_token("");
    for path in ["/", "/rate", "/api/list_runs", "/nothing"] {
        let reply = anybody.get(path);
        assert!(reply.head.contains("content-security-policy: default-src 'self';"), "{path}");
        assert!(!reply.head.contains("access-control") && !reply.text().contains(&owner.token));
    }
    assert_eq!(anybody.get("/../../Cargo.toml").status, 404);

    let start = Instant::now();
    assert!(
        (0..23)
            .all(|guess| owner.with_token(&format!("guess{guess}")).get("/api/openapi.json").status == 401)
    );
    assert!(start.elapsed() > Duration::from_secs(2));
    owner.call("list_runs", json!({}));
}

#[test]
fn no_token_or_key_is_logged_stored_or_returned() {
    let (lab, token, key) = (filled_lab(), "chosen-by-the-owner-0123456789abcdef", "key-of-the-endpoint");
    let mut command = lab.command(&["serve", "--port", "0"]);
    command.env("KITH_TOKEN", token).env("KITH_API_KEY", key).env("KITH_LOG", "trace");
    let served = Served::of(&lab, command);
    let owner = &served.client;
    assert_eq!(owner.token, token);
    let study = &owner.call("list_studies", json!({}))[0]["id"];
    let rater = owner.link(study, "Ana");
    rater.call("rater_deck", json!({}));
    let _page = owner.events();
    owner.call("add_model", json!({"model": {"source": lab.model, "name": "mine"}}));
    let told =
        [owner.call("list_rater_links", json!({"study": study})), owner.call("list_models", json!({}))];
    let told = format!("{told:?}{}", std::fs::read_to_string(lab.path("log")).unwrap());
    let secrets = [token, key, &rater.token];
    assert!(told.contains("Ana") && secrets.iter().all(|secret| !told.contains(secret)));
    assert!(lab.holds(&secrets).is_empty());
    assert!(
        run(Lab::new().command(&["serve", "--port", "0"]).env("KITH_TOKEN", "short"))
            .error()
            .contains("at least 32")
    );
}
