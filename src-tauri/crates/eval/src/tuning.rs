//! Whether an adapter is any better than its base model, alone and with examples in the prompt.

use std::collections::HashSet;

use kith_core::base::language::Language;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{evaluation::Remark, stats::Figure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Yardstick {
    /// The loss per token of a held-out reply. Lower is better.
    Loss,
    /// The cosine between a written reply and the held-out one.
    Meaning,
    /// The share of their runs of three characters that the two have in common.
    Wording,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct TuningRow {
    pub yardstick: Yardstick,
    pub base: Figure,
    pub examples: Figure,
    pub adapter: Figure,
    /// The adapter less the base, item by item.
    pub over_base: Figure,
    pub over_examples: Figure,
}

impl TuningRow {
    /// Each item has a value for the base, the base with examples, and the adapter.
    pub fn new(yardstick: Yardstick, items: &[[f64; 3]]) -> Self {
        let mean =
            |value: &dyn Fn(&[f64; 3]) -> f64| Figure::mean(&items.iter().map(value).collect::<Vec<_>>());
        let [base, examples, adapter] = [0, 1, 2].map(|condition| mean(&|item| item[condition]));
        let [over_base, over_examples] = [0, 1].map(|baseline| mean(&|item| item[2] - item[baseline]));
        Self { yardstick, base, examples, adapter, over_base, over_examples }
    }

    /// Whether the whole interval says that the adapter is better than the baseline, or worse. None for too little data.
    fn outcome(&self, baseline: usize) -> Option<[bool; 2]> {
        let found = [self.over_base, self.over_examples][baseline].estimate?;
        let (above, below) = (found.low > 0.0, found.high < 0.0);
        Some(if self.yardstick == Yardstick::Loss { [below, above] } else { [above, below] })
    }
}

/// Dice's coefficient of the texts' character trigrams, which needs no words and so suits Chinese too.
pub fn shared_wording(a: &str, b: &str) -> f64 {
    let [a, b] = [a, b].map(|text| -> HashSet<[char; 3]> {
        format!(" {} ", text.to_lowercase()).chars().collect::<Vec<_>>().array_windows().copied().collect()
    });
    2.0 * a.intersection(&b).count() as f64 / (a.len() + b.len()).max(1) as f64
}

/// In plain words, for each baseline: how well the held-out replies are predicted, and how near the written ones come.
pub fn verdict(rows: &[TuningRow], language: Language) -> Vec<Remark> {
    let baselines =
        language.either(["the base model", "examples in the prompt"], ["基础模型", "在提示词中放入示例"]);
    let remark = |(index, baseline): (usize, &str)| {
        let of = |wanted| rows.iter().find(|row| row.yardstick == wanted).and_then(|row| row.outcome(index));
        let (loss, written) = (of(Yardstick::Loss), [of(Yardstick::Meaning), of(Yardstick::Wording)]);
        let [is_nearer, is_further] = [0, 1].map(|way| written.iter().flatten().any(|outcome| outcome[way]));
        let predicts = match loss {
            None => language.either(
                "Too few replies are held out to tell the adapter from {}.",
                "留出的回复太少，无法区分适配器与{}。",
            ),
            Some([true, _]) => language.either(
                "The adapter predicts the held-out replies better than {}.",
                "在预测留出的回复上，适配器优于{}。",
            ),
            Some([_, true]) => language.either(
                "The adapter is worse than {} at predicting the held-out replies.",
                "在预测留出的回复上，适配器不如{}。",
            ),
            Some(_) => language.either(
                "The adapter is no better than {} at predicting the held-out replies.",
                "在预测留出的回复上，适配器并不优于{}。",
            ),
        };
        let writes = match (is_nearer, is_further) {
            _ if written == [None; 2] => language
                .either(" Too few replies were written to compare them.", "写出的回复太少，无法比较。"),
            (true, false) => {
                language.either(" What it writes is nearer to them.", "它写出的回复更接近这些回复。")
            }
            (false, true) => {
                language.either(" What it writes is further from them.", "它写出的回复离这些回复更远。")
            }
            _ => language.either(
                " What it writes is not measurably nearer to them.",
                "它写出的回复没有明显更接近这些回复。",
            ),
        };
        let is_better = loss.is_some_and(|[better, _]| better) && is_nearer && !is_further;
        Remark { is_warning: !is_better, text: predicts.replace("{}", baseline) + writes }
    };
    baselines.into_iter().enumerate().map(remark).collect()
}

#[test]
fn the_verdict_says_plainly_where_an_adapter_is_no_better() {
    let row = |yardstick, base: f64, noise: f64, count: u32| {
        let items: Vec<_> =
            (0..count).map(|index| [base, 2.0 + noise * f64::from(index % 2) - noise / 2.0, 2.0]).collect();
        TuningRow::new(yardstick, &items)
    };
    let told = |count| {
        verdict(
            &[row(Yardstick::Loss, 3.0, 1.0, count), row(Yardstick::Wording, 1.0, 1.0, count)],
            Language::En,
        )
    };
    let [base, examples] = &told(8)[..] else { panic!() };
    assert!(
        !base.is_warning && base.text.contains("better than the base model. What it writes is nearer"),
        "{base:?}"
    );
    assert!(
        examples.is_warning && examples.text.contains("no better than examples in the prompt"),
        "{examples:?}"
    );
    assert!(told(3)[0].text.starts_with("Too few"));
    assert!(
        verdict(&[row(Yardstick::Loss, 1.0, 0.0, 8)], Language::En)[0]
            .text
            .contains("is worse than the base")
    );
    assert_eq!(
        (shared_wording("好的呀", "好的呀"), shared_wording("abc", "xyz"), shared_wording("", "")),
        (1.0, 0.0, 0.0)
    );
}
