//! How a person judges a reply from its text alone: which side it takes, how strong its case is, and whether it is new.

use super::{Agent, TurnError, ask, check, value_alignment::side_taken};
use crate::{
    base::{
        coverage::Coverage,
        language::{Language, terms},
        probability::{Probability, rounded},
    },
    llm::{nearness, tuning::Scale},
    persona::stance::Stance,
    record::turn::{Persuasion, Step},
};

/// A stranger's argument is as likely to be for a claim as against it at this leaning.
const EVEN_LEANING: f64 = 1.5;
/// A leaning of this much is three quarters of the way to a plain side.
const PLAIN_LEANING: f64 = 4.0;
/// What an "I agree" or "You are wrong" adds, where the side of what it answers is known.
const VERDICT_LEANING: f64 = 4.0;
/// A text that is less near the claim than this is partly about something else.
const ON_TOPIC: f64 = 0.2;
/// The multilingual inference model often mistakes the side, so the language model counts for most beside it.
const MODEL_LEANING: f64 = 1.8;
const MULTILINGUAL_SHARE: f64 = 0.25;

/// The log-odds that a case is strong grow with the model's answer in standard deviations, with the logarithm of the
/// number of its different words, and with its nearness to the claim. Fitted on pairs that people ranked.
const ANSWER_WEIGHT: f64 = 0.63;
const SUBSTANCE_WEIGHT: f64 = 1.15;
const NEARNESS_WEIGHT: f64 = 1.0;
const STRENGTH_OFFSET: f64 = -3.9;
/// More words than these add nothing.
const MAX_TERMS: f64 = 60.0;

/// A reply is wholly new up to the first nearness to one that was read before, and a repeat from the second.
const NEW_UP_TO: f64 = 0.6;
const REPEAT_FROM: f64 = 0.9;
/// What a repeat still counts.
const LEAST_NOVELTY: f64 = 0.1;

impl Agent<'_> {
    /// None at the post itself, and under one without sides. Its shift is left for the decision.
    pub(super) async fn reason(&mut self) -> Result<Option<Persuasion>, TurnError> {
        let (scene, text) = (self.scene, self.scene.message());
        let Some(claim) = scene.claim().filter(|_| !scene.is_at_post()) else { return Ok(None) };
        self.begin(Step::Reason);
        let to_claim = self.nearness_to(claim, text).await?;
        let to_read = nearness(self.services.embedder, text, &scene.conversation.read)
            .await?
            .into_iter()
            .fold(0.0, f64::max);

        let verdict = verdict_leaning(text, self.answered_side());
        let side = side(self.leaning(claim, text, Step::Reason).await?, to_claim, verdict);
        let answer = self.ask("strength", claim, text, Step::Reason).await?;
        Ok(Some(Persuasion {
            side,
            strength: strength(answer, self.services.tuning.strength, text, to_claim),
            novelty: rounded(((REPEAT_FROM - to_read) / (REPEAT_FROM - NEW_UP_TO)).clamp(LEAST_NOVELTY, 1.0)),
            shift: 0.0,
        }))
    }

    /// The side that a stranger would read from the person's own reply. None under a post without sides.
    pub(super) async fn reply_side(
        &mut self,
        reply: &str,
        leaning: Option<f64>,
    ) -> Result<Option<f64>, TurnError> {
        let scene = self.scene;
        let Some(claim) = scene.claim().filter(|_| !reply.is_empty()) else { return Ok(None) };
        let to_claim = self.nearness_to(claim, reply).await?;
        let verdict = verdict_leaning(reply, f64::from(scene.is_at_post()));
        let leaning = match leaning {
            Some(known) => known,
            None => self.leaning(claim, reply, Step::Check).await?,
        };
        Ok(Some(side(leaning, to_claim, verdict)))
    }

    async fn nearness_to(&self, claim: &str, text: &str) -> Result<f64, TurnError> {
        Ok(nearness(self.services.embedder, text, &[claim]).await?.pop().unwrap_or(0.0))
    }

    /// Above zero where the text is for the claim, and below where it is against.
    pub(super) async fn leaning(&mut self, claim: &str, text: &str, step: Step) -> Result<f64, TurnError> {
        let inferred = side_taken(self.services.nli, claim, text).await?;
        match self.services.tuning.even_side.filter(|_| self.services.coverage == Coverage::Multilingual) {
            Some(even) => {
                let answer = self.ask("side", claim, check::without_verdict(text), step).await?;
                Ok(MODEL_LEANING * (answer - even) + MULTILINGUAL_SHARE * inferred)
            }
            None => Ok(inferred),
        }
    }

    /// That of what the message answers. A person knows the side of the post, and their own.
    fn answered_side(&self) -> f64 {
        let scene = self.scene;
        match scene.conversation.path.last() {
            None => 1.0,
            Some(line) if line.author.as_deref() == Some(scene.person.profile.name()) => {
                scene.view.map_or(0.0, |view| view.p_agree().lean().signum())
            }
            Some(_) => 0.0,
        }
    }

    async fn ask(&mut self, part: &str, claim: &str, text: &str, step: Step) -> Result<f64, TurnError> {
        let texts = [("post", claim), ("text", text)];
        let (log_odds, calls) =
            ask::label(self.services, Language::of(text), part, &texts, step, self.scene.place()).await?;
        self.calls.extend(calls);
        Ok(log_odds)
    }
}

/// From -1 to 1.
fn side(leaning: f64, to_claim: f64, verdict: f64) -> f64 {
    let on_topic = (to_claim / ON_TOPIC).clamp(0.0, 1.0);
    rounded(((on_topic * (leaning - EVEN_LEANING) + verdict) / PLAIN_LEANING).tanh())
}

fn verdict_leaning(text: &str, answered_side: f64) -> f64 {
    match check::verdict(text) {
        Some(Stance::Agree) => VERDICT_LEANING * answered_side,
        Some(Stance::Disagree) => -VERDICT_LEANING * answered_side,
        _ => 0.0,
    }
}

fn strength(answer: f64, Scale { mean, spread }: Scale, text: &str, nearness: f64) -> f64 {
    // A Chinese word gives two or three pairs of characters.
    let substance = (terms(text).len() as f64 * Language::of(text).either(1.0, 0.45)).min(MAX_TERMS).ln_1p();
    let answer = ((answer - mean) / spread).clamp(-3.0, 3.0);
    let log_odds = ANSWER_WEIGHT * answer + SUBSTANCE_WEIGHT * substance + NEARNESS_WEIGHT * nearness;
    Probability::from_log_odds(log_odds + STRENGTH_OFFSET).get()
}
