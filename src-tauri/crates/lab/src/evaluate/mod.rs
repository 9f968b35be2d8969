//! Judging replies, evaluating runs, and trying the remedies that a diagnosis offers.

mod export;
pub mod judge;
pub mod references;

use std::sync::Arc;

use judge::{JudgeService, coverages};
use kith_core::{
    base::{
        ids::{EvaluationId, RunId},
        language::{Language, is_blank},
        seed::Seed,
    },
    record::run::MemoryMode,
};
use kith_eval::{
    diagnosis::Diagnoser,
    metrics::Meter,
    reply::{Played, Replies},
};
use kith_store::{Store, StoreError};
use references::ReferenceService;

use crate::{
    LabError, LabOptions, Result,
    api::{
        Assessed, Evaluation, EvaluationOptions, EvaluationSummary, EvaluationView, Glossary, Job, Remedy,
        RunSummary, Scenario, Stage,
    },
    example_people,
    runs::{log::RunLog, play::Player},
    runtime::{files::FileWriter, tasks::Tasks},
    support::{now, service},
};

service! {
    /// Measures runs, and keeps the results.
    pub struct EvaluationService {
        store: Arc<Store>,
        options: Arc<LabOptions>,
        tasks: Tasks,
        files: Arc<FileWriter>,
        runs: Arc<RunLog>,
        player: Arc<Player>,
        judge: Arc<JudgeService>,
        references: Arc<ReferenceService>,
    }
}

impl EvaluationService {
    /// Measures and examines every reply, has the judge score a sample, and records the result. If it is stopped, a
    /// catalogue model's findings are kept for the next try.
    pub fn evaluate(&self, mut options: EvaluationOptions) -> Result<EvaluationSummary> {
        let (runs, strangers) = (self.runs.played(&options.runs)?, example_people()?);
        let judge = (options.judged > 0).then(|| self.judge.choose(options.judge.clone())).transpose()?;
        let references: Vec<_> =
            self.references.list(None)?.into_iter().map(|stored| stored.reference).collect();
        (options.name, options.runs) =
            (Some(name_for(options.name, &runs)), runs.iter().map(|played| played.run).collect());
        self.tasks.attend(self, Job::Evaluation, async move |service, task| {
            let replies = Replies::of(&runs, options.by);
            let sample =
                replies.sample(options.judged as usize, Seed::new(service.options.seed.unwrap_or(0)));
            let samples: Vec<_> = sample
                .iter()
                .map(|index| {
                    (replies.all[*index].sample(), replies.all[*index].wrong_profile(&strangers).cloned())
                })
                .collect();
            let spoken: Vec<_> = replies.all.iter().map(|reply| reply.sample().coverage()).collect();
            let encoders = service
                .judge
                .encoders_for(&task, spoken.iter().copied().chain(coverages(&samples)).collect())
                .await?;

            let (mut meter, mut examiner) = (
                Meter::new(encoders.embedder.as_ref(), &replies.all, &references).await?,
                Diagnoser::default(),
            );
            let (report, mut assessed) = (service.tasks.reporter(&task, Stage::Measure, ""), Vec::new());
            for (reply, coverage) in replies.all.iter().zip(spoken) {
                report(assessed.len() as u64, replies.all.len() as u64);
                let measured = meter.measure(reply, reply.wrong_profile(&strangers)).await?;
                assessed.push(Assessed::new(
                    reply,
                    measured,
                    examiner.examine(reply, &meter, encoders.nli(coverage)).await?,
                ));
            }
            if let Some(judge) = &judge {
                let mut judgements = Vec::new();
                service
                    .judge
                    .judge_each(&task, judge, &encoders, &samples, |judgement| judgements.push(judgement))
                    .await?;
                sample
                    .into_iter()
                    .zip(judgements)
                    .for_each(|(index, judgement)| assessed[index].add_judgement(judgement));
            }
            let judge = judge.map(|judge| (judge.model.name, judge.options.weights));
            let (evaluation, created) = (Evaluation::new(&replies, assessed, judge), now());
            Ok(summary((service.store.add_evaluation(&options, &evaluation, &created)?, created, options)))
        })
    }

    /// Newest first.
    pub fn list(&self) -> Result<Vec<EvaluationSummary>> {
        Ok(self.store.evaluations()?.into_iter().map(summary).collect())
    }

    pub fn evaluation(&self, id: EvaluationId, language: Language) -> Result<EvaluationView> {
        let summary =
            self.list()?.into_iter().find(|summary| summary.id == id).ok_or(StoreError::NoEvaluation(id))?;
        let evaluation: Evaluation = self.store.evaluation(id)?;
        Ok(EvaluationView {
            summary,
            remarks: evaluation.remarks(language),
            glossary: Glossary::new(language),
            evaluation,
        })
    }

    pub fn remove_evaluation(&self, id: EvaluationId) -> Result<()> {
        Ok(self.store.remove_evaluation(id)?)
    }

    /// Starts the run anew with its seed and this one change. Memory starts clean, or people would recall the
    /// very replies that failed. No profile in the lab is changed.
    pub fn rerun_with(&self, run: RunId, mut remedy: Remedy) -> Result<RunSummary> {
        if remedy.text_mut().is_some_and(|text| is_blank(text)) {
            let needed = match remedy {
                Remedy::OtherModel { .. } => "the name of another model",
                Remedy::ConflictPrinciple { .. } => "a sentence on what the person does when contradicted",
                _ => "a text in the person's voice",
            };
            return Err(LabError::input(format!("this remedy needs {needed}")));
        }
        let mut plan = self.store.plan(run)?;
        // A namesake without an id was numbered for the run, and the remedy knows them by that.
        plan.people
            .iter_mut()
            .filter(|person| person.id != person.profile.person_id())
            .for_each(|person| person.profile.id = Some(person.id.0.clone()));
        let searches: Vec<_> = plan.knowledge.extract_if(.., |source| source.query.is_some()).collect();
        let Scenario { mut people, mut options } = Scenario::of(plan);
        let change = serde_json::json!(remedy)["kind"].as_str().unwrap_or_default().replace('_', " ");
        remedy
            .apply(&mut people, &mut options)
            .map_err(|person| LabError::input(format!("\"{person}\" is not in run {run}")))?;
        (options.name, options.memory) = (Some(format!("{run} + {change}")), MemoryMode::Clean);
        self.player.start_with_pages(people, options, searches)
    }
}

/// The given name, or else the runs' ids and the first one's post. A run's name could unblind a rater.
pub(crate) fn name_for(name: Option<String>, runs: &[Played]) -> String {
    const TITLE_CHARACTERS: usize = 60;
    let made = || {
        let ids: Vec<_> = runs.iter().map(|played| played.run.to_string()).collect();
        let post = runs.first().and_then(|played| played.plan.posts.first()?.text.trim().lines().next());
        format!(
            "{} · {}",
            ids.join(", "),
            kith_core::base::language::shortened(post.unwrap_or_default(), TITLE_CHARACTERS)
        )
    };
    name.filter(|name| !is_blank(name)).map_or_else(made, |name| name.trim().to_owned())
}

fn summary((id, created, options): (EvaluationId, String, EvaluationOptions)) -> EvaluationSummary {
    EvaluationSummary {
        id,
        name: options.name.unwrap_or_default(),
        runs: options.runs,
        by: options.by,
        created,
    }
}
