//! What the files of this folder share.

use std::sync::Arc;

use kith_core::base::{
    ids::{RecordId, SurveyId},
    language::{shortened, single_spaced},
};
use kith_store::{Label, Store, SurveyRow};

use super::sheet::Sheet;
use crate::{
    LabError, LabOptions, Result,
    api::{SurveyPlan, SurveySummary},
    models::ModelService,
    people::panels::PanelService,
    runs::{context::ContextLoader, plan::Planner},
    runtime::{files::FileWriter, tasks::Tasks},
    support::service,
};

const NAME_CHARACTERS: usize = 80;

service! {
    /// Conducts and keeps surveys.
    pub struct SurveyService {
        pub(super) store: Arc<Store>,
        pub(super) options: Arc<LabOptions>,
        pub(super) tasks: Tasks,
        pub(super) files: Arc<FileWriter>,
        pub(super) models: Arc<ModelService>,
        pub(super) panels: Arc<PanelService>,
        pub(super) planner: Arc<Planner>,
        pub(super) contexts: Arc<ContextLoader>,
    }
}

impl SurveyService {
    /// The removed ones or the others, newest first.
    pub fn list(&self, removed: bool) -> Result<Vec<SurveySummary>> {
        let all = self
            .store
            .surveys(None)?
            .into_iter()
            .map(|row| self.summarise(row))
            .collect::<Result<Vec<_>>>()?;
        Ok(all.into_iter().filter(|summary| summary.removed == removed).collect())
    }

    pub fn summary(&self, id: SurveyId) -> Result<SurveySummary> {
        let missing = || {
            LabError::input(format!("this lab has no survey {id}; `kith surveys` lists those that it has"))
        };
        self.summarise(self.store.surveys(Some(id))?.pop().ok_or_else(missing)?)
    }

    pub(super) fn sheet(&self, id: SurveyId) -> Result<Sheet> {
        Ok(Sheet::new(
            self.summary(id)?,
            self.store.respondents(id)?,
            self.store.answers(id)?,
            self.store.real_answers(id)?,
        ))
    }

    fn summarise(
        &self,
        SurveyRow { id, survey: plan, people, answers }: SurveyRow<SurveyPlan>,
    ) -> Result<SurveySummary> {
        let Label { name, note, removed } = self.store.label(RecordId::Survey(id))?;
        let name = name
            .or(plan.questions.first().map(|first| shortened(&single_spaced(&first.text), NAME_CHARACTERS)));
        Ok(SurveySummary {
            id,
            name: name.unwrap_or_default(),
            note,
            removed,
            people,
            answers_done: answers,
            answers_planned: people * plan.questions.len() as u32,
            is_running: self.store.is_being_answered(id),
            plan,
        })
    }
}
