//! The language model's answers to the questions that hold no profile, kept for a whole run. A crowd asks the same few
//! again and again, and even to word one costs more than all the rest of a silent turn.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash, RandomState},
    sync::Arc,
};

use futures::lock::Mutex;

#[derive(Default)]
pub struct SharedAnswers {
    hasher: RandomState,
    /// Each is locked while it is being worked out, so that others who want it wait.
    answers: Mutex<HashMap<u64, Arc<Mutex<Option<f64>>>>>,
}

impl SharedAnswers {
    /// `ask` is awaited only if the question is new.
    pub(super) async fn answer<E>(
        &self,
        question: impl Hash,
        ask: impl Future<Output = Result<f64, E>>,
    ) -> Result<f64, E> {
        let key = self.hasher.hash_one(question);
        let entry = self.answers.lock().await.entry(key).or_default().clone();
        let mut entry = entry.lock().await;
        match *entry {
            Some(known) => Ok(known),
            None => Ok(*entry.insert(ask.await?)),
        }
    }
}
