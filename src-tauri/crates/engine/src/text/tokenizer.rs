//! Turns chats into tokens so that only the template, never a message, can write a control token.

use std::{collections::HashMap, path::Path};

use aho_corasick::{AhoCorasick, MatchKind};
use kith_core::llm::Message;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokenizers::{AddedVocabulary, DecoderWrapper, Tokenizer};

use super::ChatTemplate;
use crate::{EngineError, Result, error::catch_panic, json::read_json};

/// A noncharacter that breaks up a control token's text within a message while the template runs.
const GUARD: char = '\u{FDD0}';

/// SmolLM3's template takes these out of a message, and obeys them.
const SWITCHES: [&str; 3] = ["/think", "/no_think", "/system_override"];

/// The tokens with which these families end a turn, whatever a file's settings say.
const TURN_ENDS: [&str; 5] = ["<|im_end|>", "<|endoftext|>", "<|eot_id|>", "<|eom_id|>", "<|end_of_text|>"];

pub struct ChatTokenizer {
    pub vocabulary: Vocabulary,
    template: ChatTemplate,
    ends: Vec<u32>,
}

pub struct Prompt {
    pub text: String,
    pub tokens: Vec<u32>,
}

/// A byte-level BPE vocabulary, with its control tokens kept apart from text.
pub struct Vocabulary {
    plain: Tokenizer,
    controls: Vec<(String, u32)>,
    control_finder: AhoCorasick,
    /// Each token's bytes; empty for a control token.
    bytes: Vec<Box<[u8]>>,
}

impl ChatTokenizer {
    pub fn from_folder(folder: &Path) -> Result<Self> {
        let path = folder.join("tokenizer.json");
        let tokenizer: Tokenizer = read_tokenizer(&path)?;
        if !matches!(tokenizer.get_decoder(), Some(DecoderWrapper::ByteLevel(_))) {
            return Err(EngineError::unsupported(&path, "its tokenizer is not byte-level BPE"));
        }
        let controls =
            tokenizer.get_added_tokens_decoder().into_iter().map(|(id, token)| (token.content, id)).collect();
        let settings: Value = read_json(&folder.join("tokenizer_config.json"))?;
        let token =
            |name: &str| settings[name].as_str().or(settings[name]["content"].as_str()).unwrap_or_default();
        let template = Self::template_in(folder, &settings).ok_or_else(|| no_template(folder))?;
        Self::new(
            Vocabulary::new(tokenizer, controls, &path)?,
            &template,
            token("bos_token"),
            token("eos_token"),
        )
    }

    /// The template in a folder: in a file of its own, or among the tokenizer's settings.
    pub(crate) fn template_in(folder: &Path, settings: &Value) -> Option<String> {
        let inline = &settings["chat_template"];
        let named =
            || inline.as_array()?.iter().find(|entry| entry["name"] == "default")?["template"].as_str();
        std::fs::read_to_string(folder.join("chat_template.jinja"))
            .ok()
            .or(inline.as_str().or_else(named).map(str::to_owned))
    }

    pub fn new(vocabulary: Vocabulary, template: &str, bos_token: &str, eos_token: &str) -> Result<Self> {
        let is_end = |text: &str| text == eos_token || TURN_ENDS.contains(&text);
        let ends = vocabulary.controls.iter().filter(|(text, _)| is_end(text)).map(|(_, id)| *id).collect();
        Ok(Self { vocabulary, template: ChatTemplate::new(template, bos_token, eos_token)?, ends })
    }

    pub fn prompt(&self, messages: &[Message]) -> Result<Prompt> {
        let Vocabulary { controls, control_finder, .. } = &self.vocabulary;
        let guard = |message: &Message| {
            let mut content = String::new();
            control_finder.replace_all_with(&message.content, &mut content, |_, found, content| {
                let mut characters = found.chars();
                content.extend(characters.next().into_iter().chain([GUARD]).chain(characters));
                true
            });
            let broken_up = |content: String, switch: &&str| {
                content.replace(switch, &switch.replacen('/', &format!("/{GUARD}"), 1))
            };
            Message::new(message.role, SWITCHES.iter().fold(content, broken_up))
        };
        let text = self.template.render(&messages.iter().map(guard).collect::<Vec<_>>())?;
        let (mut tokens, mut start) = (Vec::new(), 0);
        for found in control_finder.find_iter(&text) {
            tokens.extend(self.vocabulary.encode(&text[start..found.start()].replace(GUARD, ""))?);
            tokens.push(controls[found.pattern().as_usize()].1);
            start = found.end();
        }
        tokens.extend(self.vocabulary.encode(&text[start..].replace(GUARD, ""))?);
        Ok(Prompt { text: text.replace(GUARD, ""), tokens })
    }

    /// The reply as the model would write it after the messages, with the token that ends its turn.
    pub fn example(&self, messages: &[Message], reply: &str) -> Result<Example> {
        let (prompt, written) = (self.prompt(messages)?.tokens, self.vocabulary.encode(reply)?);
        // Some files list several ends. The one to learn is that with which the template closes a message.
        let end = prompt.iter().rev().find(|token| self.ends_turn(**token)).or(self.ends.first()).copied();
        Ok(Example {
            prompt_tokens: prompt.len(),
            tokens: prompt.into_iter().chain(written).chain(end).collect(),
        })
    }

    /// Of so many tokens, those that are neither text nor the end of a turn, thinking tags among them.
    pub fn unwritable(&self, tokens: usize) -> Vec<u32> {
        (0..tokens as u32)
            .filter(|token| self.vocabulary.bytes(*token).is_empty() && !self.ends_turn(*token))
            .collect()
    }

    pub fn ends_turn(&self, token: u32) -> bool {
        self.ends.contains(&token)
    }
}

impl Vocabulary {
    pub(super) fn new(mut plain: Tokenizer, mut controls: Vec<(String, u32)>, path: &Path) -> Result<Self> {
        controls.retain(|(text, _)| !text.is_empty());
        plain.with_added_vocabulary(AddedVocabulary::new()).with_padding(None);
        plain.with_truncation(None).map_err(|error| EngineError::damaged(path, error))?;
        let alphabet = byte_alphabet();
        let mut bytes = vec![Box::default(); plain.get_vocab_size(false)];
        for (text, id) in plain.get_vocab(false) {
            if let Some(slot) = bytes.get_mut(id as usize) {
                *slot = text.chars().filter_map(|character| alphabet.get(&character).copied()).collect();
            }
        }
        for (_, id) in &controls {
            bytes.get_mut(*id as usize).map(std::mem::take);
        }
        let control_finder = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(controls.iter().map(|(text, _)| text))
            .map_err(|error| EngineError::damaged(path, error))?;
        Ok(Self { plain, controls, control_finder, bytes })
    }

    /// Encodes text as text, even where it spells a control token.
    pub fn encode(&self, text: &str) -> Result<Vec<u32>> {
        let encoding =
            self.plain.encode_fast(text, false).map_err(|error| EngineError::Compute(error.to_string()))?;
        Ok(encoding.get_ids().to_vec())
    }

    /// Empty for a control token, and for the spare rows with which some models pad their output.
    pub fn bytes(&self, token: u32) -> &[u8] {
        self.bytes.get(token as usize).map_or(&[], |bytes| bytes)
    }
}

pub(crate) fn read_tokenizer<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = std::fs::read(path).map_err(EngineError::file(path))?;
    let parsed = catch_panic(|| serde_json::from_slice(&bytes).map_err(|error| error.to_string()));
    parsed.flatten().map_err(|cause| EngineError::damaged(path, cause))
}

pub(super) fn no_template(path: &Path) -> EngineError {
    EngineError::unsupported(path, "it has no chat template, so it is not an instruction-tuned model")
}

/// Byte-level BPE writes a printable byte as itself, and numbers the others from U+0100.
fn byte_alphabet() -> HashMap<char, u8> {
    let (printable, others): (Vec<u8>, Vec<u8>) =
        (0..=255).partition(|byte| matches!(byte, 33..=126 | 161..=172 | 174..));
    printable.into_iter().map(|byte| (char::from(byte), byte)).chain(('\u{100}'..).zip(others)).collect()
}

/// A prompt and the reply that is to be learnt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    pub tokens: Vec<u32>,
    /// At least one, and fewer than all.
    pub prompt_tokens: usize,
}

impl Example {
    pub fn reply(&self) -> &[u32] {
        &self.tokens[self.prompt_tokens..]
    }
}
