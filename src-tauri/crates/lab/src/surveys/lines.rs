//! A survey's answers one by one, for other programs.

use std::collections::HashMap;

use kith_core::{
    base::{ids::SurveyId, language::caseless},
    persona::groups::groups_of,
    record::survey::{SurveyAnswer, SurveyQuestion},
};
use kith_formats::records::with_attributes;
use serde_json::{Map, Value, json};

use super::service::SurveyService;
use crate::{Result, api::AnswerLine};

impl SurveyService {
    /// Person by person. The chances are uncalibrated.
    pub fn answers(&self, id: SurveyId) -> Result<Vec<AnswerLine>> {
        let (sheet, mut lines) = (self.sheet(id)?, Vec::new());
        for (seat, (person, respondent)) in sheet.respondents.iter().enumerate() {
            for (question, column) in sheet.summary.plan.questions.iter().zip(&sheet.columns) {
                let Some(answer) = &column.answers[seat] else { continue };
                let by_option = |chances: &[f64]| {
                    question.options.iter().cloned().zip(chances.iter().map(|chance| json!(chance))).collect()
                };
                lines.push(AnswerLine {
                    survey: id,
                    person: person.clone(),
                    name: respondent.profile.name().into(),
                    weight: respondent.weight,
                    question: question.id.clone(),
                    answer: likeliest(question, answer).into(),
                    probabilities: column.chances(seat).map(by_option),
                    refusal: answer.refusal.clone(),
                    simulated: true,
                });
            }
        }
        Ok(lines)
    }

    /// One for each person and option of a closed question, and for each person and open question.
    pub(crate) fn records(&self, id: SurveyId) -> Result<Vec<Map<String, Value>>> {
        let (sheet, mut rows) = (self.sheet(id)?, Vec::new());
        let calibrations = sheet.calibrations();
        let real: Vec<HashMap<_, _>> =
            sheet.columns.iter().map(|column| column.real.iter().copied().collect()).collect();
        for (seat, (person, respondent)) in sheet.respondents.iter().enumerate() {
            let groups = groups_of(&respondent.profile);
            for (place, (question, column)) in
                sheet.summary.plan.questions.iter().zip(&sheet.columns).enumerate()
            {
                let Some(answer) = &column.answers[seat] else { continue };
                let calibrated = calibrations[place]
                    .map(|calibration| calibration.apply(&answer.probabilities, &column.sides));
                for option in 0..question.options.len().max(1) {
                    let fields = json!({
                        "survey": id, "person": person, "name": respondent.profile.name(), "weight": respondent.weight,
                        "question": question.id, "type": question.kind, "question_text": question.text,
                        "option": question.options.get(option), "probability": answer.probabilities.get(option),
                        "calibrated_probability": calibrated.as_ref().and_then(|chances| chances.get(option)),
                        "answer": likeliest(question, answer), "simulated": true,
                        "real_answer": real[place].get(&Some(seat)).map(|option| &question.options[*option]),
                    });
                    rows.push((fields, groups.clone()));
                }
            }
        }
        Ok(with_attributes(rows))
    }
}

/// A tie goes by the options' words, and not by their order.
fn likeliest<'a>(question: &'a SurveyQuestion, answer: &'a SurveyAnswer) -> &'a str {
    let options = question.options.iter().zip(&answer.probabilities);
    options
        .max_by(|(a, p), (b, q)| p.total_cmp(q).then_with(|| caseless(b).cmp(&caseless(a))))
        .map_or(&answer.text, |(option, _)| option)
}
