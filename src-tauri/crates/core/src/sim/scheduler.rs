//! Plays a run: turn after turn, several at once where they cannot see each other.

use std::collections::{BTreeMap, HashMap};

use futures::StreamExt;

use super::board::Board;
use crate::{
    agent::{self, Services, TurnError, TurnRecord},
    record::turn::Cue,
};

/// Plays on until the board has `until` turns, and hands each to `commit` in the order of their ids.
///
/// Up to `people_at_once` turns are worked on together, which changes nothing in them. Dropping the
/// future stops the run.
pub async fn play<E: From<TurnError>>(
    mut board: Board<'_>,
    until: u32,
    services: &Services<'_>,
    people_at_once: usize,
    mut commit: impl FnMut(&TurnRecord) -> Result<(), E>,
) -> Result<(), E> {
    board.learn_interests(services.embedder).await.map_err(TurnError::from)?;
    // The calls that worked out a post's claim are recorded with the first turn that reads it.
    let mut perceiving = HashMap::new();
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
        let turns: Vec<_> = scenes.into_iter().map(|scene| agent::take_turn(scene, services)).collect();
        if turns.is_empty() {
            break;
        }
        let mut records = futures::stream::iter(turns).buffered(people_at_once.max(1));
        while let Some(record) = records.next().await {
            let mut record = record?;
            record.calls.splice(..0, perceiving.remove(&record.turn.post).unwrap_or_default());
            commit(&record)?;
            board.record(record.turn);
        }
    }
    Ok(())
}
