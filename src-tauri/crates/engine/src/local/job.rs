//! What is done with a sequence's logits: write on, or score given tokens.

use futures::channel::mpsc::UnboundedSender;
use kith_core::{
    base::seed::Seed,
    llm::{Sampling, TextRequest},
};

use super::{draft::draft, logits::Logits};
use crate::{
    EngineError, Result,
    sampling::Candidates,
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
    /// So many of the first tokens may be kept on disk. They fill whole pages.
    pub fixed_tokens: usize,
    /// The tokens to score. A job has these or a writer.
    targets: Vec<Target>,
    writer: Option<Writer>,
}

pub struct Target {
    choice: usize,
    /// The position whose logits predict the token.
    position: usize,
    pub token: u32,
}

struct Writer {
    answer: Answer,
    sampling: Sampling,
    seed: Seed,
    draws: u64,
    max_tokens: usize,
    enough_tokens: usize,
    /// A benchmark writes exactly `max_tokens`, one a step, and reports every one.
    may_end: bool,
}

/// The vocabulary as a writer sees it.
pub struct Lexicon<'a> {
    pub tokenizer: &'a ChatTokenizer,
    pub unwritable: &'a [u32],
}

impl Job {
    pub fn scoring(replies: Replies) -> Self {
        Self { replies, fixed_tokens: 0, targets: Vec::new(), writer: None }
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
        Self { replies, fixed_tokens: 0, targets: Vec::new(), writer: Some(writer) }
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

    /// The tokens that are scored with the logits of this position.
    pub fn targets_at(&self, position: usize) -> impl Iterator<Item = &Target> {
        self.targets.iter().filter(move |target| target.position == position)
    }

    pub fn is_abandoned(&self) -> bool {
        self.replies.is_closed()
    }

    pub fn reply(&self, reply: Result<Reply>) {
        // A caller that has gone needs no answer, and its job is dropped before the next step.
        let _ = self.replies.unbounded_send(reply);
    }
}

/// Hands a sequence the logits of one position, which are in that `row`.
pub fn advance(
    sequence: &mut Sequence<Job>,
    position: usize,
    logits: &mut Logits,
    row: usize,
    lexicon: &Lexicon,
) -> Next {
    let Sequence { tokens, logits_from, draft: guess, work: job, .. } = sequence;
    let Some(writer) = &mut job.writer else {
        for &Target { choice, token, .. } in job.targets_at(position) {
            job.reply(Ok(Reply::Score { choice, log_probability: logits.log_probability((row, token)) }));
        }
        if position + 1 < tokens.len() {
            return Next::Continue;
        }
        job.reply(Ok(Reply::Finished { truncated: false }));
        return Next::Finished;
    };

    let prompt_length = tokens.len() - writer.answer.tokens().len();
    let Some(token) = writer.draw(logits.candidates(row), lexicon) else {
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
            *guess = if writer.may_end { draft(tokens).to_vec() } else { Vec::new() };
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
    fn draw(&mut self, mut candidates: Candidates, lexicon: &Lexicon) -> Option<u32> {
        candidates.penalise(self.answer.tokens(), self.sampling.repetition_penalty as f32);
        candidates.forbid(lexicon.unwritable.iter().chain(self.answer.forbidden()).copied());
        self.draws += 1;
        candidates.sample(&self.sampling, self.seed.at(self.draws).unit())
    }
}

pub fn broken_logits() -> EngineError {
    EngineError::Compute("its output is not a number, so its weights are probably damaged".into())
}
