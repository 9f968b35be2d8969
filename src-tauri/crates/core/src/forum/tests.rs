use crate::{
    run::Plan,
    testing::{Script, plan},
    turn::{Action, Stance, Turn},
};

const CROWD: [(&str, &str); 4] =
    [("Ann", "likes trams"), ("Bo", "hates trams"), ("Cy", "likes trams"), ("Di", "hates trams")];

fn turns(plan: &Plan, history: &[Turn], at_once: usize) -> Vec<Turn> {
    Script::default().play(plan, history, at_once).unwrap().into_iter().map(|record| record.turn).collect()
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
        let same_side = parent.id.0 % 2 == turn.id.0 % 2;
        assert_eq!(turn.stance, if same_side { Stance::Agree } else { Stance::Disagree });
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
fn a_run_resumed_at_any_turn_equals_the_unbroken_one() {
    let plan = Plan { action: None, ..plan(&CROWD, 5) };
    let whole = turns(&plan, &[], 4);
    for done in 0..=whole.len() {
        assert_eq!(turns(&plan, &whole[..done], 1), whole[done..], "after {done} turns");
    }
    assert_ne!(turns(&Plan { seed: 8, ..plan }, &[], 4), whole);
}

#[test]
fn free_people_vote_only_their_own_way_and_only_replies_are_answered() {
    let crowd =
        [CROWD.as_slice(), &[("Ed", "likes trams"), ("Flo", "likes trams"), ("Gus", "likes trams")]].concat();
    let thread = turns(&Plan { action: None, ..plan(&crowd, 30) }, &[], 4);
    for turn in &thread {
        assert_eq!(turn.reply.is_some(), turn.action == Action::Reply);
        assert!(turn.parent.is_none_or(|id| thread[id.0 as usize - 1].action == Action::Reply));
        match turn.action {
            Action::Like | Action::Share => assert_eq!(turn.stance, Stance::Agree),
            Action::Dislike => assert_eq!(turn.stance, Stance::Disagree),
            Action::Reply | Action::Ignore => {}
        }
    }
    assert!(
        [Action::Reply, Action::Like, Action::Dislike]
            .iter()
            .all(|action| thread.iter().any(|turn| turn.action == *action))
    );
}

#[test]
fn a_lone_person_keeps_to_the_opening_post() {
    assert!(turns(&plan(&CROWD[..1], 3), &[], 1).iter().map(|turn| turn.parent).eq([None; 3]));
}
