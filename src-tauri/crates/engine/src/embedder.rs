//! Sentence embeddings from a BERT encoder, on a thread of its own.

use std::{collections::HashMap, path::Path, sync::mpsc, thread};

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::{BertModel, Config};
use futures::{FutureExt, channel::oneshot, future::BoxFuture};
use kith_core::model::{Embedder, ModelResult};
use tokenizers::TruncationParams;

use crate::{
    EngineError, Result,
    error::{catch_panic, first_line},
    text::{pieces::PieceTokenizer, read_tokenizer},
    weights::{Checkpoint, files::read_json},
};

/// The length on which the model was trained.
const MAX_TOKENS: usize = 128;
/// Everyone in a run embeds the same posts, so recent vectors are kept.
const CACHED_TEXTS: usize = 4096;
const WORD_TABLE: &str = "embeddings.word_embeddings.weight";

type Request = (Vec<String>, oneshot::Sender<Result<Vec<Vec<f32>>>>);

pub struct SentenceEmbedder {
    queue: mpsc::Sender<Request>,
}

/// The table of word vectors is four fifths of the weights, and a text needs a few dozen of its rows. So
/// it stays on disk, and the model gets a small table that is filled anew for each text.
struct Encoder {
    tokenizer: PieceTokenizer,
    checkpoint: Checkpoint,
    /// Shares its memory with the model's table.
    words: Tensor,
    model: BertModel,
    recent: HashMap<String, Vec<f32>>,
}

impl SentenceEmbedder {
    pub fn load(folder: &Path) -> Result<Self> {
        let mut encoder = Encoder::load(folder)?;
        let (queue, requests) = mpsc::channel::<Request>();
        let serve = move || {
            for (texts, reply) in requests.iter().filter(|(_, reply)| !reply.is_canceled()) {
                let vectors = catch_panic(|| texts.into_iter().map(|text| encoder.vector(text)).collect());
                let _ = reply.send(vectors.map_err(EngineError::Compute).flatten());
            }
        };
        thread::Builder::new()
            .name("kith-embedder".into())
            .spawn(serve)
            .map_err(|error| EngineError::Compute(error.to_string()))?;
        Ok(Self { queue })
    }
}

impl Embedder for SentenceEmbedder {
    fn embed(&self, texts: Vec<String>) -> BoxFuture<'_, ModelResult<Vec<Vec<f32>>>> {
        let (reply, vectors) = oneshot::channel();
        // If the thread has ended, `reply` is dropped here and the wait below says so.
        let _ = self.queue.send((texts, reply));
        async {
            Ok(vectors
                .await
                .map_err(|_| EngineError::Compute("the embedder's thread has ended".into()))??)
        }
        .boxed()
    }
}

impl Encoder {
    fn load(folder: &Path) -> Result<Self> {
        let config = Config { vocab_size: MAX_TOKENS, ..read_json(&folder.join("config.json"))? };
        let checkpoint = Checkpoint::open_folder(folder)?;
        let mut tokenizer: PieceTokenizer = read_tokenizer(&folder.join("tokenizer.json"))?;
        let truncation = TruncationParams { max_length: MAX_TOKENS, ..Default::default() };
        tokenizer
            .with_padding(None)
            .with_truncation(Some(truncation))
            .map_err(|error| EngineError::damaged(folder, error))?;
        let words = Tensor::zeros((MAX_TOKENS, checkpoint.shape(WORD_TABLE)?.1), DType::F32, &Device::Cpu)?;
        let mut tensors = HashMap::from([(WORD_TABLE.to_owned(), words.clone())]);
        for name in checkpoint.names().filter(|name| *name != WORD_TABLE) {
            tensors.insert(name.to_owned(), checkpoint.read_tensor(name)?);
        }
        let weights = VarBuilder::from_tensors(tensors, DType::F32, &Device::Cpu);
        let model = BertModel::load(weights, &config)
            .map_err(|error| EngineError::damaged(folder, first_line(error)))?;
        Ok(Self { tokenizer, checkpoint, words, model, recent: HashMap::new() })
    }

    /// The mean of the tokens' states, at unit length. Each text runs alone, so that its vector does not
    /// depend on the others.
    fn vector(&mut self, text: String) -> Result<Vec<f32>> {
        if let Some(vector) = self.recent.get(&text) {
            return Ok(vector.clone());
        }
        let encoding = self
            .tokenizer
            .encode_fast(text.as_str(), true)
            .map_err(|error| EngineError::Compute(error.to_string()))?;
        let rows = self.checkpoint.read_rows(WORD_TABLE, encoding.get_ids())?;
        self.words.slice_set(
            &Tensor::from_vec(rows.floats()?, (rows.rows, rows.columns), &Device::Cpu)?,
            0,
            0,
        )?;
        let tokens = Tensor::arange(0, rows.rows as u32, &Device::Cpu)?.unsqueeze(0)?;
        let mean = self.model.forward(&tokens, &tokens.zeros_like()?, None)?.squeeze(0)?.mean(0)?;
        let vector: Vec<f32> = mean.broadcast_div(&mean.norm()?)?.to_vec1()?;
        if self.recent.len() >= CACHED_TEXTS {
            self.recent.clear();
        }
        self.recent.insert(text, vector.clone());
        Ok(vector)
    }
}
