//! Surveys, with their respondents and each answer as it comes.

use std::collections::BTreeMap;

use kith_core::{
    base::ids::{PersonId, SurveyId},
    record::survey::SurveyAnswer,
};
use rusqlite::params;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Result, Store,
    json::Json,
    sql::{begin, records},
};

/// A real person: the respondent who stands for them, if any, and under each question's place that of their option.
pub type RealRow = (Option<PersonId>, BTreeMap<usize, usize>);

#[derive(Deserialize)]
pub struct SurveyRow<T> {
    pub id: SurveyId,
    pub survey: T,
    pub people: u32,
    pub answers: u32,
}

impl Store {
    pub fn add_survey<Respondent: Serialize>(
        &self,
        survey: &impl Serialize,
        respondents: &[(PersonId, Respondent)],
    ) -> Result<SurveyId> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        let id = transaction.query_row(
            "INSERT INTO surveys (survey) VALUES (?1) RETURNING id",
            [Json(survey)],
            |row| row.get(0),
        )?;
        for (person, respondent) in respondents {
            transaction.prepare_cached("INSERT INTO respondents VALUES (?1, ?2, ?3)")?.execute(params![
                id,
                person.0,
                Json(respondent)
            ])?;
        }
        transaction.commit()?;
        Ok(SurveyId(id))
    }

    pub fn update_survey(&self, id: SurveyId, survey: &impl Serialize) -> Result<()> {
        Ok(self
            .connection()
            .execute("UPDATE surveys SET survey = ?2 WHERE id = ?1", params![id.0, Json(survey)])
            .map(drop)?)
    }

    /// One of them or else all, newest first.
    pub fn surveys<T: DeserializeOwned>(&self, only: Option<SurveyId>) -> Result<Vec<SurveyRow<T>>> {
        let select = "SELECT json_object('id', 'q' || id, 'survey', json(survey),
                'people', (SELECT count(*) FROM respondents WHERE respondents.survey = id),
                'answers', (SELECT count(*) FROM answers WHERE answers.survey = id))
            FROM surveys WHERE id = ifnull(?1, id) ORDER BY id DESC";
        records(&self.connection(), select, [only.map(|id| id.0)])
    }

    pub fn respondents<T: DeserializeOwned>(&self, survey: SurveyId) -> Result<Vec<(PersonId, T)>> {
        let select =
            "SELECT json_array(person, json(respondent)) FROM respondents WHERE survey = ?1 ORDER BY rowid";
        records(&self.connection(), select, [survey.0])
    }

    /// It is on disk when this returns.
    pub fn commit_answer(
        &self,
        survey: SurveyId,
        person: &PersonId,
        question: usize,
        answer: &SurveyAnswer,
    ) -> Result<()> {
        let values = params![survey.0, person.0, question as u32, Json(answer)];
        Ok(self.connection().execute("INSERT INTO answers VALUES (?1, ?2, ?3, ?4)", values).map(drop)?)
    }

    /// By person and by the question's place.
    pub fn answers(&self, survey: SurveyId) -> Result<BTreeMap<(PersonId, usize), SurveyAnswer>> {
        let select =
            "SELECT json_array(json_array(person, question), json(answer)) FROM answers WHERE survey = ?1";
        Ok(records(&self.connection(), select, [survey.0])?.into_iter().collect())
    }

    /// They take the place of those that it had.
    pub fn keep_real_answers(&self, survey: SurveyId, all: &[RealRow]) -> Result<()> {
        let mut connection = self.connection();
        let transaction = begin(&mut connection)?;
        transaction.execute("DELETE FROM real_answers WHERE survey = ?1", [survey.0])?;
        for (person, options) in all {
            let values = params![survey.0, person.as_ref().map(|person| &person.0), Json(options)];
            transaction.prepare_cached("INSERT INTO real_answers VALUES (?1, ?2, ?3)")?.execute(values)?;
        }
        Ok(transaction.commit()?)
    }

    pub fn real_answers(&self, survey: SurveyId) -> Result<Vec<RealRow>> {
        let select =
            "SELECT json_array(person, json(options)) FROM real_answers WHERE survey = ?1 ORDER BY rowid";
        records(&self.connection(), select, [survey.0])
    }
}
