//! What a model that continues a transcript writes about a reply, in place of the reply.

use crate::{base::language::words, persona::profile::Profile};

/// "(nodding slowly)" is no longer than this, and neither is an emoticon such as "[喜极而泣]".
const FEW_WORDS: usize = 4;

/// Without a gesture in parentheses at its start, and without anything in brackets that copies or imitates the
/// transcript's notes. What the person's own examples hold stays.
pub fn without_stage_directions(reply: &str, transcript: &str, profile: &Profile) -> String {
    let note = transcript.lines().rfind(|line| line.starts_with('[')).unwrap_or_default();
    let mut rest = match reply.strip_prefix(['(', '（']).and_then(|rest| rest.split_once([')', '）'])) {
        Some((gesture, rest))
            if words(gesture).len() <= FEW_WORDS
                && profile.example_texts().all(|example| !example.starts_with(['(', '（'])) =>
        {
            rest
        }
        _ => reply,
    };
    let mut kept = String::new();
    while let Some((before, (inside, after))) =
        rest.split_once('[').and_then(|(before, after)| Some((before, after.split_once(']')?)))
    {
        let (bracketed, is_link) = (format!("[{inside}]"), after.starts_with('('));
        let is_note = note.contains(inside) || words(inside).len() > FEW_WORDS;
        kept.push_str(before);
        if !is_note || is_link || profile.example_texts().any(|example| example.contains(&bracketed)) {
            kept.push_str(&bracketed);
        }
        rest = after;
    }
    (kept + rest).trim().to_owned()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn notes_and_gestures_go_and_emoticons_and_links_stay() {
        let profile =
            json!({"core_identity": {"name": "Sam"}, "example_replies": [{"reply": "行吧[给心心给心心]"}]});
        let (profile, transcript) =
            (serde_json::from_value(profile).unwrap(), "帖子：好\n[Sam赞同上一条消息。]\nSam：");
        for (reply, expected) in [
            ("(nodding) Too slow (and dear).", "Too slow (and dear)."),
            ("对的。[赞同上一条消息]", "对的。"),
            ("[赞同]对的[笑哭]", "对的[笑哭]"),
            ("对的[说完就笑了起来][给心心给心心]", "对的[给心心给心心]"),
            (
                "See [what the council wrote last May](x) [sic",
                "See [what the council wrote last May](x) [sic",
            ),
        ] {
            assert_eq!(without_stage_directions(reply, transcript, &profile), expected);
        }
    }
}
