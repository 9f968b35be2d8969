//! Continuous batching: which tokens of which sequences the next step computes. It touches no tensors.

mod pages;

use std::sync::Arc;

use kith_kernels::PAGE_TOKENS;
use pages::{Lease, PageTree};

use crate::{
    adapter::Adapter,
    decoder::{Batch, Span, common_length},
};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub pages: usize,
    /// Tokens in a step that only reads prompts.
    pub step_tokens: usize,
    /// Tokens in a step while somebody is writing. Fewer keep their words flowing.
    pub shared_step_tokens: usize,
    /// A step that reads no prompt is filled up to so many tokens with drafts. They cost little more than one.
    pub drafted_step_tokens: usize,
    pub sequences: usize,
}

pub struct Sequence<W> {
    pub tokens: Vec<u32>,
    /// The first position whose logits are wanted. The cache serves only what lies before it.
    pub logits_from: usize,
    /// The most tokens that the sequence will ever have.
    pub max_length: usize,
    pub place: u32,
    /// Reads nothing from the cache, and writes only once every prompt is read, so that both can be timed.
    pub benchmark: bool,
    pub adapter: Option<Arc<Adapter>>,
    /// A guess at the tokens that will follow. As many as turn out right need no step of their own.
    pub draft: Vec<u32>,
    pub work: W,
    lease: Option<Lease>,
    scheduled: usize,
}

/// What becomes of a sequence after a step.
pub enum Next {
    Continue,
    /// Its tokens were cut back, so it must find its place in the cache again.
    Restart,
    Finished,
}

pub struct Scheduler<W> {
    limits: Limits,
    tree: PageTree,
    /// By place, then by arrival.
    sequences: Vec<Sequence<W>>,
}

impl<W> Sequence<W> {
    pub fn new(tokens: Vec<u32>, logits_from: usize, max_length: usize, place: u32, work: W) -> Self {
        Self {
            tokens,
            logits_from,
            max_length,
            place,
            benchmark: false,
            adapter: None,
            draft: Vec::new(),
            work,
            lease: None,
            scheduled: 0,
        }
    }

    fn reusable(&self) -> &[u32] {
        &self.tokens[..if self.benchmark { 0 } else { self.logits_from }]
    }

    fn scheduled_positions(&self) -> std::ops::Range<usize> {
        self.lease.as_ref().map_or(0..0, |lease| lease.computed..lease.computed + self.scheduled)
    }

    fn is_decoding(&self) -> bool {
        self.lease.as_ref().is_some_and(|lease| lease.computed + 1 == self.tokens.len())
    }
}

impl<W> Scheduler<W> {
    pub fn new(limits: Limits) -> Self {
        Self { limits, tree: PageTree::new(limits.pages), sequences: Vec::new() }
    }

    pub fn is_idle(&self) -> bool {
        self.sequences.is_empty()
    }

    /// The sequence must not be empty, and its `max_length` must fit the cache.
    pub fn add(&mut self, sequence: Sequence<W>) {
        let index = self.sequences.partition_point(|other| other.place <= sequence.place);
        self.sequences.insert(index, sequence);
    }

    pub fn remove_if(&mut self, mut gone: impl FnMut(&W) -> bool) {
        let removed = self.sequences.extract_if(.., |sequence| gone(&sequence.work));
        removed.filter_map(|sequence| sequence.lease).for_each(|lease| self.tree.release(lease));
    }

    /// The pages of tokens that were read without an adapter, if all of them are cached.
    pub fn pages_of(&self, tokens: &[u32]) -> Option<Vec<usize>> {
        let (pages, length) = self.tree.cached(Adapter::key(&None), tokens);
        (length == tokens.len()).then_some(pages)
    }

    /// Caches whole pages of tokens that were read elsewhere, if there is room. `fill` gets each new page, with its place
    /// among theirs.
    pub fn adopt(&mut self, tokens: &[u32], mut fill: impl FnMut(usize, usize)) {
        let adapter = Adapter::key(&None);
        let kept = self.tree.cached_length(adapter, tokens) / PAGE_TOKENS;
        let Some(mut lease) = self.tree.lease(adapter, &tokens[..kept * PAGE_TOKENS], tokens.len()) else {
            return;
        };
        self.tree.grow(&mut lease, tokens.len());
        lease.pages.iter().enumerate().skip(kept).for_each(|(place, page)| fill(*page, place));
        tokens[kept * PAGE_TOKENS..].iter().for_each(|token| self.tree.commit(&mut lease, *token));
        self.tree.release(lease);
    }

    /// Every writing sequence gets a token, and prompts share what is left of the step, by place.
    pub fn schedule(&mut self) -> Batch {
        let reading = self.sequences.iter().any(|sequence| !sequence.is_decoding());
        let is_held = |sequence: &Sequence<W>| sequence.benchmark && reading && sequence.is_decoding();
        let decoding =
            self.sequences.iter().filter(|sequence| sequence.is_decoding() && !is_held(sequence)).count();
        let mut budget = match decoding {
            0 => self.limits.step_tokens,
            _ => self
                .limits
                .shared_step_tokens
                .saturating_sub(decoding)
                .max(self.limits.shared_step_tokens / 4),
        };
        let mut for_drafts =
            if reading { 0 } else { self.limits.drafted_step_tokens.saturating_sub(decoding) };
        let (mut batch, mut has_room) = (Batch::default(), true);
        for index in 0..self.sequences.len() {
            if is_held(&self.sequences[index]) {
                continue;
            }
            let was_decoding = self.sequences[index].is_decoding();
            if self.sequences[index].lease.is_none() && budget > 0 && has_room && !self.should_wait(index) {
                has_room = self.admit(index);
            }
            let sequence = &mut self.sequences[index];
            let Some(lease) = &mut sequence.lease else { continue };
            let (start, mut length) = (lease.computed, 1);
            if !was_decoding {
                length = budget.min(sequence.tokens.len() - start);
                budget -= length;
            }
            let room = sequence.max_length - sequence.tokens.len();
            sequence.draft.truncate(if was_decoding { for_drafts.min(room) } else { 0 });
            for_drafts -= sequence.draft.len();
            batch.tokens.extend(sequence.tokens[start..start + length].iter().chain(&sequence.draft));
            length += sequence.draft.len();
            sequence.scheduled = length;
            if length > 0 {
                self.tree.grow(lease, start + length);
                let outputs = (start + length).saturating_sub(sequence.logits_from.max(start));
                batch.spans.push(Span {
                    start,
                    length,
                    outputs,
                    pages: lease.pages.clone(),
                    adapter: sequence.adapter.clone(),
                });
            }
        }
        batch.copies = self.tree.take_copies();
        batch
    }

    /// Each row of the scheduled step's logits, in order: its sequence's work, and its position.
    pub fn outputs(&self) -> impl Iterator<Item = (&W, usize)> {
        self.sequences.iter().flat_map(|sequence| {
            let positions =
                sequence.scheduled_positions().filter(|position| *position >= sequence.logits_from);
            positions.map(|position| (&sequence.work, position))
        })
    }

    /// Records the step, and calls `visit` with each of those positions and its row. It skips what follows a wrong draft.
    pub fn advance(&mut self, mut visit: impl FnMut(&mut Sequence<W>, usize, usize) -> Next) {
        let mut rows = 0..;
        self.sequences.retain_mut(|sequence| {
            let (positions, logits_from, mut next) =
                (sequence.scheduled_positions(), sequence.logits_from, Next::Continue);
            let (known, draft, mut is_right) =
                (sequence.tokens.len(), std::mem::take(&mut sequence.draft), true);
            for position in positions {
                let row = if position >= logits_from { rows.next() } else { None };
                is_right &= matches!(next, Next::Continue)
                    && (position < known || sequence.tokens.get(position) == draft.get(position - known));
                let Some(lease) = sequence.lease.as_mut().filter(|_| is_right) else { continue };
                self.tree.commit(lease, sequence.tokens[position]);
                next = row.map_or(Next::Continue, |row| visit(sequence, position, row));
            }
            sequence.scheduled = 0;
            if let Some(lease) = sequence.lease.take_if(|_| !matches!(next, Next::Continue)) {
                self.tree.release(lease);
            }
            !matches!(next, Next::Finished)
        });
    }

    /// Whether another sequence is about to compute a start that this one would then find cached.
    fn should_wait(&self, index: usize) -> bool {
        let (wanted, adapter) =
            (self.sequences[index].reusable(), Adapter::key(&self.sequences[index].adapter));
        let running = self
            .sequences
            .iter()
            .filter(|other| other.lease.is_some() && Adapter::key(&other.adapter) == adapter);
        let shared = running.map(|other| common_length(wanted, &other.tokens)).max().unwrap_or(0);
        shared > self.tree.cached_length(adapter, wanted)
    }

    fn admit(&mut self, index: usize) -> bool {
        if self.sequences.iter().filter(|sequence| sequence.lease.is_some()).count() >= self.limits.sequences
        {
            return false;
        }
        let sequence = &mut self.sequences[index];
        sequence.lease =
            self.tree.lease(Adapter::key(&sequence.adapter), sequence.reusable(), sequence.max_length);
        sequence.lease.is_some()
    }
}

#[cfg(test)]
mod tests;
