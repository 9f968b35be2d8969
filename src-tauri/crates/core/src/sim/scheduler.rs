//! Plays a run: turn after turn, several at once where they cannot see each other.

use std::collections::{BTreeMap, HashMap};

use futures::{FutureExt, StreamExt, future};

use super::board::Board;
use crate::{
    agent::{self, Services, TurnError, TurnRecord},
    record::turn::{Cue, Draft},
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

/// Plays on until the board has `until` turns, and hands each to `commit` in the order of their ids.
///
/// Dropping the future stops the run.
pub async fn play<E: From<TurnError>>(
    mut board: Board<'_>,
    until: u32,
    services: &Services<'_>,
    pace: Pace,
    mut commit: impl FnMut(&TurnRecord) -> Result<(), E>,
) -> Result<(), E> {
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
    while board.turns_done() < until {
        let scenes: Vec<_> =
            board.next_scenes().into_iter().take_while(|scene| scene.id.0 <= until).collect();
        let read = scenes.iter().filter(|scene| scene.cue != Cue::Nothing && !board.is_framed(scene.post.id));
        let new: BTreeMap<_, _> = read.map(|scene| (scene.post.id, (scene.post, scene.place()))).collect();
        if !new.is_empty() {
            let framed = new.values().map(|(post, place)| agent::perceive(post, services, *place));
            for (post, (framing, calls)) in new.keys().zip(futures::future::try_join_all(framed).await?) {
                board.frame(*post, framing);
                perceiving.insert(*post, calls);
            }
            continue;
        }
        // People who read the same reply, or share a trait, put the same questions to the model.
        let memo = services.memo().with_prompts();
        let (services, end) = (&Services { model: &memo, on_draft: &on_draft, ..*services }, &end);
        let mut turns = Vec::new();
        for scene in scenes {
            let wait = future::OptionFuture::from(
                (pace.head_start && !turns.is_empty()).then(|| head_start.clone()),
            );
            turns.push(async move {
                wait.await;
                let record = agent::take_turn(scene, services).await;
                end.abort();
                record
            });
        }
        if turns.is_empty() {
            break;
        }
        let mut records = futures::stream::iter(turns).buffered(pace.people_at_once.max(1));
        while let Some(record) = records.next().await {
            let mut record = record?;
            record.calls.splice(..0, perceiving.remove(&record.turn.post).unwrap_or_default());
            commit(&record)?;
            board.record(record.turn);
        }
    }
    Ok(())
}
