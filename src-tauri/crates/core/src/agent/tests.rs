use serde_json::json;

use super::*;
use crate::{
    ids::{RunId, TurnId},
    memory::{Candidate, MemoryKind},
    run::Plan,
    testing::{Script, plan},
    turn::{Flag, Stance},
};

fn react(script: &Script, plan: &Plan) -> TurnRecord {
    script.play(plan, &[], 1).unwrap().remove(0)
}

fn saying(answers: &[&'static str]) -> Script {
    Script { answers: answers.to_vec().into(), ..Script::default() }
}

fn full_plan(post: &str) -> Plan {
    let mut plan = Plan { post: post.into(), ..plan(&[("Ann", "likes trams"), ("Bo", "hates trams")], 3) };
    plan.people[0].profile = serde_json::from_value(json!({
        "core_identity": {"name": "Ann", "age": 40, "occupation": "baker", "region": "Leeds", "interests": ["chess"]},
        "values": ["Tea beats coffee", "likes trams"],
        "behavior_traits": {
            "formality": "casual", "humor": "high", "argument_style": "sarcastic", "length": "short", "emoji": "often",
            "conflict_principle": "Asks who pays.", "slang": ["daft"],
        },
        "example_replies": [{"post": "Coffee is best.", "reply": "Daft. Put the kettle on."}, {"reply": "Lovely."}],
        "memory": {"short_term": ["I burnt the bread."], "long_term": ["My aunt drove a tram.", "I lost at chess."]},
    }))
    .unwrap();
    plan
}

#[test]
fn a_model_that_says_yes_to_everything_still_gives_opposed_stances() {
    let people = [("Ann", "likes trams"), ("Bo", "hates trams"), ("Cy", "collects stamps")];
    let records = Script::default().play(&plan(&people, 1), &[], 3).unwrap();
    let stances: Vec<_> = records.iter().map(|record| record.turn.stance).collect();
    assert_eq!(stances, [Stance::Agree, Stance::Disagree, Stance::Neutral]);
}

#[test]
fn a_faulty_reply_is_written_again_and_the_draft_starts_over() {
    let script = saying(&["Hm.", "As an AI, no.", "Ann: \"Bring them on.\""]);
    let record = react(&script, &plan(&[("Ann", "likes trams")], 1));
    assert_eq!((record.turn.thought.as_str(), record.turn.reply.as_deref()), ("Hm.", Some("Bring them on.")));
    assert_eq!(record.turn.flags, []);
    let drafts = script.drafts.lock().unwrap();
    let shown: Vec<_> =
        drafts.iter().filter(|draft| draft.step == Step::Speak).map(|draft| draft.reply.as_str()).collect();
    assert_eq!(
        shown,
        ["", "As", "As an", "As an AI,", "As an AI, no.", "", "Bring", "Bring them", "Bring them on."]
    );
}

#[test]
fn a_reply_that_stays_faulty_is_kept_and_flagged() {
    let script = saying(&["Hm.", "", "I disagree, as an AI.", "I disagree.", "Never asked for."]);
    let turn = react(&script, &plan(&[("Ann", "likes trams")], 1)).turn;
    assert_eq!((turn.reply.as_deref(), turn.flags), (Some("I disagree."), vec![Flag::WrongStance]));
    let turn = react(&saying(&["", "", " ", ""]), &plan(&[("Ann", "likes trams")], 1)).turn;
    assert_eq!((turn.reply.as_deref(), turn.flags), (Some(""), vec![Flag::Empty]));
}

#[test]
fn recall_takes_what_bears_on_the_post_and_exchanges_push_out_older_thoughts() {
    let memory = |text: &str, run| Candidate {
        text: text.into(),
        origin: Some((RunId(run), TurnId(1))),
        similarity: 0.8,
        age: 0,
    };
    let script = Script { memories: vec![memory("I argued before.", 9)], ..Script::default() };
    let records = script.play(&full_plan("More trams now."), &[], 2).unwrap();
    let texts: Vec<_> = records[0].turn.recalled.iter().map(|memory| memory.text.as_str()).collect();
    assert_eq!(texts, ["I burnt the bread.", "My aunt drove a tram.", "I argued before."]);
    let recent = records[4].turn.recalled.iter().filter(|memory| memory.kind == MemoryKind::ShortTerm);
    assert!(recent.map(|memory| memory.turn).eq([Some(TurnId(1)), Some(TurnId(3))]));

    let script = Script { memories: vec![memory("In mind already.", 1)], ..Script::default() };
    let later = script.play(&full_plan("More trams now."), &[], 2).unwrap().remove(2).turn;
    assert!(later.recalled.iter().all(|memory| memory.text != "In mind already."));
}

#[test]
fn a_reply_recalled_from_another_thread_is_not_said_again() {
    for (post, old) in [
        ("More trams now.", "Lay the tracks down this very year."),
        ("多修有轨电车（tram）。", "今年就把轨道铺起来吧。"),
    ] {
        let plan = Plan { post: post.into(), ..plan(&[("Ann", "likes trams")], 1) };
        let text = react(&saying(&["Hm.", old]), &plan).memory.unwrap().text;
        let memories = vec![Candidate { text, origin: Some((RunId(9), TurnId(1))), similarity: 0.8, age: 0 }];
        let turn = react(&Script { memories, ..saying(&["Hm.", old, "Yes."]) }, &plan).turn;
        assert_eq!(turn.reply.as_deref(), Some("Yes."));
    }
}

#[test]
fn any_post_and_profile_are_cut_to_fit_the_context() {
    let mut plan = full_plan(&"Trams, trams. ".repeat(5000));
    plan.people[0].profile.values = vec![crate::profile::Value::Plain("likes ".repeat(900)); 50];
    for context in [600, 1000, 2000, 8192] {
        assert_eq!(Script { context, ..Script::default() }.play(&plan, &[], 2).unwrap().len(), 6);
    }
    assert!(matches!(
        Script { context: 200, ..Script::default() }.play(&plan, &[], 2),
        Err(TurnError::NoRoom(200))
    ));
}

#[test]
fn prompts_read_well_in_both_languages_and_keep_a_post_as_text() {
    for (name, post) in
        [("english", "More trams {{ post }}\n\nnow."), ("chinese", "城里该多修有轨电车（tram）。")]
    {
        let records = Script::default().play(&full_plan(post), &[], 2).unwrap();
        let mut text = String::new();
        let mut before: &[crate::model::Message] = &[];
        for call in records[0].calls.iter().chain(&records[2].calls) {
            let shared = call.messages.iter().zip(before).take_while(|(a, b)| a == b).count();
            text += &format!("=== {:?}, after {shared} messages of the call before\n", call.step);
            text.extend(
                call.messages[shared..]
                    .iter()
                    .map(|message| format!("[{:?}] {}\n", message.role, message.content)),
            );
            before = &call.messages;
        }
        text.extend(
            [0, 2].map(|turn| format!("=== Memory\n{}\n", records[turn].memory.as_ref().unwrap().text)),
        );
        insta::assert_snapshot!(name, text);
    }
}
