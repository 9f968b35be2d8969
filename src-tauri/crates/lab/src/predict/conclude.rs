//! From a history and a profile to a prediction, exactly as a turn in the forum would decide.

use std::sync::Arc;

use futures::{StreamExt, TryStreamExt};
use kith_core::{
    agent::{self, Services, TurnError, decision::trust_in_history},
    base::probability::{Probability, rounded},
    llm::ModelError,
    persona::{history::HistoryEvidence, profile::Profile},
    prompt::Scene,
    record::{
        evidence::Evidence,
        run::UsedModel,
        turn::{Action, Turn},
    },
};
use kith_predict::Forecast;

use super::{service::PredictionService, subjects::Subject};
use crate::{
    Result,
    api::{Event, Prediction, Stage, Task},
    runs::sitting::add_new_models,
};

/// Somebody with a profile and fewer reactions than this is also put to the language model.
pub const LITTLE_HISTORY: u32 = 10;

impl PredictionService {
    /// Returns a prediction for each subject, and the models that were asked.
    pub(super) async fn conclude(
        &self,
        task: &Task,
        subjects: &[Subject],
        ask: bool,
        seed: u32,
    ) -> Result<(Vec<Prediction>, Vec<UsedModel>)> {
        let (places, pairs): (Vec<usize>, Vec<_>) = (subjects.iter().enumerate())
            .filter(|(_, subject)| ask || subject.history() < LITTLE_HISTORY)
            .filter_map(|(place, subject)| {
                Some((place, (subject.profile.as_deref()?, subject.post.as_str())))
            })
            .unzip();
        let (mut found, mut models, mut done) = (vec![None; subjects.len()], Vec::new(), 0);
        for sitting in self.planner.sittings(&pairs, None, seed)? {
            let context = self.contexts.gather(task, None, &sitting.plan).await?;
            let (services, report) =
                (context.services(&|_| {}), self.tasks.reporter(task, Stage::Ask, &sitting.plan.model));
            let memo = services.memo();
            let services = services.through(&memo);
            let people: Vec<_> = sitting.scenes().map(|scenes| weigh_each(scenes, &services)).collect();
            let mut people = futures::stream::iter(people).buffer_unordered(context.pace.people_at_once);
            report(done, pairs.len() as u64);
            while let Some(own) = people.try_next().await? {
                for (pair, evidence) in own {
                    let warn = |cause| {
                        let message = format!(
                            "the model's answer is missing from a prediction for {}: {cause}",
                            subjects[places[pair]].name
                        );
                        self.tasks.emit(Event::Warning { task: task.clone(), message });
                    };
                    (found[places[pair]], done) = (evidence.map_err(warn).ok(), done + 1);
                }
                report(done, pairs.len() as u64);
            }
            add_new_models(&mut models, context.used_models());
        }
        Ok((
            subjects.iter().zip(found).map(|(subject, evidence)| prediction(subject, evidence)).collect(),
            models,
        ))
    }

    pub(super) async fn reply_as(
        &self,
        task: &Task,
        profile: &Profile,
        post: &str,
        learnt: Option<HistoryEvidence>,
        seed: Option<u32>,
        (done, total): (u64, u64),
    ) -> Result<Turn> {
        let mut plan = self.planner.plan_alone(profile.clone(), post, None)?;
        plan.seed = seed.unwrap_or(plan.seed);
        let mut context = self.contexts.gather(task, None, &plan).await?;
        self.tasks.reporter(task, Stage::Ask, &plan.model)(done, total);
        context.learnt.extend(learnt.map(|learnt| ((plan.people[0].id.clone(), plan.posts[0].id), learnt)));
        context.first_turn(&plan, &|_| {}).await
    }
}

/// One after another, so that the person's prompt stays cached. A content filter gives its cause instead.
async fn weigh_each(
    scenes: Vec<(usize, Scene<'_>)>,
    services: &Services<'_>,
) -> Result<Vec<(usize, Result<Evidence, String>)>> {
    let mut found = Vec::new();
    for (pair, mut scene) in scenes {
        // A post without sides is taken as it stands, since a prediction was asked for.
        let (framing, _) = agent::perceive(scene.post, services, scene.place()).await?;
        if framing.claim.is_some() {
            scene.framing = Arc::new(framing);
        }
        found.push(match agent::weigh_up(scene, services).await {
            Err(TurnError::Model(ModelError::Filtered(cause))) => (pair, Err(cause)),
            evidence => (pair, Ok(evidence?)),
        });
    }
    Ok(found)
}

fn prediction(subject: &Subject, evidence: Option<Evidence>) -> Prediction {
    let (evidence, forecast) = (
        evidence.map(|own| own.with_history(subject.learnt())),
        subject.forecast.clone().unwrap_or_default(),
    );
    let log_odds = evidence.map_or(forecast.log_odds(), |evidence| evidence.log_odds());
    let trust = if evidence.is_some() { trust_in_history(subject.history()) } else { 1.0 };
    let Forecast { clues, passes, precedents, .. } = forecast;
    let (agrees, six_decimals) = (Probability::exact(log_odds), |chance: f64| (chance * 1e6).floor() / 1e6);
    let [p_agree, p_disagree, p_pass] =
        [(1.0 - passes) * agrees, (1.0 - passes) * (1.0 - agrees), passes].map(six_decimals);
    let actions = agent::likely_actions(&subject.profile.clone().unwrap_or_default(), p_agree, p_disagree);
    Prediction {
        person: subject.id.clone(),
        name: subject.name.clone(),
        post: subject.post.clone(),
        p_agree,
        p_disagree,
        p_pass,
        clues: clues.into_iter().map(|(clue, amount)| (clue, rounded(trust * amount))).collect(),
        profile: evidence.map(|evidence| rounded(log_odds - evidence.history.unwrap_or(0.0))),
        evidence,
        actions: Action::ALL.into_iter().zip(actions.map(rounded)).collect(),
        history: subject.history(),
        precedents,
        groups: subject.groups.clone(),
    }
}
