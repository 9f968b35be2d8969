//! On the CPU, a request's result depends on nothing but the request.

use futures::future::{join, join_all};
use kith_core::llm::{ChoiceRequest, LanguageModel, Message, Role, Sampling, TextRequest};
use kith_engine::{
    checksum::files_in,
    local::{LoadOptions, LocalModel},
    model_files::ModelFiles,
    weights::Precision,
};

use crate::support::{GO_ON, answer, choice, real};

const INSTRUCTIONS: &str =
    "You are Noor, a night-shift nurse who distrusts health fads. Reply in your own voice.";
/// The first two part within a page, and the prompts end at different places in one.
const POSTS: [&str; 3] = [
    "Hospitals should replace night staff with sensors.",
    "Hospitals should replace their canteens with vending machines, which never close.",
    "Is coffee bad?",
];

/// What is written, and the bits of the scores.
type Outcome = (String, Vec<u64>);

fn request(post: &str, seed: u32) -> TextRequest {
    TextRequest {
        messages: vec![Message::new(Role::System, INSTRUCTIONS), Message::new(Role::User, post)],
        max_tokens: 20,
        sampling: Sampling { temperature: 1.0, ..Sampling::default() },
        seed,
        ..TextRequest::default()
    }
}

async fn write(model: &LocalModel, post: &str) -> String {
    answer(model, request(post, 7)).await.text
}

async fn score(model: &LocalModel, post: &str) -> Vec<u64> {
    let tokenizer = model.tokenizer();
    let prompt = tokenizer.prompt(&request(post, 0).messages).unwrap();
    let choices =
        ["Yes", "No, never.", "No, not really."].map(|text| tokenizer.vocabulary.encode(text).unwrap());
    model.score(&prompt.tokens, &choices, 0).await.unwrap().into_iter().map(f64::to_bits).collect()
}

async fn together(model: &LocalModel) -> Vec<Outcome> {
    join_all(POSTS.map(|post| join(write(model, post), score(model, post)))).await
}

#[tokio::test]
async fn batch_mates_cache_hits_and_evictions_change_no_bit() {
    let mut alone = Vec::new();
    for post in POSTS {
        let cold = || real::with_cache_for(real::CONTEXT);
        alone.push((write(&cold(), post).await, score(&cold(), post).await));
    }
    assert!(alone[0].0 != alone[1].0 && alone[0].1 != alone[1].1, "{alone:?}");

    let model = real::with_cache_for(real::CONTEXT);
    assert_eq!(together(&model).await, alone, "in a batch");
    assert_eq!(together(&model).await, alone, "in a batch, from the cache");
    assert_eq!((write(&model, POSTS[1]).await, score(&model, POSTS[1]).await), alone[1], "from the cache");

    let cramped = real::with_cache_for(80);
    assert_eq!(together(&cramped).await, alone, "with room for one sequence");
    assert_eq!(together(&cramped).await, alone, "after evictions");
}

#[tokio::test]
async fn the_seed_decides_the_text() {
    let texts = join_all([1, 1, 2].map(|seed| answer(&*real::MODEL, request(POSTS[0], seed)))).await;
    assert_eq!(texts[0], texts[1]);
    assert_ne!(texts[0].text, texts[2].text);
}

#[tokio::test]
async fn a_saved_prefix_changes_no_bit_holds_only_the_fixed_messages_and_is_mended() {
    let (folder, files) = (tempfile::tempdir().unwrap(), ModelFiles::open(&real::LONE_GGUF).unwrap());
    let ask = async |post: &str, fixed_messages| {
        let options = LoadOptions {
            quantized_folder: folder.path().into(),
            ..real::options(Precision::Original, 1 << 24)
        };
        let messages =
            vec![Message::new(Role::System, INSTRUCTIONS.repeat(2)), Message::new(Role::User, post)];
        let request = ChoiceRequest { messages, fixed_messages, ..choice("", &["Yes", "No"]) };
        let model = LocalModel::load(&files, options, GO_ON, GO_ON).unwrap();
        // It saves after it has answered, and before it answers again.
        model.choose(request.clone()).await.unwrap();
        model.choose(request).await.unwrap()
    };
    let saved = || Vec::from_iter(files_in(&folder.path().join("prefixes")));
    let unsaved = ask(POSTS[1], 0).await;
    assert!(saved().is_empty());

    ask(POSTS[0], 1).await;
    let (path, sound) = (saved()[0].clone(), std::fs::read(&saved()[0]).unwrap());
    assert_eq!(ask(POSTS[1], 1).await, unsaved);

    let mut damaged = sound.clone();
    damaged[..1000].fill(0x3c);
    std::fs::write(&path, &damaged).unwrap();
    assert_eq!(ask(POSTS[1], 1).await, unsaved);
    assert!(
        saved() == [path.clone()] && std::fs::read(&path).unwrap() == sound,
        "another post left other bytes"
    );

    // With a checksum that fits, it is believed, which shows that it is read.
    let (contents, seal) = damaged.split_at_mut(sound.len() - 4);
    seal.copy_from_slice(&crc32fast::hash(contents).to_le_bytes());
    std::fs::write(&path, &damaged).unwrap();
    assert_ne!(ask(POSTS[1], 1).await, unsaved);
}
