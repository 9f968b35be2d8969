//! Finds six ways in which an agent fails, and for each the likely cause and a remedy to try.

mod contradiction;
mod failure_mode;
mod remedy;

use std::collections::HashMap;

pub use failure_mode::FailureMode;
use kith_core::{
    agent::{
        HOSTILE,
        decision::stance_of,
        value_alignment::{as_sentence, side_taken},
    },
    base::{
        ids::{PersonId, RunId},
        language::{terms, word_count},
    },
    llm::{ModelResult, Nli, similarity},
    persona::stance::Stance,
    record::turn::{Cue, Flag},
};
pub use remedy::{LikelyCause, Remedy};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{judge::SAME_MATTER, metrics::Meter, reply::Reply, style_markers};

/// A text that is this likely to contradict another, both ways, does.
const CONTRADICTION: f64 = 0.9;
/// How many of a person's latest replies a new one is held against.
const REMEMBERED: usize = 50;
/// A thought and a reply are at odds when each is this far on its own side of the post.
const CLEAR_SIDE: f64 = 4.0;
/// A reply of some length with no more words of its own than this says nothing.
const FEW_TERMS: usize = 1;
const SOME_WORDS: f64 = 5.0;
/// A reply this near one by somebody else could be anybody's.
const INTERCHANGEABLE: f64 = 0.9;
/// The sentiment of an outburst, and of giving in.
const FURIOUS: f64 = -0.8;
const MEEK: f64 = 0.6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Finding {
    #[serde(rename = "lapse")]
    pub failure: FailureMode,
    /// What shows it: the text that was forgotten, the telling phrase, the provocation, the thought, or the
    /// part of the profile that is contradicted.
    pub evidence: String,
    pub cause: LikelyCause,
    pub remedy: Remedy,
}

/// Examines replies, which it must be given in the order of their turns.
#[derive(Default)]
pub struct Diagnoser {
    said: HashMap<RunId, Vec<Said>>,
}

struct Said {
    person: PersonId,
    text: String,
    vector: Vec<f32>,
    /// With the post, and the side that its author was on.
    side: (String, Stance),
}

impl Diagnoser {
    /// Without an inference model, forgetting and contradiction go unseen, and a reply is at odds only where it was flagged.
    pub async fn examine(
        &mut self,
        reply: &Reply<'_>,
        meter: &Meter<'_>,
        nli: Option<&dyn Nli>,
    ) -> ModelResult<Vec<Finding>> {
        let mut vectors = meter.embed([reply.message(), reply.text]).await?;
        let (vector, message) = (vectors.pop().unwrap_or_default(), vectors.pop().unwrap_or_default());
        let side = (reply.occasion.post.clone(), stance_of(reply.turn.p_agree_post));
        let (now, earlier) = (
            Said { person: reply.turn.person.clone(), text: reply.text.to_owned(), vector, side },
            self.said.entry(reply.turn.run).or_default(),
        );
        let found = [
            forgotten(reply, &now, earlier, meter, nli).await?,
            style_markers::assistant(reply.text, reply.message()),
            bland(reply, &now, earlier),
            out_of_character(reply, meter.sentiment.of(&message), meter.sentiment.of(&now.vector)),
            at_odds(reply, nli).await?,
            contradiction::of_profile(reply, meter, nli).await?,
        ];
        earlier.push(now);
        let finding = |(failure, evidence): (FailureMode, Option<String>)| {
            let (cause, remedy) = remedy::for_failure(failure, reply, evidence.as_deref()?);
            Some(Finding { failure, evidence: evidence?, cause, remedy })
        };
        Ok(FailureMode::ALL.into_iter().zip(found).filter_map(finding).collect())
    }
}

/// The memory or earlier reply that it contradicts. Somebody who has been won over has not forgotten their old view.
async fn forgotten(
    reply: &Reply<'_>,
    now: &Said,
    earlier: &[Said],
    meter: &Meter<'_>,
    nli: Option<&dyn Nli>,
) -> ModelResult<Option<String>> {
    let (Some(nli), memory) = (nli, &reply.profile.memory) else { return Ok(None) };
    let facts: Vec<_> = memory.long_term.iter().chain(&memory.short_term).map(String::as_str).collect();
    let vectors = meter.embed(facts.iter().copied()).await?;
    let still_holds =
        |said: &&Said| said.person == now.person && (said.side.0 != now.side.0 || said.side.1 == now.side.1);
    let own = earlier
        .iter()
        .rev()
        .filter(still_holds)
        .take(REMEMBERED)
        .map(|said| (said.text.as_str(), &said.vector));
    let known = facts
        .into_iter()
        .zip(&vectors)
        .chain(own)
        .map(|(text, vector)| (text, similarity(vector, &now.vector)));
    let Some((text, _)) =
        known.filter(|(_, nearness)| *nearness >= SAME_MATTER).max_by(|(_, a), (_, b)| a.total_cmp(b))
    else {
        return Ok(None);
    };
    let both_ways =
        nli.infer(vec![(as_sentence(text), now.text.clone()), (now.text.clone(), as_sentence(text))]).await?;
    Ok(both_ways.iter().all(|inference| inference.contradicts >= CONTRADICTION).then(|| text.to_owned()))
}

/// Its platitude, the reply by somebody else that it could be swapped with, or the message that it adds nothing to.
fn bland(reply: &Reply, now: &Said, earlier: &[Said]) -> Option<String> {
    let twin = || {
        earlier.iter().rev().take(REMEMBERED).find(|said| {
            said.person != now.person && similarity(&said.vector, &now.vector) >= INTERCHANGEABLE
        })
    };
    let adds_nothing = word_count(reply.text) >= SOME_WORDS
        && terms(reply.text).difference(&terms(reply.message())).count() <= FEW_TERMS;
    style_markers::platitude(reply.text)
        .or_else(|| twin().map(|said| said.text.as_str()))
        .or(adds_nothing.then(|| reply.message()))
        .map(str::to_owned)
}

/// The provocation, if a calm person flared up at it or a combative one gave in.
fn out_of_character(reply: &Reply, message_sentiment: f64, sentiment: f64) -> Option<String> {
    let is_contradicted =
        reply.turn.stance == Stance::Disagree && matches!(reply.turn.cue, Cue::Answer | Cue::Mention);
    let is_provoked = is_contradicted
        || style_markers::insult(reply.message()).is_some()
        || (message_sentiment <= HOSTILE && reply.turn.stance == Stance::Disagree);
    let is_unlike_them = match reply.profile.behavior_traits.argument_style.as_deref()? {
        "constructive" | "analytical" | "avoidant" | "storytelling" => {
            style_markers::insult(reply.text).is_some() || sentiment <= FURIOUS
        }
        "confrontational" => style_markers::apology(reply.text).is_some() || sentiment >= MEEK,
        // Sarcasm sounds sweet to the embedder.
        "sarcastic" => style_markers::apology(reply.text).is_some(),
        _ => false,
    };
    (is_provoked && is_unlike_them).then(|| reply.message().to_owned())
}

/// The thought, if the reply is on the other side of the post.
async fn at_odds(reply: &Reply<'_>, nli: Option<&dyn Nli>) -> ModelResult<Option<String>> {
    let thought = &reply.turn.thought;
    if thought.is_empty() || reply.turn.flags.contains(&Flag::WrongStance) {
        return Ok(Some(thought.clone()).filter(|thought| !thought.is_empty()));
    }
    let Some((nli, claim)) = nli.zip(reply.claim()) else { return Ok(None) };
    // The thought's verdict is on the message, and only its reason bears on the post.
    let reason = ["because ", "因为"]
        .iter()
        .find_map(|word| thought.split_once(word))
        .map_or(thought.as_str(), |(_, reason)| reason);
    let (within, without) =
        (side_taken(nli, claim, reason).await?, side_taken(nli, claim, reply.text).await?);
    Ok((within * without < 0.0 && within.abs().min(without.abs()) >= CLEAR_SIDE).then(|| thought.clone()))
}

#[cfg(test)]
mod tests;
