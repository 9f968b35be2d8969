//! Scripted models, memory and documents, so that the cycle and the forum can be tested alone.

use std::sync::Mutex;

use futures::{FutureExt, future::BoxFuture};
use serde_json::json;

use crate::{
    agent::{
        Services, TurnError, TurnRecord,
        knowledge::KnowledgeBase,
        memory::{Candidate, LongTermMemory, MemoryError, VectorSearch},
    },
    base::{
        coverage::Coverage,
        ids::{PersonId, PostId, RunId},
        language::estimate_tokens,
    },
    llm::{
        Choice, ChoiceRequest, Embedder, Inference, LanguageModel, ModelResult, Nli, OnText, Text,
        TextRequest,
        sentiment::Sentiment,
        tuning::{Caps, Tuning},
    },
    prompt::Wording,
    record::{
        knowledge::Passage,
        post::{Post, PostKind},
        run::Plan,
        turn::{Action, Draft, Turn},
    },
    sim::{self, Board},
};

/// Leans toward yes whatever it is asked, as small models do, and a little more or less where a prompt
/// holds "likes" or "hates". It says no of the weather, and a firm yes of a study.
pub struct Script {
    pub context: usize,
    pub tuning: Tuning,
    /// A content filter stops each request for a choice that holds this.
    pub forbidden: Option<&'static str>,
    /// Its answers in order. After them it writes words that differ with the seed.
    pub answers: Mutex<Vec<&'static str>>,
    /// Those words show the writer's side.
    pub takes_sides: bool,
    pub memories: Vec<Candidate>,
    pub passages: Vec<Passage>,
    pub drafts: Mutex<Vec<Draft>>,
    pub requests: Mutex<Vec<TextRequest>>,
    /// How many it has been asked for.
    pub choices: Mutex<u32>,
}

impl Default for Script {
    fn default() -> Self {
        let (answers, memories, passages, drafts, requests, choices) = Default::default();
        let caps = Caps {
            post_characters: 2000,
            thought_tokens: 48,
            thought_temperature: 0.5,
            reply_tokens: 80,
            thought_attempts: 3,
            reply_attempts: 4,
        };
        let tuning = Tuning { caps, sarcasm_above: None, ..Tuning::default() };
        Self {
            context: 8192,
            tuning,
            forbidden: None,
            takes_sides: false,
            answers,
            memories,
            passages,
            drafts,
            requests,
            choices,
        }
    }
}

impl Script {
    pub fn saying(answers: &[&'static str]) -> Self {
        Self { answers: answers.to_vec().into(), ..Self::default() }
    }

    pub fn play(&self, plan: &Plan, history: &[Turn], at_once: usize) -> Result<Vec<TurnRecord>, TurnError> {
        let mut records = Vec::new();
        let commit = |played: &[TurnRecord], _| {
            records.extend_from_slice(played);
            Ok::<_, TurnError>(())
        };
        self.serve(plan, async |services| {
            sim::play(
                board(plan, history),
                plan.turn_count(),
                services,
                sim::Pace { people_at_once: at_once, head_start: true },
                commit,
            )
            .await
        })?;
        Ok(records)
    }

    pub fn serve<T>(&self, plan: &Plan, work: impl AsyncFnOnce(&Services) -> T) -> T {
        futures::executor::block_on(async {
            let services = Services {
                model: self,
                tuning: self.tuning,
                coverage: Coverage::English,
                referee: self,
                embedder: self,
                nli: self,
                sentiment: &Sentiment::new(self).await.unwrap(),
                wording: &Wording::new(&plan.templates).unwrap(),
                memory: self,
                library: self,
                search: self,
                shared: None,
                learnt: &Default::default(),
                on_draft: &|draft: &Draft| self.drafts.lock().unwrap().push(draft.clone()),
            };
            work(&services).await
        })
    }
}

pub fn board<'a>(plan: &'a Plan, history: &[Turn]) -> Board<'a> {
    let mut board = Board::new(RunId(1), plan);
    history.iter().cloned().for_each(|turn| board.record(turn));
    board
}

pub fn post(id: u32, text: &str) -> Post {
    Post::new(PostId(id), PostKind::Post, text.into())
}

/// People who reply, each given as a name and a value.
pub fn plan(people: &[(&str, &str)], rounds: u32) -> Plan {
    let person = |(name, value): &(&str, &str)| json!({"id": name, "profile_version": "v", "profile": {"core_identity": {"name": name}, "values": [value]}});
    let people = serde_json::from_value(people.iter().map(person).collect()).unwrap();
    Plan {
        posts: vec![post(1, "More trams now.")],
        people,
        rounds,
        action: Some(Action::Reply),
        seed: 7,
        ..Plan::default()
    }
}

impl LanguageModel for Script {
    fn text<'a>(&'a self, request: TextRequest, mut on_text: OnText<'a>) -> BoxFuture<'a, ModelResult<Text>> {
        let texts = request.messages.iter().map(|message| &message.content).chain([&request.transcript]);
        let read: usize = texts.map(|text| self.count_tokens(text)).sum();
        assert!(read + request.max_tokens <= self.context, "{read} tokens overflow the context");
        self.requests.lock().unwrap().push(request.clone());
        let mut answers = self.answers.lock().unwrap();
        let text = if answers.is_empty() {
            let own = ["likes trams", "hates trams"]
                .into_iter()
                .find(|value| request.messages[0].content.contains(value));
            let side = own.filter(|_| self.takes_sides).map(|value| format!(" {value}")).unwrap_or_default();
            format!("Point {}{side}.", request.seed)
        } else {
            answers.remove(0).to_owned()
        };
        text.split_inclusive(' ').for_each(&mut on_text);
        async { Ok(Text { text, truncated: false, rendered_prompt: None }) }.boxed()
    }

    fn choose(&self, request: ChoiceRequest) -> BoxFuture<'_, ModelResult<Choice>> {
        let holds = |word: &str| request.messages.iter().any(|message| message.content.contains(word));
        if self.forbidden.is_some_and(holds) {
            return async { Err(crate::llm::ModelError::Filtered("not that".into())) }.boxed();
        }
        let yes = [("weather", 0.01), ("A study", 0.9999), ("likes", 0.97), ("hates", 0.7)]
            .into_iter()
            .find(|&(word, _)| holds(word))
            .map_or(0.9, |(_, yes)| yes);
        let mut probabilities = vec![(1.0 - yes) / (request.choices.len() - 1) as f64; request.choices.len()];
        probabilities[0] = yes;
        *self.choices.lock().unwrap() += 1;
        async move { Ok(Choice { probabilities, mass: 1.0, rendered_prompt: None }) }.boxed()
    }

    fn context_tokens(&self) -> usize {
        self.context
    }

    fn count_tokens(&self, text: &str) -> usize {
        estimate_tokens(text)
    }
}

/// A text is about trams or about something else, and may call someone an idiot. One with "Also" makes another point.
impl Embedder for Script {
    fn embed(&self, texts: Vec<String>) -> BoxFuture<'_, ModelResult<Vec<Vec<f32>>>> {
        let vector = |text: &String| match (text.contains("tram"), text.contains("idiot")) {
            (_, true) => vec![0.0, 0.0, 4.0],
            (true, _) if text.contains("Also") => vec![0.6, -0.8, 0.0],
            (true, _) => vec![1.0, 0.0, 0.0],
            _ => vec![0.0, 1.0, 0.0],
        };
        async move { Ok(texts.iter().map(vector).collect()) }.boxed()
    }
}

/// What "likes trams" entails anything, and what "hates trams" contradicts it. Of the rest it is unsure, and as ready
/// to see contradiction as the real one.
impl Nli for Script {
    fn infer(&self, pairs: Vec<(String, String)>) -> BoxFuture<'_, ModelResult<Vec<Inference>>> {
        let inference = |(a, b): (String, String)| match [a, b].concat() {
            both if both.contains("hates trams") => Inference { entails: 0.001, contradicts: 0.9 },
            both if both.contains("likes trams") => Inference { entails: 0.9, contradicts: 0.01 },
            _ => Inference { entails: 0.01, contradicts: 0.034 },
        };
        async move { Ok(pairs.into_iter().map(inference).collect()) }.boxed()
    }
}

impl KnowledgeBase for Script {
    fn consult<'a>(
        &'a self,
        _: &'a PersonId,
        _: &'a [f32],
        _: usize,
    ) -> BoxFuture<'a, Result<Vec<Passage>, MemoryError>> {
        async { Ok(self.passages.clone()) }.boxed()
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

impl VectorSearch for Script {
    fn nearest_among<'a>(
        &'a self,
        vectors: &'a [&'a [f32]],
        queries: &'a [Vec<f32>],
        limit: usize,
    ) -> BoxFuture<'a, Result<Vec<Vec<usize>>, MemoryError>> {
        let nearest = move |query: &Vec<f32>| {
            let (mut order, nearness) = (Vec::from_iter(0..vectors.len()), |index: &usize| {
                crate::llm::similarity(vectors[*index], query)
            });
            order.sort_by(|a, b| nearness(b).total_cmp(&nearness(a)));
            order.into_iter().take(limit).collect()
        };
        async move { Ok(queries.iter().map(nearest).collect()) }.boxed()
    }
}
