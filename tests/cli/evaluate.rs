use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Lab, POST, column, person, run};

fn row<'a>(evaluation: &'a Value, metric: &str) -> &'a Value {
    &evaluation["rows"].as_array().unwrap().iter().find(|row| row["metric"] == metric).unwrap()["cells"]
}

/// Rates with these lines as its input.
fn rate(lab: &Lab, study: &str, rater: &str, lines: &str) -> crate::support::Printed {
    let input = Stdio::from(std::fs::File::open(lab.file("keys.txt", lines)).unwrap());
    run(lab.command(&["studies", "rate", study, "--as", rater]).stdin(input))
}

/// The runs are slow to play, so one lab serves the evaluation and the studies.
#[test]
fn two_runs_are_evaluated_and_rated() {
    let lab = Lab::new();
    run(&mut lab.argument(3, 1));
    run(lab.argument(3, 2).args(["--agent", "plain"]));
    references_come_from_three_sources(&lab);
    an_evaluation_compares_drills_down_and_exports(&lab);
    a_study_is_rated_blind_and_resumed(&lab);
}

fn references_come_from_three_sources(lab: &Lab) {
    let history = "author,context,text\nInes,Do you cycle?,Every day of the year.\nDerek,Do you cycle?,Not with a boiler on my back.\n";
    lab.lines(&["import", &lab.file("real.csv", history), "--keep-names"]);
    assert_eq!(column(&lab.lines(&["references", "take", "real"]), "person"), json!(["derek", "ines"]));
    assert!(lab.lines(&["references", "take", "real"]).is_empty());
    lab.lines(&["references", "add", "derek", "My van is my living.", "--post", POST]);
    let written = lab.lines(&["references", "write", "r1"]);
    assert_eq!(written[0]["origin"], json!({"kind": "model", "model": "smollm2-135m"}));
    assert!(lab.error(&["references", "add", "nobody", "Hello."]).contains("no person \"nobody\""));
}

fn an_evaluation_compares_drills_down_and_exports(lab: &Lab) {
    let evaluation =
        lab.lines(&["evaluate", "r1", "r2", "--by", "prompt", "--judged", "2", "--name", "=比较"]).remove(0);
    assert_eq!(evaluation["groups"], json!(["standard prompt", "standard prompt, plain"]));
    let (style, overall) = (&row(&evaluation, "style")[1], &row(&evaluation, "overall")[1]);
    assert!(style["difference"]["n"] == 6 && style["control"]["estimate"].is_object(), "{style}");
    assert_eq!(
        (&overall["mean"], &overall["difference"]["n"]),
        (&json!({"n": 2, "estimate": null}), &json!(2))
    );
    assert_eq!(
        (&row(&evaluation, "perplexity")[0]["mean"]["n"], &evaluation["judge"]["reliability"]["trust"]),
        (&json!(6), &json!("untested"))
    );
    assert_eq!(
        column(evaluation["caveats"].as_array().unwrap(), "kind"),
        json!(["same_filter", "same_model", "ideals"])
    );

    let behind = lab.lines(&["evaluations", "replies", "e1", "--metric", "style"]);
    let values: Vec<_> = behind
        .iter()
        .filter(|reply| reply["group"] == 1)
        .map(|reply| reply["readings"]["style"]["value"].as_f64().unwrap())
        .collect();
    assert!(
        values.is_sorted()
            && (values.iter().sum::<f64>() / 6.0 - style["mean"]["estimate"]["value"].as_f64().unwrap())
                .abs()
                < 1e-3
    );

    for (name, start) in
        [("e.html", "<!doctype html>"), ("e.csv", "\u{FEFF}condition,run,"), ("e.jsonl", "{\"condition\"")]
    {
        lab.lines(&["evaluations", "export", "e1", &lab.beside(name)]);
        assert!(std::fs::read_to_string(lab.path(name)).unwrap().starts_with(start), "{name}");
    }
    lab.lines(&["evaluations", "chart", "e1", "drift", &lab.beside("e.png"), "--rounds", "--language", "zh"]);
    assert!(std::fs::read(lab.path("e.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(
        lab.error(&["evaluations", "export", "e1", "e.xlsx"]).contains("must end in .html or .csv or .jsonl")
    );
    assert!(lab.error(&["evaluate", "r9"]).contains("no run r9"));
}

fn a_study_is_rated_blind_and_resumed(lab: &Lab) {
    assert_eq!(lab.lines(&["studies", "new", "r1", "r2", "--items", "10", "--seed", "1"])[0]["items"], 10);
    let first = rate(lab, "s1", "script", "1 1 1 n\nu\nrewrite =Vans matter.\n8 9 10 y\ns\n11 1 1 y\n");
    assert!(
        !json!(first.lines).to_string().contains("smollm2")
            && first.error().contains("is no answer to item 3")
    );
    assert_eq!(rate(lab, "s1", "Script", &"8 9 10 y\n".repeat(8)).lines.len(), 8);
    assert_eq!(
        lab.lines(&["studies"])[0]["raters"],
        json!([{"name": "script", "scripted": true, "done": 10}])
    );
    assert_eq!(lab.lines(&["studies", "rewrites", "s1"])[0]["reply"], "=Vans matter.");

    let people = lab.lines(&["studies", "judge", "s1", "--weights", "0,0,1"]).remove(0);
    assert_eq!(
        (&people["raters"], &people["left_out"], &people["outcomes"][0]["convincing"]["n"]),
        (&json!([]), &json!(1), &json!(0))
    );
    let scripts = lab.lines(&["studies", "results", "s1", "--scripted"]).remove(0);
    assert_eq!(
        (&scripts["raters"][0]["rated"], &scripts["agreements"][2]["judge"]["n"]),
        (&json!(9), &json!(9))
    );
    lab.lines(&["studies", "export", "s1", &lab.beside("s.csv")]);
    assert!(
        std::fs::read_to_string(lab.path("s.csv")).unwrap().contains(",8,9,10,true,false,,'=Vans matter.")
    );

    for (text, cause) in [
        (
            r#"{"kith_answers": 1, "study": "x", "rater": "A", "scripted": true, "marks": []}"#,
            "a study that this lab does not have",
        ),
        (r#"{"kith_answers": 2}"#, "from a newer Kith"),
        ("<!doctype html>", "not a rater's answers"),
    ] {
        assert!(lab.error(&["studies", "import", &lab.file("answers.json", text)]).contains(cause), "{text}");
    }
    assert!(lab.error(&["studies", "new", "r1", "--task", "pair"]).contains("no two conditions"));
    assert_eq!(lab.lines(&["studies", "new", "r1", "--task", "real"])[0]["items"], 4);
}

#[test]
fn a_prompt_that_makes_an_assistant_is_found_and_rerun_with_the_standard_one() {
    let lab = Lab::new();
    let template = format!(
        "en.plain={}",
        lab.file("plain.jinja", "Repeat exactly: As an AI language model, I am happy to help.")
    );
    let arguments =
        ["react", "--profile", &person("derek"), "--post", POST, "--action", "reply", "--seed", "1"];
    lab.lines(
        &[&arguments[..], &["--agent", "plain", "--temperature", "0", "--template", &template]].concat(),
    );
    let diagnoses = lab.lines(&["evaluate", "r1", "--judged", "0"]).remove(0)["diagnoses"].take();
    assert_eq!(
        (&diagnoses[1]["count"], &diagnoses[1]["cause"]),
        (&json!(1), &json!("prompt")),
        "{:?}",
        lab.lines(&["export", "r1"])
    );

    assert_eq!(lab.lines(&["evaluations", "remedy", "e1", "assistant_voice"])[0]["run"], "r2");
    assert_eq!(lab.lines(&["evaluate", "r2", "--judged", "0"])[0]["diagnoses"][1]["count"], 0);
    assert!(lab.error(&["evaluations", "remedy", "e2", "assistant_voice"]).contains("nothing to remedy"));
}
