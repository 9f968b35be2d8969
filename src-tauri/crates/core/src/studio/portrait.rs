//! A profile drawn from what somebody wrote. Every value, example and memory in it is their own words, or a
//! statement that they voted for.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::claims;
use crate::{
    base::language::{count_phrases, has_phrase, sentences, shortened, word_count},
    llm::{Embedder, ModelResult, sentiment::Sentiment, similarity},
    persona::{
        mood::Mood,
        profile::{Account, Behavior, Example, Profile, Source, Tendencies, Value, WeightedValue},
        style::{SLANG, Style},
    },
};

const VALUES: usize = 6;
const EXAMPLES: usize = 3;
const MEMORIES: usize = 4;
const PHRASES: usize = 4;
/// Only so many of the likeliest claims and examples are embedded.
const CANDIDATES: usize = 80;
/// A prompt holds this much of an example.
const EXAMPLE_CHARACTERS: usize = 400;
const SOURCE_CHARACTERS: usize = 1000;
/// Two claims this near in meaning are one belief, and those this near bear each other out.
const SAME: f64 = 0.8;
const RELATED: f64 = 0.5;
/// A sentence with this merit has some sign of an opinion.
const CLEAR_MERIT: f64 = 0.4;
const FEW_VALUES: usize = 3;
const ANTECEDENT_WORDS: f64 = 24.0;
/// So many votes tell a habit of liking.
const ENOUGH_VOTES: u32 = 5;
const REASONS: [&str; 10] =
    ["because", "therefore", "however", "evidence", "data", "percent", "for example", "因为", "数据", "例如"];

/// One of the texts that a profile is drawn from.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub text: String,
    pub by: Option<Account>,
    /// What it answered.
    pub context: Option<String>,
    pub context_by: Option<Account>,
    /// Where it can be found again.
    pub place: String,
}

#[derive(Clone, Debug, Default)]
pub struct Record {
    pub written: Vec<Passage>,
    /// Other people's statements that they agreed with, the most telling first.
    pub endorsed: Vec<Passage>,
    pub agreed: u32,
    pub disagreed: u32,
}

/// A draft, for the user to review.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Portrait {
    pub profile: Profile,
    pub style: Style,
    /// How many votes it rests on, besides the texts.
    pub votes: u32,
}

struct Claim<'a> {
    text: String,
    source: &'a Passage,
    merit: f64,
}

/// `profile` brings the person's identity.
pub async fn draw(mut profile: Profile, record: &Record, embedder: &dyn Embedder) -> ModelResult<Portrait> {
    let texts: Vec<_> = record.written.iter().map(|passage| passage.text.as_str()).collect();
    let sample: Vec<_> = record.written.iter().step_by(texts.len().div_ceil(CANDIDATES).max(1)).collect();
    let vectors = embedder.embed(sample.iter().map(|passage| passage.text.clone()).collect()).await?;
    let sentiment = Sentiment::new(embedder).await?;
    let mean = vectors.iter().map(|vector| sentiment.of(vector)).sum::<f64>() / vectors.len().max(1) as f64;
    let style = Style::of(&texts, mean);

    profile.values = beliefs(record, embedder).await?;
    profile.example_replies = examples(&sample, &vectors, &style);
    let told = texts.iter().flat_map(|text| sentences(text));
    let told = told.filter(|told| claims::is_experience(told) && (5.0..=40.0).contains(&word_count(told)));
    profile.memory.long_term = told.take(MEMORIES).map(str::to_owned).collect();
    profile.memory.long_term.dedup();
    profile.behavior_traits = Behavior { tendencies: tendencies(record, &style), ..habits(&texts, &style) };
    // What people write about is darker or brighter than they are, so their mood takes a part of it.
    profile.mood_baseline =
        (!texts.is_empty()).then(|| Mood { pleasure: in_steps(mean / 2.0), ..Mood::default() });
    Ok(Portrait { profile, style, votes: record.agreed + record.disagreed })
}

/// Their own claims, and where those are few, statements that they voted for.
async fn beliefs(record: &Record, embedder: &dyn Embedder) -> ModelResult<Vec<Value>> {
    let mut own: Vec<_> =
        record.written.iter().flat_map(claims_in).filter(|claim| claim.merit > 0.0).collect();
    own.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    // Sentences that merely say something serve only for somebody who never takes a side.
    own.truncate(own.iter().filter(|claim| claim.merit >= CLEAR_MERIT).count().clamp(FEW_VALUES, CANDIDATES));
    let mut values = best(&own, VALUES, embedder).await?;
    let room = if values.is_empty() { VALUES } else { (FEW_VALUES + 1).saturating_sub(values.len()) };
    let endorsed = record.endorsed.iter().filter(|source| room > 0 && claims::merit(&source.text) > 0.0);
    let endorsed = endorsed.take(3 * VALUES).zip(0..).map(|(source, rank)| Claim {
        text: claims::as_value(&source.text),
        source,
        merit: -0.1 * f64::from(rank),
    });
    values.extend(best(&endorsed.collect::<Vec<_>>(), room, embedder).await?);
    Ok(values)
}

/// A claim about "them" or "it" takes along the sentence before it, or else what it answered, if that is short.
fn claims_in(source: &Passage) -> Vec<Claim<'_>> {
    let mut own = sentences(&source.text);
    own.retain(|sentence| !sentence.starts_with('>'));
    let is_short = |text: &&str| word_count(text) <= ANTECEDENT_WORDS;
    let claim = |(index, sentence): (usize, &&str)| {
        let alone = claims::as_value(sentence);
        let before = index.checked_sub(1).map(|before| own[before]).filter(is_short);
        let text = match (before, source.context.as_deref().filter(is_short)) {
            _ if !claims::is_loose(&alone) => alone,
            (Some(before), _) if !claims::is_loose(&claims::as_value(before)) => {
                claims::as_value(&format!("{before} {sentence}"))
            }
            (_, Some(context)) => format!("{alone} (“{context}”)"),
            _ => alone,
        };
        Claim { text, source, merit: claims::merit(sentence) }
    };
    own.iter().enumerate().map(claim).collect()
}

/// The claim and the post, of a value that took along what it answered.
pub fn quoted_post(value: &str) -> Option<(&str, &str)> {
    value.strip_suffix("”)")?.split_once(" (“")
}

/// The best claims, each on something else. One that other texts bear out counts for more, and is held more firmly.
async fn best(all: &[Claim<'_>], most: usize, embedder: &dyn Embedder) -> ModelResult<Vec<Value>> {
    let vectors = embedder.embed(all.iter().map(|claim| claim.text.clone()).collect()).await?;
    let echoes = |index: usize| {
        let is_echo = |other: &usize| {
            all[*other].source.place != all[index].source.place
                && similarity(&vectors[*other], &vectors[index]) >= RELATED
        };
        (0..all.len()).filter(is_echo).count().min(3) as f64
    };
    let merits: Vec<_> = (0..all.len()).map(|index| all[index].merit + 0.15 * echoes(index)).collect();
    let chosen = varied(&merits, &vectors, most).into_iter().map(|index| {
        let Claim { text, source, .. } = &all[index];
        let strength = 0.55 + 0.15 * f64::from(claims::takes_a_side(text)) + 0.08 * echoes(index);
        let quoted = shortened(&source.text, SOURCE_CHARACTERS);
        Value::Weighted(WeightedValue {
            text: text.clone(),
            strength: Some(in_steps(strength)),
            drawn_from: Some(Source {
                text: quoted,
                place: Some(source.place.clone()),
                by: source.by.clone(),
                post_by: source.context_by.clone().filter(|_| quoted_post(text).is_some()),
                ..Source::default()
            }),
            ..WeightedValue::default()
        })
    });
    let mut values: Vec<_> = chosen.collect();
    values.sort_by(|a, b| b.strength().total_cmp(&a.strength()));
    Ok(values)
}

/// Texts of the person's usual length and formality, and above all those whose post is known.
fn examples(passages: &[&Passage], vectors: &[Vec<f32>], style: &Style) -> Vec<Example> {
    let typicality = |passage: &&Passage| {
        let own = Style::of(&[&passage.text], 0.0);
        1.0 + 0.3 * f64::from(passage.context.is_some())
            - 0.4 * ((own.words + 1.0) / (style.words + 1.0)).ln().abs()
            - (own.formality - style.formality).abs()
            - f64::from(passage.text.contains("://") || passage.text.starts_with('>') || own.words < 3.0)
    };
    let chosen = varied(&passages.iter().map(typicality).collect::<Vec<_>>(), vectors, EXAMPLES).into_iter();
    let example = |passage: &Passage| Example {
        post_by: passage.context_by.clone(),
        ..Example::new(passage.context.as_deref().map(opening), opening(&passage.text))
    };
    chosen.map(|index| example(passages[index])).collect()
}

/// Up to `most` indexes of high merit, passing over what is like one that was taken already.
fn varied(merits: &[f64], vectors: &[Vec<f32>], most: usize) -> Vec<usize> {
    let mut taken: Vec<usize> = Vec::new();
    while taken.len() < most {
        let likeness = |index: usize| {
            taken.iter().map(|other| similarity(&vectors[index], &vectors[*other])).fold(0.0, f64::max)
        };
        let open = (0..merits.len().min(vectors.len())).rev().filter(|index| !taken.contains(index));
        let open = open.map(|index| (index, likeness(index))).filter(|(_, likeness)| *likeness < SAME);
        let best = open
            .map(|(index, likeness)| (index, merits[index] - likeness))
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((index, _)) = best else { break };
        taken.push(index);
    }
    taken
}

/// As many whole sentences as fit in a prompt.
fn opening(text: &str) -> String {
    let ends = sentences(text)
        .into_iter()
        .map(|sentence| sentence.as_ptr().addr() - text.as_ptr().addr() + sentence.len());
    let fitting = ends.take_while(|end| text[..*end].chars().count() <= EXAMPLE_CHARACTERS).last();
    fitting.map_or_else(|| shortened(text, EXAMPLE_CHARACTERS), |end| text[..end].to_owned())
}

/// A trait that the texts say nothing of is left unset.
fn habits(texts: &[&str], style: &Style) -> Behavior {
    if texts.is_empty() {
        return Behavior::default();
    }
    let graded = |amount: f64, [low, high]: [f64; 2], words: [&str; 3]| {
        Some(words[usize::from(amount >= low) + usize::from(amount >= high)].to_owned())
    };
    let share = |holds: &dyn Fn(&str) -> bool| {
        texts.iter().filter(|text| holds(text)).count() as f64 / texts.len() as f64
    };
    let styles = [
        ("storytelling", share(&|text| sentences(text).into_iter().any(claims::is_experience)) >= 0.4),
        ("confrontational", style.sentiment <= -0.35 && style.formality < 0.35),
        ("analytical", style.formality >= 0.55 && share(&|text| count_phrases(text, &REASONS) > 0) >= 0.5),
    ];
    let mut slang = BTreeMap::<_, Vec<_>>::new();
    for phrase in SLANG {
        let uses = texts.iter().filter(|text| has_phrase(text, phrase)).count();
        if uses >= (texts.len() / 20).max(2) {
            slang.entry(uses).or_default().push(phrase.to_owned());
        }
    }
    Behavior {
        formality: graded(style.formality, [0.4, 0.62], ["casual", "neutral", "formal"]),
        length: graded(style.words, [18.0, 50.0], ["short", "medium", "long"]),
        emoji: graded(style.emoji, [0.05, 0.5], ["never", "sometimes", "often"]),
        hashtags: graded(style.hashtags, [0.05, 0.5], ["never", "sometimes", "often"]),
        humor: (style.laughter >= 0.15).then(|| "high".into()),
        argument_style: styles.into_iter().find(|(_, shows)| *shows).map(|(style, _)| style.into()),
        slang: slang.into_values().rev().flatten().take(PHRASES).collect(),
        ..Behavior::default()
    }
}

fn tendencies(record: &Record, style: &Style) -> Tendencies {
    let votes = record.agreed + record.disagreed;
    let agreeing = (votes >= ENOUGH_VOTES).then(|| f64::from(record.agreed) / f64::from(votes));
    let has_texts = style.texts > 0;
    Tendencies {
        // A middling habit of asking, 0.5, is a question in one text of five.
        ask: has_texts.then(|| in_steps((0.15 + 0.8 * style.questions.sqrt()).min(1.0))),
        like: agreeing.map(in_steps),
        criticise: agreeing
            .or(has_texts.then(|| 0.5 + style.sentiment / 2.0))
            .map(|kindness| in_steps(1.0 - kindness)),
        ..Tendencies::default()
    }
}

/// To the editor's steps of 0.05.
fn in_steps(amount: f64) -> f64 {
    (amount * 20.0).round() / 20.0 + 0.0
}
