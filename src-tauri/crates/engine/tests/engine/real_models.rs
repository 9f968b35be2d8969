//! The real models against the values that transformers gives in `f32`.
//!
//! A tolerance bounds the largest difference in any logit, of which the highest are about 40.

use std::path::Path;

use kith_core::model::{Embedder, Message};
use kith_engine::{
    decoder,
    embedder::SentenceEmbedder,
    hub::Purpose,
    text::pieces::PieceTokenizer,
    weights::{ModelFiles, Precision},
};
use serde::Deserialize;
use tokenizers::Tokenizer;

use crate::support::{GO_ON, check_close, logits_at, real, reference};

const LARGE: &str = "HuggingFaceTB/SmolLM2-1.7B-Instruct";

/// The cache holds keys and values as `f16`.
const ORIGINAL_TOLERANCE: f32 = 0.02;
const Q8_TOLERANCE: f32 = 0.5;
const Q4_TOLERANCE: f32 = 3.0;
/// For each element of a unit vector. The reference is rounded to five digits.
const EMBEDDING_TOLERANCE: f32 = 1e-5;

#[derive(Deserialize)]
struct Reference {
    models: Vec<Cases<Chat>>,
}

#[derive(Deserialize)]
struct Cases<T> {
    repo: String,
    cases: Vec<T>,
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

#[derive(Deserialize)]
struct Sentence {
    text: String,
    vector: Vec<f32>,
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
    let Reference { models } = reference("smollm2.json");
    let (mut found, mut expected) = (Vec::new(), Vec::new());
    for chat in models.into_iter().find(|model| model.repo == repo).unwrap().cases {
        let prompt = tokenizer.prompt(&chat.messages).unwrap();
        assert_eq!((&prompt.text, &prompt.tokens), (&chat.rendered, &chat.tokens));
        assert!(tokenizer.ends_turn(2) && !tokenizer.ends_turn(1));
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
fn the_default_model_matches_transformers() {
    let folder = real::fetch(LARGE, Purpose::Chat);
    check(LARGE, &folder, Precision::Original, &real::quantized_folder(), ORIGINAL_TOLERANCE);
    check(LARGE, &folder, Precision::Q4KM, &real::quantized_folder(), Q4_TOLERANCE);
}

#[tokio::test]
async fn the_embedder_matches_transformers() {
    let Cases::<Sentence> { repo, cases } = reference("embedder.json");
    let embedder = SentenceEmbedder::load(&real::fetch(&repo, Purpose::Encoder)).unwrap();
    let (texts, expected): (Vec<_>, Vec<_>) = cases.into_iter().map(|case| (case.text, case.vector)).unzip();
    check_close(
        &repo,
        &embedder.embed(texts).await.unwrap().concat(),
        &expected.concat(),
        EMBEDDING_TOLERANCE,
    );

    let empty = embedder.embed(vec![String::new()]).await.unwrap().concat();
    assert!((empty.iter().map(|value| value * value).sum::<f32>() - 1.0).abs() < 1e-4);
}

#[test]
fn the_embedders_lean_vocabulary_splits_text_as_the_full_one_does() {
    let Cases::<Sentence> { repo, .. } = reference("embedder.json");
    let file = std::fs::read(real::fetch(&repo, Purpose::Encoder).join("tokenizer.json")).unwrap();
    let (lean, full) =
        (serde_json::from_slice::<PieceTokenizer>(&file).unwrap(), Tokenizer::from_bytes(&file).unwrap());
    let odd = ["", "  ", "a𐀀𐀁b 👩🏽‍🏫 <unk> <mask></s>", "ｆｕｌｌ\u{A0}width\tﬁ İß", "Машины 車を禁止 مرحبا"];
    for text in include_str!("../../../../../profiles/posts.json").lines().chain(odd) {
        assert_eq!(
            lean.encode(text, true).unwrap().get_ids(),
            full.encode(text, true).unwrap().get_ids(),
            "{text}"
        );
    }
}
