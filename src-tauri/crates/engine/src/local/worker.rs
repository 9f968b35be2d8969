//! The model's thread. A step is: schedule, run, post-process.

use std::{
    sync::{Arc, mpsc},
    thread,
    time::Instant,
};

use super::{
    job::{self, Job, Lexicon},
    logits::Logits,
    saved_prefixes::SavedPrefixes,
};
use crate::{
    EngineError, Result,
    decoder::Decoder,
    error::catch_panic,
    schedule::{Limits, Scheduler, Sequence},
    text::ChatTokenizer,
};

pub type Queue = mpsc::Sender<Vec<Sequence<Job>>>;

/// The thread ends when the queue's sender is dropped.
pub fn spawn(
    mut decoder: Box<dyn Decoder>,
    limits: Limits,
    mut prefixes: Option<SavedPrefixes>,
    tokenizer: Arc<ChatTokenizer>,
    vocabulary: usize,
) -> Result<(Queue, thread::JoinHandle<()>)> {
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
            for sequence in awaited.into_iter().chain(queue.try_iter()).flatten() {
                if let Some(prefixes) = &mut prefixes {
                    prefixes.recall(
                        &sequence.tokens[..sequence.work.fixed_tokens],
                        &mut scheduler,
                        decoder.as_mut(),
                    );
                }
                scheduler.add(sequence);
            }
            scheduler.remove_if(Job::is_abandoned);
            let stepped = catch_panic(|| {
                step(&mut scheduler, decoder.as_mut(), &lexicon, prefixes.as_mut()).map_err(cause_of)
            });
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
        .map(|thread| (sender, thread))
        .map_err(|error| EngineError::Compute(format!("its thread did not start: {error}")))
}

pub fn gone() -> EngineError {
    EngineError::Compute("its thread has ended".into())
}

fn step(
    scheduler: &mut Scheduler<Job>,
    decoder: &mut dyn Decoder,
    lexicon: &Lexicon,
    prefixes: Option<&mut SavedPrefixes>,
) -> Result<()> {
    if scheduler.is_idle() {
        return Ok(());
    }
    let (batch, started) = (scheduler.schedule(), Instant::now());
    let targets = scheduler
        .outputs()
        .enumerate()
        .flat_map(|(row, (job, position))| job.targets_at(position).map(move |target| (row, target.token)));
    let logits = decoder.forward(&batch)?.map(|logits| Logits::fetch(&logits, targets.collect()));
    let (mut logits, mut used) = (logits.transpose()?.unwrap_or_default(), 0);
    scheduler.advance(|sequence, position, row| {
        used += 1;
        job::advance(sequence, position, &mut logits, row, lexicon)
    });
    prefixes.into_iter().for_each(|prefixes| prefixes.save(scheduler, decoder));
    tracing::debug!(tokens = batch.tokens.len(), sequences = batch.spans.len(), used, elapsed = ?started.elapsed(), "step");
    Ok(())
}

fn cause_of(error: EngineError) -> String {
    match error {
        EngineError::Compute(cause) => cause,
        other => other.to_string(),
    }
}
