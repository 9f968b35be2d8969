//! What makes a reply unfit.

mod abuse;
pub mod checker;
mod headings;
mod phrases;
mod stage_directions;
mod tidy;

use std::collections::HashSet;

pub use abuse::{INSULTS, abuse_foreign_to, is_abusive};
pub use headings::body_of;
pub use phrases::{
    assistant_phrases, bracket_foreign_to, echoes, hashtag_foreign_to, narrations, openings, phrases_against,
    preambles,
};
use phrases::{interjection, verdicts_on};
pub use stage_directions::without_stage_directions;
pub use tidy::{SENTENCE_ENDS, tidied, unlabelled, without_foreign_emoji};

use crate::{
    base::language::{has_phrase, phrase_starts, words},
    persona::{names::Names, stance::Stance},
    record::turn::Flag,
};

/// A reply repeats a text when this share of its runs of three words is in that text.
const REPEATED_SHARE: f64 = 0.5;
/// So many of a story's words are enough to tell it, however long it is.
const TOLD_WORDS: usize = 3;

const CLAIMS: [&str; 5] = ["I am ", "I'm ", "my name is ", "我是", "我叫"];

/// What a reply is held against.
pub struct Context<'a> {
    pub stance: Stance,
    pub name: &'a str,
    /// What it answers.
    pub about: &'a str,
    /// Who wrote that.
    pub author: Option<&'a str>,
    pub names: &'a Names,
    pub earlier: Vec<&'a str>,
}

/// The faults that show in the words alone.
pub fn faults(reply: &str, context: &Context) -> Vec<Flag> {
    let reply = &reply.replace('’', "'");
    let checks = [
        (Flag::Empty, reply.is_empty()),
        (Flag::AssistantVoice, assistant_phrases(context.about).any(|phrase| has_phrase(reply, &phrase))),
        (
            Flag::OtherSpeaker,
            speaks_to(reply, context.name)
                || narrations(context.name).any(|phrase| has_phrase(reply, &phrase))
                || context.names.others_in(reply, context.name).iter().any(|name| speaks_as(reply, name)),
        ),
        (
            Flag::Repetition,
            loops(&words(&reply.to_lowercase())) || context.earlier.iter().any(|text| recites(reply, text)),
        ),
        (
            Flag::WrongStance,
            phrases_against(context.stance).any(|phrase| opens_with(reply, &phrase))
                || interjection(reply).is_some_and(|said| ![said, Stance::Neutral].contains(&context.stance))
                || context.author.is_some_and(|author| {
                    verdicts_on(author, context.stance).any(|phrase| has_phrase(reply, &phrase))
                }),
        ),
    ];
    checks.into_iter().filter_map(|(flag, found)| found.then_some(flag)).collect()
}

/// The stance that the reply's first words state, if they state one.
pub fn verdict(reply: &str) -> Option<Stance> {
    let reply = reply.replace('’', "'");
    let sides = [(Stance::Agree, Stance::Disagree), (Stance::Disagree, Stance::Agree)];
    sides
        .into_iter()
        .find(|(_, other)| phrases_against(*other).any(|phrase| opens_with(&reply, &phrase)))
        .map(|(own, _)| own)
        .or_else(|| interjection(&reply))
}

/// The reply without a first sentence that only agrees or disagrees. That is about the message, which may be on either
/// side of the post.
pub fn without_verdict(reply: &str) -> &str {
    const VERDICT_WORDS: usize = 5;
    let is_verdict = |sentence: &str| {
        let mut verdicts = phrases_against(Stance::Agree).chain(phrases_against(Stance::Disagree));
        words(sentence).len() <= VERDICT_WORDS && verdicts.any(|phrase| has_phrase(sentence, &phrase))
    };
    match reply.split_once(SENTENCE_ENDS) {
        Some((first, rest)) if is_verdict(first) && !words(rest).is_empty() => rest.trim_start(),
        _ => reply,
    }
}

/// Whether the reply has a fair share of the story's own words: the longer ones that the message lacks.
pub fn tells(reply: &str, story: &str, message: &str) -> bool {
    let [reply, story, message] = [reply, story, message].map(str::to_lowercase);
    let own = words(&story).into_iter().filter(|word| word.len() > 3 || !word.is_ascii());
    let own: Vec<_> = own.filter(|word| !message.contains(word)).collect();
    own.iter().filter(|word| reply.contains(*word)).count() >= own.len().div_ceil(3).min(TOLD_WORDS)
}

/// Whether the reply is mostly the words of the text, in their order.
pub fn recites(reply: &str, text: &str) -> bool {
    let [reply, text] = [reply, text].map(str::to_lowercase);
    let (reply, text) = (words(&reply), words(&text));
    let known: HashSet<_> = text.windows(3).collect();
    let shared = reply.windows(3).filter(|run| known.contains(run)).count();
    shared >= 2 && shared as f64 >= REPEATED_SHARE * reply.windows(3).len() as f64
}

fn speaks_as(reply: &str, name: &str) -> bool {
    let is_label =
        |line: &str| line.trim_start().strip_prefix(name).is_some_and(|rest| rest.starts_with([':', '：']));
    reply.contains(name)
        && (reply.lines().any(is_label)
            || CLAIMS.iter().any(|claim| has_phrase(reply, &format!("{claim}{name}"))))
}

/// Whoever addresses the author by name is not the author.
fn speaks_to(reply: &str, name: &str) -> bool {
    let is_told = ["you are ", "你是"].iter().any(|claim| has_phrase(reply, &format!("{claim}{name}")));
    is_told
        || phrase_starts(reply, name).any(|at| {
            let is_set_off = |next: Option<char>| {
                next.is_none_or(|next| ",，@".contains(next) || SENTENCE_ENDS.contains(&next))
            };
            let (before, rest) = (reply[..at].trim_end(), &reply[at..]);
            rest.strip_prefix(name).is_some_and(|after| {
                is_set_off(before.chars().next_back()) && is_set_off(after.chars().next())
            })
        })
}

fn loops(reply: &[&str]) -> bool {
    let (runs, distinct) = (reply.windows(3).len(), reply.windows(3).collect::<HashSet<_>>().len());
    runs - distinct >= 3 && (runs - distinct) as f64 >= REPEATED_SHARE / 2.0 * runs as f64
}

/// A concession later in a reply is part of arguing, so only its first words count.
fn opens_with(reply: &str, phrase: &str) -> bool {
    let clauses = reply.split(SENTENCE_ENDS).next().unwrap_or_default().split([',', '，']);
    clauses.take(2).any(|clause| phrase_starts(clause.trim_start(), phrase).next() == Some(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(stance: Stance, reply: &str, expected: &[Flag]) {
        let earlier = vec!["Buses are slow and they never come on time.", "公交车又慢又不准时。"];
        assert_eq!(
            faults(
                reply,
                &Context {
                    stance,
                    name: "Derek",
                    about: "",
                    author: Some("Ines"),
                    names: &crate::testing::plan(&[("Derek", ""), ("Ines", ""), ("林晓", "")], 1).names(),
                    earlier
                }
            ),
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
            ("Derek, that is too much.", Flag::OtherSpeaker),
            ("You are Derek, 58, plumber. Your reply?", Flag::OtherSpeaker),
            ("No, Derek doesn’t agree with Ines.", Flag::OtherSpeaker),
            ("Derek is wrong, because vans ruin towns.", Flag::OtherSpeaker),
            ("Derek认为这不行。", Flag::OtherSpeaker),
            ("我是林晓，不开车。", Flag::OtherSpeaker),
            ("Buses are slow and they never come, mate.", Flag::Repetition),
            ("No way, no way, no way, no way, no way.", Flag::Repetition),
            ("公交车又慢又不准时啊", Flag::Repetition),
            ("Ines, you’re absolutely right.", Flag::WrongStance),
            ("I couldn't agree more.", Flag::WrongStance),
            ("I do not disagree with Ines.", Flag::WrongStance),
            ("我完全同意。", Flag::WrongStance),
            ("Quite so, Ines. I drive.", Flag::WrongStance),
            ("没错，我开车。", Flag::WrongStance),
            ("Vans are a menace. Ines has got it right.", Flag::WrongStance),
        ] {
            check(Stance::Disagree, reply, &[flag]);
        }
        check(Stance::Agree, "I don't agree with that.", &[Flag::WrongStance]);
        check(Stance::Agree, "我不同意。", &[Flag::WrongStance]);
    }

    #[test]
    fn a_story_is_told_by_its_own_words_and_not_by_the_messages() {
        let told =
            |reply| tells(reply, "I ran the Berlin marathon with a broken toe.", "Who has run a marathon?");
        assert_eq!(["Berlin, and it hurt.", "A marathon? Never."].map(told), [true, false]);
        let told = |reply| tells(reply, "我在成都养过一只猫。", "谁养过猫？");
        assert_eq!(["我在成都的时候有。", "养过猫。"].map(told), [true, false]);
    }

    #[test]
    fn a_sound_reply_passes() {
        for reply in [
            "Ines, it has an aim, but buses are slow here.",
            "I disagree.",
            "Exactly how do I get there?",
            "Ines thinks that vans can fly.",
            "I'm Derek, and I drive.",
            "我不同意林晓。",
            "🙄",
        ] {
            check(Stance::Disagree, reply, &[]);
        }
        check(Stance::Neutral, "I agree in part.", &[]);
    }
}
