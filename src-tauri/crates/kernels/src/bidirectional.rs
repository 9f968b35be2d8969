//! An encoder's attention, in which each token sees its whole text.

use super::{
    for_each_chunk,
    product::{View, add_product_here, turned},
    softmax, vectorised,
};

pub const MAX_TEXT_TOKENS: usize = 128;
/// The distances from `-MAX_TEXT_TOKENS` up, and room to read on to the end of a vector.
pub const DISTANCES: usize = 2 * MAX_TEXT_TOKENS + 16;

pub struct Bidirectional<'a> {
    /// Of each text, in tokens.
    pub lengths: &'a [usize],
    pub head_size: usize,
    pub scale: f32,
    /// Queries, keys and values, with a row for each token of one text after another.
    pub inputs: [&'a [f32]; 3],
    /// DeBERTa's queries and keys of relative positions, with a column for each of [`DISTANCES`].
    pub positions: Option<[&'a [f32]; 2]>,
}

impl Bidirectional<'_> {
    pub fn attend(&self) -> Vec<f32> {
        let (size, rows) = (self.head_size, self.lengths.iter().sum::<usize>());
        let mut by_head = vec![0.0; self.inputs[0].len()];
        let width = by_head.len() / rows;
        for_each_chunk(&mut by_head, rows * size, |head, out| {
            let mut first = 0;
            for &tokens in self.lengths {
                let inputs = self.inputs.map(|all| &all[first * width + head * size..]);
                self.attend_text(head, inputs, width, &mut out[first * size..][..tokens * size]);
                first += tokens;
            }
        });
        let mut output = Vec::with_capacity(by_head.len());
        for row in 0..rows {
            by_head
                .chunks_exact(rows * size)
                .for_each(|head| output.extend_from_slice(&head[row * size..][..size]));
        }
        output
    }

    /// The inputs begin at the text's first token and this head, and their rows are `width` apart.
    fn attend_text(&self, head: usize, [queries, keys, values]: [&[f32]; 3], width: usize, out: &mut [f32]) {
        let (size, tokens) = (self.head_size, out.len() / self.head_size);
        let (padded, distances) = (tokens.next_multiple_of(16), (2 * tokens - 1).next_multiple_of(16));
        let own = |all| View::new(all, [tokens, size], width);
        let by_distance = |words, table: &[f32]| {
            let mut scores = vec![0.0; tokens * distances];
            let table = &table[head * size * DISTANCES + MAX_TEXT_TOKENS + 1 - tokens..];
            add_product_here(&mut scores, own(words), View::new(table, [size, distances], DISTANCES));
            scores
        };
        let relative = self
            .positions
            .map(|[of_queries, of_keys]| (by_distance(queries, of_keys), by_distance(keys, of_queries)));
        let (mut gathered, mut scores) = (vec![0.0; padded * size], vec![0.0; tokens * padded]);
        for (row, key) in gathered.chunks_exact_mut(size).zip(keys.chunks(width).take(tokens)) {
            row.copy_from_slice(&key[..size]);
        }
        add_product_here(&mut scores, own(queries), View::whole(&turned(&gathered, size), padded));
        vectorised(
            #[inline(always)]
            || {
                for (from, scores) in
                    scores.chunks_exact_mut(padded).map(|row| &mut row[..tokens]).enumerate()
                {
                    if let Some((of_queries, of_keys)) = &relative {
                        for (to, score) in scores.iter_mut().enumerate() {
                            let distance = tokens - 1 + from - to;
                            *score +=
                                of_queries[from * distances + distance] + of_keys[to * distances + distance];
                        }
                    }
                    softmax(scores, self.scale);
                }
            },
        );
        add_product_here(out, View::new(&scores, [tokens, tokens], padded), own(values));
    }
}
