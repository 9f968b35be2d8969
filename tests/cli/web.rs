//! Web search, on stand-ins for SearXNG and Brave. Their results are on loopback, so people get the snippets.

use serde_json::{Value, json};

use crate::{
    server::Server,
    stand_in::scripted_lab,
    support::{Lab, POST, column, person, run},
};

const KEY: &str = "brave-key-5f2c81";
const FACT: &str = "When Ghent banned cars from the city centre, shop sales rose by a fifth.";
const ASKED: &str = "q=Cars+should+be+banned+from+the+city+centre.";

/// A search service of either kind, and the site of its one result.
struct Web {
    service: Server,
    site: Server,
    page: String,
}

impl Web {
    fn start() -> Self {
        let site = Server::start(|_, connection| {
            connection.reply(
                200,
                &[("content-type", "text/plain")],
                "Cars in the centre are a private matter.",
            )
        });
        let page = format!("{}/ghent", site.url);
        let url = page.clone();
        let service = Server::start(move |request, connection| {
            let (path, query) = request.path.split_once('?').unwrap_or_default();
            match path {
                "/search" if query.contains("format=json") => {
                    let result =
                        json!({"url": url, "title": "Ghent", "content": FACT, "engine": "wikipedia"});
                    connection
                        .json(200, json!({"results": [result], "answers": [], "unresponsive_engines": []}))
                }
                "/res/v1/web/search" if request.header("x-subscription-token") == Some(KEY) => {
                    let description = FACT.replace("cars", "<strong>cars</strong>").replace(',', "&#x2C;");
                    let result = json!({"url": url, "title": "Ghent", "description": description});
                    connection
                        .json(200, json!({"type": "search", "web": {"type": "search", "results": [result]}}))
                }
                "/res/v1/web/search" => {
                    let error = json!({"status": 422, "detail": request.header("x-subscription-token")});
                    connection.json(422, json!({"type": "ErrorResponse", "error": error}))
                }
                _ => connection.reply(403, &[], "Forbidden"),
            }
        });
        Self { service, site, page }
    }

    fn sent(&self) -> Vec<String> {
        self.service.requests(|_| true).into_iter().map(|request| request.path).collect()
    }
}

fn source(turn: &Value) -> (Option<&str>, Option<&str>) {
    (turn["passages"][0]["file"].as_str(), turn["passages"][0]["text"].as_str())
}

#[test]
fn nothing_is_sent_until_a_service_is_set_and_a_run_asks_for_it() {
    let (lab, web) = (scripted_lab(), Web::start());
    let refusal = || run(lab.argument(1, 1).arg("--web")).error();
    assert_eq!(lab.lines(&["search"]), [Value::Null]);
    assert!(refusal().contains("kith search set"));

    let error = lab.error(&["search", "set", &web.service.url.replace("//", "//ann:hunter2@")]);
    assert!(error.contains("cannot hold a password") && !error.contains("hunter2"), "{error}");
    assert_eq!(lab.lines(&["search", "set", &web.service.url])[0]["service"], "searxng");
    assert_eq!(run(&mut lab.argument(1, 1)).lines.len(), 2);
    let estimate = run(lab.argument(1, 1).args(["--query", "!!g car :fr ban", "--estimate"]));
    assert_eq!(estimate.lines[0]["search"], json!({"address": web.service.url, "queries": ["g car fr ban"]}));
    assert!(
        run(lab.argument(1, 1).args(["--web", "--readers", "nobody"])).error().contains("not in this run")
    );

    lab.lines(&["search", "off"]);
    assert!(refusal().contains("web search is off") && web.sent().is_empty());
}

#[test]
fn the_real_model_reads_what_searxng_found_and_its_turn_shows_the_source() {
    let (lab, web) = (Lab::new(), Web::start());
    lab.lines(&["search", "set", &web.service.url]);
    let printed = run(lab.argument(1, 1).args(["--web", "--readers", "ines"]).env("KITH_SEARCH_KEY", KEY));
    let told = format!("go to {}, and the pages that it finds are fetched:\n  {POST}\n", web.service.url);
    assert!(printed.notes.contains(&told) && printed.notes.contains("1 of 1 web pages"), "{}", printed.notes);
    assert_eq!(source(&printed.lines[0]), (Some(web.page.as_str()), Some(FACT)));
    assert_eq!(printed.lines[1]["passages"], json!([]));
    assert!(lab.lines(&["inspect", "r1", "t1"])[0]["calls"].to_string().contains("sales rose by a fifth"));
    let [table, report] = ["run.csv", "run.html"].map(|name| {
        lab.lines(&["export", "r1", "--out", &lab.beside(name)]);
        std::fs::read_to_string(lab.path(name)).unwrap()
    });
    assert!(table.contains(&web.page) && report.contains(&format!("Web search: {POST}")), "{table}");

    assert_eq!(web.sent(), [format!("/search?{ASKED}&format=json")]);
    assert!(!format!("{:?}", web.service.requests(|_| true)).contains(KEY));
    assert!(web.site.requests(|_| true).is_empty());
}

#[test]
fn brave_is_asked_once_for_a_run_with_its_resume_and_its_fork_and_its_key_is_kept_nowhere() {
    let (lab, web) = (scripted_lab(), Web::start());
    lab.lines(&["search", "set", &web.service.url, "--service", "brave"]);
    let scenario =
        json!({"post": POST, "people": person("ines"), "action": "reply", "rounds": 1, "web": true});
    let file = lab.file("web.json", scenario.to_string());
    let printed = run(lab.command(&["scenario", &file]).env("KITH_SEARCH_KEY", KEY));
    assert_eq!(column(&printed.lines, "id"), json!(["t1"]), "{}", printed.notes);
    let expected = (Some(web.page.as_str()), Some(FACT));
    assert_eq!(source(&printed.lines[0]), expected);

    lab.lines(&["news", "r1", "Ghent has banned cars from the city centre."]);
    assert_eq!(source(&lab.lines(&["resume", "r1"])[0]), expected);
    lab.lines(&["fork", "r1", "t1", "--person", "ines", "--mood", "angry", "--controls", "0"]);
    assert_eq!(source(&lab.lines(&["export", "r2"])[0]), expected);
    assert_eq!(web.sent(), [format!("/res/v1/web/search?{ASKED}&count=5")]);

    let exported = lab.lines(&["export", "r1", "--scenario"]).remove(0);
    assert_eq!((&exported["web"]["queries"], &exported["knowledge"]), (&json!([POST]), &json!([])));
    assert!(!exported.to_string().contains(&web.service.url));
    assert!(lab.holds(&[KEY]).is_empty() && !printed.notes.contains(KEY));
}

#[test]
fn a_trial_says_why_a_page_or_a_search_failed_and_the_key_follows_no_redirect() {
    let (lab, web) = (Lab::new(), Web::start());
    let attempt = |key: &str| run(lab.command(&["search", "try", "car ban"]).env("KITH_SEARCH_KEY", key));
    lab.lines(&["search", "set", &web.service.url]);
    let found =
        json!({"url": web.page, "passages": 1, "excerpt": FACT, "problem": "its address is not public"});
    assert_eq!(attempt("").lines, [found]);
    lab.lines(&["search", "set", &format!("{}/html-only", web.service.url)]);
    assert!(attempt("").error().contains("Add json to search.formats"));

    lab.lines(&["search", "set", &web.service.url, "--service", "brave"]);
    assert!(attempt("").error().contains("KITH_SEARCH_KEY"));
    let error = attempt("stale-key").error();
    assert!(error.contains("Check the key") && !error.contains("stale-key"), "{error}");

    let elsewhere = web.page.clone();
    let moved =
        Server::start(move |_, connection| connection.reply(307, &[("location", elsewhere.as_str())], ""));
    lab.lines(&["search", "set", &moved.url, "--service", "brave"]);
    assert!(attempt(KEY).error().contains("redirects to another address"));
    assert!(web.site.requests(|_| true).is_empty());
}

#[test]
fn erasing_an_author_takes_their_post_out_of_the_queries_of_a_run_and_of_its_branch() {
    let (lab, web) = (scripted_lab(), Web::start());
    let text = "Cyclists must pay a marmalade tax <3 like everybody else";
    let posts = [
        (1, text, 9),
        (2, "The new tram line should never have been built.", 2),
        (3, "Buses are too dear.", 1),
    ];
    let lines = posts.map(|(id, text, likes)| {
        json!({"id": id, "author": "quill_77", "text": text, "likes": likes}).to_string()
    });
    lab.lines(&["import", &lab.file("forum.jsonl", lines.join("\n")), "--keep-names"]);
    lab.lines(&["people", "draft", "--from", "forum", "--top", "1", "--save"]);
    lab.lines(&["search", "set", &web.service.url]);
    lab.lines(&[
        "react",
        "--profile",
        &person("ines"),
        "--posts-from",
        "forum",
        "--top",
        "1",
        "--action",
        "reply",
        "--web",
    ]);
    lab.lines(&["fork", "r1", "t1", "--post", POST, "--controls", "0"]);
    assert!(web.sent()[0].contains("marmalade+tax+3+like"));

    lab.lines(&["people", "remove", "quill_77", "--erase"]);
    assert!(lab.holds(&["marmalade"]).is_empty());
    assert_eq!(lab.lines(&["search"])[0]["address"], json!(web.service.url));
}
