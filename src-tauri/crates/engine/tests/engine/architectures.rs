//! A tiny model of each architecture against transformers, in each format and on each back end.
//!
//! A tolerance bounds the largest difference in any logit, of which the highest are about 4.

use std::{ops::Range, path::Path};

use candle_core::{Device, quantized::GgmlDType};
use kith_engine::{
    decoder::{self, Batch, Decoder, Span},
    model_files::ModelFiles,
};
use kith_kernels::PAGE_TOKENS;

use crate::support::{
    GO_ON, check_close, gpu, logits_at,
    model::{Model, TINY, Tiny},
};

/// The tiny weights are exact in every float type, but the cache holds keys and values as `f16`.
const FLOAT_TOLERANCE: f32 = 0.003;
/// Candle's operations also multiply in 16 bits: in `f16` on the CPU, and on a GPU in `bf16` for such weights.
const F16_TOLERANCE: f32 = 0.01;
const BF16_TOLERANCE: f32 = 0.08;
/// Against the same weights as floats. A quantised product also rounds its input.
const QUANTISED_TOLERANCE: f32 = 0.2;

/// Kith's kernels, and Candle's operations as a GPU runs them.
const ON_CPU: [Backend; 2] = [Backend::Kernels, Backend::Tensors(&Device::Cpu)];

#[derive(Clone, Copy, Debug)]
enum Backend<'a> {
    Kernels,
    Tensors(&'a Device),
}

impl Backend<'_> {
    fn load(self, path: &Path) -> Box<dyn Decoder> {
        let ModelFiles { config, checkpoint, .. } = &ModelFiles::open(path).unwrap();
        match self {
            Self::Kernels => decoder::on_kernels(config, checkpoint, GO_ON).unwrap(),
            Self::Tensors(device) => decoder::on_device(device, 16, config, checkpoint, GO_ON).unwrap(),
        }
    }

    fn tolerance(self) -> f32 {
        match self {
            Self::Kernels => FLOAT_TOLERANCE,
            Self::Tensors(device) if device.supports_bf16() => BF16_TOLERANCE,
            Self::Tensors(_) => F16_TOLERANCE,
        }
    }

    fn logits(self, path: &Path, tiny: &Tiny) -> Vec<f32> {
        let indices: Vec<_> = tiny.positions.iter().map(|position| position.index).collect();
        logits_at(&mut *self.load(path), &tiny.tokens, &indices).concat()
    }
}

/// `write` puts a model at a path that does not exist yet.
fn check(format: &str, backends: &[Backend], write: impl Fn(&Model, &Path)) {
    for tiny in TINY.iter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model");
        write(&tiny.model(), &path);
        let expected: Vec<_> = tiny.positions.iter().flat_map(|position| position.logits.clone()).collect();
        for backend in backends {
            let what = format!("{} from {format} on {backend:?}", tiny.name);
            check_close(&what, &backend.logits(&path, tiny), &expected, backend.tolerance());
        }
    }
}

fn in_shards(shards: usize) -> impl Fn(&Model, &Path) {
    move |model, path| {
        std::fs::create_dir(path).unwrap();
        model.write_folder(path, shards);
    }
}

fn check_float_files(backends: &[Backend]) {
    for dtype in [GgmlDType::F32, GgmlDType::F16, GgmlDType::BF16] {
        check(&format!("{dtype:?}"), backends, |model, path| model.write_gguf(path, dtype));
    }
}

fn check_quantised_files(backends: &[Backend]) {
    use GgmlDType::*;
    for dtype in [Q8_0, Q4_0, Q4_1, Q5_0, Q5_1, Q2K, Q3K, Q4K, Q5K, Q6K] {
        for tiny in TINY.iter() {
            let (mut model, folder) = (tiny.model(), tempfile::tempdir().unwrap());
            let file = folder.path().join("model.gguf");
            model.write_gguf(&file, dtype);
            model.round_to(dtype);
            model.write_folder(folder.path(), 1);
            let expected = Backend::Kernels.logits(folder.path(), tiny);
            for backend in backends {
                let what = format!("{} from {dtype:?} on {backend:?}", tiny.name);
                check_close(&what, &backend.logits(&file, tiny), &expected, QUANTISED_TOLERANCE);
            }
        }
    }
}

/// A sequence's tokens, those of them in this step, how many give logits, and its pages.
type Part<'a> = (&'a Vec<u32>, Range<usize>, usize, &'a [usize]);

/// Steps in which sequences of every length meet on scattered pages. `stranger` begins like the
/// reference's tokens and parts from them within its second page, which another sequence copies.
fn check_ragged_batches(backends: &[Backend]) {
    for tiny in TINY.iter() {
        let folder = tempfile::tempdir().unwrap();
        tiny.model().write_folder(folder.path(), 1);
        let own = &tiny.tokens;
        let stranger = &own[..17].iter().copied().chain(50..80).collect::<Vec<_>>();
        let batch = |copies: &[(usize, usize)], spans: &[Part]| {
            let mut batch = Batch { copies: copies.to_vec(), ..Batch::default() };
            for (tokens, range, outputs, pages) in spans {
                let pages = pages[..range.end.div_ceil(PAGE_TOKENS)].to_vec();
                batch.tokens.extend(&tokens[range.clone()]);
                batch.spans.push(Span {
                    start: range.start,
                    length: range.len(),
                    outputs: *outputs,
                    pages,
                    adapter: None,
                });
            }
            batch
        };
        let (first, copier, second, third) = (&[3, 1, 2], &[3, 4, 0], &[9, 6, 5], &[8, 7]);
        let steps = [
            batch(&[], &[(stranger, 0..20, 0, first), (own, 0..17, 0, second)]),
            batch(
                &[(1, 4)],
                &[
                    (own, 17..40, 23, copier),
                    (own, 0..1, 1, third),
                    (stranger, 20..42, 0, first),
                    (own, 17..39, 0, second),
                ],
            ),
            batch(&[], &[(own, 1..17, 0, third)]),
            batch(&[], &[(own, 17..18, 1, third), (stranger, 42..43, 0, first), (own, 39..40, 1, second)]),
        ];
        for backend in backends {
            let mut decoder = backend.load(folder.path());
            let (mut found, mut expected) = (Vec::new(), Vec::new());
            for batch in &steps {
                let logits = decoder.step(batch).unwrap();
                let indices =
                    batch.spans.iter().flat_map(|span| span.positions().skip(span.length - span.outputs));
                for (index, row) in indices.zip(logits.chunks(tiny.positions[0].logits.len())) {
                    if let Some(position) = tiny.positions.iter().find(|position| position.index == index) {
                        found.push(row.to_vec());
                        expected.extend(&position.logits);
                    }
                }
            }
            assert_eq!(found.len(), 5);
            let what = format!("{} in ragged batches on {backend:?}", tiny.name);
            check_close(&what, &found.concat(), &expected, backend.tolerance());
        }
    }
}

#[test]
fn a_safetensors_folder_matches_transformers() {
    check("a folder", &ON_CPU, in_shards(1));
}

#[test]
fn a_sharded_folder_matches_transformers() {
    check("shards", &ON_CPU, in_shards(3));
}

#[test]
fn a_gguf_file_of_floats_matches_transformers() {
    check_float_files(&ON_CPU);
}

#[test]
fn a_quantised_gguf_file_matches_its_weights_as_floats() {
    check_quantised_files(&ON_CPU);
}

#[test]
fn ragged_batches_with_a_page_copy_match_transformers() {
    check_ragged_batches(&ON_CPU);
}

#[test]
#[cfg_attr(not(any(feature = "cuda", feature = "metal")), ignore = "needs a GPU")]
fn the_gpu_matches_transformers_and_the_cpu() {
    let processor = gpu();
    let gpu = [Backend::Tensors(processor.device())];
    check("a folder", &gpu, in_shards(1));
    check_float_files(&gpu);
    check_quantised_files(&gpu);
    check_ragged_batches(&gpu);
}
