//! Backtests: how well held-out real reactions are predicted.

use std::{path::Path, sync::Arc};

use kith_core::{
    base::{ids::BacktestId, language::Language, probability::rounded, seed::Seed},
    llm::{Embedder, similarity},
    persona::history::Reactions,
};
use kith_eval::{backtest, chart::calibration};
use kith_formats::Read;
use kith_store::{Store, StoreError};

use super::{PredictionService, crowd};
use crate::{
    LabError, LabOptions, Result,
    api::{
        Backtest, BacktestOptions, EvidenceKind, Figure, Job, MapOptions, ReplyPair, ReplyTest, Standings,
        StoredBacktest, Task,
    },
    history::{HistoryService, coverage_of, portrait_of},
    models::ModelService,
    runtime::{files::FileWriter, tasks::Tasks},
    support::{now, service},
};

/// People with so many votes are drawn first, where there are enough of them.
const ENOUGH_VOTES: usize = 10;

service! {
    /// Scores predictions against held-out reactions.
    pub struct BacktestService {
        store: Arc<Store>,
        options: Arc<LabOptions>,
        tasks: Tasks,
        files: Arc<FileWriter>,
        models: Arc<ModelService>,
        history: Arc<HistoryService>,
        predictions: Arc<PredictionService>,
    }
}

impl BacktestService {
    /// It is recorded, without the reactions themselves.
    pub fn backtest(&self, mut options: BacktestOptions) -> Result<StoredBacktest> {
        let seed = Seed::new(*options.seed.insert(self.options.seed_or_drawn(options.seed)));
        self.tasks.attend(self, Job::Backtest, async move |service, task| {
            let Read { value: mut ledger, mut warnings } =
                service.history.read_reactions(&options.survey).await?;
            let model_labelled = service.history.label_replies(&task, &mut ledger).await?;
            let all = backtest::sample(ledger.reactions, options.people as usize, ENOUGH_VOTES, seed);
            let folds = backtest::folds(&all, options.by, seed)
                .map_err(|error| LabError::input(error.to_string()))?;
            warnings.extend(crowd::doubts(model_labelled, &all));
            let mut trials = Vec::new();
            for fold in &folds {
                let part = (fold.number as u64, folds.len() as u64);
                trials.extend(
                    service
                        .history
                        .learn(&task, coverage_of(&all, &[]), &options.without, part, async |learner| {
                            backtest::trials(learner, &all, fold).await
                        })
                        .await?,
                );
            }
            let replies = service.test_replies(&task, &all, options.replies as usize, seed).await?;
            if options.replies > 0 && replies.is_none() {
                warnings.push(
                    "no replies were compared: that takes two people with a text and what it answered".into(),
                );
            }
            let infers = model_labelled || !options.without.contains(&EvidenceKind::Inference);
            let backtest = Backtest {
                encoders: service.models.encoder_names(infers.then(|| coverage_of(&all, &[])))?,
                options,
                created: now(),
                standings: Standings::of(&trials),
                model_labelled,
                replies,
                warnings,
            };
            Ok(StoredBacktest { id: service.store.add_backtest(&backtest)?, backtest })
        })
    }

    /// Newest first.
    pub fn list(&self) -> Result<Vec<StoredBacktest>> {
        Ok(self
            .store
            .backtests()?
            .into_iter()
            .map(|(id, backtest)| StoredBacktest { id, backtest })
            .collect())
    }

    pub fn stored_backtest(&self, id: BacktestId) -> Result<StoredBacktest> {
        Ok(self.list()?.into_iter().find(|stored| stored.id == id).ok_or(StoreError::NoBacktest(id))?)
    }

    pub fn remove_backtest(&self, id: BacktestId) -> Result<()> {
        Ok(self.store.remove_backtest(id)?)
    }

    /// An SVG image.
    pub fn calibration_chart(
        &self,
        id: BacktestId,
        language: Language,
        options: MapOptions,
    ) -> Result<String> {
        Ok(calibration::draw(&self.stored_backtest(id)?.backtest.standings.calibration, language, options)?)
    }

    pub fn save_calibration_chart(
        &self,
        id: BacktestId,
        language: Language,
        options: MapOptions,
        path: &Path,
    ) -> Result<()> {
        self.files.write_chart(self.calibration_chart(id, language, options)?, path)
    }

    /// Each of `count` people has one real reply held out. It is set against what an agent with the rest of their
    /// history writes to the same post, and against what the next person's does.
    async fn test_replies(
        &self,
        task: &Task,
        all: &Reactions,
        count: usize,
        seed: Seed,
    ) -> Result<Option<ReplyTest>> {
        let mut seen = std::collections::HashSet::new();
        let answers = seed
            .of("replies")
            .shuffled(all.texts.iter().filter_map(|own| Some((own, own.context.as_deref()?))));
        let held_out: Vec<_> =
            answers.into_iter().filter(|(own, _)| seen.insert(own.person)).take(count.max(2)).collect();
        if count == 0 || held_out.len() < 2 {
            return Ok(None);
        }
        let (embedder, mut pairs, mut model) = (self.models.embedder(task).await?, Vec::new(), String::new());
        for (index, (own, post)) in held_out.iter().enumerate() {
            let mut texts = vec![own.text.clone()];
            for person in [own.person, held_out[(index + 1) % held_out.len()].0.person] {
                let profile = portrait_of(all, person, Some(own), embedder.as_ref()).await?;
                let turn = self
                    .predictions
                    .reply_as(task, &profile, post, None, None, (index as u64, held_out.len() as u64))
                    .await?;
                texts.push(turn.reply.unwrap_or_default());
                model = turn.model;
            }
            // A content filter stopped one of the two.
            if texts.iter().any(String::is_empty) {
                continue;
            }
            if let [real, predicted, other] = &embedder.embed(texts.clone()).await?[..] {
                let [with_own, wrong] = [predicted, other].map(|vector| rounded(similarity(real, vector)));
                pairs.push(ReplyPair {
                    post: post.to_string(),
                    real: own.text.clone(),
                    predicted: texts.swap_remove(1),
                    own: with_own,
                    wrong,
                });
            }
        }
        let mean = |value: fn(&ReplyPair) -> f64| Figure::mean(&pairs.iter().map(value).collect::<Vec<_>>());
        Ok(Some(ReplyTest {
            model,
            own: mean(|pair| pair.own),
            wrong: mean(|pair| pair.wrong),
            difference: mean(|pair| pair.own - pair.wrong),
            pairs,
        }))
    }
}
