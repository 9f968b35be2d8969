//! What there is to be for or against in a post. It is worked out once, for everybody.

use super::{
    Services, TurnError, ask,
    post_form::{
        Choice, DENIALS, choice_in, comes_first, has_words, is_affirmative, is_demand, is_question,
        last_words, may_be_ironic,
    },
};
use crate::{
    base::language::{Language, shortened, terms},
    llm::{ModelError, Sampling, TextRequest},
    prompt::CLAIM_TOKENS,
    record::{
        framing::{Framing, Sides},
        post::{Post, PostKind},
        turn::{Call, Step},
    },
};

/// A longer post says more than one sentence could, and so is its own claim.
const MAX_REWORDED_CHARACTERS: usize = 200;
/// So much of a long post is kept as its claim.
const MAX_CLAIM_CHARACTERS: usize = 2000;
/// A model that is asked to state a question's claim tends to give its own answer, with a denial or with these.
const HEDGES: [&str; 7] = ["both", "depends", "depending", "either", "都", "取决", "各有"];
/// After these come the model's own reasons and doubts.
const CLAIM_ENDS: [&str; 6] = ["\n", ", as ", " because ", ", but ", "，因为", "，但"];

/// A post that a content filter keeps from the model is taken as it stands.
pub async fn perceive(
    post: &Post,
    services: &Services<'_>,
    place: u32,
) -> Result<(Framing, Vec<Call>), TurnError> {
    let mut reader = Reader { text: post.text.trim(), services, place, calls: Vec::new() };
    let framing = match (post.sides, &post.claim) {
        (Some(Sides::None), _) => Ok(Framing::NO_SIDES),
        (sides, Some(claim)) => Ok(Framing::new(sides.unwrap_or_default(), claim)),
        (None, None) if post.kind == PostKind::News => Ok(reader.as_it_stands()),
        (sides, None) => reader.frame(sides).await,
    };
    match framing {
        Err(TurnError::Model(ModelError::Filtered(_))) => Ok((reader.as_it_stands(), reader.calls)),
        framing => Ok((framing?, reader.calls)),
    }
}

struct Reader<'a> {
    text: &'a str,
    services: &'a Services<'a>,
    place: u32,
    calls: Vec<Call>,
}

impl Reader<'_> {
    /// `given` are the sides that the user has named.
    async fn frame(&mut self, given: Option<Sides>) -> Result<Framing, TurnError> {
        let tuning = self.services.tuning;
        if given != Some(Sides::Options) && is_demand(self.text) {
            return Ok(self.as_it_stands());
        }
        if given.is_none()
            && (!has_words(self.text) || self.is("sides", tuning.debate_above).await? == Some(false))
        {
            return Ok(Framing::NO_SIDES);
        }
        let is_reworded =
            self.text.chars().count() <= MAX_REWORDED_CHARACTERS && tuning.debate_above.is_some();
        let choice = choice_in(self.text).filter(|_| given != Some(Sides::Claim) && is_reworded);
        let claim = match choice {
            Some(Choice { up_to_first, first, second }) => {
                let mut claim = self.reworded("options", "", &HEDGES).await?;
                if !claim.as_ref().is_some_and(|claim| comes_first(claim, first, second)) {
                    claim = self.reworded("options", &last_words(up_to_first), &HEDGES).await?;
                }
                let claim = claim.filter(|claim| comes_first(claim, first, second));
                return Ok(Framing::new(Sides::Options, claim.as_deref().unwrap_or(up_to_first)));
            }
            None if !is_reworded => None,
            None if is_question(self.text) => {
                let denials = if is_affirmative(self.text) { &DENIALS[..] } else { &[] };
                self.reworded("question", "", denials).await?
            }
            None if tuning.sarcasm_needs_sign && !may_be_ironic(self.text) => None,
            None if self.is("sarcasm", tuning.sarcasm_above).await? == Some(true) => {
                self.reworded("meaning", "", &[]).await?
            }
            None => None,
        };
        let claim = claim.or(self.as_it_stands().claim);
        Ok(Framing { sides: given.unwrap_or_default(), claim })
    }

    fn as_it_stands(&self) -> Framing {
        Framing::new(Sides::Claim, &shortened(self.text, MAX_CLAIM_CHARACTERS))
    }

    /// None where the model cannot tell.
    async fn is(&mut self, part: &str, threshold: Option<f64>) -> Result<Option<bool>, TurnError> {
        let Some(threshold) = threshold else { return Ok(None) };
        let (language, texts) = (Language::of(self.text), [("post", self.text)]);
        let (log_odds, calls) =
            ask::label(self.services, language, part, &texts, Step::Perceive, self.place).await?;
        self.calls.extend(calls);
        Ok(Some(log_odds > threshold))
    }

    /// None where the model wrote no statement about the post's matter.
    async fn reworded(
        &mut self,
        part: &str,
        opening: &str,
        banned: &[&str],
    ) -> Result<Option<String>, TurnError> {
        let messages = self.services.few_shot(Language::of(self.text)).rewording(part, self.text)?;
        let request = TextRequest {
            messages: messages.clone(),
            max_tokens: CLAIM_TOKENS,
            sampling: Sampling { temperature: 0.0, top_p: 1.0, repetition_penalty: 1.0 },
            opening: opening.to_owned(),
            stop: CLAIM_ENDS.map(str::to_owned).into(),
            banned: banned.iter().copied().map(str::to_owned).collect(),
            place: self.place,
            ..TextRequest::default()
        };
        let written = self.services.model.text(request, Box::new(|_| {})).await?;
        let claim = written.text.trim().trim_matches(['"', '“', '”']).to_owned();
        self.calls.push(Call {
            step: Step::Perceive,
            messages,
            rendered: written.rendered_prompt,
            output: written.text,
        });
        let is_sound =
            !written.truncated && !is_question(&claim) && !terms(&claim).is_disjoint(&terms(self.text));
        Ok(is_sound.then_some(claim))
    }
}
