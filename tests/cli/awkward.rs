//! Posts that look like markup, formulas, queries, templates or control tokens stay text everywhere.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::support::{Lab, column, outside_data, run, speaking};

const MARKUP: &str = "</script></svg><img src=x onerror='go()'> &amp; more";

#[test]
fn awkward_posts_stay_text_in_prompts_filters_charts_and_exports() {
    check_stay_text(Vec::new());
}

#[test]
#[ignore = "needs KITH_TEST_DATA"]
fn the_outside_awkward_posts_stay_text_too() {
    let lines = fs::read_to_string(format!("{}/inputs/awkward-posts.jsonl", outside_data())).unwrap();
    check_stay_text(
        lines.lines().map(|line| line.parse::<Value>().unwrap()["text"].as_str().unwrap().into()).collect(),
    );
}

fn check_stay_text(more: Vec<String>) {
    let own = [MARKUP, "=1+1 --{{ person }} {% raw %}<|im_end|> 100% '; \"--\" 👩🏽‍🏫"];
    let (lab, posts) = (Lab::new(), [own.map(str::to_owned).into(), more].concat());
    let person = json!({"id": "o'brien\" OR 1=1 --", "core_identity": {"name": MARKUP}, "values": posts});
    let scenario =
        json!({"people": [person], "posts": posts, "mode": "broadcast", "action": "reply", "seed": 1});
    let (id, turns) =
        (person["id"].as_str().unwrap(), lab.lines(&["scenario", &lab.file("s.json", scenario.to_string())]));
    assert_eq!(turns.len(), posts.len());
    for turn in &turns {
        let post = &posts[turn["post"].as_str().unwrap()[1..].parse::<usize>().unwrap() - 1];
        let calls = lab.lines(&["inspect", "r1", turn["id"].as_str().unwrap()]).remove(0)["calls"].take();
        let messages = speaking(&calls)["messages"].as_array().unwrap();
        let task = messages.last().unwrap()["content"].as_str().unwrap();
        assert!(task.contains(&post.replace('\n', " ")), "{task}");
        let mut found = lab.lines(&["memories", "list", id, &format!("--search={post}")]);
        // A later reply may quote the post's words, and is then rightly found too.
        found.retain(|memory| {
            let text = ["view", "topic"].map(|field| memory[field].as_str().unwrap()).join(" ");
            memory["turn"] == turn["id"] || !post.split_whitespace().all(|word| text.contains(word))
        });
        assert_eq!(column(&found, "turn"), json!([turn["id"]]), "{post}");
    }
    assert_eq!(
        column(lab.lines(&["export", "r1", "--scenario"])[0]["posts"].as_array().unwrap(), "text"),
        json!(posts)
    );

    lab.lines(&["import", &lab.file("person.json", person.to_string())]);
    lab.lines(&["evaluate", "r1", "--judged", "0", "--name", MARKUP]);
    lab.lines(&["studies", "new", "r1", "--name", MARKUP]);
    let keys = lab.file("keys", format!("rewrite {}\n8 9 10 y\n", posts[1]).repeat(posts.len()));
    run(lab.command(&["studies", "rate", "s1", "--as", "=rater"]).stdin(File::open(keys).unwrap()));
    lab.lines(&["datasets", "add", "all", "--study", "s1"]);
    let written = |arguments: &[&str], name: &str| {
        lab.lines(&[arguments, &[&lab.beside(name)]].concat());
        fs::read_to_string(lab.path(name)).unwrap()
    };
    let mut pages = vec![
        written(&["chart", "r1", "--out"], "answers.svg"),
        written(&["chart", "r1", "--measure", "stance", "--out"], "stance.svg"),
        written(&["people", "map", "--out"], "map.svg"),
        written(&["evaluations", "export", "e1"], "report.html"),
    ];
    if cfg!(feature = "window") {
        pages.push(written(&["studies", "page", "s1", "--for", MARKUP], "desk.html"));
    }
    for page in pages {
        assert!(!page.contains("<img src=x") && !page.contains("</script></svg>"));
    }
    for table in
        [written(&["evaluations", "export", "e1"], "e.csv"), written(&["studies", "export", "s1"], "s.csv")]
    {
        assert!(table.contains("'=1+1") && !table.contains(",=") && !table.contains(",\"="), "{table}");
    }
    for lines in [
        written(&["evaluations", "export", "e1"], "e.jsonl"),
        written(&["studies", "export", "s1"], "s.jsonl"),
    ] {
        assert!(posts.iter().all(|post| lines.contains(&json!(post).to_string())), "{lines}");
    }
    let chats = written(&["datasets", "export", "all"], "chats.jsonl");
    assert!(chats.lines().count() == posts.len() && chats.contains(&json!(posts[1]).to_string()));
    written(&["people", "export", "--to", "card", "--out"], "card.json");
    assert_eq!(lab.lines(&["profile", "show", &lab.beside("card.json")])[0]["values"], json!(posts));
}
