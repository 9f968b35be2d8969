//! From evidence to a stance, an action and an intent. It calls no model.

use super::{action::action, intent::intent};
use crate::{
    base::probability::{Probability, rounded},
    llm::tuning::Tuning,
    persona::{history::HistoryEvidence, stance::Stance},
    prompt::{Scene, WorkingMemory},
    record::{
        evidence::Evidence,
        turn::{Action, Intent, Persuasion},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    pub evidence: Evidence,
    pub persuasion: Option<Persuasion>,
    /// With the message that is being answered.
    pub p_agree: Probability,
    pub p_agree_post: Probability,
    pub stance: Stance,
    /// The stance toward the post.
    pub side: Stance,
    pub action: Action,
    pub intent: Option<Intent>,
}

/// What the models say of a person and a claim.
pub struct Findings {
    /// The language model's log-odds as the person.
    pub agrees: f64,
    /// How far the person's values support the claim.
    pub support: Option<f64>,
    pub background: Background,
}

/// All are weighed, and in log-odds.
#[derive(Clone, Copy, Default)]
pub struct Background {
    /// For an ordinary adult.
    pub prior: f64,
    /// What the person's traits add.
    pub traits: f64,
    pub outlook: f64,
    /// How far the traits raise the language model's log-odds. This one is not weighed.
    pub lift: f64,
}

const HABIT_WEIGHT: f64 = 0.4;
const MOOD_WEIGHT: f64 = 0.5;

/// A reply that is not this far on one side is on none, as far as its reader can tell.
pub(super) const PLAIN_SIDE: f64 = 0.5;
/// A lean smaller than this is no stance.
const NEUTRAL_LEAN: f64 = 0.06;
/// A history of so many reactions counts as much as a profile.
const HISTORY_LIKE_PROFILE: f64 = 3.0;

/// From 0 for no history toward 1.
pub fn trust_in_history(reactions: u32) -> f64 {
    f64::from(reactions) / (f64::from(reactions) + HISTORY_LIKE_PROFILE)
}

impl Evidence {
    pub fn weighed(
        scene: &Scene,
        Findings { agrees, support, background }: Findings,
        tuning: Tuning,
    ) -> Self {
        let tendencies = &scene.person.profile.behavior_traits.tendencies;
        Self {
            prior: rounded(background.prior),
            traits: rounded(background.traits),
            outlook: rounded(background.outlook),
            model: rounded(tuning.answer_weight * agrees),
            values: support.map(|support| rounded(tuning.values_weight * support)),
            habit: rounded(
                HABIT_WEIGHT * (tendencies.like.unwrap_or(0.5) - tendencies.criticise.unwrap_or(0.5)),
            ),
            history: None,
            mood: rounded(MOOD_WEIGHT * scene.mood.approval),
            peers: scene.view.map_or(0.0, |view| view.peers),
        }
    }

    /// The longer a history is, the more it takes the profile's place.
    pub fn with_history(self, learnt: Option<HistoryEvidence>) -> Self {
        let Some(HistoryEvidence { log_odds, history }) = learnt.filter(|learnt| learnt.history > 0) else {
            return self;
        };
        let trust = trust_in_history(history);
        let rest = |evidence: f64| rounded((1.0 - trust) * evidence);
        Self {
            prior: rest(self.prior),
            traits: rest(self.traits),
            outlook: rest(self.outlook),
            model: rest(self.model),
            values: self.values.map(rest),
            habit: rest(self.habit),
            history: Some(rounded(trust * log_odds)),
            ..self
        }
    }
}

/// A person agrees with a reply as far as they are on the side that its text takes. One by the user that takes none may
/// be about something else, and so comes with evidence of its own.
pub fn decide(
    scene: &Scene,
    evidence: Evidence,
    persuasion: Option<Persuasion>,
    on_user_reply: Option<Evidence>,
    mind: &WorkingMemory,
) -> Decision {
    let p_agree_post = evidence.p_agree();
    let p_agree = match persuasion.map(|argument| argument.side) {
        None | Some(PLAIN_SIDE..) => p_agree_post,
        Some(side) if side <= -PLAIN_SIDE => Probability::new(1.0 - p_agree_post.get()),
        Some(_) => on_user_reply.map_or(Probability::EVEN, Evidence::p_agree),
    };
    let stance = stance_of(p_agree);
    let action = scene.plan.action.unwrap_or_else(|| action(scene, stance, p_agree.lean().abs()));
    let intent = (action == Action::Reply).then(|| intent(scene, stance, mind));
    Decision {
        evidence,
        persuasion,
        p_agree,
        p_agree_post,
        stance,
        side: stance_of(p_agree_post),
        action,
        intent,
    }
}

pub fn stance_of(p_agree: Probability) -> Stance {
    match p_agree.lean() {
        NEUTRAL_LEAN.. => Stance::Agree,
        lean if lean <= -NEUTRAL_LEAN => Stance::Disagree,
        _ => Stance::Neutral,
    }
}
