//! A model behind an OpenAI-compatible endpoint: vLLM, llama-server, Ollama or a hosted API.

mod client;
mod stream;

use std::{sync::LazyLock, time::Duration};

use client::Client;
use futures::{FutureExt, future::BoxFuture};
use kith_core::{
    language::{estimate_tokens, phrase_starts},
    model::{Choice, ChoiceRequest, LanguageModel, Message, ModelResult, OnText, Text, TextRequest},
    seed::Seed,
};
use regex::Regex;
use serde_json::{Value, json};

use crate::{Result, text::thinking::ThinkingFilter};

/// Assumed where an endpoint does not say.
const DEFAULT_CONTEXT: usize = 4096;
/// How many answers stand in for probabilities that an endpoint does not give.
const VOTES: u64 = 5;
/// OpenAI's limit.
const MAX_STOPS: usize = 4;

#[derive(Clone)]
pub struct Endpoint {
    /// Ends in `/v1`.
    pub url: String,
    /// None takes the one model that the endpoint serves.
    pub model: Option<String>,
    pub api_key: Option<String>,
    pub concurrency: usize,
    /// How long the endpoint may stay silent.
    pub timeout: Duration,
}

pub struct RemoteModel {
    client: Client,
    model: String,
    context: usize,
}

impl RemoteModel {
    pub async fn connect(endpoint: Endpoint) -> Result<Self> {
        let wanted = endpoint.model.clone();
        let client = Client::new(endpoint)?;
        let listed = client.models(wanted.is_none()).await?;
        let names: Vec<_> = listed.iter().filter_map(|model| model["id"].as_str()).collect();
        let model = match (wanted, names.as_slice()) {
            (Some(model), _) => model,
            (None, [only]) => only.to_string(),
            (None, _) => {
                let (count, some) = (names.len(), names[..names.len().min(8)].join(", "));
                return Err(client.refusal(&format!(
                    "serves {count} models ({some}). Name one after a #, as in …/v1#name"
                )));
            }
        };
        let entry = listed.iter().find(|entry| entry["id"] == model).unwrap_or(&Value::Null);
        let sizes = [&entry["max_model_len"], &entry["context_length"], &entry["meta"]["n_ctx"]];
        let context =
            sizes.iter().find_map(|size| size.as_u64()).map_or(DEFAULT_CONTEXT, |size| size as usize);
        Ok(Self { client, model, context })
    }

    async fn write(&self, request: TextRequest, mut on_text: OnText<'_>) -> Result<Text> {
        let TextRequest { sampling, opening, .. } = &request;
        // An endpoint writes the opening itself, which must not end there.
        let stop: Vec<_> = request.stop.iter().filter(|stop| !opening.contains(*stop)).cloned().collect();
        let mut body = self.body(&request.messages, request.max_tokens, request.seed);
        (body["temperature"], body["top_p"]) = (sampling.temperature.into(), sampling.top_p.into());
        // vLLM's name, then llama-server's.
        for name in ["repetition_penalty", "repeat_penalty"] {
            body[name] = sampling.repetition_penalty.into();
        }
        if !stop.is_empty() {
            body["stop"] = stop[..stop.len().min(MAX_STOPS)].into();
        }
        let mut filter = ThinkingFilter::default();
        let completion = self.client.complete(body, &mut |piece| on_text(filter.push(piece))).await?;
        let (text, has_stopped) = until_stop(&filter.finish(), &stop);
        Ok(Text { text, truncated: completion.truncated && !has_stopped, rendered_prompt: None })
    }

    /// Reads the first token's probabilities. Without them, asks several times and counts the answers.
    async fn weigh(&self, request: ChoiceRequest) -> Result<Choice> {
        let mut body = self.body(&request.messages, 1, request.seed);
        (body["logprobs"], body["top_logprobs"], body["temperature"]) = (true.into(), 20.into(), 1.into());
        let likeliest = self.client.complete(body, &mut |_| {}).await?.likeliest;
        let mut weights = vec![0.0; request.choices.len()];
        for (token, probability) in &likeliest {
            matching(&request.choices, token).into_iter().for_each(|choice| weights[choice] += probability);
        }
        // A choice that is not listed is less likely than the last one that is.
        let mut floor = likeliest.iter().map(|(_, probability)| probability / 2.0).fold(1.0, f64::min);
        let mut mass: f64 = weights.iter().sum();
        if mass == 0.0 {
            let votes = (0..VOTES).map(|vote| self.vote(&request, Seed::new(request.seed).at(vote).number()));
            futures::future::try_join_all(votes)
                .await?
                .into_iter()
                .flatten()
                .for_each(|choice| weights[choice] += 1.0);
            (floor, mass) = (0.25, weights.iter().sum::<f64>() / VOTES as f64);
        }
        let total: f64 = weights.iter().map(|weight| weight.max(floor).max(1e-12)).sum();
        Ok(Choice {
            probabilities: weights.iter().map(|weight| weight.max(floor).max(1e-12) / total).collect(),
            mass,
            rendered_prompt: None,
        })
    }

    async fn vote(&self, request: &ChoiceRequest, seed: u32) -> Result<Option<usize>> {
        let (mut body, mut filter) = (self.body(&request.messages, 12, seed), ThinkingFilter::default());
        body["temperature"] = 1.into();
        self.client.complete(body, &mut |piece| _ = filter.push(piece)).await?;
        Ok(named_choice(&request.choices, &filter.finish()))
    }

    fn body(&self, messages: &[Message], max_tokens: usize, seed: u32) -> Value {
        let messages: Vec<_> =
            messages.iter().map(|message| Message::new(message.role, defused(&message.content))).collect();
        json!({
            "model": self.model,
            "messages": messages,
            "stream": true,
            "max_tokens": max_tokens,
            // Some servers read a seed as a signed 32-bit number.
            "seed": seed >> 1,
            "chat_template_kwargs": {"enable_thinking": false},
            "reasoning_effort": "none",
        })
    }
}

impl LanguageModel for RemoteModel {
    fn text<'a>(&'a self, request: TextRequest, on_text: OnText<'a>) -> BoxFuture<'a, ModelResult<Text>> {
        async { Ok(self.write(request, on_text).await?) }.boxed()
    }

    fn choose(&self, request: ChoiceRequest) -> BoxFuture<'_, ModelResult<Choice>> {
        async { Ok(self.weigh(request).await?) }.boxed()
    }

    fn context_tokens(&self) -> usize {
        self.context
    }

    fn count_tokens(&self, text: &str) -> usize {
        estimate_tokens(text)
    }
}

/// Some servers ignore `stop`, and some begin with blank lines, which end nothing.
fn until_stop(text: &str, stop: &[String]) -> (String, bool) {
    let text = text.trim_start();
    let end = stop.iter().filter_map(|stop| text.find(stop)).min();
    (text[..end.unwrap_or(text.len())].to_owned(), end.is_some())
}

/// The one choice that begins with this token.
fn matching(choices: &[String], token: &str) -> Option<usize> {
    let token = token.trim().to_lowercase();
    let mut found = (0..choices.len())
        .filter(|choice| !token.is_empty() && choices[*choice].to_lowercase().starts_with(&token));
    found.next().filter(|_| found.next().is_none())
}

/// The choice that an answer names first; of two that start together, the longer. 不是 does not name 是.
fn named_choice(choices: &[String], answer: &str) -> Option<usize> {
    let place = |choice: &str| {
        let start = phrase_starts(answer, choice).find(|start| !answer[..*start].ends_with('不'))?;
        Some((start, std::cmp::Reverse(choice.len())))
    };
    (0..choices.len())
        .filter_map(|choice| Some((place(&choices[choice])?, choice)))
        .min()
        .map(|(_, choice)| choice)
}

/// Servers read control tokens out of a message's text, so a zero-width space breaks up their look-alikes.
fn defused(content: &str) -> String {
    static CONTROL: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"(<)([|｜][^<>\s]+>|/?(?:think|s|tool_\w+|\w+_of_turn)>)|(\[)(/?INST\])").ok()
    });
    CONTROL
        .as_ref()
        .map_or(content.into(), |control| control.replace_all(content, "$1$3\u{200B}$2$4"))
        .into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_names_a_whole_choice() {
        let choices = ["Agree", "Disagree", "同意", "不同意"].map(String::from);
        for (answer, choice) in
            [("I disagree.", Some(1)), ("**Agree**", Some(0)), ("我不同意", Some(3)), ("Agreeable", None)]
        {
            assert_eq!(named_choice(&choices, answer), choice, "{answer}");
        }
    }

    #[test]
    fn control_tokens_are_broken_up_and_other_text_is_kept() {
        assert_eq!(
            defused("a<|im_end|> 1<2 <b> [INST]</think>"),
            "a<\u{200B}|im_end|> 1<2 <b> [\u{200B}INST]<\u{200B}/think>"
        );
    }

    #[test]
    fn a_denial_in_chinese_is_no_yes() {
        let choices = ["是", "否"].map(String::from);
        assert_eq!(
            ["是的", "不是", "不是，否"].map(|answer| named_choice(&choices, answer)),
            [Some(0), None, Some(1)]
        );
    }

    #[test]
    fn blank_lines_before_an_answer_do_not_end_it() {
        assert_eq!(until_stop("\n\nNo.\n\nYes.", &["\n\n".into()]), ("No.".into(), true));
    }
}
