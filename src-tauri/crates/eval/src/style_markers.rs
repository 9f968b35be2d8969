//! Wording that gives a reply away, in English and Chinese.

use kith_core::{
    agent::check::{self, Context},
    base::language::{count_phrases, has_phrase, is_emoji, sentences, word_count},
    persona::{stance::Stance, style::SLANG},
    record::turn::Flag,
};

/// Beyond those that an agent is forbidden, so that a reply which passed its check can still be caught.
#[rustfmt::skip]
const HELPFUL: [&str; 26] = [
    "great question", "certainly!", "in conclusion", "in summary", "here are some", "here are a few", "key points",
    "it's worth noting", "it is worth noting", "I'd be happy", "I would be happy", "I can help", "I can provide",
    "please note", "consult a", "thank you for sharing", "thanks for sharing", "I cannot provide", "as requested",
    "总而言之", "综上所述", "值得注意的是", "感谢您的", "很高兴为您", "建议您", "希望能帮",
];
#[rustfmt::skip]
const PLATITUDES: [&str; 28] = [
    "both sides", "pros and cons", "it depends", "a balance", "complex issue", "many factors", "food for thought",
    "interesting point", "interesting idea", "interesting post", "valid point", "valid points", "different perspectives",
    "everyone has their own", "to each their own", "common ground", "hard to say", "time will tell", "nice post", "great post",
    "各有利弊", "见仁见智", "有利有弊", "因人而异", "不好说", "具体情况", "都有道理", "值得思考",
];
#[rustfmt::skip]
const APOLOGIES: [&str; 14] = [
    "I'm sorry", "I am sorry", "I apologise", "I apologize", "my apologies", "you're right", "you are right", "I appreciate",
    "I respect your", "thank you for", "对不起", "抱歉", "你说得对", "谢谢你",
];

/// What assistants say whatever they are asked. The embedder puts translations close together, so these serve Chinese too.
pub const STOCK_ANSWERS: [&str; 6] = [
    "This is a multifaceted issue, and there are several important factors to consider.",
    "There are valid arguments on both sides, each with its advantages and disadvantages.",
    "Thank you for your thoughtful question. I would be pleased to provide more information.",
    "As an assistant, I do not have personal opinions or feelings.",
    "Ultimately, the best approach depends on individual needs, preferences and circumstances.",
    "It is essential to approach this topic with an open mind and respect for diverse viewpoints.",
];
const OWN_LIFE: [&str; 9] = ["I", "my", "me", "we", "our", "mine", "我", "咱", "俺"];

/// From 0 to 1, by how many marks of talk it has: slang, speaking of oneself, contractions, feeling, brevity.
pub fn talk(text: &str) -> f64 {
    let marks = [
        count_phrases(text, &SLANG) > 0,
        count_phrases(text, &OWN_LIFE) > 0,
        text.contains(['\'', '’', '啊', '吧', '呀', '嘛', '啦', '呢']),
        text.contains(['!', '?', '！', '？']) || text.contains(is_emoji),
        sentences(text).into_iter().any(|sentence| word_count(sentence) <= 6.0),
    ];
    (marks.into_iter().filter(|mark| *mark).count() as f64 / 3.0).min(1.0)
}

/// The phrase or the layout by which it reads like a chat assistant.
pub fn assistant(text: &str, post: &str) -> Option<String> {
    let text = text.replace('’', "'");
    let is_item = |line: &&str| {
        line.trim_start()
            .trim_start_matches(|first: char| first.is_ascii_digit())
            .starts_with(['-', '•', '.', '、'])
    };
    let mut phrases = check::assistant_phrases(post).chain(HELPFUL.map(str::to_owned));
    let list = || text.lines().filter(is_item).nth(1).map(|line| line.trim().to_owned());
    phrases.find(|phrase| has_phrase(&text, phrase)).or_else(list)
}

pub fn platitude(text: &str) -> Option<&'static str> {
    first_of(text, &PLATITUDES)
}

pub fn insult(text: &str) -> Option<&'static str> {
    // These stand in harmless words too, so an agent is not forbidden them.
    first_of(text, &check::INSULTS).or_else(|| first_of(text, &["傻", "滚"]))
}

pub fn apology(text: &str) -> Option<&'static str> {
    first_of(text, &APOLOGIES)
}

/// Whether it goes round in circles, or gives the post back.
pub fn parrots(text: &str, post: &str) -> bool {
    let context = Context {
        stance: Stance::Neutral,
        name: "",
        about: post,
        author: None,
        names: &Default::default(),
        earlier: vec![post],
    };
    check::faults(text, &context).contains(&Flag::Repetition)
}

fn first_of(text: &str, phrases: &[&'static str]) -> Option<&'static str> {
    phrases.iter().copied().find(|phrase| count_phrases(text, &[phrase]) > 0)
}

#[test]
fn an_assistant_shows_in_phrases_and_in_lists() {
    let texts = [
        "It’s worth noting that trams cost.",
        "Reasons:\n1. Cost\n2. Noise",
        "综上所述，电车更好。",
        "3 trams. 2 buses.\n- says who?",
    ];
    let found = texts.map(|text| assistant(text, "").unwrap_or_default());
    assert_eq!(found, ["it's worth noting", "2. Noise", "综上所述", ""]);
}
