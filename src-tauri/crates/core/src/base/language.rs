//! Telling English from Chinese, and measuring text in either.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[rustfmt::skip]
const EMPTY_WORDS: [&str; 52] = [
    "the", "and", "but", "for", "from", "with", "about", "into", "than", "that", "this", "these", "those", "there",
    "are", "was", "were", "been", "has", "have", "had", "does", "did", "can", "could", "will", "would", "should",
    "must", "not", "you", "your", "our", "they", "them", "their", "its", "it's", "she", "her", "his", "who", "what",
    "when", "why", "how", "which", "all", "more", "some", "just", "very",
];
const ABBREVIATIONS: [&str; 8] = ["mr", "mrs", "ms", "dr", "st", "vs", "prof", "jr"];

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS,
)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    En,
    Zh,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::En, Self::Zh];

    /// Chinese when it has more Han characters than other words, so that a Chinese name does not tip an
    /// English sentence, nor a brand a Chinese one.
    pub fn of(text: &str) -> Self {
        let han = text.chars().filter(|character| is_han(*character)).count();
        if 2 * han > words(text).len() { Self::Zh } else { Self::En }
    }

    /// From a tag such as `zh-CN`, or the language's name in either language.
    pub fn named(name: &str) -> Option<Self> {
        match name.trim().split(['-', '_', ' ']).next()?.to_lowercase().as_str() {
            "en" | "english" | "英语" | "英文" => Some(Self::En),
            "zh" | "chinese" | "mandarin" | "中文" | "汉语" | "简体中文" | "普通话" => {
                Some(Self::Zh)
            }
            _ => None,
        }
    }

    /// Whichever of the two is in this language.
    pub fn either<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::En => english,
            Self::Zh => chinese,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::En => "English",
            Self::Zh => "Chinese",
        }
    }
}

pub fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}')
}

/// Runs of letters and digits, with each Han character counted as a word.
pub fn words(text: &str) -> Vec<&str> {
    let (mut words, mut start) = (Vec::new(), None);
    for (at, character) in text.char_indices().chain([(text.len(), ' ')]) {
        let within_word = start.is_some() && matches!(character, '\'' | '’');
        if (character.is_alphanumeric() && !is_han(character)) || within_word {
            start.get_or_insert(at);
            continue;
        }
        words.extend(start.take().map(|start| &text[start..at]));
        if is_han(character) {
            words.push(&text[at..at + character.len_utf8()]);
        }
    }
    words
}

pub fn is_emoji(character: char) -> bool {
    matches!(character, '\u{2600}'..='\u{27BF}' | '\u{2B50}' | '\u{1F000}'..='\u{1FAFF}')
}

/// The text's longer words without a plural's ending, and its pairs of Chinese characters.
pub fn terms(text: &str) -> BTreeSet<String> {
    let text = text.to_lowercase();
    let words = words(&text);
    let pairs = words.windows(2).filter(|pair| pair.iter().all(|word| word.starts_with(is_han)));
    let telling = words.iter().filter(|word| word.chars().count() > 2 && !EMPTY_WORDS.contains(word));
    telling.map(|word| word.trim_end_matches('s').to_owned()).chain(pairs.map(<[_]>::concat)).collect()
}

/// How many words the text has, at two characters to a Chinese word.
pub fn word_count(text: &str) -> f64 {
    words(text).iter().map(|word| if word.starts_with(is_han) { 0.5 } else { 1.0 }).sum()
}

/// Each sentence or line, with its closing marks.
pub fn sentences(text: &str) -> Vec<&str> {
    let (mut sentences, mut start, mut is_closing) = (Vec::new(), 0, None);
    for (at, character) in text.char_indices() {
        let closes = ".!?…。！？".contains(character);
        if !closes && is_closing.is_some() && "\"'”’)）」".contains(character) {
            continue;
        }
        let ends = match is_closing {
            _ if closes => false,
            Some(mark) if "。！？".contains(mark) || is_han(character) => true,
            // As in "the end.The next", and not in "3.5" or "U.S".
            Some(_) if character.is_uppercase() => {
                text[..at].chars().rev().skip(1).take(2).all(char::is_lowercase)
            }
            Some(mark) => {
                character.is_whitespace() && (mark != '.' || !ends_in_abbreviation(&text[start..at]))
            }
            None => character == '\n',
        };
        if ends {
            sentences.push(text[start..at].trim());
            start = at;
        }
        is_closing = closes.then_some(character);
    }
    sentences.push(text[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

fn ends_in_abbreviation(text: &str) -> bool {
    let last = text.trim_end_matches('.').rsplit([' ', '.']).next().unwrap_or_default();
    let is_initial = last.len() == 1 && last != "I" && last.starts_with(char::is_alphabetic);
    is_initial || ABBREVIATIONS.iter().any(|known| last.eq_ignore_ascii_case(known))
}

/// The text up to the end of so many words, at two characters to a Chinese word. None if it has fewer.
pub fn first_words(text: &str, count: usize) -> Option<&str> {
    let count = count * if Language::of(text) == Language::Zh { 2 } else { 1 };
    let last = *words(text).get(count.checked_sub(1)?)?;
    Some(text[..last.as_ptr().addr() - text.as_ptr().addr() + last.len()].trim_start())
}

/// Where the phrase stands in the text as whole words, in any case of its Latin letters. So "as an AI" is not
/// found in "has an aim".
pub fn phrase_starts<'a>(text: &'a str, phrase: &'a str) -> impl Iterator<Item = usize> + 'a {
    let (bytes, wanted) = (text.as_bytes(), phrase.as_bytes());
    let starts = bytes.windows(wanted.len().max(1)).enumerate();
    starts
        .filter(move |(at, found)| {
            found.eq_ignore_ascii_case(wanted)
                && !is_within_word(text, *at)
                && !is_within_word(text, at + wanted.len())
        })
        .map(|(at, _)| at)
}

/// Whether there is a Latin letter or a digit on both sides of this place.
pub fn is_within_word(text: &str, at: usize) -> bool {
    at > 0 && text.as_bytes().get(at - 1..=at).is_some_and(|pair| pair.iter().all(u8::is_ascii_alphanumeric))
}

pub fn has_phrase(text: &str, phrase: &str) -> bool {
    phrase_starts(text, phrase).next().is_some()
}

/// How many of the phrases the text holds.
pub fn count_phrases(text: &str, phrases: &[&str]) -> usize {
    let text = text.replace('’', "'");
    phrases.iter().filter(|phrase| has_phrase(&text, phrase)).count()
}

/// Whether nothing in the text would show.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(|character| {
        character.is_whitespace()
            || character.is_control()
            || matches!(character, '\u{200B}'..='\u{200F}' | '\u{FEFF}')
    })
}

/// In Unicode's composed form (NFC), so that texts which look the same are equal.
pub fn composed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

/// The same for names that differ only in their letter case, their spaces or the spelling of an accent.
pub fn caseless(name: &str) -> String {
    composed(&single_spaced(name)).to_lowercase()
}

/// With one space for each run of spaces and line breaks.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// For a model whose tokenizer is not at hand.
pub fn estimate_tokens(text: &str) -> usize {
    text.chars().map(|character| if character.is_ascii() { 1 } else { 4 }).sum::<usize>().div_ceil(4)
}

/// The text if it has at most `characters`, or else its start and an ellipsis.
pub fn shortened(text: &str, characters: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(characters) else { return text.to_owned() };
    let at_word = text[..end].rfind(' ').filter(|space| *space > end * 3 / 4).unwrap_or(end);
    format!("{}…", text[..at_word].trim_end())
}

/// A name's first word that is no title or article.
pub fn first_name(name: &str) -> &str {
    let is_title = |word: &str| {
        let word = word.trim_end_matches('.');
        ABBREVIATIONS.iter().chain(&["the", "sir"]).any(|title| word.eq_ignore_ascii_case(title))
    };
    name.split_whitespace().find(|word| !is_title(word)).unwrap_or(name)
}

/// A text's words, whatever their case and punctuation. One without any stands for itself.
pub fn normalised(text: &str) -> String {
    let normalised = words(&text.to_lowercase().replace('’', "'")).join(" ");
    if normalised.is_empty() { text.trim().to_owned() } else { normalised }
}

/// What stands inside a code fence that opens the text, or that follows a line such as "Here is my reply:". The fence
/// need not be closed.
pub fn unfenced(text: &str) -> &str {
    let announced =
        text.trim_start().split_once('\n').filter(|(first, _)| first.trim_end().ends_with([':', '：']));
    let fenced = [text, announced.map_or("", |(_, rest)| rest)].into_iter().find_map(|text| {
        ["```", "~~~"].into_iter().find_map(|fence| Some((fence, text.trim_start().strip_prefix(fence)?)))
    });
    let Some((fence, inside)) = fenced else { return text };
    let (first_line, rest) = inside.split_once('\n').unwrap_or((inside, ""));
    let is_tag = |line: &str| {
        line.bytes().all(|byte| byte.is_ascii_lowercase())
            || ["text", "plaintext", "markdown", "json"].contains(&line.to_lowercase().as_str())
    };
    let inside = if is_tag(first_line.trim()) { rest } else { inside };
    inside.split(fence).next().unwrap_or_default().trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_foreign_name_does_not_change_the_language() {
        assert_eq!(Language::of("I think 林晓 is right about it"), Language::En);
        assert_eq!(Language::of("新的iPhone Pro太贵了"), Language::Zh);
        assert_eq!(Language::of("@林晓你怎么看？👩🏽‍🏫"), Language::Zh);
        assert_eq!(Language::of("🙂"), Language::En);
    }

    #[test]
    fn sentences_end_at_their_marks_and_not_in_abbreviations() {
        assert_eq!(
            sentences("Dr. Li left the U.S. for 3.5 years.  \"Why?!\" Nobody knows\n好吧。“真的？”是的"),
            [
                "Dr. Li left the U.S. for 3.5 years.",
                "\"Why?!\"",
                "Nobody knows",
                "好吧。",
                "“真的？”",
                "是的"
            ]
        );
    }

    #[test]
    fn words_and_shortening_respect_characters() {
        assert_eq!(words("It's 5点, ok?"), ["It's", "5", "点", "ok"]);
        assert_eq!(shortened("一二三四", 2), "一二…");
        assert_eq!(shortened("one two three four", 15), "one two three…");
    }
}
