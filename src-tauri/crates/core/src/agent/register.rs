//! How a reply keeps to the register of the person's examples, where a model would write in its own.

use super::check;
use crate::{
    base::language::{has_phrase, is_han, words},
    prompt::Scene,
};

/// A model uses these far more often than people on a forum do.
#[rustfmt::skip]
const MODELS_WORDS: [&str; 24] = [
    "exactly", "absolutely", "agreed", "indeed", "precisely", "you're right", "however", "rather than", "not just",
    "individuals", "perspective", "perspectives", "valid", "ensure", "没错", "确实", "是的", "你说的", "可能", "因为", "导致", "虽然", "往往", "从而",
];
/// People use them too, so each is allowed in some turns.
const MODELS_WORD_CHANCE: f64 = 0.25;

const LONG_WORD_LETTERS: usize = 8;
/// A reply's share of long words may pass that of the examples by this much. Each further such step is one lapse.
const LONG_WORD_STEP: f64 = 0.04;

/// A word that the person's examples or the post hold is theirs to use.
pub fn words_to_avoid(scene: &Scene) -> impl Iterator<Item = String> {
    let is_given =
        |word: &str| examples(scene).chain([scene.post.text.as_str()]).any(|text| has_phrase(text, word));
    let is_rested = |word: &str| scene.seed().of(word).unit() >= MODELS_WORD_CHANCE;
    MODELS_WORDS.into_iter().filter(move |word| is_rested(word) && !is_given(word)).map(str::to_owned)
}

/// Zero for a reply that sounds like the person. It grows if the reply recites the thought, leaves out the question that
/// it was to ask, or has longer words than theirs.
pub fn distance(scene: &Scene, reply: &str, thought: &str, is_to_ask: bool) -> f64 {
    let own = long_word_share(&examples(scene).collect::<Vec<_>>().join(" "));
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

fn examples<'a>(scene: &Scene<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    scene.person.profile.example_replies.iter().map(|example| example.reply.as_str())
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
