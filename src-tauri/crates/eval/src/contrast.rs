//! How far a branch is from its original, set against how far chance alone would take it.

use kith_core::{ids::PersonId, probability::rounded, turn::Turn};
use serde::Serialize;
use ts_rs::TS;

use crate::{Measure, stats::mean};

/// The 97.5th percentile of Student's t, from one degree of freedom up.
const STUDENT: [f64; 8] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306];
pub const MAX_CONTROLS: u32 = STUDENT.len() as u32;
/// Less than this is not worth a researcher's attention, even where every seed gives the same.
const LEAST_DIFFERENCE: f64 = 0.01;

/// One measure's mean over the turns since the fork.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Contrast {
    /// Null for everyone together.
    pub person: Option<PersonId>,
    pub measure: Measure,
    pub original: f64,
    pub branch: f64,
    pub difference: f64,
    /// Two runs that differ only in their seeds are within this of each other, 95 times in 100. Null without a control.
    pub noise: Option<f64>,
    pub beyond_noise: bool,
}

/// Each list holds the same turns of its run. A measure that the original or the branch never has is left out.
pub fn contrasts(
    people: &[PersonId],
    original: &[Turn],
    branch: &[Turn],
    controls: &[&[Turn]],
) -> Vec<Contrast> {
    let measures = [Measure::Stance, Measure::Replies, Measure::Sentiment, Measure::Pleasure, Measure::Anger];
    let groups = [None].into_iter().chain(people.iter().map(Some));
    let cells = groups.flat_map(|person| measures.map(|measure| (person, measure)));
    let contrast = |(person, measure): (Option<&PersonId>, Measure)| {
        let of = |turns: &[Turn]| {
            let own = turns.iter().filter(|turn| person.is_none_or(|person| turn.person == *person));
            mean(&own.filter_map(|turn| measure.of(turn)).collect::<Vec<_>>())
        };
        let (original, branch) = (of(original)?, of(branch)?);
        let unchanged: Vec<_> = controls.iter().filter_map(|turns| of(turns)).chain([original]).collect();
        let (difference, noise) = (branch - original, noise(&unchanged));
        Some(Contrast {
            person: person.cloned(),
            measure,
            original: rounded(original),
            branch: rounded(branch),
            difference: rounded(difference),
            noise: noise.map(rounded),
            beyond_noise: noise.is_some_and(|noise| difference.abs() > noise.max(LEAST_DIFFERENCE)),
        })
    };
    cells.filter_map(contrast).collect()
}

/// Half the 95% prediction interval for the difference of two new draws from where these came from.
fn noise(draws: &[f64]) -> Option<f64> {
    let (centre, freedom) = (mean(draws)?, draws.len() - 1);
    let variance = draws.iter().map(|draw| (draw - centre).powi(2)).sum::<f64>() / freedom as f64;
    Some(STUDENT.get(freedom.checked_sub(1)?)? * (2.0 * variance).sqrt())
}

#[cfg(test)]
mod tests {
    use kith_core::probability::Probability;

    use super::*;
    use crate::testing::turn;

    fn thread(ann: f64, bo: f64) -> Vec<Turn> {
        let said = |(id, name, side)| Turn { p_agree_post: Probability::new(side), ..turn(id, name) };
        [(1, "Ann", ann), (2, "Bo", bo)].map(said).into()
    }

    fn stances(branch: &[Turn], controls: &[&[Turn]]) -> Vec<(f64, Option<f64>, bool)> {
        let people = ["Ann", "Bo"].map(|name| PersonId(name.into()));
        let all = contrasts(&people, &thread(0.8, 0.2), branch, controls).into_iter();
        let stances = all.filter(|row| row.measure == Measure::Stance && row.person.is_some());
        stances.map(|row| (row.difference, row.noise, row.beyond_noise)).collect()
    }

    #[test]
    fn only_a_difference_that_seeds_do_not_make_counts() {
        // The deviations are 0.02 and 0.1, and t for two degrees of freedom is 4.303.
        assert_eq!(
            stances(&thread(0.3, 0.7), &[&thread(0.78, 0.1), &thread(0.82, 0.3)]),
            [(-0.5, Some(0.1217), true), (0.5, Some(0.6085), false)]
        );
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
