//! The words that are sent to a search service.

use kith_core::base::{
    language::{is_blank, shortened},
    limits::check_count,
};

use crate::{LabError, Result};

const MAX_QUERIES: usize = 20;
/// The most that Brave takes.
const MAX_WORDS: usize = 50;
const MAX_CHARACTERS: usize = 400;
/// Of a post, only so much is sent.
const OPENING_WORDS: usize = 32;
const OPENING_CHARACTERS: usize = 200;

/// Those that the user typed, or else the starts of the first posts. None comes twice.
pub fn queries<'a>(typed: &[String], posts: impl Iterator<Item = &'a str>) -> Result<Vec<String>> {
    check_count("the run", typed.len(), "web queries", MAX_QUERIES)?;
    let wanted: Vec<String> = if typed.is_empty() {
        posts.take(MAX_QUERIES).map(opening).collect()
    } else {
        typed.iter().map(|text| checked(text)).collect::<Result<_>>()?
    };
    let mut queries = Vec::new();
    for query in wanted {
        if !is_blank(&query) && !queries.contains(&query) {
            queries.push(query);
        }
    }
    if queries.is_empty() {
        return Err(LabError::input("there are no words to search the web for. Write a query"));
    }
    Ok(queries)
}

fn checked(text: &str) -> Result<String> {
    let query = words(text).collect::<Vec<_>>().join(" ");
    check_count("a web query", query.chars().count(), "characters", MAX_CHARACTERS)?;
    check_count("a web query", words(&query).count(), "words", MAX_WORDS)?;
    Ok(query)
}

fn opening(post: &str) -> String {
    let start = words(post).take(OPENING_WORDS).collect::<Vec<_>>().join(" ");
    shortened(&start, OPENING_CHARACTERS).trim_end_matches('…').trim_end().to_owned()
}

/// To SearXNG, a word that starts with one of these signs picks an engine, a language or a time limit.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| character.is_whitespace() || character.is_control())
        .map(|word| word.trim_start_matches(['!', ':', '<']))
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(typed: &[&str], posts: &[&str]) -> Result<Vec<String>, String> {
        let typed: Vec<String> = typed.iter().map(|text| (*text).to_owned()).collect();
        queries(&typed, posts.iter().copied()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_post_is_searched_by_its_start_and_its_words_stay_words() {
        let posts =
            ["!!g I <3 trams :fr\u{1f}!images\n! Yes!", &"word ".repeat(99), &"电".repeat(999), "!!!"];
        let expected = ["g I 3 trams fr images Yes!".to_owned(), ["word"; 32].join(" "), "电".repeat(200)];
        assert_eq!(check(&[], &posts).unwrap(), expected);
        assert_eq!(check(&expected.each_ref().map(String::as_str), &[]).unwrap(), expected);
    }

    #[test]
    fn typed_queries_replace_the_posts_and_have_limits() {
        assert_eq!(check(&["trams", " trams ", ""], &["Cars."]).unwrap(), ["trams"]);
        assert!(check(&["a"; 21], &[]).unwrap_err().contains("21 web queries"));
        assert!(check(&[&"a ".repeat(51)], &[]).unwrap_err().contains("51 words"));
        assert!(check(&[" "], &["Cars."]).unwrap_err().contains("no words"));
    }
}
