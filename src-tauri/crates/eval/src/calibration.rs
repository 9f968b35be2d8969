//! Correcting a survey's chances by real answers to its other questions. Only what carries over between questions is learnt:
//! how sure to be, and how much readier people are to agree.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

const SHARPNESSES: [f64; 9] = [0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 2.8, 4.0];
const TILTS: std::ops::RangeInclusive<i32> = -8..=8;
const TILT_STEP: f64 = 0.05;
/// Each question has an error of its own, which more answers to it do not average out. So it counts as at most this many.
const WORTH: f64 = 20.0;
/// The standard deviations of the priors: of the sharpness's logarithm, and of the tilt.
const PRIORS: [f64; 2] = [0.7, 0.15];
/// More of a question's people than this change nothing.
const CASES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Calibration {
    /// Each chance is raised to this power. Below 1, people become less sure.
    pub sharpness: f64,
    /// Added to the logarithm of each agreeing option's chance, and taken from each disagreeing one's.
    pub tilt: f64,
}

/// One question with real answers.
pub struct Known<'a> {
    /// 1, 0 or -1 for each option.
    pub sides: &'a [f64],
    /// Each simulated respondent's weight and chances.
    pub panel: Vec<(f64, &'a [f64])>,
    /// Each real answer, with the chances of the respondent who stands for that person, if any.
    pub real: Vec<(Option<&'a [f64]>, usize)>,
}

/// How well each candidate explains one question.
pub struct Fit(Vec<f64>);

impl Calibration {
    /// None without a question.
    pub fn best<'a>(questions: impl Iterator<Item = &'a Fit> + Clone) -> Option<Self> {
        questions.clone().next()?;
        let merit = |(place, candidate): &(usize, Self)| {
            let surprise =
                (candidate.sharpness.ln() / PRIORS[0]).powi(2) + (candidate.tilt / PRIORS[1]).powi(2);
            questions.clone().map(|fit| fit.0[*place]).sum::<f64>() - surprise / 2.0
        };
        Self::candidates().enumerate().max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|(_, best)| best)
    }

    pub fn apply(self, chances: &[f64], sides: &[f64]) -> Vec<f64> {
        let bent = chances
            .iter()
            .zip(sides)
            .map(|(chance, side)| chance.max(1e-9).powf(self.sharpness) * (self.tilt * side).exp());
        let total: f64 = bent.clone().sum();
        bent.map(|chance| chance / total).collect()
    }

    fn candidates() -> impl Iterator<Item = Self> {
        SHARPNESSES.into_iter().flat_map(|sharpness| {
            TILTS.map(move |step| Self { sharpness, tilt: f64::from(step) * TILT_STEP })
        })
    }
}

impl Known<'_> {
    /// A real person whom nobody stands for is taken for anybody in the panel.
    pub fn fit(&self) -> Fit {
        let (panel, real) = (spaced(&self.panel), spaced(&self.real));
        let total: f64 = panel.clone().map(|(weight, _)| weight).sum();
        let likelihood = |candidate: Calibration| {
            let mut anybody = vec![1e-9; self.sides.len()];
            for (weight, chances) in panel.clone().filter(|_| total > 0.0) {
                let own = candidate.apply(chances, self.sides);
                anybody.iter_mut().zip(own).for_each(|(sum, chance)| *sum += weight * chance / total);
            }
            let chances = real.clone().map(|(own, option)| {
                own.map_or(anybody[*option], |own| candidate.apply(own, self.sides)[*option])
            });
            chances.map(f64::ln).sum::<f64>() * (WORTH / real.len() as f64).min(1.0)
        };
        Fit(Calibration::candidates().map(likelihood).collect())
    }
}

fn spaced<T>(all: &[T]) -> impl ExactSizeIterator<Item = &T> + Clone {
    all.iter().step_by(all.len().div_ceil(CASES).max(1))
}

#[test]
fn chances_that_are_too_sure_are_softened_and_sound_ones_are_left() {
    let (sides, sure) = ([1.0, -1.0], [[0.95, 0.05], [0.05, 0.95]]);
    let fitted = |right_of_20: usize| {
        let real = (0..200)
            .map(|case| (Some(&sure[case % 2][..]), (case + usize::from(case / 2 % 20 >= right_of_20)) % 2));
        let fit = Known { sides: &sides, panel: Vec::new(), real: real.collect() }.fit();
        Calibration::best([&fit; 4].into_iter()).unwrap()
    };
    assert_eq!(fitted(19), Calibration { sharpness: 1.0, tilt: 0.0 });
    assert!((fitted(15).apply(&sure[0], &sides)[0] - 0.75).abs() < 0.03, "{:?}", fitted(15));
    let strangers = Known {
        sides: &sides,
        panel: vec![(1.0, &[0.5, 0.5])],
        real: [(None, 0), (None, 0), (None, 1)].repeat(20),
    }
    .fit();
    assert!(Calibration::best([&strangers; 9].into_iter()).unwrap().tilt > 0.2);
    assert_eq!(Calibration::best([].into_iter()), None);
}
