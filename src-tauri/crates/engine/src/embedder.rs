//! Sentence embeddings from a BERT encoder, on a thread of its own.

use std::path::Path;

use futures::future::BoxFuture;
use kith_core::llm::{Embedder, ModelResult, similarity};

use crate::{
    Result,
    device::Processor,
    encoder::{self, Files, Kind},
    served::Served,
    text::pieces::{self, tokens_of},
};

pub struct SentenceEmbedder(Served<String, Vec<f32>>);

impl SentenceEmbedder {
    pub fn load(folder: &Path, processor: &Processor) -> Result<Self> {
        let files = || Files::open(folder, Kind::Bert);
        let (encoder, at_once) = encoder::on_best(processor, files, files)?;
        let tokenizer = pieces::load(folder)?;
        let embed = move |texts: &[&String]| {
            let tokens =
                texts.iter().map(|text| tokens_of(&tokenizer, text.as_str())).collect::<Result<Vec<_>>>()?;
            Ok(encoder.encode(&tokens)?.into_iter().map(unit).collect())
        };
        Served::spawn("kith-embedder", at_once, embed).map(Self)
    }
}

impl Embedder for SentenceEmbedder {
    fn embed(&self, texts: Vec<String>) -> BoxFuture<'_, ModelResult<Vec<Vec<f32>>>> {
        self.0.ask(texts)
    }
}

fn unit(vector: Vec<f32>) -> Vec<f32> {
    let length = similarity(&vector, &vector).sqrt() as f32;
    vector.into_iter().map(|value| value / length).collect()
}
