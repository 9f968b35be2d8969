//! Surveys: setting one up, listing them, and setting real people's answers beside them.

mod caveats;
mod conduct;
mod lines;
mod results;
mod service;
mod sheet;

use std::{collections::HashMap, path::Path};

use kith_core::{
    base::{
        ids::{PersonId, RecordId, SurveyId},
        language::{caseless, is_blank, single_spaced},
    },
    persona::profile::Profile,
    record::survey::{SurveyQuestion, check_questions, subject_of},
};
use kith_formats::{
    Read,
    survey::{self, RealTable},
};
use kith_store::RealRow;
pub use service::SurveyService;
use sheet::Respondent;

use crate::{
    LabError, Result,
    api::{Audience, SurveyOptions, SurveyPlan, SurveySummary},
    people::panels::Cast,
    runtime::files::Replace,
    support::now,
};

/// Real people's answers, and the names that an attribute has if it holds one of them.
#[derive(Default)]
struct Real {
    rows: Vec<RealRow>,
    attributes: Vec<String>,
}

pub fn read_questions(path: &Path) -> Result<Read<Vec<SurveyQuestion>>> {
    Ok(survey::read_questions(path)?)
}

impl SurveyService {
    /// Records it, and asks nobody yet. Where the same survey of the same people is unfinished, that one is returned instead.
    pub fn add_survey(&self, options: SurveyOptions) -> Result<Read<SurveySummary>> {
        check_questions(&options.questions).map_err(|(_, problem)| LabError::Input(problem))?;
        let mut cast = self.panels.cast(&options.audience)?;
        let real = options
            .real_answers
            .as_ref()
            .map(|path| real_answers(path, &options.questions, &cast.profiles))
            .transpose()?;
        let (real, warnings) = real.map(|read| (read.value, read.warnings)).unwrap_or_default();
        cast.warnings.extend(warnings);
        self.record(options, cast, real)
    }

    /// A new survey with the same questions and real answers, of its people as they are now.
    pub fn repeat_survey(&self, id: SurveyId) -> Result<Read<SurveySummary>> {
        let SurveyPlan { questions, hidden_attributes, panel, seed, .. } = self.summary(id)?.plan;
        let people =
            self.store.respondents::<Respondent>(id)?.into_iter().map(|(person, _)| person).collect();
        let audience = panel.map_or(Audience::People { people }, |name| Audience::Panel { name });
        let (cast, name) = (self.panels.cast(&audience)?, self.store.label(RecordId::Survey(id))?.name);
        let options = SurveyOptions {
            name,
            questions,
            audience,
            real_answers: None,
            seed: self.options.seed.or(Some(seed)),
        };
        self.record(options, cast, Real { rows: self.store.real_answers(id)?, attributes: hidden_attributes })
    }

    /// They take the place of those that it had. Returns the warnings.
    pub fn add_real_answers(&self, id: SurveyId, path: &Path) -> Result<Vec<String>> {
        let mut plan = self.summary(id)?.plan;
        let profiles: Vec<_> =
            self.store.respondents::<Respondent>(id)?.into_iter().map(|(_, own)| own.profile).collect();
        let Read { value: real, warnings } = real_answers(path, &plan.questions, &profiles)?;
        if let Some((name, _)) = profiles
            .iter()
            .flat_map(Profile::attributes)
            .find(|(name, _)| real.attributes.contains(&subject_of(name)))
        {
            return Err(LabError::input(format!(
                "these people had their real answer to \"{name}\" as an attribute, so comparing them with it would prove nothing. \
                 Start the survey again with this file, which hides that attribute from them"
            )));
        }
        self.store.keep_real_answers(id, &real.rows)?;
        plan.hidden_attributes = real.attributes;
        self.store.update_survey(id, &plan)?;
        Ok(warnings)
    }

    pub fn save_questions(&self, questions: &[SurveyQuestion], path: &Path) -> Result<()> {
        check_questions(questions).map_err(|(_, problem)| LabError::Input(problem))?;
        self.files.write_file(path, survey::to_file(questions).as_bytes(), Replace::Nothing)
    }

    fn record(
        &self,
        SurveyOptions { name, questions, seed, .. }: SurveyOptions,
        cast: Cast,
        Real { rows: real, attributes: hidden }: Real,
    ) -> Result<Read<SurveySummary>> {
        let Cast { profiles, weights, targets, panel, mut warnings } = cast;
        let respondent = |(mut profile, weight): (Profile, f64)| {
            let attributes = profile.attributes.as_mut().and_then(|all| all.as_object_mut());
            attributes.into_iter().for_each(|all| all.retain(|name, _| !hidden.contains(&subject_of(name))));
            (profile.person_id(), Respondent { profile, weight })
        };
        let respondents: Vec<_> = profiles.into_iter().zip(weights).map(respondent).collect();
        let (model, seed) = (self.models.resolve(None)?.name, seed.or(self.options.seed));
        let mut unfinished = None;
        for SurveySummary { id, plan, answers_done, answers_planned, is_running, .. } in self.list(false)? {
            let is_alike = (&plan.questions, &plan.panel, &plan.model, plan.seed)
                == (&questions, &panel, &model, seed.unwrap_or(plan.seed));
            if is_alike
                && answers_done < answers_planned
                && !is_running
                && serde_json::json!(self.store.respondents::<Respondent>(id)?)
                    == serde_json::json!(respondents)
            {
                warnings.push(format!(
                    "survey {id} is the same and is unfinished, so it goes on from its {answers_done} answers"
                ));
                unfinished = Some(id);
                break;
            }
        }
        let (statements, models, seed) =
            (vec![None; questions.len()], Vec::new(), self.options.seed_or_drawn(seed));
        let plan = SurveyPlan {
            questions,
            statements,
            hidden_attributes: hidden,
            panel,
            targets,
            model,
            models,
            seed,
            created: now(),
        };
        let id = unfinished.map_or_else(|| self.store.add_survey(&plan, &respondents), Ok)?;
        if !real.is_empty() {
            self.store.keep_real_answers(id, &real)?;
        }
        if let Some(name) = name.filter(|name| !is_blank(name)) {
            self.store.relabel(&[RecordId::Survey(id)], |label| label.name = Some(single_spaced(&name)))?;
        }
        Ok(Read { value: self.summary(id)?, warnings })
    }
}

/// A real person is the respondent with their id, or else the only one with that name.
fn real_answers(path: &Path, questions: &[SurveyQuestion], profiles: &[Profile]) -> Result<Read<Real>> {
    let (Read { value: RealTable { people: all, mut attributes }, mut warnings }, mut people) =
        (survey::read_real_answers(path, questions)?, HashMap::new());
    for profile in profiles {
        people
            .entry(caseless(profile.name()))
            .and_modify(|twice| *twice = None)
            .or_insert(Some(profile.person_id()));
    }
    people
        .extend(profiles.iter().map(|profile| (caseless(&profile.person_id().0), Some(profile.person_id()))));
    let stand_in = |person: &str| -> Option<PersonId> { people.get(&caseless(person))?.clone() };
    let rows: Vec<_> = all.into_iter().map(|one| (stand_in(&one.person), one.options)).collect();
    let strangers = rows.iter().filter(|(person, _)| person.is_none()).count();
    warnings.extend((strangers > 0).then(|| format!("real respondents who are not in the panel, and count toward the overall shares alone: {strangers}")));
    let answered = questions
        .iter()
        .enumerate()
        .filter(|(place, _)| rows.iter().any(|(_, options)| options.contains_key(place)));
    attributes
        .extend(answered.flat_map(|(_, question)| [subject_of(&question.id), subject_of(&question.text)]));
    Ok(Read { value: Real { rows, attributes }, warnings })
}
