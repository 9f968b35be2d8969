//! A training under way: steps, checks, checkpoints, and how it ends.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use kith_core::{base::seed::Seed, llm::tuning::Caps, prompt};
use kith_engine::{
    EngineError,
    adapter::Lora,
    text::{ChatTokenizer, Example},
    training::Trainer,
};
use kith_store::Lock;

use super::{TrainingService, schedule::Schedule};
use crate::{
    LabError, Result,
    adapters::{
        BaseModel,
        record::{Log, Record, Rehearsed, TrainingSet},
    },
    api::{Event, Stage, Task, TrainingStatus, TrainingStep},
};

/// For a sample reply of medium length, which is written at each check.
const SAMPLE_TOKENS: usize = 80;

/// The most work that a crash costs, beyond one step.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(30);
/// A held-out loss this many times the first, and a step's loss this many times more, means that it has diverged.
const DIVERGED: f64 = 2.0;

type Reporter = Box<dyn Fn(u64, u64) -> bool + Send + Sync>;

pub struct TrainingSession {
    service: TrainingService,
    task: Task,
    name: String,
    record: Record,
    training_set: TrainingSet,
    base_model: BaseModel,
    tokenizer: ChatTokenizer,
    schedule: Schedule,
    log: Log,
    /// For quantising, loading and training. They are made while the task is sure to be this one.
    reporters: [Reporter; 3],
    _lock: Lock,
}

impl TrainingSession {
    pub fn new(
        service: TrainingService,
        task: Task,
        name: String,
        record: Record,
        training_set: TrainingSet,
        base_model: BaseModel,
    ) -> Result<Self> {
        let (lock, terms) = (record.lock()?, &training_set.terms);
        match record.training_set()? {
            None => record.write_syllabus(&training_set)?,
            Some(begun) if begun.terms == *terms => {}
            Some(_) => {
                return Err(LabError::input(format!("another training has just taken the name {name}")));
            }
        }
        let schedule = Schedule::new(terms.settings, training_set.training.len(), terms.seed);
        let people: BTreeSet<_> =
            training_set.training.iter().map(|item| item.example.profile.person_id()).collect();
        let log = record.log()?.unwrap_or(Log {
            steps_planned: schedule.steps,
            steps: Vec::new(),
            ending: None,
            trained_on: people.into_iter().collect(),
            sampled: training_set.held_out.first().map(|item| (&item.example).into()),
            warnings: training_set.warnings.clone(),
        });
        record.write_log(&log)?;
        let reporters = [(Stage::Quantize, &terms.model), (Stage::Load, &terms.model), (Stage::Train, &name)]
            .map(|(stage, what)| -> Reporter { Box::new(service.tasks.reporter(&task, stage, what)) });
        let tokenizer = base_model.files.tokenizer()?;
        Ok(Self {
            service,
            task,
            name,
            record,
            training_set,
            base_model,
            tokenizer,
            schedule,
            log,
            reporters,
            _lock: lock,
        })
    }

    pub fn follow(mut self) -> Result<()> {
        if self.log.ending.is_none() {
            let mut trainer = self.trainer()?;
            // Steps after the checkpoint are taken again.
            let is_resumed = self.record.checkpoint().exists();
            self.log.steps.retain(|step| is_resumed && step.step <= trainer.steps());
            self.log.ending = Some(self.take_steps(&mut trainer)?);
            self.record.write_log(&self.log)?;
            // It holds nothing that is still needed.
            let _ = std::fs::remove_file(self.record.checkpoint());
        }
        let result = self.log.result(false);
        if result.status != TrainingStatus::Diverged {
            return Ok(());
        }
        Err(LabError::input(format!(
            "the loss diverged at step {}. {} keeps the last good weights, from step {}. Train again with a learning rate below {}",
            result.steps_done, self.name, result.best_step, self.training_set.terms.settings.learning_rate
        )))
    }

    fn trainer(&self) -> Result<Trainer> {
        let (terms, files, [on_quantize, on_load, _]) =
            (&self.training_set.terms, &self.base_model.files, &self.reporters);
        let (rank, seed) = (terms.settings.rank, Seed::new(terms.seed).of("start"));
        let lora = match &terms.from {
            Some(from) => Lora::read(&self.service.adapters.adapter_folder(from)?, self.base_model.base())?,
            None => Lora::new(
                &files.config,
                rank as usize,
                terms.settings.alpha.unwrap_or(2.0 * f64::from(rank)),
                seed,
            ),
        };
        let checkpoint = files.at(
            self.base_model.precision(terms.settings),
            self.service.models.quantized_folder(),
            on_quantize,
        )?;
        let mut trainer = Trainer::load(
            &files.config,
            &checkpoint,
            lora,
            self.service.models.best_processor().clone(),
            on_load,
        )?;
        let warn = |message| self.service.tasks.emit(Event::Warning { task: self.task.clone(), message });
        if let Some(reason) =
            trainer.processor().fallback.as_ref().filter(|_| self.service.models.best_processor().is_gpu())
        {
            warn(format!("it trains on the CPU: {reason}"));
        }
        if self.record.checkpoint().exists() && trainer.load_checkpoint(&self.record.checkpoint()).is_err() {
            warn("its checkpoint is damaged, so it starts again from the first step".into());
        }
        Ok(trainer)
    }

    fn take_steps(&mut self, trainer: &mut Trainer) -> Result<TrainingStatus> {
        let tokens = |items: &[Rehearsed]| -> Result<Vec<_>, EngineError> {
            items.iter().map(|item| self.tokenizer.example(&item.messages, &item.example.reply)).collect()
        };
        let (training, held_out, mut saved) =
            (tokens(&self.training_set.training)?, tokens(&self.training_set.held_out)?, Instant::now());
        loop {
            if let Some(ending) = self.ending() {
                return Ok(ending);
            }
            let number = self.log.steps.last().map_or(0, |last| last.step + 1);
            let step = match self.step(trainer, number, &training, &held_out) {
                // One that is cancelled during a check has an earlier checkpoint, and none that its log does not reach.
                Err(EngineError::Cancelled) if number > trainer.steps() => {
                    trainer.save_checkpoint(&self.record.checkpoint())?;
                    return Err(LabError::Stopped);
                }
                other => other?,
            };
            self.log.steps.push(step.clone());
            if self.log.best().is_some_and(|(best, _)| best == number) {
                trainer.lora.write(&self.record.folder, self.base_model.base())?;
            }
            self.record.write_log(&self.log)?;
            if self.ending().is_none() && (step.held_out_loss.is_some() || saved.elapsed() > CHECKPOINT_EVERY)
            {
                trainer.save_checkpoint(&self.record.checkpoint())?;
                saved = Instant::now();
            }
            self.service.tasks.emit(Event::Training {
                adapter: self.name.clone(),
                step,
                steps: self.schedule.steps,
            });
        }
    }

    /// A loss that is not finite is left out of the step, which then has none at all.
    fn step(
        &self,
        trainer: &mut Trainer,
        number: u32,
        training: &[Example],
        held_out: &[Example],
    ) -> Result<TrainingStep, EngineError> {
        let go_on = || self.reporters[2](number.saturating_sub(1).into(), self.schedule.steps.into());
        let (mut step, finite) = (TrainingStep { step: number, ..TrainingStep::default() }, |loss: f64| {
            Some(loss).filter(|loss| loss.is_finite())
        });
        if number > 0 {
            (step.items, step.learning_rate) = (self.schedule.batch(number), self.schedule.rate(number));
            let (batch, started): (Vec<_>, _) =
                (step.items.iter().map(|place| &training[*place]).collect(), Instant::now());
            step.loss = finite(trainer.step(&batch, step.learning_rate, &go_on)?);
            step.tokens = batch.iter().map(|example| example.tokens.len() as u32).sum();
            step.seconds = started.elapsed().as_millis() as f64 / 1000.0;
        }
        if let Some((first, item)) = held_out
            .first()
            .zip(self.training_set.held_out.first())
            .filter(|_| self.schedule.is_check(number))
        {
            let surprise: f64 = trainer.surprises(&held_out.iter().collect::<Vec<_>>(), &go_on)?.iter().sum();
            step.held_out_loss =
                finite(surprise / held_out.iter().map(|example| example.reply().len() as f64).sum::<f64>());
            let (room, seed) = (
                prompt::reply_tokens(
                    &item.example.profile,
                    Caps { reply_tokens: SAMPLE_TOKENS, ..Caps::default() },
                ),
                Seed::new(self.training_set.terms.seed).of("sample"),
            );
            step.sample = Some(trainer.write(
                &self.tokenizer,
                &first.tokens[..first.prompt_tokens],
                room,
                seed,
                &go_on,
            )?);
        }
        Ok(step)
    }

    /// It follows from the log alone, so a resumed training ends where the unbroken one would.
    fn ending(&self) -> Option<TrainingStatus> {
        let last = self.log.steps.last()?;
        let (limit, best) =
            (DIVERGED * self.log.checks().next().map_or(0.0, |(_, first)| first.max(1.0)), self.log.best());
        let is_sound = |loss: Option<f64>, limit: f64| loss.is_some_and(|loss| loss <= limit);
        let has_diverged = (last.step > 0 && !is_sound(last.loss, DIVERGED * limit))
            || (self.schedule.is_check(last.step) && !is_sound(last.held_out_loss, limit));
        let idle_checks =
            self.log.checks().filter(|(step, _)| best.is_some_and(|(best, _)| *step > best)).count();
        let endings = [
            (has_diverged, TrainingStatus::Diverged),
            (last.step >= self.schedule.steps, TrainingStatus::Finished),
            (idle_checks >= self.training_set.terms.settings.patience as usize, TrainingStatus::StoppedEarly),
        ];
        endings.into_iter().find_map(|(holds, ending)| holds.then_some(ending))
    }
}
