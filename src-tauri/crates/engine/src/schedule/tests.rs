use proptest::prelude::*;

use super::*;

/// Stands in for the decoder: its pages hold the tokens themselves, so a wrong page shows.
struct Rig {
    scheduler: Scheduler<usize>,
    pages: Vec<[u32; PAGE_TOKENS]>,
    steps: Vec<Vec<usize>>,
    /// What every sequence guesses that it will write next.
    draft: Vec<u32>,
}

impl Rig {
    fn new(pages: usize) -> Self {
        let limits =
            Limits { pages, step_tokens: 64, shared_step_tokens: 16, drafted_step_tokens: 6, sequences: 4 };
        Self {
            scheduler: Scheduler::new(limits),
            pages: vec![[u32::MAX; PAGE_TOKENS]; pages],
            steps: Vec::new(),
            draft: Vec::new(),
        }
    }

    /// Runs prompts that each go on for some tokens, and returns how many tokens were computed.
    fn run(&mut self, prompts: &[(Vec<u32>, usize)]) -> usize {
        self.steps.clear();
        for (place, (tokens, more)) in prompts.iter().enumerate() {
            self.scheduler.add(Sequence::new(
                tokens.clone(),
                tokens.len() - 1,
                tokens.len() + more,
                place as u32,
                *more,
            ));
        }
        while !self.scheduler.is_idle() {
            let batch = self.scheduler.schedule();
            assert!(!batch.tokens.is_empty(), "the scheduler is stuck");
            batch.copies.iter().for_each(|&(from, to)| self.pages[to] = self.pages[from]);
            for ((page, slot), token) in
                batch.spans.iter().flat_map(|span| span.in_cache().slots()).zip(&batch.tokens)
            {
                self.pages[page][slot] = *token;
            }
            self.steps.push(batch.spans.iter().map(|span| span.length).collect());
            let spans: Vec<_> = batch.spans.iter().flat_map(|span| vec![span; span.outputs]).collect();
            assert_eq!(self.scheduler.outputs().count(), spans.len());
            self.scheduler.advance(|sequence, position, row| {
                let span = spans[row];
                sequence.draft.clone_from(&self.draft);
                let seen = (0..=position)
                    .map(|position| span.in_cache().slot(position))
                    .map(|(page, slot)| self.pages[page][slot]);
                assert_eq!(seen.collect::<Vec<_>>(), sequence.tokens);
                if sequence.work == 0 {
                    return Next::Finished;
                }
                sequence.work -= 1;
                if sequence.work % 7 == 3 && sequence.tokens.len() > 5 {
                    sequence.tokens.truncate(sequence.tokens.len() - 4);
                    sequence.logits_from = sequence.tokens.len() - 1;
                    return Next::Restart;
                }
                sequence.tokens.push(sequence.work as u32 % 2);
                Next::Continue
            });
        }
        self.steps.iter().flatten().sum()
    }
}

fn prompt(shared: u32, own: u32, mark: u32) -> Vec<u32> {
    (0..shared).chain((0..own).map(|token| 1000 * mark + token)).collect()
}

#[test]
fn a_shared_start_is_computed_once_even_when_all_arrive_together() {
    let prompts: Vec<_> = (1..=4).map(|mark| (prompt(37, 10, mark), 0)).collect();
    assert_eq!(Rig::new(64).run(&prompts), 37 + 4 * 10);
}

#[test]
fn a_later_prompt_computes_only_what_is_new() {
    let mut rig = Rig::new(64);
    rig.run(&[(prompt(50, 9, 1), 0)]);
    assert_eq!(rig.run(&[(prompt(50, 5, 2), 0)]), 5);
    assert_eq!(rig.run(&[(prompt(50, 9, 1), 0)]), 1);
}

#[test]
fn a_long_prompt_is_read_in_chunks_beside_a_writer() {
    let mut rig = Rig::new(64);
    rig.run(&[(prompt(0, 4, 1), 2), (prompt(0, 160, 2), 0)]);
    assert_eq!(rig.steps, [vec![4, 60], vec![1, 15], vec![1, 15], vec![64], vec![6]]);
}

#[test]
fn the_prefix_unused_for_longest_makes_room() {
    let mut rig = Rig::new(4);
    for (length, mark) in [(16, 1), (32, 2), (16, 1), (32, 3)] {
        rig.run(&[(prompt(0, length, mark), 0)]);
    }
    assert_eq!(rig.run(&[(prompt(0, 16, 1), 0)]), 1);
    assert_eq!(rig.run(&[(prompt(0, 32, 2), 0)]), 32);
}

#[test]
fn the_right_tokens_of_a_draft_need_no_step_of_their_own() {
    for (draft, steps) in [
        (vec![], vec![4, 1, 1, 1]),
        (vec![1, 0], vec![4, 3]),
        (vec![1, 1], vec![4, 3, 1]),
        (vec![7], vec![4, 2, 2, 1]),
    ] {
        let mut rig = Rig { draft, ..Rig::new(8) };
        rig.run(&[(prompt(0, 4, 1), 3)]);
        assert_eq!(rig.steps.concat(), steps);
    }
}

proptest! {
    #[test]
    fn every_sequence_sees_its_own_tokens_within_any_budget(
        pages in 6..24_usize,
        draft in prop::collection::vec(0..2_u32, 0..5),
        waves in prop::collection::vec(prop::collection::vec((0..50_u32, 1..20_u32, 0..3_u32, 0..25_usize), 1..8), 1..5),
    ) {
        let mut rig = Rig { draft, ..Rig::new(pages) };
        for wave in waves {
            let prompts: Vec<_> = wave.into_iter().map(|(shared, own, mark, more)| (prompt(shared, own, mark), more)).collect();
            prop_assert!(rig.run(&prompts) >= prompts.len());
        }
    }
}
