//! How somebody writes, measured from their texts in English or Chinese.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::base::{
    language::{Language, count_phrases, is_emoji, sentences, word_count, words},
    probability::rounded,
};

#[rustfmt::skip]
pub const SLANG: [&str; 44] = [
    "lol", "lmao", "haha", "omg", "tbh", "imo", "imho", "idk", "btw", "smh", "ngl", "gonna", "wanna", "gotta", "kinda",
    "sorta", "dunno", "ain't", "y'all", "yeah", "yep", "nope", "nah", "dude", "bro", "mate", "ugh", "meh", "damn",
    "crap", "sucks", "shit", "fucking", "wtf", "哈哈", "绝了", "离谱", "无语", "咋", "啥", "靠谱", "吐槽", "服了", "笑死",
];
const LAUGHTER: [&str; 12] =
    ["lol", "lmao", "haha", "hahaha", "hehe", "jk", "😂", "🤣", "😅", "哈哈", "笑死", "嘿嘿"];
#[rustfmt::skip]
const FORMAL_WORDS: [&str; 24] = [
    "however", "therefore", "moreover", "furthermore", "regarding", "nevertheless", "thus", "whom", "consequently",
    "in addition", "in order to", "whereas", "shall", "ought", "因此", "然而", "应当", "此外", "鉴于", "应该", "應該",
    "予以", "是否", "并非",
];
const CHINESE_PARTICLES: [&str; 9] = ["啊", "吧", "呀", "嘛", "啦", "呗", "哦", "哎", "嗯"];
/// In letters.
const LONG_WORD: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema, TS)]
pub struct Style {
    pub texts: u32,
    /// In the median text, at two characters to a Chinese word.
    pub words: f64,
    /// The share of the texts that ask something. The next three are such shares too.
    pub questions: f64,
    pub emoji: f64,
    pub hashtags: f64,
    pub laughter: f64,
    /// From 0 for chat to 1 for an essay.
    pub formality: f64,
    /// From -1 to 1.
    pub sentiment: f64,
}

impl Style {
    /// `sentiment` is the texts' mean, which takes a model to measure.
    pub fn of(texts: &[&str], sentiment: f64) -> Self {
        let mean = |measure: &dyn Fn(&str) -> f64| {
            rounded(texts.iter().map(|text| measure(text)).sum::<f64>() / texts.len().max(1) as f64)
        };
        let share = |holds: fn(&str) -> bool| mean(&|text| f64::from(holds(text)));
        let mut lengths: Vec<_> = texts.iter().map(|text| word_count(text)).collect();
        lengths.sort_by(f64::total_cmp);
        Self {
            texts: texts.len() as u32,
            words: lengths.get(lengths.len() / 2).copied().unwrap_or_default(),
            questions: share(|text| sentences(text).into_iter().any(is_question)),
            emoji: share(|text| text.contains(is_emoji)),
            hashtags: share(has_hashtag),
            laughter: share(|text| count_phrases(text, &LAUGHTER) > 0),
            formality: mean(&formality),
            sentiment: rounded(sentiment),
        }
    }
}

pub fn is_question(sentence: &str) -> bool {
    sentence.trim_end_matches(['!', '！', '"', '”', ')']).ends_with(['?', '？'])
}

fn has_hashtag(text: &str) -> bool {
    text.match_indices('#').any(|(at, _)| {
        text[at + 1..].starts_with(char::is_alphabetic)
            && !text[..at].ends_with(|before: char| before.is_ascii_graphic())
    })
}

/// Starts from the middle, and moves with each mark of chat or of an essay.
pub fn formality(text: &str) -> f64 {
    let (words, sentences) = (words(text), sentences(text));
    let share_of = |all: &[&str], holds: fn(&str) -> bool| {
        all.iter().filter(|one| holds(one)).count() as f64 / all.len().max(1) as f64
    };
    let holds = |phrases: &[&str]| count_phrases(text, phrases).min(2) as f64;
    let in_either = 0.15 * holds(&FORMAL_WORDS)
        - 0.2 * holds(&SLANG)
        - 0.15 * f64::from(text.contains(is_emoji))
        - 0.15 * share_of(&sentences, |sentence| sentence.ends_with(['!', '！']))
        + (word_count(text) / sentences.len().max(1) as f64 - 14.0).clamp(-10.0, 10.0) / 100.0;
    let in_its_own = match Language::of(text) {
        Language::En => {
            (share_of(&words, |word| word.len() >= LONG_WORD) - 0.13).min(0.2)
                - 0.25 * share_of(&sentences, |sentence| sentence.starts_with(char::is_lowercase))
                - (2.0 * share_of(&words, |word| word.contains(['\'', '’']) || word == "i")).min(0.15)
                + 0.05
        }
        Language::Zh => 0.05 - 0.15 * holds(&CHINESE_PARTICLES),
    };
    (0.5 + in_either + in_its_own).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn habits_are_counted_by_the_text() {
        let texts = ["Really? lol 😂", "See example.org/?page#top now.", "Go #trams", "这真的可以吗？"];
        let style = Style::of(&texts, 0.25);
        assert_eq!(
            (style.texts, style.words, style.questions, style.emoji, style.hashtags, style.laughter),
            (4, 3.0, 0.5, 0.25, 0.25, 0.25)
        );
    }

    #[test]
    fn chat_is_less_formal_than_an_essay_in_both_languages() {
        for (chat, essay) in [
            (
                "nah i don't buy it, that's gonna flop lol",
                "The proposal is, however, unlikely to succeed without substantial public investment.",
            ),
            ("哈哈这也太离谱了吧！", "该方案缺乏充分论证，因此应当在广泛征求意见之后再行决定。"),
        ] {
            assert!(formality(chat) < 0.2 && formality(essay) > 0.7, "{chat} {}", formality(essay));
        }
    }
}
