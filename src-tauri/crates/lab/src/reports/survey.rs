//! A survey's report.

use kith_core::{base::language::Language, record::survey::SurveyQuestion};
use kith_eval::report::page::{Block, Page};

use super::blocks::{self, or_dash, percent, row, speaker, table};
use crate::{
    Result,
    api::{QuestionResult, ShareErrors, SurveyView},
    people::splitting::group_name,
};

/// Of each open question. The CSV has them all.
const QUOTES: usize = 40;

pub fn page(
    SurveyView { summary, make_up, results, errors, caveats, .. }: SurveyView,
    language: Language,
) -> Result<Page> {
    let (say, plan, mut body) = (speaker(language), &summary.plan, blocks::note(&summary.note));
    body.push(Block::Heading(say("Results", "结果")));
    for ((question, statement), result) in plan.questions.iter().zip(&plan.statements).zip(&results) {
        body.push(Block::Subheading(format!("{} · {}", question.id, question.text)));
        let reworded = statement.as_ref().filter(|statement| **statement != question.text.trim());
        body.extend(reworded.map(|statement| {
            Block::Text(say("Agreeing was taken to mean: ", "“同意”被理解为：") + statement)
        }));
        body.extend(answers(question, result, language)?);
    }
    if let Some(mean) = errors {
        let cells = |errors: ShareErrors| {
            let all =
                [Some(errors.uncalibrated), errors.calibrated, Some(errors.uniform), errors.other_questions];
            all.map(|error| or_dash(error.map(|error| format!("{:.1}", 100.0 * error))))
        };
        let rows =
            results.iter().filter_map(|result| Some(row(result.question.clone(), cells(result.errors?))));
        let header = [
            say("Question", "题目"),
            say("Kith, uncalibrated", "Kith（未校准）"),
            say("Kith, calibrated", "Kith（已校准）"),
            say("Baseline: equal shares", "基线：各项均等"),
            say("Baseline: other questions", "基线：其他题目"),
        ];
        body.extend([
            Block::Heading(say("Error against real answers", "与真实回答的误差")),
            Block::Text(say(
                "Each is the mean distance of the options' shares from the real ones, in percentage points. Less is better.",
                "各数值是各选项比例与真实比例之差的平均值，单位为百分点，越小越好。",
            )),
            table(header, rows.chain([row(say("Mean", "平均"), cells(mean))])),
        ]);
    }
    let (people, panel) =
        (summary.people, plan.panel.as_ref().map(|name| format!(" · {name}")).unwrap_or_default());
    body.extend(blocks::people(
        language.either(
            format!("Simulated respondents: {people}{panel}"),
            format!("模拟受访者：{people} 人{panel}"),
        ),
        &make_up,
        &plan.targets,
        language,
    ));
    let method = say(
        "Each person answered each question alone, from their profile. A closed answer is a chance for each option, which does not depend on \
         the options' order, and a share is the weighted mean of those chances. Brackets hold Wilson's 95% interval for the effective number of people.",
        "每个人根据自己的档案独立回答每道题。封闭题的回答是各选项的概率，与选项顺序无关；比例是这些概率的加权平均。方括号内是按有效人数计算的 Wilson 95% 区间。",
    );
    body.extend(blocks::method(
        method,
        &blocks::identified(&plan.models),
        Some(plan.seed),
        &plan.created,
        language,
    ));
    Ok(Page {
        language,
        kind: format!("{} {}", say("Survey", "问卷"), summary.id),
        title: summary.name,
        statement: caveats,
        blocks: body,
    })
}

fn answers(question: &SurveyQuestion, result: &QuestionResult, language: Language) -> Result<Vec<Block>> {
    let say = speaker(language);
    let Some(chart) = &result.chart else {
        let quotes = result.quotes.iter().step_by(result.quotes.len().div_ceil(QUOTES).max(1)).map(|quote| {
            Block::Quote {
                author: quote.name.clone(),
                details: quote
                    .group
                    .iter()
                    .cloned()
                    .chain([say("simulated", "模拟")])
                    .collect::<Vec<_>>()
                    .join(" · "),
                text: quote.text.clone(),
            }
        });
        return Ok(quotes.collect());
    };
    let rows = result.distributions.iter().flat_map(|found| {
        let name = group_name(&found.group, language);
        let real = found.real.as_ref().map(|real| (name.clone() + &say(", real", "（真实）"), real));
        [(name, &found.shares)].into_iter().chain(real).map(|(name, shares)| {
            row(
                name,
                shares.first().map(|share| share.n.to_string()).into_iter().chain(shares.iter().map(percent)),
            )
        })
    });
    let basis = if result.calibration.is_some() {
        say("Calibrated", "已校准")
    } else {
        say("Uncalibrated", "未校准")
    };
    Ok(vec![
        blocks::chart(chart)?,
        table([basis, say("People", "人数")].into_iter().chain(question.options.clone()), rows),
    ])
}
