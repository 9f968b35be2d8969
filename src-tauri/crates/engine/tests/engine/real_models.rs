//! The real models against the values that transformers gives in `f32`.
//!
//! A tolerance bounds the largest difference in any logit, of which the highest are about 40.

use std::path::Path;

use kith_core::llm::Message;
use kith_engine::{decoder, hub::Purpose, model_files::ModelFiles, weights::Precision};
use serde::Deserialize;

use crate::support::{GO_ON, check_close, logits_at, real, reference};

/// The cache holds keys and values as `f16`.
const ORIGINAL_TOLERANCE: f32 = 0.02;
const Q8_TOLERANCE: f32 = 0.5;
const Q4_TOLERANCE: f32 = 3.0;
/// Granite loses more at four bits than the others.
const GRANITE_Q4_TOLERANCE: f32 = 4.5;

#[derive(Deserialize)]
pub struct Reference<T> {
    pub models: Vec<Cases<T>>,
}

#[derive(Deserialize)]
pub struct Cases<T> {
    pub repo: String,
    pub cases: Vec<T>,
}

#[derive(Deserialize)]
struct Recorded {
    repo: String,
    /// The token that ends a turn.
    end: u32,
    cases: Vec<Chat>,
}

#[derive(Deserialize)]
struct Chat {
    messages: Vec<Message>,
    rendered: String,
    tokens: Vec<u32>,
    positions: Vec<Position>,
}

#[derive(Deserialize)]
struct Position {
    index: usize,
    ids: Vec<usize>,
    logits: Vec<f32>,
}

/// Checks the prompts' text and tokens exactly, and the logits within `tolerance`.
fn check(repo: &str, path: &Path, precision: Precision, quantized_folder: &Path, tolerance: f32) {
    let files = ModelFiles::open(path).unwrap();
    let checkpoint = match precision {
        Precision::Original => files.checkpoint.clone(),
        _ => files.checkpoint.quantized(precision, files.config.layers, quantized_folder, GO_ON).unwrap(),
    };
    let tokenizer = files.tokenizer().unwrap();
    let mut decoder = decoder::on_kernels(&files.config, &checkpoint, GO_ON).unwrap();
    let models: Vec<Recorded> =
        serde_json::from_value(reference::<serde_json::Value>("real_models.json")["models"].take()).unwrap();
    let Recorded { end, cases, .. } = models.into_iter().find(|model| model.repo == repo).unwrap();
    let (mut found, mut expected) = (Vec::new(), Vec::new());
    for chat in cases {
        let prompt = tokenizer.prompt(&chat.messages).unwrap();
        assert_eq!((&prompt.text, &prompt.tokens), (&chat.rendered, &chat.tokens));
        assert!(tokenizer.ends_turn(end) && !tokenizer.ends_turn(chat.tokens[0]));
        let indices: Vec<_> = chat.positions.iter().map(|position| position.index).collect();
        for (position, logits) in chat.positions.iter().zip(logits_at(&mut *decoder, &chat.tokens, &indices))
        {
            found.extend(position.ids.iter().map(|id| logits[*id]));
            expected.extend(&position.logits);
        }
    }
    check_close(&format!("{repo} at {}", checkpoint.main_type()), &found, &expected, tolerance);
}

/// Quantises anew, so that the quantiser is checked too.
fn check_small(path: &Path, precision: Precision, tolerance: f32) {
    check(real::SMALL, path, precision, tempfile::tempdir().unwrap().path(), tolerance);
}

fn check_large(repo: &str, q4_tolerance: f32) {
    let folder = real::fetch(repo, Purpose::Chat);
    check(repo, &folder, Precision::Original, &real::quantized_folder(), ORIGINAL_TOLERANCE);
    check(repo, &folder, Precision::Q4KM, &real::quantized_folder(), q4_tolerance);
}

#[test]
fn the_small_model_matches_transformers() {
    check_small(&real::FOLDER, Precision::Original, ORIGINAL_TOLERANCE);
}

#[test]
fn the_small_model_stays_close_at_q8() {
    check_small(&real::FOLDER, Precision::Q8, Q8_TOLERANCE);
}

#[test]
fn a_lone_gguf_file_brings_its_own_tokenizer_and_template() {
    check_small(&real::LONE_GGUF, Precision::Original, ORIGINAL_TOLERANCE);
}

#[test]
#[ignore = "downloads 3.4 GB, and takes minutes to quantise them"]
fn smollm2_matches_transformers() {
    check_large("HuggingFaceTB/SmolLM2-1.7B-Instruct", Q4_TOLERANCE);
}

#[test]
#[ignore = "downloads 6.2 GB, and takes minutes to quantise them"]
fn smollm3_matches_transformers() {
    check_large("HuggingFaceTB/SmolLM3-3B", Q4_TOLERANCE);
}

#[test]
#[ignore = "downloads 5.1 GB, and takes minutes to quantise them"]
fn granite_matches_transformers() {
    check_large("ibm-granite/granite-3.3-2b-instruct", GRANITE_Q4_TOLERANCE);
}
