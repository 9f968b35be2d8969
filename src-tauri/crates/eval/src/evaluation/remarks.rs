//! What a reader must know before trusting an evaluation's figures.

use std::collections::BTreeSet;

use kith_core::{agent::Parts, base::language::Language};

use super::{Assessed, Caveat, Evaluation, JudgeReport, Remark, Row};
use crate::{
    judge::{Reliability, Reliance},
    metrics::Metric,
    reply::Replies,
    stats::Estimate,
};

pub fn caveats(
    replies: &Replies,
    assessed: &[Assessed],
    rows: &[Row],
    judge: Option<&JudgeReport>,
) -> Vec<Caveat> {
    let judged = || {
        replies
            .all
            .iter()
            .zip(assessed)
            .filter_map(|(reply, assessed)| Some((reply, assessed.judgement.as_ref()?)))
    };
    let errors: Vec<_> = judged().filter_map(|(_, judgement)| judgement.error.as_ref()).collect();
    let origins: BTreeSet<_> =
        assessed.iter().filter_map(|reply| Some(reply.ideal.as_ref()?.origin.clone())).collect();
    let occasions = |group: usize| {
        replies
            .all
            .iter()
            .filter(|reply| reply.group == group)
            .map(|reply| &reply.occasion)
            .collect::<BTreeSet<_>>()
    };
    let unpaired = replies
        .groups
        .iter()
        .enumerate()
        .skip(1)
        .filter(|(group, _)| occasions(*group).is_disjoint(&occasions(0)));
    let found = [
        errors
            .first()
            .map(|error| Caveat::MissingScores { count: errors.len() as u32, error: error.to_string() }),
        judged()
            .any(|(reply, _)| Parts::of(reply.plan.agent).checker.attempts(u64::MAX) > 1)
            .then_some(Caveat::SameFilter),
        judged()
            .any(|(reply, _)| judge.is_some_and(|judge| judge.model == reply.turn.model))
            .then_some(Caveat::SameModel),
        (!origins.is_empty()).then(|| Caveat::Ideals { origins: origins.into_iter().collect() }),
        rows.iter().all(|row| row.metric != Metric::Perplexity).then_some(Caveat::NoReferences),
    ];
    unpaired
        .map(|(_, group)| Caveat::Unpaired { group: group.clone() })
        .chain(found.into_iter().flatten())
        .collect()
}

impl Evaluation {
    /// The judge's control first.
    pub fn remarks(&self, language: Language) -> Vec<Remark> {
        let control = self.judge.as_ref().map(|judge| reliability_remark(judge.reliability, language));
        control.into_iter().chain(self.caveats.iter().map(|caveat| caveat.remark(language))).collect()
    }
}

pub fn reliability_remark(Reliability { own_higher, trust }: Reliability, language: Language) -> Remark {
    let n = own_higher.n;
    let share = own_higher
        .estimate
        .map(|Estimate { value, low, high }| {
            format!("{:.0}% ({:.0}–{:.0})", 100.0 * value, 100.0 * low, 100.0 * high)
        })
        .unwrap_or_default();
    let (english, chinese) = match trust {
        Reliance::Reliable => (
            format!(
                "The judge tells people apart: {share} of {n} replies score higher with their own profile than with a wrong one."
            ),
            format!("评审能区分人物：{n} 条回复中，有 {share} 配上本人档案时得分高于配上错误档案。"),
        ),
        Reliance::Unreliable => (
            format!(
                "The judge is unreliable here: {share} of {n} replies score higher with their own profile than with a wrong one, which could be chance."
            ),
            format!(
                "评审在这里不可靠：{n} 条回复中，有 {share} 配上本人档案时得分高于配上错误档案，这可能只是偶然。"
            ),
        ),
        Reliance::Untested => (
            format!(
                "The judge is untested here: too few replies ({n}) were also scored against a wrong profile."
            ),
            format!("评审未经检验：同时用错误档案打过分的回复太少（{n} 条）。"),
        ),
    };
    Remark { is_warning: trust != Reliance::Reliable, text: language.either(english, chinese) }
}
