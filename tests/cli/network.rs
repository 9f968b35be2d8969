//! Runs in network mode.

use std::{
    fs::{self, File},
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{
    stand_in::{lab_with, scripted_lab},
    support::{Lab, POST, column, person},
};

const HOSTILE: &str = "=<script>alert(1)</script>&\"";
/// A chain from Ines to Lee, and a pair whom nothing connects with it.
const FOLLOWS: &str = "follower,followed\njo,ines\nkai,jo\nlee,kai\nyan,zed\nzed,yan\n";
const LONG_WAIT: Duration = Duration::from_secs(120);

/// Ended when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split(' ').collect()
}

/// With the folder `people` and the file `follows.csv` beside it. Everybody visits in every round.
fn town() -> Lab {
    let lab = scripted_lab();
    fs::create_dir(lab.path("people")).unwrap();
    for id in ["ines", "jo", "kai", "lee", "yan", "zed"] {
        let name = if id == "kai" { HOSTILE.to_owned() } else { id.to_uppercase() };
        let profile = json!({"id": id, "core_identity": {"name": name}, "behavior_traits": {"tendencies": {"visit": 1}}});
        lab.file(&format!("people/{id}.json"), profile.to_string());
    }
    lab.file("follows.csv", FOLLOWS);
    lab
}

/// Ines posts, and everybody shares what they read.
fn share_along(lab: &Lab) -> Vec<Value> {
    let (people, edges) = (lab.beside("people"), lab.beside("follows.csv"));
    let flags = words("run --mode network --by ines --action share --rounds 4 --seed 1");
    lab.lines(&[&flags[..], &["--post", POST, "--profiles", &people, "--edges", &edges]].concat())
}

fn readers(lab: &Lab, run: &str) -> Value {
    column(&lab.lines(&["spread", run, "cascade"]), "person")
}

/// Ines and Derek follow each other, and write at every visit.
fn check_that_a_pair_writes(lab: &Lab) {
    let pair = ["ines", "derek"].map(|id| {
        let mut profile: Value = serde_json::from_slice(&fs::read(person(id)).unwrap()).unwrap();
        profile["behavior_traits"]["tendencies"]["visit"] = 1.into();
        profile
    });
    let flags = words("run --mode network --by ines --speaking 1 --rounds 3 --seed 1");
    let pair = lab.file("pair.json", json!(pair).to_string());
    let turns = lab.lines(&[&flags[..], &["--post", POST, "--profiles", &pair]].concat());
    let actions = column(&turns, "action").to_string();
    assert!(actions.contains("post") && actions.contains("reply"), "{actions}");
    assert!(
        turns.iter().all(|turn| turn["reply"].as_str().is_some_and(|text| !text.is_empty())),
        "{turns:?}"
    );
    assert_eq!(lab.lines(&["runs"])[0]["status"], "finished");
}

#[test]
fn a_scenario_takes_an_edge_list_and_each_message_comes_along_a_follow() {
    let lab = town();
    let scenario = r#"{"mode": "network", "people": ["people/"], "network": {"edges": "follows.csv"},
        "feed": "chronological", "posts": [{"text": "The bridge closes on Monday.", "by": "ines"}], "rounds": 5}"#;
    let turns = lab.lines(&["scenario", &lab.file("town.json", scenario), "--seed", "1"]);
    let of_post: Vec<_> = turns.iter().filter(|turn| turn["post"] == "p1").collect();
    assert_eq!(of_post[0]["person"], "jo");
    assert_eq!(of_post[0]["route"], json!({"via": "follow", "from": "ines", "share": null, "depth": 1}));
    let is_apart = |person: &Value| person == "yan" || person == "zed";
    for turn in turns.iter().filter(|turn| turn["action"] != "post") {
        assert_eq!(is_apart(&turn["person"]), is_apart(&turn["route"]["from"]), "{turn}");
    }
    let network = lab.lines(&words("export r1 --scenario"))[0]["network"].take();
    assert_eq!(network["follows"][0], json!({"follower": "jo", "followed": "ines"}));
}

#[test]
fn shares_carry_a_post_down_a_chain_and_the_exports_tell_how() {
    let lab = town();
    let turns = share_along(&lab);
    assert_eq!(
        column(&turns, "route"),
        json!([
            {"via": "follow", "from": "ines", "share": null, "depth": 1},
            {"via": "share", "from": "jo", "share": "t2", "depth": 2},
            {"via": "share", "from": "kai", "share": "t9", "depth": 3},
        ])
    );
    assert_eq!(readers(&lab, "r1"), json!(["jo", "kai", "lee"]));
    assert_eq!(column(&lab.lines(&["spread", "r1"]), "reach"), json!([1, 2, 3, 3]));
    assert_eq!(column(&lab.lines(&words("spread r1 unreached")), "person"), json!(["yan", "zed"]));

    let [table, report, graph] = ["run.csv", "run.html", "run.graphml"].map(|name| {
        lab.lines(&["export", "r1", "--out", &lab.beside(name)]);
        fs::read_to_string(lab.path(name)).unwrap()
    });
    assert!(
        table.contains(",via,from,share,depth,round_reach,") && table.contains(",share,jo,t2,2,2,"),
        "{table}"
    );
    assert!(table.contains("'=<script>") && table.lines().count() == 4, "{table}");
    assert!(report.contains("has not been checked against a real platform") && report.contains("3 &#x2f; 5"));
    assert!(!report.contains("<script>") && !graph.contains("<script>"));
    assert!(
        graph.contains("=&lt;script&gt;") && graph.contains(r#"<edge source="n1" target="n0">"#),
        "{graph}"
    );
    assert_eq!((graph.matches("<node ").count(), graph.matches("<edge ").count()), (6, 5));
}

#[test]
fn a_fork_changes_the_feed_removes_a_post_or_a_person_or_adds_a_correction() {
    let lab = town();
    let original = share_along(&lab);
    let fork = |change: &[&str]| lab.lines(&[&words("fork r1 t7 --controls 0")[..], change].concat());

    let popular = fork(&["--feed", "popular"]);
    assert!(popular.iter().any(|turn| turn["person"] == "zed" && turn["route"]["via"] == "recommended"));
    fork(&["--remove-post", "p1"]);
    fork(&["--remove-person", "kai"]);
    assert_eq!([readers(&lab, "r3"), readers(&lab, "r4")], [json!(["jo"]), json!(["jo"])]);
    let contrast = lab.lines(&["compare", "r3"])[0]["contrasts"][0].take();
    assert_eq!((&contrast["measure"], &contrast["difference"]), (&json!("reach"), &json!(-2.0)));

    let mut corrected = fork(&["--correction", "Only lorries would be banned."]);
    corrected.retain(|turn| turn["post"] == "p2");
    assert_eq!(column(&corrected, "person"), json!(["jo", "kai", "lee"]));
    assert!(corrected.iter().all(|turn| turn["route"]["via"] == "direct" && turn["about"] == "p1"));

    assert!(lab.error(&words("fork r1 t7 --feed chronological")).contains("leaves everything as it was"));
    assert!(lab.error(&words("fork r1 t7 --remove-post p9")).contains("no post p9"));
    assert_eq!(lab.lines(&["export", "r1"]), original);
}

#[test]
fn a_step_plays_a_turn_however_many_slots_pass_without_one() {
    let lab = town();
    share_along(&lab);
    lab.lines(&["say", "r1", "Trams are better.", "--by", "zed"]);
    let stepped = lab.lines(&words("step r1"));
    assert_eq!([column(&stepped, "id"), column(&stepped, "person")], [json!(["t29"]), json!(["yan"])]);
}

#[test]
fn the_same_seed_gives_the_same_run_even_if_it_is_killed_and_resumed() {
    let (answered, (stalling, stalled)) = (Arc::new(AtomicUsize::new(usize::MAX)), mpsc::channel());
    let left = answered.clone();
    let (unbroken, server) = lab_with(move |_, connection| {
        let take = |count: usize| count.checked_sub(1);
        let stalls = left.fetch_update(Ordering::SeqCst, Ordering::SeqCst, take).is_err();
        if stalls {
            let _ = stalling.send(());
            connection.stall();
        }
        stalls
    });
    let mut killed = Lab::new();
    killed.model.clone_from(&unbroken.model);
    let flags = words("run --panel all --mode network --feed popular --degree 3 --rounds 6 --seed 3 --post");
    let arguments = [&flags[..], &[POST]].concat();
    for lab in [&unbroken, &killed] {
        lab.lines(&[
            "people",
            "crowd",
            "--size",
            "12",
            "--panel",
            "all",
            "--issue",
            "Ban cars|Keep cars|0.5",
        ]);
    }
    let turns = unbroken.lines(&arguments);

    answered.store(server.requests(|_| true).len() * 3 / 4, Ordering::SeqCst);
    let playing = killed.command(&arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let playing = Running(playing.unwrap());
    stalled.recv_timeout(LONG_WAIT).unwrap();
    drop(playing);
    answered.store(usize::MAX, Ordering::SeqCst);
    assert!((1..turns.len()).contains(&killed.lines(&["export", "r1"]).len()));
    killed.lines(&["resume", "r1"]);
    assert_eq!(killed.lines(&["export", "r1"]), turns);
}

#[test]
fn follows_come_with_imported_people() {
    let lab = scripted_lab();
    let rows = [
        ",user_id,name,username,following_agentid_list,previous_tweets,user_char,description",
        "0,101,Ann,ann,[],[],Cook,Cook",
        "1,102,Bo,bo,\"[0, 9]\",[],Baker,Baker",
        "2,103,Cy,cy,[1],[],Nurse,Nurse",
    ];
    lab.lines(&["people", "import", &lab.file("oasis.csv", rows.join("\n"))]);
    let flags =
        words("run --mode network --network imported --action share --by 101 --people 103,101,102 --post");
    assert_eq!(column(&lab.lines(&[&flags[..], &[POST]].concat()), "person"), json!(["102", "103"]));
}

#[test]
fn a_bad_network_is_refused_with_its_cause() {
    let lab = town();
    let (people, lost) = (lab.beside("people"), lab.beside("lost.csv"));
    let error = |flags: &[&str]| {
        lab.error(&[&["run", "--mode", "network", "--post", POST, "--profiles", &people][..], flags].concat())
    };
    for (rows, cause) in [
        ("follower,followed\njo,ines\njo,bob\n", "line 3, field followed: \"bob\" is not the id"),
        ("follower,followed\n,ines\n", "line 2, field follower: it is missing"),
        ("jo,ines\nkai,jo\n", "it needs the columns follower and followed"),
    ] {
        let error = error(&["--edges", &lab.file("bad.csv", rows)]);
        assert!(error.contains("bad.csv") && error.contains(cause), "{error}");
    }
    for (flags, cause) in [
        (vec!["--edges", &lost], "lost.csv"),
        (words("--by bob"), "who is not in this run"),
        (words("--speaking 2"), "speaking must be from 0 to 1"),
        (words("--network imported"), "none of these people was imported with follows"),
        (words("--network homophily --alike-in party"), "nobody in this run has the attribute"),
    ] {
        let error = error(&flags);
        assert!(error.contains(cause), "{error}");
    }
    assert!(lab.lines(&["runs"]).is_empty());
}

#[test]
fn an_erased_person_leaves_their_place_in_the_network_and_none_of_their_words() {
    let (lab, id, value) = (town(), "quill_77", "Cyclists must pay a marmalade tax");
    let traits = json!({"tendencies": {"visit": 1}});
    let profile =
        json!({"id": id, "core_identity": {"name": id}, "values": [value], "behavior_traits": traits});
    lab.file("people/quill.json", profile.to_string());
    let (flags, people) =
        (words("run --mode network --speaking 0.6 --rounds 4 --seed 7 --by"), lab.beside("people"));
    let turns =
        lab.lines(&[&flags[..], &[id, "--post", "Scrap the tram, zut.", "--profiles", &people]].concat());
    let own = turns.iter().filter(|turn| turn["person"] == id);
    let said = own.flat_map(|turn| [&turn["reply"], &turn["thought"]]).filter_map(Value::as_str);
    let gone: Vec<_> =
        said.filter(|text| !text.is_empty()).chain([id, "marmalade", "the tram, zut"]).collect();
    assert!(
        turns.iter().any(|turn| turn["person"] != id && turn["claim"] == format!("{value}.")),
        "{turns:?}"
    );
    assert_eq!(lab.holds(&gone), gone);
    let spread = lab.lines(&["spread", "r1"]);

    lab.lines(&["people", "remove", id, "--erase"]);
    assert_eq!(lab.holds(&gone), [""; 0]);
    assert_eq!(lab.lines(&["spread", "r1"]), spread);
    assert!(column(&lab.lines(&["export", "r1"]), "route").to_string().contains("erased-1"));
}

#[test]
fn an_erased_person_takes_no_claim_or_post_with_them_that_others_have_too() {
    let (lab, value) = (scripted_lab(), "Cyclists must pay a marmalade tax");
    fs::create_dir(lab.path("people")).unwrap();
    for id in ["quill_77", "jo", "lee"] {
        let traits = json!({"tendencies": {"visit": 1}});
        let profile =
            json!({"id": id, "core_identity": {"name": id}, "values": [value], "behavior_traits": traits});
        lab.file(&format!("people/{id}.json"), profile.to_string());
    }
    let (flags, people) =
        (words("run --mode network --speaking 1 --rounds 4 --seed 7 --by"), lab.beside("people"));
    let claims = |turns: &[Value]| turns.iter().filter(|turn| turn["claim"] == format!("{value}.")).count();
    let played = ["quill_77", "jo"]
        .map(|by| claims(&lab.lines(&[&flags[..], &[by, "--post", POST, "--profiles", &people]].concat())));
    assert!(played.iter().all(|count| *count > 0), "{played:?}");

    lab.lines(&["people", "remove", "quill_77", "--erase"]);
    assert_eq!(["r1", "r2"].map(|run| claims(&lab.lines(&["export", run]))), played);
    let texts = ["r1", "r2"].map(|run| lab.lines(&["spread", run, "posts"]));
    let first = texts.map(|posts| {
        posts.into_iter().find(|found| found["post"]["id"] == "p1").unwrap()["post"]["text"].take()
    });
    assert_eq!(first, ["[erased]", POST]);
}

#[test]
fn people_post_and_reply_on_the_real_model() {
    check_that_a_pair_writes(&Lab::new());
}

#[test]
#[ignore = "needs KITH_LLAMA_SERVER, and the GGUF file that the engine's peer tests write"]
fn a_network_plays_through_llama_server() {
    let program = std::env::var_os("KITH_LLAMA_SERVER").expect("KITH_LLAMA_SERVER is not set");
    let written = || Path::new(env!("CARGO_TARGET_TMPDIR")).join("smollm2-135m-f16.gguf");
    let file = std::env::var_os("KITH_TEST_GGUF").map_or_else(written, PathBuf::from);
    assert!(file.exists(), "run the engine's peer tests first, or set KITH_TEST_GGUF");
    let (mut lab, port) =
        (Lab::new(), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port());
    let log = File::create(lab.path("server.log")).unwrap();
    let server = Command::new(program)
        .args(words("--host 127.0.0.1 --ctx-size 8192 --parallel 2 --threads 1 --port"))
        .args([&port.to_string(), "--model"])
        .arg(file)
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .spawn();
    let (mut server, started) = (Running(server.unwrap()), Instant::now());
    while !is_ready(port) {
        let is_starting = server.0.try_wait().unwrap().is_none() && started.elapsed() < LONG_WAIT;
        assert!(
            is_starting,
            "llama-server did not start:\n{}",
            fs::read_to_string(lab.path("server.log")).unwrap()
        );
        std::thread::sleep(Duration::from_millis(100));
    }
    lab.model = format!("http://127.0.0.1:{port}/v1");
    check_that_a_pair_writes(&lab);
}

fn is_ready(port: u16) -> bool {
    let mut status = [0; 12];
    let asked = TcpStream::connect(("127.0.0.1", port)).and_then(|mut socket| {
        socket.write_all(b"GET /health HTTP/1.1\r\nhost: 127.0.0.1\r\n\r\n")?;
        socket.read_exact(&mut status)
    });
    asked.is_ok() && status.ends_with(b"200")
}
