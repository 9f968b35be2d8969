use serde_json::{Value, json};

use crate::support::{Lab, MODEL, run};

fn having(models: &[Value], role: &str) -> Vec<Value> {
    models.iter().filter(|model| model[role] == true).map(|model| model["name"].clone()).collect()
}

#[test]
fn the_catalogue_recommends_its_default_for_chinese_and_the_judge_may_differ_from_the_actor() {
    let mut lab = Lab::new();
    lab.model.clear();
    let models = lab.lines(&["models"]);
    assert_eq!(
        (having(&models, "actor"), having(&models, "judge")),
        (vec![json!("smollm3-3b")], vec![json!("smollm3-3b")])
    );
    let chinese = models
        .iter()
        .find(|model| model["recommended_for"].as_array().unwrap().contains(&json!("zh")))
        .unwrap();
    assert!(chinese["name"] == "smollm3-3b" && chinese["license"] == "Apache-2.0");

    lab.lines(&["models", "use", MODEL]);
    lab.lines(&["models", "use", "qwen3-8b", "--as", "judge"]);
    let models = lab.lines(&["models"]);
    assert_eq!(
        (having(&models, "actor"), having(&models, "judge")),
        (vec![json!(MODEL)], vec![json!("qwen3-8b")])
    );
}

#[test]
fn an_added_model_is_listed_until_it_is_removed() {
    let mut lab = Lab::new();
    lab.model.clear();
    lab.lines(&["models", "add", "someone/their-model", "--name", "theirs"]);
    assert!(lab.error(&["models", "add", "someone/other", "--name", "theirs"]).contains("already"));
    assert_eq!(having(&lab.lines(&["models", "use", "theirs"]), "actor"), ["theirs"]);
    let models = lab.lines(&["models", "remove", "theirs"]);
    assert!(models.iter().all(|model| model["name"] != "theirs"));
    assert_eq!(having(&models, "actor"), ["smollm3-3b"]);
}

#[test]
fn removing_a_model_outside_the_catalogue_leaves_its_download_alone() {
    let mut lab = Lab::new();
    lab.model.clear();
    let download = lab.path("hub/models--someone--theirs");
    std::fs::create_dir_all(&download).unwrap();
    let remove =
        || run(lab.command(&["models", "remove", "someone/theirs"]).env("HF_HUB_CACHE", lab.path("hub")));
    lab.lines(&["models", "use", "someone/theirs"]);
    assert_eq!(having(&remove().lines, "actor"), ["smollm3-3b"]);
    assert!(remove().error().contains("has no model") && download.exists());
}

#[test]
fn a_downloaded_model_is_measured_offline() {
    let lab = Lab::new();
    assert!(having(&lab.lines(&["models", "download", MODEL]), "ready").contains(&json!(MODEL)));
    let speeds = run(lab.command(&["bench"]).env("HF_HUB_OFFLINE", "1")).lines.remove(0);
    assert!(
        ["prefill", "decode_1", "decode_8"].iter().all(|figure| speeds[figure].as_f64().unwrap() > 0.0),
        "{speeds}"
    );

    let perplexity = |text: &str| {
        let line = lab
            .lines(&["perplexity", "--text", &lab.file("text.txt", text), "--context", "16", "--chunks", "1"])
            .remove(0);
        assert_eq!(line["tokens"], 7);
        line["perplexity"].as_f64().unwrap()
    };
    let prose = perplexity(
        "The days of the week are Monday, Tuesday, Wednesday, Thursday, Friday, Saturday and Sunday.",
    );
    assert!(
        prose < 3.0
            && perplexity(
                "Week blue the of ran, fork under Monday green sing if wall to very cheese by is left"
            ) > 100.0
    );
}
