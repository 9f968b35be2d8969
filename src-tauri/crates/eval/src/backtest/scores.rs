//! Accuracy, Matthews' correlation, same-post AUC and Brier score, with intervals from resampling people and posts together.

use std::collections::{BTreeMap, BTreeSet};

use kith_core::base::{probability::rounded, seed::Seed};
use kith_predict::baselines::Predictor;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Trial;
use crate::stats::{Estimate, FEWEST, Figure, mean_of};

const RESAMPLES: u64 = 400;
const BINS: f64 = 10.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Scores {
    pub predictor: Predictor,
    pub accuracy: Figure,
    pub mcc: Figure,
    /// The chance that, of two people shown one post, the one who agreed was given the higher chance.
    pub same_post_auc: Figure,
    pub brier: Figure,
    /// Kith's same-post AUC less this one's, on the same resamples. Null for Kith.
    pub kith_ahead: Option<Figure>,
}

/// The votes that were given about this chance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Bin {
    pub predicted: f64,
    pub observed: Figure,
}

/// One predictor's chances, with each fold's votes on each post in the order of their chances.
struct Ranked<'a>(Vec<Vec<(f64, &'a Trial)>>);

impl Standings {
    pub fn of(trials: &[Trial]) -> Self {
        let (people, posts): (BTreeSet<_>, BTreeSet<_>) =
            trials.iter().map(|trial| (trial.person, trial.post)).unzip();
        // How often each is drawn. The first resample takes everything once.
        let counts = |all: &BTreeSet<usize>, seed: Seed, resample: u64| {
            let (listed, mut counts): (Vec<_>, _) =
                (all.iter().collect(), vec![0.0; all.last().map_or(0, |last| last + 1)]);
            (0..all.len()).for_each(|draw| {
                counts[*listed[if resample == 0 {
                    draw
                } else {
                    seed.at(resample).at(draw as u64).below(all.len())
                }]] += 1.0
            });
            counts
        };
        let resamples: Vec<_> = (0..=RESAMPLES)
            .map(|resample| (counts(&people, Seed::new(1), resample), counts(&posts, Seed::new(2), resample)))
            .collect();
        let predictors = trials.first().into_iter().flat_map(|trial| trial.chances.keys());
        let measured: BTreeMap<_, Vec<_>> = predictors
            .map(|predictor| {
                let ranked = Ranked::new(trials, *predictor);
                (*predictor, resamples.iter().map(|(people, posts)| ranked.measures(people, posts)).collect())
            })
            .collect();
        let figure = |values: &mut dyn Iterator<Item = Option<f64>>| {
            let (value, resampled): (_, Vec<_>) = (values.next().flatten(), values.flatten().collect());
            let is_enough =
                people.len() >= FEWEST && posts.len() > 1 && resampled.len() as u64 > RESAMPLES / 2;
            Figure {
                n: trials.len() as u32,
                estimate: value.filter(|_| is_enough).map(|value| Estimate::among(value, resampled)),
            }
        };
        let scores = measured.iter().map(|(predictor, all)| {
            let [accuracy, mcc, same_post_auc, brier] =
                [0, 1, 2, 3].map(|index| figure(&mut all.iter().map(|measures| measures[index])));
            let kith = measured.get(&Predictor::Kith).filter(|_| *predictor != Predictor::Kith);
            let kith_ahead = kith
                .map(|kith| figure(&mut kith.iter().zip(all).map(|(kith, own)| Some(kith[2]? - own[2]?))));
            Scores { predictor: *predictor, accuracy, mcc, same_post_auc, brier, kith_ahead }
        });
        Self {
            votes: trials.len() as u32,
            people: people.len() as u32,
            posts: posts.len() as u32,
            scores: scores.collect(),
            calibration: calibration(trials),
        }
    }
}

impl<'a> Ranked<'a> {
    fn new(trials: &'a [Trial], predictor: Predictor) -> Self {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        trials.iter().for_each(|trial| {
            groups.entry((trial.fold, trial.post)).or_default().push((trial.chances[&predictor], trial))
        });
        groups.values_mut().for_each(|group| group.sort_by(|(a, _), (b, _)| a.total_cmp(b)));
        Self(groups.into_values().collect())
    }

    /// With each person and post counted so many times.
    fn measures(&self, people: &[f64], posts: &[f64]) -> [Option<f64>; 4] {
        // By what was predicted, and then by what happened.
        let (mut table, mut squares, mut wins, mut pairs) = ([[0.0; 2]; 2], 0.0, 0.0, 0.0);
        for group in &self.0 {
            let (times, mut below) = (posts[group[0].1.post], [0.0; 2]);
            for tied in group.chunk_by(|(a, _), (b, _)| a == b).filter(|_| times > 0.0) {
                let (chance, mut sides) = (tied[0].0, [0.0; 2]);
                tied.iter().for_each(|(_, trial)| sides[usize::from(trial.agreed)] += people[trial.person]);
                wins += times * sides[1] * (below[0] + sides[0] / 2.0);
                squares += times * (sides[0] * chance.powi(2) + sides[1] * (1.0 - chance).powi(2));
                for side in 0..2 {
                    table[usize::from(chance >= 0.5)][side] += times * sides[side];
                    below[side] += sides[side];
                }
            }
            pairs += times * below[0] * below[1];
        }
        let [[true_no, false_no], [false_yes, true_yes]] = table;
        let (total, ratio) = (true_no + false_no + false_yes + true_yes, |part: f64, whole: f64| {
            (whole > 0.0).then(|| part / whole)
        });
        let margins =
            (true_yes + false_yes) * (true_yes + false_no) * (true_no + false_yes) * (true_no + false_no);
        // One answer for everything has no correlation with anything.
        let mcc = ratio(true_yes * true_no - false_yes * false_no, margins.sqrt()).or(ratio(0.0, total));
        [ratio(true_yes + true_no, total), mcc, ratio(wins, pairs), ratio(squares, total)]
    }
}

fn calibration(trials: &[Trial]) -> Vec<Bin> {
    let mut bins = BTreeMap::<_, Vec<_>>::new();
    for (chance, trial) in
        trials.iter().filter_map(|trial| Some((*trial.chances.get(&Predictor::Kith)?, trial)))
    {
        bins.entry((chance * BINS).min(BINS - 1.0) as u32)
            .or_default()
            .push((chance, f64::from(trial.agreed)));
    }
    let bin = |votes: Vec<(f64, f64)>| {
        let (chances, outcomes): (Vec<_>, Vec<_>) = votes.into_iter().unzip();
        Some(Bin { predicted: rounded(mean_of(chances)?), observed: Figure::share(&outcomes) })
    };
    bins.into_values().filter_map(bin).collect()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Standings {
    /// Of the held-out votes that take a side.
    pub votes: u32,
    pub people: u32,
    pub posts: u32,
    /// Kith's first.
    pub scores: Vec<Scores>,
    /// Kith's chances against how often they came true.
    pub calibration: Vec<Bin>,
}
