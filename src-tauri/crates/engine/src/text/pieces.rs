//! A SentencePiece vocabulary in little memory.
//!
//! The tokenizers crate builds a trie of all pieces, which for the embedder's 250,000 takes several hundred
//! megabytes. Only the pieces that occur in a word can bear on how it is split, so this keeps a plain map and
//! hands the crate those few.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
};

use serde::Deserialize;
use tokenizers::{
    DecoderWrapper, EncodeInput, Model, NormalizerWrapper, PostProcessorWrapper, PreTokenizerWrapper, Result,
    Token, TokenizerImpl, TruncationParams,
    models::unigram::{Unigram, UnigramTrainer},
};

use super::read_tokenizer;
use crate::EngineError;

pub type PieceTokenizer =
    TokenizerImpl<Pieces, NormalizerWrapper, PreTokenizerWrapper, PostProcessorWrapper, DecoderWrapper>;

/// The folder's tokenizer, which cuts a text, or the longer of two, to fit an encoder.
pub(crate) fn load(folder: &Path) -> crate::Result<PieceTokenizer> {
    let mut tokenizer: PieceTokenizer = read_tokenizer(&folder.join("tokenizer.json"))?;
    tokenizer
        .with_padding(None)
        .with_truncation(Some(TruncationParams {
            max_length: kith_kernels::MAX_TEXT_TOKENS,
            ..Default::default()
        }))
        .map_err(|error| EngineError::damaged(folder, error))?;
    Ok(tokenizer)
}

/// Of a text or a pair, with the tokens that open and close it.
pub(crate) fn tokens_of<'a>(
    tokenizer: &PieceTokenizer,
    input: impl Into<EncodeInput<'a>>,
) -> crate::Result<Vec<u32>> {
    let encoding =
        tokenizer.encode_fast(input, true).map_err(|error| EngineError::Compute(error.to_string()))?;
    Ok(encoding.get_ids().to_vec())
}

#[derive(Deserialize)]
#[serde(from = "Published")]
pub struct Pieces {
    /// Each piece's id and score.
    pieces: HashMap<String, (u32, f64)>,
    unknown: u32,
    /// What the crate bases an unknown character's score on.
    lowest_score: f64,
    longest_characters: usize,
}

#[derive(Deserialize)]
struct Published {
    unk_id: u32,
    vocab: Vec<(String, f64)>,
}

impl From<Published> for Pieces {
    fn from(Published { unk_id, vocab }: Published) -> Self {
        Self {
            unknown: unk_id,
            lowest_score: vocab.iter().map(|(_, score)| *score).fold(0.0, f64::min),
            longest_characters: vocab.iter().map(|(piece, _)| piece.chars().count()).max().unwrap_or(0),
            pieces: vocab.into_iter().zip(0..).map(|((piece, score), id)| (piece, (id, score))).collect(),
        }
    }
}

impl Model for Pieces {
    type Trainer = UnigramTrainer;

    fn tokenize(&self, word: &str) -> Result<Vec<Token>> {
        let bounds: Vec<_> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        let parts = bounds.iter().enumerate().flat_map(|(index, start)| {
            bounds[index + 1..].iter().take(self.longest_characters).map(|end| &word[*start..*end])
        });
        let found: BTreeMap<_, _> = parts.filter_map(|part| Some((part, self.pieces.get(part)?.1))).collect();
        // A word holds no space, so this piece is only ever the unknown one.
        let few = [(" ", self.lowest_score)].into_iter().chain(found);
        let few =
            Unigram::from(few.map(|(piece, score)| (piece.to_owned(), score)).collect(), Some(0), false)?;
        let mut tokens = few.tokenize(word)?;
        tokens.iter_mut().for_each(|token| token.id = self.token_to_id(&token.value).unwrap_or(self.unknown));
        Ok(tokens)
    }

    fn token_to_id(&self, token: &str) -> Option<u32> {
        self.pieces.get(token).map(|(id, _)| *id)
    }

    fn id_to_token(&self, id: u32) -> Option<String> {
        self.pieces.iter().find(|(_, (found, _))| *found == id).map(|(piece, _)| piece.clone())
    }

    fn get_vocab(&self) -> HashMap<String, u32> {
        self.pieces.iter().map(|(piece, (id, _))| (piece.clone(), *id)).collect()
    }

    fn get_vocab_size(&self) -> usize {
        self.pieces.len()
    }

    fn save(&self, _: &Path, _: Option<&str>) -> Result<Vec<PathBuf>> {
        Err("this vocabulary is only read".into())
    }

    fn get_trainer(&self) -> UnigramTrainer {
        UnigramTrainer::default()
    }
}
