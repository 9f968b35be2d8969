//! Models that are asked nothing twice. The people of a panel share most of their traits, and so most of the work.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash, RandomState},
    sync::Arc,
};

use futures::{FutureExt, future::BoxFuture, lock::Mutex};

use super::{
    Choice, ChoiceRequest, Embedder, Inference, LanguageModel, ModelResult, Nli, OnText, Text, TextRequest,
};

/// It remembers choices, vectors and inferences for as long as it lives. Texts are written anew.
pub struct Memo<'a> {
    model: &'a dyn LanguageModel,
    embedder: &'a dyn Embedder,
    nli: &'a dyn Nli,
    keeps_prompts: bool,
    hasher: RandomState,
    /// Each is locked while it is being worked out, so that others who want it wait.
    choices: Mutex<HashMap<u64, Arc<Mutex<Option<Choice>>>>>,
    vectors: Mutex<HashMap<u64, Vec<f32>>>,
    inferences: Mutex<HashMap<u64, Inference>>,
}

impl<'a> Memo<'a> {
    pub fn new(model: &'a dyn LanguageModel, embedder: &'a dyn Embedder, nli: &'a dyn Nli) -> Self {
        let (hasher, choices, vectors, inferences) = Default::default();
        Self { model, embedder, nli, keeps_prompts: false, hasher, choices, vectors, inferences }
    }

    /// Its choices come with their rendered prompts, which take most of the room.
    pub fn with_prompts(self) -> Self {
        Self { keeps_prompts: true, ..self }
    }

    /// `compute` gets only the inputs that are new.
    async fn outputs<'b, Input: Hash, Output: Clone>(
        &self,
        known: &Mutex<HashMap<u64, Output>>,
        inputs: Vec<Input>,
        compute: impl FnOnce(Vec<Input>) -> BoxFuture<'b, ModelResult<Vec<Output>>>,
    ) -> ModelResult<Vec<Output>> {
        let keys: Vec<_> = inputs.iter().map(|input| self.hasher.hash_one(input)).collect();
        let mut known = known.lock().await;
        let (new_keys, new): (Vec<u64>, Vec<_>) =
            keys.iter().zip(inputs).filter(|(key, _)| !known.contains_key(key)).unzip();
        if !new.is_empty() {
            let computed = compute(new).await?;
            known.extend(new_keys.into_iter().zip(computed));
        }
        Ok(keys.iter().filter_map(|key| known.get(key).cloned()).collect())
    }
}

impl LanguageModel for Memo<'_> {
    fn text<'a>(&'a self, request: TextRequest, on_text: OnText<'a>) -> BoxFuture<'a, ModelResult<Text>> {
        self.model.text(request, on_text)
    }

    fn choose(&self, request: ChoiceRequest) -> BoxFuture<'_, ModelResult<Choice>> {
        let key = self.hasher.hash_one((&request.messages, &request.choices, request.seed));
        async move {
            let entry = self.choices.lock().await.entry(key).or_default().clone();
            let mut entry = entry.lock().await;
            Ok(match &*entry {
                Some(known) => known.clone(),
                None => {
                    let mut choice = self.model.choose(request).await?;
                    choice.rendered_prompt.take_if(|_| !self.keeps_prompts);
                    entry.insert(choice).clone()
                }
            })
        }
        .boxed()
    }

    fn context_tokens(&self) -> usize {
        self.model.context_tokens()
    }

    fn count_tokens(&self, text: &str) -> usize {
        self.model.count_tokens(text)
    }
}

impl Embedder for Memo<'_> {
    fn embed(&self, texts: Vec<String>) -> BoxFuture<'_, ModelResult<Vec<Vec<f32>>>> {
        self.outputs(&self.vectors, texts, |new| self.embedder.embed(new)).boxed()
    }
}

impl Nli for Memo<'_> {
    fn infer(&self, pairs: Vec<(String, String)>) -> BoxFuture<'_, ModelResult<Vec<Inference>>> {
        self.outputs(&self.inferences, pairs, |new| self.nli.infer(new)).boxed()
    }
}
