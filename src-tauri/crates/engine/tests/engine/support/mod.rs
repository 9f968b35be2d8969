//! What the tests share.

pub mod endpoint;
mod gguf;
pub mod hub;
pub mod model;
pub mod real;
pub mod server;

use std::{fmt::Display, fs, path::Path};

use kith_core::llm::{ChoiceRequest, LanguageModel, Message, ModelResult, Role, Sampling, Text, TextRequest};
use kith_engine::{
    OnProgress,
    decoder::{Batch, Decoder, Span},
    device::Processor,
};
use serde::de::DeserializeOwned;

pub const GO_ON: OnProgress<'static> = &|_, _| true;

pub fn gpu() -> Processor {
    let best = Processor::best();
    assert!(
        best.is_gpu(),
        "there is no GPU: {}",
        best.fallback.unwrap_or("this build is for the CPU".into())
    );
    best
}

/// A file that a script in `scripts/reference` wrote.
pub fn reference<T: DeserializeOwned>(name: &str) -> T {
    read_json(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(name))
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> T {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// The logits at each of these rising positions, reading the tokens in one step for each.
pub fn logits_at(decoder: &mut dyn Decoder, tokens: &[u32], positions: &[usize]) -> Vec<Vec<f32>> {
    let mut start = 0;
    let step = |position: &usize| {
        let end = position + 1;
        let span = Span::alone(start..end);
        let batch = Batch { tokens: tokens[start..end].to_vec(), spans: vec![span], copies: Vec::new() };
        start = end;
        decoder.step(&batch).unwrap()
    };
    positions.iter().map(step).collect()
}

/// Fails unless every value is within `tolerance` of its counterpart.
#[track_caller]
pub fn check_close(what: &str, found: &[f32], expected: &[f32], tolerance: f32) {
    assert!(!found.is_empty() && found.len() == expected.len(), "{what}: {} values", found.len());
    let differences = found.iter().zip(expected).map(|(found, expected)| (found - expected).abs());
    // The total order puts NaN above every number.
    let largest = differences.max_by(f32::total_cmp).unwrap();
    println!("{what}: differs by at most {largest:.2e}");
    assert!(largest <= tolerance, "{what}: differs by {largest}, and {tolerance} is allowed");
}

/// Fails unless there is an error whose message holds every one of `parts`. Returns the message.
#[track_caller]
pub fn check_error<T>(result: Result<T, impl Display>, parts: &[&str]) -> String {
    let Err(error) = result else { panic!("expected an error with {parts:?}") };
    let message = error.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "expected {parts:?} in: {message}");
    message
}

/// A request for the likeliest answer.
pub fn greedy(question: &str, max_tokens: usize) -> TextRequest {
    TextRequest {
        messages: vec![Message::new(Role::User, question)],
        max_tokens,
        sampling: Sampling { temperature: 0.0, top_p: 1.0, repetition_penalty: 1.0 },
        ..TextRequest::default()
    }
}

pub fn choice(question: &str, choices: &[&str]) -> ChoiceRequest {
    ChoiceRequest {
        messages: vec![Message::new(Role::User, question)],
        choices: choices.iter().map(|choice| choice.to_string()).collect(),
        ..ChoiceRequest::default()
    }
}

/// The outcome, and the pieces that were streamed before it.
pub async fn stream(model: &impl LanguageModel, request: TextRequest) -> (ModelResult<Text>, Vec<String>) {
    let mut pieces = Vec::new();
    let outcome = model.text(request, Box::new(|piece| pieces.push(piece.to_owned()))).await;
    pieces.retain(|piece| !piece.is_empty());
    (outcome, pieces)
}

/// The answer, which must be exactly what was streamed.
pub async fn answer(model: &impl LanguageModel, request: TextRequest) -> Text {
    let (outcome, pieces) = stream(model, request).await;
    let text = outcome.unwrap();
    assert_eq!(pieces.concat(), text.text);
    text
}
