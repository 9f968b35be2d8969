//! The most that Kith takes of each input. `docs/limits.md` lists these.

/// Of a post, a question, a reply, a note or a template.
pub const TEXT_CHARACTERS: usize = 100_000;
/// Of a run, a panel, a survey or a prediction.
pub const PEOPLE: usize = 10_000;
/// That the user gives a run. Stored ids of posts count on from this, so it never changes.
pub const POSTS: usize = 10_000;
/// Of a network.
pub const FOLLOWS: usize = 1_000_000;
/// Of a survey.
pub const QUESTIONS: usize = 200;
/// Of a question. An endpoint reports the chances of at most so many answers.
pub const OPTIONS: usize = 20;
/// Of an option, or of the name of a question or a panel.
pub const LABEL_CHARACTERS: usize = 300;
/// Of a message test.
pub const WORDINGS: usize = 10;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{subject} has {found} {unit}, and Kith takes at most {most}")]
pub struct OverLimit {
    subject: String,
    found: usize,
    unit: &'static str,
    most: usize,
}

pub fn check_count(subject: &str, found: usize, unit: &'static str, most: usize) -> Result<(), OverLimit> {
    if found > most { Err(OverLimit { subject: subject.into(), found, unit, most }) } else { Ok(()) }
}

pub fn check_text(subject: &str, text: &str) -> Result<(), OverLimit> {
    check_count(subject, text.chars().count(), "characters", TEXT_CHARACTERS)
}
