use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use serde_json::json;

use crate::{
    server::Server,
    stand_in::{self, lab_with},
    support::{Lab, POST, column, person, run},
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

#[test]
fn a_content_filter_costs_one_turn_which_says_why() {
    let (lab, _server) = lab_with(|request, connection| {
        let is_filtered = request.body.to_string().contains("You are Ines");
        let error = json!({"error": {"code": "content_filter", "message": "The prompt was filtered."}});
        is_filtered.then(|| connection.json(400, error)).is_some()
    });
    let printed = run(&mut lab.argument(1, 1));
    assert_eq!(
        (printed.code, &printed.lines[0]["flags"]),
        (Some(0), &json!(["filtered"])),
        "{}",
        printed.notes
    );
    assert!(printed.lines[0]["refusal"].as_str().unwrap().contains("The prompt was filtered"));
    assert!(printed.lines[1]["reply"].as_str().unwrap().contains("Trams"));
}

#[test]
fn a_refused_seed_is_recorded_with_the_run_and_the_doctor_foretells_it() {
    let (lab, _server) = lab_with(|request, connection| {
        let error = json!({"error": {"message": "Unsupported parameter: 'seed'"}});
        request.body["seed"].is_number().then(|| connection.json(400, error)).is_some()
    });
    assert!(lab.lines(&["doctor"])[1]["detail"].as_str().unwrap().contains("It refuses seed"));
    let printed = run(&mut lab.argument(1, 1));
    assert!(
        printed.lines.len() == 2 && printed.notes.matches("refuses `seed`").count() == 1,
        "{}",
        printed.notes
    );
    assert_eq!(lab.lines(&["runs"])[0]["models"][0]["dropped_settings"], json!(["seed"]));
}

#[test]
fn a_model_that_only_ever_thinks_fails_the_run_and_the_doctor_with_that_cause() {
    let (lab, _server) = lab_with(|request, connection| {
        let choice =
            json!({"message": {"content": "", "reasoning_content": "Hmm."}, "finish_reason": "length"});
        (request.method == "POST").then(|| connection.json(200, json!({"choices": [choice]}))).is_some()
    });
    for error in [run(&mut lab.argument(1, 1)).error(), lab.error(&["doctor"])] {
        assert!(error.contains("on thinking and gave no answer"), "{error}");
    }
    assert_eq!(column(&lab.lines(&["runs"]), "turns_done"), json!([0]));
}

/// It takes every connection to `server`, whichever host is asked for.
fn socks_proxy(server: &Server) -> String {
    let (listener, target) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.url.replace("http://", ""));
    let address = format!("socks5h://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let mut upstream = TcpStream::connect(&target).unwrap();
            // The greeting, and then the request to connect.
            for granted in [&[5, 0][..], &[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]] {
                assert!(client.read(&mut [0; 300]).unwrap() > 0);
                client.write_all(granted).unwrap();
            }
            let (mut from, mut to) = (client.try_clone().unwrap(), upstream.try_clone().unwrap());
            thread::spawn(move || std::io::copy(&mut from, &mut to));
            thread::spawn(move || {
                std::io::copy(&mut upstream, &mut client)
                    .and_then(|_| client.shutdown(std::net::Shutdown::Both))
            });
        }
    });
    address
}

#[test]
fn an_endpoint_is_reached_through_a_socks_proxy() {
    let (lab, server) = (Lab::new(), Server::start(stand_in::answer));
    let mut add = lab.command(&["models", "add", "http://model.invalid/v1", "--name", "far"]);
    for name in ["HTTP_PROXY", "http_proxy", "all_proxy", "NO_PROXY", "no_proxy"] {
        add.env_remove(name);
    }
    let printed = run(add.env("ALL_PROXY", socks_proxy(&server)));
    assert_eq!((printed.code, server.requests(|_| true).len()), (Some(0), 1), "{}", printed.notes);
}

#[test]
fn a_turn_takes_at_most_five_requests_unless_the_endpoint_is_tuned_as_a_small_model() {
    let (mut lab, server) = lab_with(|request, connection| {
        let likeliest = ["Yes", "Debate", "Sincere", "Strong", "Opinion", "Left"]
            .map(|token| json!({"token": token, "logprob": -2}));
        let choice =
            json!({"message": {"content": "Yes"}, "logprobs": {"content": [{"top_logprobs": likeliest}]}});
        (request.body["logprobs"] == true)
            .then(|| connection.json(200, json!({"choices": [choice]})))
            .is_some()
    });
    let requests = || server.requests(|request| request.method == "POST");
    assert_eq!(run(&mut lab.argument(3, 1)).lines.len(), 6);
    // Two more find the post's sides, and one is everybody's control.
    let plain = requests();
    assert!((4 * 6..=5 * 6 + 3).contains(&plain.len()), "{}", plain.len());
    assert!(plain.iter().all(|request| !request.body.to_string().contains("An ordinary adult")));

    let address = lab.model.clone();
    assert!(
        lab.error(&["models", "add", &address, "--tuned-as", "smol"])
            .contains("catalogue has no model \"smol\"")
    );
    lab.lines(&["models", "add", &address, "--name", "copy", "--tuned-as", "smollm3-3b"]);
    lab.model = "copy".into();
    assert_eq!(run(&mut lab.argument(1, 1)).lines.len(), 2);
    let tuned: Vec<_> = requests().iter().map(|request| request.body.to_string()).collect();
    assert_eq!(tuned.iter().filter(|body| body.contains("An ordinary adult")).count(), 1);
    assert!(tuned.iter().all(|body| !body.contains("forum log")), "an endpoint cannot continue a transcript");
}
