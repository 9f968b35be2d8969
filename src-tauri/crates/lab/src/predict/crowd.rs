//! Many people's predictions, summed up by group.

use kith_core::{
    persona::{history::Reactions, stance::Stance},
    record::turn::Action,
};
use kith_predict::Forecast;

use crate::{
    api::{Figure, Prediction, Reader, Split},
    people::splitting::Group,
};

/// Nearer the middle of the main axis than this, a person is in neither camp.
const MIDDLE: f64 = 0.3;

/// The camps are found from the votes, and have no names.
pub fn camp_of(forecast: &Forecast) -> Option<(String, String)> {
    let camp = if forecast.position > 0.0 { "A" } else { "B" };
    (forecast.position.abs() >= MIDDLE).then(|| ("camp".into(), camp.into()))
}

pub fn split((by, group, seats): Group, readers: &[Reader], wordings: usize) -> Split {
    let weighted = |value: &dyn Fn(&[Prediction]) -> f64| {
        seats
            .iter()
            .map(|seat| (readers[*seat].weight, value(&readers[*seat].predictions)))
            .collect::<Vec<_>>()
    };
    let share = |wording: usize, value: &dyn Fn(&Prediction) -> f64| {
        Figure::weighted_share(&weighted(&|own| value(&own[wording])))
    };
    let gain = |wording: usize, value: &dyn Fn(&Prediction) -> f64| {
        Figure::weighted_difference(&weighted(&|own| value(&own[wording]) - value(&own[0])))
    };
    let doing =
        |action: Action| move |found: &Prediction| found.actions.get(&action).copied().unwrap_or_default();
    let differences: Vec<_> = (1..wordings).map(|wording| gain(wording, &Prediction::lean)).collect();
    Split {
        by,
        group,
        agree: (0..wordings).map(|wording| share(wording, &Prediction::lean)).collect(),
        difference: differences.first().copied(),
        differences,
        actions: (0..wordings)
            .map(|wording| Action::ALL.map(|action| (action, share(wording, &doing(action)))).into())
            .collect(),
        action_differences: (1..wordings)
            .map(|wording| Action::ALL.map(|action| (action, gain(wording, &doing(action)))).into())
            .collect(),
    }
}

/// What makes a history weaker than it looks.
pub fn doubts(is_model_labelled: bool, history: &Reactions) -> Vec<String> {
    let has = |stance| history.votes.iter().any(|vote| vote.stance == stance);
    let one_sided = match (has(Stance::Agree), has(Stance::Disagree)) {
        (true, true) => None,
        (false, false) => Some("nobody in the history takes a side, so there is nothing to learn"),
        _ => Some("every vote in the history is on one side, so it cannot tell who would take the other"),
    };
    let labelled = is_model_labelled
        .then_some("the history has no votes, so its stances are model-labelled: inferred from the replies");
    labelled.into_iter().chain(one_sided).map(str::to_owned).collect()
}
