//! The paged cache in Candle's operations. A step makes the same number of calls, however many sequences it has.

use std::collections::BTreeMap;

use candle_core::{DType, Device, Result, Tensor};
use kith_kernels::{Heads, PAGE_TOKENS};

use super::{Batch, Span};

/// The cache grows by this many pages at a time.
const GROWTH_PAGES: usize = 256;
/// A prompt's queries are attended in tiles of this many, so that prompts of any length share one product.
const TILE_QUERIES: usize = 32;
/// A group is split where its keys and its scores together would have more elements than this.
const MAX_GROUP_ELEMENTS: usize = 1 << 26;

pub struct TensorCache {
    device: Device,
    heads: Heads,
    max_pages: usize,
    /// For each layer, the keys and the values, each as `f16` by `[head][slot][dimension]`.
    layers: Vec<[Tensor; 2]>,
    /// The slot of each of the batch's tokens, once for each number that is stored there.
    slots: Tensor,
    groups: Vec<Group>,
    /// For each token of the batch, its row among the groups' results.
    order: Tensor,
}

/// Consecutive queries of one sequence.
struct Tile<'a> {
    span: &'a Span,
    first_row: usize,
    first_position: usize,
    queries: usize,
}

/// Tiles that are attended in one product. Each is padded with its last query, and with its last slot.
struct Group {
    tiles: usize,
    queries: usize,
    rows: Tensor,
    context: Tensor,
    mask: Tensor,
}

impl TensorCache {
    pub fn new(heads: Heads, layers: usize, device: &Device, max_pages: usize) -> Result<Self> {
        let first_page = || Tensor::zeros((heads.key_value, PAGE_TOKENS, heads.size), DType::F16, device);
        let unset = Tensor::zeros(1, DType::U32, device)?;
        Ok(Self {
            device: device.clone(),
            heads,
            max_pages,
            layers: (0..layers).map(|_| Ok([first_page()?, first_page()?])).collect::<Result<_>>()?,
            slots: unset.clone(),
            groups: Vec::new(),
            order: unset,
        })
    }

    pub fn begin(&mut self, batch: &Batch) -> Result<()> {
        self.grow_to(batch.page_count())?;
        self.copy_pages(&batch.copies)?;
        self.slots =
            self.places(batch.spans.iter().flat_map(|span| span.in_cache().slots()).map(slot).collect())?;

        let (mut by_width, mut first_row) = (BTreeMap::<usize, Vec<_>>::new(), 0);
        for span in &batch.spans {
            let width = if span.length == 1 { 1 } else { TILE_QUERIES };
            by_width.entry(width).or_default().extend((0..span.length).step_by(width).map(|done| Tile {
                span,
                first_row: first_row + done,
                first_position: span.start + done,
                queries: width.min(span.length - done),
            }));
            first_row += span.length;
        }
        let (mut order, mut place) = (vec![0_u32; batch.tokens.len()], 0);
        self.groups.clear();
        for (width, tiles) in by_width {
            let elements =
                longest(&tiles) * (self.heads.key_value * self.heads.size + self.heads.query * width);
            for tiles in tiles.chunks((MAX_GROUP_ELEMENTS / elements).max(1)) {
                for tile in tiles {
                    order[tile.first_row..][..tile.queries]
                        .iter_mut()
                        .zip(place..)
                        .for_each(|(row, place)| *row = place);
                    place += width as u32;
                }
                self.groups.push(self.group(width, tiles)?);
            }
        }
        self.order = Tensor::new(order, &self.device)?;
        Ok(())
    }

    /// Stores the batch's keys and values, then attends to all that each sequence has in the cache.
    pub fn attend(&self, layer: usize, query: &Tensor, key: &Tensor, value: &Tensor) -> Result<Tensor> {
        let Heads { key_value, size, .. } = self.heads;
        for (stored, new) in self.layers[layer].iter().zip([key, value]) {
            let new = new.reshape(((), key_value, size))?.transpose(0, 1)?.to_dtype(DType::F16)?;
            stored.scatter_set(&self.slots, &new.contiguous()?, 1)?;
        }
        // Scaled first, the scores stay within the range of `f16`.
        let query = (query / (size as f64).sqrt())?.to_dtype(DType::F16)?;
        let mixed = self.groups.iter().map(|group| self.attend_group(layer, group, &query));
        Tensor::cat(&mixed.collect::<Result<Vec<_>>>()?, 0)?
            .index_select(&self.order, 0)?
            .to_dtype(DType::F32)
    }

    fn attend_group(&self, layer: usize, group: &Group, query: &Tensor) -> Result<Tensor> {
        let (Heads { query: heads, key_value, size }, &Group { tiles, queries, .. }) = (self.heads, group);
        let (shared, products) = (heads / key_value, key_value * tiles);
        let stored = |part: usize| {
            self.layers[layer][part].index_select(&group.context, 1)?.reshape((products, (), size))
        };
        let query =
            query.index_select(&group.rows, 0)?.reshape((tiles * queries, key_value, ()))?.transpose(0, 1)?;
        let scores = query
            .contiguous()?
            .reshape((products, (), size))?
            .matmul(&stored(0)?.t()?)?
            .to_dtype(DType::F32)?;
        let scores = scores.reshape((key_value, tiles * queries, shared, ()))?.broadcast_add(&group.mask)?;
        let weights = candle_nn::ops::softmax_last_dim(&scores)?.to_dtype(DType::F16)?;
        let mixed = weights.reshape((products, queries * shared, ()))?.matmul(&stored(1)?)?;
        mixed
            .reshape((key_value, tiles * queries, ()))?
            .transpose(0, 1)?
            .contiguous()?
            .reshape(((), heads * size))
    }

    fn group(&self, queries: usize, tiles: &[Tile]) -> Result<Group> {
        let (longest, mut rows, mut context, mut positions) =
            (longest(tiles), Vec::new(), Vec::new(), Vec::new());
        for tile in tiles {
            let (padded, last) = ((0..queries).map(|index| index.min(tile.queries - 1)), tile.end() - 1);
            rows.extend(padded.clone().map(|index| (tile.first_row + index) as u32));
            positions.extend(padded.map(|index| (tile.first_position + index) as f32));
            context.extend((0..longest).map(|position| slot(tile.span.in_cache().slot(position.min(last)))));
        }
        let own = Tensor::from_vec(positions, (tiles.len() * queries, 1, 1), &self.device)?;
        let ahead = Tensor::arange(0.0, longest as f32, &self.device)?.broadcast_sub(&own)?;
        Ok(Group {
            tiles: tiles.len(),
            queries,
            rows: Tensor::new(rows, &self.device)?,
            context: Tensor::new(context, &self.device)?,
            mask: (ahead.relu()? * -1e30)?,
        })
    }

    fn grow_to(&mut self, needed: usize) -> Result<()> {
        let pages = needed.next_multiple_of(GROWTH_PAGES).min(self.max_pages).max(needed);
        for stored in self.layers.as_flattened_mut() {
            if stored.dim(1)? < needed * PAGE_TOKENS {
                *stored = stored.pad_with_zeros(1, 0, pages * PAGE_TOKENS - stored.dim(1)?)?;
                // Only now does Metal free the smaller one.
                self.device.synchronize()?;
            }
        }
        Ok(())
    }

    /// All at once, so a copy of a copy is traced to its original.
    fn copy_pages(&self, copies: &[(usize, usize)]) -> Result<()> {
        let mut originals = BTreeMap::new();
        for &(from, to) in copies {
            originals.insert(to, originals.get(&from).copied().unwrap_or(from));
        }
        if originals.is_empty() {
            return Ok(());
        }
        let slots = |page: &usize| slot((*page, 0))..slot((*page, PAGE_TOKENS));
        let from = Tensor::from_iter(originals.values().flat_map(slots), &self.device)?;
        let to = self.places(originals.keys().flat_map(slots).collect())?;
        self.layers
            .as_flattened()
            .iter()
            .try_for_each(|stored| stored.scatter_set(&to, &stored.index_select(&from, 1)?, 1))
    }

    /// Slots in the shape that a scatter takes.
    fn places(&self, slots: Vec<u32>) -> Result<Tensor> {
        let count = slots.len();
        Tensor::from_vec(slots, (1, count, 1), &self.device)?
            .expand((self.heads.key_value, count, self.heads.size))?
            .contiguous()
    }
}

impl Tile<'_> {
    fn end(&self) -> usize {
        self.first_position + self.queries
    }
}

fn longest(tiles: &[Tile]) -> usize {
    tiles.iter().map(Tile::end).max().unwrap_or(1)
}

fn slot((page, place): (usize, usize)) -> u32 {
    (page * PAGE_TOKENS + place) as u32
}

#[cfg(test)]
mod tests {
    use kith_core::base::seed::Seed;
    use kith_kernels::{Isa, PagedCache};

    use super::*;

    const HEADS: Heads = Heads { query: 4, key_value: 2, size: 16 };

    #[test]
    fn many_sequences_take_two_products_and_match_the_kernels() {
        let (mut ours, mut theirs) =
            (PagedCache::new(HEADS, 1), TensorCache::new(HEADS, 1, &Device::Cpu, 64).unwrap());
        let span = |positions, pages: &[usize]| Span { pages: pages.into(), ..Span::alone(positions) };
        let prompts =
            vec![span(0..70, &[0, 1, 2, 3, 4]), span(0..5, &[5]), span(0..1, &[6]), span(0..33, &[7, 8, 9])];
        let answers =
            vec![span(70..71, &[0, 1, 2, 3, 4]), span(3..6, &[10]), span(4..5, &[11]), span(1..2, &[5])];
        for (spans, copies) in [(prompts, vec![]), (answers, vec![(5, 10), (10, 11), (6, 5)])] {
            let batch = Batch { tokens: vec![0; spans.iter().map(|span| span.length).sum()], spans, copies };
            let [query, key, value] = [(1, 64), (2, 32), (3, 32)].map(|(seed, width)| {
                let number = |index| Seed::new(seed).at(index as u64).unit() as f32 * 2.0 - 1.0;
                Vec::from_iter((0..batch.tokens.len() * width).map(number))
            });
            ours.grow_to(batch.page_count());
            batch.copies.iter().for_each(|&(from, to)| ours.copy_page(from, to));
            ours.write(0, &batch.cache_spans(), &key, &value);
            let expected = ours.attend(0, &batch.cache_spans(), &query, Isa::best());

            theirs.begin(&batch).unwrap();
            let [query, key, value] = [query, key, value]
                .map(|all| Tensor::from_vec(all, (batch.tokens.len(), ()), &Device::Cpu).unwrap());
            let found: Vec<f32> =
                theirs.attend(0, &query, &key, &value).unwrap().flatten_all().unwrap().to_vec1().unwrap();
            assert_eq!((theirs.groups.len(), found.len()), (2, expected.len()));
            assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 3e-3));
        }
    }
}
