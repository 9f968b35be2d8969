//! The real embedder and inference models against the values that transformers gives in `f32`.

use candle_core::Device;
use kith_core::llm::{Embedder, Nli, sentiment::Sentiment};
use kith_engine::{
    embedder::SentenceEmbedder,
    encoder::{self, Files, Kind},
    hub::Purpose,
    nli::NliModel,
    text::pieces::PieceTokenizer,
};
use serde::Deserialize;
use tokenizers::Tokenizer;

use crate::{
    real_models::{Cases, Reference},
    support::{GO_ON, check_close, check_error, gpu, real, reference},
};

/// For each element of a unit vector. The reference is rounded to five digits.
const EMBEDDING_TOLERANCE: f32 = 1e-5;
/// For a probability, from weights of six or eight bits.
const INFERENCE_TOLERANCE: f32 = 0.03;

#[derive(Deserialize)]
struct Sentence {
    text: String,
    vector: Vec<f32>,
}

#[derive(Deserialize)]
struct Pair {
    pair: (String, String),
    chances: [f32; 2],
}

#[tokio::test]
async fn the_embedder_matches_transformers() {
    let Cases::<Sentence> { repo, cases } = reference("embedder.json");
    let embedder = SentenceEmbedder::load(&real::fetch(&repo, Purpose::Encoder), &real::cpu()).unwrap();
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

#[tokio::test]
async fn the_inference_models_match_transformers() {
    for Cases { repo, cases } in reference::<Reference<Pair>>("nli.json").models {
        let model = NliModel::load(
            &real::fetch(&repo, Purpose::Encoder),
            &real::cpu(),
            &real::quantized_folder(),
            GO_ON,
        )
        .unwrap();
        let (pairs, expected): (Vec<_>, Vec<_>) =
            cases.into_iter().map(|case| (case.pair, case.chances)).unzip();
        let found = model.infer(pairs).await.unwrap();
        let found: Vec<_> =
            found.iter().flat_map(|one| [one.entails as f32, one.contradicts as f32]).collect();
        check_close(&repo, &found, expected.as_flattened(), INFERENCE_TOLERANCE);
        assert_eq!(model.infer(vec![Default::default()]).await.unwrap().len(), 1);
    }
    check_error(
        NliModel::load(&real::FOLDER, &real::cpu(), &real::quantized_folder(), GO_ON),
        &["config.json", "id2label"],
    );
}

/// Texts of several lengths in one batch, against each alone on the kernels.
fn check_device(device: &Device) {
    let open = |repo: &str, kind| Files::open(&real::fetch(repo, Purpose::Encoder), kind).unwrap();
    let smaller = reference::<Reference<Pair>>("nli.json")
        .models
        .into_iter()
        .find(|model| model.repo.contains("mDeBERTa"));
    let classifier = open(&smaller.unwrap().repo, Kind::DebertaClassifier);
    let texts =
        [2, 19, 128, 7].map(|length| Vec::from_iter((0..length).map(|token| 1 + 37 * token + length)));
    for (files, tolerance) in
        [(open(&reference::<Cases<Sentence>>("embedder.json").repo, Kind::Bert), 1e-3), (classifier, 0.05)]
    {
        let on_kernels = encoder::on_kernels(&files).unwrap();
        let alone: Vec<_> = texts.chunks(1).flat_map(|text| on_kernels.encode(text).unwrap()).collect();
        assert_eq!(on_kernels.encode(&texts).unwrap(), alone);
        let found = encoder::on_device(&files, device).unwrap().encode(&texts).unwrap();
        check_close("an encoder on Candle's operations", &found.concat(), &alone.concat(), tolerance);
    }
}

#[test]
fn batches_and_candles_operations_give_what_the_kernels_give_each_text() {
    check_device(&Device::Cpu);
}

#[test]
#[cfg_attr(not(any(feature = "cuda", feature = "metal")), ignore = "needs a GPU")]
fn the_gpu_encodes_as_the_cpu_does() {
    check_device(gpu().device());
}

#[tokio::test]
async fn sentiment_tells_warm_from_flat_from_hostile_in_both_languages() {
    let Cases::<Sentence> { repo, .. } = reference("embedder.json");
    let embedder = SentenceEmbedder::load(&real::fetch(&repo, Purpose::Encoder), &real::cpu()).unwrap();
    let sentiment = Sentiment::new(&embedder).await.unwrap();
    for (texts, range) in [
        (
            [
                "Brilliant news, this has made my day!",
                "What a lovely thing to do.",
                "这个消息太棒了！",
                "谢谢大家，我特别感动。",
            ],
            0.4..1.0,
        ),
        (
            ["The meeting is on Tuesday.", "The bus has two doors.", "会议在星期二。", "这辆车有两扇门。"],
            -0.3..0.3,
        ),
        (
            [
                "Only a fool would write such rubbish.",
                "This plan is a disgrace.",
                "你这种人真恶心。",
                "这个政策烂透了。",
            ],
            -1.0..-0.4,
        ),
    ] {
        let vectors = embedder.embed(texts.map(str::to_owned).into()).await.unwrap();
        let found: Vec<_> = vectors.iter().map(|vector| sentiment.of(vector)).collect();
        assert!(found.iter().all(|value| range.contains(value)), "{texts:?}: {found:?}");
    }
}
