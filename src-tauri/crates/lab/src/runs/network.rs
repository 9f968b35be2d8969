//! Reading a network run: its map, and how far its posts have spread.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex},
};

use kith_core::{
    base::ids::{PersonId, PostId, RunId, TurnId},
    record::{
        framing::Sides,
        turn::{Action, Turn},
    },
    sim::turn_order::TurnOrder,
};
use kith_eval::network::{Reading, Society, layout};
use kith_store::{RunRow, Store};

use crate::{
    LabError, Result,
    api::{NetworkMap, PostPage, PostReach, Spread},
    support::{locked, service},
};

/// A branch, its original and their controls.
const KEPT_RUNS: usize = 10;

/// The readings of the runs that were last looked at, the latest last. A committed turn's reading never changes, so a run
/// under way is read only from where it was left.
pub type KeptReadings = Arc<Mutex<VecDeque<(RunId, Vec<Reading>)>>>;

service! {
    /// Reads what has happened in a network.
    pub struct NetworkService {
        store: Arc<Store>,
        kept: KeptReadings,
    }
}

impl NetworkService {
    pub fn map(&self, run: RunId) -> Result<NetworkMap> {
        let plan = self.store.plan(run)?;
        let follows = plan.network.ok_or_else(|| no_network(run))?.follows;
        Ok(NetworkMap { places: layout(plan.people.len(), &follows), follows })
    }

    /// By the end of the round, or else as far as the run has got.
    pub fn spread(&self, run: RunId, post: PostId, round: Option<u32>) -> Result<Spread> {
        self.read(run, |row, society| {
            let read =
                society.readings.iter().find(|reading| reading.post == post).map(|reading| reading.subject);
            let subject = read.or(row.plan.post(post).map(|_| row.plan.subject_of(post)));
            let subject = subject.ok_or_else(|| LabError::input(format!("run {run} has no post {post}")))?;
            let begun =
                if row.turns == 0 { 0 } else { TurnOrder::new(society.people).slot(TurnId(row.turns)).round };
            Ok(society.spread(post, subject, round.unwrap_or(begun).min(begun)))
        })
    }

    /// The user's posts, and then those that people have started, the most read first.
    pub fn posts(&self, run: RunId, skip: u32, limit: u32) -> Result<PostPage> {
        self.read(run, |row, society| {
            let tallies = society.tallies();
            let tally = |post: &PostId| tallies.get(post).copied().unwrap_or_default();
            let started = society.readings.iter().filter(|reading| reading.action == Action::Post);
            let mut started: Vec<_> = started.map(|reading| reading.post).collect();
            started.sort_by_key(|post| std::cmp::Reverse(tally(post).reach));
            let all = row.plan.posts.iter().map(|post| post.id).chain(started.iter().copied());
            let page: Vec<_> = all.skip(skip as usize).take(limit as usize).collect();
            let turns = self.store.turns_numbered(run, page.iter().filter_map(|post| post.turn()))?;
            let mut found: HashMap<_, _> =
                turns.iter().filter_map(Turn::started_post).map(|post| (post.id, post)).collect();
            let posts = page.iter().filter_map(|id| {
                Some(PostReach { post: found.remove(id).or(row.plan.post(*id).cloned())?, tally: tally(id) })
            });
            Ok(PostPage { posts: posts.collect(), total: (row.plan.posts.len() + started.len()) as u32 })
        })
    }

    fn read<T>(&self, run: RunId, work: impl FnOnce(&RunRow, Society) -> Result<T>) -> Result<T> {
        let row = self.store.run(run)?;
        row.plan.network.as_ref().ok_or_else(|| no_network(run))?;
        let mut kept = locked(&self.kept);
        let known = kept.iter().position(|(own, _)| *own == run).and_then(|place| kept.remove(place));
        let mut readings = known.map(|(_, readings)| readings).unwrap_or_default();
        readings.extend(self.readings_after(&row, readings.last().map_or(0, |last| last.turn.0))?);
        let result = work(&row, Society { people: row.people.len(), readings: &readings });
        kept.push_back((run, readings));
        if kept.len() > KEPT_RUNS {
            kept.pop_front();
        }
        result
    }

    fn readings_after(&self, row: &RunRow, after: u32) -> Result<Vec<Reading>> {
        #[rustfmt::skip]
        const FIELDS: [&str; 15] = [
            "id", "post", "about", "parent", "answers", "route.via", "route.share", "route.depth", "action", "stance", "p_agree_post",
            "sides", "refusal", "follows", "unfollows",
        ];
        type Texts = (Option<String>, Option<PersonId>, Option<PersonId>);
        let seats: HashMap<_, _> = row.people.iter().map(|(id, _)| id).zip(0..).collect();
        let reading = |(
            turn,
            post,
            about,
            parent,
            answers,
            via,
            share,
            depth,
            action,
            stance,
            p_agree,
            sides,
            refusal,
            follows,
            unfollows,
        )| {
            let (about, parent, answers, depth): (Option<_>, Option<TurnId>, Option<PostId>, Option<_>) =
                (about, parent, answers, depth);
            let (refusal, follows, unfollows): Texts = (refusal, follows, unfollows);
            let [follows, unfollows] = [follows, unfollows].map(|other| seats.get(&other?).copied());
            Reading {
                turn,
                post,
                subject: about.unwrap_or(post),
                is_at_post: parent.is_none() && answers.is_none(),
                via,
                share,
                depth: depth.unwrap_or_default(),
                action,
                stance,
                p_agree: (Sides::None.ne(&sides) && refusal.is_none()).then_some(p_agree),
                follows,
                unfollows,
            }
        };
        Ok(self.store.fields_of_turns(row.id, after, &FIELDS)?.into_iter().map(reading).collect())
    }
}

fn no_network(run: RunId) -> LabError {
    LabError::input(format!("run {run} is not in network mode"))
}
