//! AdamW as PyTorch computes it. Candle's own cannot save its state, which a resumed training needs.

use std::{collections::HashMap, path::Path};

use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use crate::{EngineError, Result, adapter::write_atomically};

const DECAYS: [f64; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;
const WEIGHT_DECAY: f64 = 0.01;
/// A longer gradient is shortened to this.
const MAX_NORM: f64 = 1.0;
const SAVED: [&str; 3] = ["values", "means", "squares"];

pub struct Optimiser {
    pub steps: u32,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Optimiser {
    pub fn new(count: usize) -> Self {
        Self { steps: 0, means: vec![0.0; count], squares: vec![0.0; count] }
    }

    /// `sums` is the gradient summed over so many tokens. Returns false, and changes nothing, if it is not finite.
    pub fn step(&mut self, values: &mut [f32], sums: &[f32], tokens: usize, rate: f64) -> bool {
        let norm = sums.iter().map(|sum| f64::from(*sum).powi(2)).sum::<f64>().sqrt() / tokens as f64;
        if !norm.is_finite() {
            return false;
        }
        self.steps += 1;
        let share = ((MAX_NORM / (norm + 1e-6)).min(1.0) / tokens as f64) as f32;
        let [mean_bias, square_bias] = DECAYS.map(|decay| 1.0 - decay.powf(self.steps.into()));
        let [stride, root, kept, new_mean, new_square] = [
            rate / mean_bias,
            square_bias.sqrt(),
            1.0 - rate * WEIGHT_DECAY,
            1.0 - DECAYS[0],
            1.0 - DECAYS[1],
        ]
        .map(|factor| factor as f32);
        for ((value, sum), (mean, square)) in
            values.iter_mut().zip(sums).zip(self.means.iter_mut().zip(&mut self.squares))
        {
            let gradient = sum * share;
            *mean += (gradient - *mean) * new_mean;
            *square += (gradient * gradient - *square) * new_square;
            *value = *value * kept - stride * *mean / (square.sqrt() / root + EPSILON);
        }
        true
    }

    pub fn save(&self, values: &[f32], path: &Path) -> Result<()> {
        let view = |(name, values): (&'static str, _)| {
            Ok((
                name,
                TensorView::new(Dtype::F32, vec![self.means.len()], bytemuck::cast_slice::<f32, u8>(values))?,
            ))
        };
        let views = SAVED
            .into_iter()
            .zip([values, &self.means, &self.squares])
            .map(view)
            .collect::<Result<Vec<_>, _>>();
        let steps = HashMap::from([("steps".to_owned(), self.steps.to_string())]);
        let bytes = views.and_then(|views| safetensors::serialize(views, Some(steps)));
        write_atomically(path, &bytes.map_err(|error| EngineError::Compute(error.to_string()))?)
    }

    /// Returns the saved values too, of which there must be `count`.
    pub fn load(path: &Path, count: usize) -> Result<(Self, Vec<f32>)> {
        let bytes = std::fs::read(path).map_err(EngineError::file(path))?;
        let read = || {
            let steps =
                SafeTensors::read_metadata(&bytes).ok()?.1.metadata().as_ref()?.get("steps")?.parse().ok()?;
            let file = SafeTensors::deserialize(&bytes).ok()?;
            let [values, means, squares] = SAVED.map(|name| {
                let data = file.tensor(name).ok()?.data();
                (data.len() == 4 * count)
                    .then(|| data.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
            });
            Some((Self { steps, means: means?, squares: squares? }, values?))
        };
        read().ok_or_else(|| EngineError::damaged(path, "it is not a whole checkpoint of this adapter"))
    }
}
