//! A rating study's report.

use std::collections::BTreeSet;

use kith_core::base::{ids::StudyId, language::Language};
use kith_eval::{
    report::page::{Block, Page},
    study::{Outcome, Purpose},
};

use super::blocks::{self, decimals, or_dash, percent, row, speaker, table};
use crate::{
    Result,
    api::{BarChart, Query, RatingTask, StudyResults},
    rating::RatingService,
    runs::log::RunLog,
};

const QUOTED_ITEMS: usize = 8;

/// Of people's ratings, or of scripted ones where there are no others.
pub fn page(studies: &RatingService, runs: &RunLog, id: StudyId, language: Language) -> Result<Page> {
    let (study, summary, say) = (studies.study(id)?, studies.study_summary(id)?, speaker(language));
    let scripted = !summary.raters.is_empty() && summary.raters.iter().all(|rater| rater.scripted);
    let StudyResults { results, judge, .. } = studies.study_results(id, scripted)?;
    let control = if study.task == RatingTask::Real {
        say("Control: real texts", "对照：真实文本")
    } else {
        say("Control: wrong profile", "对照：错误档案")
    };
    let outcomes: Vec<(String, &Outcome)> = results
        .outcomes
        .iter()
        .map(|own| (own.label.clone(), own))
        .chain(results.control.iter().map(|own| (control.clone(), own)))
        .collect();
    let share = match study.task {
        RatingTask::Score => say("Share found convincing", "被认为可信的比例"),
        RatingTask::Pair => say("Share preferred", "被选中的比例"),
        RatingTask::LineUp => say("Share matched to its author", "认对作者的比例"),
        RatingTask::Real => say("Share taken for real", "被当成真人所写的比例"),
    };
    let chart = BarChart {
        series: vec![share.clone()],
        rows: outcomes.iter().map(|(name, own)| (name.clone(), vec![own.convincing])).collect(),
    };
    let scales = study
        .task
        .queries()
        .iter()
        .filter(|query| query.is_scale())
        .map(|query| format!("{} (1–10)", query_name(*query, language)));
    let rows = outcomes.iter().map(|(name, own)| {
        row(name.clone(), [percent(&own.convincing)].into_iter().chain(own.scores.iter().map(decimals)))
    });
    let mut body = vec![
        Block::Heading(share.clone()),
        blocks::chart(&chart)?,
        table([String::new(), share].into_iter().chain(scales), rows),
    ];
    body.extend(
        results.chance.map(|chance| {
            Block::Text(format!("{}{:.0}%", say("By guessing: ", "随机猜测："), 100.0 * chance))
        }),
    );
    let raters = results.raters.iter().map(|rater| {
        row(
            rater.name.clone(),
            [rater.rated.to_string()]
                .into_iter()
                .chain([rater.repeats, rater.checks].map(|[held, of]| format!("{held}/{of}"))),
        )
    });
    let agreements = results.agreements.iter().map(|own| {
        row(
            query_name(own.query, language).into(),
            [decimals(&own.alpha), or_dash(own.judge.as_ref().map(decimals))],
        )
    });
    let with_judge = say("Correlation with the judge", "与评审的相关")
        + &judge.map(|model| format!(" ({model})")).unwrap_or_default();
    body.extend([
        Block::Heading(say("Raters", "评分者")),
        table(
            [
                String::new(),
                say("Rated", "已评"),
                say("Repeats the same", "重复题一致"),
                say("Checks passed", "通过检查"),
            ],
            raters,
        ),
        table([String::new(), "Krippendorff α".into(), with_judge], agreements),
        Block::Heading(say("People", "人物")),
        Block::Text(study.people.iter().map(|person| person.name()).collect::<Vec<_>>().join(" · ")),
        Block::Heading(say("Some of the items", "部分条目")),
    ]);
    for item in study.items.iter().filter(|item| item.purpose == Purpose::Regular).take(QUOTED_ITEMS) {
        body.push(Block::Subheading(item.post.clone()));
        body.extend(item.replies.iter().map(|reply| Block::Quote {
            author: study.people[item.people[0]].name().into(),
            details: reply.source.map_or(say("real", "真实"), |(group, place)| {
                format!("{} · {} · {}", study.groups[group], place.turn, say("simulated", "模拟"))
            }),
            text: reply.text.clone(),
        }));
    }
    let method = language.either(
        format!("Raters saw {} items in a random order, without knowing where each came from. Brackets hold 95% intervals over the items.", summary.items),
        format!("评分者以随机顺序看到 {} 个条目，且不知道各条目的来源。方括号内是以条目为单位的 95% 区间。", summary.items),
    );
    let played: BTreeSet<_> = study
        .items
        .iter()
        .flat_map(|item| &item.replies)
        .filter_map(|reply| Some(reply.source?.1.run))
        .collect();
    let models = played.into_iter().map(|run| {
        runs.summary(run).map(|own| format!("{run}: {}, {} {}", own.model, say("seed", "种子"), own.seed))
    });
    body.extend(blocks::method(
        method,
        &models.collect::<Result<Vec<_>>>()?,
        Some(study.seed),
        &summary.created,
        language,
    ));
    let statement = vec![
        say(
            "The replies are simulated, except those that are marked as real. Nothing here is calibrated.",
            "除标明为真实的以外，回复都是模拟的。这里没有任何数值经过校准。",
        ),
        if scripted {
            say("A program gave these ratings, and no person did.", "这些评分由程序给出，而非真人。")
        } else {
            say("Only people's ratings are counted.", "只计入真人的评分。")
        },
    ];
    Ok(Page {
        language,
        kind: format!("{} {id}", say("Rating study", "评分研究")),
        title: study.name,
        statement,
        blocks: body,
    })
}

fn query_name(query: Query, language: Language) -> &'static str {
    match query {
        Query::Consistency => language.either("Consistency", "一致性"),
        Query::Relevance => language.either("Relevance", "相关性"),
        Query::Naturalness => language.either("Naturalness", "自然度"),
        Query::Convincing => language.either("Convincing", "是否可信"),
        Query::Better => language.either("Better reply", "哪条更好"),
        Query::Author => language.either("Author", "作者"),
        Query::Real => language.either("Real or simulated", "真实还是模拟"),
    }
}
