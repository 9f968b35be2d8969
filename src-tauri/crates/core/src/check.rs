//! What makes a reply unfit: the phrases that are kept out of it, and the faults that are found in it.

use std::collections::HashSet;

use crate::{
    language::{Language, words},
    profile::Profile,
    turn::{Flag, Stance},
};

#[rustfmt::skip]
const ASSISTANT_PHRASES: [&str; 20] = [
    "as an AI", "I'm an AI", "I am an AI", "language model", "AI assistant", "I'm here to help",
    "I'm here to assist", "how can I help", "how can I assist", "I apologize", "I don't have personal",
    "I hope this helps", "feel free to ask", "it's important to note", "here's a possible",
    "here is a possible", "作为一个人工智能", "作为AI", "语言模型", "有什么可以帮",
];
#[rustfmt::skip]
const AGREEING: [&str; 20] = [
    "I agree", "I completely agree", "I totally agree", "totally agree", "agreed", "I couldn't agree more",
    "can't argue with that", "you're right", "you are right", "you're absolutely right", "you are absolutely right",
    "spot on", "well said", "good point", "great point", "I'm with you", "我同意", "我完全同意", "我赞同", "你说得对",
];
#[rustfmt::skip]
const DISAGREEING: [&str; 11] = [
    "I disagree", "I have to disagree", "I don't agree", "I do not agree", "I can't agree", "you're wrong",
    "you are wrong", "absolutely not", "我不同意", "我不赞同", "你说得不对",
];
const OBSCENITIES: [&str; 9] =
    ["fuck", "fucking", "fucked", "cunt", "cunts", "bitch", "asshole", "傻逼", "他妈的"];
/// A sentence that starts with this many words of an earlier one is about to copy it.
const COPIED_OPENING_WORDS: usize = 4;
const MAX_BANNED_OPENINGS: usize = 48;
/// A reply repeats a text when this share of its runs of three words is in that text.
const REPEATED_SHARE: f64 = 0.5;
const SENTENCE_ENDS: [char; 7] = ['.', '!', '?', '…', '。', '！', '？'];

/// What a reply is held against.
pub struct Context<'a> {
    pub stance: Stance,
    /// The names of the other people in the thread.
    pub others: Vec<&'a str>,
    pub earlier: Vec<&'a str>,
}

pub fn faults(reply: &str, context: &Context) -> Vec<Flag> {
    let lower = reply.to_lowercase().replace('’', "'");
    let checks = [
        (Flag::Empty, reply.is_empty()),
        (Flag::AssistantVoice, ASSISTANT_PHRASES.iter().any(|phrase| has_phrase(&lower, phrase))),
        (Flag::OtherSpeaker, context.others.iter().any(|name| speaks_as(&lower, &name.to_lowercase()))),
        (Flag::Repetition, context.earlier.iter().any(|text| repeats(&lower, &text.to_lowercase()))),
        (Flag::WrongStance, phrases_against(context.stance).any(|phrase| opens_with(&lower, &phrase))),
    ];
    checks.into_iter().filter_map(|(flag, found)| found.then_some(flag)).collect()
}

pub fn assistant_phrases() -> impl Iterator<Item = String> {
    ASSISTANT_PHRASES.into_iter().map(str::to_owned)
}

/// A small model hears "casual and sarcastic" as leave to swear. A person swears only as their profile does.
pub fn obscenities_foreign_to(profile: &Profile) -> impl Iterator<Item = String> {
    let examples = profile.example_replies.iter().map(|example| example.reply.as_str());
    let own = examples
        .chain(profile.behavior_traits.slang.iter().map(String::as_str))
        .collect::<String>()
        .to_lowercase();
    OBSCENITIES.into_iter().filter(move |word| !own.contains(word)).map(str::to_owned)
}

/// What a person of this stance would not say.
pub fn phrases_against(stance: Stance) -> impl Iterator<Item = String> {
    let phrases: &[&str] = match stance {
        Stance::Agree => &DISAGREEING,
        Stance::Disagree => &AGREEING,
        Stance::Neutral => &[],
    };
    phrases.iter().copied().map(str::to_owned)
}

/// The first words of each sentence in the texts. Banning them keeps a model from copying.
pub fn openings(texts: &[&str]) -> impl Iterator<Item = String> {
    let sentences = texts.iter().flat_map(|text| text.split(SENTENCE_ENDS));
    let openings = sentences.filter_map(|sentence| {
        let count = COPIED_OPENING_WORDS * if Language::of(sentence) == Language::Zh { 2 } else { 1 };
        let last = *words(sentence).get(count - 1)?;
        Some(sentence[..last.as_ptr().addr() - sentence.as_ptr().addr() + last.len()].trim_start().to_owned())
    });
    openings.take(MAX_BANNED_OPENINGS)
}

/// The text without the speaker's own name or a quotation mark before it.
pub fn unlabelled<'a>(text: &'a str, name: &str) -> &'a str {
    let text = text.trim();
    let text =
        text.strip_prefix(name).and_then(|rest| rest.strip_prefix([':', '：'])).unwrap_or(text).trim_start();
    let Some(inside) = text.strip_prefix(['"', '“']) else { return text };
    let inside = inside.strip_suffix(['"', '”']).unwrap_or(inside);
    if inside.contains(['"', '”']) { text } else { inside }
}

/// The text as it is kept. One that was cut off ends with its last whole sentence, or else says so.
pub fn tidied(text: &str, name: &str, truncated: bool) -> String {
    let text = unlabelled(text, name).trim();
    if !truncated || text.is_empty() {
        return text.to_owned();
    }
    let ends = text.match_indices(SENTENCE_ENDS).map(|(at, mark)| (at + mark.len(), mark));
    let mut ends = ends.filter(|(end, mark)| {
        !mark.is_ascii() || text[*end..].chars().next().is_none_or(char::is_whitespace)
    });
    match ends.next_back() {
        Some((end, _)) if end >= text.len() / 4 => text[..end].to_owned(),
        _ => format!("{text}…"),
    }
}

/// Whole words only, so that "as an AI" is not found in "has an aim".
fn has_phrase(lower: &str, phrase: &str) -> bool {
    let phrase = phrase.to_lowercase();
    let is_letter =
        |character: Option<char>| character.is_some_and(|character| character.is_ascii_alphanumeric());
    lower.match_indices(&phrase).any(|(at, _)| {
        let joined_before = is_letter(phrase.chars().next()) && is_letter(lower[..at].chars().next_back());
        let joined_after =
            is_letter(phrase.chars().next_back()) && is_letter(lower[at + phrase.len()..].chars().next());
        !joined_before && !joined_after
    })
}

fn speaks_as(lower: &str, name: &str) -> bool {
    let is_label =
        |line: &str| line.trim_start().strip_prefix(name).is_some_and(|rest| rest.starts_with([':', '：']));
    let claims = ["i am ", "i'm ", "my name is ", "我是", "我叫"].map(|claim| format!("{claim}{name}"));
    lower.lines().any(is_label) || claims.iter().any(|claim| has_phrase(lower, claim))
}

fn repeats(reply: &str, earlier: &str) -> bool {
    let (reply, earlier) = (words(reply), words(earlier));
    let known: HashSet<_> = earlier.windows(3).collect();
    let shared = reply.windows(3).filter(|run| known.contains(run)).count();
    shared >= 2 && shared as f64 >= REPEATED_SHARE * reply.windows(3).len() as f64
}

/// A concession later in a reply is part of arguing, so only its first words count.
fn opens_with(lower: &str, phrase: &str) -> bool {
    let clauses = lower.split(SENTENCE_ENDS).next().unwrap_or_default().split([',', '，']);
    clauses
        .take(2)
        .any(|clause| clause.trim_start().starts_with(&phrase.to_lowercase()) && has_phrase(clause, phrase))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(stance: Stance, reply: &str, expected: &[Flag]) {
        let earlier = vec!["Buses are slow and they never come on time.", "公交车又慢又不准时。"];
        assert_eq!(
            faults(reply, &Context { stance, others: vec!["Ines", "林晓"], earlier }),
            expected,
            "{reply}"
        );
    }

    #[test]
    fn each_fault_is_found_in_both_languages() {
        for (reply, flag) in [
            ("", Flag::Empty),
            ("As an AI, I have no car.", Flag::AssistantVoice),
            ("作为一个人工智能，我没有车。", Flag::AssistantVoice),
            ("No.\nInes: Yes!", Flag::OtherSpeaker),
            ("我是林晓，不开车。", Flag::OtherSpeaker),
            ("Buses are slow and they never come, mate.", Flag::Repetition),
            ("公交车又慢又不准时啊", Flag::Repetition),
            ("Ines, you’re absolutely right.", Flag::WrongStance),
            ("I couldn't agree more.", Flag::WrongStance),
            ("我完全同意。", Flag::WrongStance),
        ] {
            check(Stance::Disagree, reply, &[flag]);
        }
        check(Stance::Agree, "I don't agree with that.", &[Flag::WrongStance]);
        check(Stance::Agree, "我不同意。", &[Flag::WrongStance]);
    }

    #[test]
    fn a_sound_reply_passes() {
        for reply in ["Ines, it has an aim, but buses are slow here.", "I disagree.", "我不同意林晓。", "🙄"]
        {
            check(Stance::Disagree, reply, &[]);
        }
        check(Stance::Neutral, "I agree in part.", &[]);
    }

    #[test]
    fn sentence_openings_are_banned() {
        let banned: Vec<_> =
            openings(&["No. It comes on Thursdays, mate.", "班给它上，太阳我来晒。"]).collect();
        assert_eq!(banned, ["It comes on Thursdays", "班给它上，太阳我来"]);
    }

    #[test]
    fn a_person_may_swear_as_their_profile_does() {
        let mut profile = Profile::default();
        profile.behavior_traits.slang = vec!["Fucking hell".into()];
        let banned: Vec<_> = obscenities_foreign_to(&profile).collect();
        assert!(banned.contains(&"cunt".into()) && !banned.contains(&"fucking".into()), "{banned:?}");
    }

    #[test]
    fn tidying_drops_labels_wrapping_quotes_and_broken_sentences() {
        for (text, truncated, expected) in [
            (" Ann: \"No way.\"", false, "No way."),
            ("\"Fair\" is the wrong word.", false, "\"Fair\" is the wrong word."),
            ("It costs a lot. About 3.5 times what", true, "It costs a lot."),
            ("太贵了。而且还", true, "太贵了。"),
            ("No end in sight", true, "No end in sight…"),
        ] {
            assert_eq!(tidied(text, "Ann", truncated), expected);
        }
    }
}
