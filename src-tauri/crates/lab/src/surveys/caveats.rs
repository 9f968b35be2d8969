//! What a survey's figures are, and what they are not.

use kith_core::base::language::Language;

use super::sheet::Sheet;
use crate::api::{QuestionResult, SurveySummary};

pub fn caveats(sheet: &Sheet, results: &[QuestionResult], language: Language) -> Vec<String> {
    let known = results.iter().filter(|result| result.errors.is_some()).count();
    let simulated = language.either(
        "Every answer here is simulated by a model from a profile, except those that are marked as real.",
        "除标明为真实的以外，这里的所有回答都是模型根据档案模拟的。",
    );
    let basis = match known {
        0 => language.either(
            "The shares are uncalibrated: no real answer has checked them.".into(),
            "各比例未经校准：没有经过任何真实回答的检验。".into(),
        ),
        1 => language.either(
            "One question has real answers. Its own shares are uncalibrated, and any others are calibrated on it alone, which is little to go by.".into(),
            "有一道题有真实回答。这道题的比例未经校准，其余各题只依据它校准，依据很少。".into(),
        ),
        _ => language.either(
            format!("{known} questions have real answers. Each question's shares are calibrated on those to the other questions, and never on its own."),
            format!("有 {known} 道题有真实回答。每道题的比例都只依据其他题的真实回答校准，从不依据它自己的。"),
        ),
    };
    let intervals = language.either(
        "The 95% intervals are those of a poll of this many people. They do not cover the model's own error, which may be much larger, nor how the panel differs from the public.",
        "95% 区间相当于同样人数的民调的区间，不包括模型自身的误差（可能大得多），也不包括样本组与公众之间的差别。",
    );
    let SurveySummary { answers_done: done, answers_planned: planned, .. } = sheet.summary;
    let unfinished = (done < planned).then(|| {
        language.either(
            format!("The survey is unfinished, with {done} of {planned} answers."),
            format!("问卷尚未完成：{planned} 个回答中已有 {done} 个。"),
        )
    });
    let refused = sheet
        .columns
        .iter()
        .flat_map(|column| column.answers.iter().flatten())
        .filter(|answer| answer.refusal.is_some())
        .count();
    let refused = (refused > 0).then(|| {
        language.either(
            format!("Answers that the endpoint's content filter stopped, and that are left out: {refused}."),
            format!("被端点的内容过滤拦下而未计入的回答：{refused} 个。"),
        )
    });
    [simulated.into(), basis, intervals.into()].into_iter().chain(unfinished).chain(refused).collect()
}
