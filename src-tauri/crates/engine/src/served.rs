//! A small model on a thread of its own, with its recent answers kept.

use std::{
    collections::{HashMap, VecDeque},
    hash::Hash,
    sync::mpsc,
    thread,
};

use futures::{FutureExt, channel::oneshot, future::BoxFuture};
use kith_core::llm::{ModelError, ModelResult};

use crate::{EngineError, Result, error::catch_panic};

/// Everyone in a run asks about the same posts.
const CACHED_ANSWERS: usize = 4096;
/// New questions are looked for among this many times as many as a pass takes.
const LOOKED_AHEAD: usize = 8;

type Request<Q, A> = (Vec<Q>, oneshot::Sender<ModelResult<Vec<A>>>);

pub struct Served<Q, A> {
    queue: mpsc::Sender<Request<Q, A>>,
}

impl<Q: Clone + Eq + Hash + Send + 'static, A: Clone + Send + 'static> Served<Q, A> {
    /// `answer` gets up to `at_once` new questions, from as many waiting callers as that takes.
    pub fn spawn(
        name: &str,
        at_once: usize,
        answer: impl Fn(&[&Q]) -> Result<Vec<A>> + Send + 'static,
    ) -> Result<Self> {
        let (queue, requests) = mpsc::channel::<Request<Q, A>>();
        let serve = move || {
            let (mut waiting, mut known) =
                (VecDeque::new(), Known { newer: HashMap::new(), older: HashMap::new() });
            while let Some(first) = waiting.pop_front().or_else(|| requests.recv().ok().map(Waiting::new)) {
                let all = [first].into_iter().chain(waiting).chain(requests.try_iter().map(Waiting::new));
                waiting = all.filter_map(|request| request.advanced(&mut known)).collect();
                let mut new = Vec::new();
                for question in waiting.iter().flat_map(Waiting::open).take(LOOKED_AHEAD * at_once) {
                    if new.len() < at_once && known.get(question).is_none() && !new.contains(&question) {
                        new.push(question);
                    }
                }
                if new.is_empty() {
                    continue;
                }
                let answers = catch_panic(|| answer(&new)).map_err(EngineError::Compute).flatten();
                let new: Vec<_> = new.into_iter().cloned().collect();
                match answers.map_err(ModelError::from) {
                    Ok(answers) => new
                        .into_iter()
                        .zip(answers)
                        .for_each(|(question, answer)| known.insert(question, answer)),
                    Err(error) => {
                        let has_asked = |request: &Waiting<Q, A>| {
                            request.open().iter().any(|question| new.contains(question))
                        };
                        let failed: VecDeque<_>;
                        (failed, waiting) = waiting.into_iter().partition(has_asked);
                        failed.into_iter().for_each(|request| _ = request.reply.send(Err(error.clone())));
                    }
                }
            }
        };
        thread::Builder::new()
            .name(name.into())
            .spawn(serve)
            .map_err(|error| EngineError::Compute(error.to_string()))?;
        Ok(Self { queue })
    }

    pub fn ask(&self, questions: Vec<Q>) -> BoxFuture<'_, ModelResult<Vec<A>>> {
        let (reply, answers) = oneshot::channel();
        // If the thread has ended, `reply` is dropped here and the wait below says so.
        let _ = self.queue.send((questions, reply));
        async { answers.await.map_err(|_| EngineError::Compute("an encoder's thread has ended".into()))? }
            .boxed()
    }
}

struct Waiting<Q, A> {
    questions: Vec<Q>,
    /// To the first so many.
    answers: Vec<A>,
    reply: oneshot::Sender<ModelResult<Vec<A>>>,
}

impl<Q: Clone + Eq + Hash, A: Clone> Waiting<Q, A> {
    fn new((questions, reply): Request<Q, A>) -> Self {
        Self { questions, answers: Vec::new(), reply }
    }

    fn open(&self) -> &[Q] {
        &self.questions[self.answers.len()..]
    }

    /// Takes the answers that are known. None once it is answered, or its caller has gone.
    fn advanced(mut self, known: &mut Known<Q, A>) -> Option<Self> {
        while let Some(answer) = self.open().first().and_then(|question| known.get(question)) {
            self.answers.push(answer);
        }
        if self.open().is_empty() || self.reply.is_canceled() {
            let _ = self.reply.send(Ok(self.answers));
            return None;
        }
        Some(self)
    }
}

/// An answer that is asked for again moves among the newer ones, and so outlasts those that are not.
struct Known<Q, A> {
    newer: HashMap<Q, A>,
    older: HashMap<Q, A>,
}

impl<Q: Eq + Hash, A: Clone> Known<Q, A> {
    fn get(&mut self, question: &Q) -> Option<A> {
        self.newer.extend(self.older.remove_entry(question));
        self.newer.get(question).cloned()
    }

    fn insert(&mut self, question: Q, answer: A) {
        if self.newer.len() >= CACHED_ANSWERS {
            self.older = std::mem::take(&mut self.newer);
        }
        self.newer.insert(question, answer);
    }
}

#[cfg(test)]
mod tests {
    use futures::{executor::block_on, future::join_all};

    use super::*;

    #[test]
    fn waiting_callers_share_a_pass_and_nothing_is_asked_twice() {
        let ((started, passes), (go_on, gate)) = (mpsc::channel(), mpsc::channel());
        let double = move |numbers: &[&u32]| {
            started.send(Vec::from_iter(numbers.iter().map(|number| **number))).unwrap();
            let _: Result<(), _> = gate.recv();
            Ok(numbers.iter().map(|number| 2 * **number).collect())
        };
        let served = Served::spawn("test", 3, double).unwrap();
        let first = served.ask(vec![1]);
        assert_eq!(passes.recv().unwrap(), [1]);
        let others = [vec![2, 1], vec![2, 3], vec![], vec![4, 5, 4]].map(|numbers| served.ask(numbers));
        drop(go_on);
        let answers = block_on(join_all([first].into_iter().chain(others)));
        assert_eq!(answers, [vec![2], vec![4, 2], vec![4, 6], vec![], vec![8, 10, 8]].map(Ok));
        assert_eq!(Vec::from_iter(passes.try_iter()), [vec![2, 3, 4], vec![5]]);
    }

    #[test]
    fn more_questions_than_are_kept_get_their_answers_and_a_failure_ends_nothing() {
        let served = Served::spawn("test", 64, |numbers: &[&usize]| {
            Ok(numbers.iter().map(|number| 100_000 / **number).collect())
        })
        .unwrap();
        let (failing, other) = (served.ask((0..64).collect()), served.ask(vec![1000]));
        assert!(block_on(failing).is_err() && block_on(other) == Ok(vec![100]));
        let numbers = 1..3 * CACHED_ANSWERS;
        assert_eq!(
            block_on(served.ask(numbers.clone().collect())),
            Ok(numbers.map(|number| 100_000 / number).collect())
        );
    }
}
