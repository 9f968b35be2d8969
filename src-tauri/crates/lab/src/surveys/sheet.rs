//! All that a survey has on record, by seat and by question.

use std::collections::{BTreeMap, HashMap};

use kith_core::{
    base::ids::PersonId,
    persona::profile::Profile,
    record::{agreement_scale::AgreementScale, survey::SurveyAnswer},
};
use kith_eval::calibration::{Calibration, Known};
use kith_store::RealRow;
use serde::{Deserialize, Serialize};

use crate::api::SurveySummary;

#[derive(Serialize, Deserialize)]
pub struct Respondent {
    pub profile: Profile,
    pub weight: f64,
}

pub struct Sheet {
    pub summary: SurveySummary,
    pub respondents: Vec<(PersonId, Respondent)>,
    /// One for each question.
    pub columns: Vec<Column>,
}

pub struct Column {
    /// For each seat. None where they have not been asked yet.
    pub answers: Vec<Option<SurveyAnswer>>,
    /// Each real person's seat, if they have one, and the place of their option.
    pub real: Vec<(Option<usize>, usize)>,
    /// 1, 0 or -1 for each option.
    pub sides: Vec<f64>,
}

impl Sheet {
    pub fn new(
        summary: SurveySummary,
        respondents: Vec<(PersonId, Respondent)>,
        mut answers: BTreeMap<(PersonId, usize), SurveyAnswer>,
        real: Vec<RealRow>,
    ) -> Self {
        let seats: HashMap<_, _> =
            respondents.iter().enumerate().map(|(seat, (person, _))| (person, seat)).collect();
        let columns = summary.plan.questions.iter().enumerate().map(|(place, question)| Column {
            answers: respondents.iter().map(|(person, _)| answers.remove(&(person.clone(), place))).collect(),
            real: (real.iter())
                .filter_map(|(person, options)| {
                    Some((
                        person.as_ref().and_then(|person| seats.get(person)).copied(),
                        *options.get(&place)?,
                    ))
                })
                .collect(),
            sides: AgreementScale::of(&question.options)
                .map_or(vec![0.0; question.options.len()], |scale| scale.sides().collect()),
        });
        Self { columns: columns.collect(), summary, respondents }
    }

    pub fn weight(&self, seat: usize) -> f64 {
        self.respondents[seat].1.weight
    }

    /// For each closed question, the one that the real answers to the other questions give.
    pub fn calibrations(&self) -> Vec<Option<Calibration>> {
        let fit = |column: &Column| {
            let panel: Vec<_> = (0..self.respondents.len())
                .filter_map(|seat| Some((self.weight(seat), column.chances(seat)?)))
                .collect();
            let real: Vec<_> = column
                .real
                .iter()
                .map(|(seat, option)| (seat.and_then(|seat| column.chances(seat)), *option))
                .collect();
            (!panel.is_empty() && !real.is_empty()).then(|| Known { sides: &column.sides, panel, real }.fit())
        };
        let fits: Vec<_> = self.columns.iter().map(fit).collect();
        let best = |(own, column): (usize, &Column)| {
            let others = fits
                .iter()
                .enumerate()
                .filter(|(place, _)| *place != own)
                .filter_map(|(_, fit)| fit.as_ref());
            Calibration::best(others).filter(|_| !column.sides.is_empty())
        };
        self.columns.iter().enumerate().map(best).collect()
    }
}

impl Column {
    /// None for an open question, and for an answer that is missing or was refused.
    pub fn chances(&self, seat: usize) -> Option<&[f64]> {
        Some(self.answers[seat].as_ref()?.probabilities.as_slice()).filter(|chances| !chances.is_empty())
    }
}
