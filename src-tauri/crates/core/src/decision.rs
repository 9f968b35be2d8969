//! From evidence to a stance, an action and an intent. It calls no model.

use crate::{
    probability::Probability,
    scene::Scene,
    turn::{Action, Intent, Stance},
};

/// What is known of a person's view of the opening post. Each log-odds has had the model's own leaning
/// on that post taken out, because a small model says yes to nearly everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// That the value most at stake is on the post's side.
    pub value_sides: f64,
    /// How near that value is to the post in meaning, up to 1.
    pub value_relevance: f64,
    /// That the model, playing the person, agrees.
    pub person_agrees: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    /// With the message that is being answered.
    pub p_agree: Probability,
    pub p_agree_post: Probability,
    pub stance: Stance,
    pub action: Action,
    pub intent: Option<Intent>,
}

/// The weights were chosen on SmolLM2-1.7B, with the example people and posts.
const VALUE_WEIGHT: f64 = 2.0;
const PERSON_WEIGHT: f64 = 1.0;
/// A value at least this near the post counts in full.
const FULL_RELEVANCE: f64 = 0.3;
/// A large model's log-odds run into the tens, and no profile tells that much about a person.
const MAX_LOG_ODDS: f64 = 3.5;
/// A lean smaller than this is no stance.
const NEUTRAL_LEAN: f64 = 0.06;

impl Evidence {
    pub fn p_agree(self) -> Probability {
        let bearing = (self.value_relevance / FULL_RELEVANCE).clamp(0.0, 1.0);
        let log_odds = VALUE_WEIGHT * bearing * self.value_sides + PERSON_WEIGHT * self.person_agrees;
        Probability::from_log_odds(MAX_LOG_ODDS * (log_odds / MAX_LOG_ODDS).tanh())
    }
}

/// A person agrees with a reply as far as they are on the side that its author took.
pub fn decide(scene: &Scene, p_agree_post: Probability) -> Decision {
    let p_agree = match scene.target.map(|turn| stance_of(turn.p_agree_post)) {
        None | Some(Stance::Agree) => p_agree_post,
        Some(Stance::Disagree) => Probability::new(1.0 - p_agree_post.get()),
        Some(Stance::Neutral) => Probability::EVEN,
    };
    let stance = stance_of(p_agree);
    let action = scene.plan.action.unwrap_or_else(|| action(scene, stance, p_agree.lean().abs()));
    let intent = (action == Action::Reply).then(|| intent(scene, stance));
    Decision { p_agree, p_agree_post, stance, action, intent }
}

fn stance_of(p_agree: Probability) -> Stance {
    match p_agree.lean() {
        NEUTRAL_LEAN.. => Stance::Agree,
        lean if lean <= -NEUTRAL_LEAN => Stance::Disagree,
        _ => Stance::Neutral,
    }
}

fn action(scene: &Scene, stance: Stance, conviction: f64) -> Action {
    let tendencies = &scene.person.profile.behavior_traits.tendencies;
    let [ask, like, criticise] =
        [tendencies.ask, tendencies.like, tendencies.criticise].map(|habit| habit.unwrap_or(0.5));
    // The opening post gets one vote from each person, in the first round.
    let may_vote = f64::from(scene.target.is_some() || scene.round == 1);
    let (agrees, disagrees) = (f64::from(stance == Stance::Agree), f64::from(stance == Stance::Disagree));
    scene.seed().of("action").pick([
        (
            Action::Reply,
            0.8 + 0.3 * ask + conviction + disagrees * criticise + 2.0 * f64::from(scene.addressed),
        ),
        (Action::Like, may_vote * agrees * 0.7 * like),
        (Action::Share, may_vote * agrees * 0.2 * like * conviction),
        (Action::Dislike, may_vote * disagrees * 0.3 * criticise),
        (Action::Ignore, 0.4 * (1.0 - conviction).powi(2)),
    ])
}

fn intent(scene: &Scene, stance: Stance) -> Intent {
    let behavior = &scene.person.profile.behavior_traits;
    let tells_stories = behavior.argument_style.as_deref() == Some("storytelling");
    scene.seed().of("intent").pick([
        (Intent::Support, f64::from(stance == Stance::Agree)),
        (Intent::Rebut, f64::from(stance == Stance::Disagree)),
        (Intent::Ask, 0.05 + 0.4 * behavior.tendencies.ask.unwrap_or(0.5)),
        (Intent::Story, if tells_stories { 1.0 } else { 0.25 }),
    ])
}
