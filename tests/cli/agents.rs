//! What agents on the default model make of a post and of an argument. It is one test, so that the model loads once.

use serde_json::{Value, json};

use crate::support::{self, Lab, POST, column, person};

const STRONG: &str = "Where city centres were closed to cars, asthma admissions fell by a fifth and shops gained customers, \
                      because people on foot stay longer. We should do the same.";
const WEAK: &str = "ban cars lol they suck";

#[test]
fn agents_find_the_claim_are_moved_by_a_strong_argument_and_write_chinese() {
    let mut lab = Lab::with_default_inference();
    lab.model.clear();
    let sam = json!([{"core_identity": {"name": "Sam", "age": 38, "occupation": "cook"}}]);
    let argued = |text| {
        let posts = json!([POST, {"text": text, "author": "Robin", "round": 2, "reply_to": "t1"}]);
        json!({"people": sam, "posts": posts, "rounds": 2, "action": "reply", "seed": 1})
    };
    let read = |post| json!({"people": sam, "post": post, "rounds": 1, "action": "ignore"});
    let scenarios = json!([
        argued(STRONG),
        argued(WEAK),
        read("My old dog died this morning."),
        read("Renting or buying: which makes more sense at thirty?"),
        {"people": [person("ma-deshun")], "post": "现在还有必要学外语吗？", "rounds": 1, "action": "reply", "seed": 1},
    ]);
    let mut command = lab.command(&["scenario", &lab.file("scenarios.json", scenarios.to_string())]);
    let printed = support::run(command.env_remove("KITH_THREADS"));
    let turns = printed.lines;
    assert_eq!(
        column(&turns, "sides"),
        json!(["claim", "claim", "claim", "claim", "none", "options", "claim"]),
        "{}",
        printed.notes
    );

    let [strong, weak] = [1, 3].map(|at| turns[at]["persuasion"]["shift"].as_f64().unwrap());
    assert!((0.03..0.15).contains(&strong) && (0.0..strong / 2.0).contains(&weak), "{strong} and {weak}");
    assert_eq!((&turns[4]["stance"], &turns[4]["claim"]), (&json!("neutral"), &Value::Null));
    assert!(turns[5]["claim"].as_str().unwrap().starts_with("Renting"), "{}", turns[5]);
    let reply = turns[6]["reply"].as_str().unwrap();
    assert!(reply.chars().filter(|character| ('一'..='龥').contains(character)).count() >= 4, "{reply}");
    assert_eq!(turns[6]["flags"], json!([]));
}

#[test]
fn the_user_can_give_a_claim_and_correct_it_in_a_branch() {
    let lab = Lab::new();
    let react = ["react", "--profile", &person("ines"), "--post", "Well, well.", "--action", "ignore"];
    let given = lab.lines(&[&react[..], &["--claim", "Cars are a menace."]].concat());
    let corrected = lab.lines(&["fork", "r1", "t1", "--claim", "Cars are a blessing.", "--controls", "0"]);
    let without = lab.lines(&["fork", "r1", "t1", "--no-sides", "--controls", "0"]);
    let turns = [given, corrected, without].concat();
    assert_eq!(column(&turns, "claim"), json!(["Cars are a menace.", "Cars are a blessing.", null]));
    assert_eq!((&turns[2]["sides"], &turns[2]["p_agree_post"]), (&json!("none"), &json!(0.5)));
    assert_eq!(lab.lines(&["export", "r1", "--scenario"])[0]["posts"][0]["claim"], "Cars are a menace.");
    let error = lab.error(&[&react[..], &["--sides", "none", "--claim", "Cars."]].concat());
    assert_eq!(error, "the post has a claim, and so cannot be without sides");
}
