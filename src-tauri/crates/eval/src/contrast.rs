//! How far a branch is from its original, set against how far chance alone would take it.

use std::collections::BTreeSet;

use kith_core::{
    base::{ids::PersonId, probability::rounded},
    record::turn::Turn,
};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::{
    Measure,
    network::{RoundFigures, Spread},
    stats::{mean, student},
};

pub const MAX_CONTROLS: u32 = 8;
/// The chance that a change without any effect gives even one difference beyond noise.
const FALSE_ALARMS: f64 = 0.05;
const MEASURES: [Measure; 5] =
    [Measure::Stance, Measure::Replies, Measure::Sentiment, Measure::Pleasure, Measure::Anger];
/// Less than this is not worth a researcher's attention, even where every seed gives the same.
const LEAST_DIFFERENCE: f64 = 0.01;
/// That of rounding. A few draws of a count may well be all alike.
const LEAST_VARIANCE_OF_COUNTS: f64 = 1.0 / 12.0;

/// One measure's mean over the turns since the fork, or in a network its outcome.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Contrast {
    /// Null for everyone together, where that is more than one person.
    pub person: Option<PersonId>,
    pub measure: Measure,
    pub original: f64,
    pub branch: f64,
    pub difference: f64,
    /// Two runs that differ only in their seeds are within this of each other in all contrasts at once, 95 times in
    /// 100. Null without a control.
    pub noise: Option<f64>,
    pub beyond_noise: bool,
}

/// Each list holds the same turns of its run. A measure that the original or the branch never has is left out.
pub fn contrasts<'a>(
    people: &'a [PersonId],
    original: &'a [Turn],
    branch: &'a [Turn],
    controls: &[&'a [Turn]],
) -> Vec<Contrast> {
    let groups = [None].into_iter().chain(people.iter().map(Some));
    let cell = |(person, measure): (Option<&'a PersonId>, Measure)| {
        let values = |turns: &'a [Turn]| {
            let own = turns.iter().filter(move |turn| person.is_none_or(|person| turn.person == *person));
            own.filter_map(move |turn| Some((&turn.person, measure.of(turn)?)))
        };
        let of = |turns| mean(&values(turns).map(|(_, value)| value).collect::<Vec<_>>());
        let counted: BTreeSet<_> = values(original).chain(values(branch)).map(|(person, _)| person).collect();
        let (before, after) = (of(original)?, of(branch)?);
        let unchanged: Vec<_> = controls.iter().filter_map(|turns| of(turns)).chain([before]).collect();
        let variance = variance(&unchanged, (measure == Measure::Replies).then(|| values(original).count()));
        let cell =
            Cell { person, measure, original: before, branch: after, variance, draws: unchanged.len() };
        (person.is_some() || counted.len() > 1).then_some(cell)
    };
    judged(groups.flat_map(|person| MEASURES.map(|measure| (person, measure))).filter_map(cell).collect())
}

/// For one post in each run of a network. They were forked after `kept` whole rounds.
pub fn network_contrasts(
    original: &Spread,
    branch: &Spread,
    controls: &[Spread],
    kept: u32,
) -> Vec<Contrast> {
    let cell = |measure| {
        let (before, after) = (original.outcome(measure, kept)?, branch.outcome(measure, kept)?);
        let unchanged: Vec<_> =
            controls.iter().filter_map(|control| control.outcome(measure, kept)).chain([before]).collect();
        let least =
            if matches!(measure, Measure::Reach | Measure::Depth) { LEAST_VARIANCE_OF_COUNTS } else { 0.0 };
        Some(Cell {
            person: None,
            measure,
            original: before,
            branch: after,
            variance: variance(&unchanged, None).max(least),
            draws: unchanged.len(),
        })
    };
    judged(RoundFigures::MEASURES.into_iter().filter_map(cell).collect())
}

struct Cell<'a> {
    person: Option<&'a PersonId>,
    measure: Measure,
    original: f64,
    branch: f64,
    /// Among so many `draws` of the unchanged run.
    variance: f64,
    draws: usize,
}

fn judged(cells: Vec<Cell>) -> Vec<Contrast> {
    // Bonferroni's correction.
    let chance = FALSE_ALARMS / cells.len() as f64;
    let contrasts = cells.into_iter().map(|Cell { person, measure, original, branch, variance, draws }| {
        let difference = branch - original;
        let noise = student(chance, draws as f64 - 1.0).map(|t| t * (2.0 * variance).sqrt());
        Contrast {
            person: person.cloned(),
            measure,
            original: rounded(original),
            branch: rounded(branch),
            difference: rounded(difference),
            noise: noise.map(rounded),
            beyond_noise: noise.is_some_and(|noise| difference.abs() > noise.max(LEAST_DIFFERENCE)),
        }
    });
    contrasts.collect()
}

/// Between seeds. A share of so many `tosses` varies at least as tosses do, though a few draws may well be all alike.
fn variance(draws: &[f64], tosses: Option<usize>) -> f64 {
    let (centre, count) = (mean(draws).unwrap_or_default(), draws.len() as f64);
    let least = tosses.map_or(0.0, |tosses| {
        let share = (centre * count * tosses as f64 + 0.5) / (count * tosses as f64 + 1.0);
        share * (1.0 - share) / tosses as f64
    });
    (draws.iter().map(|draw| (draw - centre).powi(2)).sum::<f64>() / (count - 1.0)).max(least)
}

#[cfg(test)]
mod tests {
    use kith_core::base::probability::Probability;

    use super::*;
    use crate::testing::turn;

    fn thread(ann: f64, bo: f64) -> Vec<Turn> {
        let said = |(id, name, side)| Turn { p_agree_post: Probability::new(side), ..turn(id, name) };
        [(1, "Ann", ann), (2, "Bo", bo)].map(said).into()
    }

    fn stances(branch: &[Turn], controls: &[&[Turn]]) -> Vec<(f64, Option<f64>, bool)> {
        let people = ["Ann", "Bo"].map(PersonId::new);
        let all = contrasts(&people, &thread(0.8, 0.2), branch, controls).into_iter();
        let stances = all.filter(|row| row.measure == Measure::Stance && row.person.is_some());
        stances.map(|row| (row.difference, row.noise, row.beyond_noise)).collect()
    }

    #[test]
    fn only_a_difference_that_seeds_do_not_make_counts() {
        // The deviations are 0.002 and 0.1. With twelve contrasts and two degrees of freedom, t is 15.44.
        assert_eq!(
            stances(&thread(0.3, 0.9), &[&thread(0.798, 0.1), &thread(0.802, 0.3)]),
            [(-0.5, Some(0.0437), true), (0.7, Some(2.184), false)]
        );
    }

    #[test]
    fn one_persons_turn_counts_once_and_one_toss_of_a_coin_proves_nothing() {
        let (people, replied) = (["Ann", "Bo"].map(PersonId::new), [turn(1, "Ann")]);
        let liked = [Turn { action: kith_core::record::turn::Action::Like, ..turn(1, "Ann") }];
        let found = contrasts(&people, &replied, &liked, &[&replied, &replied, &replied]);
        assert!(
            found.len() == 4 && found.iter().all(|row| row.person.is_some() && !row.beyond_noise),
            "{found:?}"
        );
    }

    #[test]
    fn a_change_without_effect_seldom_shows_any() {
        let people: Vec<_> = (0..6).map(|number| PersonId::new(number.to_string())).collect();
        let blank: Vec<_> = people.iter().map(|person| turn(1, &person.0)).collect();
        let is_alarm = |trial: &u32| {
            let [original, branch, a, b, c] = [0, 1, 2, 3, 4].map(|run| {
                let seed = kith_core::base::seed::Seed::new(*trial).at(run);
                let sentiment =
                    |turn: &Turn| (0..6).map(|at| seed.of(&turn.author).at(at).unit() - 0.5).sum::<f64>();
                blank
                    .iter()
                    .map(|turn| Turn { sentiment: Some(sentiment(turn)), ..turn.clone() })
                    .collect::<Vec<_>>()
            });
            contrasts(&people, &original, &branch, &[&a, &b, &c]).iter().any(|row| row.beyond_noise)
        };
        assert!((0..200).filter(is_alarm).count() <= 10);
    }

    #[test]
    fn without_controls_nothing_is_claimed_and_a_trifle_is_never_a_finding() {
        assert_eq!(stances(&thread(0.1, 0.2), &[]), [(-0.7, None, false), (0.0, None, false)]);
        assert_eq!(
            stances(&thread(0.805, 0.3), &[&thread(0.8, 0.2)]),
            [(0.005, Some(0.0), false), (0.1, Some(0.0), true)]
        );
        assert_eq!(stances(&[], &[]), []);
    }
}
