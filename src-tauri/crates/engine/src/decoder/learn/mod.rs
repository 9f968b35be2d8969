//! The transformer's way back, from the loss on replies to the gradient of an adapter.
//!
//! It is written out instead of left to Candle's autograd, which passes no gradient through its fused operations,
//! computes one for every frozen matrix, and keeps every intermediate result.

mod cpu;
mod gpu;
mod pack;

use candle_core::{DType, Device, Tensor};
use kith_kernels as kernels;
use kith_kernels::Heads;
pub use pack::Pack;

use super::{
    Batch, Decoder, Transformer,
    backend::Backend,
    cpu::KernelBackend,
    gpu::TensorBackend,
    layer::{Mixed, Projected},
    load::{self, Transposes},
};
use crate::{
    EngineError, OnProgress, Result,
    adapter::Adapter,
    architecture::{Config, Part},
    weights::Checkpoint,
};

/// Each has logits for the whole vocabulary, so only so many targets are scored at once.
const TARGETS_AT_ONCE: usize = 64;

/// A decoder that can also be trained.
pub trait Learner: Decoder {
    /// The surprise at each of the pack's targets, in nats. The gradient of their sum is added to `gradient`, which is
    /// laid out as the adapter's values are. `go_on` is asked at every layer.
    fn surprises(
        &self,
        pack: &Pack,
        adapter: &Adapter,
        gradient: Option<&mut [f32]>,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Vec<f64>>;
}

pub fn learner_on_kernels(
    config: &Config,
    checkpoint: &Checkpoint,
    on_progress: OnProgress,
) -> Result<Box<dyn Learner>> {
    learner(KernelBackend::new(config), config, checkpoint, on_progress)
}

pub fn learner_on_device(
    device: &Device,
    config: &Config,
    checkpoint: &Checkpoint,
    on_progress: OnProgress,
) -> Result<Box<dyn Learner>> {
    learner(TensorBackend::new(config, device, 0)?, config, checkpoint, on_progress)
}

fn learner<B: Gradients>(
    backend: B,
    config: &Config,
    checkpoint: &Checkpoint,
    on_progress: OnProgress,
) -> Result<Box<dyn Learner>> {
    let model = load::transformer(backend, config, checkpoint, &|done, total| on_progress(done, 4 * total))?;
    let transposes =
        load::transposes(&model, checkpoint, &|done, total| on_progress(total + 3 * done, 4 * total))?;
    Ok(Box::new(Backprop { model, transposes }))
}

/// What training needs beyond a decoder's operations. Each `_back` takes the gradient of an operation's result, and
/// gives that of its input.
trait Gradients: Backend {
    /// Which rows each row sees.
    type Sight;

    fn sight(&self, pack: &Pack) -> candle_core::Result<Self::Sight>;
    fn attend(&self, scope: Scope<Self>, inputs: &Projected) -> candle_core::Result<Tensor>;
    /// For the queries, the keys and the values.
    fn attend_back(
        &self,
        scope: Scope<Self>,
        inputs: &Projected,
        gradient: &Tensor,
    ) -> candle_core::Result<[Tensor; 3]>;
    fn linear_back(&self, transpose: &Self::Matrix, gradient: &Tensor) -> candle_core::Result<Tensor>;
    fn rms_norm_back(
        &self,
        input: &Tensor,
        weight: &Tensor,
        epsilon: f32,
        gradient: &Tensor,
    ) -> candle_core::Result<Tensor>;
    /// For the gate.
    fn swiglu_back(&self, gate: &Tensor, up: &Tensor, gradient: &Tensor) -> candle_core::Result<Tensor>;
}

type Scope<'a, B> = (Heads, &'a Pack, &'a <B as Gradients>::Sight);

struct Backprop<B: Backend> {
    model: Transformer<B>,
    transposes: Transposes<B>,
}

/// What a layer keeps for the way back. The rest is cheaper to compute again.
struct Kept {
    input: Tensor,
    projected: Projected,
    attended: Tensor,
    mixed: Mixed,
}

/// The way back through one pack.
struct Descent<'a, B: Gradients> {
    student: &'a Backprop<B>,
    scope: Scope<'a, B>,
    /// The forward ones, turning the other way.
    rotations: [Tensor; 2],
    adapter: &'a Adapter,
    gradient: &'a mut [f32],
}

impl<B: Backend> Decoder for Backprop<B> {
    fn forward(&mut self, batch: &Batch) -> Result<Option<Tensor>> {
        self.model.forward(batch)
    }
}

impl<B: Gradients> Learner for Backprop<B> {
    fn surprises(
        &self,
        pack: &Pack,
        adapter: &Adapter,
        gradient: Option<&mut [f32]>,
        go_on: &dyn Fn() -> bool,
    ) -> Result<Vec<f64>> {
        let (model, heed) = (&self.model, || if go_on() { Ok(()) } else { Err(EngineError::Cancelled) });
        let (rotations, sight) = (model.rotations(pack.positions())?, model.backend.sight(pack)?);
        let (scope, adapters) = ((model.config.heads, pack, &sight), [(0..pack.tokens.len(), Some(adapter))]);
        let (mut hidden, mut tape) = (model.embed(&pack.tokens)?, Vec::new());
        for index in 0..model.layers.len() {
            heed()?;
            let pass = model.pass(index, &adapters);
            let projected = pass.project(&hidden, &rotations)?;
            let attended = model.backend.attend(scope, &projected)?;
            let mixed = pass.mix(&hidden, &attended)?;
            let input = std::mem::replace(&mut hidden, mixed.output.clone());
            tape.extend(gradient.is_some().then_some(Kept { input, projected, attended, mixed }));
        }
        let (surprises, mut slope) = self.score(pack, &hidden, gradient.is_some())?;
        if let Some(gradient) = gradient {
            let [cos, sin] = rotations;
            let mut descent =
                Descent { student: self, scope, rotations: [cos, sin.neg()?], adapter, gradient };
            for (index, kept) in tape.into_iter().enumerate().rev() {
                heed()?;
                slope = descent.layer(index, kept, &slope)?;
            }
        }
        Ok(surprises)
    }
}

impl<B: Gradients> Backprop<B> {
    /// Each target's surprise and, if `descends`, the gradient of the last hidden state.
    fn score(&self, pack: &Pack, hidden: &Tensor, descends: bool) -> Result<(Vec<f64>, Tensor)> {
        let Transformer { backend, config, norm, .. } = &self.model;
        let (mut surprises, mut slope) =
            (Vec::new(), Tensor::zeros(hidden.shape(), DType::F32, backend.device())?);
        for targets in pack.targets.chunks(TARGETS_AT_ONCE) {
            let (rows, tokens): (Vec<_>, Vec<_>) =
                targets.iter().map(|target| (target.row, target.token)).unzip();
            config.check_tokens(&tokens)?;
            let rows = Tensor::new(rows, backend.device())?;
            let own = hidden.index_select(&rows, 0)?;
            let mut logits = self.model.logits(&own)?.flatten_all()?.to_vec1()?;
            surprises.extend(kernels::cross_entropy(&mut logits, &tokens));
            if descends {
                let of_logits = Tensor::from_vec(logits, (tokens.len(), ()), backend.device())?;
                let of_normed = backend.linear_back(&self.transposes.output, &of_logits)?;
                slope = slope.index_add(
                    &rows,
                    &backend.rms_norm_back(&own, norm, config.epsilon(), &of_normed)?,
                    0,
                )?;
            }
        }
        Ok((surprises, slope))
    }
}

impl<B: Gradients> Descent<'_, B> {
    /// From the gradient of the layer's output to that of its input.
    fn layer(&mut self, index: usize, kept: Kept, of_output: &Tensor) -> candle_core::Result<Tensor> {
        let Kept { input, projected, attended, mixed: Mixed { middle, gate, up, .. } } = kept;
        let Transformer { backend, config, layers, .. } = &self.student.model;
        let (layer, epsilon) = (&layers[index], config.epsilon());

        let of_gated = self.linears(index, &backend.swiglu(&gate, &up)?, &[(Part::Down, of_output)])?;
        let (of_gate, of_up) =
            (backend.swiglu_back(&gate, &up, &of_gated)?, backend.swiglu(&gate, &of_gated)?);
        let normed = backend.rms_norm(&middle, &layer.mlp_norm, epsilon)?;
        let of_normed = self.linears(index, &normed, &[(Part::Gate, &of_gate), (Part::Up, &of_up)])?;
        let of_middle =
            backend.add(of_output, &backend.rms_norm_back(&middle, &layer.mlp_norm, epsilon, &of_normed)?)?;

        let of_attended = self.linears(index, &attended, &[(Part::Output, &of_middle)])?;
        let [of_query, of_key, of_value] = backend.attend_back(self.scope, &projected, &of_attended)?;
        let unrotated = |gradient: &Tensor, unnormed: &Option<Tensor>, norm: &Option<Tensor>| {
            let gradient = layer.rotate(backend, gradient, &self.rotations)?;
            match unnormed.as_ref().zip(norm.as_ref()) {
                Some((heads, norm)) => backend.rms_norm_back(heads, norm, epsilon, &gradient),
                None => Ok(gradient),
            }
        };
        let of_query = unrotated(&of_query, &projected.unnormed[0], &layer.query_norm)?;
        let of_key = unrotated(&of_key, &projected.unnormed[1], &layer.key_norm)?;
        let normed = backend.rms_norm(&input, &layer.attention_norm, epsilon)?;
        let of_normed = self.linears(
            index,
            &normed,
            &[(Part::Query, &of_query), (Part::Key, &of_key), (Part::Value, &of_value)],
        )?;
        backend.add(&of_middle, &backend.rms_norm_back(&input, &layer.attention_norm, epsilon, &of_normed)?)
    }

    /// Records the gradients of the adapter's factors on matrices that share an input, and returns that input's.
    fn linears(
        &mut self,
        index: usize,
        input: &Tensor,
        outputs: &[(Part, &Tensor)],
    ) -> candle_core::Result<Tensor> {
        let (backend, mut of_inputs) = (&self.student.model.backend, Vec::new());
        for &(part, of_output) in outputs {
            let mut of_input =
                backend.linear_back(&self.student.transposes.layers[index][part as usize], of_output)?;
            if let Some(factors) = self.adapter.factors(index, part) {
                let narrow = backend.product(input, &factors.down, None)?;
                let of_narrow = backend.product(of_output, &factors.up.t()?, None)?;
                let of_a = backend.product(&input.t()?, &of_narrow, None)?.t()?;
                let of_b = (backend.product(&of_output.t()?, &narrow, None)? * factors.scale)?;
                let found = [of_a.flatten_all()?.to_vec1::<f32>()?, of_b.flatten_all()?.to_vec1()?].concat();
                self.gradient[factors.start..].iter_mut().zip(found).for_each(|(sum, found)| *sum += found);
                of_input = backend.product(&of_narrow, &factors.down.t()?, Some(&of_input))?;
            }
            of_inputs.push(of_input);
        }
        of_inputs[1..].iter().try_fold(of_inputs[0].clone(), |sum, one| backend.add(&sum, one))
    }
}
