use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use serde_json::json;

use crate::{
    server::Server,
    support::{Lab, POST, person, run},
};

const KEY: &str = "sk-not-for-the-lab";

/// Gives no log-probabilities. While `down` holds, it goes silent on every prompt of the second round.
fn endpoint(down: Arc<AtomicBool>) -> Server {
    Server::start(move |request, connection| {
        if request.method == "GET" {
            return connection.json(200, json!({"data": [{"id": "big"}]}));
        }
        if down.load(Ordering::Relaxed) && request.body.to_string().contains("The thread is about") {
            return connection.stall();
        }
        let text = format!("Yes, {}.", request.body["seed"]);
        let event = json!({"choices": [{"delta": {"content": text}, "finish_reason": "stop"}]});
        connection.reply(
            200,
            &[("content-type", "text/event-stream")],
            format!("data: {event}\n\ndata: [DONE]\n\n"),
        );
    })
}

#[test]
fn a_stalled_endpoint_pauses_the_run_which_then_resumes_and_the_key_is_never_stored() {
    let down = Arc::new(AtomicBool::new(true));
    let (server, mut lab) = (endpoint(down.clone()), Lab::new());
    lab.lines(&["models", "add", &format!("{}/v1", server.url), "--name", "cluster", "--timeout", "2"]);
    lab.model = "cluster".into();

    let printed = run(lab.argument(2, 1).env("KITH_API_KEY", KEY));
    assert!(
        printed.lines.len() == 2 && printed.notes.contains("cluster will read about"),
        "{}",
        printed.notes
    );
    assert!(printed.error().contains("was silent for 2 s"));
    assert_eq!(lab.lines(&["runs"])[0]["status"], "paused");
    assert!(
        !server
            .requests(|request| request.header("authorization") == Some(&format!("Bearer {KEY}")))
            .is_empty()
    );

    down.store(false, Ordering::Relaxed);
    assert_eq!(lab.lines(&["resume", "r1"]).len(), 2);
    assert_eq!(lab.lines(&["runs"])[0]["status"], "finished");
    for file in
        lab.path("lab").read_dir().unwrap().filter_map(|entry| std::fs::read(entry.unwrap().path()).ok())
    {
        assert!(!String::from_utf8_lossy(&file).contains(KEY));
    }
}

#[test]
fn an_estimate_grows_with_the_rounds_and_calls_nothing() {
    let (server, lab, derek) = (endpoint(Arc::default()), Lab::new(), person("derek"));
    let address = format!("{}/v1", server.url);
    let [one, five] = ["1", "5"].map(|rounds| {
        let arguments = [
            "run",
            "--profiles",
            &derek,
            "--post",
            POST,
            "--rounds",
            rounds,
            "--model",
            &address,
            "--estimate",
        ];
        lab.lines(&arguments)[0]["prompt_tokens"].as_u64().unwrap()
    });
    assert!((500..3000).contains(&one) && five == 5 * one, "{one}, {five}");
    assert!(server.requests(|_| true).is_empty() && lab.lines(&["runs"]).is_empty());
}

#[test]
fn a_run_that_moves_to_another_model_stays_there() {
    let mut lab = Lab::new();
    let gone = Server::start(|_, connection| connection.reply(404, &[], ""));
    lab.model = format!("{}/v1", gone.url);
    let error = run(&mut lab.argument(1, 9)).error();
    assert!(error.contains(&format!("kith resume r1 --lab \"{}\"", lab.path("lab").display())), "{error}");

    lab.model = format!("{}/v1", endpoint(Arc::default()).url);
    assert_eq!(lab.lines(&["resume", "r1"])[0]["model"], lab.model);
    let summary = lab.lines(&["runs"]).remove(0);
    assert_eq!((&summary["model"], &summary["seed"]), (&json!(lab.model), &json!(9)));
}
