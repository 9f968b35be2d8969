//! A model on this machine. One thread owns it and serves a queue.

mod adapted;
mod bench;
mod draft;
mod job;
mod load;
mod logits;
mod saved_prefixes;
mod worker;

use std::{sync::Arc, thread::JoinHandle};

pub use adapted::AdaptedModel;
pub use bench::Speeds;
use futures::{FutureExt, StreamExt, future::BoxFuture};
use job::{Job, Reply};
use kith_core::llm::{Choice, ChoiceRequest, LanguageModel, ModelResult, OnText, Text, TextRequest};
use kith_kernels::PAGE_TOKENS;
pub use load::LoadOptions;

use crate::{
    EngineError, Result,
    adapter::Adapter,
    decoder::common_length,
    device::{Processor, Reservation},
    sampling,
    schedule::Sequence,
    text::{ChatTokenizer, thinking::ThinkingFilter},
};

pub struct LocalModel {
    tokenizer: Arc<ChatTokenizer>,
    queue: worker::Queue,
    /// It is dropped after the queue, which ends the thread.
    _on_gpu: Option<OnGpu>,
    context: usize,
    vocabulary: usize,
    processor: Processor,
}

/// Dropping it waits until the model's memory is free for the next one.
struct OnGpu {
    thread: Option<JoinHandle<()>>,
    processor: Processor,
    _reservation: Reservation,
}

impl Drop for OnGpu {
    fn drop(&mut self) {
        let _ = self.thread.take().map(JoinHandle::join);
        let _ = self.processor.device().synchronize();
    }
}

impl LocalModel {
    pub fn processor(&self) -> &Processor {
        &self.processor
    }

    pub fn tokenizer(&self) -> &ChatTokenizer {
        &self.tokenizer
    }

    /// The log-probability of each continuation after `context`. One that only adds a token to what
    /// another already computes costs nothing more.
    pub async fn score(&self, context: &[u32], continuations: &[Vec<u32>], place: u32) -> Result<Vec<f64>> {
        self.score_with(None, context, continuations, place).await
    }

    pub async fn score_with(
        &self,
        adapter: Option<&Arc<Adapter>>,
        context: &[u32],
        continuations: &[Vec<u32>],
        place: u32,
    ) -> Result<Vec<f64>> {
        self.score_after(adapter, context, 0, continuations, place).await
    }

    async fn score_after(
        &self,
        adapter: Option<&Arc<Adapter>>,
        context: &[u32],
        fixed_tokens: usize,
        continuations: &[Vec<u32>],
        place: u32,
    ) -> Result<Vec<f64>> {
        let (sender, mut replies) = futures::channel::mpsc::unbounded();
        let mut longest_first: Vec<_> = continuations.iter().enumerate().collect();
        longest_first.sort_by_key(|(_, tokens)| std::cmp::Reverse(tokens.len()));
        let mut sequences: Vec<Sequence<Job>> = Vec::new();
        for (choice, tokens) in longest_first {
            let read = [context, &tokens[..tokens.len().saturating_sub(1)]].concat();
            let (first, length) = (self.check_room(context, tokens.len())?, read.len());
            let index = sequences
                .iter()
                .position(|sequence| sequence.tokens.starts_with(&read))
                .unwrap_or(sequences.len());
            if index == sequences.len() {
                sequences.push(Sequence::new(read, first, length, place, Job::scoring(sender.clone())));
            }
            sequences[index].work.fixed_tokens = fixed_tokens / PAGE_TOKENS * PAGE_TOKENS;
            sequences[index].work.want(choice, first, tokens);
        }
        drop(sender);
        let (mut scores, mut unfinished) = (vec![0.0; continuations.len()], sequences.len());
        self.submit(sequences, adapter)?;
        while unfinished > 0 {
            match replies.next().await.ok_or_else(worker::gone)?? {
                Reply::Score { choice, log_probability } => scores[choice] += log_probability,
                Reply::Finished { .. } => unfinished -= 1,
                Reply::Text(_) => {}
            }
        }
        Ok(scores)
    }

    async fn write(
        &self,
        request: TextRequest,
        adapter: Option<&Arc<Adapter>>,
        mut on_text: OnText<'_>,
    ) -> Result<Text> {
        let (mut prompt, mut opening) = (self.tokenizer.prompt(&request.messages)?, request.opening.clone());
        let begun = format!("{}{opening}", request.transcript);
        prompt.tokens.extend(self.tokenizer.vocabulary.encode(&begun)?);
        prompt.text += &begun;
        let (last, place) = (self.check_room(&prompt.tokens, request.max_tokens)?, request.place);
        let (sender, mut replies) = futures::channel::mpsc::unbounded();
        let max_length = prompt.tokens.len() + request.max_tokens;
        self.submit(
            vec![Sequence::new(prompt.tokens, last, max_length, place, Job::writing(request, sender))],
            adapter,
        )?;
        let mut filter = ThinkingFilter::default();
        loop {
            match replies.next().await.ok_or_else(worker::gone)?? {
                Reply::Text(piece) => on_text(filter.push(&(std::mem::take(&mut opening) + &piece))),
                Reply::Finished { truncated } => {
                    return Ok(Text { text: filter.finish(), truncated, rendered_prompt: Some(prompt.text) });
                }
                Reply::Score { .. } => {}
            }
        }
    }

    async fn weigh(&self, request: ChoiceRequest) -> Result<Choice> {
        let prompt = self.tokenizer.prompt(&request.messages)?;
        let choices: Vec<_> = request
            .choices
            .iter()
            .map(|choice| self.tokenizer.vocabulary.encode(choice))
            .collect::<Result<_>>()?;
        // A template may refuse a chat that ends early.
        let fixed = request.messages.get(..request.fixed_messages).filter(|fixed| !fixed.is_empty());
        let fixed = fixed.and_then(|fixed| self.tokenizer.prompt(fixed).ok());
        let fixed_tokens = fixed.map_or(0, |fixed| common_length(&fixed.tokens, &prompt.tokens));
        let scores = self.score_after(None, &prompt.tokens, fixed_tokens, &choices, request.place).await?;
        let probabilities = sampling::softmax(&scores);
        if probabilities.iter().any(|probability| probability.is_nan()) {
            return Err(job::broken_logits());
        }
        let mass = scores.iter().map(|score| score.exp()).sum();
        Ok(Choice { probabilities, mass, rendered_prompt: Some(prompt.text) })
    }

    /// Returns the position of the prompt's last token.
    fn check_room(&self, prompt: &[u32], answer_tokens: usize) -> Result<usize> {
        let tokens = prompt.len().saturating_add(answer_tokens);
        if tokens > self.context {
            return Err(EngineError::TooLong { tokens, limit: self.context });
        }
        prompt.len().checked_sub(1).ok_or_else(|| EngineError::Compute("the prompt is empty".into()))
    }

    fn submit(&self, mut sequences: Vec<Sequence<Job>>, adapter: Option<&Arc<Adapter>>) -> Result<()> {
        sequences.iter_mut().for_each(|sequence| sequence.adapter = adapter.cloned());
        self.queue.send(sequences).map_err(|_| worker::gone())
    }
}

impl LanguageModel for LocalModel {
    fn text<'a>(&'a self, request: TextRequest, on_text: OnText<'a>) -> BoxFuture<'a, ModelResult<Text>> {
        async { Ok(self.write(request, None, on_text).await?) }.boxed()
    }

    fn choose(&self, request: ChoiceRequest) -> BoxFuture<'_, ModelResult<Choice>> {
        async { Ok(self.weigh(request).await?) }.boxed()
    }

    fn context_tokens(&self) -> usize {
        self.context
    }

    fn count_tokens(&self, text: &str) -> usize {
        self.tokenizer.vocabulary.encode(text).map_or(text.len(), |tokens| tokens.len())
    }
}
