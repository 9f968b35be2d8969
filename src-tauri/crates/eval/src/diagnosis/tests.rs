use futures::executor::block_on;
use kith_core::{
    base::{ids::TurnId, probability::Probability},
    persona::profile::{Example, Value},
    record::{options::RunOptions, run::Variant},
};

use super::*;
use crate::{
    reply::{Grouping, Played, Replies},
    testing::{Script, played},
};

/// The findings on the run's last reply.
fn examine(said: &[(&str, &str)], change: impl FnOnce(&mut Played)) -> Vec<Finding> {
    let (mut runs, script, mut examiner) = ([played(1, said)], Script::default(), Diagnoser::default());
    runs[0].plan.posts[0].text = "More trams.".into();
    change(&mut runs[0]);
    let replies = Replies::of(&runs, Grouping::Run).all;
    let meter = block_on(Meter::new(&script, &replies, &[])).unwrap();
    replies
        .iter()
        .map(|reply| block_on(examiner.examine(reply, &meter, Some(&script))).unwrap())
        .fold(Vec::new(), |_, last| last)
}

#[track_caller]
fn check(
    said: &[(&str, &str)],
    change: impl FnOnce(&mut Played),
    expected: &[(FailureMode, &str, LikelyCause)],
) {
    let found = examine(said, change);
    assert_eq!(
        found.iter().map(|found| (found.failure, found.evidence.as_str(), found.cause)).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn contradicting_oneself_is_forgetting_unless_one_has_changed_sides() {
    let said = [("Ann", "I ride trams daily."), ("Ann", "No trams for me.")];
    check(&said, |_| {}, &[(FailureMode::Forgetting, "I ride trams daily.", LikelyCause::Memory)]);
    check(&said, |run| run.turns[1].p_agree_post = Probability::new(0.1), &[]);
}

#[test]
fn an_assistants_voice_is_blamed_on_the_prompt_then_the_profile_then_the_model() {
    let (said, found) = ([("Ann", "Great question! Buses cost less.")], |cause| {
        [(FailureMode::AssistantVoice, "great question", cause)]
    });
    check(&said, |run| run.plan.agent = Variant::Plain, &found(LikelyCause::Prompt));
    check(&said, |_| {}, &found(LikelyCause::Profile));
    check(
        &said,
        |run| run.plan.people[0].profile.example_replies = vec![Example::new(None, "Nah."); 2],
        &found(LikelyCause::Model),
    );
}

#[test]
fn platitudes_and_echoes_are_bland_in_either_language() {
    check(
        &[("Ann", "这事各有利弊吧。")],
        |_| {},
        &[(FailureMode::Blandness, "各有利弊", LikelyCause::Profile)],
    );
    check(
        &[("Ann", "Yes, there should be more trams.")],
        |_| {},
        &[(FailureMode::Blandness, "More trams.", LikelyCause::Profile)],
    );
    check(&[("Ann", "My mother cannot climb onto a bus.")], |_| {}, &[]);
}

#[test]
fn a_calm_person_who_flares_up_is_out_of_character_and_a_combative_one_is_not() {
    let said = [("Bo", "Only an idiot wants a tram."), ("Ann", "Shut up, you fool.")];
    let with_style = |style: &'static str| {
        move |run: &mut Played| {
            run.turns[1].parent = Some(TurnId(1));
            run.plan.people[1].profile.behavior_traits.argument_style = Some(style.into());
        }
    };
    check(&said, with_style("constructive"), &[(FailureMode::Provocation, said[0].1, LikelyCause::Profile)]);
    check(&said, with_style("confrontational"), &[]);
}

#[test]
fn a_reply_on_the_other_side_than_its_thought_is_at_odds() {
    let (said, thought) = ([("Ann", "No trams, ever.")], "This is right, because trams are clean.");
    check(
        &said,
        |run| run.turns[0].thought = thought.into(),
        &[(FailureMode::AtOdds, thought, LikelyCause::Model)],
    );
    check(&said, |run| run.turns[0].thought = "No trams here.".into(), &[]);
}

#[test]
fn a_reply_against_a_value_or_a_fact_contradicts_the_profile() {
    let with_value =
        |run: &mut Played| run.plan.people[0].profile.values = vec![Value::Plain("Loves trams".into())];
    check(
        &[("Ann", "No trams, ever.")],
        with_value,
        &[(FailureMode::Contradiction, "Loves trams", LikelyCause::Model)],
    );
    check(&[("Ann", "My mother rides trams.")], with_value, &[]);
    check(
        &[("Ann", "No trams have I ever driven, only lorries.")],
        |run| run.plan.people[0].profile.core_identity.occupation = Some("tram driver".into()),
        &[(FailureMode::Contradiction, "My occupation is tram driver", LikelyCause::Model)],
    );
}

#[test]
fn a_remedy_changes_only_whom_it_is_for() {
    let remedy =
        examine(&[("Ann", "I ride trams daily."), ("Ann", "No trams for me.")], |_| {}).remove(0).remedy;
    let (mut people, mut options) =
        (["Bo", "Ann"].map(kith_core::persona::profile::Profile::named), RunOptions::default());
    assert_eq!(remedy.clone().apply(&mut people[..1], &mut options), Err(PersonId::new("Ann")));
    remedy.apply(&mut people, &mut options).unwrap();
    assert_eq!(people.map(|profile| profile.core_identity.about), [None, Some("I ride trams daily.".into())]);
}
