//! Message tests: the same people faced with each wording of a post, saved with their results.

use std::sync::Arc;

use kith_core::{
    base::{
        ids::{MessageTestId, RecordId},
        language::{shortened, single_spaced},
        limits,
    },
    persona::stance::Stance,
};
use kith_eval::stats::FEWEST;
use kith_store::{Label, Store};

use super::{conclude::LITTLE_HISTORY, crowd, service::PredictionService, subjects::Subjects, wording};
use crate::{
    LabError, Result,
    api::{
        BarChart, Job, MessageTest, MessageTestSummary, MessageTestView, PredictOptions, Prediction, Reader,
        SampleReply, Task, ViewOptions,
    },
    history::portrait_of,
    people::splitting::{attributes_in, everybody, group_name, groups, make_up},
    support::{now, service},
};

/// For each side of each wording.
const MOST_SAMPLES: usize = 10;
const NAME_CHARACTERS: usize = 80;
/// That of a test which a read-only lab could not save.
const UNSAVED: MessageTestId = MessageTestId(0);

service! {
    /// Makes and keeps message tests.
    pub struct MessageTestService {
        store: Arc<Store>,
        predictions: Arc<PredictionService>,
    }
}

impl MessageTestService {
    pub fn test_messages(&self, mut options: PredictOptions, shown: ViewOptions) -> Result<MessageTestView> {
        limits::check_count(
            "each side of a wording",
            options.samples as usize,
            "sample replies",
            MOST_SAMPLES,
        )?;
        let seed = *options.seed.insert(self.predictions.options.seed_or_drawn(options.seed));
        self.predictions.tasks.attend(self, Job::Prediction, async move |service, task| {
            let (predictions, wordings) = (&service.predictions, options.posts.len());
            let subjects =
                predictions.subjects(&task, &options.posts, &options.audience, options.ask).await?;
            // A mistyped attribute must not cost the whole wait.
            groups(
                &Vec::from_iter(subjects.all.iter().map(|subject| subject.groups.clone())),
                shown.by.as_deref(),
            )?;
            let (found, models) = predictions.conclude(&task, &subjects.all, options.ask, seed).await?;
            let mut readers: Vec<_> = (found.chunks(wordings).zip(&subjects.weights))
                .map(|(own, weight)| Reader {
                    weight: *weight,
                    predictions: own.to_vec(),
                    samples: Vec::new(),
                })
                .collect();
            service.write_samples(&task, &subjects, &mut readers, &options).await?;
            let mut test = MessageTest {
                options,
                targets: subjects.targets,
                models,
                warnings: subjects.warnings,
                created: now(),
            };
            let id = if service.store.is_read_only() {
                test.warnings.push("the lab is read-only, so this test is not saved".into());
                UNSAVED
            } else {
                service.store.add_message_test(
                    &test,
                    readers.iter().map(|reader| (reader.predictions[0].person.as_str(), reader)),
                )?
            };
            view(service.summarise((id, test, readers.len() as u32))?, readers, &shown)
        })
    }

    /// A new test of the same wordings, on its panel or history as that is now.
    pub fn rerun_test(&self, id: MessageTestId, shown: ViewOptions) -> Result<MessageTestView> {
        let options = self.summary(id)?.test.options;
        self.test_messages(
            PredictOptions { seed: self.predictions.options.seed.or(options.seed), ..options },
            shown,
        )
    }

    /// The removed ones or the others, newest first.
    pub fn list(&self, removed: bool) -> Result<Vec<MessageTestSummary>> {
        let all = self
            .store
            .message_tests(None)?
            .into_iter()
            .map(|row| self.summarise(row))
            .collect::<Result<Vec<_>>>()?;
        Ok(all.into_iter().filter(|summary| summary.removed == removed).collect())
    }

    pub fn summary(&self, id: MessageTestId) -> Result<MessageTestSummary> {
        let missing = || {
            LabError::input(format!(
                "this lab has no message test {id}; `kith predictions` lists those that it has"
            ))
        };
        self.summarise(self.store.message_tests(Some(id))?.pop().ok_or_else(missing)?)
    }

    pub fn message_test(&self, id: MessageTestId, shown: &ViewOptions) -> Result<MessageTestView> {
        view(self.summary(id)?, self.store.readers(id)?, shown)
    }

    fn summarise(&self, (id, test, people): (MessageTestId, MessageTest, u32)) -> Result<MessageTestSummary> {
        let Label { name, note, removed } = self.store.label(RecordId::MessageTest(id))?;
        let name =
            name.or(test.options.posts.first().map(|post| shortened(&single_spaced(post), NAME_CHARACTERS)));
        Ok(MessageTestSummary { id, name: name.unwrap_or_default(), note, removed, test, people })
    }

    /// On each side, those write who have written least, and of them the surest. A side that nobody is on gets none.
    async fn write_samples(
        &self,
        task: &Task,
        subjects: &Subjects,
        readers: &mut [Reader],
        options: &PredictOptions,
    ) -> Result<()> {
        let (wordings, mut chosen, mut turns) = (options.posts.len(), Vec::new(), vec![0; readers.len()]);
        for (wording, side) in (0..wordings).flat_map(|wording| [(wording, 1.0), (wording, -1.0)]) {
            let sureness = |seat: &usize| side * (readers[*seat].predictions[wording].lean() - 0.5);
            let mut seats: Vec<_> = (0..readers.len()).filter(|seat| sureness(seat) > 0.0).collect();
            seats.sort_by(|a, b| u32::cmp(&turns[*a], &turns[*b]).then(sureness(b).total_cmp(&sureness(a))));
            for seat in seats.into_iter().take(options.samples as usize) {
                turns[seat] += 1;
                chosen.push((seat, wording));
            }
        }
        for (done, &(seat, wording)) in chosen.iter().enumerate() {
            let (subject, service) = (&subjects.all[seat * wordings + wording], &self.predictions);
            let profile = match (&subject.profile, &subjects.voters) {
                (Some(profile), _) => profile.clone(),
                (None, Some((history, people))) => Arc::new(
                    portrait_of(history, people[seat], None, service.models.embedder(task).await?.as_ref())
                        .await?,
                ),
                (None, None) => continue,
            };
            let progress = (done as u64, chosen.len() as u64);
            let turn = service
                .reply_as(task, &profile, &subject.post, subject.learnt(), options.seed, progress)
                .await?;
            let stance = if turn.p_agree.get() > 0.5 { Stance::Agree } else { Stance::Disagree };
            readers[seat].samples.extend(turn.reply.map(|reply| SampleReply {
                wording: wording as u32,
                stance,
                reply,
            }));
        }
        Ok(())
    }
}

/// Without an attribute, it is split by every one, and groups too small for a figure are left out.
fn view(
    summary: MessageTestSummary,
    readers: Vec<Reader>,
    ViewOptions { by, language }: &ViewOptions,
) -> Result<MessageTestView> {
    let (people, weights): (Vec<_>, Vec<_>) = readers
        .iter()
        .filter_map(|reader| Some((reader.predictions.first()?.groups.clone(), reader.weight)))
        .unzip();
    let (mut found, wordings) = (groups(&people, by.as_deref())?, summary.test.options.posts.len());
    found.retain(|(.., seats)| by.is_some() || seats.len() >= FEWEST);
    found.sort_by_key(|(by, ..)| by != "camp");
    let all = [everybody(people.len())].into_iter().chain(found);
    let splits: Vec<_> = all.map(|group| crowd::split(group, &readers, wordings)).collect();
    let charted = splits.iter().take(if by.is_some() { usize::MAX } else { 1 });
    let chart = BarChart {
        series: (0..wordings).map(|place| wording::named(place, *language)).collect(),
        rows: charted.map(|split| (group_name(&split.group, *language), split.agree.clone())).collect(),
    };
    let is_learnt =
        |found: &Prediction| found.history >= if found.evidence.is_some() { LITTLE_HISTORY } else { 1 };
    let learnt = readers.iter().filter(|reader| reader.predictions.iter().all(is_learnt)).count();
    let make_up = make_up(&people, &weights)?;
    Ok(MessageTestView {
        answer: wording::answer(&splits[0], &readers, *language),
        is_calibrated: learnt == readers.len(),
        caveats: wording::caveats(learnt, readers.len(), wordings, *language),
        attributes: attributes_in(&make_up),
        summary,
        readers,
        make_up,
        splits,
        chart,
    })
}
