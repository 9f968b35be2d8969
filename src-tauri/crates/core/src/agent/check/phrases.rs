//! The phrases that are kept out of a reply.

use super::tidy::SENTENCE_ENDS;
use crate::{
    base::language::first_words,
    persona::{profile::Profile, stance::Stance, usage_rate},
};

#[rustfmt::skip]
const ASSISTANT_PHRASES: [&str; 35] = [
    "as an AI", "I'm an AI", "I am an AI", "as an assistant", "I'm here to help",
    "I'm here to assist", "how can I help", "how can I assist", "happy to help", "I apologize", "I don't have personal",
    "I hope this helps", "feel free to", "let me know if", "it's important to", "it is important to", "it's essential to",
    "it is essential to", "it's crucial to", "it is crucial to",
    "here's a possible", "here is a possible", "here's my reply", "here is my reply",
    "here's a reply", "I understand your concern", "I understand your concerns", "I appreciate your perspective",
    "I'm sorry, but I", "作为一个人工智能", "作为AI", "有什么可以帮", "希望对你有帮助", "需要注意的是", "以下是",
];
/// An assistant speaks of itself so, but so does anybody who is asked about one.
const ASSISTANT_TOPICS: [&str; 3] = ["language model", "AI assistant", "语言模型"];
#[rustfmt::skip]
const AGREEING: [&str; 22] = [
    "I agree", "I completely agree", "I totally agree", "totally agree", "agreed", "I couldn't agree more",
    "can't argue with that", "you're right", "you are right", "you're absolutely right", "you are absolutely right",
    "spot on", "well said", "good point", "great point", "I'm with you", "I don't disagree", "I do not disagree",
    "我同意", "我完全同意", "我赞同", "你说得对",
];
#[rustfmt::skip]
const DISAGREEING: [&str; 11] = [
    "I disagree", "I have to disagree", "I don't agree", "I do not agree", "I can't agree", "you're wrong",
    "you are wrong", "absolutely not", "我不同意", "我不赞同", "你说得不对",
];
/// These give a verdict only as a reply's whole first clause.
#[rustfmt::skip]
const ASSENTS: [&str; 16] = [
    "exactly", "absolutely", "quite so", "too right", "aye", "indeed", "right on", "so true", "correct",
    "没错", "确实", "就是", "对", "对啊", "是的", "说得对",
];
const DISSENTS: [&str; 8] =
    ["nonsense", "rubbish", "wrong", "you don't get it", "不对", "胡说", "瞎说", "扯淡"];
#[rustfmt::skip]
const NARRATING: [&str; 25] = [
    " is", " isn't", " was", " has", " does", " doesn't", " can", " can't", " cannot", " would", " should",
    " agrees", " disagrees", " thinks", " believes", " feels", " says", " argues", " wants", " strongly",
    "认为", "觉得", "表示", "同意", "不同意",
];
/// With these a model announces a thought instead of having it.
#[rustfmt::skip]
const PREAMBLES: [&str; 10] = [
    "my main reason", "the main reason", "my reason", "I'm thinking", "I am thinking", "I think, \"", "我的理由", "理由是", "我心里",
    "我在想",
];
/// A sentence that starts with this many words of an earlier one is about to copy it.
const COPIED_OPENING_WORDS: usize = 4;
const MAX_BANNED_OPENINGS: usize = 64;

/// `about` is what is being answered.
pub fn assistant_phrases(about: &str) -> impl Iterator<Item = String> + use<> {
    let about = about.to_lowercase();
    let unasked = ASSISTANT_TOPICS.into_iter().filter(move |topic| !about.contains(&topic.to_lowercase()));
    ASSISTANT_PHRASES.into_iter().chain(unasked).map(str::to_owned)
}

/// What a model writes when it gives back the prompt's reminder of who it is, instead of acting on it.
pub fn echoes(name: &str) -> [String; 5] {
    ["you are ", "I am ", "I'm ", "你是", "我是"].map(|claim| format!("{claim}{name}"))
}

/// What a model writes when it reports on the person instead of being them. One such reply spreads through a thread.
pub fn narrations(name: &str) -> impl Iterator<Item = String> {
    NARRATING.into_iter().map(move |verb| format!("{name}{verb}"))
}

/// What would stand before a thought's reason: a verdict, which is decided already, or an announcement.
pub fn preambles(author: Option<&str>) -> impl Iterator<Item = String> {
    let on_author =
        [Stance::Agree, Stance::Disagree].map(|stance| verdicts_on(author.unwrap_or("this"), stance));
    AGREEING
        .into_iter()
        .chain(DISAGREEING)
        .chain(PREAMBLES)
        .map(str::to_owned)
        .chain(on_author.into_iter().flatten())
}

/// The sign that begins one, unless the profile has a place for hashtags.
pub fn hashtag_foreign_to(profile: &Profile) -> Option<String> {
    (!usage_rate::has(profile, &profile.behavior_traits.hashtags, |sign| sign == '#')).then(|| "#".into())
}

/// A model copies the transcript's notes in brackets as stage directions. Some people write emoticons so, as in "[doge]".
pub fn bracket_foreign_to(profile: &Profile) -> Option<String> {
    profile.example_texts().all(|example| !example.contains('[')).then(|| "[".into())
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

/// The stance of a reply that opens with an interjection such as "Exactly".
pub fn interjection(reply: &str) -> Option<Stance> {
    let first = reply.split(|mark| SENTENCE_ENDS.contains(&mark) || ",，".contains(mark)).next()?.trim();
    let is_among = |words: &[&str]| words.iter().any(|word| first.eq_ignore_ascii_case(word));
    is_among(&ASSENTS).then_some(Stance::Agree).or(is_among(&DISSENTS).then_some(Stance::Disagree))
}

/// What a person of this stance would not say of the message's author.
pub fn verdicts_on(author: &str, stance: Stance) -> impl Iterator<Item = String> {
    let verdicts: &[&str] = match stance {
        Stance::Agree => {
            &[" is wrong", "'s wrong", " has got it wrong", "'s got it wrong", "说得不对", "说错了"]
        }
        Stance::Disagree => {
            &[" is right", "'s right", " has got it right", "'s got it right", " is spot on", "说得对"]
        }
        Stance::Neutral => &[],
    };
    verdicts.iter().map(move |verdict| format!("{author}{verdict}"))
}

/// The first words of each sentence in the texts. Banning them keeps a model from copying.
pub fn openings(texts: &[&str]) -> impl Iterator<Item = String> {
    let sentences = texts.iter().flat_map(|text| text.split(SENTENCE_ENDS));
    let openings =
        sentences.filter_map(|sentence| first_words(sentence, COPIED_OPENING_WORDS).map(str::to_owned));
    openings.take(MAX_BANNED_OPENINGS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentence_openings_are_banned() {
        let banned: Vec<_> =
            openings(&["No. It comes on Thursdays, mate.", "班给它上，太阳我来晒。"]).collect();
        assert_eq!(banned, ["It comes on Thursdays", "班给它上，太阳我来"]);
    }

    #[test]
    fn language_models_may_be_named_where_they_are_the_topic() {
        let is_banned = |about| assistant_phrases(about).any(|phrase| phrase == "language model");
        assert_eq!(["Ban cars.", "Language models will replace teachers."].map(is_banned), [true, false]);
    }
}
