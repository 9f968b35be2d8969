//! The prefix cache's books: which pages hold which tokens. It touches no tensors.
//!
//! Pages form a tree in which a path spells a token sequence. A sequence shares the full pages of the
//! longest path that it begins with, and copies the page in which it parts from it, so reuse is exact to
//! the token. An adapter changes every key and value, so each has paths of its own.

use kith_kernels::PAGE_TOKENS;

use crate::decoder::common_length;

pub struct PageTree {
    capacity: usize,
    pages: Vec<Page>,
    roots: Vec<usize>,
    /// Pages that leases may still take.
    promised: usize,
    clock: u64,
    copies: Vec<(usize, usize)>,
}

#[derive(Default)]
struct Page {
    /// The key of the adapter that it was computed with.
    adapter: u64,
    parent: Option<usize>,
    children: Vec<usize>,
    /// The tokens whose keys and values the page holds.
    tokens: Vec<u32>,
    users: usize,
    last_used: u64,
}

/// A sequence's hold on its pages, with room promised for all that it may grow to.
pub struct Lease {
    pub pages: Vec<usize>,
    /// How many of the sequence's tokens are in those pages.
    pub computed: usize,
    adapter: u64,
    promised: usize,
}

impl PageTree {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, pages: Vec::new(), roots: Vec::new(), promised: 0, clock: 0, copies: Vec::new() }
    }

    pub fn cached_length(&self, adapter: u64, tokens: &[u32]) -> usize {
        self.longest_match(adapter, tokens).map_or(0, |(_, length)| length)
    }

    /// The pages that hold the longest start of `tokens`, and how long that is.
    pub fn cached(&self, adapter: u64, tokens: &[u32]) -> (Vec<usize>, usize) {
        let found = self.longest_match(adapter, tokens);
        let mut pages: Vec<_> =
            std::iter::successors(found.map(|(page, _)| page), |page| self.pages[*page].parent).collect();
        pages.reverse();
        (pages, found.map_or(0, |(_, length)| length))
    }

    /// Takes what is cached of `prefix`, or nothing if `max_length` tokens cannot be promised room.
    pub fn lease(&mut self, adapter: u64, prefix: &[u32], max_length: usize) -> Option<Lease> {
        let (mut pages, computed) = self.cached(adapter, prefix);
        let partial = computed % PAGE_TOKENS;
        let source = pages.pop_if(|page| {
            partial > 0 && (self.pages[*page].users > 0 || self.pages[*page].tokens.len() > partial)
        });

        let promised = max_length.div_ceil(PAGE_TOKENS) - pages.len();
        let newly_held = pages.iter().filter(|page| self.pages[**page].users == 0).count();
        let held = self.pages.iter().filter(|page| page.users > 0).count();
        if held + self.promised + newly_held + promised > self.capacity {
            return None;
        }
        pages.iter().for_each(|page| self.pages[*page].users += 1);
        self.promised += promised;
        let mut lease = Lease { pages, computed, adapter, promised };
        if let Some(source) = source {
            let copy = self.add_page(&mut lease);
            self.pages[copy].tokens.extend(&prefix[computed - partial..computed]);
            self.copies.push((source, copy));
        }
        Some(lease)
    }

    /// Gives the lease pages for `length` tokens.
    pub fn grow(&mut self, lease: &mut Lease, length: usize) {
        while lease.pages.len() * PAGE_TOKENS < length {
            self.add_page(lease);
        }
    }

    /// Records that the lease's next token has been computed.
    pub fn commit(&mut self, lease: &mut Lease, token: u32) {
        self.pages[lease.pages[lease.computed / PAGE_TOKENS]].tokens.push(token);
        lease.computed += 1;
    }

    /// The pages stay cached until their room is needed.
    pub fn release(&mut self, lease: Lease) {
        self.clock += 1;
        self.promised -= lease.promised;
        for page in lease.pages {
            self.pages[page].users -= 1;
            self.pages[page].last_used = self.clock;
        }
    }

    /// The copies that must be made before the next step.
    pub fn take_copies(&mut self) -> Vec<(usize, usize)> {
        std::mem::take(&mut self.copies)
    }

    /// The last page of the path that agrees longest with `tokens`, and for how many tokens it does.
    fn longest_match(&self, adapter: u64, tokens: &[u32]) -> Option<(usize, usize)> {
        let mut best = None;
        let roots = self.roots.iter().filter(|page| self.pages[**page].adapter == adapter);
        let mut open: Vec<_> = roots.map(|page| (*page, 0)).collect();
        while let Some((page, start)) = open.pop() {
            let length = start + common_length(&self.pages[page].tokens, &tokens[start..]);
            if length > best.map_or(0, |(_, best)| best).max(start) {
                best = Some((page, length));
            }
            if length == start + PAGE_TOKENS {
                open.extend(self.pages[page].children.iter().map(|child| (*child, length)));
            }
        }
        best
    }

    fn add_page(&mut self, lease: &mut Lease) -> usize {
        let page = self.evict().unwrap_or_else(|| {
            self.pages.push(Page::default());
            self.pages.len() - 1
        });
        let parent = lease.pages.last().copied();
        self.pages[page] = Page { adapter: lease.adapter, parent, users: 1, ..Page::default() };
        self.children_of(parent).push(page);
        lease.pages.push(page);
        lease.promised -= 1;
        self.promised -= 1;
        page
    }

    /// Once the budget is spent, frees the leaf that was used longest ago. Promises see to it that
    /// there is one.
    fn evict(&mut self) -> Option<usize> {
        if self.pages.len() < self.capacity {
            return None;
        }
        let unused =
            self.pages.iter().enumerate().filter(|(_, page)| page.users == 0 && page.children.is_empty());
        let (index, page) = unused.min_by_key(|(_, page)| page.last_used)?;
        self.children_of(page.parent).retain(|child| *child != index);
        Some(index)
    }

    fn children_of(&mut self, parent: Option<usize>) -> &mut Vec<usize> {
        match parent {
            Some(parent) => &mut self.pages[parent].children,
            None => &mut self.roots,
        }
    }
}
