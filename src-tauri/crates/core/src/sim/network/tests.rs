use std::collections::BTreeSet;

use crate::{
    base::ids::{PersonId, PostId, TurnId},
    record::{
        fork::Change,
        network::{DecisionKind, Edge, FeedKind, Network, Via},
        post::Post,
        run::{Mode, Plan},
        turn::{Action, Turn},
    },
    sim::fork::ChangeError,
    testing::{Script, plan, post},
};

/// Those in even seats like trams. The first posts the opening post.
fn society(people: u32, follows: Vec<Edge>, rounds: u32) -> Plan {
    let names: Vec<_> = (0..people).map(|seat| format!("N{seat}")).collect();
    let values = ["likes trams", "hates trams"].into_iter().cycle();
    let people: Vec<_> = names.iter().map(String::as_str).zip(values).collect();
    Plan {
        mode: Mode::Network,
        network: Some(Network { follows, speaking: 0.3, ..Network::default() }),
        posts: vec![Post { by: Some(PersonId::new("N0")), ..post(1, "More trams now.") }],
        action: None,
        ..plan(&people, rounds)
    }
}

/// Everybody follows all the others of their group.
fn groups(count: u32, size: u32, rounds: u32) -> Plan {
    let pairs = (0..count * size).flat_map(|a| (0..count * size).map(move |b| [a, b]));
    society(count * size, pairs.filter(|[a, b]| a != b && a / size == b / size).collect(), rounds)
}

fn chain() -> Plan {
    Plan { action: Some(Action::Share), ..society(4, vec![[1, 0], [2, 1], [3, 2]], 4) }
}

fn with_feed(mut plan: Plan, feed: FeedKind) -> Plan {
    plan.network.as_mut().unwrap().feed = feed;
    plan
}

fn turns(plan: &Plan, history: &[Turn], at_once: usize) -> Vec<Turn> {
    let script = Script { takes_sides: true, ..Script::default() };
    script.play(plan, history, at_once).unwrap().into_iter().map(|record| record.turn).collect()
}

fn seat(person: &PersonId) -> u32 {
    person.0[1..].parse().unwrap()
}

fn forked(plan: &Plan, kept: u32, change: Change) -> Vec<Turn> {
    let (mut branch, mut history) = (plan.clone(), turns(plan, &[], 4));
    change.apply(&mut branch, kept).unwrap();
    history.retain(|turn| turn.id.0 <= kept);
    turns(&branch, &history, 4)
}

#[test]
fn a_share_carries_a_post_one_step_in_each_round() {
    let route = |turn: &Turn| {
        let route = turn.route.clone().unwrap();
        (turn.id.0, route.via, route.from.as_ref().map(seat), route.share.map(|turn| turn.0), route.depth)
    };
    assert_eq!(
        Vec::from_iter(turns(&chain(), &[], 1).iter().map(route)),
        [
            (2, Via::Follow, Some(0), None, 1),
            (7, Via::Share, Some(1), Some(2), 2),
            (12, Via::Share, Some(2), Some(7), 3)
        ]
    );
}

#[test]
fn nothing_crosses_between_unconnected_groups_unless_the_feed_recommends_it() {
    let crossings = |feed| {
        let all = turns(&with_feed(groups(2, 8, 8), feed), &[], 4);
        let author = |post: PostId| post.turn().map_or(0, |turn| (turn.0 - 1) % 16);
        assert!(all.iter().any(|turn| seat(&turn.person) >= 8 && turn.route.is_some()));
        all.iter().filter(|turn| author(turn.post) / 8 != seat(&turn.person) / 8).count()
    };
    assert_eq!(crossings(FeedKind::Chronological), 0);
    assert!(crossings(FeedKind::Popular) > 0 && crossings(FeedKind::Interest) > 0);
}

#[test]
fn a_run_is_the_same_at_any_pace_and_after_a_break_anywhere() {
    for feed in [FeedKind::Chronological, FeedKind::Popular, FeedKind::Interest, FeedKind::Bridging] {
        let plan = with_feed(groups(2, 5, 5), feed);
        let whole = turns(&plan, &[], 1);
        for played in (0..whole.len()).step_by(5) {
            assert_eq!(turns(&plan, &whole[..played], 8), whole[played..], "{feed:?} after {played}");
        }
    }
}

#[test]
fn only_those_who_speak_have_the_model_write_and_their_posts_persuade() {
    let (plan, script) = (groups(1, 20, 8), Script { takes_sides: true, ..Script::default() });
    let all: Vec<_> = script.play(&plan, &[], 4).unwrap().into_iter().map(|record| record.turn).collect();
    let spoken: BTreeSet<_> = all.iter().filter(|turn| turn.reply.is_some()).map(|turn| turn.id.0).collect();
    assert_eq!(
        BTreeSet::from_iter(script.requests.lock().unwrap().iter().map(|request| request.place)),
        spoken
    );
    assert!(
        spoken.len() < all.len() / 2
            && all.iter().all(|turn| turn.thought.is_empty() == turn.reply.is_none())
    );
    let started: Vec<_> = all.iter().filter_map(Turn::started_post).collect();
    assert!(started.iter().all(|post| post.id.turn() == Some(TurnId(post.after))));
    let is_moved =
        |turn: &Turn| turn.parent.is_none() && turn.persuasion.is_some_and(|argument| argument.shift != 0.0);
    assert!(all.iter().any(|turn| is_moved(turn) && started.iter().any(|post| post.id == turn.post)));
    let posts_read = all.iter().filter(|turn| turn.route.is_some() && turn.parent.is_none());
    let posts_read: Vec<_> = posts_read.map(|turn| (&turn.person, turn.post)).collect();
    assert_eq!(BTreeSet::from_iter(&posts_read).len(), posts_read.len());
}

#[test]
fn a_quick_decision_asks_the_model_no_more_for_a_larger_crowd() {
    let asked = |people: u32, decision| {
        let mut plan = Plan {
            action: Some(Action::Like),
            ..society(people, (1..people).map(|seat| [seat, 0]).collect(), 1)
        };
        plan.network.as_mut().unwrap().decision = decision;
        let script = Script::default();
        let stances: Vec<_> =
            script.play(&plan, &[], 4).unwrap().into_iter().map(|record| record.turn.stance).collect();
        (script.choices.into_inner().unwrap(), stances)
    };
    let (quick, full) = (asked(40, DecisionKind::Quick), asked(40, DecisionKind::Full));
    assert_eq!((quick.0, &quick.1), (asked(4, DecisionKind::Quick).0, &full.1));
    assert!(full.0 > 39);
}

#[test]
fn people_visit_at_their_own_rates() {
    let mut plan = groups(1, 3, 40);
    plan.network.as_mut().unwrap().speaking = 0.0;
    plan.posts = (1..=40).map(|id| Post { after: 3 * (id - 1), ..post(id, "More trams now.") }).collect();
    for (person, rate) in plan.people.iter_mut().zip([0.0, 0.5, 1.0]) {
        person.profile.behavior_traits.tendencies.visit = Some(rate);
    }
    let all = turns(&plan, &[], 4);
    let [never, often, always] =
        [0, 1, 2].map(|own| all.iter().filter(|turn| seat(&turn.person) == own).count());
    assert!(never == 0 && (12..=28).contains(&often) && always == 40, "{never} {often} {always}");
}

#[test]
fn people_follow_those_whom_they_like_and_unfollow_those_whom_they_disagree_with() {
    let plan = with_feed(groups(4, 8, 16), FeedKind::Popular);
    let mut follows = BTreeSet::from_iter(plan.network.clone().unwrap().follows);
    let (all, mut changes) = (turns(&plan, &[], 4), [0, 0]);
    for turn in &all {
        if let Some(other) = &turn.follows {
            assert!(turn.p_agree.get() > 0.5 && follows.insert([seat(&turn.person), seat(other)]));
            changes[0] += 1;
        }
        if let Some(other) = &turn.unfollows {
            assert!(turn.p_agree.get() < 0.5 && follows.remove(&[seat(&turn.person), seat(other)]));
            changes[1] += 1;
        }
        let followed = turn
            .route
            .as_ref()
            .filter(|route| route.via == Via::Follow)
            .and_then(|route| route.from.as_ref());
        let has_followed = |other: &PersonId| {
            seat(other) / 8 == seat(&turn.person) / 8
                || all.iter().any(|own| own.person == turn.person && own.follows.as_ref() == Some(other))
        };
        assert!(followed.is_none_or(has_followed));
    }
    assert!(changes[0] > 0 && changes[1] > 0, "{changes:?}");
}

#[test]
fn bridging_recommends_only_what_both_camps_like() {
    let mut plan = with_feed(groups(2, 10, 5), FeedKind::Bridging);
    plan.network.as_mut().unwrap().speaking = 0.0;
    let by_first = |id, text| Post { by: Some(PersonId::new("N0")), after: 20, ..post(id, text) };
    plan.posts =
        vec![post(1, "More trams now."), by_first(2, "Lovely weather."), by_first(3, "Trams for all.")];
    plan.people.iter_mut().for_each(|person| person.profile.behavior_traits.tendencies.visit = Some(1.0));
    let recommended = |plan: &Plan| {
        let all = turns(plan, &[], 4)
            .into_iter()
            .filter(|turn| turn.route.as_ref().unwrap().via == Via::Recommended);
        Vec::from_iter(BTreeSet::from_iter(all.map(|turn| turn.post.0)))
    };
    assert_eq!(
        [recommended(&plan), recommended(&with_feed(plan.clone(), FeedKind::Popular))],
        [vec![2], vec![2, 3]]
    );
}

#[test]
fn a_fork_can_remove_a_post_or_a_person_and_correct_a_post() {
    let read = |change| {
        Vec::from_iter(forked(&chain(), 4, change).iter().map(|turn| (seat(&turn.person), turn.post.0)))
    };
    assert_eq!(read(Change::RemovePost { post: PostId(1) }), []);
    assert_eq!(read(Change::RemovePerson { person: PersonId::new("N1") }), []);
    assert_eq!(read(Change::RemovePerson { person: PersonId::new("N3") }), [(2, 1)]);
    let correction = Change::Correction { post: PostId(1), text: "A study hates trams.".into() };
    assert_eq!(read(correction.clone()), [(1, 2), (2, 1), (2, 2), (3, 1), (3, 2)]);
    let corrected = forked(&chain(), 4, correction.clone())
        .into_iter()
        .find(|turn| turn.post.0 == 2 && seat(&turn.person) == 2)
        .unwrap();
    assert!(corrected.about == Some(PostId(1)) && corrected.persuasion.unwrap().shift < 0.0);
    assert_eq!(correction.apply(&mut plan(&[("Ann", "")], 1), 0), Err(ChangeError::NoNetwork));
    assert_eq!(correction.apply(&mut chain(), 13), Err(ChangeError::LastRound));
}

#[test]
fn only_the_claim_of_a_removed_post_lives_on() {
    let mut plan = groups(1, 24, 8);
    plan.network.as_mut().unwrap().speaking = 0.5;
    plan.posts[0].text = "Ask any ladybird. More trams now.".into();
    plan.posts[0].claim = Some("More trams now.".into());
    let (mut branch, history) = (plan.clone(), turns(&plan, &[], 4));
    Change::RemovePost { post: PostId(1) }.apply(&mut branch, 24).unwrap();
    let history = Vec::from_iter(history.into_iter().filter(|turn| turn.id.0 <= 24));
    let mut records = Script { takes_sides: true, ..Script::default() }.play(&branch, &history, 4).unwrap();
    // Those who read it in time may remember it.
    records.retain(|record| {
        history.iter().all(|turn| turn.post != PostId(1) || turn.person != record.turn.person)
    });
    assert!(records.iter().any(|record| record.turn.about == Some(PostId(1)) && !record.calls.is_empty()));
    assert!(records.iter().all(|record| !format!("{:?}", record.calls).contains("ladybird")));
}
