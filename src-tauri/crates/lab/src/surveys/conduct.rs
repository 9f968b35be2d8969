//! Asking a survey's questions. Each answer is on disk as soon as it is given, so a survey goes on after any stop.

use std::sync::Arc;

use futures::{StreamExt, TryStreamExt};
use kith_core::{
    agent::{Services, survey},
    base::ids::{RecordId, SurveyId, TurnId},
    prompt::Scene,
    record::{
        framing::{Framing, Sides},
        survey::QuestionKind,
    },
};

use super::{service::SurveyService, sheet::Sheet};
use crate::{
    LabError, Result,
    api::{Job, Stage, SurveyPlan, SurveySummary, Task},
    error::check_kept,
    runs::{context::recorded_as, sitting::add_new_models},
};

impl SurveyService {
    /// Gets the answers that it lacks.
    pub fn conduct(&self, id: SurveyId) -> Result<SurveySummary> {
        check_kept(RecordId::Survey(id), self.summary(id)?.removed)?;
        self.tasks.attend(self, Job::Survey, async move |service, task| {
            let _lock = service.store.lock_survey(id)?;
            service.ask(&task, service.sheet(id)?).await
        })?;
        self.summary(id)
    }

    async fn ask(&self, task: &Task, Sheet { summary, respondents, columns }: Sheet) -> Result<()> {
        let SurveySummary { id, mut plan, answers_done, answers_planned, .. } = summary;
        let missing: Vec<_> = (0..respondents.len())
            .flat_map(|seat| (0..columns.len()).map(move |question| (seat, question)))
            .filter(|(seat, question)| columns[*question].answers[*seat].is_none())
            .collect();
        let (questions, mut done) = (plan.questions.clone(), u64::from(answers_done));
        let pairs: Vec<_> = missing
            .iter()
            .map(|(seat, question)| (&respondents[*seat].1.profile, questions[*question].text.as_str()))
            .collect();
        for sitting in self.planner.sittings(&pairs, Some(&plan.model), plan.seed)? {
            let context = self.contexts.gather(task, None, &sitting.plan).await?;
            let (services, report) =
                (context.services(&|_| {}), self.tasks.reporter(task, Stage::Ask, &plan.model));
            let (memo, used) = (services.memo(), context.used_models());
            if let Some(now) = used
                .iter()
                .find(|now| recorded_as(&plan.models, now).is_some_and(|then| then.identity != now.identity))
            {
                return Err(LabError::input(format!(
                    "{} is no longer the model that survey {id} began with. Put the earlier one back, or run the survey again",
                    now.name
                )));
            }
            add_new_models(&mut plan.models, used);
            report(done, answers_planned.into());
            let services = services.through(&memo);
            let mut asked: Vec<_> = sitting.scenes().flatten().map(|(pair, _)| missing[pair].1).collect();
            asked.sort_unstable();
            asked.dedup();
            for question in asked {
                plan.statements[question] = survey::statement_in(&questions[question], &services).await?;
            }
            self.store.update_survey(id, &plan)?;
            let own = |scenes: Vec<_>| {
                scenes.into_iter().map(|(pair, scene): (usize, _)| (missing[pair], scene)).collect()
            };
            let people: Vec<_> =
                sitting.scenes().map(|scenes| self.ask_person(id, &plan, own(scenes), &services)).collect();
            let mut people = futures::stream::iter(people).buffer_unordered(context.pace.people_at_once);
            while let Some(answers) = people.try_next().await? {
                done += answers;
                report(done, answers_planned.into());
            }
        }
        Ok(())
    }

    /// Each scene comes with the person's seat and the question's place. No answer knows of another. Returns how many there were.
    async fn ask_person(
        &self,
        id: SurveyId,
        plan: &SurveyPlan,
        scenes: Vec<((usize, usize), Scene<'_>)>,
        services: &Services<'_>,
    ) -> Result<u64> {
        let count = scenes.len() as u64;
        for ((seat, place), mut scene) in scenes {
            let (question, person) = (&plan.questions[place], &scene.person.id);
            let statement = plan.statements[place].as_ref();
            scene.framing =
                Arc::new(statement.map_or(Framing::NO_SIDES, |claim| Framing::new(Sides::Claim, claim)));
            // People who are alike share the work on a closed question, and must not write the same text.
            if question.kind == QuestionKind::Open {
                scene.id = TurnId((seat * plan.questions.len() + place + 1) as u32);
            }
            let answer = survey::answer(scene, question, services).await?;
            self.store.commit_answer(id, person, place, &answer)?;
        }
        Ok(count)
    }
}
