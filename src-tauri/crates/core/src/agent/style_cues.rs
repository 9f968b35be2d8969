//! Which of a person's habits of writing show in one reply.
//!
//! A small model that is told of a catchphrase uses it every time, so each habit is drawn for the turn instead.

use serde::Serialize;

use crate::{
    base::language::{Language, has_phrase, is_emoji, word_count},
    persona::usage_rate,
    prompt::Scene,
};

/// A reason takes at least this many.
const FEWEST_WORDS: usize = 6;
const SLANG_CHANCE: f64 = 0.35;
/// For the keenest summer-up. One of middling habit never does.
const SUM_UP_CHANCE: f64 = 0.3;

#[derive(Debug, Serialize)]
pub struct StyleCues<'a> {
    pub emoji: bool,
    pub hashtag: bool,
    /// One of their phrases that they have not used lately.
    pub slang: Option<&'a str>,
    /// They begin by summing up the point that they answer.
    pub sum_up: bool,
    /// About how many words they write.
    pub words: Option<usize>,
}

impl<'a> StyleCues<'a> {
    pub fn of(scene: &Scene<'a>) -> Self {
        let (behavior, draw) =
            (&scene.person.profile.behavior_traits, |habit: &str| scene.seed().of(habit).unit());
        let chance = |word: &Option<String>| word.as_deref().map_or(0.0, usage_rate::share);
        let fresh: Vec<_> = behavior.slang.iter().filter(|phrase| !was_just_used(scene, phrase)).collect();
        let slang = fresh
            .get((draw("which slang") * fresh.len() as f64) as usize)
            .filter(|_| draw("slang") < SLANG_CHANCE);
        Self {
            emoji: match behavior.emoji {
                Some(_) => draw("emoji") < chance(&behavior.emoji),
                None => model_reply(scene).is_some_and(has_emoticon),
            },
            hashtag: draw("hashtag") < chance(&behavior.hashtags),
            words: model_reply(scene).map(|reply| (word_count(reply).ceil() as usize).max(FEWEST_WORDS)),
            slang: slang.map(|phrase| phrase.as_str()),
            sum_up: scene.target.is_some()
                && draw("sum up") < SUM_UP_CHANCE * (2.0 * behavior.tendencies.sum_up.unwrap_or(0.5) - 1.0),
        }
    }
}

/// The example reply whose length this turn's follows. An adapter has learnt the person's lengths.
pub fn model_reply<'a>(scene: &Scene<'a>) -> Option<&'a str> {
    let examples =
        Some(&scene.person.profile).filter(|profile| profile.adapter.is_none())?.example_replies.as_slice();
    examples.get(scene.seed().of("length").below(examples.len().max(1))).map(|example| example.reply.as_str())
}

/// Phrases that would be someone else's voice, or the person's own worn thin.
pub fn slang_to_avoid(scene: &Scene) -> Vec<String> {
    let own = &scene.person.profile.behavior_traits.slang;
    let author = scene.target.as_ref().and_then(|reply| scene.plan.person(&reply.person));
    let theirs = author.into_iter().flat_map(|author| &author.profile.behavior_traits.slang);
    let borrowed = theirs.filter(|phrase| !own.contains(phrase) && has_phrase(scene.message(), phrase));
    borrowed.chain(own.iter().filter(|phrase| was_just_used(scene, phrase))).cloned().collect()
}

/// Chinese platforms write theirs in brackets, as in "[笑哭]".
fn has_emoticon(reply: &str) -> bool {
    reply.contains(is_emoji) || (Language::of(reply) == Language::Zh && reply.contains('['))
}

fn was_just_used(scene: &Scene, phrase: &str) -> bool {
    scene
        .recent
        .iter()
        .rev()
        .take(2)
        .filter_map(|turn| turn.reply.as_deref())
        .any(|reply| has_phrase(reply, phrase))
}
