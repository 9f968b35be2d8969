//! Weights that give a panel the wanted shares of each group, by iterative proportional fitting.

use std::collections::BTreeMap;

use kith_core::{
    base::language::caseless,
    persona::groups::{Groups, group_in, is_same_name},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const ROUNDS: usize = 500;
const TOLERANCE: f64 = 1e-6;
/// Shares that were rounded for print may miss 1 by this much.
const ROUNDING: f64 = 0.015;

/// The groups of an attribute that have no target share what the others leave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Target {
    pub by: String,
    pub group: String,
    /// Above 0, and at most 1.
    pub share: f64,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum TargetError {
    #[error("the target share of \"{0}\" must be above 0% and at most 100%")]
    Share(String),
    #[error("the group \"{0}\" has two targets. Keep one")]
    Twice(String),
    #[error("nobody in the panel has the {by} \"{group}\", so no weight can give that group a share")]
    Nobody { by: String, group: String },
    #[error(
        "the target shares of {by} add up to {percent:.0}%. They must make 100% together with the groups that have no target"
    )]
    Sum { by: String, percent: f64 },
    #[error(
        "no weights meet all of these targets at once, since the panel lacks some combinations of the groups. Drop an attribute's targets, or add people"
    )]
    Contradiction,
}

/// Each person's weight. Their mean is 1.
pub fn weights(people: &[Groups], targets: &[Target]) -> Result<Vec<f64>, TargetError> {
    let mut attributes = BTreeMap::<_, Vec<_>>::new();
    targets.iter().for_each(|target| attributes.entry(caseless(&target.by)).or_default().push(target));
    let cells =
        attributes.values().map(|targets| cells(people, targets)).collect::<Result<Vec<_>, _>>()?.concat();
    let (mut weights, size) = (vec![1.0; people.len()], people.len() as f64);
    for _ in 0..ROUNDS {
        let mut miss = 0.0_f64;
        for (share, seats) in &cells {
            let now = seats.iter().map(|seat| weights[*seat]).sum::<f64>() / size;
            miss = miss.max((now - share).abs());
            seats.iter().filter(|_| now > 0.0).for_each(|seat| weights[*seat] *= share / now);
        }
        if miss < TOLERANCE {
            return Ok(weights);
        }
    }
    Err(TargetError::Contradiction)
}

/// One attribute's groups, each with its share and its people. The last may be everybody else.
fn cells(people: &[Groups], targets: &[&Target]) -> Result<Vec<(f64, Vec<usize>)>, TargetError> {
    let (mut cells, mut is_placed) = (Vec::new(), vec![false; people.len()]);
    for Target { by, group, share } in targets {
        let is_member =
            |seat: &usize| group_in(&people[*seat], by).is_some_and(|own| is_same_name(own, group));
        let seats: Vec<_> = (0..people.len()).filter(is_member).collect();
        match seats.first() {
            _ if !(*share > 0.0 && *share <= 1.0) => return Err(TargetError::Share(group.clone())),
            None => return Err(TargetError::Nobody { by: by.clone(), group: group.clone() }),
            Some(first) if is_placed[*first] => return Err(TargetError::Twice(group.clone())),
            Some(_) => seats.iter().for_each(|seat| is_placed[*seat] = true),
        }
        cells.push((*share, seats));
    }
    let (total, others): (f64, Vec<_>) = (
        cells.iter().map(|(share, _)| share).sum(),
        (0..people.len()).filter(|seat| !is_placed[*seat]).collect(),
    );
    if total > 1.0 + ROUNDING || (others.is_empty() && total < 1.0 - ROUNDING) {
        return Err(TargetError::Sum { by: targets[0].by.clone(), percent: 100.0 * total });
    }
    let whole = if others.is_empty() { total } else { total.max(1.0) };
    cells.iter_mut().for_each(|(share, _)| *share /= whole);
    cells.extend((!others.is_empty()).then_some((1.0 - total / whole, others)));
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use kith_core::base::seed::Seed;

    use super::*;

    fn person(party: &str, gender: &str) -> Groups {
        [("party".into(), party.into()), ("gender".into(), gender.into())].into()
    }

    fn targets(all: &[(&str, &str, f64)]) -> Vec<Target> {
        all.iter()
            .map(|(by, group, share)| Target { by: (*by).into(), group: (*group).into(), share: *share })
            .collect()
    }

    #[test]
    fn any_mixed_panel_meets_two_targets_at_once() {
        for seed in (0..30).map(Seed::new) {
            let people: Vec<_> = (0..80)
                .map(|seat| {
                    person(
                        ["Red", "Blue", "Green"][seed.at(seat).below(3)],
                        ["f", "m"][seed.of("gender").at(seat).below(2)],
                    )
                })
                .collect();
            let wanted = targets(&[
                ("Party", "red", 0.1 + 0.7 * seed.unit()),
                ("gender", "f", 0.3),
                ("gender", "m", 0.7),
            ]);
            let weights = weights(&people, &wanted).unwrap();
            for Target { by, group, share } in wanted {
                let own = people
                    .iter()
                    .zip(&weights)
                    .filter(|(person, _)| is_same_name(group_in(person, &by).unwrap(), &group));
                assert!((own.map(|(_, weight)| weight).sum::<f64>() / 80.0 - share).abs() < 1e-4);
            }
        }
    }

    #[test]
    fn targets_that_cannot_be_met_are_refused() {
        let people = [person("Red", "f"), person("Blue", "m")];
        let error = |all: &[_]| weights(&people, &targets(all)).unwrap_err();
        assert_eq!(weights(&people, &targets(&[("party", "Red", 0.75)])), Ok(vec![1.5, 0.5]));
        assert_eq!(error(&[("party", "Red", 0.3), ("gender", "f", 0.6)]), TargetError::Contradiction);
        assert_eq!(error(&[("party", "Red", 0.3), ("party", "red", 0.3)]), TargetError::Twice("red".into()));
        assert!(matches!(error(&[("party", "Pink", 0.3)]), TargetError::Nobody { .. }));
        assert!(matches!(error(&[("party", "Red", 0.3), ("party", "Blue", 0.3)]), TargetError::Sum { .. }));
        assert!(matches!(error(&[("party", "Red", f64::NAN)]), TargetError::Share(_)));
    }
}
