//! Plays a run: turn after turn, several at once where they cannot see each other.

use std::collections::{BTreeMap, HashMap};

use futures::{FutureExt, StreamExt, future};

use super::board::Board;
use crate::{
    agent::{self, Services, SharedAnswers, TurnError, TurnRecord},
    record::{
        network::DecisionKind,
        turn::{Cue, Draft},
    },
};

/// How turns share the models. It changes nothing in them.
#[derive(Clone, Copy)]
pub struct Pace {
    pub people_at_once: usize,
    /// The first person works alone until their first word, which on a CPU then comes much sooner.
    pub head_start: bool,
}

impl Pace {
    pub fn together(people_at_once: usize) -> Self {
        Self { people_at_once, head_start: false }
    }
}

/// Silent turns are committed so many at a time, since each commit waits for the disk.
const SILENT_TURNS_AT_ONCE: usize = 256;
/// A silent turn costs the models next to nothing, so up to this many times as many people can be at work.
const MOST_READERS_PER_WRITER: f64 = 16.0;

/// Plays as many turns as the board lacks of `until`. In a network, a slot that passes without a turn does not count.
/// `commit` gets the turns in the order of their ids, with the number of the last slot that is over.
///
/// Dropping the future stops the run.
pub async fn play<E: From<TurnError>>(
    mut board: Board<'_>,
    until: u32,
    services: &Services<'_>,
    pace: Pace,
    mut commit: impl FnMut(&[TurnRecord], u32) -> Result<(), E>,
) -> Result<(), E> {
    let quick = board.plan().network.as_ref().filter(|network| network.decision == DecisionKind::Quick);
    let (shared, readers) = (SharedAnswers::default(), quick.map_or(1.0, |network| 1.0 / network.speaking));
    let at_once = pace.people_at_once.max(1) * readers.clamp(1.0, MOST_READERS_PER_WRITER) as usize;
    board.learn_interests(services.embedder).await.map_err(TurnError::from)?;
    // The calls that worked out a post's claim are recorded with the first turn that reads it.
    let mut perceiving = HashMap::new();
    let (head_start, end) = future::abortable(future::pending::<()>());
    let head_start = head_start.shared();
    let on_draft = |draft: &Draft| {
        if !(draft.thought.is_empty() && draft.reply.is_empty()) {
            end.abort();
        }
        (services.on_draft)(draft);
    };
    let (mut wanted, mut refreshed) = (until.saturating_sub(board.turns_done()) as usize, None);
    let slots = if board.plan().network.is_some() { board.plan().turn_count() } else { until };
    while wanted > 0 && board.turns_done() < slots {
        if refreshed.replace(board.turns_done()) != Some(board.turns_done()) {
            board.refresh_feeds(services).await?;
        }
        let mut scenes = board.next_scenes();
        let last = scenes.get(wanted).map_or(board.next_end(), |first_left| first_left.id.0 - 1);
        scenes.truncate(wanted);
        let read = scenes.iter().filter(|scene| scene.cue != Cue::Nothing && !board.is_framed(scene.post.id));
        let new: BTreeMap<_, _> = read.map(|scene| (scene.post.id, (scene.post, scene.place()))).collect();
        if !new.is_empty() {
            let framed = new.values().map(|(post, place)| agent::perceive(post, services, *place));
            let framed = futures::future::try_join_all(framed).await?;
            for (post, (framing, calls)) in Vec::from_iter(new.into_keys()).into_iter().zip(framed) {
                board.frame(post, framing);
                perceiving.insert(post, calls);
            }
            continue;
        }
        // People who read the same reply, or share a trait, put the same questions to the model.
        let memo = services.memo().with_prompts();
        let shared = quick.map(|_| &shared);
        let (services, end) = (&Services { model: &memo, shared, on_draft: &on_draft, ..*services }, &end);
        wanted -= scenes.len();
        let head_start = pace.head_start.then_some(&head_start);
        let turns = scenes.into_iter().enumerate().map(|(place, scene)| {
            let wait = future::OptionFuture::from(head_start.filter(|_| place > 0).cloned());
            async move {
                wait.await;
                let record = agent::take_turn(scene, services).await;
                end.abort();
                record
            }
        });
        // Boxed, since the compiler cannot otherwise prove that a closure over borrowed scenes may change threads.
        let turns: Box<dyn Iterator<Item = _> + Send> = Box::new(turns);
        let (mut records, mut waiting, mut played) =
            (futures::stream::iter(turns).buffered(at_once), Vec::new(), Vec::new());
        while let Some(record) = records.next().await {
            let mut record = record?;
            record.calls.splice(..0, perceiving.remove(&record.turn.subject()).unwrap_or_default());
            board.change_ties(&mut record.turn);
            let (id, is_cheap) = (record.turn.id.0, record.turn.route.is_some() && record.calls.is_empty());
            waiting.push(record);
            if !is_cheap || waiting.len() >= SILENT_TURNS_AT_ONCE {
                commit(&waiting, id)?;
                played.extend(waiting.drain(..).map(|record| record.turn));
            }
        }
        drop(records);
        if played.last().is_none_or(|turn| turn.id.0 < last) {
            commit(&waiting, last)?;
        }
        played
            .into_iter()
            .chain(waiting.into_iter().map(|record| record.turn))
            .for_each(|turn| board.record(turn));
        board.pass(last);
    }
    Ok(())
}
