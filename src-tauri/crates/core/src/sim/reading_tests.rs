//! What people make of a post, and of the replies that they read.

use proptest::prelude::*;
use serde_json::json;

use crate::{
    agent::TurnRecord,
    base::ids::{PersonId, PostId, TurnId},
    llm::tuning::{OutlookTuning, TraitTuning, Tuning},
    persona::stance::Stance,
    record::{
        fork::Change,
        framing::Sides,
        post::{Post, PostKind, ReplyTo},
        run::Plan,
        turn::{Persuasion, Step, Turn},
    },
    testing::{Script, plan, post},
};

const PAIR: [(&str, &str); 2] = [("Ann", "likes trams"), ("Bo", "hates trams")];

fn play(script: &Script, plan: &Plan, history: &[Turn]) -> Vec<Turn> {
    script.play(plan, history, 1).unwrap().into_iter().map(|record| record.turn).collect()
}

/// One person, to whom the user writes each of the arguments in turn.
fn argued_with(value: serde_json::Value, arguments: &[&str]) -> Plan {
    let mut plan = plan(&[("Cy", "")], 1 + arguments.len() as u32);
    plan.people[0].profile.values = serde_json::from_value(value).unwrap();
    for (after, text) in (1..).zip(arguments) {
        let reply_to = Some(ReplyTo { turn: TurnId(after), person: PersonId::new("Cy"), post: PostId(1) });
        plan.posts.push(Post { kind: PostKind::User, after, reply_to, ..post(after + 1, text) });
    }
    plan
}

fn moves(plan: &Plan) -> Vec<Persuasion> {
    play(&Script::default(), plan, &[]).iter().filter_map(|turn| turn.persuasion).collect()
}

fn shift(argument: &str) -> f64 {
    moves(&argued_with(json!([]), &[argument]))[0].shift
}

#[test]
fn an_argument_moves_its_reader_its_own_way_and_a_stronger_one_further() {
    let strong = "A study of forty towns found that trade doubles wherever everybody likes trams.";
    assert!(shift("Dad hates trams.") < 0.0 && 0.0 < shift("Dad likes trams."));
    assert!(shift(strong) > 2.0 * shift("Dad likes trams.") && shift(strong) < 0.15, "{}", shift(strong));
    assert_eq!(shift("A study found that stamps are fun."), 0.0);
}

#[test]
fn a_repeated_argument_adds_little_and_a_new_one_more() {
    let found =
        moves(&argued_with(json!([]), &["Dad likes trams.", "Dad likes trams.", "Also, mum likes trams."]));
    assert_eq!(found.iter().map(|argument| argument.novelty).collect::<Vec<_>>(), [1.0, 0.1, 1.0]);
    assert!(found[1].shift < found[0].shift / 5.0 && found[2].shift > found[0].shift / 2.0, "{found:?}");
}

#[test]
fn a_person_who_never_reconsiders_stays_where_they_are() {
    let mut plan = argued_with(json!([]), &["Dad likes trams."]);
    plan.people[0].profile.behavior_traits.tendencies.reconsider = Some(0.0);
    assert_eq!(moves(&plan)[0].shift, 0.0);
}

#[test]
fn only_a_replys_words_reach_its_reader() {
    let (plan, script) = (plan(&PAIR, 2), Script { takes_sides: true, ..Script::default() });
    let whole = play(&script, &plan, &[]);
    let mut history = whole[..2].to_vec();
    (history[1].p_agree_post, history[1].thought) = (history[0].p_agree_post, "A secret.".into());
    assert_eq!(play(&script, &plan, &history)[0], whole[2]);
    history[1].reply = Some("Everybody likes trams.".into());
    let reader = &play(&script, &plan, &history)[0];
    assert_eq!((whole[2].stance, reader.stance), (Stance::Disagree, Stance::Agree));
}

#[test]
fn what_catches_a_readers_eye_does_not_depend_on_what_its_author_thinks() {
    let people = [
        PAIR,
        [("Cy", "likes trams"), ("Di", "hates trams")],
        [("Ed", "likes trams"), ("Flo", "hates trams")],
    ];
    let (plan, script) = (plan(people.as_flattened(), 2), Script { takes_sides: true, ..Script::default() });
    let whole = play(&script, &plan, &[]);
    assert!(whole[..6].iter().all(|turn| turn.reply_side.unwrap() * turn.p_agree_post.lean() > 0.0));
    let mut history = whole[..6].to_vec();
    history.iter_mut().for_each(|turn| turn.p_agree_post = whole[0].p_agree_post);
    assert_eq!(play(&script, &plan, &history), whole[6..]);
}

#[test]
fn an_edited_chat_shows_the_example_replies_to_a_model_that_would_continue_a_transcript() {
    let mut script = Script::default();
    script.tuning.transcript = true;
    let mut plan = plan(&PAIR[..1], 1);
    plan.people[0].profile.example_replies = serde_json::from_value(json!([{"reply": "Daft."}])).unwrap();
    let steps_with_examples = |plan: &Plan| {
        let calls = script.play(plan, &[], 1).unwrap().remove(0).calls.into_iter();
        let shown =
            calls.filter(|call| call.messages.iter().any(|message| message.content.contains("Daft.")));
        let mut steps: Vec<_> = shown.map(|call| call.step).collect();
        steps.dedup();
        steps
    };
    assert_eq!(steps_with_examples(&plan), [Step::Speak]);
    plan.templates = serde_json::from_value(json!({"en": {"speak": "{{ message }} Go on."}})).unwrap();
    assert_eq!(steps_with_examples(&plan), [Step::Decide, Step::Think, Step::Speak]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
    #[test]
    fn no_number_of_arguments_moves_a_person_further_than_their_conviction_allows(
        strength in 0.0..=1.0_f64,
        arguments in prop::collection::vec(prop::sample::select(&["A study: dad likes trams.", "Also, A study likes trams."]), 1..25),
    ) {
        let plan = argued_with(json!([{"text": "hates trams", "strength": strength}]), &arguments);
        let turns = play(&Script::default(), &plan, &[]);
        let (first, last) = (&turns[0], &turns[arguments.len()]);
        let shifts: f64 = turns.iter().filter_map(|turn| turn.persuasion).map(|argument| argument.shift).sum();
        prop_assert!((0.0..=2.5 * (1.0 - strength) + 1e-3).contains(&last.evidence.peers));
        prop_assert!((first.p_agree_post.get() + shifts - last.p_agree_post.get()).abs() < 1e-6);
    }
}

fn perceptions(records: &[TurnRecord]) -> Vec<usize> {
    records
        .iter()
        .map(|record| record.calls.iter().filter(|call| call.step == Step::Perceive).count())
        .collect()
}

#[test]
fn a_post_without_sides_leaves_everybody_neutral() {
    for (text, calls) in [("Lovely weather.", 1), ("https://example.org/watch?v=1", 0)] {
        let records =
            Script::default().play(&Plan { posts: vec![post(1, text)], ..plan(&PAIR, 2) }, &[], 2).unwrap();
        assert_eq!(perceptions(&records), [calls, 0, 0, 0]);
        for TurnRecord { turn, .. } in &records {
            assert_eq!((turn.sides, &turn.claim, turn.stance), (Sides::None, &None, Stance::Neutral));
            assert_eq!((turn.p_agree_post.get(), turn.persuasion), (0.5, None));
        }
    }
}

#[test]
fn people_decide_on_the_claim_behind_a_question_and_a_resumed_run_keeps_it() {
    for (text, written, sides, claim) in [
        ("Do we need trams?", "We need trams.", Sides::Claim, "We need trams."),
        ("Do we need trams?", "Happy to oblige.", Sides::Claim, "Do we need trams?"),
        ("Trams or buses?", "Trams beat buses.", Sides::Options, "Trams beat buses."),
        ("Trams or buses?", "Buses beat trams.", Sides::Options, "Trams"),
    ] {
        let plan = Plan { posts: vec![post(1, text)], ..plan(&PAIR, 1) };
        let records = Script::saying(&[written, written]).play(&plan, &[], 1).unwrap();
        assert_eq!((records[0].turn.sides, records[0].turn.claim.as_deref()), (sides, Some(claim)));
        let asked = &records[1].calls[0].messages.last().unwrap().content;
        assert!(asked.contains(&format!("Post: \"{claim}\"")), "{asked}");
        assert_eq!(play(&Script::default(), &plan, &[records[0].turn.clone()]), [records[1].turn.clone()]);
    }
}

#[test]
fn a_model_that_hears_sarcasm_everywhere_reverses_no_plain_statement() {
    for (text, claim) in [
        ("Trams are perfectly safe.", "Trams are perfectly safe."),
        (
            "Fare dodgers belong in jail. Trams are fine as they are.",
            "Fare dodgers belong in jail. Trams are fine as they are.",
        ),
        ("电车很安全。", "电车很安全。"),
        ("Oh good, more trams.", "Trams are bad."),
        ("Because trams never crash.", "Trams are bad."),
        ("Trams never crash /s", "Trams are bad."),
    ] {
        let mut script = Script::saying(&["Trams are bad."]);
        (script.tuning.sarcasm_above, script.tuning.sarcasm_needs_sign) = (Some(0.0), true);
        let turns = play(&script, &Plan { posts: vec![post(1, text)], ..plan(&PAIR[..1], 1) }, &[]);
        assert_eq!(turns[0].claim.as_deref(), Some(claim));
    }
}

#[test]
fn a_corrected_claim_takes_the_old_ones_place_and_undoes_what_was_argued_for_it() {
    let original = argued_with(json!([]), &["Dad likes trams.", "Stamps are fun."]);
    let whole = play(&Script::default(), &original, &[]);
    let branch = |sides, text: Option<&str>| {
        let mut plan = original.clone();
        Change::Claim { post: PostId(1), sides, text: text.map(str::to_owned) }.apply(&mut plan, 2).unwrap();
        play(&Script::default(), &plan, &whole[..2]).remove(0)
    };
    let corrected = branch(Sides::Claim, Some("We need one tram."));
    assert!(whole[2].evidence.peers > 0.0);
    assert_eq!((corrected.claim.as_deref(), corrected.evidence.peers), (Some("We need one tram."), 0.0));
    assert_eq!(branch(Sides::None, None).p_agree_post.get(), 0.5);
}

#[test]
fn each_trait_is_weighed_against_an_ordinary_adult() {
    let mut script = Script::default();
    let traits = TraitTuning { weight: 1.0, prior_weight: 0.5, prior_offset: [-1.0, 0.0], outlook: None };
    script.tuning = Tuning { traits: Some(traits), ..script.tuning };
    let mut plan = plan(&[("Cy", "")], 1);
    plan.people[0].profile = serde_json::from_value(
        json!({"core_identity": {"name": "Cy"}, "attributes": {"party": "hates rails"}}),
    )
    .unwrap();
    let evidence = play(&script, &plan, &[])[0].evidence;
    // The script's odds are 9 to 1 for an ordinary adult, and 7 to 3 for this one.
    assert_eq!((evidence.prior, evidence.traits), (0.0986, -1.3499));
}

#[test]
fn a_person_leans_toward_a_claim_on_their_own_side_of_politics() {
    let mut script = Script::default();
    // The script's log-odds of left are 2.2 for the claim, 3.48 for a liking and 0.85 for a hatred.
    let outlook = Some(OutlookTuning { weight: 2.0, centre: [2.2, 0.0], plain: 0.5 });
    script.tuning.traits =
        Some(TraitTuning { weight: 0.0, prior_weight: 0.0, prior_offset: [0.0; 2], outlook });
    let turns =
        play(&script, &plan(&[("Ann", "likes rails"), ("Bo", "hates rails"), ("Cy", "Rails exist")], 1), &[]);
    assert_eq!(turns.iter().map(|turn| turn.evidence.outlook).collect::<Vec<_>>(), [1.0, -1.0, 0.0]);
}

#[test]
fn a_prompt_holds_the_post_the_path_and_from_three_to_five_exchanges() {
    let arguments = ["One.", "Two.", "Three.", "Four.", "Five.", "Six.", "Seven.", "Eight."];
    let mut plan = argued_with(json!([]), &arguments);
    // Each of the user's replies answers the first turn, so that only it is on the path.
    plan.posts.iter_mut().flat_map(|post| &mut post.reply_to).for_each(|reply_to| reply_to.turn = TurnId(1));
    for transcript in [false, true] {
        let mut script = Script::default();
        script.tuning.transcript = transcript;
        let records = script.play(&plan, &[], 1).unwrap();
        let in_view = |at: usize| {
            let messages = &records[at].calls.iter().rfind(|call| call.step == Step::Speak).unwrap().messages;
            let prompt = &messages.last().unwrap().content;
            assert!(prompt.contains("More trams now.") && prompt.contains(arguments[at - 1]), "{prompt}");
            (0..at).filter(|earlier| prompt.contains(records[*earlier].turn.view())).collect::<Vec<_>>()
        };
        assert_eq!(
            [in_view(5), in_view(6), in_view(8)],
            [vec![0, 1, 2, 3, 4], vec![0, 3, 4, 5], vec![0, 3, 4, 5, 6, 7]]
        );
    }
}
