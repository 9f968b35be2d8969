//! How a reply keeps to the register of the person's examples, where a model would write in its own.

use super::check;
use crate::{
    base::language::{first_name, has_phrase, is_han, words},
    persona::profile::Profile,
    prompt::Scene,
};

/// Phrases that a model uses far more often than people on a forum do, and the share of turns in which each is allowed.
#[rustfmt::skip]
const MODELS_PHRASES: [(f64, &[&str]); 3] = [
    (0.0, &[
        "I agree", "I completely agree", "I totally agree", "I couldn't agree more", "I disagree", "I have to disagree",
        "I must disagree", "I don't agree", "I respectfully", "I see your point", "I understand the", "I'm sorry, but",
        "我同意", "我完全同意", "我不同意", "我赞同", "我不赞同",
    ]),
    (0.25, &[
        "exactly", "absolutely", "agreed", "indeed", "precisely", "you're right", "however", "rather than", "not just",
        "individuals", "perspective", "perspectives", "valid", "ensure", "没错", "确实", "是的", "你说的", "可能", "因为", "导致",
        "虽然", "往往", "从而",
    ]),
    (0.35, &["I think", "I don't think", "我觉得", "我认为"]),
];

const LONG_WORD_LETTERS: usize = 8;
/// A reply's share of long words may pass that of the examples by this much. Each further such step is one lapse.
const LONG_WORD_STEP: f64 = 0.04;

/// A phrase that the person's examples or the post hold is theirs to use.
pub fn phrases_to_avoid(scene: &Scene) -> impl Iterator<Item = String> {
    let given = scene.person.profile.example_texts().chain([scene.post.text.as_str()]);
    let is_given = move |phrase: &str| given.clone().any(|text| has_phrase(text, phrase));
    let rested = MODELS_PHRASES.into_iter().flat_map(move |(allowed, phrases)| {
        phrases.iter().copied().filter(move |phrase| scene.seed().of(phrase).unit() >= allowed)
    });
    rested.filter(move |phrase| !is_given(phrase)).map(str::to_owned)
}

/// Zero for a reply that sounds like the person. It grows if the reply recites the thought, leaves out the question that
/// it was to ask, or has longer words than theirs.
pub fn distance(scene: &Scene, reply: &str, thought: &str, is_to_ask: bool) -> f64 {
    let own = long_word_share(&scene.person.profile.example_texts().collect::<Vec<_>>().join(" "));
    let excess = long_word_share(reply).zip(own).map_or(0.0, |(share, own)| share - own);
    f64::from(check::recites(reply, thought))
        + f64::from(is_to_ask && !reply.contains(['?', '？']))
        + (excess / LONG_WORD_STEP - 1.0).max(0.0)
}

/// Many people leave off the last full stop, and in Chinese part their clauses with spaces.
pub fn punctuated_like(example: &str, reply: &str) -> String {
    let is_left_open = !example.contains(['.', '。']) && !example.trim_end().ends_with(check::SENTENCE_ENDS);
    let open = reply.strip_suffix(['.', '。']).filter(|open| is_left_open && !open.ends_with(['.', '。']));
    let has_spaced_clauses = !example.contains([',', '，'])
        && example.split(' ').filter(|clause| clause.contains(is_han)).nth(1).is_some();
    let reply = open.unwrap_or(reply);
    if has_spaced_clauses { reply.replace('，', " ") } else { reply.to_owned() }
}

/// Somebody whose examples have no capitals, or leave the apostrophes out of contractions, types the reply so too.
/// Links keep their capitals, and so do the `names` by which others know that they are meant.
pub fn spelt_like(profile: &Profile, reply: &str, names: &[&str]) -> String {
    const CONTRACTIONS: [&str; 9] =
        ["dont", "cant", "wont", "isnt", "didnt", "doesnt", "im", "thats", "theyre"];
    let examples = profile.example_texts().collect::<Vec<_>>().join(" ");
    let has_no_capitals = examples.contains(char::is_lowercase) && !examples.contains(char::is_uppercase);
    let has_no_apostrophes =
        !examples.contains(['\'', '’']) && CONTRACTIONS.iter().any(|word| has_phrase(&examples, word));
    let is_kept = |word: &str| word.contains('/') || names.iter().any(|name| word.contains(first_name(name)));
    let spelt = reply.split(' ').map(|word| match has_no_capitals && !is_kept(word) {
        true => word.to_lowercase(),
        false => word.to_owned(),
    });
    spelt.collect::<Vec<_>>().join(" ").replace(|mark| has_no_apostrophes && "'’".contains(mark), "")
}

/// None for a text without words of letters, as a Chinese one is.
fn long_word_share(text: &str) -> Option<f64> {
    let lengths: Vec<_> = words(text).into_iter().filter(|word| word.is_ascii()).map(str::len).collect();
    let long = lengths.iter().filter(|length| **length >= LONG_WORD_LETTERS).count();
    (!lengths.is_empty() && !text.contains(is_han)).then(|| long as f64 / lengths.len() as f64)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{Script, plan};

    #[test]
    fn punctuation_follows_the_example() {
        for (example, reply, expected) in [
            ("no way lol", "Too slow. Too dear.", "Too slow. Too dear"),
            ("No way.", "Too slow.", "Too slow."),
            ("No way!", "Too slow.", "Too slow."),
            ("no way", "Too slow...", "Too slow..."),
            ("太慢了[doge]", "不行，太贵了。", "不行，太贵了"),
            ("太慢了 不坐", "不行，太贵了？", "不行 太贵了？"),
            ("太慢了，不坐。", "不行，太贵了。", "不行，太贵了。"),
        ] {
            assert_eq!(punctuated_like(example, reply), expected);
        }
    }

    #[test]
    fn capitals_and_apostrophes_follow_the_examples() {
        for (example, expected) in [
            ("Nah, I can't.", "I don't. Ann, See a.org/X"),
            ("nah, i can't", "i don't. Ann, see a.org/X"),
            ("nah thats it", "i dont. Ann, see a.org/X"),
            ("Nah thats it", "I dont. Ann, See a.org/X"),
            ("不行", "I don't. Ann, See a.org/X"),
        ] {
            let profile = json!({"core_identity": {"name": "Sam"}, "example_replies": [{"reply": example}]});
            assert_eq!(
                spelt_like(
                    &serde_json::from_value(profile).unwrap(),
                    "I don't. Ann, See a.org/X",
                    &["Ann Lee"]
                ),
                expected
            );
        }
    }

    #[test]
    fn a_reply_in_the_models_own_register_is_written_once_more() {
        let mut plan = plan(&[("Ann", "hates trams")], 1);
        plan.people[0].profile.example_replies =
            serde_json::from_value(json!([{"reply": "Nah. Get a bus."}])).unwrap();
        let reply = |attempts: &[&'static str]| {
            let mut script = Script::saying(&[&["Our town hates trams a lot."], attempts].concat());
            script.tuning.transcript = true;
            script.play(&plan, &[], 1).unwrap().remove(0).turn.reply.unwrap()
        };
        let (plain, formal) = ("Who hates trams? Me.", "Everybody sensible hates trams, doesn't everybody?");
        assert_eq!(reply(&[plain, "Dad hates trams?"]), plain);
        assert_eq!(reply(&[formal, plain]), plain);
        assert_eq!(reply(&["So our town hates trams a lot?", plain]), plain);
        assert_eq!(reply(&[formal, "Dad likes trams?", plain]), formal);
        assert_eq!(reply(&["(nodding) Who hates trams? Me."]), plain);
    }
}
