//! What must be gone from every byte of a lab: an erased person, and the account names of a pseudonymised import.

use serde_json::{Value, json};

use crate::{
    stand_in::{plain_lab, scripted_lab},
    support::{Lab, column},
};

/// The account that is erased, and what it wrote.
const QUILL: [&str; 5] = [
    "quill_77",
    "Honestly, I really do believe that the new tram line should never have been built",
    "Scrap it, zut",
    "Cyclists must pay a marmalade tax like everybody else",
    "有轨电车应该免费，这是饺子原则",
];
/// Somebody else's, which opens with the same words as one of those.
const LOOKALIKE: &str = "Honestly, I really do believe that the new tram line is the best thing in town";
const ANSWER: &str = "No, trams should run all night because nurses need them.";

fn forum(lab: &Lab) -> String {
    let rows = [
        ("1", QUILL[0], "", QUILL[1], 9),
        ("2", QUILL[0], "", QUILL[2], 8),
        ("3", QUILL[0], "5", QUILL[3], 0),
        ("4", QUILL[0], "", QUILL[4], 0),
        ("5", "wren_3", "", LOOKALIKE, 7),
        ("6", "moss_21", "1", ANSWER, 0),
        ("7", "moss_21", "2", "It should stay, whatever @Quill_77 and u/nobody_here say.", 0),
        ("8", "moss_21", "5", "I think that the buses must be cheaper first of all.", 0),
        ("9", "wren_3", "3", &format!("> {}\n\nThat would be unfair to children.", QUILL[3]), 0),
        ("10", "wren_3", "", "RT @quill_77: Scrap it, zut", 0),
    ];
    let line = |(id, author, parent, text, likes)| {
        json!({"id": id, "author": author, "parent_id": parent, "text": text, "likes": likes}).to_string()
    };
    lab.file("forum.jsonl", rows.map(line).join("\n"))
}

#[test]
fn a_pseudonymised_import_keeps_no_account_name() {
    let lab = Lab::new();
    let (file, names) = (forum(&lab), ["quill_77", "moss_21", "wren_3", "nobody_here"]);
    let preview = json!(lab.lines(&["import", &file, "--preview"])[0]["texts"]).to_string();
    lab.lines(&["import", &file]);
    assert!(lab.holds(&names).is_empty() && !preview.contains(names[0]));
    let texts = lab.lines(&["collections", "texts", "forum"]);
    let mention = format!("whatever @{} and u/", texts[0]["author"].as_str().unwrap().replace(' ', "-"));
    assert!(texts[6]["text"].as_str().unwrap().contains(&mention), "{}", texts[6]);
}

#[test]
fn an_erased_author_is_in_no_byte_of_the_lab_and_reaches_no_endpoint() {
    let (lab, server) = plain_lab();
    lab.lines(&["import", &forum(&lab), "--keep-names"]);
    lab.lines(&["people", "draft", "--from", "forum", "--top", "3", "--save"]);
    lab.lines(&["people", "set", "moss_21", "core_identity.age", "40"]);
    lab.lines(&["people", "duplicate", "moss_21", "--name", "Twin"]);
    lab.lines(&["people", "remove", "Twin"]);
    let run = ["run", "--people", "quill_77,moss_21,wren_3", "--action", "reply", "--seed", "1"];
    lab.lines(&[&run[..], &["--posts-from", "forum", "--top", "2", "--rounds", "2"]].concat());
    lab.lines(&["say", "r1", "Is that so, @quill_77?", "--reply-to", "t1"]);
    lab.lines(&["fork", "r2", "t6", "--person", "quill_77", "--mood", "angry", "--controls", "0"]);
    lab.lines(&[
        "run",
        "--people",
        "moss_21",
        "--post",
        "Trams are too slow.",
        "--rounds",
        "1",
        "--memory",
        "carry",
        "--action",
        "reply",
    ]);
    lab.lines(&["references", "take", "forum"]);
    lab.lines(&["datasets", "add", "replies", "--collection", "forum"]);
    lab.lines(&["datasets", "add", "replies", "--run", "r1"]);
    lab.lines(&["studies", "new", "r1", "r2", "--task", "score", "--items", "12"]);
    lab.lines(&["evaluate", "r4", "--judged", "0"]);
    let turns = [lab.lines(&["export", "r1"]), lab.lines(&["export", "r2"])].concat();
    let said = turns
        .iter()
        .filter(|turn| turn["person"] == QUILL[0])
        .flat_map(|turn| [&turn["reply"], &turn["thought"]]);
    let gone: Vec<_> = QUILL
        .into_iter()
        .chain(["quill-77", "should never have", "marmalade"])
        .chain(said.filter_map(Value::as_str))
        .collect();
    assert_eq!(lab.holds(&gone), gone);
    let examples = || lab.lines(&["people", "show", "moss_21"])[0]["profile"]["example_replies"].take();
    assert!(examples().to_string().contains(QUILL[1]));

    lab.lines(&["people", "remove", QUILL[0], "--erase"]);
    assert_eq!(lab.holds(&gone), [""; 0]);
    let mut posts: Vec<_> =
        examples().as_array().unwrap().iter().map(|example| example["post"].to_string()).collect();
    posts.sort();
    assert_eq!(posts, [&json!(LOOKALIKE).to_string(), "null", "null"]);
    assert!(examples().to_string().contains(ANSWER));
    let (now, is_other) = (lab.lines(&["export", "r1"]), |turn: &&Value| turn["author"] == "moss_21");
    assert_eq!(column(&now, "person")[0], "erased-1");
    assert!(
        now.iter()
            .filter(is_other)
            .map(|turn| &turn["reply"])
            .eq(turns[..6].iter().filter(is_other).map(|turn| &turn["reply"]))
    );

    let sent = server.requests(|_| true).len();
    lab.lines(&["resume", "r1"]);
    lab.lines(&[
        "run",
        "--people",
        "moss_21,wren_3",
        "--post",
        "Trams are too slow.",
        "--rounds",
        "1",
        "--memory",
        "carry",
    ]);
    lab.lines(&["studies", "judge", "s1"]);
    let requests: String = server.requests(|_| true)[sent..]
        .iter()
        .map(|request| request.body.to_string().to_lowercase())
        .collect();
    assert!(requests.contains("nurses") && !gone.iter().any(|text| requests.contains(&text.to_lowercase())));
    assert!(lab.lines(&["doctor"]).iter().all(|checked| checked["health"] != "failed"));
}

#[test]
fn erasing_spares_typed_posts_and_ordinary_words_and_takes_a_collection_of_their_name() {
    let lab = scripted_lab();
    let rows = "author,id,parent_id,text\nvic_77,https://x.com/vic_77/1,,Buses should be free for all.\nbo,2,https://x.com/vic_77/1,I think that fares must stay.\n";
    lab.lines(&["import", &lab.file("vic_77.csv", rows), "--keep-names"]);
    lab.lines(&["people", "draft", "--from", "vic_77", "--top", "2", "--save"]);
    let post = "The council will ban cars from the city centre. Will it work?";
    let will = json!({"core_identity": {"name": "Will"}, "values": [post]}).to_string();
    lab.lines(&[
        "run",
        "--profiles",
        &lab.file("will.json", will),
        "--people",
        "bo",
        "--post",
        post,
        "--rounds",
        "1",
    ]);

    lab.lines(&["people", "remove", "Will", "vic_77", "--erase"]);
    assert!(lab.holds(&["vic_77", "Buses should"]).is_empty());
    assert_eq!(lab.lines(&["runs"])[0]["post"], post);
    let collection = lab.lines(&["people", "show", "bo"])[0]["profile"]["portrait_of"]["collection"].take();
    assert_eq!(lab.lines(&["collections", "texts", collection.as_str().unwrap()]).len(), 1);
}

#[test]
fn the_claim_of_an_erased_post_goes_with_it() {
    let lab = scripted_lab();
    lab.lines(&["import", &forum(&lab), "--keep-names"]);
    lab.lines(&["people", "draft", "--from", "forum", "--top", "3", "--save"]);
    let claims = ["The tramway is a costly folly.", "Nobody wanted that tramway."];
    let post = json!({"text": QUILL[1], "claim": claims[0], "written_by": {"collection": "forum", "author": QUILL[0]}});
    let scenario =
        json!({"people": ["moss_21", "wren_3"], "posts": [post], "rounds": 2, "action": "reply", "seed": 1});
    lab.lines(&["scenario", &lab.file("trams.json", scenario.to_string())]);
    lab.lines(&["fork", "r1", "t2", "--claim", claims[1], "--controls", "0"]);
    assert_eq!(lab.holds(&claims), claims);

    lab.lines(&["people", "remove", QUILL[0], "--erase"]);
    assert_eq!(lab.holds(&claims), [""; 0]);
    assert_eq!(lab.lines(&["export", "r2"]).len(), 4);
}
