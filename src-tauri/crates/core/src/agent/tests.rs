use serde_json::json;

use super::{memory::Candidate, *};
use crate::{
    base::{
        ids::{PersonId, PostId, RunId, TurnId},
        language::Language,
    },
    persona::{memory::MemoryContent, stance::Stance},
    prompt::PromptError,
    record::{
        knowledge::Passage,
        memory::MemoryKind,
        post::{Post, PostKind},
        run::{Plan, Variant},
        templates::Templates,
        turn::{Action, Cue, Flag, Intent, Step},
    },
    testing::{Script, board, plan, post},
};

fn react(script: &Script, plan: &Plan) -> TurnRecord {
    script.play(plan, &[], 1).unwrap().remove(0)
}

fn saying(answers: &[&'static str]) -> Script {
    Script::saying(answers)
}

fn continuing() -> Script {
    let mut script = Script::default();
    script.tuning.transcript = true;
    script
}

fn ann() -> Plan {
    plan(&[("Ann", "likes trams")], 1)
}

/// The end of the prompt for the turn's last reply.
fn task(record: &TurnRecord) -> &str {
    &record.calls.iter().rfind(|call| call.step == Step::Speak).unwrap().messages.last().unwrap().content
}

fn memory(view: &str, topic: &str, run: u32) -> Candidate {
    let content = MemoryContent { topic: topic.into(), view: view.into(), stance: None };
    Candidate {
        origin: Some((RunId(run), TurnId(1))),
        content,
        similarity: 0.84,
        importance: 1.0,
        pinned: false,
        age: 0,
    }
}

fn full_plan(text: &str) -> Plan {
    let mut plan =
        Plan { posts: vec![post(1, text)], ..plan(&[("Ann", "likes trams"), ("Bo", "hates trams")], 3) };
    plan.people[0].profile = serde_json::from_value(json!({
        "core_identity": {"name": "Ann", "age": 40, "occupation": "baker", "region": "Leeds", "interests": ["chess"]},
        "values": ["Tea beats coffee", "likes trams"],
        "behavior_traits": {
            "formality": "casual", "humor": "high", "argument_style": "sarcastic", "length": "short", "emoji": "often", "hashtags": "often",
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
    assert_eq!(stances[..2], [Stance::Agree, Stance::Disagree]);
    assert!(records[2].turn.p_agree.lean().abs() < 0.1 && records[2].turn.value.is_none());
}

#[test]
fn a_faulty_reply_is_written_again_and_the_draft_starts_over() {
    let script = saying(&["Hm.", "As an AI, no.", "Ann: \"Bring them on.\""]);
    let record = react(&script, &ann());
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
    let script = saying(&["Hm.", "", "I disagree, as an AI.", "I disagree.", "", "Never asked for."]);
    let turn = react(&script, &ann()).turn;
    assert_eq!((turn.reply.as_deref(), turn.flags), (Some("I disagree."), vec![Flag::WrongStance]));
    let turn = react(&saying(&["Hm.", "", " ", "Ann:", ""]), &ann()).turn;
    assert_eq!((turn.reply.as_deref(), turn.flags), (Some(""), vec![Flag::Empty]));
}

#[test]
fn inference_catches_a_thought_or_reply_on_the_wrong_side_in_other_words() {
    let turn = react(
        &saying(&["Everyone hates trams.", "They are quiet.", "Dad hates trams too.", "Lay them."]),
        &ann(),
    )
    .turn;
    assert_eq!(
        (turn.thought.as_str(), turn.reply.as_deref(), turn.flags.len()),
        ("They are quiet.", Some("Lay them."), 0)
    );
    let stubborn = saying(&["Hm.", "A hates trams.", "B hates trams.", "C hates trams.", "D hates trams."]);
    assert_eq!(react(&stubborn, &ann()).turn.flags, [Flag::WrongStance]);
}

#[test]
fn recall_takes_what_bears_on_the_message_once_and_a_persons_own_words_when_answered() {
    let memories = vec![memory("I argued before.", "Other.", 9), memory("Said here.", "More trams now.", 1)];
    let records =
        Script { memories, ..Script::default() }.play(&full_plan("More trams now."), &[], 2).unwrap();
    let texts =
        |at: usize| records[at].turn.recalled.iter().map(|memory| memory.text.as_str()).collect::<Vec<_>>();
    assert_eq!(texts(0), ["I argued before.", "My aunt drove a tram."]);
    assert_eq!(texts(2), ["I lost at chess.", "I burnt the bread."]);
    let own = &records[4].turn.recalled[0];
    assert_eq!(
        (own.kind, own.turn, records[4].turn.cue),
        (MemoryKind::ShortTerm, Some(TurnId(1)), Cue::Answer)
    );
}

#[test]
fn an_exchange_is_remembered_as_topic_view_and_sentiment_with_the_models_importance() {
    let mut rude = ann();
    rude.people[0].profile.behavior_traits.conflict_principle = Some("Insults them.".into());
    let (content, impression) = react(&saying(&["Hm.", "Only an idiot would not."]), &rude).memory.unwrap();
    assert_eq!(
        content,
        MemoryContent {
            topic: "More trams now.".into(),
            view: "Only an idiot would not.".into(),
            stance: Some(Stance::Agree)
        }
    );
    assert!(impression.sentiment < -0.9 && impression.importance == 0.97, "{impression:?}");
    assert!(react(&Script::default(), &Plan { action: Some(Action::Ignore), ..ann() }).memory.is_none());
}

#[test]
fn a_reply_recalled_from_another_thread_is_not_said_again() {
    for old in ["Lay the tracks down this very year.", "今年就把轨道铺起来吧。"] {
        let turn = react(
            &Script { memories: vec![memory(old, "Other.", 9)], ..saying(&["Hm.", old, "Yes."]) },
            &ann(),
        )
        .turn;
        assert_eq!(turn.reply.as_deref(), Some("Yes."));
    }
}

#[test]
fn a_reply_that_leaves_out_its_story_is_begun_with_it() {
    let script = saying(&["Hm.", "Dad likes trams.", "My aunt drove one, and likes trams."]);
    let turn = react(&script, &Plan { rounds: 1, ..full_plan("More trams now.") }).turn;
    assert_eq!(turn.reply.as_deref(), Some("My aunt drove one, and likes trams."));
    let requests = script.requests.lock().unwrap();
    assert_eq!([&requests[1].opening, &requests[2].opening], ["", "My aunt drove"]);
}

#[test]
fn a_turn_shows_the_passages_that_it_read_and_no_others() {
    let passage =
        |text: &str, relevance| Passage { file: "a.md".into(), page: None, text: text.into(), relevance };
    let passages = vec![passage("Trams carry 200.", 0.7), passage("Buses carry 70.", 0.4)];
    let record = react(&Script { passages, ..Script::default() }, &ann());
    assert_eq!(record.turn.passages, [passage("Trams carry 200.", 0.85)]);
    assert!(task(&record).contains("Trams carry 200.") && !task(&record).contains("Buses"));
}

#[test]
fn provocation_calls_up_the_conflict_principle_and_anger_shows_in_the_prompt() {
    let mut plan = Plan { rounds: 1, ..full_plan("More trams now.") };
    plan.people[0].profile.values = plan.people[1].profile.values.clone();
    let calm = react(&Script::default(), &plan);
    assert!(!task(&calm).contains("Asks who pays.") && !task(&calm).contains("You feel"));
    plan.posts[0] = Post { kind: PostKind::User, ..post(1, "Ann, you idiot, more trams now.") };
    let provoked = react(&Script::default(), &plan);
    assert!(
        task(&provoked).contains("Asks who pays.") && task(&provoked).contains("You feel irritated."),
        "{}",
        task(&provoked)
    );
}

#[test]
fn a_person_writes_in_the_posts_language_unless_their_profile_names_one() {
    let mut plan = ann();
    assert!(task(&react(&Script::default(), &plan)).ends_with("own voice?"));
    plan.people[0].profile.core_identity.language = Some("zh-CN".into());
    assert!(task(&react(&Script::default(), &plan)).ends_with("你怎么回复？"));
}

#[test]
fn an_edited_template_words_the_prompt_also_for_a_model_that_prefers_a_transcript() {
    let templates = Templates(
        [(Language::En, [("speak".into(), "{{ text }} Rhyme, {{ person.name }}!".into())].into())].into(),
    );
    assert_eq!(task(&react(&continuing(), &Plan { templates, ..ann() })), "More trams now. Rhyme, Ann!");
}

#[test]
fn a_reply_continues_the_transcript_unless_an_adapter_writes_it() {
    let mut plan = ann();
    assert!(task(&react(&continuing(), &plan)).ends_with("]\nAnn:"));
    plan.people[0].profile.adapter = Some("ann".into());
    assert!(task(&react(&continuing(), &plan)).ends_with("own voice?"));
}

#[test]
fn no_opening_is_forced_and_no_insult_is_kept_from_a_model_that_ignores_bans() {
    let script = saying(&["Only an idiot walks.", "They are quiet.", "You moron. Dad likes trams."]);
    let turn = react(&script, &ann()).turn;
    assert_eq!((turn.thought.as_str(), turn.reply.as_deref()), ("They are quiet.", Some("Dad likes trams.")));
    let requests = script.requests.lock().unwrap();
    assert!(
        requests.iter().all(|request| request.opening.is_empty() && request.banned.contains(&"moron".into()))
    );
}

#[test]
fn a_large_model_reads_and_writes_more_than_a_small_one() {
    let plan = Plan { posts: vec![post(1, &format!("{}The end.", "More trams. ".repeat(300)))], ..ann() };
    let lengths = |script: Script| {
        let is_whole = task(&react(&script, &plan)).contains("The end.");
        (is_whole, script.requests.lock().unwrap().last().unwrap().max_tokens)
    };
    assert_eq!(lengths(Script::default()), (false, 80));
    assert_eq!(lengths(Script { tuning: Default::default(), ..Script::default() }), (true, 400));
}

#[test]
fn each_lesser_agent_lacks_what_it_names() {
    let lacks = |agent| {
        let script = Script::default();
        let record = script
            .play(&Plan { agent, rounds: 1, ..full_plan("More trams now.") }, &[], 1)
            .unwrap()
            .remove(0);
        let requests = script.requests.lock().unwrap();
        [
            !task(&record).contains("You agree. Show why"),
            requests[0].messages.len() == 2,
            requests[0].banned.is_empty(),
            record.turn.thought.is_empty(),
        ]
    };
    let variants =
        [Variant::Full, Variant::NoDecision, Variant::NoExamples, Variant::NoCheck, Variant::Plain];
    let expected = [[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [1, 1, 1, 1]];
    assert_eq!(variants.map(|agent| lacks(agent).map(u8::from)), expected);
}

#[test]
fn an_interview_knows_the_persons_side_and_the_earlier_questions() {
    let (plan, script) = (
        plan(&[("Bo", "hates trams")], 1),
        saying(&["Mum hates trams.", "Too loud. Dad hates trams.", "They wake me."]),
    );
    let (history, question) =
        ([react(&script, &plan).turn], Post::new(PostId(0), PostKind::User, "Why?".into()));
    let earlier = [Question { question: "Ready?".into(), answer: "Go on.".into() }];
    let scene = board(&plan, &history).aside(&PersonId::new("Bo"), &question).unwrap();
    assert_eq!(
        script.serve(&plan, async |services| interview(scene, &earlier, services).await).unwrap().text,
        "They wake me."
    );
    let asked = script.requests.lock().unwrap().pop().unwrap().messages.pop().unwrap().content;
    assert!(
        ["More trams now.", "You disagree", "Too loud.", "Go on.", "Why?"]
            .iter()
            .all(|part| asked.contains(part)),
        "{asked}"
    );
}

#[test]
fn any_post_and_profile_are_cut_to_fit_the_context() {
    let mut plan = full_plan(&"Trams, trams. ".repeat(5000));
    plan.people[0].profile.values = vec![crate::persona::profile::Value::Plain("likes ".repeat(900)); 50];
    for context in [600, 1000, 2000, 8192] {
        for script in [Script::default(), continuing()] {
            assert_eq!(Script { context, ..script }.play(&plan, &[], 2).unwrap().len(), 6);
        }
    }
    assert!(matches!(
        Script { context: 120, ..Script::default() }.play(&plan, &[], 2),
        Err(TurnError::Prompt(PromptError::NoRoom(120)))
    ));
}

#[test]
fn prompts_read_well_in_both_languages_and_keep_a_post_as_text() {
    for (name, text) in
        [("english", "More trams {{ post }}\n\nnow."), ("chinese", "城里该多修有轨电车（tram）。")]
    {
        let play =
            |script: Script| Script { takes_sides: true, ..script }.play(&full_plan(text), &[], 2).unwrap();
        let (records, continued) = (play(Script::default()), play(continuing()));
        let transcript = continued[4].calls.iter().find(|call| call.step == Step::Speak);
        let mut text = String::new();
        let mut before: &[crate::llm::Message] = &[];
        let mut calls: Vec<_> = records[0].calls.iter().chain(&records[4].calls).chain(transcript).collect();
        calls.dedup_by_key(|call| &call.messages);
        for call in calls {
            let shared = call.messages.iter().zip(before).take_while(|(a, b)| a == b).count();
            text += &format!("=== {:?}, after {shared} messages of the call before\n", call.step);
            text.extend(
                call.messages[shared..]
                    .iter()
                    .map(|message| format!("[{:?}] {}\n", message.role, message.content)),
            );
            before = &call.messages;
        }
        insta::assert_snapshot!(name, text);
    }
}

#[test]
fn a_known_reply_has_the_prompt_of_a_turn_and_leaves_out_a_missing_thought() {
    let mut plan = full_plan("More trams now.");
    plan.people.truncate(1);
    plan.people[0].profile.behavior_traits = Default::default();
    plan.people[0].profile.adapter = Some("ann".into());
    // A memory of trams would be told as a story.
    plan.people[0].profile.memory.long_term.remove(0);
    let turns = (0..20)
        .map(|seed| (Script::default(), Plan { seed, ..plan.clone() }))
        .map(|(script, plan)| (react(&script, &plan), script));
    let (record, script) =
        turns.into_iter().find(|(record, _)| record.turn.intent == Some(Intent::Support)).unwrap();
    let adapters: Vec<_> =
        script.requests.lock().unwrap().iter().map(|request| request.adapter.clone()).collect();
    assert_eq!((adapters.first(), adapters.last()), (Some(&None), Some(&Some("ann".into()))));
    assert_eq!(record.turn.adapter.as_deref(), Some("ann"));

    let (profile, post) = (&plan.people[0].profile, "More trams now.");
    script.serve(&plan, async |services| {
        let stance = stance_in(post, "Who likes trams? I do.", services.nli).await.unwrap();
        let prompt = async |thought| {
            let known = KnownReply { profile, post, author: None, thread: None, stance, thought };
            rehearse(known, services.embedder, services.sentiment, services.wording).await.unwrap()
        };
        assert_eq!(
            prompt(Some(&record.turn.thought)).await,
            record.calls.iter().rfind(|call| call.step == Step::Speak).unwrap().messages
        );
        let bare = prompt(None).await.pop().unwrap().content;
        assert!(!bare.contains("You think") && bare.contains("You agree. Show why"), "{bare}");
        for (reply, stance) in [
            ("Everyone hates trams.", Stance::Disagree),
            ("You're wrong, who likes trams?", Stance::Disagree),
            ("Ann likes trams.", Stance::Agree),
        ] {
            assert_eq!(stance_in(post, reply, services.nli).await.unwrap(), stance, "{reply}");
        }
    });
}
