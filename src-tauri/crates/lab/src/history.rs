//! Real people's reactions, read and learnt from.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use kith_core::{
    agent::value_alignment::side_taken,
    base::{
        coverage::Coverage,
        ids::{PersonId, PostId, RunId},
        language::shortened,
    },
    llm::Embedder,
    persona::{
        history::{Cast, HistoryEvidence, Own, Reactions, ReactionsBuilder},
        profile::Profile,
        stance::Stance,
    },
    record::run::Plan,
    studio::portrait::{self, Passage, Record},
};
use kith_formats::{Read, reactions};
use kith_predict::{EvidenceKind, Forecast, Learner, PredictError};
use kith_store::Store;

use crate::{
    Result,
    api::{Event, ReactionSource, Stage, Task},
    models::ModelService,
    people::collections::CollectionService,
    runtime::tasks::{Tasks, off_thread},
    support::{digest, service},
};

/// Of a collection without votes.
const TEXTS_READ: u32 = 200_000;
/// The most replies whose stance is inferred, how much of each is read, and the log-odds that make one plain.
const LABELLED: usize = 1000;
const LABELLED_CHARACTERS: usize = 400;
const PLAIN_SIDE: f64 = 3.0;
/// A history with more than this share of posts in other languages than English needs the multilingual inference model.
const SOME_NOT_ENGLISH: f64 = 0.1;

service! {
    /// Learns from real people's earlier reactions.
    pub struct HistoryService {
        store: Arc<Store>,
        tasks: Tasks,
        models: Arc<ModelService>,
        collections: Arc<CollectionService>,
    }
}

impl HistoryService {
    pub(crate) async fn read_reactions(&self, survey: &ReactionSource) -> Result<Read<ReactionsBuilder>> {
        let (service, survey) = (self.clone(), survey.clone());
        off_thread(move || match survey {
            ReactionSource::File { path } => Ok(reactions::read(&path)?),
            ReactionSource::Collection { name } => {
                let store = &service.store;
                Ok(Read {
                    value: store.reactions(&store.collection(&name)?, TEXTS_READ)?,
                    warnings: Vec::new(),
                })
            }
        })
        .await
    }

    /// Where nobody voted, as on Reddit, takes each reply's stance toward its parent for a vote, with those who
    /// replied most first. Returns whether that gave any.
    pub(crate) async fn label_replies(&self, task: &Task, ledger: &mut ReactionsBuilder) -> Result<bool> {
        let mut by_person = BTreeMap::<_, Vec<_>>::new();
        for (own, post) in ledger.reactions.texts.iter().filter_map(|own| Some((own, own.post?))) {
            by_person.entry(own.person).or_default().push((
                own.person,
                post,
                shortened(&own.text, LABELLED_CHARACTERS),
            ));
        }
        if !ledger.reactions.votes.is_empty() || by_person.is_empty() {
            return Ok(false);
        }
        let mut replies: Vec<_> = by_person.into_values().collect();
        replies.sort_by_key(|own| Reverse(own.len()));
        let replies: Vec<_> =
            replies.into_iter().flat_map(|own| own.into_iter().take(LABELLED / 20)).take(LABELLED).collect();
        let nli = self.models.kept_nli(task, coverage_of(&ledger.reactions, &[])).await?;
        let (report, total) = (self.tasks.reporter(task, Stage::Learn, ""), replies.len() as u64);
        for ((person, post, text), done) in replies.into_iter().zip(0..) {
            report(done, total);
            let side =
                side_taken(&nli, &shortened(&ledger.reactions.posts[post].text, LABELLED_CHARACTERS), &text)
                    .await?;
            if side.abs() >= PLAIN_SIDE {
                ledger.cast(Cast {
                    person,
                    post,
                    stance: if side > 0.0 { Stance::Agree } else { Stance::Disagree },
                    time: None,
                });
            }
        }
        Ok(!ledger.reactions.votes.is_empty())
    }

    /// Hands a learner to `work`. `part` is which of how many equal parts of the task this is.
    pub(crate) async fn learn<T>(
        &self,
        task: &Task,
        coverage: Coverage,
        without: &[EvidenceKind],
        (part, parts): (u64, u64),
        work: impl AsyncFnOnce(&Learner) -> Result<T, PredictError>,
    ) -> Result<T> {
        let embedder = self.models.kept_embedder(task).await?;
        let nli = if without.contains(&EvidenceKind::Inference) {
            None
        } else {
            Some(self.models.kept_nli(task, coverage).await?)
        };
        let report = self.tasks.reporter(task, Stage::Learn, "");
        let on_progress = move |done: u64, total: u64| {
            report(100 * part + 100 * done.min(total) / total.max(1), 100 * parts)
        };
        Ok(work(&Learner {
            embedder: &embedder,
            nli: nli.as_ref().map(|nli| nli as _),
            without,
            on_progress: &on_progress,
        })
        .await?)
    }

    pub(crate) async fn forecast(
        &self,
        task: &Task,
        history: &Reactions,
        asked: &[(usize, usize)],
        without: &[EvidenceKind],
    ) -> Result<Vec<Forecast>> {
        if asked.is_empty() {
            return Ok(Vec::new());
        }
        self.learn(task, coverage_of(history, asked), without, (0, 1), async |learner| {
            learner.forecast(history, asked).await
        })
        .await
    }

    /// For each profile, a forecast on each post, if the profile points to votes. One whose votes are gone costs only a
    /// warning.
    pub(crate) async fn forecast_profiles(
        &self,
        task: &Task,
        profiles: &[&Profile],
        posts: &[&str],
    ) -> Result<Vec<Option<Vec<Forecast>>>> {
        let (mut by_collection, mut found) = (BTreeMap::<_, Vec<_>>::new(), vec![None; profiles.len()]);
        for (seat, account) in
            profiles.iter().enumerate().filter_map(|(seat, profile)| Some((seat, profile.votes_of.as_ref()?)))
        {
            match self
                .store
                .collection(&account.collection)
                .map_err(Into::into)
                .and_then(|collection| self.collections.author(&collection, &account.author))
            {
                Ok(author) => by_collection.entry(&account.collection).or_default().push((seat, author.name)),
                Err(error) => self.tasks.emit(Event::Warning {
                    task: task.clone(),
                    message: format!("{} has only their profile to go by: {error}", profiles[seat].name()),
                }),
            }
        }
        for (name, voters) in by_collection {
            let mut ledger =
                self.read_reactions(&ReactionSource::Collection { name: name.clone() }).await?.value;
            let (people, posts): (Vec<_>, Vec<_>) = (
                voters.iter().map(|(_, author)| ledger.person(author)).collect(),
                posts.iter().map(|post| ledger.post_saying(post)).collect(),
            );
            let mut forecasts =
                self.forecast(task, &ledger.reactions, &everyone_on(&people, &posts), &[]).await?.into_iter();
            voters
                .into_iter()
                .for_each(|(seat, _)| found[seat] = Some(forecasts.by_ref().take(posts.len()).collect()));
        }
        Ok(found)
    }

    /// A run keeps each forecast that it has had, so that later changes to the votes do not reach its resumes and forks.
    pub(crate) async fn learnt_for(
        &self,
        task: &Task,
        run: Option<RunId>,
        plan: &Plan,
    ) -> Result<HashMap<(PersonId, PostId), HistoryEvidence>> {
        let voters: Vec<_> = plan.people.iter().filter(|person| person.profile.votes_of.is_some()).collect();
        let keys: Vec<_> = plan.posts.iter().map(|post| digest(post.text.as_bytes())).collect();
        let pairs =
            || voters.iter().flat_map(|person| keys.iter().map(|key| (person.id.clone(), key.clone())));
        let mut known = run.map(|run| self.store.forecasts(run)).transpose()?.unwrap_or_default();
        if pairs().any(|pair| !known.contains_key(&pair)) {
            let profiles: Vec<_> = voters.iter().map(|person| &person.profile).collect();
            let posts: Vec<_> = plan.posts.iter().map(|post| post.text.as_str()).collect();
            let found = self.forecast_profiles(task, &profiles, &posts).await?.into_iter();
            let found = found.flat_map(|forecasts| {
                (0..posts.len()).map(move |post| Some(forecasts.as_ref()?.get(post)?.learnt()))
            });
            pairs().zip(found).for_each(|(pair, learnt)| _ = known.entry(pair).or_insert(learnt));
            if let Some(run) = run.filter(|_| !self.store.is_read_only()) {
                self.store.keep_forecasts(run, &known)?;
            }
        }
        let posts = plan.posts.iter().cycle();
        Ok(pairs()
            .zip(posts)
            .filter_map(|(pair, post)| Some(((pair.0.clone(), post.id), (*known.get(&pair)?)?)))
            .collect())
    }
}

/// Each person with each post, person by person.
pub fn everyone_on(people: &[usize], posts: &[usize]) -> Vec<(usize, usize)> {
    people.iter().flat_map(|person| posts.iter().map(|post| (*person, *post))).collect()
}

pub fn coverage_of(history: &Reactions, asked: &[(usize, usize)]) -> Coverage {
    let is_other: Vec<_> =
        history.posts.iter().map(|post| Coverage::of([post.text.as_str()]) != Coverage::English).collect();
    let is_much = |count: usize, of: usize| count as f64 > SOME_NOT_ENGLISH * of as f64;
    let in_history = is_much(is_other.iter().filter(|is| **is).count(), is_other.len());
    if in_history || is_much(asked.iter().filter(|(_, post)| is_other[*post]).count(), asked.len()) {
        Coverage::Multilingual
    } else {
        Coverage::English
    }
}

/// A profile in their own words and the statements that they agreed with, leaving out the texts that say
/// the same as `except`, and their vote on what it answered.
pub async fn portrait_of(
    history: &Reactions,
    person: usize,
    except: Option<&Own>,
    embedder: &dyn Embedder,
) -> Result<Profile> {
    let passage = |text: &str, context: &Option<String>| Passage {
        text: text.to_owned(),
        context: context.clone(),
        ..Passage::default()
    };
    let (mut support, mut record) = (vec![0_i64; history.posts.len()], Record::default());
    history.votes.iter().for_each(|vote| {
        support[vote.post] +=
            i64::from(vote.stance == Stance::Agree) - i64::from(vote.stance == Stance::Disagree)
    });
    let mut votes: Vec<_> = history.votes.iter().filter(|vote| vote.person == person).collect();
    votes.retain(|vote| Some(vote.post) != except.and_then(|own| own.post));
    // What fewest others agree with tells most.
    votes.sort_by_key(|vote| support[vote.post]);
    for vote in votes {
        record.agreed += u32::from(vote.stance == Stance::Agree);
        record.disagreed += u32::from(vote.stance == Stance::Disagree);
        record
            .endorsed
            .extend((vote.stance == Stance::Agree).then(|| passage(&history.posts[vote.post].text, &None)));
    }
    record.written = history
        .texts
        .iter()
        .filter(|own| own.person == person)
        .map(|own| passage(&own.text, &own.context))
        .collect();
    [&mut record.written, &mut record.endorsed]
        .into_iter()
        .for_each(|passages| passages.retain(|passage| except.is_none_or(|own| passage.text != own.text)));
    // An account's name is no name to speak by, and need not reach an endpoint.
    let mut profile = portrait::draw(Profile::named("Sam"), &record, embedder).await?.profile;
    profile.id = Some(format!("voter-{person}"));
    profile.add_attributes(history.people[person].traits.clone());
    Ok(profile)
}

#[test]
fn a_portrait_knows_nothing_of_the_vote_behind_a_held_out_reply() {
    use futures::{FutureExt, future::BoxFuture};
    struct Alike;
    impl Embedder for Alike {
        fn embed(&self, texts: Vec<String>) -> BoxFuture<'_, kith_core::llm::ModelResult<Vec<Vec<f32>>>> {
            async move { Ok(vec![vec![1.0]; texts.len()]) }.boxed()
        }
    }
    let mut ledger = ReactionsBuilder::default();
    let (person, post) =
        (ledger.person("ann"), ledger.post_saying("Cars should be banned from the city centre."));
    ledger.cast(Cast { person, post, stance: Stance::Agree, time: None });
    let own = Own { person, text: "Yes!".into(), context: None, post: Some(post) };
    let values = |except| {
        portrait_of(&ledger.reactions, person, except, &Alike).now_or_never().unwrap().unwrap().values.len()
    };
    assert_eq!([values(None), values(Some(&own))], [1, 0]);
}
