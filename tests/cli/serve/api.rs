use std::process::Command;

use serde_json::{Value, json};

use super::client::{Served, events_until, filled_lab};
use crate::support::{Lab, column};

#[test]
fn two_pages_watch_one_thread_on_the_real_model() {
    let lab = Lab::new();
    let served = Served::start(&lab);
    let pages = [served.client.events(), served.client.events()];
    let run = served.client.start_run(1);
    for mut page in pages {
        let events = events_until(&mut page, "ended");
        let turns: Vec<_> = events.iter().filter_map(|event| event.get("turn").cloned()).collect();
        assert!(turns.len() == 2 && events.iter().any(|event| event["kind"] == "draft"), "{events:?}");
        let stored = served.client.call("open_run", json!({"run": run}));
        assert_eq!(stored["turns"], json!(turns));
        assert!(turns.iter().all(|turn| turn["reply"].as_str().is_some_and(|reply| !reply.is_empty())));
    }
}

#[test]
fn the_description_is_whole_and_mistakes_are_named() {
    let lab = filled_lab();
    let served = Served::start(&lab);
    let (owner, document) = (&served.client, served.client.get("/api/openapi.json"));
    let (text, document) = (document.text(), document.json());
    let references: Vec<_> =
        text.split(r##""$ref":"#"##).skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(references.len() > 500 && references.iter().all(|path| document.pointer(path).is_some()));
    let open_run = &document["paths"]["/api/open_run"]["post"];
    assert_eq!(open_run["requestBody"]["content"]["application/json"]["schema"]["required"], json!(["run"]));
    assert_eq!(
        column(owner.call("list_runs", json!({})).as_array().unwrap(), "id"),
        column(&lab.lines(&["runs"]), "id")
    );

    for (command, arguments, status, cause) in [
        ("open_run", json!({}), 400, "missing field `run`"),
        ("open_run", json!({"run": "r1", "rnu": 1}), 400, "unknown field `rnu`"),
        ("start_run", json!({"people": [], "options": {"rounds": "x"}}), 400, "options.rounds"),
        ("open_run", json!({"run": "r999"}), 404, "no run r999"),
        ("open_run", Value::Null, 400, "JSON object"),
        ("open_window", json!({"folder": "."}), 404, "no such command"),
    ] {
        let reply = owner.post(command, arguments);
        assert!(reply.status == status && reply.text().contains(cause), "{} {}", reply.status, reply.text());
    }
    let port = owner.address.rsplit(':').next().unwrap();
    assert!(lab.error(&["serve", "--port", port]).contains("cannot listen"));
}

#[test]
#[ignore = "needs KITH_PYTHON, a Python with pandas and requests"]
fn the_manuals_example_reads_a_run_and_a_survey_into_pandas() {
    let manual = include_str!("../../../docs/server.md");
    let example = manual.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(example.lines().count() <= 10);
    let lab = filled_lab();
    let served = Served::start(&lab);
    let shown = "print(len(turns), len(answers), turns['person'].nunique() > 1, 'question' in answers)";
    let output = Command::new(std::env::var("KITH_PYTHON").expect("KITH_PYTHON names no Python"))
        .args(["-c", &format!("{example}{shown}")])
        .env("KITH_URL", format!("http://{}", served.client.address))
        .env("KITH_TOKEN", &served.client.token)
        .env("no_proxy", "*")
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let rows = |list: &[&str]| {
        let (record, file) = (lab.lines(list).remove(0), lab.beside(&format!("{}.jsonl", list[0])));
        lab.lines(&["export", record["id"].as_str().unwrap(), "--out", &file]);
        std::fs::read_to_string(file).unwrap().lines().count()
    };
    let expected = format!("{} {} True True", rows(&["runs"]), rows(&["surveys", "list"]));
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().last().unwrap(), expected);
}
