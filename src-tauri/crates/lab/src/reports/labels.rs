//! Naming, annotating, removing and restoring runs, surveys and message tests.

use std::sync::Arc;

use kith_core::base::{
    ids::RecordId,
    language::{is_blank, single_spaced},
    limits,
};
use kith_store::Store;

use crate::{
    LabError, Result,
    api::{LabelChange, RunStatus},
    predict::message_test::MessageTestService,
    runs::log::RunLog,
    support::service,
    surveys::SurveyService,
};

service! {
    /// Changes how records are listed, and nothing in them.
    pub struct LabelService {
        store: Arc<Store>,
        runs: Arc<RunLog>,
        surveys: Arc<SurveyService>,
        tests: Arc<MessageTestService>,
    }
}

impl LabelService {
    /// A branch's controls are removed and restored with it.
    pub fn relabel(&self, record: RecordId, change: LabelChange) -> Result<()> {
        let (mut all, is_removal) = (vec![record], matches!(change, LabelChange::Remove));
        let is_running = match record {
            RecordId::Run(run) => {
                let (own, controls) = (self.runs.summary(run)?, self.runs.controls_of(run)?);
                let goes_along = is_removal || matches!(change, LabelChange::Restore);
                all.extend(controls.iter().filter(|_| goes_along).map(|control| RecordId::Run(control.id)));
                controls.iter().chain([&own]).any(|run| run.status == RunStatus::Running)
            }
            RecordId::Survey(survey) => self.surveys.summary(survey)?.is_running,
            RecordId::MessageTest(test) => self.tests.summary(test).map(|_| false)?,
            _ => return Err(LabError::input(format!("{record} is no run, survey or message test"))),
        };
        match &change {
            LabelChange::Name { name } => {
                limits::check_count("the name", name.chars().count(), "characters", limits::LABEL_CHARACTERS)?
            }
            LabelChange::Note { note } => limits::check_text("the note", note)?,
            _ if is_removal && is_running => {
                return Err(LabError::input(format!("{record} is running. Stop it before you remove it")));
            }
            _ => {}
        }
        Ok(self.store.relabel(&all, |label| match &change {
            LabelChange::Name { name } => label.name = (!is_blank(name)).then(|| single_spaced(name)),
            LabelChange::Note { note } => label.note = note.trim().into(),
            _ => label.removed = is_removal,
        })?)
    }
}
