//! An answer as it grows: stop sequences, banned phrases, and what is safe to show.
//!
//! Text that may yet become a stop sequence or a banned phrase is held back. When a banned phrase is
//! complete, the answer goes back to the token that began it and forbids that token there, so the model
//! words the sentence anew instead of garbling the phrase's last word.

use std::collections::BTreeMap;

/// After this many, only the last token is taken back, which bounds the wasted steps.
const MAX_REWINDS: usize = 16;

pub struct Answer {
    stop: Vec<String>,
    banned: Vec<String>,
    tokens: Vec<u32>,
    bytes: Vec<u8>,
    /// Where each token's bytes begin.
    starts: Vec<usize>,
    /// How many tokens have been shown, and so cannot be taken back.
    shown: usize,
    forbidden: BTreeMap<usize, Vec<u32>>,
    rewinds: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This text, which may be empty, can be shown.
    Continue(String),
    /// Tokens were taken back.
    Rewound,
    /// The answer ends with this text.
    Finished(String),
}

impl Answer {
    pub fn new(mut stop: Vec<String>, mut banned: Vec<String>) -> Self {
        stop.retain(|text| !text.is_empty());
        banned.retain(|text| !text.is_empty());
        let (tokens, bytes, starts, forbidden) = Default::default();
        Self { stop, banned, tokens, bytes, starts, shown: 0, forbidden, rewinds: 0 }
    }

    pub fn tokens(&self) -> &[u32] {
        &self.tokens
    }

    /// The tokens that may not come next.
    pub fn forbidden(&self) -> &[u32] {
        self.forbidden.get(&self.tokens.len()).map_or(&[], Vec::as_slice)
    }

    /// A full stop after a number or a short word, as in "3.5" and "Dr.", may end none.
    pub fn ends_sentence_with(&self, bytes: &[u8]) -> bool {
        const SHORTEST_WORD: usize = 4;
        let text = [&self.bytes[self.bytes.len().saturating_sub(SHORTEST_WORD)..], bytes].concat();
        match text.strip_suffix(b".") {
            Some(before) => {
                before.iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count() >= SHORTEST_WORD
            }
            None => ["!", "?", "。", "！", "？"].iter().any(|mark| text.ends_with(mark.as_bytes())),
        }
    }

    pub fn push(&mut self, token: u32, bytes: &[u8], is_last: bool) -> Outcome {
        self.tokens.push(token);
        self.starts.push(self.bytes.len());
        self.bytes.extend(bytes);
        let unshown = self.starts[self.shown];
        let stop_at = (unshown..self.bytes.len())
            .find(|at| self.stop.iter().any(|stop| self.bytes[*at..].starts_with(stop.as_bytes())));
        let (end, is_last) = (stop_at.unwrap_or(self.bytes.len()), is_last || stop_at.is_some());
        let text = &self.bytes[..end];
        let longest = self.banned.iter().map(String::len).max().unwrap_or(0);
        let mut held_from = end;
        for at in (unshown.saturating_sub(longest)..end).rev() {
            for phrase in &self.banned {
                match phrase_at(text, at, phrase.as_bytes(), is_last) {
                    Found::Whole => return self.rewind(at),
                    Found::Beginning => held_from = at,
                    Found::Nothing => {}
                }
            }
            if self.stop.iter().any(|stop| stop.as_bytes().starts_with(&text[at..])) {
                held_from = at;
            }
        }
        if is_last {
            return Outcome::Finished(whole_characters(&text[unshown..]));
        }
        let end_of = |count: usize| self.starts.get(count).copied().unwrap_or(end);
        let can_show = |count: &usize| {
            end_of(*count) <= held_from && !ends_within_character(&text[unshown..end_of(*count)])
        };
        self.shown = (self.shown..=self.tokens.len()).rev().find(can_show).unwrap_or(self.shown);
        Outcome::Continue(whole_characters(&text[unshown..end_of(self.shown)]))
    }

    fn rewind(&mut self, phrase_start: usize) -> Outcome {
        self.rewinds += 1;
        let first = self.starts.partition_point(|start| *start <= phrase_start) - 1;
        let keep = if self.rewinds > MAX_REWINDS { self.tokens.len() - 1 } else { first.max(self.shown) };
        self.forbidden.retain(|position, _| *position <= keep);
        self.forbidden.entry(keep).or_default().push(self.tokens[keep]);
        self.bytes.truncate(self.starts[keep]);
        self.tokens.truncate(keep);
        self.starts.truncate(keep);
        Outcome::Rewound
    }
}

enum Found {
    Nothing,
    Beginning,
    Whole,
}

/// Matches whole words only, so that banning "as an AI" spares "has an aim".
fn phrase_at(text: &[u8], at: usize, phrase: &[u8], is_last: bool) -> Found {
    let in_word = |index: usize| text.get(index).is_some_and(u8::is_ascii_alphanumeric);
    let (length, end) = (phrase.len().min(text.len() - at), at + phrase.len());
    if !text[at..at + length].eq_ignore_ascii_case(&phrase[..length])
        || (at > 0 && in_word(at - 1) && in_word(at))
    {
        Found::Nothing
    } else if end > text.len() || (end == text.len() && in_word(end - 1) && !is_last) {
        Found::Beginning
    } else if in_word(end - 1) && in_word(end) {
        Found::Nothing
    } else {
        Found::Whole
    }
}

fn ends_within_character(bytes: &[u8]) -> bool {
    let tail = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
    std::str::from_utf8(tail).is_err_and(|error| error.error_len().is_none())
}

fn whole_characters(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| chunk.valid()).collect()
}

#[cfg(test)]
mod tests {
    use super::{Outcome::*, *};

    /// Feeds the pieces as tokens 0, 1, 2…; an empty piece is the end of the turn.
    fn check(pieces: &[&[u8]], expected: &[Outcome]) -> Answer {
        let mut answer = Answer::new(vec!["\nTom:".into()], vec!["as an AI".into(), "人工".into()]);
        let outcomes: Vec<_> =
            (0..).zip(pieces).map(|(token, piece)| answer.push(token, piece, piece.is_empty())).collect();
        assert_eq!(outcomes, expected);
        answer
    }

    fn show(text: &str) -> Outcome {
        Continue(text.into())
    }

    #[test]
    fn a_banned_phrase_is_taken_back_to_its_first_token_unseen() {
        let answer = check(
            &[b"Well,", b" As", b" an A", b"I", b","],
            &[show("Well,"), show(""), show(""), show(""), Rewound],
        );
        assert_eq!((answer.tokens(), answer.forbidden()), (&[0][..], &[1][..]));
        check(&[b"as an ai", b""], &[show(""), Rewound]);
        check(&["是人".as_bytes(), "工".as_bytes()], &[show(""), Rewound]);
    }

    #[test]
    fn a_phrase_within_other_words_is_spared() {
        check(&[b"has an ai", b"m"], &[show("has an ai"), show("m")]);
        check(&[b"as an ai", b"de"], &[show(""), show("as an aide")]);
    }

    #[test]
    fn a_stop_sequence_ends_the_answer_across_tokens() {
        check(&[b"No.\n", b"To", b"m: yes"], &[show(""), show(""), Finished("No.".into())]);
        check(&[b"No.\n", b"Today"], &[show(""), show("No.\nToday")]);
    }

    #[test]
    fn a_character_is_never_split() {
        let bytes = "林🙂".as_bytes();
        check(
            &[&bytes[..2], &bytes[2..5], &bytes[5..], &bytes[..1], b""],
            &[show(""), show(""), show("林🙂"), show(""), Finished("".into())],
        );
    }
}

#[test]
fn a_sentence_does_not_end_within_a_number_or_a_title() {
    let ends = |(text, mark): (&str, &str)| {
        let mut answer = Answer::new(Vec::new(), Vec::new());
        answer.push(0, text.as_bytes(), false);
        answer.ends_sentence_with(mark.as_bytes())
    };
    let cases = [
        ("We need vans", "."),
        ("好吧", "。"),
        ("So", "?"),
        ("Up by 3", "."),
        ("Ask Mrs", "."),
        ("Vans", ","),
    ];
    assert_eq!(cases.map(ends), [true, true, true, false, false, false]);
}
