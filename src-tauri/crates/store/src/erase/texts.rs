//! Recognising erased people's words where no author is recorded with them.

use std::collections::BTreeSet;

use aho_corasick::{AhoCorasick, BuildError, MatchKind};
use kith_core::base::language::{sentences, single_spaced};

use super::ERASED;

/// Many texts begin with the same few bytes.
pub const LEAST_BYTES: usize = 16;
/// A text of theirs that is this long is not in somebody else's by chance.
const QUOTATION_BYTES: usize = 40;
/// A profile quotes only the first sentences of a text that is longer.
const QUOTED_CHARACTERS: usize = 400;
/// A quoted line is known by this many of its first characters.
const PASSAGE_CHARACTERS: usize = 80;

/// What they wrote and nobody else did, single-spaced.
#[derive(Default)]
pub struct Gathered {
    /// Real texts: what was imported of them, their reference texts and their example replies.
    pub written: BTreeSet<String>,
    /// What they said and thought in runs, the claims that they raised there, and what was posted in their name.
    pub said: BTreeSet<String>,
    /// Their descriptions, values and own memories.
    pub held: BTreeSet<String>,
    /// Each real text from each of its sentences on.
    passages: BTreeSet<String>,
}

pub struct Texts {
    gathered: Gathered,
    quotable: AhoCorasick,
    telling: AhoCorasick,
}

impl Gathered {
    pub fn add_written(&mut self, text: &str) {
        self.written.insert(single_spaced(text));
        for line in
            text.lines().map(single_spaced).filter(|line| !line.starts_with('>') && !line.starts_with("RT @"))
        {
            let starts =
                sentences(&line).into_iter().map(|sentence| sentence.as_ptr().addr() - line.as_ptr().addr());
            self.passages.extend(
                starts.map(|start| line[start..].chars().take(PASSAGE_CHARACTERS).collect::<String>()),
            );
        }
    }

    pub fn remove(&mut self, text: &str) {
        for texts in [&mut self.written, &mut self.said, &mut self.held] {
            texts.remove(text);
        }
    }
}

impl Texts {
    pub fn new(mut gathered: Gathered) -> Result<Self, BuildError> {
        ["", ERASED].into_iter().for_each(|text| gathered.remove(text));
        let Gathered { written, said, held, .. } = &gathered;
        let quotable = written.iter().filter(|text| text.len() >= QUOTATION_BYTES);
        Ok(Self {
            quotable: AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(quotable)?,
            telling: AhoCorasick::new(
                written.iter().chain(said).chain(held).filter(|text| text.len() >= LEAST_BYTES),
            )?,
            gathered,
        })
    }

    /// Whether it is a message of theirs: whole, or cut short as Kith cuts one.
    pub fn is_message(&self, text: &str) -> bool {
        let whole = single_spaced(text);
        let opening = whole.trim_end_matches('…').trim_end();
        let is_cut = |own: &String| opening.len() < whole.len() || own.chars().count() > QUOTED_CHARACTERS;
        [&self.gathered.written, &self.gathered.said].into_iter().any(|texts| {
            texts.contains(&whole)
                || (opening.len() >= LEAST_BYTES && opened_by(texts, opening).is_some_and(is_cut))
        })
    }

    /// Whether it is the whole of anything that they wrote or held.
    pub fn is_whole(&self, text: &str) -> bool {
        let (Gathered { written, said, held, .. }, text) = (&self.gathered, single_spaced(text));
        [written, said, held].into_iter().any(|texts| texts.contains(&text))
    }

    /// Whether it begins as one of the sentences of their real texts does.
    pub fn is_passage(&self, text: &str) -> bool {
        let opening: String =
            single_spaced(text).trim_end_matches(['…', '.']).chars().take(PASSAGE_CHARACTERS).collect();
        opening.len() >= LEAST_BYTES / 2 && opened_by(&self.gathered.passages, &opening).is_some()
    }

    pub fn may_be_in(&self, text: &str) -> bool {
        self.telling.is_match(&single_spaced(text)) || (text.len() >= LEAST_BYTES && self.is_message(text))
    }

    /// Without each long real text of theirs, and each line that quotes one after a `>`.
    pub fn unquoted(&self, text: &str) -> String {
        let quotes = |line: &str| {
            ["&gt;", ">"].iter().any(|sign| {
                line.trim_start().strip_prefix(sign).is_some_and(|quoted| self.is_passage(quoted))
            })
        };
        let lines: Vec<_> =
            text.split('\n').map(|line| if quotes(line) { "> [erased]" } else { line }).collect();
        let (text, mut unquoted) = (lines.join("\n"), String::new());
        let spaced = single_spaced(&text);
        self.quotable.replace_all_with(&spaced, &mut unquoted, |_, _, unquoted| {
            unquoted.push_str(ERASED);
            true
        });
        if unquoted == spaced { text } else { unquoted }
    }
}

/// Without what follows an erased name in a retweet, or in a chain of Weibo's reposts.
pub fn without_reposts(text: String) -> String {
    let kept = text
        .split_once("RT @[erased]:")
        .map(|(own, _)| format!("{own}RT @[erased]: {ERASED}"))
        .unwrap_or(text);
    let is_theirs =
        |repost: &str| repost.strip_prefix(ERASED).is_some_and(|rest| rest.starts_with([':', '：']));
    let reposts = kept
        .split("//@")
        .enumerate()
        .map(|(at, part)| if at > 0 && is_theirs(part) { "[erased]:[erased]" } else { part });
    reposts.collect::<Vec<_>>().join("//@")
}

fn opened_by<'a>(texts: &'a BTreeSet<String>, opening: &str) -> Option<&'a String> {
    texts.range(opening.to_owned()..).next().filter(|own| own.starts_with(opening))
}

#[test]
fn quotations_and_reposts_go_and_a_text_that_only_begins_alike_stays() {
    let mut gathered = Gathered::default();
    gathered.add_written(
        "> Cars are fine by me.\nTrams are better. They should run all night long, as in Vienna.",
    );
    let texts = Texts::new(gathered).unwrap();
    assert_eq!(
        texts.unquoted("> They should run all night\n> Cars are fine by me.\nTrams are better? No."),
        "> [erased]\n> Cars are fine by me.\nTrams are better? No."
    );
    let opening = "> Cars are fine by me. Trams";
    assert!(texts.is_message(&format!("{opening}…")) && !texts.is_message(opening));
    assert_eq!(without_reposts("So true RT @[erased]: Trams ar…".into()), "So true RT @[erased]: [erased]");
    assert_eq!(without_reposts("对//@[erased]:电车好//@乙:是".into()), "对//@[erased]:[erased]//@乙:是");
}
