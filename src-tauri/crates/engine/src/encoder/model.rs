//! An encoder's forward pass.

use candle_core::Tensor;

use super::backend::{Attention, Backend};
use crate::{Result, weights::Checkpoint};

pub trait Encoder: Send {
    /// For each text, BERT's mean state or DeBERTa's logits. On a CPU, they do not depend on the other texts.
    fn encode(&self, texts: &[Vec<u32>]) -> Result<Vec<Vec<f32>>>;
}

pub struct Model<B: Backend> {
    pub backend: B,
    /// The table of word vectors is most of the weights, and a text needs a few dozen of its rows. So it stays on disk.
    pub source: Checkpoint,
    pub word_table: String,
    /// BERT's vector for each position.
    pub positions: Option<Tensor>,
    pub word_norm: Norm,
    pub head_size: usize,
    pub layers: Vec<Layer<B>>,
    /// DeBERTa's pooler and classifier.
    pub head: Option<[Linear<B>; 2]>,
}

pub struct Layer<B: Backend> {
    /// Of the queries, keys and values.
    pub projections: [Linear<B>; 3],
    /// DeBERTa's queries and keys of relative positions. They do not depend on the text, so they are made once.
    pub positions: Option<[Tensor; 2]>,
    pub attended: Linear<B>,
    pub attended_norm: Norm,
    pub up: Linear<B>,
    pub down: Linear<B>,
    pub down_norm: Norm,
}

pub struct Linear<B: Backend> {
    pub weight: B::Matrix,
    pub bias: Tensor,
}

pub struct Norm {
    pub weight: Tensor,
    pub bias: Tensor,
    pub epsilon: f32,
}

impl<B: Backend> Encoder for Model<B> {
    fn encode(&self, texts: &[Vec<u32>]) -> Result<Vec<Vec<f32>>> {
        let (backend, lengths) = (&self.backend, Vec::from_iter(texts.iter().map(Vec::len)));
        let (batch, mut states) = (backend.texts(&lengths)?, self.embed(texts)?);
        for (index, layer) in self.layers.iter().enumerate() {
            let [query, key, value] =
                layer.projections.each_ref().map(|linear| linear.apply(backend, &states));
            let (head_size, positions) = (self.head_size, layer.positions.as_ref());
            // A score of DeBERTa's is the sum of three products.
            let scale = ((head_size * positions.map_or(1, |_| 3)) as f32).sqrt().recip();
            let mut mixed = backend.attend(
                &batch,
                Attention { head_size, scale, inputs: [&query?, &key?, &value?], positions },
            )?;
            // Only the first token's last state is classified.
            if index + 1 == self.layers.len() && self.head.is_some() {
                let firsts = lengths
                    .iter()
                    .scan(0, |next, length| Some(std::mem::replace(next, *next + *length as u32)));
                let firsts = Tensor::from_iter(firsts, backend.device())?;
                (states, mixed) = (states.index_select(&firsts, 0)?, mixed.index_select(&firsts, 0)?);
            }
            let middle = layer
                .attended_norm
                .apply(backend, &backend.add(&layer.attended.apply(backend, &mixed)?, &states)?)?;
            let fed = layer.down.apply(backend, &backend.gelu(&layer.up.apply(backend, &middle)?)?)?;
            states = layer.down_norm.apply(backend, &backend.add(&fed, &middle)?)?;
        }
        Ok(match &self.head {
            Some([pooler, classifier]) => {
                classifier.apply(backend, &backend.gelu(&pooler.apply(backend, &states)?)?)?.to_vec2()?
            }
            None => means(states.to_vec2()?, &lengths),
        })
    }
}

impl<B: Backend> Model<B> {
    fn embed(&self, texts: &[Vec<u32>]) -> Result<Tensor> {
        let (rows, device) =
            (self.source.read_rows(&self.word_table, &texts.concat())?, self.backend.device());
        let mut words = Tensor::from_vec(rows.floats()?, (rows.rows, rows.columns), device)?;
        if let Some(table) = &self.positions {
            let positions = Tensor::from_iter(texts.iter().flat_map(|text| 0..text.len() as u32), device)?;
            words = self.backend.add(&words, &table.index_select(&positions, 0)?)?;
        }
        self.word_norm.apply(&self.backend, &words)
    }
}

impl<B: Backend> Linear<B> {
    pub fn apply(&self, backend: &B, input: &Tensor) -> Result<Tensor> {
        Ok(backend.add(&backend.linear(&self.weight, input)?, &self.bias)?)
    }
}

impl Norm {
    pub fn apply(&self, backend: &impl Backend, input: &Tensor) -> Result<Tensor> {
        Ok(backend.layer_norm(input, &self.weight, &self.bias, self.epsilon)?)
    }
}

fn means(states: Vec<Vec<f32>>, lengths: &[usize]) -> Vec<Vec<f32>> {
    let mut states = states.into_iter();
    let mean = |length: &usize| {
        let sum = states
            .by_ref()
            .take(*length)
            .reduce(|sum, row| sum.iter().zip(row).map(|(a, b)| a + b).collect());
        sum.into_iter().flatten().map(|sum| sum / *length as f32).collect()
    };
    lengths.iter().map(mean).collect()
}
