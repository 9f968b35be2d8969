//! A survey's distributions, by group and beside the real ones.

use kith_core::{
    base::{ids::SurveyId, language::Language, probability::rounded},
    persona::groups::{group_in, groups_of},
};
use kith_eval::stats::mean_of;

use super::{
    caveats::caveats,
    service::SurveyService,
    sheet::{Column, Sheet},
};
use crate::{
    Result,
    api::{
        BarChart, Calibration, Distribution, Figure, QuestionResult, Quote, ShareErrors, SurveyView,
        ViewOptions,
    },
    people::splitting::{Group, attributes_in, everybody, group_name, groups, make_up},
};

impl SurveyService {
    /// From the answers so far.
    pub fn survey(&self, id: SurveyId, ViewOptions { by, language }: &ViewOptions) -> Result<SurveyView> {
        let sheet = self.sheet(id)?;
        let (people, weights): (Vec<_>, Vec<_>) =
            sheet.respondents.iter().map(|(_, own)| (groups_of(&own.profile), own.weight)).unzip();
        let mut splits = vec![everybody(people.len())];
        splits.extend(by.as_deref().map(|by| groups(&people, Some(by))).transpose()?.into_iter().flatten());
        let plain: Vec<_> =
            sheet.columns.iter().map(|column| distribution(&sheet, column, &splits[0], None)).collect();
        let result = |(place, calibration): (usize, Option<Calibration>)| {
            let (question, column) = (&sheet.summary.plan.questions[place], &sheet.columns[place]);
            let closed = splits.iter().filter(|_| !question.options.is_empty());
            let distributions: Vec<_> =
                closed.map(|group| distribution(&sheet, column, group, calibration)).collect();
            let quotes = sheet.respondents.iter().zip(&column.answers).zip(&people).filter_map(
                |(((person, own), answer), groups)| {
                    let text = Some(answer.as_ref()?.text.clone()).filter(|text| !text.is_empty())?;
                    let group = by.as_deref().and_then(|by| group_in(groups, by)).map(Into::into);
                    Some(Quote { person: person.clone(), name: own.profile.name().into(), group, text })
                },
            );
            QuestionResult {
                question: question.id.clone(),
                calibration,
                errors: errors(&sheet, &plain, place, calibration.and(distributions.first())),
                chart: (!distributions.is_empty())
                    .then(|| chart(&question.options, &distributions, *language)),
                quotes: quotes.collect(),
                distributions,
            }
        };
        let results: Vec<_> = sheet.calibrations().into_iter().enumerate().map(result).collect();
        let make_up = make_up(&people, &weights)?;
        Ok(SurveyView {
            attributes: attributes_in(&make_up),
            errors: mean_errors(&results.iter().filter_map(|result| result.errors).collect::<Vec<_>>()),
            caveats: caveats(&sheet, &results, *language),
            summary: sheet.summary,
            make_up,
            results,
        })
    }
}

fn distribution(
    sheet: &Sheet,
    column: &Column,
    (by, group, seats): &Group,
    calibration: Option<Calibration>,
) -> Distribution {
    let chances = |seat: &usize| {
        let own = column.chances(*seat)?;
        Some((
            sheet.weight(*seat),
            calibration.map_or_else(|| own.to_vec(), |calibration| calibration.apply(own, &column.sides)),
        ))
    };
    let (simulated, options): (Vec<_>, _) =
        (seats.iter().filter_map(chances).collect(), 0..column.sides.len());
    let is_member =
        |seat: &Option<usize>| by.is_empty() || seat.is_some_and(|seat| seats.binary_search(&seat).is_ok());
    let real: Vec<_> = column.real.iter().filter(|(seat, _)| is_member(seat)).collect();
    let real_share = |option: usize| {
        let weighted = real
            .iter()
            .map(|(seat, own)| (seat.map_or(1.0, |seat| sheet.weight(seat)), f64::from(*own == option)));
        Figure::weighted_share(&weighted.collect::<Vec<_>>())
    };
    let share = |option: usize| {
        Figure::weighted_share(&Vec::from_iter(simulated.iter().map(|(weight, own)| (*weight, own[option]))))
    };
    Distribution {
        by: by.clone(),
        group: group.clone(),
        shares: options.clone().map(share).collect(),
        real: (!real.is_empty()).then(|| options.map(real_share).collect()),
    }
}

/// `plain` has each question's uncalibrated distribution among everybody.
fn errors(
    sheet: &Sheet,
    plain: &[Distribution],
    place: usize,
    calibrated: Option<&Distribution>,
) -> Option<ShareErrors> {
    let values = |shares: &[Figure]| {
        shares.iter().map(|share| Some(share.estimate?.value)).collect::<Option<Vec<_>>>()
    };
    let (questions, real) = (&sheet.summary.plan.questions, values(plain[place].real.as_ref()?)?);
    let error = |shares: Vec<f64>| {
        mean_of(shares.iter().zip(&real).map(|(share, real)| (share - real).abs())).map(rounded)
    };
    let elsewhere = |option: &String| {
        let others = questions.iter().zip(plain).enumerate().filter(|(other, (question, _))| {
            *other != place
                && question.options.len() == real.len()
                && question.options.iter().all(|own| questions[place].option_named(own).is_some())
        });
        mean_of(others.filter_map(|(_, (question, found))| {
            Some(found.real.as_ref()?[question.option_named(option)?].estimate?.value)
        }))
    };
    Some(ShareErrors {
        uncalibrated: error(values(&plain[place].shares)?)?,
        calibrated: calibrated.and_then(|found| error(values(&found.shares)?)),
        uniform: error(vec![1.0 / real.len() as f64; real.len()])?,
        other_questions: questions[place]
            .options
            .iter()
            .map(elsewhere)
            .collect::<Option<_>>()
            .and_then(error),
    })
}

/// A kind of error that some question lacks has no mean, since that would be over other questions than the rest.
fn mean_errors(all: &[ShareErrors]) -> Option<ShareErrors> {
    let mean = |error: fn(&ShareErrors) -> Option<f64>| {
        mean_of(all.iter().map(error).collect::<Option<Vec<_>>>()?).map(rounded)
    };
    Some(ShareErrors {
        uncalibrated: mean(|errors| Some(errors.uncalibrated))?,
        calibrated: mean(|errors| errors.calibrated),
        uniform: mean(|errors| Some(errors.uniform))?,
        other_questions: mean(|errors| errors.other_questions),
    })
}

/// Real shares are drawn where it is not split.
fn chart(options: &[String], distributions: &[Distribution], language: Language) -> BarChart {
    let series: Vec<(String, _)> = match distributions {
        [Distribution { shares, real: Some(real), .. }] => {
            vec![
                (language.either("Simulated", "模拟").into(), shares),
                (language.either("Real", "真实").into(), real),
            ]
        }
        _ => distributions.iter().map(|found| (group_name(&found.group, language), &found.shares)).collect(),
    };
    BarChart {
        rows: (options.iter().enumerate())
            .map(|(place, option)| (option.clone(), series.iter().map(|(_, shares)| shares[place]).collect()))
            .collect(),
        series: series.into_iter().map(|(name, _)| name).collect(),
    }
}
