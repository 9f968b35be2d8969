//! What is done with a sequence's logits: write on, or score given tokens.

use std::ops::Range;

use futures::channel::mpsc::UnboundedSender;
use kith_core::{
    base::seed::Seed,
    llm::{Sampling, TextRequest},
};

use crate::{
    EngineError, Result, sampling,
    schedule::{Next, Sequence},
    text::{
        ChatTokenizer,
        answer::{Answer, Outcome},
    },
};

pub type Replies = UnboundedSender<Result<Reply>>;

pub enum Reply {
    Text(String),
    Score { choice: usize, log_probability: f64 },
    Finished { truncated: bool },
}

pub struct Job {
    replies: Replies,
    /// The tokens to score. A job has these or a writer.
    targets: Vec<Target>,
    writer: Option<Writer>,
}

struct Target {
    choice: usize,
    /// The position whose logits predict the token.
    position: usize,
    token: u32,
}

struct Writer {
    answer: Answer,
    sampling: Sampling,
    seed: Seed,
    draws: u64,
    max_tokens: usize,
    enough_tokens: usize,
    /// A benchmark writes exactly `max_tokens`, and reports every one.
    may_end: bool,
}

/// The vocabulary as a writer sees it.
pub struct Lexicon<'a> {
    pub tokenizer: &'a ChatTokenizer,
    pub unwritable: &'a [u32],
}

impl Job {
    pub fn scoring(replies: Replies) -> Self {
        Self { replies, targets: Vec::new(), writer: None }
    }

    pub fn writing(request: TextRequest, replies: Replies) -> Self {
        let TextRequest { stop, banned, sampling, seed, max_tokens, enough_tokens, .. } = request;
        let writer = Writer {
            answer: Answer::new(stop, banned),
            sampling,
            seed: Seed::new(seed),
            draws: 0,
            max_tokens,
            enough_tokens: enough_tokens.unwrap_or(usize::MAX),
            may_end: true,
        };
        Self { replies, targets: Vec::new(), writer: Some(writer) }
    }

    pub fn without_ending(mut self) -> Self {
        self.writer.iter_mut().for_each(|writer| writer.may_end = false);
        self
    }

    /// Asks for the score of `tokens`, of which the first is predicted at `position`.
    pub fn want(&mut self, choice: usize, position: usize, tokens: &[u32]) {
        self.targets.extend((position..).zip(tokens).map(|(position, &token)| Target {
            choice,
            position,
            token,
        }));
    }

    pub fn is_abandoned(&self) -> bool {
        self.replies.is_closed()
    }

    pub fn reply(&self, reply: Result<Reply>) {
        // A caller that has gone needs no answer, and its job is dropped before the next step.
        let _ = self.replies.unbounded_send(reply);
    }
}

/// Hands a sequence its logits, one row for each of `positions`.
pub fn advance(
    sequence: &mut Sequence<Job>,
    positions: Range<usize>,
    logits: &mut [f32],
    lexicon: &Lexicon,
) -> Next {
    let Sequence { tokens, logits_from, work: job, .. } = sequence;
    let Some(writer) = &mut job.writer else {
        let width = logits.len() / positions.len();
        for target in job.targets.iter().filter(|target| positions.contains(&target.position)) {
            let row = &logits[(target.position - positions.start) * width..][..width];
            job.reply(Ok(Reply::Score {
                choice: target.choice,
                log_probability: sampling::log_probability(row, target.token),
            }));
        }
        if positions.end < tokens.len() {
            return Next::Continue;
        }
        job.reply(Ok(Reply::Finished { truncated: false }));
        return Next::Finished;
    };

    let prompt_length = tokens.len() - writer.answer.tokens().len();
    let Some(token) = writer.draw(logits, lexicon) else {
        job.reply(Err(broken_logits()));
        return Next::Finished;
    };
    let bytes = lexicon.tokenizer.vocabulary.bytes(token);
    let is_enough =
        writer.answer.tokens().len() + 1 >= writer.enough_tokens && writer.answer.ends_sentence_with(bytes);
    let ends_turn = is_enough || (writer.may_end && lexicon.tokenizer.ends_turn(token));
    let is_full = writer.answer.tokens().len() + 1 >= writer.max_tokens;
    match writer.answer.push(token, bytes, ends_turn || is_full) {
        Outcome::Continue(text) => {
            tokens.push(token);
            job.reply(Ok(Reply::Text(text)));
            Next::Continue
        }
        Outcome::Rewound => {
            tokens.truncate(prompt_length + writer.answer.tokens().len());
            *logits_from = tokens.len() - 1;
            Next::Restart
        }
        Outcome::Finished(text) => {
            job.reply(Ok(Reply::Text(text)));
            job.reply(Ok(Reply::Finished { truncated: is_full && !ends_turn }));
            Next::Finished
        }
    }
}

impl Writer {
    fn draw(&mut self, logits: &mut [f32], lexicon: &Lexicon) -> Option<u32> {
        sampling::penalise(logits, self.answer.tokens(), self.sampling.repetition_penalty as f32);
        for token in lexicon.unwritable.iter().chain(self.answer.forbidden()) {
            logits[*token as usize] = f32::NEG_INFINITY;
        }
        self.draws += 1;
        sampling::sample(logits, &self.sampling, self.seed.at(self.draws).unit())
    }
}

pub fn broken_logits() -> EngineError {
    EngineError::Compute("its output is not a number, so its weights are probably damaged".into())
}
