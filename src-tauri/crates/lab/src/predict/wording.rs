//! A message test's result and its limits, in sentences.

use kith_core::base::language::Language;

use crate::api::{Figure, Reader, Split};

/// What a wording is known by.
pub fn letter(place: usize) -> char {
    ('A'..='Z').nth(place).unwrap_or('?')
}

pub fn named(place: usize, language: Language) -> String {
    format!("{} {}", language.either("Wording", "措辞"), letter(place))
}

pub fn answer(everybody: &Split, readers: &[Reader], language: Language) -> String {
    let shares = everybody
        .agree
        .iter()
        .enumerate()
        .filter_map(|(place, share)| Some((place, 100.0 * share.estimate?.value)));
    let Some((best, share)) = shares.clone().rev().max_by(|(_, a), (_, b)| a.total_cmp(b)) else {
        return language.either("Nobody is left in this test.", "这项测试中已经没有人了。").into();
    };
    let Some((second, other)) =
        shares.filter(|(place, _)| *place != best).max_by(|(_, a), (_, b)| a.total_cmp(b))
    else {
        return language.either(
            format!("{share:.0}% of those who take a side are predicted to agree."),
            format!("预计表态的人中有 {share:.0}% 赞同。"),
        );
    };
    let leads: Vec<_> = readers
        .iter()
        .map(|reader| (reader.weight, reader.predictions[best].lean() - reader.predictions[second].lean()))
        .collect();
    let (best, second) = (letter(best), letter(second));
    if !Figure::weighted_difference(&leads).is_above(0.0) {
        return language.either(
            format!("No wording is clearly ahead: {share:.0}% are predicted to agree with {best}, and {other:.0}% with {second}."),
            format!("没有哪种措辞明显领先：预计 {share:.0}% 的人赞同 {best}，{other:.0}% 的人赞同 {second}。"),
        );
    }
    language.either(
        format!("Wording {best} is predicted to win the most agreement: {share:.0}%, against {other:.0}% for {second}."),
        format!("预计措辞 {best} 得到的赞同最多：{share:.0}%，其次是 {second}，为 {other:.0}%。"),
    )
}

/// `learnt` of the people have enough real votes to go by.
pub fn caveats(learnt: usize, people: usize, wordings: usize, language: Language) -> Vec<String> {
    let basis = match learnt {
        0 => language.either(
            "The shares are uncalibrated: they come from profiles and a model, and no real answer has checked them.".into(),
            "各比例未经校准：它们来自档案和模型，没有经过任何真实回答的检验。".into(),
        ),
        _ if learnt == people => language.either(
            "The shares are calibrated on these people's earlier real reactions. A backtest shows how well that has worked.".into(),
            "各比例依据这些人以往的真实反应做过校准。回测可以说明其效果。".into(),
        ),
        _ => language.either(
            format!("For {learnt} of the {people} people, the chances are calibrated on their earlier real reactions. The others' are uncalibrated."),
            format!("{people} 人中有 {learnt} 人的概率依据其以往的真实反应做过校准，其余的人未经校准。"),
        ),
    };
    let simulated = language.either(
        "Every reaction and reply here is simulated. No real person has seen these texts.",
        "这里的所有反应和回复都是模拟的。没有任何真人看过这些文字。",
    );
    let intervals = language.either(
        "The 95% intervals show what another draw of such people could give. They do not cover the model's own error, which may be much larger.",
        "95% 区间反映的是换一批同类的人可能得到的结果，不包括模型自身的误差，而后者可能大得多。",
    );
    let paired = language.either(
        "The same people read each wording with the same seed. Each difference is from wording A, and is not corrected for the number of comparisons.",
        "同一批人以同一种子阅读每种措辞。各差值均相对于措辞 A，未按比较次数校正。",
    );
    let actions = language.either(
        "The likely actions follow from each person's stance and habits by a fixed rule, and are uncalibrated.",
        "可能的行动由各人的立场和习惯按固定规则推出，未经校准。",
    );
    [simulated, basis.as_str(), intervals]
        .into_iter()
        .chain((wordings > 1).then_some(paired))
        .chain([actions])
        .map(Into::into)
        .collect()
}
