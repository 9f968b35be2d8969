//! What a person does about a message, once they have a stance.

use crate::{
    persona::{profile::Profile, stance::Stance},
    prompt::Scene,
    record::turn::{Action, Cue},
};

/// Somebody who writes nothing has only a share to pass a view on with, so the urge to do that is this much stronger.
const SHARING_IN_NETWORK: f64 = 3.0;
/// Of a post without sides, in a network.
const SHARES_PER_LIKE: f64 = 0.25;

/// How the message comes to them.
struct Occasion {
    may_vote: bool,
    is_addressed: bool,
    /// Most of what people scroll past gets no answer.
    is_in_passing: bool,
    has_sides: bool,
    anger: f64,
}

pub(super) fn action(scene: &Scene, stance: Stance, conviction: f64) -> Action {
    let occasion = Occasion {
        // A post gets one vote from each person, when they first read it. In a network nobody reads one twice.
        may_vote: !scene.is_at_post() || scene.view.is_none() || scene.visit.is_some(),
        is_addressed: scene.addressed(),
        is_in_passing: scene.cue == Cue::Feed,
        has_sides: scene.claim().is_some(),
        anger: scene.mood.anger,
    };
    let urges = urges(&scene.person.profile, &occasion, stance, conviction);
    let Some(visit) = &scene.visit else { return scene.seed().of("action").pick(urges) };
    if visit.writes {
        return if scene.cue == Cue::Own { Action::Post } else { Action::Reply };
    }
    let is_post = scene.target.is_none() && scene.answer_by_user().is_none();
    let urge_to_like =
        urges.iter().find(|(action, _)| *action == Action::Like).map_or(0.0, |(_, urge)| *urge);
    scene.seed().of("action").pick(urges.map(|(action, urge)| match action {
        Action::Reply => (action, 0.0),
        Action::Share if !is_post => (action, 0.0),
        Action::Share if occasion.has_sides => (action, SHARING_IN_NETWORK * urge),
        Action::Share => (action, SHARES_PER_LIKE * urge_to_like),
        _ => (action, urge),
    }))
}

/// The chance of each of [`Action::ALL`], for somebody who comes across a post in a feed. What the two chances lack of
/// 1 is that of taking no side.
pub fn likely_actions(profile: &Profile, p_agree: f64, p_disagree: f64) -> [f64; 5] {
    let anger = profile.starting_mood().anger;
    let occasion =
        Occasion { may_vote: true, is_addressed: false, is_in_passing: true, has_sides: true, anger };
    let conviction = (p_agree - p_disagree).abs();
    let stances = [
        (Stance::Agree, p_agree, conviction),
        (Stance::Disagree, p_disagree, conviction),
        (Stance::Neutral, (1.0 - p_agree - p_disagree).max(0.0), 0.0),
    ];
    stances.into_iter().fold([0.0; 5], |sum, (stance, chance, conviction)| {
        let urges = urges(profile, &occasion, stance, conviction);
        let total: f64 = urges.iter().map(|(_, urge)| urge).sum();
        let urge_to = |action| urges.iter().find(|(own, _)| *own == action).map_or(0.0, |(_, urge)| *urge);
        std::array::from_fn(|place| sum[place] + chance * urge_to(Action::ALL[place]) / total)
    })
}

fn urges(profile: &Profile, occasion: &Occasion, stance: Stance, conviction: f64) -> [(Action, f64); 5] {
    let behavior = &profile.behavior_traits;
    let [ask, like, criticise] =
        [behavior.tendencies.ask, behavior.tendencies.like, behavior.tendencies.criticise]
            .map(|habit| habit.unwrap_or(0.5));
    let (may_vote, in_passing) = (f64::from(occasion.may_vote), f64::from(occasion.is_in_passing));
    let (agrees, disagrees) = (f64::from(stance == Stance::Agree), f64::from(stance == Stance::Disagree));
    let avoids = f64::from(behavior.argument_style.as_deref() == Some("avoidant"));
    let urge = 0.8
        + 0.3 * ask
        + conviction
        + disagrees * (criticise + occasion.anger)
        + 2.0 * f64::from(occasion.is_addressed);
    [
        (Action::Reply, urge * (1.0 - 0.5 * in_passing)),
        (Action::Like, may_vote * agrees.max(f64::from(!occasion.has_sides)) * (2.0 + in_passing) * like),
        (Action::Share, may_vote * agrees * 0.4 * like * conviction),
        (Action::Dislike, may_vote * disagrees * 0.6 * criticise),
        (Action::Ignore, (0.4 + in_passing) * (1.0 - conviction).powi(2) + 0.1 + avoids * disagrees),
    ]
}

#[test]
fn only_those_who_may_agree_like_or_share() {
    let of = |agree, disagree| likely_actions(&Profile::default(), agree, disagree);
    // The urges of a sure supporter are 0.975 to reply, 1.5 to like, 0.2 to share and 0.1 to ignore.
    assert_eq!(of(1.0, 0.0).map(|chance| (2775.0 * chance).round()), [975.0, 1500.0, 0.0, 200.0, 100.0]);
    let [_, like, dislike, share, _] = of(0.0, 0.7);
    assert!(like + share == 0.0 && dislike > 0.0 && (of(0.3, 0.5).iter().sum::<f64>() - 1.0).abs() < 1e-9);
}
