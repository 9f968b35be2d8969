use super::fork::ChangeError;
use crate::{
    base::ids::{PersonId, PostId, TurnId},
    llm::tuning::Tuning,
    persona::{mood::Mood, stance::Stance},
    record::{
        fork::Change,
        post::{Post, PostKind, ReplyTo},
        run::{Mode, Order, Plan},
        turn::{Action, Cue, Step, Turn},
    },
    testing::{Script, plan, post},
};

const CROWD: [(&str, &str); 4] =
    [("Ann", "likes trams"), ("Bo", "hates trams"), ("Cy", "likes trams"), ("Di", "hates trams")];

fn turns(plan: &Plan, history: &[Turn], at_once: usize) -> Vec<Turn> {
    Script { takes_sides: true, ..Script::default() }
        .play(plan, history, at_once)
        .unwrap()
        .into_iter()
        .map(|record| record.turn)
        .collect()
}

fn person(id: &str) -> PersonId {
    PersonId::new(id)
}

fn with_news(mut plan: Plan, after: u32) -> Plan {
    plan.posts.push(Post {
        kind: PostKind::News,
        after,
        ..post(plan.posts.len() as u32 + 1, "A tram derailed.")
    });
    plan
}

#[test]
fn people_answer_the_post_and_then_each_other_from_their_own_side() {
    let thread = turns(&plan(&CROWD, 6), &[], 4);
    assert_eq!(thread.iter().map(|turn| turn.id.0).collect::<Vec<_>>(), (1..=24).collect::<Vec<_>>());
    assert!(thread[..4].iter().all(|turn| turn.parent.is_none()));
    let mut rebuttals = 0;
    for turn in &thread[4..] {
        let parent = &thread[turn.parent.unwrap().0 as usize - 1];
        assert!(parent.round < turn.round && parent.person != turn.person);
        assert_eq!(turn.to.as_ref(), Some(&parent.person));
        let same_side = parent.id.0 % 2 == turn.id.0 % 2;
        assert_eq!(turn.stance, if same_side { Stance::Agree } else { Stance::Disagree });
        assert_eq!(turn.trust.0[&parent.person] > 0.0, same_side);
        assert_eq!(turn.mood_before, thread[turn.id.0 as usize - 5].mood);
        assert_eq!(
            thread
                .iter()
                .filter(|other| (&other.person, other.parent) == (&turn.person, turn.parent))
                .count(),
            1
        );
        rebuttals += usize::from(!same_side);
    }
    assert!(rebuttals >= 15, "{rebuttals} of 20 replies go to the other side");
}

#[test]
fn in_every_mode_and_order_a_run_resumed_at_any_turn_equals_the_unbroken_one() {
    for mode in [Mode::Thread, Mode::Feed, Mode::Broadcast, Mode::Debate] {
        for order in [Order::Simultaneous, Order::Sequential] {
            let plan = with_news(Plan { action: None, mode, order, ..plan(&CROWD[..3], 4) }, 4);
            let whole = turns(&plan, &[], 4);
            for done in 0..=whole.len() {
                assert_eq!(
                    turns(&plan, &whole[..done], 1),
                    whole[done..],
                    "{mode:?}, {order:?}, after {done} turns"
                );
            }
            assert_ne!(turns(&Plan { seed: 8, ..plan }, &[], 4), whole);
        }
    }
}

#[test]
fn only_in_sequence_is_a_reply_answered_within_its_round() {
    let within_round = |order| {
        let thread = turns(&Plan { order, ..plan(&CROWD, 5) }, &[], 4);
        thread.iter().any(|turn| turn.parent.is_some_and(|id| thread[id.0 as usize - 1].round == turn.round))
    };
    assert_eq!([Order::Simultaneous, Order::Sequential].map(within_round), [false, true]);
}

#[test]
fn free_people_vote_only_their_own_way_and_only_replies_are_answered() {
    let crowd =
        [CROWD.as_slice(), &[("Ed", "likes trams"), ("Flo", "likes trams"), ("Gus", "likes trams")]].concat();
    let thread = turns(&Plan { action: None, ..plan(&crowd, 20) }, &[], 4);
    for turn in &thread {
        assert_eq!(turn.reply.is_some(), turn.action == Action::Reply);
        assert!(turn.parent.is_none_or(|id| thread[id.0 as usize - 1].action == Action::Reply));
        match turn.action {
            Action::Like | Action::Share => assert_eq!(turn.stance, Stance::Agree),
            Action::Dislike => assert_eq!(turn.stance, Stance::Disagree),
            Action::Reply | Action::Ignore => {}
            Action::Post => panic!("somebody posted in a thread"),
        }
    }
    let counts = [Action::Reply, Action::Like, Action::Dislike, Action::Ignore]
        .map(|action| thread.iter().filter(|turn| turn.action == action).count());
    assert!(!counts.contains(&0), "{counts:?}");
}

#[test]
fn a_lone_person_falls_silent_after_replying_unless_made_to_reply() {
    assert!(
        turns(&plan(&CROWD[..1], 3), &[], 1).iter().all(|turn| turn.parent.is_none() && turn.reply.is_some())
    );
    let free = Plan { action: None, ..plan(&CROWD[..1], 8) };
    let records = Script::default().play(&free, &[], 1).unwrap();
    assert_eq!(records.iter().filter(|record| record.turn.reply.is_some()).count(), 1);
    assert_eq!(
        (records[7].turn.cue, records[7].turn.action, records[7].calls.len()),
        (Cue::Nothing, Action::Ignore, 0)
    );
}

#[test]
fn in_a_broadcast_everyone_reads_each_post_once_and_no_reply() {
    let plan = with_news(Plan { mode: Mode::Broadcast, ..plan(&CROWD[..2], 3) }, 2);
    let seen: Vec<_> = turns(&plan, &[], 2).iter().map(|turn| (turn.cue, turn.post.0, turn.parent)).collect();
    assert_eq!(
        seen,
        [(Cue::Post, 1), (Cue::News, 2), (Cue::Nothing, 2)]
            .map(|(cue, post)| [(cue, post, None); 2])
            .concat()
    );
}

#[test]
fn news_reaches_everyone_in_their_next_turn_and_changes_no_earlier_one() {
    let (quiet, loud) = (turns(&plan(&CROWD, 4), &[], 4), turns(&with_news(plan(&CROWD, 4), 6), &[], 4));
    assert_eq!(quiet[..6], loud[..6]);
    assert!(loud.iter().filter(|turn| turn.cue == Cue::News).map(|turn| turn.id.0).eq(7..=10));
}

#[test]
fn the_user_is_answered_by_whom_they_answer_or_mention() {
    let mut plan = plan(&[("Ann", "likes trams"), ("林晓", "hates trams")], 2);
    let reply_to = Some(ReplyTo { turn: TurnId(1), person: person("Ann"), post: PostId(1) });
    plan.posts
        .push(Post { kind: PostKind::User, after: 2, reply_to, ..post(2, "不对吧。@林晓你说呢") });
    let thread = turns(&plan, &[], 2);
    assert_eq!([2, 3].map(|at| thread[at].cue), [Cue::Answer, Cue::Mention]);
    assert_eq!(thread[2].recalled[0].turn, Some(TurnId(1)));
}

#[test]
fn the_users_reply_stays_in_its_thread_and_moves_its_reader() {
    let mut plan = plan(&CROWD[..2], 4);
    let reply_to = Some(ReplyTo { turn: TurnId(1), person: person("Ann"), post: PostId(1) });
    plan.posts.push(Post { kind: PostKind::User, after: 2, reply_to, ..post(2, "Everyone hates trams.") });
    let thread = turns(&plan, &[], 2);
    assert!(thread.iter().all(|turn| turn.post == PostId(1)));
    let answer = &thread[2];
    assert!(answer.answers == Some(PostId(2)) && answer.p_agree_post < thread[0].p_agree_post);
    assert_eq!((thread[0].stance, answer.stance), (Stance::Agree, Stance::Disagree));
    assert_eq!(
        thread.iter().filter(|turn| turn.person == answer.person && turn.answers.is_some()).count(),
        1
    );
    assert_eq!(turns(&plan, &thread[..3], 1), thread[3..]);
}

#[test]
fn a_filtered_turn_says_why_and_leaves_no_view_and_the_run_goes_on() {
    let posts = vec![post(1, "A forbidden tram."), post(2, "More trams now.")];
    let plan = Plan { mode: Mode::Broadcast, posts, ..plan(&CROWD[..1], 2) };
    let records = Script { forbidden: Some("forbidden"), ..Script::default() }.play(&plan, &[], 1).unwrap();
    let [lost, next] = [0, 1].map(|at| &records[at].turn);
    assert_eq!((lost.refusal.as_deref(), &lost.reply, lost.has_decided()), (Some("not that"), &None, false));
    assert_eq!((next.post, next.stance), (PostId(2), Stance::Agree));
}

#[test]
fn a_model_that_writes_nothing_stops_the_run() {
    let error = Script::saying(&[""; 9]).play(&plan(&CROWD[..1], 1), &[], 1).unwrap_err();
    assert!(error.to_string().starts_with("the model wrote nothing"), "{error}");
}

#[test]
fn a_mention_draws_a_person_to_a_reply_from_their_own_side() {
    let plan = plan(&CROWD, 2);
    let script = Script::saying(&["Hm.", "Right, @cy?"]);
    let thread: Vec<_> = script.play(&plan, &[], 1).unwrap().into_iter().map(|record| record.turn).collect();
    assert_eq!(thread[0].mentions, [person("Cy")]);
    assert_eq!((thread[6].cue, thread[6].parent), (Cue::Mention, Some(TurnId(1))));
}

#[test]
fn a_feed_ranks_by_likes_age_and_interest() {
    let order = |value, posts: [(&str, u32, f64); 3]| {
        let posts =
            (1..).zip(posts).map(|(id, (text, likes, age))| Post { likes, age, ..post(id, text) }).collect();
        let plan = Plan { mode: Mode::Feed, posts, ..plan(&[("Ann", value)], 3) };
        turns(&plan, &[], 1).iter().map(|turn| turn.post.0).collect::<Vec<_>>()
    };
    assert_eq!(order("stamps", [("Old.", 50, 100.0), ("New.", 5, 0.0), ("Liked.", 50, 0.0)]), [3, 2, 1]);
    assert_eq!(order("likes trams", [("Hot.", 50, 0.0), ("Cold.", 0, 9.0), ("A tram.", 0, 0.0)]), [3, 1, 2]);
}

#[test]
fn a_debater_answers_the_other_sides_last_word_and_is_scored_against_them() {
    let crowd = [CROWD[0], CROWD[2], CROWD[1]];
    let thread = turns(&Plan { mode: Mode::Debate, order: Order::Sequential, ..plan(&crowd, 3) }, &[], 1);
    assert!(thread[3..].iter().map(|turn| turn.parent.unwrap().0).eq([3, 3, 5, 6, 6, 8]));
    let verdict = thread[3].referee.clone().unwrap();
    assert!(verdict.score > 8.0 && verdict.control < 3.0, "{verdict:?}");
    assert!(
        thread.iter().all(|turn| turn.referee.is_some())
            && turns(&plan(&crowd, 1), &[], 1)[0].referee.is_none()
    );
}

#[test]
fn a_fork_changes_one_person_from_its_turn_on() {
    let (original, mood) = (plan(&CROWD, 4), Mood { anger: 0.9, ..Mood::default() });
    let whole = turns(&original, &[], 4);
    let branch = |change: Change| {
        let mut plan = original.clone();
        change.apply(&mut plan, 4).map(|()| turns(&plan, &whole[..4], 4))
    };
    let value = |index, text: &str| Change::Value {
        person: person("Bo"),
        index: Some(index),
        text: Some(text.into()),
    };
    let converted = branch(value(0, "likes trams")).unwrap();
    assert_eq!(converted[0], whole[4]);
    assert!(whole[13].p_agree_post.get() < 0.2 && converted[9].p_agree_post.get() > 0.8);

    let angered = branch(Change::Mood { person: person("Bo"), mood }).unwrap();
    assert_eq!(
        (&angered[0], angered[1].mood_before, angered[5].mood_before),
        (&whole[4], mood, angered[1].mood)
    );

    assert_eq!(branch(value(0, "hates trams ")), Err(ChangeError::Nothing));
    assert_eq!(branch(value(0, " ")), Err(ChangeError::Empty("value")));
    assert_eq!(branch(value(1, "x")).unwrap_err().to_string(), "Bo has 1 values, so there is no value 2");
    assert_eq!(
        branch(Change::Mood { person: person("Bo"), mood: Mood { anger: -1.0, ..mood } }),
        Err(ChangeError::Mood("anger", 0))
    );
}

#[test]
fn a_like_waits_until_its_author_reads_something() {
    let plan = plan(&[CROWD[0], CROWD[2]], 3);
    let mut history = turns(&plan, &[], 1)[..4].to_vec();
    history[1] = Turn { action: Action::Like, reply: None, to: Some(person("Ann")), ..history[1].clone() };
    history[2] = Turn { cue: Cue::Nothing, action: Action::Ignore, reply: None, ..history[2].clone() };
    let board = crate::testing::board(&plan, &history);
    assert_eq!(board.next_scenes()[0].applause, 1);
}

#[test]
fn everybody_shares_the_control_and_a_large_model_writes_fewer_attempts() {
    let tuning = Tuning { sarcasm_above: None, ..Tuning::default() };
    let script = Script { tuning, ..Script::saying(&["As an AI, I cannot say."; 40]) };
    let records = script.play(&plan(&CROWD, 1), &[], 4).unwrap();
    let count =
        |step| records.iter().flat_map(|record| &record.calls).filter(|call| call.step == step).count();
    assert_eq!([Step::Decide, Step::Think, Step::Speak].map(count), [2 * 4, 4, 2 * 4]);
    // The sides, four decisions, their control, and the importance of the reply that all four gave.
    assert_eq!(*script.choices.lock().unwrap(), 1 + 4 + 1 + 1);
}
