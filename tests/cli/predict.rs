//! `votes.csv` is made up: even voters are against cars and odd ones for them, with a few slips.

use serde_json::{Value, json};

use crate::support::{Lab, column, run};

const VOTES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/votes.csv");
const NEW: &str = "Cars should be banned from our streets.";

fn share(prediction: &Value) -> f64 {
    let [agree, disagree] = ["p_agree", "p_disagree"].map(|field| prediction[field].as_f64().unwrap());
    agree / (agree + disagree)
}

/// Inference is slow and the lab keeps its outputs, so one lab serves them all.
#[test]
fn real_votes_are_learnt_from() {
    let lab = Lab::with_default_inference();
    a_file_of_queries_is_answered_in_order_and_alike_twice(&lab);
    two_wordings_are_compared_by_group(&lab);
    a_profile_drawn_from_a_voter_decides_alike_in_a_prediction_and_in_the_forum(&lab);
    a_backtest_beats_its_controls(&lab);
}

fn a_file_of_queries_is_answered_in_order_and_alike_twice(lab: &Lab) {
    let queries = lab.file(
        "queries.csv",
        format!("person,post_id,post\nv00,009,{NEW}\nv01,009,{NEW}\n=stranger,009,{NEW}\n=stranger,7,\n"),
    );
    let out = lab.path("out.csv").display().to_string();
    let arguments = ["predict", "--history", VOTES, "--queries", &queries, "--out", &out];
    let printed = run(&mut lab.command(&arguments));
    let shares: Vec<_> = printed.lines.iter().map(share).collect();
    assert!(shares[0] > shares[2] + 0.1 && shares[2] > shares[1] + 0.1 && shares[3] > 0.7, "{shares:?}");
    assert!(printed.notes.contains("\"=stranger\" in line 4"), "{}", printed.notes);
    let written = std::fs::read_to_string(&out).unwrap();
    let ids: Vec<_> = written.lines().map(|line| line.rsplitn(3, ',').last().unwrap()).collect();
    assert_eq!(ids, ["person,post_id", "v00,009", "v01,009", "=stranger,009", "=stranger,7"]);
    assert_eq!(lab.lines(&arguments), printed.lines);
    assert!(
        lab.error(&["predict", "--history", VOTES, "--queries", &queries, "--out", &queries])
            .contains("is one of the inputs")
    );
}

fn two_wordings_are_compared_by_group(lab: &Lab) {
    let mut lines = lab.lines(&[
        "predict",
        "--history",
        VOTES,
        "--post",
        NEW,
        "--post",
        "Cars are the best way to get around.",
    ]);
    assert_eq!(lines[32]["calibrated"], true);
    let splits = lines.pop().unwrap()["splits"].take();
    assert_eq!(
        (lines.len(), column(splits.as_array().unwrap(), "group")),
        (32, json!(["", "A", "B", "town", "village"]))
    );
    let [a, b] = [1, 2].map(|camp| splits[camp]["difference"]["estimate"]["value"].as_f64().unwrap());
    assert!(a * b < 0.0 && (a - b).abs() > 0.6, "{splits}");
    assert!(
        lab.error(&["predict", "--history", VOTES, "--post", NEW, "--people", "v99"])
            .contains("nobody with the id \"v99\"")
    );
}

fn a_profile_drawn_from_a_voter_decides_alike_in_a_prediction_and_in_the_forum(lab: &Lab) {
    lab.lines(&["import", VOTES, "--keep-names", "--into", "town"]);
    lab.lines(&["people", "draft", "--from", "town", "--author", "v01", "--save"]);
    let prediction =
        lab.lines(&["predict", "--people", "v01", "--post", NEW, "--ask", "--seed", "1"]).remove(0);
    let turn = lab
        .lines(&[
            "run", "--people", "v01", "--post", NEW, "--rounds", "1", "--action", "ignore", "--seed", "1",
        ])
        .remove(0);
    // Eight votes and two replies.
    assert!(
        prediction["history"] == 10
            && prediction["profile"].is_number()
            && turn["evidence"]["history"].as_f64().unwrap() < 0.0,
        "{turn}"
    );
    assert!((share(&prediction) - turn["p_agree"].as_f64().unwrap()).abs() < 1e-3, "{prediction} {turn}");

    lab.lines(&["collections", "remove", "town"]);
    let alone = run(&mut lab.command(&["predict", "--people", "v01", "--post", NEW]));
    assert!(
        alone.notes.contains("has only their profile to go by") && alone.lines[0]["clues"] == json!({}),
        "{}",
        alone.notes
    );
}

fn a_backtest_beats_its_controls(lab: &Lab) {
    let backtest = lab.lines(&["backtest", VOTES, "--by", "vote", "--seed", "1", "--replies", "2"]).remove(0);
    let scores = backtest["standings"]["scores"].as_array().unwrap();
    let names =
        ["kith", "majority", "habit", "popularity", "tfidf", "collaborative", "demographics", "wrong_person"];
    assert_eq!(column(scores, "predictor"), json!(names));
    let area = |index: usize| scores[index]["same_post_auc"]["estimate"]["value"].as_f64().unwrap();
    assert!(area(0) > 0.85 && area(3) == 0.5 && area(7) < 0.7, "{scores:?}");
    let pairs = backtest["replies"]["pairs"].as_array().unwrap();
    assert!(
        pairs.len() == 2
            && pairs.iter().all(|pair| pair["predicted"] != "" && pair["predicted"] != pair["real"]),
        "{pairs:?}"
    );
    assert!(backtest["encoders"][1].as_str().unwrap().to_lowercase().contains("deberta"), "{backtest}");
    assert_eq!(lab.lines(&["backtests"]), [backtest]);
    assert!(lab.error(&["backtest", VOTES, "--by", "time"]).contains("takes a time on every vote"));
}

#[test]
fn replies_without_votes_are_labelled_by_the_model_and_said_to_be() {
    let lab = Lab::with_default_inference();
    let post = json!({"id": "p", "author": "op", "title": NEW, "created_utc": 1});
    let reply = |author: &str, body: &str| json!({"id": author, "author": author, "body": body, "parent_id": "t3_p", "created_utc": 2});
    let dump = format!(
        "{post}\n{}\n{}\n",
        reply("ann", "Yes, ban all cars from the streets."),
        reply("bo", "No. Cars must never be banned.")
    );
    let printed = run(&mut lab.command(&[
        "predict",
        "--history",
        &lab.file("dump.jsonl", dump),
        "--post",
        NEW,
        "--people",
        "ann,bo",
    ]));
    assert!(
        printed.notes.contains("model-labelled") && share(&printed.lines[0]) > share(&printed.lines[1]),
        "{}",
        printed.notes
    );
}
