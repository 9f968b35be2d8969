//! Natural-language inference: whether one text entails or contradicts another.

use std::{collections::HashMap, path::Path};

use futures::future::BoxFuture;
use kith_core::llm::{Inference, ModelResult, Nli};
use serde::Deserialize;

use crate::{
    EngineError, OnProgress, Result, checksum,
    device::Processor,
    encoder::{self, Files, Kind},
    json::read_json,
    sampling,
    served::Served,
    text::pieces::{self, tokens_of},
};

pub struct NliModel(Served<(String, String), Inference>);

#[derive(Deserialize)]
struct Labels {
    id2label: HashMap<usize, String>,
}

impl NliModel {
    /// For a CPU, it quantises the weights into `quantized_folder` on first use.
    pub fn load(
        folder: &Path,
        processor: &Processor,
        quantized_folder: &Path,
        on_quantize: OnProgress,
    ) -> Result<Self> {
        let Labels { id2label } = read_json(&folder.join("config.json"))?;
        let [entails, contradicts] = ["entailment", "contradiction"].map(|name| {
            let found = id2label.iter().find(|(_, label)| label.eq_ignore_ascii_case(name));
            found
                .map(|(id, _)| *id)
                .ok_or_else(|| EngineError::unsupported(folder, format!("it has no label \"{name}\"")))
        });
        let (entails, contradicts) = (entails?, contradicts?);
        let files = || Files::open(folder, Kind::DebertaClassifier);
        // A GPU's quantised products round their input to eight bits, which these models bear badly.
        let original =
            || checksum::check_downloads(checksum::files_in(folder), quantized_folder).and_then(|()| files());
        let (encoder, at_once) =
            encoder::on_best(processor, original, || files()?.quantized(quantized_folder, on_quantize))?;
        let tokenizer = pieces::load(folder)?;
        let inference = move |logits: Vec<f32>| {
            let logits: Vec<_> = logits.into_iter().map(f64::from).collect();
            let chances = sampling::softmax(&logits);
            match (chances.get(entails), chances.get(contradicts)) {
                (Some(&entails), Some(&contradicts)) if !entails.is_nan() => {
                    Ok(Inference { entails, contradicts })
                }
                _ => Err(EngineError::Compute("the inference model's weights are damaged".into())),
            }
        };
        let infer = move |pairs: &[&(String, String)]| {
            let tokens = pairs
                .iter()
                .map(|(premise, hypothesis)| tokens_of(&tokenizer, (premise.as_str(), hypothesis.as_str())));
            encoder.encode(&tokens.collect::<Result<Vec<_>>>()?)?.into_iter().map(inference).collect()
        };
        Served::spawn("kith-nli", at_once, infer).map(Self)
    }
}

impl Nli for NliModel {
    fn infer(&self, pairs: Vec<(String, String)>) -> BoxFuture<'_, ModelResult<Vec<Inference>>> {
        self.0.ask(pairs)
    }
}
