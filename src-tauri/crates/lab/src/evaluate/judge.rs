//! Has a model score replies, and keeps its scores so that nothing is scored twice.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU32, Ordering},
        mpsc,
    },
};

use futures::{StreamExt, TryStreamExt};
use kith_core::{
    base::{
        coverage::Coverage,
        language::{Language, normalised},
        seed::Seed,
    },
    dataset::eval_sample::EvalSample,
    llm::{LanguageModel, ModelError, Nli},
    persona::profile::Profile,
};
use kith_engine::{embedder::SentenceEmbedder, nli::NliModel};
use kith_eval::{
    judge::{Aspect, Findings, Judge, JudgeError, Judgement, REVISION},
    reply::other_than,
};
use kith_formats::Read;
use kith_store::Store;
use serde_json::json;

use crate::{
    LabError, Result,
    api::{
        Event, Job, JudgeOptions, JudgedFile, JudgedLine, Reliability, Remark, Stage, Task,
        reliability_remark,
    },
    example_people,
    models::{Model, ModelService},
    runtime::tasks::Tasks,
    support::{digest, locked, service},
};

/// A local judge only reads, which a batch does not speed up. With two, inference and the model need not wait.
const LOCAL_AT_ONCE: usize = 2;
/// After so many requests in a row have found an endpoint away, the rest are not sent.
const MAX_OUTAGES: u32 = 8;

/// The embedder, and the inference models that are needed.
pub struct Encoders {
    pub embedder: Arc<SentenceEmbedder>,
    pub(crate) nli: BTreeMap<Coverage, Arc<NliModel>>,
}

/// A judge that has been checked and not yet loaded.
pub struct ChosenJudge {
    pub model: Model,
    pub options: JudgeOptions,
}

struct Judging<'a> {
    service: &'a JudgeService,
    judge: &'a ChosenJudge,
    model: Arc<dyn LanguageModel>,
    encoders: &'a Encoders,
    /// For a model whose findings the lab does not keep.
    found: Mutex<HashMap<String, Findings>>,
    outages: AtomicU32,
}

impl Encoders {
    pub fn nli(&self, coverage: Coverage) -> Option<&dyn Nli> {
        self.nli.get(&coverage).map(|nli| nli.as_ref() as _)
    }
}

service! {
    /// Has a model score replies.
    pub struct JudgeService {
        store: Arc<Store>,
        tasks: Tasks,
        models: Arc<ModelService>,
    }
}

impl JudgeService {
    pub(crate) fn choose(&self, options: JudgeOptions) -> Result<ChosenJudge> {
        if !options.weights.are_sound() {
            return Err(LabError::input(
                "the judge's three weights must each be from 0 to a million, and not all 0",
            ));
        }
        Ok(ChosenJudge { model: self.models.resolve_judge(options.model.clone())?, options })
    }

    pub(crate) async fn encoders_for(&self, task: &Task, coverages: BTreeSet<Coverage>) -> Result<Encoders> {
        let mut nli = BTreeMap::new();
        for coverage in coverages {
            nli.insert(coverage, self.models.nli(task, self.models.nli_name(coverage)?).await?);
        }
        Ok(Encoders { embedder: self.models.embedder(task).await?, nli })
    }

    /// Hands over a judgement for each case, in order. The profile beside a case is the wrong one for its control.
    pub(crate) async fn judge_each(
        &self,
        task: &Task,
        judge: &ChosenJudge,
        encoders: &Encoders,
        samples: &[(EvalSample, Option<Profile>)],
        mut on_judged: impl FnMut(Judgement),
    ) -> Result<()> {
        let name = &judge.model.name;
        let languages: BTreeSet<_> = samples.iter().map(|(sample, _)| Language::of(&sample.reply)).collect();
        for language in languages.into_iter().filter(|language| !judge.model.can_write(*language)) {
            let message = format!(
                "{name} hardly reads {}, so its ratings of those replies say little. Choose another judge",
                language.name()
            );
            self.tasks.emit(Event::Warning { task: task.clone(), message });
        }
        let model = self.models.language_model(task, &judge.model).await?;
        let panel = Judging {
            service: self,
            judge,
            model,
            encoders,
            found: Mutex::default(),
            outages: AtomicU32::new(0),
        };
        let judgements: Vec<_> = samples
            .iter()
            .zip(0..)
            .map(|((sample, wrong), place)| panel.judgement(sample, wrong.as_ref(), place))
            .collect();
        let mut judgements = futures::stream::iter(judgements).buffered(if judge.model.is_remote() {
            self.models.pace(&judge.model).people_at_once
        } else {
            LOCAL_AT_ONCE
        });
        let report = self.tasks.reporter(task, Stage::Judge, name);
        for done in 0..samples.len() as u64 {
            report(done, samples.len() as u64);
            judgements.try_next().await?.into_iter().for_each(&mut on_judged);
        }
        Ok(())
    }

    /// Hands over a judgement for each case, in order, and returns the judge's name. With a control, replies are
    /// also scored against another of the cases' profiles, or else an example person's.
    pub fn judge_samples(
        &self,
        samples: Vec<EvalSample>,
        options: JudgeOptions,
        has_control: bool,
        on_judged: impl FnMut(Judgement) + Send + 'static,
    ) -> Result<String> {
        let (judge, strangers, mut by_post) =
            (self.choose(options)?, example_people()?, HashMap::<_, Vec<_>>::new());
        samples
            .iter()
            .for_each(|sample| by_post.entry(normalised(&sample.post)).or_default().push(&sample.profile));
        let wrong = |sample: &EvalSample| {
            let (own, seed) = (&sample.profile, Seed::new(0).of(&sample.reply));
            let on_same_post = other_than(own, by_post[&normalised(&sample.post)].iter().copied(), seed);
            on_same_post
                .or_else(|| other_than(own, samples.iter().map(|other| &other.profile), seed))
                .or_else(|| other_than(own, &strangers, seed))
                .cloned()
        };
        let controlled: BTreeSet<_> = Seed::new(0)
            .shuffled(0..samples.len())
            .into_iter()
            .take(if has_control { MAX_CONTROLS } else { 0 })
            .collect();
        let with_control = |(index, sample): (usize, &EvalSample)| {
            (sample.clone(), controlled.contains(&index).then(|| wrong(sample)).flatten())
        };
        let samples: Vec<_> = samples.iter().enumerate().map(with_control).collect();
        self.tasks.attend(self, Job::Judge, async move |service, task| {
            let encoders = service.encoders_for(&task, coverages(&samples)).await?;
            service.judge_each(&task, &judge, &encoders, &samples, on_judged).await?;
            Ok(judge.model.name)
        })
    }

    /// With a control.
    pub fn judge_file(&self, path: &Path, options: JudgeOptions, language: Language) -> Result<JudgedFile> {
        let (Read { value: samples, warnings }, (sender, judged)) = (read_samples(path)?, mpsc::channel());
        let judge =
            self.judge_samples(samples.clone(), options, true, move |judgement| _ = sender.send(judgement))?;
        let line = |(EvalSample { profile, post, reply }, judgement)| JudgedLine {
            author: profile.core_identity.name,
            post,
            reply,
            judgement,
        };
        let lines: Vec<_> = samples.into_iter().zip(judged.try_iter()).map(line).collect();
        let control = reliability_remark(Reliability::of(lines.iter().map(|line| &line.judgement)), language);
        let remarks = [control]
            .into_iter()
            .chain(warnings.into_iter().map(|text| Remark { is_warning: true, text }))
            .collect();
        Ok(JudgedFile { judge, lines, remarks })
    }
}

impl Judging<'_> {
    /// The judge's own failures leave a score missing. Only the lab's are errors.
    async fn judgement(&self, sample: &EvalSample, wrong: Option<&Profile>, place: u32) -> Result<Judgement> {
        let (JudgeOptions { weights, explain, .. }, mut judgement) =
            (self.judge.options.clone(), Judgement::default());
        for (aspect, _) in weights.counted() {
            match self.findings(aspect, sample, place).await? {
                Ok(findings) => {
                    // A score stands without the model's own words.
                    let explained = if explain {
                        self.judge_of(sample, place).explain(aspect, sample, &findings).await.ok()
                    } else {
                        None
                    };
                    judgement.record(aspect, findings, weights, Language::of(&sample.reply));
                    if let Some((reason, words)) =
                        judgement.reasons.get_mut(&aspect).zip(explained.filter(|words| !words.is_empty()))
                    {
                        *reason += &format!(" “{words}”");
                    }
                }
                Err(error) => _ = judgement.error.get_or_insert(error.to_string()),
            }
        }
        if let Some(wrong) = wrong.filter(|_| judgement.consistency.is_some()) {
            match self
                .findings(
                    Aspect::Consistency,
                    &EvalSample { profile: wrong.clone(), ..sample.clone() },
                    place,
                )
                .await?
            {
                Ok(findings) => judgement.record_control(wrong.name(), &findings, weights),
                Err(error) => _ = judgement.error.get_or_insert(error.to_string()),
            }
        }
        Ok(judgement)
    }

    fn judge_of(&self, sample: &EvalSample, place: u32) -> Judge<'_> {
        Judge {
            model: self.model.as_ref(),
            embedder: self.encoders.embedder.as_ref(),
            nli: self.encoders.nli(sample.coverage()),
            place,
        }
    }

    async fn findings(
        &self,
        aspect: Aspect,
        sample: &EvalSample,
        place: u32,
    ) -> Result<Result<Findings, JudgeError>> {
        let (judge, model, store) = (self.judge_of(sample, place), &self.judge.model, &self.service.store);
        let nli = judge.nli.map(|_| self.service.models.nli_name(sample.coverage())).transpose()?;
        let of_person = (aspect == Aspect::Consistency).then_some((&sample.profile, nli));
        let key = digest(
            json!([REVISION, model.name, aspect, sample.post, sample.reply, of_person])
                .to_string()
                .as_bytes(),
        );
        if let Some(known) =
            if model.is_fixed() { store.findings(&key)? } else { locked(&self.found).get(&key).cloned() }
        {
            return Ok(Ok(known));
        }
        if self.outages.load(Ordering::Relaxed) >= MAX_OUTAGES {
            return Ok(Err(ModelError::Unavailable(format!("{} had stopped answering", model.name)).into()));
        }
        let found = judge.findings(aspect, sample).await;
        match &found {
            Ok(findings) if model.is_fixed() => store.keep_findings(&key, findings)?,
            Ok(findings) => {
                self.outages.store(0, Ordering::Relaxed);
                locked(&self.found).insert(key, findings.clone());
            }
            Err(JudgeError::Model(ModelError::Unavailable(_))) => {
                _ = self.outages.fetch_add(1, Ordering::Relaxed)
            }
            Err(_) => {}
        }
        Ok(found)
    }
}

pub fn read_samples(path: &Path) -> Result<Read<Vec<EvalSample>>> {
    Ok(kith_formats::samples::read(path)?)
}

/// Those that the cases and their controls need an inference model for.
pub fn coverages(samples: &[(EvalSample, Option<Profile>)]) -> BTreeSet<Coverage> {
    let controls = samples.iter().filter_map(|(sample, wrong)| {
        Some(EvalSample { profile: wrong.clone()?, ..sample.clone() }.coverage())
    });
    samples.iter().map(|(sample, _)| sample.coverage()).chain(controls).collect()
}

/// A control doubles a case's cost, and this many are enough to test the judge.
const MAX_CONTROLS: usize = 40;
