//! Turn-taking. In each round everyone reacts at once to what the earlier rounds left.

mod attention;
mod thread;

use futures::StreamExt;
use thread::Thread;

use crate::{
    agent::{self, Services, TurnError, TurnRecord},
    ids::RunId,
    run::Plan,
    turn::Turn,
};

/// Plays the turns that come after `history`, and hands each to `commit` in the order of their ids.
///
/// Up to `people_at_once` turns are worked on together, which changes nothing in them. Dropping the
/// future stops the run.
pub async fn play<E: From<TurnError>>(
    run: RunId,
    plan: &Plan,
    history: Vec<Turn>,
    services: &Services<'_>,
    people_at_once: usize,
    mut commit: impl FnMut(&TurnRecord) -> Result<(), E>,
) -> Result<(), E> {
    let mut thread = Thread { run, plan, turns: history };
    while thread.turns.len() < plan.turn_count() as usize {
        let mut played = Vec::new();
        let turns: Vec<_> =
            thread.rest_of_round().into_iter().map(|scene| agent::take_turn(scene, services)).collect();
        let mut records = futures::stream::iter(turns).buffered(people_at_once.max(1));
        while let Some(record) = records.next().await {
            let record = record?;
            commit(&record)?;
            played.push(record.turn);
        }
        drop(records);
        thread.turns.extend(played);
    }
    Ok(())
}

#[cfg(test)]
mod tests;
