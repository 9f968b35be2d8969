//! What a reply sets out to do. Where the profile does not say, the person's example replies do.

use crate::{
    base::language::sentences,
    persona::{profile::Profile, stance::Stance},
    prompt::{Scene, WorkingMemory},
    record::turn::Intent,
};

/// Nobody jokes at a message without sides that has less sentiment than this: it may be sad news.
const GRAVE: f64 = -0.1;

/// About what the other intents weigh together, so that a person asks as often as their examples do.
const ASKING_AS_SHOWN: f64 = 1.5;

/// Whoever is reminded of something by a post tells it. Later in the thread they only tend to.
pub fn intent(scene: &Scene, stance: Stance, mind: &WorkingMemory) -> Intent {
    let has_story = mind.story.is_some();
    if has_story && scene.view.is_none() {
        return Intent::Story;
    }
    let (profile, has_sides) = (&scene.person.profile, scene.claim().is_some());
    let behavior = &profile.behavior_traits;
    let style_is = |style| f64::from(behavior.argument_style.as_deref() == Some(style));
    let questions = share(profile, |reply| reply.contains(['?', '？'])).map(|share| ASKING_AS_SHOWN * share);
    let asks = behavior.tendencies.ask.map(|ask| 0.4 * ask).or(questions).unwrap_or(0.2);
    let humor = match behavior.humor.as_deref() {
        Some("high") => 0.25,
        Some("low") => 0.0,
        _ => 0.1,
    };
    let one_liners = share(profile, |reply| sentences(reply).len() == 1).unwrap_or(0.2);
    scene.seed().of("intent").pick([
        (Intent::Support, f64::from(stance == Stance::Agree)),
        (Intent::Rebut, f64::from(stance == Stance::Disagree)),
        (Intent::Ask, f64::from(!scene.asks()) * (0.05 + asks)),
        (Intent::Story, 0.1 + 0.75 * style_is("storytelling") + 2.0 * f64::from(has_story)),
        (
            Intent::Joke,
            f64::from(has_sides || mind.sentiment > GRAVE) * (humor + 0.15 * style_is("sarcastic")),
        ),
        (
            Intent::Quibble,
            f64::from(has_sides && stance != Stance::Agree) * (0.1 + 0.15 * style_is("analytical")),
        ),
        (Intent::Remark, 0.05 + 0.5 * one_liners + 0.6 * f64::from(!has_sides)),
    ])
}

/// Of the person's example replies, if they have any.
fn share(profile: &Profile, holds: impl Fn(&str) -> bool) -> Option<f64> {
    let examples = &profile.example_replies;
    let count = examples.iter().filter(|example| holds(&example.reply)).count();
    (!examples.is_empty()).then(|| count as f64 / examples.len() as f64)
}
