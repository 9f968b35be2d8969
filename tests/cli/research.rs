//! From a spreadsheet of respondents to panels, surveys, message tests and their exports.

use std::{fs, process::Stdio};

use serde_json::{Value, json};

use crate::support::{Lab, POST, column, run};

const RESPONDENTS: &str = "Wave 1\n\nID;Party;Age;Beliefs;Cars\n\
    ann;Green;30;Cars should be banned from cities.;Agree\n\
    bo;green;41;Cars ruin our streets and should be banned.;Agree\n\
    cy;Green;52;The city centre should be free of cars.;Disagree\n\
    di;=Blue;63;Cars must never be banned anywhere.;Disagree\n";

fn with_panel() -> Lab {
    let lab = Lab::new();
    let imported = lab.lines(&["import", &lab.file("wave.csv", RESPONDENTS), "--panel", "Town"]).remove(0);
    assert_eq!((&imported["panel"], &imported["new"]["people"]), (&json!("Town"), &json!(4)));
    lab
}

fn questions(lab: &Lab, reversed: bool) -> String {
    let order = |options: &[&str]| {
        let mut options = options.to_vec();
        if reversed {
            options.reverse();
        }
        json!(options)
    };
    let questions = json!({"questions": [
        {"id": "cars", "type": "scale", "text": POST, "options": order(&["Disagree", "Neither", "Agree"])},
        {"id": "travel", "type": "choice", "text": "How do you get to work?", "options": order(&["Bus", "=Car", "自行车"])},
        {"id": "why", "type": "open", "text": "What would make your street better?"},
    ]});
    lab.file(&format!("survey-{reversed}.json"), questions.to_string())
}

fn of_people(lines: &[Value]) -> Vec<Value> {
    let fields =
        |line: &Value| json!([line["person"], line["question"], line["answer"], line["probabilities"]]);
    lines.iter().filter(|line| line.get("person").is_some()).map(fields).collect()
}

fn exported(lab: &Lab, arguments: &[&str], name: &str) -> String {
    lab.lines(&[arguments, &["--out", &lab.beside(name)]].concat());
    fs::read_to_string(lab.path(name)).unwrap()
}

#[test]
fn panels_are_made_weighted_and_taken_wherever_people_are() {
    let lab = with_panel();
    lab.lines(&["import", &lab.beside("wave.csv"), "--panel", "again"]);
    let greens =
        lab.lines(&["panels", "add", "Greens", "--panel", "AGAIN", "--where", "party=GREEN"]).remove(0);
    assert_eq!(greens["people"], json!(["ann", "bo", "cy"]));
    let corrected = lab.file("corrected.csv", RESPONDENTS.replace("Green;30", "Green;31"));
    lab.lines(&["import", &corrected, "--panel", "again"]);
    assert_eq!(lab.lines(&["panels", "show", "again"])[0]["people"], json!(["bo", "cy", "di", "ann-2"]));
    let weighted = lab.lines(&["panels", "weight", "town", "party:Green=50%"]).remove(0);
    let weights =
        weighted["weights"].as_array().unwrap().iter().map(|weight| (3.0 * weight.as_f64().unwrap()).round());
    assert_eq!(weights.collect::<Vec<_>>(), [2.0, 2.0, 2.0, 6.0]);
    assert!(
        lab.error(&["panels", "weight", "town", "party:Pink=0.2"])
            .contains("nobody in the panel has the party")
    );
    assert!(lab.error(&["panels", "add", "TOWN", "--all"]).contains("already"));
    assert!(lab.error(&["panels", "add", "Other", "--people", "zed"]).contains("no person \"zed\""));

    lab.lines(&[
        "people",
        "crowd",
        "--size",
        "8",
        "--attribute",
        "party:A=3",
        "--attribute",
        "party:B=1",
        "--panel",
        "Crowd",
    ]);
    assert_eq!(lab.lines(&["people", "list", "--panel", "crowd", "--where", "party=B"]).len(), 2);
    assert_eq!(lab.lines(&["run", "--panel", "Greens", "--post", POST, "--estimate"]).len(), 1);
    let table = exported(&lab, &["people", "export", "--panel", "Town", "--to", "csv"], "people.csv");
    assert!(table.starts_with("\u{FEFF}id,name,age") && table.contains(",'=Blue"), "{table}");

    lab.lines(&["people", "remove", "di"]);
    assert!(lab.error(&["predict", "--panel", "Town", "--post", POST]).contains("cannot be weighted"));
    lab.lines(&["panels", "remove", "town"]);
    assert_eq!(column(&lab.lines(&["panels", "list"]), "name"), json!(["again", "Crowd", "Greens"]));
}

#[test]
fn a_survey_ignores_the_order_of_options_goes_on_after_a_kill_and_is_set_beside_real_answers() {
    let lab = with_panel();
    let (real, common) =
        (lab.beside("wave.csv"), ["--panel", "Town", "--by", "party", "--seed", "1", "--answers"]);
    let survey = |file: &str| lab.command(&[&["survey", file], &common[..], &[&real]].concat());
    let lines = run(&mut survey(&questions(&lab, false))).lines;
    let answers = of_people(&lines);
    let agrees = |seat: usize| answers[3 * seat][3]["Agree"].as_f64().unwrap();
    assert!(answers.len() == 12 && agrees(0) > agrees(3) + 0.3 && answers[2][2] != "", "{answers:?}");
    let [cars, travel] = [&lines[12], &lines[13]];
    assert_eq!(column(cars["distributions"].as_array().unwrap(), "group"), json!(["", "=Blue", "Green"]));
    assert_eq!(cars["distributions"][0]["real"][2]["estimate"]["value"], 0.5);
    assert!(
        cars["errors"]["uniform"] == 0.2222
            && cars["calibration"].is_null()
            && travel["calibration"].is_object(),
        "{cars}"
    );

    let reversed = questions(&lab, true);
    let mut killed = survey(&reversed).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let done = || {
        lab.lines(&["surveys"])
            .iter()
            .find(|own| own["id"] == "q2")
            .map(|own| own["answers_done"].as_u64().unwrap())
    };
    while done().unwrap_or(0) == 0 {
        assert!(killed.try_wait().unwrap().is_none());
    }
    killed.kill().and_then(|()| killed.wait()).unwrap();
    assert!(done().unwrap() < 12);
    for (again, first) in of_people(&run(&mut survey(&reversed)).lines).iter().zip(&answers) {
        let gap = |(option, chance): (&String, &Value)| {
            (chance.as_f64().unwrap() - again[3][option].as_f64().unwrap()).abs()
        };
        assert!(
            again[2] == first[2]
                && first[3].as_object().into_iter().flatten().all(|chance| gap(chance) < 1e-9),
            "{again} {first}"
        );
    }
    assert_eq!((done(), lab.lines(&["surveys", "list"]).len()), (Some(12), 2));

    let table = exported(&lab, &["surveys", "export", "q1"], "answers.csv");
    // Their real answer was hidden from them, so it is no attribute.
    assert!(table.lines().next().unwrap().ends_with("simulated,real_answer,age,party"), "{table}");
    assert!(table.contains(",自行车,") && table.contains(",'=Car,") && !table.contains(",="), "{table}");
    let report = exported(&lab, &["export", "q1", "--by", "party", "--language", "zh"], "report.html");
    assert!(
        ["<svg", "与真实回答的误差", "Green", "smollm2-135m"].iter().all(|part| report.contains(part)),
        "{report}"
    );
    let coded = lab.file("coded.csv", table.replacen('\n', ",my_coding\n", 1));
    assert!(lab.error(&["export", "q1", "--out", &coded]).contains("--force"));
    lab.lines(&["surveys", "remove", "q2"]);
    assert_eq!(column(&lab.lines(&["surveys"]), "id"), json!(["q1"]));
    lab.lines(&["people", "remove", "di", "--erase"]);
    assert!(lab.holds(&["must never be banned", "=Blue"]).is_empty());
    assert_eq!(of_people(&lab.lines(&["surveys", "show", "q1"])).len(), 9);
}

#[test]
fn three_wordings_are_compared_by_party_and_kept() {
    let (lab, marked_up) = (with_panel(), "<b>Cars</b> must never be banned.");
    let posts = ["--post", POST, "--post", marked_up, "--post", POST];
    assert!(
        lab.error(&[&["predict", "--panel", "Town", "--by", "colour"], &posts[..]].concat())
            .contains("They have age, cars, party")
    );
    let lines =
        lab.lines(&[&["predict", "--panel", "Town", "--by", "party", "--seed", "1"], &posts[..]].concat());
    let (summary, gain) = (&lines[12], |group: usize, wording: usize| {
        lines[12]["splits"][group]["differences"][wording]["estimate"].clone()
    });
    assert_eq!(column(summary["splits"].as_array().unwrap(), "group"), json!(["", "=Blue", "Green"]));
    // The same wording on the same people and seed differs by nothing.
    assert!(
        gain(2, 0)["value"].as_f64().unwrap() < -0.2
            && gain(0, 1) == json!({"value": 0.0, "low": 0.0, "high": 0.0}),
        "{summary}"
    );
    let sides = column(summary["samples"].as_array().unwrap(), "stance").to_string();
    assert!(
        sides.contains("\"agree") && sides.contains("disagree") && summary["calibrated"] == false,
        "{summary}"
    );

    assert_eq!(lab.lines(&["predictions", "show", "w1", "--by", "party"]), lines);
    assert_eq!(lab.lines(&["predictions", "rename", "w1", "Car wordings"])[0]["name"], "Car wordings");
    let report = exported(&lab, &["predictions", "export", "w1", "--by", "party"], "report.html");
    assert!(
        ["Car wordings", "&lt;b&gt;Cars", "party: Green", "uncalibrated", "<svg"]
            .iter()
            .all(|part| report.contains(part)),
        "{report}"
    );
    assert_eq!(lab.lines(&["export", "w1"]).len(), 12);
    lab.lines(&["predictions", "remove", "w1"]);
    assert!(lab.lines(&["predictions"]).is_empty() && lab.error(&["export", "w1"]).contains("restore w1"));
    lab.lines(&["predictions", "restore", "w1"]);
    lab.lines(&["people", "remove", "di", "--erase"]);
    assert!(lab.holds(&["\"di\"", "=Blue"]).is_empty());
    assert_eq!(lab.lines(&["predictions"])[0]["people"], 3);
}

#[test]
fn runs_are_named_searched_removed_and_exported() {
    let lab = Lab::filled();
    let ids = |filter: &[&str]| column(&lab.lines(&[&["runs"], filter].concat()), "id");
    let (turns, memories) = (lab.lines(&["export", "r1"]), lab.lines(&["memories", "list", "derek"]));
    assert_eq!(lab.lines(&["runs", "rename", "r1", "# Pilot"])[0]["name"], "# Pilot");
    lab.lines(&["runs", "note", "r3", "ÉCOLE first"]);
    assert_eq!(
        [ids(&["--search", "pilot"]), ids(&["--search", "école homework"])],
        [json!(["r1"]), json!(["r3"])]
    );
    assert!(lab.lines(&["export", "r1", "--search", "derek"]).len() < turns.len());

    lab.lines(&["interview", "r1", "ines", "Why do you care?"]);
    assert_eq!(column(&lab.lines(&["runs", "interviews", "r1"]), "question"), json!(["Why do you care?"]));
    let transcript = exported(&lab, &["export", "r1", "--format", "md"], "thread.txt");
    assert!(
        transcript.starts_with("# \\# Pilot\n")
            && transcript.contains("## Round 2")
            && transcript.contains("Why do you care?")
    );
    assert!(exported(&lab, &["export", "r1"], "turns.csv").starts_with("\u{FEFF}run,turn,round,person"));
    for record in ["r1", "b1", "s1"] {
        let report = exported(&lab, &["export", record, "--format", "html"], &format!("{record}.html"));
        assert!(
            report.contains("<svg") && report.contains("Seed") && !report.contains("<script"),
            "{report}"
        );
    }
    assert!(exported(&lab, &["backtests", "export", "b1"], "figures.csv").contains("b1,kith,accuracy,0."));

    lab.lines(&["runs", "remove", "r1"]);
    assert_eq!([ids(&[]), ids(&["--removed"])], [json!(["r3", "r2"]), json!(["r1"])]);
    assert!(lab.lines(&["memories", "list", "derek"]).iter().all(|memory| memory["run"] != "r1"));
    assert!(lab.error(&["export", "r1"]).contains("`kith runs restore r1`"));
    lab.lines(&["runs", "restore", "r1"]);
    assert_eq!((lab.lines(&["export", "r1"]), lab.lines(&["memories", "list", "derek"])), (turns, memories));
}
