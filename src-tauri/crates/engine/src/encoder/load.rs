//! Reads an encoder's folder into a back end.

use std::path::Path;

use candle_core::Tensor;
use kith_kernels::{DISTANCES, MAX_TEXT_TOKENS};
use serde::Deserialize;

use super::{
    backend::Backend,
    model::{Layer, Linear, Model, Norm},
};
use crate::{
    EngineError, OnProgress, Result,
    json::read_json,
    weights::{Checkpoint, Precision},
};

/// Six bits multiply 1.5 times as fast as eight. They change a large model's chances by 0.01, and a smaller one's by 0.04.
const SIX_BITS_FROM_WIDTH: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bert,
    DebertaClassifier,
}

pub struct Files {
    kind: Kind,
    config: Config,
    source: Checkpoint,
    /// All but the word table, which may be quantised.
    weights: Checkpoint,
}

#[derive(Deserialize)]
struct Config {
    model_type: String,
    hidden_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    layer_norm_eps: f32,
    #[serde(default)]
    position_buckets: usize,
    #[serde(default)]
    share_att_key: bool,
}

impl Kind {
    /// What its tensors' names begin with.
    fn prefix(self) -> &'static str {
        if self == Self::Bert { "" } else { "deberta." }
    }

    fn word_table(self) -> String {
        format!("{}embeddings.word_embeddings.weight", self.prefix())
    }
}

impl Files {
    pub fn open(folder: &Path, kind: Kind) -> Result<Self> {
        let config: Config = read_json(&folder.join("config.json"))?;
        let (is_kind, complaint) = match kind {
            Kind::Bert => (config.model_type == "bert", "it is not a BERT encoder"),
            // With so many buckets, every distance within a text has a position of its own.
            Kind::DebertaClassifier => (
                config.model_type == "deberta-v2"
                    && config.share_att_key
                    && config.position_buckets >= 2 * MAX_TEXT_TOKENS,
                "it is not a DeBERTa-v3 classifier",
            ),
        };
        if !is_kind || config.head_size() == 0 || !config.head_size().is_multiple_of(16) {
            return Err(EngineError::unsupported(folder, complaint));
        }
        let source = Checkpoint::open_folder(folder)?;
        Ok(Self { kind, config, weights: source.without(&kind.word_table()), source })
    }

    /// The quantised weights are kept in `folder`.
    pub fn quantized(self, folder: &Path, on_quantize: OnProgress) -> Result<Self> {
        let precision =
            if self.config.hidden_size >= SIX_BITS_FROM_WIDTH { Precision::Q6K } else { Precision::Q8 };
        Ok(Self { weights: self.weights.quantized(precision, 0, folder, on_quantize)?, ..self })
    }
}

impl Config {
    fn head_size(&self) -> usize {
        self.hidden_size / self.num_attention_heads.max(1)
    }
}

pub fn model<B: Backend>(backend: B, Files { kind, config, source, weights }: &Files) -> Result<Model<B>> {
    let (prefix, is_bert, device) = (kind.prefix(), *kind == Kind::Bert, backend.device().clone());
    let vector = |name: String| Ok::<_, EngineError>(Tensor::new(weights.read(&name)?.floats()?, &device)?);
    let rows = |name: &str, first: usize, count: usize| -> Result<_> {
        let rows = source.read_rows(name, &Vec::from_iter(first as u32..(first + count) as u32))?;
        Ok(Tensor::from_vec(rows.floats()?, (count, ()), &device)?)
    };
    let linear = |name: &str| -> Result<_> {
        Ok(Linear::<B> {
            weight: backend.matrix(&weights.read(&format!("{name}.weight"))?)?,
            bias: vector(format!("{name}.bias"))?,
        })
    };
    let norm = |name: &str| -> Result<_> {
        let [weight, bias] = ["weight", "bias"].map(|part| vector(format!("{name}.LayerNorm.{part}")));
        Ok(Norm { weight: weight?, bias: bias?, epsilon: config.layer_norm_eps })
    };
    let (positions, distances) = if is_bert {
        let first_type = rows("embeddings.token_type_embeddings.weight", 0, 1)?;
        (
            Some(
                backend
                    .add(&rows("embeddings.position_embeddings.weight", 0, MAX_TEXT_TOKENS)?, &first_type)?,
            ),
            None,
        )
    } else {
        let (first, count) = (config.position_buckets - MAX_TEXT_TOKENS, 2 * MAX_TEXT_TOKENS);
        let distances = norm("deberta.encoder")?
            .apply(&backend, &rows("deberta.encoder.rel_embeddings.weight", first, count)?)?;
        (None, Some(distances.pad_with_zeros(0, 0, DISTANCES - count)?))
    };
    let layer = |index: usize| {
        let at = |part: &str| format!("{prefix}encoder.layer.{index}.{part}");
        let suffix = if is_bert { "" } else { "_proj" };
        let [query, key, value] =
            ["query", "key", "value"].map(|part| linear(&at(&format!("attention.self.{part}{suffix}"))));
        let projections = [query?, key?, value?];
        let by_column = |distances, part: usize| {
            Ok::<_, EngineError>(projections[part].apply(&backend, distances)?.t()?.contiguous()?)
        };
        let positions = distances
            .as_ref()
            .map(|distances| Ok::<_, EngineError>([by_column(distances, 0)?, by_column(distances, 1)?]));
        Ok(Layer {
            positions: positions.transpose()?,
            projections,
            attended: linear(&at("attention.output.dense"))?,
            attended_norm: norm(&at("attention.output"))?,
            up: linear(&at("intermediate.dense"))?,
            down: linear(&at("output.dense"))?,
            down_norm: norm(&at("output"))?,
        })
    };
    Ok(Model {
        source: source.clone(),
        word_table: kind.word_table(),
        positions,
        word_norm: norm(&format!("{prefix}embeddings"))?,
        head_size: config.head_size(),
        layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
        head: if is_bert { None } else { Some([linear("pooler.dense")?, linear("classifier")?]) },
        backend,
    })
}
