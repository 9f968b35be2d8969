//! A scripted model, embedder and memory, so that the cycle and the forum can be tested alone.

use std::sync::Mutex;

use futures::{FutureExt, future::BoxFuture};
use serde_json::json;

use crate::{
    agent::{Services, TurnError, TurnRecord},
    forum,
    ids::{PersonId, RunId},
    language::estimate_tokens,
    memory::{Candidate, LongTermMemory, MemoryError},
    model::{Choice, ChoiceRequest, Embedder, LanguageModel, ModelResult, OnText, Text, TextRequest},
    run::Plan,
    turn::{Draft, Turn},
};

/// Leans toward yes whatever it is asked, as small models do, and a little more or less where a prompt
/// holds "likes" or "hates".
pub struct Script {
    pub context: usize,
    /// Its answers in order. After them it writes words that differ with the seed.
    pub answers: Mutex<Vec<&'static str>>,
    pub memories: Vec<Candidate>,
    pub drafts: Mutex<Vec<Draft>>,
}

impl Default for Script {
    fn default() -> Self {
        Self { context: 8192, answers: Mutex::default(), memories: Vec::new(), drafts: Mutex::default() }
    }
}

impl Script {
    pub fn play(&self, plan: &Plan, history: &[Turn], at_once: usize) -> Result<Vec<TurnRecord>, TurnError> {
        let on_draft = |draft: &Draft| self.drafts.lock().unwrap().push(draft.clone());
        let services = Services { model: self, embedder: self, memory: self, on_draft: &on_draft };
        let mut records = Vec::new();
        futures::executor::block_on(forum::play(
            RunId(1),
            plan,
            history.to_vec(),
            &services,
            at_once,
            |record| {
                records.push(record.clone());
                Ok::<_, TurnError>(())
            },
        ))?;
        Ok(records)
    }
}

/// People who reply, each given as a name and a value.
pub fn plan(people: &[(&str, &str)], rounds: u32) -> Plan {
    let person = |(name, value): &(&str, &str)| json!({"id": name, "profile_version": "v", "profile": {"core_identity": {"name": name}, "values": [value]}});
    serde_json::from_value(json!({
        "post": "More trams now.", "people": people.iter().map(person).collect::<Vec<_>>(), "rounds": rounds, "action": "reply",
        "memory": "carry", "model": "script", "sampling": crate::model::Sampling::default(), "seed": 7,
    }))
    .unwrap()
}

impl LanguageModel for Script {
    fn text<'a>(&'a self, request: TextRequest, mut on_text: OnText<'a>) -> BoxFuture<'a, ModelResult<Text>> {
        let read: usize = request.messages.iter().map(|message| self.count_tokens(&message.content)).sum();
        assert!(read + request.max_tokens <= self.context, "{read} tokens overflow the context");
        let mut answers = self.answers.lock().unwrap();
        let text = if answers.is_empty() {
            format!("Point {}.", request.seed)
        } else {
            answers.remove(0).to_owned()
        };
        text.split_inclusive(' ').for_each(&mut on_text);
        async { Ok(Text { text, truncated: false, rendered_prompt: None }) }.boxed()
    }

    fn choose(&self, request: ChoiceRequest) -> BoxFuture<'_, ModelResult<Choice>> {
        let holds = |word: &str| request.messages.iter().any(|message| message.content.contains(word));
        let yes = [("likes", 0.97), ("hates", 0.7)]
            .into_iter()
            .find(|&(word, _)| holds(word))
            .map_or(0.9, |(_, yes)| yes);
        async move { Ok(Choice { probabilities: vec![yes, 1.0 - yes], rendered_prompt: None }) }.boxed()
    }

    fn context_tokens(&self) -> usize {
        self.context
    }

    fn count_tokens(&self, text: &str) -> usize {
        estimate_tokens(text)
    }
}

/// A text is about trams, or about something else.
impl Embedder for Script {
    fn embed(&self, texts: Vec<String>) -> BoxFuture<'_, ModelResult<Vec<Vec<f32>>>> {
        let vector = |text: &String| if text.contains("tram") { vec![1.0, 0.0] } else { vec![0.0, 1.0] };
        async move { Ok(texts.iter().map(vector).collect()) }.boxed()
    }
}

impl LongTermMemory for Script {
    fn nearest<'a>(
        &'a self,
        _: &'a PersonId,
        _: &'a [f32],
        _: usize,
    ) -> BoxFuture<'a, Result<Vec<Candidate>, MemoryError>> {
        async { Ok(self.memories.clone()) }.boxed()
    }
}
