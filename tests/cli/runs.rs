use serde_json::{Value, json};

use crate::{
    stand_in::scripted_lab,
    support::{Lab, POST, column, person, run, speaking},
};

#[test]
fn people_answer_each_other_and_export_repeats_what_run_printed() {
    let lab = Lab::new();
    let turns = run(&mut lab.argument(2, 1)).lines;
    assert_eq!(column(&turns, "author"), json!(["Ines", "Derek", "Ines", "Derek"]));
    assert_eq!(column(&turns, "round"), json!([1, 1, 2, 2]));
    assert_eq!(column(&turns, "parent"), json!([null, null, "t2", "t1"]));
    for turn in &turns {
        assert!(["thought", "reply"].iter().all(|field| turn[field].as_str().unwrap().len() > 3), "{turn}");
        assert!((0.0..=1.0).contains(&turn["p_agree"].as_f64().unwrap()));
        assert!(["agree", "disagree", "neutral"].contains(&turn["stance"].as_str().unwrap()));
        assert_eq!((turn["mood"].as_object().unwrap().len(), &turn["simulated"]), (6, &json!(true)));
    }
    assert_eq!(lab.lines(&["export", "r1"]), turns);
    assert_eq!(lab.lines(&["resume", "r1"]), [] as [Value; 0]);

    let calls = lab.lines(&["inspect", "r1", "t3"]).remove(0)["calls"].take();
    let prompt = speaking(&calls)["rendered"].as_str().unwrap();
    let answered = turns[1]["reply"].as_str().unwrap().lines().next().unwrap();
    assert!(prompt.contains(POST) && prompt.contains(answered), "{prompt}");
}

#[test]
fn another_seed_gives_another_thread() {
    let [a, b] = [5, 6].map(|seed| column(&run(&mut Lab::new().argument(1, seed)).lines, "reply"));
    assert_ne!(a, b);
}

#[test]
fn a_later_process_recalls_an_earlier_thread_unless_it_starts_clean() {
    let (lab, derek) = (scripted_lab(), person("derek"));
    let recalled_runs = |post: &str, memory: &str| {
        let turn = lab
            .lines(&["react", "--profile", &derek, "--post", post, "--action", "reply", "--memory", memory])
            .remove(0);
        let runs = turn["recalled"].as_array().unwrap().iter().filter_map(|memory| memory["run"].as_str());
        runs.map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(recalled_runs("Pineapple belongs on pizza.", "carry"), [""; 0]);
    assert_eq!(recalled_runs("Is fruit on a pizza ever right?", "clean"), [""; 0]);
    assert_eq!(recalled_runs("Is fruit on a pizza ever right?", "carry"), ["r1"]);
}

#[test]
fn a_name_alone_is_a_person_and_a_like_has_no_reply() {
    let lab = scripted_lab();
    let file = lab.file("noor.json", r#"{"profile": {"core_identity": {"name": "Noor"}, "shoe": 38}}"#);
    let shown = lab.lines(&["profile", "show", &file]).remove(0);
    assert_eq!((&shown["core_identity"]["name"], &shown["shoe"]), (&json!("Noor"), &json!(38)));
    let turns = lab.lines(&["react", "--profile", &file, "--post", POST, "--action", "like"]);
    assert_eq!((column(&turns, "action"), column(&turns, "reply")), (json!(["like"]), json!([null])));
}

#[test]
fn a_chinese_post_is_warned_about_and_still_played_in_chinese_prompts() {
    let lab = Lab::new();
    let printed = run(&mut lab.command(&[
        "react",
        "--profile",
        &person("tang-xiaoman"),
        "--post",
        "市中心应该禁止私家车。",
    ]));
    assert!(
        printed.notes.contains("which smollm2-135m cannot write")
            && printed.notes.contains("--model smollm3-3b"),
        "{}",
        printed.notes
    );
    assert_eq!(column(&printed.lines, "author"), json!(["唐小满"]));
    let calls = lab.lines(&["inspect", "r1", "t1"]).remove(0)["calls"].to_string();
    assert!(calls.contains("帖子") && calls.contains("城市该少些汽车"), "{calls}");
}

#[test]
fn a_german_post_is_read_by_the_multilingual_inference_model() {
    let lab = Lab::new();
    let post = "Autos gehören in die Innenstadt, sonst sterben die Geschäfte.";
    let printed =
        run(&mut lab.command(&["react", "--profile", &person("ines"), "--post", post, "--action", "like"]));
    assert!(printed.notes.contains("neither English nor Chinese"), "{}", printed.notes);
    let purposes = lab.lines(&["runs"]).remove(0)["models"].to_string();
    assert!(
        purposes.contains("multilingual_inference") && !purposes.contains("english_inference"),
        "{purposes}"
    );
}
