use std::{
    sync::{
        RwLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use serde_json::{Value, json};

use super::client::{Client, Served, events_until, filled_lab};
use crate::{stand_in::scripted_lab, support::column};

const RATERS: usize = 20;
const CARDS: usize = 12;

fn mark(rater: usize, card: usize) -> Value {
    let choices = [rater % 2, card % 2, 0, 1];
    json!({"card": card, "choices": choices, "skipped": false, "note": format!("{rater} on {card}"), "rewrite": "", "saved": 1})
}

#[test]
fn a_link_opens_one_blind_deck_until_it_is_replaced_or_withdrawn() {
    let lab = filled_lab();
    let served = Served::start(&lab);
    let owner = &served.client;
    let study = lab.lines(&["studies", "new", "r1", "--items", "2"]).remove(0)["id"].take();
    let id = study.as_str().unwrap();
    let made =
        lab.lines(&["studies", "link", id, "--for", "Ana", "--for", "波", "--url", "https://kith.example/"]);
    let [ana, bo] = [0, 1].map(|index| owner.with_token(made[index]["token"].as_str().unwrap()));
    assert_eq!(made[0]["url"], format!("https://kith.example/rate#{}", ana.token));
    assert_eq!(
        ana.call("rater_deck", json!({})),
        owner.call("deal", json!({"study": study, "rater": "Ana"}))
    );

    let mut page = owner.events();
    assert_eq!(ana.call("rater_rate", json!({"marks": [mark(0, 0)]})), 1);
    assert_eq!(events_until(&mut page, "rated"), [json!({"kind": "rated", "study": study})]);
    assert_eq!(ana.post("rater_rate", json!({"marks": [mark(0, 1)], "rater": "波"})).status, 400);
    assert_eq!(ana.post("rater_rate", json!({"marks": [mark(0, 2)]})).status, 400);
    let note = |rater: &Client| rater.call("rater_deck", json!({}))["cards"][0]["rating"]["note"].take();
    assert_eq!([note(&ana), note(&bo)], ["0 on 0", ""]);

    let again = owner.link(&study, "ana");
    lab.lines(&["studies", "withdraw", id, "--for", "波"]);
    assert_eq!([&ana, &bo].map(|rater| rater.post("rater_deck", json!({})).status), [401; 2]);
    assert_eq!(note(&again), "0 on 0");
    assert_eq!(column(&lab.lines(&["studies", "links", id]), "rater"), json!(["ana"]));
    assert!(lab.error(&["studies", "withdraw", id, "--for", "波"]).contains("has no link"));
    lab.lines(&["studies", "remove", id]);
    assert_eq!(again.post("rater_deck", json!({})).status, 401);
}

#[test]
fn twenty_raters_beside_a_thread_lose_no_acknowledged_rating_to_a_kill() {
    let lab = scripted_lab();
    let served = Served::start(&lab);
    let mut page = served.client.events();
    let rated = served.client.start_run(CARDS as u32);
    events_until(&mut page, "ended");
    let (run, items) = (rated.as_str().unwrap(), CARDS.to_string());
    let study = lab.lines(&["studies", "new", run, "--items", &items]).remove(0)["id"].take();
    let raters: Vec<_> =
        (0..RATERS).map(|rater| served.client.link(&study, &format!("Rater {rater}"))).collect();
    let beside = served.client.start_run(200);
    events_until(&mut page, "turn");

    let (address, acknowledged) = (RwLock::new(served.client.address.clone()), AtomicUsize::new(0));
    let at_hand = |rater: &Client| Client { address: address.read().unwrap().clone(), ..rater.clone() };
    let served = thread::scope(|scope| {
        for (number, rater) in raters.iter().enumerate() {
            let (at_hand, acknowledged) = (&at_hand, &acknowledged);
            // What was acknowledged is never sent again.
            scope.spawn(move || {
                for card in 0..CARDS {
                    let body = json!({"marks": [mark(number, card)]}).to_string();
                    let reply = loop {
                        match at_hand(rater).send("POST /api/rater_rate", &[], body.as_bytes()) {
                            Ok(reply) => break reply,
                            Err(_) => thread::sleep(Duration::from_millis(20)),
                        }
                    };
                    acknowledged.fetch_add(1, Ordering::Relaxed);
                    assert_eq!(reply.status, 200, "{}", reply.text());
                }
            });
        }
        while acknowledged.load(Ordering::Relaxed) < RATERS * CARDS / 3 {
            thread::yield_now();
        }
        drop(served);
        assert!(acknowledged.load(Ordering::Relaxed) < RATERS * CARDS, "the kill came too late");
        let served = Served::start(&lab);
        served.client.call("resume_run", json!({"run": beside}));
        address.write().unwrap().clone_from(&served.client.address);
        served
    });

    for (number, rater) in raters.iter().enumerate() {
        let deck = at_hand(rater).call("rater_deck", json!({}));
        for card in 0..CARDS {
            let mut kept = deck["cards"][card]["rating"].clone();
            kept["card"] = json!(card);
            assert_eq!(kept, mark(number, card));
        }
    }
    events_until(&mut served.client.events(), "turn");
}
