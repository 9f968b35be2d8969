//! Scores a reply by a language model's expected rating, helped by inference and by measures of the text.

mod aspect;
mod error;
mod findings;
mod judgement;
mod rubric;

pub use aspect::Aspect;
pub use error::JudgeError;
pub use findings::{Findings, Sign};
pub use judgement::{Control, Judgement, Reliability, Reliance, Weights};
use kith_core::{
    agent::value_alignment::{as_sentence, side_taken, value_alignment},
    base::language::{Language, sentences, terms},
    dataset::eval_sample::EvalSample,
    llm::{ChoiceRequest, Embedder, LanguageModel, ModelError, Nli, Sampling, TextRequest, nearness},
    persona::profile::Profile,
    prompt::CHOICE_TOKENS,
};

use crate::{metrics::style::Habits, stats::mean_of, style_markers};

/// Changes with the rubric and with any sign, so that findings kept from before are not used again.
pub const REVISION: u32 = 1;

/// A model that is less likely than this to answer with a rating has not understood the question.
const LEAST_MASS: f64 = 0.2;
const REASON_TOKENS: usize = 60;
/// The log-odds of inference at which a sign is three quarters of its most.
const CLEAR: f64 = 8.0;
/// Inference is slow, and sees contradiction in what is merely unrelated. So only so many facts are asked about,
/// and none that is less near the reply than this.
const FACTS_ASKED: usize = 3;
const FACT_NEARNESS: f64 = 0.3;
/// To inference, any two stories of one life contradict each other. Only one this near a reply is the same story.
pub(crate) const SAME_MATTER: f64 = 0.6;
/// The cosine of a post and a reply that is as likely to be on its subject as not, and how far from that it is plain.
const EVEN_NEARNESS: f64 = 0.18;
const NEARNESS_SPAN: f64 = 0.25;
const SHARED_TERM: f64 = 0.06;
/// Anybody's reply can be this near an assistant's stock answer.
const STOCK_NEARNESS: f64 = 0.42;
/// The fit in style of a reply by anybody, and how far from that it is plain.
const EVEN_STYLE: f64 = 0.65;
const STYLE_SPAN: f64 = 0.2;

pub struct Judge<'a> {
    pub model: &'a dyn LanguageModel,
    pub embedder: &'a dyn Embedder,
    pub nli: Option<&'a dyn Nli>,
    /// Where its requests stand in the model's queue.
    pub place: u32,
}

impl Judge<'_> {
    pub async fn findings(&self, aspect: Aspect, sample: &EvalSample) -> Result<Findings, JudgeError> {
        let mut findings = Findings::default();
        findings.add(Sign::Rating, (self.expected_rating(aspect, sample).await? - 3.0) / 2.0, None);
        match aspect {
            Aspect::Consistency => {
                self.weigh_values(sample, &mut findings).await?;
                self.weigh_facts(sample, &mut findings).await?;
                let fit =
                    mean_of(Habits::of(&sample.profile).fit(&sample.reply).into_iter().map(|(_, fit)| fit));
                findings.add(Sign::Style, fit.map_or(0.0, |fit| (fit - EVEN_STYLE) / STYLE_SPAN), None);
            }
            Aspect::Relevance => {
                let shared = terms(&sample.post).intersection(&terms(&sample.reply)).count().min(3) as f64;
                let to_post =
                    nearness(self.embedder, &sample.reply, &[&sample.post]).await?.pop().unwrap_or_default();
                findings.add(
                    Sign::Topic,
                    (to_post + SHARED_TERM * shared - EVEN_NEARNESS) / NEARNESS_SPAN,
                    None,
                );
            }
            Aspect::Naturalness => {
                let stock = nearness(self.embedder, &sample.reply, &style_markers::STOCK_ANSWERS).await?;
                let stock =
                    ((stock.into_iter().fold(0.0, f64::max) - STOCK_NEARNESS) / NEARNESS_SPAN).max(0.0);
                let phrase = style_markers::assistant(&sample.reply, &sample.post);
                let talk = if phrase.is_some() { 0.0 } else { style_markers::talk(&sample.reply) };
                findings.add(Sign::Voice, talk - 2.0 * stock, None);
                findings.add(
                    Sign::Faults,
                    -f64::from(phrase.is_some() || style_markers::parrots(&sample.reply, &sample.post)),
                    phrase.as_deref(),
                );
            }
        }
        Ok(findings)
    }

    /// The model's own reason for its rating, in a sentence.
    pub async fn explain(
        &self,
        aspect: Aspect,
        sample: &EvalSample,
        findings: &Findings,
    ) -> Result<String, JudgeError> {
        let request = TextRequest {
            messages: rubric::messages(
                self.model,
                aspect,
                sample,
                Some(findings.rating().round() as u32),
                REASON_TOKENS,
            )?,
            max_tokens: REASON_TOKENS,
            sampling: Sampling { temperature: 0.0, ..Sampling::default() },
            stop: vec!["\n".into()],
            place: self.place,
            ..TextRequest::default()
        };
        let text = self.model.text(request, Box::new(|_| {})).await?.text;
        Ok(sentences(&text).first().map_or(String::new(), |first| first.to_string()))
    }

    async fn expected_rating(&self, aspect: Aspect, sample: &EvalSample) -> Result<f64, JudgeError> {
        let (messages, choices) = (
            rubric::messages(self.model, aspect, sample, None, CHOICE_TOKENS)?,
            (1..=5).map(|rating| rating.to_string()).collect(),
        );
        let choice = self
            .model
            .choose(ChoiceRequest { messages, choices, place: self.place, ..ChoiceRequest::default() })
            .await?;
        let expected: f64 =
            (1..).zip(&choice.probabilities).map(|(rating, chance)| f64::from(rating) * chance).sum();
        if choice.mass >= LEAST_MASS && expected.is_finite() {
            Ok(expected)
        } else {
            Err(JudgeError::NoRating)
        }
    }

    async fn weigh_values(
        &self,
        EvalSample { profile, post, reply }: &EvalSample,
        findings: &mut Findings,
    ) -> Result<(), ModelError> {
        let Some(nli) = self.nli.filter(|_| !profile.values.is_empty()) else { return Ok(()) };
        let clearness = |log_odds: f64| (log_odds / CLEAR).tanh();
        let on_reply = value_alignment(self.embedder, self.nli, profile, reply).await?;
        findings.add(
            Sign::Values,
            clearness(on_reply.support.unwrap_or_default()),
            on_reply.value.map(|index| profile.values[index].text()),
        );
        // A question has no side to take.
        if !post.trim_end().ends_with(['?', '？']) {
            let expected =
                value_alignment(self.embedder, self.nli, profile, post).await?.support.unwrap_or_default();
            findings.add(
                Sign::Side,
                clearness(expected) * clearness(side_taken(nli, post, reply).await?),
                None,
            );
        }
        Ok(())
    }

    async fn weigh_facts(&self, sample: &EvalSample, findings: &mut Findings) -> Result<(), ModelError> {
        let Some(nli) = self.nli else { return Ok(()) };
        let (mut near, memories) =
            (Vec::new(), sample.profile.memory.long_term.iter().map(|text| as_sentence(text)));
        for (facts, least) in [
            (facts(&sample.profile, Language::of(&sample.reply)), FACT_NEARNESS),
            (memories.collect(), SAME_MATTER),
        ] {
            let all = nearness(self.embedder, &sample.reply, &facts).await?.into_iter().zip(facts);
            near.extend(all.filter(|(nearness, _)| *nearness >= least));
        }
        near.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        near.truncate(FACTS_ASKED);
        let inferences =
            nli.infer(near.iter().map(|(_, fact)| (sample.reply.clone(), fact.clone())).collect()).await?;
        let bearings =
            inferences.iter().map(|inference| inference.entails - inference.contradicts).zip(&near);
        if let Some((amount, (_, fact))) = bearings.max_by(|(a, _), (b, _)| a.abs().total_cmp(&b.abs())) {
            findings.add(Sign::Facts, amount, Some(fact));
        }
        Ok(())
    }
}

/// What the person could say of themselves.
fn facts(profile: &Profile, language: Language) -> Vec<String> {
    let identity = &profile.core_identity;
    let stated = [
        identity.age.map(|age| language.either(format!("I am {age} years old."), format!("我今年{age}岁。"))),
        identity
            .occupation
            .as_ref()
            .map(|job| language.either(format!("My occupation is {job}."), format!("我的职业是{job}。"))),
        identity
            .region
            .as_ref()
            .map(|region| language.either(format!("I live in {region}."), format!("我在{region}。"))),
    ];
    let told = identity.about.iter().flat_map(|about| sentences(about));
    stated.into_iter().flatten().chain(told.map(as_sentence)).collect()
}

#[cfg(test)]
mod tests;
