//! Causal attention that reads the paged key-value cache in place.

mod plain;
mod tiled;

use half::{f16, slice::HalfFloatSliceExt};

use super::{
    Isa, PAGE_TOKENS,
    pointwise::exponentiate,
    pool::{Shared, for_each_range},
    vectorised,
};
use crate::CacheSpan;

/// How many queries share one pass over the keys and values.
const TILE: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Heads {
    pub query: usize,
    pub key_value: usize,
    /// A multiple of 16.
    pub size: usize,
}

/// A page holds, for each layer and head, keys by `[dimension][token]` and then values by
/// `[token][dimension]`. Pages are allocated when first used.
pub struct PagedCache {
    heads: Heads,
    layers: usize,
    pages: Vec<Vec<Line>>,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Line([f16; 32]);

/// A query: the token's row in the batch, its head, and how many positions it sees.
#[derive(Clone, Copy)]
struct Query {
    row: usize,
    head: usize,
    visible: usize,
}

impl PagedCache {
    pub fn new(heads: Heads, layers: usize) -> Self {
        Self { heads, layers, pages: Vec::new() }
    }

    pub fn grow_to(&mut self, page_count: usize) {
        let lines = self.offset(self.layers, 0) / 32;
        self.pages.resize_with(page_count.max(self.pages.len()), || vec![Line([f16::ZERO; 32]); lines]);
    }

    pub fn copy_page(&mut self, from: usize, to: usize) {
        if let Ok([from, to]) = self.pages.get_disjoint_mut([from, to]) {
            to.copy_from_slice(from);
        }
    }

    pub fn page_bytes(&mut self, page: usize) -> &mut [u8] {
        self.grow_to(page + 1);
        bytemuck::cast_slice_mut(&mut self.pages[page])
    }

    /// Stores the batch's keys and values, which have a row for each token.
    pub fn write(&mut self, layer: usize, spans: &[CacheSpan], keys: &[f32], values: &[f32]) {
        let (size, width) = (self.heads.size, self.heads.size * self.heads.key_value);
        let (start, mut halves) = (self.offset(layer, 0), vec![f16::ZERO; 2 * width]);
        let rows = keys.chunks_exact(width).zip(values.chunks_exact(width));
        for ((page, slot), (keys, values)) in spans.iter().flat_map(|span| span.slots()).zip(rows) {
            halves[..width].convert_from_f32_slice(keys);
            halves[width..].convert_from_f32_slice(values);
            // Masked positions are read with a weight of zero, so nothing in a page may be infinite.
            for half in &mut halves {
                *half = f16::from_bits(
                    half.to_bits() & 0x8000 | (half.to_bits() & 0x7fff).min(f16::MAX.to_bits()),
                );
            }
            let page: &mut [f16] = bytemuck::cast_slice_mut(&mut self.pages[page]);
            let rows = halves[..width].chunks_exact(size).zip(halves[width..].chunks_exact(size));
            for (stored, (key, value)) in page[start..].chunks_exact_mut(2 * PAGE_TOKENS * size).zip(rows) {
                let (keys, values) = stored.split_at_mut(PAGE_TOKENS * size);
                for (dimension, key) in keys.as_chunks_mut::<PAGE_TOKENS>().0.iter_mut().zip(key) {
                    dimension[slot] = *key;
                }
                values[slot * size..][..size].copy_from_slice(value);
            }
        }
    }

    /// Attends each row of `queries` to its span's positions up to its own.
    pub fn attend(&self, layer: usize, spans: &[CacheSpan], queries: &[f32], isa: Isa) -> Vec<f32> {
        let (Heads { query, key_value, size }, mut first_row) = (self.heads, 0);
        let group = query / key_value;
        let mut tiles = Vec::new();
        for span in spans {
            tiles.extend((0..span.length * group).step_by(TILE).map(|first| (span, first_row, first)));
            first_row += span.length;
        }
        let mut output = vec![0.0; queries.len()];
        let shared = Shared::new(&mut output);
        // A head's tiles are neighbours, so that sequences with a common prefix find it in the CPU's cache.
        for_each_range(key_value * tiles.len(), |tasks| {
            let mut scratch = Scratch::default();
            for task in tasks {
                let (head, (span, first_row, first)) = (task / tiles.len(), tiles[task % tiles.len()]);
                let tile = (first..(span.length * group).min(first + TILE)).map(|index| Query {
                    row: first_row + index / group,
                    head: head * group + index % group,
                    visible: span.start + index / group + 1,
                });
                scratch.tile.clear();
                scratch.tile.extend(tile);
                let at = |one: &Query| (one.row * query + one.head) * size;
                scratch.queries.clear();
                scratch.tile.iter().for_each(|one| scratch.queries.extend(&queries[at(one)..][..size]));
                self.attend_tile(self.offset(layer, head), span.pages, &mut scratch, isa);
                for (one, mixed) in scratch.tile.iter().zip(scratch.mixed.chunks_exact(size)) {
                    // SAFETY: each query belongs to one tile.
                    unsafe { shared.slice(at(one)..at(one) + size) }.copy_from_slice(mixed);
                }
            }
        });
        output
    }

    fn attend_tile(&self, offset: usize, pages: &[usize], scratch: &mut Scratch, isa: Isa) {
        let (Scratch { tile, queries, weights, mixed }, size) = (scratch, self.heads.size);
        let page_count = tile.iter().map(|one| one.visible.div_ceil(PAGE_TOKENS)).max().unwrap_or(0);
        let stored = |half: usize| -> Vec<&[f16]> {
            let part = |page: &usize| {
                &bytemuck::cast_slice(&self.pages[*page])[offset + half * PAGE_TOKENS * size..]
            };
            pages[..page_count].iter().map(|page| &part(page)[..PAGE_TOKENS * size]).collect()
        };
        weights.resize(tile.len() * page_count * PAGE_TOKENS, 0.0);
        match isa.vectors {
            // SAFETY: `isa` comes from detection.
            true => unsafe { tiled::score(&stored(0), queries, size, weights) },
            false => plain::score(&stored(0), queries, size, weights),
        }
        let mut totals = [0.0; TILE];
        vectorised(
            #[inline(always)]
            || {
                for ((one, weights), total) in
                    tile.iter().zip(weights.chunks_exact_mut(page_count * PAGE_TOKENS)).zip(&mut totals)
                {
                    let (seen, masked) = weights.split_at_mut(one.visible);
                    *total = exponentiate(seen, (size as f32).sqrt().recip());
                    masked.fill(0.0);
                }
            },
        );
        mixed.clear();
        mixed.resize(tile.len() * size, 0.0);
        match isa.vectors {
            // SAFETY: `isa` comes from detection.
            true => unsafe { tiled::mix(&stored(1), weights, size, mixed) },
            false => plain::mix(&stored(1), weights, size, mixed),
        }
        for (mixed, total) in mixed.chunks_exact_mut(size).zip(totals) {
            mixed.iter_mut().for_each(|value| *value /= total);
        }
    }

    fn offset(&self, layer: usize, head: usize) -> usize {
        (layer * self.heads.key_value + head) * 2 * PAGE_TOKENS * self.heads.size
    }
}

#[derive(Default)]
struct Scratch {
    tile: Vec<Query>,
    queries: Vec<f32>,
    weights: Vec<f32>,
    mixed: Vec<f32>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_values;

    #[test]
    fn the_kernel_its_twin_and_single_tokens_give_the_same_bits() {
        let (heads, tokens) = (Heads { query: 6, key_value: 2, size: 32 }, 39);
        let span = |start, length| [CacheSpan { start, length, pages: &[2, 0, 1] }];
        let mut cache = PagedCache::new(heads, 2);
        cache.grow_to(3);
        let values = test_values(tokens * 64, 2);
        cache.write(1, &span(0, tokens), &test_values(tokens * 64, 1), &values);
        let queries = test_values(tokens * 192, 3);
        let together = cache.attend(1, &span(0, tokens), &queries, Isa::best());
        assert_eq!(together, cache.attend(1, &span(0, tokens), &queries, Isa::PLAIN));
        for (token, (query, expected)) in queries.chunks(192).zip(together.chunks(192)).enumerate() {
            assert_eq!(cache.attend(1, &span(token, 1), query, Isa::best()), expected);
        }
        // The first token sees only itself.
        assert_eq!(
            together[..32],
            values[..32].iter().map(|x| f16::from_f32(*x).to_f32()).collect::<Vec<_>>()
        );
    }
}
