//! From what a model wrote to the text that is kept. Nothing is ever added but an ellipsis.

use crate::{
    base::language::{first_name, is_emoji, unfenced},
    persona::profile::Profile,
};

/// The text without a code fence, the speaker's own name or a quotation mark before it.
pub fn unlabelled<'a>(text: &'a str, name: &str) -> &'a str {
    let text = unfenced(text).trim();
    let text = after_label(text, name).or_else(|| after_label(text, first_name(name))).unwrap_or(text);
    let Some(inside) = text.strip_prefix(['"', '“']) else { return text };
    let inside = inside.strip_suffix(['"', '”']).unwrap_or(inside);
    if inside.contains(['"', '”']) { text } else { inside }
}

/// A label is the name, perhaps in Markdown's bold, before a colon or on a line of its own.
fn after_label<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let after_name = text.trim_start_matches('*').strip_prefix(name)?;
    let rest = after_name.trim_start_matches(['*', ' ', '\r']).strip_prefix([':', '：', '\n'])?;
    let is_still_bold = text.starts_with('*') && !after_name.starts_with('*');
    Some(rest.strip_prefix("**").filter(|_| is_still_bold).unwrap_or(rest).trim_start())
}

/// The text as it is kept. One that was cut off ends with its last whole sentence, or else says so.
pub fn tidied(text: &str, name: &str, truncated: bool) -> String {
    let text = unlabelled(text, name).trim();
    let text = [". ", ", ", "，", "。"].iter().find_map(|stray| text.strip_prefix(stray)).unwrap_or(text);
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

/// Emoji spread from one message to the next, so they are dropped unless the profile has a place for them.
pub fn without_foreign_emoji(text: &str, profile: &Profile) -> String {
    if crate::persona::usage_rate::has(profile, &profile.behavior_traits.emoji, is_emoji)
        || !text.contains(is_emoji)
    {
        return text.to_owned();
    }
    let kept =
        text.replace(|character| is_emoji(character) || matches!(character, '\u{200D}' | '\u{FE0F}'), "");
    kept.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub const SENTENCE_ENDS: [char; 7] = ['.', '!', '?', '…', '。', '！', '？'];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn emoji_stay_only_with_those_who_use_them() {
        let (mut profile, text) = (Profile::default(), "No 👩🏽‍🏫 way. 好 ❤️");
        assert_eq!(without_foreign_emoji(text, &profile), "No way. 好");
        profile.behavior_traits.emoji = Some("sometimes".into());
        assert_eq!(without_foreign_emoji(text, &profile), text);
    }

    #[test]
    fn ones_own_name_goes_where_it_is_a_label_and_nowhere_else() {
        for label in
            ["Ruth Kaur\n", "Ruth Kaur \r\n\n", "Ruth: ", "Ruth Kaur：", "**Ruth Kaur:** ", "**Ruth**\n"]
        {
            assert_eq!(unlabelled(&format!("{label}**No** way."), "Ruth Kaur"), "**No** way.", "{label}");
        }
        assert_eq!(unlabelled("**唐小满：**不行。", "唐小满"), "不行。");
        for text in ["Ruthless: that is the word.", "Ruth Ellis: a sad case.", "Ruth, they call me."] {
            assert_eq!(unlabelled(text, "Ruth Kaur"), text);
        }
    }

    #[test]
    fn tidying_drops_labels_wrapping_quotes_and_broken_sentences() {
        for (text, truncated, expected) in [
            (" Ann: \"No way.\"", false, "No way."),
            ("\"Fair\" is the wrong word.", false, "\"Fair\" is the wrong word."),
            ("It costs a lot. About 3.5 times what", true, "It costs a lot."),
            ("太贵了。而且还", true, "太贵了。"),
            (". No way.", false, "No way."),
            ("No end in sight", true, "No end in sight…"),
            ("```text\nAnn: No way.\n```\n", false, "No way."),
            ("```\n不行。", false, "不行。"),
            ("```No way.```", false, "No way."),
            ("~~~Markdown\nNo way.\n~~~", false, "No way."),
            ("Here is my reply:\n\n```\nNo way.\n```", false, "No way."),
            ("Type ```ls``` first.", false, "Type ```ls``` first."),
        ] {
            assert_eq!(tidied(text, "Ann", truncated), expected);
        }
    }
}
