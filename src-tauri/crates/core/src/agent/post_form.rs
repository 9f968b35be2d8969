//! What a post's words alone show: whether it is a demand, a question or a choice, or may be ironic. It calls no model.

use crate::base::language::{Language, count_phrases, has_phrase, phrase_starts, sentences, words};

/// What stands between two options.
const CONNECTORS: [&str; 6] = ["or", "vs", "versus", "还是", "或者", "oder"];
/// These make a question without a question mark.
const QUESTION_WORDS: [&str; 8] = ["vs", "versus", "吗", "哪个", "该不该", "是不是", "要不要", "有没有必要"];
pub const DENIALS: [&str; 9] = ["not", "no", "never", "don't", "doesn't", "isn't", "shouldn't", "不", "没"];

/// Irony nearly always feigns praise, thanks or assent.
#[rustfmt::skip]
const SIGNS_OF_IRONY: [&str; 54] = [
    "oh", "ah", "wow", "yay", "yes", "yeah", "sure", "great", "brilliant", "wonderful", "fantastic", "marvellous", "lovely",
    "perfect", "genius", "nice", "generous", "thanks", "thank you", "well done", "good job", "just what", "exactly what",
    "love", "glad", "can't wait", "nothing says", "what could", "clearly", "obviously", "definitely", "of course", "bound to",
    "/s", "🙄", "真好", "可真", "真是", "真棒", "真行", "真会", "太好了", "太棒", "好极了", "好一个", "呵呵", "不愧", "感谢", "谢谢", "厉害", "英明",
    "当然", "对对", "是啊",
];

/// Beside its links.
pub fn has_words(text: &str) -> bool {
    text.split_whitespace()
        .any(|piece| !piece.starts_with("http") && !piece.starts_with("www.") && !words(piece).is_empty())
}

/// One sentence that says what should be. It is a claim as it stands, so the model need not be asked.
pub fn is_demand(text: &str) -> bool {
    let has_any = |phrases: &[&str]| count_phrases(text, phrases) > 0;
    sentences(text).len() == 1
        && !is_question(text)
        && has_any(&["should", "shouldn't", "ought to", "应该", "应当"])
        && !has_any(&["I", "my", "you", "it should", "tomorrow", "我", "你", "明天", "了", "吧"])
}

pub fn may_be_ironic(text: &str) -> bool {
    count_phrases(text, &SIGNS_OF_IRONY) > 0 || phrase_starts(text, "because").next() == Some(0)
}

/// A question that neither denies anything nor asks why, so that its claim is what a yes would mean.
pub fn is_affirmative(question: &str) -> bool {
    let plain = ["该不该", "是不是", "要不要", "有没有", "值不值", "能不能", "or not"]
        .iter()
        .fold(question.to_owned(), |plain, phrase| plain.replace(phrase, ""));
    count_phrases(&plain, &DENIALS) + count_phrases(&plain, &["why", "为什么", "凭什么", "难道"]) == 0
}

/// Those that name the first option, as the start of a sentence.
pub fn last_words(up_to_first: &str) -> String {
    let (words, count) = (words(up_to_first), Language::of(up_to_first).either(2, 3));
    let last = words[words.len().saturating_sub(count)..].join(Language::of(up_to_first).either(" ", ""));
    let mut letters = last.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn is_question(text: &str) -> bool {
    let Some(last) = sentences(text).pop() else { return false };
    let is_unmarked = !last.ends_with(['.', '。', '!', '！']);
    last.trim_end_matches(['"', '”', '!', '！']).ends_with(['?', '？'])
        || (is_unmarked && QUESTION_WORDS.into_iter().chain(["还是"]).any(|word| has_phrase(last, word)))
}

/// A question's two options. `first` and `second` are the words on either side of what connects them.
#[derive(Debug, PartialEq)]
pub struct Choice<'a> {
    pub up_to_first: &'a str,
    pub first: &'a str,
    pub second: &'a str,
}

pub fn choice_in(text: &str) -> Option<Choice<'_>> {
    const NO_OPTION: [&str; 5] = ["not", "no", "what", "so", "am i"];
    let questions = sentences(text).into_iter().filter(|sentence| is_question(sentence));
    questions.into_iter().find_map(|question| {
        let joins_a_pair = ["哪个", "哪种", "哪一"].iter().any(|word| question.contains(word));
        let connectors =
            CONNECTORS.into_iter().chain(["和", "跟", "与"].into_iter().filter(|_| joins_a_pair));
        let (at, connector) =
            connectors.filter_map(|word| Some((phrase_starts(question, word).next()?, word))).min()?;
        let trimmed = |side: &'_ str| side.trim_matches(|mark: char| !mark.is_alphanumeric()).to_owned();
        let (before, second) = (&question[..at], &question[at + connector.len()..]);
        let up_to_first = before.trim_end_matches(|mark: char| !mark.is_alphanumeric());
        let is_option = !trimmed(second).is_empty()
            && !NO_OPTION.iter().any(|word| phrase_starts(&trimmed(second), word).next() == Some(0));
        (is_option && !up_to_first.is_empty()).then_some(Choice { up_to_first, first: before, second })
    })
}

/// Whether the claim names the first option, and before the second. A model tends to put its own favourite first.
pub fn comes_first(claim: &str, first: &str, second: &str) -> bool {
    const NEAR_WORDS: usize = 2;
    let [claim, first, second] = [claim, first, second].map(str::to_lowercase);
    let (first, second) = (words(&first), words(&second));
    let own = |word: &&&str, other: &[&str]| !other.contains(word) && (word.len() > 2 || !word.is_ascii());
    let place = |word: &&str| claim.find(word.strip_suffix('e').unwrap_or(word));
    let of_first = first.iter().rev().find(|word| own(word, &second)).and_then(place);
    let of_second = second.iter().filter(|word| own(word, &first)).take(NEAR_WORDS).filter_map(place).max();
    of_first.is_some_and(|of_first| of_second.is_none_or(|of_second| of_first < of_second))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_choice_is_a_question_with_two_options() {
        for (post, up_to_first) in [
            ("Tea or coffee?", Some("Tea")),
            ("Serious question. Is a tip a reward, or just a wage?", Some("Is a tip a reward")),
            ("iPhone vs Android", Some("iPhone")),
            ("考公还是进大厂", Some("考公")),
            ("苹果和安卓哪个更好用？", Some("苹果")),
            ("Should we ban cars or not?", None),
            ("Ban cars or the town will choke.", None),
            ("我还是觉得不该禁车。", None),
            ("老师和家长都该负责吗？", None),
        ] {
            assert_eq!(choice_in(post).map(|choice| choice.up_to_first), up_to_first, "{post}");
        }
    }

    #[test]
    fn a_claim_for_the_second_option_is_refused() {
        for (post, right, wrong) in [
            ("Is graffiti art or vandalism?", "Graffiti is art.", "Graffiti is vandalism."),
            (
                "Would you rather have more money or more free time?",
                "More money beats more free time.",
                "Having more free time is better than having more money.",
            ),
            (
                "Renting or buying: which makes more sense?",
                "Renting makes more sense than buying.",
                "Buying makes more sense.",
            ),
            (
                "成绩不好，是老师的错还是家长的错？",
                "成绩不好该怪老师，而不是家长。",
                "成绩不好，应该怪家长，而不是老师。",
            ),
        ] {
            let Choice { first, second, .. } = choice_in(post).unwrap();
            assert_eq!(
                [right, wrong].map(|claim| comes_first(claim, first, second)),
                [true, false],
                "{post}"
            );
        }
    }

    #[test]
    fn a_demand_needs_no_model_and_a_plain_question_no_denial() {
        let posts = [
            "Cars should be banned.",
            "塑料袋应该禁用。",
            "I should get some sleep.",
            "Should cars go?",
            "快递应该到了。",
        ];
        assert_eq!(posts.map(is_demand), [true, true, false, false, false]);
        let questions =
            ["Should cars go?", "该不该禁车？", "Why ban cars?", "Isn't it time?", "开车不对吗？"];
        assert_eq!(questions.map(is_affirmative), [true, true, false, false, false]);
    }

    #[test]
    fn a_link_or_an_emoji_alone_has_no_words() {
        assert_eq!(
            ["https://example.org/a?b=1", "🙂 !", "See www.example.org"].map(has_words),
            [false, false, true]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn a_choice_is_part_of_its_post(post in "( or |还是|和|哪个|[?？.İé茶a ]){0,12}") {
            if let Some(Choice { up_to_first, first, second }) = choice_in(&post) {
                prop_assert!(post.contains(first) && post.contains(second) && first.starts_with(up_to_first));
                prop_assert!(!comes_first("", first, second));
            }
        }
    }
}
