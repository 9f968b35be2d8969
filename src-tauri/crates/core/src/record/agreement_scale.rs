//! Options that only say how far somebody agrees. Their words place them, so their order does not matter.

use crate::base::{
    language::{normalised, words},
    probability::Probability,
};

/// Each phrase's side, the longer of two that overlap first.
#[rustfmt::skip]
const SIDES: [(i8, &[&str]); 3] = [
    (0, &[
        "neither agree nor disagree", "neither disagree nor agree", "neither support nor oppose", "neither favor nor oppose",
        "neither favour nor oppose", "neither", "neutral", "not sure", "unsure", "undecided", "no opinion", "don't know",
        "do not know", "maybe", "既不同意也不反对", "既不赞成也不反对", "既不支持也不反对", "中立", "一般", "不确定", "不知道", "说不清", "说不准",
        "不好说", "无所谓",
    ]),
    (-1, &[
        "do not agree", "don't agree", "disagree", "opposed", "oppose", "against", "disapprove", "no", "not", "false",
        "不同意", "不赞成", "不赞同", "不支持", "不认同", "反对", "不是", "不应该", "否",
    ]),
    (1, &[
        "agree", "support", "in favour", "in favor", "favour", "favor", "for", "approve", "yes", "true", "同意", "赞成", "赞同",
        "支持", "认同", "是的", "是", "应该",
    ]),
];
/// A plain side has the strength 2.
#[rustfmt::skip]
const STRENGTHS: [(i8, &[&str]); 2] = [
    (3, &["strongly", "completely", "totally", "fully", "definitely", "very much", "at all", "非常", "完全", "强烈", "坚决", "十分", "很"]),
    (1, &["somewhat", "slightly", "partly", "tend to", "mostly", "rather", "probably", "a little", "有点", "有些", "比较", "基本", "太"]),
];

/// In log-odds: how far the middle option reaches to either side, and what the steps of one side share.
const MIDDLE: f64 = 0.5;
const SIDE: f64 = 2.6;

/// Each option's step: above zero for agreeing, and the larger the stronger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgreementScale(Vec<i8>);

impl AgreementScale {
    /// None unless every option is such a phrase, and both sides have one.
    pub fn of(options: &[String]) -> Option<Self> {
        let steps: Vec<_> = options.iter().map(|option| step(option)).collect::<Option<_>>()?;
        (steps.iter().any(|step| *step > 0) && steps.iter().any(|step| *step < 0)).then_some(Self(steps))
    }

    /// 1, 0 or -1 for each option.
    pub fn sides(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|step| f64::from(step.signum()))
    }

    /// Each option's chance, by an ordered logit. Without a middle option, those that agree share the chance of agreeing.
    pub fn probabilities(&self, log_odds: f64) -> Vec<f64> {
        let middle = if self.0.contains(&0) { MIDDLE } else { 0.0 };
        let chance = |step: i8| {
            let (side, beyond) =
                (step.signum(), |cut: f64| Probability::exact(f64::from(step.signum()) * log_odds - cut));
            if side == 0 {
                return 1.0 - Probability::exact(log_odds - middle) - Probability::exact(-log_odds - middle);
            }
            let strengths: Vec<_> = (1..=3).filter(|strength| self.0.contains(&(side * strength))).collect();
            let rank = strengths.iter().filter(|strength| **strength < step.abs()).count();
            let cut = |rank: usize| middle + SIDE * rank as f64 / strengths.len() as f64;
            beyond(cut(rank)) - if rank + 1 < strengths.len() { beyond(cut(rank + 1)) } else { 0.0 }
        };
        let alike = |step: i8| self.0.iter().filter(|other| **other == step).count() as f64;
        self.0.iter().map(|step| chance(*step) / alike(*step)).collect()
    }
}

fn step(option: &str) -> Option<i8> {
    // As in "1 - Strongly disagree", and "不太同意", which is the weak form of "不同意".
    let mut rest =
        format!(" {} ", normalised(&option.replace(char::is_numeric, " ").replace("不太", "太不")));
    let mut take = |lists: &[(i8, &[&str])]| {
        let mut phrases =
            lists.iter().flat_map(|(worth, list)| list.iter().map(move |phrase| (*worth, *phrase)));
        phrases.find_map(|(worth, phrase)| {
            let (before, after) = rest.split_once(&format!(" {} ", normalised(phrase)))?;
            rest = format!("{before} {after}");
            Some(worth)
        })
    };
    let (side, strength) = (take(&SIDES)?, take(&STRENGTHS).unwrap_or(2));
    words(&rest).is_empty().then_some(side * strength)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn scale(options: &str) -> Option<AgreementScale> {
        AgreementScale::of(&options.split('|').map(str::to_owned).collect::<Vec<_>>())
    }

    #[test]
    fn options_are_placed_by_their_words() {
        for (options, steps) in [
            ("Yes|No|Don’t know", Some(vec![2, -2, 0])),
            (
                "1 - Strongly disagree|Tend to disagree|Neither agree nor disagree|AGREE",
                Some(vec![-3, -1, 0, 2]),
            ),
            ("Definitely not|Probably yes|Do not agree at all", Some(vec![-3, 1, -3])),
            ("非常不同意|不太同意|一般|比较赞成|完全同意", Some(vec![-3, -1, 0, 1, 3])),
            ("是|不是", Some(vec![2, -2])),
            ("Yes, by bus|No", None),
            ("Support Labour|Oppose Labour", None),
            ("Agree|Strongly agree", None),
            ("1|2|3", None),
        ] {
            assert_eq!(scale(options), steps.map(AgreementScale), "{options}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn chances_add_up_and_follow_their_options(mut steps in prop::collection::vec(-3_i8..=3, 0..7), log_odds in -4.0..4.0) {
            steps.extend([2, -2]);
            let chances = AgreementScale(steps.clone()).probabilities(log_odds);
            prop_assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9 && chances.iter().all(|chance| *chance > 0.0));
            let agreeing: f64 = chances.iter().zip(&steps).filter(|(_, step)| **step > 0).map(|(chance, _)| chance).sum();
            prop_assert!(steps.contains(&0) || (agreeing - Probability::exact(log_odds)).abs() < 1e-9);
            steps.reverse();
            prop_assert!(AgreementScale(steps).probabilities(log_odds).into_iter().rev().eq(chances));
        }
    }
}
