//! The model's thread. A step is: schedule, run, post-process.

use std::{
    sync::{Arc, mpsc},
    thread,
    time::Instant,
};

use super::job::{self, Job, Lexicon};
use crate::{
    EngineError, Result,
    decoder::Decoder,
    error::catch_panic,
    schedule::{Limits, Scheduler, Sequence},
    text::ChatTokenizer,
};

/// The thread ends when the queue's sender is dropped.
pub fn spawn(
    mut decoder: Box<dyn Decoder>,
    limits: Limits,
    tokenizer: Arc<ChatTokenizer>,
    vocabulary: usize,
) -> Result<mpsc::Sender<Vec<Sequence<Job>>>> {
    let (sender, queue) = mpsc::channel::<Vec<Sequence<Job>>>();
    let serve = move || {
        let unwritable = tokenizer.unwritable(vocabulary);
        let lexicon = Lexicon { tokenizer: &tokenizer, unwritable: &unwritable };
        let mut scheduler = Scheduler::new(limits);
        loop {
            let awaited = match scheduler.is_idle().then(|| queue.recv()).transpose() {
                Ok(awaited) => awaited,
                Err(mpsc::RecvError) => return,
            };
            awaited
                .into_iter()
                .chain(queue.try_iter())
                .flatten()
                .for_each(|sequence| scheduler.add(sequence));
            scheduler.remove_if(Job::is_abandoned);
            let stepped = catch_panic(|| step(&mut scheduler, decoder.as_mut(), &lexicon, vocabulary));
            if let Err(cause) = stepped.flatten() {
                // The cache may be half written, so it goes too.
                std::mem::replace(&mut scheduler, Scheduler::new(limits)).remove_if(|job| {
                    job.reply(Err(EngineError::Compute(cause.clone())));
                    false
                });
            }
        }
    };
    let spawned = thread::Builder::new().name("kith-model".into()).spawn(serve);
    spawned
        .map(|_| sender)
        .map_err(|error| EngineError::Compute(format!("its thread did not start: {error}")))
}

pub fn gone() -> EngineError {
    EngineError::Compute("its thread has ended".into())
}

fn step(
    scheduler: &mut Scheduler<Job>,
    decoder: &mut dyn Decoder,
    lexicon: &Lexicon,
    vocabulary: usize,
) -> Result<(), String> {
    if scheduler.is_idle() {
        return Ok(());
    }
    let (batch, started) = (scheduler.schedule(), Instant::now());
    let mut logits = decoder.step(&batch).map_err(|error| match error {
        EngineError::Compute(cause) => cause,
        other => other.to_string(),
    })?;
    let mut rest = logits.as_mut_slice();
    scheduler.advance(|sequence, positions| {
        let own = rest.split_off_mut(..positions.len() * vocabulary).unwrap_or_default();
        job::advance(sequence, positions, own, lexicon)
    });
    tracing::debug!(tokens = batch.tokens.len(), sequences = batch.spans.len(), elapsed = ?started.elapsed(), "step");
    Ok(())
}
