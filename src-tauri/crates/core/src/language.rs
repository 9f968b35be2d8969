//! Telling English from Chinese, and measuring text in either.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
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

    pub fn name(self) -> &'static str {
        match self {
            Self::En => "English",
            Self::Zh => "Chinese",
        }
    }
}

/// Whether the text is plainly neither English nor Chinese. Other languages in Latin letters pass for English.
pub fn is_in_another_script(text: &str) -> bool {
    let letters = || text.chars().filter(|character| character.is_alphabetic());
    3 * letters().filter(|letter| *letter > '\u{024F}' && !is_han(*letter)).count() > letters().count()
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
    let is_joined = move |at: usize| {
        at > 0 && bytes.get(at - 1..=at).is_some_and(|pair| pair.iter().all(u8::is_ascii_alphanumeric))
    };
    let starts = bytes.windows(wanted.len().max(1)).enumerate();
    starts
        .filter(move |(at, found)| {
            found.eq_ignore_ascii_case(wanted) && !is_joined(*at) && !is_joined(at + wanted.len())
        })
        .map(|(at, _)| at)
}

pub fn has_phrase(text: &str, phrase: &str) -> bool {
    phrase_starts(text, phrase).next().is_some()
}

/// Whether nothing in the text would show.
pub fn is_blank(text: &str) -> bool {
    text.chars().all(|character| {
        character.is_whitespace()
            || character.is_control()
            || matches!(character, '\u{200B}'..='\u{200F}' | '\u{FEFF}')
    })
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
    fn other_scripts_are_told_from_borrowed_letters() {
        assert!(["Машины нужно запретить.", "車を禁止すべきです。"].into_iter().all(is_in_another_script));
        assert!(!["Café π is open", "市中心该禁车", "🙂"].into_iter().any(is_in_another_script));
    }

    #[test]
    fn words_and_shortening_respect_characters() {
        assert_eq!(words("It's 5点, ok?"), ["It's", "5", "点", "ok"]);
        assert_eq!(shortened("一二三四", 2), "一二…");
        assert_eq!(shortened("one two three four", 15), "one two three…");
    }
}
