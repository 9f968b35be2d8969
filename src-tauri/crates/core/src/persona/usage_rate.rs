//! How often a person uses emoji or hashtags, by their profile's word for it.

use super::profile::Profile;

const NEVER: [&str; 10] = ["never", "no", "none", "not", "false", "off", "从不", "不用", "从来不", "无"];
const OFTEN: [&str; 8] = ["often", "always", "frequent", "frequently", "high", "lots", "经常", "总是"];

/// The share of their replies that have one. Any word that is not known stands for "sometimes".
pub fn share(word: &str) -> f64 {
    let word = word.trim().to_lowercase();
    let is_among = |known: &[&str]| {
        known.iter().any(|known| {
            word.strip_prefix(known).is_some_and(|rest| {
                !rest.starts_with(|next: char| next.is_ascii_alphabetic()) || !known.is_ascii()
            })
        })
    };
    match (is_among(&NEVER), is_among(&OFTEN)) {
        (true, _) => 0.0,
        (_, true) => 0.8,
        _ => 0.3,
    }
}

/// Where the profile has no `word` for it, an example that `shows` one counts, and so does an adapter, which may
/// have learnt them.
pub fn has(profile: &Profile, word: &Option<String>, shows: impl Fn(char) -> bool) -> bool {
    match word {
        Some(word) => share(word) > 0.0,
        None => profile.adapter.is_some() || profile.example_texts().any(|example| example.contains(&shows)),
    }
}

#[test]
fn any_word_for_never_means_never() {
    assert_eq!(["never", "None", "no emoji", "从不用emoji"].map(share), [0.0; 4]);
    assert_eq!(["sometimes", "now and then", "often", "always, lots"].map(share), [0.3, 0.3, 0.8, 0.8]);
}
