//! A whole model on the GPU: against the CPU, and timed. `KITH_TEST_MODEL` names its folder.

use std::{path::PathBuf, sync::Arc};

use candle_core::Device;
use futures::future::join_all;
use kith_core::base::seed::Seed;
use kith_engine::{
    adapter::{Adapter, Lora},
    decoder::{self, Batch, Decoder, Span},
    device::Processor,
    local::{LoadOptions, LocalModel},
    model_files::ModelFiles,
    text::Example,
    training::Trainer,
    weights::{Checkpoint, Precision},
};
use kith_kernels::PAGE_TOKENS;
use serde_json::json;

use crate::support::{GO_ON, answer, gpu, greedy, real};

const PRECISIONS: [Precision; 3] = [Precision::Original, Precision::Q8, Precision::Q4KM];
const SEQUENCES: usize = 64;
const PAGES_EACH: usize = 4;
const SAMPLES: usize = 5;

fn files() -> ModelFiles {
    ModelFiles::open(&PathBuf::from(std::env::var_os("KITH_TEST_MODEL").expect("KITH_TEST_MODEL is not set")))
        .unwrap()
}

fn weights(files: &ModelFiles, precision: Precision) -> Checkpoint {
    files.at(precision, &real::quantized_folder(), GO_ON).unwrap()
}

fn on_gpu(files: &ModelFiles, precision: Precision) -> LocalModel {
    let options = LoadOptions { processor: gpu(), ..real::options(precision, 4 << 30) };
    let model = LocalModel::load(files, options, GO_ON, GO_ON).unwrap();
    assert_eq!(model.processor().fallback, None);
    model
}

fn tokens(files: &ModelFiles, seed: usize, count: usize) -> Vec<u32> {
    let token = |index| (Seed::new(seed as u32).at(index).unit() * files.config.vocabulary as f64) as u32;
    (0..count as u64).map(token).collect()
}

/// Neither half is zero, so it changes the logits and both halves have a gradient.
fn lora(files: &ModelFiles) -> Lora {
    let mut lora = Lora::new(&files.config, 8, 2.0, Seed::new(0));
    (0..)
        .zip(&mut lora.values)
        .for_each(|(index, value)| *value = (Seed::new(1).at(index).unit() as f32 - 0.5) / 50.0);
    lora
}

fn cosine(a: &[f32], b: &[f32]) -> f64 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum::<f64>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

/// Prompts of many lengths, and then steps of 1, 8 and 64 sequences, for each of which Candle has other
/// kernels. Every fourth sequence has the adapter.
fn logits(files: &ModelFiles, mut decoder: Box<dyn Decoder>, adapter: Adapter) -> Vec<f32> {
    let (adapter, mut read, mut logits) = (Arc::new(adapter), [0; SEQUENCES], Vec::new());
    for (sequences, longest) in [(SEQUENCES, 20), (1, 1), (8, 1), (SEQUENCES, 1)] {
        let mut batch = Batch::default();
        for (sequence, start) in read.iter_mut().enumerate().take(sequences) {
            let (length, first_page) = (1 + sequence % longest, sequence * PAGES_EACH);
            batch.tokens.extend(&tokens(files, sequence, *start + length)[*start..]);
            batch.spans.push(Span {
                pages: (first_page..).take((*start + length).div_ceil(PAGE_TOKENS)).collect(),
                adapter: (sequence % 4 == 3).then(|| adapter.clone()),
                ..Span::alone(*start..*start + length)
            });
            *start += length;
        }
        logits.extend(decoder.step(&batch).unwrap());
    }
    logits
}

/// Each product rounds its input, so two ways to run quantised weights part from each other. The GPU must
/// stay as close to the unquantised weights as the CPU does.
#[test]
#[ignore = "needs a GPU and a model"]
fn logits_match_the_cpu() {
    let (files, processor, mut exact) = (files(), gpu(), None);
    let (config, lora) = (&files.config, lora(&files));
    for precision in PRECISIONS {
        let weights = weights(&files, precision);
        let on_cpu = decoder::on_kernels(config, &weights, GO_ON).unwrap();
        let on_cpu = logits(&files, on_cpu, lora.on(&Device::Cpu).unwrap());
        let on_gpu = decoder::on_device(processor.device(), SEQUENCES * PAGES_EACH, config, &weights, GO_ON);
        let on_gpu = logits(&files, on_gpu.unwrap(), lora.on(processor.device()).unwrap());
        let exact: &Vec<f32> = exact.get_or_insert_with(|| on_cpu.clone());
        let [cpu, gpu] = [&on_cpu, &on_gpu].map(|found| {
            let rows = found.chunks(config.vocabulary).zip(exact.chunks(config.vocabulary));
            rows.map(|(found, exact)| 1.0 - cosine(found, exact)).max_by(f64::total_cmp).unwrap()
        });
        println!("{}", json!({"weights": weights.main_type(), "cpu_distance": cpu, "gpu_distance": gpu}));
        assert!(gpu <= 2.0 * cpu + 1e-3, "{precision:?}: {gpu} on the GPU and {cpu} on the CPU");
    }
}

#[test]
#[ignore = "needs a GPU and a model"]
fn gradients_match_the_cpu() {
    let files = files();
    let weights = weights(&files, files.default_precision());
    let examples = [0, 1].map(|seed| Example { tokens: tokens(&files, seed, 60), prompt_tokens: 30 });
    let [on_cpu, on_gpu] = [Processor::cpu("asked for"), gpu()].map(|processor| {
        let is_gpu = processor.is_gpu();
        let trainer = Trainer::load(&files.config, &weights, lora(&files), processor, GO_ON).unwrap();
        assert_eq!(trainer.processor().is_gpu(), is_gpu, "{:?}", trainer.processor().fallback);
        trainer.gradient(&examples.each_ref(), &|| true).unwrap().1
    });
    let cosine = cosine(&on_cpu, &on_gpu);
    println!("{}", json!({"weights": weights.main_type(), "gradient_cosine": cosine}));
    assert!(cosine > 0.98, "{cosine}");
}

#[tokio::test]
#[ignore = "needs a GPU and a model"]
async fn more_requests_than_a_step_holds_are_all_answered() {
    let files = files();
    let model = on_gpu(&files, files.default_precision());
    let request = |count| greedy(&format!("Count on: {}", "one two three ".repeat(count)), 8);
    let answers = join_all((0..2 * SEQUENCES).map(|count| answer(&model, request(count)))).await;
    assert!(answers.iter().all(|answer| !answer.text.is_empty()));
}

#[tokio::test]
#[ignore = "needs a GPU and a model"]
async fn speed() {
    let files = files();
    for precision in PRECISIONS {
        let model = on_gpu(&files, precision);
        let mut samples = Vec::new();
        for _ in 0..=SAMPLES {
            let mut sample = vec![model.prefill_speed().await.unwrap()];
            for sequences in [1, 8, SEQUENCES as u32] {
                sample.push(model.decode_speed(sequences).await.unwrap());
            }
            assert!(sample.iter().all(|speed| speed.is_normal()), "{sample:?}");
            samples.push(sample);
        }
        // The first sample loads the kernels.
        println!("{}", json!({"weights": weights(&files, precision).main_type(), "speeds": samples[1..]}));
    }
}
