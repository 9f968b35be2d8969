//! From what a user asked for to checked examples, and what training on them will take.

use kith_core::{
    base::{
        language::{Language, shortened},
        seed::Seed,
    },
    dataset::training_example::{
        ExampleStatus, FEWEST, Split, TrainingExample, deduplicate, hide_answers, split,
    },
    prompt,
};
use kith_engine::{
    adapter::{CONFIG_FILE, Description, Lora, WEIGHTS_FILE},
    device,
    text::Example,
    training::cost,
};

use super::{TrainingService, schedule::Schedule};
use crate::{
    LabError, Result,
    adapters::{
        BaseModel,
        record::{FORMAT_VERSION, Record, Rehearsed, Terms, TrainingSet},
    },
    api::{Task, TrainOptions, TrainSettings, TrainingData, TrainingEstimate},
    support::digest,
};

/// The program and the two encoders.
const OTHER_BYTES: u64 = 700 << 20;
/// Writing a sample takes about as long as reading its example so many times.
const READS_PER_SAMPLE: usize = 2;
/// Of the items that are left out, so many are named.
const NAMED: usize = 5;

/// A training as far as it can be known without inferring any stance.
pub struct Outline {
    pub estimate: TrainingEstimate,
    terms: Terms,
    examples: Vec<TrainingExample>,
    parts: Split,
    /// The same training was begun before.
    begun: Option<TrainingSet>,
}

impl TrainingService {
    pub(super) async fn outline_training(&self, task: &Task, options: TrainOptions) -> Result<Outline> {
        let (record, settings) =
            (Record::new(self.adapters.adapter_folder(&options.adapter)?), options.settings);
        check(settings)?;
        let (mut examples, mut warnings) = self.training_data(&options)?;
        let (begun, from) =
            (record.training_set()?, options.from.map(|name| self.adapters.adapter_name(&name)).transpose()?);
        let seed = options.seed.or(self.options.seed).or(begun.as_ref().map(|begun| begun.terms.seed));
        let (model, data) = (
            self.models.resolve(options.model.as_deref())?,
            digest(serde_json::json!(examples).to_string().as_bytes()),
        );
        let terms =
            Terms { model: model.name.clone(), from, settings, seed: self.options.seed_or_drawn(seed), data };
        let is_taken = [CONFIG_FILE, WEIGHTS_FILE].iter().any(|file| record.folder.join(file).exists());
        if begun.as_ref().map_or(is_taken, |begun| begun.terms != terms) {
            let place = record.folder.display();
            return Err(LabError::input(format!(
                "{place} holds another adapter, which is left as it is. Choose another name or folder"
            )));
        }
        let base_model = self.adapters.base_model(task, Some(&terms.model)).await?;
        let mut rank = settings.rank as usize;
        if let Some(folder) =
            terms.from.as_deref().map(|name| self.adapters.adapter_folder(name)).transpose()?
        {
            (_, rank) = (Lora::read(&folder, base_model.base())?, Description::read(&folder)?.rank as usize);
        }
        if !model.can_write(Language::Zh)
            && examples.iter().any(|example| Language::of(&example.reply) == Language::Zh)
        {
            warnings.push(format!(
                "{} cannot write Chinese, and an adapter will not teach it. Choose a Qwen model",
                model.name
            ));
        }
        let tokenised = self.fitting(task, &base_model, settings, &mut examples, &mut warnings).await?;
        let parts = split(&examples, Seed::new(terms.seed)).ok_or_else(|| {
            LabError::input(
                "every item answers one post or thread, so none can be held out. Add replies to other posts",
            )
        })?;
        let estimate =
            TrainingEstimate { warnings, ..self.estimate(&base_model, &terms, rank, &tokenised, &parts)? };
        Ok(Outline { estimate, terms, examples, parts, begun })
    }

    pub(super) async fn prepare_training(&self, task: &Task, outline: Outline) -> Result<TrainingSet> {
        let Outline { estimate, terms, mut examples, parts, begun } = outline;
        if let Some(begun) = begun {
            return Ok(begun);
        }
        hide_answers(&mut examples, &parts.held_out);
        let mut chosen: Vec<_> =
            parts.training.iter().chain(&parts.held_out).map(|index| examples[*index].clone()).collect();
        self.datasets.infer_stances(task, &mut chosen).await?;
        let prompts = self.datasets.prompts(task, &chosen).await?;
        let mut training: Vec<_> = chosen
            .into_iter()
            .zip(prompts)
            .map(|(example, messages)| Rehearsed { example, messages })
            .collect();
        let held_out = training.split_off(parts.training.len());
        Ok(TrainingSet {
            format_version: FORMAT_VERSION,
            terms,
            training,
            held_out,
            warnings: estimate.warnings,
        })
    }

    fn training_data(
        &self,
        TrainOptions { data, people, .. }: &TrainOptions,
    ) -> Result<(Vec<TrainingExample>, Vec<String>)> {
        let (mut examples, mut warnings): (Vec<_>, _) = match data {
            TrainingData::File { path } => {
                let read = kith_formats::samples::read_examples(path)?;
                (read.value, read.warnings)
            }
            TrainingData::Dataset { name, reviewed } => {
                let mut stored =
                    self.store.examples(name, reviewed.then_some(ExampleStatus::Kept), u32::MAX)?;
                stored.retain(|stored| stored.status != ExampleStatus::Dropped);
                let waiting = stored.iter().filter(|stored| stored.status == ExampleStatus::Waiting).count();
                let unreviewed = (waiting > 0)
                    .then(|| format!("{waiting} of the data set's items have not been reviewed"));
                (stored.into_iter().map(|stored| stored.example).collect(), unreviewed.into_iter().collect())
            }
        };
        if let Some(absent) = people
            .iter()
            .find(|person| examples.iter().all(|example| example.profile.person_id() != **person))
        {
            return Err(LabError::input(format!("the data has no item of \"{absent}\"")));
        }
        examples.retain(|example| people.is_empty() || people.contains(&example.profile.person_id()));
        let duplicates = deduplicate(&mut examples);
        warnings.extend((duplicates > 0).then(|| format!("{duplicates} duplicate items are left out")));
        check_count(examples.len(), "different items")?;
        Ok((examples, warnings))
    }

    /// Leaves out the examples that are too long, and returns the others' tokens.
    async fn fitting(
        &self,
        task: &Task,
        base_model: &BaseModel,
        settings: TrainSettings,
        examples: &mut Vec<TrainingExample>,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Example>> {
        let (tokenizer, limit) = (
            base_model.files.tokenizer()?,
            base_model.files.config.context.min(settings.max_tokens as usize),
        );
        let (prompts, mut fitting, mut too_long) =
            (self.datasets.prompts(task, examples).await?, Vec::new(), Vec::new());
        for (example, messages) in std::mem::take(examples).into_iter().zip(prompts) {
            let tokenised = tokenizer.example(&messages, &example.reply)?;
            if tokenised.tokens.len() > limit {
                let (name, post, tokens) =
                    (example.profile.name(), shortened(&example.post, 40), tokenised.tokens.len());
                too_long.push(format!(
                    "{name}'s reply to \"{post}\" is too long and is left out: with its prompt it takes {tokens} tokens, and the limit is {limit}"
                ));
            } else {
                examples.push(example);
                fitting.push(tokenised);
            }
        }
        let more = too_long.len().saturating_sub(NAMED);
        warnings.extend(
            too_long
                .into_iter()
                .take(NAMED)
                .chain((more > 0).then(|| format!("{more} more items are too long and are left out"))),
        );
        let cut = examples
            .iter()
            .filter(|example| example.post.chars().count() > prompt::TRAINED_POST_CHARACTERS)
            .count();
        warnings.extend((cut > 0).then(|| {
            format!("{cut} posts are too long, and are cut to {} characters", prompt::TRAINED_POST_CHARACTERS)
        }));
        check_count(examples.len(), &format!("items that are not too long for the limit of {limit} tokens"))?;
        Ok(fitting)
    }

    fn estimate(
        &self,
        base_model: &BaseModel,
        terms: &Terms,
        rank: usize,
        examples: &[Example],
        parts: &Split,
    ) -> Result<TrainingEstimate> {
        /// A longer training is estimated from its first steps.
        const STEPS_TRIED: u32 = 200;
        let schedule = Schedule::new(terms.settings, parts.training.len(), terms.seed);
        let (tried, of) = (schedule.steps.min(STEPS_TRIED), |index: &usize| &examples[*index]);
        let steps: Vec<Vec<_>> = (1..=tried)
            .map(|step| schedule.batch(step).into_iter().map(|place| of(&parts.training[place])).collect())
            .collect();
        let held_out: Vec<_> = parts.held_out.iter().map(of).collect();
        let check = std::iter::repeat_n(held_out[..1].to_vec(), READS_PER_SAMPLE).chain([held_out.clone()]);
        let checks: Vec<_> =
            (0..=tried).filter(|step| schedule.is_check(*step)).flat_map(|_| check.clone()).collect();
        let seconds = cost::seconds(&base_model.files.config, &steps, &checks)? * f64::from(schedule.steps)
            / f64::from(tried);
        let needed =
            cost::memory_bytes(&base_model.files, base_model.precision(terms.settings), rank, &steps)
                + OTHER_BYTES;
        let (available, is_gpu) = (device::memory_bytes(), self.models.best_processor().is_gpu());
        if needed > available && !is_gpu {
            let [needed, available] = [needed, available].map(|bytes| bytes as f64 / 1e9);
            return Err(LabError::input(format!(
                "training {} needs {needed:.1} GB of memory and this machine has {available:.1} GB. Choose a smaller model",
                terms.model
            )));
        }
        Ok(TrainingEstimate {
            model: terms.model.clone(),
            seed: terms.seed,
            training_items: parts.training.len() as u32,
            held_out_items: parts.held_out.len() as u32,
            steps: schedule.steps,
            seconds: (!is_gpu).then_some(seconds.round()),
            memory_bytes: needed,
            warnings: Vec::new(),
        })
    }
}

fn check_count(count: usize, what: &str) -> Result<()> {
    if count >= FEWEST {
        return Ok(());
    }
    Err(LabError::input(format!(
        "the data set is too small: it has {count} {what}. Training needs at least {FEWEST}, and two dozen to learn a voice"
    )))
}

fn check(settings: TrainSettings) -> Result<()> {
    let counts = [
        ("the rank", settings.rank, 256),
        ("the batch", settings.batch, 1024),
        ("the epochs", settings.epochs.unwrap_or(1), 1000),
        ("the most steps", settings.max_steps.unwrap_or(1), 1_000_000),
        ("the patience", settings.patience, 1000),
        ("the most tokens", settings.max_tokens, 32_768),
    ];
    if let Some((name, found, most)) =
        counts.into_iter().find(|(_, found, most)| !(1..=*most).contains(found))
    {
        return Err(LabError::input(format!("{name} must be from 1 to {most}, not {found}")));
    }
    let rates = [("the learning rate", settings.learning_rate), ("alpha", settings.alpha.unwrap_or(1.0))];
    match rates.into_iter().find(|(_, found)| !found.is_finite() || *found <= 0.0) {
        Some((name, found)) => Err(LabError::input(format!("{name} must be a number above 0, not {found}"))),
        None => Ok(()),
    }
}
